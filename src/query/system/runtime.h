#pragma once

// `system.runtime`: the queries that the user may see, and ending one. Both need a server, and fail
// with `kNotSupported` without one.

#include <memory>
#include <string>
#include <vector>

#include "engine/source.h"
#include "query/context.h"
#include "sql/ast/statement.h"

namespace tarn::query {

std::vector<sql::Field> QueriesColumns();

/// The history, newest first. A scan reads it a page at a time.
std::shared_ptr<engine::Source> OpenQueries(const Context& context, std::string name);

bool IsKillQuery(const sql::ast::Name& procedure);
/// Fails with `kConflict` if the query has ended, or ends otherwise than by this.
void KillQuery(const Context& context, const sql::ast::CallProcedure& call);

}  // namespace tarn::query
