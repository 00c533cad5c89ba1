#include "files/csv/csv_file.h"

#include <algorithm>
#include <utility>

#include "files/csv/records.h"
#include "files/csv/sniffer.h"
#include "files/text/notation.h"

namespace tarn::files {
namespace {

constexpr size_t kSniffedBytes = 128 << 10;
constexpr size_t kSampledRows = 200;
constexpr size_t kChunkBytes = 2 << 20;
/// The last chunk has at least so much, so that a footer is all in it.
constexpr size_t kTailBytes = 32 << 10;
constexpr size_t kMostRecordBytes = 64 << 20;

CellRow CopyCells(std::span<const CsvCell> cells) {
  CellRow row;
  for (const CsvCell& cell : cells) row.emplace_back(TrimSpaces(cell.text));
  return row;
}

bool IsBlankRow(const CellRow& row) { return std::ranges::all_of(row, &std::string::empty); }

/// Where the last line that has more than `blanks` starts, or `npos`.
size_t LastLineStart(std::string_view text, std::string_view blanks) {
  const size_t last = text.find_last_not_of(blanks);
  return last == std::string_view::npos ? last : text.find_last_of("\r\n", last) + 1;
}

/// What the values within quotes tell of backslashes.
enum class BackslashUse : uint8_t { kNone, kOnlyInPairs, kNoEscape };

BackslashUse FindBackslashUse(std::string_view start, const CsvDialect& dialect) {
  if (!dialect.quote || start.find(*dialect.quote) == start.npos) return BackslashUse::kNone;
  if (start.find('\\') == start.npos && start.find(std::string(2, *dialect.quote)) == start.npos) {
    return BackslashUse::kNone;
  }
  BackslashUse use = BackslashUse::kNone;
  std::string text(start);
  RecordReader records(text, dialect);
  while (records.Next()) {
    for (const CsvCell& cell : records.cells()) {
      if (!cell.quoted) continue;
      if (cell.text.find(*dialect.quote) != cell.text.npos) return BackslashUse::kNoEscape;
      for (size_t at = cell.text.find('\\'); at != cell.text.npos;
           at = cell.text.find('\\', at + 2)) {
        if (cell.text.substr(at, 2) != "\\\\") return BackslashUse::kNoEscape;
        use = BackslashUse::kOnlyInPairs;
      }
    }
  }
  return use;
}

void RefuseOtherFormat(std::string_view start, std::string_view name) {
  if (start.starts_with("PAR1\x15") || start.starts_with("%PDF-") ||
      start.starts_with("SQLite format 3") ||
      std::ranges::count(start, '\0') > std::max<ptrdiff_t>(8, std::ssize(start) / 3)) {
    Fail(ErrorCode::kInvalidArgument, "{} is not a text file, so it cannot be read as CSV.", name);
  }
}

}  // namespace

CsvFile::CsvFile(InputFile input, ReadOptions options)
    : input_(std::move(input)),
      options_(std::move(options)),
      csv_(CsvOptions::From(options_)),
      stream_(OpenText(input_, options_)) {
  for (size_t i = 0; i < csv_.skip_rows.value_or(0) && !(ended_ && pending_.empty()); ++i) {
    DropLine();
  }
  if (options_.detect) FindDialect();
  FindStart();
}

void CsvFile::Fill(size_t size) {
  // Grows by steps, so that a small file gets a small buffer.
  while (!ended_ && pending_.size() < size) {
    const size_t held = pending_.size();
    pending_.resize(offset_ + held < kSniffedBytes ? std::min(size, held + kSniffedBytes) : size);
    const size_t read = stream_->Read(std::span(pending_).subspan(held));
    ended_ = held + read < pending_.size();
    pending_.resize(held + read);
  }
}

void CsvFile::Drop(size_t size) {
  pending_.erase(0, size);
  offset_ += size;
}

void CsvFile::DropLine() {
  constexpr size_t kStep = 4096;
  size_t end = std::string::npos;
  while (end == std::string::npos) {
    Fill(kStep);
    if (pending_.empty()) return;
    end = pending_.find_first_of("\r\n");
    Drop(std::min(end, pending_.size()));
  }
  Fill(kStep);
  Drop(pending_.starts_with("\r\n") ? 2 : 1);
}

void CsvFile::FindDialect() {
  Fill(kSniffedBytes);
  RefuseOtherFormat(pending_, input_.name);
  // Excel's hint.
  if (pending_.starts_with("sep=") && pending_.find_first_of("\r\n") == 5) {
    if (csv_.detects_delimiter) csv_.dialect.delimiter = pending_.substr(4, 1);
    csv_.detects_delimiter = false;
    DropLine();
  }
  const CsvDialect given = csv_.dialect;
  csv_.dialect = SniffDialect(pending_, ended_, csv_);
  const CsvDialect& found = csv_.dialect;
  watches_backslashes_ = csv_.detects_quoting && !found.escape;
  if (found.delimiter != given.delimiter) {
    notes_.push_back(fmt::format("The delimiter is {}.",
                                 found.delimiter == "\t" ? "a tab" : QuoteValue(found.delimiter)));
  }
  if (found.escape != given.escape) notes_.emplace_back("A backslash escapes quotes.");
  if (found.quote != given.quote) notes_.emplace_back("Quotes are part of the values.");
}

void CsvFile::WatchBackslashes(std::string_view records) {
  const BackslashUse use = FindBackslashUse(records, csv_.dialect);
  watches_backslashes_ = use == BackslashUse::kNone;
  if (use != BackslashUse::kOnlyInPairs) return;
  Fail(ErrorCode::kInvalidArgument,
       "{}: two backslashes within quotes may stand for one, as in Spark's files. If so, set the "
       "option escape to a backslash, and if not, to nothing.",
       input_.name);
}

void CsvFile::FindStart() {
  const size_t header_rows = csv_.header == false ? 0 : csv_.header_rows.value_or(1);
  const size_t size = ChunkSize();
  std::string text = pending_.substr(0, size);
  if (watches_backslashes_) WatchBackslashes(text);
  RecordReader records(text, csv_.dialect);
  std::vector<CellRow> rows;
  std::vector<size_t> starts = {0};
  size_t present = 0;
  while (present < header_rows + (options_.detect ? kSampledRows : 1) && records.Next()) {
    CellRow row = CopyCells(records.cells());
    // Of a run of blank lines one is enough.
    if (IsBlankRow(row) && !rows.empty() && IsBlankRow(rows.back())) {
      starts.back() = records.offset();
      continue;
    }
    present += IsBlankRow(row) ? 0 : 1;
    rows.push_back(std::move(row));
    starts.push_back(records.offset());
  }
  if (present == 0 && size < pending_.size() && records.flaw() == CsvFlaw::kNone &&
      (options_.detect || csv_.header == true)) {
    Fail(ErrorCode::kInvalidArgument,
         "{} starts with too many blank lines. Set the option skiprows.", input_.name);
  }

  const auto next_present = [&](size_t from) -> size_t {
    return std::find_if_not(rows.begin() + static_cast<ptrdiff_t>(from), rows.end(), IsBlankRow) -
           rows.begin();
  };
  TableStart start;
  if (options_.detect) start = DetectStart(rows, starts);
  if (!options_.detect || csv_.skip_rows) {
    const bool has_header = present > 0 && csv_.header.value_or(start.header.has_value());
    start.header = has_header ? std::optional(next_present(0)) : std::nullopt;
    start.data = has_header ? *start.header + 1 : 0;
  }
  const size_t first = start.header.value_or(next_present(start.data));
  if (first > next_present(0) && first < rows.size()) {
    notes_.push_back(fmt::format("{}: the table starts here. The lines above were skipped.",
                                 Place(offset_ + starts[first])));
  }
  for (size_t i = 1; start.header && i < header_rows; ++i) {
    start.data = std::min(next_present(start.data) + 1, rows.size());
  }

  has_header_ = start.header.has_value();
  has_distinct_header_ = has_header_ && start.has_typed_column;
  if (first < rows.size()) first_row_ = rows[first];
  // Where blank rows are rows, they too show how many columns there are.
  if (first_row_.empty() && !rows.empty() && !options_.detect) first_row_ = rows.back();
  names_ = ColumnNames(has_header_ ? first_row_ : CellRow(first_row_.size()));
  if (!has_header_ && !csv_.header && present > 0) {
    notes_.push_back(
        fmt::format("{} has no header: its first row is like the others.", input_.name));
  }
  sample_.assign(rows.begin() + static_cast<ptrdiff_t>(start.data), rows.end());
  Drop(starts[start.data]);
}

TableStart CsvFile::DetectStart(std::span<const CellRow> rows,
                                std::span<const size_t> starts) const {
  const TableStart start = FindTableStart(rows, csv_.header);
  if (start.doubtful) {
    Fail(ErrorCode::kInvalidArgument,
         "{}: this row may be the header, or data. Set the option header to true or false.",
         Place(offset_ + starts[start.data]));
  }
  if (start.units && !csv_.header_rows) {
    Fail(
        ErrorCode::kInvalidArgument,
        "{}: this row seems to give units. Set the option headerrows to 2 to leave it out, or to 1 "
        "to read it as data.",
        Place(offset_ + starts[*start.units]));
  }
  return start;
}

size_t CsvFile::ChunkSize() {
  const size_t footer = csv_.skip_footer.value_or(0);
  for (size_t size = kChunkBytes + 2 * kTailBytes; size < 2 * kMostRecordBytes; size *= 2) {
    Fill(size);
    if (ended_) return pending_.size();
    const std::optional<size_t> end = FindRecordEnd(pending_, kChunkBytes, csv_.dialect);
    if (!end || pending_.size() - *end < kTailBytes) continue;
    std::string_view tail = std::string_view(pending_).substr(*end);
    for (size_t i = 0; i < footer && !tail.empty(); ++i) {
      tail = tail.substr(0, LastLineStart(tail, " \t\r\n") + 1);
      if (!tail.empty()) tail.remove_suffix(1);
    }
    if (!tail.empty()) return *end;
  }
  // The rows up to the long one can be read, and say where it is.
  RecordReader records(pending_, csv_.dialect);
  size_t start = 0;
  while (records.Next() && records.offset() <= kChunkBytes) start = records.offset();
  Fail(ErrorCode::kLimitExceeded, "{}: the row is longer than {} MB. Is a closing quote missing?",
       Place(offset_ + start), kMostRecordBytes >> 20);
}

std::optional<CsvChunk> CsvFile::NextChunk() {
  if (options_.cancellation) options_.cancellation->ThrowIfCancelled();
  const size_t size = ChunkSize();
  if (size == 0) return std::nullopt;
  std::string rest = pending_.substr(size);
  CsvChunk chunk = {.text = std::exchange(pending_, std::move(rest)), .offset = offset_};
  chunk.text.resize(size);
  chunk.is_last = pending_.empty();
  offset_ += size;
  if (watches_backslashes_) WatchBackslashes(chunk.text);
  if (chunk.is_last) {
    // DOS marked the end of a file so.
    if (options_.detect && chunk.text.ends_with('\x1a')) chunk.text.pop_back();
    DropFooter(chunk);
    if (options_.detect && !csv_.skip_footer) RefuseTotals(chunk);
  }
  return chunk;
}

void CsvFile::DropFooter(CsvChunk& chunk) const {
  for (size_t i = 0; i < csv_.skip_footer.value_or(0); ++i) {
    const size_t start = LastLineStart(chunk.text, " \t\r\n" + csv_.dialect.delimiter);
    if (start == std::string::npos) break;
    chunk.text.resize(start);
  }
}

void CsvFile::RefuseTotals(const CsvChunk& chunk) const {
  const size_t start = LastLineStart(chunk.text, " \t\r\n\"" + csv_.dialect.delimiter);
  if (start == std::string::npos || start == 0) return;
  std::string line = chunk.text.substr(start);
  RecordReader records(line, csv_.dialect);
  if (!records.Next()) return;
  const CellRow row = CopyCells(records.cells());
  if (!IsTotalsRow(row)) return;
  // A label that other rows have too is a category.
  for (const std::string& cell : row) {
    if (cell.size() > 2 && cell.front() > '9' && chunk.text.find(cell) < start) return;
  }
  Fail(ErrorCode::kInvalidArgument,
       "{}: this row seems to hold totals. Set the option skipfooter to 1 to leave it out, or to 0 "
       "to read it as data.",
       Place(chunk.offset + start));
}

std::vector<std::string> CsvFile::Notes() const {
  std::vector<std::string> notes = notes_;
  if (options_.detect && stream_->encoding() != "UTF-8") {
    notes.insert(notes.begin(), fmt::format("The encoding is {}.", stream_->encoding()));
  }
  return notes;
}

std::string CsvFile::Place(uint64_t offset) const {
  return fmt::format("{}, line {}", input_.name, LineAt(input_, options_, offset));
}

}  // namespace tarn::files
