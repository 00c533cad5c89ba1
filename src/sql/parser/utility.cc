// USE, SET, CALL, SHOW and DESCRIBE.

#include <cstdlib>

#include "base/calendar.h"
#include "base/text.h"
#include "sql/parser/grammar.h"

namespace tarn::sql::parser {
namespace {

using What = ast::Show::What;

std::string ParseOffset(Cursor& in) {
  const Position position = in.position();
  const ast::Literal interval = ParseInterval(in);
  const int64_t micros = std::get<int64_t>(interval.value);
  if (!interval.type.is(TypeKind::kDayTimeInterval) || micros % kMicrosPerSecond != 0 ||
      micros < -18 * kMicrosPerHour || micros > 18 * kMicrosPerHour) {
    Fail(ErrorCode::kInvalidArgument, position,
         "A time zone's offset must be whole seconds, and at most 18 hours either way.");
  }
  return fmt::format("{}{:.8}", micros < 0 ? '-' : '+', FormatTime(std::abs(micros)));
}

/// As in Spark, the key and the value need no quotes, whatever they hold.
std::string ParseOptionText(Cursor& in, Phrase end) {
  const auto ends = [&](size_t ahead) { return in.AtEnd(ahead) || in.At(end, ahead); };
  if (ends(0)) in.Expected("a setting, '=' and its value");
  if (ends(1) && in.Peek().kind == TokenKind::kString) return ParseString(in);
  if (ends(1)) return NameOf(in.Take());
  const Position start = in.position();
  while (!ends(0)) in.Take();
  return std::string(in.TextSince(start));
}

ast::SetOption ParseSetOption(Cursor& in) {
  constexpr std::string_view kShowing = "SET without a value";
  in.Refuse({"VARIABLE", "VAR", "ROLE", "PATH", "SESSION AUTHORIZATION"}, "SET");
  if (in.is_trino()) in.Expect("SESSION");
  if (in.AtEnd()) in.Unsupported(kShowing);
  ast::SetOption set{in.position(), ParseOptionText(in, "=")};
  if (!in.Accept("=")) in.Unsupported(kShowing);
  set.value = ParseOptionText(in, ";");
  return set;
}

ast::ProcedureArgument ParseProcedureArgument(Cursor& in, bool after_named) {
  ast::ProcedureArgument argument;
  if (in.At("=>", 1)) {
    argument.name = AsciiLower(ParseIdentifier(in));
    in.Take();
  } else if (after_named) {
    in.Expected("a name and '=>', as the argument before has them");
  }
  argument.value = ParseExpression(in);
  return argument;
}

/// Trino's pattern, with a backslash for whatever character ESCAPE names.
std::string ParseLikePattern(Cursor& in) {
  const Position position = in.position();
  const std::string written = ParseString(in);
  std::string escape;
  if (in.Accept("ESCAPE")) {
    escape = ParseString(in);
    if (escape.size() != 1) in.Unsupported("ESCAPE with other than one ASCII character");
  }
  std::string pattern;
  for (size_t i = 0; i < written.size(); ++i) {
    const bool escapes = escape.starts_with(written[i]);
    if (escapes && ++i == written.size()) {
      Fail(ErrorCode::kInvalidArgument, position, "The pattern ends in its escape character.");
    }
    if (escapes || written[i] == '\\') pattern += '\\';
    pattern += written[i];
  }
  return pattern;
}

std::optional<std::string> TryPattern(Cursor& in) {
  if (!in.Accept("LIKE") && in.Peek().kind != TokenKind::kString) return std::nullopt;
  return in.is_trino() ? ParseLikePattern(in) : ParseString(in);
}

ast::Show ParseListing(Cursor& in, What what) {
  ast::Show show{.what = what, .in = {.position = in.position()}};
  if (what != What::kCatalogs && in.AcceptAny({"FROM", "IN"})) show.in = ParseName(in);
  show.pattern = TryPattern(in);
  return show;
}

ast::Show ParseShowColumns(Cursor& in) {
  if (!in.AcceptAny({"FROM", "IN"})) in.Expected("FROM or IN");
  ast::Show show{What::kColumns, ParseTableName(in)};
  if (show.in.parts.size() == 1 && in.AcceptAny({"FROM", "IN"})) {
    const ast::Name database = ParseName(in);
    show.in.parts.insert(show.in.parts.begin(), database.parts.begin(), database.parts.end());
  }
  show.pattern = TryPattern(in);
  return show;
}

ast::Show ParseShowProperties(Cursor& in) {
  ast::Show show{What::kTableProperties, ParseTableName(in)};
  if (in.Accept("(")) {
    show.pattern = ParsePropertyKey(in);
    in.Expect(")");
  }
  return show;
}

}  // namespace

ast::Use ParseUse(Cursor& in) {
  ast::Use use;
  if (in.Peek(1).is_name()) {
    if (in.Accept("CATALOG")) {
      use.target = ast::Use::Target::kCatalog;
    } else if (AcceptDatabaseWord(in)) {
      use.target = ast::Use::Target::kDatabase;
    }
  }
  use.name = ParseName(in);
  return use;
}

ast::Statement ParseSet(Cursor& in) {
  if (in.Accept("CATALOG")) {
    const Position position = in.position();
    const bool is_string = in.Peek().kind == TokenKind::kString;
    return {ast::Use{ast::Use::Target::kCatalog,
                     {{is_string ? ParseString(in) : ParseIdentifier(in)}, position}}};
  }
  if (!in.Accept("TIME ZONE")) return {ParseSetOption(in)};
  ast::SetTimeZone set{in.position()};
  if (AtInterval(in)) {
    set.zone = ParseOffset(in);
  } else if (!in.Accept("LOCAL")) {
    set.zone = ParseString(in);
  }
  return {std::move(set)};
}

ast::CallProcedure ParseCallProcedure(Cursor& in) {
  ast::CallProcedure call{ParseName(in)};
  if (in.Accept("( )")) return call;
  bool after_named = false;
  call.arguments = ParseBracketedList(in, [&](Cursor&) {
    ast::ProcedureArgument argument = ParseProcedureArgument(in, after_named);
    after_named = !argument.name.empty();
    return argument;
  });
  return call;
}

ast::SetOption ParseResetSession(Cursor& in) {
  in.Refuse({"AUTHORIZATION"}, "RESET SESSION");
  if (in.AtEnd()) in.Expected("a setting");
  return {.position = in.position(), .key = ParseOptionText(in, ";"), .reset = true};
}

ast::Show ParseShow(Cursor& in) {
  if (in.is_trino() && in.Accept("SESSION")) {
    return {.what = What::kSession, .in = {.position = in.position()}, .pattern = TryPattern(in)};
  }
  in.Refuse({"CREATE SCHEMA", "CREATE MATERIALIZED VIEW", "CREATE FUNCTION", "PARTITIONS",
             "TABLE EXTENDED", "TABLES EXTENDED", "USER FUNCTIONS", "PROCEDURES", "COLLATIONS",
             "GRANT", "GRANTS", "ROLES", "SESSION", "STATS"},
            "SHOW");
  if (in.Accept("CREATE")) {
    if (!in.AtAny({"TABLE", "VIEW"})) in.Expected("TABLE or VIEW");
    ast::Show show{in.Take().Is("VIEW") ? What::kCreateView : What::kCreateTable,
                   ParseTableName(in)};
    in.Refuse({"AS SERDE"});
    return show;
  }
  if (in.Accept("CATALOGS")) return ParseListing(in, What::kCatalogs);
  if (in.AcceptAny({"DATABASES", "SCHEMAS", "NAMESPACES"}))
    return ParseListing(in, What::kDatabases);
  if (in.Accept("TABLES")) return ParseListing(in, What::kTables);
  if (in.Accept("VIEWS")) return ParseListing(in, What::kViews);
  if (in.AcceptAny({"FUNCTIONS", "ALL FUNCTIONS", "SYSTEM FUNCTIONS"})) {
    if (!in.is_trino()) in.Refuse({"FROM", "IN"}, "SHOW FUNCTIONS");
    return ParseListing(in, What::kFunctions);
  }
  if (in.Accept("COLUMNS")) return ParseShowColumns(in);
  if (in.Accept("TBLPROPERTIES")) return ParseShowProperties(in);
  if (!in.Accept("CURRENT")) in.Expected("CATALOGS, DATABASES, TABLES, COLUMNS or the like");
  if (!AcceptDatabaseWord(in)) in.Expected("DATABASE");
  return {What::kCurrentDatabase};
}

ast::Statement ParseDescribe(Cursor& in) {
  // Each of the words below is a table's name if nothing follows it.
  const auto has_more = [&] { return !in.AtEnd(1) && !in.At(".", 1); };
  bool extended = false;
  if (has_more()) {
    in.Refuse({"FUNCTION", "PROCEDURE", "CATALOG", "HISTORY", "DETAIL", "INPUT", "OUTPUT"},
              "DESCRIBE");
    if (AcceptDatabaseWord(in)) {
      if (has_more()) in.Accept("EXTENDED");
      return {ast::DescribeDatabase{ParseName(in)}};
    }
    if (!in.Accept("TABLE") && (in.Accept("QUERY") || in.AtQueryWord() || in.At("("))) {
      return {ast::DescribeQuery{ParseQuery(in)}};
    }
    extended = has_more() && in.AcceptAny({"EXTENDED", "FORMATTED"});
  }
  ast::DescribeTable describe{ParseTableName(in), extended};
  in.Refuse({"PARTITION (", "AS JSON"}, "DESCRIBE with");
  if (in.Peek().is_name()) in.Unsupported("DESCRIBE of one column");
  return {std::move(describe)};
}

}  // namespace tarn::sql::parser
