#include "gateway/trino/header_text.h"

#include <arrow/util/compression.h>

#include <algorithm>
#include <charconv>
#include <ranges>

#include "base/error.h"
#include "base/text.h"
#include "sql/runtime/encoding/alphabet.h"
#include "sql/runtime/value_text.h"

namespace tarn::gateway::trino {
namespace {

constexpr size_t kMaxEntries = 10'000;
/// No statement starts like this. The size, a dot and the digits follow.
constexpr std::string_view kPackedPrefix = "_zstd.";
constexpr sql::runtime::Alphabet kUrlDigits(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_", 1);

std::unique_ptr<arrow::util::Codec> Zstd() {
  auto codec = arrow::util::Codec::Create(arrow::Compression::ZSTD, 9);
  if (!codec.ok()) Fail(ErrorCode::kInternal, "{}", codec.status().message());
  return codec.MoveValueUnsafe();
}

uint8_t* BytesOf(std::string& text) { return reinterpret_cast<uint8_t*>(text.data()); }

[[noreturn]] void FailOnPacked() {
  Fail(ErrorCode::kInvalidArgument,
       "A header has a damaged value. Send it back as the server gave it.");
}

}  // namespace

HttpFields ReadEntries(const HttpRequest& request, std::string_view name) {
  using sql::runtime::TrimBlanks;
  HttpFields entries;
  const std::string wanted = AsciiLower(name);
  for (const auto& [header, list] : request.headers) {
    if (header != wanted) continue;
    for (const auto part : std::views::split(list, ',')) {
      const std::string_view entry = TrimBlanks({part.begin(), part.end()});
      if (entry.empty()) continue;
      const size_t equals = entry.find('=');
      if (equals == std::string_view::npos || entries.size() == kMaxEntries) {
        Fail(ErrorCode::kInvalidArgument, "The header {} must be a list of at most {} name=value.",
             name, kMaxEntries);
      }
      entries.emplace_back(PercentDecode(TrimBlanks(entry.substr(0, equals)), Plus::kSpace),
                           PercentDecode(TrimBlanks(entry.substr(equals + 1)), Plus::kSpace));
    }
  }
  return entries;
}

std::string FormEncode(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    if (kUrlDigits.Has(c) || c == '.') {
      encoded += c;
    } else if (c == ' ') {
      encoded += '+';
    } else {
      encoded += fmt::format("%{:02X}", static_cast<uint8_t>(c));
    }
  }
  return encoded;
}

std::string Pack(std::string_view text) {
  const auto codec = Zstd();
  const auto* input = reinterpret_cast<const uint8_t*>(text.data());
  std::string bytes(static_cast<size_t>(codec->MaxCompressedLen(std::ssize(text), input)), '\0');
  const auto size = codec->Compress(std::ssize(text), input, std::ssize(bytes), BytesOf(bytes));
  if (!size.ok()) Fail(ErrorCode::kInternal, "{}", size.status().message());
  bytes.resize(static_cast<size_t>(*size));
  return fmt::format("{}{}.{}", kPackedPrefix, text.size(), kUrlDigits.Encode(bytes));
}

bool IsPacked(std::string_view text) { return text.starts_with(kPackedPrefix); }

std::string Unpack(std::string_view packed, size_t& room) {
  if (!IsPacked(packed)) FailOnPacked();
  packed.remove_prefix(kPackedPrefix.size());
  size_t size = 0;
  const char* dot = std::from_chars(packed.begin(), packed.end(), size).ptr;
  if (size == 0 || dot == packed.end() || *dot != '.') FailOnPacked();
  if (size > room) {
    Fail(ErrorCode::kLimitExceeded,
         "The session's prepared statements and temporary views are too large together. Close "
         "some.");
  }
  room -= size;
  std::optional<std::string> bytes = kUrlDigits.Decode({dot + 1, packed.end()});
  if (!bytes) FailOnPacked();
  std::string text(size, '\0');
  const auto made =
      Zstd()->Decompress(std::ssize(*bytes), BytesOf(*bytes), std::ssize(text), BytesOf(text));
  if (!made.ok() || *made != std::ssize(text) || FindInvalidUtf8(text) != std::string::npos) {
    FailOnPacked();
  }
  return text;
}

}  // namespace tarn::gateway::trino
