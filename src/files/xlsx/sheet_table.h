#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "files/text/header.h"
#include "files/xlsx/sheet_rows.h"
#include "files/xlsx/xlsx_options.h"

namespace tarn::files {

/// The table on a sheet, without what people put around it. Fails where that is in doubt, naming
/// the option that settles it.
class SheetTable {
 public:
  /// The arguments must outlive this.
  SheetTable(const Workbook& book, const Sheet& sheet, const XlsxOptions& options);

  /// The next row of data, in which no cell is an error.
  std::optional<SheetRow> Next();

  bool has_header() const { return !header_.empty(); }
  const CellRow& header() const { return header_; }
  /// Whether the header has a name for the sheet's column.
  bool is_named(size_t column) const { return column < header_.size() && !header_[column].empty(); }
  std::string Name(size_t column) const;
  /// The columns that the first rows use are from `first_column` to before `end_column`.
  size_t first_column() const { return first_column_; }
  size_t end_column() const { return end_column_; }

  /// "a.xlsx, sheet 'Orders'", then ", row 7" or ", cell C7".
  const std::string& place() const { return place_; }
  std::string Place(const SheetRow& row) const;
  std::string Place(const SheetRow& row, size_t column) const;
  /// What was detected in the rows so far.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  struct OpenRange {
    uint32_t last_row = 0;
    Cell cell;
  };

  std::optional<SheetRow> Pull();
  void RepeatMergedCells(SheetRow& row);
  void FindStart();
  TableStart DetectStart() const;
  bool HasGroups(const SheetRow& row, const SheetRow& below) const;
  void TakeHeader(size_t count);
  void WatchForFooter(const SheetRow& row);
  [[noreturn]] void FailAtError(const SheetRow& row, size_t column) const;
  void NoteOnce(std::string note);

  const XlsxOptions& options_;
  std::string place_;
  std::vector<MergedRange> merged_;
  size_t next_merged_ = 0;
  /// By column, those that reach below the rows pulled so far.
  std::map<size_t, OpenRange> open_ranges_;
  SheetRows rows_;
  /// Pulled, and not yet given.
  std::deque<SheetRow> ahead_;
  size_t bytes_ahead_ = 0;
  CellRow header_;
  std::vector<std::string> names_;
  size_t first_column_ = 0;
  size_t end_column_ = 0;
  // Of the rows given so far.
  uint32_t last_number_ = 0;
  bool last_sums_ = false;
  /// How many at the end stand apart and are a line of prose each, and the number of the first.
  size_t remarks_ = 0;
  uint32_t first_remark_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace tarn::files
