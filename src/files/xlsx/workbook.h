#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "files/xlsx/cell.h"
#include "files/xlsx/xml_part.h"

namespace tarn::files {

struct Sheet {
  std::string name;
  /// Of its part in the package.
  std::string path;
  bool is_hidden = false;
};

/// What the sheets of an xlsx file share, which is held in memory.
class Workbook {
 public:
  Workbook(const InputFile& file, const ReadOptions& options);

  const Package& package() const { return package_; }
  /// Without those that are only a chart.
  const std::vector<Sheet>& sheets() const { return sheets_; }
  bool counts_from_1904() const { return counts_from_1904_; }
  /// Whether its writer left it to Excel to work out the formulas.
  bool awaits_calculation() const { return awaits_calculation_; }

  std::optional<std::string_view> SharedString(size_t index) const;
  /// Null if there is no such style.
  const NumberFormat* FormatOfStyle(size_t index) const;

 private:
  class Relationships;
  class MainPart;
  class StringsPart;
  class StylesPart;

  Package package_;
  std::vector<Sheet> sheets_;
  bool counts_from_1904_ = false;
  bool awaits_calculation_ = false;
  /// The shared strings, one after another.
  std::string strings_;
  std::vector<uint32_t> string_ends_;
  std::vector<NumberFormat> styles_;
};

/// Nothing unless `text` is all digits.
std::optional<uint32_t> ParseIndex(std::string_view text);

}  // namespace tarn::files
