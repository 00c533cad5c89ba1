#include "query/history/query_record.h"

#include <nlohmann/json.hpp>

#include <charconv>

#include "base/display.h"
#include "metastore/query_store.h"
#include "query/format/field_json.h"
#include "query/history/executed_plan.h"

namespace tarn::query {
namespace {

using nlohmann::json;

constexpr size_t kTimeDigits = 14;
constexpr size_t kServerDigits = 16;

std::string CutAfter(std::string_view text, size_t end) {
  if (text.size() <= end) return std::string(text);
  while (end > 0 && ContinuesCharacter(text[end])) --end;
  return std::string(text.substr(0, end)) + "…";
}

std::optional<int64_t> OptionalNumber(const json& object, const char* field) {
  if (!object.contains(field)) return std::nullopt;
  return object.at(field).get<int64_t>();
}

Error ErrorFromJson(const json& error) {
  std::optional<Position> position;
  if (error.contains("offset")) position = Position{error.at("offset").get<size_t>()};
  return {ErrorCodeNamed(error.at("code").get<std::string>()),
          error.at("message").get<std::string>(), position};
}

}  // namespace

std::string_view QueryStateName(QueryState state) {
  switch (state) {
    case QueryState::kQueued:
      return "queued";
    case QueryState::kRunning:
      return "running";
    case QueryState::kSucceeded:
      return "succeeded";
    case QueryState::kCancelled:
      return "cancelled";
    case QueryState::kFailed:
      break;
  }
  return "failed";
}

std::optional<QueryState> FindQueryState(std::string_view name) {
  using enum QueryState;
  for (const QueryState state : {kQueued, kRunning, kSucceeded, kFailed, kCancelled}) {
    if (QueryStateName(state) == name) return state;
  }
  return std::nullopt;
}

std::string CutForHistory(std::string_view text) { return CutAfter(text, size_t{64} << 10); }

std::string ClientLabel(std::string_view text) { return CutAfter(Printable(text), 128); }

std::string MakeQueryId(int64_t submitted, int64_t server) {
  return fmt::format("{:0{}x}-{:0{}x}", submitted, kTimeDigits, server, kServerDigits);
}

std::optional<int64_t> TimeOfQueryId(std::string_view id) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  if (id.size() != kTimeDigits + 1 + kServerDigits || id[kTimeDigits] != '-' ||
      id.find_first_not_of(kDigits) != kTimeDigits || id.find_last_not_of(kDigits) != kTimeDigits) {
    return std::nullopt;
  }
  int64_t time = 0;
  std::from_chars(id.data(), id.data() + id.size(), time, 16);
  return time;
}

metastore::StoredQuery ToStored(const QueryRecord& record) {
  json document = {{"user", record.user},           {"sql", record.sql},
                   {"dialect", record.dialect},     {"state", QueryStateName(record.state)},
                   {"submitted", record.submitted}, {"columns", json::array()}};
  for (const auto& [name, type] : record.columns) {
    document["columns"].push_back({{"name", name}, {"type", type}});
  }
  document["protocol"] = record.protocol;
  document["client"] = record.client;
  document["profileForAdmins"] = record.is_profile_for_admins;
  if (record.started) document["started"] = *record.started;
  if (record.scanned) {
    const auto& [read, skipped] = *record.scanned;
    document["scanned"] = {{"filesRead", read.files},
                           {"bytesRead", read.bytes},
                           {"filesSkipped", skipped.files},
                           {"bytesSkipped", skipped.bytes}};
  }
  if (record.row_count) document["rowCount"] = *record.row_count;
  if (record.affected_rows) document["affectedRows"] = *record.affected_rows;
  if (const auto& error = record.error) {
    document["error"] = {{"code", ErrorCodeName(error->code())}, {"message", error->what()}};
    if (error->position()) document["error"]["offset"] = error->position()->offset;
  }
  metastore::StoredQuery stored{.id = record.id,
                                .user_id = record.user_id,
                                .finished = record.finished.has_value(),
                                .ends = record.finished.value_or(0),
                                .progress = record.progress,
                                .document = JsonText(document)};
  stored.details = {.user = record.user,
                    .state = std::string(QueryStateName(record.state)),
                    .protocol = record.protocol,
                    .client = record.client,
                    .text = record.sql,
                    .plan = record.plan ? PlanJson(*record.plan) : ""};
  if (const auto& session = record.session) {
    stored.session = JsonText({{"catalog", session->catalog},
                               {"database", session->database},
                               {"timeZone", session->time_zone},
                               {"state", session->state}});
  }
  return stored;
}

QueryRecord FromStored(const metastore::StoredQuery& stored, int64_t now) {
  const auto text = [](const json& object, const char* field) {
    return object.at(field).get<std::string>();
  };
  const json document = json::parse(stored.document);
  // A state that only a newer Tarn knows is a failure.
  const QueryState state = FindQueryState(text(document, "state")).value_or(QueryState::kFailed);
  QueryRecord record{.id = stored.id,
                     .user_id = stored.user_id,
                     .user = text(document, "user"),
                     .sql = text(document, "sql"),
                     .dialect = text(document, "dialect"),
                     .protocol = document.value("protocol", ""),
                     .client = document.value("client", ""),
                     .state = state,
                     .progress = stored.progress,
                     .submitted = document.at("submitted").get<int64_t>(),
                     .started = OptionalNumber(document, "started"),
                     .is_profile_for_admins = document.value("profileForAdmins", true),
                     .row_count = OptionalNumber(document, "rowCount"),
                     .affected_rows = OptionalNumber(document, "affectedRows")};
  for (const json& column : document.at("columns")) {
    record.columns.push_back({text(column, "name"), text(column, "type")});
  }
  if (document.contains("scanned")) {
    const auto count = [&](const char* field) {
      return document.at("scanned").at(field).get<int64_t>();
    };
    record.scanned = {.read = {count("filesRead"), count("bytesRead")},
                      .skipped = {count("filesSkipped"), count("bytesSkipped")}};
  }
  if (document.contains("error")) record.error = ErrorFromJson(document.at("error"));
  if (!stored.session.empty()) {
    const json session = json::parse(stored.session);
    record.session = {text(session, "catalog"), text(session, "database"),
                      text(session, "timeZone"), text(session, "state")};
  }
  const bool is_lost = !stored.finished && stored.ends < now;
  if (stored.finished || is_lost) record.finished = stored.ends;
  if (is_lost) {
    record.state = QueryState::kFailed;
    record.error = Error(ErrorCode::kCommitUnknown,
                         "The server that ran this query has died or lost the metastore. If the "
                         "statement is a write, it may or may not have committed: check before you "
                         "run it again.");
  }
  return record;
}

}  // namespace tarn::query
