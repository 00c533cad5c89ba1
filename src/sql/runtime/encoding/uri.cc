#include "sql/runtime/encoding/uri.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <charconv>

#include "base/ascii.h"
#include "sql/runtime/utf8.h"

namespace tarn::sql::runtime {
namespace {

using Text = std::string_view;

// The punctuation that each part may have, beyond what all may.
constexpr Text kInAll = "_-!.~'()*;:&=+$,";
constexpr Text kInUserInfo;
constexpr Text kInAuthority = "@";
constexpr Text kInPath = "@/";
constexpr Text kInQuery = "@/?[]";

bool IsHexDigit(char c) { return IsDigit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }

bool IsAlphanumericOr(char c, Text others) {
  return IsLetter(c) || IsDigit(c) || others.find(c) != Text::npos;
}

bool AllAlphanumericOr(Text text, Text others) {
  return std::ranges::all_of(text, [&](char c) { return IsAlphanumericOr(c, others); });
}

bool IsWellEscaped(Text text, Text punctuation) {
  while (!text.empty()) {
    const char c = text.front();
    const int32_t code = TakeCodePoint(text);
    if (code >= 0x80) {
      if (u_isISOControl(code) != 0 || u_isJavaSpaceChar(code) != 0) return false;
    } else if (c == '%') {
      if (text.size() < 2 || !IsHexDigit(text[0]) || !IsHexDigit(text[1])) return false;
    } else if (!IsAlphanumericOr(c, kInAll) && punctuation.find(c) == Text::npos) {
      return false;
    }
  }
  return true;
}

/// Removes the first `mark` and all that follows it, and gives what followed.
Uri::Part CutAfter(Text& text, Text mark) {
  const size_t at = text.find(mark);
  if (at == Text::npos) return std::nullopt;
  const Text rest = text.substr(at + mark.size());
  text = text.substr(0, at);
  return rest;
}

/// How many pieces `separator` cuts `text` into, or nothing unless all pass `test`.
std::optional<int> CountPieces(Text text, Text separator, bool (*test)(Text)) {
  int count = 0;
  for (Uri::Part rest = text; rest; ++count) {
    Text piece = *rest;
    rest = CutAfter(piece, separator);
    if (piece.empty() || !test(piece)) return std::nullopt;
  }
  return count;
}

std::optional<int32_t> ReadNumber(Text digits) {
  int32_t number = 0;
  const bool is_valid = std::ranges::all_of(digits, IsDigit) &&
                        std::from_chars(digits.begin(), digits.end(), number).ec == std::errc();
  return is_valid ? std::optional(number) : std::nullopt;
}

bool IsIpv4(Text text) {
  return CountPieces(text, ".", [](Text byte) { return ReadNumber(byte).value_or(256) < 256; }) ==
         4;
}

/// How many groups of 16 bits a run without "::" stands for.
std::optional<int> CountGroups(Text text, bool may_end_in_ipv4) {
  if (text.empty()) return 0;
  if (may_end_in_ipv4 && IsIpv4(text)) return 2;
  const size_t colon = text.rfind(':');
  const bool has_ipv4 = may_end_in_ipv4 && colon != Text::npos && IsIpv4(text.substr(colon + 1));
  const std::optional<int> count = CountPieces(
      has_ipv4 ? text.substr(0, colon) : text, ":",
      [](Text group) { return group.size() <= 4 && std::ranges::all_of(group, IsHexDigit); });
  return count && has_ipv4 ? *count + 2 : count;
}

bool IsIpv6(Text text) {
  const Uri::Part scope = CutAfter(text, "%");
  if (scope && (scope->empty() || !AllAlphanumericOr(*scope, "_."))) return false;
  const Uri::Part tail = CutAfter(text, "::");
  if (!tail) return CountGroups(text, true) == 8;
  return CountGroups(text, false).value_or(8) + CountGroups(*tail, true).value_or(8) < 8;
}

bool IsHostName(Text text) {
  if (text.ends_with('.')) text.remove_suffix(1);
  const std::optional<int> labels = CountPieces(text, ".", [](Text label) {
    return AllAlphanumericOr(label, "-") && !label.starts_with('-') && !label.ends_with('-');
  });
  return labels && (labels == 1 || IsLetter(text[text.rfind('.') + 1]));
}

/// Leaves `uri` as it is unless `authority` names a server.
bool ParseServer(Text authority, Uri& uri) {
  Uri::Part user_info;
  if (const Uri::Part rest = CutAfter(authority, "@")) {
    if (!IsWellEscaped(authority, kInUserInfo)) return false;
    user_info = authority;
    authority = *rest;
  }
  const bool is_bracketed = authority.starts_with('[');
  const Text host =
      authority.substr(0, is_bracketed ? authority.find(']') + 1 : authority.find(':'));
  if (host.empty()) return false;
  if (is_bracketed ? !IsIpv6(host.substr(1, host.size() - 2))
                   : !IsIpv4(host) && !IsHostName(host)) {
    return false;
  }
  const Text port = authority.substr(host.size());
  if (!port.empty() && port != ":") {
    if (!port.starts_with(':')) return false;
    uri.port = ReadNumber(port.substr(1));
    if (!uri.port) return false;
  }
  uri.user_info = user_info;
  uri.host = host;
  return true;
}

bool ParseHierarchy(Text text, Uri& uri) {
  if (text == "//" && !uri.fragment) return false;
  uri.query = CutAfter(text, "?");
  if (text.starts_with("//")) {
    const Text authority = text.substr(2, text.find('/', 2) - 2);
    text.remove_prefix(2 + authority.size());
    if (!ParseServer(authority, uri) && !IsWellEscaped(authority, kInAuthority)) return false;
    if (!authority.empty()) uri.authority = authority;
  }
  uri.path = text;
  return IsWellEscaped(text, kInPath) && IsWellEscaped(uri.query.value_or(""), kInQuery);
}

}  // namespace

std::optional<Uri> ParseUri(Text text) {
  Uri uri;
  uri.fragment = CutAfter(text, "#");
  if (!IsWellEscaped(uri.fragment.value_or(""), kInQuery)) return std::nullopt;
  const size_t colon = text.find_first_of(":/?");
  if (colon != Text::npos && text[colon] == ':') {
    uri.scheme = text.substr(0, colon);
    if (!IsLetter(text[0]) || !AllAlphanumericOr(*uri.scheme, "+-.")) return std::nullopt;
    text.remove_prefix(colon + 1);
  }
  const bool is_opaque = uri.scheme && !text.starts_with('/');
  const bool is_valid =
      is_opaque ? !text.empty() && IsWellEscaped(text, kInQuery) : ParseHierarchy(text, uri);
  return is_valid ? std::optional(uri) : std::nullopt;
}

}  // namespace tarn::sql::runtime
