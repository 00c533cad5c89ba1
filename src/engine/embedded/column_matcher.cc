#include "engine/embedded/column_matcher.h"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "engine/embedded/partition_filter.h"
#include "engine/embedded/values.h"
#include "engine/widening.h"
#include "iceberg/scan/scan.h"
#include "iceberg/schema/name_mapping.h"
#include "iceberg/transform/transform.h"

namespace tarn::engine {
namespace {

using duckdb::LogicalType;
using duckdb::LogicalTypeId;
using Column = duckdb::MultiFileColumnDefinition;
using Columns = duckdb::vector<Column>;

/// Whether a cast gives the values that the file's writer meant. Looks at the top level alone.
bool IsReadableAs(const LogicalType& stored, const LogicalType& wanted) {
  using enum LogicalTypeId;
  const auto is = [&](auto... ids) { return ((stored.id() == ids) || ...); };
  switch (wanted.id()) {
    case SMALLINT:
      return is(SMALLINT, UTINYINT);
    case INTEGER:
      return is(INTEGER, TINYINT, SMALLINT, UTINYINT, USMALLINT);
    case BIGINT:
      return is(BIGINT, UINTEGER) || IsReadableAs(stored, INTEGER);
    case DOUBLE:
      return is(DOUBLE, FLOAT);
    case DECIMAL: {
      using duckdb::DecimalType;
      if (is(UBIGINT)) return wanted == LogicalType::DECIMAL(20, 0);
      return is(DECIMAL) && DecimalType::GetScale(stored) == DecimalType::GetScale(wanted) &&
             DecimalType::GetWidth(stored) <= DecimalType::GetWidth(wanted);
    }
    case TIME:
      return is(TIME, TIME_TZ);
    case TIMESTAMP:
      return is(DATE) || IsReadableAs(stored, TIMESTAMP_TZ);
    case TIMESTAMP_TZ:
      return is(TIMESTAMP, TIMESTAMP_TZ, TIMESTAMP_NS);
    case UUID:
      return is(UUID, BLOB);
    default:
      return is(wanted.id());
  }
}

/// The narrowest type that holds the values, without the parts of a nested one.
std::optional<sql::DataType> StoredSqlType(const LogicalType& stored) {
  using enum LogicalTypeId;
  using enum sql::TypeKind;
  static const std::map<LogicalTypeId, sql::TypeKind> kKinds = {{BOOLEAN, kBoolean},
                                                                {TINYINT, kTinyInt},
                                                                {UTINYINT, kSmallInt},
                                                                {SMALLINT, kSmallInt},
                                                                {USMALLINT, kInt},
                                                                {INTEGER, kInt},
                                                                {UINTEGER, kBigInt},
                                                                {BIGINT, kBigInt},
                                                                {FLOAT, kFloat},
                                                                {DOUBLE, kDouble},
                                                                {VARCHAR, kString},
                                                                {BLOB, kBinary},
                                                                {UUID, kUuid},
                                                                {DATE, kDate},
                                                                {TIME, kTime},
                                                                {TIME_TZ, kTime},
                                                                {TIME_NS, kTime},
                                                                {TIMESTAMP, kTimestampNtz},
                                                                {TIMESTAMP_NS, kTimestampNtz},
                                                                {TIMESTAMP_TZ, kTimestamp},
                                                                {LIST, kArray},
                                                                {MAP, kMap},
                                                                {STRUCT, kStruct}};
  if (stored.id() == UBIGINT) return sql::DataType::Decimal(20, 0);
  if (stored.id() == DECIMAL) {
    return sql::DataType::Decimal(duckdb::DecimalType::GetWidth(stored),
                                  duckdb::DecimalType::GetScale(stored));
  }
  const auto kind = kKinds.find(stored.id());
  if (kind == kKinds.end()) return std::nullopt;
  return kind->second;
}

bool HasId(const Column& column) { return !column.identifier.IsNull(); }

Conversion Constant(duckdb::Value value) {
  return {.type = value.type(), .constant = std::move(value)};
}

class ColumnMatcher {
 public:
  explicit ColumnMatcher(const SourceFile& file) : file_(file) {}

