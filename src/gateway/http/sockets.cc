#include "gateway/http/sockets.h"

#include <netdb.h>

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>

#include "base/error.h"

namespace tarn::gateway {

SocketAddress SocketAddress::Of(const FileDescriptor& socket) {
  SocketAddress address;
  ::getsockname(socket.get(), address.get(), &address.size);
  return address;
}

std::string SocketAddress::Host() const {
  std::array<char, NI_MAXHOST> text{};
  ::getnameinfo(reinterpret_cast<const sockaddr*>(&storage), size, text.data(), text.size(),
                nullptr, 0, NI_NUMERICHOST);
  return text.data();
}

std::string SocketAddress::Port() const {
  std::array<char, NI_MAXSERV> text{};
  ::getnameinfo(reinterpret_cast<const sockaddr*>(&storage), size, nullptr, 0, text.data(),
                text.size(), NI_NUMERICSERV);
  return text.data();
}

std::string SocketAddress::UrlHost() const {
  return storage.ss_family == AF_INET6 ? fmt::format("[{}]", Host()) : Host();
}

FileDescriptor ListenAddress::Listen() const {
  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  const int failure = ::getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &first);
  if (failure != 0) Refuse(::gai_strerror(failure));
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(first, ::freeaddrinfo);
  const addrinfo* chosen = first;
  while (chosen != nullptr && chosen->ai_family != AF_INET) chosen = chosen->ai_next;
  if (chosen == nullptr) chosen = first;

  FileDescriptor socket(::socket(chosen->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  const int yes = 1;
  if (!socket || ::setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
      ::bind(socket.get(), chosen->ai_addr, chosen->ai_addrlen) != 0 ||
      ::listen(socket.get(), SOMAXCONN) != 0) {
    Refuse(std::generic_category().message(errno));
  }
  return socket;
}

void ListenAddress::Refuse(std::string_view cause) const {
  Fail(ErrorCode::kInvalidArgument,
       "Cannot listen on {} port {}: {}. Choose another with {}, or set it to off.", host, port,
       cause, flag);
}

}  // namespace tarn::gateway
