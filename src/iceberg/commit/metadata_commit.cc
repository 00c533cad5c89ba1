#include "iceberg/commit/metadata_commit.h"

#include <algorithm>
#include <charconv>
#include <deque>
#include <utility>

#include "base/error.h"
#include "base/random.h"
#include "iceberg/avro/compression.h"
#include "iceberg/commit/metadata_update.h"
#include "iceberg/metadata/metadata_json.h"
#include "iceberg/pending_files.h"
#include "iceberg/table_files.h"
#include "storage/location.h"
#include "storage/object_store.h"

namespace tarn::iceberg {
namespace {

std::string MetadataFolder(const TableMetadata& table) {
  const auto chosen = table.properties.find("write.metadata.path");
  return chosen != table.properties.end() ? chosen->second : MetadataFileLocation(table, "");
}

/// The log of a registered table may name any file, but only those here are known to be its own.
bool IsInMetadataFolder(const std::string& location, const TableMetadata& table) {
  return storage::CanonicalLocation(location).starts_with(
      storage::JoinLocation(storage::CanonicalLocation(MetadataFolder(table)), ""));
}

std::string FileName(const Table& base, bool gzip) {
  int32_t version = -1;  // It stays so if the name does not start with a number.
  if (base.metadata_location()) {
    const std::string name(storage::FileName(*base.metadata_location()));
    std::from_chars(name.data(), name.data() + name.size(), version);
  }
  return fmt::format("{:05}-{}{}.metadata.json", int64_t{version} + 1, RandomUuid(),
                     gzip ? ".gz" : "");
}

/// No engine can read a manifest without its spec, and a spec cannot be put back under its id.
void CheckRemovedSpecs(const Table& base, const TableMetadata& next) {
  const auto is_kept = [&](const PartitionSpec& spec) { return next.FindSpec(spec.id) != nullptr; };
  if (std::ranges::all_of(base.metadata().specs, is_kept)) return;
  for (const Snapshot& snapshot : next.snapshots) {
    std::shared_ptr<const ManifestList> list;
    try {
      list = ReadManifestList(base, &snapshot);
    } catch (const Error& error) {
      // A snapshot that is lost or encrypted must not keep the table from being tidied.
      if (error.code() != ErrorCode::kFileNotFound && error.code() != ErrorCode::kNotSupported) {
        throw;
      }
      continue;
    }
    for (const ManifestFile& manifest : *list) {
      if (next.FindSpec(manifest.spec_id) != nullptr) continue;
      Fail(ErrorCode::kInvalidArgument, "Cannot remove partition spec {}: snapshot {} uses it.",
           Value(manifest.spec_id), Value(snapshot.id));
    }
  }
}

Table WriteNext(const Table& base, TableMetadata next, PendingFiles& pending) {
  CheckRemovedSpecs(base, next);
  const MetadataFileProperties properties(next.properties);
  if (base.metadata_location()) {
    auto& log = next.metadata_log;
    log.push_back({base.metadata().last_updated_millis, *base.metadata_location()});
    const int64_t excess = std::ssize(log) - properties.previous_versions;
    if (excess > 0) log.erase(log.begin(), log.begin() + excess);
  }
  const std::string location =
      storage::JoinLocation(MetadataFolder(next), FileName(base, properties.gzip));
  std::string bytes = ToJson(next);
  if (properties.gzip) bytes = avro::Gzip(bytes);
  pending.Add(location);
  base.store()->Put(location, bytes);
  return {base.access(), std::make_shared<const TableMetadata>(std::move(next)), location};
}

/// Deletes the files that have left the log, if the table asks for it.
void DeleteForgotten(const Table& base, const TableMetadata& next) {
  if (!MetadataFileProperties(next.properties).deletes_after_commit) return;
  PendingFiles forgotten(base.store());
  for (const MetadataLogEntry& entry : base.metadata().metadata_log) {
    const std::string& file = entry.metadata_file;
    if (std::ranges::count(next.metadata_log, file, &MetadataLogEntry::metadata_file) > 0) continue;
    try {
      if (file.ends_with(".metadata.json") && IsInMetadataFolder(file, next)) forgotten.Add(file);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
      // The commit has been made, and a location that cannot be read is not the table's.
    }
  }
}

/// Whether `current` is `earlier` or descends from it.
bool Follows(Table current, const Table& earlier) {
  const std::string& location = *earlier.metadata_location();
  while (current.metadata_location() != location) {
    const std::vector<MetadataLogEntry>& log = current.metadata().metadata_log;
    if (std::ranges::count(log, location, &MetadataLogEntry::metadata_file) > 0) break;
    if (log.empty() || log[0].timestamp_millis < earlier.metadata().last_updated_millis) {
      return false;
    }
    // A log keeps only the latest entries, but the oldest of them has a log of its own.
    Table older = Table::Load(current.access(), log[0].metadata_file);
    if (older.metadata().last_updated_millis >= current.metadata().last_updated_millis) {
      return false;
    }
    current = std::move(older);
  }
  return true;
}

/// After a commit without an answer, throws kCommitUnknown unless the table shows it. Its absence
/// proves nothing, as it may yet arrive. `next` has no location if the catalog writes the file.
Table ConfirmLanded(const Table& base, const Table& next) {
  const std::vector<Snapshot>& snapshots = next.metadata().snapshots;
  const bool is_new = !base.metadata_location();
  const bool adds_snapshot =
      !snapshots.empty() &&
      (is_new || base.metadata().FindSnapshot(snapshots.back().id) == nullptr);
  const Snapshot* snapshot = adds_snapshot ? &snapshots.back() : nullptr;
  std::string cause;
  try {
    Table current = base.Reload();
    if (snapshot != nullptr && current.metadata().FindSnapshot(snapshot->id) != nullptr) {
      return current;
    }
    if (next.metadata_location() ? Follows(current, next) : is_new && !adds_snapshot)
      return current;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kTableNotFound) cause = fmt::format(" {}", error.what());
  }
  std::string sign = "the table";
  if (const auto& file = next.metadata_location()) sign = "its metadata log for " + *file;
  if (is_new) sign = "whether the table exists";
  if (snapshot != nullptr) sign = fmt::format("for snapshot {}", Value(snapshot->id));
  Fail(
      ErrorCode::kCommitUnknown,
      "The catalog did not say whether the commit to table {} was made, and it may yet show. Check "
      "{} before running the statement again.{}",
      base.name(), sign, cause);
}

}  // namespace

