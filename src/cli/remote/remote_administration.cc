#include <nlohmann/json.hpp>

#include "base/text.h"
#include "cli/administration.h"
#include "cli/remote/api_client.h"
#include "cli/script_decoder.h"

namespace tarn::cli {
namespace {

ChangeReport ReadReport(const Json& change) {
  return {change.at("kind"), change.at("name"), change.at("change"), change.at("difference")};
}

storage::CheckOutcome OutcomeOf(const Json& word) {
  if (word == "passed") return storage::CheckOutcome::kPassed;
  return word == "skipped" ? storage::CheckOutcome::kSkipped : storage::CheckOutcome::kFailed;
}

std::string UserPath(const std::string& user) { return "/users/" + PercentEncode(user); }

std::string ResourcePath(const std::string& kind, const std::optional<std::string>& name) {
  return "/resources/" + PercentEncode(kind) + (name ? "/" + PercentEncode(*name) : "");
}

std::string AsUtf8(const std::string& bytes) {
  ScriptDecoder decoder;
  const std::string start = decoder.Decode(bytes);
  return start + decoder.Decode({});
}

/// The values that `text` refers to, which only this machine can read.
Json ReadReferenceValues(const std::string& text, const std::string& origin,
                         const service::References& references) {
  Json values = {{"env", Json::object()}, {"file", Json::object()}};
  const auto recording = [&values](const char* form, const auto& read) {
    return [&values, form, &read](const std::string& name) {
      Secret value = read(name);
      if (FindInvalidUtf8(value.Reveal()) != std::string::npos) {
        Fail(ErrorCode::kInvalidArgument, "The value is not UTF-8 text.");
      }
      values[form][name] = value.Reveal();
      return value;
    };
  };
  service::VisitReferences(
      text, origin,
      {.env = recording("env", references.env), .file = recording("file", references.file)});
  return values;
}

class RemoteAdministration final : public Administration {
 public:
  explicit RemoteAdministration(const ServerOptions& options) : api_(options) {}

  Caller caller() override { return api_.caller(); }

  std::vector<ChangeReport> Apply(const std::string& text, const std::string& origin,
                                  const service::References& references, bool dry_run) override {
    const Json request = {{"text", AsUtf8(text)},
                          {"origin", origin},
                          {"dryRun", dry_run},
                          {"references", ReadReferenceValues(text, origin, references)}};
    const Json reply =
        api_.Send("POST", "/apply", request, dry_run ? Effect::kReads : Effect::kChanges);
    std::vector<ChangeReport> reports;
    for (const Json& change : reply.at("changes")) reports.push_back(ReadReport(change));
    return reports;
  }

  std::string Get(const std::string& kind, const std::optional<std::string>& name) override {
    return api_.Get(ResourcePath(kind, name) + "?format=yaml").body;
  }

  ChangeReport Delete(const std::string& kind, const std::string& name) override {
    return ReadReport(api_.Send("DELETE", ResourcePath(kind, name), nullptr, Effect::kChanges));
  }

  storage::ConnectionReport TestCatalog(const std::string& name) override {
    const Json reply =
        api_.Send("POST", "/catalogs/" + PercentEncode(name) + "/test", nullptr, Effect::kReads);
    storage::ConnectionReport report = {.warnings = reply.at("warnings")};
    for (const Json& check : reply.at("checks")) {
      report.checks.push_back(
          {check.at("name"), OutcomeOf(check.at("outcome")), check.at("detail")});
    }
    return report;
  }

  std::vector<catalog::ImportedTable> ImportCatalog(
      const std::string& source, const std::string& target,
      const catalog::ImportOptions& options) override {
    Json request = {{"from", source}, {"update", options.update}, {"dryRun", options.dry_run}};
    if (!options.databases.empty()) request["databases"] = options.databases;
    const Json reply = api_.Send("POST", "/catalogs/" + PercentEncode(target) + "/import", request,
                                 options.dry_run ? Effect::kReads : Effect::kChanges);
    std::vector<catalog::ImportedTable> tables;
    for (const Json& table : reply.at("tables")) {
      tables.push_back({table.at("name"), table.at("outcome"), table.at("detail")});
    }
    return tables;
  }

  std::string ExplainAccess(const std::optional<std::string>& user,
                            const std::string& table) override {
    const std::string whose = user ? "&user=" + PercentEncode(*user) : "";
    return api_.GetJson("/access/explain?table=" + PercentEncode(table) + whose).dump();
  }

  Secret CreateToken(const std::string& user, const std::optional<std::string>& name,
                     std::optional<int64_t> lifetime_seconds) override {
    Json request = Json::object();
    if (name) request["name"] = *name;
    if (lifetime_seconds) request["expiresInSeconds"] = *lifetime_seconds;
    const Json reply = api_.Send("POST", UserPath(user) + "/tokens", request, Effect::kChanges);
    return Secret(reply.at("token").get<std::string>());
  }

  std::vector<TokenListing> ListTokens(const std::string& user) override {
    std::vector<TokenListing> listings;
    for (std::string parameters;;) {
      const Json page = api_.GetJson(UserPath(user) + "/tokens" + parameters);
      for (const Json& token : page.at("items")) {
        listings.push_back({token.at("name"), token.at("created")});
        if (const Json& expires = token.at("expires"); !expires.is_null()) {
          listings.back().expires = expires.get<std::string>();
        }
      }
      if (page.at("nextPageToken").is_null()) return listings;
      parameters = "?pageToken=" + PercentEncode(page.at("nextPageToken").get<std::string>());
    }
  }

  void RevokeToken(const std::string& user, const std::string& name) override {
    api_.Send("DELETE", UserPath(user) + "/tokens/" + PercentEncode(name), nullptr,
              Effect::kChanges);
  }

  void SetPassword(const std::string& user, const Secret& password,
                   const Secret& current) override {
    Json request = {{"password", password.Reveal()}};
    if (!current.empty()) request["currentPassword"] = current.Reveal();
    api_.Send("PUT", UserPath(user) + "/password", request, Effect::kChanges);
  }

 private:
  ApiClient api_;
};

}  // namespace

std::unique_ptr<Administration> OpenAdministration(const ServerOptions& options) {
  return std::make_unique<RemoteAdministration>(options);
}

}  // namespace tarn::cli
