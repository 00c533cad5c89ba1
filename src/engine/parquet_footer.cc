#include "engine/parquet_footer.h"

#include <arrow/type.h>
#include <parquet/arrow/schema.h>
#include <parquet/metadata.h>
#include <parquet/properties.h>
#include <parquet/schema.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>

#include "base/decimal.h"
#include "base/error.h"
#include "base/text.h"
#include "iceberg/schema/schema.h"

namespace tarn::engine {
namespace {

using enum sql::TypeKind;
using parquet::LogicalType;
using parquet::arrow::SchemaField;

[[noreturn]] void Damaged(const std::string& location, std::string_view cause) {
  Fail(ErrorCode::kCorruptFile, "The file {} is damaged or is not Parquet: {}.", location, cause);
}

/// The file ends with its metadata, the metadata's length in four bytes, and four magic bytes.
std::string ReadMetadataBytes(storage::ObjectStore& store, const storage::ObjectInfo& file) {
  constexpr uint64_t kTrailerSize = 8;
  constexpr uint64_t kLikelyEnough = uint64_t{64} << 10;
  const auto read_end = [&](uint64_t size) {
    std::string bytes(size, '\0');
    store.ReadRange(file.location, file.size - size, bytes);
    return bytes;
  };
  if (file.size <= kTrailerSize) Damaged(file.location, "it is too short");
  std::string end = read_end(std::min(file.size, kLikelyEnough));
  if (end.ends_with("PARE")) {
    Fail(ErrorCode::kNotSupported, "The Parquet file {} is encrypted.", file.location);
  }
  if (!end.ends_with("PAR1")) Damaged(file.location, "it does not end with PAR1");
  uint32_t length = 0;
  std::memcpy(&length, &end[end.size() - kTrailerSize], sizeof length);
  const uint64_t needed = length + kTrailerSize;
  if (needed > file.size) Damaged(file.location, "its footer is longer than itself");
  if (needed > end.size()) end = read_end(needed);
  return end.substr(end.size() - needed, length);
}

sql::DataType IntegerType(const parquet::IntLogicalType& type) {
  const int bits = type.is_signed() ? type.bit_width() : type.bit_width() * 2;
  if (bits > 64) return sql::DataType::Decimal(20, 0);
  if (bits > 32) return kBigInt;
  if (bits > 16) return kInt;
  return bits > 8 ? kSmallInt : kTinyInt;
}

std::optional<sql::DataType> UnannotatedType(parquet::Type::type type) {
  switch (type) {
    case parquet::Type::BOOLEAN:
      return kBoolean;
    case parquet::Type::INT32:
      return kInt;
    case parquet::Type::INT64:
      return kBigInt;
    case parquet::Type::INT96:
      return kTimestamp;
    case parquet::Type::FLOAT:
      return kFloat;
    case parquet::Type::DOUBLE:
      return kDouble;
    case parquet::Type::BYTE_ARRAY:
    case parquet::Type::FIXED_LEN_BYTE_ARRAY:
      return kBinary;
    default:
      return std::nullopt;
  }
}

std::optional<sql::DataType> PrimitiveType(const parquet::ColumnDescriptor& column) {
  const LogicalType& type = *column.logical_type();
  switch (type.type()) {
    case LogicalType::Type::NONE:
      return UnannotatedType(column.physical_type());
    case LogicalType::Type::NIL:
      return kNull;
    case LogicalType::Type::STRING:
    case LogicalType::Type::ENUM:
    case LogicalType::Type::JSON:
      return kString;
    case LogicalType::Type::UUID:
      return kUuid;
    case LogicalType::Type::FLOAT16:
      return kFloat;
    case LogicalType::Type::INT:
      return IntegerType(dynamic_cast<const parquet::IntLogicalType&>(type));
    case LogicalType::Type::DECIMAL:
      if (column.type_precision() > kMaxDecimalPrecision) return std::nullopt;
      return sql::DataType::Decimal(column.type_precision(), column.type_scale());
    case LogicalType::Type::DATE:
      return kDate;
    case LogicalType::Type::TIME:
      return kTime;
    case LogicalType::Type::TIMESTAMP:
      return dynamic_cast<const parquet::TimestampLogicalType&>(type).is_adjusted_to_utc()
                 ? kTimestamp
                 : kTimestampNtz;
    default:
      return std::nullopt;
  }
}

/// Turns the tree that Arrow makes of a Parquet schema, which knows the old spellings of lists and
/// maps, into SQL fields.
class SchemaConverter {
 public:
  SchemaConverter(const parquet::SchemaDescriptor& schema, const std::string& location)
      : schema_(schema), location_(location) {}

