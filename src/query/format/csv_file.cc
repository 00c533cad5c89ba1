#include <arrow/array/array_base.h>
#include <arrow/record_batch.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <string_view>
#include <utility>

#include "query/format/result_file.h"
#include "query/format/values.h"

namespace tarn::query {
namespace {

/// Spreadsheets for East Asia take the full-width signs too.
bool StartsLikeFormula(std::string_view text) {
  constexpr std::u32string_view kSigns = U"=+-@\t\r\uFF1D\uFF0B\uFF0D\uFF20";
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  for (size_t at = 0; at < text.size();) {
    UChar32 c = 0;
    U8_NEXT_OR_FFFD(bytes, at, text.size(), c);  // NOLINT(bugprone-inc-dec-in-conditions)
    if (kSigns.find(static_cast<char32_t>(c)) != std::u32string_view::npos) return true;
    if (u_isgraph(c) != 0) return false;
  }
  return false;
}

void AppendCsvText(std::string_view text, std::string& out) {
  const bool needs_guard = StartsLikeFormula(text);
  // Some spreadsheets also split at semicolons and tabs.
  if (!needs_guard && !text.empty() && text.find_first_of(",\"\r\n;\t") == std::string_view::npos) {
    out += text;
    return;
  }
  out += needs_guard ? "\"'" : "\"";
  for (const char c : text) {
    if (c == '"') out += c;
    out += c;
  }
  out += '"';
}

class CsvPieces {
 public:
  CsvPieces(std::vector<sql::Field> columns, TimeZone zone,
            std::shared_ptr<engine::BatchStream> rows)
      : columns_(std::move(columns)), zone_(std::move(zone)), rows_(std::move(rows)) {}

  std::string operator()() {
    constexpr size_t kCsvPieceBytes = size_t{256} << 10;
    std::string out;
    if (!std::exchange(has_begun_, true)) {
      for (size_t i = 0; i < columns_.size(); ++i) {
        AppendCsvText(columns_[i].name, out);
        out += SeparatorAfter(i);
      }
    }
    while (rows_ && out.size() < kCsvPieceBytes) {
      if (batch_ && row_ < batch_->num_rows()) {
        AppendRow(batch_->columns(), row_++, out);
        continue;
      }
      row_ = 0;
      batch_ = rows_->Next();
      if (!batch_) rows_.reset();
    }
    return out;
  }

 private:
  std::string_view SeparatorAfter(size_t column) const {
    return column + 1 == columns_.size() ? "\r\n" : ",";
  }

  void AppendRow(const arrow::ArrayVector& arrays, int64_t row, std::string& out) {
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (!arrays[i]->IsNull(row)) {
        const sql::DataType& type = columns_[i].type;
        cell_.clear();
        AppendCellText(*arrays[i], row, type, zone_, cell_);
        if (type.is_numeric() && cell_ != "-Infinity") {
          out += cell_;
        } else {
          AppendCsvText(cell_, out);
        }
      }
      out += SeparatorAfter(i);
    }
  }

  std::vector<sql::Field> columns_;
  TimeZone zone_;
  /// Null once it has ended.
  std::shared_ptr<engine::BatchStream> rows_;
  std::shared_ptr<arrow::RecordBatch> batch_;
  int64_t row_ = 0;
  bool has_begun_ = false;
  std::string cell_;
};

}  // namespace

ResultFile MakeCsvFile(std::vector<sql::Field> columns, TimeZone zone,
                       std::shared_ptr<engine::BatchStream> rows) {
  return CsvPieces(std::move(columns), std::move(zone), std::move(rows));
}

}  // namespace tarn::query
