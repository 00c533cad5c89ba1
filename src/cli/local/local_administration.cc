#include <nlohmann/json.hpp>

#include "access/identities.h"
#include "cli/administration.h"
#include "gateway/api/access_routes.h"
#include "gateway/api/json.h"
#include "query/access/explain.h"
#include "service/resources/resources.h"

namespace tarn::cli {
namespace {

ChangeReport ReportOf(const service::ResourceChange& change) {
  return {change.kind, change.name, std::string(ChangeName(change.change)), change.difference};
}

class LocalAdministration final : public Administration {
 public:
  explicit LocalAdministration(const service::PlatformOptions& options)
      : platform_(options),
        resources_(platform_),
        admin_(platform_.identities().Load(access::kAdminName)) {}

  Caller caller() override { return {admin_.name, admin_.admin}; }

  std::vector<ChangeReport> Apply(const std::string& text, const std::string& origin,
                                  const service::References& references, bool dry_run) override {
    const service::ApplyOptions options = {
        .origin = origin, .references = references, .dry_run = dry_run, .relative_paths = true};
    std::vector<ChangeReport> reports;
    for (const auto& change : resources_.Apply(admin_, text, options)) {
      reports.push_back(ReportOf(change));
    }
    return reports;
  }

  std::string Get(const std::string& kind, const std::optional<std::string>& name) override {
    return name ? resources_.Get(admin_, kind, *name).yaml : resources_.List(admin_, kind).Yaml();
  }

  ChangeReport Delete(const std::string& kind, const std::string& name) override {
    return ReportOf(resources_.Delete(admin_, kind, name));
  }

  storage::ConnectionReport TestCatalog(const std::string& name) override {
    return resources_.TestCatalog(admin_, name);
  }

  std::vector<catalog::ImportedTable> ImportCatalog(
      const std::string& source, const std::string& target,
      const catalog::ImportOptions& options) override {
    return resources_.ImportCatalog(admin_, source, target, options);
  }

  std::string ExplainAccess(const std::optional<std::string>& user,
                            const std::string& table) override {
    const query::AccessExplanation explanation =
        query::ExplainAccess(platform_.authority(), identities(), admin_, user.value_or(""), table);
    return gateway::api::Reply(gateway::api::ExplanationObject(explanation)).body;
  }

  Secret CreateToken(const std::string& user, const std::optional<std::string>& name,
                     std::optional<int64_t> lifetime_seconds) override {
    return identities().CreateToken(admin_, user, name.value_or(""), lifetime_seconds).secret;
  }

  std::vector<TokenListing> ListTokens(const std::string& user) override {
    std::vector<TokenListing> listings;
    for (const access::Token& token : identities().ListTokens(admin_, user)) {
      listings.push_back({token.name, gateway::api::TimeText(token.created)});
      if (token.expires) listings.back().expires = gateway::api::TimeText(*token.expires);
    }
    return listings;
  }

  void RevokeToken(const std::string& user, const std::string& name) override {
    identities().RevokeToken(admin_, user, name);
  }

  void SetPassword(const std::string& user, const Secret& password,
                   const Secret& current) override {
    identities().SetPassword(admin_, user, password, current, /*peer=*/"");
  }

 private:
  access::Identities& identities() { return platform_.identities(); }

  service::Platform platform_;
  service::Resources resources_;
  access::Principal admin_;
};

}  // namespace

std::unique_ptr<Administration> OpenAdministration(const service::PlatformOptions& options) {
  return std::make_unique<LocalAdministration>(options);
}

}  // namespace tarn::cli
