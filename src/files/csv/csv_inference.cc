#include "files/csv/csv_inference.h"

#include <algorithm>
#include <utility>

#include "files/csv/chunk_results.h"
#include "files/csv/csv_rows.h"
#include "files/text/column_profile.h"

namespace tarn::files {
namespace {

bool MayHaveDecimalCommas(const CsvFile& file) { return file.csv().dialect.delimiter == ";"; }

std::vector<ColumnProfile> ProfileChunk(const CsvFile& file, CsvChunk& chunk,
                                        const Notation& notation) {
  std::vector<ColumnProfile> profiles(file.names().size());
  const bool infers_types = file.csv().infers_types;
  for (CsvRows rows(file, chunk, /*keeps_blank_lines=*/false); rows.Next();) {
    const std::span<const CsvCell> cells = rows.cells();
    const size_t count = std::min(cells.size(), profiles.size());
    for (size_t i = 0; i < count; ++i) {
      if (rows.IsNull(cells[i])) continue;
      if (infers_types) {
        profiles[i].Add(cells[i].text, notation);
      } else {
        profiles[i].AddText();
      }
    }
  }
  return profiles;
}

std::vector<ColumnProfile> ProfileFile(CsvFile& file, const Notation& notation) {
  std::vector<ColumnProfile> profiles(file.names().size());
  if (!file.csv().infers_types && !file.options().detect) return profiles;
  ChunkResults<std::vector<ColumnProfile>> results(
      file, [&](CsvChunk& chunk) { return ProfileChunk(file, chunk, notation); });
  while (const auto part = results.Next()) {
    for (size_t i = 0; i < profiles.size(); ++i) profiles[i].Merge((*part)[i]);
  }
  return profiles;
}

}  // namespace

Inference InferCsv(std::span<const InputFile> files, const ReadOptions& options) {
  // The options are checked even if there are no files.
  CsvOptions::From(options);
  const Notation notation = Notation::From(options);
  InferredColumns columns;
  bool header_is_guess = false;
  for (const InputFile& input : files) {
    CsvFile file(input, options);
    std::vector<ColumnProfile> all = ProfileFile(file, notation);
    for (std::string& note : file.Notes()) columns.AddNote(std::move(note));
    header_is_guess |= file.has_header() && !file.csv().header && !file.has_distinct_header();
    std::vector<std::string> names;
    std::vector<ColumnProfile> profiles;
    for (size_t i = 0; i < all.size(); ++i) {
      // Spreadsheets leave columns with neither a name nor values.
      if (options.detect && file.has_header() && file.first_row()[i].empty() &&
          !all[i].has_values()) {
        continue;
      }
      names.push_back(file.names()[i]);
      profiles.push_back(std::move(all[i]));
    }
    columns.AddFile(input.name, names, std::move(profiles), notation, MayHaveDecimalCommas(file));
  }
  Inference inference = columns.Finish();
  if (inference.columns.empty() && !files.empty()) {
    Fail(ErrorCode::kInvalidArgument, "{} is empty, so it has no columns.", files.front().name);
  }
  const auto is_text = [](const sql::Field& column) {
    return column.type.is(sql::TypeKind::kString);
  };
  if (header_is_guess && std::ranges::all_of(inference.columns, is_text)) {
    inference.notes.emplace_back(
        "All values are text, so the first row is taken for the header. If it is data, set the "
        "option header to false.");
  }
  return inference;
}

std::vector<Notation> NotationsOfSample(const CsvFile& file) {
  const Notation given = Notation::From(file.options());
  std::vector<ColumnProfile> profiles(file.names().size());
  for (const CellRow& row : file.sample()) {
    for (size_t i = 0; i < std::min(row.size(), profiles.size()); ++i) {
      if (row[i] != file.csv().dialect.null_text) profiles[i].Add(row[i], given);
    }
  }
  std::vector<Notation> notations;
  notations.reserve(profiles.size());
  for (const ColumnProfile& profile : profiles) notations.push_back(profile.Narrow(given));
  // This saves the most common kind of file a further pass for a value such as 1.234.
  if (!MayHaveDecimalCommas(file) && std::ranges::count(notations, '.', &Notation::decimal_mark) &&
      !std::ranges::count(notations, ',', &Notation::decimal_mark)) {
    for (Notation& notation : notations) notation.decimal_mark = '.';
  }
  return notations;
}

std::vector<Notation> NotationsOfAllRows(const CsvFile& file) {
  ReadOptions options = file.options();
  options.on_read = nullptr;
  options.format["inferschema"] = "true";
  const Notation given = Notation::From(options);
  CsvFile again(file.input(), options);
  return SettleNotations(ProfileFile(again, given), given, MayHaveDecimalCommas(file));
}

}  // namespace tarn::files
