#include <arrow/record_batch.h>
#include <orc/OrcFile.hh>

#include <map>
#include <new>

#include "files/orc/orc_arrays.h"
#include "files/orc/orc_types.h"
#include "files/typed_columns.h"
#include "files/write/encoder.h"

namespace tarn::files {
namespace {

class OrcOutput final : public orc::OutputStream {
 public:
  explicit OrcOutput(storage::ObjectWriter& object) : object_(object) {}

  uint64_t getLength() const override { return object_.size(); }
  uint64_t getNaturalWriteSize() const override { return uint64_t{128} << 10; }
  const std::string& getName() const override { return name_; }
  void close() override {}

  void write(const void* bytes, size_t size) override {
    object_.Write({static_cast<const char*>(bytes), size});
  }

 private:
  storage::ObjectWriter& object_;
  const std::string name_ = "the new file";
};

template <typename Action>
void WritingOrc(const Action& action) {
  try {
    action();
  } catch (const Error&) {
    throw;
  } catch (const std::bad_alloc&) {
    Fail(ErrorCode::kOutOfMemory, "Writing an ORC file takes more memory than there is.");
  } catch (const std::exception& exception) {
    Fail(ErrorCode::kStorageFailure, "Cannot write an ORC file: {}", exception.what());
  }
}

class OrcEncoder final : public Encoder {
 public:
  OrcEncoder(storage::ObjectWriter& object, std::vector<sql::Field> columns,
             orc::CompressionKind compression)
      : columns_(std::move(columns)), schema_(ToOrcSchema(columns_)), output_(object) {
    WritingOrc([&] {
      orc::WriterOptions options;
      // As Java's writer does. This one would otherwise use no dictionaries.
      options.setCompression(compression).setDictionaryKeySizeThreshold(0.8);
      writer_ = orc::createWriter(*schema_, &output_, options);
    });
  }

  void Write(const arrow::RecordBatch& batch) override {
    WritingOrc([&] {
      const auto rows = writer_->createRowBatch(batch.num_rows());
      rows->numElements = batch.num_rows();
      arrow::ArrayVector kept;
      for (int i = 0; i < batch.num_columns(); ++i) {
        ToOrcVector(batch.column(i), columns_[i].type, columns_[i].name,
                    *dynamic_cast<orc::StructVectorBatch&>(*rows).fields[i], kept);
      }
      writer_->add(*rows);
    });
  }

  void Close() override {
    WritingOrc([&] { writer_->close(); });
  }

 private:
  const std::vector<sql::Field> columns_;
  const std::unique_ptr<orc::Type> schema_;
  OrcOutput output_;
  std::unique_ptr<orc::Writer> writer_;
};

}  // namespace

Encoding OrcEncoding(const std::vector<sql::Field>& columns, const FormatOptions& options) {
  static const std::map<std::string, orc::CompressionKind> kKinds = {
      {"zstd", orc::CompressionKind_ZSTD},
      {"zlib", orc::CompressionKind_ZLIB},
      {"snappy", orc::CompressionKind_SNAPPY},
      {"none", orc::CompressionKind_NONE}};
  CheckTypedOptions("ORC", options);
  ToOrcSchema(columns);
  const orc::CompressionKind compression =
      kKinds.at(ChooseCompression(options, {"zlib", "zstd", "snappy", "none"}));
  return {".orc", [columns, compression](storage::ObjectWriter& object) {
            return std::make_unique<OrcEncoder>(object, columns, compression);
          }};
}

}  // namespace tarn::files
