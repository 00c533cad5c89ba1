#include "files/xlsx/sheet_table.h"

#include <algorithm>
#include <utility>

#include "base/display.h"
#include "base/text.h"

namespace tarn::files {
namespace {

constexpr size_t kSampledSheetRows = 200;
constexpr size_t kMostBytesAhead = 64 << 20;

CellRow TextsOfRow(const SheetRow& row, size_t first, size_t end) {
  CellRow texts;
  for (size_t i = first; i < end; ++i) {
    // An error says nothing about what kind of row it is in.
    texts.emplace_back(row[i].is(Cell::Kind::kError) ? "NULL" : TrimSpaces(row[i].text));
  }
  return texts;
}

bool HasSums(const SheetRow& row) { return std::ranges::any_of(row.cells, &Cell::sums); }

bool IsRemark(const SheetRow& row) {
  return row.filled() == 1 && row.cells.back().is_text() &&
         std::ranges::count(row.cells.back().text, ' ') > 0;
}

}  // namespace

SheetTable::SheetTable(const Workbook& book, const Sheet& sheet, const XlsxOptions& options)
    : options_(options),
      place_(fmt::format("{}, sheet {}", book.package().name(), QuoteValue(sheet.name))),
      merged_(ReadMergedRanges(book, sheet)),
      rows_(book, sheet) {
  while (ahead_.size() < kSampledSheetRows && bytes_ahead_ < kMostBytesAhead / 4) {
    std::optional<SheetRow> row = Pull();
    if (!row) break;
    bytes_ahead_ += row->bytes;
    ahead_.push_back(std::move(*row));
  }
  if (!ahead_.empty()) FindStart();
  bytes_ahead_ = 0;
  for (const SheetRow& row : ahead_) bytes_ahead_ += row.bytes;
}

std::optional<SheetRow> SheetTable::Pull() {
  while (std::optional<SheetRow> row = rows_.Next()) {
    RepeatMergedCells(*row);
    if (row->number > options_.skip_rows.value_or(0) && row->filled() > 0) return row;
  }
  return std::nullopt;
}

/// The value of a range is that of its first cell. It is repeated downwards, but not sideways.
void SheetTable::RepeatMergedCells(SheetRow& row) {
  constexpr size_t kMostRowBytes = 32 << 20;
  std::erase_if(open_ranges_, [&](const auto& open) { return open.second.last_row < row.number; });
  size_t held = 0;
  for (const auto& [column, range] : open_ranges_) {
    held += range.cell.text.size();
    if (!row[column].is(Cell::Kind::kBlank)) continue;
    if (column >= row.cells.size()) {
      row.bytes += (column + 1 - row.cells.size()) * sizeof(Cell);
      row.cells.resize(column + 1);
    }
    row.cells[column] = range.cell;
    row.bytes += range.cell.text.size();
  }
  if (held > kMostRowBytes) Fail(ErrorCode::kLimitExceeded, "{} is too long.", Place(row));
  for (; next_merged_ < merged_.size() && merged_[next_merged_].first_row <= row.number;
       ++next_merged_) {
    const MergedRange& range = merged_[next_merged_];
    const Cell& cell = row[range.first_column];
    if (range.first_row < row.number || range.last_row <= row.number ||
        cell.is(Cell::Kind::kBlank) || !options_.repeats_merged) {
      continue;
    }
    open_ranges_[range.first_column] = {range.last_row, cell};
    NoteOnce(
        "A cell that is merged over several rows gives its value to each. Set the option "
        "mergedcells to first to give it only to the first.");
  }
}

void SheetTable::FindStart() {
  const auto measure = [&] {
    first_column_ = SIZE_MAX;
    end_column_ = 0;
    for (const SheetRow& row : ahead_) {
      size_t first = 0;
      while (row[first].is(Cell::Kind::kBlank)) ++first;
      first_column_ = std::min(first_column_, first);
      end_column_ = std::max(end_column_, row.cells.size());
    }
  };
  measure();
  TableStart start = DetectStart();
  if (options_.skip_rows) {
    const bool has_header = options_.header.value_or(start.header.has_value());
    start = {.header = has_header ? std::optional<size_t>(0) : std::nullopt};
  }
  size_t first = start.header.value_or(start.data);
  size_t header_rows = start.header ? options_.header_rows.value_or(1) : 0;
  if (start.header && first > 0 && ahead_[first - 1].number + 1 == ahead_[first].number &&
      HasGroups(ahead_[first - 1], ahead_[first])) {
    --first;
    header_rows = std::max<size_t>(header_rows, 2);
  } else if (start.header && !options_.header_rows && first + 1 < ahead_.size() &&
             HasGroups(ahead_[first], ahead_[first + 1])) {
    // Words over columns of numbers are no data.
    header_rows = 2;
    if (!start.units) {
      Fail(ErrorCode::kInvalidArgument,
           "{}: this row has merged cells, so the header may go on below it. Set the option "
           "headerrows to 2 if so, or else to 1.",
           Place(ahead_[first]));
    }
  }
  if (first > 0) {
    NoteOnce(fmt::format("{}: the table starts here. The rows above were skipped.",
                         Place(ahead_[first])));
  }
  ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<ptrdiff_t>(first));
  measure();
  if (start.header) {
    TakeHeader(std::min(header_rows, ahead_.size()));
  } else if (!options_.header) {
    NoteOnce(fmt::format("{} has no header: its first row is like the others.", place_));
  }
}

