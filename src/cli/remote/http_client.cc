#include "cli/remote/http_client.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <new>
#include <optional>

#include "base/text.h"
#include "cli/signals.h"
#include "cli/system_error.h"

namespace tarn::cli {
namespace {

constexpr long kConnectSeconds = 10;
constexpr long kSilenceSeconds = 300;
constexpr std::chrono::seconds kPatienceAfterInterrupt(5);

template <typename T, void (*Free)(T*)>
using Owned = std::unique_ptr<T, std::integral_constant<void (*)(T*), Free>>;

std::optional<std::string> Part(CURLU* url, CURLUPart part) {
  char* text = nullptr;
  if (curl_url_get(url, part, &text, 0) != CURLUE_OK) return std::nullopt;
  const Owned<void, curl_free> owned(text);
  return text;
}

bool IsLoopback(const std::string& host) {
  in_addr address{};
  if (::inet_pton(AF_INET, host.c_str(), &address) == 1) return ntohl(address.s_addr) >> 24 == 127;
  const std::string name = AsciiLower(host);
  return name == "[::1]" || name == "localhost" || name.ends_with(".localhost");
}

struct Address {
  std::string url;
  bool is_loopback = false;
};

/// No error quotes `text`, which may hold a password.
Address ParseAddress(const std::string& text) {
  const Owned<CURLU, curl_url_cleanup> url(curl_url());
  const bool parsed = curl_url_set(url.get(), CURLUPART_URL, text.c_str(), 0) == CURLUE_OK;
  const std::string scheme = Part(url.get(), CURLUPART_SCHEME).value_or("");
  if (!parsed || (scheme != "http" && scheme != "https")) {
    Fail(ErrorCode::kInvalidArgument,
         "The server must be a URL such as https://tarn.example.com or http://localhost:8080.");
  }
  for (const CURLUPart part : {CURLUPART_USER, CURLUPART_QUERY, CURLUPART_FRAGMENT}) {
    if (!Part(url.get(), part)) continue;
    Fail(ErrorCode::kInvalidArgument,
         "The server's URL cannot hold credentials, ? or #. Put the token in TARN_TOKEN.");
  }
  std::string whole = *Part(url.get(), CURLUPART_URL);
  whole.erase(whole.find_last_not_of('/') + 1);
  return {whole, IsLoopback(*Part(url.get(), CURLUPART_HOST))};
}

/// Without the line break that a token from a file brings along.
std::string BearerHeader(const Secret& token) {
  std::string text = token.Reveal();
  text.erase(text.find_last_not_of(" \t\r\n") + 1);
  if (text.empty()) {
    Fail(ErrorCode::kUnauthenticated,
         "A server needs a token. Set TARN_TOKEN to one from `tarn token create`.");
  }
  if (std::ranges::any_of(text, [](unsigned char c) { return c <= ' ' || c > '~'; })) {
    Fail(ErrorCode::kUnauthenticated, "TARN_TOKEN has characters that no token has.");
  }
  return "Authorization: Bearer " + text;
}

/// What libcurl's callbacks share during one request.
struct Transfer {
  HttpReply reply;
  bool connected = false;
  std::optional<std::chrono::steady_clock::time_point> interrupted;
};

int OnConnected(void* transfer, char* /*server*/, char* /*local*/, int /*port*/, int /*from*/) {
  static_cast<Transfer*>(transfer)->connected = true;
  return CURL_PREREQFUNC_OK;
}

size_t OnBytes(char* bytes, size_t /*one*/, size_t count, void* transfer) {
  try {
    static_cast<Transfer*>(transfer)->reply.body.append(bytes, count);
    return count;
  } catch (const std::bad_alloc&) {
    return CURL_WRITEFUNC_ERROR;
  }
}

int OnTick(void* transfer, curl_off_t /*a*/, curl_off_t /*b*/, curl_off_t /*c*/, curl_off_t /*d*/) {
  if (!Interruption().cancelled()) return 0;
  auto& since = static_cast<Transfer*>(transfer)->interrupted;
  const auto now = std::chrono::steady_clock::now();
  if (!since) since = now;
  return now - *since > kPatienceAfterInterrupt ? 1 : 0;
}

std::string Header(CURL* curl, const char* name) {
  curl_header* header = nullptr;
  return curl_easy_header(curl, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK ? header->value
                                                                                 : "";
}

std::string ExplainFailure(CURLcode code, const char* detail) {
  if (code == CURLE_ABORTED_BY_CALLBACK) return "Waiting for it was interrupted.";
  std::string text = *detail != '\0' ? detail : curl_easy_strerror(code);
  if (!text.ends_with('.')) text += '.';
  if (code == CURLE_PEER_FAILED_VERIFICATION) {
    text += " If a private authority signed its certificate, give that as --ca-file.";
  }
  return text;
}

/// The bundle of the system, which knows a company's own authorities, as libcurl's may not.
const char* SystemAuthorities() {
  for (const char* path : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                           "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    if (::access(path, R_OK) == 0) return path;
  }
  return nullptr;
}

}  // namespace

struct HttpClient::State {
  std::string url;
  std::array<char, CURL_ERROR_SIZE> detail{};
  Owned<curl_slist, curl_slist_free_all> headers;
  Owned<CURL, curl_easy_cleanup> curl;
};

HttpClient::HttpClient(const ServerOptions& options) : state_(std::make_unique<State>()) {
  const Address address = ParseAddress(options.url);
  state_->url = address.url;
  state_->headers.reset(curl_slist_append(nullptr, BearerHeader(options.token).c_str()));
  state_->curl.reset(curl_easy_init());
  if (!state_->headers || !state_->curl) throw std::bad_alloc();
  for (const char* header : {"Content-Type: application/json", "Expect:"}) {
    curl_slist_append(state_->headers.get(), header);
  }

  CURL* curl = state_->curl.get();
  if (!options.ca_file.empty()) {
    if (::access(options.ca_file.c_str(), R_OK) != 0) FailSystemCall("read", options.ca_file);
    curl_easy_setopt(curl, CURLOPT_CAINFO, options.ca_file.c_str());
    curl_easy_setopt(curl, CURLOPT_CAPATH, nullptr);
  } else if (const char* bundle = SystemAuthorities()) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, bundle);
  }
  if (address.is_loopback) curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, state_->headers.get());
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "tarn");
  curl_easy_setopt(curl, CURLOPT_HTTP_VERSION, long{CURL_HTTP_VERSION_1_1});
  curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, kSilenceSeconds);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, state_->detail.data());
  curl_easy_setopt(curl, CURLOPT_PREREQFUNCTION, OnConnected);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, OnBytes);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, OnTick);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
}