  /// `ids` is null to match by name.
  std::vector<Conversion> MatchFields(std::span<const sql::Field> fields, const iceberg::Field* ids,
                                      const Columns& stored, const std::string& prefix) {
    if (ids != nullptr && !std::ranges::all_of(stored, HasId)) LoadNameMapping(stored);
    std::vector<Conversion> conversions;
    for (size_t place = 0; place < fields.size(); ++place) {
      const sql::Field& field = fields[place];
      conversions.push_back(ids != nullptr ? MatchById(field, ids[place], stored, prefix)
                                           : MatchByName(field, stored, prefix));
    }
    return conversions;
  }

  std::vector<Conversion> MatchPlainFile(const Source& source, const Columns& stored) {
    std::vector<Conversion> conversions;
    for (const sql::Field& column : source.columns()) {
      const size_t place = conversions.size();
      conversions.push_back(file_.partition != nullptr && file_.partition->contains(place)
                                ? Constant(PartitionConstant(source, *file_.partition, place))
                                : MatchByName(column, stored, ""));
    }
    return conversions;
  }

 private:
  void LoadNameMapping(const Columns& stored) {
    if (mapping_) return;
    mapping_ = iceberg::FindNameMapping(file_.table->metadata().properties);
    if (!mapping_ && std::ranges::none_of(stored, HasId)) {
      // By the specification its columns would all be null, which is never what was meant.
      Fail(ErrorCode::kNotSupported,
           "The data file {} has columns without field ids, and the table has no name mapping. Set "
           "its property {}.",
           file_.location, iceberg::kNameMappingProperty);
    }
  }

  Conversion MatchByName(const sql::Field& field, const Columns& stored,
                         const std::string& prefix) {
    const auto match = std::ranges::find_if(
        stored, [&](const Column& column) { return SameName(column.name, field.name); });
    if (match == stored.end()) return Constant(duckdb::Value(ToDuckType(field.type)));
    // DuckDB numbers a column whose name differs from an earlier one's only in case.
    if (std::ranges::any_of(stored, [&](const Column& other) {
          return other.name.ends_with("_1") && !other.name.starts_with(match->name) &&
                 SameName(other.name, match->name + "_1");
        })) {
      Fail(ErrorCode::kNotSupported, "The file {} has several columns named {} but for their case.",
           file_.location, prefix + field.name);
    }
    return MatchType(field.type, nullptr, stored, match - stored.begin(), prefix + field.name);
  }

  /// Tries the places that a value may come from in the specification's order.
  Conversion MatchById(const sql::Field& field, const iceberg::Field& id, const Columns& stored,
                       const std::string& prefix) {
    if (id.type.kind == iceberg::TypeKind::kUnknown) return Constant(ToValue({}, field.type));
    auto match = std::ranges::find_if(stored, [&](const Column& column) {
      return HasId(column) && column.GetIdentifierFieldId() == iceberg::Value(id.id);
    });
    if (match == stored.end()) {
      if (const auto value = PartitionValue(id)) return Constant(ToValue(*value, field.type));
      match = FindMapped(id, stored);
    }
    if (match != stored.end()) {
      return MatchType(field.type, &id, stored, match - stored.begin(), prefix + field.name);
    }
    if (id.required && id.initial_default.empty()) FailMissing(prefix + field.name);
    return Constant(ToValue(iceberg::InitialDefault(id), field.type));
  }

  /// Empty unless the file is partitioned by the field itself.
  std::optional<iceberg::Datum> PartitionValue(const iceberg::Field& field) const {
    const iceberg::DataFile& file = *file_.task->file;
    const iceberg::PartitionSpec* spec = file_.table->metadata().FindSpec(file.spec_id);
    for (size_t i = 0; spec != nullptr && i < spec->fields.size(); ++i) {
      if (spec->fields[i].source_id != field.id ||
          iceberg::Transform::Parse(spec->fields[i].transform) != iceberg::Transform{}) {
        continue;
      }
      const std::optional<iceberg::Literal>& value = file.partition.at(i);
      if (!value) return iceberg::Datum{};
      if (!iceberg::Represents(*value, field.type)) {
        Fail(ErrorCode::kCorruptFile, "The data file {} has a partition value that is not a {}.",
             file_.location, iceberg::TypeName(field.type));
      }
      return iceberg::Datum{.is_null = false, .literal = *value};
    }
    return std::nullopt;
  }

