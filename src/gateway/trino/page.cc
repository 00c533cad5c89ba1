#include "gateway/trino/page.h"

#include <algorithm>

#include "base/error.h"

namespace tarn::gateway::trino {
namespace {

/// A query is one stage of one split, on one node.
std::string StatsJson(const Page& page) {
  const bool is_done = page.next.empty();
  const bool is_queued = !is_done && page.is_queued;
  const bool has_succeeded = is_done && page.error.empty();
  std::string_view state = is_queued ? "QUEUED" : "RUNNING";
  if (is_done) state = has_succeeded ? "FINISHED" : "FAILED";
  const std::string common = fmt::format(
      R"("state":"{}","nodes":1,"totalSplits":1,"queuedSplits":{:d},"runningSplits":{:d},)"
      R"("completedSplits":{:d},"wallTimeMillis":{},"processedRows":{})",
      state, is_queued, !is_queued && !is_done, is_done, page.elapsed_millis, page.rows_given);
  return fmt::format(
      R"({{{0},"queued":{1},"scheduled":{2},"progressPercentage":{3:.1f},"runningPercentage":0.0,)"
      R"("elapsedTimeMillis":{4},"rootStage":{{"stageId":"0",{0},"done":{5},"subStages":[]}}}})",
      common, is_queued, !is_queued, has_succeeded ? 100 : page.progress * 100, page.elapsed_millis,
      is_done);
}

bool FitsInHost(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
         std::string_view(".-_:[]").find(c) != std::string_view::npos;
}

}  // namespace

HttpResponse Page::ToResponse() const {
  std::string json = fmt::format(R"({{"id":"{0}","infoUri":"{1}/api/v1/queries/{0}")", id, origin);
  json.reserve(rows.size() + columns.size() + error.size() + 1024);
  if (!next.empty()) json += fmt::format(R"(,"nextUri":"{}{}")", origin, next);
  if (!columns.empty()) json.append(R"(,"columns":)").append(columns);
  if (!rows.empty()) json.append(R"(,"data":[)").append(rows).append("]");
  json.append(R"(,"stats":)").append(StatsJson(*this));
  if (!error.empty()) json.append(R"(,"error":)").append(error);
  if (!update_type.empty()) json += fmt::format(R"(,"updateType":"{}")", update_type);
  if (update_count) json += fmt::format(R"(,"updateCount":{})", *update_count);
  json += R"(,"warnings":[]})";
  return {.headers = session_changes, .body = std::move(json)};
}

std::string OriginOf(const HttpRequest& request) {
  const std::string_view host = request.header("host").value_or("");
  if (host.empty() || !std::ranges::all_of(host, FitsInHost)) {
    Fail(ErrorCode::kInvalidArgument, "The request needs a Host header that names this server.");
  }
  const bool is_tls =
      request.is_tls || request.header("x-forwarded-proto").value_or("").starts_with("https");
  return fmt::format("{}://{}", is_tls ? "https" : "http", host);
}

}  // namespace tarn::gateway::trino
