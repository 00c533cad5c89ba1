#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "gateway/http/tls.h"

// OpenSSL's SSL.
struct ssl_st;  // NOLINT(readability-identifier-naming)

namespace tarn::gateway::postgres {

using Instant = std::chrono::steady_clock::time_point;

struct Received {
  char type = 0;
  std::string body;
};

/// One client's bytes, in clear or over TLS. Its calls block, and throw `Disconnected` once the
/// client has gone, and `FatalError` if it is late or the server stops. Not thread-safe.
class Channel {
 public:
  /// `socket` must not block. `stop` becomes readable when the server stops. It owns neither.
  /// `patience` is for a pause inside a message.
  Channel(int socket, int stop, std::chrono::seconds patience);
  ~Channel();

  /// Everything must have been read and written by then.
  void set_deadline(std::optional<Instant> deadline) { deadline_ = deadline; }

  /// While calls wait for the client, `watch` is called once in each `patience`, and may throw.
  void set_watch(std::function<void()> watch);

  /// Sends the output, and shakes hands. Refuses a client that has sent more in clear.
  void StartTls(ssl_ctx_st& context);
  bool is_tls() const { return tls_ != nullptr; }

  /// The body of a message that has no type, as the first ones do.
  std::string ReadUntyped(size_t max_bytes);
  /// Refuses one whose type is not among `types`, without waiting for the rest of it.
  Received Read(std::string_view types, size_t max_bytes);

  /// Whole messages that wait for `Flush`.
  std::string& output() { return output_; }
  void Flush();
  /// Returns whether it did.
  bool FlushIfFull();

  /// Throws if the client has closed its end. Does not block.
  void CheckPresence() const;

  /// Sends the output if the client takes it soon, and sees to it that closing does not discard it.
  void Finish() noexcept;

 private:
  std::string Take(size_t count);
  std::string TakeBody(size_t max_bytes);
  /// Replaces the input, all of which has been taken.
  void Fill(std::optional<Instant> deadline);
  /// The events to wait for after a call on the socket or on TLS gave `result`, which is no count.
  short Awaited(long result, short events);
  void Await(short events, std::optional<Instant> deadline);

  int socket_;
  int stop_;
  std::chrono::seconds patience_;
  std::optional<Instant> deadline_;
  std::function<void()> watch_;
  Instant next_watch_;
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> tls_;
  bool is_broken_ = false;
  std::string input_;
  size_t taken_ = 0;
  std::string output_;
  size_t sent_ = 0;
};

}  // namespace tarn::gateway::postgres
