#include "gateway/flight/statements.h"

#include <arrow/type.h>

#include <optional>
#include <span>
#include <utility>

#include "access/token_text.h"
#include "gateway/flight/errors.h"
#include "gateway/flight/execution.h"
#include "gateway/flight/outgoing.h"
#include "gateway/flight/parameters.h"
#include "gateway/flight/transactions.h"
#include "query/many_rows.h"

namespace tarn::gateway::flight {

struct PendingRows {
  std::shared_ptr<query::QueryStream> query;
  /// As it was announced.
  std::shared_ptr<arrow::Schema> schema;
};

struct PreparedStatement {
  std::string sql;
  const sql::Dialect* dialect = nullptr;
  bool is_read = false;
  std::vector<sql::DataType> parameters;
  /// The one that it was prepared in, or null.
  std::shared_ptr<ClientTransaction> transaction;

  std::mutex mutex;
  /// Null while values are missing.
  std::shared_ptr<const ParameterRows> bound;
};

namespace {

using InfoPtr = std::unique_ptr<arrow::flight::FlightInfo>;

/// The ticket for a result without columns. Some clients fetch even that.
constexpr const char* kNoRows = "none";

InfoPtr MakeInfo(const arrow::Schema& schema, const arrow::flight::FlightDescriptor& descriptor,
                 const std::string& ticket, int64_t records) {
  arrow::flight::FlightEndpoint endpoint;
  endpoint.ticket = Check(arrow::flight::sql::CreateStatementQueryTicket(ticket));
  return std::make_unique<arrow::flight::FlightInfo>(Check(arrow::flight::FlightInfo::Make(
      schema, descriptor, {endpoint}, records, /*total_bytes=*/-1, /*ordered=*/true)));
}

InfoPtr Execute(Call& call, query::Submission statement,
                const arrow::flight::FlightDescriptor& descriptor) {
  const sql::Dialect& dialect = sql::FindDialect(statement.dialect);
  const auto [query, heading] = Start(call, std::move(statement));
  const std::shared_ptr<arrow::Schema> schema = ResultSchema(heading.columns, dialect);
  const bool has_rows = !heading.columns.empty();
  if (has_rows) {
    call.shared().tickets.Add(query->id(), call.user().id,
                              std::make_shared<PendingRows>(query, schema));
  }
  return MakeInfo(*schema, descriptor, has_rows ? query->id() : kNoRows,
                  heading.affected_rows.value_or(-1));
}

std::shared_ptr<PreparedStatement> LoadPrepared(Call& call, const std::string& handle) {
  if (auto prepared = call.shared().statements.Find(handle, call.user().id)) return prepared;
  Fail(ErrorCode::kResourceNotFound,
       "There is no such prepared statement: it was closed, or has not been used for too long. "
       "Prepare it again.");
}

/// Also joins the transaction that it runs in.
std::shared_ptr<PreparedStatement> EnterPrepared(Call& call, const std::string& handle) {
  auto prepared = LoadPrepared(call, handle);
  JoinOrCurrent(call, prepared->transaction);
  return prepared;
}

query::Submission WithValues(Call& call, const PreparedStatement& prepared,
                             const sql::ParameterValues& values) {
  query::Submission statement = InSession(call, prepared.sql);
  statement.dialect = prepared.dialect->name;
  statement.parameters = values;
  return statement;
}

int64_t RunBatch(Call& call, const PreparedStatement& prepared,
                 std::span<const sql::ParameterValues> rows) {
  if (rows.size() > 1 && query::TakesManyRows(prepared.sql, *prepared.dialect, rows[0])) {
    query::Submission statement = WithValues(call, prepared, rows[0]);
    statement.more_rows.assign(rows.begin() + 1, rows.end());
    return RunUpdate(call, std::move(statement));
  }
  int64_t changed = 0;
  for (size_t done = 0; done < rows.size(); ++done) {
    try {
      changed += RunUpdate(call, WithValues(call, prepared, rows[done]));
    } catch (const Error& error) {
      if (done == 0) throw;
      Fail(error.code(), "Row {} of the parameters failed, and those before it stay committed. {}",
           done + 1, error.what());
    }
  }
  return changed;
}

}  // namespace

InfoPtr ExecuteText(Call& call, const std::string& sql,
                    const arrow::flight::FlightDescriptor& descriptor) {
  return Execute(call, InSession(call, sql), descriptor);
}

std::unique_ptr<arrow::flight::FlightDataStream> FetchRows(Call& call, const std::string& ticket) {
  if (ticket == kNoRows) return SendBatch(arrow::schema(arrow::FieldVector()), nullptr);
  const auto rows = call.shared().tickets.Take(ticket, call.user().id);
  if (!rows) {
    Fail(ErrorCode::kQueryNotFound,
         "There are no rows for this ticket: it has been used, or has expired.");
  }
  return SendRows(rows->schema, [&call, rows] { return NextBatch(call, *rows->query); });
}

arrow::flight::CancelStatus CancelStatement(Call& call, const arrow::flight::FlightInfo& info) {
  using enum arrow::flight::CancelStatus;
  if (info.endpoints().empty()) return kNotCancellable;
  const auto ticket =
      arrow::flight::sql::StatementQueryTicket::Deserialize(info.endpoints()[0].ticket.ticket);
  if (!ticket.ok() || ticket->statement_handle == kNoRows) return kNotCancellable;
  const query::QueryState state =
      call.shared().queries.Cancel(call.user(), ticket->statement_handle).state;
  if (state == query::QueryState::kCancelled) return kCancelled;
  const bool has_ended =
      state == query::QueryState::kSucceeded || state == query::QueryState::kFailed;
  return has_ended ? kNotCancellable : kCancelling;
}

std::shared_ptr<arrow::Schema> DescribeText(Call& call, const std::string& sql) {
  const query::Submission statement = InSession(call, sql);
  return ResultSchema(Describe(call, statement).columns, sql::FindDialect(statement.dialect));
}

std::shared_ptr<arrow::Schema> DescribePrepared(Call& call, const std::string& handle) {
  const auto prepared = EnterPrepared(call, handle);
  return ResultSchema(DescribeUnbound(call, WithValues(call, *prepared, {})).columns,
                      *prepared->dialect);
}

arrow::flight::sql::ActionCreatePreparedStatementResult Prepare(Call& call,
                                                                const std::string& sql) {
  const query::Submission statement = InSession(call, sql);
  const query::Description description = DescribeUnbound(call, statement);
  const auto prepared = std::make_shared<PreparedStatement>();
  prepared->sql = sql;
  prepared->dialect = &sql::FindDialect(statement.dialect);
  prepared->is_read = description.kind.is_read();
  prepared->parameters = description.parameters;
  prepared->transaction = call.transaction();
  if (prepared->parameters.empty()) {
    prepared->bound = std::make_shared<ParameterRows>(std::vector<sql::ParameterValues>(1));
  }
  std::string handle = access::RandomHex(16);
  call.shared().statements.Add(handle, call.user().id, prepared, sql.size());
  const bool lacks_columns = prepared->is_read && description.columns.empty();
  return {.dataset_schema =
              lacks_columns ? nullptr : ResultSchema(description.columns, *prepared->dialect),
          .parameter_schema = ParameterSchema(prepared->parameters, *prepared->dialect),
          .prepared_statement_handle = std::move(handle)};
}

void ClosePrepared(Call& call, const std::string& handle) {
  call.shared().statements.Take(handle, call.user().id);
}

void BindParameters(Call& call, const std::string& handle,
                    arrow::flight::FlightMessageReader& reader) {
  const auto prepared = LoadPrepared(call, handle);
  const auto bind = [&](std::shared_ptr<const ParameterRows> values) {
    call.shared().statements.Resize(handle, prepared->sql.size() + (values ? values->bytes : 0));
    const std::scoped_lock lock(prepared->mutex);
    prepared->bound = std::move(values);
  };
  // A client that overlooks a failure must not run it with the values from before.
  if (!prepared->parameters.empty()) bind(nullptr);
  bind(std::make_shared<ParameterRows>(
      ReadParameters({call, reader}, prepared->parameters, *prepared->dialect)));
}

InfoPtr ExecutePrepared(Call& call, const std::string& handle,
                        const arrow::flight::FlightDescriptor& descriptor) {
  const auto prepared = EnterPrepared(call, handle);
  std::unique_lock lock(prepared->mutex);
  const std::shared_ptr<const ParameterRows> bound = prepared->bound;
  lock.unlock();
  if (!bound) {
    Fail(ErrorCode::kInvalidArgument, "The statement has parameters, and no values for them.");
  }
  if (bound->rows.size() == 1) {
    return Execute(call, WithValues(call, *prepared, bound->rows[0]), descriptor);
  }
  if (prepared->is_read) {
    Fail(ErrorCode::kNotSupported, "A query takes one row of parameters, not {}.",
         bound->rows.size());
  }
  return MakeInfo(arrow::Schema(arrow::FieldVector()), descriptor, kNoRows,
                  RunBatch(call, *prepared, bound->rows));
}

int64_t UpdatePrepared(Call& call, const std::string& handle,
                       arrow::flight::FlightMessageReader& reader) {
  const auto prepared = EnterPrepared(call, handle);
  return RunBatch(call, *prepared,
                  ReadParameters({call, reader}, prepared->parameters, *prepared->dialect).rows);
}

}  // namespace tarn::gateway::flight
