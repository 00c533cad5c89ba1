#pragma once

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/use_awaitable.hpp>

#include <array>
#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "gateway/http/exchange.h"
#include "gateway/http/limits.h"
#include "gateway/http/worker_pool.h"

namespace tarn::gateway {

using Instant = std::chrono::steady_clock::time_point;

/// Awaits an operation, and gives its error as a value.
constexpr auto kAwait = boost::asio::as_tuple(boost::asio::use_awaitable);

/// What the connections of a server share.
struct Site {
  const HttpLimits& limits;
  const Router& router;
  Metrics& metrics;
  /// Null without TLS.
  boost::asio::ssl::context* tls = nullptr;
  WorkerPool workers{limits.workers};
  /// So that a server whose workers are all busy does not pass for dead.
  WorkerPool monitors{HttpLimits::kMonitoringWorkers};
  /// What counts against `limits.bodies_bytes`.
  size_t body_bytes = 0;
  bool stopping = false;
};

/// Serves the requests of one client, one after another. Used only on the server's I/O thread.
class Connection {
 public:
  Connection(Site& site, boost::asio::ip::tcp::socket socket);
  ~Connection();

  /// Ends when the connection does.
  boost::asio::awaitable<void> Serve();

  /// Ends a wait for the client that has taken too long.
  void CheckDeadline(Instant now);
  /// Since when it has been without the headers of a request, if it is.
  std::optional<Instant> waiting_since() const { return waiting_since_; }
  /// Whether nothing of a next request has arrived.
  bool is_idle() const;
  /// Drops the client. `Serve` ends soon after, or after the handler if one is running.
  void Abort();

 private:
  // Each gives false if the connection cannot go on.
  boost::asio::awaitable<bool> Handshake();
  boost::asio::awaitable<bool> ServeRequest();
  boost::asio::awaitable<bool> Receive(RequestReader& reader, Exchange& exchange);
  boost::asio::awaitable<bool> ReadSome();
  boost::asio::awaitable<bool> Write(std::string_view head, std::string_view body);
  boost::asio::awaitable<bool> WriteStream(std::string head, Exchange& exchange);

  /// Passes on what has come of a body that streams, or else refuses the request.
  boost::asio::awaitable<void> FeedOnWorker(Exchange& exchange);
  /// If there is no thread for it, refuses the request, and runs `work` here.
  boost::asio::awaitable<void> OnWorker(Exchange& exchange, const std::function<void()>& work);
  boost::asio::awaitable<void> Close();
  /// For the next step of a transfer that has moved `bytes` since `start`.
  void SetTransferDeadline(Instant start, size_t bytes);
  /// Counts a body of this size in place of the last. False if the server has no room for it.
  bool HoldBody(size_t bytes);

  Site& site_;
  boost::asio::ip::tcp::socket socket_;
  std::optional<boost::asio::ssl::stream<boost::asio::ip::tcp::socket&>> tls_;
  std::string peer_;
  std::array<char, 8192> buffer_{};
  /// Received, and not yet parsed.
  std::string input_;
  Instant deadline_ = Instant::max();
  bool timed_out_ = false;
  std::optional<Instant> waiting_since_;
  bool has_request_ = false;
  size_t held_bytes_ = 0;
};

}  // namespace tarn::gateway
