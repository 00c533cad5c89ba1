#include <boost/asio/post.hpp>
#include <fcntl.h>
#include <sys/socket.h>

#include <algorithm>

#include "base/current_error.h"
#include "base/log.h"
#include "gateway/http/connection_internal.h"
#include "gateway/http/response_head.h"

namespace tarn::gateway {
namespace {

namespace asio = boost::asio;
using asio::awaitable;
using asio::ip::tcp;
using Failure = boost::system::error_code;
using Transfer = std::tuple<Failure, size_t>;

constexpr std::chrono::seconds kLinger(5);
/// A body that streams goes to its sink in pieces of about this size.
constexpr size_t kStreamedPieceBytes = 256 << 10;

Instant Now() { return std::chrono::steady_clock::now(); }

std::string PeerOf(const tcp::socket& socket) {
  Failure ignored;
  const asio::ip::address address = socket.remote_endpoint(ignored).address();
  if (!address.is_v6() || !address.to_v6().is_v4_mapped()) return address.to_string();
  return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string();
}

/// While this is on, to close the socket resets the connection, even if the process is killed.
void SetResetOnClose(tcp::socket& socket, bool on) {
  // Asio would undo its own form of this option as it closes.
  const linger option = {.l_onoff = on ? 1 : 0, .l_linger = 0};
  ::setsockopt(socket.native_handle(), SOL_SOCKET, SO_LINGER, &option, sizeof option);
}

}  // namespace

Connection::Connection(Site& site, tcp::socket socket)
    : site_(site), socket_(std::move(socket)), peer_(PeerOf(socket_)), waiting_since_(Now()) {
  Failure ignored;
  std::ignore = socket_.set_option(tcp::no_delay(true), ignored);
  ::fcntl(socket_.native_handle(), F_SETFD, FD_CLOEXEC);
  site_.metrics.CountConnection(1);
}

Connection::~Connection() {
  HoldBody(0);
  site_.metrics.CountConnection(-1);
}

awaitable<void> Connection::Serve() {
  bool goes_on = true;
  if (site_.tls != nullptr) goes_on = co_await Handshake();
  while (goes_on) goes_on = co_await ServeRequest();
}

void Connection::CheckDeadline(Instant now) {
  if (now < deadline_) return;
  timed_out_ = true;
  Failure ignored;
  std::ignore = socket_.cancel(ignored);
}

bool Connection::is_idle() const {
  Failure ignored;
  return waiting_since_ && !has_request_ && socket_.available(ignored) == 0;
}

void Connection::Abort() {
  waiting_since_.reset();
  Failure ignored;
  std::ignore = socket_.close(ignored);
}

awaitable<bool> Connection::Handshake() {
  tls_.emplace(socket_, *site_.tls);
  deadline_ = Now() + site_.limits.client_timeout;
  const auto [failure] = co_await tls_->async_handshake(asio::ssl::stream_base::server, kAwait);
  if (failure) {
    Log(LogLevel::kDebug, "A TLS handshake failed",
        {{"peer", peer_}, {"cause", failure.message()}});
  }
  co_return !failure;
}

awaitable<bool> Connection::ServeRequest() {
  waiting_since_ = Now();
  has_request_ = !input_.empty();
  if (!has_request_) {
    if (site_.stopping && is_idle()) co_return false;
    deadline_ = Now() + site_.limits.idle_timeout;
    has_request_ = co_await ReadSome();
    if (!has_request_) co_return false;
  }

  Exchange exchange;
  exchange.request.peer = peer_;
  exchange.request.is_tls = tls_.has_value();
  RequestReader reader(exchange.request, site_.limits, site_.router);
  const bool received = co_await Receive(reader, exchange);
  if (!received) co_return false;
  waiting_since_.reset();
  deadline_ = Instant::max();
  exchange.received = Now();
  const std::function<void()> answer = [&] { exchange.Answer(site_.router, site_.metrics); };
  co_await OnWorker(exchange, answer);
  exchange.request.sink.reset();
  std::string().swap(exchange.request.body);
  HttpFields().swap(exchange.request.headers);
  if (input_.capacity() > site_.limits.header_bytes) input_.shrink_to_fit();
  HoldBody(0);

  const bool streams = static_cast<bool>(exchange.response.stream);
  const bool has_length = !streams || IsChunked(exchange.request, exchange.response);
  const bool keep_alive = has_length && !exchange.refusal && reader.keep_alive() && !site_.stopping;
  const std::string head = ResponseHead(exchange.request, exchange.response, keep_alive);
  const bool sends_body = SendsBody(exchange.request, exchange.response);
  if (!sends_body) exchange.response = {};
  bool sent = false;
  if (streams && sends_body) {
    sent = co_await WriteStream(head, exchange);
  } else {
    sent = co_await Write(head, exchange.response.body);
  }
  if (sent && !keep_alive) co_await Close();
  co_return (sent && keep_alive);
}

awaitable<bool> Connection::Receive(RequestReader& reader, Exchange& exchange) {
  deadline_ = Now() + site_.limits.client_timeout;
  std::optional<Instant> body_start;
  size_t streamed = 0;
  for (;;) {
    exchange.refusal = reader.Read(input_);
    if (!exchange.refusal &&
        !HoldBody(exchange.request.body.size() + reader.large_header_bytes())) {
      exchange.refusal = Refusal{503, Error(ErrorCode::kServerUnavailable,
                                            "The server is receiving too much. Try again.")};
    }
    const size_t held = exchange.request.body.size();
    if (!exchange.refusal && reader.has_headers() && reader.streams() &&
        (!body_start || reader.is_done() || held >= kStreamedPieceBytes)) {
      waiting_since_.reset();
      streamed += held;
      co_await FeedOnWorker(exchange);
    }
    if (exchange.refusal || reader.is_done()) co_return true;
    if (reader.has_headers() && !body_start) {
      waiting_since_.reset();
      body_start = Now();
      if (reader.expects_continue()) {
        const bool sent = co_await Write("HTTP/1.1 100 Continue\r\n\r\n", {});
        if (!sent) co_return false;
      }
    }
    if (body_start) SetTransferDeadline(*body_start, streamed + exchange.request.body.size());
    const bool got_more = co_await ReadSome();
    if (got_more) continue;
    if (!timed_out_) co_return false;
    exchange.refusal =
        Refusal{408, Error(ErrorCode::kTimeLimit, "The request did not arrive in time.")};
    co_return true;
  }
}

awaitable<bool> Connection::ReadSome() {
  // A client that always has another byte ready is never waited for.
  timed_out_ = Now() >= deadline_;
  if (timed_out_) co_return false;
  Transfer read;
  if (tls_) {
    read = co_await tls_->async_read_some(asio::buffer(buffer_), kAwait);
  } else {
    read = co_await socket_.async_read_some(asio::buffer(buffer_), kAwait);
  }
  const auto& [failure, count] = read;
  input_.append(buffer_.data(), count);
  co_return !failure;
}

awaitable<bool> Connection::Write(std::string_view head, std::string_view body) {
  const Instant start = Now();
  std::array<asio::const_buffer, 2> rest = {asio::buffer(head), asio::buffer(body)};
  for (size_t sent = 0; sent < head.size() + body.size();) {
    SetTransferDeadline(start, sent);
    Transfer written;
    if (tls_) {
      written = co_await tls_->async_write_some(rest, kAwait);
    } else {
      written = co_await socket_.async_write_some(rest, kAwait);
    }
    const auto& [failure, count] = written;
    if (failure) co_return false;
    sent += count;
    rest[1] += count - std::min(count, rest[0].size());
    rest[0] += count;
  }
  co_return true;
}

awaitable<bool> Connection::WriteStream(std::string head, Exchange& exchange) {
  const bool is_chunked = IsChunked(exchange.request, exchange.response);
  std::function<std::string()>& stream = exchange.response.stream;
  std::string piece;
  bool is_sound = true;
  const std::function<void()> advance = [&] {
    const LogScope scope(exchange.request.id);
    try {
      piece = is_sound ? stream() : "";
    } catch (const std::exception&) {
      Log(LogLevel::kWarning, "A reply broke off", {{"cause", CurrentError().what()}});
      piece.clear();
      is_sound = false;
    }
    // To end it may take work too.
    if (piece.empty()) stream = nullptr;
  };
  SetResetOnClose(socket_, true);
  is_sound = co_await Write(head, {});
  for (std::string_view end_of_last;; end_of_last = "\r\n") {
    deadline_ = Instant::max();
    co_await OnWorker(exchange, advance);
    if (!is_sound) co_return false;
    head = is_chunked ? fmt::format("{}{:x}\r\n", end_of_last, piece.size()) : "";
    if (piece.empty()) break;
    is_sound = co_await Write(head, piece);
  }
  if (is_chunked) is_sound = co_await Write(head, "\r\n");
  if (is_sound) SetResetOnClose(socket_, false);
  co_return is_sound;
}

awaitable<void> Connection::FeedOnWorker(Exchange& exchange) {
  if (site_.stopping) {
    exchange.refusal =
        Refusal{503, Error(ErrorCode::kServerUnavailable, "The server is stopping.")};
    co_return;
  }
  const std::function<void()> feed = [&] {
    if (exchange.refusal) return;
    const LogScope scope(exchange.request.id);
    if (const std::optional<Error> error = site_.router.Feed(exchange.request)) {
      exchange.refusal = Refusal{error->code() == ErrorCode::kLimitExceeded ? 413 : 0, *error};
    }
  };
  co_await OnWorker(exchange, feed);
}

awaitable<void> Connection::OnWorker(Exchange& exchange, const std::function<void()>& work) {
  std::exception_ptr failure;
  const auto answer = [&] {
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
  };
  const auto start = [&](auto resume) {
    const auto finish = [io = socket_.get_executor(),
                         shared = std::make_shared<decltype(resume)>(std::move(resume))] {
      asio::post(io, std::move(*shared));
    };
    try {
      WorkerPool& pool = exchange.is_monitoring() ? site_.monitors : site_.workers;
      pool.Run({.work = answer, .finish = finish});
    } catch (const Error& error) {
      exchange.refusal = Refusal{503, error};
      answer();
      finish();
    }
  };
  co_await asio::async_initiate<decltype(asio::use_awaitable), void()>(start, asio::use_awaitable);
  if (failure) std::rethrow_exception(failure);
}

awaitable<void> Connection::Close() {
  // Closing with bytes unread would reset the connection, and the client might lose the reply.
  deadline_ = Now() + (site_.stopping ? std::chrono::seconds(1) : kLinger);
  if (tls_) co_await tls_->async_shutdown(kAwait);
  Failure failure;
  std::ignore = socket_.shutdown(tcp::socket::shutdown_send, failure);
  while (!failure && Now() < deadline_) {
    const Transfer read = co_await socket_.async_read_some(asio::buffer(buffer_), kAwait);
    failure = std::get<Failure>(read);
  }
}

void Connection::SetTransferDeadline(Instant start, size_t bytes) {
  const std::chrono::seconds earned(bytes / HttpLimits::kLeastBytesPerSecond);
  deadline_ = std::min(Now(), start + earned) + site_.limits.client_timeout;
}

bool Connection::HoldBody(size_t bytes) {
  if (bytes <= HttpLimits::kSmallBodyBytes) bytes = 0;
  const size_t total = site_.body_bytes - held_bytes_ + bytes;
  if (total > site_.limits.bodies_bytes) return false;
  site_.body_bytes = total;
  held_bytes_ = bytes;
  return true;
}

}  // namespace tarn::gateway
