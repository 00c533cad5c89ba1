#include "files/inventory.h"

#include <algorithm>
#include <utility>

#include "base/display.h"
#include "base/text.h"
#include "iceberg/parallel.h"

namespace tarn::files {

Inventory::Inventory(std::vector<sql::Field> columns, size_t partition_columns,
                     std::vector<Group> groups, TimeZone zone)
    : columns_(std::move(columns)), partition_columns_(partition_columns), zone_(std::move(zone)) {
  for (Group& group : groups) {
    Shelf& shelf = shelves_.emplace_back(std::move(group));
    AddValues(shelf.group.values, shelf.group.folder.location, shelf.partition);
  }
}

std::vector<const Inventory::Entry*> Inventory::Select(const engine::PartitionFilter& filter,
                                                       const Cancellation* cancellation) {
  constexpr size_t kConcurrentListings = 16;
  const std::scoped_lock lock(mutex_);
  std::vector<Shelf*> wanted;
  for (Shelf& shelf : shelves_) {
    if (filter(shelf.partition)) wanted.push_back(&shelf);
  }
  std::vector<std::vector<ListedFile>> listed(wanted.size());
  iceberg::ParallelFor(wanted.size(), kConcurrentListings, [&](size_t i) {
    if (cancellation != nullptr) cancellation->ThrowIfCancelled();
    if (!wanted[i]->entries) listed[i] = wanted[i]->group.list(cancellation);
  });
  std::vector<const Entry*> selected;
  for (size_t i = 0; i < wanted.size(); ++i) {
    std::optional<std::vector<const Entry*>>& entries = wanted[i]->entries;
    if (!entries) entries = Enter(*wanted[i], std::move(listed[i]));
    for (const Entry* entry : *entries) {
      if (filter(*entry->partition)) selected.push_back(entry);
    }
  }
  return selected;
}

engine::FileTotals Inventory::totals() {
  const std::scoped_lock lock(mutex_);
  engine::FileTotals all{.files = std::ssize(entries_)};
  for (const Entry& entry : entries_) all.bytes += static_cast<int64_t>(entry.file.object.size);
  return all;
}

void Inventory::AddValues(const std::vector<FolderValue>& values, const std::string& location,
                          engine::Partition& partition) const {
  for (const FolderValue& folder : values) {
    const auto column = std::ranges::find_if(
        columns_, [&](const sql::Field& field) { return SameName(field.name, folder.key); });
    if (column == columns_.end()) continue;
    auto value = ParsePartitionValue(folder.value, column->type, zone_);
    if (!value) {
      Fail(ErrorCode::kInvalidCast, "The partition of {} has {}='{}', which is not of type {}.",
           location, column->name, Printable(folder.value.value_or("")), column->type);
    }
    if (!partition.emplace(column - columns_.begin(), std::move(value)).second) {
      Fail(ErrorCode::kInvalidArgument, "Two folders on the way to {} give a value for column {}.",
           location, column->name);
    }
  }
}

std::vector<const Inventory::Entry*> Inventory::Enter(const Shelf& shelf,
                                                      std::vector<ListedFile> files) {
  std::vector<const Entry*> entries;
  const engine::Partition* partition = &shelf.partition;
  std::vector<FolderValue> folders;
  for (ListedFile& file : files) {
    if (file.folders != folders) {
      folders = file.folders;
      engine::Partition& own = partitions_.emplace_back(shelf.partition);
      AddValues(folders, file.name, own);
      partition = &own;
    }
    for (size_t i = columns_.size() - partition_columns_; i < columns_.size(); ++i) {
      if (partition->contains(i)) continue;
      Fail(ErrorCode::kInvalidArgument,
           "The file {0} lies in no folder named {1}=..., though the table is partitioned by {1}. "
           "Move it into one, or start its name with _ to have it skipped.",
           file.name, columns_[i].name);
    }
    entries.push_back(
        &entries_.emplace_back(entries_.size(), std::move(file), &shelf.group.folder, partition));
  }
  return entries;
}

}  // namespace tarn::files
