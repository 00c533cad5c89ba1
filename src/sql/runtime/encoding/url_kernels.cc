#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "sql/runtime/encoding/family.h"
#include "sql/runtime/encoding/uri.h"
#include "sql/runtime/kernel.h"
#include "sql/runtime/utf8.h"

namespace tarn::sql::runtime {
namespace {

using Text = std::string_view;
using MaybeText = std::optional<std::string>;

/// How many of the ill-formed `bytes` Java's decoder replaces with one character: as many as could
/// begin a character, or a surrogate.
size_t MalformedLengthInJava(Text bytes) {
  const auto first = static_cast<uint8_t>(bytes[0]);
  if (first < 0xe0 || first > 0xf4 || bytes.size() == 1) return 1;
  const auto second = static_cast<uint8_t>(bytes[1]);
  if (!IsContinuation(bytes[1]) || (first == 0xe0 && second < 0xa0) ||
      (first == 0xf0 && second < 0x90) || (first == 0xf4 && second >= 0x90)) {
    return 1;
  }
  return bytes.size() > 2 && IsContinuation(bytes[2]) ? 3 : 2;
}

std::string ReplaceMalformed(Text bytes) {
  std::string text;
  for (size_t bad = 0; (bad = FindInvalidUtf8(bytes)) != Text::npos;) {
    text.append(bytes.substr(0, bad)).append(kReplacementCharacter);
    bytes.remove_prefix(bad + MalformedLengthInJava(bytes.substr(bad)));
  }
  return text.append(bytes);
}

/// Java reads the two characters as an integer, which may have a sign.
std::optional<uint8_t> EscapedByte(Text digits) {
  if (digits.size() != 2) return std::nullopt;
  if (digits.starts_with('+') || digits == "-0") digits.remove_prefix(1);
  uint8_t byte = 0;
  const bool is_valid = std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
  return is_valid ? std::optional(byte) : std::nullopt;
}

/// `plus` is what a plus sign stands for.
MaybeText Unescape(Text text, char plus) {
  std::string bytes;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '%') {
      bytes += text[at] == '+' ? plus : text[at];
      continue;
    }
    const std::optional<uint8_t> byte = EscapedByte(text.substr(at + 1, 2));
    if (!byte) return std::nullopt;
    bytes += static_cast<char>(*byte);
    at += 2;
  }
  return ReplaceMalformed(bytes);
}

/// As an HTML form does.
std::string Escape(Text text) {
  constexpr Text kDigits = "0123456789ABCDEF";
  std::string escaped;
  for (const char c : text) {
    const auto byte = static_cast<uint8_t>(c);
    const bool is_letter = (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
    if (is_letter || (c >= '0' && c <= '9') || Text("-_.*").find(c) != Text::npos) {
      escaped += c;
    } else if (c == ' ') {
      escaped += '+';
    } else {
      escaped += {'%', kDigits[byte >> 4], kDigits[byte & 0xf]};
    }
  }
  return escaped;
}

std::optional<Uri> RequireUri(const Context& c, Text text) {
  if (std::optional<Uri> uri = ParseUri(text)) return uri;
  return c.Reject(ErrorCode::kInvalidArgument,
                  "'{}' is not a valid URL. Use try_parse_url to get NULL.", text);
}

Uri::Part NamedPart(const Uri& uri, Text name) {
  if (name == "HOST") return uri.host;
  if (name == "PATH") return uri.path;
  if (name == "QUERY") return uri.query;
  if (name == "REF") return uri.fragment;
  if (name == "PROTOCOL") return uri.scheme;
  if (name == "AUTHORITY") return uri.authority;
  if (name == "USERINFO") return uri.user_info;
  if (name != "FILE") return std::nullopt;
  return uri.query ? Text(uri.path->begin(), uri.query->end()) : uri.path;
}

/// The query from its next parameter on, if there is one.
Uri::Part NextParameter(Text query) {
  const size_t at = query.find('&');
  return at == Text::npos ? Uri::Part() : query.substr(at + 1);
}

/// Spark takes the key for a regular expression, in which a dot stands for any character.
Uri::Part SparkParameter(Uri::Part query, Text key) {
  if (key.find_first_of("\\^$|?*+()[{") != Text::npos) {
    Fail(ErrorCode::kNotSupported,
         "parse_url with a regular expression for a key is not supported. Use regexp_extract.");
  }
  for (; query; query = NextParameter(*query)) {
    Text rest = *query;
    const bool matches = std::ranges::all_of(key, [&](char c) {
      if (c == '.') return !TakeCharacters(rest).empty();
      if (!rest.starts_with(c)) return false;
      rest.remove_prefix(1);
      return true;
    });
    if (matches && rest.starts_with('=')) return rest.substr(1, rest.find('&') - 1);
  }
  return std::nullopt;
}

MaybeText TrinoParameter(Uri::Part query, Text key) {
  for (; query; query = NextParameter(*query)) {
    const Text pair = query->substr(0, query->find('&'));
    const Text name = pair.substr(0, pair.find('='));
    if (name == key) return Unescape(pair.substr(std::min(name.size() + 1, pair.size())), ' ');
  }
  return std::nullopt;
}

}  // namespace

void AddUrlKernels(KernelTable& table) {
  table.Add("url_encode", [](Context&, Text text) { return Escape(text); });
  table.AddFallible("url_decode", [](Context& c, Text text) -> MaybeText {
    if (MaybeText plain = Unescape(text, ' ')) return plain;
    return c.Reject(ErrorCode::kInvalidArgument,
                    "Cannot decode '{}': each % needs two hexadecimal digits.", text);
  });

  table.AddFallible("parse_url", [](Context& c, Text text, Text part) {
    const std::optional<Uri> uri = RequireUri(c, text);
    return uri ? NamedPart(*uri, part) : std::nullopt;
  });
  table.AddFallible("parse_url_key", [](Context& c, Text text, Text part, Text key) {
    const std::optional<Uri> uri = part == "QUERY" ? RequireUri(c, text) : std::nullopt;
    return uri ? SparkParameter(uri->query, key) : std::nullopt;
  });

  table.Add("url_extract", [](Context&, Text text, Text name) -> MaybeText {
    const std::optional<Uri> uri = ParseUri(text);
    if (!uri) return std::nullopt;
    const Text part = NamedPart(*uri, name).value_or("");
    return name == "HOST" ? std::string(part) : Unescape(part, '+');
  });
  table.Add("url_extract_port", [](Context&, Text text) {
    const std::optional<Uri> uri = ParseUri(text);
    return uri ? uri->port : std::nullopt;
  });
  table.Add("url_extract_parameter", [](Context&, Text text, Text key) {
    const std::optional<Uri> uri = ParseUri(text);
    return uri ? TrinoParameter(uri->query, key) : std::nullopt;
  });
}

}  // namespace tarn::sql::runtime
