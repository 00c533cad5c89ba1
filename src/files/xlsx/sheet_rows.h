#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "files/xlsx/workbook.h"

namespace tarn::files {

constexpr uint32_t kMostSheetColumns = 16'384;

struct SheetRow {
  /// Blank beyond the last.
  const Cell& operator[](size_t column) const;
  size_t filled() const;

  /// From 1.
  uint32_t number = 0;
  /// From column A.
  std::vector<Cell> cells;
  size_t bytes = 0;
};

/// Streams the rows of a sheet that are not blank, hidden ones too.
class SheetRows : private XmlPart {
 public:
  /// `book` must outlive this.
  SheetRows(const Workbook& book, const Sheet& sheet);

  std::optional<SheetRow> Next();

 private:
  void Start(const XmlTag& tag) override;
  void End(std::string_view name) override;
  void StartCell(const XmlTag& tag);
  Cell FinishCell();
  [[noreturn]] void FailAtCell(std::string_view problem) const;

  const Workbook& book_;
  SheetRow row_;
  bool in_data_ = false;
  bool in_pronunciation_ = false;
  // Of the cell at hand.
  size_t column_ = 0;
  size_t next_column_ = 0;
  std::string type_;
  const NumberFormat* format_ = nullptr;
  std::string value_;
  std::string formula_;
  bool has_value_ = false;
  bool has_formula_ = false;
};

/// Rows count from 1 and columns from 0, and the last ones are included.
struct MergedRange {
  uint32_t first_row = 0;
  uint32_t last_row = 0;
  uint32_t first_column = 0;
  uint32_t last_column = 0;
};

/// By their first rows. A sheet lists them after its cells, so this is a pass of its own.
std::vector<MergedRange> ReadMergedRanges(const Workbook& book, const Sheet& sheet);

}  // namespace tarn::files
