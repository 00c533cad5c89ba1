#include "gateway/http/request_reader.h"

#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/error.hpp>

#include <algorithm>

#include "base/text.h"

namespace tarn::gateway {
namespace {

namespace http = boost::beast::http;
using Failure = boost::system::error_code;
using Text = boost::beast::string_view;

Refusal Malformed(std::string_view reason) {
  return {400, Error(ErrorCode::kInvalidArgument,
                     fmt::format("The request is not valid HTTP/1.1: {}.", reason))};
}

Refusal TooLarge(int status, std::string_view part, size_t limit) {
  return {status, Error(ErrorCode::kLimitExceeded,
                        fmt::format("The request's {} may have at most {} bytes.", part, limit))};
}

/// A request through a proxy may name the scheme and the host too.
std::string_view WithoutOrigin(std::string_view target) {
  if (!target.starts_with("http://") && !target.starts_with("https://")) return target;
  const size_t path = target.find('/', target.find("//") + 2);
  return path == std::string_view::npos ? "/" : target.substr(path);
}

}  // namespace

class RequestReader::Parser final : public http::basic_parser<true> {
 public:
  Parser(HttpRequest& request, const HttpLimits& limits, const Router& router)
      : request_(request),
        limits_(limits),
        router_(router),
        most_header_bytes_(limits.header_bytes) {
    header_limit(static_cast<uint32_t>(limits.header_bytes));
    body_limit(limits.body_bytes);
  }

  std::optional<Refusal> Read(std::string& input) {
    // The parser would go through a long, unfinished line again for each piece of it.
    if (kept_ > limits_.header_bytes && input.size() <= most_header_bytes_ &&
        input.find('\n', kept_) == std::string::npos) {
      kept_ = input.size();
      return std::nullopt;
    }
    std::string_view rest = input;
    // Some clients send a line break after a body.
    while (!got_some() && rest.starts_with("\r\n")) rest.remove_prefix(2);
    while (!rest.empty() && !is_done()) {
      const bool had_headers = is_header_done();
      Failure failure;
      rest.remove_prefix(put(boost::asio::const_buffer(rest.data(), rest.size()), failure));
      // The parser keeps back a line until it is whole, and bounds only those of the headers.
      if (failure == http::error::need_more && rest.size() <= LineLimit()) break;
      if (failure) return RefusalFor(failure);
      if (auto refusal = had_headers ? std::nullopt : CheckHeaders()) return refusal;
    }
    input.erase(0, input.size() - rest.size());
    kept_ = is_header_done() ? 0 : input.size();
    return std::nullopt;
  }

  size_t LargeHeaderBytes() const {
    return header_bytes_ + kept_ > limits_.header_bytes ? header_bytes_ + kept_ : 0;
  }

  bool streams() const { return streams_; }

  bool ExpectsContinue() const {
    return request_.version == 11 &&
           AsciiLower(request_.header("expect").value_or("")) == "100-continue";
  }

 private:
  size_t LineLimit() const { return is_header_done() ? limits_.header_bytes : most_header_bytes_; }

  Refusal RefusalFor(const Failure& failure) const {
    if (failure == http::error::body_limit) return TooLarge(413, "body", limits_.body_bytes);
    if (failure == http::error::header_limit || failure == http::error::need_more) {
      return TooLarge(431, "URL and headers", LineLimit());
    }
    return Malformed(failure.message());
  }

  size_t CountHeaders(std::string_view name) const {
    return static_cast<size_t>(
        std::ranges::count(request_.headers, name, &HttpFields::value_type::first));
  }

