#include "query/describe_statement.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/overloaded.h"
#include "query/parameters.h"
#include "query/planner.h"
#include "query/prepared.h"
#include "sql/parser/parser.h"

namespace tarn::query {
namespace {

/// A value of the type that its neighbour has must not be cut or rounded to fit that neighbour.
sql::DataType WithoutLimits(const sql::DataType& type) {
  using enum sql::TypeKind;
  if (type.is(kArray)) return sql::DataType::Array(WithoutLimits(type.element()));
  return type.is(kDecimal) || type.is_nested() ? type : sql::DataType(type.kind());
}

/// Of what query/parameters.h makes.
sql::DataType TypeOfGiven(const sql::ast::Expr& value) {
  if (const auto* cast = std::get_if<sql::ast::Cast>(&value.node)) return cast->type;
  const auto* literal = std::get_if<sql::ast::Literal>(&value.node);
  return literal != nullptr ? literal->type : sql::DataType();
}

bool IsNullLiteral(const sql::ast::Expr& value) {
  const auto* literal = std::get_if<sql::ast::Literal>(&value.node);
  return literal != nullptr && literal->value.index() == 0;
}

void BindWrite(const Context& context, const sql::ast::Statement& statement) {
  namespace ast = sql::ast;
  Planner planner(context);
  std::visit(Overloaded{[&](const ast::Insert& insert) {
                          planner.Insert(insert, planner.ResolveTarget(insert));
                        },
                        [&](const ast::Update& update) { planner.Update(update); },
                        [&](const ast::Delete& removal) { planner.Delete(removal); },
                        [&](const ast::Merge& merge) { planner.Merge(merge); },
                        [&](const ast::Export& copy) { planner.Query(*copy.query); },
                        [&](const ast::CreateTable& create) {
                          if (create.query) planner.Query(*create.query);
                        },
                        [](const auto&) {}},
             statement.node);
}

}  // namespace

Description DescribeStatement(const Context& context, std::string_view text,
                              sql::ParameterValues values,
                              const std::function<Result(const sql::ast::Statement&)>& inspect) {
  sql::CheckStatementSize(text.size());
  Description description{.parameters = sql::ParameterTypes(text, context.dialect)};
  std::vector<sql::DataType>& types = description.parameters;
  values.positional.resize(std::max(values.positional.size(), types.size()));
  std::vector<std::pair<size_t, std::shared_ptr<sql::DataType>>> unknown;
  for (size_t i = 0; i < types.size(); ++i) {
    sql::ast::ExprPtr& value = values.positional[i];
    const bool counts_rows = !types[i].is(sql::TypeKind::kNull);
    if (value) types[i] = TypeOfGiven(*value);
    if (counts_rows && (!value || IsNullLiteral(*value))) {
      value = ParameterValue(sql::TypeKind::kBigInt, int64_t{1});
    } else if (!value) {
      const auto& wanted = unknown.emplace_back(i, std::make_shared<sql::DataType>()).second;
      value = std::make_shared<sql::ast::Expr>(Position(), sql::ast::Parameter{.wanted = wanted});
    }
  }

  const auto examine = [&](const sql::ast::Statement& statement) {
    description.kind = KindOf(statement);
    if (const auto* query = std::get_if<sql::ast::QueryPtr>(&statement.node)) {
      description.columns = Planner(context).Query(**query).columns;
    } else if (description.kind.is_read()) {
      description.columns = inspect(statement).columns;
    } else if (!unknown.empty()) {
      BindWrite(context, statement);
    }
    return Result();
  };
  const auto parse_and_examine = [&] {
    const sql::ast::Statement statement = sql::Parse(text, context.dialect, values);
    const auto* execute = std::get_if<sql::ast::Execute>(&statement.node);
    execute != nullptr ? Execute(context, *execute, examine) : examine(statement);
  };
  parse_and_examine();

  bool has_learnt = false;
  for (const auto& [i, wanted] : unknown) {
    types[i] = WithoutLimits(*wanted);
    values.positional[i] = ParameterValue(types[i], {});
    has_learnt |= !wanted->is(sql::TypeKind::kNull);
  }
  // The columns may follow the parameters' types.
  if (has_learnt && description.kind.is_read()) parse_and_examine();
  return description;
}

}  // namespace tarn::query
