// Binds what makes rows out of arrays: generators, LATERAL VIEW and UNNEST.

#include <utility>

#include "sql/binder/relations.h"
#include "sql/functions/nested.h"
#include "sql/functions/type_rules.h"

namespace tarn::sql::binder {
namespace {

void AddFields(Expansion& expansion, const bound::ExprPtr& row, Position position) {
  const std::vector<Field>& fields = row->type.children();
  for (size_t i = 0; i < fields.size(); ++i) {
    expansion.columns.push_back({fields[i].name, bound::StructField(row, i), position});
  }
}

Expansion BindUnnest(Binder& binder, const Scope& scope, const ast::Unnest& unnest) {
  Expansion expansion;
  std::vector<bound::ExprPtr> lengths;
  for (const ast::ExprPtr& argument : unnest.arguments) {
    const Position position = argument->position;
    const bound::ExprPtr value = expansion.AddValue(
        binder, BindExpr(binder, {.name = "UNNEST", .scope = &scope}, *argument));
    const auto add_column = [&](const bound::ExprPtr& array) {
      expansion.columns.push_back({"", expansion.AddArray(binder, array), position});
    };
    if (value->type.is(TypeKind::kMap)) {
      add_column(MapKeys(value));
      add_column(MapValues(value));
    } else if (!value->type.is(TypeKind::kArray)) {
      Fail(ErrorCode::kTypeMismatch, position, "UNNEST needs an array or a map, but this is {}.",
           TypeName(binder.At(position), value->type));
    } else if (value->type.element().is(TypeKind::kStruct)) {
      AddFields(expansion, expansion.AddArray(binder, value), position);
    } else {
      add_column(value);
    }
    lengths.push_back(bound::Call(TypeKind::kBigInt, "len({0})", {expansion.arrays.back().expr}));
  }
  if (unnest.with_ordinality) {
    const auto places = bound::Call(DataType::Array(TypeKind::kBigInt),
                                    "generate_series(1, greatest(0, {0...}))", std::move(lengths));
    expansion.columns.push_back({"", expansion.AddArray(binder, places)});
  }
  return expansion;
}

Expansion BindGeneratorInFrom(Binder& binder, const Scope& scope,
                              const ast::TableFunction& function, Position position) {
  return BindGenerator(binder, {.name = function.name, .scope = &scope},
                       {function.name, function.arguments}, position);
}

}  // namespace

bound::ExprPtr Expansion::AddValue(Binder& binder, const bound::ExprPtr& value) {
  return bound::Column(values.emplace_back(binder.NewColumn(), value).id, value->type);
}

bound::ExprPtr Expansion::AddArray(Binder& binder, const bound::ExprPtr& array) {
  return bound::Column(arrays.emplace_back(binder.NewColumn(), array).id, array->type.element());
}

void Expansion::KeepEmpty(Binder& binder) {
  AddArray(binder, MakeArray(TypeKind::kBoolean, {bound::Boolean(true)}));
}

bool IsGenerator(const Binder& binder, std::string_view name) {
  const FunctionTable& table = binder.dialect.functions();
  const auto found = table.find(name);
  return found != table.end() && found->second.kind == FunctionKind::kGenerator;
}

Expansion BindGenerator(Binder& binder, Clause clause, const ast::Call& call, Position position) {
  clause.generator = &call;
  Expansion expansion;
  const bound::ExprPtr rows = expansion.AddValue(binder, BindCall(binder, clause, call, position));
  AddFields(expansion, expansion.AddArray(binder, rows), position);
  return expansion;
}

std::optional<Expansion> BindExpansion(Binder& binder, const Scope* outer,
                                       const ast::Relation& relation) {
  const Scope nothing(outer);
  if (const auto* unnest = std::get_if<ast::Unnest>(&relation.node)) {
    return BindUnnest(binder, nothing, *unnest);
  }
  const auto* function = std::get_if<ast::TableFunction>(&relation.node);
  if (function == nullptr || !IsGenerator(binder, function->name)) return std::nullopt;
  if (IsCountedSeries(binder, *function)) return std::nullopt;
  return BindGeneratorInFrom(binder, nothing, *function, relation.position);
}

bound::RelationPtr Expand(bound::Select rows, const Expansion& expansion) {
  rows.keeps_input = true;
  rows.outputs = expansion.values;
  return bound::MakeRelation(bound::Unnest{bound::MakeRelation(std::move(rows)), expansion.arrays});
}

From ExpandedRows(Binder& binder, const Scope* outer, const bound::RelationPtr& input,
                  const Expansion& expansion) {
  std::vector<NamedExpr> columns = expansion.columns;
  for (size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].name.empty()) columns[i].name = NumberedName(i);
  }
  const bound::RelationPtr rows = Expand({.input = input}, expansion);
  return FromQuery(outer, Project(binder, {.input = rows, .keeps_input = true}, columns));
}

From BindLateralView(Binder& binder, const From& input, const ast::LateralView& view,
                     Position position) {
  if (!IsGenerator(binder, view.generator.name)) {
    Fail(ErrorCode::kFunctionNotFound, position,
         "LATERAL VIEW needs a generator such as explode, but {} is none, or is not supported.",
         view.generator.name);
  }
  Expansion expansion = BindGeneratorInFrom(binder, input.scope, view.generator, position);
  if (view.outer) expansion.KeepEmpty(binder);
  const From added = Aliased(ExpandedRows(binder, nullptr, input.relation, expansion), view.alias,
                             view.column_aliases, position);
  From result{added.relation, input.scope};
  for (const ScopeColumn& column : added.scope.columns()) result.scope.Add(column);
  return result;
}

}  // namespace tarn::sql::binder
