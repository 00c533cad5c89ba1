// Java's String.format. The binder gives each argument the type of the Java object that it would
// be.

#include "sql/runtime/datum.h"
#include "sql/runtime/kernel.h"
#include "sql/runtime/strings/family.h"
#include "sql/runtime/strings/format_spec.h"
#include "sql/runtime/value_text.h"
#include "sql/type_text.h"

namespace tarn::sql::runtime::strings {
namespace {

using enum TypeKind;

/// Spark gives Java a decimal, date or timestamp as an object that is neither a number nor a time
/// to it, and Trino gives it every integer as a long.
enum class Host : uint8_t { kSpark, kTrino };

bool IsTemporal(const DataType& type) {
  return type.is(kDate) || type.is(kTime) || type.is_timestamp();
}

int BitsOf(const DataType& type) {
  if (type.is(kTinyInt)) return 8;
  if (type.is(kSmallInt)) return 16;
  return type.is(kInt) || type.is(kDate) || type.is(kYearMonthInterval) ? 32 : 64;
}

std::optional<std::string> ConvertInteger(const FormatSpec& spec, int64_t value, int bits) {
  if (spec.conversion == 's') return fmt::to_string(value);
  if (Text("dox").find(spec.conversion) != Text::npos) return FormatInteger(spec, value, bits);
  if (spec.conversion == 't' && bits == 64) {
    Fail(ErrorCode::kNotSupported, "{} of a number of milliseconds is not supported in a format.",
         spec.text);
  }
  if (spec.conversion != 'c' || bits == 64) return std::nullopt;
  if (value < 0 || value > 0x10ffff) {
    Fail(ErrorCode::kInvalidArgument, "{} is not a valid Unicode code point.", value);
  }
  return IsScalarValue(value) ? CharacterOf(static_cast<int32_t>(value)) : "?";
}

/// Nothing if the conversion does not take the type.
std::optional<std::string> Convert(Host host, const FormatSpec& spec, const DataType& type,
                                   const Datum& value) {
  const bool as_text = spec.conversion == 's';
  const bool as_real = Text("efg").find(spec.conversion) != Text::npos;
  if (spec.conversion == 'b' || (as_text && type.is(kBoolean) && !value.is_null())) {
    return !value.is_null() && (!type.is(kBoolean) || value.flag()) ? "true" : "false";
  }
  if (value.is_null()) return "null";
  if (type.is(kString) || type.is(kBoolean)) {
    return as_text ? std::optional(value.text()) : std::nullopt;
  }
  if (type.is_floating()) {
    if (as_text) return FormatFloating(value.real(), type.is(kFloat));
    if (!as_real && spec.conversion != 'a') return std::nullopt;
    return FormatDouble(spec, value.real());
  }
  if (type.is(kDecimal)) {
    if (as_text) return BigDecimalText(value.digits(), type.scale());
    if (!as_real || host == Host::kSpark) return std::nullopt;
    return FormatBigDecimal(spec, value.digits(), type.scale());
  }
  if (host == Host::kTrino && IsTemporal(type)) {
    if (!as_text && spec.conversion != 't') return std::nullopt;
    return FormatTemporal(spec, type, value.integer());
  }
  return ConvertInteger(spec, value.integer(), host == Host::kSpark ? BitsOf(type) : 64);
}

/// Half of a character beyond U+FFFF becomes a question mark.
std::string CutToPrecision(Text text, int64_t length) {
  std::string kept(TakeJavaChars(text, length));
  if (CountJavaChars(kept) > length) kept.replace(kept.size() - 4, 4, "?");
  return kept;
}

std::string Specified(Context& context, Host host, const FormatSpec& spec,
                      std::span<const Datum> arguments) {
  if (!spec.argument) return spec.conversion == 'n' ? "\n" : "%";
  const size_t index = *spec.argument + 1;
  if (index >= arguments.size()) {
    Fail(ErrorCode::kInvalidArgument, "In the format '{}', {} has no argument.",
         arguments[0].text(), spec.text);
  }
  const DataType& type = context.argument(index);
  std::optional<std::string> text = Convert(host, spec, type, arguments[index]);
  if (!text) {
    Fail(ErrorCode::kInvalidArgument, "In the format '{}', {} cannot take a value of type {}.",
         arguments[0].text(), spec.text,
         host == Host::kSpark ? SparkTypeText(type) : TrinoTypeText(type));
  }
  const bool is_text = spec.conversion == 's' || spec.conversion == 'b';
  if (spec.precision && (is_text || arguments[index].is_null())) {
    text = CutToPrecision(*text, *spec.precision);
  }
  return spec.upper ? UpperCase(*text) : *text;
}

Datum Format(Context& context, Host host, std::span<const Datum> arguments) {
  if (arguments[0].is_null()) return {};
  std::string result;
  for (const FormatSpec& spec : context.Prepared(arguments[0].text(), ParseFormat)) {
    if (spec.conversion == 0) {
      result += spec.text;
      continue;
    }
    const std::string text = Specified(context, host, spec, arguments);
    const int64_t missing = std::max<int64_t>(spec.width - CountJavaChars(text), 0);
    CheckLength(result.size() + text.size() + missing);
    if (!spec.has('-')) result.append(missing, ' ');
    result += text;
    if (spec.has('-')) result.append(missing, ' ');
  }
  return result;
}

}  // namespace

void AddFormatKernels(KernelTable& table) {
  for (const Host host : {Host::kSpark, Host::kTrino}) {
    table.AddGeneral(host == Host::kSpark ? "format_string" : "trino_format",
                     [=](Context& context, std::span<const Datum> arguments) {
                       return Format(context, host, arguments);
                     });
  }
}

}  // namespace tarn::sql::runtime::strings
