#include "sql/dialect.h"

#include "sql/functions/semantics.h"
#include "sql/postgres/functions.h"

namespace tarn::sql {
namespace {

const FunctionTable& PostgresFunctions() {
  static const FunctionTable kTable = [] {
    FunctionTable table = TrinoFunctions();
    table.erase("version");
    table.emplace("string_agg", SparkFunctions().at("string_agg"));
    postgres::DeclareOperators(table);
    Declarations declare(table);
    postgres::DeclareArrayFunctions(declare);
    postgres::DeclareCatalogFunctions(declare);
    return table;
  }();
  return kTable;
}

const Semantics& PostgresSemantics() {
  static const Semantics kSemantics = [] {
    Semantics semantics = TrinoSemantics();
    semantics.read_literal = &postgres::ReadLiteral;
    return semantics;
  }();
  return kSemantics;
}

}  // namespace

const Dialect& PostgresDialect() {
  static const Dialect kDialect = [] {
    using enum TypeKind;
    Dialect dialect = TrinoDialect();
    dialect.name = "postgres";
    dialect.postgres_forms = true;
    dialect.nested_comments = true;
    dialect.lists_lower_case_names = false;
    dialect.type_names.insert({{"BOOL", kBoolean},
                               {"BPCHAR", kString},
                               {"BYTEA", kBinary},
                               {"CHARACTER", kString},
                               {"FLOAT", kDouble},
                               {"FLOAT4", kFloat},
                               {"FLOAT8", kDouble},
                               {"INT2", kSmallInt},
                               {"INT4", kInt},
                               {"INT8", kBigInt},
                               {"JSONB", kJson},
                               {"NAME", kString},
                               {"NUMERIC", kDecimal},
                               {"OID", kBigInt},
                               {"TEXT", kString},
                               {"TIMESTAMPTZ", kTimestamp}});
    dialect.functions = &PostgresFunctions;
    dialect.semantics = &PostgresSemantics;
    return dialect;
  }();
  return kDialect;
}

}  // namespace tarn::sql
