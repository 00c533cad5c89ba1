#include "gateway/trino/statement.h"

#include <arrow/record_batch.h>
#include <openssl/crypto.h>

#include <algorithm>
#include <utility>

#include "base/current_error.h"
#include "base/random.h"
#include "gateway/http/worker_pool.h"
#include "gateway/trino/column_names.h"
#include "gateway/trino/errors.h"

namespace tarn::gateway::trino {
namespace {

using std::chrono::milliseconds;
using std::chrono::steady_clock;
using Effect = query::StatementKind::Effect;

/// A page ends with the row that takes it past this.
constexpr size_t kPageBytes = size_t{1} << 20;
constexpr milliseconds kLongestWait(1000);
/// How long rows wait for more, or for the end, which saves the client a request.
constexpr milliseconds kRowsWait(100);
constexpr size_t kFixedBytes = 2048;

milliseconds Until(steady_clock::time_point deadline) {
  return std::max(milliseconds(0), std::chrono::ceil<milliseconds>(deadline - steady_clock::now()));
}

}  // namespace

Statement::Statement(query::Queries& queries, Caller owner, ClientSession session, std::string text)
    : queries_(queries),
      owner_(std::move(owner)),
      key_(RandomUuid()),
      posted_(steady_clock::now()),
      work_(std::make_unique<Work>(std::move(session), std::move(text))) {
  work_->stream = queries.Open(owner_.login.principal, {.sql = work_->text,
                                                        .dialect = "trino",
                                                        .state = work_->session.state(),
                                                        .protocol = "trino",
                                                        .client = work_->session.source()});
  id_ = work_->stream->id();
}

bool Statement::Opens(std::string_view key) const {
  return key.size() == key_.size() && CRYPTO_memcmp(key.data(), key_.data(), key.size()) == 0;
}

std::string Statement::AddressOf(int64_t number) const {
  // The log has each request's path, but never its query.
  return fmt::format("/v1/statement/{}/{}?key={}", id_, number, key_);
}

HttpResponse Statement::Receipt(const std::string& origin) const {
  return Page{.id = id_, .origin = origin, .next = AddressOf(1), .is_queued = true}.ToResponse();
}

std::optional<HttpResponse> Statement::Fetch(int64_t number, const std::string& origin) {
  const WorkerPool::Waiting waiting;
  const std::scoped_lock lock(mutex_);
  if (number > 0 && number == latest_number_) return latest_;
  if (!work_ || number != latest_number_ + 1) return std::nullopt;

  // Rows that were taken from the stream exist only here, so any failure must end the statement.
  const auto finish = [&](Page page, bool is_last) {
    const query::QueryRecord record = work_->stream->record();
    page.id = id_;
    page.origin = origin;
    if (!is_last) page.next = AddressOf(number + 1);
    page.is_queued = record.state == query::QueryState::kQueued;
    page.progress = record.progress;
    page.elapsed_millis = std::chrono::floor<milliseconds>(steady_clock::now() - posted_).count();
    page.rows_given = work_->rows_given;
    latest_ = page.ToResponse();
    latest_number_ = number;
    if (!is_last) return;
    work_.reset();
    bytes_ = kFixedBytes + latest_.body.size();
    for (const auto& header : latest_.headers) bytes_ += header.second.size();
    is_closed_ = true;
  };
  try {
    Page page;
    const bool is_last = Fill(page);
    finish(std::move(page), is_last);
  } catch (const std::exception&) {
    work_->failure = work_->failure.value_or(CurrentError());
    finish({.error = ErrorJson(*work_->failure, work_->text)}, true);
  }
  return latest_;
}

bool Statement::Fill(Page& page) {
  if (work_->failure) throw Error(*work_->failure);
  const auto deadline = steady_clock::now() + kLongestWait;
  const query::Heading* heading = work_->stream->Wait(kLongestWait);
  if (heading == nullptr) return false;
  const ClientSession& session = work_->session;
  const query::StatementKind& kind = heading->kind;
  work_->is_read = kind.is_read();
  if (!heading->session.transaction.empty() && !session.takes_transactions()) {
    queries_.Abandon(owner_.login.principal, heading->session);
    Fail(ErrorCode::kNotSupported,
         "The client does not support transactions: it sends no X-Trino-Transaction-Id.");
  }

  const bool has_rows =
      (kind.is_read() || kind.effect == Effect::kWrite) && !heading->columns.empty();
  if (!work_->json) {
    std::vector<sql::Field> columns = has_rows ? heading->columns : std::vector<sql::Field>();
    if (kind.name == "SELECT") columns = WithTrinoNames(columns, work_->text, session.state());
    work_->json.emplace(columns, heading->session.environment.time_zone, session.takes_precision());
  }
  bool is_last = true;
  if (heading->affected_rows) {
    page.rows = fmt::format("[{}]", *heading->affected_rows);
  } else if (has_rows) {
    is_last = FillRows(page, deadline);
  }
  // JDBC's execute() returns at the columns. Until then it can fail, or be cancelled.
  if (!is_last && work_->rows_given == 0) return false;
  page.columns = work_->json->columns();
  if (kind.is_read()) return is_last;
  page.update_type = kind.name;
  page.update_count = heading->affected_rows;
  if (is_last) page.session_changes = session.ChangesAfter(*heading);
  return is_last;
}

bool Statement::FillRows(Page& page, steady_clock::time_point deadline) {
  Work& work = *work_;
  while (page.rows.size() < kPageBytes) {
    if (!work.batch) {
      query::QueryStream::Fetched fetched = work.stream->Next(Until(deadline));
      if (!fetched.batch) return fetched.ended;
      work.batch = std::move(fetched.batch);
      work.next_row = 0;
    }
    if (page.rows.empty()) {
      deadline = std::min(deadline, steady_clock::now() + kRowsWait);
    } else {
      page.rows += ',';
    }
    work.json->AppendRow(*work.batch, work.next_row, page.rows);
    ++work.rows_given;
    if (++work.next_row == work.batch->num_rows()) work.batch.reset();
  }
  return false;
}

void Statement::Touch() {
  // A fetch that holds the lock does as well.
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (lock && work_) work_->stream->Touch();
}

void Statement::Cancel() {
  const WorkerPool::Waiting waiting;
  const std::scoped_lock lock(mutex_);
  if (!work_) return;
  work_->stream->Cancel();
  if (work_->is_read) {
    work_->failure = Error(ErrorCode::kCancelled, "The statement was cancelled.");
    work_->batch.reset();
  }
  // The stream's heading has a copy of the session, and of the columns.
  const size_t columns = work_->json ? work_->json->columns().size() : 0;
  bytes_ = kFixedBytes + latest_.body.size() + work_->text.size() +
           (2 * (work_->session.bytes() + columns));
  is_closed_ = true;
}

bool Statement::HasEnded() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  return lock && (!work_ || work_->stream->record().finished.has_value());
}

}  // namespace tarn::gateway::trino
