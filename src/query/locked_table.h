#pragma once

// Tables and views as a statement finds them: of no use until it names a permission.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "access/gate.h"
#include "query/discretion.h"
#include "query/outline.h"

namespace tarn::query {

using access::Permission;

/// A table on which the statement has been given a permission.
struct OpenTable {
  iceberg::Table table;
  /// For the columns of the schema that was asked about.
  access::TableRights rights;
};

/// The same for a Hive-style table.
struct OpenFileTable {
  std::shared_ptr<const catalog::FileTable> files;
  std::vector<iceberg::Field> columns;
  access::TableRights rights;
};

/// A table that the user can see. All that opens it is audited, and fails with
/// `kPermissionDenied`.
class LockedTable {
 public:
  LockedTable(access::Gate& gate, Discretion& discretion, std::string catalog,
              catalog::NamedTable table)
      : gate_(&gate),
        discretion_(&discretion),
        catalog_(std::move(catalog)),
        table_(std::move(table)) {}

  std::vector<std::string> name() const { return {catalog_, table_.database, table_.name}; }

  /// If so, only `OpenFiles` opens it: the others fail with `kNotSupported`.
  bool is_plain_files() const { return table_.files != nullptr; }
  /// Like `Open`. To write the files, see hive/append.h.
  OpenFileTable OpenFiles(Permission permission) const;

  /// The caller must enforce the result's restrictions. `schema` is by default the current one.
  OpenTable Open(Permission permission, const iceberg::Schema* schema = nullptr) const;
  /// For what goes past masks and filters. `what` is like "truncate it".
  iceberg::Table OpenWhole(Permission permission, std::string_view what) const;
  /// What may be told of it, which takes no permission.
  Outline Describe() const;
  /// What the user may do with it. Audits nothing.
  access::Decisions Decisions() const { return gate_->RightsOn(catalog_, table_).decisions; }

  /// Whether anything is hidden from the user, in any schema that the table has had.
  bool HidesValues() const;
  /// Whether a policy reads it whole, by the names of its columns.
  bool IsLookedUp() const;
  /// As `Gate::CheckDefinition`.
  void CheckDefinition(const iceberg::TableMetadata& next) const;
  /// Audits the refusal, and fails. `reason` is like "it is masked for you".
  [[noreturn]] void Refuse(Permission permission, std::string_view what,
                           std::string_view reason) const;

 private:
  access::Gate* gate_;
  Discretion* discretion_;
  std::string catalog_;
  catalog::NamedTable table_;
};

/// A stored view that the user can see. Its definition is no secret from them.
class LockedView {
 public:
  LockedView(access::Gate& gate, Discretion& discretion, std::string catalog,
             catalog::NamedView view)
      : gate_(&gate),
        discretion_(&discretion),
        catalog_(std::move(catalog)),
        view_(std::move(view)) {}

  std::vector<std::string> name() const { return {catalog_, view_.database, view_.name}; }
  const iceberg::ViewMetadata& metadata() const { return view_.metadata; }

  /// Authorises reading it. The caller must enforce the result's restrictions.
  access::TableRights Open() const;
  /// What the user may do with it. Audits nothing.
  access::Decisions Decisions() const { return gate_->RightsOn(catalog_, view_).decisions; }
  /// Those that exist for the user.
  std::vector<iceberg::Field> KnownColumns() const;
  /// If so, its text is not to be shown either.
  bool HidesColumns() const { return KnownColumns().size() != metadata().schema().fields.size(); }

 private:
  access::Gate* gate_;
  Discretion* discretion_;
  std::string catalog_;
  catalog::NamedView view_;
};

}  // namespace tarn::query
