#include "query/prepared.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "query/constants.h"
#include "query/describe_statement.h"
#include "query/parameters.h"
#include "query/planner.h"
#include "sql/parser/parser.h"

namespace tarn::query {
namespace {

namespace ast = sql::ast;
using enum sql::TypeKind;

const std::string& TextOf(const Context& context, const ast::Name& name) {
  const auto found = context.state.prepared_statements.find(FoldName(name.parts[0]));
  if (found == context.state.prepared_statements.end()) {
    Fail(ErrorCode::kResourceNotFound, name.position, "There is no prepared statement {}.",
         name.parts[0]);
  }
  return found->second;
}

/// Points the errors of `action`, whose positions are in another text, at `position`.
template <typename Action>
Result Inside(Position position, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    if (!error.position()) throw;
    throw Error(error.code(), error.what(), position);
  }
}

sql::ParameterValues ValuesOf(const ast::Execute& execute, bool by_position) {
  sql::ParameterValues values;
  for (const ast::ExprPtr& argument : execute.arguments) {
    const auto* alias = std::get_if<ast::Alias>(&argument->node);
    if (by_position) {
      values.positional.push_back(alias != nullptr ? alias->expr : argument);
    } else if (alias == nullptr) {
      Fail(ErrorCode::kInvalidArgument, argument->position,
           "The statement has no ? that this value could be for.");
    } else if (std::ranges::any_of(values.named, [&](const auto& earlier) {
                 return SameName(earlier.name, alias->name);
               })) {
      Fail(ErrorCode::kInvalidArgument, argument->position, "The parameter :{} is given twice.",
           alias->name);
    } else {
      values.named.push_back({alias->name, alias->expr});
    }
  }
  return values;
}

/// A value for each parameter of `text`, with which it can be bound.
sql::ParameterValues StandIns(const Context& context, const std::string& text) {
  sql::ParameterValues values;
  for (const sql::DataType& type : sql::ParameterTypes(text, context.dialect)) {
    values.positional.push_back(ParameterValue(type, type.is(kNull) ? sql::Value() : int64_t{1}));
  }
  return values;
}

std::vector<sql::Field> ResultColumns(const Context& context, const ast::Statement& statement) {
  const auto& node = statement.node;
  if (const auto* query = std::get_if<ast::QueryPtr>(&node)) {
    return Planner(context).Query(**query).columns;
  }
  const auto* create = std::get_if<ast::CreateTable>(&node);
  if (std::holds_alternative<ast::Insert>(node) || std::holds_alternative<ast::Update>(node) ||
      std::holds_alternative<ast::Delete>(node) || std::holds_alternative<ast::Merge>(node) ||
      std::holds_alternative<ast::Export>(node) || (create != nullptr && create->query)) {
    return {{"rows", kBigInt}};
  }
  Fail(ErrorCode::kNotSupported, Position(),
       "DESCRIBE OUTPUT is supported only for a query, or a statement that writes rows.");
}

/// What Trino gives as the size of a type: 0 unless it is fixed.
int64_t BytesIn(const sql::DataType& type) {
  switch (type.kind()) {
    case kNull:
    case kBoolean:
    case kTinyInt:
      return 1;
    case kSmallInt:
      return 2;
    case kInt:
    case kFloat:
    case kDate:
    case kYearMonthInterval:
      return 4;
    case kBigInt:
    case kDouble:
    case kTime:
    case kDayTimeInterval:
      return 8;
    case kTimestampNtz:
      return type.fraction_digits() > 6 ? 12 : 8;
    case kTimestamp:
      return type.fraction_digits() > 3 ? 12 : 8;
    case kDecimal:
      return type.precision() > 18 ? 16 : 8;
    case kUuid:
      return 16;
    default:
      return 0;
  }
}

/// Whether the column `name` of `statement` has that name from AS.
bool IsAliased(const ast::Statement& statement, const std::string& name) {
  const auto* query = std::get_if<ast::QueryPtr>(&statement.node);
  const auto* select = query != nullptr ? std::get_if<ast::Select>(&(*query)->body) : nullptr;
  return select != nullptr && std::ranges::any_of(select->items, [&](const ast::ExprPtr& item) {
           const auto* alias = std::get_if<ast::Alias>(&item->node);
           return alias != nullptr && alias->name == name;
         });
}

Result DescribeOutput(const Context& context, const std::string& text) {
  std::vector<engine::Row> rows;
  const ast::Statement statement = sql::Parse(text, context.dialect, StandIns(context, text));
  const std::vector<sql::Field> columns = ResultColumns(context, statement);
  rows.reserve(columns.size());
  for (const sql::Field& column : columns) {
    rows.push_back({column.name, std::string(), std::string(), std::string(),
                    context.dialect.type_text(column.type), BytesIn(column.type),
                    IsAliased(statement, column.name)});
  }
  return MakeResult({{"Column Name", kString},
                     {"Catalog", kString},
                     {"Schema", kString},
                     {"Table", kString},
                     {"Type", kString},
                     {"Type Size", kBigInt},
                     {"Aliased", kBoolean}},
                    rows);
}

Result DescribeInput(const Context& context, const std::string& text) {
  std::vector<engine::Row> rows;
  const auto no_columns = [](const ast::Statement&) { return Result(); };
  for (const sql::DataType& type : DescribeStatement(context, text, {}, no_columns).parameters) {
    rows.push_back({int64_t{std::ssize(rows)}, context.dialect.type_text(type)});
  }
  return MakeResult({{"Position", kBigInt}, {"Type", kString}}, rows);
}

}  // namespace

Result Run(const Context& context, const ast::Prepare& prepare) {
  context.state.prepared_statements[FoldName(prepare.name.parts[0])] = prepare.text;
  return {};
}

Result Run(const Context& context, const ast::Deallocate& deallocate) {
  TextOf(context, deallocate.name);
  context.state.prepared_statements.erase(FoldName(deallocate.name.parts[0]));
  return {};
}

Result Run(const Context& context, const ast::DescribePrepared& describe) {
  const std::string& text = TextOf(context, describe.name);
  return Inside(describe.name.position,
                [&] { return (describe.output ? DescribeOutput : DescribeInput)(context, text); });
}

Result Execute(const Context& context, const ast::Execute& execute,
               const std::function<Result(const ast::Statement&)>& run) {
  const std::string text =
      execute.text
          ? std::get<std::string>(Evaluate(context, *execute.text, kString, "The statement"))
          : TextOf(context, execute.name);
  const Position position = execute.text ? execute.text->position : execute.name.position;
  const size_t count = sql::ParameterTypes(text, context.dialect).size();
  const sql::ParameterValues values = ValuesOf(execute, count > 0);
  if (values.positional.size() != count) {
    Fail(ErrorCode::kInvalidArgument, position, "The statement takes {} value{} for ?, not {}.",
         count, count == 1 ? "" : "s", values.positional.size());
  }
  return Inside(position, [&] {
    const ast::Statement statement = sql::Parse(text, context.dialect, values);
    if (std::holds_alternative<ast::Execute>(statement.node)) {
      Fail(ErrorCode::kInvalidArgument, position, "EXECUTE cannot run another EXECUTE.");
    }
    return run(statement);
  });
}

}  // namespace tarn::query
