#include "files/partition_folders.h"

#include <arrow/array/array_base.h>
#include <arrow/compute/cast.h>
#include <arrow/record_batch.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/calendar.h"
#include "base/error.h"
#include "base/text.h"
#include "engine/arrow_types.h"
#include "engine/rows.h"
#include "sql/runtime/value_text.h"

namespace tarn::files {
namespace {

constexpr std::string_view kNullPartition = "__HIVE_DEFAULT_PARTITION__";

std::optional<char> ParseHexByte(std::string_view digits) {
  unsigned byte = 0;
  const auto parsed = std::from_chars(digits.begin(), digits.end(), byte, 16);
  if (digits.size() != 2 || parsed.ptr != digits.end()) return std::nullopt;
  return static_cast<char>(byte);
}

std::string UnescapeFolder(std::string_view text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = text[i] == '%' ? ParseHexByte(text.substr(i + 1, 2)) : std::nullopt;
    plain += byte.value_or(text[i]);
    if (byte) i += 2;
  }
  return plain;
}

void AppendEscapedByte(char byte, std::string& out) {
  out += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
}

/// The characters are Hive's.
void AppendEscapedName(std::string_view text, std::string& out) {
  constexpr std::string_view kEscaped = "\"#%'*/:=?\\\x7F{[]^";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ' || kEscaped.find(c) != std::string_view::npos) {
      AppendEscapedByte(c, out);
    } else {
      out += c;
    }
  }
}

std::optional<std::string> ParseUuidBytes(std::string_view text) {
  std::string digits = AsciiLower(text);
  if (!sql::runtime::IsCanonicalUuid(digits)) return std::nullopt;
  std::erase(digits, '-');
  std::string bytes;
  for (size_t i = 0; i < digits.size(); i += 2) {
    bytes += ParseHexByte(std::string_view(digits).substr(i, 2)).value_or(0);
  }
  return bytes;
}

std::optional<int64_t> ParseFolderTimestamp(std::string_view text, bool is_instant,
                                            const TimeZone& zone) {
  const auto parts = sql::runtime::ParseTimestamp(text);
  int64_t local = 0;
  if (!parts || !parts->days || __builtin_mul_overflow(*parts->days, kMicrosPerDay, &local) ||
      __builtin_add_overflow(local, parts->micros_of_day, &local)) {
    return std::nullopt;
  }
  if (is_instant) return parts->zone.value_or(zone).ToInstant(local);
  return parts->zone ? parts->zone->ToInstant(local) : local;
}

/// Any integer as a bigint.
std::optional<engine::Cell> ParseFolderCell(const std::string& text, const sql::DataType& type,
                                            const TimeZone& zone) {
  using enum sql::TypeKind;
  namespace runtime = sql::runtime;
  if (type.is_integral()) return runtime::ParseInteger(text);
  if (type.is_floating()) return runtime::ParseFloating(text, type.is(kFloat));
  if (type.is_timestamp()) return ParseFolderTimestamp(text, type.is(kTimestamp), zone);
  switch (type.kind()) {
    case kBoolean:
      return runtime::ParseBoolean(text);
    case kDecimal: {
      const std::optional<Int128> digits = runtime::ParseDecimal(text, type.scale());
      const Int128 limit = PowerOfTen(type.precision());
      if (!digits || *digits <= -limit || *digits >= limit) return std::nullopt;
      return engine::Unscaled{*digits};
    }
    case kDate:
      return runtime::ParseDate(text);
    case kTime:
      return runtime::ParseTime(text);
    case kUuid:
      return ParseUuidBytes(text);
    case kString:
      if (FindInvalidUtf8(text) != std::string_view::npos) return std::nullopt;
      return text;
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<FolderValue> ParseFolderName(std::string_view name) {
  const size_t equals = name.find('=');
  if (equals == 0 || equals == std::string_view::npos) return std::nullopt;
  FolderValue folder{.key = UnescapeFolder(name.substr(0, equals))};
  const std::string_view value = name.substr(equals + 1);
  if (value != kNullPartition) folder.value = UnescapeFolder(value);
  return folder;
}

std::string FolderName(const FolderValue& folder) {
  if (folder.value && (folder.value->empty() || *folder.value == kNullPartition)) {
    Fail(ErrorCode::kInvalidArgument,
         "The partition column {} cannot hold '{}', which a folder's name does not tell from NULL. "
         "Write NULL or another value.",
         folder.key, *folder.value);
  }
  std::string name;
  std::string_view key = folder.key;
  // Readers would skip the folder as hidden.
  if (key.starts_with('_') || key.starts_with('.')) {
    AppendEscapedByte(key[0], name);
    key.remove_prefix(1);
  }
  AppendEscapedName(key, name);
  name += '=';
  AppendEscapedName(folder.value ? *folder.value : kNullPartition, name);
  return name;
}

bool IsPartitionType(const sql::DataType& type) {
  using enum sql::TypeKind;
  return !type.is_nested() && !type.is_interval() && !type.is(kNull) && !type.is(kBinary) &&
         !type.is(kJson);
}

std::shared_ptr<arrow::Array> ParsePartitionValue(const std::optional<std::string>& text,
                                                  const sql::DataType& type, const TimeZone& zone) {
  const std::optional<engine::Cell> cell =
      text ? ParseFolderCell(*text, type, zone) : engine::Cell();
  if (!cell) return nullptr;
  const sql::DataType held = type.is_integral() ? sql::TypeKind::kBigInt : type;
  auto value = engine::MakeBatch({{.type = held}}, {engine::Row{*cell}})->column(0);
  if (held == type) return value;
  return arrow::compute::Cast(*value, engine::ToArrowType(type)).ValueOr(nullptr);
}

sql::DataType InferPartitionType(std::span<const std::string> values) {
  using enum sql::TypeKind;
  bool is_narrow = true;
  const auto is_integer = [&](const std::string& text) {
    const std::optional<int64_t> number = sql::runtime::ParseInteger(text);
    is_narrow = is_narrow && std::in_range<int32_t>(number.value_or(0));
    return number && std::to_string(*number) == text;
  };
  const auto is_date = [](const std::string& text) {
    const std::optional<int64_t> days = sql::runtime::ParseDate(text);
    return days && FormatDate(*days) == text;
  };
  if (values.empty()) return kString;
  if (std::ranges::all_of(values, is_integer)) return is_narrow ? kInt : kBigInt;
  return std::ranges::all_of(values, is_date) ? kDate : kString;
}

}  // namespace tarn::files
