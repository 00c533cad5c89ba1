// Binds the queries that functions look their results up in.

#include <utility>

#include "sql/binder/binder_internal.h"
#include "sql/parser/parser.h"
#include "sql/printer/duckdb_printer.h"

namespace tarn::sql::binder {

bound::ExprPtr BindLookUp(Binder& binder, const Clause& clause, const Invocation& call,
                          std::string_view text, std::vector<bound::ExprPtr> keys) {
  const Position position = call.site.position;
  if (clause.parameters != nullptr) {
    Fail(ErrorCode::kNotSupported, position, "{} is not supported in a lambda.", call.name);
  }
  bound::Query query;
  try {
    const ast::Statement statement = Parse(text, binder.dialect);
    query = BindQuery(binder, nullptr, *std::get<ast::QueryPtr>(statement.node));
  } catch (const Error& error) {
    // The error's own position is in another text.
    throw Error(error.code(), error.what(), position);
  }
  std::string pattern = fmt::format("(SELECT {} FROM ({{query}})", DuckDbName(query.ids.back()));
  for (size_t i = 0; i < keys.size(); ++i) {
    if (keys[i]->has_volatile || keys[i]->has_window) {
      Fail(ErrorCode::kNotSupported, position,
           "{} of a value that is random or from a window function is not supported.", call.name);
    }
    pattern +=
        fmt::format(" {} {} = {{{}}}", i == 0 ? "WHERE" : "AND", DuckDbName(query.ids[i]), i);
  }
  return bound::Make({.kind = bound::ExprKind::kSubquery,
                      .type = query.columns.back().type,
                      .pattern = pattern + ")",
                      .operands = std::move(keys),
                      .query = query.relation});
}

}  // namespace tarn::sql::binder
