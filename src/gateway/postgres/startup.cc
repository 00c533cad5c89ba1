#include "gateway/postgres/startup.h"

#include <algorithm>

#include "base/text.h"
#include "gateway/postgres/errors.h"
#include "gateway/postgres/wire.h"

namespace tarn::gateway::postgres {
namespace {

constexpr int32_t kVersion = 3 << 16;
constexpr int32_t kCancelRequest = 80'877'102;
constexpr int32_t kSslRequest = 80'877'103;
constexpr int32_t kGssRequest = 80'877'104;
constexpr int32_t kSignedIn = 0;
constexpr int32_t kAskForPassword = 3;
/// As in PostgreSQL.
constexpr size_t kMaxStartupBytes = 10'000;

[[noreturn]] void RefuseFeature(const std::string& message) {
  throw FatalError(StateOf(ErrorCode::kNotSupported), message);
}

void AppendAuthentication(int32_t step, std::string& out) {
  const Message message('R', out);
  AppendInt32(step, out);
}

/// Like "-c a=1 --b=two\ words".
void ReadOptions(std::string_view options, Startup& startup) {
  std::vector<std::string> words(1);
  for (size_t i = 0; i < options.size(); ++i) {
    if (options[i] == ' ') {
      words.emplace_back();
      continue;
    }
    if (options[i] == '\\' && i + 1 < options.size()) ++i;
    words.back() += options[i];
  }
  std::erase(words, "");
  for (size_t i = 0; i < words.size(); ++i) {
    std::string word = words[i];
    if (word == "-c" && i + 1 < words.size()) word += words[++i];
    const size_t equals = word.find('=');
    if ((!word.starts_with("-c") && !word.starts_with("--")) || equals == std::string::npos) {
      RefuseFeature("The only options that are supported are -c NAME=VALUE and --NAME=VALUE.");
    }
    std::string name = word.substr(2, equals - 2);
    std::ranges::replace(name, '-', '_');
    startup.settings.emplace_back(std::move(name), word.substr(equals + 1));
  }
}

Startup ReadParameters(Fields& message, int32_t version, std::string& out) {
  Startup startup;
  std::vector<std::string_view> extensions;
  for (std::string_view name = message.String(); !name.empty(); name = message.String()) {
    const std::string_view value = message.String();
    RequireUtf8(name, "The name of a parameter");
    RequireUtf8(value, "The value of a parameter");
    if (name == "user") {
      startup.user = value;
    } else if (name == "database") {
      startup.database = value;
    } else if (name == "options") {
      ReadOptions(value, startup);
    } else if (name == "replication") {
      RefuseFeature("Replication is not supported.");
    } else if (name.starts_with("_pq_.")) {
      extensions.push_back(name);
    } else {
      startup.settings.emplace_back(name, value);
    }
  }
  message.RequireEnd();
  if (startup.user.empty()) throw FatalError(sqlstate::kNotAuthorized, "No user is named.");
  if (version != kVersion || !extensions.empty()) {
    const Message negotiation('v', out);
    AppendInt32(kVersion, out);
    AppendInt32(std::ssize(extensions), out);
    for (const std::string_view name : extensions) AppendString(name, out);
  }
  return startup;
}

Secret AskForPassword(Channel& channel) {
  AppendAuthentication(kAskForPassword, channel.output());
  channel.Flush();
  const Received reply = channel.Read("pX", kMaxStartupBytes);
  if (reply.type == 'X') throw Disconnected();
  Fields message(reply.body);
  Secret password{std::string(message.String())};
  message.RequireEnd();
  return password;
}

}  // namespace

std::variant<Startup, CancelKey> ReadStartup(Channel& channel, ssl_ctx_st* tls) {
  std::vector<int32_t> requests;
  while (true) {
    const std::string body = channel.ReadUntyped(kMaxStartupBytes);
    Fields message(body);
    const int32_t code = message.Int32();
    if (code == kCancelRequest) return CancelKey{message.Int32(), message.Int32()};
    if (code == kSslRequest || code == kGssRequest) {
      message.RequireEnd();
      if (channel.is_tls() || std::ranges::count(requests, code) > 0) {
        message.Refuse("encryption is asked for twice");
      }
      requests.push_back(code);
      const bool starts_tls = code == kSslRequest && tls != nullptr;
      channel.output() += starts_tls ? 'S' : 'N';
      if (starts_tls) channel.StartTls(*tls);
      channel.Flush();
      continue;
    }
    if (code >> 16 != kVersion >> 16) {
      RefuseFeature("This port speaks version 3 of PostgreSQL's protocol.");
    }
    if (tls != nullptr && !channel.is_tls()) {
      throw FatalError(sqlstate::kNotAuthorized,
                       "This server takes only connections over TLS. Set sslmode=verify-full.");
    }
    Startup startup = ReadParameters(message, code, channel.output());
    startup.password = AskForPassword(channel);
    return startup;
  }
}

void AppendWelcome(const CancelKey& key, std::string& out) {
  AppendAuthentication(kSignedIn, out);
  const Message message('K', out);
  AppendInt32(key.process, out);
  AppendInt32(key.secret, out);
}

}  // namespace tarn::gateway::postgres
