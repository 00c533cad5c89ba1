#pragma once

// The tables of the catalog `system`.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/source.h"
#include "query/context.h"

namespace tarn::query {

/// None if there is no such database.
std::vector<std::string> SystemTables(std::string_view database);

/// Of one that `SystemTables` gave.
std::vector<sql::Field> SystemColumns(std::string_view database, std::string_view table);

/// Null unless the user has such a table in `system`.
std::shared_ptr<engine::Source> OpenSystemTable(const Context& context, const TableName& name);

}  // namespace tarn::query
