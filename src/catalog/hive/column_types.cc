#include "catalog/hive/column_types.h"

#include <nlohmann/json.hpp>

#include <charconv>
#include <map>
#include <optional>

#include "base/error.h"
#include "base/text.h"
#include "iceberg/schema/schema.h"

namespace tarn::catalog::hive {
namespace {

using iceberg::Type;
using iceberg::TypeKind;

std::string_view WithoutSpaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

/// The parts of `text` between those commas that are outside brackets and backquotes.
std::vector<std::string_view> SplitTypeArguments(std::string_view text) {
  std::vector<std::string_view> parts;
  int depth = 0;
  bool quoted = false;
  size_t start = 0;
  for (size_t i = 0; i <= text.size(); ++i) {
    if (i == text.size() || (text[i] == ',' && depth == 0 && !quoted)) {
      parts.push_back(WithoutSpaces(text.substr(start, i - start)));
      start = i + 1;
    } else if (text[i] == '`') {
      quoted = !quoted;
    } else if (!quoted) {
      if (text[i] == '<' || text[i] == '(') ++depth;
      if (text[i] == '>' || text[i] == ')') --depth;
    }
  }
  return parts;
}

std::optional<Type> ParseHiveDecimal(const std::vector<std::string_view>& arguments) {
  std::vector<int> numbers;
  for (const std::string_view argument : arguments) {
    const std::string digits(argument);
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), numbers.emplace_back());
    if (error != std::errc() || *end != '\0') return std::nullopt;
  }
  const int precision = numbers.empty() ? 10 : numbers[0];
  const int scale = numbers.size() < 2 ? 0 : numbers[1];
  if (numbers.size() > 2 || precision < 1 || precision > 38 || scale < 0 || scale > precision) {
    return std::nullopt;
  }
  return Type::Decimal(precision, scale);
}

std::optional<Type> ParseHiveType(std::string_view text, int depth);

std::optional<Type> ParseHiveStruct(const std::vector<std::string_view>& members, int depth) {
  std::vector<iceberg::Field> fields;
  for (const std::string_view member : members) {
    const size_t colon = member.find(':', member.starts_with('`') ? member.find('`', 1) : 0);
    if (colon == std::string_view::npos) return std::nullopt;
    std::string_view name = WithoutSpaces(member.substr(0, colon));
    if (name.starts_with('`')) name = name.substr(1, name.size() - 2);
    const std::optional<Type> type = ParseHiveType(member.substr(colon + 1), depth + 1);
    if (!type) return std::nullopt;
    fields.push_back({.name = std::string(name), .type = *type});
  }
  if (fields.empty()) return std::nullopt;
  return Type::Struct(std::move(fields));
}

std::optional<Type> ParseHiveType(std::string_view text, int depth) {
  // With Spark's names for them. CHAR is missing as it compares with padding.
  static const std::map<std::string_view, TypeKind> kPrimitives = {
      {"boolean", TypeKind::kBoolean},
      {"tinyint", TypeKind::kInt},
      {"byte", TypeKind::kInt},
      {"smallint", TypeKind::kInt},
      {"short", TypeKind::kInt},
      {"int", TypeKind::kInt},
      {"integer", TypeKind::kInt},
      {"bigint", TypeKind::kLong},
      {"long", TypeKind::kLong},
      {"float", TypeKind::kFloat},
      {"double", TypeKind::kDouble},
      {"double precision", TypeKind::kDouble},
      {"string", TypeKind::kString},
      {"varchar", TypeKind::kString},
      {"binary", TypeKind::kBinary},
      {"date", TypeKind::kDate},
      {"timestamp", TypeKind::kTimestamp},
      {"timestamp_ntz", TypeKind::kTimestamp},
      {"timestamp with local time zone", TypeKind::kTimestampTz},
  };
  if (depth > iceberg::kMaxTypeDepth) return std::nullopt;
  text = WithoutSpaces(text);
  const size_t open = text.find_first_of("<(");
  const std::string name = AsciiLower(WithoutSpaces(text.substr(0, open)));
  std::vector<std::string_view> arguments;
  if (open != std::string_view::npos) {
    if (!text.ends_with(text[open] == '<' ? '>' : ')')) return std::nullopt;
    arguments = SplitTypeArguments(text.substr(open + 1, text.size() - open - 2));
  }
  if (const auto found = kPrimitives.find(name); found != kPrimitives.end()) {
    return Type{found->second};
  }
  if (name == "decimal") return ParseHiveDecimal(arguments);
  if (name == "struct") return ParseHiveStruct(arguments, depth);

  std::vector<Type> children;
  for (const std::string_view argument : arguments) {
    const std::optional<Type> child = ParseHiveType(argument, depth + 1);
    if (!child) return std::nullopt;
    children.push_back(*child);
  }
  if (name == "array" && children.size() == 1) return Type::List(children[0]);
  if (name == "map" && children.size() == 2) return Type::Map(children[0], children[1]);
  return std::nullopt;
}

