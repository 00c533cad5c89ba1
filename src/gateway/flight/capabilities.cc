#include "gateway/flight/capabilities.h"

#include <arrow/util/config.h>

#include <algorithm>
#include <array>

#include "base/decimal.h"
#include "engine/rows.h"
#include "gateway/flight/errors.h"
#include "gateway/flight/incoming.h"
#include "gateway/flight/outgoing.h"
#include "sql/parser/parser.h"

namespace tarn::gateway::flight {
namespace {

using Info = arrow::flight::sql::SqlInfoOptions;

struct XdbcType {
  sql::TypeKind kind;
  /// As in Flight SQL's XdbcDataType.
  int code;
  /// In digits. 0 if it has none.
  int size = 0;
  /// What comes before a literal's closing quote. Null if it has no quotes.
  const char* prefix = nullptr;
};

/// In the order of their codes.
constexpr auto kXdbcTypes = std::to_array<XdbcType>({
    {sql::TypeKind::kBoolean, -7},
    {sql::TypeKind::kTinyInt, -6, 3},
    {sql::TypeKind::kBigInt, -5, 19},
    {sql::TypeKind::kBinary, -3, 0, "X'"},
    {sql::TypeKind::kDecimal, 3, kMaxDecimalPrecision},
    {sql::TypeKind::kInt, 4, 10},
    {sql::TypeKind::kSmallInt, 5, 5},
    {sql::TypeKind::kFloat, 7, 7},
    {sql::TypeKind::kDouble, 8, 15},
    {sql::TypeKind::kString, 12, 0, "'"},
    {sql::TypeKind::kDate, 91, 0, "DATE '"},
    {sql::TypeKind::kTime, 92, 0, "TIME '"},
    {sql::TypeKind::kTimestampNtz, 93, 0, "TIMESTAMP '"},
    {sql::TypeKind::kTimestamp, 93, 0, "TIMESTAMP '"},
});

engine::Row DescribeType(const XdbcType& xdbc, const sql::Dialect& dialect) {
  using engine::Cell;
  constexpr int64_t kNullable = 1;
  constexpr int64_t kComparable = 2;
  constexpr int64_t kAlsoByLike = 3;
  const sql::DataType type = xdbc.kind;
  const bool is_decimal = type.is(sql::TypeKind::kDecimal);
  const bool is_string = type.is(sql::TypeKind::kString);
  const auto only_if = [](bool condition, const Cell& cell) { return condition ? cell : Cell(); };
  const std::string name = is_decimal ? "decimal" : dialect.type_text(type);
  const bool is_quoted = xdbc.prefix != nullptr;
  return {name,
          int64_t{xdbc.code},
          only_if(xdbc.size > 0, int64_t{xdbc.size}),
          is_quoted ? Cell(std::string(xdbc.prefix)) : Cell(),
          only_if(is_quoted, std::string("'")),
          only_if(is_decimal, engine::Parts{{std::string("precision"), std::string("scale")}}),
          kNullable,
          /*case_sensitive=*/is_string,
          is_string ? kAlsoByLike : kComparable,
          /*unsigned_attribute=*/only_if(type.is_numeric(), false),
          /*fixed_prec_scale=*/false,
          /*auto_increment=*/only_if(type.is_numeric(), false),
          name,
          /*minimum_scale=*/only_if(is_decimal, int64_t{0}),
          /*maximum_scale=*/only_if(is_decimal, int64_t{kMaxDecimalPrecision}),
          int64_t{xdbc.code},
          /*datetime_subcode=*/Cell(),
          /*num_prec_radix=*/only_if(type.is_numeric(), int64_t{10}),
          /*interval_precision=*/Cell()};
}

void AddFlags(arrow::flight::sql::SqlInfoResultMap& info) {
  for (const int item :
       {Info::FLIGHT_SQL_SERVER_SQL, Info::FLIGHT_SQL_SERVER_CANCEL,
        Info::FLIGHT_SQL_SERVER_BULK_INGESTION, Info::SQL_DDL_SCHEMA, Info::SQL_DDL_TABLE,
        Info::SQL_SUPPORTS_COLUMN_ALIASING, Info::SQL_NULL_PLUS_NULL_IS_NULL,
        Info::SQL_SUPPORTS_TABLE_CORRELATION_NAMES, Info::SQL_SUPPORTS_EXPRESSIONS_IN_ORDER_BY,
        Info::SQL_SUPPORTS_ORDER_BY_UNRELATED, Info::SQL_SUPPORTS_LIKE_ESCAPE_CLAUSE,
        Info::SQL_SUPPORTS_NON_NULLABLE_COLUMNS, Info::SQL_CATALOG_AT_START,
        Info::SQL_CORRELATED_SUBQUERIES_SUPPORTED, Info::SQL_BATCH_UPDATES_SUPPORTED}) {
    info[item] = true;
  }
  for (const int item :
       {Info::FLIGHT_SQL_SERVER_READ_ONLY, Info::FLIGHT_SQL_SERVER_SUBSTRAIT,
        Info::FLIGHT_SQL_SERVER_INGEST_TRANSACTIONS_SUPPORTED, Info::SQL_DDL_CATALOG,
        Info::SQL_ALL_TABLES_ARE_SELECTABLE, Info::SQL_SUPPORTS_DIFFERENT_TABLE_CORRELATION_NAMES,
        Info::SQL_SUPPORTS_INTEGRITY_ENHANCEMENT_FACILITY, Info::SQL_SELECT_FOR_UPDATE_SUPPORTED,
        Info::SQL_STORED_PROCEDURES_SUPPORTED, Info::SQL_MAX_ROW_SIZE_INCLUDES_BLOBS,
        Info::SQL_DATA_DEFINITION_CAUSES_TRANSACTION_COMMIT,
        Info::SQL_DATA_DEFINITIONS_IN_TRANSACTIONS_IGNORED, Info::SQL_SAVEPOINTS_SUPPORTED,
        Info::SQL_NAMED_PARAMETERS_SUPPORTED, Info::SQL_LOCATORS_UPDATE_COPY,
        Info::SQL_STORED_FUNCTIONS_USING_CALL_SYNTAX_SUPPORTED}) {
    info[item] = false;
  }
}

}  // namespace

arrow::flight::sql::SqlInfoResultMap SqlInfoOf(const sql::Dialect& dialect,
                                               bool offers_transactions) {
  using Names = std::vector<std::string>;
  // Each bit stands for the value of that number in the item's enum.
  arrow::flight::sql::SqlInfoResultMap info = {
      {Info::FLIGHT_SQL_SERVER_NAME, std::string("Tarn")},
      {Info::FLIGHT_SQL_SERVER_VERSION, std::string(TARN_VERSION)},
      {Info::FLIGHT_SQL_SERVER_ARROW_VERSION, std::string(ARROW_VERSION_STRING)},
      // Told of transactions, ADBC by default opens one at once, in which nothing can be written.
      {Info::FLIGHT_SQL_SERVER_TRANSACTION,
       int32_t{offers_transactions ? Info::SQL_SUPPORTED_TRANSACTION_TRANSACTION
                                   : Info::SQL_SUPPORTED_TRANSACTION_NONE}},
      // This is the JDBC driver's supportsTransactions(), and that driver never opens one.
      {Info::SQL_TRANSACTIONS_SUPPORTED, false},
      {Info::SQL_IDENTIFIER_CASE, int32_t{Info::SQL_CASE_SENSITIVITY_CASE_INSENSITIVE}},
      {Info::SQL_QUOTED_IDENTIFIER_CASE, int32_t{Info::SQL_CASE_SENSITIVITY_CASE_INSENSITIVE}},
      {Info::SQL_IDENTIFIER_QUOTE_CHAR, std::string(1, dialect.name_quote)},
      {Info::SQL_NULL_ORDERING,
       int32_t{dialect.nulls_first_ascending ? Info::SQL_NULLS_SORTED_LOW
                                             : Info::SQL_NULLS_SORTED_AT_END}},
      {Info::SQL_KEYWORDS, Names(dialect.reserved_words.begin(), dialect.reserved_words.end())},
      // These and the conversions are those of JDBC's escapes, such as {fn abs(x)}.
      {Info::SQL_NUMERIC_FUNCTIONS, Names()},
      {Info::SQL_STRING_FUNCTIONS, Names()},
      {Info::SQL_SYSTEM_FUNCTIONS, Names()},
      {Info::SQL_DATETIME_FUNCTIONS, Names()},
      {Info::SQL_SUPPORTS_CONVERT, std::unordered_map<int32_t, std::vector<int32_t>>()},
      {Info::SQL_SEARCH_STRING_ESCAPE, std::string("\\")},
      {Info::SQL_EXTRA_NAME_CHARACTERS, std::string()},
      {Info::SQL_SCHEMA_TERM, std::string("schema")},
      {Info::SQL_PROCEDURE_TERM, std::string("procedure")},
      {Info::SQL_CATALOG_TERM, std::string("catalog")},
      {Info::SQL_SUPPORTED_GROUP_BY, 0b11},
      {Info::SQL_SUPPORTED_GRAMMAR, 0b1},
      {Info::SQL_ANSI92_SUPPORTED_LEVEL, 0b1},
      {Info::SQL_OUTER_JOINS_SUPPORT_LEVEL, 0b110},
      {Info::SQL_SCHEMAS_SUPPORTED_ACTIONS, 0b1},
      {Info::SQL_CATALOGS_SUPPORTED_ACTIONS, 0b1},
      {Info::SQL_SUPPORTED_POSITIONED_COMMANDS, 0},
      {Info::SQL_SUPPORTED_SUBQUERIES, 0b1111},
      {Info::SQL_SUPPORTED_UNIONS, 0b11},
      {Info::SQL_DEFAULT_TRANSACTION_ISOLATION, int64_t{0}},
      {Info::SQL_SUPPORTED_TRANSACTIONS_ISOLATION_LEVELS, 0b1},
      {Info::SQL_SUPPORTED_RESULT_SET_TYPES, 0b10},
      {Info::SQL_SUPPORTED_CONCURRENCIES_FOR_RESULT_SET_FORWARD_ONLY, 0b10},
      {Info::SQL_MAX_STATEMENT_LENGTH, int64_t{sql::kMaxStatementBytes}}};
  AddFlags(info);
  // No limit is known.
  for (int item = Info::SQL_MAX_BINARY_LITERAL_LENGTH; item <= Info::SQL_MAX_USERNAME_LENGTH;
       ++item) {
    info.try_emplace(item, int64_t{0});
  }
  return info;
}

std::unique_ptr<arrow::flight::FlightDataStream> ListSqlInfo(
    const arrow::flight::ServerCallContext& context,
    const arrow::flight::sql::SqlInfoResultMap& info,
    const arrow::flight::sql::GetSqlInfo& command) {
  // Each once, however often it was asked for.
  std::vector<int32_t> known;
  // Arrow lays the items out, but only from within a server, which has one value for each.
  arrow::flight::sql::FlightSqlServerBase encoder;
  for (const int32_t item : command.info) {
    const auto found = info.find(item);
    if (found == info.end() || std::ranges::count(known, item) > 0) continue;
    known.push_back(item);
    encoder.RegisterSqlInfo(item, found->second);
  }
  return Check(encoder.DoGetSqlInfo(context, {std::move(known)}));
}

std::unique_ptr<arrow::flight::FlightDataStream> ListTypes(
    const sql::Dialect& dialect, const arrow::flight::sql::GetXdbcTypeInfo& command) {
  const auto& schema = arrow::flight::sql::SqlSchema::GetXdbcTypeInfoSchema();
  std::vector<engine::Row> rows;
  for (const XdbcType& type : kXdbcTypes) {
    if (command.data_type.value_or(type.code) == type.code) {
      rows.push_back(DescribeType(type, dialect));
    }
  }
  return SendBatch(schema, engine::MakeBatch(ColumnsOf(*schema), rows));
}

}  // namespace tarn::gateway::flight
