#include "gateway/trino/statements.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/error.h"

namespace tarn::gateway::trino {
namespace {

constexpr size_t kMaxClosedBytes = size_t{32} << 20;
/// Of one user. Those that are still queued or running are bounded by `Queries`.
constexpr size_t kMaxWaitingResults = 100;
/// A result that has waited so long gives way to a new statement.
constexpr std::chrono::seconds kLeastWait(10);

}  // namespace

void Statements::MakeRoom(const std::string& user_id) {
  const Instant now = std::chrono::steady_clock::now();
  const std::scoped_lock lock(mutex_);
  Sweep(now);
  if (open_.size() < kMaxWaitingResults) return;
  std::vector<const Entry*> waiting;
  for (const auto& [id, entry] : open_) {
    Statement& statement = *entry.statement;
    if (statement.owner().login.principal.id == user_id && statement.HasEnded()) {
      waiting.push_back(&entry);
    }
  }
  if (waiting.size() < kMaxWaitingResults) return;
  const Entry& oldest = **std::ranges::min_element(waiting, {}, &Entry::used);
  if (now - oldest.used < kLeastWait) {
    Fail(ErrorCode::kTooManyRequests,
         "You have {} results that are not read to their end. Read or close some.", waiting.size());
  }
  open_.erase(open_.find(oldest.statement->id()));
}

void Statements::Add(std::shared_ptr<Statement> statement) {
  const std::string id = statement->id();
  const std::scoped_lock lock(mutex_);
  open_[id] = {std::move(statement), std::chrono::steady_clock::now()};
}

std::shared_ptr<Statement> Statements::Find(const std::string& id, std::string_view key) {
  const std::scoped_lock lock(mutex_);
  auto& entries = open_.contains(id) ? open_ : closed_;
  const auto found = entries.find(id);
  if (found == entries.end() || !found->second.statement->Opens(key)) return nullptr;
  found->second.used = std::chrono::steady_clock::now();
  return found->second.statement;
}

void Statements::Sweep(Instant now) {
  for (auto next = open_.begin(); next != open_.end();) {
    const auto at = next++;
    if (at->second.statement->is_closed()) {
      closing_order_.push_back({at->first, at->second.statement->bytes()});
      closed_bytes_ += closing_order_.back().bytes;
      closed_.insert(open_.extract(at));
    } else if (now - at->second.used > forget_after_) {
      open_.erase(at);
    }
  }
  while (!closing_order_.empty()) {
    const Closed& oldest = closing_order_.front();
    if (closed_bytes_ <= kMaxClosedBytes && now - closed_.at(oldest.id).used <= forget_after_)
      break;
    closed_bytes_ -= oldest.bytes;
    closed_.erase(oldest.id);
    closing_order_.pop_front();
  }
}

}  // namespace tarn::gateway::trino
