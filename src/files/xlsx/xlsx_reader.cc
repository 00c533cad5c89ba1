#include <arrow/record_batch.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "engine/arrow_types.h"
#include "files/format.h"
#include "files/text/column_builder.h"
#include "files/text/column_profile.h"
#include "files/text/noted_stream.h"
#include "files/xlsx/sheet_choice.h"
#include "files/xlsx/sheet_table.h"

namespace tarn::files {
namespace {

/// For each column of a sheet. Typed text may be in any notation, and the other cells are in one.
struct SheetProfile {
  /// Takes all of the table's rows.
  SheetProfile(SheetTable& table, const XlsxOptions& options) {
    Widen(table.end_column());
    while (const std::optional<SheetRow> row = table.Next()) {
      Widen(row->cells.size());
      for (size_t i = 0; i < row->cells.size(); ++i) {
        const Cell& cell = row->cells[i];
        if (cell.is(Cell::Kind::kBlank)) continue;
        if (cell.is(Cell::Kind::kCode) || !options.infers_types) {
          stored[i].AddText();
        } else if (cell.is_text()) {
          typed[i].Add(cell.text, options.typed);
        } else {
          stored[i].Add(cell.text, options.stored);
        }
        if (!cell.is(Cell::Kind::kLabel)) only_labels[i] = false;
      }
    }
  }

  void Widen(size_t width) {
    if (width <= typed.size()) return;
    typed.resize(width);
    stored.resize(width);
    only_labels.resize(width, true);
  }

  std::vector<ColumnProfile> typed;
  std::vector<ColumnProfile> stored;
  std::vector<bool> only_labels;
};

void InferSheet(const InputFile& file, const ReadOptions& read, const XlsxOptions& options,
                InferredColumns& columns) {
  const Workbook book(file, read);
  std::vector<std::string> notes;
  SheetTable table(book, ChooseSheet(book, options.sheet, notes), options);
  SheetProfile profile(table, options);
  notes.insert(notes.end(), table.notes().begin(), table.notes().end());
  for (std::string& note : notes) columns.AddNote(std::move(note));
  std::vector<std::string> names;
  std::vector<ColumnProfile> typed;
  std::vector<ColumnProfile> stored;
  for (size_t i = 0; i < profile.typed.size(); ++i) {
    const bool has_text = profile.typed[i].has_values();
    if (!has_text && !profile.stored[i].has_values() && !table.is_named(i)) continue;
    if (has_text && profile.only_labels[i]) {
      profile.typed[i] = {};
      profile.typed[i].AddText();
    }
    names.push_back(table.Name(i));
    typed.push_back(std::move(profile.typed[i]));
    stored.push_back(std::move(profile.stored[i]));
  }
  columns.AddFile(table.place(), names, std::move(stored), options.stored, /*commas_likely=*/false);
  columns.AddFile(table.place(), names, std::move(typed), options.typed, /*commas_likely=*/false);
}

/// As a sheet shows it: 0.1 + 0.2 is 0.3.
std::string InFifteenDigits(std::string_view number) {
  double value = 0;
  std::from_chars(number.data(), number.data() + number.size(), value);
  return fmt::format("{:.15g}", value);
}

class XlsxStream : public NotedStream {
 public:
  XlsxStream(const InputFile& file, const std::vector<sql::Field>& columns,
             const std::vector<size_t>& wanted, const ReadOptions& options)
      : options_(XlsxOptions::From(options)),
        refuses_others_(options.detect),
        book_(file, options),
        sheet_(ChooseSheet(book_, options_.sheet, notes_)),
        table_(book_, sheet_, options_) {
    const std::vector<std::optional<size_t>> matches = Match(columns);
    if (options_.by_position && !options_.header && table_.has_header()) {
      CellRow header(columns.size());
      for (size_t i = 0; i < std::min(matches.size(), table_.header().size()); ++i) {
        if (matches[i]) header[*matches[i]] = table_.header()[i];
      }
      notes_.push_back(ConfirmHeader(header, columns, table_.place()));
    }
    for (const std::optional<size_t>& match : matches) is_placed_.push_back(match.has_value());
    std::vector<sql::Field> fields;
    for (const size_t index : wanted) {
      const auto match = std::ranges::find(matches, std::optional(index));
      fields.push_back(columns[index]);
      columns_.push_back({.cell = match == matches.end() ? SIZE_MAX : match - matches.begin(),
                          .is_numeric = columns[index].type.is_numeric(),
                          .builder = {columns[index], options_.stored},
                          .typed = options_.typed});
    }
    schema_ = engine::ToArrowSchema(fields);
  }

  std::shared_ptr<arrow::RecordBatch> Next() override {
    constexpr size_t kBatchBytes = 8 << 20;
    int64_t count = 0;
    for (size_t bytes = 0; bytes < kBatchBytes; ++count) {
      const std::optional<SheetRow> row = table_.Next();
      if (!row) break;
      if (refuses_others_) RequirePlaces(*row);
      for (Column& column : columns_) Append(*row, column);
      bytes += row->bytes + 16 * columns_.size();
    }
    if (count == 0) return nullptr;
    arrow::ArrayVector arrays;
    for (Column& column : columns_) arrays.push_back(column.builder.Finish());
    return arrow::RecordBatch::Make(schema_, count, std::move(arrays));
  }

