#include "files/xlsx/sheet_choice.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "files/text/notation.h"
#include "files/xlsx/sheet_rows.h"

namespace tarn::files {
namespace {

bool IsNotesSheet(const Workbook& book, const Sheet& sheet) {
  constexpr size_t kMostLines = 30;
  constexpr auto kNames = std::to_array<std::string_view>(
      {"about", "cover", "help", "info", "instructions", "notes", "read me", "readme"});
  if (std::ranges::count(kNames, AsciiLower(TrimSpaces(sheet.name))) == 0) return false;
  SheetRows rows(book, sheet);
  for (size_t count = 0; count <= kMostLines; ++count) {
    const std::optional<SheetRow> row = rows.Next();
    if (!row) return true;
    if (row->filled() > 1 || !row->cells.back().is_text()) return false;
  }
  return false;
}

std::string ListSheets(const std::vector<const Sheet*>& sheets) {
  constexpr size_t kMostListed = 30;
  std::vector<std::string> names;
  for (const Sheet* sheet : sheets) {
    if (names.size() == kMostListed) return Join(names, ", ") + " and more";
    names.push_back(QuoteValue(sheet->name) + (sheet->is_hidden ? " (hidden)" : ""));
  }
  return Join(names, ", ");
}

const Sheet& NamedSheet(const Workbook& book, const std::string& wanted) {
  std::vector<const Sheet*> all;
  for (const Sheet& sheet : book.sheets()) {
    if (SameName(sheet.name, wanted)) return sheet;
    all.push_back(&sheet);
  }
  for (const Sheet* sheet : all) {
    if (SameName(TrimSpaces(sheet->name), wanted)) return *sheet;
  }
  const size_t number = ParseIndex(wanted).value_or(0);
  if (number >= 1 && number <= all.size()) return *all[number - 1];
  Fail(ErrorCode::kInvalidArgument, "{} has no sheet {}. It has {}.", book.package().name(),
       QuoteValue(wanted), ListSheets(all));
}

}  // namespace

const Sheet& ChooseSheet(const Workbook& book, const std::optional<std::string>& wanted,
                         std::vector<std::string>& notes) {
  const std::string& file = book.package().name();
  if (book.sheets().empty()) Fail(ErrorCode::kInvalidArgument, "{} has no sheet of cells.", file);
  if (wanted) return NamedSheet(book, *wanted);
  if (book.sheets().size() == 1) return book.sheets().front();
  std::vector<const Sheet*> filled;
  std::vector<const Sheet*> tables;
  for (const Sheet& sheet : book.sheets()) {
    if (!SheetRows(book, sheet).Next()) continue;
    filled.push_back(&sheet);
    if (!IsNotesSheet(book, sheet)) tables.push_back(&sheet);
  }
  if (filled.size() <= 1) return filled.empty() ? book.sheets().front() : *filled.front();
  if (tables.size() != 1) {
    Fail(ErrorCode::kInvalidArgument,
         "{} has several sheets with data: {}. Set the option sheet to the one to read.", file,
         ListSheets(filled));
  }
  std::erase(filled, tables.front());
  notes.push_back(fmt::format("The sheet is {}. Left out, as only a few lines of notes: {}.",
                              QuoteValue(tables.front()->name), ListSheets(filled)));
  return *tables.front();
}

}  // namespace tarn::files
