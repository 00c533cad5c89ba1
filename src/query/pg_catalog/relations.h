#pragma once

// The relations of pg_catalog, with those of their columns that clients read.

#include <cstdint>
#include <string>
#include <vector>

#include "engine/rows.h"
#include "query/pg_catalog/objects.h"

namespace tarn::query {

struct PgBuiltIn {
  std::vector<engine::Row> Rows(const Context& context, PgObjects& objects) const;

  std::string name;
  int64_t oid = 0;
  std::vector<sql::Field> columns;
  /// Gives the first columns of each row. Null if there are no rows.
  std::vector<engine::Row> (*read)(const Context&, PgObjects&) = nullptr;
  /// The last columns, which are the same in each row. Any between are NULL.
  engine::Row constants;
};

const std::vector<PgBuiltIn>& PgBuiltIns();

}  // namespace tarn::query
