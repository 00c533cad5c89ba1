#pragma once

// The statements that SHOW CREATE gives.

#include <string>
#include <vector>

#include "iceberg/metadata/table_metadata.h"
#include "query/outline.h"
#include "sql/dialect.h"
#include "sql/view.h"

namespace tarn::query {

/// A statement that makes an empty table like this one. It has no location, so that running it
/// cannot make two tables share a folder, and it cannot give partition fields names of their own.
/// For an external table it has the location, and so makes another over the same files.
std::string CreateTableText(const sql::Dialect& dialect, const std::vector<std::string>& name,
                            const Outline& table);

/// In the dialect of the view's query.
std::string CreateViewText(const sql::View& view, iceberg::Properties properties);

/// The default spec's fields, such as `region` or `days(ts)`.
std::vector<std::string> PartitionTerms(const sql::Dialect& dialect,
                                        const iceberg::TableMetadata& metadata);

/// The write order's fields, such as `id DESC NULLS LAST`.
std::vector<std::string> SortTerms(const sql::Dialect& dialect,
                                   const iceberg::TableMetadata& metadata);

}  // namespace tarn::query
