#pragma once

// Files in the place of a table, as in parquet.`path`.

#include <memory>

#include "engine/source.h"
#include "query/context.h"
#include "sql/ast/query.h"

namespace tarn::query {

/// Whether `table` has options or a whole location, so that no catalog need be asked for it.
bool SurelyNamesFiles(const sql::ast::TableName& table);

/// Reads with the rights of the statement's user, also inside a view. Null if the name does not
/// start with a format.
std::shared_ptr<engine::Source> OpenFileRelation(const Context& context,
                                                 const sql::ast::TableName& table);

}  // namespace tarn::query
