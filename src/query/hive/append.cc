#include "query/hive/append.h"

#include <arrow/record_batch.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "engine/iceberg_types.h"
#include "files/folder_writer.h"
#include "query/write_defaults.h"
#include "query/write_rows.h"

namespace tarn::query {
namespace {

void CheckPartitionClause(const sql::ast::Insert& insert, const sql::ResolvedTable& target,
                          const OpenFileTable& table) {
  for (const auto& [column, value] : insert.partition) {
    const std::string name = Join(column.parts, ".");
    bool found = false;
    const size_t count = table.columns.size();
    for (size_t i = count - table.files->partition_columns; i < count; ++i) {
      found |=
          IsKnownToInsert(target.restrictions.get(), i) && SameName(table.columns[i].name, name);
    }
    if (!found) {
      Fail(ErrorCode::kInvalidArgument, column.position,
           "PARTITION can name only the partition columns of {}, and {} is not one.",
           Join(target.name, "."), name);
    }
  }
}

}  // namespace

catalog::FileTable ForWriting(const Context& context, const catalog::FileTable& table,
                              std::string_view name) {
  if (!table.confine) {
    Fail(ErrorCode::kNotSupported,
         "{} is a Hive table of an outside catalog, which can only be read.", name);
  }
  catalog::FileTable target = table;
  if (table.external && !context.catalogs.principal().admin) {
    target.store =
        table.confine(context.catalogs.StoreFor(table.location, access::FileUse::kWrite));
  }
  return target;
}

AppendedFiles AppendFiles(const Context& context, engine::Plan plan,
                          const catalog::FileTable& target, std::vector<sql::Field> columns,
                          const std::vector<int>& order) {
  files::FolderWriter writer(target, std::move(columns), {WriteOptionsOf(context)});
  AppendedFiles appended;
  const auto rows = context.engine.Run(std::move(plan), context.control);
  while (auto batch = rows->Next()) {
    appended.rows += batch->num_rows();
    if (!order.empty()) batch = batch->SelectColumns(order).ValueOrDie();
    context.Writing([&] { writer.Write(*batch); });
  }
  for (files::WrittenFile& file : context.Writing([&] { return writer.Finish(); })) {
    appended.locations.push_back(std::move(file.location));
  }
  return appended;
}

Result InsertFiles(const Context& context, Planner& planner, const sql::ast::Insert& insert,
                   const sql::ResolvedTable& target) {
  const OpenFileTable& table = *planner.file_target();
  const catalog::FileTable files = At(insert.table.position, [&] {
    return ForWriting(context, *table.files, Join(target.name, "."));
  });
  CheckPartitionClause(insert, target, table);
  return {.affected_rows = AppendFiles(context, planner.Insert(insert, target), files,
                                       engine::ToSqlFields(table.columns))
                               .rows};
}

}  // namespace tarn::query
