#include "query/writes.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "iceberg/transform/transform.h"
#include "query/hive/append.h"
#include "query/planner.h"
#include "query/row_changes.h"
#include "query/write_defaults.h"
#include "query/write_rows.h"

namespace tarn::query {
namespace {

namespace ast = sql::ast;
using Filter = iceberg::Expression;

void Commit(const Context& context, const Planner& planner, iceberg::FileReplacement change) {
  context.Writing([&] {
    iceberg::Overwrite(planner.target().table(), std::move(change),
                       CommitOptionsOf(context, planner.target_branch()));
  });
}

/// Commits the changes that `gather` makes, as the table's properties for `command` ask.
template <typename Gather>
Result ChangeRows(const Context& context, const Planner& planner, iceberg::RowCommand command,
                  const Gather& gather) {
  const iceberg::RowChangeProperties how(planner.target().table().metadata().properties, command);
  RowChanges changes(context, planner, how.merge_on_read);
  const int64_t count = gather(changes);
  iceberg::FileReplacement change = changes.Finish();
  change.isolation = how.isolation;
  Commit(context, planner, std::move(change));
  return {.affected_rows = count};
}

/// The type of a column that a PARTITION clause may name.
sql::DataType PartitionColumnType(const Planner& planner, const ast::Name& column) {
  const engine::TableSource& target = planner.target();
  const sql::Restrictions* restrictions = planner.target_restrictions();
  const iceberg::TableMetadata& table = target.table().metadata();
  const std::string name = Join(column.parts, ".");
  for (size_t i = 0; i < table.schema().fields.size(); ++i) {
    if (!IsKnownToInsert(restrictions, i)) continue;
    const iceberg::Field& field = table.schema().fields[i];
    const auto is_identity = [&](const iceberg::PartitionField& partition) {
      return partition.source_id == field.id &&
             iceberg::Transform::Parse(partition.transform).kind ==
                 iceberg::TransformKind::kIdentity;
    };
    if (SameName(field.name, name) && std::ranges::any_of(table.spec().fields, is_identity)) {
      return target.columns()[i].type;
    }
  }
  Fail(ErrorCode::kInvalidArgument, column.position,
       "PARTITION can name only columns by whose own values the table {} is partitioned, and {} is "
       "not one.",
       target.name(), name);
}

/// True for the rows with the values of the PARTITION clause. Null if that gives none.
ast::ExprPtr PartitionCondition(const Planner& planner, const ast::Insert& insert) {
  ast::ExprPtr condition;
  for (const auto& [column, value] : insert.partition) {
    const sql::DataType type = PartitionColumnType(planner, column);
    if (!value) continue;
    const auto make = [&](auto node) {
      return std::make_shared<const ast::Expr>(ast::Expr{column.position, std::move(node)});
    };
    const ast::ExprPtr equal = make(
        ast::Operator{"<=>", {make(ast::ColumnName{column.parts}), make(ast::Cast{value, type})}});
    condition = condition ? make(ast::Operator{"and", {condition, equal}}) : equal;
  }
  return condition;
}

/// Completes `changes` into an overwrite of the rows for which `rows.where` is true.
iceberg::FileReplacement Overwrite(Planner& planner, RowChanges& changes, const ast::Delete& rows) {
  Filter overwritten = Filter::True();
  if (rows.where) {
    // Files from before the column was a partition column may hold other rows too.
    engine::Plan plan = planner.Delete(rows);
    overwritten = planner.certainly_deleted();
    changes.Delete(std::move(plan), overwritten);
  }
  iceberg::FileReplacement change = changes.Finish();
  // A conjunction of equalities is known exactly, or not at all.
  if (overwritten.op() == Filter::Op::kFalse) return change;
  std::erase_if(change.removed,
                [&](const std::string& path) { return changes.whole_files().contains(path); });
  change.overwritten_rows = overwritten;
  change.read_filter = planner.ReadFilter(planner.target().table());
  return change;
}

}  // namespace

Result Run(const Context& context, const ast::Insert& insert) {
  Planner planner(context);
  const sql::ResolvedTable target = planner.ResolveTarget(insert);
  if (planner.file_target()) return InsertFiles(context, planner, insert, target);
  RefuseWriteDefaults(planner, insert);
  const ast::Delete overwritten{.table = insert.table,
                                .where = PartitionCondition(planner, insert)};
  RowChanges changes(context, planner);
  const int64_t count = changes.Insert(planner.Insert(insert, target));
  if (!insert.overwrite) {
    context.Writing([&] {
      iceberg::Append(planner.target().table(), changes.Finish().added,
                      CommitOptionsOf(context, planner.target_branch()));
    });
    return {.affected_rows = count};
  }
  if (context.state.dynamic_overwrite) {
    iceberg::FileReplacement change = changes.Finish();
    change.replaces_partitions = true;
    change.read_filter = planner.ReadFilter(planner.target().table());
    Commit(context, planner, std::move(change));
  } else {
    Commit(context, planner, Overwrite(planner, changes, overwritten));
  }
  return {.affected_rows = count};
}

Result Run(const Context& context, const ast::Truncate& truncate) {
  Planner planner(context);
  planner.ResolveTarget(truncate);
  Commit(context, planner, {.read_filter = Filter::False(), .overwritten_rows = Filter::True()});
  return {};
}

Result Run(const Context& context, const ast::Update& update) {
  Planner planner(context);
  const engine::Plan plan = planner.Update(update);
  return ChangeRows(context, planner, iceberg::RowCommand::kUpdate,
                    [&](RowChanges& changes) { return changes.Update(plan); });
}

Result Run(const Context& context, const ast::Delete& statement) {
  Planner planner(context);
  const engine::Plan plan = planner.Delete(statement);
  return ChangeRows(context, planner, iceberg::RowCommand::kDelete, [&](RowChanges& changes) {
    return changes.Delete(plan, planner.certainly_deleted());
  });
}

Result Run(const Context& context, const ast::Merge& merge) {
  Planner planner(context);
  const engine::Plan plan = planner.Merge(merge);
  RefuseWriteDefaults(planner, merge);
  return ChangeRows(context, planner, iceberg::RowCommand::kMerge,
                    [&](RowChanges& changes) { return changes.Merge(plan); });
}

}  // namespace tarn::query
