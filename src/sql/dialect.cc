#include "sql/dialect.h"

#include "base/error.h"
#include "base/text.h"
#include "sql/ast/printer.h"
#include "sql/type_text.h"

namespace tarn::sql {

std::string Dialect::QuoteName(std::string_view text) const {
  // The parser takes most of these for names, but Trino itself does not.
  static const WordSet kKeywords = {
      "ALTER",        "BY",        "CASE",         "CAST",         "CONSTRAINT",
      "CREATE",       "CUBE",      "CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP",
      "CURRENT_USER", "DELETE",    "DESCRIBE",     "DISTINCT",     "DROP",
      "END",          "ESCAPE",    "EXECUTE",      "EXISTS",       "EXTRACT",
      "FALSE",        "GROUPING",  "INSERT",       "INTO",         "NULL",
      "PREPARE",      "RECURSIVE", "ROLLUP",       "SKIP",         "TABLE",
      "TRIM",         "TRUE",      "UNNEST",       "VALUES"};
  const std::string word = AsciiUpper(text);
  if (reserved_words.contains(word) || kKeywords.contains(word)) {
    return fmt::format("{0}{1}{0}", name_quote, text);
  }
  return ast::QuoteName(text, name_quote);
}

std::string Dialect::QuoteString(std::string_view text) const {
  std::string quoted = "'";
  for (const char c : text) {
    if (c == '\'' || (c == '\\' && backslash_escapes)) quoted += backslash_escapes ? '\\' : '\'';
    // Spark would take it for a variable.
    if (c == '{' && backslash_escapes && quoted.back() == '$') quoted += '\\';
    quoted += c;
  }
  return quoted + '\'';
}

const Dialect& SparkDialect() {
  using enum TypeKind;
  static const Dialect dialect = {
      .name = "spark",
      .string_quotes = "'\"",
      .name_quote = '`',
      .backslash_escapes = true,
      .nested_comments = true,
      .type_names = {{"ARRAY", kArray},
                     {"BIGINT", kBigInt},
                     {"BINARY", kBinary},
                     {"BOOLEAN", kBoolean},
                     {"BYTE", kTinyInt},
                     {"CHAR", kString},
                     {"CHARACTER", kString},
                     {"DATE", kDate},
                     {"DEC", kDecimal},
                     {"DECIMAL", kDecimal},
                     {"DOUBLE", kDouble},
                     {"FLOAT", kFloat},
                     {"INT", kInt},
                     {"INTEGER", kInt},
                     {"LONG", kBigInt},
                     {"MAP", kMap},
                     {"NUMERIC", kDecimal},
                     {"REAL", kFloat},
                     {"SHORT", kSmallInt},
                     {"SMALLINT", kSmallInt},
                     {"STRING", kString},
                     {"STRUCT", kStruct},
                     {"TIME", kTime},
                     {"TIMESTAMP", kTimestamp},
                     {"TIMESTAMP_LTZ", kTimestamp},
                     {"TIMESTAMP_NTZ", kTimestampNtz},
                     {"TINYINT", kTinyInt},
                     {"UUID", kUuid},
                     {"VARCHAR", kString},
                     {"VOID", kNull}},
      .reserved_words = {"AND",    "ANTI",      "AS",      "BETWEEN", "CROSS",   "DIV",    "ELSE",
                         "EXCEPT", "FROM",      "FULL",    "GROUP",   "HAVING",  "ILIKE",  "IN",
                         "INNER",  "INTERSECT", "IS",      "JOIN",    "LATERAL", "LEFT",   "LIKE",
                         "LIMIT",  "MINUS",     "NATURAL", "NOT",     "OFFSET",  "ON",     "OR",
                         "ORDER",  "OUTER",     "REGEXP",  "RIGHT",   "RLIKE",   "SELECT", "SEMI",
                         "SET",    "THEN",      "UNION",   "USING",   "WHEN",    "WHERE",  "WINDOW",
                         "WITH"},
      .type_text = &SparkTypeText,
      .nulls_first_ascending = true,
      .functions = &SparkFunctions,
      .semantics = &SparkSemantics,
  };
  return dialect;
}

const Dialect& TrinoDialect() {
  using enum TypeKind;
  static const Dialect dialect = {
      .name = "trino",
      .syntax = Syntax::kTrino,
      .string_quotes = "'",
      .name_quote = '"',
      .type_names = {{"ARRAY", kArray},      {"BIGINT", kBigInt},
                     {"BOOLEAN", kBoolean},  {"CHAR", kString},
                     {"DATE", kDate},        {"DECIMAL", kDecimal},
                     {"DOUBLE", kDouble},    {"INT", kInt},
                     {"INTEGER", kInt},      {"JSON", kJson},
                     {"MAP", kMap},          {"REAL", kFloat},
                     {"ROW", kStruct},       {"SMALLINT", kSmallInt},
                     {"TIME", kTime},        {"TIMESTAMP", kTimestampNtz},
                     {"TINYINT", kTinyInt},  {"UUID", kUuid},
                     {"VARBINARY", kBinary}, {"VARCHAR", kString}},
      .reserved_words = {"AND",       "AS",     "BETWEEN", "CROSS",   "ELSE",   "EXCEPT", "FETCH",
                         "FOR",       "FROM",   "FULL",    "GROUP",   "HAVING", "IN",     "INNER",
                         "INTERSECT", "IS",     "JOIN",    "LATERAL", "LEFT",   "LIKE",   "LIMIT",
                         "NATURAL",   "NOT",    "OFFSET",  "ON",      "OR",     "ORDER",  "OUTER",
                         "RIGHT",     "SELECT", "SET",     "THEN",    "UNION",  "USING",  "WHEN",
                         "WHERE",     "WINDOW", "WITH"},
      .metadata_table_separator = '$',
      .type_text = &TrinoTypeText,
      .numbers_unnamed_columns = true,
      .writes_give_row_count = true,
      .lists_lower_case_names = true,
      .functions = &TrinoFunctions,
      .semantics = &TrinoSemantics,
  };
  return dialect;
}

const Dialect& FindDialect(std::string_view name) {
  for (const Dialect* dialect : {&SparkDialect(), &TrinoDialect(), &PostgresDialect()}) {
    if (SameName(name, dialect->name)) return *dialect;
  }
  Fail(ErrorCode::kInvalidArgument, "There is no dialect '{}'. Use spark or trino.", name);
}

}  // namespace tarn::sql
