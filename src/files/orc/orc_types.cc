#include "files/orc/orc_types.h"

#include <orc/Type.hh>

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <utility>

#include "base/decimal.h"
#include "base/error.h"
#include "base/text.h"
#include "iceberg/schema/schema.h"

namespace tarn::files {
namespace {

/// Where Spark notes a type that ORC lacks.
constexpr const char* kSparkType = "spark.sql.catalyst.type";

/// The first entry for either kind is the one to turn it into.
constexpr auto kSimpleOrcTypes = std::to_array<std::pair<orc::TypeKind, sql::TypeKind>>({
    {orc::BOOLEAN, sql::TypeKind::kBoolean},
    {orc::BYTE, sql::TypeKind::kTinyInt},
    {orc::SHORT, sql::TypeKind::kSmallInt},
    {orc::INT, sql::TypeKind::kInt},
    {orc::INT, sql::TypeKind::kNull},
    {orc::LONG, sql::TypeKind::kBigInt},
    {orc::FLOAT, sql::TypeKind::kFloat},
    {orc::DOUBLE, sql::TypeKind::kDouble},
    {orc::STRING, sql::TypeKind::kString},
    {orc::STRING, sql::TypeKind::kJson},
    {orc::VARCHAR, sql::TypeKind::kString},
    {orc::CHAR, sql::TypeKind::kString},
    {orc::BINARY, sql::TypeKind::kBinary},
    {orc::DATE, sql::TypeKind::kDate},
    {orc::TIMESTAMP, sql::TypeKind::kTimestampNtz},
    {orc::TIMESTAMP_INSTANT, sql::TypeKind::kTimestamp},
});

struct OrcTypeReader {
  sql::DataType Read(const orc::Type& type, const std::string& path, int depth) const {
    if (depth > iceberg::kMaxTypeDepth) Refuse(path, "it is nested too deeply");
    const std::string meant =
        type.hasAttributeKey(kSparkType) ? type.getAttributeValue(kSparkType) : "";
    if (meant.starts_with("interval") || meant.starts_with("time(")) {
      Refuse(path, "its type is Spark's " + meant);
    }
    if (type.getKind() == orc::LONG && meant == "timestamp_ntz")
      return sql::TypeKind::kTimestampNtz;
    if (type.getKind() == orc::TIMESTAMP && meant == "timestamp" &&
        timestamps == SparkTimestamps::kAsMeant) {
      return sql::TypeKind::kTimestamp;
    }
    const auto part = [&](uint64_t index, const std::string& name) {
      return Read(*type.getSubtype(index), path + "." + name, depth + 1);
    };
    switch (type.getKind()) {
      case orc::DECIMAL:
        return ReadDecimal(type, path);
      case orc::LIST:
        return sql::DataType::Array(part(0, "element"));
      case orc::MAP:
        return sql::DataType::Map(part(0, "key"), part(1, "value"));
      case orc::STRUCT: {
        std::vector<sql::Field> fields;
        std::set<std::string> names;
        for (uint64_t i = 0; i < type.getSubtypeCount(); ++i) {
          const std::string& name = type.getFieldName(i);
          if (FindInvalidUtf8(name) != std::string_view::npos) Refuse(path, "a name is not UTF-8");
          if (!names.insert(FoldName(name)).second) Refuse(path, "two fields are named " + name);
          fields.push_back({.name = name, .type = part(i, name)});
        }
        if (fields.empty()) Refuse(path, "it has no fields");
        return sql::DataType::Struct(std::move(fields));
      }
      default:
        for (const auto& [stored, kind] : kSimpleOrcTypes) {
          if (stored == type.getKind()) return kind;
        }
        Refuse(path, "its type is " + type.toString());
    }
  }

  sql::DataType ReadDecimal(const orc::Type& type, const std::string& path) const {
    const uint64_t precision = type.getPrecision();
    if (precision == 0 || precision > kMaxDecimalPrecision || type.getScale() > precision) {
      Refuse(path, "its type is " + type.toString());
    }
    return sql::DataType::Decimal(static_cast<int>(precision), static_cast<int>(type.getScale()));
  }

  [[noreturn]] void Refuse(const std::string& path, const std::string& cause) const {
    Fail(ErrorCode::kNotSupported, "Cannot read column {} of the ORC file {}: {}.", path, file,
         cause);
  }

  SparkTimestamps timestamps;
  const std::string& file;
};

std::unique_ptr<orc::Type> ToOrcType(const sql::DataType& type, const std::string& column) {
  using enum sql::TypeKind;
  if (type.is(kDecimal)) return orc::createDecimalType(type.precision(), type.scale());
  if (type.is(kArray)) return orc::createListType(ToOrcType(type.element(), column));
  if (type.is(kMap)) {
    return orc::createMapType(ToOrcType(type.key(), column), ToOrcType(type.value(), column));
  }
  if (type.is(kStruct)) return ToOrcSchema(type.children());
  for (const auto& [stored, kind] : kSimpleOrcTypes) {
    if (!type.is(kind)) continue;
    std::unique_ptr<orc::Type> result = orc::createPrimitiveType(stored);
    // Spark does not know ORC's own name for it.
    if (type.is(kTimestamp)) result->setAttribute(kSparkType, "timestamp");
    return result;
  }
  Fail(ErrorCode::kNotSupported, "ORC files cannot hold the {} of column {}. Cast it to a string.",
       type, column);
}

}  // namespace

sql::DataType FromOrcType(const orc::Type& type, SparkTimestamps timestamps,
                          const std::string& column, const std::string& file) {
  return OrcTypeReader{timestamps, file}.Read(type, column, 0);
}

std::unique_ptr<orc::Type> ToOrcSchema(const std::vector<sql::Field>& columns) {
  std::unique_ptr<orc::Type> schema = orc::createStructType();
  for (const sql::Field& column : columns) {
    schema->addStructField(column.name, ToOrcType(column.type, column.name));
  }
  return schema;
}

}  // namespace tarn::files
