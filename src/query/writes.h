#pragma once

// Statements that write rows. Each is a query feeding the table's writer, then one commit.

#include "query/context.h"
#include "sql/ast/statement.h"

namespace tarn::query {

Result Run(const Context& context, const sql::ast::Insert& insert);
Result Run(const Context& context, const sql::ast::CopyInto& copy);
Result Run(const Context& context, const sql::ast::Export& statement);
Result Run(const Context& context, const sql::ast::Truncate& truncate);
Result Run(const Context& context, const sql::ast::Update& update);
Result Run(const Context& context, const sql::ast::Delete& statement);
Result Run(const Context& context, const sql::ast::Merge& merge);

}  // namespace tarn::query
