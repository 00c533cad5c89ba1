#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "engine/profile.h"
#include "engine/source.h"
#include "files/listing.h"

namespace tarn::files {

/// The files of a source, each with its partition. Lists no folder before it is needed, and none
/// twice. Thread-safe.
class Inventory {
 public:
  /// Files that are listed together.
  struct Group {
    /// Its location is for messages.
    catalog::FileFolder folder;
    std::function<std::vector<ListedFile>(const Cancellation*)> list;
    /// What is known before they are listed.
    std::vector<FolderValue> values;
  };

  struct Entry {
    /// From 0 on, in the order of listing.
    size_t index = 0;
    InputFile file;
    const catalog::FileFolder* folder = nullptr;
    const engine::Partition* partition = nullptr;
  };

  /// Each file must have a value for the last `partition_columns`. It may have one for others.
  Inventory(std::vector<sql::Field> columns, size_t partition_columns, std::vector<Group> groups,
            TimeZone zone);

  /// The entries live as long as this does. Throws kInvalidCast for a partition value that is not
  /// of its column's type, and kInvalidArgument for a file that lacks one.
  std::vector<const Entry*> Select(const engine::PartitionFilter& filter,
                                   const Cancellation* cancellation);

  /// Of the files listed so far.
  engine::FileTotals totals();

 private:
  struct Shelf {
    Group group;
    engine::Partition partition;
    std::optional<std::vector<const Entry*>> entries;
  };

  void AddValues(const std::vector<FolderValue>& values, const std::string& location,
                 engine::Partition& partition) const;
  std::vector<const Entry*> Enter(const Shelf& shelf, std::vector<ListedFile> files);

  const std::vector<sql::Field> columns_;
  const size_t partition_columns_;
  const TimeZone zone_;
  std::mutex mutex_;
  std::vector<Shelf> shelves_;
  std::deque<engine::Partition> partitions_;
  std::deque<Entry> entries_;
};

}  // namespace tarn::files
