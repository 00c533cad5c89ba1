#pragma once

// What is said before the first query.

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/secret.h"
#include "gateway/postgres/channel.h"

namespace tarn::gateway::postgres {

/// Names a connection to whoever may cancel its queries.
struct CancelKey {
  int32_t process = 0;
  int32_t secret = 0;

  bool operator==(const CancelKey&) const = default;
};

struct Startup {
  std::string user;
  /// Empty if none was named.
  std::string database;
  std::vector<std::pair<std::string, std::string>> settings;
  Secret password;
};

/// Starts TLS if there is a context, and then asks for the password only over it. A request to
/// cancel is taken in clear too, as most drivers send it so.
std::variant<Startup, CancelKey> ReadStartup(Channel& channel, ssl_ctx_st* tls);

/// Tells the client that it is signed in.
void AppendWelcome(const CancelKey& key, std::string& out);

}  // namespace tarn::gateway::postgres
