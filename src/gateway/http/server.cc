#include "gateway/http/server.h"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <fcntl.h>
#include <sys/resource.h>

#include <algorithm>
#include <future>
#include <list>

#include "base/current_error.h"
#include "base/log.h"
#include "gateway/http/connection_internal.h"

namespace tarn::gateway {
namespace {

namespace asio = boost::asio;
using asio::awaitable;
using asio::ip::tcp;
using namespace std::chrono_literals;
using Failure = boost::system::error_code;

/// Raises the process's limit on open files, and leaves half of them for tables and storage.
size_t ConnectionsThatFit(size_t wanted) {
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  const rlimit raised = {.rlim_cur = files.rlim_max, .rlim_max = files.rlim_max};
  if (::setrlimit(RLIMIT_NOFILE, &raised) == 0) files = raised;
  if (wanted <= files.rlim_cur / 2) return wanted;
  Log(LogLevel::kWarning, "The limit on open files allows fewer connections than configured",
      {{"connections", static_cast<int64_t>(files.rlim_cur / 2)}});
  return files.rlim_cur / 2;
}

tcp::acceptor Listen(asio::io_context& io, const std::string& host, int port) {
  try {
    const auto found =
        tcp::resolver(io).resolve(host, std::to_string(port), tcp::resolver::numeric_service);
    const auto v4 = std::ranges::find_if(
        found, [](const auto& entry) { return entry.endpoint().address().is_v4(); });
    return {io, (v4 != found.end() ? v4 : found.begin())->endpoint()};
  } catch (const boost::system::system_error& error) {
    Fail(ErrorCode::kInvalidArgument,
         "Cannot listen on {} port {}: {}. Choose another with --host or --http-port.", host, port,
         error.code().message());
  }
}

void LogFailure(const std::exception_ptr& failure) {
  try {
    if (failure) std::rethrow_exception(failure);
  } catch (...) {
    Log(LogLevel::kError, "A connection failed", {{"cause", CurrentError().what()}});
  }
}

}  // namespace

class HttpServer::Listener {
 public:
  explicit Listener(HttpOptions options)
      : limits_(options.limits),
        tls_(options.tls ? std::make_unique<asio::ssl::context>(LoadTls(*options.tls).release())
                         : nullptr),
        acceptor_(Listen(io_, options.host, options.port)),
        endpoint_(acceptor_.local_endpoint()) {
    ::fcntl(acceptor_.native_handle(), F_SETFD, FD_CLOEXEC);
    limits_.connections = ConnectionsThatFit(limits_.connections);
  }

  ~Listener() {
    if (!running_.valid()) return;
    try {
      BeginStop();
      DropClients();
    } catch (const std::exception&) {
      io_.stop();
    }
    running_.wait();
  }

  const tcp::endpoint& endpoint() const { return endpoint_; }
  bool is_tls() const { return tls_ != nullptr; }

  void Start(const Router& router, Metrics& metrics) {
    site_.emplace(limits_, router, metrics, tls_.get());
    asio::co_spawn(io_, Accept(), LogFailure);
    asio::co_spawn(io_, WatchDeadlines(), LogFailure);
    running_ = std::async(std::launch::async, [this] { Run(); });
  }

  void BeginStop() {
    asio::post(io_, [this] {
      site_->stopping = true;
      Failure ignored;
      std::ignore = acceptor_.close(ignored);
      for (Connection& connection : connections_) {
        if (connection.is_idle()) connection.Abort();
      }
      ticker_.cancel();
    });
  }

  bool AwaitStop(std::chrono::seconds grace) {
    if (running_.wait_for(grace) == std::future_status::ready) return true;
    DropClients();
    return running_.wait_for(2s) == std::future_status::ready;
  }

 private:
  /// Returns when the server is stopping and its last connection has ended.
  void Run() {
    while (!io_.stopped()) {
      try {
        io_.run();
      } catch (...) {
        LogFailure(std::current_exception());
      }
    }
  }

  void DropClients() {
    asio::post(io_, [this] { std::ranges::for_each(connections_, &Connection::Abort); });
  }

  awaitable<void> Accept() {
    asio::steady_timer pause(io_);
    while (acceptor_.is_open()) {
      auto [failure, socket] = co_await acceptor_.async_accept(kAwait);
      // Most likely there are no file descriptors left. Others wait in the system's backlog.
      bool lacks_room = failure.failed() || connections_.size() >= limits_.connections;
      while (lacks_room && acceptor_.is_open()) {
        pause.expires_after(DropLongestWaiting() ? 1ms : 20ms);
        co_await pause.async_wait(kAwait);
        lacks_room = connections_.size() >= limits_.connections;
      }
      if (!failure && acceptor_.is_open()) Serve(std::move(socket));
    }
  }

  void Serve(tcp::socket socket) {
    try {
      const auto connection = connections_.emplace(connections_.end(), *site_, std::move(socket));
      asio::co_spawn(io_, connection->Serve(), [this, connection](const std::exception_ptr& cause) {
        connections_.erase(connection);
        if (site_->stopping) ticker_.cancel();
        LogFailure(cause);
      });
    } catch (...) {
      LogFailure(std::current_exception());
    }
  }

  /// Spares those that may be about to send a request.
  bool DropLongestWaiting() {
    const auto since = [](const Connection& connection) {
      return connection.waiting_since().value_or(Instant::max());
    };
    const auto oldest = std::ranges::min_element(connections_, {}, since);
    if (oldest == connections_.end() || since(*oldest) > std::chrono::steady_clock::now() - 1s) {
      return false;
    }
    oldest->Abort();
    return true;
  }

  awaitable<void> WatchDeadlines() {
    while (!site_->stopping || !connections_.empty()) {
      ticker_.expires_after(250ms);
      co_await ticker_.async_wait(kAwait);
      const Instant now = std::chrono::steady_clock::now();
      for (Connection& connection : connections_) connection.CheckDeadline(now);
    }
  }

  HttpLimits limits_;
  std::unique_ptr<asio::ssl::context> tls_;
  asio::io_context io_{1};
  tcp::acceptor acceptor_;
  tcp::endpoint endpoint_;
  asio::steady_timer ticker_{io_};
  std::optional<Site> site_;
  std::list<Connection> connections_;
  std::future<void> running_;
};

HttpServer::HttpServer(HttpOptions options)
    : listener_(std::make_unique<Listener>(std::move(options))) {}

HttpServer::~HttpServer() = default;

std::string HttpServer::url() const {
  const asio::ip::address address = listener_->endpoint().address();
  return fmt::format("{}://{}:{}", listener_->is_tls() ? "https" : "http",
                     address.is_v6() ? "[" + address.to_string() + "]" : address.to_string(),
                     listener_->endpoint().port());
}

bool HttpServer::is_loopback() const { return listener_->endpoint().address().is_loopback(); }

void HttpServer::Start(const Router& router, Metrics& metrics) {
  listener_->Start(router, metrics);
}

void HttpServer::BeginStop() { listener_->BeginStop(); }

bool HttpServer::AwaitStop(std::chrono::seconds grace) { return listener_->AwaitStop(grace); }

}  // namespace tarn::gateway
