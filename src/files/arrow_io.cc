#include "files/arrow_io.h"

#include <arrow/buffer.h>

#include <algorithm>
#include <string>

#include "base/display.h"

namespace tarn::files {
namespace {

class CarriedError final : public arrow::StatusDetail {
 public:
  explicit CarriedError(Error error) : error_(std::move(error)) {}

  const char* type_id() const override { return "tarn::Error"; }
  std::string ToString() const override { return std::string(ErrorCodeName(error_.code())); }
  const Error& error() const { return error_; }

 private:
  Error error_;
};

template <typename Action>
arrow::Status ToStatus(const Action& action) {
  try {
    action();
    return arrow::Status::OK();
  } catch (const Error& error) {
    return {arrow::StatusCode::IOError, error.what(), std::make_shared<CarriedError>(error)};
  }
}

void ThrowKnownFailure(const arrow::Status& status) {
  if (const auto* carried = dynamic_cast<const CarriedError*>(status.detail().get())) {
    throw Error(carried->error());
  }
  if (status.IsOutOfMemory()) Fail(ErrorCode::kOutOfMemory, "The statement ran out of memory.");
}

// NOLINTNEXTLINE(misc-multiple-inheritance): Arrow's interface has several bases.
class ObjectInput final : public arrow::io::RandomAccessFile {
 public:
  ObjectInput(InputFile file, const ReadOptions& options)
      : file_(std::move(file)), cancellation_(options.cancellation), on_read_(options.on_read) {}

  arrow::Status Close() override { return arrow::Status::OK(); }
  bool closed() const override { return false; }
  arrow::Result<int64_t> Tell() const override { return position_; }
  arrow::Result<int64_t> GetSize() override { return static_cast<int64_t>(file_.object.size); }

  arrow::Status Seek(int64_t position) override {
    position_ = position;
    return arrow::Status::OK();
  }

  arrow::Result<int64_t> Read(int64_t count, void* out) override {
    ARROW_ASSIGN_OR_RAISE(count, ReadAt(position_, count, out));
    position_ += count;
    return count;
  }

  arrow::Result<std::shared_ptr<arrow::Buffer>> Read(int64_t count) override {
    ARROW_ASSIGN_OR_RAISE(auto bytes, ReadAt(position_, count));
    position_ += bytes->size();
    return bytes;
  }

  arrow::Result<int64_t> ReadAt(int64_t position, int64_t count, void* out) override {
    const size_t size = Available(position, count);
    ARROW_RETURN_NOT_OK(ToStatus([&] {
      if (cancellation_ != nullptr) cancellation_->ThrowIfCancelled();
      file_.store->ReadRange(file_.object.location, position, {static_cast<char*>(out), size});
      if (on_read_) on_read_(size);
    }));
    return static_cast<int64_t>(size);
  }

  arrow::Result<std::shared_ptr<arrow::Buffer>> ReadAt(int64_t position, int64_t count) override {
    ARROW_ASSIGN_OR_RAISE(std::shared_ptr<arrow::Buffer> bytes,
                          arrow::AllocateBuffer(Available(position, count)));
    ARROW_RETURN_NOT_OK(ReadAt(position, count, bytes->mutable_data()));
    return bytes;
  }

 private:
  int64_t Available(int64_t position, int64_t count) const {
    const auto size = static_cast<int64_t>(file_.object.size);
    return position < 0 || position > size ? 0 : std::clamp<int64_t>(count, 0, size - position);
  }

  const InputFile file_;
  const Cancellation* const cancellation_;
  const std::function<void(size_t)> on_read_;
  int64_t position_ = 0;
};

// NOLINTNEXTLINE(misc-multiple-inheritance): Arrow's interface has several bases.
class ObjectOutput final : public arrow::io::OutputStream {
 public:
  explicit ObjectOutput(storage::ObjectWriter& object) : object_(object) {}

  arrow::Status Close() override {
    closed_ = true;
    return arrow::Status::OK();
  }
  bool closed() const override { return closed_; }
  arrow::Result<int64_t> Tell() const override { return static_cast<int64_t>(object_.size()); }

  using OutputStream::Write;
  arrow::Status Write(const void* bytes, int64_t size) override {
    return ToStatus(
        [&] { object_.Write({static_cast<const char*>(bytes), static_cast<size_t>(size)}); });
  }

 private:
  storage::ObjectWriter& object_;
  bool closed_ = false;
};

}  // namespace

std::shared_ptr<arrow::io::RandomAccessFile> OpenArrowFile(const InputFile& file,
                                                           const ReadOptions& options) {
  return std::make_shared<ObjectInput>(file, options);
}

void CheckRead(const arrow::Status& status, const InputFile& file) {
  if (status.ok()) return;
  ThrowKnownFailure(status);
  const std::string& cause = status.message();
  Fail(ErrorCode::kCorruptFile, "The file {} is damaged ({}).", file.name,
       Printable(cause.substr(0, cause.find('\n'))));
}

void Must(const arrow::Status& status) {
  if (status.ok()) return;
  ThrowKnownFailure(status);
  Fail(ErrorCode::kInternal, "The rows could not be converted: {}", status.message());
}

std::shared_ptr<arrow::io::OutputStream> ToArrowOutput(storage::ObjectWriter& object) {
  return std::make_shared<ObjectOutput>(object);
}

}  // namespace tarn::files
