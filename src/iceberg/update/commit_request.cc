#include "iceberg/update/commit_request.h"

#include <algorithm>
#include <set>
#include <utility>

#include "iceberg/json.h"
#include "iceberg/metadata/metadata_json.h"
#include "iceberg/update/table_commit.h"
#include "iceberg/view/view_json.h"

namespace tarn::iceberg {
namespace {

constexpr int kJustAdded = -1;

/// Collects requirements or updates: objects that are told apart by the member `tag`.
class Tagged {
 public:
  explicit Tagged(const char* tag) : tag_(tag) {}

  Json& Add(const char* type) {
    Json& added = list_.emplace_back();
    added[tag_] = type;
    return added;
  }

  Json Take() { return std::move(list_); }

 private:
  const char* tag_;
  Json list_ = Json::array();
};

void AddPropertyUpdates(const Properties& base, const Properties& next, Tagged& updates) {
  Json set = Json::object();
  for (const auto& [key, value] : next) {
    const auto before = base.find(key);
    if (before == base.end() || before->second != value) set[key] = value;
  }
  Json removed = Json::array();
  for (const auto& [key, value] : base) {
    if (!next.contains(key)) removed.push_back(key);
  }
  if (!set.empty()) updates.Add("set-properties")["updates"] = std::move(set);
  if (!removed.empty()) updates.Add("remove-properties")["removals"] = std::move(removed);
}

std::string RequestOf(Json requirements, Json updates) {
  Json request;
  request["requirements"] = std::move(requirements);
  request["updates"] = std::move(updates);
  return DumpJson(request);
}

Json RequirementsOn(const TableMetadata& base, const TableMetadata& next) {
  Tagged all("type");
  if (!base.uuid.empty()) all.Add("assert-table-uuid")["uuid"] = base.uuid;
  // Even the others: a commit to any branch takes the next sequence number.
  std::set<std::string> refs = {std::string(kMainBranch)};
  for (const TableMetadata* table : {&base, &next}) {
    for (const auto& [name, ref] : table->refs) refs.insert(name);
  }
  for (const std::string& name : refs) {
    Json& requirement = all.Add("assert-ref-snapshot-id");
    const auto ref = base.refs.find(name);
    requirement["ref"] = name;
    requirement["snapshot-id"] = ref != base.refs.end() ? Json(ref->second.snapshot_id) : Json();
  }
  all.Add("assert-current-schema-id")["current-schema-id"] = base.current_schema_id;
  all.Add("assert-last-assigned-field-id")["last-assigned-field-id"] = base.last_column_id;
  all.Add("assert-default-spec-id")["default-spec-id"] = base.default_spec_id;
  all.Add("assert-last-assigned-partition-id")["last-assigned-partition-id"] =
      base.last_partition_id;
  all.Add("assert-default-sort-order-id")["default-sort-order-id"] = base.default_sort_order_id;
  return all.Take();
}

/// The protocol's words for schemas, for specs or for sort orders.
struct DefinitionWords {
  const char* list;
  const char* add;
  const char* item;
  const char* choose;
  const char* id;
};

/// Finds the updates from one table to another. They are cut from the printed metadata.
class TableDifference {
 public:
  /// For a new table, `base` has nothing.
  TableDifference(const TableMetadata& base, const TableMetadata& next)
      : base_(base), next_(next), printed_(ParseJson(ToJson(next))) {}

  Json Updates() && {
    const bool is_new = base_.schemas.empty();
    if (next_.uuid != base_.uuid) updates_.Add("assign-uuid")["uuid"] = next_.uuid;
    if (is_new || next_.format_version != base_.format_version) {
      updates_.Add("upgrade-format-version")["format-version"] = next_.format_version;
    }
    Define({"schemas", "add-schema", "schema", "set-current-schema", "schema-id"},
           &TableMetadata::schemas, &TableMetadata::current_schema_id);
    Define({"partition-specs", "add-spec", "spec", "set-default-spec", "spec-id"},
           &TableMetadata::specs, &TableMetadata::default_spec_id);
    Define(
        {"sort-orders", "add-sort-order", "sort-order", "set-default-sort-order", "sort-order-id"},
        &TableMetadata::sort_orders, &TableMetadata::default_sort_order_id);
    if (next_.location != base_.location) updates_.Add("set-location")["location"] = next_.location;
    AddPropertyUpdates(base_.properties, next_.properties, updates_);
    ChangeSnapshots();
    return updates_.Take();
  }

 private:
  template <typename T, typename Id>
  void Define(const DefinitionWords& words, std::vector<T> TableMetadata::* list,
              Id TableMetadata::* current) {
    std::optional<Id> added;
    for (size_t i = 0; i < (next_.*list).size(); ++i) {
      const Id id = (next_.*list)[i].id;
      if (std::ranges::count(base_.*list, id, &T::id) > 0) continue;
      Json& update = updates_.Add(words.add);
      update[words.item] = printed_[words.list][i];
      // Older servers need it.
      if (std::is_same_v<T, Schema>) update["last-column-id"] = next_.last_column_id;
      added = id;
    }
    if (added == next_.*current) {
      updates_.Add(words.choose)[words.id] = kJustAdded;
    } else if (base_.*current != next_.*current) {
      updates_.Add(words.choose)[words.id] = next_.*current;
    }
  }

