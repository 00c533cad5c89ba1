#pragma once

// Tables that describe catalogs. A scan walks only the catalogs, databases and relations whose
// names its filter leaves.

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/source.h"
#include "query/context.h"
#include "query/system/listing.h"

namespace tarn::query {

/// Where a walk has got to.
struct Listed {
  const sql::Dialect& dialect;
  const access::Principal& user;
  /// Null in a table without names.
  const StatementCatalog* catalog = nullptr;
  /// Empty as far as the table lacks its names.
  ListedRelation relation;
};

using ListedRows = std::vector<engine::Row>;

struct ListedTable {
  std::string name;
  std::vector<sql::Field> columns;
  /// The rows about one catalog, database or relation, without the names, and without NULLs at
  /// their end. If this is null, the table is empty.
  ListedRows (*rows)(const Listed&) = nullptr;
  /// Where the names of the catalog, the database and the relation are among `columns`. The walk
  /// goes as deep as this is long.
  std::vector<size_t> names;
  /// Whether `rows` reads the relation's metadata file. One that is unreadable is left out, unless
  /// the scan is about it alone.
  bool reads_files = false;
  /// If so, an unreadable relation has a row all the same, with the reason in the last column.
  bool tells_errors = false;
};

/// For `ListedTable::rows`, where a row has nothing but names.
ListedRows JustNames(const Listed& listed);

/// NULL for empty text.
engine::Cell NullIfEmpty(const std::string& text);

/// The columns of a list like "name, size bigint", in Spark's dialect. They are strings unless they
/// have a type.
std::vector<sql::Field> DeclareColumns(std::string_view list);

/// About `only` or, if that is null, about all the user's catalogs. A catalog that fails is left
/// out, unless the scan is about it alone. `table` must outlive the source.
std::shared_ptr<engine::Source> OpenListedTable(const Context& context, std::string name,
                                                const ListedTable& table,
                                                std::shared_ptr<StatementCatalog> only = nullptr);

}  // namespace tarn::query
