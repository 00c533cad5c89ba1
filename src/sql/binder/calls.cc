// Binds calls through the dialect's function table.

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "sql/binder/binder_internal.h"
#include "sql/binder/grouping.h"
#include "sql/bound/pattern.h"
#include "sql/dialect.h"
#include "sql/functions/nested.h"
#include "sql/printer/duckdb_printer.h"

namespace tarn::sql::binder {
namespace {

const Function& FindFunction(const Binder& binder, std::string_view name, Position position) {
  const FunctionTable& table = binder.dialect.functions();
  if (const auto found = table.find(name); found != table.end()) return found->second;
  std::vector<std::string> names;
  for (const auto& entry : table) names.push_back(entry.first);
  Fail(ErrorCode::kFunctionNotFound, position, "Function {} is unknown, or not supported.{}", name,
       DidYouMean(name, names));
}

bound::ExprPtr Invoke(const Function& function, Invocation& invocation) {
  const size_t count = invocation.arguments.size();
  const size_t least = function.min_arguments;
  const size_t most = function.max_arguments;
  if (count < least || count > most) {
    std::string wanted = fmt::format("{} to {}", least, most);
    if (most == least) wanted = fmt::to_string(least);
    if (most == kAnyCount) wanted = fmt::format("at least {}", least);
    Fail(ErrorCode::kInvalidArgument, invocation.site.position, "{} takes {} argument{}, not {}.",
         invocation.name, wanted, wanted == "1" || wanted == "at least 1" ? "" : "s", count);
  }
  invocation.argument_names.resize(count);
  return function.bind(invocation);
}

bool IsRowwise(const Function& function) {
  return function.kind == FunctionKind::kScalar || function.kind == FunctionKind::kGenerator;
}

/// The arguments in the order of the function's parameters. One that is left out is null.
std::vector<const ast::Expr*> ArrangeArguments(const Function& function, const ast::Call& call) {
  std::vector<const ast::Expr*> arranged;
  const auto& names = function.parameter_names;
  bool after_named = false;
  for (const ast::ExprPtr& argument : call.arguments) {
    const auto* named = std::get_if<ast::NamedArgument>(&argument->node);
    if (named == nullptr && after_named) {
      Fail(ErrorCode::kInvalidArgument, argument->position,
           "An argument after one that is named needs a name too.");
    }
    if (named == nullptr) {
      arranged.push_back(argument.get());
      continue;
    }
    after_named = true;
    const auto found = std::ranges::find_if(
        names, [&](std::string_view name) { return SameName(name, named->name); });
    if (found == names.end()) {
      Fail(ErrorCode::kInvalidArgument, argument->position, "{} has no parameter named {}.{}",
           call.name, named->name,
           DidYouMean(named->name, std::vector<std::string>(names.begin(), names.end())));
    }
    const auto index = static_cast<size_t>(found - names.begin());
    arranged.resize(std::max(arranged.size(), index + 1));
    if (std::exchange(arranged[index], named->value.get()) != nullptr) {
      Fail(ErrorCode::kInvalidArgument, argument->position, "The argument {} is given twice.",
           named->name);
    }
  }
  for (size_t i = 0; i < std::min(function.min_arguments, arranged.size()); ++i) {
    if (arranged[i] != nullptr) continue;
    Fail(ErrorCode::kInvalidArgument, call.arguments[0]->position, "{} needs the argument {}.",
         call.name, names[i]);
  }
  return arranged;
}

void CheckUse(const Function& function, const Clause& clause, const ast::Call& call,
              Position position) {
  const auto refuse_if = [&](bool wrong, std::string_view what) {
    if (wrong) Fail(ErrorCode::kInvalidArgument, position, "{} takes no {}.", call.name, what);
  };
  refuse_if(call.distinct && function.kind != FunctionKind::kAggregate, "DISTINCT");
  refuse_if(call.filter && function.kind != FunctionKind::kAggregate, "FILTER");
  refuse_if(call.over && IsRowwise(function), "OVER");
  refuse_if(call.within_group && !function.takes_within_group, "WITHIN GROUP");
  refuse_if(!call.order_by.empty() && function.kind != FunctionKind::kAggregate, "ORDER BY");
  refuse_if(call.ignore_nulls && !function.takes_ignore_nulls, "IGNORE NULLS");
  if (function.kind == FunctionKind::kGenerator && &call != clause.generator) {
    Fail(ErrorCode::kNotSupported, position,
         "The generator {} must stand alone in the select list, or in FROM.", call.name);
  }
  if (function.kind == FunctionKind::kWindow && !call.over) {
    Fail(ErrorCode::kInvalidArgument, position, "{} needs an OVER clause.", call.name);
  }
}

void CheckPlace(const Clause& clause, const ast::Call& call, Position position) {
  if (!(call.over ? clause.allows_windows : clause.allows_aggregates)) {
    Fail(ErrorCode::kInvalidGrouping, position, "The {} function {} cannot be used in {}.",
         call.over ? "window" : "aggregate", call.name, clause.name);
  }
}

/// The clause that the arguments of an aggregate or window function stand in.
Clause Inside(Clause clause, const ast::Call& call) {
  clause.allows_windows = false;
  clause.name = call.over ? "another window function" : "an aggregate function";
  if (!call.over) {
    clause.allows_aggregates = false;
    clause.prefers_alias = nullptr;
    clause.shares_aliases = false;
  }
  return clause;
}

std::string FieldNameOf(const ast::Expr& expr) {
  if (const auto* alias = std::get_if<ast::Alias>(&expr.node)) return alias->name;
  if (const auto* column = std::get_if<ast::ColumnName>(&expr.node)) return column->parts.back();
  if (const auto* access = std::get_if<ast::FieldAccess>(&expr.node)) return access->field;
  return {};
}

bound::ExprPtr BindLambda(Binder& binder, Clause clause, const ast::Expr& expr,
                          const std::vector<DataType>& types, size_t required) {
  const auto* lambda = std::get_if<ast::Lambda>(&expr.node);
  if (lambda == nullptr || lambda->parameters.size() < required ||
      lambda->parameters.size() > types.size()) {
    Fail(ErrorCode::kInvalidArgument, expr.position, "Expected a lambda with {} parameter{}.",
         required, required == 1 ? "" : "s");
  }
  Scope parameters(clause.parameters);
  std::vector<bound::ColumnId> ids;
  for (const std::string& name : lambda->parameters) {
    if (parameters.Find({&name, 1}, expr.position)) {
      Fail(ErrorCode::kInvalidArgument, expr.position, "The lambda has two parameters named {}.",
           name);
    }
    const DataType& type = types[ids.size()];
    parameters.Add({.name = name, .id = ids.emplace_back(binder.NewColumn()), .type = type});
  }
  clause.name = "a lambda";
  clause.parameters = &parameters;
  clause.allows_windows = false;
  return bound::Lambda(std::move(ids), BindExpr(binder, clause, *lambda->body));
}

/// Spells out `{0...}`, so that more operands can follow.
std::string WithNumberedOperands(std::string_view pattern, size_t operand_count) {
  std::string result;
  for (const bound::PatternPiece& piece : bound::SplitPattern(pattern, operand_count)) {
    const bool is_operand = piece.kind == bound::PatternPiece::Kind::kOperand;
    result += is_operand ? fmt::format("{{{}}}", piece.operand) : std::string(piece.text);
  }
  return result;
}

/// SQL would have such an aggregate belong to the outer query.
void RefuseOuterAggregate(const Clause& clause, const std::vector<bound::ColumnId>& read,
                          Position position) {
  const auto is_local = [&](const ScopeColumn& column) {
    return std::ranges::count(read, column.id) > 0;
  };
  if (!read.empty() && std::ranges::none_of(clause.scope->columns(), is_local)) {
    Fail(ErrorCode::kNotSupported, position,
         "An aggregate over only the columns of an outer query is not supported.");
  }
}

bool Reads(const bound::Expr& expr, const Scope& parameters) {
  const auto is_read = [&](const ScopeColumn& parameter) {
    return std::ranges::count(expr.columns, parameter.id) > 0;
  };
  return std::ranges::any_of(parameters.columns(), is_read) ||
         std::ranges::any_of(expr.operands,
                             [&](const auto& operand) { return Reads(*operand, parameters); });
}

/// An aggregate inside a lambda is computed before it.
void RequireNoParameters(const Clause& clause, const bound::Expr& aggregate, Position position) {
  for (const Scope* scope = clause.parameters; scope != nullptr; scope = scope->outer()) {
    if (!Reads(aggregate, *scope)) continue;
    Fail(ErrorCode::kInvalidGrouping, position,
         "An aggregate function cannot use the parameter of a lambda.");
  }
}

/// DuckDB computes an aggregate's arguments also for the rows that FILTER drops, where they may
/// fail.
void GuardArguments(const bound::ExprPtr& filter, Invocation& invocation) {
  if (filter->has_volatile) return;
  const auto guard = [&](bound::ExprPtr& value) {
    if (!value || value->kind != bound::ExprKind::kCall || !value->has_column) return;
    value = bound::Call(value->type, "CASE WHEN {0} THEN {1} END", {filter, value});
  };
  std::ranges::for_each(invocation.arguments, guard);
  std::ranges::for_each(invocation.order, guard, &OrderKey::expr);
}

/// Puts the keys after the last argument of `aggregate`, whose pattern is one call so far.
void AppendOrder(const Invocation& call, bound::Expr& aggregate) {
  const size_t arguments = aggregate.operands.size();
  std::string text;
  for (const auto& [value, descending, nulls_first] : call.order) {
    if (value->is_constant()) continue;
    const bound::SortKey key{OrderingKey(call.site, value), descending, nulls_first};
    if (call.distinct && std::ranges::none_of(std::span(aggregate.operands).first(arguments),
                                              [&](const bound::ExprPtr& argument) {
                                                return bound::Same(*argument, *key.expr);
                                              })) {
      Fail(ErrorCode::kNotSupported, call.site.position,
           "With DISTINCT, {} can be ordered only by its own arguments, if they are simple values.",
           call.name);
    }
    text += fmt::format("{}{{{}}}{}", text.empty() ? " ORDER BY " : ", ", aggregate.operands.size(),
                        DuckDbOrder(key));
    aggregate.operands.push_back(key.expr);
  }
  aggregate.pattern.insert(aggregate.pattern.rfind(')'), text);
}

}  // namespace

bound::ExprPtr Apply(Binder& binder, std::string_view name, std::vector<bound::ExprPtr> arguments,
                     Position position) {
  Invocation invocation{
      .site = binder.At(position), .name = name, .arguments = std::move(arguments)};
  return Invoke(FindFunction(binder, name, position), invocation);
}

bound::ExprPtr BindCall(Binder& binder, const Clause& clause, const ast::Call& call,
                        Position position) {
  if (call.name == "grouping" || call.name == "grouping_id") {
    return BindGroupingCall(binder, clause, call, position);
  }
  const Function& function = FindFunction(binder, call.name, position);
  CheckUse(function, clause, call, position);
  const bool is_scalar = IsRowwise(function);
  const Clause inner = is_scalar ? clause : Inside(clause, call);

  Invocation invocation{.site = binder.At(position),
                        .name = call.name,
                        .distinct = call.distinct,
                        .ignore_nulls = call.ignore_nulls,
                        .within_group = call.within_group,
                        .is_windowed = call.over.has_value()};
  std::vector<const ast::Expr*> written;
  const auto add = [&](bound::ExprPtr value, std::string name, const ast::Expr* source) {
    invocation.arguments.push_back(std::move(value));
    invocation.argument_names.push_back(std::move(name));
    written.push_back(source);
  };
  const auto read = binder.OuterColumnsOf([&] {
    for (const ast::Expr* argument : ArrangeArguments(function, call)) {
      if (argument == nullptr ||
          (function.takes_lambdas && std::holds_alternative<ast::Lambda>(argument->node))) {
        add(nullptr, "", argument);
      } else if (const auto* star = std::get_if<ast::Star>(&argument->node)) {
        for (NamedExpr& item : ExpandStar(binder, inner, *star, argument->position)) {
          add(item.expr, item.name, argument);
        }
      } else {
        add(BindExpr(binder, inner, *argument), FieldNameOf(*argument), argument);
      }
    }
    for (const ast::SortKey& written_key : call.order_by) {
      const bound::SortKey key =
          MakeSortKey(binder, written_key, BindExpr(binder, inner, *written_key.expr));
      invocation.order.push_back({key.expr, key.descending, key.nulls_first});
    }
  });
  if (!is_scalar && !call.over) RefuseOuterAggregate(clause, read, position);
  if (!is_scalar) CheckPlace(clause, call, position);

  invocation.bind_lambda = [&](size_t index, const std::vector<DataType>& types, size_t required) {
    return BindLambda(binder, inner, *written.at(index), types, required);
  };
  invocation.look_up = [&](std::string_view query, std::vector<bound::ExprPtr> keys) {
    return BindLookUp(binder, inner, invocation, query, std::move(keys));
  };
  const bound::ExprPtr user_filter =
      call.filter ? BindCondition(binder, inner, *call.filter) : nullptr;
  if (user_filter) GuardArguments(user_filter, invocation);
  const WindowAppender append_window =
      call.over ? BindWindow(binder, inner, call, function.kind, position) : nullptr;
  invocation.aggregate = [&](DataType type, const std::string& pattern,
                             std::vector<bound::ExprPtr> operands, bound::ExprPtr filter) {
    bound::Expr expr{.kind = call.over ? bound::ExprKind::kWindow : bound::ExprKind::kAggregate,
                     .type = std::move(type),
                     .pattern = WithNumberedOperands(pattern, operands.size()),
                     .operands = std::move(operands)};
    if (!invocation.order.empty()) AppendOrder(invocation, expr);
    if (call.distinct) expr.pattern.insert(expr.pattern.find('(') + 1, "DISTINCT ");
    if (user_filter) {
      filter = filter ? Apply(binder, "and", {user_filter, filter}, position) : user_filter;
    }
    if (filter) {
      expr.pattern += fmt::format(" FILTER (WHERE {{{}}})", expr.operands.size());
      expr.operands.push_back(std::move(filter));
    }
    if (append_window) append_window(expr);
    RequireNoParameters(clause, expr, position);
    return bound::Make(std::move(expr));
  };
  bound::ExprPtr result = Invoke(function, invocation);
  // A function may be translated to a window function, as one that numbers rows is.
  if (result->has_window && !clause.allows_windows) {
    Fail(ErrorCode::kNotSupported, position, "{} is not supported in {}. Compute it in a subquery.",
         call.name, clause.name);
  }
  return result;
}

}  // namespace tarn::sql::binder