  void ChangeSnapshots() {
    std::set<SnapshotId> gone;
    for (const Snapshot& snapshot : base_.snapshots) gone.insert(snapshot.id);
    for (size_t i = 0; i < next_.snapshots.size(); ++i) {
      if (gone.erase(next_.snapshots[i].id) > 0) continue;
      updates_.Add("add-snapshot")["snapshot"] = printed_["snapshots"][i];
    }
    for (const auto& [name, ref] : base_.refs) {
      if (!next_.refs.contains(name)) updates_.Add("remove-snapshot-ref")["ref-name"] = name;
    }
    for (const auto& [name, ref] : next_.refs) {
      const auto before = base_.refs.find(name);
      if (before != base_.refs.end() && before->second == ref) continue;
      Json& update = updates_.Add("set-snapshot-ref");
      update.update(printed_["refs"][name]);
      update["action"] = "set-snapshot-ref";
      update["ref-name"] = name;
    }
    // Older servers take one at a time.
    for (const SnapshotId id : gone) updates_.Add("remove-snapshots")["snapshot-ids"].push_back(id);
  }

  const TableMetadata& base_;
  const TableMetadata& next_;
  Json printed_;
  Tagged updates_{"action"};
};

/// No update renames the fields of a spec, and nothing rests on those of one that is not in use.
std::vector<PartitionSpec> WithoutOldNames(const TableMetadata& table) {
  std::vector<PartitionSpec> specs = table.specs;
  for (PartitionSpec& spec : specs) {
    if (spec.id == table.default_spec_id) continue;
    for (PartitionField& field : spec.fields) field.name.clear();
  }
  return specs;
}

/// Empty if there is no difference but in the logs, which the catalog keeps.
std::string_view WhatDiffers(const TableMetadata& made, const TableMetadata& wanted) {
  if (made.schemas != wanted.schemas || made.current_schema_id != wanted.current_schema_id) {
    return "columns";
  }
  if (WithoutOldNames(made) != WithoutOldNames(wanted) ||
      made.default_spec_id != wanted.default_spec_id) {
    return "partitioning";
  }
  if (made.sort_order() != wanted.sort_order()) return "sort order";
  if (made.snapshots != wanted.snapshots || made.refs != wanted.refs) return "snapshots";
  if (made.statistics != wanted.statistics ||
      made.partition_statistics != wanted.partition_statistics) {
    return "statistics";
  }
  return {};
}

/// Manifests name specs and schemas by id, and the catalog gives the ids. So the request is tried.
void CheckRequestGives(const std::string& request, const TableMetadata* base,
                       const TableMetadata& next) {
  const TableCommit commit = TableCommit::Parse(request);
  const int64_t now = next.last_updated_millis;
  const std::string_view differs = WhatDiffers(
      base != nullptr ? commit.ApplyTo(*base, now).value_or(*base) : commit.Create(now), next);
  if (differs.empty()) return;
  Fail(ErrorCode::kNotSupported,
       "Iceberg's REST protocol cannot express this change to the table's {}. Nothing was changed.",
       differs);
}

/// The current version of a view, and its schema.
std::pair<Json, Json> PrintCurrentVersion(const ViewMetadata& view) {
  Json printed = ParseJson(ToJson(view));
  const auto version = std::ranges::find(view.versions, view.current_version_id, &ViewVersion::id);
  return {std::move(printed["versions"][version - view.versions.begin()]),
          ParseJson(ToJson(view.schema()))};
}

}  // namespace

std::string StageRequest(const std::string& name, const TableMetadata& table) {
  Json request;
  request["name"] = name;
  request["stage-create"] = true;
  if (!table.location.empty()) request["location"] = table.location;
  request["schema"] = ParseJson(ToJson(table.schema()));
  request["properties"] = table.properties;
  request["properties"]["format-version"] = std::to_string(table.format_version);
  return DumpJson(request);
}

std::string CommitRequest(const TableMetadata* base, const TableMetadata& next) {
  const TableMetadata nothing;
  Tagged creation("type");
  creation.Add("assert-create");
  std::string request =
      RequestOf(base != nullptr ? RequirementsOn(*base, next) : creation.Take(),
                TableDifference(base != nullptr ? *base : nothing, next).Updates());
  CheckRequestGives(request, base, next);
  return request;
}

std::string CreateRequest(const std::string& name, const ViewMetadata& view) {
  auto [version, schema] = PrintCurrentVersion(view);
  Json request;
  request["name"] = name;
  request["schema"] = std::move(schema);
  request["view-version"] = std::move(version);
  request["properties"] = view.properties;
  return DumpJson(request);
}

std::string CommitRequest(const ViewMetadata& base, const ViewMetadata& next) {
  Tagged requirements("type");
  requirements.Add("assert-view-uuid")["uuid"] = base.uuid;
  Tagged updates("action");
  AddPropertyUpdates(base.properties, next.properties, updates);
  if (next.current_version_id != base.current_version_id) {
    auto [version, schema] = PrintCurrentVersion(next);
    if (std::ranges::count(base.schemas, next.schema().id, &Schema::id) == 0) {
      updates.Add("add-schema")["schema"] = std::move(schema);
      version["schema-id"] = kJustAdded;
    }
    updates.Add("add-view-version")["view-version"] = std::move(version);
    updates.Add("set-current-view-version")["view-version-id"] = kJustAdded;
  }
  return RequestOf(requirements.Take(), updates.Take());
}

}  // namespace tarn::iceberg
