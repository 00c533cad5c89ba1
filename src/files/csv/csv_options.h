#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "files/format.h"

namespace tarn::files {

/// How text is cut into records and cells.
struct CsvDialect {
  std::string delimiter = ",";
  /// Within quotes, a doubled one stands for itself.
  std::optional<char> quote = '"';
  /// Within quotes, it keeps a quote or itself. If there are no quotes, it keeps any character.
  std::optional<char> escape;
  /// Starts a line that is ignored.
  std::optional<char> comment;
  /// Blanks are dropped only outside quotes.
  bool trims_start = false;
  bool trims_end = false;
  /// Stands for null, as does an empty cell.
  std::string null_text;
};

/// The options of a CSV file, with their defaults. What is missing is to be detected.
struct CsvOptions {
  /// Fails with kInvalidArgument.
  static CsvOptions From(const ReadOptions& options);

  CsvDialect dialect;
  bool detects_delimiter = false;
  bool detects_quoting = false;
  std::optional<bool> header;
  std::optional<size_t> header_rows;
  std::optional<size_t> skip_rows;
  std::optional<size_t> skip_footer;
  /// Whether columns go by position in spite of a header.
  std::optional<bool> by_position;
  bool empty_is_null = true;
  bool quoted_empty_is_null = false;
  bool allows_short_rows = true;
  bool infers_types = false;
};

}  // namespace tarn::files
