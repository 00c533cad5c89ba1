#include "gateway/flight/outgoing.h"

#include <arrow/array/array_base.h>
#include <arrow/array/util.h>
#include <arrow/flight/sql/column_metadata.h>
#include <arrow/type.h>

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "engine/arrow_types.h"
#include "gateway/flight/errors.h"
#include "query/format/arrow_ipc.h"

namespace tarn::gateway::flight {
namespace {

/// gRPC's default limit for what a client receives is 4 MiB.
constexpr int64_t kMaxMessageBytes = int64_t{3} << 20;

std::shared_ptr<arrow::Field> PlainField(const sql::Field& field);

arrow::FieldVector StructFields(std::vector<sql::Field> fields) {
  arrow::FieldVector named;
  std::set<std::string> taken;
  for (sql::Field& field : fields) {
    if (field.name.empty()) field.name = fmt::format("field{}", named.size());
    while (!taken.insert(field.name).second) field.name += fmt::format("_{}", named.size());
    named.push_back(PlainField({field.name, field.type}));
  }
  return named;
}

std::shared_ptr<arrow::DataType> ClientType(const sql::DataType& type) {
  using enum sql::TypeKind;
  switch (type.kind()) {
    case kNull:
      return arrow::null();
    case kYearMonthInterval:
      // PyArrow cannot read an interval of months alone.
      return arrow::month_day_nano_interval();
    case kDayTimeInterval:
      return arrow::duration(arrow::TimeUnit::MICRO);
    case kArray:
      return arrow::list(PlainField({"item", type.element()}));
    case kMap:
      return std::make_shared<arrow::MapType>(PlainField({"key", type.key(), /*nullable=*/false}),
                                              PlainField({"value", type.value()}));
    case kStruct:
      return arrow::struct_(StructFields(type.children()));
    default:
      return engine::ToArrowType(type);
  }
}

std::shared_ptr<arrow::Field> PlainField(const sql::Field& field) {
  auto plain = arrow::field(field.name, ClientType(field.type), field.nullable);
  if (!field.type.is(sql::TypeKind::kUuid)) return plain;
  return plain->WithMetadata(arrow::key_value_metadata(
      {"ARROW:extension:name", "ARROW:extension:metadata"}, {"arrow.uuid", ""}));
}

std::shared_ptr<arrow::ArrayData> Retype(const arrow::ArrayData& values,
                                         const std::shared_ptr<arrow::DataType>& type) {
  if (type->id() == arrow::Type::NA) {
    return arrow::ArrayData::Make(type, values.length, {nullptr}, values.length);
  }
  std::shared_ptr<arrow::ArrayData> retyped = values.Copy();
  retyped->type = type;
  if (type->id() == arrow::Type::INTERVAL_MONTH_DAY_NANO) {
    std::vector<arrow::MonthDayNanoIntervalType::c_type> intervals(values.offset + values.length);
    for (int64_t row = 0; row < values.length; ++row) {
      intervals[values.offset + row].months = values.GetValues<int32_t>(1)[row];
    }
    retyped->buffers[1] = arrow::Buffer::FromVector(std::move(intervals));
  }
  for (int i = 0; i < type->num_fields(); ++i) {
    retyped->child_data[i] = Retype(*values.child_data[i], type->field(i)->type());
  }
  return retyped;
}

class RowSender final : public arrow::flight::FlightDataStream {
 public:
  RowSender(std::shared_ptr<arrow::Schema> schema, BatchSupply supply)
      : schema_(std::move(schema)), supply_(std::move(supply)) {}

  std::shared_ptr<arrow::Schema> schema() override { return schema_; }

  arrow::Result<arrow::flight::FlightPayload> GetSchemaPayload() override {
    arrow::flight::FlightPayload payload;
    ARROW_RETURN_NOT_OK(arrow::ipc::GetSchemaPayload(
        *schema_, options_, arrow::ipc::DictionaryFieldMapper(*schema_), &payload.ipc_message));
    return payload;
  }

  arrow::Result<arrow::flight::FlightPayload> Next() override {
    try {
      return NextMessage();
    } catch (...) {
      return CurrentStatus();
    }
  }

 private:
  arrow::flight::FlightPayload NextMessage() {
    while (!pending_.empty() || Fetch()) {
      const std::shared_ptr<arrow::RecordBatch> batch = std::move(pending_.front());
      pending_.pop_front();
      arrow::flight::FlightPayload payload;
      Check(arrow::ipc::GetRecordBatchPayload(*batch, options_, &payload.ipc_message));
      const int64_t rows = batch->num_rows();
      if (payload.ipc_message.body_length <= kMaxMessageBytes || rows <= 1) return payload;
      // At a multiple of 8, bitmaps need no shifting.
      const int64_t half = rows >= 16 ? rows / 16 * 8 : rows / 2;
      pending_.push_front(batch->Slice(half));
      pending_.push_front(batch->Slice(0, half));
    }
    return {};
  }

  bool Fetch() {
    const std::shared_ptr<arrow::RecordBatch> batch = supply_();
    if (!batch) return false;
    arrow::ArrayDataVector columns;
    columns.reserve(schema_->num_fields());
    for (int i = 0; i < schema_->num_fields(); ++i) {
      columns.push_back(Retype(*batch->column_data(i), schema_->field(i)->type()));
    }
    pending_.push_back(arrow::RecordBatch::Make(schema_, batch->num_rows(), std::move(columns)));
    return true;
  }

  const std::shared_ptr<arrow::Schema> schema_;
  const BatchSupply supply_;
  const arrow::ipc::IpcWriteOptions options_ = query::IpcOptions<arrow::ipc::IpcWriteOptions>();
  /// The parts of one batch.
  std::deque<std::shared_ptr<arrow::RecordBatch>> pending_;
};

}  // namespace

std::shared_ptr<arrow::Field> ClientField(const sql::Field& column, const sql::Dialect& dialect) {
  auto metadata = arrow::flight::sql::ColumnMetadata::Builder();
  metadata.TypeName(dialect.type_text(column.type));
  if (column.type.is(sql::TypeKind::kDecimal)) {
    metadata.Precision(column.type.precision()).Scale(column.type.scale());
  }
  if (!column.comment.empty()) metadata.Remarks(column.comment);
  return PlainField(column)->WithMergedMetadata(metadata.Build().metadata_map());
}

std::shared_ptr<arrow::Schema> ResultSchema(const std::vector<sql::Field>& columns,
                                            const sql::Dialect& dialect) {
  arrow::FieldVector fields;
  fields.reserve(columns.size());
  // The JDBC driver would take a comment for the column's label.
  for (const sql::Field& column : columns) {
    fields.push_back(ClientField({column.name, column.type}, dialect));
  }
  return arrow::schema(std::move(fields));
}

std::unique_ptr<arrow::flight::FlightDataStream> SendRows(std::shared_ptr<arrow::Schema> schema,
                                                          BatchSupply supply) {
  return std::make_unique<RowSender>(std::move(schema), std::move(supply));
}

std::unique_ptr<arrow::flight::FlightDataStream> SendBatch(
    std::shared_ptr<arrow::Schema> schema, std::shared_ptr<arrow::RecordBatch> batch) {
  return SendRows(std::move(schema),
                  [batch = std::move(batch)]() mutable { return std::exchange(batch, nullptr); });
}

}  // namespace tarn::gateway::flight
