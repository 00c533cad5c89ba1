#include "storage/s3/endpoint.h"

#include <charconv>
#include <cstdint>
#include <ranges>

#include "base/error.h"
#include "base/text.h"

namespace tarn::storage::s3 {
namespace {

constexpr std::string_view kHostCharacters = "abcdefghijklmnopqrstuvwxyz0123456789-._";
constexpr std::string_view kIpv6Characters = "[]0123456789abcdef:.";

bool IsMadeOf(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == text.npos;
}

bool IsPort(std::string_view text) {
  uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), port);
  return error == std::errc() && end == text.end() && port != 0;
}

/// Regions are spelt like eu-west-1, us-gov-west-1 or us-west-004.
bool LooksLikeRegion(std::string_view label) {
  const size_t last_dash = label.rfind('-');
  return label.find('-') == 2 && last_dash > 3 &&
         IsMadeOf(label.substr(0, last_dash), "abcdefghijklmnopqrstuvwxyz-") &&
         IsMadeOf(label.substr(last_dash + 1), "0123456789");
}

std::string RegionInHost(std::string_view host) {
  if (host == "s3.amazonaws.com" || host == "s3.wasabisys.com") return "us-east-1";
  // Only after an "s3" label: a machine called db-node-1 says nothing about regions.
  bool after_s3 = false;
  for (const auto part : std::views::split(host, '.')) {
    std::string_view label(part.begin(), part.end());
    after_s3 = after_s3 || label == "s3" || label.starts_with("s3-");
    if (label.starts_with("s3-")) label.remove_prefix(3);
    if (after_s3 && LooksLikeRegion(label)) return std::string(label);
  }
  return {};
}

}  // namespace

Endpoint ParseEndpoint(std::string_view text) {
  if (text.find('@') != text.npos) {
    // The text is not repeated, as it may hold a secret key.
    Fail(ErrorCode::kInvalidArgument,
         "An endpoint cannot hold keys. Give them as accessKey and secretKey.");
  }
  std::string_view rest = text;
  std::string scheme = "https";
  if (const size_t end = rest.find("://"); end != rest.npos) {
    scheme = AsciiLower(rest.substr(0, end));
    rest.remove_prefix(end + 3);
  }
  while (rest.ends_with('/')) rest.remove_suffix(1);
  const std::string authority = AsciiLower(rest.substr(0, rest.find('/')));
  const std::string_view path = rest.substr(authority.size());

  const size_t colon = authority.ends_with(']') ? authority.npos : authority.rfind(':');
  const std::string host = authority.substr(0, colon);
  const bool is_ipv6 = host.starts_with('[') && host.ends_with(']');
  if ((scheme != "http" && scheme != "https") ||
      !IsMadeOf(host, is_ipv6 ? kIpv6Characters : kHostCharacters) ||
      (colon != authority.npos && !IsPort(std::string_view(authority).substr(colon + 1))) ||
      path.find_first_of(" \t\r\n?#") != path.npos) {
    Fail(ErrorCode::kInvalidArgument,
         "The endpoint '{}' is malformed. Write it as https://host, http://host:port or host.",
         text);
  }
  return {.url = fmt::format("{}://{}{}", scheme, authority, path),
          .region = RegionInHost(host),
          .is_aws = host.ends_with(".amazonaws.com") || host.ends_with(".amazonaws.com.cn")};
}

bool IsRegionName(std::string_view text) {
  return text.size() < 64 && IsMadeOf(AsciiLower(text), "abcdefghijklmnopqrstuvwxyz0123456789-");
}

}  // namespace tarn::storage::s3
