#include "query/session.h"

#include <chrono>
#include <utility>

#include "base/clock.h"
#include "base/overloaded.h"
#include "base/text.h"
#include "base/time_zone.h"
#include "engine/profile.h"
#include "query/completion.h"
#include "query/definitions.h"
#include "query/describe_statement.h"
#include "query/inspection.h"
#include "query/load/load.h"
#include "query/many_rows.h"
#include "query/planner.h"
#include "query/prepared.h"
#include "query/procedures.h"
#include "query/session_properties.h"
#include "query/system/system_catalog.h"
#include "query/transactions.h"
#include "query/views.h"
#include "query/writes.h"
#include "sql/parser/parser.h"

namespace tarn::query {
namespace {

constexpr std::chrono::seconds kDescribingTime(5);

Result Select(const Context& context, const sql::ast::Query& query) {
  engine::Plan plan = Planner(context).Query(query);
  Result result{.columns = plan.columns, .is_query = true};
  result.rows = context.engine.Run(std::move(plan), context.control);
  return result;
}

/// The catalog and the database that USE chooses.
std::pair<std::string, std::string> Choose(const Context& context, const sql::ast::Use& use) {
  using Target = sql::ast::Use::Target;
  const std::vector<std::string>& parts = use.name.parts;
  const auto means_database = [&] {
    if (use.target != Target::kAny) return use.target == Target::kDatabase;
    // Trino itself takes a single name only for a schema, so there that comes first.
    if (context.dialect.syntax != sql::Syntax::kTrino) return false;
    const auto current = context.catalogs.Find(context.environment.catalog);
    if (!current) return false;
    try {
      current->LoadDatabase(parts[0]);
      return true;
    } catch (const Error& error) {
      // An outside catalog that is down must not keep the session from leaving it.
      using enum ErrorCode;
      if (error.code() != kDatabaseNotFound && error.code() != kCatalogUnavailable) throw;
      return false;
    }
  };
  if (parts.size() == 1 && !means_database()) {
    const auto catalog = use.target == Target::kCatalog ? context.catalogs.Load(parts[0])
                                                        : context.catalogs.Find(parts[0]);
    const bool is_system = catalog && catalog->name() == kSystemCatalog;
    if (catalog && !is_system) return {catalog->name(), std::string(catalog::kDefaultDatabase)};
    // Otherwise it is the database of that name.
    if (use.target == Target::kCatalog) return {catalog->name(), catalog->ListDatabases().front()};
  }
  const DatabaseName name = context.ResolveDatabase(use.name);
  return {name.catalog->name(), name.catalog->LoadDatabase(name.database).name};
}

Result Dispatch(const Context& context, Transactions& transactions,
                const sql::ast::Statement& statement) {
  const StatementKind kind = KindOf(statement);
  // What EXECUTE holds comes here in its turn.
  const bool is_execute = std::holds_alternative<sql::ast::Execute>(statement.node);
  if (!is_execute && kind.effect != StatementKind::Effect::kTransaction) {
    CheckTransactionAllows(context, kind);
  }
  sql::Environment& environment = context.state.environment;
  Result result = std::visit(
      Overloaded{[&](const sql::ast::QueryPtr& query) { return Select(context, *query); },
                 [&](const sql::ast::Use& use) {
                   std::tie(environment.catalog, environment.database) =
                       At(use.name.position, [&] { return Choose(context, use); });
                   return Result();
                 },
                 [&](const sql::ast::SetTimeZone& set) {
                   const auto find = [&] {
                     const std::string& local = context.state.local_time_zone;
                     if (!set.zone && local.empty()) return TimeZone::Local();
                     return TimeZone::Get(set.zone.value_or(local));
                   };
                   environment.time_zone = At(set.position, find).name();
                   return Result();
                 },
                 [&](const sql::ast::Execute& execute) {
                   return Execute(context, execute, [&](const sql::ast::Statement& inner) {
                     return Dispatch(context, transactions, inner);
                   });
                 },
                 [&](const sql::ast::TransactionControl& control) {
                   return Run(context, transactions, control);
                 },
                 [&](const auto& other) { return Run(context, other); }},
      statement.node);
  if (!is_execute) result.kind = kind;
  return result;
}

/// What one statement reaches data through. It lasts until the statement's rows are fetched.
struct Passage final : engine::BatchStream {
  Passage(const Backend& backend, access::Principal user, const std::string& query_id)
      : gate(backend.authority, std::move(user), {.protocol = "sql", .id = query_id}),
        discretion(std::make_shared<Discretion>(query_id)),
        catalogs(gate, *discretion, &backend),
        engine(backend.engine, discretion) {}

