#include "base/http.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <exception>
#include <new>
#include <utility>

#include "base/text.h"

namespace tarn {
namespace {

constexpr std::chrono::seconds kPatienceAfterInterrupt(5);

template <typename T, void (*Free)(T*)>
using Owned = std::unique_ptr<T, std::integral_constant<void (*)(T*), Free>>;
using Url = Owned<CURLU, curl_url_cleanup>;

/// Null if it is malformed.
Url ParseUrl(const std::string& text) {
  Url url(curl_url());
  if (curl_url_set(url.get(), CURLUPART_URL, text.c_str(), 0) != CURLUE_OK) return nullptr;
  return url;
}

std::optional<std::string> UrlPart(const Url& url, CURLUPart part) {
  char* text = nullptr;
  if (!url || curl_url_get(url.get(), part, &text, 0) != CURLUE_OK) return std::nullopt;
  const Owned<void, curl_free> owned(text);
  return text;
}

bool IsOnLoopback(const std::string& url) {
  const std::string host = AsciiLower(UrlPart(ParseUrl(url), CURLUPART_HOST).value_or(""));
  in_addr address{};
  if (::inet_pton(AF_INET, host.c_str(), &address) == 1) return ntohl(address.s_addr) >> 24 == 127;
  return host == "[::1]" || host == "localhost" || host.ends_with(".localhost");
}

/// What libcurl's callbacks share during one request.
struct Transfer {
  const HttpOptions& options;
  HttpReply reply;
  bool connected = false;
  std::optional<std::chrono::steady_clock::time_point> interrupted;
  const HttpBodySource* source = nullptr;
  std::exception_ptr source_failure;
};

int OnConnected(void* transfer, char* /*server*/, char* /*local*/, int /*port*/, int /*from*/) {
  static_cast<Transfer*>(transfer)->connected = true;
  return CURL_PREREQFUNC_OK;
}

size_t OnBytes(char* bytes, size_t /*one*/, size_t count, void* shared) {
  Transfer& transfer = *static_cast<Transfer*>(shared);
  if (count > transfer.options.most_reply_bytes - transfer.reply.body.size()) {
    return CURL_WRITEFUNC_ERROR;
  }
  try {
    transfer.reply.body.append(bytes, count);
    return count;
  } catch (const std::bad_alloc&) {
    return CURL_WRITEFUNC_ERROR;
  }
}

size_t OnRoom(char* buffer, size_t /*one*/, size_t count, void* shared) {
  Transfer& transfer = *static_cast<Transfer*>(shared);
  try {
    return transfer.source->read({buffer, count});
  } catch (...) {
    transfer.source_failure = std::current_exception();
    return CURL_READFUNC_ABORT;
  }
}

int OnTick(void* shared, curl_off_t /*a*/, curl_off_t /*b*/, curl_off_t /*c*/, curl_off_t /*d*/) {
  Transfer& transfer = *static_cast<Transfer*>(shared);
  if (!transfer.options.is_interrupted || !transfer.options.is_interrupted()) return 0;
  const auto now = std::chrono::steady_clock::now();
  if (!transfer.interrupted) transfer.interrupted = now;
  return now - *transfer.interrupted > kPatienceAfterInterrupt ? 1 : 0;
}

std::string ExplainFailure(CURLcode code, const char* detail, const HttpOptions& options) {
  if (code == CURLE_ABORTED_BY_CALLBACK) return "Waiting for it was interrupted.";
  if (code == CURLE_WRITE_ERROR) return "Its reply is too large.";
  std::string text = *detail != '\0' ? detail : curl_easy_strerror(code);
  if (!text.ends_with('.')) text += '.';
  if (code == CURLE_PEER_FAILED_VERIFICATION) {
    text += fmt::format(" If a private authority signed its certificate, give that as {}.",
                        options.ca_file_setting);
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

std::optional<HttpAddress> ParseHttpAddress(const std::string& text) {
  const Url url = ParseUrl(text);
  const std::string scheme = UrlPart(url, CURLUPART_SCHEME).value_or("");
  if (scheme != "http" && scheme != "https") return std::nullopt;
  std::string whole = UrlPart(url, CURLUPART_URL).value_or("");
  whole.erase(whole.find_last_not_of('/') + 1);
  return HttpAddress{
      .url = std::move(whole),
      .has_credentials = UrlPart(url, CURLUPART_USER).has_value(),
      .has_query = UrlPart(url, CURLUPART_QUERY) || UrlPart(url, CURLUPART_FRAGMENT)};
}

std::string PercentEncode(std::string_view text) {
  if (text.empty()) return {};
  const Owned<void, curl_free> encoded(
      curl_easy_escape(nullptr, text.data(), static_cast<int>(text.size())));
  if (!encoded) throw std::bad_alloc();
  return static_cast<const char*>(encoded.get());
}

std::optional<Secret> BearerHeader(const Secret& token) {
  const std::string& text = token.Reveal();
  if (std::ranges::any_of(text, [](unsigned char c) { return c <= ' ' || c > '~'; })) return {};
  return Secret("Authorization: Bearer " + text);
}

std::string HttpReply::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found != headers.end() ? found->second : "";
}

struct HttpConnection::State {
  HttpOptions options;
  std::array<char, CURL_ERROR_SIZE> detail{};
  Owned<CURL, curl_easy_cleanup> curl;
};

HttpConnection::HttpConnection(HttpOptions options) : state_(std::make_unique<State>()) {
  state_->options = std::move(options);
  state_->curl.reset(curl_easy_init());
  CURL* curl = state_->curl.get();
  if (curl == nullptr) throw std::bad_alloc();
  if (const std::string& ca_file = state_->options.ca_file; !ca_file.empty()) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, ca_file.c_str());
    curl_easy_setopt(curl, CURLOPT_CAPATH, nullptr);
  } else if (const char* bundle = SystemAuthorities()) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, bundle);
  }
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "tarn");
  curl_easy_setopt(curl, CURLOPT_HTTP_VERSION, long{CURL_HTTP_VERSION_1_1});
  curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXCONNECTS, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, long{state_->options.connect_seconds});
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, state_->detail.data());
  curl_easy_setopt(curl, CURLOPT_PREREQFUNCTION, OnConnected);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, OnBytes);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, OnTick);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
}

