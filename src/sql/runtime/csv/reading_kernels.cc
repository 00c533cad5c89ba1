// from_csv and schema_of_csv. Numbers are read by Java's rules, which are stricter than CAST's.

#include <limits>

#include "base/calendar.h"
#include "base/text.h"
#include "sql/runtime/casts/shared.h"
#include "sql/runtime/csv/family.h"
#include "sql/runtime/csv/fields.h"
#include "sql/runtime/datetime/pattern.h"
#include "sql/runtime/datum.h"
#include "sql/runtime/kernel.h"
#include "sql/runtime/value_text.h"

namespace tarn::sql::runtime::csv {
namespace {

using Text = std::string_view;
using enum TypeKind;

bool HasOnly(Text text, Text characters) {
  return text.find_first_not_of(characters) == Text::npos;
}

std::optional<int64_t> ReadIntegerCell(Text text, TypeKind kind) {
  const std::optional<int64_t> value =
      HasOnly(text, "+-0123456789") ? ParseInteger(text) : std::nullopt;
  if (!value || kind == kBigInt) return value;
  const int64_t limit = kind == kInt ? int64_t{1} << 31 : int64_t{1} << (kind == kTinyInt ? 7 : 15);
  return *value >= -limit && *value < limit ? value : std::nullopt;
}

std::optional<Int128> ReadDecimalCell(Text text, int precision, int scale) {
  const std::optional<Int128> digits =
      HasOnly(text, "+-.0123456789eE") ? ParseDecimal(text, scale) : std::nullopt;
  return digits && FitsPrecision(*digits, precision) ? digits : std::nullopt;
}

/// The precision of a number whose last digit counts ones, as in 12, 12. and 1.2e1.
std::optional<size_t> WholeDecimalDigits(Text text) {
  const std::optional<Int128> digits = ReadDecimalCell(text, kMaxDecimalPrecision, 0);
  const Text mantissa = text.substr(0, text.find_first_of("eE"));
  const size_t point = mantissa.find('.');
  const auto places = static_cast<int64_t>(point == Text::npos ? 0 : mantissa.size() - point - 1);
  const std::optional<int64_t> exponent =
      mantissa == text ? 0 : ParseInteger(text.substr(mantissa.size() + 1));
  if (!digits || exponent != places) return std::nullopt;
  return FormatDecimal(*digits < 0 ? -*digits : *digits, 0).size();
}

class LineReader {
 public:
  static LineReader For(Text options) { return LineReader(Options::Decode(options)); }

  Datum Read(Text line, const DataType& type, int64_t now) const {
    const std::vector<std::optional<std::string>> fields = SplitFields(line, options_);
    Datum::List values;
    std::optional<size_t> corrupt;
    size_t next = 0;
    bool is_wrong = false;
    for (const Field& field : type.children()) {
      if (field.name == options_.corrupt_field) {
        corrupt = values.size();
        values.emplace_back();
        continue;
      }
      const std::optional<Datum> value =
          next < fields.size() ? Convert(fields[next], field.type, now) : std::nullopt;
      ++next;
      is_wrong = is_wrong || !value;
      values.push_back(value.value_or(Datum()));
    }
    if (!is_wrong && next == fields.size()) return values;
    if (options_.fails_fast) {
      Fail(ErrorCode::kInvalidArgument, "The CSV record '{}' does not fit {}.", line, type);
    }
    if (corrupt && !line.empty()) values[*corrupt] = line;
    return values;
  }

  std::string InferSchema(Text line) const {
    std::vector<std::string> columns;
    for (const std::optional<std::string>& field : SplitFields(line, options_)) {
      columns.push_back(fmt::format("_c{}: {}", columns.size(), InferType(field.value_or(""))));
    }
    if (columns.empty()) Fail(ErrorCode::kInvalidArgument, "An empty CSV record has no schema.");
    return fmt::format("STRUCT<{}>", Join(columns, ", "));
  }

 private:
  explicit LineReader(Options options) : options_(std::move(options)) {
    dates_ = DatetimeParser::For(options_.date_format.value_or("yyyy-MM-dd"));
    if (options_.timestamp_format) instants_ = DatetimeParser::For(*options_.timestamp_format);
    if (options_.timestamp_ntz_format) {
      readings_ = DatetimeParser::For(*options_.timestamp_ntz_format);
    }
  }

