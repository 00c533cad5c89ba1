#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "engine/profile.h"
#include "engine/source.h"
#include "iceberg/metadata/snapshot.h"
#include "iceberg/scan/scan.h"
#include "iceberg/table.h"

namespace tarn::engine {

/// Whether a source has two more bigint columns after the table's: the index of the row's file,
/// for `TableSource::task`, and the row's position in that file, from 0.
enum class RowIdentity { kOmit, kAppend };

/// A data file without the rows at some positions, besides those that its task's deletes remove.
struct PartialFile {
  iceberg::FileScanTask task;
  std::shared_ptr<const roaring::Roaring64Map> left_out;
};

/// The result, whose index is 0, refers to both arguments.
SourceFile ToSourceFile(const iceberg::Table& table, const iceberg::FileScanTask& task);

/// An Iceberg table's rows, without those that its delete files remove.
class TableSource final : public FileSource, public CountedSource {
 public:
  /// The rows of `snapshot`, which is null for a table that has none, in `schema`, which is one
  /// of the table's and by default the current one.
  TableSource(iceberg::Table table, const iceberg::Snapshot* snapshot,
              RowIdentity identity = RowIdentity::kOmit, const iceberg::Schema* schema = nullptr);

  /// The rows that remain in `files`.
  TableSource(iceberg::Table table, std::vector<PartialFile> files);

  const iceberg::Table& table() const { return table_; }

  /// Takes a data file of the snapshot out of the source. Only before a plan has started.
  void LeaveOut(std::string path) { left_out_.insert(std::move(path)); }

  /// The file that has this index in a row's identity.
  iceberg::FileScanTask task(int64_t file_index) const;

  /// Once a plan has run: true for every row, present or not, that could have borne on its result
  /// through this source. Always true where that is not known exactly. If the plan read the table
  /// through other sources too, it depends on the disjunction of their filters.
  iceberg::Expression read_filter() const;

  const iceberg::Schema* schema() const override;
  std::vector<const SourceFile*> SelectFiles(const iceberg::Expression& filter,
                                             const Cancellation* cancellation) override;
  void NarrowFiles(const iceberg::Expression& filter,
                   std::vector<const SourceFile*>& files) const override;
  const SourceFile& file(int64_t index) const override;
  void OnScan() override;
  void OnStaticFilter(const iceberg::Expression& filter) override;
  FileTotals totals() const override;

 private:
  struct Entry {
    SourceFile file;
    iceberg::FileScanTask task;
  };

  /// Gives the file an index, unless it has one. Needs the lock.
  SourceFile& Remember(iceberg::FileScanTask task);

  const iceberg::Table table_;
  const iceberg::Schema schema_;
  /// Empty if the files are all known from the start.
  const std::optional<iceberg::Snapshot> snapshot_;
  std::unordered_set<std::string> left_out_;

  mutable std::mutex mutex_;
  std::deque<Entry> entries_;
  std::unordered_map<std::string_view, SourceFile*> by_location_;
  int scan_count_ = 0;
  iceberg::Expression static_filter_;
};

}  // namespace tarn::engine
