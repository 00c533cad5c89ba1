#include "sql/parser/json_calls.h"

#include "base/text.h"
#include "sql/parser/grammar.h"

namespace tarn::sql::parser {
namespace {

using ast::ExprPtr;
using Arguments = std::vector<ExprPtr>;

ExprPtr Flag(const Cursor& in, bool value) {
  return MakeExpr(in.position(), ast::Literal{.type = TypeKind::kBoolean, .value = value});
}

ExprPtr Null(const Cursor& in) { return MakeExpr(in.position(), ast::Literal{}); }

ExprPtr Keyword(const Cursor& in, Phrase words) {
  return MakeString(in.position(), std::string(words));
}

bool AcceptFormat(Cursor& in) {
  if (!in.Accept("FORMAT JSON")) return false;
  in.Refuse({"ENCODING UTF16", "ENCODING UTF32"}, "FORMAT JSON ");
  in.Accept("ENCODING UTF8");
  return true;
}

ExprPtr NullOf(const Cursor& in, const DataType& type) {
  return MakeExpr(in.position(), ast::Cast{.operand = Null(in), .type = type});
}

ExprPtr ParseVariables(Cursor& in) {
  const Position position = in.position();
  Arguments members{Flag(in, true)};
  for (bool more = in.Accept("PASSING"); more; more = in.Accept(",")) {
    const ExprPtr value = ParseExpression(in);
    in.Refuse({"FORMAT JSON"}, "PASSING with ");
    in.Expect("AS");
    const bool is_quoted = in.Peek().kind == TokenKind::kQuotedName;
    const std::string name = ParseIdentifier(in);
    members.insert(members.end(), {MakeString(position, is_quoted ? name : AsciiUpper(name)), value,
                                   Flag(in, false)});
  }
  members.push_back(NullOf(in, TypeKind::kString));
  return MakeCall(position, "standard_json_variables", std::move(members));
}

void ParseTextAndPath(Cursor& in, Arguments& arguments) {
  arguments.push_back(ParseExpression(in));
  AcceptFormat(in);
  in.Expect(",");
  const Position position = in.position();
  arguments.push_back(MakeString(position, ParseOneString(in)));
  arguments.push_back(ParseVariables(in));
}

ExprPtr ParseReturning(Cursor& in) {
  if (!in.Accept("RETURNING")) return NullOf(in, TypeKind::kString);
  const DataType type = ParseType(in);
  AcceptFormat(in);
  return NullOf(in, type);
}

/// The one of `choices` that comes next if `occasion` follows it, or else the first.
ExprPtr ParseBehaviour(Cursor& in, Phrases choices, Phrase occasion) {
  for (const Phrase choice : choices) {
    if (in.Accept(fmt::format("{} {}", choice, occasion))) return Keyword(in, choice);
  }
  return Keyword(in, *choices.begin());
}

void ParseValueClauses(Cursor& in, Arguments& arguments) {
  const ExprPtr type = ParseReturning(in);
  ExprPtr fallback;
  for (const Phrase occasion : {"ON EMPTY", "ON ERROR"}) {
    if (!fallback && in.Accept("DEFAULT")) fallback = ParseExpression(in);
    if (!fallback) {
      arguments.insert(arguments.end(),
                       {ParseBehaviour(in, {"NULL", "ERROR"}, occasion), Null(in)});
    } else if (in.Accept(occasion)) {
      arguments.insert(arguments.end(), {Keyword(in, "DEFAULT"), std::exchange(fallback, nullptr)});
    } else {
      arguments.insert(arguments.end(), {Keyword(in, "NULL"), Null(in)});
    }
  }
  if (fallback) in.Expected("ON EMPTY or ON ERROR");
  arguments.push_back(type);
}

void ParseQueryClauses(Cursor& in, Arguments& arguments) {
  const ExprPtr type = ParseReturning(in);
  Phrase wrapper = "WITHOUT";
  if (in.AtAny({"WITH", "WITHOUT"})) {
    if (in.Take().Is("WITH")) wrapper = in.At("CONDITIONAL") ? "CONDITIONAL" : "UNCONDITIONAL";
    in.AcceptAny({"CONDITIONAL", "UNCONDITIONAL"});
    in.Accept("ARRAY");
    in.Expect("WRAPPER");
  }
  arguments.insert(arguments.end(), {Keyword(in, wrapper), Flag(in, in.At("OMIT QUOTES"))});
  if (in.AcceptAny({"KEEP QUOTES", "OMIT QUOTES"})) in.Accept("ON SCALAR STRING");
  for (const Phrase occasion : {"ON EMPTY", "ON ERROR"}) {
    arguments.push_back(
        ParseBehaviour(in, {"NULL", "ERROR", "EMPTY ARRAY", "EMPTY OBJECT"}, occasion));
  }
  arguments.push_back(type);
}

void ParseJsonItem(Cursor& in, Arguments& arguments) {
  const ExprPtr value = ParseExpression(in);
  const auto* call = std::get_if<ast::Call>(&value->node);
  const bool gives_json = call != nullptr && (call->name == "standard_json_query" ||
                                              call->name == "standard_json_array" ||
                                              call->name == "standard_json_object");
  arguments.insert(arguments.end(), {value, Flag(in, AcceptFormat(in) || gives_json)});
}

void ParseConstructor(Cursor& in, bool is_object, Arguments& arguments) {
  if (!in.AtAny({")", "RETURNING"})) {
    do {
      if (is_object) {
        if (!in.AtAny({":", "VALUE", "."}, 1)) in.Accept("KEY");
        arguments.push_back(ParseExpression(in));
        if (!in.AcceptAny({":", "VALUE"})) in.Expected("':' or VALUE");
      }
      ParseJsonItem(in, arguments);
    } while (in.Accept(","));
  }
  const bool keeps_null = in.Accept("NULL ON NULL") || (!in.Accept("ABSENT ON NULL") && is_object);
  arguments.insert(arguments.begin(), Flag(in, keeps_null));
  // Trino fails on a repeated key either way.
  if (is_object && in.AcceptAny({"WITH UNIQUE", "WITHOUT UNIQUE"})) in.Accept("KEYS");
  arguments.push_back(ParseReturning(in));
}

}  // namespace

ExprPtr TryJsonCall(Cursor& in) {
  if (!in.is_trino() || !in.AtAny({"JSON_ARRAY (", "JSON_EXISTS (", "JSON_OBJECT (", "JSON_QUERY (",
                                   "JSON_VALUE ("})) {
    return nullptr;
  }
  const Position position = in.position();
  const std::string name = AsciiLower(in.Take().text);
  in.Expect("(");
  Arguments arguments;
  if (name == "json_array" || name == "json_object") {
    ParseConstructor(in, name == "json_object", arguments);
  } else {
    ParseTextAndPath(in, arguments);
  }
  if (name == "json_value") ParseValueClauses(in, arguments);
  if (name == "json_query") ParseQueryClauses(in, arguments);
  if (name == "json_exists") {
    arguments.push_back(ParseBehaviour(in, {"FALSE", "TRUE", "UNKNOWN", "ERROR"}, "ON ERROR"));
  }
  in.Expect(")");
  return MakeCall(position, "standard_" + name, std::move(arguments));
}

}  // namespace tarn::sql::parser
