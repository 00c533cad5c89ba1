#pragma once

#include <functional>
#include <optional>
#include <string>

namespace tarn::cli {

inline constexpr int kMaxPort = 65'535;

/// The flags of `tarn serve`, each set only if it was given. They override the environment, which
/// overrides the configuration file.
struct ServeOptions {
  std::optional<std::string> config;
  std::optional<std::string> data_dir;
  std::optional<std::string> metastore;
  std::optional<std::string> host;
  /// From 0, for any free port, to 65535.
  std::optional<int> http_port;
  /// As that, or "off".
  std::optional<std::string> flight_port;
  std::optional<std::string> postgres_port;
  bool trust_loopback = false;
  bool sign_in_link = false;
  /// Called only if nothing else names the data folder.
  std::function<std::string()> default_data_dir;
};

/// `tarn serve`. Throws if the server cannot start; returns the exit status once it has stopped.
int RunServe(const ServeOptions& options);

}  // namespace tarn::cli
