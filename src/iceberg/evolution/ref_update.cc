#include "iceberg/evolution/ref_update.h"

#include <algorithm>
#include <vector>

#include "base/calendar.h"
#include "base/error.h"
#include "base/text.h"

namespace tarn::iceberg {
namespace {

std::string_view KindName(bool is_tag) { return is_tag ? "tag" : "branch"; }

const Snapshot& RequireSnapshot(const TableMetadata& table, SnapshotId id) {
  const Snapshot* snapshot = table.FindSnapshot(id);
  if (snapshot == nullptr) {
    Fail(ErrorCode::kInvalidArgument,
         "The table has no snapshot {}. Its metadata table snapshots lists those that it has.",
         Value(id));
  }
  return *snapshot;
}

const SnapshotRef& RequireKind(const TableMetadata& table, const std::string& name, bool is_tag) {
  const SnapshotRef& ref = RequireRef(table, name);
  if (ref.is_tag != is_tag) {
    Fail(ErrorCode::kInvalidArgument, "{} is a {}, not a {}.", name, KindName(ref.is_tag),
         KindName(is_tag));
  }
  return ref;
}

bool IsAncestor(const TableMetadata& table, SnapshotId id, std::optional<SnapshotId> of) {
  return std::ranges::count(table.Ancestors(of), id, &Snapshot::id) > 0;
}

const Field* FindUnfilled(const std::vector<Field>& fields, const Schema& written) {
  for (const Field& field : fields) {
    const Field* old = FindField(written, field.id);
    const bool has_values = old != nullptr ? old->required : !field.initial_default.empty();
    if (field.required && !has_values) return &field;
    if (old == nullptr) continue;
    if (const Field* inner = FindUnfilled(field.type.fields, written)) return inner;
  }
  return nullptr;
}

/// A field that is now required, and for which the rows of `snapshot` may have no value.
const Field* FindUnfilled(const TableMetadata& table, const Snapshot& snapshot) {
  const Schema* written = snapshot.schema_id ? table.FindSchema(*snapshot.schema_id) : nullptr;
  return written != nullptr ? FindUnfilled(table.schema().fields, *written) : nullptr;
}

void CheckLimits(const SnapshotRef& ref) {
  if (ref.is_tag && (ref.min_snapshots_to_keep || ref.max_snapshot_age_millis)) {
    Fail(ErrorCode::kInvalidArgument, "A tag keeps one snapshot, and has no snapshot retention.");
  }
  if (ref.min_snapshots_to_keep.value_or(1) < 1 || ref.max_snapshot_age_millis.value_or(1) < 1 ||
      ref.max_ref_age_millis.value_or(1) < 1) {
    Fail(ErrorCode::kInvalidArgument,
         "A retention's time and number of snapshots must be above 0.");
  }
}

void PutRef(TableMetadata& table, const std::string& name, const SnapshotRef& ref) {
  if (name.empty()) Fail(ErrorCode::kInvalidArgument, "A {} needs a name.", KindName(ref.is_tag));
  if (name == kMainBranch && ref.is_tag) {
    Fail(ErrorCode::kInvalidArgument, "The name main is kept for the table's own branch.");
  }
  CheckLimits(ref);
  const Snapshot& snapshot = RequireSnapshot(table, ref.snapshot_id);
  if (!ref.is_tag && snapshot.id != table.current_snapshot_id) {
    if (const Field* field = FindUnfilled(table, snapshot)) {
      Fail(ErrorCode::kInvalidArgument,
           "The rows of snapshot {} may have no value for {}, which is now NOT NULL. Drop NOT NULL "
           "from it first, or read the snapshot by time travel.",
           Value(snapshot.id), field->name);
    }
  }
  table.refs[name] = ref;
  if (name == kMainBranch && table.current_snapshot_id != snapshot.id) {
    table.current_snapshot_id = snapshot.id;
    table.snapshot_log.push_back({table.last_updated_millis, snapshot.id});
  }
}

void MoveBranch(TableMetadata& table, const std::string& name, SnapshotId id) {
  SnapshotRef ref = table.refs.contains(name) ? RequireKind(table, name, false) : SnapshotRef();
  ref.snapshot_id = id;
  PutRef(table, name, ref);
}

}  // namespace

const SnapshotRef& RequireRef(const TableMetadata& table, const std::string& name) {
  if (const auto found = table.refs.find(name); found != table.refs.end()) return found->second;
  std::vector<std::string> names;
  names.reserve(table.refs.size());
  for (const auto& [other, ref] : table.refs) names.push_back(other);
  Fail(ErrorCode::kInvalidArgument, "The table has no branch or tag {}.{}", name,
       DidYouMean(name, names));
}

void CreateRef(TableMetadata& table, const std::string& name, const SnapshotRef& ref) {
  if (const auto found = table.refs.find(name); found != table.refs.end()) {
    Fail(ErrorCode::kAlreadyExists, "The table already has a {} {}.",
         KindName(found->second.is_tag), name);
  }
  PutRef(table, name, ref);
}

void ReplaceRef(TableMetadata& table, const std::string& name, SnapshotRef ref) {
  const SnapshotRef& old = RequireKind(table, name, ref.is_tag);
  if (!ref.min_snapshots_to_keep) ref.min_snapshots_to_keep = old.min_snapshots_to_keep;
  if (!ref.max_snapshot_age_millis) ref.max_snapshot_age_millis = old.max_snapshot_age_millis;
  if (!ref.max_ref_age_millis) ref.max_ref_age_millis = old.max_ref_age_millis;
  PutRef(table, name, ref);
}

void DropRef(TableMetadata& table, const std::string& name, bool is_tag) {
  RequireKind(table, name, is_tag);
  if (name == kMainBranch) Fail(ErrorCode::kInvalidArgument, "The branch main cannot be dropped.");
  table.refs.erase(name);
}

void CheckOtherBranchesFit(const TableMetadata& table) {
  for (const auto& [name, ref] : table.refs) {
    if (ref.is_tag || name == kMainBranch) continue;
    if (const Field* field = FindUnfilled(table, RequireSnapshot(table, ref.snapshot_id))) {
      Fail(ErrorCode::kInUse,
           "Cannot make {} NOT NULL: the rows of branch {} may have no value for it. Let it allow "
           "NULL, or drop the branch first. A tag can keep its rows.",
           field->name, name);
    }
  }
}

void SetCurrentSnapshot(TableMetadata& table, SnapshotId id) {
  MoveBranch(table, std::string(kMainBranch), id);
}

void RollBackToSnapshot(TableMetadata& table, SnapshotId id) {
  RequireSnapshot(table, id);
  if (!IsAncestor(table, id, table.current_snapshot_id)) {
    Fail(ErrorCode::kInvalidArgument,
         "Cannot roll back to snapshot {}: it is not an ancestor of the current one. The procedure "
         "set_current_snapshot goes to any snapshot.",
         Value(id));
  }
  SetCurrentSnapshot(table, id);
}

void RollBackToTime(TableMetadata& table, int64_t millis) {
  const Snapshot* latest = nullptr;
  for (const Snapshot* ancestor : table.Ancestors(table.current_snapshot_id)) {
    if (ancestor->timestamp_millis >= millis) continue;
    if (latest == nullptr || ancestor->timestamp_millis > latest->timestamp_millis) {
      latest = ancestor;
    }
  }
  if (latest == nullptr) {
    Fail(ErrorCode::kInvalidArgument,
         "Cannot roll back: the current snapshot has no ancestor from before {} UTC.",
         FormatTimestamp(millis * 1000));
  }
  SetCurrentSnapshot(table, latest->id);
}

void FastForward(TableMetadata& table, const std::string& branch, const std::string& to) {
  const SnapshotId target = RequireRef(table, to).snapshot_id;
  if (table.refs.contains(branch) &&
      !IsAncestor(table, RequireKind(table, branch, false).snapshot_id, target)) {
    Fail(ErrorCode::kInvalidArgument,
         "Cannot fast-forward {0} to {1}: {0} is not an ancestor of {1}, and would lose commits.",
         branch, to);
  }
  MoveBranch(table, branch, target);
}

}  // namespace tarn::iceberg
