#include "files/text/header.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/ascii.h"
#include "base/error.h"
#include "base/text.h"
#include "files/text/date_text.h"
#include "files/text/notation.h"
#include "files/text/number_text.h"

namespace tarn::files {
namespace {

enum class CellKind : uint8_t { kBlank, kText, kNumber, kDate, kBoolean };

CellKind KindOfCell(std::string_view text) {
  text = TrimSpaces(text);
  if (text.empty()) return CellKind::kBlank;
  if (ToPlainNumber(text, '.', true) || ToPlainNumber(text, ',', true)) return CellKind::kNumber;
  if (DateText date; ScanDate(text, {.lenient = true}, date)) return CellKind::kDate;
  const std::string word = AsciiLower(text.substr(0, 6));
  return word == "true" || word == "false" ? CellKind::kBoolean : CellKind::kText;
}

bool IsYear(std::string_view text) {
  return text.size() == 4 && text >= "1800" && text <= "2100" && std::ranges::all_of(text, IsDigit);
}

bool SaysMissing(std::string_view text) { return IsNullWord(text) || AsciiLower(text) == "n/a"; }

/// The first rows of a file. Those of the later half show what the table's body is like.
class RowSample {
 public:
  explicit RowSample(std::span<const CellRow> rows) : rows_(rows) {
    for (size_t i = 0; i < rows.size(); ++i) {
      std::ranges::transform(rows[i], std::back_inserter(kinds_.emplace_back()), KindOfCell);
      if (Filled(i) > 0) present_.push_back(i);
    }
    if (present_.empty()) return;
    const auto later = std::span(present_).subspan(present_.size() / 2);
    // A bad row must not make the table so wide that its header looks like a title.
    std::vector<size_t> sizes;
    for (const size_t row : later) sizes.push_back(rows[row].size());
    std::ranges::sort(sizes);
    std::vector<std::array<size_t, 5>> counts(sizes[(sizes.size() - 1) / 2]);
    for (const size_t row : later) {
      for (size_t i = 0; i < counts.size(); ++i) {
        counts[i][static_cast<size_t>(At(row, i))] += At(row, i) != CellKind::kBlank;
      }
    }
    for (const auto& count : counts) {
      body_.push_back(static_cast<CellKind>(std::ranges::max_element(count) - count.begin()));
      width_ += body_.back() != CellKind::kBlank;
    }
  }

  const std::vector<size_t>& present() const { return present_; }
  bool has_typed_column() const { return std::ranges::any_of(body_, IsTyped); }

  /// Whether it names every column, except perhaps the first, where pandas and R put an index.
  bool IsFull(size_t row) const {
    for (size_t i = width_ > 1 ? 1 : 0; i < body_.size(); ++i) {
      if (body_[i] != CellKind::kBlank && At(row, i) == CellKind::kBlank) return false;
    }
    return true;
  }

  bool IsTitle(size_t row) const {
    if (width_ < 2) return false;
    const auto first =
        std::ranges::find_if(kinds_[row], [](CellKind kind) { return kind != CellKind::kBlank; }) -
        kinds_[row].begin();
    const std::string& label = rows_[row][first];
    const auto labels = std::ranges::count_if(
        rows_[row], [](const std::string& cell) { return cell.ends_with(':'); });
    if (label.ends_with(':') && labels == 1 && Filled(row) <= 2) return true;
    if (label.starts_with("# ") && rows_[row].size() < width_) return true;
    return kinds_[row][first] == CellKind::kText && 2 * Filled(row) <= width_ && !IsFull(row);
  }

  /// Whether it can hardly be anything but the header: all words, and over typed columns.
  bool IsClearHeader(size_t row) const {
    return has_typed_column() && IsFull(row) && std::ranges::none_of(kinds_[row], IsTyped) &&
           std::ranges::none_of(rows_[row], SaysMissing);
  }

  /// Whether it has the body's kinds of values, and no word over a typed column.
  bool IsLikeBody(size_t row) const {
    const auto [alike, unlike] = Compare(row);
    return alike > 0 && unlike == 0;
  }

