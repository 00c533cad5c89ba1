#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "gateway/trino/callers.h"
#include "gateway/trino/client_session.h"
#include "gateway/trino/page.h"
#include "gateway/trino/result_json.h"
#include "query/history/queries.h"

namespace tarn::gateway::trino {

/// A statement, from its POST until its last page is forgotten. Thread-safe.
///
/// It starts only when its first page is fetched, so a POST that a client repeats runs once.
class Statement {
 public:
  /// Queues it, and fails as `Queries::Open`. `queries` must outlive this.
  Statement(query::Queries& queries, Caller owner, ClientSession session, std::string text);

  const std::string& id() const { return id_; }
  const Caller& owner() const { return owner_; }
  /// Whether `key` is the secret in the addresses of its pages.
  bool Opens(std::string_view key) const;

  /// The reply to the POST.
  HttpResponse Receipt(const std::string& origin) const;
  /// The next page, within about a second, or the same reply again for the latest. Nothing for any
  /// other. Pages count from 1.
  std::optional<HttpResponse> Fetch(int64_t number, const std::string& origin);
  /// Says that the client is still there.
  void Touch();
  /// The next page tells what came of it: a write that has committed succeeds.
  void Cancel();

  // None of these waits.

  /// Whether the last page is made, or the client has cancelled it.
  bool is_closed() const { return is_closed_; }
  /// Whether its query no longer counts against the limits of `Queries`.
  bool HasEnded();
  /// Roughly what it holds in memory, once it is closed.
  size_t bytes() const { return bytes_; }

 private:
  /// What is needed until the last page is made.
  struct Work {
    ClientSession session;
    std::string text;
    std::unique_ptr<query::QueryStream> stream;
    std::optional<ResultJson> json;
    /// Its rows from `next_row` on are still to be given.
    std::shared_ptr<arrow::RecordBatch> batch;
    int64_t next_row = 0;
    int64_t rows_given = 0;
    /// Set once the heading is known.
    bool is_read = false;
    /// Of the gateway's own, or the query's.
    std::optional<Error> failure;
  };

  std::string AddressOf(int64_t number) const;
  // These need the lock. They give whether the page is the last.
  bool Fill(Page& page);
  bool FillRows(Page& page, std::chrono::steady_clock::time_point deadline);

  query::Queries& queries_;
  const Caller owner_;
  const std::string key_;
  const std::chrono::steady_clock::time_point posted_;
  std::string id_;
  std::atomic<bool> is_closed_ = false;
  std::atomic<size_t> bytes_ = 0;

  std::mutex mutex_;
  std::unique_ptr<Work> work_;
  int64_t latest_number_ = 0;
  HttpResponse latest_;
};

}  // namespace tarn::gateway::trino
