#pragma once

// Stored and temporary views.

#include <optional>
#include <vector>

#include "query/context.h"
#include "sql/ast/statement.h"
#include "sql/view.h"

namespace tarn::query {

/// As a view has them: what is NOT NULL in a table today need not stay so.
std::vector<sql::Field> AllNullable(std::vector<sql::Field> fields);

/// Nothing if the catalog, the database or the view is missing.
std::optional<LockedView> FindView(const Context& context, const sql::ast::Name& name);

/// In `dialect` if the view has that, or else in any that Tarn speaks; if it has none,
/// throws `kNotSupported`.
sql::View ToSqlView(const sql::Dialect& dialect, const LockedView& stored);

/// Nothing unless `name` has one part, and the session has such a view.
std::optional<sql::View> FindTemporaryView(const Context& context, const sql::ast::Name& name);

/// A bare name in these means a temporary view, if there is one, before a stored one.
Result Run(const Context& context, const sql::ast::DropView& statement);
Result RenameView(const Context& context, const sql::ast::Rename& statement);

Result Run(const Context& context, const sql::ast::CreateView& statement);

}  // namespace tarn::query