/// Gives indexes into `ahead_`.
TableStart SheetTable::DetectStart() const {
  std::vector<CellRow> sample;
  std::vector<size_t> indexes;
  for (size_t i = 0; i < ahead_.size(); ++i) {
    if (i > 0 && ahead_[i].number > ahead_[i - 1].number + 1) {
      sample.emplace_back();
      indexes.push_back(i);
    }
    sample.push_back(TextsOfRow(ahead_[i], first_column_, end_column_));
    indexes.push_back(i);
  }
  indexes.push_back(ahead_.size());
  TableStart start = FindTableStart(sample, options_.header);
  start.data = indexes[start.data];
  if (start.header) start.header = indexes[*start.header];
  if (start.doubtful) {
    Fail(ErrorCode::kInvalidArgument,
         "{}: this row may be the header, or data. Set the option header to true or false.",
         Place(ahead_[start.data]));
  }
  if (start.units) start.units = indexes[*start.units];
  if (start.units && !options_.header_rows &&
      !HasGroups(ahead_[*start.header], ahead_[*start.units])) {
    Fail(ErrorCode::kInvalidArgument,
         "{}: this row seems to give units. Set the option headerrows to 2 to leave it out, or to "
         "1 to read it as data.",
         Place(ahead_[*start.units]));
  }
  return start;
}

/// Whether `row` has a cell that is merged over several names in `below`, and is not a title.
bool SheetTable::HasGroups(const SheetRow& row, const SheetRow& below) const {
  return row.filled() > 1 && std::ranges::any_of(merged_, [&](const MergedRange& range) {
           return range.first_row == row.number && range.last_row == row.number &&
                  range.last_column > range.first_column && below[range.first_column].is_text() &&
                  below[range.last_column].is_text();
         });
}

