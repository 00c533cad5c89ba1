#include "base/calendar.h"
#include "base/text.h"
#include "sql/runtime/csv/family.h"
#include "sql/runtime/csv/fields.h"
#include "sql/runtime/datetime/pattern.h"
#include "sql/runtime/datum.h"
#include "sql/runtime/kernel.h"
#include "sql/runtime/strings/format_spec.h"
#include "sql/runtime/value_text.h"

namespace tarn::sql::runtime::csv {
namespace {

using Text = std::string_view;
using enum TypeKind;

std::string BytesText(Text bytes) {
  std::string text = "[";
  for (const unsigned char byte : bytes) {
    text += fmt::format("{}{:02X}", text.size() > 1 ? " " : "", byte);
  }
  return text + "]";
}

class LineWriter {
 public:
  static LineWriter For(Text options) { return LineWriter(Options::Decode(options)); }

  /// An empty line is NULL.
  Datum Write(const Datum& record, const DataType& type) const {
    std::string line;
    for (size_t i = 0; i < record.items().size(); ++i) {
      if (i > 0) line += options_.separator;
      const Datum& value = record.items()[i];
      std::optional<std::string> text;
      if (!value.is_null()) text = TextOf(value, type.children()[i].type);
      AppendField(line, text, i == 0, options_);
    }
    return line.empty() ? Datum() : Datum(std::move(line));
  }

 private:
  explicit LineWriter(Options options)
      : options_(std::move(options)),
        dates_(DatetimeFormatter::For(options_.date_format.value_or("yyyy-MM-dd"))),
        instants_(DatetimeFormatter::For(
            options_.timestamp_format.value_or("yyyy-MM-dd'T'HH:mm:ss.SSSXXX"))),
        readings_(DatetimeFormatter::For(
            options_.timestamp_ntz_format.value_or("yyyy-MM-dd'T'HH:mm:ss.SSS"))) {}

  std::string TextOf(const Datum& value, const DataType& type) const {
    if (type.is_nested()) return NestedText(value, type);
    if (type.is(kBoolean)) return value.flag() ? "true" : "false";
    if (type.is_integral()) return fmt::to_string(value.integer());
    if (type.is(kDecimal)) return strings::BigDecimalText(value.digits(), type.scale());
    if (type.is_floating()) return FormatFloating(value.real(), type.is(kFloat));
    if (type.is(kBinary)) return BytesText(value.text());
    if (type.is(kUuid)) return FormatUuid(value.text());
    if (type.is(kTimestamp)) return instants_.Format(value.integer(), options_.zone);
    if (type.is(kTimestampNtz)) return readings_.Format(value.integer(), TimeZone());
    if (!type.is(kDate)) return value.text();
    int64_t micros = 0;
    const bool is_far = __builtin_mul_overflow(value.integer(), kMicrosPerDay, &micros);
    return is_far ? FormatDate(value.integer()) : dates_.Format(micros, TimeZone());
  }

  /// A part of a nested value. A NULL has a space before it if it has a text, even at the start.
  std::string PartText(Text space, const Datum& value, const DataType& type) const {
    if (!value.is_null()) return fmt::format("{}{}", space, TextOf(value, type));
    return options_.null_text.empty() ? "" : " " + options_.null_text;
  }

  std::string NestedText(const Datum& value, const DataType& type) const {
    std::string text = type.is(kArray) ? "[" : "{";
    for (size_t i = 0; i < value.items().size(); ++i) {
      const Datum& item = value.items()[i];
      const Text space = i > 0 ? " " : "";
      if (i > 0) text += ',';
      if (type.is(kMap)) {
        text += PartText(space, item.items()[0], type.key()) + " ->" +
                PartText(" ", item.items()[1], type.value());
      } else {
        text += PartText(space, item, type.children()[type.is(kArray) ? 0 : i].type);
      }
    }
    return text + (type.is(kArray) ? "]" : "}");
  }

  Options options_;
  DatetimeFormatter dates_;
  DatetimeFormatter instants_;
  DatetimeFormatter readings_;
};

}  // namespace

void AddWritingKernels(KernelTable& table) {
  table.AddGeneral("to_csv", [](Context& c, std::span<const Datum> arguments) {
    return c.Prepared(arguments[1].text(), LineWriter::For).Write(arguments[0], c.argument(0));
  });
}

}  // namespace tarn::sql::runtime::csv
