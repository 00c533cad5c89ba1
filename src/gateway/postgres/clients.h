#pragma once

#include <condition_variable>
#include <cstddef>
#include <list>
#include <mutex>
#include <string>

#include "base/cancellation.h"
#include "base/file_descriptor.h"
#include "gateway/postgres/channel.h"
#include "gateway/postgres/startup.h"

namespace tarn::gateway::postgres {

struct Client {
  FileDescriptor socket;
  /// Its address.
  std::string peer;
  Instant arrived;
  CancelKey key;
  Cancellation cancellation;
  /// Only `Clients` may use it.
  bool is_admitted = false;
};

/// The connections of a server. Thread-safe.
class Clients {
 public:
  /// So many may be signed in. A fixed number more may be on their way to it, or to cancelling.
  explicit Clients(size_t most) : most_(most) {}

  /// Whether there is room for one more. If not, drops the one that has taken longest over signing
  /// in, unless it has only just come.
  bool MakeRoom();
  /// The client lives until `Remove`.
  Client& Add(FileDescriptor socket, std::string peer);
  /// Counts it as signed in. Throws `FatalError` if there are too many.
  void Admit(Client& client);
  void Remove(const Client& client);

  /// Does nothing if no client has the key.
  void Cancel(const CancelKey& key);
  /// Makes all that they read or write fail.
  void DropAll();
  /// Whether none is left by then.
  bool AwaitNone(Instant deadline);

 private:
  const size_t most_;
  std::mutex mutex_;
  std::condition_variable removed_;
  /// The oldest first.
  std::list<Client> clients_;
  size_t admitted_ = 0;
};

}  // namespace tarn::gateway::postgres
