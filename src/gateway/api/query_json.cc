#include "gateway/api/query_json.h"

#include <nlohmann/json.hpp>

#include <utility>

namespace tarn::gateway::api {
namespace {

Json SessionObject(const query::SavedSession& session) {
  return {{"catalog", session.catalog},
          {"database", session.database},
          {"timeZone", session.time_zone},
          {"state", session.state}};
}

Json ScannedObject(const engine::ScanCounts& scanned) {
  return {{"filesRead", scanned.read.files},
          {"filesSkipped", scanned.skipped.files},
          {"bytesRead", scanned.read.bytes},
          {"bytesSkipped", scanned.skipped.bytes}};
}

}  // namespace

Json QueryObject(const query::QueryRecord& record) {
  Json columns = Json::array();
  for (const auto& [name, type] : record.columns) {
    columns.push_back({{"name", name}, {"type", type}});
  }
  return {{"id", record.id},
          {"user", record.user},
          {"sql", record.sql},
          {"dialect", record.dialect},
          {"protocol", record.protocol.empty() ? Json() : Json(record.protocol)},
          {"client", record.client.empty() ? Json() : Json(record.client)},
          {"state", query::QueryStateName(record.state)},
          {"progress", record.progress},
          {"submitted", TimeText(record.submitted)},
          {"started", record.started ? Json(TimeText(*record.started)) : Json()},
          {"finished", record.finished ? Json(TimeText(*record.finished)) : Json()},
          {"columns", std::move(columns)},
          {"rowCount", record.row_count ? Json(*record.row_count) : Json()},
          {"affectedRows", record.affected_rows ? Json(*record.affected_rows) : Json()},
          {"scanned", record.scanned ? ScannedObject(*record.scanned) : Json()},
          {"error", record.error ? ErrorObject(*record.error) : Json()},
          {"session", record.session ? SessionObject(*record.session) : Json()}};
}

}  // namespace tarn::gateway::api
