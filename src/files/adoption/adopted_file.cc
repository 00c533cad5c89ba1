#include "files/adoption/adopted_file.h"

#include <arrow/array/array_binary.h>
#include <arrow/array/array_primitive.h>
#include <arrow/type.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/schema.h>
#include <parquet/exception.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>
#include <parquet/properties.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>
#include <utility>

#include "base/text.h"
#include "engine/iceberg_types.h"
#include "files/adoption/stored_column.h"
#include "files/arrow_io.h"
#include "iceberg/transform/transform.h"
#include "iceberg/write/leaf_column.h"

namespace tarn::files {
namespace {

using parquet::arrow::SchemaField;
using PartitionLiteral = std::optional<iceberg::Literal>;

PartitionLiteral FirstLiteral(const std::shared_ptr<arrow::ArrayData>& values) {
  if (values->IsNull(0)) return std::nullopt;
  switch (values->type->id()) {
    case arrow::Type::BOOL:
      return arrow::BooleanArray(values).Value(0);
    case arrow::Type::INT32:
    case arrow::Type::DATE32:
      return int64_t{*values->GetValues<int32_t>(1)};
    case arrow::Type::FLOAT:
      return double{*values->GetValues<float>(1)};
    case arrow::Type::DOUBLE:
      return *values->GetValues<double>(1);
    case arrow::Type::STRING:
      return arrow::StringArray(values).GetString(0);
    case arrow::Type::BINARY:
      return arrow::BinaryArray(values).GetString(0);
    case arrow::Type::FIXED_SIZE_BINARY:
      return arrow::FixedSizeBinaryArray(values).GetString(0);
    case arrow::Type::DECIMAL128: {
      Int128 digits = 0;
      std::memcpy(&digits, values->GetValues<char>(1, values->offset * 16), sizeof digits);
      return digits;
    }
    default:
      return *values->GetValues<int64_t>(1);
  }
}

std::optional<std::string> StoredFieldId(const SchemaField& column) {
  const auto& metadata = column.field->metadata();
  const int index = metadata ? metadata->FindKey("PARQUET:field_id") : -1;
  return index < 0 ? std::nullopt : std::optional(metadata->value(index));
}

class Adopter {
 public:
  Adopter(const ListedFile& file, const parquet::FileMetaData& footer,
          const iceberg::TableMetadata& table, const AdoptionOptions& options)
      : file_(file), footer_(footer), table_(table), options_(options) {}

  AdoptedFile Run() {
    parquet::arrow::SchemaManifest manifest;
    CheckRead(parquet::arrow::SchemaManifest::Make(footer_.schema(), nullptr,
                                                   parquet::ArrowReaderProperties(), &manifest),
              file_);
    AdoptedFile adopted{{.path = file_.object.location,
                         .spec_id = table_.default_spec_id,
                         .record_count = footer_.num_rows(),
                         .file_size_in_bytes = static_cast<int64_t>(file_.object.size)}};
    if (footer_.num_rows() == 0) return adopted;
    for (const FolderValue& folder : file_.folders) ReadFolder(folder);
    adopted.names = MatchFields(manifest.schema_fields, table_.schema().fields, "");
    for (const auto& [id, value] : from_folders_) CheckFolderValue(id, value);
    for (const iceberg::PartitionField& field : table_.spec().fields) {
      adopted.file.partition.push_back(PartitionOf(field));
    }
    for (const auto& leaf : iceberg::LeafColumns(table_.schema(), table_.properties)) {
      const iceberg::Field& field = *leaf.leaf().field;
      if (const auto stored = columns_.find(field.id); stored != columns_.end()) {
        adopted.file.metrics.push_back(stored->second.Metrics(field, leaf.metrics));
      }
    }
    std::ranges::sort(adopted.file.metrics, {}, &iceberg::ColumnMetrics::field_id);
    return adopted;
  }

 private:
  [[noreturn]] void Refuse(ErrorCode code, std::string_view reason) const {
    Fail(code, "{} cannot be adopted: {}. COPY INTO copies the rows instead.", file_.name, reason);
  }

  static const iceberg::Field* Find(const std::vector<iceberg::Field>& fields,
                                    std::string_view name) {
    const auto found =
        std::ranges::find_if(fields, [&](const auto& field) { return SameName(field.name, name); });
    return found == fields.end() ? nullptr : &*found;
  }

