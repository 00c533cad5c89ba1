#pragma once

// Finding the table in rows of cells, as people lay it out.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sql/data_type.h"

namespace tarn::files {

/// Numbers and dates are given as text, and a blank cell is empty.
using CellRow = std::vector<std::string>;

struct TableStart {
  /// The index of the row with the columns' names. Missing if the table starts with data.
  std::optional<size_t> header;
  /// The index of the first row after any titles and the header.
  size_t data = 0;
  /// Whether some column holds numbers, dates or booleans, so that a header stands out.
  bool has_typed_column = false;
  /// Whether the first row could as well be data as a header: "Chile,2020".
  bool doubtful = false;
  /// The index of a row below the header that seems to give units.
  std::optional<size_t> units;
};

/// Looks at the first rows of a file, blank ones included; a hundred or two are enough. Passes over
/// titles, details of the export and names of groups. `has_header` is what the user said.
TableStart FindTableStart(std::span<const CellRow> rows, std::optional<bool> has_header);

/// Whether `row`, the last of a table, seems to sum it up: a label such as "Total", then numbers.
bool IsTotalsRow(const CellRow& row);

/// The name of a column that has none, from "_c0".
std::string PositionalName(size_t index);

/// One name for each cell of a header, with spaces tidied. A blank gets its `PositionalName`, and a
/// repeated one a number: "price_2".
std::vector<std::string> ColumnNames(const CellRow& header);

/// For each of `names`, the index of its column. A name that matches none, whatever the case, may
/// still match one but for spaces, hyphens and underscores. No column is given twice.
std::vector<std::optional<size_t>> MatchColumns(std::span<const std::string> names,
                                                std::span<const sql::Field> columns);

/// For a file whose cells go to `columns` by position, and whose first row was only guessed to be
/// `header`. Fails unless the columns' names or types bear that out, and else gives a note.
std::string ConfirmHeader(const CellRow& header, std::span<const sql::Field> columns,
                          std::string_view place);

}  // namespace tarn::files
