// CREATE TABLE and REPLACE TABLE. The table is staged, its rows are written, and one commit makes
// both appear.

#include <optional>
#include <utility>

#include "engine/iceberg_types.h"
#include "iceberg/commit/commit.h"
#include "iceberg/evolution/property_update.h"
#include "iceberg/evolution/replacement.h"
#include "iceberg/table_folder.h"
#include "query/changes.h"
#include "query/definitions.h"
#include "query/hive/create.h"
#include "query/load/copied_files.h"
#include "query/planner.h"
#include "query/table_layout.h"
#include "query/write_rows.h"
#include "storage/location.h"

namespace tarn::query {
namespace {

using sql::ast::CreateMode;

struct Definition {
  std::vector<iceberg::Field> columns;
  iceberg::Layout layout;
  iceberg::Properties properties;
  std::string location;
};

iceberg::Properties IcebergProperties(const sql::ast::CreateTable& create) {
  iceberg::Properties properties(create.properties.begin(), create.properties.end());
  const std::string& format = create.storage.format;
  if (!format.empty() && format != "parquet") properties["write.format.default"] = format;
  return properties;
}

iceberg::Table StageNew(const TableName& name, const Definition& definition) {
  const iceberg::Table plain = name.catalog->StageTable(
      name.database, name.table, definition.columns, definition.properties, definition.location);
  iceberg::TableMetadata metadata = plain.metadata();
  iceberg::ChangeProperties(metadata, definition.properties, {});
  iceberg::SetFirstLayout(metadata, definition.layout);
  if (!definition.location.empty()) iceberg::CheckFolderIsEmpty(*plain.store(), metadata.location);
  return iceberg::Table::Stage(plain.access(), std::move(metadata));
}

iceberg::Table StageReplacement(const iceberg::Table& table, const Definition& definition) {
  iceberg::CheckWritable(table);
  iceberg::TableMetadata metadata = table.metadata();
  if (!definition.location.empty() && storage::CanonicalLocation(definition.location) !=
                                          storage::CanonicalLocation(metadata.location)) {
    Fail(ErrorCode::kNotSupported,
         "Replacing {} cannot move it from {}, where its history is. Leave out the location.",
         table.name(), metadata.location);
  }
  metadata.properties.erase(std::string(kCopiedFilesProperty));
  iceberg::ReplaceDefinition(metadata, definition.columns, definition.layout,
                             definition.properties);
  return iceberg::Table::Stage(table.access(), std::move(metadata));
}

std::optional<iceberg::Table> FindReplaced(const TableName& name,
                                           const sql::ast::CreateTable& create) {
  const CreateMode mode = create.mode;
  std::optional<LockedTable> table;
  if (mode == CreateMode::kReplace) table = name.catalog->LoadTable(name.database, name.table);
  if (mode == CreateMode::kOrReplace) table = name.catalog->FindTable(name.database, name.table);
  if (!table) return std::nullopt;
  iceberg::TableMetadata next = table->OpenWhole(Permission::kAlter, "replace it").metadata();
  for (const auto& [key, value] : create.properties) next.properties[key] = value;
  table->CheckDefinition(next);
  table->OpenWhole(Permission::kInsert, "replace it");
  return table->OpenWhole(Permission::kDelete, "replace it");
}

Result Create(const Context& context, const sql::ast::CreateTable& create, const TableName& name) {
  if (MakesFileTable(*name.catalog, create)) return CreateFileTable(context, create, name);
  const Position position = create.name.position;
  const auto replaced = At(position, [&] { return FindReplaced(name, create); });
  Planner planner(context);
  engine::Plan plan = create.query ? planner.NewTable(*create.query) : engine::Plan();
  const iceberg::Table staged = At(position, [&] {
    const Definition definition{
        .columns = engine::ToIcebergFields(create.query ? plan.columns : create.columns),
        .layout = {ToIceberg(create.partitioning), ToIceberg(create.write_order)},
        .properties = IcebergProperties(create),
        .location = create.location};
    return replaced ? StageReplacement(*replaced, definition) : StageNew(name, definition);
  });

  Result result;
  std::vector<iceberg::DataFile> files;
  if (create.query) {
    iceberg::DataWriter writer(staged, WriteOptionsOf(context));
    result.affected_rows = WriteRows(context, std::move(plan), writer);
    files = writer.Finish();
  }
  if (replaced) {
    iceberg::ReplaceTable(*replaced, staged, std::move(files), planner.ReadFilter(*replaced),
                          CommitOptionsOf(context));
  } else {
    iceberg::CreateTable(staged, std::move(files), CommitOptionsOf(context));
  }
  return result;
}

}  // namespace

void AuthoriseCreate(const Context& context, const sql::ast::CreateTable& create,
                     const std::vector<sql::Field>& columns) {
  const TableName name = context.ResolveTable(create.name);
  Change(create.name, /*lenient=*/true, {ErrorCode::kAlreadyExists}, [&] {
    if (MakesFileTable(*name.catalog, create)) {
      AuthoriseFileTable(context, create, name, columns);
      return;
    }
    if (FindReplaced(name, create)) return;
    name.catalog->StageTable(name.database, name.table, engine::ToIcebergFields(columns),
                             IcebergProperties(create), create.location);
  });
}

Result Run(const Context& context, const sql::ast::CreateTable& create) {
  const TableName name = context.ResolveTable(create.name);
  try {
    return Create(context, create, name);
  } catch (const Error& error) {
    const bool may_exist =
        create.mode == CreateMode::kIfNotExists || create.mode == CreateMode::kOrReplace;
    if (!may_exist || error.code() != ErrorCode::kAlreadyExists ||
        !name.catalog->FindTable(name.database, name.table)) {
      throw;
    }
  }
  // With OR REPLACE, another statement has created the table while this one ran.
  return create.mode == CreateMode::kOrReplace ? Create(context, create, name) : Result();
}

}  // namespace tarn::query
