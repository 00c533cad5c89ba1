// Queries and writes. Settings are in session_commands.cc, and transactions in
// session_transactions.cc.

#include "gateway/postgres/session.h"

#include <utility>

namespace tarn::gateway::postgres {
namespace {

using Effect = query::StatementKind::Effect;

constexpr size_t kMaxHeldStatements = 10'000;
constexpr size_t kMaxHeldBytes = size_t{32} << 20;

std::string TagOf(const query::Heading& heading) {
  const std::string_view name = heading.kind.name;
  if (heading.kind.is_read()) return "";
  if (name.starts_with("SET ")) return "SET";
  if (name == "INSERT") return fmt::format("INSERT 0 {}", heading.affected_rows.value_or(0));
  if (!heading.affected_rows) return std::string(name);
  if (name == "CREATE TABLE") return fmt::format("SELECT {}", *heading.affected_rows);
  const bool counts = name == "UPDATE" || name == "DELETE" || name == "MERGE" || name == "COPY";
  return counts ? fmt::format("{} {}", name, *heading.affected_rows) : std::string(name);
}

}  // namespace

Session::Session(Caller& caller, Prepared& prepared, std::string& output, std::string catalog,
                 Settings settings)
    : caller_(caller),
      prepared_(prepared),
      output_(output),
      first_catalog_(catalog),
      first_zone_(settings.time_zone().name()),
      now_{std::move(catalog), std::move(settings)} {}

Session::~Session() { caller_.Abandon(state_); }

query::Submission Session::SubmissionOf(const std::string& text,
                                        sql::ParameterValues values) const {
  query::Submission submission{.sql = text,
                               .parameters = std::move(values),
                               .state = state_,
                               .protocol = "postgres",
                               .client = settings().Get("application_name")};
  sql::Environment& environment = submission.state->environment;
  environment.catalog = now_.catalog;
  environment.database = settings().database();
  environment.time_zone = settings().time_zone().name();
  submission.state->local_time_zone = first_zone_;
  return submission;
}

query::Description Session::Describe(const Statement& statement, sql::ParameterValues values) {
  caller_.Begin({});
  return caller_.Describe(SubmissionOf(statement.text, std::move(values)));
}

void Session::RequireSeparateCommits() const {
  if (settings().commits_each_write()) return;
  Fail(ErrorCode::kNotSupported,
       "This batch is refused, as a write in it could not be undone if a later statement failed. "
       "Only a batch of one INSERT … VALUES with parameters is a single commit. Run each "
       "statement by itself, or SET commit_each_write = on.");
}

query::StatementKind Session::KindOf(const Statement& statement,
                                     const sql::ParameterValues& values) {
  return statement.kind.name == "EXECUTE" ? Describe(statement, values).kind : statement.kind;
}

Answer Session::Run(const Statement& statement, sql::ParameterValues values) {
  RequireUsable(statement);
  // As in PostgreSQL, it undoes what the request has done so far.
  if (statement.kind.name == "ROLLBACK") held_.reset();
  if (statement.kind.name == "START TRANSACTION" && (held_ || committed_ > 0)) {
    Fail(ErrorCode::kNotSupported,
         "BEGIN cannot take in the writes before it. Send it apart from them, or COMMIT first.");
  }
  if (held_ && statement.kind.name != "COMMIT") RequireSeparateCommits();
  CommitHeld();
  const query::StatementKind kind = KindOf(statement, values);
  caller_.Begin(settings().statement_timeout());
  if (statement.command) return RunCommand(*statement.command);
  if (statement.control) return RunControl(statement);

  if (kind.effect == Effect::kTransaction) {
    Fail(ErrorCode::kNotSupported, "EXECUTE cannot run {} here.", kind.name);
  }
  RequireWritable(kind);
  return Submit(SubmissionOf(statement.text, std::move(values)));
}

Answer Session::Submit(query::Submission statement) {
  const size_t statements = 1 + statement.more_rows.size();
  auto stream = caller_.Run(std::move(statement));
  const query::Heading& heading = *stream->Wait({});
  Answer answer{.tag = TagOf(heading)};
  if (heading.kind.effect == Effect::kWrite) NoteCommit(answer.tag, statements);
  state_ = heading.session;
  if (heading.kind.effect == Effect::kSession) {
    Remember();
    now_.catalog = state_.environment.catalog;
    now_.settings.Follow(state_.environment.database, state_.environment.time_zone);
  }
  // The count of a write is in its tag, but a procedure has its own things to say.
  if (heading.kind.is_read() || heading.kind.name == "CALL") {
    answer.columns = heading.columns;
    answer.zone = settings().time_zone();
    answer.stream = std::move(stream);
  }
  return answer;
}

void Session::RequireWritable(const query::StatementKind& kind) const {
  if (kind.effect != Effect::kWrite || in_transaction() || !settings().is_read_only()) return;
  throw StateError(sqlstate::kReadOnly,
                   fmt::format("{} is refused, as the connection is read-only.", kind.name));
}

std::string Session::Hold(const Statement& statement, sql::ParameterValues values, size_t bytes) {
  RequireWritable(statement.kind);
  bytes += statement.text.size();
  if (held_ && held_->sql != statement.text) RequireSeparateCommits();
  if (held_ && (held_->sql != statement.text || held_bytes_ + bytes > kMaxHeldBytes ||
                held_->more_rows.size() + 1 >= kMaxHeldStatements)) {
    CommitHeld();
  }
  if (held_) {
    held_->more_rows.push_back(std::move(values));
    held_bytes_ += bytes;
  } else {
    held_ = SubmissionOf(statement.text, std::move(values));
    held_bytes_ = bytes;
  }
  return fmt::format("INSERT 0 {}", statement.inserted_rows);
}

void Session::CommitHeld() {
  if (!held_) return;
  query::Submission batch = *std::exchange(held_, std::nullopt);
  caller_.Begin(settings().statement_timeout());
  try {
    Submit(std::move(batch));
  } catch (const Error& error) {
    // The position is not in the statement that the client will blame.
    if (!error.position()) throw;
    throw Error(error.code(), error.what());
  }
}

void Session::NoteCommit(const std::string& tag, size_t statements) {
  committed_ += statements;
  last_commit_ = tag;
}

void Session::Warn(std::string_view state, std::string message) {
  if (!settings().shows_warnings()) return;
  AppendReport({.severity = "WARNING", .state = state, .message = std::move(message)}, output_);
}

}  // namespace tarn::gateway::postgres
