#include "gateway/postgres/caller.h"

#include "sql/dialect.h"

namespace tarn::gateway::postgres {
namespace {

constexpr std::chrono::milliseconds kTick{50};
constexpr std::chrono::seconds kBetweenRechecks{1};

}  // namespace

Caller::Caller(query::Queries& queries, access::Identities& identities, access::Login login,
               Channel& channel, Cancellation& cancellation)
    : queries_(queries),
      identities_(identities),
      login_(std::move(login)),
      user_(login_.principal),
      channel_(channel),
      cancellation_(cancellation) {
  // Or a user who has been removed could keep all the connections.
  channel_.set_watch([this] {
    if (const auto revocation = FindRevocation()) throw FatalError(*revocation);
  });
}

Caller::~Caller() { channel_.set_watch(nullptr); }

std::optional<FatalError> Caller::FindRevocation() {
  checked_ = std::chrono::steady_clock::now();
  try {
    identities_.Recheck(login_);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kUnauthenticated) {
      return FatalError(StateOf(error.code()), error.what());
    }
  }
  return std::nullopt;
}

void Caller::Begin(std::chrono::milliseconds timeout) {
  timeout_ = timeout;
  checked_ = began_ = std::chrono::steady_clock::now();
  try {
    user_ = identities_.Recheck(login_);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kUnauthenticated) throw;
    throw FatalError(StateOf(error.code()), error.what());
  }
}

template <typename Attempt>
void Caller::Await(query::QueryStream& stream, const Attempt& attempt) {
  bool is_late = false;
  try {
    while (true) {
      const Instant now = std::chrono::steady_clock::now();
      is_late = timeout_.count() > 0 && now > began_ + timeout_;
      if (!revocation_ && now >= checked_ + kBetweenRechecks) revocation_ = FindRevocation();
      // The wait goes on, as a write may have committed by now.
      if (is_late || revocation_ || cancellation_.cancelled()) stream.Cancel();
      if (attempt()) return;
      channel_.CheckPresence();
    }
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kCancelled) throw;
    if (revocation_) throw FatalError(*revocation_);
    if (!is_late) throw;
    Fail(ErrorCode::kTimeLimit, "The statement did not end within the statement_timeout of {} ms.",
         timeout_.count());
  }
}

std::unique_ptr<query::QueryStream> Caller::Run(query::Submission statement) {
  cancellation_.ThrowIfCancelled();
  statement.dialect = sql::PostgresDialect().name;
  auto stream = queries_.Open(user_, std::move(statement));
  Await(*stream, [&] { return stream->Wait(kTick) != nullptr; });
  return stream;
}

std::shared_ptr<arrow::RecordBatch> Caller::Next(query::QueryStream& stream) {
  query::QueryStream::Fetched fetched;
  Await(stream, [&] {
    fetched = stream.Next(kTick);
    return fetched.batch != nullptr || fetched.ended;
  });
  return fetched.batch;
}

query::Description Caller::Describe(query::Submission statement) {
  statement.dialect = sql::PostgresDialect().name;
  return queries_.Describe(user_, statement);
}

void Caller::Abandon(const query::SessionState& session) { queries_.Abandon(user_, session); }

}  // namespace tarn::gateway::postgres
