#include <orc/OrcFile.hh>

#include <algorithm>
#include <list>
#include <new>
#include <set>

#include "base/display.h"
#include "base/text.h"
#include "files/arrow_io.h"
#include "files/format.h"
#include "files/orc/orc_arrays.h"
#include "files/orc/orc_types.h"
#include "files/typed_columns.h"

namespace tarn::files {
namespace {

class OrcInput final : public orc::InputStream {
 public:
  OrcInput(const InputFile& file, const ReadOptions& options)
      : file_(file), bytes_(OpenArrowFile(file, options)) {}

  uint64_t getLength() const override { return file_.object.size; }
  uint64_t getNaturalReadSize() const override { return uint64_t{4} << 20; }
  const std::string& getName() const override { return file_.name; }

  void read(void* buffer, uint64_t length, uint64_t offset) override {
    if (offset > getLength() || length > getLength() - offset) {
      throw orc::ParseError("it points past its end");
    }
    CheckRead(bytes_->ReadAt(static_cast<int64_t>(offset), static_cast<int64_t>(length), buffer),
              file_);
  }

 private:
  const InputFile file_;
  const std::shared_ptr<arrow::io::RandomAccessFile> bytes_;
};

/// Calls `action`, and turns what the library throws into an `Error`.
template <typename Action>
auto BlamingOrcFile(const InputFile& file, const Action& action) {
  try {
    return action();
  } catch (const Error&) {
    throw;
  } catch (const std::bad_alloc&) {
    Fail(ErrorCode::kOutOfMemory, "Reading the ORC file {} takes more memory than there is.",
         file.name);
  } catch (const std::exception& exception) {
    const std::string_view cause = exception.what();
    // The library's headers do not declare the type of this exception.
    if (cause.starts_with("Time zone file ")) {
      Fail(ErrorCode::kNotSupported,
           "The timestamps of the ORC file {} cannot be read on this machine. {}", file.name,
           Printable(cause));
    }
    Fail(ErrorCode::kCorruptFile, "The file {} is damaged or is not ORC ({}).", file.name,
         FindInvalidUtf8(cause) == std::string_view::npos ? cause : "it cannot be decoded");
  }
}

std::unique_ptr<orc::Reader> OpenOrc(const InputFile& file, const ReadOptions& options) {
  auto reader = orc::createReader(std::make_unique<OrcInput>(file, options), orc::ReaderOptions());
  if (reader->getType().getKind() != orc::STRUCT) {
    Fail(ErrorCode::kNotSupported, "The ORC file {} holds single values, and not rows.", file.name);
  }
  return reader;
}

/// Without types.
std::vector<sql::Field> OrcColumnNames(const orc::Type& schema, const InputFile& file) {
  std::vector<sql::Field> columns;
  std::set<std::string> names;
  for (uint64_t i = 0; i < schema.getSubtypeCount(); ++i) {
    const std::string& name = schema.getFieldName(i);
    if (FindInvalidUtf8(name) != std::string_view::npos) {
      throw orc::ParseError("a column's name is not UTF-8");
    }
    if (!names.insert(FoldName(name)).second) {
      Fail(ErrorCode::kNotSupported, "The ORC file {} has two columns named {}.", file.name, name);
    }
    columns.push_back({.name = name});
  }
  // Its rows are changes to those of other files.
  if (names.contains("originaltransaction") && names.contains("rowid") && names.contains("row")) {
    Fail(ErrorCode::kNotSupported, "The ORC file {} belongs to a transactional Hive table.",
         file.name);
  }
  return columns;
}

/// The file's columns under the names by which `columns` find them. Others get no type.
std::vector<sql::Field> StoredOrcColumns(const orc::Type& schema, const InputFile& file,
                                         const std::vector<sql::Field>& columns) {
  std::vector<sql::Field> stored = OrcColumnNames(schema, file);
  std::set<std::string> declared;
  for (const sql::Field& column : columns) declared.insert(FoldName(column.name));
  // Before version 2, Hive wrote no names.
  bool by_position = true;
  for (size_t i = 0; i < stored.size(); ++i) {
    by_position = by_position && stored[i].name == fmt::format("_col{}", i) &&
                  !declared.contains(stored[i].name);
  }
  for (size_t i = 0; i < stored.size(); ++i) {
    if (by_position && i < columns.size()) stored[i].name = columns[i].name;
    if (!declared.contains(FoldName(stored[i].name))) continue;
    stored[i].type =
        FromOrcType(*schema.getSubtype(i), SparkTimestamps::kAsStored, stored[i].name, file.name);
  }
  return stored;
}

class OrcRows final : public engine::BatchStream {
 public:
  OrcRows(const InputFile& file, const std::vector<sql::Field>& columns,
          const std::vector<size_t>& wanted, const ReadOptions& options)
      : file_(file),
        cancellation_(options.cancellation),
        reader_(OpenOrc(file, options)),
        stored_(StoredOrcColumns(reader_->getType(), file, columns)),
        mapping_(file, stored_, columns, wanted, options.detect, TimeZone::Get(options.time_zone)),
        old_days_(reader_->hasMetadataValue("org.apache.spark.version") ? OldDays::kJulian
                                                                        : OldDays::kGregorian) {
    constexpr uint64_t kBatchRows = 4096;
    const std::list<uint64_t> needed(mapping_.needed().begin(), mapping_.needed().end());
    rows_ = reader_->createRowReader(orc::RowReaderOptions().include(needed));
    batch_ = rows_->createRowBatch(kBatchRows);
  }