  void ReadFolder(const FolderValue& folder) {
    const iceberg::Field* field = Find(table_.schema().fields, folder.key);
    if (field == nullptr) {
      Refuse(ErrorCode::kColumnNotFound,
             fmt::format("the table has no column for its folder {}", FolderName(folder)));
    }
    const sql::DataType type = engine::ToSqlFields({*field})[0].type;
    const auto parsed =
        IsPartitionType(type)
            ? ParsePartitionValue(folder.value, type, TimeZone::Get(options_.time_zone))
            : nullptr;
    if (!parsed || (field->required && parsed->IsNull(0))) {
      Refuse(ErrorCode::kInvalidCast, fmt::format("its folder {} does not give a {} for {}",
                                                  FolderName(folder), type, field->name));
    }
    from_folders_[field->id] = FirstLiteral(parsed->data());
  }

  std::vector<iceberg::StoredName> MatchFields(const std::vector<SchemaField>& stored,
                                               const std::vector<iceberg::Field>& fields,
                                               const std::string& prefix) {
    std::vector<iceberg::StoredName> names;
    std::set<iceberg::FieldId> matched;
    for (const SchemaField& column : stored) {
      const std::string& name = column.field->name();
      const iceberg::Field* field = Find(fields, name);
      if (field != nullptr && !matched.insert(field->id).second) {
        Refuse(ErrorCode::kAmbiguousName, fmt::format("it has two columns {}{}", prefix, name));
      }
      if (field != nullptr) {
        names.push_back({name, field->id, Match(column, *field, prefix + field->name)});
      } else if (options_.allows_other_columns && !StoredFieldId(column)) {
        names.push_back({name});
      } else {
        Refuse(ErrorCode::kColumnNotFound,
               fmt::format("the table has no column {}{}", prefix, name));
      }
    }
    for (const iceberg::Field& field : fields) {
      if (matched.contains(field.id) || from_folders_.contains(field.id)) continue;
      if (!field.required && field.write_default.empty()) continue;
      Refuse(ErrorCode::kNullInRequiredColumn,
             fmt::format("it lacks the column {}{}, which needs a value", prefix, field.name));
    }
    if (matched.empty()) Refuse(ErrorCode::kColumnNotFound, "it has none of the table's columns");
    return names;
  }

  /// Gives the names inside it.
  std::vector<iceberg::StoredName> Match(const SchemaField& column, const iceberg::Field& field,
                                         const std::string& path) {
    // Readers go by an id where there is one.
    if (const auto id = StoredFieldId(column); id && *id != std::to_string(Value(field.id))) {
      Refuse(ErrorCode::kInvalidArgument,
             fmt::format("its column {} has the field id {}, and the table's has {}", path, *id,
                         Value(field.id)));
    }
    std::vector<iceberg::StoredName> inside = MatchType(column, field, path);
    if (field.required && column.field->nullable() && !HasNoNulls(field)) {
      Refuse(
          ErrorCode::kNullInRequiredColumn,
          fmt::format("the column {} is NOT NULL, and the file does not show that it has no nulls",
                      path));
    }
    return inside;
  }

  std::vector<iceberg::StoredName> MatchType(const SchemaField& column, const iceberg::Field& field,
                                             const std::string& path) {
    using enum iceberg::TypeKind;
    const arrow::Type::type stored = column.field->type()->id();
    const iceberg::Type& type = field.type;
    if (stored == arrow::Type::NA) return {};
    if (column.is_leaf() && IsAdoptableAs(*footer_.schema()->Column(column.column_index), type)) {
      columns_.try_emplace(field.id, footer_, column.column_index, type);
      return {};
    }
    if (type.kind == kStruct && stored == arrow::Type::STRUCT) {
      return MatchFields(column.children, type.fields, path + ".");
    }
    const bool is_map = type.kind == kMap && stored == arrow::Type::MAP;
    if (!is_map && (type.kind != kList || stored != arrow::Type::LIST)) {
      Refuse(ErrorCode::kTypeMismatch,
             fmt::format("it holds the column {} as {}, and the table as {}", path,
                         column.field->type()->ToString(), engine::ToSqlFields({field})[0].type));
    }
    const std::vector<SchemaField>& parts =
        is_map ? column.children.at(0).children : column.children;
    std::vector<iceberg::StoredName> names;
    for (size_t i = 0; i < type.fields.size(); ++i) {
      const iceberg::Field& part = type.fields[i];
      names.push_back({part.name, part.id, Match(parts.at(i), part, path + "." + part.name)});
    }
    return names;
  }