  std::vector<std::string> Notes() const override {
    std::vector<std::string> notes = notes_;
    notes.insert(notes.end(), table_.notes().begin(), table_.notes().end());
    return notes;
  }

 private:
  struct Column {
    size_t cell;
    bool is_numeric;
    ColumnBuilder builder;
    Notation typed;
    /// Which notation the builder has.
    bool takes_typed = false;
  };

  /// For each column of the sheet, the index of the table's.
  std::vector<std::optional<size_t>> Match(const std::vector<sql::Field>& columns) const {
    std::vector<std::string> names;
    // Columns without a name may lie anywhere.
    const bool has_unnamed = std::ranges::any_of(
        columns, [](const sql::Field& column) { return column.name.starts_with("_c"); });
    const size_t width = has_unnamed ? kMostSheetColumns : table_.end_column();
    names.reserve(width);
    for (size_t i = 0; i < width; ++i) names.push_back(table_.Name(i));
    std::vector<std::optional<size_t>> matches = MatchColumns(names, columns);
    if (table_.end_column() == 0) return matches;
    if (options_.by_position || (!table_.has_header() && !matches[table_.first_column()])) {
      return MatchByPosition(columns.size());
    }
    for (size_t i = 0; refuses_others_ && i < table_.end_column(); ++i) {
      if (matches[i] || !table_.is_named(i)) continue;
      const bool none_match =
          std::ranges::count(matches, std::optional<size_t>()) == std::ssize(matches);
      Fail(ErrorCode::kColumnNotFound, "{} has a column {}, which the table lacks.{}",
           table_.place(), QuoteValue(names[i]),
           none_match ? " If the sheet has no header, set the option header to false. To go by "
                        "position, set enforceschema to true."
                      : "");
    }
    return matches;
  }

  std::vector<std::optional<size_t>> MatchByPosition(size_t count) const {
    const size_t width = table_.end_column() - table_.first_column();
    if (width != count && table_.end_column() != count) {
      Fail(ErrorCode::kColumnNotFound,
           "{} has {} columns for the table's {}, and they are not matched by name.",
           table_.place(), width, count);
    }
    std::vector<std::optional<size_t>> matches(table_.end_column() - count);
    for (size_t i = 0; i < count; ++i) matches.emplace_back(i);
    return matches;
  }

  void RequirePlaces(const SheetRow& row) const {
    for (size_t i = 0; i < row.cells.size(); ++i) {
      if ((i < is_placed_.size() && is_placed_[i]) || row[i].is(Cell::Kind::kBlank)) continue;
      Fail(ErrorCode::kColumnNotFound, "{}: the table has no column for {}.", table_.Place(row, i),
           QuoteValue(row[i].text));
    }
  }

  void Append(const SheetRow& row, Column& column) {
    const Cell& cell = row[column.cell];
    ColumnBuilder& builder = column.builder;
    if (cell.is(Cell::Kind::kBlank)) {
      if (builder.AppendNull() != Fit::kFits) builder.Reject(Fit::kMisfit, "", table_.Place(row));
      return;
    }
    // A number such as 20240131 is a date only by the user's pattern.
    const bool is_number = cell.is(Cell::Kind::kNumber);
    const bool is_typed = cell.is_text() || (is_number && !column.is_numeric);
    if (std::exchange(column.takes_typed, is_typed) != is_typed) {
      builder.set_notation(is_typed ? column.typed : options_.stored);
    }
    Fit fit = builder.Append(cell.text);
    if (fit == Fit::kAmbiguous) {
      column.typed = SettledNotations().at(column.cell);
      builder.set_notation(column.typed);
      fit = builder.Append(cell.text);
    } else if (fit == Fit::kMisfit && is_number && cell.text.find('.') != std::string::npos) {
      fit = builder.Append(InFifteenDigits(cell.text));
    }
    if (fit != Fit::kFits) builder.Reject(fit, cell.text, table_.Place(row, column.cell));
  }

  /// Another cell, anywhere on the sheet, may settle an ambiguous one.
  const std::vector<Notation>& SettledNotations() {
    if (settled_.empty()) {
      XlsxOptions options = options_;
      options.infers_types = true;
      SheetTable again(book_, sheet_, options);
      settled_ = SettleNotations(SheetProfile(again, options).typed, options.typed,
                                 /*commas_likely=*/false);
    }
    return settled_;
  }

  XlsxOptions options_;
  bool refuses_others_;
  Workbook book_;
  std::vector<std::string> notes_;
  const Sheet& sheet_;
  SheetTable table_;
  std::vector<bool> is_placed_;
  std::vector<Column> columns_;
  std::shared_ptr<arrow::Schema> schema_;
  std::vector<Notation> settled_;
};

class XlsxFormatReader : public FormatReader {
 public:
  Inference Infer(std::span<const InputFile> files, const ReadOptions& options) const override {
    const XlsxOptions xlsx = XlsxOptions::From(options);
    InferredColumns columns;
    for (const InputFile& file : files) InferSheet(file, options, xlsx, columns);
    return columns.Finish();
  }

  std::unique_ptr<engine::BatchStream> Read(const InputFile& file,
                                            const std::vector<sql::Field>& columns,
                                            const std::vector<size_t>& wanted,
                                            const ReadOptions& options) const override {
    return std::make_unique<XlsxStream>(file, columns, wanted, options);
  }
};

}  // namespace

const FormatReader& XlsxReader() {
  static const XlsxFormatReader reader;
  return reader;
}

}  // namespace tarn::files