  std::vector<sql::Field> Fields(const std::vector<SchemaField>& fields, const std::string& prefix,
                                 int depth) const {
    std::vector<sql::Field> result;
    std::unordered_set<std::string> names;
    for (const SchemaField& field : fields) {
      const std::string& name = field.field->name();
      if (FindInvalidUtf8(name) != std::string_view::npos) {
        Damaged(location_, "a column's name is not UTF-8");
      }
      if (!names.insert(FoldName(name)).second) Refuse(prefix + name, "another has the same name");
      result.push_back({.name = name, .type = Type(field, prefix + name, depth)});
    }
    if (result.empty()) Damaged(location_, "it has a group without columns");
    return result;
  }

 private:
  sql::DataType Type(const SchemaField& field, const std::string& path, int depth) const {
    if (field.is_leaf()) {
      const parquet::ColumnDescriptor& column = *schema_.Column(field.column_index);
      if (auto type = PrimitiveType(column)) return *type;
      Refuse(path, "its type is " + column.logical_type()->ToString());
    }
    if (depth >= iceberg::kMaxTypeDepth) Refuse(path, "it is nested too deeply");
    switch (field.field->type()->id()) {
      case arrow::Type::STRUCT:
        return sql::DataType::Struct(Fields(field.children, path + ".", depth + 1));
      case arrow::Type::LIST:
        return sql::DataType::Array(Type(field.children.at(0), path + ".element", depth + 1));
      case arrow::Type::MAP: {
        const std::vector<SchemaField>& entry = field.children.at(0).children;
        return sql::DataType::Map(Type(entry.at(0), path + ".key", depth + 1),
                                  Type(entry.at(1), path + ".value", depth + 1));
      }
      default:
        Refuse(path, "its type is " + field.field->type()->name());
    }
  }

  [[noreturn]] void Refuse(const std::string& path, std::string_view cause) const {
    Fail(ErrorCode::kNotSupported, "Cannot read column {} of the Parquet file {}: {}.", path,
         location_, cause);
  }

  const parquet::SchemaDescriptor& schema_;
  const std::string& location_;
};

}  // namespace

ParquetFooter ReadParquetFooter(storage::ObjectStore& store, const storage::ObjectInfo& file) {
  const std::string bytes = ReadMetadataBytes(store, file);
  try {
    auto length = static_cast<uint32_t>(bytes.size());
    const auto metadata = parquet::FileMetaData::Make(bytes.data(), &length);
    if (metadata->num_rows() < 0) Damaged(file.location, "its row count is negative");
    parquet::arrow::SchemaManifest manifest;
    const arrow::Status status = parquet::arrow::SchemaManifest::Make(
        metadata->schema(), nullptr, parquet::ArrowReaderProperties(), &manifest);
    if (!status.ok()) {
      Fail(ErrorCode::kNotSupported, "Cannot read the schema of the Parquet file {}: {}",
           file.location, status.message());
    }
    const SchemaConverter converter(*metadata->schema(), file.location);
    return {converter.Fields(manifest.schema_fields, "", 0), metadata->num_rows()};
  } catch (const Error&) {
    throw;
  } catch (const std::exception&) {
    Damaged(file.location, "its footer cannot be decoded");
  }
}

std::set<size_t> ReadNanosecondLeaves(storage::ObjectStore& store,
                                      const storage::ObjectInfo& file) {
  const std::string bytes = ReadMetadataBytes(store, file);
  try {
    auto length = static_cast<uint32_t>(bytes.size());
    const auto metadata = parquet::FileMetaData::Make(bytes.data(), &length);
    std::set<size_t> leaves;
    for (int leaf = 0; leaf < metadata->num_columns(); ++leaf) {
      const auto* type = dynamic_cast<const parquet::TimestampLogicalType*>(
          metadata->schema()->Column(leaf)->logical_type().get());
      if (type != nullptr && type->time_unit() == LogicalType::TimeUnit::NANOS) leaves.insert(leaf);
    }
    return leaves;
  } catch (const std::exception&) {
    Damaged(file.location, "its footer cannot be decoded");
  }
}

}  // namespace tarn::engine