/// The first of its rows gives the names, unless that names groups.
void SheetTable::TakeHeader(size_t count) {
  const SheetRow& top = ahead_.front();
  const bool has_groups = count > 1 && HasGroups(top, ahead_[1]);
  const SheetRow& named = ahead_[has_groups ? 1 : 0];
  header_ = TextsOfRow(named, 0, end_column_);
  for (size_t i = 0; i < end_column_; ++i) {
    if (named[i].is(Cell::Kind::kError)) FailAtError(named, i);
    if (header_[i].empty() && top[i].is_text()) header_[i] = TrimSpaces(top[i].text);
  }
  // Names that each group has, such as Q1, are told apart by those of the groups.
  const CellRow own = header_;
  for (const MergedRange& range : merged_) {
    if (!has_groups || range.first_row != top.number || range.last_row != top.number) continue;
    const size_t end = std::min<size_t>(range.last_column + 1, end_column_);
    for (size_t i = range.first_column; i < end; ++i) {
      if (own[i].empty() || std::ranges::count(own, own[i]) == 1) continue;
      header_[i] = fmt::format("{} {}", top[range.first_column].text, own[i]);
    }
  }
  names_ = ColumnNames(header_);
  ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<ptrdiff_t>(count));
}

std::optional<SheetRow> SheetTable::Next() {
  const size_t footer = options_.skip_footer.value_or(0);
  while (ahead_.size() < footer + 2) {
    std::optional<SheetRow> row = Pull();
    if (!row) break;
    bytes_ahead_ += row->bytes;
    ahead_.push_back(std::move(*row));
    if (bytes_ahead_ > kMostBytesAhead) {
      Fail(ErrorCode::kLimitExceeded, "{}: the option skipfooter holds back too much.", place_);
    }
  }
  if (ahead_.size() <= footer) return std::nullopt;
  SheetRow row = std::move(ahead_.front());
  ahead_.pop_front();
  bytes_ahead_ -= row.bytes;
  if (!options_.skip_footer) WatchForFooter(row);
  for (size_t i = 0; i < row.cells.size(); ++i) {
    Cell& cell = row.cells[i];
    if (cell.text == options_.null_text) cell = {};
    if (!cell.is(Cell::Kind::kError)) continue;
    if (!options_.errors_are_null) FailAtError(row, i);
    cell = {};
  }
  return row;
}

void SheetTable::WatchForFooter(const SheetRow& row) {
  const bool is_first = last_number_ == 0;
  const bool follows_gap = row.number > std::exchange(last_number_, row.number) + 1;
  const bool starts_sums = !std::exchange(last_sums_, HasSums(row)) && last_sums_;
  if (is_first) return;
  if (end_column_ - first_column_ > 1 && IsRemark(row) && (follows_gap || remarks_ > 0)) {
    if (remarks_++ == 0) first_remark_ = row.number;
  } else {
    remarks_ = 0;
  }
  if (!ahead_.empty()) return;
  if (remarks_ > 0) {
    Fail(ErrorCode::kInvalidArgument,
         "{}, row {}: the sheet seems to end in remarks. Set the option skipfooter to {} to leave "
         "them out, or to 0 to read them as data.",
         place_, first_remark_, remarks_);
  }
  if (starts_sums || IsTotalsRow(TextsOfRow(row, 0, row.cells.size()))) {
    Fail(ErrorCode::kInvalidArgument,
         "{}: this row seems to hold totals. Set the option skipfooter to 1 to leave it out, or to "
         "0 to read it as data.",
         Place(row));
  }
}

void SheetTable::FailAtError(const SheetRow& row, size_t column) const {
  const bool is_header = names_.empty() && has_header();
  Fail(ErrorCode::kInvalidCast, "{}{}: it holds {}.{}", Place(row, column),
       is_header ? "" : ", column " + Name(column), Printable(row[column].text),
       is_header ? "" : " Set the option errorcells to null to read such cells as NULL.");
}

std::string SheetTable::Name(size_t column) const {
  return column < names_.size() ? names_[column] : PositionalName(column);
}

std::string SheetTable::Place(const SheetRow& row) const {
  return fmt::format("{}, row {}", place_, row.number);
}

std::string SheetTable::Place(const SheetRow& row, size_t column) const {
  return fmt::format("{}, cell {}{}", place_, ColumnLetters(column), row.number);
}

void SheetTable::NoteOnce(std::string note) {
  if (std::ranges::count(notes_, note) == 0) notes_.push_back(std::move(note));
}

}  // namespace tarn::files
