#include "cli/serve/settings.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/byte_size.h"
#include "base/error.h"
#include "base/text.h"

namespace tarn::cli {
namespace {

using Setter = std::function<void(const std::string&)>;

constexpr int64_t kMaxCount = 1'000'000;
constexpr int64_t kMaxSeconds = int64_t{100} * 365 * 86'400;
constexpr int64_t kDaySeconds = 86'400;

template <typename T>
Setter Number(T& target, int64_t least, int64_t most) {
  return [&target, least, most](const std::string& value) {
    int64_t number = 0;
    const char* last = value.data() + value.size();
    const auto [end, failure] = std::from_chars(value.data(), last, number);
    if (failure != std::errc() || end != last || number < least || number > most) {
      Fail(ErrorCode::kInvalidArgument, "must be a whole number from {} to {}.", least, most);
    }
    target = static_cast<T>(number);
  };
}

Setter PortOrOff(std::optional<int>& target) {
  return [&target](const std::string& value) {
    target.reset();
    if (value == "off") return;
    try {
      Number(target.emplace(), 0, kMaxPort)(value);
    } catch (const Error& error) {
      Fail(error.code(), "must be off, or a whole number from 0 to {}.", kMaxPort);
    }
  };
}

Setter Size(uint64_t& target, std::string_view least, std::string_view most) {
  return [&target, least, most](const std::string& value) {
    const auto bytes = ParseByteSize(value);
    if (bytes < ParseByteSize(least) || bytes > ParseByteSize(most)) {
      Fail(ErrorCode::kInvalidArgument, "must be a size from {} to {}.", least, most);
    }
    target = *bytes;
  };
}

/// Off is 0.
Setter SizeOrOff(uint64_t& target, std::string_view least, std::string_view most) {
  return [&target, least, most](const std::string& value) {
    target = 0;
    if (value == "off") return;
    try {
      Size(target, least, most)(value);
    } catch (const Error& error) {
      Fail(error.code(), "must be off, or a size from {} to {}.", least, most);
    }
  };
}

template <typename T>
Setter Text(T& target) {
  return [&target](const std::string& value) { target = T(value); };
}

Setter TlsFile(std::optional<gateway::TlsFiles>& tls, std::string gateway::TlsFiles::* file) {
  return [&tls, file](const std::string& value) { (tls ? *tls : tls.emplace()).*file = value; };
}

Setter Switch(bool& target) {
  return [&target](const std::string& value) {
    if (value != "true" && value != "false") {
      Fail(ErrorCode::kInvalidArgument, "must be true or false.");
    }
    target = value == "true";
  };
}

Setter Level(LogLevel& target) {
  return [&target](const std::string& value) {
    constexpr std::array<std::string_view, 5> kNames = {"debug", "info", "warning", "error", "off"};
    const auto index = std::ranges::find(kNames, value) - kNames.begin();
    if (index == std::ssize(kNames)) {
      Fail(ErrorCode::kInvalidArgument, "must be debug, info, warning, error or off.");
    }
    target = static_cast<LogLevel>(index);
  };
}

}  // namespace

std::string ConfigSetting::variable() const {
  std::string words = "TARN_";
  for (const char c : name) {
    if (c == '.' || (c >= 'A' && c <= 'Z')) words += '_';
    if (c != '.') words += c;
  }
  return AsciiUpper(words);
}

std::vector<ConfigSetting> SettingsOf(ServerConfig& config) {
  gateway::HttpLimits& limits = config.http.limits;
  query::QueriesOptions& queries = config.queries;
  return {
      {"host", Text(config.http.host)},
      {"httpPort", Number(config.http.port, 0, kMaxPort)},
      {"flightPort", PortOrOff(config.flight_port)},
      {"flightTransactions", Switch(config.flight_transactions)},
      {"postgresPort", PortOrOff(config.postgres_port)},
      {"trustLoopback", Switch(config.trino.trust_loopback)},
      {"tls.certificate", TlsFile(config.http.tls, &gateway::TlsFiles::certificate), true},
      {"tls.key", TlsFile(config.http.tls, &gateway::TlsFiles::key), true},
      {"dataDir", Text(config.platform.data_dir), true},
      {"metastore", Text(config.platform.metastore_url)},
      {"secretKey", Text(config.platform.secret_key)},
      {"logLevel", Level(config.log_level)},
      {"stopTimeoutSeconds", Number(config.stop_timeout, 0, kDaySeconds)},
      {"audit.retentionSeconds", Number(config.audit_retention_seconds, 1, kMaxSeconds)},
      {"limits.connections", Number(limits.connections, 1, kMaxCount)},
      {"limits.postgresConnections", Number(config.postgres_connections, 1, 10'000)},
      {"limits.workers", Number(limits.workers, 1, 10'000)},
      {"limits.headerSize", Size(limits.header_bytes, "1KB", "1MB")},
      {"limits.trinoHeaderSize", Size(limits.session_header_bytes, "1KB", "16MB")},
      {"limits.bodySize", Size(limits.body_bytes, "1KB", "1GB")},
      {"limits.bodyMemory", Size(limits.bodies_bytes, "1KB", "1TB")},
      {"limits.idleTimeoutSeconds", Number(limits.idle_timeout, 1, kDaySeconds)},
      {"limits.clientTimeoutSeconds", Number(limits.client_timeout, 1, kDaySeconds)},
      {"queries.memoryLimit", Size(config.engine.memory_limit, "1MB", "1024TB")},
      {"queries.columnCachePercent", Number(config.engine.column_cache_percent, 0, 75)},
      {"queries.diskCacheBytes", SizeOrOff(config.engine.disk_cache_bytes, "1MB", "1024TB")},
      {"queries.diskCacheDir", Text(config.engine.disk_cache_folder), true},
      {"queries.threads", Number(config.engine.threads, 1, 1024)},
      {"queries.maxRunning", Number(queries.max_running, 1, 1024)},
      {"queries.maxQueued", Number(queries.max_queued, 0, kMaxCount)},
      {"queries.defaultTimeLimitSeconds",
       Number(queries.default_time_limit_seconds, 1, kMaxSeconds)},
      {"queries.maxTimeLimitSeconds", Number(queries.max_time_limit_seconds, 1, kMaxSeconds)},
      {"queries.resultRetentionSeconds", Number(queries.result_retention_seconds, 1, kMaxSeconds)},
      {"queries.maxResultBytes", Size(queries.max_result_bytes, "1KB", "1024TB")},
      {"queries.historyRetentionSeconds",
       Number(queries.history_retention_seconds, 1, kMaxSeconds)},
      {"queries.leaseSeconds", Number(queries.lease_seconds, 1, kDaySeconds)},
      {"queries.idleSeconds", Number(queries.idle_seconds, 1, kDaySeconds)},
      {"queries.transactionIdleSeconds", Number(queries.transaction_idle_seconds, 1, kMaxSeconds)},
      {"uploads.maxBytes", Size(config.uploads.bytes, "1KB", "1024TB")},
      {"uploads.maxUserBytes", Size(config.uploads.user_bytes, "1KB", "1024TB")},
      {"uploads.retentionSeconds", Number(config.uploads.retention, 1, kDaySeconds)},
  };
}

}  // namespace tarn::cli
