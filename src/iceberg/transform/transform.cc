#include "iceberg/transform/transform.h"

#include <arrow/util/base64.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/calendar.h"
#include "base/error.h"
#include "base/overloaded.h"
#include "base/text.h"
#include "iceberg/transform/apply.h"

namespace tarn::iceberg {
namespace {

/// In the order of `TransformKind`.
constexpr auto kTransformNames = std::to_array<std::string_view>(
    {"identity", "bucket", "truncate", "year", "month", "day", "hour", "void", "unknown"});

bool HasParameter(TransformKind kind) {
  return kind == TransformKind::kBucket || kind == TransformKind::kTruncate;
}

/// The number in "[16]", or 0 if the text is anything else.
int32_t ParseParameter(std::string_view text) {
  if (!text.starts_with('[') || !text.ends_with(']')) return 0;
  int32_t number = 0;
  const char* last = &text.back();
  const auto [end, error] = std::from_chars(&text[1], last, number);
  return error == std::errc() && end == last ? number : 0;
}

template <typename Float>
std::string JavaFloat(Float value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  const bool plain = value == 0 || (std::abs(value) >= 1e-3 && std::abs(value) < 1e7);
  std::array<char, 32> buffer{};
  char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value,
                            plain ? std::chars_format::fixed : std::chars_format::scientific)
                  .ptr;
  const std::string text(buffer.data(), end);
  const size_t exponent = text.find('e');
  std::string digits = text.substr(0, exponent);
  if (digits.find('.') == std::string::npos) digits += ".0";
  return plain ? digits : fmt::format("{}E{}", digits, std::stoi(text.substr(exponent + 1)));
}

std::string JavaTime(int64_t micros) {
  std::string text = FormatTime(micros);
  for (const std::string_view idle : {"000", ".000", ":00"}) {
    if (!text.ends_with(idle)) break;
    text.resize(text.size() - idle.size());
  }
  return text;
}

std::string JavaTimestamp(int64_t micros) {
  std::string text = FormatTimestamp(micros);
  std::ranges::replace(text, ' ', 'T');
  while (text.ends_with('0')) text.pop_back();
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string HumanInteger(TransformKind transform, int64_t value, TypeKind result) {
  if (transform == TransformKind::kYear) return fmt::format("{:04}", 1970 + value);
  if (transform == TransformKind::kMonth) {
    return fmt::format("{:04}-{:02}", 1970 + FloorDiv(value, 12), FloorMod(value, 12) + 1);
  }
  if (transform == TransformKind::kHour) {
    return fmt::format("{}-{:02}", FormatDate(FloorDiv(value, 24)), FloorMod(value, 24));
  }
  switch (result) {
    case TypeKind::kDate:
      return FormatDate(value);
    case TypeKind::kTime:
      return JavaTime(value);
    case TypeKind::kTimestamp:
      return JavaTimestamp(value);
    case TypeKind::kTimestampTz:
      return JavaTimestamp(value) + "+00:00";
    default:
      return std::to_string(value);
  }
}

}  // namespace

Transform Transform::Parse(std::string_view text) {
  const std::string name = AsciiLower(text.substr(0, text.find('[')));
  const auto* found = std::ranges::find(kTransformNames, name);
  if (found != kTransformNames.end()) {
    const Transform transform{static_cast<TransformKind>(found - kTransformNames.begin()),
                              ParseParameter(text.substr(name.size()))};
    if (HasParameter(transform.kind) ? transform.parameter > 0 : name.size() == text.size()) {
      return transform;
    }
  }
  return {TransformKind::kUnknown};
}

std::string Transform::ToString() const {
  const std::string_view name = kTransformNames.at(static_cast<size_t>(kind));
  return HasParameter(kind) ? fmt::format("{}[{}]", name, parameter) : std::string(name);
}

bool Transform::Accepts(const Type& source) const {
  using enum TypeKind;
  const auto among = [&](auto... kinds) { return ((source.kind == kinds) || ...); };
  switch (kind) {
    case TransformKind::kIdentity:
      return !source.is_nested();
    case TransformKind::kBucket:
      return among(kInt, kLong, kDecimal, kDate, kTime, kTimestamp, kTimestampTz, kString, kUuid,
                   kFixed, kBinary);
    case TransformKind::kTruncate:
      return among(kInt, kLong, kDecimal, kString, kBinary);
    case TransformKind::kYear:
    case TransformKind::kMonth:
    case TransformKind::kDay:
      return among(kDate, kTimestamp, kTimestampTz);
    case TransformKind::kHour:
      return among(kTimestamp, kTimestampTz);
    case TransformKind::kVoid:
      return true;
    case TransformKind::kUnknown:
      break;
  }
  return false;
}

Type Transform::ResultType(const Type& source) const {
  switch (kind) {
    case TransformKind::kIdentity:
    case TransformKind::kTruncate:
    case TransformKind::kVoid:
      return source;
    case TransformKind::kDay:
      return {TypeKind::kDate};
    case TransformKind::kUnknown:
      return {TypeKind::kString};
    default:
      return {TypeKind::kInt};
  }
}

std::optional<Literal> Transform::Apply(const Literal& value, const Type& source) const {
  if (!Represents(value, source)) {
    Fail(ErrorCode::kInternal, "A value does not have its type, {}.", TypeName(source));
  }
  ValueView view = ViewOf(value);
  return ApplyToAll(*this, source, {&view, 1}) ? ToLiteral(view) : std::nullopt;
}

bool Transform::preserves_order() const {
  return kind != TransformKind::kBucket && kind != TransformKind::kVoid &&
         kind != TransformKind::kUnknown;
}

std::string Transform::HumanString(const std::optional<Literal>& result, const Type& source) const {
  if (!result) return "null";
  const Type type = ResultType(source);
  const auto bytes = [&](const std::string& value) {
    if (type.kind == TypeKind::kString) return value;
    const bool is_uuid = type.kind == TypeKind::kUuid && value.size() == 16;
    return is_uuid ? FormatUuid(value) : arrow::util::base64_encode(value);
  };
  const auto floating = [&](double value) {
    return type.kind == TypeKind::kFloat ? JavaFloat(static_cast<float>(value)) : JavaFloat(value);
  };
  return std::visit(
      Overloaded{[](bool value) { return std::string(value ? "true" : "false"); },
                 [&](int64_t value) { return HumanInteger(kind, value, type.kind); },
                 [&](Int128 value) { return FormatDecimal(value, type.scale); }, floating, bytes},
      *result);
}

}  // namespace tarn::iceberg
