#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/csv/csv_options.h"
#include "files/format.h"
#include "files/text/header.h"
#include "files/text/text_stream.h"

namespace tarn::files {

/// Whole records of a file's body.
struct CsvChunk {
  std::string text;
  /// Of `text` in the file's decoded text.
  uint64_t offset = 0;
  bool is_last = false;
};

/// One pass over a file: finds its dialect and its header, and cuts the rest into chunks. The const
/// methods but `Notes` are thread-safe, also beside `NextChunk`.
class CsvFile {
 public:
  CsvFile(InputFile input, ReadOptions options);

  std::optional<CsvChunk> NextChunk();

  const InputFile& input() const { return input_; }
  const ReadOptions& options() const { return options_; }
  const CsvOptions& csv() const { return csv_; }
  bool has_header() const { return has_header_; }
  /// The header as it is written, or else the first row. Empty if there is neither.
  const CellRow& first_row() const { return first_row_; }
  /// One for each cell of `first_row`.
  const std::vector<std::string>& names() const { return names_; }
  /// The first rows of data, if the layout was detected.
  const std::vector<CellRow>& sample() const { return sample_; }
  /// Whether a header stands out from the data, so that it is known when it comes again.
  bool has_distinct_header() const { return has_distinct_header_; }
  /// What was detected so far.
  std::vector<std::string> Notes() const;

  /// "a.csv, line 7", for an offset in the decoded text. Slow.
  std::string Place(uint64_t offset) const;

 private:
  void Fill(size_t size);
  void Drop(size_t size);
  void DropLine();
  void FindDialect();
  void WatchBackslashes(std::string_view records);
  void FindStart();
  TableStart DetectStart(std::span<const CellRow> rows, std::span<const size_t> starts) const;
  size_t ChunkSize();
  void DropFooter(CsvChunk& chunk) const;
  void RefuseTotals(const CsvChunk& chunk) const;

  InputFile input_;
  ReadOptions options_;
  CsvOptions csv_;
  std::unique_ptr<TextStream> stream_;
  /// Text that was read and not yet given out, from `offset_` on.
  std::string pending_;
  uint64_t offset_ = 0;
  bool ended_ = false;
  /// Until the text shows that a backslash is no escape, or the options say what it is.
  bool watches_backslashes_ = false;
  bool has_header_ = false;
  bool has_distinct_header_ = false;
  CellRow first_row_;
  std::vector<std::string> names_;
  std::vector<CellRow> sample_;
  std::vector<std::string> notes_;
};

}  // namespace tarn::files
