#include "sql/runtime/json/trino_casts.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/calendar.h"
#include "base/text.h"
#include "sql/runtime/json/family.h"
#include "sql/runtime/numbers.h"
#include "sql/runtime/trino_text.h"
#include "sql/runtime/utf8.h"
#include "sql/runtime/value_text.h"

namespace tarn::sql::runtime {
namespace json {
namespace {

using enum TypeKind;
using Converted = std::optional<Datum>;

std::string WithoutPlus(const std::string& text) { return text.substr(text[0] == '+' ? 1 : 0); }

std::string TimestampText(int64_t micros, int digits) {
  std::string text = WithoutPlus(FormatTimestamp(micros));
  text.resize(text.find('.') + (digits > 0 ? digits + 1 : 0), '0');
  return text;
}

/// A simple value as the name of a member.
std::string KeyText(const Datum& key, const DataType& type) {
  if (type.is(kBoolean)) return key.flag() ? "true" : "false";
  if (type.is_integral()) return fmt::to_string(key.integer());
  if (type.is(kDecimal)) return FormatDecimal(key.digits(), type.scale());
  return type.is_floating() ? FormatFloating(key.real(), type.is(kFloat)) : key.text();
}

void WriteMap(const Datum& map, const DataType& type, Writer& out) {
  using Member = std::pair<std::string, const Datum*>;
  std::vector<Member> members;
  for (const Datum& entry : map.items()) {
    members.emplace_back(KeyText(entry.items()[0], type.key()), &entry.items()[1]);
  }
  std::ranges::sort(members, NameBefore, &Member::first);
  out.Open('{');
  for (const auto& [name, value] : members) {
    out.Name(name);
    WriteTrinoValue(*value, type.value(), out);
  }
  out.Close('}');
}

Converted Exact(std::optional<Int128> value, const DataType& type) {
  if (!value || !Fits(*value, type)) return std::nullopt;
  return type.is(kDecimal) ? Datum(*value) : Datum(static_cast<int64_t>(*value));
}

Converted FromText(std::string_view text, const DataType& type) {
  if (type.is(kString)) {
    if (type.length() > 0 && CountCharacters(text) > type.length()) return std::nullopt;
    return Datum(text);
  }
  if (!IsTrinoSpelling(text, type)) return std::nullopt;
  if (type.is(kBoolean)) return IfAny(ParseBoolean(text));
  if (type.is_floating()) return IfAny(ParseFloating(text, type.is(kFloat)));
  if (type.is(kDecimal)) return Exact(ParseDecimal(text, type.scale()), type);
  return Exact(ParseInteger(text), type);
}

Converted FromNumber(const Node& node, const DataType& type) {
  if (type.is(kDecimal)) return Exact(ParseDecimal(node.text, type.scale()), type);
  if (type.is_floating()) return Datum(RealOf(node.text, type.is(kFloat)));
  if (node.kind == Token::kInteger) {
    if (type.is(kString)) return FromText(node.text, type);
    const std::optional<int64_t> value = IntegerOf(node.text);
    return value && type.is(kBoolean) ? Datum(*value != 0) : Exact(value, type);
  }
  const double value = RealOf(node.text);
  if (type.is(kString)) return FromText(FormatScientific(value, false), type);
  if (type.is(kBoolean)) return Datum(value != 0);
  return Exact(value < 0x1p63 ? Truncate(std::round(value)) : std::nullopt, type);
}

Converted ReadSimple(const Node& node, const DataType& type) {
  if (IsContainer(node.kind)) return std::nullopt;
  if (node.kind == Token::kInteger || node.kind == Token::kReal) return FromNumber(node, type);
  if (node.kind == Token::kString || type.is(kString)) return FromText(node.text, type);
  return FromText(node.kind == Token::kTrue ? "1" : "0", type);
}

Converted ReadArray(const Node& node, const DataType& type) {
  if (node.kind != Token::kArray) return std::nullopt;
  if (type.is(kStruct) && node.items.size() != type.children().size()) return std::nullopt;
  Datum::List items;
  for (const Node& element : node.items) {
    Converted item =
        ReadTrinoValue(element, type.children()[type.is(kArray) ? 0 : items.size()].type);
    if (!item) return std::nullopt;
    items.push_back(std::move(*item));
  }
  return Datum(std::move(items));
}

Converted ReadMap(const Node& node, const DataType& type) {
  if (node.kind != Token::kObject) return std::nullopt;
  Datum::List entries;
  std::set<std::string> seen;
  for (const Node& member : node.items) {
    Converted key = FromText(member.name, type.key());
    Converted value = ReadTrinoValue(member, type.value());
    if (!key || !value || !seen.insert(KeyText(*key, type.key())).second) return std::nullopt;
    entries.emplace_back(Datum::List{std::move(*key), std::move(*value)});
  }
  return Datum(std::move(entries));
}

Converted ReadRow(const Node& node, const DataType& type) {
  Datum::List fields;
  for (const Field& field : type.children()) {
    if (field.name.empty()) return std::nullopt;
    const auto is_it = [&](const Node& member) { return SameName(member.name, field.name); };
    const auto found = std::ranges::find_if(node.items, is_it);
    if (found == node.items.end()) {
      fields.emplace_back();
      continue;
    }
    Converted value = ReadTrinoValue(*found, field.type);
    if (!value || std::any_of(found + 1, node.items.end(), is_it)) return std::nullopt;
    fields.push_back(std::move(*value));
  }
  return Datum(std::move(fields));
}

}  // namespace

void WriteTrinoValue(const Datum& value, const DataType& type, Writer& out) {
  if (value.is_null()) return out.Raw("null");
  switch (type.kind()) {
    case kString:
      return out.String(value.text());
    case kFloat:
    case kDouble:
      return out.Real(value.real(), type.is(kFloat));
    case kDecimal:
      return out.Raw(DecimalText(value.digits(), type.scale()));
    case kDate:
      return out.String(WithoutPlus(FormatDate(value.integer())));
    case kTimestampNtz:
      return out.String(TimestampText(value.integer(), type.fraction_digits()));
    case kArray:
      out.Open('[');
      for (const Datum& element : value.items()) WriteTrinoValue(element, type.element(), out);
      return out.Close(']');
    case kMap:
      return WriteMap(value, type, out);
    case kStruct:
      out.Open('{');
      for (size_t i = 0; i < value.items().size(); ++i) {
        out.Name(type.children()[i].name);
        WriteTrinoValue(value.items()[i], type.children()[i].type, out);
      }
      return out.Close('}');
    default:
      return out.Raw(KeyText(value, type));
  }
}

std::optional<Datum> ReadTrinoValue(const Node& node, const DataType& type) {
  if (type.is(kJson)) return Datum(ToText(node, Astral::kPlain));
  if (node.kind == Token::kNull) return Datum();
  if (type.is(kMap)) return ReadMap(node, type);
  if (type.is(kStruct) && node.kind == Token::kObject) return ReadRow(node, type);
  return type.is_nested() ? ReadArray(node, type) : ReadSimple(node, type);
}

}  // namespace json

void AddTrinoJsonCasts(KernelTable& table) {
  table.AddGeneral("cast_to_json", [](Context& c, std::span<const Datum> arguments) -> Datum {
    if (arguments[0].is_null()) return {};
    json::Writer out;
    WriteTrinoValue(arguments[0], c.argument(0), out);
    return out.Take();
  });
  // The second argument is the type's name.
  table.AddGeneral("cast_from_json", [](Context& c, std::span<const Datum> arguments) -> Datum {
    if (arguments[0].is_null()) return {};
    const std::optional<json::Node> node = json::ParseTree(arguments[0].text());
    std::optional<Datum> value = node ? ReadTrinoValue(*node, c.result()) : std::nullopt;
    if (value) return std::move(*value);
    return c.Reject(ErrorCode::kInvalidCast,
                    "The JSON value '{}' cannot be cast to {}. Use try_cast to get NULL.",
                    json::Excerpt(arguments[0].text()), arguments[1].text());
  });
}

}  // namespace tarn::sql::runtime
