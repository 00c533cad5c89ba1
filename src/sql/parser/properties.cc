// The properties of tables, views and databases: Spark's lists, and Trino's WITH (…).

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"
#include "sql/parser/grammar.h"

namespace tarn::sql::parser {
namespace {

constexpr const char* kFormatKey = "write.format.default";

constexpr auto kTextFileProperties = std::to_array<std::string_view>(
    {"csv_escape", "csv_quote", "csv_separator", "null_format", "skip_header_line_count"});

[[noreturn]] void GivenTwice(Position position, std::string_view key) {
  Fail(ErrorCode::kSyntaxError, position, "The property '{}' is given twice.", key);
}

void SetProperty(ast::Properties& properties, Position position, const std::string& key,
                 std::string value) {
  if (!properties.emplace(key, std::move(value)).second) GivenTwice(position, key);
}

std::string ParsePropertyValue(Cursor& in) {
  if (in.AtAny({"TRUE", "FALSE"})) return AsciiLower(in.Take().text);
  if (in.Peek().kind == TokenKind::kNumber) return std::string(in.Take().text);
  return ParseString(in);
}

struct Text {
  Position position;
  std::string value;
};

std::vector<Text> ParseStringArray(Cursor& in) {
  if (!in.Accept("ARRAY [")) in.Expected("an array of strings, such as ARRAY['a', 'b']");
  if (in.Accept("]")) return {};
  auto texts = ParseList(in, [&](Cursor&) { return Text{in.position(), ParseString(in)}; });
  if (!in.Accept("]")) in.Expected("',' or ']'");
  return texts;
}

/// Reads the list of Trino's WITH (…) or SET PROPERTIES.
struct TrinoProperties {
  explicit TrinoProperties(Cursor& in) {
    std::set<std::string> seen;
    do {
      const Position position = in.position();
      const std::string name = AsciiLower(ParseIdentifier(in));
      if (!seen.insert(name).second) GivenTwice(position, name);
      in.Expect("=");
      ParseValue(in, name, position);
      if (name == "external_location") SetKind(ast::TableStorage::Kind::kHive, name, position);
      if (name == "partitioning" || name == "sorted_by" || name == "format_version") {
        SetKind(ast::TableStorage::Kind::kIceberg, name, position);
      }
    } while (in.Accept(","));
  }

  void SetKind(ast::TableStorage::Kind kind, const std::string& cause, Position position) {
    if (!kind_cause.empty() && storage.kind != kind) {
      Fail(ErrorCode::kInvalidArgument, position,
           "The properties {} and {} do not go together: one makes an Iceberg table, and the other "
           "a Hive-style one.",
           kind_cause, cause);
    }
    storage.kind = kind;
    kind_cause = cause;
  }

  void ParseKind(Cursor& in) {
    using enum ast::TableStorage::Kind;
    const Position position = in.position();
    const std::string type = AsciiLower(ParseString(in));
    if (type != "hive" && type != "iceberg") {
      Fail(ErrorCode::kNotSupported, position, "A table's type is 'ICEBERG' or 'HIVE'.");
    }
    SetKind(type == "hive" ? kHive : kIceberg, "type", position);
  }

  void ParseValue(Cursor& in, const std::string& name, Position position) {
    if (name == "partitioning") {
      ParsePartitioning(in);
    } else if (name == "sorted_by") {
      ParseSortedBy(in);
    } else if (name == "format") {
      format = in.Accept("DEFAULT") ? "parquet" : AsciiLower(ParseString(in));
    } else if (name == "format_version") {
      SetProperty(properties, position, "format-version", ParsePropertyValue(in));
    } else if (name == "location" || name == "external_location") {
      if (location) GivenTwice(position, "location");
      location = {position, ParseLocation(in)};
    } else if (name == "type") {
      ParseKind(in);
    } else if (name == "partitioned_by") {
      for (Text& text : ParseStringArray(in))
        storage.partitioned_by.push_back(std::move(text.value));
    } else if (std::ranges::count(kTextFileProperties, name) > 0) {
      SetProperty(storage.options, position, name, ParsePropertyValue(in));
    } else if (name == "extra_properties") {
      ParseTextMap(in, properties);
    } else if (name == "format_options") {
      ast::Properties options;
      ParseTextMap(in, options);
      for (auto& [key, value] : options) {
        SetProperty(storage.options, position, AsciiLower(key), std::move(value));
      }
    } else {
      std::vector<std::string> known = {"external_location",
                                        "extra_properties",
                                        "format",
                                        "format_options",
                                        "format_version",
                                        "location",
                                        "partitioned_by",
                                        "partitioning",
                                        "sorted_by",
                                        "type"};
      known.insert(known.end(), kTextFileProperties.begin(), kTextFileProperties.end());
      const std::string hint = DidYouMean(name, known);
      Fail(ErrorCode::kNotSupported, position, "The table property {:.60} is not supported.{}",
           name, hint.empty() ? " Use one of " + Join(known, ", ") + "." : hint);
    }
  }

