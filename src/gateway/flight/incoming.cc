#include "gateway/flight/incoming.h"

#include <arrow/array/array_base.h>
#include <arrow/array/array_dict.h>
#include <arrow/array/util.h>
#include <arrow/compute/cast.h>
#include <arrow/extension_type.h>
#include <arrow/type.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/decimal.h"
#include "base/text.h"
#include "engine/arrow_types.h"
#include "gateway/flight/errors.h"
#include "gateway/flight/put_watch.h"
#include "query/format/cells.h"
#include "query/format/values.h"

namespace tarn::gateway::flight {
namespace {

constexpr int64_t kMaxPlainBatchBytes = int64_t{1} << 30;

std::vector<sql::Field> FieldsOf(const arrow::FieldVector& fields);

sql::DataType SqlTypeOf(const arrow::DataType& type, const std::string& column) {
  using enum sql::TypeKind;
  using arrow::Type;
  switch (type.id()) {
    case Type::NA:
      return kNull;
    case Type::BOOL:
      return kBoolean;
    case Type::INT8:
      return kTinyInt;
    case Type::UINT8:
    case Type::INT16:
      return kSmallInt;
    case Type::UINT16:
    case Type::INT32:
      return kInt;
    case Type::UINT32:
    case Type::INT64:
      return kBigInt;
    case Type::UINT64:
      return sql::DataType::Decimal(20, 0);
    case Type::HALF_FLOAT:
    case Type::FLOAT:
      return kFloat;
    case Type::DOUBLE:
      return kDouble;
    case Type::DECIMAL32:
    case Type::DECIMAL64:
    case Type::DECIMAL128:
    case Type::DECIMAL256: {
      const auto& decimal = static_cast<const arrow::DecimalType&>(type);
      const int64_t scale = std::max(decimal.scale(), 0);
      const int64_t whole = std::max(int64_t{decimal.precision()} - decimal.scale(), int64_t{0});
      if (whole + scale > kMaxDecimalPrecision) break;
      return sql::DataType::Decimal(static_cast<int>(whole + scale), static_cast<int>(scale));
    }
    case Type::STRING:
    case Type::LARGE_STRING:
    case Type::STRING_VIEW:
      return kString;
    case Type::BINARY:
    case Type::LARGE_BINARY:
    case Type::BINARY_VIEW:
    case Type::FIXED_SIZE_BINARY:
      return kBinary;
    case Type::DATE32:
    case Type::DATE64:
      return kDate;
    case Type::TIME32:
    case Type::TIME64:
      return kTime;
    case Type::TIMESTAMP:
      return static_cast<const arrow::TimestampType&>(type).timezone().empty() ? kTimestampNtz
                                                                               : kTimestamp;
    case Type::DURATION:
      return kDayTimeInterval;
    case Type::LIST:
    case Type::LARGE_LIST:
    case Type::FIXED_SIZE_LIST:
      return sql::DataType::Array(SqlTypeOf(*type.field(0)->type(), column));
    case Type::MAP: {
      const auto& map = static_cast<const arrow::MapType&>(type);
      return sql::DataType::Map(SqlTypeOf(*map.key_type(), column),
                                SqlTypeOf(*map.item_type(), column));
    }
    case Type::STRUCT:
      if (type.num_fields() == 0) break;
      return sql::DataType::Struct(FieldsOf(type.fields()));
    case Type::DICTIONARY:
      return SqlTypeOf(*static_cast<const arrow::DictionaryType&>(type).value_type(), column);
    case Type::EXTENSION: {
      const auto& extension = static_cast<const arrow::ExtensionType&>(type);
      if (extension.extension_name() == "arrow.uuid") return kUuid;
      return SqlTypeOf(*extension.storage_type(), column);
    }
    default:
      break;
  }
  Fail(ErrorCode::kNotSupported, "The column {} has the Arrow type {}, which no SQL type holds.",
       column, type.ToString());
}

std::vector<sql::Field> FieldsOf(const arrow::FieldVector& fields) {
  std::vector<sql::Field> columns;
  for (const auto& field : fields) {
    if (FindInvalidUtf8(field->name()) != std::string::npos) {
      Fail(ErrorCode::kInvalidArgument, "The name of a column is not valid UTF-8.");
    }
    columns.push_back({field->name(), SqlTypeOf(*field->type(), field->name())});
  }
  return columns;
}

using ArrayResult = arrow::Result<std::shared_ptr<arrow::ArrayData>>;

/// Fails where a value would change.
ArrayResult CastExactly(const std::shared_ptr<arrow::ArrayData>& values,
                        const std::shared_ptr<arrow::DataType>& type) {
  if (values->type->Equals(type)) return values;
  ARROW_ASSIGN_OR_RAISE(const auto cast, arrow::compute::Cast(*arrow::MakeArray(values), type));
  return cast->data();
}

/// `values` as `type`, which is the engine's for them, or that of a map's entries.
ArrayResult ToEngine(std::shared_ptr<arrow::ArrayData> values,
                     const std::shared_ptr<arrow::DataType>& type) {
  using arrow::Type;
  // Those that change it work on a copy.
  const auto edit = [&]() -> arrow::ArrayData& { return *(values = values->Copy()); };
  const std::shared_ptr<arrow::DataType> given = values->type;
  switch (given->id()) {
    case Type::NA:
      return Check(arrow::MakeArrayOfNull(type, values->length))->data();
    case Type::EXTENSION:
      edit().type = static_cast<const arrow::ExtensionType&>(*given).storage_type();
      return ToEngine(values, type);
    case Type::DICTIONARY: {
      ARROW_ASSIGN_OR_RAISE(auto dictionary, ToEngine(values->dictionary, type));
      edit().dictionary = std::move(dictionary);
      values->type =
          arrow::dictionary(static_cast<const arrow::DictionaryType&>(*given).index_type(), type);
      return CastExactly(values, type);
    }
    case Type::DURATION: {
      ARROW_ASSIGN_OR_RAISE(values, CastExactly(values, arrow::duration(arrow::TimeUnit::MICRO)));
      edit().type = type;
      return values;
    }
    case Type::LARGE_LIST:
    case Type::FIXED_SIZE_LIST: {
      ARROW_ASSIGN_OR_RAISE(values, CastExactly(values, arrow::list(given->field(0))));
      break;
    }
    default:
      if (type->num_fields() == 0) return CastExactly(values, type);
  }
  edit().type = type;
  for (int i = 0; i < type->num_fields(); ++i) {
    ARROW_ASSIGN_OR_RAISE(values->child_data[i],
                          ToEngine(values->child_data[i], type->field(i)->type()));
  }
  return values;
}

/// Arrow allows that in a map, and SQL does not.
bool RepeatsKey(const arrow::Array& values, const sql::DataType& type) {
  const bool is_map = type.is(sql::TypeKind::kMap);
  for (int64_t row = 0; is_map && row < values.length(); ++row) {
    if (values.IsNull(row)) continue;
    const auto [entries, begin, end] = query::ElementsAt(values, row);
    std::set<std::string> keys;
    for (int64_t i = begin; i < end; ++i) {
      std::string key;
      query::AppendJson(query::FieldOf(entries, 0), i, type.key(), key);
      if (!keys.insert(std::move(key)).second) return true;
    }
  }
  const arrow::ArrayData& holder = is_map ? *values.data()->child_data[0] : *values.data();
  for (size_t i = 0; i < type.children().size(); ++i) {
    if (RepeatsKey(*arrow::MakeArray(holder.child_data[i]), type.children()[i].type)) return true;
  }
  return false;
}

/// Of a value of any of the types of strings or bytes. Otherwise 0.
int64_t LengthAt(const arrow::ArrayData& values, int64_t row) {
  const arrow::Type::type id = values.type->id();
  if (values.IsNull(row)) return 0;
  if (arrow::is_binary_view_like(id)) {
    return values.GetValues<arrow::BinaryViewType::c_type>(1)[row].size();
  }
  if (arrow::is_binary_like(id)) {
    return values.GetValues<int32_t>(1)[row + 1] - values.GetValues<int32_t>(1)[row];
  }
  if (!arrow::is_large_binary_like(id)) return 0;
  return values.GetValues<int64_t>(1)[row + 1] - values.GetValues<int64_t>(1)[row];
}

/// About what valid `values` take as `ToEngine` gives them. NULLs, views and dictionaries can stand
/// for any amount in a few bytes, and so it is no integer.
double PlainBytes(arrow::ArrayData values) {
  if (values.type->id() == arrow::Type::EXTENSION) {
    values.type = static_cast<const arrow::ExtensionType&>(*values.type).storage_type();
  }
  const int width = std::max(values.type->byte_width(), 4);
  double bytes = static_cast<double>(values.length) * width;
  for (const auto& child : values.child_data) bytes += PlainBytes(*child);
  if (arrow::is_binary_view_like(values.type->id()) ||
      arrow::is_base_binary_like(values.type->id())) {
    for (int64_t row = 0; row < values.length; ++row) {
      bytes += static_cast<double>(LengthAt(values, row));
    }
  }
  if (!values.dictionary) return bytes;

  const arrow::ArrayData& entries = *values.dictionary;
  const double all_entries = PlainBytes(entries);
  bytes += all_entries;
  const arrow::Type::type id = entries.type->id();
  if (!arrow::is_binary_view_like(id) && !arrow::is_base_binary_like(id)) {
    const int entry_width = entries.type->byte_width();
    return bytes +
           (static_cast<double>(values.length) * (entry_width >= 0 ? entry_width : all_entries));
  }
  const arrow::DictionaryArray coded(values.Copy());
  for (int64_t row = 0; row < values.length; ++row) {
    if (coded.IsValid(row))
      bytes += static_cast<double>(LengthAt(entries, coded.GetValueIndex(row)));
  }
  return bytes;
}

void CheckPlainSize(const arrow::RecordBatch& batch) {
  double bytes = 0;
  for (const auto& column : batch.column_data()) bytes += PlainBytes(*column);
  if (bytes <= kMaxPlainBatchBytes) return;
  Fail(ErrorCode::kLimitExceeded,
       "A batch takes more than {} MiB once it is decoded. Send the rows in smaller batches.",
       kMaxPlainBatchBytes >> 20);
}

[[noreturn]] void FailOnRows(const arrow::Status& status) {
  Fail(status.IsOutOfMemory() ? ErrorCode::kOutOfMemory : ErrorCode::kInvalidArgument,
       "The rows are not valid Arrow data: {}", status.message());
}

}  // namespace

std::vector<sql::Field> ColumnsOf(const arrow::Schema& schema) { return FieldsOf(schema.fields()); }

IncomingRows::IncomingRows(Call& call, arrow::flight::FlightMessageReader& reader)
    : call_(call), reader_(reader) {
  const auto schema = reader.GetSchema();
  call.CheckClient();
  CheckPutMessages();
  if (schema.ok()) {
    columns_ = ColumnsOf(**schema);
  } else if (schema.status().message() != "Client never sent a data message") {
    FailOnRows(schema.status());
  }
}

std::shared_ptr<arrow::RecordBatch> IncomingRows::Next() {
  arrow::flight::FlightStreamChunk chunk;
  do {
    const arrow::Status status = reader_.Next().Value(&chunk);
    // Only this tells a stream that broke off from one that ended.
    call_.CheckClient();
    CheckPutMessages();
    if (!status.ok()) FailOnRows(status);
  } while (!chunk.data && chunk.app_metadata);
  if (!chunk.data && HasPutEnded()) return nullptr;
  if (!chunk.data) FailOnRows(arrow::Status::Invalid("A message among them holds no batch."));
  if (const arrow::Status status = chunk.data->ValidateFull(); !status.ok()) FailOnRows(status);
  CheckPlainSize(*chunk.data);

  const std::shared_ptr<arrow::Schema> schema = engine::ToArrowSchema(columns_);
  arrow::ArrayDataVector arrays;
  for (int i = 0; i < schema->num_fields(); ++i) {
    const ArrayResult array = ToEngine(chunk.data->column_data(i), schema->field(i)->type());
    if (!array.ok()) {
      Fail(ErrorCode::kInvalidCast, "The column {} has a value that the type {} cannot hold: {}",
           columns_[i].name, columns_[i].type, array.status().message());
    }
    if (RepeatsKey(*arrow::MakeArray(*array), columns_[i].type)) {
      Fail(ErrorCode::kInvalidArgument, "The column {} has a map with the same key twice.",
           columns_[i].name);
    }
    arrays.push_back(*array);
  }
  return arrow::RecordBatch::Make(schema, chunk.data->num_rows(), std::move(arrays));
}

}  // namespace tarn::gateway::flight