  std::shared_ptr<arrow::RecordBatch> Next() override {
    if (cancellation_ != nullptr) cancellation_->ThrowIfCancelled();
    return BlamingOrcFile(file_, [&]() -> std::shared_ptr<arrow::RecordBatch> {
      if (!rows_->next(*batch_)) return nullptr;
      const auto& vectors = dynamic_cast<const orc::StructVectorBatch&>(*batch_).fields;
      std::vector<std::shared_ptr<arrow::Array>> arrays;
      for (const size_t column : mapping_.needed()) {
        arrays.push_back(
            FromOrcVector(*vectors.at(arrays.size()), stored_[column].type, old_days_));
      }
      return mapping_.Apply(arrays, static_cast<int64_t>(batch_->numElements));
    });
  }

 private:
  const InputFile file_;
  const Cancellation* const cancellation_;
  const std::unique_ptr<orc::Reader> reader_;
  const std::vector<sql::Field> stored_;
  const ColumnMapping mapping_;
  const OldDays old_days_;
  std::unique_ptr<orc::RowReader> rows_;
  std::unique_ptr<orc::ColumnVectorBatch> batch_;
};

std::vector<sql::Field> InferOrcColumns(const InputFile& file) {
  return BlamingOrcFile(file, [&] {
    const std::unique_ptr<orc::Reader> reader = OpenOrc(file, {});
    const orc::Type& schema = reader->getType();
    std::vector<sql::Field> columns = OrcColumnNames(schema, file);
    for (size_t i = 0; i < columns.size(); ++i) {
      columns[i].type =
          FromOrcType(*schema.getSubtype(i), SparkTimestamps::kAsMeant, columns[i].name, file.name);
    }
    return columns;
  });
}

class OrcFormat final : public FormatReader {
 public:
  Inference Infer(std::span<const InputFile> files, const ReadOptions& options) const override {
    CheckTypedOptions("ORC", options.format);
    return {.columns = MergeColumns(files, options.cancellation, InferOrcColumns)};
  }

  std::unique_ptr<engine::BatchStream> Read(const InputFile& file,
                                            const std::vector<sql::Field>& columns,
                                            const std::vector<size_t>& wanted,
                                            const ReadOptions& options) const override {
    CheckTypedOptions("ORC", options.format);
    return BlamingOrcFile(
        file, [&] { return std::make_unique<OrcRows>(file, columns, wanted, options); });
  }
};

}  // namespace

const FormatReader& OrcReader() {
  static const OrcFormat kReader;
  return kReader;
}

}  // namespace tarn::files
