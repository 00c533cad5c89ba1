#include <arrow/record_batch.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>
#include <utility>

#include "engine/arrow_types.h"
#include "files/csv/chunk_results.h"
#include "files/csv/csv_inference.h"
#include "files/csv/csv_rows.h"
#include "files/format.h"
#include "files/text/column_builder.h"
#include "files/text/header.h"
#include "files/text/noted_stream.h"

namespace tarn::files {
namespace {

/// For each cell of a row, the index of its column.
using CellColumns = std::vector<std::optional<size_t>>;

CellColumns CellsByPosition(size_t count) {
  CellColumns columns(count);
  std::iota(columns.begin(), columns.end(), size_t{0});
  return columns;
}

/// A load leaves nothing out, and guesses nothing.
CellColumns MatchForLoad(const CsvFile& file, const std::vector<sql::Field>& columns) {
  const std::vector<std::string>& names = file.names();
  CellColumns matches = MatchColumns(names, columns);
  const bool all_match = std::ranges::count(matches, std::optional<size_t>()) == 0;
  if (file.csv().by_position == true || (!file.has_header() && !all_match)) {
    if (!names.empty() && names.size() < columns.size() && !file.csv().allows_short_rows) {
      Fail(ErrorCode::kColumnNotFound,
           "{} has {} columns for the table's {}, and they are not matched by name. Set the option "
           "allowshortrows to true to fill the first ones.",
           file.input().name, names.size(), columns.size());
    }
    return CellsByPosition(columns.size());
  }
  for (size_t i = 0; i < names.size(); ++i) {
    if (matches[i] || file.first_row()[i].empty()) continue;
    const bool none_match =
        std::ranges::count(matches, std::optional<size_t>()) == std::ssize(names);
    Fail(ErrorCode::kColumnNotFound, "{} has a column {}, which the table lacks.{}",
         file.input().name, QuoteValue(names[i]),
         none_match ? " If the file has no header, set the option header to false. To go by "
                      "position, set enforceschema to true."
                    : " Add it with ALTER TABLE, or take it out of the file.");
  }
  return matches;
}

/// Spark goes by position even if there is a header, and tables rely on that to rename columns.
CellColumns MatchForTable(const CsvFile& file, const std::vector<sql::Field>& columns) {
  const std::optional<bool> by_position = file.csv().by_position;
  if (!file.has_header() || by_position == true) return CellsByPosition(columns.size());
  CellColumns matches = MatchColumns(file.names(), columns);
  if (by_position == false) return matches;
  if (std::ranges::count(matches, std::optional<size_t>()) == std::ssize(matches)) {
    return CellsByPosition(columns.size());
  }
  for (size_t i = 0; i < std::min(matches.size(), columns.size()); ++i) {
    if (matches[i] || std::ranges::count(matches, std::optional(i)) > 0) continue;
    Fail(ErrorCode::kColumnNotFound,
         "{} has another column in the place of {}. Set the option enforceschema to true to match "
         "columns by position, or to false to match them by name.",
         file.input().name, columns[i].name);
  }
  return matches;
}

class CsvStream : public NotedStream {
 public:
  CsvStream(const InputFile& input, const std::vector<sql::Field>& columns,
            const std::vector<size_t>& wanted, const ReadOptions& options)
      : file_(input, options), results_(file_, [this](CsvChunk& chunk) { return Parse(chunk); }) {
    const CellColumns matches =
        options.detect ? MatchForLoad(file_, columns) : MatchForTable(file_, columns);
    if (options.detect && file_.has_header() && !file_.csv().header &&
        file_.csv().by_position == true) {
      header_note_ = ConfirmHeader(file_.first_row(), columns, input.name);
    }
    const std::vector<Notation> notations = NotationsOfSample(file_);
    const Notation given = Notation::From(options);
    std::vector<sql::Field> fields;
    for (const size_t column : wanted) {
      const auto match = std::ranges::find(matches, std::optional(column));
      const size_t cell = match == matches.end() ? kNoCell : match - matches.begin();
      cells_.push_back(cell);
      fields.push_back(columns[column]);
      is_string_.push_back(columns[column].type.is(sql::TypeKind::kString));
      builders_.emplace_back(columns[column], cell < notations.size() ? notations[cell] : given);
    }
    schema_ = engine::ToArrowSchema(fields);
    for (size_t i = 0; options.detect && i < file_.names().size(); ++i) {
      if (i >= matches.size() || !matches[i]) unplaced_cells_.push_back(i);
    }
    // In a single column, a blank line is how a null is written.
    keeps_blank_lines_ = !options.detect && (!file_.csv().empty_is_null ||
                                             (columns.size() == 1 && file_.names().size() <= 1));
  }

  std::shared_ptr<arrow::RecordBatch> Next() override {
    while (const auto batch = results_.Next()) {
      if ((*batch)->num_rows() > 0) return *batch;
    }
    return nullptr;
  }