  void ParsePartitioning(Cursor& in) {
    auto& terms = partitioning.emplace().terms;
    if (in.Accept("DEFAULT")) return;
    for (const Text& text : ParseStringArray(in)) {
      terms.push_back(ParseTransformTermIn(text.value, in.dialect(), text.position));
    }
  }

  void ParseSortedBy(Cursor& in) {
    auto& terms = write_order.emplace().terms;
    if (in.Accept("DEFAULT")) return;
    for (const Text& text : ParseStringArray(in)) {
      std::ranges::move(ParseSortTermsIn(text.value, in.dialect(), text.position),
                        std::back_inserter(terms));
    }
  }

  static void ParseTextMap(Cursor& in, ast::Properties& map) {
    const Position position = in.position();
    if (!in.Accept("MAP (")) in.Expected("a map, such as MAP(ARRAY['key'], ARRAY['value'])");
    if (in.Accept(")")) return;
    const std::vector<Text> keys = ParseStringArray(in);
    in.Expect(",");
    const std::vector<Text> values = ParseStringArray(in);
    in.Expect(")");
    if (keys.size() != values.size()) {
      Fail(ErrorCode::kInvalidArgument, position, "This map has {} keys, but {} values.",
           keys.size(), values.size());
    }
    for (size_t i = 0; i < keys.size(); ++i) {
      SetProperty(map, keys[i].position, keys[i].value, values[i].value);
    }
  }

  std::optional<ast::SetPartitioning> partitioning;
  std::optional<ast::SetWriteOrder> write_order;
  std::optional<std::string> format;
  std::optional<Text> location;
  /// Without the format.
  ast::TableStorage storage;
  /// The property that gave `storage` its kind.
  std::string kind_cause;
  /// Under Iceberg's names.
  ast::Properties properties;
};

}  // namespace

std::string ParsePropertyKey(Cursor& in) {
  return in.Peek().kind == TokenKind::kString ? ParseOneString(in) : Join(ParseName(in).parts, ".");
}

std::vector<std::string> ParsePropertyKeys(Cursor& in) {
  // As with Iceberg in Spark, a key that is not set is no error either way.
  in.Accept("IF EXISTS");
  return ParseBracketedList(in, ParsePropertyKey);
}

void ParseProperties(Cursor& in, ast::Properties& properties) {
  in.Expect("(");
  do {
    const Position position = in.position();
    const std::string key = ParsePropertyKey(in);
    in.Accept("=");
    SetProperty(properties, position, key, ParsePropertyValue(in));
  } while (in.Accept(","));
  if (!in.Accept(")")) in.Expected("',' or ')'");
}

bool TryCommentOrProperties(Cursor& in, Phrases keywords, ast::Properties& properties) {
  const Position position = in.position();
  if (in.Accept("COMMENT")) {
    SetProperty(properties, position, "comment", ParseString(in));
    return true;
  }
  if (!in.AcceptAny(keywords)) return false;
  ParseProperties(in, properties);
  return true;
}

std::string ParseLocation(Cursor& in) {
  const Position position = in.position();
  std::string location = ParseString(in);
  if (location.empty()) Fail(ErrorCode::kInvalidArgument, position, "A location cannot be empty.");
  return location;
}

void ParseWithProperties(Cursor& in, ast::CreateTable& create) {
  const Position position = in.position();
  in.Expect("WITH (");
  TrinoProperties with(in);
  if (!in.Accept(")")) in.Expected("',' or ')'");
  if (with.partitioning) create.partitioning = std::move(with.partitioning->terms);
  if (with.write_order) create.write_order = std::move(with.write_order->terms);
  if (with.location) create.location = std::move(with.location->value);
  create.storage = std::move(with.storage);
  if (create.storage.kind != ast::TableStorage::Kind::kIceberg) {
    create.storage.format = with.format.value_or("");
  } else if (with.format && *with.format != "parquet") {
    with.properties[kFormatKey] = *with.format;
  }
  for (auto& [key, value] : with.properties) {
    SetProperty(create.properties, position, key, std::move(value));
  }
}

std::vector<ast::TableChange> ParseSetProperties(Cursor& in) {
  const Position position = in.position();
  TrinoProperties set(in);
  if (set.location) {
    Fail(ErrorCode::kNotSupported, set.location->position,
         "Changing a table's location is not supported.");
  }
  if (set.storage.kind == ast::TableStorage::Kind::kHive || !set.storage.options.empty() ||
      !set.storage.partitioned_by.empty()) {
    Fail(ErrorCode::kNotSupported, position,
         "The properties of a Hive-style table can be given only to CREATE TABLE.");
  }
  if (set.format) set.properties[kFormatKey] = *set.format;
  std::vector<ast::TableChange> changes;
  // First, as a new format version decides how partition fields are dropped.
  changes.emplace_back(ast::ChangeProperties{std::move(set.properties)});
  if (set.partitioning) changes.emplace_back(*std::move(set.partitioning));
  if (set.write_order) changes.emplace_back(*std::move(set.write_order));
  return changes;
}

}  // namespace tarn::sql::parser
