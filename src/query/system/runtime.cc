#include "query/system/runtime.h"

#include <arrow/record_batch.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "base/text.h"
#include "engine/stream_source.h"
#include "query/history/queries.h"
#include "query/procedure_arguments.h"
#include "query/system/listed_table.h"
#include "query/system/system_catalog.h"

namespace tarn::query {
namespace {

Queries& RequireServer(Queries* queries) {
  if (queries == nullptr) {
    Fail(ErrorCode::kNotSupported, "Only a server has system.runtime. Connect with --server.");
  }
  return *queries;
}

const char* TrinoStateName(QueryState state) {
  if (state == QueryState::kQueued) return "QUEUED";
  if (state == QueryState::kRunning) return "RUNNING";
  return state == QueryState::kSucceeded ? "FINISHED" : "FAILED";
}

engine::Row QueryRow(const QueryRecord& query) {
  const engine::Cell none;
  return {query.id,
          TrinoStateName(query.state),
          query.user,
          query.sql,
          query.dialect,
          query.progress,
          query.submitted,
          query.finished ? engine::Cell(*query.finished) : none,
          query.error ? engine::Cell(std::string(ErrorCodeName(query.error->code()))) : none,
          query.error ? engine::Cell(query.error->what()) : none};
}

class HistoryStream final : public engine::BatchStream {
 public:
  HistoryStream(Queries& queries, access::Principal user, const std::vector<size_t>& wanted)
      : queries_(queries), user_(std::move(user)), wanted_(wanted.begin(), wanted.end()) {}

  std::shared_ptr<arrow::RecordBatch> Next() override {
    constexpr size_t kQueriesPerPage = 256;
    if (!has_more_) return nullptr;
    const HistoryPage page = queries_.List(user_, before_, kQueriesPerPage);
    has_more_ = page.has_more;
    if (has_more_) before_ = page.queries.back().id;
    engine::BatchBuilder builder(QueriesColumns());
    for (const QueryRecord& query : page.queries) builder.Append(QueryRow(query));
    return builder.Finish()->SelectColumns(wanted_).ValueOrDie();
  }

 private:
  Queries& queries_;
  const access::Principal user_;
  const std::vector<int> wanted_;
  std::string before_;
  bool has_more_ = true;
};

}  // namespace

std::vector<sql::Field> QueriesColumns() {
  return DeclareColumns(
      "query_id, state, user, query, dialect, progress double, created timestamp, end timestamp, "
      "error_code, error_message");
}

std::shared_ptr<engine::Source> OpenQueries(const Context& context, std::string name) {
  const auto open = [queries = context.catalogs.queries(), user = context.catalogs.principal()](
                        const std::vector<size_t>& wanted, const Cancellation*) {
    return std::make_unique<HistoryStream>(RequireServer(queries), user, wanted);
  };
  return engine::MakeStreamSource(std::move(name), QueriesColumns(), {{open}});
}

bool IsKillQuery(const sql::ast::Name& procedure) {
  constexpr std::array<std::string_view, 3> kName = {kSystemCatalog, kRuntimeDatabase,
                                                     "kill_query"};
  return std::ranges::equal(procedure.parts, kName, SameName);
}

void KillQuery(const Context& context, const sql::ast::CallProcedure& call) {
  constexpr auto kParameters =
      std::to_array<Parameter>({{.name = "query_id"}, {.name = "message", .required = false}});
  const ProcedureArguments arguments(context, call, kParameters);
  const std::string& id = arguments.text("query_id");
  const access::Principal& user = context.catalogs.principal();
  Queries& queries = RequireServer(context.catalogs.queries());
  const bool had_ended = queries.Get(user, id).finished.has_value();
  // One that counts as lost may still be running.
  const QueryRecord query = queries.Cancel(user, id);
  if (had_ended || (query.finished && query.state != QueryState::kCancelled)) {
    Fail(ErrorCode::kConflict, "Query {} is not running: its state is {}.", id,
         QueryStateName(query.state));
  }
}

}  // namespace tarn::query
