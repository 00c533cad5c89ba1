#include "query/procedures.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "base/calendar.h"
#include "base/text.h"
#include "iceberg/commit/commit.h"
#include "iceberg/evolution/ref_update.h"
#include "iceberg/table_folder.h"
#include "query/load/adoption.h"
#include "query/procedure_arguments.h"
#include "query/system/runtime.h"
#include "query/write_rows.h"
#include "sql/dialect.h"
#include "sql/parser/parser.h"
#include "storage/location.h"

namespace tarn::query {
namespace {

using iceberg::SnapshotId;
using iceberg::TableMetadata;
using sql::TypeKind;

/// One run of a procedure.
struct Call {
  const Context& context;
  TableName table;
  ProcedureArguments arguments;
};

struct Procedure {
  std::string name;
  /// Those after the table's name.
  std::vector<Parameter> parameters;
  /// Of the one row that it gives in Spark's dialect. In Trino's, a procedure gives nothing.
  std::vector<sql::Field> columns;
  engine::Row (*run)(const Call&) = nullptr;
  /// How many of `parameters` come before the table's name instead.
  ptrdiff_t leading = 0;
};

engine::Cell NumberCell(std::optional<int64_t> number) {
  return number ? engine::Cell(*number) : engine::Cell();
}

engine::Cell Head(const TableMetadata& table, std::string_view branch) {
  const auto ref = table.refs.find(branch);
  return ref == table.refs.end() ? engine::Cell() : Value(ref->second.snapshot_id);
}

/// Commits `move`, and gives the snapshots of `branch` before and after.
engine::Row MoveBranch(const Call& call, std::string_view branch,
                       const std::function<void(TableMetadata&)>& move) {
  engine::Row heads;
  iceberg::UpdateMetadata(
      call.table.catalog->LoadTable(call.table.database, call.table.table)
          .OpenWhole(Permission::kAlter, "move its branches"),
      [&](TableMetadata& table) {
        heads = {Head(table, branch)};
        move(table);
        heads.push_back(Head(table, branch));
      },
      CommitOptionsOf(call.context));
  return heads;
}

engine::Row RollbackToSnapshot(const Call& call) {
  return MoveBranch(call, iceberg::kMainBranch, [&](TableMetadata& table) {
    iceberg::RollBackToSnapshot(table, SnapshotId{call.arguments.number("snapshot_id")});
  });
}

engine::Row RollbackToTimestamp(const Call& call) {
  return MoveBranch(call, iceberg::kMainBranch, [&](TableMetadata& table) {
    iceberg::RollBackToTime(table, FloorDiv(call.arguments.number("timestamp"), 1000));
  });
}

engine::Row SetCurrentSnapshot(const Call& call) {
  const ProcedureArguments& arguments = call.arguments;
  if (arguments.has("snapshot_id") == arguments.has("ref")) {
    Fail(ErrorCode::kInvalidArgument, "Give set_current_snapshot either snapshot_id or ref.");
  }
  return MoveBranch(call, iceberg::kMainBranch, [&](TableMetadata& table) {
    iceberg::SetCurrentSnapshot(
        table, arguments.has("ref") ? iceberg::RequireRef(table, arguments.text("ref")).snapshot_id
                                    : SnapshotId{arguments.number("snapshot_id")});
  });
}

engine::Row FastForward(const Call& call) {
  const std::string& branch = call.arguments.text("branch");
  engine::Row row = MoveBranch(call, branch, [&](TableMetadata& table) {
    iceberg::FastForward(table, branch, call.arguments.text("to"));
  });
  row.insert(row.begin(), branch);
  return row;
}

std::string MetadataFile(const Call& call) {
  const ProcedureArguments& arguments = call.arguments;
  if (arguments.has("metadata_file")) return arguments.text("metadata_file");
  const std::string& folder = arguments.text("table_location");
  call.table.catalog->CheckAllowed(folder);
  if (!arguments.has("metadata_file_name")) {
    return iceberg::FindLatestMetadataFile(*call.context.catalogs.StoreFor(folder), folder);
  }
  const std::string& name = arguments.text("metadata_file_name");
  if (name.empty() || storage::FileName(name) != name) {
    Fail(ErrorCode::kInvalidArgument,
         "metadata_file_name is the name of a file in the table's metadata folder, not '{}'.",
         name);
  }
  return storage::JoinLocation(storage::JoinLocation(folder, "metadata"), name);
}

engine::Row RegisterTable(const Call& call) {
  const iceberg::Table registered =
      call.table.catalog->RegisterTable(call.table.database, call.table.table, MetadataFile(call));
  const iceberg::Snapshot* current = registered.metadata().current_snapshot();
  if (current == nullptr) return engine::Row(3);
  return {Value(current->id), NumberCell(iceberg::FindCount(current->summary, "total-records")),
          NumberCell(iceberg::FindCount(current->summary, "total-data-files"))};
}

engine::Row CallAddFiles(const Call& call) {
  const Adopted added = AddFiles(call.context, call.table, call.arguments.text("source_table"));
  return {added.files, added.partitions};
}

engine::Row CallSnapshot(const Call& call) {
  const ProcedureArguments& arguments = call.arguments;
  return {SnapshotFiles(call.context, call.table, arguments.text("source_table"),
                        arguments.has("location") ? arguments.text("location") : "")
              .files};
}

std::vector<Procedure> Procedures(sql::Syntax syntax) {
  const std::vector<sql::Field> moved = {{"previous_snapshot_id", TypeKind::kBigInt},
                                         {"current_snapshot_id", TypeKind::kBigInt}};
  return {
      {"rollback_to_snapshot", {{"snapshot_id", TypeKind::kBigInt}}, moved, RollbackToSnapshot},
      {"rollback_to_timestamp", {{"timestamp", TypeKind::kTimestamp}}, moved, RollbackToTimestamp},
      {"set_current_snapshot",
       {{.name = "snapshot_id", .type = TypeKind::kBigInt, .required = false},
        {.name = "ref", .required = false}},
       moved,
       SetCurrentSnapshot},
      {"fast_forward",
       {{.name = "branch"}, {.name = "to"}},
       {{"branch_updated", TypeKind::kString},
        {"previous_ref", TypeKind::kBigInt},
        {"updated_ref", TypeKind::kBigInt}},
       FastForward},
      {"register_table",
       syntax == sql::Syntax::kTrino
           ? std::vector<Parameter>{{.name = "table_location"},
                                    {.name = "metadata_file_name", .required = false}}
           : std::vector<Parameter>{{.name = "metadata_file"}},
       {{"current_snapshot_id", TypeKind::kBigInt},
        {"total_records_count", TypeKind::kBigInt},
        {"total_data_files_count", TypeKind::kBigInt}},
       RegisterTable},
      {"add_files",
       {{.name = "source_table"}},
       {{"added_files_count", TypeKind::kBigInt}, {"changed_partition_count", TypeKind::kBigInt}},
       CallAddFiles},
      {.name = "snapshot",
       .parameters = {{.name = "source_table"}, {.name = "location", .required = false}},
       .columns = {{"imported_files_count", TypeKind::kBigInt}},
       .run = CallSnapshot,
       .leading = 1},
  };
}

Procedure FindProcedure(const std::vector<std::string>& name, sql::Syntax syntax) {
  if (name.size() < 2 || name.size() > 3 || !SameName(name[name.size() - 2], "system")) {
    Fail(ErrorCode::kFunctionNotFound,
         "There is no procedure {}. Procedures are called as [catalog.]system.{}.", Join(name, "."),
         name.back());
  }
  std::vector<std::string> names;
  for (Procedure& procedure : Procedures(syntax)) {
    if (SameName(procedure.name, name.back())) return std::move(procedure);
    names.push_back(procedure.name);
  }
  const std::string hint = DidYouMean(name.back(), names);
  Fail(ErrorCode::kFunctionNotFound, "There is no procedure {}.{}", name.back(),
       hint.empty() ? fmt::format(" There are {}.", Join(names, ", ")) : hint);
}

std::vector<Parameter> TableParameters(sql::Syntax syntax) {
  if (syntax == sql::Syntax::kSpark) return {{.name = "table"}};
  return {{.name = "schema_name", .alias = "schema"}, {.name = "table_name", .alias = "table"}};
}

std::vector<std::string> TableParts(const Context& context, const ProcedureArguments& arguments) {
  if (!arguments.has("table")) return {arguments.text("schema_name"), arguments.text("table_name")};
  try {
    return sql::ParseName(arguments.text("table"), context.dialect).parts;
  } catch (const Error& error) {
    // Without its position, which is not one in the statement.
    Fail(ErrorCode::kInvalidArgument, "'{}' is not a table's name. {}", arguments.text("table"),
         error.what());
  }
}

/// A procedure works on the tables of its own catalog.
TableName ResolveTable(const Context& context, const sql::ast::Name& procedure,
                       std::vector<std::string> parts) {
  const bool names_catalog = procedure.parts.size() == 3;
  const std::string& catalog = names_catalog ? procedure.parts[0] : context.environment.catalog;
  if (parts.size() == 1) parts.insert(parts.begin(), context.environment.database);
  if (parts.size() == 2) parts.insert(parts.begin(), catalog);
  if (names_catalog && !SameName(parts[0], catalog)) {
    Fail(ErrorCode::kInvalidArgument,
         "A procedure of catalog {} cannot work on {}. Call {}.system.{}.", catalog,
         Join(parts, "."), parts[0], procedure.parts.back());
  }
  return context.ResolveTable({std::move(parts), procedure.position});
}

}  // namespace

Result Run(const Context& context, const sql::ast::CallProcedure& call) {
  return At(call.name.position, [&] {
    if (IsKillQuery(call.name)) {
      KillQuery(context, call);
      return Result();
    }
    const sql::Syntax syntax = context.dialect.syntax;
    const Procedure procedure = FindProcedure(call.name.parts, syntax);
    std::vector<Parameter> parameters = procedure.parameters;
    const std::vector<Parameter> table = TableParameters(syntax);
    parameters.insert(parameters.begin() + procedure.leading, table.begin(), table.end());
    const ProcedureArguments arguments(context, call, parameters);
    const engine::Row row = procedure.run(
        {context, ResolveTable(context, call.name, TableParts(context, arguments)), arguments});
    return syntax == sql::Syntax::kSpark ? MakeResult(procedure.columns, {row}) : Result();
  });
}

}  // namespace tarn::query
