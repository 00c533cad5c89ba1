#pragma once

#include <chrono>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/hive/thrift_value.h"

namespace tarn::catalog::hive {

struct ThriftAddress {
  std::string host;
  int port = 0;
};

/// Those of `thrift://host:port`, or of several with commas between them. Fails with
/// `kInvalidArgument`.
std::vector<ThriftAddress> ParseThriftUris(std::string_view uris);

/// The connection broke, or the other end is no Thrift server. The message is the cause.
struct ThriftFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Thrift's binary protocol, unframed, over TCP. For one thread at a time, and of no use after it
/// has thrown a `ThriftFailure`.
class ThriftConnection {
 public:
  /// `timeout` bounds each call as a whole.
  ThriftConnection(const ThriftAddress& address, std::chrono::milliseconds timeout);
  ~ThriftConnection();
  ThriftConnection(const ThriftConnection&) = delete;
  ThriftConnection& operator=(const ThriftConnection&) = delete;

  /// A struct with the result as field 0, or a declared exception as the field of its number. One
  /// that was not declared is field `kUndeclared`. An exception's message is its field 1.
  ThriftValue Call(const std::string& method, const ThriftValue& arguments);
  static constexpr int16_t kUndeclared = -1;

  /// False if the other end has hung up since the last call.
  bool IsOpen() const;

 private:
  class Wire;
  std::unique_ptr<Wire> wire_;
};

}  // namespace tarn::catalog::hive
