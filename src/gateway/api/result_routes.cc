#include <arrow/array/array_base.h>
#include <arrow/record_batch.h>

#include <charconv>
#include <cstdlib>
#include <utility>

#include "base/calendar.h"
#include "base/display.h"
#include "gateway/api/json.h"
#include "gateway/api/query_routes.h"
#include "query/format/cells.h"
#include "query/format/result_file.h"
#include "query/format/values.h"
#include "query/history/queries.h"
#include "sql/dialect.h"

namespace tarn::gateway::api {
namespace {

/// Like "+05:30", with seconds if it has any. Nothing for 0.
void AppendZoneOffset(int64_t micros, std::string& out) {
  if (micros == 0) return;
  const int64_t seconds = std::abs(micros) / kMicrosPerSecond;
  out += fmt::format("{}{:02}:{:02}", micros < 0 ? '-' : '+', seconds / 3600, seconds / 60 % 60);
  if (seconds % 60 != 0) out += fmt::format(":{:02}", seconds % 60);
}

/// Written as text, since a JSON tree would change how numbers are spelt, and merge map keys.
std::string PageText(const query::ResultPage& result, bool as_strings) {
  const sql::Dialect& dialect = sql::FindDialect(result.dialect);
  const TimeZone zone = as_strings ? TimeZone::Get(result.time_zone) : TimeZone();
  const std::vector<sql::Field>& columns = result.page.columns;
  std::string out = R"({"columns":[)";
  for (const sql::Field& column : columns) {
    out += out.ends_with('[') ? R"({"name":)" : R"(,{"name":)";
    AppendJsonString(column.name, out);
    out += R"(,"type":)";
    AppendJsonString(dialect.type_text(column.type), out);
    out += '}';
  }
  out += R"(],"rows":[)";
  std::string cell;
  for (const auto& batch : result.page.batches) {
    const auto& arrays = batch->columns();
    for (int64_t row = 0; row < batch->num_rows(); ++row) {
      out += out.ends_with('[') ? "[" : ",[";
      for (size_t i = 0; i < arrays.size(); ++i) {
        if (i > 0) out += ',';
        const sql::DataType& type = columns[i].type;
        if (as_strings && !arrays[i]->IsNull(row)) {
          cell.clear();
          query::AppendCellText(*arrays[i], row, type, zone, cell);
          // When clocks go back, two instants have the same reading.
          if (type.is(sql::TypeKind::kTimestamp)) {
            AppendZoneOffset(zone.OffsetAt(query::IntegerAt(*arrays[i], row, type)), cell);
          }
          AppendJsonString(cell, out);
        } else {
          query::AppendJson(*arrays[i], row, type, out);
        }
      }
      out += ']';
    }
  }
  out += R"(],"nextPageToken":)";
  out += result.next_row ? fmt::format(R"("{}"}})", *result.next_row) : "null}";
  return out;
}

}  // namespace

HttpResponse GetResults(query::Queries& queries, const access::Principal& caller,
                        const HttpRequest& request) {
  const std::string_view format = request.parameter("format").value_or("json");
  if (format != "json" && format != "text" && format != "arrow") {
    Fail(ErrorCode::kInvalidArgument, "format must be json, text or arrow.");
  }
  const std::string_view token = request.parameter("pageToken").value_or("");
  int64_t first_row = 0;
  const auto [end, failure] = std::from_chars(token.begin(), token.end(), first_row);
  if (!token.empty() && (failure != std::errc() || end != token.end())) {
    Fail(ErrorCode::kInvalidArgument, "pageToken is not one that a page gave.");
  }
  const query::ResultPage result =
      queries.Fetch(caller, request.segment("id"), first_row,
                    IntegerParameter(request, "pageSize", 1, 1'000'000).value_or(1000));
  if (format != "arrow") return {.body = PageText(result, /*as_strings=*/format == "text")};
  HttpResponse response{.content_type = "application/vnd.apache.arrow.stream",
                        .body = query::EncodeArrowPage(result.page)};
  if (result.next_row) {
    response.headers.emplace_back("X-Next-Page-Token", std::to_string(*result.next_row));
  }
  return response;
}

HttpResponse DownloadResults(query::Queries& queries, const access::Principal& caller,
                             const HttpRequest& request) {
  const std::string_view format = request.parameter("format").value_or("csv");
  if (format != "csv" && format != "parquet") {
    Fail(ErrorCode::kInvalidArgument, "format must be csv or parquet.");
  }
  const std::string id = request.segment("id");
  query::WholeResult result = queries.Download(caller, id);
  HttpResponse response{
      .headers = {{"Content-Disposition", fmt::format(R"(attachment; filename="result-{}.{}")",
                                                      id.substr(0, id.find('-')), format)}}};
  if (format == "csv") {
    response.content_type = "text/csv; charset=utf-8";
    response.stream = query::MakeCsvFile(std::move(result.columns), TimeZone::Get(result.time_zone),
                                         std::move(result.rows));
  } else {
    response.content_type = "application/vnd.apache.parquet";
    response.stream = query::MakeParquetFile(result.columns, std::move(result.rows));
  }
  return response;
}

}  // namespace tarn::gateway::api
