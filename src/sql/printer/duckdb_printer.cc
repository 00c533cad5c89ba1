#include "sql/printer/duckdb_printer.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "base/overloaded.h"
#include "base/text.h"
#include "sql/bound/pattern.h"
#include "sql/bound/varying_zones.h"
#include "sql/printer/duckdb_values.h"

namespace tarn::sql {
namespace {

using bound::ExprKind;

/// An operand that a pattern uses twice is printed twice up to this length, which leaves it open
/// to the optimiser. Beyond it, nested calls would double the text with each level.
constexpr size_t kLongestRepeatedOperand = 500;

template <typename Items, typename Print>
std::string List(const Items& items, const Print& print) {
  std::string text;
  for (const auto& item : items) {
    if (!text.empty()) text += ", ";
    text += print(item);
  }
  return text;
}

std::string Names(const std::vector<bound::ColumnId>& ids) { return List(ids, DuckDbName); }

/// Whether `text` is `name(…)` and nothing more. Patterns hold no brackets inside quotes.
bool IsOneCall(std::string_view text) {
  const size_t open = text.find('(');
  if (open == std::string_view::npos || text.find(' ') < open) return false;
  int depth = 0;
  for (size_t i = open; i < text.size(); ++i) {
    if (text[i] == '(') ++depth;
    if (text[i] == ')' && --depth == 0) return i + 1 == text.size();
  }
  return false;
}

std::string_view KeywordOf(ast::JoinKind kind) {
  switch (kind) {
    case ast::JoinKind::kLeft:
      return "LEFT";
    case ast::JoinKind::kRight:
      return "RIGHT";
    case ast::JoinKind::kFull:
      return "FULL";
    case ast::JoinKind::kSemi:
      return "SEMI";
    case ast::JoinKind::kAnti:
      return "ANTI";
    case ast::JoinKind::kInner:
      break;
  }
  return "INNER";
}

/// The columns that `expr` reads, and that no lambda in it names.
void CollectFreeColumns(const bound::Expr& expr, std::set<bound::ColumnId>& found) {
  if (expr.kind == ExprKind::kColumn) found.insert(expr.columns[0]);
  for (const bound::ExprPtr& operand : expr.operands) {
    if (operand->has_column) CollectFreeColumns(*operand, found);
  }
  if (expr.kind != ExprKind::kLambda) return;
  for (const bound::ColumnId parameter : expr.columns) found.erase(parameter);
}

/// SQL's only way to name values within an expression: `body` is put in a lambda, whose parameter
/// is a struct of `fields`.
std::string WithNamed(const std::vector<std::string>& fields, std::string_view parameter,
                      std::string_view body) {
  return fmt::format("list_extract(list_transform([struct_pack({})], lambda {}: {}), 1)",
                     Join(fields, ", "), parameter, body);
}

/// The operands of a call that must be evaluated only once, by their indexes.
std::set<size_t> OperandsToShare(const bound::Expr& call,
                                 const std::vector<bound::PatternPiece>& pieces,
                                 const std::vector<std::string>& texts) {
  std::set<size_t> shared;
  if (call.kind != ExprKind::kCall) return shared;
  std::vector<size_t> uses(texts.size());
  for (const bound::PatternPiece& piece : pieces) {
    if (piece.kind != bound::PatternPiece::Kind::kOperand || ++uses[piece.operand] != 2) continue;
    const bound::Expr& operand = *call.operands[piece.operand];
    if (operand.is_constant() || operand.kind == ExprKind::kLambda) continue;
    if (operand.has_volatile || texts[piece.operand].size() > kLongestRepeatedOperand) {
      shared.insert(piece.operand);
    }
  }
  return shared;
}

class Printer {
 public:
  explicit Printer(bool checks_zones) : checks_zones_(checks_zones) {}

  /// Whether anything printed so far needs the zones to be checked: see bound/varying_zones.h.
  bool presumes_zone() const { return presumes_zone_; }

  std::string Query(const bound::Relation& relation) {
    return std::visit(
        Overloaded{[&](const bound::Select& node) { return Select(node); },
                   [&](const bound::Unnest& node) { return Unnest(node); },
                   [&](const bound::Sample& node) { return Sample(node); },
                   [&](const bound::Aggregate& node) { return Aggregate(node); },
                   [&](const bound::SetOperation& node) { return Combine(node, node.operands); },
                   [&](const bound::With& node) { return With(node); },
                   [&](const auto&) { return "SELECT * FROM " + From(relation); }},
        relation.node);
  }

