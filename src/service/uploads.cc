#include "service/uploads.h"

#include <fcntl.h>

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <set>
#include <system_error>
#include <thread>
#include <utility>

#include "base/error.h"
#include "base/random.h"
#include "engine/embedded/spill_folder.h"

namespace tarn::service {
namespace {

[[noreturn]] void FailToKeepUpload() {
  const int cause = errno;
  Fail(cause == ENOSPC || cause == EDQUOT ? ErrorCode::kDiskFull : ErrorCode::kStorageFailure,
       "The server cannot keep the file: {}.", std::generic_category().message(cause));
}

}  // namespace

struct Uploads::State {
  using Time = std::chrono::steady_clock;
  struct Usage {
    uint64_t bytes = 0;
    size_t files = 0;
  };
  struct Kept {
    std::shared_ptr<File> file;
    Time::time_point expires;
  };

  State(const std::string& parent, const UploadLimits& given) : folder(parent), limits(given) {}

  /// Needs the lock.
  void CheckRoom(const Usage& user, uint64_t more) const {
    if (more > limits.user_bytes - user.bytes) {
      Fail(ErrorCode::kLimitExceeded,
           "One user's uploads may have at most {} bytes together (uploads.maxUserBytes). Compress "
           "the files, load fewer at a time, or use COPY INTO.",
           limits.user_bytes);
    }
    if (more > limits.bytes - bytes) {
      Fail(ErrorCode::kLimitExceeded,
           "The server has no room for this upload (uploads.maxBytes). Try again later.");
    }
  }

  /// Those that have expired by `now`, for the caller to let go of outside the lock.
  std::vector<std::shared_ptr<File>> Expire(Time::time_point now) {
    std::vector<std::shared_ptr<File>> expired;
    const std::scoped_lock lock(mutex);
    std::erase_if(kept, [&](const auto& entry) {
      if (entry.second.expires <= now) expired.push_back(entry.second.file);
      return entry.second.expires <= now;
    });
    return expired;
  }

  const engine::SpillFolder folder;
  const UploadLimits limits;
  std::mutex mutex;
  uint64_t bytes = 0;
  /// By the user's id.
  std::map<std::string, Usage> users;
  std::map<std::string, Kept> kept;
};

/// Counts against the limits for as long as it lives. Must not be destroyed under the lock.
struct Uploads::File {
  ~File() {
    ::unlink(path().c_str());
    const std::scoped_lock lock(state->mutex);
    State::Usage& usage = state->users[sender];
    state->bytes -= size;
    usage.bytes -= size;
    if (--usage.files == 0) state->users.erase(sender);
  }

  std::string path() const { return state->folder.path() + "/" + id; }

  std::shared_ptr<State> state;
  std::string id;
  std::string sender;
  std::string name;
  uint64_t size = 0;
};

struct Uploads::Sweeper {
  explicit Sweeper(State& state)
      : thread([&state](const std::stop_token& stop) {
          std::mutex mutex;
          std::condition_variable_any stopped;
          std::unique_lock lock(mutex);
          while (!stop.stop_requested()) {
            stopped.wait_for(lock, stop, std::chrono::seconds(1), [] { return false; });
            state.Expire(State::Time::now());
          }
        }) {}

  std::jthread thread;
};

Uploads::Uploads(const std::string& folder, const UploadLimits& limits)
    : state_(std::make_shared<State>(folder, limits)),
      sweeper_(std::make_unique<Sweeper>(*state_)) {}

Uploads::~Uploads() { state_->Expire(State::Time::time_point::max()); }

Uploads::Writer Uploads::Begin(const access::Principal& sender, std::string name,
                               uint64_t expected_bytes) {
  Writer writer;
  {
    const std::scoped_lock lock(state_->mutex);
    State::Usage& usage = state_->users[sender.id];
    state_->CheckRoom(usage, expected_bytes);
    if (usage.files == UploadLimits::kUserFiles) {
      Fail(ErrorCode::kLimitExceeded, "One user may have at most {} uploads at a time.",
           UploadLimits::kUserFiles);
    }
    writer.file_ = std::make_shared<File>(state_, RandomUuid(), sender.id, std::move(name));
    ++usage.files;
  }
  writer.descriptor_ = FileDescriptor(
      ::open(writer.file_->path().c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!writer.descriptor_) FailToKeepUpload();
  return writer;
}

void Uploads::Writer::Write(std::string_view bytes) {
  State& state = *file_->state;
  {
    const std::scoped_lock lock(state.mutex);
    State::Usage& usage = state.users[file_->sender];
    state.CheckRoom(usage, bytes.size());
    usage.bytes += bytes.size();
    state.bytes += bytes.size();
    file_->size += bytes.size();
  }
  if (!WriteAll(descriptor_.get(), bytes)) FailToKeepUpload();
}

std::string Uploads::Writer::Finish() {
  descriptor_ = {};
  State& state = *file_->state;
  const std::scoped_lock lock(state.mutex);
  state.kept[file_->id] = {file_, State::Time::now() + state.limits.retention};
  return file_->id;
}

std::vector<query::LoadFile> Uploads::Get(const access::Principal& caller,
                                          const std::vector<std::string>& ids, bool use_up) {
  if (std::set(ids.begin(), ids.end()).size() != ids.size()) {
    Fail(ErrorCode::kInvalidArgument, "An upload is given twice.");
  }
  std::vector<query::LoadFile> files;
  const std::scoped_lock lock(state_->mutex);
  for (const std::string& id : ids) {
    const auto found = state_->kept.find(id);
    if (found == state_->kept.end() || found->second.file->sender != caller.id) {
      Fail(ErrorCode::kResourceNotFound,
           "There is no such upload. One is kept only by the server that received it, until it is "
           "loaded, deleted or expires.");
    }
    const std::shared_ptr<File>& file = found->second.file;
    files.push_back({file->path(), file->name, file});
    found->second.expires = State::Time::now() + state_->limits.retention;
  }
  if (use_up) {
    for (const std::string& id : ids) state_->kept.erase(id);
  }
  return files;
}

}  // namespace tarn::service
