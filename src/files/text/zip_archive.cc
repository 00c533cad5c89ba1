#include "files/text/zip_archive.h"

#include <zip.h>

#include <algorithm>
#include <exception>
#include <utility>

namespace tarn::files {

struct ZipArchive::State {
  State(InputFile input, ReadOptions read_options)
      : file(std::move(input)), options(std::move(read_options)) {
    zip_error_init(&error);
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (archive) zip_discard(archive);
    zip_error_fini(&error);
  }

  /// libzip's way to its input. No exception may pass through it.
  static zip_int64_t Serve(void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
    State& state = *static_cast<State*>(self);
    try {
      return state.Answer(data, size, command);
    } catch (...) {
      state.failure = std::current_exception();
      zip_error_set(&state.error, ZIP_ER_READ, 0);
      return -1;
    }
  }

  zip_int64_t Answer(void* data, zip_uint64_t size, zip_source_cmd_t command) {
    switch (command) {
      case ZIP_SOURCE_READ:
        return static_cast<zip_int64_t>(Copy(static_cast<char*>(data), size));
      case ZIP_SOURCE_SEEK: {
        const zip_int64_t to =
            zip_source_seek_compute_offset(position, file.object.size, data, size, &error);
        if (to < 0) return -1;
        position = to;
        return 0;
      }
      case ZIP_SOURCE_TELL:
        return static_cast<zip_int64_t>(position);
      case ZIP_SOURCE_STAT: {
        auto* stat = static_cast<zip_stat_t*>(data);
        zip_stat_init(stat);
        stat->size = file.object.size;
        stat->valid = ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
      }
      case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&error, data, size);
      case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
      default:
        return 0;
    }
  }

  /// libzip asks for a few kilobytes at a time, so a larger window is kept.
  size_t Copy(char* out, size_t size) {
    constexpr uint64_t kWindowBytes = 2 << 20;
    if (position >= file.object.size) return 0;
    if (position < window_start || position >= window_start + window.size()) {
      if (options.cancellation) options.cancellation->ThrowIfCancelled();
      std::string next(std::min(kWindowBytes, file.object.size - position), '\0');
      file.store->ReadRange(file.object.location, position, next);
      window = std::move(next);
      window_start = position;
      const uint64_t fresh = std::min<uint64_t>(window.size(), file.object.size - reported);
      reported += fresh;
      if (options.on_read) options.on_read(fresh);
    }
    const size_t copied = window.copy(out, size, position - window_start);
    position += copied;
    return copied;
  }

  [[noreturn]] void Throw(zip_error_t* cause) const {
    if (failure) std::rethrow_exception(failure);
    Fail(ErrorCode::kCorruptFile, "Cannot unpack {}: {}.", file.name, zip_error_strerror(cause));
  }

  InputFile file;
  ReadOptions options;
  zip_t* archive = nullptr;
  zip_error_t error{};
  std::exception_ptr failure;
  uint64_t position = 0;
  std::string window;
  uint64_t window_start = 0;
  uint64_t reported = 0;
};

class ZipArchive::Entry : public ByteStream {
 public:
  Entry(std::shared_ptr<State> state, zip_file_t* entry)
      : state_(std::move(state)), entry_(entry, zip_fclose) {}

  size_t Read(std::span<char> buffer) override {
    size_t done = 0;
    while (done < buffer.size()) {
      const zip_int64_t size = zip_fread(entry_.get(), buffer.data() + done, buffer.size() - done);
      if (size < 0) state_->Throw(zip_file_get_error(entry_.get()));
      if (size == 0) break;
      done += size;
    }
    return done;
  }

 private:
  std::shared_ptr<State> state_;
  std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry_;
};

ZipArchive::ZipArchive(const InputFile& file, const ReadOptions& options)
    : state_(std::make_shared<State>(file, options)) {
  zip_source_t* source = zip_source_function_create(State::Serve, state_.get(), &state_->error);
  if (source) state_->archive = zip_open_from_source(source, ZIP_RDONLY, &state_->error);
  if (!state_->archive) {
    zip_source_free(source);
    state_->Throw(&state_->error);
  }
}

std::vector<std::string> ZipArchive::Names() const {
  std::vector<std::string> names;
  const zip_int64_t count = zip_get_num_entries(state_->archive, 0);
  for (zip_int64_t i = 0; i < count; ++i) {
    const char* path = zip_get_name(state_->archive, i, 0);
    if (!path) state_->Throw(zip_get_error(state_->archive));
    const std::string_view name = path;
    if (name.ends_with('/') || name.starts_with("__MACOSX/") || name.ends_with(".DS_Store")) {
      continue;
    }
    names.emplace_back(name);
  }
  return names;
}

std::unique_ptr<ByteStream> ZipArchive::Open(const std::string& name) const {
  const zip_int64_t index = zip_name_locate(state_->archive, name.c_str(), ZIP_FL_NOCASE);
  if (index < 0) return nullptr;
  zip_file_t* entry = zip_fopen_index(state_->archive, index, 0);
  if (!entry) state_->Throw(zip_get_error(state_->archive));
  return std::make_unique<Entry>(state_, entry);
}

}  // namespace tarn::files
