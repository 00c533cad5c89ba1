#pragma once

#include <chrono>

#include "base/log.h"
#include "cli/serve/serve_command.h"
#include "engine/embedded/embedded_engine.h"
#include "gateway/http/server.h"
#include "gateway/trino/options.h"
#include "query/history/queries.h"
#include "service/platform.h"
#include "service/uploads.h"

namespace tarn::cli {

/// All that can be set about a server.
struct ServerConfig {
  service::PlatformOptions platform;
  gateway::HttpOptions http;
  gateway::TrinoOptions trino;
  /// On the host of `http`, and with its TLS files. 0 for any that is free. Unset if it is off.
  std::optional<int> flight_port = 32'010;
  std::optional<int> postgres_port = 15'432;
  bool flight_transactions = false;
  size_t postgres_connections = 256;
  LogLevel log_level = LogLevel::kInfo;
  /// How long requests under way may take once the server is told to stop.
  std::chrono::seconds stop_timeout{25};
  int64_t audit_retention_seconds = int64_t{90} * 24 * 60 * 60;
  engine::EmbeddedOptions engine;
  query::QueriesOptions queries;
  service::UploadLimits uploads;
};

/// Reads the file, then the environment, then the flags. An error says where the wrong setting is,
/// and never quotes its value.
ServerConfig LoadConfig(const ServeOptions& flags);

}  // namespace tarn::cli
