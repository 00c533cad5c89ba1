#include "query/hive/create.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/text.h"
#include "engine/iceberg_types.h"
#include "files/sources.h"
#include "query/hive/append.h"
#include "query/hive/formats.h"
#include "query/planner.h"
#include "storage/location.h"

namespace tarn::query {
namespace {

namespace ast = sql::ast;
using Names = std::vector<std::string>;

struct NewFileTable {
  catalog::StagedFileTable staged;
  /// For each of its columns, which of those given it is.
  std::vector<int> order;
};

Names PartitionNames(const ast::CreateTable& create) {
  Names names = create.storage.partitioned_by;
  for (const ast::TransformTerm& term : create.partitioning) {
    if (term.transform != "identity" || term.column.parts.size() != 1) {
      Fail(ErrorCode::kNotSupported, term.column.position,
           "A Hive-style table can be partitioned only by whole columns. For buckets and other "
           "transforms, make an Iceberg table.");
    }
    names.push_back(term.column.parts[0]);
  }
  return names;
}

/// The indexes of `columns`, with those of the partition columns last.
std::vector<int> PartitionsLast(const std::vector<sql::Field>& columns, const Names& partitions) {
  std::vector<int> order(columns.size());
  std::iota(order.begin(), order.end(), 0);
  Names seen;
  for (const std::string& name : partitions) {
    const auto found =
        std::ranges::find_if(order, [&](int i) { return SameName(columns[i].name, name); });
    if (found == order.end()) {
      Fail(ErrorCode::kColumnNotFound, "The partition column {} is not a column of the table.",
           name);
    }
    if (std::ranges::count(seen, FoldName(name)) > 0) {
      Fail(ErrorCode::kInvalidArgument, "The partition column {} is named twice.", name);
    }
    if (!files::IsPartitionType(columns[*found].type)) {
      Fail(ErrorCode::kNotSupported,
           "The column {} cannot be a partition column: a folder's name cannot hold its values.",
           name);
    }
    seen.push_back(FoldName(name));
    std::rotate(found, found + 1, order.end());
  }
  if (partitions.size() == columns.size()) {
    Fail(ErrorCode::kInvalidArgument, "A table needs a column that is not a partition column.");
  }
  return order;
}

bool HasNotNull(const sql::Field& field) {
  // A map's keys are never null.
  const size_t keys = field.type.is(sql::TypeKind::kMap) ? 1 : 0;
  return !field.nullable ||
         std::ranges::any_of(std::span(field.type.children()).subspan(keys), HasNotNull);
}

sql::Field WithNulls(sql::Field field) {
  field.nullable = true;
  if (!field.type.is_nested()) return field;
  std::vector<sql::Field> children;
  for (const sql::Field& child : field.type.children()) children.push_back(WithNulls(child));
  if (field.type.is(sql::TypeKind::kMap)) children.front().nullable = false;
  field.type = sql::DataType::Nested(field.type.kind(), std::move(children));
  return field;
}

void CheckFileColumns(const std::vector<sql::Field>& columns, catalog::FileFormat format) {
  for (const sql::Field& column : columns) {
    if (HasNotNull(column)) {
      Fail(ErrorCode::kNotSupported,
           "The column {} cannot have NOT NULL: nothing keeps nulls out of the files of a "
           "Hive-style table.",
           column.name);
    }
    if (format == catalog::FileFormat::kCsv && column.type.is_nested()) {
      Fail(ErrorCode::kNotSupported, "CSV cannot hold the column {}, whose type is nested.",
           column.name);
    }
  }
}

/// A table over a file would seem empty, and the rows of a query would mix with those of others.
void CheckExternalFolder(const Context& context, const catalog::FileTable& table, bool has_query) {
  const std::string path = storage::ParseLocation(table.location).path;
  if (!path.empty() && !path.ends_with('/') && table.store->Stat(table.location)) {
    Fail(ErrorCode::kInvalidArgument, "The location {} is a file. Name the folder that holds it.",
         table.location);
  }
  if (files::GlobRoot(table.location) != table.location) {
    Fail(ErrorCode::kInvalidArgument, "The location {} has a wildcard. Name one folder.",
         table.location);
  }
  if (has_query && !files::ListFolder(table.store, table.location,
                                      {.cancellation = context.control.cancellation})
                        .empty()) {
    Fail(ErrorCode::kInUse,
         "The location {} holds files already. Choose an empty folder, or create the table without "
         "a query and INSERT into it.",
         table.location);
  }
}

NewFileTable StageFiles(const Context& context, const ast::CreateTable& create,
                        const TableName& name, const std::vector<sql::Field>& given,
                        const Names& partitions) {
  if (create.mode == ast::CreateMode::kReplace ||
      (create.mode == ast::CreateMode::kOrReplace &&
       name.catalog->FindTable(name.database, name.table))) {
    Fail(ErrorCode::kNotSupported,
         "A Hive-style table cannot replace another. Drop that one first.");
  }
  if (!create.write_order.empty()) {
    Fail(ErrorCode::kNotSupported, "A Hive-style table cannot have a sort order.");
  }
  std::vector<int> order = PartitionsLast(given, partitions);
  // Were they moved, an INSERT that is written for Trino would fill the wrong columns.
  if (!create.storage.partitioned_by.empty() && !std::ranges::is_sorted(order)) {
    Fail(ErrorCode::kInvalidArgument,
         "The columns of partitioned_by must be the table's last ones, in the same order.");
  }
  std::vector<sql::Field> columns;
  columns.reserve(order.size());
  for (const int i : order) columns.push_back(given[i]);
  const catalog::FileFolder folder = FolderOf(create);
  CheckFileColumns(columns, folder.format);
  catalog::StagedFileTable staged =
      name.catalog->StageFileTable(name.database, name.table,
                                   {folder,
                                    engine::ToIcebergFields(columns),
                                    partitions.size(),
                                    {create.properties.begin(), create.properties.end()}});
  const catalog::FileTable& table = *staged.table.files;
  if (table.external) CheckExternalFolder(context, table, create.query != nullptr);
  return {std::move(staged), std::move(order)};
}

NewFileTable StageInferred(const Context& context, const ast::CreateTable& create,
                           const TableName& name) {
  if (create.mode == ast::CreateMode::kIfNotExists &&
      name.catalog->FindTable(name.database, name.table)) {
    Fail(ErrorCode::kAlreadyExists, "Table {} already exists.", name.table);
  }
  const catalog::FileFolder folder = FolderOf(create);
  const Cancellation* cancellation = context.control.cancellation;
  const std::vector<files::ListedFile> found =
      files::FindFiles(context.catalogs.StoreFor(folder.location, access::FileUse::kRead),
                       folder.location, {.cancellation = cancellation});
  const files::Inference inference =
      files::InferColumns(folder.format, found,
                          {.format = folder.options,
                           .time_zone = context.environment.time_zone,
                           .cancellation = cancellation});
  Names partitions = PartitionNames(create);
  if (partitions.empty()) {
    for (const files::FolderValue& value : found.front().folders) partitions.push_back(value.key);
  }
  std::vector<sql::Field> columns = inference.columns;
  for (sql::Field& column : columns) column = WithNulls(column);
  return StageFiles(context, create, name, columns, partitions);
}

}  // namespace

bool MakesFileTable(const StatementCatalog& catalog, const ast::CreateTable& create) {
  using enum ast::TableStorage::Kind;
  const ast::TableStorage& storage = create.storage;
  if (storage.kind == kHive || (storage.kind == kUnsaid && catalog.defaults_to_hive())) return true;
  if (!storage.partitioned_by.empty()) {
    Fail(ErrorCode::kNotSupported, create.name.position,
         "The property partitioned_by is for Hive-style tables. Use partitioning, or add "
         "external_location or type = 'HIVE'.");
  }
  if (!storage.options.empty()) {
    Fail(ErrorCode::kNotSupported, create.name.position,
         "{} is for Hive-style tables. Add external_location or type = 'HIVE'.",
         storage.options.begin()->first);
  }
  return false;
}

void AuthoriseFileTable(const Context& context, const ast::CreateTable& create,
                        const TableName& name, const std::vector<sql::Field>& columns) {
  const NewFileTable table = StageFiles(context, create, name, columns, PartitionNames(create));
  ForWriting(context, *table.staged.table.files, name.table);
}

Result CreateFileTable(const Context& context, const ast::CreateTable& create,
                       const TableName& name) {
  const Position position = create.name.position;
  if (!create.query) {
    At(position, [&] {
      (create.columns.empty()
           ? StageInferred(context, create, name)
           : StageFiles(context, create, name, create.columns, PartitionNames(create)))
          .staged.create();
    });
    return {};
  }
  Planner planner(context);
  engine::Plan plan = planner.NewTable(*create.query);
  const NewFileTable table = At(position, [&] {
    return StageFiles(context, create, name, plan.columns, PartitionNames(create));
  });
  const catalog::NamedTable& named = table.staged.table;
  const catalog::FileTable target = ForWriting(context, *named.files, named.table.name());
  const AppendedFiles appended =
      AppendFiles(context, std::move(plan), target,
                  engine::ToSqlFields(named.table.metadata().schema().fields), table.order);
  try {
    table.staged.create();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kCommitUnknown)
      std::ignore = target.store->Delete(appended.locations);
    throw;
  }
  return {.affected_rows = appended.rows};
}

}  // namespace tarn::query
