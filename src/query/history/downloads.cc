#include "query/history/downloads.h"

#include <arrow/record_batch.h>

#include <utility>

namespace tarn::query {

class Downloads::Reader final : public engine::BatchStream {
 public:
  Reader(Downloads& all, const access::Principal& caller, std::string id, int64_t row_count)
      : all_(all), id_(std::move(id)), row_count_(row_count), as_admin_(caller.admin) {
    constexpr size_t kMost = 32;
    constexpr size_t kMostOfOneUser = 8;
    const std::scoped_lock lock(all_.mutex_);
    if (all_.readers_.size() >= kMost || all_.readers_.count(caller.id) >= kMostOfOneUser) {
      Fail(ErrorCode::kTooManyRequests,
           "A server sends at most {} downloads at once, and {} to one user. Try again later.",
           kMost, kMostOfOneUser);
    }
    place_ = all_.readers_.insert(caller.id);
  }

  ~Reader() override {
    const std::scoped_lock lock(all_.mutex_);
    all_.readers_.erase(place_);
  }

  std::shared_ptr<arrow::RecordBatch> Next() override {
    if (next_row_ >= row_count_) return nullptr;
    const std::optional<Page> page =
        all_.results_.Read(id_, next_row_, row_count_, as_admin_, /*enough_bytes=*/1);
    if (!page) {
      Fail(ErrorCode::kResourceNotFound, "The result of query {} was dropped or is damaged.", id_);
    }
    next_row_ += page->batches.at(0)->num_rows();
    return page->batches[0];
  }

 private:
  Downloads& all_;
  const std::string id_;
  const int64_t row_count_;
  const bool as_admin_;
  std::multiset<std::string>::iterator place_;
  int64_t next_row_ = 0;
};

std::unique_ptr<engine::BatchStream> Downloads::Open(const access::Principal& caller,
                                                     std::string id, int64_t row_count) {
  return std::make_unique<Reader>(*this, caller, std::move(id), row_count);
}

}  // namespace tarn::query
