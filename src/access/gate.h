#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "access/audit/audit.h"
#include "access/policy/rights.h"
#include "catalog/catalogs.h"

namespace tarn::metastore {
class SecretBox;
}  // namespace tarn::metastore

namespace tarn::access {

/// What gates are made from. All must outlive them.
struct Authority {
  catalog::Catalogs& catalogs;
  Policies& policies;
  Audit& audit;
  const metastore::SecretBox& box;
};

/// `kExport` is `kWrite` where no table's files lie, whoever asks.
enum class FileUse { kRead, kWrite, kExport };

/// The catalogs as one user may see and change them, for one statement or request. It is the only
/// way from SQL and from the REST catalog to a table, and it audits what it decides. Must outlive
/// the catalogs that it gives. Not thread-safe.
///
/// Its catalogs list only what is visible, and suggest no other name. What is not visible is
/// missing, exactly as if it did not exist. They check each change to a name, a database or a view,
/// each new table and its location, and all that `CommitTables` does, and fail with
/// `kPermissionDenied`.
///
/// A visible table or view is loaded whole. **Ask `Authorise` before showing or reading any of it,
/// and before committing through its `iceberg::Table`.**
class Gate {
 public:
  Gate(const Authority& authority, Principal principal, Origin origin);
  ~Gate();

  const Principal& principal() const;
  const Rights& rights() const;

  // As those of `catalog::Catalogs`.
  std::vector<std::string> List();
  std::shared_ptr<catalog::Catalog> Find(std::string_view name);
  std::shared_ptr<catalog::Catalog> Load(std::string_view name);
  /// For the plain file or the folder at `location`, as access/plain_files.h says.
  std::shared_ptr<storage::ObjectStore> StoreFor(std::string_view location,
                                                 FileUse use = FileUse::kRead);

  /// What the user gets of the columns of `schema`, by default the current one. Audits nothing.
  TableRights RightsOn(std::string_view catalog, const catalog::NamedTable& table,
                       const iceberg::Schema* schema = nullptr);
  TableRights RightsOn(std::string_view catalog, const catalog::NamedView& view);

  /// The same, but audited, and failing with `kPermissionDenied` unless `permission` is allowed.
  TableRights Authorise(std::string_view catalog, const catalog::NamedTable& table,
                        Permission permission, const iceberg::Schema* schema = nullptr);
  TableRights Authorise(std::string_view catalog, const catalog::NamedView& view,
                        Permission permission);

  /// Whether anything is hidden from the user in any schema that the table has had. Audits nothing.
  bool HidesValues(std::string_view catalog, const catalog::NamedTable& table);

  /// Like `Authorise`, for what bypasses masks and filters, such as raw files, statistics or a
  /// rollback. Also fails if anything is hidden from the user in any schema that the table has had,
  /// or if `permission` does not cover all columns. `what` is like "read its metadata tables".
  /// A Hive-style table is `kNotSupported`.
  TableRights AuthoriseWhole(std::string_view catalog, const catalog::NamedTable& table,
                             Permission permission, std::string_view what);
  TableRights AuthoriseWhole(std::string_view catalog, const catalog::NamedView& view,
                             Permission permission, std::string_view what);

  /// Fails if `next`, which is to follow the table's metadata, renames a column so that the user
  /// may do more with it, or changes a property that is for admins.
  void CheckDefinition(std::string_view catalog, const catalog::NamedTable& table,
                       const iceberg::TableMetadata& next);

  /// For an engine that writes files before the commit that creates their table. Fails as
  /// `Catalog::CheckNewTable` does. Then adds to the properties a receipt that the table's folders
  /// were empty, without which that commit would be refused. The commit does not store it.
  void Stage(std::string_view catalog, std::string_view database, const std::string& table,
             iceberg::TableMetadata& metadata);

  /// Audits a decision that the caller made. Fills in the user and the origin.
  void Record(DataDecision decision);

  /// A gate with no limits and no audit, for the tables that policies look values up in. It
  /// acts as an admin.
  Gate& ForPolicies();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tarn::access
