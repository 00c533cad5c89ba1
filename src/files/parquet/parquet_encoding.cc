#include <arrow/array/data.h>
#include <arrow/extension/uuid.h>
#include <arrow/record_batch.h>
#include <arrow/util/compression.h>
#include <parquet/arrow/writer.h>
#include <parquet/exception.h>

#include "engine/arrow_types.h"
#include "files/arrow_io.h"
#include "files/typed_columns.h"
#include "files/write/encoder.h"
#include "iceberg/write/batches.h"
#include "iceberg/write/parquet_file.h"

namespace tarn::files {
namespace {

/// Like `engine::ToArrowType`, but UUIDs are marked, and all that may be null is nullable.
std::shared_ptr<arrow::DataType> ToParquetArrowType(const sql::DataType& type) {
  using enum sql::TypeKind;
  if (type.is(kUuid)) return arrow::extension::uuid();
  if (!type.is_nested()) return engine::ToArrowType(type);
  arrow::FieldVector parts;
  for (const sql::Field& part : type.children()) {
    parts.push_back(arrow::field(part.name, ToParquetArrowType(part.type)));
  }
  if (type.is(kStruct)) return arrow::struct_(parts);
  return type.is(kArray) ? arrow::list(parts[0]) : arrow::map(parts[0]->type(), parts[1]);
}

std::shared_ptr<arrow::ArrayData> UnderType(const arrow::ArrayData& values,
                                            const std::shared_ptr<arrow::DataType>& type) {
  auto copy = values.Copy();
  copy->type = type;
  for (int i = 0; i < type->num_fields(); ++i) {
    copy->child_data[i] = UnderType(*values.child_data[i], type->field(i)->type());
  }
  return copy;
}

/// Arrow's writer lets some of Parquet's exceptions out.
template <typename Action>
arrow::Status CatchingParquet(const Action& action) {
  BEGIN_PARQUET_CATCH_EXCEPTIONS
  return action();
  END_PARQUET_CATCH_EXCEPTIONS
}

class ParquetEncoder final : public Encoder {
 public:
  ParquetEncoder(storage::ObjectWriter& object, std::shared_ptr<arrow::Schema> schema,
                 const std::shared_ptr<parquet::WriterProperties>& properties,
                 int64_t max_group_bytes)
      : schema_(std::move(schema)), max_group_bytes_(max_group_bytes) {
    Must(CatchingParquet([&] {
      return parquet::arrow::FileWriter::Open(*schema_, arrow::default_memory_pool(),
                                              ToArrowOutput(object), properties)
          .Value(&writer_);
    }));
  }

  void Write(const arrow::RecordBatch& batch) override {
    arrow::ArrayDataVector columns;
    for (int i = 0; i < batch.num_columns(); ++i) {
      columns.push_back(UnderType(*batch.column_data(i), schema_->field(i)->type()));
    }
    Must(CatchingParquet([&] {
      if (group_bytes_ >= max_group_bytes_ || group_rows_ >= iceberg::kRowGroupRows) {
        group_bytes_ = group_rows_ = 0;
        ARROW_RETURN_NOT_OK(writer_->NewBufferedRowGroup());
      }
      return writer_->WriteRecordBatch(
          *arrow::RecordBatch::Make(schema_, batch.num_rows(), columns));
    }));
    group_bytes_ += iceberg::SizeInMemory(batch);
    group_rows_ += batch.num_rows();
  }

  void Close() override {
    Must(CatchingParquet([&] { return writer_->Close(); }));
  }

 private:
  const std::shared_ptr<arrow::Schema> schema_;
  const int64_t max_group_bytes_;
  std::unique_ptr<parquet::arrow::FileWriter> writer_;
  int64_t group_bytes_ = 0;
  int64_t group_rows_ = 0;
};

}  // namespace

Encoding ParquetEncoding(const std::vector<sql::Field>& columns, const FormatOptions& options,
                         int64_t group_bytes) {
  CheckTypedOptions("Parquet", options);
  const std::string name = ChooseCompression(options, {"snappy", "zstd", "gzip", "none"});
  parquet::WriterProperties::Builder properties;
  properties.enable_page_checksum();
  if (name != "none") properties.compression(Must(arrow::util::Codec::GetCompressionType(name)));
  return {".parquet",
          [schema = arrow::schema(ToParquetArrowType(sql::DataType::Struct(columns))->fields()),
           built = properties.build(), group_bytes](storage::ObjectWriter& object) {
            return std::make_unique<ParquetEncoder>(object, schema, built, group_bytes);
          }};
}

}  // namespace tarn::files
