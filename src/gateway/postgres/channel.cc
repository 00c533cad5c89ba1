#include "gateway/postgres/channel.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "gateway/postgres/errors.h"
#include "gateway/postgres/wire.h"

namespace tarn::gateway::postgres {
namespace {

constexpr size_t kReadBytes = 16 << 10;
constexpr size_t kFlushBytes = 64 << 10;
constexpr std::chrono::seconds kFarewell{1};

}  // namespace

Channel::Channel(int socket, int stop, std::chrono::seconds patience)
    : socket_(socket), stop_(stop), patience_(patience), tls_(nullptr, SSL_free) {}

Channel::~Channel() = default;

void Channel::set_watch(std::function<void()> watch) {
  watch_ = std::move(watch);
  next_watch_ = std::chrono::steady_clock::now() + patience_;
}

void Channel::StartTls(ssl_ctx_st& context) {
  // They would be taken for bytes that came through TLS.
  if (taken_ < input_.size()) {
    output_.clear();
    throw FatalError(sqlstate::kProtocolViolation, "Bytes in clear followed the request for TLS.");
  }
  Flush();
  is_broken_ = true;
  tls_.reset(SSL_new(&context));
  if (!tls_ || SSL_set_fd(tls_.get(), socket_) != 1) throw Disconnected();
  SSL_set_mode(tls_.get(), SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
  while (true) {
    ERR_clear_error();
    const int result = SSL_accept(tls_.get());
    if (result == 1) break;
    Await(Awaited(result, POLLIN), deadline_);
  }
  is_broken_ = false;
}

std::string Channel::ReadUntyped(size_t max_bytes) { return TakeBody(max_bytes); }

Received Channel::Read(std::string_view types, size_t max_bytes) {
  if (taken_ == input_.size()) Fill(deadline_);
  const char type = input_[taken_++];
  if (types.find(type) == std::string_view::npos) {
    throw FatalError(sqlstate::kProtocolViolation,
                     fmt::format("A message of type {} is not expected here.",
                                 static_cast<int>(static_cast<uint8_t>(type))));
  }
  return {type, TakeBody(max_bytes)};
}

std::string Channel::TakeBody(size_t max_bytes) {
  const int64_t size = int64_t{Fields(Take(4)).Int32()} - 4;
  if (size < 0 || std::cmp_greater(size, max_bytes)) {
    throw FatalError(
        sqlstate::kProtocolViolation,
        fmt::format("A message may have from 0 to {} bytes here, not {}.", max_bytes, size));
  }
  return Take(size);
}

std::string Channel::Take(size_t count) {
  // It grows as the bytes arrive, so a length alone takes no memory.
  std::string bytes;
  while (bytes.size() < count) {
    if (taken_ == input_.size()) {
      Fill(deadline_.value_or(std::chrono::steady_clock::now() + patience_));
    }
    const size_t part = std::min(count - bytes.size(), input_.size() - taken_);
    bytes.append(input_, taken_, part);
    taken_ += part;
  }
  return bytes;
}

void Channel::Fill(std::optional<Instant> deadline) {
  input_.resize(kReadBytes);
  taken_ = kReadBytes;
  while (true) {
    ERR_clear_error();
    const long count = tls_ ? SSL_read(tls_.get(), input_.data(), kReadBytes)
                            : ::recv(socket_, input_.data(), kReadBytes, 0);
    if (count > 0) {
      input_.resize(count);
      taken_ = 0;
      return;
    }
    Await(Awaited(count, POLLIN), deadline);
  }
}

void Channel::Flush() {
  while (sent_ < output_.size()) {
    const char* bytes = output_.data() + sent_;
    const size_t size = std::min(output_.size() - sent_, 4 * kFlushBytes);
    ERR_clear_error();
    const long count = tls_ ? SSL_write(tls_.get(), bytes, static_cast<int>(size))
                            : ::send(socket_, bytes, size, MSG_NOSIGNAL);
    if (count > 0) {
      sent_ += count;
    } else {
      Await(Awaited(count, POLLOUT), deadline_);
    }
  }
  sent_ = 0;
  output_.clear();
  if (output_.capacity() > 4 * kFlushBytes) output_.shrink_to_fit();
}

bool Channel::FlushIfFull() {
  if (output_.size() < kFlushBytes) return false;
  Flush();
  return true;
}

short Channel::Awaited(long result, short events) {
  if (tls_) {
    const int cause = SSL_get_error(tls_.get(), static_cast<int>(result));
    if (cause == SSL_ERROR_WANT_READ) return POLLIN;
    if (cause == SSL_ERROR_WANT_WRITE) return POLLOUT;
  } else if (result < 0 && (errno == EAGAIN || errno == EINTR)) {
    return events;
  }
  is_broken_ = true;
  throw Disconnected();
}

void Channel::Await(short events, std::optional<Instant> deadline) {
  const Instant now = std::chrono::steady_clock::now();
  if (deadline && *deadline <= now) {
    throw FatalError(sqlstate::kProtocolViolation,
                     fmt::format("The client took more than {} s to sign in, or to go on with a "
                                 "message.",
                                 patience_.count()));
  }
  const Instant wake =
      std::min(deadline.value_or(Instant::max()), watch_ ? next_watch_ : now + patience_);
  const auto millis = std::chrono::ceil<std::chrono::milliseconds>(std::max(wake, now) - now);
  std::array<pollfd, 2> waits = {{{socket_, events, 0}, {stop_, POLLIN, 0}}};
  ::poll(waits.data(), waits.size(), static_cast<int>(millis.count()));
  if (waits[1].revents != 0) throw FatalError(sqlstate::kShutdown, "The server is stopping.");
  if (!watch_ || std::chrono::steady_clock::now() < next_watch_) return;
  watch_();
  next_watch_ = std::chrono::steady_clock::now() + patience_;
}

void Channel::CheckPresence() const {
  pollfd wait{socket_, POLLRDHUP, 0};
  if (::poll(&wait, 1, 0) > 0) throw Disconnected();
}

void Channel::Finish() noexcept {
  if (is_broken_) return;
  try {
    stop_ = -1;
    deadline_ = std::chrono::steady_clock::now() + kFarewell;
    Flush();
    if (tls_) SSL_shutdown(tls_.get());
    ::shutdown(socket_, SHUT_WR);
    // Closing with bytes unread resets the connection, and the client may lose the last message.
    input_.resize(kReadBytes);
    while (::recv(socket_, input_.data(), kReadBytes, 0) > 0) Await(POLLIN, deadline_);
  } catch (...) {
    is_broken_ = true;
  }
}

}  // namespace tarn::gateway::postgres
