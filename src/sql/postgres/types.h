#pragma once

// PostgreSQL's types, as far as Tarn's own are shown as them on the wire and in pg_catalog.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "sql/data_type.h"

namespace tarn::sql {

/// The numbers that PostgreSQL has fixed for its types.
namespace oid {
constexpr uint32_t kBool = 16;
constexpr uint32_t kBytea = 17;
constexpr uint32_t kChar = 18;
constexpr uint32_t kName = 19;
constexpr uint32_t kInt8 = 20;
constexpr uint32_t kInt2 = 21;
constexpr uint32_t kInt4 = 23;
constexpr uint32_t kText = 25;
constexpr uint32_t kOid = 26;
constexpr uint32_t kJson = 114;
constexpr uint32_t kFloat4 = 700;
constexpr uint32_t kFloat8 = 701;
constexpr uint32_t kUnknown = 705;
constexpr uint32_t kBpchar = 1042;
constexpr uint32_t kVarchar = 1043;
constexpr uint32_t kDate = 1082;
constexpr uint32_t kTime = 1083;
constexpr uint32_t kTimestamp = 1114;
constexpr uint32_t kTimestampTz = 1184;
constexpr uint32_t kInterval = 1186;
constexpr uint32_t kNumeric = 1700;
constexpr uint32_t kUuid = 2950;
constexpr uint32_t kJsonb = 3802;
}  // namespace oid

struct PostgresType {
  uint32_t oid = 0;
  /// As in pg_type: "int4", or "_int4" for its array.
  std::string name;
  /// As format_type spells it, with "%" where a modifier goes: "time% without time zone".
  std::string spelling;
  /// In bytes, or -1 if it varies.
  int16_t length = -1;
  /// pg_type's typcategory.
  char category = 'U';
  /// One of the two is 0: an array has an element, and any other type has an array.
  uint32_t array_oid = 0;
  uint32_t element_oid = 0;
};

/// All of the above but `kUnknown`, and their arrays.
std::span<const PostgresType> PostgresTypes();

/// Null if it is not among `PostgresTypes`.
const PostgresType* FindPostgresType(uint32_t oid);

/// What `type` is shown as. A map, a row and an array of nested values are json. The type of NULL,
/// and a string of any length, are text.
uint32_t PostgresOid(const DataType& type);

/// Its length or precision, encoded as pg_attribute's atttypmod is. -1 if it has none.
int32_t PostgresModifier(const DataType& type);

}  // namespace tarn::sql
