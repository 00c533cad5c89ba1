#include "sql/ast/printer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <span>

#include "base/overloaded.h"
#include "base/text.h"
#include "sql/runtime/datetime/interval_text.h"
#include "sql/runtime/value_text.h"

namespace tarn::sql::ast {
namespace {

using Exprs = std::span<const ExprPtr>;

/// How Spark shows a call, where that is not as it was written.
struct Shown {
  std::string_view name;
  /// How many arguments come before those that it fills in.
  size_t required = 0;
  std::vector<std::string_view> defaults;
};

const Shown* FindShown(std::string_view name) {
  constexpr std::string_view kPattern = "yyyy-MM-dd HH:mm:ss";
  static const std::map<std::string_view, Shown> kShown = {
      {"approx_percentile", {"approx_percentile", 2, {"10000"}}},
      {"array_agg", {"collect_list"}},
      {"bround", {"bround", 1, {"0"}}},
      {"curdate", {"current_date"}},
      {"current_database", {"current_schema"}},
      {"dateadd", {"date_add"}},
      {"from_unixtime", {"from_unixtime", 1, {kPattern}}},
      {"lag", {"lag", 1, {"1", "NULL"}}},
      {"lead", {"lead", 1, {"1", "NULL"}}},
      {"listagg", {"listagg", 1, {"NULL"}}},
      {"locate", {"locate", 2, {"1"}}},
      {"lpad", {"lpad", 2, {" "}}},
      {"mask", {"mask", 1, {"X", "x", "n", "NULL"}}},
      {"months_between", {"months_between", 2, {"true"}}},
      {"overlay", {"overlay", 3, {"-1"}}},
      {"percentile", {"percentile", 2, {"1"}}},
      {"percentile_approx", {"percentile_approx", 2, {"10000"}}},
      {"position", {"position", 2, {"1"}}},
      {"regexp_extract", {"regexp_extract", 2, {"1"}}},
      {"regexp_extract_all", {"regexp_extract_all", 2, {"1"}}},
      {"regexp_instr", {"regexp_instr", 2, {"0"}}},
      {"regexp_replace", {"regexp_replace", 3, {"1"}}},
      {"replace", {"replace", 2, {""}}},
      {"round", {"round", 1, {"0"}}},
      {"rpad", {"rpad", 2, {" "}}},
      {"sentences", {"sentences", 1, {"", ""}}},
      {"sort_array", {"sort_array", 1, {"true"}}},
      {"split", {"split", 2, {"-1"}}},
      {"str_to_map", {"str_to_map", 1, {",", ":"}}},
      {"string_agg", {"string_agg", 1, {"NULL"}}},
      {"substr", {"substr", 2, {"2147483647"}}},
      {"substring", {"substring", 2, {"2147483647"}}},
      {"to_unix_timestamp", {"to_unix_timestamp", 1, {kPattern}}},
      {"unix_timestamp", {"unix_timestamp", 0, {"current_timestamp()", kPattern}}}};
  const auto found = kShown.find(name);
  return found == kShown.end() ? nullptr : &found->second;
}

/// `names` has a space before and after each.
bool IsAmong(std::string_view name, std::string_view names) {
  return names.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

bool IsShownInCapitals(const Call& call) {
  if (IsAmong(call.name, " ceil floor ")) return call.arguments.size() == 1;
  return IsAmong(
      call.name,
      " acos acosh asin asinh atan atan2 atanh cbrt cos cosh cot csc degrees dense_rank e"
      " exp expm1 hypot log log10 log1p log2 percent_rank pi power radians rank regexp"
      " regexp_like rlike sec signum sin sinh spark_partition_id sqrt tan tanh ");
}

/// A date or a timestamp in full, if `typed` is written with only digits and their separators.
std::string PaddedText(const TypedString& typed) {
  const std::string& text = typed.text;
  if (typed.type.is(TypeKind::kTime) ||
      text.find_first_not_of("0123456789-: ") != std::string::npos ||
      std::ranges::count(text, '-') > 2) {
    return text;
  }
  std::array<int, 6> parts = {0, 1, 1, 0, 0, 0};
  const char* next = text.data();
  const char* const end = next + text.size();
  for (int& part : parts) {
    next = std::from_chars(next, end, part).ptr;
    if (next != end) ++next;
  }
  std::string date = fmt::format("{:04}-{:02}-{:02}", parts[0], parts[1], parts[2]);
  if (typed.type.is(TypeKind::kDate)) return date;
  return fmt::format("{} {:02}:{:02}:{:02}", date, parts[3], parts[4], parts[5]);
}

std::string LiteralText(const Literal& literal) {
  if (literal.type.is_interval() && std::holds_alternative<int64_t>(literal.value)) {
    return runtime::FormatInterval(std::get<int64_t>(literal.value), literal.type);
  }
  return std::visit(
      Overloaded{[](std::monostate) { return std::string("NULL"); },
                 [](bool value) { return fmt::to_string(value); },
                 [](int64_t value) { return fmt::to_string(value); },
                 [&](double value) {
                   return runtime::FormatFloating(value, literal.type.is(TypeKind::kFloat));
                 },
                 [&](Int128 value) { return FormatDecimal(value, literal.type.scale()); },
                 [&](const std::string& value) {
                   return literal.type.is(TypeKind::kBinary) ? "X'" + AsciiUpper(Hex(value)) + "'"
                                                             : value;
                 }},
      literal.value);
}

/// Writes expressions as Spark does in the names of columns, which is not always valid SQL.
class Printer {
 public:
  std::string Print(const Expr& expr) && {
    Write(expr);
    return std::move(out_);
  }

 private:
  template <typename... Parts>
    requires(sizeof...(Parts) > 1)
  void Write(const Parts&... parts) {
    (Write(parts), ...);
  }

  void Write(std::string_view text) { out_ += text; }
  void Write(const ExprPtr& expr) { Write(*expr); }
  void Write(const Expr& expr) {
    std::visit([this](const auto& node) { WriteNode(node); }, expr.node);
  }
  void Write(Exprs list) {
    for (const ExprPtr& expr : list) Write(&expr == list.data() ? "" : ", ", expr);
  }

  void WriteNode(const Literal& literal) { Write(LiteralText(literal)); }
  void WriteNode(const TypedString& typed) {
    Write(AsciiUpper(typed.type.ToString()), " '", PaddedText(typed), "'");
  }
  void WriteNode(const ColumnName& column) {
    const std::string& name = column.parts.back();
    const bool is_parameter = std::ranges::any_of(
        parameters_, [&](std::string_view parameter) { return SameName(parameter, name); });
    Write(is_parameter ? std::string_view("namedlambdavariable()") : name);
  }
  void WriteNode(const Parameter& parameter) {
    Write(parameter.value ? Printer().Print(*parameter.value) : "NULL");
  }
  void WriteNode(const NamedArgument& argument) { Write(argument.value); }
  void WriteNode(const Star&) { Write("*"); }
  void WriteNode(const FieldAccess& access) { Write(access.base, ".", access.field); }
  void WriteNode(const Alias& alias) { Write(alias.expr, " AS ", alias.name); }
  void WriteNode(const Cast& cast) {
    Write(cast.is_try ? "TRY_CAST(" : "CAST(", cast.operand, " AS ",
          AsciiUpper(cast.type.ToString()), ")");
  }

  void WriteNode(const Operator& op) { WriteOperator(op.name, op.operands); }

  void WriteOperator(const std::string& name, Exprs operands) {
    if (name == "and" || name == "or") {
      WriteBalanced(name == "and" ? " AND " : " OR ", operands);
    } else if (name == "not") {
      Write("(NOT ", operands, ")");
    } else if (name == "negative" || name == "positive") {
      Write(name == "negative" ? "(- " : "(+ ", operands, ")");
    } else if (name == "~") {
      Write("~", operands);
    } else if (name == "isnull" || name == "isnotnull") {
      Write("(", operands, name == "isnull" ? " IS NULL)" : " IS NOT NULL)");
    } else if (name == "in") {
      Write("(", operands[0], " IN (", operands.subspan(1), "))");
    } else if (name == "[]") {
      Write(operands[0], "[", operands[1], "]");
    } else if (name == "<>") {
      Write("(NOT (", operands[0], " = ", operands[1], "))");
    } else if (name == "like") {
      Write(operands[0], " LIKE ", operands[1]);
      if (operands.size() > 2) Write(" ESCAPE '", operands[2], "'");
    } else if (name == "||" || name == "rlike") {
      Write(name == "||" ? "concat(" : "RLIKE(", operands, ")");
    } else if (name == "ilike" || name == "between") {
      Write(name, "(", operands, ")");
    } else {
      Write("(", operands[0], " ", name, " ", operands[1], ")");
    }
  }

  void WriteBalanced(std::string_view connective, Exprs operands) {
    if (operands.size() == 1) {
      Write(operands);
      return;
    }
    const size_t half = (operands.size() + 1) / 2;
    Write("(");
    WriteBalanced(connective, operands.first(half));
    Write(connective);
    WriteBalanced(connective, operands.subspan(half));
    Write(")");
  }

  void WriteNode(const Call& call) {
    if (WriteSpecialCall(call.name, call.arguments)) return;
    const Shown* shown = FindShown(call.name);
    const size_t count = call.arguments.size();
    if (shown != nullptr) {
      Write(shown->name);
    } else {
      Write(IsShownInCapitals(call) ? AsciiUpper(call.name) : call.name);
    }
    Write(call.distinct ? "(DISTINCT " : "(", Exprs(call.arguments));
    if (shown != nullptr && count >= shown->required) {
      for (size_t i = count; i < shown->required + shown->defaults.size(); ++i) {
        Write(i == 0 ? "" : ", ", shown->defaults[i - shown->required]);
      }
    }
    Write(")");
    if (!call.order_by.empty()) {
      Write(" WITHIN GROUP (");
      WriteOrder(call.order_by, /*in_full=*/!call.name.starts_with("percentile"));
      Write(")");
    }
    if (call.filter) Write(" FILTER (WHERE ", call.filter, ")");
    if (call.over) WriteWindow(call);
  }

  bool WriteSpecialCall(const std::string& name, Exprs arguments) {
    const size_t count = arguments.size();
    if (name == "extract" && count == 2) {
      Write("extract(", arguments[0], " FROM ", arguments[1], ")");
    } else if (name == "if") {
      Write("(IF(", arguments, "))");
    } else if (name == "log" && count == 1) {
      Write("LOG(E(), ", arguments, ")");
    } else if (count == 2 && IsAmong(name, " trim ltrim rtrim ")) {
      const std::string_view side = name == "ltrim" ? "LEADING" : "TRAILING";
      Write("TRIM(", name == "trim" ? "BOTH" : side, " ", arguments[0], " FROM ", arguments[1],
            ")");
    } else if ((count == 1 && IsAmong(name, " isnull isnotnull positive not ")) ||
               (count == 2 && name == "like")) {
      WriteOperator(name, arguments);
    } else {
      return false;
    }
    return true;
  }

  void WriteOrder(const std::vector<SortKey>& keys, bool in_full) {
    for (const SortKey& key : keys) {
      Write(&key == keys.data() ? "ORDER BY " : ", ", key.expr);
      if (key.descending || in_full) Write(key.descending ? " DESC" : " ASC");
      if (!in_full) continue;
      Write(key.nulls_first.value_or(!key.descending) ? " NULLS FIRST" : " NULLS LAST");
    }
  }

  void WriteWindow(const Call& call) {
    const Window& window = *call.over;
    Write(" OVER (", window.name);
    if (!window.partition_by.empty()) Write("PARTITION BY ", Exprs(window.partition_by), " ");
    WriteOrder(window.order_by, /*in_full=*/true);
    if (!window.order_by.empty()) Write(" ");
    if (window.frame) {
      constexpr auto kUnits = std::to_array<std::string_view>({"ROWS", "RANGE", "GROUPS"});
      Write(kUnits[static_cast<size_t>(window.frame->unit)], " BETWEEN ");
      WriteBound(window.frame->start);
      Write(" AND ");
      WriteBound(window.frame->end);
    } else if (window.name.empty()) {
      Write(DefaultFrame(call));
    }
    Write(")");
  }

  static std::string DefaultFrame(const Call& call) {
    if (IsAmong(call.name, " lag lead ")) {
      const auto* literal =
          call.arguments.size() > 1 ? std::get_if<Literal>(&call.arguments[1]->node) : nullptr;
      return fmt::format("ROWS BETWEEN {0}{1} FOLLOWING AND {0}{1} FOLLOWING",
                         call.name == "lag" ? "-" : "",
                         literal != nullptr ? LiteralText(*literal) : "1");
    }
    if (call.over->order_by.empty())
      return "ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING";
    return fmt::format(
        "{} BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW",
        IsAmong(call.name, " row_number rank dense_rank percent_rank ntile ") ? "ROWS" : "RANGE");
  }

  void WriteBound(const FrameBound& bound) {
    constexpr auto kEdges = std::to_array<std::string_view>(
        {"UNBOUNDED PRECEDING", " PRECEDING", "CURRENT ROW", " FOLLOWING", "UNBOUNDED FOLLOWING"});
    if (bound.offset) Write(bound.offset);
    Write(kEdges[static_cast<size_t>(bound.edge)]);
  }

  // Spark repeats the operand in each WHEN, which would double the name with each level of nesting.
  void WriteNode(const Case& node) {
    const bool repeats = node.operand && std::holds_alternative<ColumnName>(node.operand->node);
    Write("CASE");
    if (node.operand && !repeats) Write(" ", node.operand);
    for (const When& when : node.whens) {
      if (repeats) {
        Write(" WHEN (", node.operand, " = ", when.condition, ") THEN ", when.result);
      } else {
        Write(" WHEN ", when.condition, " THEN ", when.result);
      }
    }
    if (node.otherwise) Write(" ELSE ", node.otherwise);
    Write(" END");
  }

  void WriteNode(const Lambda& lambda) {
    const size_t outer = parameters_.size();
    parameters_.insert(parameters_.end(), lambda.parameters.begin(), lambda.parameters.end());
    Write("lambdafunction(", lambda.body);
    for (size_t i = outer; i < parameters_.size(); ++i) Write(", namedlambdavariable()");
    Write(")");
    parameters_.resize(outer);
  }

  void WriteNode(const Subquery& subquery) {
    if (subquery.kind == SubqueryKind::kIn) {
      Write("(", Exprs(subquery.operands), " IN (listquery()))");
    } else if (!subquery.comparison.empty()) {
      Write("(", Exprs(subquery.operands), " ", subquery.comparison,
            subquery.kind == SubqueryKind::kAll ? " ALL" : " ANY", " (listquery()))");
    } else {
      Write(subquery.kind == SubqueryKind::kExists ? "exists()" : "scalarsubquery()");
    }
  }

  std::string out_;
  std::vector<std::string_view> parameters_;
};

}  // namespace

std::string ColumnNameFor(const Expr& expr) {
  if (const auto* alias = std::get_if<Alias>(&expr.node)) return alias->name;
  const auto* call = std::get_if<Call>(&expr.node);
  if (call != nullptr && call->arguments.size() == 1 &&
      IsAmong(call->name,
              " bigint binary boolean date decimal double float int smallint string time timestamp"
              " tinyint ")) {
    return Printer().Print(*call->arguments[0]);
  }
  const auto* cast = std::get_if<Cast>(&expr.node);
  const bool casts_column =
      cast != nullptr && std::holds_alternative<ColumnName>(cast->operand->node);
  return Printer().Print(casts_column ? *cast->operand : expr);
}

std::string QuoteName(std::string_view name, char quote) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_plain = [&](char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  };
  if (!name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, is_plain)) {
    return std::string(name);
  }
  std::string quoted(1, quote);
  for (const char c : name) quoted.append(c == quote ? 2 : 1, c);
  return quoted + quote;
}

}  // namespace tarn::sql::ast
