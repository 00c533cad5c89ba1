#include "files/csv/sniffer.h"

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "files/csv/records.h"
#include "files/text/number_text.h"

namespace tarn::files {
namespace {

/// How some text reads in one dialect.
struct DialectTrial {
  CsvDialect dialect;
  /// The number of cells in each row that is not blank, up to any flaw.
  std::vector<size_t> widths;
  CsvFlaw flaw = CsvFlaw::kNone;
};

DialectTrial TryDialect(std::string text, bool is_whole, const CsvDialect& dialect) {
  DialectTrial trial = {.dialect = dialect};
  RecordReader records(text, dialect);
  while (records.Next()) {
    if (!is_whole && records.offset() == text.size() && !trial.widths.empty()) break;
    const auto cells = records.cells();
    if (cells.size() > 1 || !cells[0].text.empty()) trial.widths.push_back(cells.size());
  }
  if (is_whole || records.flaw() != CsvFlaw::kUnclosedQuote) trial.flaw = records.flaw();
  return trial;
}

/// Departs from doubled quotes only if they fail, and another way does not.
DialectTrial TryQuotings(std::string_view text, bool is_whole, CsvDialect dialect, bool may_vary) {
  DialectTrial usual = TryDialect(std::string(text), is_whole, dialect);
  if (usual.flaw == CsvFlaw::kNone || !may_vary) return usual;
  if (text.find("\\\"") != std::string_view::npos) {
    dialect.escape = '\\';
    DialectTrial escaped = TryDialect(std::string(text), is_whole, dialect);
    if (escaped.flaw == CsvFlaw::kNone) return escaped;
  }
  // Much text with tabs knows no quoting, but then not all of it starts with a quote.
  if (dialect.delimiter != "\t" || text.starts_with('"')) return usual;
  dialect.escape.reset();
  dialect.quote.reset();
  DialectTrial bare = TryDialect(std::string(text), is_whole, dialect);
  const size_t width = bare.widths.empty() ? 0 : bare.widths.front();
  const bool even = std::ranges::all_of(bare.widths, [&](size_t other) { return other == width; });
  return even && width > 1 && usual.flaw == CsvFlaw::kTextAfterQuote ? bare : usual;
}

/// The share of rows that have the usual number of cells, and whether the first has. Greater is
/// better, and zero means that the delimiter does not part columns.
std::tuple<double, bool> RateTrial(const DialectTrial& trial) {
  const std::vector<size_t>& widths = trial.widths;
  if (widths.empty()) return {};
  const auto later = std::span(widths).subspan(widths.size() / 2);
  std::map<size_t, size_t> counts;
  for (const size_t width : later) ++counts[width];
  size_t usual = 1;
  size_t most = 0;
  for (const auto& [width, count] : counts) {
    if (count >= most) std::tie(usual, most) = std::tie(width, count);
  }
  // Where the first row has none and the later ones differ, it is part of a single column's text.
  if (usual == 1 || (widths.front() == 1 && 2 * most <= later.size())) return {};
  const size_t rows = widths.size() + (trial.flaw == CsvFlaw::kNone ? 0 : 1);
  return {static_cast<double>(std::ranges::count(widths, usual)) / static_cast<double>(rows),
          widths.front() == usual};
}

/// Whether this is one name over numbers with decimal commas.
bool IsColumnOfCommaNumbers(std::string_view text, bool is_whole) {
  size_t end = text.find_first_of("\r\n");
  if (text.substr(0, end).find(',') != std::string_view::npos) return false;
  bool has_comma = false;
  while (end != std::string_view::npos) {
    text.remove_prefix(end + 1);
    end = text.find_first_of("\r\n");
    const std::string_view line = text.substr(0, end);
    if (line.empty() || (end == std::string_view::npos && !is_whole)) continue;
    if (!ToPlainNumber(line, ',', /*lenient=*/true)) return false;
    has_comma = has_comma || line.find(',') != std::string_view::npos;
  }
  return has_comma;
}

}  // namespace

CsvDialect SniffDialect(std::string_view start, bool is_whole, const CsvOptions& options) {
  CsvDialect dialect = options.dialect;
  DialectTrial best = TryQuotings(start, is_whole, dialect, options.detects_quoting);
  if (!options.detects_delimiter) return best.dialect;
  if (IsColumnOfCommaNumbers(start, is_whole)) {
    dialect.delimiter = ";";
    return dialect;
  }
  // In a tie the later wins, being rarer within values.
  for (const char delimiter : {'|', ';', '\t', '\x01'}) {
    if (start.find(delimiter) == std::string_view::npos || delimiter == dialect.quote) continue;
    dialect.delimiter = delimiter;
    DialectTrial trial = TryQuotings(start, is_whole, dialect, options.detects_quoting);
    if (std::get<0>(RateTrial(trial)) > 0 && RateTrial(trial) >= RateTrial(best)) {
      best = std::move(trial);
    }
  }
  return best.dialect;
}

}  // namespace tarn::files