  Context Enter(Transactions& transactions, const sql::Dialect& dialect, SessionState& state,
                const engine::Control& control = {}) {
    // No policy applies now, but some may once the user is no longer an admin.
    if (control.profile != nullptr && gate.principal().admin) control.profile->KeepForAdmins();
    transaction = transactions.Find(gate.principal().id, state.transaction);
    return {catalogs, engine, dialect, state.environment, state, control, transaction.get()};
  }

  std::shared_ptr<arrow::RecordBatch> Next() override { return rows->Next(); }

  access::Gate gate;
  std::shared_ptr<Discretion> discretion;
  StatementCatalogs catalogs;
  DiscreetEngine engine;
  std::shared_ptr<Transaction> transaction;
  std::unique_ptr<BatchStream> rows;
};

}  // namespace

Session::Session(const Backend& backend, const sql::Dialect& dialect, access::Principal caller,
                 SessionState state)
    : backend_(backend), caller_(std::move(caller)), dialect_(dialect), state_(std::move(state)) {
  if (backend_.transactions == nullptr) {
    own_transactions_ = std::make_shared<Transactions>();
    backend_.transactions = own_transactions_.get();
  }
  sql::Environment& environment = state_.environment;
  if (environment.catalog.empty()) environment.catalog = catalog::kDefaultCatalog;
  if (environment.database.empty()) environment.database = catalog::kDefaultDatabase;
}

const access::Principal& Session::Refresh() {
  access::Principal user;
  try {
    user = backend_.identities.Load(caller_.name);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kResourceNotFound) throw;
  }
  if (user.name.empty() || user.id != caller_.id) {
    Fail(ErrorCode::kPermissionDenied, "The user {} has been deleted.", caller_.name);
  }
  user.borrowed = caller_.borrowed;
  user.viewer = caller_.viewer;
  state_.environment.user = user.name;
  state_.environment.groups = user.groups;
  state_.environment.now_micros = SystemClock().NowMicros();
  caller_ = std::move(user);
  return caller_;
}

Result Session::Execute(std::string_view statement, const engine::Control& control,
                        const std::string& query_id, const sql::ParameterValues& values,
                        std::span<const sql::ParameterValues> more_rows) {
  const sql::ast::Statement parsed = more_rows.empty()
                                         ? sql::Parse(statement, dialect_, values)
                                         : ParseManyRows(statement, dialect_, values, more_rows);
  auto passage = std::make_unique<Passage>(backend_, Refresh(), query_id);
  const Context context = passage->Enter(*backend_.transactions, dialect_, state_, control);
  Result result = passage->discretion->Run(
      Discretion::Stage::kAny, [&] { return Dispatch(context, *backend_.transactions, parsed); });
  state_.supplied_rows.reset();
  if (result.rows) {
    passage->rows = std::move(result.rows);
    result.rows = std::move(passage);
  }
  if (const auto count = result.affected_rows; count && dialect_.writes_give_row_count) {
    Result counted = MakeResult({{"rows", sql::TypeKind::kBigInt}}, {{*count}});
    result.columns = std::move(counted.columns);
    result.rows = std::move(counted.rows);
  }
  return result;
}

Description Session::Describe(std::string_view statement, const sql::ParameterValues& values) {
  Passage passage(backend_, Refresh(), "");
  // Binding may run a subquery, as after AS OF, and nothing else would stop that here.
  const auto deadline = std::chrono::steady_clock::now() + kDescribingTime;
  const auto keep_time = [&](double /*share*/) {
    if (std::chrono::steady_clock::now() < deadline) return;
    Fail(ErrorCode::kTimeLimit,
         "The statement cannot be prepared, as that takes a value which was not computed within "
         "{} s. Compute the value first, and put it into the statement.",
         kDescribingTime.count());
  };
  const Context context =
      passage.Enter(*backend_.transactions, dialect_, state_, {.on_progress = keep_time});
  return passage.discretion->Run(Discretion::Stage::kAny, [&] {
    return DescribeStatement(context, statement, values, [&](const sql::ast::Statement& read) {
      return Dispatch(context, *backend_.transactions, read);
    });
  });
}

Result Session::Load(const LoadRequest& request, const engine::Control& control,
                     const std::string& query_id) {
  Passage passage(backend_, Refresh(), query_id);
  const Context context = passage.Enter(*backend_.transactions, dialect_, state_, control);
  const StatementKind kind{StatementKind::Effect::kWrite, "COPY"};
  CheckTransactionAllows(context, kind);
  Result result =
      passage.discretion->Run(Discretion::Stage::kAny, [&] { return Run(context, request); });
  result.kind = kind;
  return result;
}

std::vector<std::string> Session::Complete(std::string_view statement, std::string_view prefix) {
  Passage passage(backend_, Refresh(), "");
  return CompleteName({passage.catalogs, passage.engine, dialect_, state_.environment, state_},
                      statement, prefix);
}

}  // namespace tarn::query
