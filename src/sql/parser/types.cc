// Types, and the definitions of columns and fields.

#include "sql/parser/types.h"

#include <algorithm>

#include "base/text.h"
#include "sql/calendar_interval_type.h"
#include "sql/parser/grammar.h"
#include "sql/parser/postgres_forms.h"
#include "sql/type_text.h"

namespace tarn::sql {
namespace parser {
namespace {

/// A column's type may widen to one that Iceberg has, but a cast must do exactly what it says.
enum class Use { kCast, kColumn };

constexpr int kLongestChar = 65'536;

DataType ParseTypeFor(Cursor& in, Use use);

int ParseSize(Cursor& in, std::string_view what, int min, int max) {
  return static_cast<int>(ParseWholeNumber(in, what, min, max));
}

std::optional<int> TryBracketedSize(Cursor& in, std::string_view what, int min, int max) {
  if (!in.Accept("(")) return std::nullopt;
  const int size = ParseSize(in, what, min, max);
  in.Expect(")");
  return size;
}

std::optional<int> TryLength(Cursor& in) { return TryBracketedSize(in, "length", 1, INT32_MAX); }

DataType ParseDecimal(Cursor& in) {
  if (!in.Accept("(")) return DataType::Decimal(in.is_trino() ? kMaxDecimalPrecision : 10, 0);
  const int precision = ParseSize(in, "precision", 1, kMaxDecimalPrecision);
  const int scale = in.Accept(",") ? ParseSize(in, "scale", 0, precision) : 0;
  in.Expect(")");
  return DataType::Decimal(precision, scale);
}

/// Only Trino's casts keep a length. Spark's leave the text as it is.
DataType ParseText(Cursor& in, const Token& word, Use use) {
  const bool is_fixed =
      word.Is("CHAR") || word.Is("CHARACTER") || (word.Is("BPCHAR") && in.At("("));
  const bool is_char = is_fixed && !(in.is_postgres() && in.Accept("VARYING"));
  if (in.is_trino() && in.At("( 0 )")) in.Unsupported("A string type of length 0");
  const int longest = is_char && in.is_trino() ? kLongestChar : INT32_MAX;
  const int length = word.Is("STRING") ? 0 : TryBracketedSize(in, "length", 1, longest).value_or(0);
  if (!in.is_trino() && length == 0 && !word.Is("STRING")) {
    Fail(ErrorCode::kSyntaxError, in.PositionOf(word),
         "{0} needs a length, as in {0}(10). For text of any length, use STRING.",
         AsciiUpper(word.text));
  }
  if (in.is_postgres()) SkipCollation(in);
  if (!in.Accept("COLLATE UTF8_BINARY")) in.Refuse({"COLLATE"});
  if (!in.is_trino() || use == Use::kColumn) return TypeKind::kString;
  if (is_char) return DataType::Char(length == 0 ? 1 : length);
  return DataType::Varchar(length == INT32_MAX ? 0 : length);
}

/// What follows Trino's TIME or TIMESTAMP.
DataType ParseTrinoClock(Cursor& in, TypeKind kind, Use use) {
  const int digits = TryBracketedSize(in, "precision", 0, 12).value_or(in.is_postgres() ? 6 : 3);
  if (kind == TypeKind::kTime) in.Refuse({"WITH TIME ZONE"}, "TIME");
  const bool zoned = !in.Accept("WITHOUT TIME ZONE") && in.Accept("WITH TIME ZONE");
  const DataType type = zoned ? TypeKind::kTimestamp : kind;
  return use == Use::kCast ? type.WithFractionDigits(digits) : type;
}

std::optional<IntervalField> TryIntervalField(Cursor& in) {
  using enum IntervalField;
  for (const IntervalField field : {kYear, kMonth, kDay, kHour, kMinute, kSecond}) {
    if (in.Accept(AsciiUpper(IntervalFieldName(field)))) return field;
  }
  return std::nullopt;
}

/// What follows INTERVAL.
DataType ParseIntervalFields(Cursor& in, Use use) {
  const Position position = in.position();
  const std::optional<IntervalField> first = TryIntervalField(in);
  if (!first && !in.is_trino() && use == Use::kCast) return CalendarIntervalType();
  if (!first) in.Unsupported("The type INTERVAL without units, such as DAY TO SECOND,");
  const bool is_range = in.Accept("TO");
  const std::optional<IntervalField> last = is_range ? TryIntervalField(in) : first;
  if (!last) in.Expected("a unit such as SECOND");
  if (is_range &&
      (*last <= *first || (*first < IntervalField::kDay) != (*last < IntervalField::kDay))) {
    Fail(ErrorCode::kSyntaxError, position, "There is no type interval {} to {}.",
         IntervalFieldName(*first), IntervalFieldName(*last));
  }
  DataType type = DataType::Interval(*first, *last);
  if (in.is_trino() && type.ToString() != TrinoTypeText(type)) {
    Fail(ErrorCode::kNotSupported, position, "The type {} is not supported. Use {}.", type,
         TrinoTypeText(type));
  }
  return type;
}

Field ParseField(Cursor& in, std::string name, Use use) {
  if (!in.is_trino()) in.Accept(":");
  Field field{std::move(name), ParseTypeFor(in, use)};
  if (field.name.empty()) return field;
  bool has_comment = false;
  while (true) {
    in.Refuse(
        {"DEFAULT", "GENERATED", "PRIMARY KEY", "UNIQUE", "REFERENCES", "CHECK", "CONSTRAINT"});
    if (field.nullable && in.Accept("NOT")) {
      in.Expect("NULL");
      field.nullable = false;
    } else if (!has_comment && in.Accept("COMMENT")) {
      field.comment = ParseString(in);
      has_comment = true;
    } else {
      return field;
    }
  }
}

/// An array's element or a map's value, which Iceberg lets a column require.
Field ParseItem(Cursor& in, std::string name, Use use) {
  Field item{std::move(name), ParseTypeFor(in, use)};
  item.nullable = use == Use::kCast || !in.Accept("NOT NULL");
  return item;
}

/// Whether the next field of Trino's ROW starts with its type, as it has no name.
bool AtUnnamedField(const Cursor& in) {
  return in.AtAny({",", ")", "(", "<", "WITH TIME", "WITHOUT TIME", "ARRAY ,", "ARRAY )"}, 1) ||
         in.AtAny({"DOUBLE PRECISION", "INTERVAL YEAR", "INTERVAL DAY"});
}

/// Trino folds the case of a name without quotes, which shows when the row is cast to json.
std::string ParseRowFieldName(Cursor& in) {
  if (AtUnnamedField(in)) return "";
  const bool is_bare = in.Peek().kind == TokenKind::kWord;
  return is_bare ? AsciiLower(ParseIdentifier(in)) : ParseIdentifier(in);
}

DataType ParseNested(Cursor& in, TypeKind kind, Use use) {
  if (kind == TypeKind::kStruct && in.AcceptAny({"<>", "< >"})) return DataType::Struct({});
  const bool round = in.is_trino() && !in.At("<");
  in.Expect(round ? "(" : "<");
  std::vector<Field> children;
  if (kind == TypeKind::kStruct) {
    do {
      std::string name = round && use == Use::kCast ? ParseRowFieldName(in) : ParseIdentifier(in);
      children.push_back(ParseField(in, std::move(name), use));
    } while (in.Accept(","));
  } else if (kind == TypeKind::kArray) {
    children.push_back(ParseItem(in, "element", use));
  } else {
    children.push_back({"key", ParseTypeFor(in, use), false});
    in.Expect(",");
    children.push_back(ParseItem(in, "value", use));
  }
  in.Expect(round ? ")" : ">");
  return DataType::Nested(kind, std::move(children));
}

[[noreturn]] void UnknownType(const Cursor& in) {
  in.Refuse({"VARIANT", "GEOMETRY", "GEOGRAPHY", "SPHERICALGEOGRAPHY", "JSON", "IPADDRESS",
             "HYPERLOGLOG", "P4HYPERLOGLOG", "QDIGEST", "TDIGEST", "SETDIGEST"},
            "The type");
  if (in.Peek().kind != TokenKind::kWord) in.Expected("a type");
  std::vector<std::string> names;
  for (const auto& [name, kind] : in.dialect().type_names) names.emplace_back(name);
  Fail(ErrorCode::kSyntaxError, in.position(), "There is no type {:.40}.{}", in.Peek().text,
       DidYouMean(in.Peek().text, names));
}

DataType ParseNamedType(Cursor& in, Use use) {
  if (in.is_postgres()) {
    in.Accept("PG_CATALOG .");
    if (in.Accept("\"CHAR\"")) return use == Use::kCast ? DataType::Varchar(1) : TypeKind::kString;
    if (in.At("NUMERIC") && !in.At("(", 1)) in.Unsupported("Here, NUMERIC without a precision");
  }
  if (in.Accept("INTERVAL")) return ParseIntervalFields(in, use);
  if (in.is_trino() && in.Accept("DOUBLE PRECISION")) return TypeKind::kDouble;
  if (!in.is_trino() && in.Accept("TIMESTAMP WITHOUT TIME ZONE")) return TypeKind::kTimestampNtz;
  const auto found = in.dialect().type_names.find(AsciiUpper(in.Peek().text));
  if (found == in.dialect().type_names.end()) UnknownType(in);
  const Token& word = in.Take();
  switch (const TypeKind kind = found->second) {
    case TypeKind::kDecimal:
      return ParseDecimal(in);
    case TypeKind::kString:
      return ParseText(in, word, use);
    case TypeKind::kBinary: {
      const auto length = in.is_trino() && use == Use::kCast ? std::nullopt : TryLength(in);
      return length ? DataType::Fixed(*length) : kind;
    }
    case TypeKind::kTime:
      if (in.is_trino()) return ParseTrinoClock(in, kind, use);
      if (!in.Accept("( 6 )") && in.At("(")) in.Unsupported("A TIME with a precision other than 6");
      return kind;
    case TypeKind::kTimestamp:
    case TypeKind::kTimestampNtz:
      return in.is_trino() ? ParseTrinoClock(in, kind, use) : kind;
    case TypeKind::kArray:
    case TypeKind::kMap:
    case TypeKind::kStruct:
      return ParseNested(in, kind, use);
    default:
      return kind;
  }
}

DataType ParseTypeFor(Cursor& in, Use use) {
  const Cursor::Subtree subtree(in);
  DataType type = ParseNamedType(in, use);
  while ((in.is_trino() && in.Accept("ARRAY")) || (in.is_postgres() && in.Accept("[ ]"))) {
    in.Deepen();
    type = DataType::Array(std::move(type));
  }
  return type;
}

/// Spark's `a INT, b STRING`.
DataType ParseFieldList(Cursor& in) {
  std::vector<Field> fields;
  do {
    fields.push_back(ParseField(in, ParseIdentifier(in), Use::kCast));
  } while (in.Accept(","));
  return DataType::Struct(std::move(fields));
}

}  // namespace

DataType ParseType(Cursor& in) { return ParseTypeFor(in, Use::kCast); }

DataType ParseColumnType(Cursor& in) { return ParseTypeFor(in, Use::kColumn); }

Field ParseColumnField(Cursor& in, std::string name) {
  return ParseField(in, std::move(name), Use::kColumn);
}

}  // namespace parser

namespace {

bool HasCalendarInterval(const DataType& type) {
  return IsCalendarInterval(type) ||
         std::ranges::any_of(type.children(), HasCalendarInterval, &Field::type);
}

}  // namespace

DataType ParseSchema(std::string_view text, Position position) {
  try {
    parser::Cursor in(text, SparkDialect());
    const bool is_type = in.Peek(1).kind == parser::TokenKind::kEnd ||
                         in.AtAny({"<", "<>", "("}, 1) ||
                         in.AtAny({"INTERVAL YEAR", "INTERVAL MONTH", "INTERVAL DAY",
                                   "INTERVAL HOUR", "INTERVAL MINUTE", "INTERVAL SECOND"});
    DataType type = is_type ? parser::ParseType(in) : parser::ParseFieldList(in);
    if (in.Peek().kind != parser::TokenKind::kEnd) in.Expected("the end of the schema");
    if (HasCalendarInterval(type)) in.Unsupported("The type INTERVAL without units");
    return type;
  } catch (const Error& error) {
    Fail(error.code(), position, "Cannot read the schema. {}", error.what());
  }
}

}  // namespace tarn::sql
