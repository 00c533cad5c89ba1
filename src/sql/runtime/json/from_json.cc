// Spark's from_json.

#include <algorithm>
#include <map>
#include <utility>

#include "base/calendar.h"
#include "sql/runtime/casts/shared.h"
#include "sql/runtime/datetime/pattern.h"
#include "sql/runtime/datum.h"
#include "sql/runtime/encoding/alphabet.h"
#include "sql/runtime/json/family.h"
#include "sql/runtime/json/spark_options.h"
#include "sql/runtime/json/writer.h"
#include "sql/runtime/numbers.h"
#include "sql/runtime/value_text.h"

namespace tarn::sql::runtime {
namespace {

using json::Node;
using json::Token;
using enum TypeKind;
using Text = std::string_view;
using Converted = std::optional<Datum>;

/// Needs its padding.
std::optional<std::string> DecodeBase64(Text text) {
  std::string bytes;
  for (text = TrimBlanks(text); !text.empty(); text = TrimBlanks(text.substr(4))) {
    const auto group = text.size() < 4 ? std::nullopt : kBase64.DecodePadded(text.substr(0, 4));
    if (!group) return std::nullopt;
    bytes += *group;
  }
  return bytes;
}

Converted ReadInteger(const Node& node, const DataType& type) {
  auto value = node.kind == Token::kInteger ? json::IntegerOf(node.text) : std::nullopt;
  // Jackson takes a byte with or without a sign.
  if (value && type.is(kTinyInt) && *value > INT8_MAX && *value <= UINT8_MAX) *value -= 256;
  return value && Fits(*value, type) ? IfAny(value) : std::nullopt;
}

Converted ReadDecimal(const Node& node, const DataType& type) {
  std::string text = node.text;
  std::erase(text, ',');
  const std::optional<Int128> digits =
      TrimBlanks(text) == text ? ParseDecimal(text, type.scale()) : std::nullopt;
  return digits && Fits(*digits, type) ? IfAny(digits) : std::nullopt;
}

class RecordReader {
 public:
  static RecordReader For(Text options) { return RecordReader(json::SparkOptions::Parse(options)); }

  Datum Read(const std::string& text, const DataType& type, int64_t now) {
    json::Reader in(text, options_.leniency);
    if (in.Next() == Token::kEnd) return {};
    now_ = now;
    is_partial_ = false;
    Converted value = in.token() == Token::kNull ? std::nullopt : ReadRoot(in, type);
    if (value && !is_partial_) return std::move(*value);
    if (options_.fail_fast) {
      Fail(ErrorCode::kInvalidCast,
           "The JSON record '{}' is malformed, or is no {}. Use the mode PERMISSIVE to get NULL.",
           json::Excerpt(text), type);
    }
    if (!type.is(kStruct)) return std::move(value).value_or(Datum());
    Datum::List fields = value ? value->items() : Datum::List(type.children().size());
    for (size_t i = 0; i < fields.size(); ++i) {
      if (type.children()[i].name == options_.corrupt_field) fields[i] = text;
    }
    return fields;
  }

 private:
  explicit RecordReader(json::SparkOptions options) : options_(std::move(options)) {
    const auto parser = [](const std::optional<std::string>& format) {
      return format ? std::optional(DatetimeParser::For(*format)) : std::nullopt;
    };
    dates_ = parser(options_.date_format);
    instants_ = parser(options_.timestamp_format);
    readings_ = parser(options_.timestamp_ntz_format);
  }

  Converted ReadRoot(json::Reader& in, const DataType& type) {
    if (in.token() != Token::kObject) return ReadValue(in, type);
    if (type.is(kStruct)) return ReadStruct(in, type, &options_.corrupt_field);
    if (!type.is(kArray) || !type.element().is(kStruct)) return ReadValue(in, type);
    Converted only = ReadStruct(in, type.element());
    return only ? Converted(Datum::List{std::move(*only)}) : std::nullopt;
  }

  /// A value that is wrong spoils the arrays and maps around it, up to the field of a struct. That
  /// struct reads on from where the error was, so it may meet the rest of those arrays.
  Converted ReadValue(json::Reader& in, const DataType& type) {
    const Token token = in.token();
    if (token == Token::kNull) return Datum();
    if (type.is(kArray)) return token == Token::kArray ? ReadArray(in, type) : std::nullopt;
    if (type.is_nested()) {
      if (token != Token::kObject) return std::nullopt;
      return type.is(kMap) ? ReadMap(in, type) : ReadStruct(in, type);
    }
    if (IsContainer(token) && !type.is(kString)) return std::nullopt;
    std::optional<Node> node = ReadTree(in);
    if (!node) return std::nullopt;
    if (!type.is(kString)) return ReadSimple(*node, type);
    return Datum(token == Token::kString ? std::move(node->text) : ToText(*node));
  }

  static bool IsPast(const json::Reader& in, Token closer) {
    return in.token() == closer || in.token() == Token::kEnd || in.failed();
  }

  Converted ReadArray(json::Reader& in, const DataType& type) {
    Datum::List items;
    for (in.Next(); !IsPast(in, Token::kEndArray); in.Next()) {
      Converted value = ReadValue(in, type.element());
      if (!value) return std::nullopt;
      items.push_back(std::move(*value));
    }
    return in.failed() ? std::nullopt : Converted(std::move(items));
  }

  /// Gives `read` the name of each member, with the reader at its value, and abandons that unless
  /// `read` takes it. False if the object is malformed.
  template <typename Read>
  static bool ForEachMember(json::Reader& in, const Read& read) {
    for (in.Next(); !IsPast(in, Token::kEndObject); in.Next()) {
      if (in.token() != Token::kName) {
        if (!in.Skip()) return false;
        continue;
      }
      const std::string name(in.text());
      if (in.Next() == Token::kMalformed || (!read(name) && !in.Abandon())) return false;
    }
    return !in.failed();
  }

