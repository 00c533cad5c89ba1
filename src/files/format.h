#pragma once

// Reading plain files. Each format has a folder here.

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "catalog/file_table.h"
#include "engine/engine.h"
#include "storage/object_store.h"

namespace tarn::files {

using catalog::FileFormat;
using catalog::FormatOptions;

struct InputFile {
  std::shared_ptr<storage::ObjectStore> store;
  storage::ObjectInfo object;
  /// What messages call it.
  std::string name;
};

struct ReadOptions {
  /// An unknown key is kInvalidArgument.
  FormatOptions format;
  /// Whether what `format` leaves open is found out from each file, as for a load: its encoding,
  /// delimiter, header and notations. If not, the format's defaults hold, as for a table.
  bool detect = false;
  /// For text that names no zone in a column of instants.
  std::string time_zone = "UTC";
  const Cancellation* cancellation = nullptr;
  /// May be empty. Told of each further piece of a file that was read, from any thread.
  std::function<void(size_t stored_bytes)> on_read;
};

struct Inference {
  /// Their types hold every value of the files, and not only those of a sample.
  std::vector<sql::Field> columns;
  /// What was detected, such as "The delimiter is ;".
  std::vector<std::string> notes;
};

/// Stateless. Streams its files in bounded memory, and decompresses them by their content. An error
/// about a value names the file, the line or row, and the column.
class FormatReader {
 public:
  virtual ~FormatReader() = default;

  /// The columns of all of `files`, by name. Fails if they are ambiguous, naming the option that
  /// settles it.
  virtual Inference Infer(std::span<const InputFile> files, const ReadOptions& options) const = 0;

  /// Batches of `engine::ToArrowSchema` of those of `columns` that `wanted` indexes, in that order.
  /// With none wanted, they still count the rows. A column that the file lacks is null. One of the
  /// file's that `columns` lacks is an error with `options.detect`, and is otherwise left out.
  virtual std::unique_ptr<engine::BatchStream> Read(const InputFile& file,
                                                    const std::vector<sql::Field>& columns,
                                                    const std::vector<size_t>& wanted,
                                                    const ReadOptions& options) const = 0;
};

const FormatReader& CsvReader();
const FormatReader& JsonReader();
const FormatReader& OrcReader();
const FormatReader& ParquetReader();
const FormatReader& XlsxReader();
const FormatReader& ReaderFor(FileFormat format);

}  // namespace tarn::files