  /// How many of its values over typed columns are of their kind, and how many are not.
  std::pair<size_t, size_t> Compare(size_t row) const {
    size_t alike = 0;
    size_t unlike = 0;
    for (size_t i = 0; i < body_.size(); ++i) {
      if (!IsTyped(body_[i]) || At(row, i) == CellKind::kBlank) continue;
      if (!IsNullWord(rows_[row][i])) ++(At(row, i) == body_[i] ? alike : unlike);
    }
    return {alike, unlike};
  }

  /// How many of its numbers are years over other numbers, or 0 unless all are.
  size_t YearsOverNumbers(size_t row) const {
    const CellRow& last = rows_[present_.back()];
    size_t years = 0;
    for (size_t i = 0; i < kinds_[row].size(); ++i) {
      if (!IsTyped(kinds_[row][i])) continue;
      if (!IsYear(rows_[row][i]) || (i < last.size() && IsYear(last[i]))) return 0;
      ++years;
    }
    return years;
  }

  /// Whether it counts 0, 1, 2, as pandas names columns that have no names.
  bool CountsColumns(size_t row) const {
    const size_t skipped = At(row, 0) == CellKind::kBlank ? 1 : 0;
    for (size_t i = skipped; i < rows_[row].size(); ++i) {
      if (rows_[row][i] != std::to_string(i - skipped)) return false;
    }
    return rows_[row].size() > 1;
  }

  /// Whether it has only short words over typed columns, and nothing to speak of over the others.
  bool IsUnits(size_t row) const {
    size_t units = 0;
    for (size_t i = 0; i < std::min(body_.size(), rows_[row].size()); ++i) {
      const std::string& text = rows_[row][i];
      if (IsTyped(At(row, i)) || SaysMissing(text)) return false;
      if (text.empty() || text == "-" || text.starts_with('[') || text.starts_with('(')) {
        units += IsTyped(body_[i]) && text.size() > 1;
      } else if (IsTyped(body_[i]) && text.size() <= 12) {
        ++units;
      } else {
        return false;
      }
    }
    return units > 0 && width_ > 1;
  }

  size_t Filled(size_t row) const {
    return kinds_[row].size() - std::ranges::count(kinds_[row], CellKind::kBlank);
  }

 private:
  static bool IsTyped(CellKind kind) { return kind > CellKind::kText; }
  CellKind At(size_t row, size_t column) const {
    return column < kinds_[row].size() ? kinds_[row][column] : CellKind::kBlank;
  }