  Converted ReadMap(json::Reader& in, const DataType& type) {
    Datum::List entries;
    std::map<std::string, size_t> places;
    bool is_spoilt = false;
    const bool is_whole = ForEachMember(in, [&](const std::string& name) {
      Converted value = ReadValue(in, type.value());
      is_spoilt = is_spoilt || !value;
      if (!value) return false;
      const auto [place, is_new] = places.emplace(name, entries.size());
      if (is_new) entries.emplace_back();
      entries[place->second] = Datum::List{name, std::move(*value)};
      return true;
    });
    return is_whole && !is_spoilt ? Converted(std::move(entries)) : std::nullopt;
  }

  Converted ReadStruct(json::Reader& in, const DataType& type,
                       const std::string* ignored = nullptr) {
    const std::vector<Field>& fields = type.children();
    Datum::List values(fields.size());
    const bool is_whole = ForEachMember(in, [&](const std::string& name) {
      const auto field = std::ranges::find(fields.rbegin(), fields.rend(), name, &Field::name);
      if (field == fields.rend() || (ignored != nullptr && name == *ignored)) return false;
      Converted value = ReadValue(in, field->type);
      is_partial_ = is_partial_ || !value;
      if (value) values[fields.rend() - field - 1] = std::move(*value);
      return value.has_value();
    });
    return is_whole ? Converted(std::move(values)) : std::nullopt;
  }

  Converted ReadSimple(const Node& node, const DataType& type) const {
    if (node.kind == Token::kTrue || node.kind == Token::kFalse) {
      return type.is(kBoolean) ? Converted(Datum(node.kind == Token::kTrue)) : std::nullopt;
    }
    if (type.is_integral()) return ReadInteger(node, type);
    if (type.is(kDecimal)) return ReadDecimal(node, type);
    if (type.is_floating()) {
      if (node.kind == Token::kString && !IsNonNumber(node.text)) return std::nullopt;
      return Datum(json::RealOf(node.text, type.is(kFloat)));
    }
    if (node.kind == Token::kInteger && type.is(kTimestamp)) {
      const std::optional<int64_t> seconds = json::IntegerOf(node.text);
      if (!seconds || !FitsInt64(Int128{*seconds} * kMicrosPerSecond)) return std::nullopt;
      return Datum(*seconds * kMicrosPerSecond);
    }
    if (node.kind != Token::kString) return std::nullopt;
    if (type.is(kBinary)) return IfAny(DecodeBase64(node.text));
    if (type.is(kDate)) return IfAny(ReadDate(node.text));
    if (type.is(kTimestamp)) return IfAny(ReadInstant(node.text));
    return type.is(kTimestampNtz) ? IfAny(ReadLocalTime(node.text)) : std::nullopt;
  }

  bool IsNonNumber(Text text) const {
    return options_.leniency.non_numbers &&
           (text == "NaN" || text == "Infinity" || text == "+Infinity" || text == "-Infinity" ||
            text == "+INF" || text == "-INF");
  }

  std::optional<int64_t> ReadDate(Text text) const {
    if (dates_) {
      const std::optional<ParsedDatetime> parsed = dates_->Parse(text);
      return parsed ? std::optional(parsed->days) : std::nullopt;
    }
    if (const std::optional<int64_t> days = ParseDate(text)) return days;
    // Early versions of Spark wrote the number of days.
    const std::optional<int64_t> days = json::IntegerOf(text);
    return days && Fits(*days, kDate) ? days : std::nullopt;
  }

  std::optional<int64_t> ReadInstant(Text text) const {
    if (instants_) {
      const std::optional<ParsedDatetime> parsed = instants_->Parse(text);
      const auto local = parsed ? LocalMicros(parsed->days, parsed->micros_of_day) : std::nullopt;
      if (!parsed || !local) return std::nullopt;
      return parsed->offset ? *local - *parsed->offset : options_.zone.ToInstant(*local);
    }
    const std::optional<TimestampText> parts = ParseTimestamp(text);
    if (!parts) return std::nullopt;
    const TimeZone& zone = parts->zone ? *parts->zone : options_.zone;
    const int64_t days = parts->days.value_or(FloorDiv(zone.ToLocal(now_), kMicrosPerDay));
    const std::optional<int64_t> local = LocalMicros(days, parts->micros_of_day);
    return local ? std::optional(zone.ToInstant(*local)) : std::nullopt;
  }

  std::optional<int64_t> ReadLocalTime(Text text) const {
    if (readings_) {
      const std::optional<ParsedDatetime> parsed = readings_->Parse(text);
      if (!parsed || parsed->offset) return std::nullopt;
      return LocalMicros(parsed->days, parsed->micros_of_day);
    }
    const std::optional<TimestampText> parts = ParseTimestamp(text);
    if (!parts || !parts->days || parts->zone) return std::nullopt;
    return LocalMicros(*parts->days, parts->micros_of_day);
  }

  json::SparkOptions options_;
  std::optional<DatetimeParser> dates_;
  std::optional<DatetimeParser> instants_;
  std::optional<DatetimeParser> readings_;
  int64_t now_ = 0;
  /// Whether a field of this record was wrong, and is NULL for that.
  bool is_partial_ = false;
};

}  // namespace

void AddFromJson(KernelTable& table) {
  // Takes the text, the options and the statement's time.
  table.AddGeneral("from_json", [](Context& c, std::span<const Datum> arguments) -> Datum {
    if (arguments[0].is_null()) return {};
    return c.Prepared(arguments[1].text(), RecordReader::For)
        .Read(arguments[0].text(), c.result(), arguments[2].integer());
  });
}

}  // namespace tarn::sql::runtime
