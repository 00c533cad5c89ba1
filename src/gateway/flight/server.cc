#include "gateway/flight/server.h"

#include <absl/log/globals.h>
#include <arrow/flight/server_auth.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/server_builder.h>

#include <fstream>
#include <iterator>

#include "gateway/flight/call.h"
#include "gateway/flight/errors.h"
#include "gateway/flight/put_watch.h"
#include "gateway/flight/service.h"
#include "gateway/http/sockets.h"

namespace tarn::gateway {
namespace {

constexpr int kMaxReceivedBytes = 64 << 20;
/// For all that gRPC has read and no call has taken yet.
constexpr size_t kBufferBytes = size_t{1} << 30;
constexpr int kMaxCalls = 1024;
constexpr int kPingMillis = 60'000;

std::string ReadPem(const std::string& path) {
  std::ifstream file(path);
  if (!file) Fail(ErrorCode::kInvalidArgument, "Cannot read {} for TLS.", path);
  return {std::istreambuf_iterator<char>(file), {}};
}

void Configure(grpc::ServerBuilder& builder, const HttpLimits& limits) {
  const auto handshake = std::chrono::milliseconds(limits.client_timeout);
  builder.SetMaxReceiveMessageSize(kMaxReceivedBytes);
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(kBufferBytes).SetMaxThreads(kMaxCalls));
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  builder.AddChannelArgument(GRPC_ARG_MAX_ALLOWED_INCOMING_CONNECTIONS,
                             static_cast<int>(limits.connections));
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, kMaxCalls / 4);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS,
                             static_cast<int>(handshake.count()));
  // Or strangers could keep all the connections. A client connects again, to the same session.
  builder.AddChannelArgument(
      GRPC_ARG_MAX_CONNECTION_IDLE_MS,
      static_cast<int>(std::chrono::milliseconds(limits.idle_timeout).count()));
  // These find a client whose machine has gone without a word.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, kPingMillis);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kPingMillis);
  flight::WatchPuts(builder);
}

/// Its lines would not be JSON, and clients could cause any number of them.
void SilenceGrpc() { absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal); }

}  // namespace

struct FlightServer::State {
  std::unique_ptr<flight::Shared> shared;
  std::unique_ptr<arrow::flight::FlightServerBase> service;
  std::string url;
};

FlightServer::FlightServer(const HttpOptions& http, int port, bool offers_transactions,
                           access::Identities& identities, query::Queries& queries,
                           service::Uploads& uploads)
    : state_(std::make_unique<State>()) {
  // gRPC would take all of a name's addresses that it can, and not say why it cannot.
  const ListenAddress address{http.host, port, "--flight-port"};
  const std::string host = SocketAddress::Of(address.Listen()).UrlHost();
  const std::string origin = fmt::format("{}://{}", http.tls ? "grpc+tls" : "grpc", host);
  state_->shared = std::make_unique<flight::Shared>(
      identities, queries, uploads, http.limits.client_timeout, offers_transactions);
  state_->service = flight::MakeService();

  arrow::flight::FlightServerOptions options(
      flight::Check(arrow::flight::Location::Parse(fmt::format("{}:{}", origin, port))));
  if (http.tls)
    options.tls_certificates = {{ReadPem(http.tls->certificate), ReadPem(http.tls->key)}};
  // Credentials come in headers, but without a handler there is no Handshake.
  options.auth_handler = std::make_shared<arrow::flight::NoOpAuthHandler>();
  options.middleware = {{flight::Call::kName, flight::MakeDoorkeeper(*state_->shared)}};
  options.builder_hook = [&](void* builder) {
    SilenceGrpc();
    Configure(*static_cast<grpc::ServerBuilder*>(builder), http.limits);
  };
  if (const arrow::Status started = state_->service->Init(options); !started.ok()) {
    address.Refuse(started.message());
  }
  state_->url = fmt::format("{}:{}", origin, state_->service->port());
}

FlightServer::~FlightServer() { Stop(); }

std::string FlightServer::url() const { return state_->url; }

void FlightServer::Stop() {
  if (!state_->service) return;
  const auto deadline = std::chrono::system_clock::now() + std::chrono::seconds(1);
  std::ignore = state_->service->Shutdown(&deadline);
  state_->service.reset();
}

}  // namespace tarn::gateway