  std::span<const CellRow> rows_;
  std::vector<std::vector<CellKind>> kinds_;
  /// The rows that are not blank.
  std::vector<size_t> present_;
  /// Each column's most common kind.
  std::vector<CellKind> body_;
  /// How many columns have values.
  size_t width_ = 0;
};

/// The place in `sample.present()` of the first row that belongs to the table.
size_t SkipTitles(const RowSample& sample) {
  constexpr size_t kMostTitles = 50;
  const std::vector<size_t>& rows = sample.present();
  size_t at = 0;
  while (at < rows.size() && sample.IsTitle(rows[at])) ++at;
  if (at == rows.size() || at > kMostTitles) return 0;
  if (sample.IsClearHeader(rows[at])) return at;
  // Pairs of a key and a value end at a blank row, and names of groups leave gaps.
  for (size_t next = at + 1; next + 1 < std::min(rows.size(), kMostTitles); ++next) {
    const bool after_blank = rows[next] > rows[next - 1] + 1;
    const bool after_groups = next == at + 1 && !sample.IsFull(rows[at]);
    if ((after_blank || after_groups) && sample.IsClearHeader(rows[next]) &&
        !sample.IsUnits(rows[next]) && sample.IsLikeBody(rows[next + 1])) {
      return next;
    }
    if (sample.Filled(rows[next]) > 2) break;
  }
  return at;
}

std::string LooseName(std::string_view name) {
  std::string loose = FoldName(name);
  std::erase_if(loose, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return loose;
}

}  // namespace

TableStart FindTableStart(std::span<const CellRow> rows, std::optional<bool> has_header) {
  const RowSample sample(rows);
  const std::vector<size_t>& present = sample.present();
  TableStart start = {.has_typed_column = sample.has_typed_column()};
  if (present.empty() || has_header == false) return start;
  size_t at = SkipTitles(sample);
  const size_t first = present[at];
  const auto [alike, unlike] = sample.Compare(first);
  const size_t years = sample.YearsOverNumbers(first);
  const bool counts = sample.CountsColumns(first);
  if (alike > unlike && years < 2 && !(counts && rows[first][0].empty())) {
    if (unlike == 0 && years == 0 && at > 0 && (has_header || present[at - 1] + 1 == first)) {
      // What seemed a title is a header with gaps.
      --at;
    } else if (!has_header) {
      start.doubtful = unlike > 0 || years == 1 || counts;
      start.data = first;
      return start;
    }
  }
  start.header = present[at];
  start.data = present[at] + 1;
  if (at + 2 < present.size() && sample.IsUnits(present[at + 1])) start.units = present[at + 1];
  return start;
}

bool IsTotalsRow(const CellRow& row) {
  constexpr auto kLabels = std::to_array<std::string_view>(
      {"total", "totals", "grand total", "sum", "summe", "gesamt", "totaal", "totale", "totaux"});
  size_t labels = 0;
  size_t numbers = 0;
  for (const std::string& cell : row) {
    const CellKind kind = KindOfCell(cell);
    if (kind == CellKind::kBlank) continue;
    if (kind == CellKind::kNumber) {
      ++numbers;
      continue;
    }
    std::string word = AsciiLower(TrimSpaces(cell));
    if (word.ends_with(':')) word.pop_back();
    if (std::ranges::find(kLabels, word) == kLabels.end()) return false;
    ++labels;
  }
  return labels == 1 && numbers > 0;
}

std::string PositionalName(size_t index) { return fmt::format("_c{}", index); }

std::vector<std::string> ColumnNames(const CellRow& header) {
  std::vector<std::string> names;
  std::set<std::string> given;
  for (const std::string& cell : header) {
    std::string& name = names.emplace_back();
    for (std::string_view rest = TrimSpaces(cell); !rest.empty();) {
      const std::string_view trimmed = TrimSpaces(rest);
      name += trimmed.size() < rest.size() ? ' ' : rest.front();
      rest = trimmed.size() < rest.size() ? trimmed : rest.substr(1);
    }
    if (name.empty()) name = PositionalName(names.size() - 1);
    given.insert(FoldName(name));
  }
  std::map<std::string, size_t> uses;
  for (std::string& name : names) {
    size_t& number = uses[FoldName(name)];
    if (++number == 1) continue;
    while (!given.insert(FoldName(fmt::format("{}_{}", name, number))).second) ++number;
    name = fmt::format("{}_{}", name, number);
  }
  return names;
}

std::vector<std::optional<size_t>> MatchColumns(std::span<const std::string> names,
                                                std::span<const sql::Field> columns) {
  std::vector<std::optional<size_t>> matches(names.size());
  std::vector<bool> taken(columns.size());
  for (const auto key : {FoldName, LooseName}) {
    std::multimap<std::string, size_t> open;
    for (size_t i = 0; i < columns.size(); ++i) {
      if (!taken[i]) open.emplace(key(columns[i].name), i);
    }
    for (size_t i = 0; i < names.size(); ++i) {
      const std::string name = key(names[i]);
      if (matches[i] || open.count(name) != 1) continue;
      matches[i] = open.extract(name).mapped();
      taken[*matches[i]] = true;
    }
  }
  return matches;
}

std::string ConfirmHeader(const CellRow& header, std::span<const sql::Field> columns,
                          std::string_view place) {
  const std::vector<std::optional<size_t>> matches = MatchColumns(header, columns);
  for (size_t i = 0; i < std::min(header.size(), columns.size()); ++i) {
    const bool is_word = KindOfCell(header[i]) == CellKind::kText && !SaysMissing(header[i]);
    if (matches[i] || (is_word && !columns[i].type.is(sql::TypeKind::kString))) {
      return fmt::format("{}: the first row is taken for a header, and is left out.", place);
    }
  }
  Fail(ErrorCode::kInvalidArgument,
       "{}: the first row may be the header, or data. Set the option header to true or false.",
       place);
}

}  // namespace tarn::files
