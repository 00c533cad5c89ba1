#include "query/saved_session.h"

#include <nlohmann/json.hpp>

#include <stdexcept>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/time_zone.h"
#include "query/format/field_json.h"
#include "query/views.h"
#include "sql/dialect.h"

namespace tarn::query {
namespace {

using nlohmann::json;

constexpr size_t kMaxStateBytes = size_t{1} << 20;
constexpr size_t kMaxNameBytes = 4096;

void CheckStateSize(const std::string& state) {
  if (state.size() <= kMaxStateBytes) return;
  Fail(ErrorCode::kLimitExceeded,
       "On a server, a session's temporary views and prepared statements may take 1 MiB together. "
       "Drop some, or use stored views.");
}

std::string CheckedName(std::string_view what, std::string name) {
  if (name.size() > kMaxNameBytes || name.find('\0') != std::string::npos) {
    Fail(ErrorCode::kInvalidArgument, "The session's {} is not a name.", what);
  }
  return name;
}

void RequireIntact(bool condition) {
  if (!condition) throw std::invalid_argument("not a session's state");
}

json ViewToJson(const sql::View& view) {
  return {{"name", view.name.at(0)},
          {"text", view.text},
          {"dialect", view.dialect->name},
          {"catalog", view.catalog},
          {"database", view.database},
          {"columns", FieldsToJson(view.columns)},
          {"queryColumns", view.query_column_names}};
}

sql::View ViewFromJson(const json& saved) {
  const auto text = [&](const char* field) { return saved.at(field).get<std::string>(); };
  // A name of one part, so that it cannot pass for a stored view.
  sql::View view{.name = {text("name")},
                 .text = text("text"),
                 .dialect = &sql::FindDialect(text("dialect")),
                 .catalog = CheckedName("catalog", text("catalog")),
                 .database = CheckedName("database", text("database")),
                 .columns = FieldsFromJson(saved.at("columns")),
                 .query_column_names = saved.at("queryColumns").get<std::vector<std::string>>()};
  RequireIntact(!view.columns.empty() && view.columns.size() == view.query_column_names.size());
  // The binder relies on a column that says it is never NULL.
  view.columns = AllNullable(std::move(view.columns));
  return view;
}

void ReadState(const std::string& text, SessionState& state) {
  const json saved = json::parse(text);
  const json& views = saved.at("views");
  RequireIntact(saved.size() == 2 + saved.count("prepared") + saved.count("recursionLimit") +
                                    saved.count("transaction") + saved.count("timeLimit") &&
                views.is_array());
  if (saved.contains("recursionLimit")) {
    state.environment.recursion_limit = saved.at("recursionLimit").get<int>();
    RequireIntact(state.environment.recursion_limit > 0);
  }
  if (saved.contains("timeLimit")) {
    state.time_limit_seconds = saved.at("timeLimit").get<int64_t>();
    RequireIntact(state.time_limit_seconds > 0);
  }
  if (saved.contains("prepared")) saved.at("prepared").get_to(state.prepared_statements);
  if (saved.contains("transaction")) saved.at("transaction").get_to(state.transaction);
  state.dynamic_overwrite = saved.at("dynamicOverwrite").get<bool>();
  for (const json& entry : views) {
    sql::View view = ViewFromJson(entry);
    std::string key = FoldName(view.name[0]);
    RequireIntact(state.temporary_views.emplace(std::move(key), std::move(view)).second);
  }
}

}  // namespace

SavedSession SaveSession(const SessionState& state) {
  SavedSession saved{state.environment.catalog, state.environment.database,
                     state.environment.time_zone};
  if (!state.dynamic_overwrite && state.temporary_views.empty() &&
      state.prepared_statements.empty() && state.transaction.empty() &&
      !state.environment.recursion_limit && !state.time_limit_seconds) {
    return saved;
  }
  json views = json::array();
  for (const auto& entry : state.temporary_views) views.push_back(ViewToJson(entry.second));
  json all = {{"dynamicOverwrite", state.dynamic_overwrite}, {"views", std::move(views)}};
  if (!state.prepared_statements.empty()) all["prepared"] = state.prepared_statements;
  if (const auto limit = state.environment.recursion_limit) all["recursionLimit"] = *limit;
  if (!state.transaction.empty()) all["transaction"] = state.transaction;
  if (state.time_limit_seconds) all["timeLimit"] = *state.time_limit_seconds;
  saved.state = JsonText(all);
  CheckStateSize(saved.state);
  return saved;
}

SessionState RestoreSession(const SavedSession& saved) {
  SessionState state{.environment = {.catalog = CheckedName("catalog", saved.catalog),
                                     .database = CheckedName("database", saved.database)}};
  if (!saved.time_zone.empty()) {
    state.environment.time_zone = TimeZone::Get(CheckedName("time zone", saved.time_zone)).name();
  }
  if (saved.state.empty()) return state;
  CheckStateSize(saved.state);
  try {
    ReadState(saved.state, state);
  } catch (const std::exception&) {
    Fail(ErrorCode::kInvalidArgument,
         "The session's state is malformed. Send it back as the last query gave it, or leave it "
         "out to start a new session.");
  }
  return state;
}

}  // namespace tarn::query