  std::vector<std::string> Notes() const override {
    std::vector<std::string> notes = file_.Notes();
    if (header_note_) notes.push_back(*header_note_);
    if (has_quoted_nulls_ && has_bare_nulls_ &&
        !file_.options().format.contains("quotedemptyisnull")) {
      notes.emplace_back(
          "Both \"\" and an empty cell are NULL. To keep \"\" as an empty string, set the option "
          "quotedemptyisnull to false.");
    }
    return notes;
  }

 private:
  static constexpr size_t kNoCell = SIZE_MAX;

  std::shared_ptr<arrow::RecordBatch> Parse(CsvChunk& chunk) {
    constexpr int64_t kRowsToMeasure = 256;
    std::vector<ColumnBuilder> builders = builders_;
    int64_t count = 0;
    for (CsvRows rows(file_, chunk, keeps_blank_lines_); rows.Next();) {
      const std::span<const CsvCell> cells = rows.cells();
      for (size_t i = 0; i < cells_.size(); ++i) {
        const size_t cell = cells_[i];
        const bool is_null = cell >= cells.size() || rows.IsNull(cells[cell]);
        const Fit fit = is_null ? builders[i].AppendNull() : builders[i].Append(cells[cell].text);
        if (fit != Fit::kFits) [[unlikely]] {
          Retry(builders[i], fit, rows, cell, is_null);
        }
        if (is_null && cell < cells.size() && cells[cell].text.empty() && is_string_[i]) {
          (cells[cell].quoted ? has_quoted_nulls_ : has_bare_nulls_)
              .store(true, std::memory_order_relaxed);
        }
      }
      for (const size_t cell : unplaced_cells_) RequireEmpty(rows, cell);
      if (++count == kRowsToMeasure) {
        const size_t read = cells.back().text.data() - chunk.text.data();
        const size_t times = chunk.text.size() * 9 / 8 / std::max<size_t>(read, 1) + 1;
        for (ColumnBuilder& builder : builders) {
          builder.Reserve(builder.size() * times, builder.text_bytes() * times);
        }
      }
    }
    arrow::ArrayVector arrays;
    for (ColumnBuilder& builder : builders) arrays.push_back(builder.Finish());
    return arrow::RecordBatch::Make(schema_, count, std::move(arrays));
  }

  /// Appends the value after all, or fails.
  void Retry(ColumnBuilder& builder, Fit fit, const CsvRows& rows, size_t index, bool is_null) {
    const CsvCell& cell = rows.cells()[std::min(index, rows.cells().size() - 1)];
    if (!is_null && cell.text == file_.csv().dialect.null_text) {
      is_null = true;
      fit = builder.AppendNull();
    } else if (fit == Fit::kAmbiguous) {
      builder.set_notation(SettledNotations().at(index));
      fit = builder.Append(cell.text);
    }
    if (fit != Fit::kFits) builder.Reject(fit, is_null ? "" : cell.text, rows.Place(cell));
  }

  const std::vector<Notation>& SettledNotations() {
    const std::scoped_lock lock(mutex_);
    if (!settled_) settled_ = NotationsOfAllRows(file_);
    return *settled_;
  }

  static void RequireEmpty(const CsvRows& rows, size_t index) {
    if (index >= rows.cells().size() || TrimSpaces(rows.cells()[index].text).empty()) return;
    const CsvCell& cell = rows.cells()[index];
    if (rows.IsNull(cell)) return;
    Fail(ErrorCode::kColumnNotFound, "{}, column {}: the table has no column for {}.",
         rows.Place(cell), index + 1, QuoteValue(cell.text));
  }

  CsvFile file_;
  std::optional<std::string> header_note_;
  std::shared_ptr<arrow::Schema> schema_;
  /// For each wanted column, the index of its cell, and an empty builder to copy.
  std::vector<size_t> cells_;
  std::vector<ColumnBuilder> builders_;
  std::vector<bool> is_string_;
  /// Whether a column of text has "" as a null, and an empty cell. With both, they may differ.
  std::atomic<bool> has_quoted_nulls_ = false;
  std::atomic<bool> has_bare_nulls_ = false;
  std::vector<size_t> unplaced_cells_;
  bool keeps_blank_lines_ = false;
  std::mutex mutex_;
  std::optional<std::vector<Notation>> settled_;
  /// Last, so that its work ends before what it uses.
  ChunkResults<std::shared_ptr<arrow::RecordBatch>> results_;
};

class CsvFormatReader : public FormatReader {
 public:
  Inference Infer(std::span<const InputFile> files, const ReadOptions& options) const override {
    return InferCsv(files, options);
  }

  std::unique_ptr<engine::BatchStream> Read(const InputFile& file,
                                            const std::vector<sql::Field>& columns,
                                            const std::vector<size_t>& wanted,
                                            const ReadOptions& options) const override {
    return std::make_unique<CsvStream>(file, columns, wanted, options);
  }
};

}  // namespace

const FormatReader& CsvReader() {
  static const CsvFormatReader reader;
  return reader;
}

}  // namespace tarn::files