HttpConnection::~HttpConnection() = default;

HttpReply HttpConnection::Send(const HttpCall& call) {
  const Owned<curl_slist, curl_slist_free_all> headers(curl_slist_append(nullptr, "Expect:"));
  if (!headers) throw std::bad_alloc();
  for (const std::string& header : call.headers) {
    if (curl_slist_append(headers.get(), header.c_str()) == nullptr) throw std::bad_alloc();
  }
  CURL* curl = state_->curl.get();
  Transfer transfer{state_->options};
  curl_easy_setopt(curl, CURLOPT_PREREQDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_URL, call.url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROXY, IsOnLoopback(call.url) ? "" : nullptr);
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, long{call.silence_seconds});
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, call.method.c_str());
  if (call.method == "GET") {
    curl_easy_setopt(curl, CURLOPT_HTTPGET, 1L);
  } else if (call.source != nullptr) {
    transfer.source = call.source;
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, nullptr);
    curl_easy_setopt(curl, CURLOPT_POST, 1L);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(call.source->size));
    curl_easy_setopt(curl, CURLOPT_READFUNCTION, OnRoom);
    curl_easy_setopt(curl, CURLOPT_READDATA, &transfer);
  } else {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(call.body.size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, call.body.empty() ? "" : call.body.data());
  }
  // When a connection that was used before dies without a reply, libcurl sends the request again,
  // whatever its method. On a new connection it never does.
  curl_easy_setopt(curl, CURLOPT_FRESH_CONNECT, call.method == "GET" ? 0L : 1L);

  const CURLcode code = curl_easy_perform(curl);
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, nullptr);
  if (transfer.source_failure) std::rethrow_exception(transfer.source_failure);
  if (code != CURLE_OK) {
    const bool was_silent = code == CURLE_OPERATION_TIMEDOUT && transfer.connected;
    return {.delivery = transfer.connected ? Delivery::kLost : Delivery::kNotSent,
            .failure = was_silent
                           ? fmt::format("It was silent for {} seconds.", call.silence_seconds)
                           : ExplainFailure(code, state_->detail.data(), state_->options)};
  }
  HttpReply reply = std::move(transfer.reply);
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  reply.status = static_cast<int>(status);
  curl_header* header = nullptr;
  while ((header = curl_easy_nextheader(curl, CURLH_HEADER, -1, header)) != nullptr) {
    reply.headers.emplace(AsciiLower(header->name), header->value);
  }
  return reply;
}

}  // namespace tarn
