#include "iceberg/commit/manifest_draft.h"

#include <algorithm>
#include <map>
#include <utility>

#include "iceberg/table_files.h"

namespace tarn::iceberg {
namespace {

/// Drafts that fit into one manifest, by their indexes, oldest first.
struct Bin {
  std::vector<size_t> members;
  int64_t bytes = 0;
  size_t files = 0;
};

/// The drafts of one spec and content.
struct Group {
  std::vector<Bin> bins;
  bool is_written_to = false;
};

size_t CountFiles(const ManifestDraft& draft) {
  if (draft.kept == nullptr) return draft.entries.size();
  return static_cast<size_t>(draft.kept->added_files) + draft.kept->existing_files;
}

/// Packs from the oldest on, so that only the newest bin is left with room.
auto Pack(const std::vector<ManifestDraft>& drafts, int64_t target_bytes) {
  std::map<std::pair<SpecId, ManifestContent>, Group> groups;
  for (size_t i = drafts.size(); i-- > 0;) {
    const ManifestDraft& draft = drafts[i];
    Group& group = groups[{draft.spec_id, draft.content}];
    group.is_written_to |= draft.kept == nullptr;
    if (group.bins.empty() || draft.bytes > target_bytes - group.bins.back().bytes ||
        group.bins.back().files + CountFiles(draft) > kMaxFilesPerManifest) {
      group.bins.emplace_back();
    }
    Bin& bin = group.bins.back();
    bin.members.push_back(i);
    bin.bytes += draft.bytes;
    bin.files += CountFiles(draft);
  }
  return groups;
}

void AppendEntries(Manifest& entries, const Manifest& more) {
  entries.insert(entries.end(), more.begin(), more.end());
}

}  // namespace

ManifestDraft ManifestDraft::Keep(const ManifestFile& manifest) {
  return {.spec_id = manifest.spec_id,
          .content = manifest.content,
          .kept = &manifest,
          .key = manifest.path,
          .bytes = manifest.length};
}

Manifest LiveEntries(const Table& table, const ManifestFile& manifest) {
  if (!manifest.has_live_files()) return {};
  const auto all = ReadManifest(table, manifest);
  Manifest live;
  for (const ManifestEntry& entry : *all) {
    if (entry.is_live()) live.emplace_back(entry).status = EntryStatus::kExisting;
  }
  return live;
}

Manifest LiveDeletes(const Table& table, const ManifestList& manifests) {
  Manifest deletes;
  for (const ManifestFile& manifest : manifests) {
    if (manifest.content != ManifestContent::kData)
      AppendEntries(deletes, LiveEntries(table, manifest));
  }
  return deletes;
}

std::vector<ManifestDraft> MergeManifests(const Table& table, const CommitProperties& properties,
                                          std::vector<ManifestDraft> drafts) {
  if (!properties.merges_manifests) return drafts;
  std::vector<bool> absorbed(drafts.size());
  for (const auto& [kind, group] : Pack(drafts, properties.target_manifest_bytes)) {
    if (!group.is_written_to) continue;
    for (const Bin& bin : group.bins) {
      const int64_t needed = &bin == &group.bins.back() ? properties.min_manifests_to_merge : 0;
      if (std::ssize(bin.members) < std::max<int64_t>(needed, 2)) continue;
      ManifestDraft merged{.spec_id = kind.first, .content = kind.second, .bytes = bin.bytes};
      for (const size_t member : bin.members) {
        const ManifestDraft& draft = drafts[member];
        AppendEntries(merged.entries,
                      draft.kept != nullptr ? LiveEntries(table, *draft.kept) : draft.entries);
        merged.key += draft.key + '\n';
        absorbed[member] = member != bin.members.back();
      }
      drafts[bin.members.back()] = std::move(merged);
    }
  }
  std::vector<ManifestDraft> result;
  for (size_t i = 0; i < drafts.size(); ++i) {
    if (!absorbed[i]) result.push_back(std::move(drafts[i]));
  }
  return result;
}

}  // namespace tarn::iceberg
