// DESCRIBE and EXPLAIN.

#include <utility>

#include "base/overloaded.h"
#include "base/text.h"
#include "engine/iceberg_types.h"
#include "query/definitions.h"
#include "query/hive/formats.h"
#include "query/inspection.h"
#include "query/inspection_internal.h"
#include "query/planner.h"
#include "query/show_create.h"
#include "query/views.h"

namespace tarn::query {
namespace inspection {
namespace {

std::optional<LockedTable> FindTable(const Context& context, std::span<const std::string> parts) {
  const auto catalog =
      context.catalogs.Find(parts.size() >= 3 ? parts[0] : context.environment.catalog);
  if (catalog == nullptr) return std::nullopt;
  return catalog->FindTable(context.DatabaseOf(parts.first(parts.size() - 1)), parts.back());
}

Described DescribeView(const Context& context, const LockedView& stored) {
  sql::View view = ToSqlView(context.dialect, stored);
  iceberg::Properties properties = stored.metadata().properties;
  properties.erase(iceberg::kQueryColumnNamesProperty);
  if (stored.HidesColumns()) {
    view.columns = AllNullable(engine::ToSqlFields(stored.KnownColumns()));
    view.query_column_names.clear();
    view.text.clear();
    properties.clear();
  }
  return {view.name, view.columns, view, std::move(properties)};
}

}  // namespace

bool IsTrino(const Context& context) { return context.dialect.syntax == sql::Syntax::kTrino; }

Result Strings(std::initializer_list<const char*> names, const std::vector<engine::Row>& rows) {
  std::vector<sql::Field> columns;
  for (const char* name : names) columns.push_back({name, sql::TypeKind::kString});
  return MakeResult(std::move(columns), rows);
}

Described Describe(const Context& context, const sql::ast::Name& name) {
  return At(name.position, [&]() -> Described {
    if (auto view = FindTemporaryView(context, name)) return {view->name, view->columns, view};
    if (const auto table = FindTable(context, name.parts)) {
      Outline outline = table->Describe();
      return {.name = table->name(),
              .columns = engine::ToSqlFields(outline.metadata.schema().fields),
              .table = std::move(outline)};
    }
    if (const auto stored = FindView(context, name)) return DescribeView(context, *stored);
    const sql::ResolvedTable resolved = Planner(context).Resolve({name});
    Described described{.name = resolved.name};
    for (size_t i = 0; i < resolved.columns.size(); ++i) {
      if (resolved.restrictions && !resolved.restrictions->columns.at(i).readable) continue;
      described.columns.push_back(resolved.columns[i]);
    }
    // A version of a table has that table's name.
    if (resolved.name.size() == 3) {
      if (const auto table = FindTable(context, resolved.name)) described.table = table->Describe();
    }
    return described;
  });
}

iceberg::Properties PropertiesOf(const Context& context, const Outline& table) {
  const iceberg::TableMetadata& metadata = table.metadata;
  iceberg::Properties properties = metadata.properties;
  if (table.files) return properties;
  const auto& snapshot = metadata.current_snapshot_id;
  properties["current-snapshot-id"] = snapshot ? fmt::to_string(Value(*snapshot)) : "none";
  properties["format"] = "iceberg/parquet";
  properties["format-version"] = fmt::to_string(metadata.format_version);
  if (const auto terms = SortTerms(context.dialect, metadata); !terms.empty()) {
    properties["sort-order"] = Join(terms, ", ");
  }
  return properties;
}

Result DescribeColumns(const Context& context, const std::vector<sql::Field>& columns,
                       const std::vector<std::pair<std::string, std::string>>& details) {
  const bool trino = IsTrino(context);
  std::vector<engine::Row> rows;
  const auto add = [&](const std::string& name, const std::string& type, engine::Cell comment) {
    engine::Row& row = rows.emplace_back(engine::Row{name, type});
    if (trino) row.emplace_back(std::string());
    row.push_back(std::move(comment));
  };
  for (const sql::Field& column : columns) {
    add(column.name, context.dialect.type_text(column.type),
        column.comment.empty() && !trino ? engine::Cell() : engine::Cell(column.comment));
  }
  for (const auto& [name, value] : details) add(name, value, std::string());
  return trino ? Strings({"Column", "Type", "Extra", "Comment"}, rows)
               : Strings({"col_name", "data_type", "comment"}, rows);
}

}  // namespace inspection

namespace {

using inspection::DescribeColumns;
using inspection::IsTrino;
using inspection::PropertiesOf;
using inspection::Strings;
using Details = std::vector<std::pair<std::string, std::string>>;

std::string Spell(const iceberg::Properties& properties) {
  std::vector<std::string> pairs;
  for (const auto& [key, value] : properties) pairs.push_back(fmt::format("{}={}", key, value));
  return "[" + Join(pairs, ",") + "]";
}

Details ViewDetails(const sql::View& view, const iceberg::Properties& properties) {
  return {{"", ""},
          {"# Detailed View Information", ""},
          {"Name", Join(view.name, ".")},
          {"View Text", view.text},
          {"View Dialect", std::string(view.dialect->name)},
          {"View Catalog and Namespace", view.catalog + "." + view.database},
          {"View Properties", Spell(properties)}};
}

Details TableDetails(const Context& context, const std::vector<std::string>& name,
                     const Outline& table, bool extended) {
  Details details;
  const std::vector<std::string> terms = PartitionTerms(context.dialect, table.metadata);
  if (!terms.empty()) details = {{"", ""}, {"# Partitioning", ""}};
  for (size_t i = 0; i < terms.size(); ++i)
    details.emplace_back(fmt::format("Part {}", i), terms[i]);
  if (!extended) return details;
  details.insert(details.end(), {{"", ""},
                                 {"# Detailed Table Information", ""},
                                 {"Name", Join(name, ".")},
                                 {"Location", table.metadata.location}});
  if (const auto& files = table.files) {
    details.insert(details.end(),
                   {{"Type", files->location.empty() ? "MANAGED" : "EXTERNAL"},
                    {"Provider", std::string(TableFormatName(files->format))},
                    {"Storage Properties", Spell({files->options.begin(), files->options.end()})}});
  } else {
    details.insert(details.end(),
                   {{"Metadata Location", table.metadata_location}, {"Provider", "iceberg"}});
  }
  details.emplace_back("Table Properties", Spell(PropertiesOf(context, table)));
  return details;
}

}  // namespace

Result Run(const Context& context, const sql::ast::DescribeTable& describe) {
  const inspection::Described described = inspection::Describe(context, describe.name);
  Details details;
  if (described.view) {
    if (describe.extended) details = ViewDetails(*described.view, described.view_properties);
  } else if (described.table && (describe.extended || !IsTrino(context))) {
    details = TableDetails(context, described.name, *described.table, describe.extended);
  }
  return DescribeColumns(context, described.columns, details);
}

Result Run(const Context& context, const sql::ast::DescribeDatabase& describe) {
  const DatabaseName name = context.ResolveDatabase(describe.name);
  catalog::Database database =
      At(describe.name.position, [&] { return name.catalog->LoadDatabase(name.database); });
  std::vector<engine::Row> rows = {{"Catalog Name", name.catalog->name()},
                                   {"Namespace Name", database.name}};
  if (const auto comment = database.properties.extract("comment")) {
    rows.push_back({"Comment", comment.mapped()});
  }
  rows.push_back({"Location", database.location});
  if (!database.properties.empty()) rows.push_back({"Properties", Spell(database.properties)});
  return Strings({"info_name", "info_value"}, rows);
}

Result Run(const Context& context, const sql::ast::DescribeQuery& describe) {
  return DescribeColumns(context, Planner(context).Query(*describe.query).columns);
}

Result Run(const Context& context, const sql::ast::Explain& explain) {
  namespace ast = sql::ast;
  Planner planner(context);
  const auto refuse = []() -> engine::Plan {
    Fail(ErrorCode::kNotSupported,
         "EXPLAIN takes a query, INSERT, UPDATE, DELETE, MERGE or CREATE TABLE AS.");
  };
  const engine::Plan plan = std::visit(
      Overloaded{[&](const ast::QueryPtr& query) { return planner.Query(*query); },
                 [&](const ast::Insert& insert) {
                   return planner.Insert(insert, planner.ResolveTarget(insert));
                 },
                 [&](const ast::Update& update) { return planner.Update(update); },
                 [&](const ast::Delete& statement) { return planner.Delete(statement); },
                 [&](const ast::Merge& merge) { return planner.Merge(merge); },
                 [&](const ast::CreateTable& create) {
                   engine::Plan rows = create.query ? planner.NewTable(*create.query) : refuse();
                   AuthoriseCreate(context, create, rows.columns);
                   return rows;
                 },
                 [&](const auto&) { return refuse(); }},
      explain.statement->node);
  return Strings({IsTrino(context) ? "Query Plan" : "plan"}, {{context.engine.Explain(plan)}});
}

}  // namespace tarn::query
