#include "gateway/flight/call.h"

#include <cmath>
#include <condition_variable>

#include "access/token_text.h"
#include "base/log.h"
#include "base/text.h"
#include "gateway/flight/errors.h"
#include "gateway/flight/session_options.h"
#include "gateway/http/authentication.h"

namespace tarn::gateway::flight {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kSessionPrefix = "session_";
constexpr std::string_view kSessionCookie = "arrow_flight_session_id=";

/// The address in gRPC's "ipv4:127.0.0.1:5000" or "ipv6:%5B::1%5D:5000".
std::string AddressOf(std::string_view peer) {
  peer = peer.substr(0, peer.rfind(':'));
  peer.remove_prefix(peer.find(':') + 1);
  if (peer.starts_with("%5B")) peer = peer.substr(3, peer.size() - 6);
  return std::string(peer);
}

/// The call's authorization header, in a form that HTTP's functions read.
HttpRequest AuthorizationOf(const arrow::flight::CallHeaders& headers) {
  const auto found = headers.find("authorization");
  if (found == headers.end()) return {};
  std::string value(found->second);
  // Go's client leaves out Base64's padding.
  constexpr std::string_view kBasic = "basic ";
  if (AsciiLower(value).starts_with(kBasic)) {
    while ((value.size() - kBasic.size()) % 4 != 0) value += '=';
  }
  return {.headers = {{"authorization", std::move(value)}}};
}

std::optional<Secret> FindSessionCookie(const arrow::flight::CallHeaders& headers) {
  for (const auto& [name, value] : headers) {
    const size_t at = name == "cookie" ? value.find(kSessionCookie) : std::string_view::npos;
    if (at == std::string_view::npos) continue;
    const std::string_view rest = value.substr(at + kSessionCookie.size());
    return Secret(std::string(rest.substr(0, rest.find(';'))));
  }
  return std::nullopt;
}

/// To go on in a new session would silently change the current database.
[[noreturn]] void FailOnSession() {
  Fail(ErrorCode::kUnauthenticated,
       "The session has ended: it was closed or idle for too long, or the server has restarted. "
       "Connect again.");
}

class Doorkeeper final : public arrow::flight::ServerMiddlewareFactory {
 public:
  explicit Doorkeeper(Shared& shared) : shared_(shared) {}

  arrow::Status StartCall(const arrow::flight::CallInfo& info,
                          const arrow::flight::ServerCallContext& context,
                          std::shared_ptr<arrow::flight::ServerMiddleware>* call) override {
    try {
      *call = std::make_shared<Call>(shared_, context, info.method);
      return arrow::Status::OK();
    } catch (...) {
      return CurrentStatus(/*is_caller_known=*/false);
    }
  }

 private:
  Shared& shared_;
};

}  // namespace

