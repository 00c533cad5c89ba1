#pragma once

#include "query/context.h"
#include "sql/ast/statement.h"

namespace tarn::query {

/// Runs COMMENT ON a stored view, or on a column of one. False, with nothing done, if `alter` does
/// something else or `name` is no view.
bool CommentOnView(const TableName& name, const sql::ast::AlterTable& alter);

}  // namespace tarn::query
