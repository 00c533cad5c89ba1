// SHOW.

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "query/information_schema.h"
#include "query/inspection.h"
#include "query/inspection_internal.h"
#include "query/name_pattern.h"
#include "query/session_properties.h"
#include "query/show_create.h"
#include "sql/functions/listing.h"

namespace tarn::query {
namespace {

using inspection::IsTrino;
using inspection::PropertiesOf;
using inspection::Strings;
using sql::TypeKind;
using sql::ast::Show;
using Names = std::vector<std::string>;

bool IsWanted(const Context& context, const Show& show, const std::string& name) {
  return !show.pattern || FitsPattern(name, *show.pattern, context.dialect.syntax);
}

void Sort(Names& names) { std::ranges::stable_sort(names, {}, FoldName); }

/// One column of those `names` that are wanted, under the heading of the session's dialect.
Result List(const Context& context, const Show& show, const Names& names, const char* spark_heading,
            const char* trino_heading) {
  std::vector<engine::Row> rows;
  for (const std::string& name : names) {
    if (IsWanted(context, show, name)) rows.push_back({name});
  }
  return Strings({IsTrino(context) ? trino_heading : spark_heading}, rows);
}

Result ShowDatabases(const Context& context, const Show& show) {
  const std::string catalog =
      show.in.parts.empty() ? context.environment.catalog : Join(show.in.parts, ".");
  Names names = context.catalogs.Load(catalog)->ListDatabases();
  if (IsTrino(context)) {
    names.emplace_back(catalog::kInformationSchema);
    Sort(names);
  }
  return List(context, show, names, "namespace", "Schema");
}

/// SHOW TABLES and SHOW VIEWS.
Result ShowRelations(const Context& context, const Show& show) {
  const bool with_tables = show.what == Show::What::kTables;
  const DatabaseName name = context.ResolveDatabase(show.in);
  std::string database(catalog::kInformationSchema);
  Names stored;
  if (!SameName(name.database, database)) {
    database = name.catalog->LoadDatabase(name.database).name;
    stored = name.catalog->ListViews(database);
    if (with_tables) {
      std::ranges::move(name.catalog->ListTables(database), std::back_inserter(stored));
    }
  } else if (with_tables) {
    stored = InformationSchemaTables();
  }
  Sort(stored);
  Names temporary;
  for (const auto& [key, view] : context.state.temporary_views) temporary.push_back(view.name[0]);

  if (IsTrino(context)) {
    stored.insert(stored.end(), temporary.begin(), temporary.end());
    return List(context, show, stored, nullptr, with_tables ? "Table" : "View");
  }
  std::vector<engine::Row> rows;
  for (const std::string& relation : stored) {
    if (IsWanted(context, show, relation)) rows.push_back({database, relation, false});
  }
  for (const std::string& view : temporary) {
    if (IsWanted(context, show, view)) rows.push_back({std::string(), view, true});
  }
  return MakeResult({{"namespace", TypeKind::kString},
                     {with_tables ? "tableName" : "viewName", TypeKind::kString},
                     {"isTemporary", TypeKind::kBoolean}},
                    rows);
}

Result ShowColumns(const Context& context, const Show& show) {
  std::vector<sql::Field> columns = inspection::Describe(context, show.in).columns;
  std::erase_if(columns,
                [&](const sql::Field& column) { return !IsWanted(context, show, column.name); });
  if (IsTrino(context)) return inspection::DescribeColumns(context, columns);
  std::vector<engine::Row> rows;
  rows.reserve(columns.size());
  for (const sql::Field& column : columns) rows.push_back({column.name});
  return Strings({"col_name"}, rows);
}

const Outline& RequireTable(const inspection::Described& described) {
  if (!described.table) {
    Fail(ErrorCode::kInvalidArgument, "{} is neither an Iceberg table nor a view. Use DESCRIBE.",
         Join(described.name, "."));
  }
  return *described.table;
}

Result ShowProperties(const Context& context, const Show& show) {
  const inspection::Described described = inspection::Describe(context, show.in);
  const iceberg::Properties properties =
      described.view ? described.view_properties : PropertiesOf(context, RequireTable(described));
  std::vector<engine::Row> rows;
  for (const auto& [key, value] : properties) {
    if (!show.pattern || key == *show.pattern) rows.push_back({key, value});
  }
  return Strings({"key", "value"}, rows);
}

// Spark's SHOW CREATE TABLE is for views too.
Result ShowCreate(const Context& context, const Show& show) {
  const bool trino = IsTrino(context);
  const inspection::Described described = inspection::Describe(context, show.in);
  if (const auto& view = described.view) {
    if (view->text.empty()) {
      Fail(ErrorCode::kPermissionDenied,
           "You may not see the text of view {}: some of its columns are hidden from you.",
           Join(view->name, "."));
    }
    return Strings({trino ? "Create View" : "createtab_stmt"},
                   {{CreateViewText(*view, described.view_properties)}});
  }
  if (show.what == Show::What::kCreateView) {
    Fail(ErrorCode::kInvalidArgument, "{} is not a view. Use SHOW CREATE TABLE.",
         Join(show.in.parts, "."));
  }
  return Strings({trino ? "Create Table" : "createtab_stmt"},
                 {{CreateTableText(context.dialect, described.name, RequireTable(described))}});
}

/// Trino lists each overload. A function here works out its types from those of each call, so it
/// has one row, with none.
Result ShowFunctions(const Context& context, const Show& show) {
  // All functions are built in, and none is in a database.
  const bool in_database = !show.in.parts.empty();
  if (in_database) {
    const DatabaseName database = context.ResolveDatabase(show.in);
    database.catalog->LoadDatabase(database.database);
  }
  std::vector<engine::Row> rows;
  for (const auto& [name, kind, topic] : sql::ListFunctions(context.dialect.functions())) {
    if (in_database || !IsWanted(context, show, name)) continue;
    if (IsTrino(context)) {
      rows.push_back({name, std::string(kind), std::string(sql::TopicName(topic))});
    } else {
      rows.push_back({name});
    }
  }
  if (!IsTrino(context)) return Strings({"function"}, rows);
  return Strings({"Function", "Function Type", "Description"}, rows);
}

Result ShowAnything(const Context& context, const Show& show) {
  using enum Show::What;
  switch (show.what) {
    case kCatalogs:
      return List(context, show, context.catalogs.List(), "catalog", "Catalog");
    case kDatabases:
      return ShowDatabases(context, show);
    case kCurrentDatabase:
      return Strings({"catalog", "namespace"},
                     {{context.environment.catalog, context.environment.database}});
    case kTables:
    case kViews:
      return ShowRelations(context, show);
    case kCreateTable:
    case kCreateView:
      return ShowCreate(context, show);
    case kTableProperties:
      return ShowProperties(context, show);
    case kColumns:
      return ShowColumns(context, show);
    case kSession:
      return ShowSession(context, show);
    case kFunctions:
      break;
  }
  return ShowFunctions(context, show);
}

}  // namespace

Result Run(const Context& context, const Show& show) {
  return At(show.in.position, [&] { return ShowAnything(context, show); });
}

}  // namespace tarn::query