 private:
  std::string Expr(const bound::ExprPtr& expr) {
    if (packed_ && StaysOutsideLambdas(*expr)) return PackedField(expr);
    switch (expr->kind) {
      case ExprKind::kConstant:
        return DuckDbConstant(expr->type, expr->value);
      case ExprKind::kColumn:
        return DuckDbName(expr->columns[0]);
      case ExprKind::kLambda:
        return LambdaText(*expr);
      case ExprKind::kSubquery:
        return SubqueryText(expr);
      default:
        if (bound::IsZoneQuery(*expr)) return ZoneOf(*expr->operands[0]);
        if (!bound::IsZoned(*expr)) return Pattern(*expr);
        return Expr(checks_zones_ ? bound::CheckedForUtc(*expr) : expr->operands[0]);
    }
  }

  std::string LambdaText(const bound::Expr& lambda) {
    const size_t enclosing = parameters_.size();
    parameters_.insert(parameters_.end(), lambda.columns.begin(), lambda.columns.end());
    const std::string body = Expr(lambda.operands[0]);
    parameters_.resize(enclosing);
    return fmt::format("lambda {}: {}", Names(lambda.columns), body);
  }

  std::string SubqueryText(const bound::ExprPtr& subquery) {
    if (const auto found = subqueries_.find(subquery); found != subqueries_.end()) {
      return found->second;
    }
    // Its pattern may put the operands inside it, where their columns are outer ones.
    std::set<bound::ColumnId> columns;
    CollectFreeColumns(*subquery, columns);
    outer_.emplace_back(columns.begin(), columns.end());
    std::string text = Pattern(*subquery);
    outer_.pop_back();
    return subqueries_[subquery] = std::move(text);
  }

  std::string ZoneOf(const bound::Expr& instant) {
    const bound::ExprPtr zone = bound::CarriedZone(instant);
    presumes_zone_ |= zone == nullptr;
    return Expr(zone ? zone : bound::String("UTC"));
  }

  std::string Pattern(const bound::Expr& expr) {
    using Kind = bound::PatternPiece::Kind;
    for (const bound::ExprPtr& operand : expr.operands) {
      if (operand->kind == ExprKind::kLambda && NeedsPacking(expr, *operand)) return Packed(expr);
    }
    const auto pieces = bound::SplitPattern(expr.pattern, expr.operands.size());
    std::vector<std::string> operands;
    operands.reserve(expr.operands.size());
    for (const bound::ExprPtr& operand : expr.operands) operands.push_back(Expr(operand));

    // Only the operands' text tells whether some are shared, which puts the others in a lambda.
    const std::set<size_t> shared = OperandsToShare(expr, pieces, operands);
    const std::string parameter = shared.empty() ? "" : NewName('v');
    std::vector<std::string> fields;
    for (size_t i = 0; !shared.empty() && i < operands.size(); ++i) {
      if (shared.contains(i)) {
        fields.push_back(fmt::format("f{} := {}", i, operands[i]));
        operands[i] = fmt::format("struct_extract({}, 'f{}')", parameter, i);
      } else if (NeedsPacking(expr, *expr.operands[i])) {
        return Packed(expr);
      }
    }

    std::string text;
    for (const bound::PatternPiece& piece : pieces) {
      if (piece.kind == Kind::kText) text += piece.text;
      if (piece.kind == Kind::kOperand) text += operands[piece.operand];
      if (piece.kind == Kind::kType) text += DuckDbType(expr.type);
      if (piece.kind == Kind::kQuery) text += Subquery(expr);
    }
    if (!shared.empty()) return WithNamed(fields, parameter, text);
    return IsOneCall(expr.pattern) ? text : "(" + text + ")";
  }

  std::string Subquery(const bound::Expr& expr) {
    outer_.push_back(expr.columns);
    std::string text = Query(*expr.query);
    outer_.pop_back();
    return text;
  }

  /// Whether DuckDB may fail to bind `call` with its operand `enclosed` in a lambda. It takes no
  /// subquery, window or aggregate there, and only columns of the query that it bound the array in.
  /// The outermost lambda settles this for those inside it.
  bool NeedsPacking(const bound::Expr& call, const bound::Expr& enclosed) const {
    if (packed_ || !parameters_.empty()) return false;
    if (enclosed.has_subquery || enclosed.has_window || enclosed.has_aggregate) return true;
    if (outer_.empty()) return false;
    std::set<bound::ColumnId> columns;
    CollectFreeColumns(enclosed, columns);
    if (columns.empty()) return false;
    CollectFreeColumns(call, columns);
    return std::ranges::any_of(outer_, [&](const auto& ids) {
      return std::ranges::any_of(ids, [&](bound::ColumnId id) { return columns.contains(id); });
    });
  }