[[noreturn]] void FailOnColumnType(std::string_view column, std::string_view type) {
  Fail(ErrorCode::kNotSupported, "its column {} has the type {}", column, type);
}

std::vector<iceberg::Field> ParseSparkFields(const nlohmann::json& type, const std::string& column,
                                             int depth);

Type ParseSparkType(const nlohmann::json& type, const std::string& column, int depth) {
  if (depth > iceberg::kMaxTypeDepth) FailOnColumnType(column, "struct, nested too deeply");
  const auto name = (type.is_string() ? type : type.at("type")).get<std::string>();
  const auto child = [&](const char* key) {
    return ParseSparkType(type.at(key), column, depth + 1);
  };
  if (name == "timestamp") return Type{TypeKind::kTimestampTz};
  if (name == "struct") return Type::Struct(ParseSparkFields(type, column, depth + 1));
  if (name == "array") return Type::List(child("elementType"));
  if (name == "map") return Type::Map(child("keyType"), child("valueType"));
  return ParseHiveColumn(column, name).type;
}

/// `column` is empty for the table's own.
std::vector<iceberg::Field> ParseSparkFields(const nlohmann::json& type, const std::string& column,
                                             int depth) {
  std::vector<iceberg::Field> fields;
  for (const nlohmann::json& field : type.at("fields")) {
    const auto name = field.at("name").get<std::string>();
    const std::string& top = column.empty() ? name : column;
    const auto note = [&](const char* key) {
      return field.contains("metadata") ? field["metadata"].value(key, "") : std::string();
    };
    if (field.contains("metadata") && field["metadata"].contains("__COLLATIONS")) {
      FailOnColumnType(top, "string with a collation");
    }
    if (const std::string declared = note("__CHAR_VARCHAR_TYPE_STRING"); !declared.empty()) {
      ParseHiveColumn(top, declared);
    }
    if (const std::string value = note("EXISTS_DEFAULT");
        !value.empty() && value != "NULL" && !value.starts_with("CAST(NULL AS ")) {
      Fail(ErrorCode::kNotSupported, "its column {} has a default for files that lack it", top);
    }
    fields.push_back({.name = name,
                      .type = ParseSparkType(field.at("type"), top, depth),
                      .doc = note("comment")});
  }
  return fields;
}

}  // namespace

iceberg::Field ParseHiveColumn(const std::string& name, std::string_view type) {
  const std::optional<Type> parsed = ParseHiveType(type, 0);
  if (!parsed) FailOnColumnType(name, type);
  return {.name = name, .type = *parsed};
}

std::vector<iceberg::Field> ParseSparkSchema(std::string_view json) {
  try {
    return ParseSparkFields(nlohmann::json::parse(json), "", 0);
  } catch (const nlohmann::json::exception&) {
    Fail(ErrorCode::kNotSupported, "its parameters lack Spark's schema, or hold a damaged one");
  }
}

std::string HiveTypeName(const Type& type) {
  std::vector<std::string> children;
  children.reserve(type.fields.size());
  for (const iceberg::Field& field : type.fields) {
    const std::string label = type.kind == TypeKind::kStruct ? field.name + ":" : "";
    children.push_back(label + HiveTypeName(field.type));
  }
  switch (type.kind) {
    case TypeKind::kLong:
      return "bigint";
    case TypeKind::kDecimal:
      return fmt::format("decimal({},{})", type.precision, type.scale);
    case TypeKind::kTime:
    case TypeKind::kUuid:
    case TypeKind::kUnknown:
      return "string";
    case TypeKind::kTimestampTz:
      return "timestamp";
    case TypeKind::kFixed:
      return "binary";
    case TypeKind::kStruct:
      return fmt::format("struct<{}>", Join(children, ","));
    case TypeKind::kList:
      return fmt::format("array<{}>", Join(children, ","));
    case TypeKind::kMap:
      return fmt::format("map<{}>", Join(children, ","));
    default:
      return iceberg::TypeName(type);
  }
}

}  // namespace tarn::catalog::hive
