#include "cli/remote/remote_session.h"

#include <nlohmann/json.hpp>

#include <utility>

#include "base/text.h"
#include "catalog/catalogs.h"
#include "cli/remote/api_client.h"
#include "cli/remote/uploaded_files.h"
#include "query/format/page.h"
#include "query/statement_kind.h"
#include "sql/parser/parser.h"

namespace tarn::cli {
namespace {

/// How long the server holds a request back, and so how late a Ctrl-C may be passed on.
constexpr double kWaitSeconds = 0.2;
/// The server ends a page sooner if its rows are large.
constexpr int kPageRows = 100'000;

Effect EffectOf(std::string_view statement, const sql::Dialect& dialect) {
  try {
    const query::StatementKind kind = query::KindOf(statement, dialect);
    const bool may_write =
        kind.effect == query::StatementKind::Effect::kWrite || kind.name == "EXECUTE";
    return may_write ? Effect::kChanges : Effect::kReads;
  } catch (const Error&) {
    // JSON cannot carry this. On all else the server has the say, as it may be newer.
    if (FindInvalidUtf8(statement) != std::string::npos) throw;
    return Effect::kChanges;
  }
}

std::string PathOf(const Json& query) {
  return "/queries/" + PercentEncode(query.at("id").get<std::string>());
}

bool HasEnded(const Json& query) {
  return query.at("state") != "queued" && query.at("state") != "running";
}

/// The rows of a query that has succeeded. Holds one page at a time.
class RemoteRows final : public engine::BatchStream {
 public:
  RemoteRows(ApiClient& api, const Json& query)
      : api_(api),
        path_(fmt::format("{}/results?format=arrow&pageSize={}", PathOf(query), kPageRows)) {
    Fetch(path_);
  }

  const std::vector<sql::Field>& columns() const { return page_.columns; }

  std::shared_ptr<arrow::RecordBatch> Next() override {
    while (next_batch_ == page_.batches.size()) {
      if (next_page_token_.empty()) return nullptr;
      Fetch(path_ + "&pageToken=" + PercentEncode(next_page_token_));
    }
    return page_.batches[next_batch_++];
  }

 private:
  void Fetch(const std::string& path) {
    HttpReply reply = api_.Get(path);
    page_ = query::DecodeArrowPage(std::move(reply.body));
    next_batch_ = 0;
    next_page_token_ = reply.header("x-next-page-token");
  }

  ApiClient& api_;
  std::string path_;
  query::Page page_;
  size_t next_batch_ = 0;
  std::string next_page_token_;
};

class RemoteSession final : public SqlSession {
 public:
  RemoteSession(const ServerOptions& server, const sql::Dialect& dialect)
      : api_(server), dialect_(dialect) {}

  query::Result Execute(std::string_view statement, const engine::Control& control) override {
    const Effect effect = EffectOf(statement, dialect_);
    return Run("/queries", RequestFor(statement), effect, control);
  }

  query::Result Load(const query::LoadRequest& load, const engine::Control& control) override {
    // Sending the files counts as the first half.
    const auto half = [&](double start) {
      return engine::Control{control.cancellation, [&control, start](double share) {
                               if (control.on_progress) control.on_progress(start + (share / 2));
                             }};
    };
    UploadedFiles files(api_);
    files.Send(load.files, half(0));
    const Json request = {{"table", load.table},      {"uploads", files.ids()},
                          {"options", load.options},  {"dryRun", load.dry_run},
                          {"dialect", dialect_.name}, {"session", session_}};
    query::Result result =
        Run("/loads", request, load.dry_run ? Effect::kReads : Effect::kChanges, half(0.5));
    if (!load.dry_run) files.Release();
    return result;
  }

  std::vector<std::string> Complete(std::string_view statement, std::string_view prefix) override {
    Json request = RequestFor(statement);
    request["prefix"] = prefix;
    return api_.Send("POST", "/complete", request, Effect::kReads).at("names");
  }

  const sql::Dialect& dialect() const override { return dialect_; }

  std::string place() const override {
    return session_.value("catalog", std::string(catalog::kDefaultCatalog)) + "." +
           session_.value("database", std::string(catalog::kDefaultDatabase));
  }

  std::string time_zone() const override { return session_.value("timeZone", "UTC"); }

 private:
  Json RequestFor(std::string_view statement) const {
    return {{"sql", statement}, {"dialect", dialect_.name}, {"session", session_}};
  }

  query::Result Run(const std::string& path, Json request, Effect effect,
                    const engine::Control& control) {
    request["waitSeconds"] = kWaitSeconds;
    const Json query = Follow(api_.Send("POST", path, request, effect), effect, control);
    if (query.at("state") != "succeeded") throw ErrorFromJson(query.at("error"));
    session_ = query.at("session");

    query::Result result{.is_query = effect == Effect::kReads};
    if (const Json& count = query.at("affectedRows"); !count.is_null()) {
      result.affected_rows = count.get<int64_t>();
    }
    if (query.at("columns").empty()) return result;
    try {
      auto rows = std::make_unique<RemoteRows>(api_, query);
      result.columns = rows->columns();
      result.rows = std::move(rows);
    } catch (const Error& error) {
      if (effect == Effect::kReads) throw;
      Fail(error.code(), "The statement succeeded, but its result is lost. {}", error.what());
    }
    return result;
  }

  /// Waits for the end even after a cancellation, since a write may commit all the same.
  Json Follow(Json query, Effect effect, const engine::Control& control) {
    const std::string path = PathOf(query);
    bool has_cancelled = false;
    try {
      while (!HasEnded(query)) {
        if (control.on_progress) control.on_progress(query.at("progress").get<double>());
        const bool cancels = control.cancellation != nullptr && control.cancellation->cancelled();
        query = cancels && !std::exchange(has_cancelled, true)
                    ? api_.Send("POST", path + "/cancel", nullptr, Effect::kReads)
                    : api_.GetJson(fmt::format("{}?waitSeconds={}", path, kWaitSeconds));
      }
      return query;
    } catch (const Error& error) {
      if (effect == Effect::kReads) throw;
      Fail(ErrorCode::kCommitUnknown,
           "{} It is unknown whether the change was made: check before you repeat it. The query's "
           "id is {}.",
           error.what(), query.at("id").get<std::string>());
    }
  }

  ApiClient api_;
  const sql::Dialect& dialect_;
  /// As the last statement that succeeded left it.
  Json session_ = Json::object();
};

}  // namespace

std::unique_ptr<SqlSession> OpenRemoteSession(const ServerOptions& server,
                                              const sql::Dialect& dialect) {
  return std::make_unique<RemoteSession>(server, dialect);
}

}  // namespace tarn::cli
