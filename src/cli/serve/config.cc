#include "cli/serve/config.h"

#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "base/text.h"
#include "cli/environment.h"
#include "cli/references.h"
#include "cli/serve/settings.h"
#include "gateway/trino/loopback.h"
#include "service/resources/node.h"

namespace tarn::cli {
namespace {

using service::Node;
using Settings = std::vector<ConfigSetting>;

const ConfigSetting* Find(const Settings& settings, std::string_view name) {
  const auto found = std::ranges::find(settings, name, &ConfigSetting::name);
  return found == settings.end() ? nullptr : &*found;
}

/// `subject` starts the sentence that says what is wrong.
void Set(const ConfigSetting& setting, const std::string& value, std::string_view subject) {
  try {
    if (value.empty()) Fail(ErrorCode::kInvalidArgument, "is empty.");
    setting.set(value);
  } catch (const Error& error) {
    Fail(error.code(), "{} {}", subject, error.what());
  }
}

class ConfigFile {
 public:
  ConfigFile(std::string path, const Settings& settings)
      : path_(std::move(path)), settings_(settings) {}

  void Read() const {
    const std::vector<Node> documents = service::ReadDocuments(ReadFile(path_), path_);
    if (documents.size() > 1) Refuse(documents[1], "A configuration is a single document.");
    if (!documents.empty()) ReadSection(documents.front(), "");
  }

 private:
  std::string Place(const Node& node) const { return fmt::format("{}, line {}", path_, node.line); }

  [[noreturn]] void Refuse(const Node& node, std::string_view reason) const {
    Fail(ErrorCode::kInvalidArgument, "{}: {}", Place(node), reason);
  }

  std::string Resolve(const std::string& path) const {
    return path.empty() ? path : (std::filesystem::path(path_).parent_path() / path).string();
  }

  /// The keys that may stand under `prefix`, which is empty or like "tls.".
  std::vector<std::string> KeysUnder(const std::string& prefix) const {
    std::vector<std::string> keys;
    for (const ConfigSetting& setting : settings_) {
      if (!setting.name.starts_with(prefix)) continue;
      const std::string rest = setting.name.substr(prefix.size());
      std::string key = rest.substr(0, rest.find('.'));
      if (keys.empty() || keys.back() != key) keys.push_back(std::move(key));
    }
    return keys;
  }

  void ReadSection(const Node& section, const std::string& prefix) const {
    const std::vector<std::string> keys = KeysUnder(prefix);
    const std::string choices = fmt::format("The settings here are {}.", Join(keys, ", "));
    if (section.shape != Node::Shape::kMap) {
      Refuse(section, "Lines like \"name: value\" are expected. " + choices);
    }
    for (const Node& entry : section.children) {
      const std::string name = prefix + entry.key;
      if (std::ranges::find(keys, entry.key) == keys.end()) {
        const std::string guess = DidYouMean(entry.key, keys);
        // Without the space after a colon, the value is part of the key.
        Refuse(entry, fmt::format("There is no setting {}.{}", name.substr(0, name.find(':')),
                                  guess.empty() ? " " + choices : guess));
      }
      if (section.Find(entry.key) != &entry) Refuse(entry, name + " is given twice.");
      if (const ConfigSetting* setting = Find(settings_, name)) {
        const std::string value = ValueOf(entry, name);
        Set(*setting, setting->is_path ? Resolve(value) : value, Place(entry) + ": " + name);
      } else {
        ReadSection(entry, name + '.');
      }
    }
  }

  std::string ValueOf(const Node& entry, const std::string& name) const {
    if (entry.shape == Node::Shape::kText || entry.shape == Node::Shape::kNull) return entry.text;
    if (entry.children.size() == 1 && entry.children.front().shape == Node::Shape::kText) {
      const Node& reference = entry.children.front();
      try {
        if (reference.key == "env") return LocalReferences().env(reference.text).Reveal();
        if (reference.key == "file")
          return LocalReferences().file(Resolve(reference.text)).Reveal();
      } catch (const Error& error) {
        Refuse(entry, fmt::format("{}: {}", name, error.what()));
      }
    }
    Refuse(entry, name + " must be a plain value, {env: NAME} or {file: PATH}.");
  }

  std::string path_;
  const Settings& settings_;
};

void CheckTogether(const ServerConfig& config) {
  const gateway::HttpOptions& http = config.http;
  if (http.tls && (http.tls->certificate.empty() || http.tls->key.empty())) {
    Fail(ErrorCode::kInvalidArgument, "TLS needs both tls.certificate and tls.key.");
  }
  if (config.trino.trust_loopback && !gateway::trino::IsLoopbackHost(http.host)) {
    Fail(ErrorCode::kInvalidArgument,
         "--trust-loopback is only for a server that listens on loopback. Leave out --host, or use "
         "credentials.");
  }
  if (http.limits.bodies_bytes < http.limits.body_bytes) {
    Fail(ErrorCode::kInvalidArgument, "limits.bodyMemory must be at least limits.bodySize.");
  }
  const std::vector ports = {http.port, config.flight_port.value_or(0),
                             config.postgres_port.value_or(0)};
  for (const int port : ports) {
    if (port != 0 && std::ranges::count(ports, port) > 1) {
      Fail(ErrorCode::kInvalidArgument, "The port {} is given for two protocols.", port);
    }
  }
}

}  // namespace

ServerConfig LoadConfig(const ServeOptions& flags) {
  ServerConfig config;
  const Settings settings = SettingsOf(config);
  if (const auto path = flags.config ? flags.config : Environment("TARN_CONFIG")) {
    ConfigFile(*path, settings).Read();
  }
  for (const ConfigSetting& setting : settings) {
    const std::string variable = setting.variable();
    if (const auto value = Environment(variable.c_str())) Set(setting, *value, variable);
  }

  config.http.host = flags.host.value_or(config.http.host);
  config.http.port = flags.http_port.value_or(config.http.port);
  if (flags.flight_port) Set(*Find(settings, "flightPort"), *flags.flight_port, "--flight-port");
  if (flags.postgres_port) {
    Set(*Find(settings, "postgresPort"), *flags.postgres_port, "--postgres-port");
  }
  config.trino.trust_loopback = config.trino.trust_loopback || flags.trust_loopback;
  config.trino.forget_after = 2 * std::chrono::seconds(config.queries.idle_seconds + 30);
  if (flags.metastore) config.platform.metastore_url = Secret(*flags.metastore);
  config.platform.data_dir = flags.data_dir.value_or(config.platform.data_dir);
  if (config.platform.data_dir.empty()) config.platform.data_dir = flags.default_data_dir();
  CheckTogether(config);
  return config;
}

}  // namespace tarn::cli
