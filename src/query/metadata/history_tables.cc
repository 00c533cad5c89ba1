// The tables that come from the metadata file alone.

#include <ranges>
#include <set>
#include <unordered_map>

#include "query/metadata/columns.h"
#include "query/metadata/tables.h"

namespace tarn::query::metadata {
namespace {

using enum sql::TypeKind;
using iceberg::Snapshot;
using iceberg::SnapshotId;

/// Null for one that has expired.
const Snapshot* CurrentAt(const iceberg::TableMetadata& table, int64_t millis) {
  for (const iceberg::SnapshotLogEntry& entry : table.snapshot_log | std::views::reverse) {
    if (entry.timestamp_millis <= millis) return table.FindSnapshot(entry.snapshot_id);
  }
  return nullptr;
}

engine::Cell TextOrNull(const std::string& text) { return text.empty() ? engine::Cell() : text; }

engine::Parts Summary(const Snapshot& snapshot) {
  engine::Parts map;
  for (const auto& [key, value] : snapshot.summary) {
    map.cells.emplace_back(key);
    map.cells.emplace_back(value);
  }
  return map;
}

}  // namespace

SourcePtr OpenSnapshots(const Request& request) {
  return Columns<Snapshot>()
      .Add("committed_at", kTimestamp, [](const Snapshot& s) { return Micros(s.timestamp_millis); })
      .Add("snapshot_id", kBigInt, &Snapshot::id)
      .Add("parent_id", kBigInt, &Snapshot::parent_id)
      .Add("operation", kString, [](const Snapshot& s) { return TextOrNull(s.operation); })
      .Add("manifest_list", kString, [](const Snapshot& s) { return TextOrNull(s.manifest_list); })
      .Add("summary", sql::DataType::Map(kString, kString), Summary)
      .Fill(request.name, request.table.metadata().snapshots);
}

SourcePtr OpenHistory(const Request& request) {
  using Entry = iceberg::SnapshotLogEntry;
  const iceberg::TableMetadata& table = request.table.metadata();
  std::unordered_map<SnapshotId, std::optional<SnapshotId>> parents;
  for (const Snapshot& snapshot : table.snapshots) parents[snapshot.id] = snapshot.parent_id;
  std::set<SnapshotId> ancestors;
  for (const Snapshot* ancestor : table.Ancestors(table.current_snapshot_id)) {
    ancestors.insert(ancestor->id);
  }
  return Columns<Entry>()
      .Add("made_current_at", kTimestamp, [](const Entry& e) { return Micros(e.timestamp_millis); })
      .Add("snapshot_id", kBigInt, &Entry::snapshot_id)
      .Add("parent_id", kBigInt, [&](const Entry& e) { return parents[e.snapshot_id]; })
      .Add("is_current_ancestor", kBoolean,
           [&](const Entry& e) { return ancestors.contains(e.snapshot_id); })
      .Fill(request.name, table.snapshot_log);
}

SourcePtr OpenRefs(const Request& request) {
  using Ref = std::pair<const std::string, iceberg::SnapshotRef>;
  return Columns<Ref>()
      .Add("name", kString, &Ref::first)
      .Add("type", kString, [](const Ref& r) { return r.second.is_tag ? "TAG" : "BRANCH"; })
      .Add("snapshot_id", kBigInt, [](const Ref& r) { return r.second.snapshot_id; })
      .Add("max_reference_age_in_ms", kBigInt,
           [](const Ref& r) { return r.second.max_ref_age_millis; })
      .Add("min_snapshots_to_keep", kInt,
           [](const Ref& r) { return r.second.min_snapshots_to_keep; })
      .Add("max_snapshot_age_in_ms", kBigInt,
           [](const Ref& r) { return r.second.max_snapshot_age_millis; })
      .Fill(request.name, request.table.metadata().refs);
}

SourcePtr OpenMetadataLog(const Request& request) {
  using Entry = iceberg::MetadataLogEntry;
  const iceberg::TableMetadata& table = request.table.metadata();
  std::vector<Entry> entries = table.metadata_log;
  entries.push_back({table.last_updated_millis, request.table.metadata_location().value_or("")});
  const auto latest = [&](auto member) {
    return [&, member](const Entry& entry) {
      const Snapshot* snapshot = CurrentAt(table, entry.timestamp_millis);
      return snapshot != nullptr ? ToCell(snapshot->*member) : engine::Cell();
    };
  };
  return Columns<Entry>()
      .Add("timestamp", kTimestamp, [](const Entry& e) { return Micros(e.timestamp_millis); })
      .Add("file", kString, &Entry::metadata_file)
      .Add("latest_snapshot_id", kBigInt, latest(&Snapshot::id))
      .Add("latest_schema_id", kInt, latest(&Snapshot::schema_id))
      .Add("latest_sequence_number", kBigInt, latest(&Snapshot::sequence_number))
      .Fill(request.name, entries);
}

SourcePtr OpenProperties(const Request& request) {
  using Property = iceberg::Properties::value_type;
  return Columns<Property>()
      .Add("key", kString, &Property::first)
      .Add("value", kString, &Property::second)
      .Fill(request.name, request.table.metadata().properties);
}

}  // namespace tarn::query::metadata
