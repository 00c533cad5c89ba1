#pragma once

#include <chrono>
#include <cstddef>

namespace tarn::gateway {

/// What clients can take of the HTTP server.
struct HttpLimits {
  /// A body up to this size is outside `bodies_bytes`, so large ones cannot crowd it out.
  static constexpr size_t kSmallBodyBytes = 64 << 10;
  /// A body in either direction earns a second beyond `client_timeout` with so many bytes.
  static constexpr size_t kLeastBytesPerSecond = 16 << 10;
  /// Health checks and metrics have these to themselves, beside `workers`.
  static constexpr size_t kMonitoringWorkers = 16;

  size_t connections = 4096;
  /// Requests handled at once, apart from long polls. Others wait their turn.
  size_t workers = 256;
  /// The request line and the headers.
  size_t header_bytes = 32 << 10;
  /// In its place where the headers hold a session. Such large ones count as bodies do.
  size_t session_header_bytes = 1 << 20;
  size_t body_bytes = 16 << 20;
  /// All bodies that are in memory. A body arrives before its sender is authenticated.
  size_t bodies_bytes = 256 << 20;
  /// Between requests.
  std::chrono::seconds idle_timeout{300};
  /// For a TLS handshake, for all the headers, and for any pause in a body or in taking a reply.
  std::chrono::seconds client_timeout{30};
};

}  // namespace tarn::gateway
