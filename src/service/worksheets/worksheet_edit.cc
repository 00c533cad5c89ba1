#include "service/worksheets/worksheet_edit.h"

#include <ranges>

#include "base/field_error.h"
#include "metastore/objects.h"
#include "sql/dialect.h"

namespace tarn::service {
namespace {

constexpr size_t kMaxWorksheetSqlBytes = 512 << 10;
constexpr size_t kMaxWorksheetViewBytes = 16 << 10;
constexpr size_t kMaxWorksheetPathBytes = 1024;
constexpr size_t kMaxWorksheetCatalogBytes = 255;

void SetWithin(size_t most, std::string_view field, const std::optional<std::string>& given,
               std::string& value) {
  if (!given) return;
  if (given->size() > most) {
    FailInField(field, ErrorCode::kLimitExceeded,
                "The field {} of a worksheet may have at most {} bytes, not {}.", field, most,
                given->size());
  }
  value = *given;
}

void CheckWorksheetFolder(std::string_view path) {
  for (const auto level : std::views::split(path, '/')) {
    if (level.empty()) {
      Fail(ErrorCode::kInvalidArgument,
           "Write the folder like reports/daily, with one slash between two names.");
    }
    metastore::CheckName("folder", std::string_view(level.begin(), level.end()));
  }
}

}  // namespace

void WorksheetEdit::SetContent(metastore::Worksheet& sheet) const {
  if (name) sheet.name = *name;
  InField("name", [&] { metastore::CheckName("worksheet", sheet.name); });
  SetWithin(kMaxWorksheetPathBytes, "folder", folder, sheet.folder);
  InField("folder", [&] { CheckWorksheetFolder(sheet.folder); });
  if (dialect != nullptr) sheet.dialect = dialect->name;
  SetWithin(kMaxWorksheetSqlBytes, "sql", sql, sheet.sql);
  SetWithin(kMaxWorksheetCatalogBytes, "catalog", catalog, sheet.catalog);
  SetWithin(kMaxWorksheetPathBytes, "database", database, sheet.database);
  SetWithin(kMaxWorksheetViewBytes, "view", view, sheet.view);
}

}  // namespace tarn::service