  std::optional<Refusal> CheckHeaders() {
    // Where a proxy and this server could disagree on a body's end, a request could hide in it.
    if (const auto coding = request_.header("transfer-encoding")) {
      if (AsciiLower(*coding) != "chunked" || CountHeaders("transfer-encoding") > 1 ||
          request_.version != 11 || !chunked()) {
        return Malformed("the only Transfer-Encoding is chunked");
      }
    }
    if (request_.version == 11 && CountHeaders("host") != 1)
      return Malformed("it needs one Host header");
    if (CountHeaders("authorization") > 1) return Malformed("it has two Authorization headers");
    try {
      request_.parameters = ParseForm(query_);
    } catch (const Error& error) {
      return Refusal{400, error};
    }
    return std::nullopt;
  }

 protected:
  void on_request_impl(http::verb /*verb*/, Text method, Text target, int version,
                       Failure& /*failure*/) override {
    const std::string_view local = WithoutOrigin(target);
    request_.method = method;
    request_.path = local.substr(0, local.find('?'));
    query_ = local.substr(std::min(local.size(), request_.path.size() + 1));
    request_.version = version;
    if (router_.AllowsSessionHeaders(request_.path)) {
      most_header_bytes_ = std::max(most_header_bytes_, limits_.session_header_bytes);
      header_limit(static_cast<uint32_t>(most_header_bytes_));
      most_headers_ = kMaxSessionHeaders;
    }
    streams_ = router_.Streams(request_);
    if (streams_) body_limit(boost::none);
  }

  void on_field_impl(http::field /*field*/, Text name, Text value, Failure& failure) override {
    if (request_.headers.size() == most_headers_) failure = http::error::header_limit;
    header_bytes_ += sizeof(HttpFields::value_type) + name.size() + value.size();
    request_.headers.emplace_back(AsciiLower(name), value);
  }

  size_t on_body_impl(Text bytes, Failure& /*failure*/) override {
    request_.body.append(bytes.data(), bytes.size());
    return bytes.size();
  }

  size_t on_chunk_body_impl(uint64_t /*remaining*/, Text bytes, Failure& failure) override {
    return on_body_impl(bytes, failure);
  }

  void on_response_impl(int /*status*/, Text /*reason*/, int /*version*/,
                        Failure& /*failure*/) override {}
  void on_trailer_field_impl(http::field /*field*/, Text /*name*/, Text /*value*/,
                             Failure& /*failure*/) override {}
  void on_header_impl(Failure& /*failure*/) override {}
  // No memory is set aside for a length that is only claimed.
  void on_body_init_impl(const boost::optional<uint64_t>& /*length*/,
                         Failure& /*failure*/) override {}
  void on_chunk_header_impl(uint64_t /*size*/, Text /*extensions*/, Failure& /*failure*/) override {
  }
  void on_finish_impl(Failure& /*failure*/) override {}

 private:
  static constexpr size_t kMaxHeaders = 256;
  /// JDBC sends one for each prepared statement that is open.
  static constexpr size_t kMaxSessionHeaders = 4096;

  HttpRequest& request_;
  const HttpLimits& limits_;
  const Router& router_;
  bool streams_ = false;
  std::string query_;
  size_t most_header_bytes_;
  size_t most_headers_ = kMaxHeaders;
  /// Of the headers so far, and of the input that is left for the next.
  size_t header_bytes_ = 0;
  size_t kept_ = 0;
};

RequestReader::RequestReader(HttpRequest& request, const HttpLimits& limits, const Router& router)
    : parser_(std::make_unique<Parser>(request, limits, router)) {}

RequestReader::~RequestReader() = default;

std::optional<Refusal> RequestReader::Read(std::string& input) { return parser_->Read(input); }
bool RequestReader::has_headers() const { return parser_->is_header_done(); }
bool RequestReader::is_done() const { return parser_->is_done(); }
size_t RequestReader::large_header_bytes() const { return parser_->LargeHeaderBytes(); }
bool RequestReader::keep_alive() const { return parser_->keep_alive(); }
bool RequestReader::streams() const { return parser_->streams(); }
bool RequestReader::expects_continue() const { return parser_->ExpectsContinue(); }

}  // namespace tarn::gateway