HttpClient::~HttpClient() = default;

const std::string& HttpClient::url() const { return state_->url; }

HttpReply HttpClient::Send(std::string_view method, std::string_view path, std::string_view body) {
  CURL* curl = state_->curl.get();
  Transfer transfer;
  curl_easy_setopt(curl, CURLOPT_PREREQDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_URL, (state_->url + std::string(path)).c_str());
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, std::string(method).c_str());
  if (method == "GET") {
    curl_easy_setopt(curl, CURLOPT_HTTPGET, 1L);
  } else {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body.empty() ? "" : body.data());
  }
  // When a connection that was used before dies without a reply, libcurl sends the request again,
  // whatever its method. On a new connection it never does.
  curl_easy_setopt(curl, CURLOPT_FRESH_CONNECT, method == "GET" ? 0L : 1L);
  curl_easy_setopt(curl, CURLOPT_MAXCONNECTS, 1L);

  const CURLcode code = curl_easy_perform(curl);
  HttpReply reply = std::move(transfer.reply);
  if (code != CURLE_OK) {
    return {.delivery = transfer.connected ? Delivery::kLost : Delivery::kNotSent,
            .failure = ExplainFailure(code, state_->detail.data())};
  }
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  reply.status = static_cast<int>(status);
  reply.content_type = Header(curl, "Content-Type");
  reply.next_page_token = Header(curl, "X-Next-Page-Token");
  return reply;
}

std::string PercentEncode(std::string_view text) {
  if (text.empty()) return {};
  const Owned<void, curl_free> encoded(
      curl_easy_escape(nullptr, text.data(), static_cast<int>(text.size())));
  if (!encoded) throw std::bad_alloc();
  return static_cast<const char*>(encoded.get());
}

}  // namespace tarn::cli