  /// Prints `call` so that it reads all it needs from one struct. DuckDB computes subqueries and
  /// windows ahead of the expression that holds them anyway, so nothing is evaluated sooner.
  std::string Packed(const bound::Expr& call) {
    std::vector<bound::ExprPtr> values;
    packed_ = &values;
    std::string text = Pattern(call);
    packed_ = nullptr;
    if (values.empty()) return text;
    std::vector<std::string> fields;
    fields.reserve(values.size());
    for (const bound::ExprPtr& value : values) {
      fields.push_back(fmt::format("f{} := {}", fields.size(), Expr(value)));
    }
    return WithNamed(fields, "packed", text);
  }

  bool StaysOutsideLambdas(const bound::Expr& expr) const {
    if (expr.kind == ExprKind::kColumn)
      return std::ranges::count(parameters_, expr.columns[0]) == 0;
    return expr.kind == ExprKind::kSubquery || expr.kind == ExprKind::kWindow ||
           expr.kind == ExprKind::kAggregate;
  }

  std::string PackedField(const bound::ExprPtr& value) {
    const auto is_it = [&](const bound::ExprPtr& other) { return bound::Same(*value, *other); };
    const auto index = std::ranges::find_if(*packed_, is_it) - packed_->begin();
    if (index == std::ssize(*packed_)) packed_->push_back(value);
    return fmt::format("struct_extract(packed, 'f{}')", index);
  }

  std::string Exprs(const std::vector<bound::ExprPtr>& exprs) {
    return List(exprs, [&](const bound::ExprPtr& expr) { return Expr(expr); });
  }

  /// The select list: `passed` and then `outputs`.
  std::string Outputs(std::string passed, const std::vector<bound::Output>& outputs) {
    if (!passed.empty() && !outputs.empty()) passed += ", ";
    return passed + List(outputs, [&](const bound::Output& output) {
             defined_.push_back(output.id);
             return Expr(output.expr) + " AS " + DuckDbName(output.id);
           });
  }

  std::string From(const bound::Relation& relation) {
    const auto named = [&](const std::string& source, const std::vector<bound::ColumnId>& ids) {
      defined_.insert(defined_.end(), ids.begin(), ids.end());
      return fmt::format("{} AS {}({})", source, NewName('t'), Names(ids));
    };
    const auto row = [&](const auto& values) { return "(" + Exprs(values) + ")"; };
    return std::visit(
        Overloaded{
            [&](const bound::Scan& node) {
              return named(fmt::format("tarn_scan({})", node.source), node.columns);
            },
            [&](const bound::CteScan& node) {
              return named(fmt::format("w{}", node.cte), node.columns);
            },
            [&](const bound::Values& node) {
              return named("(VALUES " + List(node.rows, row) + ")", node.columns);
            },
            [&](const bound::Range& node) {
              return named("range(" + Exprs({node.start, node.end, node.step}) + ")",
                           {node.column});
            },
            [&](const bound::Join& node) { return Joined(node); },
            [&](const auto&) { return fmt::format("({}) AS {}", Query(relation), NewName('t')); }},
        relation.node);
  }

  std::string Joined(const bound::Join& join) {
    const auto before = std::ssize(defined_);
    const std::string left = From(*join.left);
    outer_.emplace_back(defined_.begin() + before, defined_.end());
    std::string right = From(*join.right);
    outer_.pop_back();
    if (std::holds_alternative<bound::Join>(join.right->node)) right = "(" + right + ")";
    if (!join.condition && join.kind == ast::JoinKind::kInner) return left + " CROSS JOIN " + right;
    return fmt::format("{} {} JOIN {} ON {}", left, KeywordOf(join.kind), right,
                       join.condition ? Expr(join.condition) : "true");
  }

  std::string Barrier(bound::Select select) {
    select.is_barrier = false;
    for (auto& [id, value] : select.outputs) {
      if (!select.filter || !value->type.is_nested()) continue;
      value = bound::Call(value->type, std::string(kCompactFunction) + "({0})", {value});
    }
    return fmt::format("{} LIMIT {}", Select(select), kBarrierLimit);
  }

  std::string Select(const bound::Select& select) {
    if (select.is_barrier) return Barrier(select);
    std::string text = select.distinct ? "SELECT DISTINCT " : "SELECT ";
    const std::string outputs =
        Outputs(select.keeps_input && select.input ? "*" : "", select.outputs);
    text += outputs.empty() ? "true" : outputs;
    if (select.input) text += " FROM " + From(*select.input);
    if (select.filter) text += " WHERE " + Expr(select.filter);
    if (!select.order.empty()) {
      text += " ORDER BY " + List(select.order, [&](const bound::SortKey& key) {
                return Expr(key.expr) + std::string(DuckDbOrder(key));
              });
    }
    if (select.limit) text += " LIMIT " + Expr(select.limit);
    if (select.offset) text += " OFFSET " + Expr(select.offset);
    return text;
  }

