#include "iceberg/write/leaf_column.h"

#include <arrow/array/data.h>
#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <arrow/util/bit_util.h>

#include <numeric>
#include <utility>

#include "base/error.h"

namespace tarn::iceberg {
namespace {

bool Matches(const arrow::DataType& actual, const Type& type);

bool Matches(const arrow::FieldVector& actual, const std::vector<Field>& fields) {
  if (actual.size() != fields.size()) return false;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (!Matches(*actual[i]->type(), fields[i].type)) return false;
  }
  return true;
}

bool Matches(const arrow::DataType& actual, const Type& type) {
  constexpr auto kMicros = arrow::TimeUnit::MICRO;
  const arrow::Type::type id = actual.id();
  switch (type.kind) {
    case TypeKind::kBoolean:
      return id == arrow::Type::BOOL;
    case TypeKind::kInt:
      return id == arrow::Type::INT32;
    case TypeKind::kLong:
      return id == arrow::Type::INT64;
    case TypeKind::kFloat:
      return id == arrow::Type::FLOAT;
    case TypeKind::kDouble:
      return id == arrow::Type::DOUBLE;
    case TypeKind::kDecimal:
      return actual.Equals(arrow::decimal128(type.precision, type.scale));
    case TypeKind::kDate:
      return id == arrow::Type::DATE32;
    case TypeKind::kTime:
      return actual.Equals(arrow::time64(kMicros));
    case TypeKind::kTimestamp:
      return actual.Equals(arrow::timestamp(kMicros));
    case TypeKind::kTimestampTz:
      return actual.Equals(arrow::timestamp(kMicros, "UTC"));
    case TypeKind::kString:
      return id == arrow::Type::STRING;
    case TypeKind::kUuid:
      return actual.Equals(arrow::fixed_size_binary(16));
    case TypeKind::kFixed:
    case TypeKind::kBinary:
      return id == arrow::Type::BINARY;
    case TypeKind::kUnknown:
      return id == arrow::Type::NA;
    case TypeKind::kStruct:
      return id == arrow::Type::STRUCT && Matches(actual.fields(), type.fields);
    case TypeKind::kList:
      return id == arrow::Type::LIST && Matches(actual.fields(), type.fields);
    case TypeKind::kMap:
      return id == arrow::Type::MAP && Matches(actual.field(0)->type()->fields(), type.fields);
  }
  return false;
}

/// Follows a batch's rows down to a leaf. Each entry of the levels has a place in the current
/// array, until a null or an empty list ends its way.
class Shredder {
 public:
  explicit Shredder(int64_t rows) {
    column_.definition_levels.resize(rows);
    column_.repetition_levels.resize(rows);
    column_.places.resize(rows);
    std::iota(column_.places.begin(), column_.places.end(), 0);
  }

  /// Moves from places among the values of `array` to places in its buffers.
  void Enter(const arrow::ArrayData& array) {
    column_.array = &array;
    if (array.offset == 0) return;
    for (int64_t& place : column_.places) {
      if (place != kEnded) place += array.offset;
    }
  }

  void EndAtNulls(const FieldPath& path) {
    const arrow::ArrayData& array = *column_.array;
    const uint8_t* valid = array.MayHaveNulls() ? array.buffers[0]->data() : nullptr;
    const bool required = path.field->required;
    if (required && valid == nullptr) return;
    if (valid == nullptr && !may_have_ended_) {
      for (int16_t& level : column_.definition_levels) ++level;
      return;
    }
    may_have_ended_ = true;
    for (size_t i = 0; i < column_.places.size(); ++i) {
      int64_t& place = column_.places[i];
      if (place == kEnded) continue;
      if (valid == nullptr || arrow::bit_util::GetBit(valid, place)) {
        if (!required) ++column_.definition_levels[i];
      } else if (required) {
        Fail(ErrorCode::kNullInRequiredColumn, "The column {} is required, and cannot be NULL.",
             path.name);
      } else {
        place = kEnded;
      }
    }
  }

  /// Replaces each list or map by its entries.
  void Expand() {
    ++repetition_level_;
    may_have_ended_ = true;
    const auto* offsets = column_.array->GetValues<int32_t>(1, 0);
    ShreddedColumn expanded{.array = column_.array};
    const auto add = [&](int64_t place, int definition, int16_t repetition) {
      expanded.places.push_back(place);
      expanded.definition_levels.push_back(static_cast<int16_t>(definition));
      expanded.repetition_levels.push_back(repetition);
    };
    for (size_t i = 0; i < column_.places.size(); ++i) {
      const int64_t place = column_.places[i];
      const int definition = column_.definition_levels[i];
      if (place == kEnded || offsets[place] == offsets[place + 1]) {
        add(kEnded, definition, column_.repetition_levels[i]);
        continue;
      }
      add(offsets[place], definition + 1, column_.repetition_levels[i]);
      for (int64_t entry = offsets[place] + 1; entry < offsets[place + 1]; ++entry) {
        add(entry, definition + 1, repetition_level_);
      }
    }
    column_ = std::move(expanded);
  }

  ShreddedColumn Finish() {
    if (may_have_ended_) std::erase(column_.places, kEnded);
    return std::move(column_);
  }

 private:
  static constexpr int64_t kEnded = -1;

  ShreddedColumn column_;
  int16_t repetition_level_ = 0;
  bool may_have_ended_ = false;
};

}  // namespace

std::vector<LeafColumn> LeafColumns(const Schema& schema, const Properties& properties) {
  std::vector<LeafColumn> columns;
  std::vector<LeafColumn::Step> steps;
  for (const FieldPath& path : AllFields(schema)) {
    const size_t depth = path.depth;
    const size_t position = depth < steps.size() ? steps[depth].position + 1 : 0;
    steps.resize(depth);
    steps.push_back({path, position});
    if (path.field->type.is_nested()) continue;
    // Counts and bounds of repeated values say nothing about rows, and mislead some readers.
    const MetricsMode mode = GetMetricsMode(properties, path.name, std::ssize(columns));
    columns.push_back({steps, path.repeated ? MetricsMode{} : mode});
  }
  return columns;
}

void CheckBatchTypes(const arrow::RecordBatch& batch, const Schema& schema) {
  if (batch.num_columns() != std::ssize(schema.fields)) {
    Fail(ErrorCode::kInternal, "The rows to write have {} columns, but the table has {}.",
         batch.num_columns(), schema.fields.size());
  }
  for (int i = 0; i < batch.num_columns(); ++i) {
    const Field& field = schema.fields[i];
    const arrow::DataType& actual = *batch.column_data()[i]->type;
    if (!Matches(actual, field.type)) {
      Fail(ErrorCode::kInternal, "The column {} of type {} cannot be written from {}.", field.name,
           TypeName(field.type), actual.ToString());
    }
  }
}

ShreddedColumn Shred(const arrow::RecordBatch& batch, const LeafColumn& column) {
  Shredder shredder(batch.num_rows());
  const arrow::ArrayDataVector* siblings = &batch.column_data();
  for (const auto& [path, position] : column.steps) {
    const arrow::ArrayData& array = *(*siblings)[position];
    shredder.Enter(array);
    shredder.EndAtNulls(path);
    siblings = &array.child_data;
    const TypeKind kind = path.field->type.kind;
    if (kind == TypeKind::kList || kind == TypeKind::kMap) shredder.Expand();
    if (kind == TypeKind::kMap) {
      // Arrow keeps keys and values in a struct, which is never null.
      shredder.Enter(*array.child_data[0]);
      siblings = &array.child_data[0]->child_data;
    }
  }
  return shredder.Finish();
}

}  // namespace tarn::iceberg