  /// A primitive's count includes the nulls of all that is around it.
  bool HasNoNulls(const iceberg::Field& field) const {
    if (const auto stored = columns_.find(field.id); stored != columns_.end()) {
      return stored->second.null_count == 0;
    }
    return std::ranges::any_of(field.type.fields,
                               [&](const auto& part) { return HasNoNulls(part); });
  }

  /// What `transform` gives for every row, if the footer proves that it is the same.
  std::optional<PartitionLiteral> OnlyValue(const iceberg::Field& field,
                                            const iceberg::Transform& transform) const {
    const auto found = columns_.find(field.id);
    if (found == columns_.end()) return std::nullopt;
    const StoredColumn& column = found->second;
    if (column.null_count == column.value_count)
      return std::optional<PartitionLiteral>(std::in_place);
    if (column.null_count != 0 || !column.lower || !column.upper || field.type.is_floating()) {
      return std::nullopt;
    }
    if (column.lower != column.upper && !transform.preserves_order()) return std::nullopt;
    PartitionLiteral value = transform.Apply(*column.lower, field.type);
    if (!value || value != transform.Apply(*column.upper, field.type)) return std::nullopt;
    return value;
  }

  void CheckFolderValue(iceberg::FieldId id, const PartitionLiteral& value) const {
    const iceberg::Field& field = *iceberg::FindField(table_.schema(), id);
    if (columns_.contains(id)) {
      if (OnlyValue(field, {}) == std::optional<PartitionLiteral>(std::in_place, value)) return;
      Refuse(ErrorCode::kInvalidArgument,
             fmt::format("its column {} may have other values than its folder says", field.name));
    }
    const auto keeps_it = [&](const iceberg::PartitionField& partition) {
      return partition.source_id == id &&
             iceberg::Transform::Parse(partition.transform) == iceberg::Transform{};
    };
    if (std::ranges::any_of(table_.spec().fields, keeps_it)) return;
    Refuse(ErrorCode::kInvalidArgument,
           fmt::format("only its folder gives {}, and the table is not partitioned by that column",
                       field.name));
  }

  PartitionLiteral PartitionOf(const iceberg::PartitionField& partition) const {
    const iceberg::Transform transform = iceberg::Transform::Parse(partition.transform);
    if (transform.kind == iceberg::TransformKind::kVoid) return std::nullopt;
    const iceberg::Field* source = iceberg::FindField(table_.schema(), partition.source_id);
    if (source != nullptr && transform.Accepts(source->type)) {
      if (const auto given = from_folders_.find(source->id); given != from_folders_.end()) {
        if (!given->second) return std::nullopt;
        if (auto value = transform.Apply(*given->second, source->type)) return value;
      }
      if (auto value = OnlyValue(*source, transform)) return *value;
    }
    Refuse(ErrorCode::kInvalidArgument,
           fmt::format("neither a folder nor its footer shows that all its rows have one value of "
                       "the partition field {}",
                       partition.name));
  }

  const ListedFile& file_;
  const parquet::FileMetaData& footer_;
  const iceberg::TableMetadata& table_;
  const AdoptionOptions& options_;
  std::map<iceberg::FieldId, PartitionLiteral> from_folders_;
  std::map<iceberg::FieldId, StoredColumn> columns_;
};

}  // namespace

AdoptedFile DescribeForAdoption(const ListedFile& file, const iceberg::TableMetadata& table,
                                const AdoptionOptions& options) {
  try {
    const auto footer = parquet::ReadMetaData(OpenArrowFile(file, {}));
    if (footer->is_encryption_algorithm_set()) {
      Fail(ErrorCode::kNotSupported, "The Parquet file {} is encrypted.", file.name);
    }
    if (footer->num_rows() < 0) throw parquet::ParquetException("Its row count is negative.");
    return Adopter(file, *footer, table, options).Run();
  } catch (const parquet::ParquetStatusException& failure) {
    CheckRead(failure.status(), file);
    throw;
  } catch (const parquet::ParquetException& failure) {
    Fail(ErrorCode::kCorruptFile, "The file {} is damaged or is not Parquet: {}", file.name,
         failure.what());
  }
}

}  // namespace tarn::files
