#include "query/view_comments.h"

#include <algorithm>
#include <optional>
#include <variant>

#include "base/clock.h"
#include "base/text.h"

namespace tarn::query {
namespace {

constexpr const char* kViewComment = "comment";

/// Empty to remove it. Nothing if `change` is not about the comment of the whole alone.
std::optional<std::string> NewComment(const sql::ast::TableChange& change) {
  const auto* properties = std::get_if<sql::ast::ChangeProperties>(&change);
  if (properties == nullptr || properties->set.size() + properties->unset.size() != 1) return {};
  if (properties->set.contains(kViewComment)) return properties->set.at(kViewComment);
  if (std::ranges::count(properties->unset, kViewComment) > 0) return "";
  return {};
}

const sql::ast::AlterColumn* AsColumnComment(const sql::ast::TableChange& change) {
  const auto* column = std::get_if<sql::ast::AlterColumn>(&change);
  const bool is_comment = column != nullptr && column->comment && !column->type &&
                          !column->nullable && !column->place && column->name.parts.size() == 1;
  return is_comment ? column : nullptr;
}

/// Columns belong to a version, so this adds one.
void CommentOnColumn(iceberg::ViewMetadata& view, const sql::ast::AlterColumn& change) {
  iceberg::ViewDefinition definition{view.schema().fields, view.QueryColumnNames(),
                                     view.version().query, view.properties};
  const std::string& name = change.name.parts[0];
  const auto column = std::ranges::find_if(
      definition.columns, [&](const iceberg::Field& field) { return SameName(field.name, name); });
  if (column == definition.columns.end()) {
    Fail(ErrorCode::kColumnNotFound, "Column {} does not exist in the view.", name);
  }
  if (column->doc == *change.comment) return;
  column->doc = *change.comment;
  iceberg::DefineView(view, definition, SystemClock().NowMillis());
}

}  // namespace

bool CommentOnView(const TableName& name, const sql::ast::AlterTable& alter) {
  if (alter.changes.size() != 1) return false;
  const std::optional<std::string> comment = NewComment(alter.changes[0]);
  const sql::ast::AlterColumn* column = AsColumnComment(alter.changes[0]);
  if ((!comment && column == nullptr) || !name.catalog->FindView(name.database, name.table)) {
    return false;
  }
  name.catalog->CommitView(name.database, name.table, [&](const iceberg::ViewMetadata& base) {
    iceberg::ViewMetadata next = base;
    if (column != nullptr) {
      CommentOnColumn(next, *column);
    } else if (comment->empty()) {
      next.properties.erase(kViewComment);
    } else {
      next.properties[kViewComment] = *comment;
    }
    return next == base ? std::nullopt : std::optional(std::move(next));
  });
  return true;
}

}  // namespace tarn::query
