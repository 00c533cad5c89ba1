#pragma once

// The formats of Hive-style tables, and their options, as SQL spells them.

#include <string_view>

#include "catalog/file_table.h"
#include "sql/ast/statement.h"

namespace tarn::query {

/// Where and how `create` puts its files, with the options under the reader's names. Fails for a
/// format or an option that there is not.
catalog::FileFolder FolderOf(const sql::ast::CreateTable& create);

/// `name` is in lower case, or empty for Parquet. Fails for a format that cannot be written.
catalog::FileFormat ParseTableFormat(std::string_view name);

/// In lower case.
std::string_view TableFormatName(catalog::FileFormat format);

}  // namespace tarn::query
