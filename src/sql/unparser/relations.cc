// The FROM clause.

#include <array>

#include "sql/unparser/unparser_internal.h"

namespace tarn::sql::unparser {
namespace {

template <typename... Nodes>
bool IsAny(const ast::Relation& relation) {
  return (std::holds_alternative<Nodes>(relation.node) || ...);
}

/// Whether an alias or a sample straight after it would belong to its last part.
bool NeedsOwnBrackets(const ast::Relation& relation) {
  return IsAny<ast::Join, ast::LateralView>(relation) &&
         (!relation.alias.empty() || relation.sample);
}

}  // namespace

std::string Unparser::Text(const ast::Relation& relation) const {
  const std::string node = Text(relation.node);
  const std::string alias =
      Clause(" AS ", relation.alias) + Clause(" (", relation.column_aliases, ")");
  const std::string sample = Clause(" ", relation.sample);
  return (NeedsOwnBrackets(relation) ? "(" + node + ")" : node) +
         (is_trino() ? alias + sample : sample + alias);
}

std::string Unparser::Operand(const ast::RelationPtr& relation) const {
  const bool is_open = IsAny<ast::Join, ast::LateralView, ast::Pivot, ast::Unpivot>(*relation) &&
                       !NeedsOwnBrackets(*relation);
  return is_open ? "(" + Text(relation) + ")" : Text(relation);
}

std::string Unparser::Text(const ast::TableName& table) const {
  std::string name = Text(table.name) + Clause(" WITH ", table.options);
  if (table.version) return name + " FOR VERSION AS OF " + Bracketed(table.version);
  if (table.timestamp) return name + " FOR TIMESTAMP AS OF " + Operand(table.timestamp);
  return name;
}

std::string Unparser::Text(const ast::TableFunction& function) const {
  return If(function.lateral, "LATERAL ") + Text(function.name) + "(" + Text(function.arguments) +
         ")";
}

std::string Unparser::Text(const ast::Unnest& unnest) const {
  return "UNNEST(" + Text(unnest.arguments) + ")" + If(unnest.with_ordinality, " WITH ORDINALITY");
}

std::string Unparser::Text(const ast::DerivedTable& table) const {
  return If(table.lateral, "LATERAL ") + "(" + Text(table.query) + ")";
}

std::string Unparser::Text(const ast::Join& join) const {
  constexpr std::array kKinds = {"INNER", "LEFT", "RIGHT", "FULL", "LEFT SEMI", "LEFT ANTI"};
  const bool is_cross =
      join.kind == ast::JoinKind::kInner && !join.natural && !join.on && join.using_columns.empty();
  return Clause("", join.left, " ") + If(join.natural, "NATURAL ") +
         (is_cross ? "CROSS" : kKinds.at(fmt::underlying(join.kind))) + " JOIN " +
         Operand(join.right) + Clause(" ON ", join.on) +
         Clause(" USING (", join.using_columns, ")");
}

std::string Unparser::Text(const ast::LateralView& view) const {
  return Clause("", view.input, " ") + "LATERAL VIEW " + If(view.outer, "OUTER ") +
         Text(view.generator) + Clause(" ", view.alias) + Clause(" AS ", view.column_aliases);
}

std::string Unparser::Text(const ast::Pivot& pivot) const {
  return fmt::format("{}PIVOT ({} FOR ({}) IN ({}))", Clause("", pivot.input, " "),
                     Text(pivot.aggregates), Text(pivot.columns), Text(pivot.values));
}

std::string Unparser::Text(const ast::UnpivotGroup& group) const {
  return "(" + Text(group.columns) + ")" + Clause(" AS ", group.alias);
}

std::string Unparser::Text(const ast::Unpivot& unpivot) const {
  return fmt::format("{}UNPIVOT {}(({}) FOR {} IN ({}))", Clause("", unpivot.input, " "),
                     If(unpivot.include_nulls, "INCLUDE NULLS "), Text(unpivot.value_columns),
                     Text(unpivot.name_column), Text(unpivot.groups));
}

std::string Unparser::Text(const ast::Sample& sample) const {
  constexpr std::array kBefore = {"(", "(", "(BUCKET ", "BERNOULLI (", "SYSTEM ("};
  constexpr std::array kAfter = {" PERCENT", " ROWS", " OUT OF ", "", ""};
  const auto method = fmt::underlying(sample.method);
  return fmt::format("TABLESAMPLE {}{}{}{}){}", kBefore.at(method), Operand(sample.amount),
                     kAfter.at(method), sample.buckets ? Operand(sample.buckets) : "",
                     Clause(" REPEATABLE (", sample.seed, ")"));
}

}  // namespace tarn::sql::unparser
