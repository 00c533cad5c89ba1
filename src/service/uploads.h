#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "access/principal.h"
#include "base/file_descriptor.h"
#include "query/load/load_request.h"

namespace tarn::service {

/// The sizes count every file on the disk, also those still arriving or being loaded.
struct UploadLimits {
  static constexpr size_t kUserFiles = 10'000;

  uint64_t bytes = uint64_t{50} << 30;
  uint64_t user_bytes = uint64_t{20} << 30;
  /// Counted from when a file has arrived, or was last used.
  std::chrono::seconds retention{3600};
};

/// Files that users have sent to this server, to load them. Each is known only to its sender, and
/// for all others fails with `kResourceNotFound`. None outlives the server. Thread-safe.
class Uploads {
  struct State;
  struct File;

 public:
  /// Keeps them in a private folder inside `folder`, and removes those of servers that were killed.
  Uploads(const std::string& folder, const UploadLimits& limits);
  ~Uploads();

  /// A file that is arriving, and is removed unless it is finished. For one thread at a time.
  class Writer {
   public:
    /// Fails with `kLimitExceeded` or `kDiskFull`.
    void Write(std::string_view bytes);
    /// Gives its id.
    std::string Finish();

   private:
    friend class Uploads;

    std::shared_ptr<File> file_;
    FileDescriptor descriptor_;
  };

  /// Fails with `kLimitExceeded` if there is no room now for `expected_bytes`, which may be 0.
  Writer Begin(const access::Principal& sender, std::string name, uint64_t expected_bytes);

  /// The files stay on the disk while the result lives. With `use_up`, nobody gets them again.
  std::vector<query::LoadFile> Get(const access::Principal& caller,
                                   const std::vector<std::string>& ids, bool use_up);

 private:
  std::shared_ptr<State> state_;
  struct Sweeper;
  std::unique_ptr<Sweeper> sweeper_;
};

}  // namespace tarn::service
