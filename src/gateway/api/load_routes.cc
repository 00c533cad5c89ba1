#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/text.h"
#include "gateway/api/submission.h"
#include "gateway/http/authentication.h"
#include "gateway/http/json_text.h"
#include "gateway/routes.h"
#include "service/platform.h"
#include "service/uploads.h"
#include "sql/dialect.h"

namespace tarn::gateway {
namespace {

class UploadSink final : public BodySink {
 public:
  UploadSink(service::Uploads::Writer writer, std::string name)
      : writer_(std::move(writer)), name_(std::move(name)) {}

  void Write(std::string_view bytes) override {
    writer_.Write(bytes);
    size_ += bytes.size();
  }

  HttpResponse Finish() override {
    return api::Reply({{"id", writer_.Finish()}, {"name", name_}, {"size", size_}}, 201);
  }

 private:
  service::Uploads::Writer writer_;
  std::string name_;
  uint64_t size_ = 0;
};

std::shared_ptr<BodySink> BeginUpload(service::Uploads& uploads, const access::Principal& caller,
                                      const HttpRequest& request) {
  constexpr size_t kMaxNameBytes = 1024;
  const std::string name(request.parameter("name").value_or(""));
  if (name.empty() || name.size() > kMaxNameBytes) {
    Fail(ErrorCode::kInvalidArgument, "Give the file's name, in at most {} bytes, as ?name=.",
         kMaxNameBytes);
  }
  if (AsciiLower(request.header("content-type").value_or("")).starts_with("multipart/")) {
    Fail(ErrorCode::kInvalidArgument, "Send the file itself as the body, and not in a form.");
  }
  const std::string_view length = request.header("content-length").value_or("0");
  uint64_t expected = 0;
  std::from_chars(length.data(), length.data() + length.size(), expected);
  return std::make_shared<UploadSink>(uploads.Begin(caller, name, expected), name);
}

HttpResponse SubmitLoad(query::Queries& queries, service::Uploads& uploads,
                        const access::Principal& caller, const HttpRequest& request) {
  const api::Json body =
      api::ReadObject(request, {"table", "uploads", "options", "dryRun", "dialect", "session",
                                "timeLimitSeconds", "waitSeconds", "client"});
  query::LoadRequest load{.table = api::RequiredText(body, "table"),
                          .dry_run = api::OptionalFlag(body, "dryRun").value_or(false)};
  if (const api::Json options = body.value("options", api::Json()); !options.is_null()) {
    if (!options.is_object() || !HoldsOnlyText(options)) {
      Fail(ErrorCode::kInvalidArgument, "options must be an object of strings.");
    }
    options.get_to(load.options);
  }
  const api::Json ids = body.value("uploads", api::Json());
  if (!ids.is_array() || ids.empty() || !HoldsOnlyText(ids)) {
    Fail(ErrorCode::kInvalidArgument, "uploads must be an array of at least one id.");
  }
  query::Submission submission = api::ReadSubmission(body, "");
  const std::chrono::milliseconds wait = api::ReadWait(body);
  sql::FindDialect(submission.dialect);  // A mistake must not cost the uploads.
  load.files = uploads.Get(caller, ids.get<std::vector<std::string>>(), /*use_up=*/!load.dry_run);
  std::vector<std::string> names;
  names.reserve(load.files.size());
  for (const query::LoadFile& file : load.files) names.push_back(file.name);
  submission.sql = fmt::format("-- {} {} into {}", load.dry_run ? "Dry run of loading" : "Load",
                               Join(names, ", "), load.table);
  submission.load = std::make_shared<const query::LoadRequest>(std::move(load));
  return api::SubmitQuery(queries, caller, std::move(submission), wait);
}

}  // namespace

void AddLoadRoutes(Router& router, service::Platform& platform, query::Queries& queries,
                   service::Uploads& uploads) {
  router.AddStreaming("POST", "/api/v1/uploads", [&](const HttpRequest& request) {
    return BeginUpload(uploads, Authenticate(platform.identities(), request), request);
  });
  router.Add("DELETE", "/api/v1/uploads/{id}", [&](const HttpRequest& request) {
    const access::Principal caller = Authenticate(platform.identities(), request);
    uploads.Get(caller, {request.segment("id")}, /*use_up=*/true);
    return HttpResponse{.status = 204};
  });
  router.Add("POST", "/api/v1/loads", [&](const HttpRequest& request) {
    return SubmitLoad(queries, uploads, Authenticate(platform.identities(), request), request);
  });
}

}  // namespace tarn::gateway
