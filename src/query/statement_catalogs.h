#pragma once

// A statement's only way to the catalogs. It goes through the statement's gate, so it has only what
// the user can see, and checks each change. Tables come out of it locked.

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "access/gate.h"
#include "query/discretion.h"
#include "query/locked_table.h"

namespace tarn::metastore {
struct AuditLayout;
}  // namespace tarn::metastore

namespace tarn::query {

struct Backend;
class Queries;

/// Its methods are those of `catalog::Catalog`.
class StatementCatalog {
  using Name = std::string_view;

 public:
  StatementCatalog(access::Gate& gate, Discretion& discretion,
                   std::shared_ptr<catalog::Catalog> inner)
      : gate_(gate), discretion_(discretion), inner_(std::move(inner)) {}

  const std::string& name() const { return inner_->name(); }
  void CheckAllowed(const std::string& location) const { inner_->CheckAllowed(location); }

  std::vector<std::string> ListDatabases() const { return inner_->ListDatabases(); }
  catalog::Database LoadDatabase(Name database) const { return inner_->LoadDatabase(database); }
  void CreateDatabase(const std::string& database, const iceberg::Properties& properties) {
    inner_->CreateDatabase(database, properties);
  }
  void ChangeDatabaseProperties(Name database, const iceberg::Properties& set,
                                const std::vector<std::string>& unset) {
    inner_->ChangeDatabaseProperties(database, set, unset);
  }
  void DropDatabase(Name database, catalog::DropBehavior behavior) {
    inner_->DropDatabase(database, behavior);
  }

  std::vector<std::string> ListTables(Name database) const { return inner_->ListTables(database); }
  std::optional<LockedTable> FindTable(Name database, Name table) const;
  LockedTable LoadTable(Name database, Name table) const;
  iceberg::Table StageTable(Name database, const std::string& table,
                            std::vector<iceberg::Field> columns, iceberg::Properties properties,
                            const std::string& location) {
    return inner_->StageTable(database, table, std::move(columns), std::move(properties), location);
  }
  catalog::StagedFileTable StageFileTable(Name database, const std::string& table,
                                          const catalog::FileTableDefinition& definition) {
    return inner_->StageFileTable(database, table, definition);
  }
  /// Whether CREATE TABLE makes a Hive-style table when it does not say.
  bool defaults_to_hive() const;
  /// For admins only.
  iceberg::Table RegisterTable(Name database, const std::string& table, const std::string& file) {
    return inner_->RegisterTable(database, table, file, /*overwrite=*/false).table;
  }
  /// For admins only.
  iceberg::Table AllowOutsideFiles(const iceberg::Table& table,
                                   const std::vector<std::string>& files) {
    return inner_->AllowOutsideFiles(table, files);
  }
  void RenameTable(Name database, Name table, Name new_database, const std::string& new_name) {
    inner_->RenameTable(database, table, new_database, new_name);
  }
  void DropTable(Name database, Name table) { inner_->DropTable(database, table); }
  [[nodiscard]] std::vector<storage::DeleteFailure> PurgeTable(Name database, Name table);

  std::vector<std::string> ListViews(Name database) const { return inner_->ListViews(database); }
  std::optional<LockedView> FindView(Name database, Name view) const;
  LockedView LoadView(Name database, Name view) const;
  void WriteView(Name database, const std::string& view, const iceberg::ViewDefinition& definition,
                 catalog::ViewWrite write) {
    inner_->WriteView(database, view, definition, write);
  }
  void CommitView(Name database, Name view, const catalog::ViewEdit& edit) {
    inner_->CommitView(database, view, edit);
  }
  void RenameView(Name database, Name view, Name new_database, const std::string& new_name) {
    inner_->RenameView(database, view, new_database, new_name);
  }
  void DropView(Name database, Name view) { inner_->DropView(database, view); }

 private:
  /// What is hidden in a table that cannot be read is not known, so only admins learn the cause.
  template <typename Action>
  auto Reading(const Action& action) const;

  access::Gate& gate_;
  Discretion& discretion_;
  std::shared_ptr<catalog::Catalog> inner_;
};

/// Must outlive what it gives, and its arguments must outlive it. Not thread-safe.
class StatementCatalogs {
 public:
  /// With a `backend`, there is the catalog `system` too. It is listed only for admins.
  StatementCatalogs(access::Gate& gate, Discretion& discretion, const Backend* backend = nullptr)
      : gate_(gate), discretion_(discretion), backend_(backend) {}

  const access::Principal& principal() const { return gate_.principal(); }
  const Discretion& discretion() const { return discretion_; }

  // As those of `access::Gate`.
  std::vector<std::string> List();
  std::shared_ptr<StatementCatalog> Find(std::string_view name);
  std::shared_ptr<StatementCatalog> Load(std::string_view name);
  std::shared_ptr<storage::ObjectStore> StoreFor(std::string_view location,
                                                 access::FileUse use = access::FileUse::kRead) {
    return gate_.StoreFor(location, use);
  }

  void Record(access::DataDecision decision) { gate_.Record(std::move(decision)); }

  /// For a table of `system`. It has all that this process recorded before `end_micros`.
  std::shared_ptr<engine::Source> OpenAudit(const metastore::AuditLayout& table,
                                            int64_t end_micros);

  /// Null without a server.
  Queries* queries() const;

  /// Without any limit, for the tables that filters and masks look values up in.
  StatementCatalogs& ForPolicies();

 private:
  bool IsSystem(std::string_view name) const;
  std::shared_ptr<StatementCatalog> Wrap(std::shared_ptr<catalog::Catalog> inner);

  access::Gate& gate_;
  Discretion& discretion_;
  const Backend* backend_;
  std::unique_ptr<StatementCatalogs> for_policies_;
};

}  // namespace tarn::query
