#include "sql/parser/parameters.h"

#include "sql/ast/printer.h"
#include "sql/parser/grammar.h"

namespace tarn::sql::parser {
namespace {

constexpr size_t kMaxNameBytes = 4096;
constexpr size_t kBytesPerToken = 8;

/// Appends the string that `expr` spells with literals, parameters and concatenation, if it does.
bool AppendFixedString(const ast::Expr& expr, std::string& out) {
  if (const auto* literal = std::get_if<ast::Literal>(&expr.node)) {
    const auto* text = std::get_if<std::string>(&literal->value);
    if (text == nullptr || !literal->type.is(TypeKind::kString)) return false;
    out += *text;
    return true;
  }
  if (const auto* parameter = std::get_if<ast::Parameter>(&expr.node)) {
    return parameter->value && AppendFixedString(*parameter->value, out);
  }
  const auto* op = std::get_if<ast::Operator>(&expr.node);
  const auto* call = std::get_if<ast::Call>(&expr.node);
  if ((op == nullptr || op->name != "||") && (call == nullptr || call->name != "concat")) {
    return false;
  }
  for (const ast::ExprPtr& part : op != nullptr ? op->operands : call->arguments) {
    if (out.size() > kMaxNameBytes || !AppendFixedString(*part, out)) return false;
  }
  return true;
}

[[noreturn]] void FailOnValue(Position position, std::string_view wanted) {
  Fail(ErrorCode::kInvalidArgument, position, "This parameter needs {} as its value.", wanted);
}

}  // namespace

bool AtParameter(const Cursor& in, size_t ahead) {
  if (in.is_postgres()) return in.Peek(ahead).text.starts_with('$');
  return in.At("?", ahead) || (in.At(":", ahead) && in.Peek(ahead + 1).is_name());
}

ast::ExprPtr ParseParameter(Cursor& in) {
  const Position position = in.position();
  ast::Parameter parameter;
  if (in.is_postgres()) {
    if (AtParameter(in, 1)) in.Unsupported("A string between dollar signs");
    if (ParameterNumber(in.Peek().text) == 0) in.Expected("a parameter from $1 to $65535");
    parameter.name = in.Take().text;
  } else if (in.Take().Is(":")) {
    parameter.name = NameOf(in.Take());
    if (parameter.name.empty()) Fail(ErrorCode::kSyntaxError, position, "A name cannot be empty.");
  }
  parameter.value = in.TakeParameter(parameter.name);
  // Each mention is bound by itself, so a large value must not be mentioned very often.
  if (parameter.value) in.Expand(ast::ColumnNameFor(*parameter.value).size() / kBytesPerToken);
  return MakeExpr(position, std::move(parameter));
}

std::string ParseStringParameter(Cursor& in) {
  const ast::ExprPtr parameter = ParseParameter(in);
  std::string text;
  if (!AppendFixedString(*parameter, text)) FailOnValue(parameter->position, "a string literal");
  return text;
}

int64_t ParseIntegerParameter(Cursor& in) {
  const ast::ExprPtr parameter = ParseParameter(in);
  const ast::ExprPtr& value = std::get<ast::Parameter>(parameter->node).value;
  const auto* literal = value ? std::get_if<ast::Literal>(&value->node) : nullptr;
  const auto* integer = literal != nullptr ? std::get_if<int64_t>(&literal->value) : nullptr;
  if (integer == nullptr || !literal->type.is_integral()) {
    FailOnValue(parameter->position, "an integer literal");
  }
  return *integer;
}

// A table may be called `identifier`, and have a list of columns after its name.
bool AtIdentifierClause(const Cursor& in) {
  return !in.is_trino() && in.At("IDENTIFIER (") && (!in.Peek(2).is_name() || in.At("(", 3));
}

std::vector<std::string> ParseIdentifierClause(Cursor& in) {
  const Position position = in.position();
  in.Expect("IDENTIFIER (");
  std::string text;
  if (!AppendFixedString(*ParseExpression(in), text) || text.size() > kMaxNameBytes) {
    Fail(ErrorCode::kNotSupported, position,
         "IDENTIFIER is supported only of string literals, and parameters with those as values, "
         "which || or concat may join into at most {} bytes.",
         kMaxNameBytes);
  }
  in.Expect(")");
  std::vector<std::string> parts;
  for (std::string_view rest = text;;) {
    const Token part = TakeToken(rest, in.dialect());
    const Token after = TakeToken(rest, in.dialect());
    const std::string& name = parts.emplace_back(NameOf(part));
    if (!part.is_name() || name.empty() || name.find('\0') != std::string::npos ||
        (after.kind != TokenKind::kEnd && !after.Is("."))) {
      Fail(ErrorCode::kSyntaxError, position, "The argument of IDENTIFIER is not a name.");
    }
    if (after.kind == TokenKind::kEnd) return parts;
  }
}

}  // namespace tarn::sql::parser