std::optional<std::vector<Table>> TryCommitTables(std::vector<TableChange> changes,
                                                  const SwapPointers& swap) {
  std::vector<Table> written;
  if (changes.empty()) return written;
  written.reserve(changes.size());
  std::deque<PendingFiles> files;
  for (auto& [base, next] : changes) {
    written.push_back(WriteNext(base, std::move(next), files.emplace_back(base.store())));
  }
  const SwapOutcome outcome = swap(written);
  if (outcome == SwapOutcome::kLostRace) return std::nullopt;
  for (PendingFiles& file : files) file.Release();
  for (size_t i = 0; i < changes.size(); ++i) {
    if (outcome == SwapOutcome::kUnknown) ConfirmLanded(changes[i].base, written[i]);
    DeleteForgotten(changes[i].base, written[i].metadata());
  }
  return written;
}

Table ConfirmKept(const Table& base, const TableMetadata& next) {
  return ConfirmLanded(base, Table::Stage(base.access(), next));
}

SwapOutcome SwapPointer(const Table& base, const Table& written) {
  TablePointer& pointer = *base.access().pointer;
  const std::optional<std::string>& seen = base.metadata_location();
  const std::string& file = *written.metadata_location();
  const Schema& schema = written.metadata().schema();
  return seen && schema == base.metadata().schema() ? pointer.Swap(seen, file)
                                                    : pointer.SwapWithSchema(seen, file, schema);
}

std::optional<Table> TryCommitTable(const Table& base, TableMetadata next) {
  std::vector<TableChange> change;
  change.push_back({base, std::move(next)});
  const auto committed = TryCommitTables(std::move(change), [&](const std::vector<Table>& written) {
    return SwapPointer(base, written[0]);
  });
  return committed ? std::optional(committed->front()) : std::nullopt;
}

}  // namespace tarn::iceberg