  Columns::const_iterator FindMapped(const iceberg::Field& field, const Columns& stored) const {
    if (!mapping_ || !mapping_->contains(field.id)) return stored.end();
    const auto find = [&](const auto& is_wanted) {
      return std::ranges::find_if(
          stored, [&](const Column& column) { return !HasId(column) && is_wanted(column.name); });
    };
    for (const std::string& name : mapping_->at(field.id)) {
      const auto match = find([&](const std::string& other) { return other == name; });
      if (match != stored.end()) return match;
      // DuckDB numbers a column whose name differs from an earlier one's only in case.
      if (find([&](const std::string& other) { return other == name + "_1"; }) != stored.end() &&
          find([&](const std::string& other) { return SameName(other, name); }) != stored.end()) {
        Fail(ErrorCode::kNotSupported,
             "The data file {} has no field ids, and several columns named {} but for their case.",
             file_.location, name);
      }
    }
    return stored.end();
  }

  Conversion MatchType(const sql::DataType& type, const iceberg::Field* id, const Columns& siblings,
                       size_t place, const std::string& path) {
    const Column& stored = siblings.at(place);
    Conversion conversion{.type = ToDuckType(type), .place = place};
    if (stored.type.id() == LogicalTypeId::SQLNULL) return Constant(duckdb::Value(conversion.type));
    if (id == nullptr) {
      RequireWidening(stored.type, type, path);
    } else if (!IsReadableAs(stored.type, conversion.type)) {
      Fail(ErrorCode::kCorruptFile, "The Parquet file {} holds column {} as {}, and not as {}.",
           file_.location, path, AsciiLower(stored.type.ToString()), type);
    }
    const iceberg::Field* ids = id != nullptr ? id->type.fields.data() : nullptr;
    if (type.is(sql::TypeKind::kStruct)) {
      conversion.parts = MatchFields(type.children(), ids, stored.children, path + ".");
      return conversion;
    }
    // The parts of lists and maps are found by position.
    const bool is_map = type.is(sql::TypeKind::kMap);
    for (size_t i = 0; i < type.children().size(); ++i) {
      const sql::Field& part = type.children()[i];
      conversion.parts.push_back(MatchType(part.type, ids != nullptr ? &ids[i] : nullptr,
                                           is_map ? stored.children[0].children : stored.children,
                                           i, path + "." + part.name));
    }
    if (is_map) {
      Conversion entry{.type = duckdb::ListType::GetChildType(conversion.type),
                       .place = 0,
                       .parts = std::exchange(conversion.parts, {})};
      conversion.parts.push_back(std::move(entry));
    }
    return conversion;
  }

  void RequireWidening(const LogicalType& stored, const sql::DataType& wanted,
                       const std::string& path) const {
    const std::optional<sql::DataType> type = StoredSqlType(stored);
    if (type && Widens(*type, wanted)) return;
    FailToWiden(file_.location, path,
                type && !type->is_nested() ? type->ToString() : AsciiLower(stored.ToString()),
                wanted);
  }

  [[noreturn]] void FailMissing(const std::string& path) const {
    Fail(ErrorCode::kCorruptFile, "The Parquet file {} lacks the column {}.", file_.location, path);
  }

  const SourceFile& file_;
  /// Read once a column without an id has been met.
  std::optional<iceberg::NameMapping> mapping_;
};

}  // namespace

std::vector<Conversion> MatchColumns(const FileSource& source, const SourceFile& file,
                                     const Columns& stored) {
  const iceberg::Schema* schema = source.schema();
  if (schema == nullptr) return ColumnMatcher(file).MatchPlainFile(source, stored);
  return ColumnMatcher(file).MatchFields(std::span(source.columns()).first(schema->fields.size()),
                                         schema->fields.data(), stored, "");
}

}  // namespace tarn::engine
