#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "files/format.h"
#include "files/text/notation.h"

namespace tarn::files {

struct XlsxOptions {
  /// Fails on an option that is unknown or has a wrong value. A sheet has no defaults to go by, so
  /// what they leave open is always detected.
  static XlsxOptions From(ReadOptions options);

  std::optional<std::string> sheet;
  std::optional<bool> header;
  std::optional<size_t> header_rows;
  std::optional<size_t> skip_rows;
  std::optional<size_t> skip_footer;
  std::optional<std::string> null_text;
  bool errors_are_null = false;
  bool repeats_merged = true;
  bool by_position = false;
  bool infers_types = true;
  /// That of text that was typed, and that of the texts of all other cells.
  Notation typed;
  Notation stored;
};

}  // namespace tarn::files
