#include "query/system/jdbc_tables.h"

#include <cstdint>

#include "sql/dialect.h"

namespace tarn::query {
namespace {

/// What JDBC tells of a type.
struct JdbcType {
  /// Of java.sql.Types.
  int64_t code = 0;
  engine::Cell size;
  engine::Cell radix;
  engine::Cell decimal_digits;
  engine::Cell octets;
};

JdbcType ToJdbc(const sql::DataType& type) {
  using enum sql::TypeKind;
  const auto number = [](int64_t code, int64_t size, int64_t radix, engine::Cell scale = {}) {
    return JdbcType{code, size, radix, std::move(scale)};
  };
  const auto sequence = [](int64_t code, int64_t length) {
    const int64_t most = length > 0 ? length : INT32_MAX;
    return JdbcType{.code = code, .size = most, .octets = most};
  };
  // The size is that of the longest text. `whole` leaves out the fraction of a second.
  const auto temporal = [&](int64_t code, int64_t whole) {
    const int64_t digits = type.fraction_digits();
    return JdbcType{
        .code = code, .size = whole + (digits > 0 ? digits + 1 : 0), .decimal_digits = digits};
  };
  switch (type.kind()) {
    case kBoolean:
      return {16};
    case kTinyInt:
      return number(-6, 3, 10);
    case kSmallInt:
      return number(5, 5, 10);
    case kInt:
      return number(4, 10, 10);
    case kBigInt:
      return number(-5, 19, 10);
    case kDecimal:
      return number(3, type.precision(), 10, int64_t{type.scale()});
    case kFloat:
      return number(7, 24, 2);
    case kDouble:
      return number(8, 53, 2);
    case kString:
      return sequence(type.is_char() ? 1 : 12, type.length());
    case kBinary:
      return sequence(-3, type.length());
    case kDate:
      return {91, int64_t{14}};
    case kTime:
      return temporal(92, 8);
    case kTimestampNtz:
      return temporal(93, 21);
    case kTimestamp:
      return temporal(2014, 55);
    case kArray:
      return {2003};
    default:
      return {2000};
  }
}

ListedRows JdbcTableRows(const Listed& listed) {
  return {{listed.relation.is_view ? "VIEW" : "TABLE"}};
}

ListedRows JdbcTableTypeRows(const Listed& /*listed*/) { return {{"TABLE"}, {"VIEW"}}; }

ListedRows JdbcColumnRows(const Listed& listed) {
  const auto facts = DescribeRelation(*listed.catalog, listed.relation);
  if (!facts) return {};
  const engine::Cell none;
  ListedRows rows;
  for (const sql::Field& column : facts->columns) {
    const JdbcType type = ToJdbc(column.type);
    rows.push_back({column.name,
                    type.code,
                    listed.dialect.type_text(column.type),
                    type.size,
                    int64_t{0},
                    type.decimal_digits,
                    type.radix,
                    int64_t{column.nullable ? 1 : 0},
                    NullIfEmpty(column.comment),
                    none,
                    none,
                    none,
                    type.octets,
                    std::ssize(rows) + 1,
                    column.nullable ? "YES" : "NO",
                    none,
                    none,
                    none,
                    none,
                    "NO",
                    "NO"});
  }
  return rows;
}

ListedRows JdbcTypeRows(const Listed& listed) {
  using enum sql::TypeKind;
  constexpr int64_t kNullable = 1;
  constexpr int64_t kSearchable = 3;
  constexpr int64_t kSearchableWithoutLike = 2;
  const engine::Cell none;
  ListedRows rows;
  for (const sql::DataType& type : std::vector<sql::DataType>{
           kBoolean, kTinyInt, kSmallInt, kInt, kBigInt, sql::DataType::Decimal(38, 0), kFloat,
           kDouble, kString, kBinary, kUuid, kDate, kTime, kTimestampNtz, kTimestamp}) {
    const JdbcType jdbc = ToJdbc(type);
    std::string name = listed.dialect.type_text(type);
    if (const size_t open = name.find('('); open != std::string::npos) {
      name.erase(open, name.find(')') - open + 1);
    }
    const bool is_text = type.is(kString);
    const engine::Cell quote = is_text ? engine::Cell("'") : none;
    const bool is_decimal = type.is(kDecimal);
    rows.push_back({name, jdbc.code, jdbc.size, quote, quote,
                    is_decimal ? engine::Cell("precision,scale") : none, kNullable, is_text,
                    is_text ? kSearchable : kSearchableWithoutLike, false, false, false, none,
                    int64_t{0}, is_decimal ? jdbc.size : jdbc.decimal_digits, none, none,
                    jdbc.radix});
  }
  return rows;
}

}  // namespace

const std::vector<ListedTable>& JdbcTables() {
  static const std::vector<ListedTable> kTables = {
      {"attributes",
       DeclareColumns(
           "type_cat, type_schem, type_name, attr_name, data_type bigint, attr_type_name, "
           "attr_size bigint, decimal_digits bigint, num_prec_radix bigint, nullable bigint, "
           "remarks, attr_def, sql_data_type bigint, sql_datetime_sub bigint, "
           "char_octet_length bigint, ordinal_position bigint, is_nullable, scope_catalog, "
           "scope_schema, scope_table, source_data_type bigint")},
      {"catalogs", DeclareColumns("table_cat"), JustNames, {0}},
      {.name = "columns",
       .columns = DeclareColumns(
           "table_cat, table_schem, table_name, column_name, data_type bigint, type_name, "
           "column_size bigint, buffer_length bigint, decimal_digits bigint, "
           "num_prec_radix bigint, nullable bigint, remarks, column_def, sql_data_type bigint, "
           "sql_datetime_sub bigint, char_octet_length bigint, ordinal_position bigint, "
           "is_nullable, scope_catalog, scope_schema, scope_table, source_data_type bigint, "
           "is_autoincrement, is_generatedcolumn"),
       .rows = JdbcColumnRows,
       .names = {0, 1, 2},
       .reads_files = true},
      {"procedure_columns",
       DeclareColumns(
           "procedure_cat, procedure_schem, procedure_name, column_name, column_type bigint, "
           "data_type bigint, type_name, precision bigint, length bigint, scale bigint, "
           "radix bigint, nullable bigint, remarks, column_def, sql_data_type bigint, "
           "sql_datetime_sub bigint, char_octet_length bigint, ordinal_position bigint, "
           "is_nullable, specific_name")},
      {"procedures", DeclareColumns("procedure_cat, procedure_schem, procedure_name, remarks, "
                                    "procedure_type bigint, specific_name")},
      {"pseudo_columns",
       DeclareColumns("table_cat, table_schem, table_name, column_name, data_type bigint, "
                      "column_size bigint, decimal_digits bigint, num_prec_radix bigint, "
                      "column_usage, remarks, char_octet_length bigint, is_nullable")},
      {"schemas", DeclareColumns("table_schem, table_catalog"), JustNames, {1, 0}},
      {"super_tables", DeclareColumns("table_cat, table_schem, table_name, supertable_name")},
      {"super_types", DeclareColumns("type_cat, type_schem, type_name, supertype_cat, "
                                     "supertype_schem, supertype_name")},
      {"table_types", DeclareColumns("table_type"), JdbcTableTypeRows},
      {"tables",
       DeclareColumns("table_cat, table_schem, table_name, table_type, remarks, type_cat, "
                      "type_schem, type_name, self_referencing_col_name, ref_generation"),
       JdbcTableRows,
       {0, 1, 2}},
      {"types",
       DeclareColumns(
           "type_name, data_type bigint, precision bigint, literal_prefix, literal_suffix, "
           "create_params, nullable bigint, case_sensitive boolean, searchable bigint, "
           "unsigned_attribute boolean, fixed_prec_scale boolean, auto_increment boolean, "
           "local_type_name, minimum_scale bigint, maximum_scale bigint, sql_data_type bigint, "
           "sql_datetime_sub bigint, num_prec_radix bigint"),
       JdbcTypeRows},
      {"udts", DeclareColumns("type_cat, type_schem, type_name, class_name, data_type bigint, "
                              "remarks, base_type bigint")}};
  return kTables;
}

}  // namespace tarn::query
