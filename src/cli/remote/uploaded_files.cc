#include "cli/remote/uploaded_files.h"

#include <fcntl.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>

#include "base/display.h"
#include "base/file_descriptor.h"
#include "base/text.h"
#include "cli/system_error.h"

namespace tarn::cli {

UploadedFiles::~UploadedFiles() {
  try {
    for (const std::string& id : ids_) {
      api_.Send("DELETE", "/uploads/" + PercentEncode(id), nullptr, Effect::kReads);
    }
  } catch (const std::exception&) {
    return;  // A load has used them up, or else they expire.
  }
}

void UploadedFiles::Send(const std::vector<query::LoadFile>& files,
                         const engine::Control& control) {
  uint64_t total = 1;
  uint64_t sent = 0;
  for (const query::LoadFile& file : files) total += std::filesystem::file_size(file.path);
  for (const query::LoadFile& file : files) {
    const FileDescriptor input(::open(file.path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!input) FailSystemCall("read", file.name);
    const auto version = [&] {
      return std::pair(std::filesystem::file_size(file.path),
                       std::filesystem::last_write_time(file.path));
    };
    const auto fail_as_changed = [&] {
      Fail(ErrorCode::kConflict, "{} changed while it was read. Nothing was loaded.", file.name);
    };
    const auto before = version();
    uint64_t left = before.first;
    const auto read = [&](std::span<char> buffer) {
      if (control.cancellation != nullptr) control.cancellation->ThrowIfCancelled();
      const ssize_t count = ::read(input.get(), buffer.data(), std::min(buffer.size(), left));
      if (count < 0) FailSystemCall("read", file.name);
      if (count == 0 && left > 0) fail_as_changed();
      left -= static_cast<size_t>(count);
      sent += static_cast<size_t>(count);
      control.on_progress(static_cast<double>(sent) / static_cast<double>(total));
      return static_cast<size_t>(count);
    };
    const std::string name =
        FindInvalidUtf8(file.name) == std::string::npos ? file.name : Printable(file.name);
    ids_.push_back(api_.Upload("/uploads?name=" + PercentEncode(name), {left, read}).at("id"));
    if (version() != before) fail_as_changed();
  }
}

}  // namespace tarn::cli
