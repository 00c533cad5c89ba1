#include "gateway/postgres/server.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/crypto.h>
#include <poll.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <sys/socket.h>

#include <array>
#include <system_error>
#include <thread>

#include "base/current_error.h"
#include "base/log.h"
#include "gateway/http/sockets.h"
#include "gateway/postgres/connection.h"

namespace tarn::gateway {
namespace {

/// Parsing and binding recurse. Unused stack takes no memory.
constexpr size_t kStackBytes = size_t{32} << 20;
constexpr int kPauseMillis = 20;

void SetOption(const FileDescriptor& socket, int level, int name, int value) {
  ::setsockopt(socket.get(), level, name, &value, sizeof value);
}

/// A client whose machine has gone is noticed within two minutes.
void Tune(const FileDescriptor& socket) {
  SetOption(socket, IPPROTO_TCP, TCP_NODELAY, 1);
  SetOption(socket, SOL_SOCKET, SO_KEEPALIVE, 1);
  SetOption(socket, IPPROTO_TCP, TCP_KEEPIDLE, 60);
  SetOption(socket, IPPROTO_TCP, TCP_KEEPINTVL, 10);
  SetOption(socket, IPPROTO_TCP, TCP_KEEPCNT, 6);
}

void LogConnectionFailure() {
  Log(LogLevel::kError, "A connection failed", {{"cause", CurrentError().what()}});
}

/// Removes the client when it is done, or if no thread can be had.
void ServeOnThread(const postgres::Site& site, postgres::Client& client) {
  struct Work {
    ~Work() { site.clients.Remove(client); }

    const postgres::Site& site;
    postgres::Client& client;
  };
  const auto run = [](void* argument) -> void* {
    const std::unique_ptr<Work> work(static_cast<Work*>(argument));
    try {
      postgres::Serve(work->site, work->client);
    } catch (...) {
      LogConnectionFailure();
    }
    // Otherwise that happens as the thread ends, by when the process may be ending too.
    OPENSSL_thread_stop();
    return nullptr;
  };
  auto work = std::make_unique<Work>(site, client);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_t thread{};
  const int failure = pthread_create(&thread, &attributes, run, work.get());
  pthread_attr_destroy(&attributes);
  if (failure != 0) {
    Fail(ErrorCode::kOutOfMemory, "Cannot start a thread: {}.",
         std::generic_category().message(failure));
  }
  std::ignore = work.release();
}

}  // namespace

class PostgresServer::Listener {
 public:
  explicit Listener(PostgresOptions options)
      : options_(std::move(options)),
        tls_(options_.tls ? LoadTls(*options_.tls) : TlsContext(nullptr, nullptr)),
        socket_(ListenAddress{options_.host, options_.port, "--postgres-port"}.Listen()),
        stop_(::eventfd(0, EFD_CLOEXEC)),
        clients_(options_.connections) {
    if (!stop_) Fail(ErrorCode::kLimitExceeded, "The process has too many open files.");
    const auto address = SocketAddress::Of(socket_);
    url_ = fmt::format("postgresql://{}:{}", address.UrlHost(), address.Port());
  }

  ~Listener() {
    BeginStop();
    clients_.DropAll();
    clients_.AwaitNone(postgres::Instant::max());
  }

  const std::string& url() const { return url_; }

  void Start(query::Queries& queries, access::Identities& identities) {
    site_.emplace(options_, tls_.get(), stop_.get(), clients_, queries, identities);
    acceptor_ = std::thread([this] { AcceptAll(); });
  }

  void BeginStop() {
    ::eventfd_write(stop_.get(), 1);
    if (acceptor_.joinable()) acceptor_.join();
    socket_ = {};
  }

  bool AwaitStop(postgres::Instant deadline) {
    if (clients_.AwaitNone(deadline - std::chrono::seconds(1))) return true;
    clients_.DropAll();
    return clients_.AwaitNone(deadline);
  }

 private:
  void AcceptAll() {
    // Without room, or file descriptors, new clients wait in the system's backlog.
    for (bool must_pause = false;;) {
      std::array<pollfd, 2> waits = {{{stop_.get(), POLLIN, 0}, {socket_.get(), POLLIN, 0}}};
      ::poll(waits.data(), must_pause ? 1 : 2, must_pause ? kPauseMillis : -1);
      if (waits[0].revents != 0) return;
      must_pause = waits[1].revents != 0 && !(clients_.MakeRoom() && Accept());
    }
  }

  bool Accept() {
    SocketAddress peer;
    FileDescriptor socket(
        ::accept4(socket_.get(), peer.get(), &peer.size, SOCK_CLOEXEC | SOCK_NONBLOCK));
    if (!socket) return false;
    Tune(socket);
    try {
      ServeOnThread(*site_, clients_.Add(std::move(socket), peer.Host()));
      return true;
    } catch (...) {
      LogConnectionFailure();
      return false;
    }
  }

  const PostgresOptions options_;
  TlsContext tls_;
  FileDescriptor socket_;
  FileDescriptor stop_;
  postgres::Clients clients_;
  std::string url_;
  std::optional<postgres::Site> site_;
  std::thread acceptor_;
};

PostgresServer::PostgresServer(PostgresOptions options)
    : listener_(std::make_unique<Listener>(std::move(options))) {}

PostgresServer::~PostgresServer() = default;

std::string PostgresServer::url() const { return listener_->url(); }

void PostgresServer::Start(query::Queries& queries, access::Identities& identities) {
  listener_->Start(queries, identities);
}

void PostgresServer::BeginStop() { listener_->BeginStop(); }

bool PostgresServer::AwaitStop(std::chrono::steady_clock::time_point deadline) {
  return listener_->AwaitStop(deadline);
}

}  // namespace tarn::gateway
