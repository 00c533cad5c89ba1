// Plain sockets, for the protocols that have ports of their own.
#pragma once

#include <sys/socket.h>

#include <string>
#include <string_view>

#include "base/file_descriptor.h"

namespace tarn::gateway {

/// For the system's calls to fill in.
struct SocketAddress {
  static SocketAddress Of(const FileDescriptor& socket);

  sockaddr* get() { return reinterpret_cast<sockaddr*>(&storage); }
  /// As numbers.
  std::string Host() const;
  std::string Port() const;
  /// With brackets, if it is of IPv6.
  std::string UrlHost() const;

  sockaddr_storage storage{};
  socklen_t size = sizeof storage;
};

/// Where a protocol is to listen.
struct ListenAddress {
  /// A socket that does not block. Of a name's addresses, it takes the same one as the HTTP server.
  FileDescriptor Listen() const;
  /// Fails with `kInvalidArgument`.
  [[noreturn]] void Refuse(std::string_view cause) const;

  std::string host;
  /// 0 for any that is free.
  int port = 0;
  /// The one that chooses the port, such as "--flight-port".
  std::string_view flag;
};

}  // namespace tarn::gateway
