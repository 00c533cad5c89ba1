#include "files/csv/csv_rows.h"

#include <algorithm>

#include "files/text/notation.h"

namespace tarn::files {

CsvRows::CsvRows(const CsvFile& file, CsvChunk& chunk, bool keeps_blank_lines)
    : file_(file),
      csv_(file.csv()),
      chunk_(chunk),
      records_(chunk.text, csv_.dialect),
      detect_(file.options().detect),
      keeps_blank_lines_(keeps_blank_lines) {}

bool CsvRows::Next() {
  while (records_.Next()) {
    if (IsSkipped()) continue;
    if (cells().size() != file_.names().size()) CheckWidth();
    return true;
  }
  if (records_.flaw() == CsvFlaw::kNone) return false;
  Fail(ErrorCode::kCorruptFile,
       "{}, column {}: {}. If quotes are part of the values, set the option quote to nothing. If a "
       "backslash escapes them, set the option escape to it.",
       Place(cells().back()), ColumnName(cells().size() - 1),
       records_.flaw() == CsvFlaw::kUnclosedQuote
           ? "the quote that opens here is never closed"
           : "the quote that opens here is closed before the value ends");
}

bool CsvRows::IsSkipped() const {
  const std::span<const CsvCell> row = cells();
  if (row.size() == 1 && !row[0].quoted && TrimSpaces(row[0].text).empty()) {
    return !keeps_blank_lines_;
  }
  if (!detect_ || file_.names().size() == 1) return false;
  if (std::ranges::all_of(row, [](const CsvCell& cell) { return cell.text.empty(); })) return true;
  // Files that were joined end to end repeat their header, perhaps with its byte-order mark.
  const auto repeats = [](const CsvCell& cell, const std::string& name) {
    return cell.text == name || (cell.text.starts_with("\ufeff") && cell.text.substr(3) == name);
  };
  return file_.has_distinct_header() && std::ranges::equal(row, file_.first_row(), repeats);
}

void CsvRows::CheckWidth() const {
  const std::span<const CsvCell> row = cells();
  const CellRow& first = file_.first_row();
  const std::string_view model = file_.has_header() ? "header" : "first row";
  for (size_t i = first.size(); detect_ && i < row.size(); ++i) {
    if (row[i].text.empty()) continue;
    Fail(
        ErrorCode::kCorruptFile,
        "{}, column {}: the row has {} values, but the {} has {}. {} is one too many. A value that "
        "holds the delimiter must be in quotes.",
        Place(row[i]), i + 1, row.size(), model, first.size(), QuoteValue(row[i].text));
  }
  // Some programs end only the header with a delimiter.
  for (size_t i = row.size(); !csv_.allows_short_rows && i < first.size(); ++i) {
    if (first[i].empty() && file_.has_header()) continue;
    Fail(
        ErrorCode::kCorruptFile,
        "{}, column {}: the row ends after {} of the {} values that the {} has. Set the option "
        "allowshortrows to true to fill such rows with nulls, or skipfooter to the number of lines "
        "below the table.",
        Place(row.back()), ColumnName(i), row.size(), first.size(), model);
  }
}

std::string CsvRows::ColumnName(size_t index) const {
  const bool is_named = file_.has_header() && index < file_.names().size();
  return is_named ? file_.names()[index] : std::to_string(index + 1);
}

std::string CsvRows::Place(const CsvCell& cell) const {
  return file_.Place(chunk_.offset + (cell.text.data() - chunk_.text.data()));
}

}  // namespace tarn::files