  std::string Unnest(const bound::Unnest& unnest) {
    const std::string elements = List(unnest.arrays, [&](const bound::Output& array) {
      defined_.push_back(array.id);
      return fmt::format("unnest({}) AS {}", Expr(array.expr), DuckDbName(array.id));
    });
    return fmt::format("SELECT *, {} FROM {}", elements, From(*unnest.input));
  }

  std::string Sample(const bound::Sample& sample) {
    return fmt::format("SELECT * FROM {} USING SAMPLE bernoulli({:.12f} PERCENT){}",
                       From(*sample.input), sample.percent,
                       sample.seed ? fmt::format(" REPEATABLE ({})", *sample.seed) : "");
  }

  std::string Aggregate(const bound::Aggregate& aggregate) {
    const std::string keys = Names(aggregate.keys);
    const std::string outputs = Outputs(keys, aggregate.aggregates);
    std::string text = fmt::format("SELECT {} FROM {}", outputs.empty() ? "count(*)" : outputs,
                                   From(*aggregate.input));
    if (!aggregate.sets.empty()) {
      const auto set = [](const auto& ids) { return "(" + Names(ids) + ")"; };
      return text + " GROUP BY GROUPING SETS (" + List(aggregate.sets, set) + ")";
    }
    return keys.empty() ? text : text + " GROUP BY " + keys;
  }

  /// As a balanced tree, so that thousands of operands do not nest deeply.
  std::string Combine(const bound::SetOperation& operation,
                      std::span<const bound::RelationPtr> operands) {
    if (operands.size() == 1) return Query(*operands[0]);
    const std::string_view all = operation.all ? " ALL" : "";
    if (operation.op == ast::SetOperator::kExcept) {
      return fmt::format(
          "({}) EXCEPT{} ({})", Query(*operands[0]), all,
          Combine({.op = ast::SetOperator::kUnion, .all = true}, operands.subspan(1)));
    }
    const size_t half = operands.size() / 2;
    return fmt::format("({}) {}{} ({})", Combine(operation, operands.first(half)),
                       operation.op == ast::SetOperator::kUnion ? "UNION" : "INTERSECT", all,
                       Combine(operation, operands.subspan(half)));
  }

  std::string With(const bound::With& with) {
    const std::string ctes = List(with.ctes, [&](const bound::Cte& cte) {
      if (!cte.step) return fmt::format("w{} AS ({})", cte.number, Query(*cte.relation));
      return fmt::format("w{} AS (({}) UNION ALL ({}))", cte.number, Query(*cte.relation),
                         Query(*cte.step));
    });
    const bool recurses =
        std::ranges::any_of(with.ctes, [](const bound::Cte& cte) { return cte.step != nullptr; });
    const bool is_nested = std::holds_alternative<bound::With>(with.body->node);
    return fmt::format("WITH {}{} {}", recurses ? "RECURSIVE " : "", ctes,
                       is_nested ? "SELECT * FROM " + From(*with.body) : Query(*with.body));
  }

  std::string NewName(char prefix) { return fmt::format("{}{}", prefix, ++names_); }

  size_t names_ = 0;
  /// The columns that were given their names so far.
  std::vector<bound::ColumnId> defined_;
  /// What the query being printed may read of each query around it, from the outermost on.
  std::vector<std::vector<bound::ColumnId>> outer_;
  /// Those of the lambdas around what is being printed.
  std::vector<bound::ColumnId> parameters_;
  /// Inside `Packed`: the fields of its struct so far.
  std::vector<bound::ExprPtr>* packed_ = nullptr;
  /// A call that turns out to need packing is printed again, which must not double with each level.
  std::map<bound::ExprPtr, std::string> subqueries_;
  bool checks_zones_;
  bool presumes_zone_ = false;
};

}  // namespace

std::string_view DuckDbOrder(const bound::SortKey& key) {
  if (key.descending) return key.nulls_first ? " DESC NULLS FIRST" : " DESC NULLS LAST";
  return key.nulls_first ? " ASC NULLS FIRST" : " ASC NULLS LAST";
}

std::string DuckDbName(bound::ColumnId id) { return fmt::format("c{}", static_cast<uint32_t>(id)); }

std::string PrintDuckDb(const bound::Query& query) {
  Printer printer(/*checks_zones=*/false);
  std::string text = printer.Query(*query.relation);
  if (printer.presumes_zone()) text = Printer(/*checks_zones=*/true).Query(*query.relation);
  return text;
}

}  // namespace tarn::sql
