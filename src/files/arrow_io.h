#pragma once

// Between Arrow's input and output, and object stores.

#include <arrow/io/interfaces.h>
#include <arrow/result.h>

#include <memory>
#include <utility>

#include "files/format.h"

namespace tarn::files {

/// Reads ranges from the store as they are asked for. Tells `options.on_read`, and heeds the
/// cancellation. What the store throws becomes a status from which `CheckRead` throws it again.
std::shared_ptr<arrow::io::RandomAccessFile> OpenArrowFile(const InputFile& file,
                                                           const ReadOptions& options);

/// Throws the `Error` behind a failure, or else kCorruptFile, naming the file.
void CheckRead(const arrow::Status& status, const InputFile& file);

template <typename T>
T CheckRead(arrow::Result<T> result, const InputFile& file) {
  CheckRead(result.status(), file);
  return std::move(result).ValueUnsafe();
}

/// For calls that no input can fail. Throws the `Error` behind a failure, kOutOfMemory or
/// kInternal.
void Must(const arrow::Status& status);

template <typename T>
T Must(arrow::Result<T> result) {
  Must(result.status());
  return std::move(result).ValueUnsafe();
}

/// Writes to `object`, which must outlive it. Closing it does not finish the object.
std::shared_ptr<arrow::io::OutputStream> ToArrowOutput(storage::ObjectWriter& object);

}  // namespace tarn::files
