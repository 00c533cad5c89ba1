#pragma once

#include <duckdb/common/column_index.hpp>
#include <duckdb/common/types/value.hpp>
#include <duckdb/planner/expression.hpp>

#include <optional>
#include <vector>

namespace tarn::engine {

/// How the values of a column, or of a part of one, come from what one file stores.
struct Conversion {
  duckdb::LogicalType type;
  /// Of the stored column, among its siblings. Empty if every row has `constant`.
  std::optional<duckdb::idx_t> place;
  duckdb::Value constant = duckdb::Value();
  /// Of a stored struct's fields, a list's element, or the struct of a map's key and value.
  std::vector<Conversion> parts;
  /// Set where the reader has already made microseconds of nanoseconds: see nanoseconds.h.
  bool from_nanoseconds = false;
};

/// What must be read of a stored column if a plan uses only the `needed` fields of its structs.
duckdb::ColumnIndex PartsToRead(const Conversion& conversion, const duckdb::ColumnIndex& needed);

/// The values of `stored`, converted.
duckdb::unique_ptr<duckdb::Expression> Convert(duckdb::unique_ptr<duckdb::Expression> stored,
                                               const Conversion& conversion);

}  // namespace tarn::engine
