// Operators, calls and the other expressions.

#include <array>
#include <span>

#include "base/text.h"
#include "sql/unparser/unparser_internal.h"

namespace tarn::sql::unparser {
namespace {

using ast::ExprPtr;
using ast::SubqueryKind;

template <typename Node>
bool Is(const ExprPtr& expr) {
  return std::holds_alternative<Node>(expr->node);
}

bool IsScalarSubquery(const ExprPtr& expr) {
  const auto* subquery = std::get_if<ast::Subquery>(&expr->node);
  return subquery != nullptr && subquery->kind == SubqueryKind::kScalar;
}

const std::string& StringOf(const ExprPtr& literal) {
  return std::get<std::string>(std::get<ast::Literal>(literal->node).value);
}

}  // namespace

std::string Unparser::Text(const ast::Expr& expr) const { return Text(expr.node); }

std::string Unparser::Bracketed(const ExprPtr& expr) const {
  // A second pair would belong to the query.
  return IsScalarSubquery(expr) ? Text(expr) : "(" + Text(expr) + ")";
}

std::string Unparser::Operand(const ExprPtr& expr) const {
  const bool is_open = Is<ast::Operator>(expr) || Is<ast::Subquery>(expr) ||
                       Is<ast::Lambda>(expr) || Is<ast::Star>(expr);
  return is_open ? Bracketed(expr) : Text(expr);
}

std::string Unparser::Row(const std::vector<ExprPtr>& fields) const {
  return If(fields.size() == 1, is_trino() ? "ROW" : "struct") + "(" + Text(fields) + ")";
}

std::string Unparser::Text(const ast::ColumnName& column) const { return Dotted(column.parts); }

std::string Unparser::Text(const ast::Star& star) const {
  const std::string owner = star.base ? Bracketed(star.base) : Dotted(star.qualifier);
  return owner + (owner.empty() ? "*" : ".*") + Clause(" EXCEPT (", star.except, ")");
}

std::string Unparser::Text(const ast::Parameter& parameter) const {
  if (dialect_.postgres_forms) return parameter.name;
  return parameter.name.empty() ? "?" : ":" + Text(parameter.name);
}

std::string Unparser::Text(const ast::NamedArgument& argument) const {
  return Text(argument.name) + " => " + Text(argument.value);
}

std::string Unparser::Text(const ast::FieldAccess& access) const {
  return Bracketed(access.base) + "." + Text(access.field);
}

std::string Unparser::Text(const ast::Alias& alias) const {
  return Text(alias.expr) + Clause(" AS ", alias.name) + Clause(" AS (", alias.names, ")");
}

std::string Unparser::Text(const ast::Operator& op) const {
  const auto& [name, operands] = op;
  const auto operand = [&](const ExprPtr& expr) { return Operand(expr); };
  if (name == "negative") return "-" + Bracketed(operands[0]);
  if (name == "positive") return "+" + Bracketed(operands[0]);
  if (name == "~" && operands.size() == 1) return "~" + Bracketed(operands[0]);
  if (name == "not") return "NOT " + Operand(operands[0]);
  if (name == "isnull") return Operand(operands[0]) + " IS NULL";
  if (name == "isnotnull") return Operand(operands[0]) + " IS NOT NULL";
  if (name == "[]") return Operand(operands[0]) + "[" + Operand(operands[1]) + "]";
  if (name == "<=>") return Each(operands, operand, " IS NOT DISTINCT FROM ");
  const std::string word = " " + AsciiUpper(name) + " ";
  const std::span<const ExprPtr> rest = std::span(operands).subspan(1);
  if (name == "in") return Operand(operands[0]) + word + "(" + Each(rest, operand) + ")";
  if (name.ends_with(" any") || name.ends_with(" all")) {
    return Operand(operands[0]) + word + Bracketed(operands[1]);
  }
  if (name == "between") return Operand(operands[0]) + word + Each(rest, operand, " AND ");
  if (name.ends_with("like")) return Operand(operands[0]) + word + Each(rest, operand, " ESCAPE ");
  return Each(operands, operand, word);
}

std::string Unparser::Text(const ast::SortKey& key) const {
  return Text(key.expr) + If(key.descending, " DESC") +
         If(key.nulls_first.has_value(), key.nulls_first == true ? " NULLS FIRST" : " NULLS LAST");
}

std::string Unparser::Text(const ast::FrameBound& bound) const {
  constexpr std::array kEdges = {"UNBOUNDED PRECEDING", " PRECEDING", "CURRENT ROW", " FOLLOWING",
                                 "UNBOUNDED FOLLOWING"};
  return (bound.offset ? Operand(bound.offset) : "") + kEdges.at(fmt::underlying(bound.edge));
}

std::string Unparser::Text(const ast::Frame& frame) const {
  constexpr std::array kUnits = {"ROWS", "RANGE", "GROUPS"};
  return fmt::format("{} BETWEEN {} AND {}", kUnits.at(fmt::underlying(frame.unit)),
                     Text(frame.start), Text(frame.end));
}

std::string Unparser::Text(const ast::Window& window) const {
  const std::string parts = Clause(" ", window.name) +
                            Clause(" PARTITION BY ", window.partition_by) +
                            Clause(" ORDER BY ", window.order_by) + Clause(" ", window.frame);
  return "(" + parts.substr(parts.empty() ? 0 : 1) + ")";
}

/// Some calls keep a syntax of their own, even if their names are quoted.
std::string Unparser::Arguments(const ast::Call& call) const {
  const std::vector<ExprPtr>& arguments = call.arguments;
  if (is_trino() && call.name == "normalize" && arguments.size() == 2) {
    return Text(arguments[0]) + ", " + StringOf(arguments[1]);
  }
  if (!is_trino() && (call.name == "timestampadd" || call.name == "timestampdiff") &&
      arguments.size() == 3) {
    return Text(StringOf(arguments[0])) + ", " + Text(arguments[1]) + ", " + Text(arguments[2]);
  }
  if (call.name == "position") {
    return Each(arguments, [&](const ExprPtr& argument) { return Operand(argument); });
  }
  return Text(arguments);
}

std::string Unparser::Text(const ast::Call& call) const {
  const std::string order = Clause("ORDER BY ", call.order_by);
  return Text(call.name) + "(" + If(call.distinct, "DISTINCT ") + Arguments(call) +
         If(call.within_group, ") WITHIN GROUP (") + If(!call.within_group && !order.empty(), " ") +
         order + ")" + Clause(" FILTER (WHERE ", call.filter, ")") +
         If(call.ignore_nulls, " IGNORE NULLS") + Clause(" OVER ", call.over);
}

std::string Unparser::Text(const ast::Cast& cast) const {
  return fmt::format("{}({} AS {})", cast.is_try ? "TRY_CAST" : "CAST", Text(cast.operand),
                     Text(cast.type));
}

std::string Unparser::Text(const ast::Case& node) const {
  const auto when = [&](const ast::When& branch) {
    return " WHEN " + Text(branch.condition) + " THEN " + Text(branch.result);
  };
  return "CASE" + Clause(" ", node.operand) + Each(node.whens, when, "") +
         Clause(" ELSE ", node.otherwise) + " END";
}

std::string Unparser::Text(const ast::Lambda& lambda) const {
  return "(" + Text(lambda.parameters) + ") -> " + Text(lambda.body);
}

std::string Unparser::Text(const ast::Subquery& subquery) const {
  std::string query = "(" + Text(subquery.query) + ")";
  if (subquery.kind == SubqueryKind::kScalar) return query;
  if (subquery.kind == SubqueryKind::kExists) return "EXISTS " + query;
  const ExprPtr& first = subquery.operands[0];
  if (subquery.kind != SubqueryKind::kIn) {
    return fmt::format("{} {} {} {}", Operand(first), subquery.comparison,
                       subquery.kind == SubqueryKind::kAll ? "ALL" : "ANY", query);
  }
  // A struct that is sought whole needs a row around it, or it would be taken apart.
  const auto* call = std::get_if<ast::Call>(&first->node);
  const bool is_row = subquery.operands.size() > 1 || (call != nullptr && call->name == "struct");
  return (is_row ? Row(subquery.operands) : Operand(first)) + " IN " + query;
}

}  // namespace tarn::sql::unparser
