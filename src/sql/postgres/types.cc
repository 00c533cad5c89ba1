#include "sql/postgres/types.h"

#include <algorithm>
#include <vector>

namespace tarn::sql {

std::span<const PostgresType> PostgresTypes() {
  static const std::vector<PostgresType> kTypes = [] {
    std::vector<PostgresType> types = {
        {oid::kBool, "bool", "boolean", 1, 'B', 1000},
        {oid::kBytea, "bytea", "bytea", -1, 'U', 1001},
        {oid::kChar, "char", "\"char\"", 1, 'Z', 1002},
        {oid::kName, "name", "name", 256, 'S', 1003},
        {oid::kInt8, "int8", "bigint", 8, 'N', 1016},
        {oid::kInt2, "int2", "smallint", 2, 'N', 1005},
        {oid::kInt4, "int4", "integer", 4, 'N', 1007},
        {oid::kText, "text", "text", -1, 'S', 1009},
        {oid::kOid, "oid", "oid", 4, 'N', 1028},
        {oid::kJson, "json", "json", -1, 'U', 199},
        {oid::kFloat4, "float4", "real", 4, 'N', 1021},
        {oid::kFloat8, "float8", "double precision", 8, 'N', 1022},
        {oid::kBpchar, "bpchar", "character%", -1, 'S', 1014},
        {oid::kVarchar, "varchar", "character varying%", -1, 'S', 1015},
        {oid::kDate, "date", "date", 4, 'D', 1182},
        {oid::kTime, "time", "time% without time zone", 8, 'D', 1183},
        {oid::kTimestamp, "timestamp", "timestamp% without time zone", 8, 'D', 1115},
        {oid::kTimestampTz, "timestamptz", "timestamp% with time zone", 8, 'D', 1185},
        {oid::kInterval, "interval", "interval", 16, 'T', 1187},
        {oid::kNumeric, "numeric", "numeric%", -1, 'N', 1231},
        {oid::kUuid, "uuid", "uuid", 16, 'U', 2951},
        {oid::kJsonb, "jsonb", "jsonb", -1, 'U', 3807}};
    const std::vector<PostgresType> elements = types;
    for (const PostgresType& element : elements) {
      types.push_back({.oid = element.array_oid,
                       .name = "_" + element.name,
                       .spelling = element.spelling + "[]",
                       .category = 'A',
                       .element_oid = element.oid});
    }
    return types;
  }();
  return kTypes;
}

const PostgresType* FindPostgresType(uint32_t oid) {
  const auto types = PostgresTypes();
  const auto found = std::ranges::find(types, oid, &PostgresType::oid);
  return found == types.end() ? nullptr : &*found;
}

uint32_t PostgresOid(const DataType& type) {
  switch (type.kind()) {
    using enum TypeKind;
    case kBoolean:
      return oid::kBool;
    case kTinyInt:
    case kSmallInt:
      return oid::kInt2;
    case kInt:
      return oid::kInt4;
    case kBigInt:
      return oid::kInt8;
    case kDecimal:
      return oid::kNumeric;
    case kFloat:
      return oid::kFloat4;
    case kDouble:
      return oid::kFloat8;
    case kNull:
    case kString:
      if (type.length() == 0) return oid::kText;
      return type.is_char() ? oid::kBpchar : oid::kVarchar;
    case kBinary:
      return oid::kBytea;
    case kUuid:
      return oid::kUuid;
    case kDate:
      return oid::kDate;
    case kTime:
      return oid::kTime;
    case kTimestampNtz:
      return oid::kTimestamp;
    case kTimestamp:
      return oid::kTimestampTz;
    case kYearMonthInterval:
    case kDayTimeInterval:
      return oid::kInterval;
    case kArray:
      if (type.element().is_nested()) break;
      return FindPostgresType(PostgresOid(type.element()))->array_oid;
    case kJson:
    case kMap:
    case kStruct:
      break;
  }
  return oid::kJson;
}

int32_t PostgresModifier(const DataType& type) {
  // PostgreSQL counts the four bytes in which it keeps a value's length.
  constexpr int32_t kHeader = 4;
  if (type.is(TypeKind::kArray) && !type.element().is_nested()) {
    return PostgresModifier(type.element());
  }
  if (type.is(TypeKind::kDecimal)) return ((type.precision() << 16) | type.scale()) + kHeader;
  if (type.is(TypeKind::kString) && type.length() > 0 && type.length() <= INT32_MAX - kHeader) {
    return type.length() + kHeader;
  }
  const bool is_clock = type.is_timestamp() || type.is(TypeKind::kTime);
  return is_clock && type.fraction_digits() < 6 ? type.fraction_digits() : -1;
}

}  // namespace tarn::sql
