#include "query/information_schema.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/text.h"
#include "engine/iceberg_types.h"
#include "engine/source.h"
#include "iceberg/parallel.h"
#include "query/system/audit_tables.h"
#include "query/views.h"
#include "sql/dialect.h"

namespace tarn::query {
namespace {

using engine::Cell;
using engine::Row;
using Rows = std::vector<Row>;

/// A table or a view.
struct Relation {
  std::string database;
  std::string name;
  bool is_view = false;
};

struct Request {
  /// A row about `relation`: its three names, then `rest`.
  Row About(const Relation& relation, const Row& rest) const {
    Row row = {catalog.name(), relation.database, relation.name};
    row.insert(row.end(), rest.begin(), rest.end());
    return row;
  }

  const Context& context;
  const StatementCatalog& catalog;
};

struct BuiltIn {
  std::string name;
  std::vector<sql::Field> columns;
  Rows (*read)(const Request&, size_t width);
};

const std::vector<BuiltIn>& BuiltIns();

std::vector<Relation> ListRelations(const Request& request) {
  std::vector<Relation> relations;
  for (const std::string& database : request.catalog.ListDatabases()) {
    try {
      for (std::string& table : request.catalog.ListTables(database)) {
        relations.push_back({database, std::move(table)});
      }
      for (std::string& view : request.catalog.ListViews(database)) {
        relations.push_back({database, std::move(view), /*is_view=*/true});
      }
    } catch (const Error& error) {
      // Such a one was dropped while it was being listed.
      if (error.code() != ErrorCode::kDatabaseNotFound) throw;
    }
  }
  for (const BuiltIn& table : BuiltIns()) {
    relations.push_back({std::string(catalog::kInformationSchema), table.name});
  }
  return relations;
}

/// Whether the failure is one table's own, and would not pass.
bool IsUnreadable(const Error& error) {
  using enum ErrorCode;
  const ErrorCode code = error.code();
  return code == kCorruptFile || code == kFileNotFound || code == kNotSupported ||
         code == kStorageDenied;
}

/// The rows that `describe` gives. A relation that cannot be read gets one with its names and, in
/// the last of `width` columns, the reason.
Rows DescribeEach(const Request& request, const std::vector<Relation>& relations, size_t width,
                  const std::function<Rows(const Relation&)>& describe) {
  constexpr size_t kConcurrentReads = 8;
  const Cancellation* cancellation = request.context.control.cancellation;
  std::vector<Rows> described(relations.size());
  // A gate decides and audits on one thread, which for an admin it need not do here.
  const size_t threads = request.context.catalogs.principal().admin ? kConcurrentReads : 1;
  iceberg::ParallelFor(relations.size(), threads, [&](size_t i) {
    if (cancellation != nullptr) cancellation->ThrowIfCancelled();
    try {
      described[i] = describe(relations[i]);
      for (Row& row : described[i]) row.resize(width);
    } catch (const Error& error) {
      if (!IsUnreadable(error)) throw;
      Row& row = described[i].emplace_back(request.About(relations[i], {}));
      row.resize(width);
      row.back() = error.what();
    }
  });
  Rows all;
  for (Rows& rows : described) std::ranges::move(rows, std::back_inserter(all));
  return all;
}

/// None if it has been dropped since it was listed.
std::vector<sql::Field> RelationColumns(const StatementCatalog& catalog, const Relation& relation) {
  if (relation.database == catalog::kInformationSchema) {
    return std::ranges::find(BuiltIns(), relation.name, &BuiltIn::name)->columns;
  }
  if (const auto* audit = FindAuditTable(catalog.name(), relation.database, relation.name)) {
    return AuditColumns(*audit);
  }
  if (relation.is_view) {
    const auto view = catalog.FindView(relation.database, relation.name);
    if (view) return engine::ToSqlFields(view->KnownColumns());
  } else if (const auto table = catalog.FindTable(relation.database, relation.name)) {
    return engine::ToSqlFields(table->Describe().metadata.schema().fields);
  }
  return {};
}

Rows ReadSchemata(const Request& request, size_t /*width*/) {
  std::vector<std::string> databases = request.catalog.ListDatabases();
  databases.emplace_back(catalog::kInformationSchema);
  Rows rows;
  for (const std::string& database : databases) rows.push_back({request.catalog.name(), database});
  return rows;
}

Rows ReadTables(const Request& request, size_t /*width*/) {
  Rows rows;
  for (const Relation& relation : ListRelations(request)) {
    rows.push_back(request.About(relation, {relation.is_view ? "VIEW" : "BASE TABLE"}));
  }
  return rows;
}

Rows ReadColumns(const Request& request, size_t width) {
  return DescribeEach(request, ListRelations(request), width, [&](const Relation& relation) {
    Rows rows;
    for (const sql::Field& column : RelationColumns(request.catalog, relation)) {
      rows.push_back(request.About(
          relation, {column.name, std::ssize(rows) + 1, Cell(), column.nullable ? "YES" : "NO",
                     request.context.dialect.type_text(column.type),
                     column.comment.empty() ? Cell() : column.comment}));
    }
    return rows;
  });
}

Rows ReadViews(const Request& request, size_t width) {
  std::vector<Relation> views = ListRelations(request);
  std::erase_if(views, [](const Relation& relation) { return !relation.is_view; });
  return DescribeEach(request, views, width, [&](const Relation& relation) {
    const auto view = request.catalog.FindView(relation.database, relation.name);
    if (!view) return Rows();
    const Cell text = view->HidesColumns() ? Cell() : ToSqlView(request.context, *view).text;
    return Rows{request.About(relation, {text})};
  });
}

const std::vector<BuiltIn>& BuiltIns() {
  using enum sql::TypeKind;
  const auto about_tables = [](std::vector<sql::Field> rest) {
    rest.insert(rest.begin(),
                {{"table_catalog", kString}, {"table_schema", kString}, {"table_name", kString}});
    return rest;
  };
  static const std::vector<BuiltIn> kTables = {
      {"columns",
       about_tables({{"column_name", kString},
                     {"ordinal_position", kBigInt},
                     {"column_default", kString},
                     {"is_nullable", kString},
                     {"data_type", kString},
                     {"comment", kString},
                     {"error", kString}}),
       ReadColumns},
      {"schemata", {{"catalog_name", kString}, {"schema_name", kString}}, ReadSchemata},
      {"tables", about_tables({{"table_type", kString}}), ReadTables},
      {"views", about_tables({{"view_definition", kString}, {"error", kString}}), ReadViews}};
  return kTables;
}

}  // namespace

std::vector<std::string> InformationSchemaTables() {
  std::vector<std::string> names;
  names.reserve(BuiltIns().size());
  for (const BuiltIn& table : BuiltIns()) names.emplace_back(table.name);
  return names;
}

std::shared_ptr<engine::Source> OpenInformationSchema(const Context& context,
                                                      const StatementCatalog& catalog,
                                                      std::string_view table) {
  const std::string name =
      fmt::format("{}.{}.{}", catalog.name(), catalog::kInformationSchema, table);
  const auto found = std::ranges::find(BuiltIns(), FoldName(table), &BuiltIn::name);
  if (found == BuiltIns().end()) {
    Fail(ErrorCode::kTableNotFound,
         "Table {} does not exist. There are schemata, tables, columns and views.", name);
  }
  const Rows rows = found->read({context, catalog}, found->columns.size());
  return std::make_shared<engine::BatchSource>(name, found->columns,
                                               engine::MakeBatch(found->columns, rows));
}

}  // namespace tarn::query