  std::string InferType(Text text) const {
    if (text.empty() || text == options_.null_text) return "STRING";
    if (ReadIntegerCell(text, kInt)) return "INT";
    if (ReadIntegerCell(text, kBigInt)) return "BIGINT";
    if (const auto digits = WholeDecimalDigits(text)) return fmt::format("DECIMAL({},0)", *digits);
    if (ReadFloating(text, false)) return "DOUBLE";
    if (options_.prefers_dates && dates_.Parse(text)) return "DATE";
    if (ReadInstant(text, 0)) return "TIMESTAMP";
    return Convert(std::string(text), kBoolean, 0) ? "BOOLEAN" : "STRING";
  }

  /// Nothing if the text is not a value of the type.
  std::optional<Datum> Convert(const std::optional<std::string>& field, const DataType& type,
                               int64_t now) const {
    if (!field || *field == options_.null_text) return Datum();
    std::string text = *field;
    if (type.is_integral()) return IfAny(ReadIntegerCell(text, type.kind()));
    if (type.is_floating()) return IfAny(ReadFloating(text, type.is(kFloat)));
    if (type.is(kDecimal)) {
      std::erase(text, ',');
      return IfAny(ReadDecimalCell(text, type.precision(), type.scale()));
    }
    if (type.is(kBoolean)) {
      text = AsciiLower(text);
      return text == "true" || text == "false" ? std::optional<Datum>(text == "true")
                                               : std::nullopt;
    }
    if (type.is(kDate)) return IfAny(ReadDate(text));
    if (type.is(kTimestamp)) return IfAny(ReadInstant(text, now));
    if (type.is(kTimestampNtz)) return IfAny(ReadLocalTime(text));
    return Datum(std::move(text));
  }

  std::optional<double> ReadFloating(Text text, bool single) const {
    if (text == options_.nan_text) return std::numeric_limits<double>::quiet_NaN();
    if (text == options_.infinity_text) return std::numeric_limits<double>::infinity();
    if (text == options_.negative_infinity_text) return -std::numeric_limits<double>::infinity();
    text = TrimBlanks(text);
    const bool is_word = text.find_first_of("nN") != Text::npos;
    if (is_word && !text.ends_with("NaN") && !text.ends_with("Infinity")) return std::nullopt;
    return ParseFloating(text, single);
  }

  std::optional<int64_t> ReadDate(Text text) const {
    if (!options_.date_format) return ParseDate(text);
    const std::optional<ParsedDatetime> parsed = dates_.Parse(text);
    return parsed ? std::optional(parsed->days) : std::nullopt;
  }

  std::optional<int64_t> ReadInstant(Text text, int64_t now) const {
    if (instants_) {
      const std::optional<ParsedDatetime> parsed = instants_->Parse(text);
      const auto local = parsed ? LocalMicros(parsed->days, parsed->micros_of_day) : std::nullopt;
      if (!parsed || !local) return std::nullopt;
      if (parsed->offset) return *local - *parsed->offset;
      return parsed->zone.value_or(options_.zone).ToInstant(*local);
    }
    const std::optional<TimestampText> parts = ParseTimestamp(text);
    if (!parts) return std::nullopt;
    const TimeZone zone = parts->zone.value_or(options_.zone);
    const int64_t days = parts->days.value_or(FloorDiv(zone.ToLocal(now), kMicrosPerDay));
    const std::optional<int64_t> local = LocalMicros(days, parts->micros_of_day);
    return local ? std::optional(zone.ToInstant(*local)) : std::nullopt;
  }

  std::optional<int64_t> ReadLocalTime(Text text) const {
    if (readings_) {
      const std::optional<ParsedDatetime> parsed = readings_->Parse(text);
      if (!parsed || parsed->offset || parsed->zone) return std::nullopt;
      return LocalMicros(parsed->days, parsed->micros_of_day);
    }
    const std::optional<TimestampText> parts = ParseTimestamp(text);
    if (!parts || !parts->days || parts->zone) return std::nullopt;
    return LocalMicros(*parts->days, parts->micros_of_day);
  }

  Options options_;
  DatetimeParser dates_;
  std::optional<DatetimeParser> instants_;
  std::optional<DatetimeParser> readings_;
};

}  // namespace

void AddReadingKernels(KernelTable& table) {
  // Takes the text, the options and the statement's time.
  table.AddGeneral("from_csv", [](Context& c, std::span<const Datum> arguments) -> Datum {
    if (arguments[0].is_null()) return {};
    return c.Prepared(arguments[1].text(), LineReader::For)
        .Read(arguments[0].text(), c.result(), arguments[2].integer());
  });
  table.AddFallible("schema_of_csv", [](Context& c, Text line, Text options) {
    return c.Prepared(options, LineReader::For).InferSchema(line);
  });
}

}  // namespace tarn::sql::runtime::csv
