#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "files/format.h"

namespace tarn::files {

/// Writes the bytes of one file. If it is destroyed before `Close`, it may still write some.
class Encoder {
 public:
  virtual ~Encoder() = default;

  virtual void Write(const arrow::RecordBatch& batch) = 0;
  virtual void Close() = 0;
};

/// One way to write files of some columns.
struct Encoding {
  /// Such as ".csv.gz".
  std::string extension;
  /// The object must outlive the encoder, which does not finish it.
  std::function<std::unique_ptr<Encoder>(storage::ObjectWriter&)> start;
};

// These throw kInvalidArgument for an option that they do not follow, and kNotSupported for a type.
Encoding CsvEncoding(const std::vector<sql::Field>& columns, const FormatOptions& options);
Encoding JsonEncoding(const std::vector<sql::Field>& columns, const FormatOptions& options);
Encoding OrcEncoding(const std::vector<sql::Field>& columns, const FormatOptions& options);
/// A row group ends once its rows took `group_bytes` in memory.
Encoding ParquetEncoding(const std::vector<sql::Field>& columns, const FormatOptions& options,
                         int64_t group_bytes = int64_t{64} << 20);

/// The option `compression` in lower case, with "none" for "uncompressed". Throws kInvalidArgument
/// unless it is among `known`, the first of which is the default.
std::string ChooseCompression(const FormatOptions& options, const std::vector<std::string>& known);

}  // namespace tarn::files
