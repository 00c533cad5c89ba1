#include "query/load/load.h"

#include <utility>

#include "query/load/loader.h"
#include "query/write_rows.h"
#include "sql/dialect.h"
#include "sql/parser/parser.h"
#include "storage/folder_store.h"

namespace tarn::query {
namespace {

sql::ast::Name ParseLoadTable(const Context& context, const std::string& text) {
  try {
    return sql::ParseName(text, context.dialect);
  } catch (const Error& error) {
    Fail(ErrorCode::kInvalidArgument, "'{}' is not a table's name. {}", text, error.what());
  }
}

std::vector<files::ListedFile> ListHandedFiles(const std::vector<LoadFile>& handed) {
  const auto store = storage::OpenFolderStore();
  std::vector<files::ListedFile> listed;
  for (const LoadFile& file : handed) {
    std::optional<storage::ObjectInfo> object = store->Stat(file.path);
    if (!object) Fail(ErrorCode::kFileNotFound, "There is no file {}.", file.name);
    listed.push_back({{store, *std::move(object), file.name}});
  }
  return listed;
}

Result LoadOutcome(const Context& context, const LoadRequest& request, const LoadTarget& target,
                   const LoadedRows& loaded) {
  using enum sql::TypeKind;
  using sql::DataType;
  engine::Parts columns;
  for (const sql::Field& column : target.columns()) {
    columns.cells.emplace_back(
        engine::Parts{{column.name, context.dialect.type_text(column.type)}});
  }
  Result result = MakeResult(
      {{"table", kString},
       {"created", kBoolean},
       {"dryRun", kBoolean},
       {"files", kBigInt},
       {"rows", kBigInt},
       {"columns", DataType::Array(DataType::Struct({{"name", kString}, {"type", kString}}))},
       {"notes", DataType::Array(kString)}},
      {{target.table().name(), target.is_new(), request.dry_run, int64_t{std::ssize(request.files)},
        loaded.count, std::move(columns),
        engine::Parts{engine::Row(loaded.notes.begin(), loaded.notes.end())}}});
  if (!request.dry_run) result.affected_rows = loaded.count;
  result.is_query = request.dry_run;
  return result;
}

Result LoadAndCommit(const Context& context, const LoadRequest& request) {
  LoadTarget target(context, ParseLoadTable(context, request.table));
  LoadedRows loaded =
      LoadRows(context, target, ListHandedFiles(request.files), request.options, request.dry_run);
  Result result = LoadOutcome(context, request, target, loaded);
  if (request.dry_run) return result;
  context.Writing([&] {
    const iceberg::CommitOptions options = CommitOptionsOf(context, target.branch());
    if (target.is_new()) {
      iceberg::CreateTable(target.table(), std::move(loaded.files), options);
    } else {
      iceberg::Append(target.table(), std::move(loaded.files), options);
    }
  });
  return result;
}

}  // namespace

Result Run(const Context& context, const LoadRequest& request) {
  for (bool is_first = true;; is_first = false) {
    try {
      return LoadAndCommit(context, request);
    } catch (const Error& error) {
      // Another load has created the table meanwhile.
      if (is_first && error.code() == ErrorCode::kAlreadyExists) continue;
      // There is no statement for a position to be in.
      throw Error(error.code(), error.what());
    }
  }
}

}  // namespace tarn::query