Shared::Shared(access::Identities& all_identities, query::Queries& all_queries,
               service::Uploads& all_uploads, std::chrono::seconds ticket_lifetime,
               bool with_transactions)
    : identities(all_identities),
      queries(all_queries),
      uploads(all_uploads),
      offers_transactions(with_transactions),
      sessions({.count = 10'000, .bytes = size_t{64} << 20, .idle = 24h}),
      statements({.count = 10'000, .bytes = size_t{256} << 20, .idle = 24h}),
      transactions({.count = 256, .idle = 24h}),
      tickets({.count = 256, .idle = ticket_lifetime}),
      sweeper([this](const std::stop_token& stop) {
        std::mutex mutex;
        std::condition_variable_any stopped;
        std::unique_lock lock(mutex);
        while (!stopped.wait_for(lock, stop, 1s, [&] { return stop.stop_requested(); })) {
          sessions.Expire();
          statements.Expire();
          transactions.Expire();
          tickets.Expire();
        }
      }) {}

Call::Call(Shared& shared, const arrow::flight::ServerCallContext& context,
           arrow::flight::FlightMethod method)
    : shared_(shared), context_(context), method_(method), peer_(AddressOf(context.peer())) {
  Identify();
  for (const auto& [name, value] : context.incoming_headers()) {
    if (IsSessionOption(name)) header_options_[std::string(name)] = value;
  }
  if (method != arrow::flight::FlightMethod::Handshake) return;
  const std::string secret = OpenSession();
  context.AddHeader("authorization", "Bearer " + secret);
  // Given a token, the JDBC driver goes on with that, but keeps cookies.
  context.AddHeader("set-cookie", fmt::format("{}{}", kSessionCookie, secret));
}

void Call::Identify() {
  const HttpRequest request = AuthorizationOf(context_.incoming_headers());
  const std::optional<Secret> token = FindBearerToken(request);
  if (token && token->Reveal().starts_with(kSessionPrefix)) {
    session_ = shared_.sessions.Find(access::Fingerprint(*token));
    if (!session_) FailOnSession();
    login_ = session_->login;
    login_.principal = shared_.identities.Recheck(login_);
    return;
  }
  if (token) {
    login_ = shared_.identities.LogIn("", *token, peer_);
  } else if (const auto basic = FindBasicCredentials(request)) {
    login_ = shared_.identities.LogIn(basic->user, basic->password, peer_);
  } else {
    Fail(ErrorCode::kUnauthenticated,
         "The call has no credentials. Give a user and a password, or the header "
         "\"authorization: Bearer TOKEN\".");
  }
  const std::optional<Secret> cookie = FindSessionCookie(context_.incoming_headers());
  if (!cookie || method_ == arrow::flight::FlightMethod::Handshake) return;
  session_ = shared_.sessions.Find(access::Fingerprint(*cookie), user().id);
  if (!session_) FailOnSession();
}

Call& Call::Of(const arrow::flight::ServerCallContext& context) {
  return static_cast<Call&>(*context.GetMiddleware(kName));
}

ClientSession& Call::session() {
  if (session_) return *session_;
  static std::mutex adding;
  std::string handle = SharedSessionHandle();
  const std::scoped_lock lock(adding);
  session_ = shared_.sessions.Find(handle, user().id);
  if (!session_) AddSession(std::move(handle), /*is_shared=*/true);
  return *session_;
}

std::string Call::SharedSessionHandle() const {
  std::string key = fmt::format("{}\n{}{}", user().id, login_.token.Reveal(), login_.password_mark);
  for (const auto& [name, value] : header_options_) key += fmt::format("\n{}={}", name, value);
  return "shared " + access::Fingerprint(Secret(std::move(key)));
}

void Call::AddSession(std::string handle, bool is_shared) {
  session_ = std::make_shared<ClientSession>();
  session_->handle = std::move(handle);
  session_->login = login_;
  session_->is_shared = is_shared;
  session_->offers_transactions = shared_.offers_transactions;
  shared_.sessions.Add(session_->handle, user().id, session_);
}

std::string Call::OpenSession() {
  std::string secret = fmt::format("{}{}", kSessionPrefix, access::RandomHex(32));
  AddSession(access::Fingerprint(Secret(secret)), /*is_shared=*/false);
  return secret;
}

void Call::OfferSession() {
  if (!session_) context_.AddHeader("authorization", "Bearer " + OpenSession());
}

void Call::CloseSession() {
  ClientSession& closed = session();
  shared_.sessions.Take(closed.handle, user().id);
  const std::scoped_lock lock(closed.mutex);
  shared_.queries.Abandon(user(), closed.state);
}

void Call::CheckClient() {
  if (context_.is_cancelled()) Fail(ErrorCode::kCancelled, "The client has cancelled the call.");
  const auto now = std::chrono::steady_clock::now();
  if (now - checked_ < 1s) return;
  checked_ = now;
  shared_.identities.Recheck(login_);
}

void Call::CallCompleted(const arrow::Status& status) {
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started_;
  Log(LogLevel::kDebug, "Flight call",
      {{"method", arrow::flight::ToString(method_)},
       {"outcome", status.CodeAsString()},
       {"user", user().name},
       {"peer", peer_},
       {"millis", std::round(taken.count() * 1e6) / 1e3}});
}

std::shared_ptr<arrow::flight::ServerMiddlewareFactory> MakeDoorkeeper(Shared& shared) {
  return std::make_shared<Doorkeeper>(shared);
}

}  // namespace tarn::gateway::flight
