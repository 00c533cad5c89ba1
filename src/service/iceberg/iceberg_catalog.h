#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "access/gate.h"
#include "iceberg/metadata/properties.h"
#include "service/iceberg/names.h"
#include "service/platform.h"

namespace tarn::iceberg {
enum class SnapshotsShown;
}  // namespace tarn::iceberg

namespace tarn::service {

/// A table or a view, as an engine gets it.
struct ServedMetadata {
  /// Empty for a staged table.
  std::optional<std::string> location;
  std::shared_ptr<const std::string> json;
  /// How to reach its files, in the properties of Iceberg's clients. Never the catalog's keys.
  iceberg::Properties config;
  /// What storage access may be given to: a table that exists, or one that has just been staged.
  std::shared_ptr<const catalog::NamedTable> table;
  std::shared_ptr<const iceberg::TableMetadata> staged;
};

/// A part of a sorted list: at most `limit` names, from the first that sorts behind `after`.
struct Page {
  std::string after;
  size_t limit = 0;
};

struct PropertyChanges {
  std::vector<std::string> updated;
  std::vector<std::string> removed;
  std::vector<std::string> missing;
};

struct TableChangeRequest {
  Identifier table;
  /// The JSON of a CommitTableRequest.
  std::string request;
};

/// What other engines do with a catalog, for one caller and one request. All goes through
/// the caller's `access::Gate`, and no metadata is served to one from whom any of it is hidden.
///
/// To an operation on tables a view does not exist, and the reverse. Messages about names use the
/// words of Iceberg's own catalogs, which clients match. A `request` is the JSON that Iceberg's
/// REST protocol specifies; an empty `location` leaves the choice to the catalog.
class IcebergCatalog {
 public:
  /// An empty `name` means the default catalog.
  IcebergCatalog(Platform& platform, access::Principal caller, std::string_view name);

  const std::string& name() const;
  access::Gate& gate() { return gate_; }
  catalog::Catalog& catalog() { return *catalog_; }

  /// The last levels of the namespaces directly under `parent`, which may be empty.
  std::vector<std::string> ListNamespaces(const Namespace& parent, const Page& page);
  iceberg::Properties LoadNamespace(const Namespace& levels);
  iceberg::Properties CreateNamespace(const Namespace& levels,
                                      const iceberg::Properties& properties);
  PropertyChanges ChangeNamespace(const Namespace& levels, const iceberg::Properties& updates,
                                  const std::vector<std::string>& removals);
  /// Fails with `kInUse` unless it is empty.
  void DropNamespace(const Namespace& levels);

  std::vector<std::string> List(Relation relation, const Namespace& parent, const Page& page);
  /// Fails with `kTableNotFound` unless it exists. Reads no file.
  void Require(Relation relation, const Identifier& id);
  void Rename(Relation relation, const Identifier& from, const Identifier& to);
  /// Deletes no file.
  void Drop(Relation relation, const Identifier& id);

  ServedMetadata LoadTable(const Identifier& id, iceberg::SnapshotsShown shown);
  ServedMetadata CreateTable(const Identifier& id, const std::string& location,
                             std::string_view request);
  /// Stores nothing: a later commit creates the table.
  ServedMetadata StageTable(const Identifier& id, const std::string& location,
                            std::string_view request);
  ServedMetadata RegisterTable(const Identifier& id, const std::string& metadata_location,
                               bool overwrite);
  /// Fails with `kConflict` only if nothing has changed, and with `kCommitUnknown` if it may have.
  ServedMetadata CommitTable(const Identifier& id, std::string_view request);
  /// Like `CommitTable`, for all of the tables or none.
  void CommitTables(const std::vector<TableChangeRequest>& changes);
  /// Drops the table, and deletes its files.
  void PurgeTable(const Identifier& id);

  ServedMetadata LoadView(const Identifier& id);
  ServedMetadata CreateView(const Identifier& id, const std::string& location,
                            std::string_view request);
  ServedMetadata RegisterView(const Identifier& id, const std::string& metadata_location);
  ServedMetadata CommitView(const Identifier& id, std::string_view request);

 private:
  /// To Iceberg's clients, a Hive-style table is missing.
  void HideFileTable(const Identifier& id) const;
  catalog::TableCommit PlanCommit(const Identifier& id, std::string_view request) const;
  ServedMetadata Serve(catalog::NamedTable table, iceberg::SnapshotsShown shown) const;

  access::Gate gate_;
  std::shared_ptr<catalog::Catalog> catalog_;
};

}  // namespace tarn::service
