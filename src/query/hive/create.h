#pragma once

// CREATE TABLE for a Hive-style table.

#include <vector>

#include "query/context.h"
#include "sql/ast/statement.h"

namespace tarn::query {

/// Whether `create` makes a Hive-style table in `catalog`. Fails if it makes an Iceberg table, but
/// has what is only for the other kind.
bool MakesFileTable(const StatementCatalog& catalog, const sql::ast::CreateTable& create);

/// Fails as `CreateFileTable` would for a query with `columns`. Stores nothing.
void AuthoriseFileTable(const Context& context, const sql::ast::CreateTable& create,
                        const TableName& name, const std::vector<sql::Field>& columns);

/// Writes the rows of its query, if it has one, and then makes the table appear.
Result CreateFileTable(const Context& context, const sql::ast::CreateTable& create,
                       const TableName& name);

}  // namespace tarn::query
