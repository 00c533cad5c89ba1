// Transactions, and what an error undoes.

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "base/text.h"
#include "gateway/postgres/session.h"

namespace tarn::gateway::postgres {
namespace {

using Control = sql::ast::TransactionControl;

constexpr size_t kMaxSavepoints = 1000;
constexpr size_t kMaxNameBytes = 255;

std::string_view IsolationOf(const Control& control) {
  constexpr std::array<std::string_view, 5> kNames = {"", "read uncommitted", "read committed",
                                                      "repeatable read", "serializable"};
  return kNames.at(static_cast<size_t>(control.isolation));
}

}  // namespace

char Session::status() const {
  if (!in_transaction()) return 'I';
  return has_failed_ ? 'E' : 'T';
}

void Session::RequireUsable(const Statement& statement) const {
  if (!has_failed_ || statement.text.empty()) return;
  using enum Control::Action;
  const auto action = statement.control ? statement.control->action : kStart;
  if (action == kCommit || action == kRollback || action == kRollbackTo) return;
  throw StateError(sqlstate::kFailedTransaction,
                   "The transaction has failed, and takes no statement but ROLLBACK.");
}

std::string Session::Isolation() const {
  return AsciiUpper(settings().Get("transaction_isolation"));
}

void Session::Remember() {
  if (!before_) before_ = now_;
}

Answer Session::RunControl(const Statement& statement) {
  const Control& control = *statement.control;
  const bool ends =
      control.action == Control::Action::kCommit || control.action == Control::Action::kRollback;
  if (!in_transaction() && (ends || control.action == Control::Action::kSetModes)) {
    Warn(sqlstate::kNoTransaction, "There is no transaction in progress.");
  }
  switch (control.action) {
    case Control::Action::kStart:
      BeginTransaction(statement);
      return {.tag = "BEGIN"};
    case Control::Action::kSetModes:
      if (in_transaction()) Submit(SubmissionOf(statement.text, {}));
      Remember();
      now_.settings.FollowTransaction(IsolationOf(control), control.read_only);
      return {.tag = "SET"};
    case Control::Action::kCommit:
    case Control::Action::kRollback: {
      const bool commits = control.action == Control::Action::kCommit && !has_failed_;
      EndTransaction(commits);
      return {.tag = commits ? "COMMIT" : "ROLLBACK"};
    }
    default:
      RunSavepoint(statement);
      // ROLLBACK TO SAVEPOINT is just ROLLBACK.
      return {.tag = std::string(statement.kind.name.substr(0, statement.kind.name.find(' ')))};
  }
}

void Session::BeginTransaction(const Statement& statement) {
  if (in_transaction()) {
    Warn(sqlstate::kActiveTransaction, "There is already a transaction in progress.");
    return;
  }
  Remember();
  now_.settings.FollowTransaction(IsolationOf(*statement.control), statement.control->read_only);
  const bool is_as_default = statement.control->isolation == Control::Isolation::kUnsaid;
  Submit(SubmissionOf(is_as_default ? "BEGIN ISOLATION LEVEL " + Isolation() : statement.text, {}));
}

void Session::EndTransaction(bool commits) {
  if (!commits && committed_ > 0) {
    Fail(ErrorCode::kNotSupported, "ROLLBACK cannot undo a write.");
  }
  // It has only read, so there is nothing to wait in the queue for, and nothing that could fail.
  prepared_.ClosePortals();
  caller_.Abandon(state_);
  state_.transaction.clear();
  if (!commits && before_) now_ = *std::move(before_);
  has_failed_ = false;
  savepoints_.clear();
  EndRequest();
}

// As a transaction only reads, a savepoint holds nothing but settings.
void Session::RunSavepoint(const Statement& statement) {
  const Control& control = *statement.control;
  if (!in_transaction()) {
    throw StateError(sqlstate::kNoTransaction,
                     fmt::format("{} needs a transaction.", statement.kind.name));
  }
  const auto found = std::ranges::find_if(std::views::reverse(savepoints_), [&](const auto& point) {
    return SameName(point.name, control.savepoint);
  });
  if (control.action == Control::Action::kSavepoint) {
    if (found == savepoints_.rbegin() && found != savepoints_.rend() && found->state == now_) {
      ++found->count;
    } else if (savepoints_.size() < kMaxSavepoints && control.savepoint.size() <= kMaxNameBytes) {
      savepoints_.push_back({control.savepoint, now_});
    } else {
      Fail(ErrorCode::kLimitExceeded,
           "A transaction may have {} savepoints, with names of up to {} bytes.", kMaxSavepoints,
           kMaxNameBytes);
    }
    return;
  }
  if (found == savepoints_.rend()) {
    throw StateError(sqlstate::kNoSuchSavepoint,
                     fmt::format("There is no savepoint {}.", control.savepoint));
  }
  savepoints_.erase(found.base(), savepoints_.end());
  if (control.action == Control::Action::kRollbackTo) {
    now_ = savepoints_.back().state;
    has_failed_ = false;
  } else if (--savepoints_.back().count == 0) {
    savepoints_.pop_back();
  }
}

void Session::Abort(Report& error) {
  held_.reset();
  if (in_transaction()) {
    has_failed_ = true;
  } else if (before_) {
    now_ = *std::exchange(before_, std::nullopt);
  }
  if (committed_ == 0) return;
  // With its own SQLSTATE, a client would take it that nothing was done, and might do it all again.
  error.message = fmt::format(
      "Not rolled back: {} before this one in the same request had committed ({}{}). "
      "Then came error {}: {}",
      committed_ == 1 ? "1 write" : fmt::format("{} writes", committed_),
      committed_ == 1 ? "" : "the last as ", last_commit_, error.state, error.message);
  error.state = StateOf(ErrorCode::kCommitUnknown);
  error.routine = "";
}

void Session::EndRequest() {
  committed_ = 0;
  if (in_transaction()) return;
  prepared_.ClosePortals();
  before_.reset();
  now_.settings.EndTransaction();
}

}  // namespace tarn::gateway::postgres
