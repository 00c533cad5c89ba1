#include "query/definitions.h"

#include <algorithm>
#include <optional>

#include "query/alter_table.h"
#include "query/changes.h"
#include "query/view_comments.h"
#include "query/views.h"

namespace tarn::query {
namespace {

/// A temporary view hides the stored table of its name, which a statement must not hit unseen.
TableName ResolveStoredTable(const Context& context, const sql::ast::Name& name) {
  if (FindTemporaryView(context, name)) {
    Fail(ErrorCode::kInvalidArgument, name.position,
         "{} is a temporary view, not a table. Name a table that it hides with its database.",
         name.parts[0]);
  }
  return context.ResolveTable(name);
}

void DropAndPurge(const TableName& name) {
  const std::vector<storage::DeleteFailure> failures =
      name.catalog->PurgeTable(name.database, name.table);
  if (failures.empty()) return;
  constexpr size_t kMostShown = 5;
  std::string causes;
  for (size_t i = 0; i < std::min(failures.size(), kMostShown); ++i) {
    causes += " " + failures[i].message;
  }
  if (failures.size() > kMostShown) {
    causes += fmt::format(" There are {} more.", failures.size() - kMostShown);
  }
  Fail(failures.front().code,
       "The table {}.{}.{} was dropped, but not all its files were deleted.{}",
       name.catalog->name(), name.database, name.table, causes);
}

}  // namespace

Result Run(const Context& context, const sql::ast::CreateDatabase& create) {
  const DatabaseName name = context.ResolveDatabase(create.name);
  return Change(create.name, create.if_not_exists, {ErrorCode::kAlreadyExists}, [&] {
    name.catalog->CreateDatabase(name.database,
                                 {create.properties.begin(), create.properties.end()});
  });
}

Result Run(const Context& context, const sql::ast::AlterDatabase& alter) {
  const DatabaseName name = context.ResolveDatabase(alter.name);
  At(alter.name.position, [&] {
    name.catalog->ChangeDatabaseProperties(
        name.database, {alter.change.set.begin(), alter.change.set.end()}, alter.change.unset);
  });
  return {};
}

Result Run(const Context& context, const sql::ast::DropDatabase& drop) {
  const DatabaseName name = context.ResolveDatabase(drop.name);
  return Change(drop.name, drop.if_exists, {ErrorCode::kDatabaseNotFound}, [&] {
    using enum catalog::DropBehavior;
    name.catalog->DropDatabase(name.database, drop.cascade ? kCascade : kRestrict);
  });
}

Result Run(const Context& context, const sql::ast::AlterTable& alter) {
  const TableName name = ResolveStoredTable(context, alter.name);
  return Change(alter.name, alter.if_exists, kMissingTable, [&] {
    if (CommentOnView(name, alter)) return;
    AlterTable(context, name.catalog->LoadTable(name.database, name.table), alter.changes);
  });
}

Result Run(const Context& context, const sql::ast::DropTable& drop) {
  const TableName name = ResolveStoredTable(context, drop.name);
  return Change(drop.name, drop.if_exists, kMissingTable, [&] {
    if (drop.purge) {
      DropAndPurge(name);
    } else {
      name.catalog->DropTable(name.database, name.table);
    }
  });
}

Result Run(const Context& context, const sql::ast::Rename& rename) {
  if (rename.is_view) return RenameView(context, rename);
  const TableName from = ResolveStoredTable(context, rename.name);
  const TableName to = ResolveNewName(context, from, rename.new_name);
  return Change(rename.name, rename.if_exists, kMissingTable, [&] {
    from.catalog->RenameTable(from.database, from.table, to.database, to.table);
  });
}

}  // namespace tarn::query
