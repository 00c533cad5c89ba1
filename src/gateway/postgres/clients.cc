#include "gateway/postgres/clients.h"

#include <sys/socket.h>

#include <algorithm>

#include "base/random.h"
#include "gateway/postgres/errors.h"

namespace tarn::gateway::postgres {
namespace {

constexpr size_t kMaxArriving = 128;

}  // namespace

bool Clients::MakeRoom() {
  const std::scoped_lock lock(mutex_);
  if (clients_.size() - admitted_ < kMaxArriving) return true;
  const Client& oldest = *std::ranges::find(clients_, false, &Client::is_admitted);
  if (oldest.arrived < std::chrono::steady_clock::now() - std::chrono::seconds(1)) {
    ::shutdown(oldest.socket.get(), SHUT_RDWR);
  }
  return false;
}

Client& Clients::Add(FileDescriptor socket, std::string peer) {
  const int64_t random = RandomId();
  const CancelKey key{static_cast<int32_t>(random >> 32), static_cast<int32_t>(random)};
  const std::scoped_lock lock(mutex_);
  return clients_.emplace_back(std::move(socket), std::move(peer), std::chrono::steady_clock::now(),
                               key);
}

void Clients::Admit(Client& client) {
  const std::scoped_lock lock(mutex_);
  if (admitted_ >= most_) {
    throw FatalError(sqlstate::kTooManyConnections,
                     fmt::format("The server has {} connections on this port, which is its limit "
                                 "(limits.postgresConnections). Try again later.",
                                 most_));
  }
  client.is_admitted = true;
  ++admitted_;
}

void Clients::Remove(const Client& client) {
  const std::scoped_lock lock(mutex_);
  if (client.is_admitted) --admitted_;
  clients_.remove_if([&](const Client& other) { return &other == &client; });
  removed_.notify_all();
}

void Clients::Cancel(const CancelKey& key) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(clients_, key, &Client::key);
  if (found != clients_.end()) found->cancellation.Cancel();
}

void Clients::DropAll() {
  const std::scoped_lock lock(mutex_);
  for (const Client& client : clients_) ::shutdown(client.socket.get(), SHUT_RDWR);
}

bool Clients::AwaitNone(Instant deadline) {
  std::unique_lock lock(mutex_);
  return removed_.wait_until(lock, deadline, [&] { return clients_.empty(); });
}

}  // namespace tarn::gateway::postgres
