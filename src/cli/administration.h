#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/secret.h"
#include "catalog/outside/import.h"
#include "cli/target.h"
#include "service/resources/references.h"
#include "storage/connection_test.h"

namespace tarn::cli {

struct Caller {
  std::string name;
  bool admin = false;
};

struct ChangeReport {
  std::string kind;
  std::string name;
  /// "created", "updated", "unchanged" or "deleted".
  std::string change;
  std::string difference;
};

/// With times as the API spells them.
struct TokenListing {
  std::string name;
  std::string created;
  std::optional<std::string> expires;
};

/// What the commands other than `sql` ask of their target. The promises are those of
/// `service::Resources` and `access::Identities`. A change whose outcome a server did not tell
/// fails with `kCommitUnknown`.
class Administration {
 public:
  virtual ~Administration() = default;

  virtual Caller caller() = 0;

  virtual std::vector<ChangeReport> Apply(const std::string& text, const std::string& origin,
                                          const service::References& references, bool dry_run) = 0;
  /// As YAML. Without a name, all of the kind.
  virtual std::string Get(const std::string& kind, const std::optional<std::string>& name) = 0;
  virtual ChangeReport Delete(const std::string& kind, const std::string& name) = 0;
  virtual storage::ConnectionReport TestCatalog(const std::string& name) = 0;
  virtual std::vector<catalog::ImportedTable> ImportCatalog(
      const std::string& source, const std::string& target,
      const catalog::ImportOptions& options) = 0;
  /// The JSON of /api/v1/access/explain. Without a user, for the caller.
  virtual std::string ExplainAccess(const std::optional<std::string>& user,
                                    const std::string& table) = 0;

  virtual Secret CreateToken(const std::string& user, const std::optional<std::string>& name,
                             std::optional<int64_t> lifetime_seconds) = 0;
  virtual std::vector<TokenListing> ListTokens(const std::string& user) = 0;
  virtual void RevokeToken(const std::string& user, const std::string& name) = 0;
  virtual void SetPassword(const std::string& user, const Secret& password,
                           const Secret& current) = 0;
};

std::unique_ptr<Administration> OpenAdministration(const service::PlatformOptions& options);
std::unique_ptr<Administration> OpenAdministration(const ServerOptions& options);

}  // namespace tarn::cli
