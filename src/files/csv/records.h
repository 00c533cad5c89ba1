#pragma once

// Cutting text into records and cells. Arrow's parser would need the number of cells beforehand,
// which titles and ragged rows rule out, and does not say where in the text a cell was.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "files/csv/csv_options.h"

namespace tarn::files {

struct CsvCell {
  /// Starts where the cell does in the text, give or take a quote and blanks.
  std::string_view text;
  /// Whether it had quotes or escapes.
  bool quoted = false;
};

enum class CsvFlaw : uint8_t { kNone, kUnclosedQuote, kTextAfterQuote };

/// A record ends at LF, CRLF or CR. Quotes and escapes are resolved in place, so `text` changes.
/// It and `dialect` must outlive this.
class RecordReader {
 public:
  RecordReader(std::span<char> text, const CsvDialect& dialect);

  /// False at the end, or at a flaw, which is then in the last of `cells`.
  bool Next();

  std::span<const CsvCell> cells() const { return {cells_.data(), count_}; }
  CsvFlaw flaw() const { return flaw_; }
  /// Where the next record starts.
  size_t offset() const { return at_ - begin_; }

 private:
  char* FindCellEnd(char* from);
  void MarkBlock(char* block);
  bool IsCellEnd(const char* at) const;
  char* TakeQuoted(char* start, CsvCell& cell);
  char* TakeEscaped(char* start, CsvCell& cell) const;
  char* SkipLineEnd(char* at) const;

  const CsvDialect& dialect_;
  char* begin_;
  char* at_;
  char* end_;
  /// A bit for each of the 64 bytes from `block_` on that may end a cell.
  char* block_ = nullptr;
  uint64_t marks_ = 0;
  std::vector<CsvCell> cells_;
  size_t count_ = 0;
  CsvFlaw flaw_ = CsvFlaw::kNone;
};

/// The offset after the first line end, from `target` on, that ends a record. `text` must start
/// with a record. Much faster than reading the records, since it only looks at quotes.
std::optional<size_t> FindRecordEnd(std::string_view text, size_t target,
                                    const CsvDialect& dialect);

}  // namespace tarn::files
