#pragma once

#include <span>
#include <string>

#include "files/csv/csv_file.h"
#include "files/csv/records.h"

namespace tarn::files {

/// The rows of data in a chunk. Blank ones are passed over, and bad ones fail.
class CsvRows {
 public:
  CsvRows(const CsvFile& file, CsvChunk& chunk, bool keeps_blank_lines);

  bool Next();
  /// They may be more or fewer than the file has names, as far as its options allow.
  std::span<const CsvCell> cells() const { return records_.cells(); }

  bool IsNull(const CsvCell& cell) const {
    if (cell.text.empty()) return cell.quoted ? csv_.quoted_empty_is_null : csv_.empty_is_null;
    return cell.text == csv_.dialect.null_text && (detect_ || !cell.quoted);
  }

  /// "a.csv, line 7". Slow.
  std::string Place(const CsvCell& cell) const;

 private:
  bool IsSkipped() const;
  void CheckWidth() const;
  std::string ColumnName(size_t index) const;

  const CsvFile& file_;
  const CsvOptions& csv_;
  const CsvChunk& chunk_;
  RecordReader records_;
  bool detect_;
  bool keeps_blank_lines_;
};

}  // namespace tarn::files
