#include "storage/s3/s3_store.h"

#include <algorithm>
#include <future>
#include <map>
#include <utility>

#include "storage/failures.h"

namespace tarn::storage::s3 {
namespace {

/// A full part is sent while the next one fills, so its failure comes from a later call.
class Upload final : public ObjectWriter {
 public:
  Upload(Client& client, std::string_view location) : client_(client), location_(location) {}
  ~Upload() override { Abort(); }

  void Write(std::string_view bytes) override {
    Step([&] {
      size_ += bytes.size();
      while (!bytes.empty()) {
        if (part_.size() == kPartSize) SendPart();
        const std::string_view piece = bytes.substr(0, kPartSize - part_.size());
        part_ += piece;
        bytes.remove_prefix(piece.size());
      }
    });
  }

  void Finish() override {
    Step([&] {
      if (id_.empty()) {
        client_.Put(location_, part_);
      } else {
        SendPart();
        AwaitPart();
        client_.CompleteUpload(location_, id_, etags_);
        id_.clear();
      }
      open_ = false;
    });
  }

  uint64_t size() const override { return size_; }

 private:
  template <typename Action>
  void Step(const Action& action) {
    if (!open_) FailClosedWriter(location_);
    try {
      action();
    } catch (...) {
      Abort();
      throw;
    }
  }

  void SendPart() {
    if (id_.empty()) id_ = client_.StartUpload(location_);
    AwaitPart();
    sent_part_.swap(part_);
    part_.clear();
    const int number = static_cast<int>(etags_.size()) + 1;
    sending_ = std::async(std::launch::async | std::launch::deferred, [this, number] {
      return client_.UploadPart(location_, id_, number, sent_part_);
    });
  }

  void AwaitPart() {
    if (sending_.valid()) etags_.push_back(sending_.get());
  }

  void Abort() noexcept {
    open_ = false;
    // A part that arrived after the abort might be kept, and billed.
    if (sending_.valid()) sending_.wait();
    try {
      if (!id_.empty()) client_.AbortUpload(location_, std::exchange(id_, {}));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // The parts stay invisible, and the failure that led here is the one worth reporting.
    }
  }

  Client& client_;
  std::string location_;
  bool open_ = true;
  uint64_t size_ = 0;
  std::string part_;
  std::string id_;
  std::vector<std::string> etags_;
  std::string sent_part_;
  std::future<std::string> sending_;
};

class S3Store final : public ObjectStore {
 public:
  S3Store(S3Settings settings, Retries retries) : client_(std::move(settings), retries) {}

  std::string Read(std::string_view location) override { return client_.Get(location); }

  void ReadRange(std::string_view location, uint64_t offset, std::span<char> buffer) override {
    if (!buffer.empty()) client_.GetRange(location, offset, buffer);
  }

  std::optional<ObjectInfo> Stat(std::string_view location) override {
    if (ParseS3Location(location).path.empty() || location.ends_with('/')) return std::nullopt;
    return client_.Head(location);
  }

  std::unique_ptr<ObjectWriter> Create(std::string_view location) override {
    ParseS3Location(location);
    return std::make_unique<Upload>(client_, location);
  }

  void Walk(std::string_view folder, const Visitor& visit) override {
    ListPage page;
    do {
      page = client_.List(folder, page.next_token);
      for (ObjectInfo& object : page.objects) visit(std::move(object));
    } while (!page.next_token.empty());
  }

  std::vector<DeleteFailure> Delete(std::span<const std::string> locations) override {
    std::vector<DeleteFailure> failures;
    std::map<std::string, std::vector<std::string>> by_bucket;
    for (const std::string& location : locations) {
      try {
        by_bucket[ParseS3Location(location).bucket].push_back(location);
      } catch (const Error& error) {
        failures.push_back({location, error.code(), error.what()});
      }
    }
    for (const auto& [bucket, in_bucket] : by_bucket) {
      for (std::span<const std::string> rest = in_bucket; !rest.empty();) {
        const auto batch = rest.first(std::min(rest.size(), Client::kMaxKeysPerDelete));
        rest = rest.subspan(batch.size());
        try {
          std::ranges::move(client_.Delete(batch), std::back_inserter(failures));
        } catch (const Error& error) {
          for (const std::string& location : batch) {
            failures.push_back({location, error.code(), error.what()});
          }
        }
      }
    }
    return failures;
  }

  std::string identity() const override { return client_.endpoint(); }

 private:
  Client client_;
};

}  // namespace

std::shared_ptr<ObjectStore> OpenS3Store(S3Settings settings, Retries retries) {
  return std::make_shared<S3Store>(std::move(settings), retries);
}

}  // namespace tarn::storage::s3
