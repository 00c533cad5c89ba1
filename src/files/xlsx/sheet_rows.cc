#include "files/xlsx/sheet_rows.h"

#include <algorithm>
#include <utility>

#include "files/text/notation.h"

namespace tarn::files {
namespace {

struct CellAddress {
  uint32_t column = 0;
  uint32_t row = 0;
};

/// Of "C7".
std::optional<CellAddress> ParseAddress(std::string_view text) {
  uint32_t column = 0;
  for (; !text.empty() && text[0] >= 'A' && text[0] <= 'Z'; text.remove_prefix(1)) {
    column = column * 26 + (text[0] - 'A' + 1);
    if (column > kMostSheetColumns) return std::nullopt;
  }
  const std::optional<uint32_t> row = ParseIndex(text);
  if (column == 0 || !row) return std::nullopt;
  return CellAddress{column - 1, *row};
}

class MergedRangesPart : public XmlPart {
 public:
  using XmlPart::XmlPart;

  std::vector<MergedRange> ranges;

 private:
  void Start(const XmlTag& tag) override {
    constexpr size_t kMostRanges = 4'000'000;
    if (tag.name != "mergeCell") return;
    const std::string_view range = tag["ref"];
    const auto first = ParseAddress(range.substr(0, range.find(':')));
    const auto last = ParseAddress(range.substr(range.find(':') + 1));
    if (!first || !last) FailAsDamaged(fmt::format("{} is no range", QuoteValue(range)));
    if (ranges.size() == kMostRanges) FailAsDamaged("it has too many merged cells");
    ranges.push_back({first->row, last->row, first->column, last->column});
  }
};

/// Much faster than parsing. Text in UTF-16 counts as a hit.
bool MayHaveMergedCells(ByteStream& part) {
  constexpr std::string_view kWord = "mergeCell";
  std::string block(64 << 10, ' ');
  while (const size_t size = part.Read(std::span(block).subspan(kWord.size()))) {
    const std::string_view text(block.data(), kWord.size() + size);
    if (text.find(kWord) != text.npos || text.find('\0') != text.npos) return true;
    std::copy_n(block.begin() + static_cast<ptrdiff_t>(size), kWord.size(), block.begin());
  }
  return false;
}

}  // namespace

const Cell& SheetRow::operator[](size_t column) const {
  static const Cell kBlank;
  return column < cells.size() ? cells[column] : kBlank;
}

size_t SheetRow::filled() const {
  return cells.size() - std::ranges::count(cells, Cell::Kind::kBlank, &Cell::kind);
}

SheetRows::SheetRows(const Workbook& book, const Sheet& sheet)
    : XmlPart(book.package(), sheet.path), book_(book) {}

std::optional<SheetRow> SheetRows::Next() {
  if (!Parse()) return std::nullopt;
  SheetRow row = std::exchange(row_, {.number = row_.number});
  row_.cells.reserve(row.cells.size());
  return row;
}

void SheetRows::Start(const XmlTag& tag) {
  if (!in_data_) {
    in_data_ = tag.name == "sheetData";
  } else if (tag.name == "c") {
    StartCell(tag);
  } else if (tag.name == "v" || (tag.name == "t" && !in_pronunciation_)) {
    has_value_ = true;
    Capture(value_);
  } else if (tag.name == "is") {
    value_.clear();
  } else if (tag.name == "f") {
    has_formula_ = true;
    Capture(formula_);
  } else if (tag.name == "rPh") {
    in_pronunciation_ = true;
  } else if (tag.name == "row") {
    const std::optional<uint32_t> number =
        tag["r"].empty() ? row_.number + 1 : ParseIndex(tag["r"]);
    if (number <= row_.number || !row_.cells.empty()) {
      FailAsDamaged(fmt::format("the row after row {} is out of order", row_.number));
    }
    row_.number = *number;
    next_column_ = 0;
  }
}

void SheetRows::StartCell(const XmlTag& tag) {
  column_ = next_column_;
  if (const std::string_view reference = tag["r"]; !reference.empty()) {
    const std::optional<CellAddress> address = ParseAddress(reference);
    if (!address || address->row != row_.number) {
      FailAsDamaged(fmt::format("{} is no cell of row {}", QuoteValue(reference), row_.number));
    }
    column_ = address->column;
  }
  if (column_ >= kMostSheetColumns) FailAtCell("lies beyond the last column");
  next_column_ = column_ + 1;
  type_ = tag["t"];
  format_ = book_.FormatOfStyle(ParseIndex(tag["s"]).value_or(0));
  value_.clear();
  formula_.clear();
  has_value_ = has_formula_ = false;
}

void SheetRows::End(std::string_view name) {
  constexpr size_t kMostRowBytes = 16 << 20;
  if (!in_data_) return;
  if (name == "c") {
    Cell cell = FinishCell();
    if (cell.is(Cell::Kind::kBlank)) return;
    if (!row_[column_].is(Cell::Kind::kBlank)) FailAtCell("is given twice");
    if (column_ >= row_.cells.size()) {
      row_.bytes += (column_ + 1 - row_.cells.size()) * sizeof(Cell);
      row_.cells.resize(column_ + 1);
    }
    row_.bytes += cell.text.size();
    if (row_.bytes > kMostRowBytes) FailAtCell("makes its row longer than 16 MB");
    row_.cells[column_] = std::move(cell);
  } else if (name == "row") {
    if (!row_.cells.empty()) Pause();
  } else if (name == "rPh") {
    in_pronunciation_ = false;
  } else if (name == "sheetData") {
    if (!row_.cells.empty()) FailAtCell("is in no row");
    in_data_ = false;
  }
}

Cell SheetRows::FinishCell() {
  using enum Cell::Kind;
  const bool is_string = type_ == "str" || type_ == "inlineStr";
  // Libraries that cannot calculate write nothing, or else a zero.
  if (has_formula_ && (!has_value_ || (value_.empty() && !is_string) ||
                       (value_ == "0" && book_.awaits_calculation() && type_ != "b"))) {
    return {kError, false, "a formula that was never calculated (open the workbook and save it)"};
  }
  if (value_.empty()) return {};
  Cell cell = {.sums = formula_.starts_with("SUM(") || formula_.starts_with("SUBTOTAL(")};
  if (is_string || type_ == "s") {
    if (is_string) {
      UnescapeCellText(value_);
      cell.text = value_;
    } else {
      const auto shared = book_.SharedString(ParseIndex(TrimSpaces(value_)).value_or(UINT32_MAX));
      if (!shared) FailAtCell("refers to a text that is missing");
      cell.text = *shared;
    }
    if (TrimSpaces(cell.text).empty()) return {};
    cell.kind = format_ != nullptr && format_->is_text() ? kLabel : kText;
  } else if (type_ == "b") {
    if (value_ != "0" && value_ != "1" && value_ != "true" && value_ != "false") {
      FailAtCell("is not the boolean that it claims to be");
    }
    cell = {kBoolean, false, value_ == "1" || value_ == "true" ? "true" : "false"};
  } else if (type_ == "e") {
    cell = {kError, false, value_};
  } else if (type_ == "d") {
    // A sheet knows no zones, though some writers put one.
    if (value_.ends_with('Z')) value_.pop_back();
    cell = {value_.find('-') == std::string::npos ? kTime : kDate, false, value_};
  } else if (!type_.empty() && type_ != "n") {
    FailAtCell("is of an unknown type");
  } else if (format_ == nullptr) {
    FailAtCell("refers to a style that is missing");
  } else if (!format_->Apply(TrimSpaces(value_), book_.counts_from_1904(), cell)) {
    FailAtCell("is not the number that it claims to be");
  }
  return cell;
}

void SheetRows::FailAtCell(std::string_view problem) const {
  FailAsDamaged(fmt::format("cell {}{} {}", ColumnLetters(column_), row_.number, problem));
}

std::vector<MergedRange> ReadMergedRanges(const Workbook& book, const Sheet& sheet) {
  if (!MayHaveMergedCells(*book.package().Open(sheet.path))) return {};
  MergedRangesPart part(book.package(), sheet.path);
  part.Parse();
  std::ranges::sort(part.ranges, {}, &MergedRange::first_row);
  return std::move(part.ranges);
}

}  // namespace tarn::files
