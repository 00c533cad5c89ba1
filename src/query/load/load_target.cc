#include "query/load/load_target.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "engine/iceberg_types.h"
#include "iceberg/commit/commit.h"
#include "iceberg/table_folder.h"
#include "query/time_travel.h"
#include "query/views.h"
#include "query/write_defaults.h"
#include "sql/printer/duckdb_printer.h"

namespace tarn::query {
namespace {

/// Gives the same rows, whatever name is asked for.
class OnlySource final : public sql::Tables {
 public:
  explicit OnlySource(const engine::Source& source) : source_(source) {}

  sql::ResolvedTable Resolve(const sql::ast::TableName& /*table*/,
                             const sql::View* /*inside*/) override {
    return {0, {source_.name()}, source_.columns()};
  }

 private:
  const engine::Source& source_;
};

sql::ast::QueryPtr SelectEverything(Position position) {
  namespace ast = sql::ast;
  ast::Select select{.items = {std::make_shared<const ast::Expr>(ast::Expr{position, ast::Star{}})},
                     .from = std::make_shared<const ast::Relation>(
                         ast::Relation{position, ast::TableName{{{"files"}, position}}})};
  return std::make_shared<const ast::Query>(
      ast::Query{.position = position, .body = std::move(select)});
}

sql::DataType WithoutVoid(const sql::DataType& type) {
  if (type.is(sql::TypeKind::kNull)) return sql::TypeKind::kString;
  if (!type.is_nested()) return type;
  std::vector<sql::Field> children = type.children();
  for (sql::Field& child : children) child.type = WithoutVoid(child.type);
  return sql::DataType::Nested(type.kind(), std::move(children));
}

bool NamesWhatExists(const Context& context, const sql::ast::Name& name) {
  if (FindTemporaryView(context, name)) return true;
  if (name.parts.size() > 1 && BranchOfSuffix(name.parts.back())) return true;
  const TableName resolved = context.ResolveTable(name);
  const auto table = resolved.catalog->FindTable(resolved.database, resolved.table);
  if (table && table->is_plain_files()) {
    Fail(ErrorCode::kNotSupported,
         "{} is a Hive-style table, which has no commits to load files in. Use INSERT with SELECT.",
         Join(table->name(), "."));
  }
  return table || FindView(context, name);
}

}  // namespace

LoadTarget::LoadTarget(const Context& context, sql::ast::Name name)
    : context_(context), name_(std::move(name)), is_new_(!NamesWhatExists(context, name_)) {
  if (is_new_) {
    // A missing database should not show only after the files have been read.
    const TableName resolved = context.ResolveTable(name_);
    resolved.catalog->LoadDatabase(resolved.database);
    return;
  }
  resolved_ = planner_.ResolveTarget(sql::ast::Insert{.table = name_});
  table_ = planner_.target().table();
  branch_ = planner_.target_branch();
  iceberg::CheckWritable(*table_, branch_);
  for (size_t i = 0; i < resolved_.columns.size() - sql::kRowIdColumns; ++i) {
    if (IsKnownToInsert(resolved_.restrictions.get(), i)) columns_.push_back(resolved_.columns[i]);
  }
}

void LoadTarget::Stage(const std::vector<sql::Field>& columns) {
  table_ = StageTableFor(context_.ResolveTable(name_), columns);
  columns_ = engine::ToSqlFields(table_->metadata().schema().fields);
  resolved_ = {.name = name_.parts, .columns = columns_};
  resolved_.columns.resize(columns_.size() + sql::kRowIdColumns);
}

bool LoadTarget::MayInsert(const std::string& column) const {
  const sql::Field* found = FindColumn(resolved_.columns, column);
  return found == nullptr || !resolved_.restrictions ||
         resolved_.restrictions->columns.at(found - resolved_.columns.data()).insertable;
}

bool LoadTarget::HasWriteDefaults() const {
  return std::ranges::any_of(
      iceberg::AllFields(table().metadata().schema()),
      [](const iceberg::FieldPath& path) { return !path.field->write_default.empty(); });
}

void LoadTarget::RefuseWriteDefaults(const std::vector<sql::Field>& given) const {
  sql::ast::Insert insert{.table = name_, .by_name = true};
  for (const sql::Field& column : given) insert.columns.push_back({{column.name}});
  query::RefuseWriteDefaults(planner_, insert);
}

engine::Plan LoadTarget::Insert(std::shared_ptr<engine::Source> source) const {
  OnlySource tables(*source);
  const sql::bound::Query rows = sql::BindInsert(
      {context_.dialect, context_.environment, tables},
      {.table = name_, .by_name = true, .query = SelectEverything(name_.position)}, resolved_);
  return {sql::PrintDuckDb(rows), {std::move(source)}, rows.columns};
}

const sql::Field* FindColumn(const std::vector<sql::Field>& columns, std::string_view name) {
  const auto found = std::ranges::find_if(
      columns, [&](const sql::Field& column) { return SameName(column.name, name); });
  return found == columns.end() ? nullptr : &*found;
}

iceberg::Table StageTableFor(const TableName& name, const std::vector<sql::Field>& columns,
                             const std::string& location) {
  std::vector<sql::Field> stored;
  stored.reserve(columns.size());
  for (const sql::Field& column : columns) {
    stored.push_back(
        {.name = column.name, .type = WithoutVoid(column.type), .comment = column.comment});
  }
  iceberg::Table staged = name.catalog->StageTable(name.database, name.table,
                                                   engine::ToIcebergFields(stored), {}, location);
  if (!location.empty()) iceberg::CheckFolderIsEmpty(*staged.store(), staged.metadata().location);
  return staged;
}

}  // namespace tarn::query
