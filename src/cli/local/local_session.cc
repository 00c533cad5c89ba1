#include "cli/local/local_session.h"

#include "access/identities.h"

namespace tarn::cli {
namespace {

class LocalSession final : public SqlSession {
 public:
  LocalSession(const service::PlatformOptions& platform, const engine::EmbeddedOptions& engine,
               const sql::Dialect& dialect)
      : platform_(platform),
        engine_(engine::OpenEmbeddedEngine(engine)),
        session_({platform_.authority(), platform_.identities(), platform_.metastore(), *engine_},
                 dialect, platform_.identities().Load(access::kAdminName)) {}

  query::Result Execute(std::string_view statement, const engine::Control& control) override {
    return session_.Execute(statement, control);
  }

  query::Result Load(const query::LoadRequest& request, const engine::Control& control) override {
    return session_.Load(request, control);
  }

  std::vector<std::string> Complete(std::string_view statement, std::string_view prefix) override {
    return session_.Complete(statement, prefix);
  }

  const sql::Dialect& dialect() const override { return session_.dialect(); }

  std::string place() const override {
    return session_.current_catalog() + "." + session_.current_database();
  }

  std::string time_zone() const override { return session_.time_zone(); }

 private:
  service::Platform platform_;
  std::unique_ptr<engine::Engine> engine_;
  query::Session session_;
};

}  // namespace

std::unique_ptr<SqlSession> OpenLocalSession(const service::PlatformOptions& platform,
                                             const engine::EmbeddedOptions& engine,
                                             const sql::Dialect& dialect) {
  return std::make_unique<LocalSession>(platform, engine, dialect);
}

}  // namespace tarn::cli
