#pragma once

#include <chrono>

#include "base/log.h"
#include "cli/serve/serve_command.h"
#include "engine/embedded/embedded_engine.h"
#include "gateway/http/server.h"
#include "query/history/queries.h"
#include "service/platform.h"
#include "service/uploads.h"

namespace tarn::cli {

/// All that can be set about a server.
struct ServerConfig {
  service::PlatformOptions platform;
  gateway::HttpOptions http;
  /// Nothing listens on these yet. 0 if not given.
  int flight_port = 0;
  int postgres_port = 0;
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
