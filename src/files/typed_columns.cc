#include "files/typed_columns.h"

#include <arrow/array/array_nested.h>
#include <arrow/array/array_primitive.h>
#include <arrow/array/util.h>
#include <arrow/buffer.h>
#include <arrow/compute/cast.h>
#include <arrow/extension_type.h>
#include <arrow/record_batch.h>

#include <algorithm>
#include <utility>

#include "base/decimal.h"
#include "base/text.h"
#include "engine/arrow_types.h"
#include "engine/widening.h"
#include "files/arrow_io.h"
#include "iceberg/parallel.h"

namespace tarn::files {
namespace {

std::optional<size_t> PlaceOfName(const std::vector<sql::Field>& fields, const std::string& name) {
  auto found = std::ranges::find(fields, name, &sql::Field::name);
  if (found == fields.end()) {
    found = std::ranges::find_if(
        fields, [&](const sql::Field& field) { return SameName(field.name, name); });
  }
  if (found == fields.end()) return std::nullopt;
  return found - fields.begin();
}

std::optional<sql::DataType> CommonSimpleType(const sql::DataType& a, const sql::DataType& b) {
  using enum sql::TypeKind;
  if (a == b) return a;
  // Neither says how the other was meant.
  if (a.is_timestamp() && b.is_timestamp()) return std::nullopt;
  if (engine::Widens(a, b) && !a.is(kBinary)) return b;
  if (engine::Widens(b, a)) return a;
  if (!a.is(kDecimal) || !b.is(kDecimal)) return std::nullopt;
  const int scale = std::max(a.scale(), b.scale());
  const int precision = scale + std::max(a.precision() - a.scale(), b.precision() - b.scale());
  if (precision > kMaxDecimalPrecision) return std::nullopt;
  return sql::DataType::Decimal(precision, scale);
}

/// Widens and extends `merged` to hold the fields of `file` too.
void MergeFields(std::vector<sql::Field>& merged, const std::vector<sql::Field>& fields,
                 const InputFile& file, const std::string& prefix) {
  for (const sql::Field& field : fields) {
    const std::optional<size_t> place = PlaceOfName(merged, field.name);
    if (!place) {
      merged.push_back(field);
      continue;
    }
    sql::DataType& type = merged[*place].type;
    if (type.is_nested() && type.kind() == field.type.kind()) {
      std::vector<sql::Field> parts = type.children();
      MergeFields(parts, field.type.children(), file, prefix + field.name + ".");
      type = sql::DataType::Nested(type.kind(), std::move(parts));
    } else if (const auto common = CommonSimpleType(type, field.type)) {
      type = *common;
    } else {
      Fail(ErrorCode::kTypeMismatch,
           "The files disagree: {} holds column {}{} as {}, and those before it as {}. Read them "
           "separately.",
           file.name, prefix, field.name, field.type, type);
    }
  }
}

void CheckFields(const std::vector<sql::Field>& stored, const std::vector<sql::Field>& wanted,
                 const InputFile& file, const std::string& prefix, bool refuse_others) {
  for (const sql::Field& field : stored) {
    const std::string path = prefix + field.name;
    const std::optional<size_t> place = PlaceOfName(wanted, field.name);
    if (!place && refuse_others) {
      Fail(ErrorCode::kColumnNotFound, "The file {} has a column {} that the table lacks.",
           file.name, path);
    }
    if (!place) continue;
    const sql::DataType& type = wanted[*place].type;
    if (!engine::Widens(field.type, type)) {
      engine::FailToWiden(file.name, path, field.type.ToString(), type);
    }
    CheckFields(field.type.children(), type.children(), file, path + ".", refuse_others);
  }
}

std::shared_ptr<arrow::Array> AllNull(const sql::DataType& type, int64_t length) {
  return Must(arrow::MakeArrayOfNull(engine::ToArrowType(type), length));
}

std::shared_ptr<arrow::Array> ToInstants(const arrow::Array& readings, const TimeZone& zone) {
  const auto& local = static_cast<const arrow::TimestampArray&>(readings);
  std::vector<int64_t> instants(local.offset() + local.length());
  for (int64_t row = 0; row < local.length(); ++row) {
    if (local.IsValid(row)) instants[local.offset() + row] = zone.ToInstant(local.Value(row));
  }
  const auto data = local.data()->Copy();
  data->buffers[1] = arrow::Buffer::FromVector(std::move(instants));
  return arrow::MakeArray(data);
}

}  // namespace

void CheckTypedOptions(std::string_view format, const FormatOptions& options) {
  for (const auto& [key, value] : options) {
    // A file states its own compression, and the columns of several are always merged.
    if (key == "compression" || key == "mergeschema") continue;
    Fail(ErrorCode::kInvalidArgument, "{} files have no option {}.", format, key);
  }
}

std::vector<sql::Field> MergeColumns(
    std::span<const InputFile> files, const Cancellation* cancellation,
    const std::function<std::vector<sql::Field>(const InputFile&)>& columns_of) {
  // On S3, the time goes into waiting for each reply.
  constexpr size_t kReaders = 16;
  constexpr size_t kFilesPerRound = 1024;
  std::vector<sql::Field> merged;
  while (!files.empty()) {
    std::vector<std::vector<sql::Field>> columns(std::min(files.size(), kFilesPerRound));
    iceberg::ParallelFor(columns.size(), kReaders, [&](size_t i) {
      if (cancellation != nullptr) cancellation->ThrowIfCancelled();
      columns[i] = columns_of(files[i]);
    });
    for (size_t i = 0; i < columns.size(); ++i) MergeFields(merged, columns[i], files[i], "");
    files = files.subspan(columns.size());
  }
  return merged;
}

ColumnMapping::ColumnMapping(InputFile file, std::vector<sql::Field> stored,
                             const std::vector<sql::Field>& columns,
                             const std::vector<size_t>& wanted, bool refuse_others, TimeZone zone)
    : file_(std::move(file)), stored_(std::move(stored)), zone_(std::move(zone)) {
  CheckFields(stored_, columns, file_, "", refuse_others);
  for (const size_t index : wanted) {
    wanted_.push_back(columns[index]);
    const std::optional<size_t> place = PlaceOfName(stored_, columns[index].name);
    places_.push_back(place);
    if (place && std::ranges::count(needed_, *place) == 0) needed_.push_back(*place);
  }
  std::ranges::sort(needed_);
}

std::shared_ptr<arrow::RecordBatch> ColumnMapping::Apply(const arrow::ArrayVector& arrays,
                                                         int64_t row_count) const {
  arrow::ArrayVector columns;
  for (size_t i = 0; i < wanted_.size(); ++i) {
    const std::optional<size_t> place = places_[i];
    if (!place) {
      columns.push_back(AllNull(wanted_[i].type, row_count));
      continue;
    }
    const auto& values = arrays.at(std::ranges::lower_bound(needed_, *place) - needed_.begin());
    const arrow::Status status = values->ValidateFull();
    CheckRead(status.ok()
                  ? status
                  : arrow::Status::Invalid("column ", wanted_[i].name, ": ", status.message()),
              file_);
    columns.push_back(Convert(values, stored_[*place].type, wanted_[i].type));
  }
  return arrow::RecordBatch::Make(engine::ToArrowSchema(wanted_), row_count, std::move(columns));
}

std::shared_ptr<arrow::Array> ColumnMapping::Convert(std::shared_ptr<arrow::Array> values,
                                                     const sql::DataType& from,
                                                     const sql::DataType& to) const {
  using enum sql::TypeKind;
  if (from.is(kNull)) return AllNull(to, values->length());
  if (values->type_id() == arrow::Type::EXTENSION) {
    values = static_cast<const arrow::ExtensionArray&>(*values).storage();
  }
  if (to.is_nested()) return ConvertNested(*values, from, to);
  if (values->type_id() == arrow::Type::DURATION) values = Must(values->View(arrow::int64()));
  arrow::compute::CastOptions options;
  options.allow_time_truncate = true;
  for (const sql::DataType& step : {from, to}) {
    const auto type = engine::ToArrowType(step);
    if (values->type()->Equals(type)) continue;
    if (from.is(kTimestampNtz) && step.is(kTimestamp)) values = ToInstants(*values, zone_);
    values = CheckRead(arrow::compute::Cast(*values, type, options), file_);
  }
  return values;
}

std::shared_ptr<arrow::Array> ColumnMapping::ConvertNested(const arrow::Array& values,
                                                           const sql::DataType& from,
                                                           const sql::DataType& to) const {
  std::shared_ptr<arrow::ArrayData> data = values.data();
  if (to.is(sql::TypeKind::kArray) && values.type_id() != arrow::Type::LIST) {
    const auto list = arrow::list(values.type()->field(0));
    data = CheckRead(arrow::compute::Cast(values, list), file_)->data();
  }
  const bool is_map = to.is(sql::TypeKind::kMap);
  const arrow::ArrayData& holder = is_map ? *data->child_data[0] : *data;
  arrow::ArrayDataVector parts;
  for (const sql::Field& part : to.children()) {
    const std::optional<size_t> place = PlaceOfName(from.children(), part.name);
    const auto converted = place ? Convert(arrow::MakeArray(holder.child_data.at(*place)),
                                           from.children()[*place].type, part.type)
                                 : AllNull(part.type, holder.offset + holder.length);
    parts.push_back(converted->data());
  }
  const auto result = data->Copy();
  result->type = engine::ToArrowType(to);
  if (is_map) {
    result->child_data[0] = holder.Copy();
    result->child_data[0]->type = result->type->field(0)->type();
  }
  (is_map ? result->child_data[0] : result)->child_data = std::move(parts);
  return arrow::MakeArray(result);
}

}  // namespace tarn::files
