// CSV that a table with the same options reads back.

#include <arrow/array/array_base.h>

#include <utility>

#include "files/csv/csv_options.h"
#include "files/text/options.h"
#include "files/write/text_encoding.h"
#include "files/write/value_text.h"

namespace tarn::files {
namespace {

/// Whether, within quotes, Spark would take one for an escape.
bool HasEscapingBackslash(std::string_view cell, char quote) {
  for (size_t at = cell.find('\\'); at != cell.npos; at = cell.find('\\', at + 1)) {
    if (at + 1 == cell.size() || cell[at + 1] == '\\' || cell[at + 1] == quote) return true;
  }
  return false;
}

class CsvSpeller {
 public:
  CsvSpeller(std::vector<sql::Field> columns, const CsvOptions& csv, bool quotes_all,
             bool unambiguous)
      : columns_(std::move(columns)),
        dialect_(csv.dialect),
        empty_is_null_(csv.empty_is_null),
        quotes_all_(quotes_all),
        unambiguous_(unambiguous),
        special_("\r\n" + dialect_.delimiter) {
    if (dialect_.quote) special_ += *dialect_.quote;
    // Outside quotes, Spark and Tarn take it as it is, but some other readers do not.
    if (dialect_.escape && !(dialect_.quote && unambiguous_)) special_ += *dialect_.escape;
    if (dialect_.null_text.find_first_of("\r\n") != std::string::npos ||
        dialect_.null_text.find(dialect_.delimiter) != std::string::npos ||
        (dialect_.quote && dialect_.null_text.starts_with(*dialect_.quote)) ||
        (dialect_.comment && dialect_.null_text.starts_with(*dialect_.comment))) {
      Fail(ErrorCode::kInvalidArgument, "The option nullvalue must be text that needs no quotes.");
    }
  }

  std::string Heading() const {
    std::string line;
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (i > 0) line += dialect_.delimiter;
      const size_t start = line.size();
      line += columns_[i].name;
      Protect(i, start, line);
    }
    return line + '\n';
  }

  void operator()(const arrow::ArrayVector& values, int64_t row, std::string& out) const {
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (i > 0) out += dialect_.delimiter;
      if (values[i]->IsNull(row)) {
        AppendNull(columns_[i], out);
        continue;
      }
      const size_t start = out.size();
      AppendValueText(*values[i], row, columns_[i].type, columns_[i].name, out);
      Protect(i, start, out);
    }
  }

 private:
  [[noreturn]] static void Refuse(const sql::Field& column, std::string_view what,
                                  std::string_view option) {
    Fail(ErrorCode::kInvalidArgument,
         "Column {} holds {}, which would not be read back from these CSV files. Set the option "
         "{}, or use another format.",
         column.name, what, option);
  }

  void AppendNull(const sql::Field& column, std::string& out) const {
    out += dialect_.null_text;
    if (!dialect_.null_text.empty()) return;
    const bool is_text = column.type.is(sql::TypeKind::kString);
    if (is_text && !empty_is_null_) Refuse(column, "NULL", "nullvalue");
    if (columns_.size() > 1) return;
    // Most readers skip an empty line.
    if (is_text || !dialect_.quote) Refuse(column, "NULL", "nullvalue");
    out.append(2, *dialect_.quote);
  }

  /// Whether a line that starts so may be taken for a comment, a byte-order mark or compression.
  bool MisleadsAtStart(std::string_view text) const {
    return (dialect_.comment && text.starts_with(*dialect_.comment)) ||
           text.starts_with("\xEF\xBB\xBF") || text.starts_with("BZh") || text.starts_with("sep=");
  }

