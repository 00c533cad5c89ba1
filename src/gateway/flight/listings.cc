#include "gateway/flight/listings.h"

#include <arrow/array/array_base.h>
#include <arrow/ipc/writer.h>
#include <arrow/type.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "base/text.h"
#include "engine/rows.h"
#include "gateway/flight/errors.h"
#include "gateway/flight/execution.h"
#include "gateway/flight/incoming.h"
#include "gateway/flight/outgoing.h"
#include "query/format/cells.h"
#include "query/parameters.h"
#include "sql/parser/parser.h"

namespace tarn::gateway::flight {
namespace {

using arrow::flight::sql::SqlSchema;
using TextRow = std::vector<std::string>;

/// Holds for all rows if it has no value. Names match in any case.
struct Condition {
  std::string_view column;
  std::optional<std::string> value;
  bool is_pattern = true;
};

/// Spark's dialect keeps the case of names.
std::shared_ptr<query::QueryStream> Select(Call& call, std::string_view columns,
                                           std::string_view table,
                                           const std::vector<Condition>& conditions,
                                           std::string_view order,
                                           const sql::Dialect& dialect = sql::SparkDialect()) {
  query::Submission statement{.sql = fmt::format("SELECT {} FROM system.jdbc.{}", columns, table),
                              .dialect = std::string(dialect.name)};
  std::vector<sql::ast::ExprPtr>& values = statement.parameters.positional;
  for (const auto& [column, value, is_pattern] : conditions) {
    if (!value) continue;
    statement.sql += fmt::format(" {} lower({}) ", values.empty() ? "WHERE" : "AND", column);
    statement.sql +=
        is_pattern ? "LIKE lower(?) ESCAPE " + dialect.QuoteString("\\") : "= lower(?)";
    values.push_back(query::ParameterValue(sql::TypeKind::kString, *value));
  }
  statement.sql += fmt::format(" ORDER BY {}", order);
  return Start(call, std::move(statement), Text::kOurs).query;
}

/// NULL becomes empty.
void ForEachRow(Call& call, query::QueryStream& query,
                const std::function<void(const TextRow&)>& take) {
  while (const auto batch = NextBatch(call, query)) {
    for (int64_t row = 0; row < batch->num_rows(); ++row) {
      TextRow texts;
      for (const auto& column : batch->columns()) {
        texts.emplace_back(
            column->IsNull(row) ? "" : query::BytesAt(*column, row, sql::TypeKind::kString));
      }
      take(texts);
    }
  }
}

std::unique_ptr<arrow::flight::FlightDataStream> PassOn(Call& call,
                                                        std::shared_ptr<arrow::Schema> schema,
                                                        std::shared_ptr<query::QueryStream> query) {
  return SendRows(std::move(schema),
                  [&call, query = std::move(query)] { return NextBatch(call, *query); });
}

TextRow TableKey(const TextRow& row) {
  return {FoldName(row[0]), FoldName(row[1]), FoldName(row[2])};
}

/// By `TableKey`.
std::map<TextRow, arrow::FieldVector> ReadColumns(Call& call,
                                                  const std::vector<Condition>& conditions) {
  const sql::Dialect& dialect = sql::FindDialect(InSession(call, "").dialect);
  // Only there does the text of a type quote the names of its fields.
  const sql::Dialect& trino = sql::TrinoDialect();
  std::map<TextRow, arrow::FieldVector> tables;
  const auto query = Select(
      call, "table_cat, table_schem, table_name, column_name, type_name, is_nullable, remarks",
      "columns", conditions, "ordinal_position", trino);
  ForEachRow(call, *query, [&](const TextRow& row) {
    const sql::Field column{row[3], sql::ParseType(row[4], trino), row[5] != "NO", row[6]};
    tables[TableKey(row)].push_back(ClientField(column, dialect));
  });
  return tables;
}

}  // namespace

std::shared_ptr<arrow::Schema> TablesSchema(const arrow::flight::sql::GetTables& command) {
  return command.include_schema ? SqlSchema::GetTablesSchemaWithIncludedSchema()
                                : SqlSchema::GetTablesSchema();
}

std::unique_ptr<arrow::flight::FlightDataStream> ListCatalogs(Call& call) {
  return PassOn(call, SqlSchema::GetCatalogsSchema(),
                Select(call, "table_cat", "catalogs", {}, "1"));
}

std::unique_ptr<arrow::flight::FlightDataStream> ListSchemas(
    Call& call, const arrow::flight::sql::GetDbSchemas& command) {
  return PassOn(call, SqlSchema::GetDbSchemasSchema(),
                Select(call, "table_catalog, table_schem", "schemas",
                       {{"table_catalog", command.catalog, /*is_pattern=*/false},
                        {"table_schem", command.db_schema_filter_pattern}},
                       "1, 2"));
}

std::unique_ptr<arrow::flight::FlightDataStream> ListTables(
    Call& call, const arrow::flight::sql::GetTables& command) {
  const std::vector<Condition> conditions = {{"table_cat", command.catalog, /*is_pattern=*/false},
                                             {"table_schem", command.db_schema_filter_pattern},
                                             {"table_name", command.table_name_filter_pattern}};
  std::map<TextRow, arrow::FieldVector> columns;
  if (command.include_schema) columns = ReadColumns(call, conditions);

  const std::shared_ptr<arrow::Schema> schema = TablesSchema(command);
  engine::BatchBuilder tables(ColumnsOf(*schema));
  const auto query = Select(call, "table_cat, table_schem, table_name, table_type", "tables",
                            conditions, "1, 2, 3");
  ForEachRow(call, *query, [&](const TextRow& names) {
    const std::vector<std::string>& types = command.table_types;
    if (!types.empty() && std::ranges::count(types, names[3]) == 0) return;
    engine::Row row(names.begin(), names.end());
    if (command.include_schema) {
      row.emplace_back(
          Check(arrow::ipc::SerializeSchema(arrow::Schema(columns[TableKey(names)])))->ToString());
    }
    tables.Append(row);
  });
  return SendBatch(schema, tables.Finish());
}

std::unique_ptr<arrow::flight::FlightDataStream> ListTableTypes(Call& call) {
  return PassOn(call, SqlSchema::GetTableTypesSchema(),
                Select(call, "table_type", "table_types", {}, "1"));
}

}  // namespace tarn::gateway::flight