  /// Quotes or escapes the cell from `start` on, if it needs that.
  void Protect(size_t index, size_t start, std::string& out) const {
    const sql::Field& column = columns_[index];
    const std::string_view cell = std::string_view(out).substr(start);
    const bool seems_null =
        cell.empty() ? empty_is_null_ || columns_.size() == 1 : cell == dialect_.null_text;
    if (seems_null && !(dialect_.quote && column.type.is(sql::TypeKind::kString))) {
      Refuse(column, "a value that is spelt like NULL", cell.empty() ? "quote" : "nullvalue");
    }
    if (!dialect_.quote) return Escape(column, start, out);
    const auto is_blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
    if (!quotes_all_ && !cell.empty() && !seems_null && !is_blank(cell.front()) &&
        !is_blank(cell.back()) && cell.find_first_of(special_) == std::string_view::npos &&
        (index != 0 || !MisleadsAtStart(cell))) {
      return;
    }
    const char quote = *dialect_.quote;
    if (unambiguous_ && !dialect_.escape && HasEscapingBackslash(cell, quote)) {
      Fail(ErrorCode::kInvalidArgument,
           "Column {} holds a backslash that CSV readers take in different ways. Set the option "
           "escape, here and when reading the files: to '' as in RFC 4180, or to a backslash as in "
           "Spark.",
           column.name);
    }
    std::string quoted(1, quote);
    for (const char c : cell) {
      if (c == quote || c == dialect_.escape) quoted += dialect_.escape.value_or(quote);
      quoted += c;
    }
    out.replace(start, std::string::npos, quoted + quote);
  }

  void Escape(const sql::Field& column, size_t start, std::string& out) const {
    const std::string_view cell = std::string_view(out).substr(start);
    const auto is_padded = [&](bool trims, bool at_start) {
      return trims && !cell.empty() &&
             static_cast<unsigned char>(at_start ? cell.front() : cell.back()) <= ' ';
    };
    if (cell.find_first_of("\r\n") != std::string_view::npos)
      Refuse(column, "a line break", "quote");
    if (is_padded(dialect_.trims_start, true) || is_padded(dialect_.trims_end, false)) {
      Refuse(column, "a value with blanks around it", "quote");
    }
    if (&column == columns_.data() && dialect_.comment && cell.starts_with(*dialect_.comment)) {
      Refuse(column, "a value that starts like a comment", "quote");
    }
    if (cell.find_first_of(special_) == std::string_view::npos) return;
    if (!dialect_.escape) Refuse(column, "the delimiter", "escape");
    std::string escaped;
    for (const char c : cell) {
      if (special_.find(c) != std::string::npos) escaped += *dialect_.escape;
      escaped += c;
    }
    out.replace(start, std::string::npos, escaped);
  }

  std::vector<sql::Field> columns_;
  CsvDialect dialect_;
  bool empty_is_null_;
  bool quotes_all_;
  /// For readers that were not told the escape. With one, a backslash alone brings no quotes. With
  /// none, a backslash that would pass for one is refused.
  bool unambiguous_;
  /// The characters that a cell cannot hold as they are.
  std::string special_;
};

}  // namespace

Encoding CsvEncoding(const std::vector<sql::Field>& columns, const FormatOptions& options) {
  for (const sql::Field& column : columns) {
    if (!column.type.is_nested() && !column.type.is(sql::TypeKind::kBinary)) continue;
    Fail(ErrorCode::kNotSupported,
         "CSV files cannot hold the {} of column {}. Turn it into a string, or use another format.",
         column.type, column.name);
  }
  FormatOptions for_reading = options;
  for_reading.erase("unambiguous");
  const CsvOptions csv = CsvOptions::From({.format = for_reading});
  const CsvSpeller speller(columns, csv, FlagOption(options, "quoteall").value_or(false),
                           FlagOption(options, "unambiguous").value_or(false));
  if (csv.header_rows.value_or(0) > 1 || csv.skip_rows.value_or(0) > 1 ||
      csv.skip_footer.value_or(0) > 0) {
    Fail(ErrorCode::kInvalidArgument,
         "CSV files cannot be written with a footer, or more than one line to skip.");
  }
  // As in Trino, a line that is to be skipped gets the columns' names.
  std::string heading = csv.skip_rows == size_t{1} ? speller.Heading() : "";
  if (csv.header == true) heading += speller.Heading();
  return TextEncoding(
      "csv", for_reading,
      {"allowshortrows", "comment", "delimiter", "emptyisnull", "enforceschema", "escape", "header",
       "headerrows", "ignoreleadingwhitespace", "ignoretrailingwhitespace", "inferschema",
       "multiline", "nullvalue", "quote", "quoteall", "sep", "skipfooter", "skiprows"},
      std::move(heading), speller);
}

}  // namespace tarn::files
