#include "files/sources.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "base/text.h"
#include "engine/discreet_source.h"
#include "engine/stream_source.h"
#include "files/inventory.h"
#include "files/pinned_file.h"
#include "files/typed_columns.h"

namespace tarn::files {
namespace {

struct ScanSettings {
  std::string name;
  std::vector<sql::Field> columns;
  size_t partition_columns = 0;
  /// So many of the first columns are known to be in the files, even if folders name them too.
  size_t stored_columns = 0;
  /// But for `format`, which each group of files has for itself.
  ReadOptions options;
  bool hide_values = false;
};

/// What is said of a file may quote values, if only those in its path.
Error ShownError(const ScanSettings& settings, const Error& error) {
  const ErrorCode code = error.code();
  if (!settings.hide_values || code == ErrorCode::kCancelled || code == ErrorCode::kOutOfMemory) {
    return error;
  }
  return {code,
          fmt::format("A file of {} cannot be read. Policies hide part of the table from you, so "
                      "the cause is not shown. An admin can see it by reading the table.",
                      settings.name)};
}

template <typename Action>
auto Discreetly(const ScanSettings& settings, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw ShownError(settings, error);
  }
}

int64_t GuessRowCount(const InputFile& file, size_t column_count) {
  constexpr size_t kBytesPerValue = 6;
  return static_cast<int64_t>(file.object.size / (kBytesPerValue * (column_count + 1))) + 1;
}

/// For the engine's own reader, which skips row groups by their statistics.
class ParquetFiles final : public engine::FileSource,
                           public engine::DiscreetSource,
                           public engine::CountedSource {
 public:
  ParquetFiles(ScanSettings settings, std::unique_ptr<Inventory> inventory)
      : FileSource(settings.name, settings.columns),
        settings_(std::move(settings)),
        inventory_(std::move(inventory)) {}

  const iceberg::Schema* schema() const override { return nullptr; }
  Error Disguise(const Error& error) const override { return ShownError(settings_, error); }
  engine::FileTotals totals() const override { return inventory_->totals(); }

  std::vector<const engine::SourceFile*> SelectFiles(const iceberg::Expression& /*filter*/,
                                                     const Cancellation* cancellation) override {
    return SelectPartitions([](const engine::Partition&) { return true; }, cancellation);
  }

  std::vector<const engine::SourceFile*> SelectPartitions(
      const engine::PartitionFilter& filter, const Cancellation* cancellation) override {
    const auto entries =
        Discreetly(settings_, [&] { return inventory_->Select(filter, cancellation); });
    const std::scoped_lock lock(mutex_);
    std::vector<const engine::SourceFile*> selected;
    selected.reserve(entries.size());
    for (const Inventory::Entry* entry : entries) {
      if (!files_.contains(entry->index)) files_.emplace(entry->index, Describe(*entry));
      selected.push_back(&files_.at(entry->index));
    }
    return selected;
  }

  const engine::SourceFile& file(int64_t index) const override {
    const std::scoped_lock lock(mutex_);
    return files_.at(index);
  }

 private:
  engine::SourceFile Describe(const Inventory::Entry& entry) {
    const storage::ObjectInfo& object = entry.file.object;
    return {.index = static_cast<int64_t>(entry.index),
            .store = stores_.emplace_back(Pin(entry.file).store).get(),
            .location = object.location,
            .version = fmt::format("{} {}", object.modified_millis, object.etag),
            .size = object.size,
            .row_count = GuessRowCount(entry.file, columns().size()),
            .partition = entry.partition};
  }

  const ScanSettings settings_;
  const std::unique_ptr<Inventory> inventory_;
  mutable std::mutex mutex_;
  std::map<size_t, engine::SourceFile> files_;
  std::vector<std::shared_ptr<storage::ObjectStore>> stores_;
};

/// One file through its format's reader, which knows nothing of the columns that folders give.
class FileRows final : public engine::BatchStream {
 public:
  FileRows(const ScanSettings& settings, const Inventory::Entry& entry,
           const std::vector<size_t>& wanted, const Cancellation* cancellation)
      : settings_(settings), entry_(entry), file_(Pin(entry.file)), options_(settings.options) {
    options_.format = entry.folder->options;
    options_.cancellation = cancellation;
    std::vector<size_t> places;
    for (size_t i = 0; i < settings.columns.size(); ++i) {
      places.push_back(columns_.size());
      if (i < settings.stored_columns || !entry.partition->contains(i)) {
        columns_.push_back(settings.columns[i]);
      }
    }
    for (const size_t column : wanted) wanted_.push_back(places[column]);
  }

  std::shared_ptr<arrow::RecordBatch> Next() override {
    return Discreetly(settings_, [&] {
      if (!rows_) {
        rows_ = ReaderFor(entry_.folder->format).Read(file_, columns_, wanted_, options_);
      }
      return rows_->Next();
    });
  }

 private:
  const ScanSettings& settings_;
  const Inventory::Entry& entry_;
  const InputFile file_;
  ReadOptions options_;
  std::vector<sql::Field> columns_;
  std::vector<size_t> wanted_;
  std::unique_ptr<engine::BatchStream> rows_;
};

class StreamedFiles final : public engine::StreamSource, public engine::CountedSource {
 public:
  StreamedFiles(ScanSettings settings, std::unique_ptr<Inventory> inventory)
      : StreamSource(settings.name, settings.columns),
        settings_(std::move(settings)),
        inventory_(std::move(inventory)) {}

  engine::FileTotals totals() const override { return inventory_->totals(); }

  std::vector<const engine::Piece*> SelectPieces(const engine::PartitionFilter& filter,
                                                 const Cancellation* cancellation) override {
    const auto entries =
        Discreetly(settings_, [&] { return inventory_->Select(filter, cancellation); });
    const std::scoped_lock lock(mutex_);
    std::vector<const engine::Piece*> selected;
    selected.reserve(entries.size());
    for (const Inventory::Entry* entry : entries) {
      selected.push_back(&pieces_.try_emplace(entry->index, Describe(*entry)).first->second);
    }
    return selected;
  }

 private:
  engine::Piece Describe(const Inventory::Entry& entry) const {
    const auto open = [this, &entry](const std::vector<size_t>& wanted,
                                     const Cancellation* cancellation) {
      return std::make_unique<FileRows>(settings_, entry, wanted, cancellation);
    };
    return {open, GuessRowCount(entry.file, columns().size()), entry.partition,
            entry.file.object.size};
  }

  const ScanSettings settings_;
  const std::unique_ptr<Inventory> inventory_;
  std::mutex mutex_;
  std::map<size_t, engine::Piece> pieces_;
};

std::shared_ptr<engine::Source> OpenGroups(ScanSettings settings,
                                           std::vector<Inventory::Group> groups) {
  // The engine's reader neither refuses further columns nor tells what it has read.
  bool suits_engine = !settings.options.detect && !settings.options.on_read;
  for (const Inventory::Group& group : groups) {
    if (group.folder.format == FileFormat::kParquet) {
      CheckTypedOptions("Parquet", group.folder.options);
    } else {
      suits_engine = false;
    }
  }
  auto inventory = Discreetly(settings, [&] {
    return std::make_unique<Inventory>(settings.columns, settings.partition_columns,
                                       std::move(groups),
                                       TimeZone::Get(settings.options.time_zone));
  });
  if (suits_engine)
    return std::make_shared<ParquetFiles>(std::move(settings), std::move(inventory));
  return std::make_shared<StreamedFiles>(std::move(settings), std::move(inventory));
}

std::shared_ptr<engine::Source> OpenListed(ScanSettings settings, FileFormat format,
                                           std::vector<ListedFile> files) {
  std::erase_if(files, [](const ListedFile& file) { return file.object.size == 0; });
  std::vector<Inventory::Group> groups(1);
  groups[0].folder = {settings.name, format, settings.options.format};
  groups[0].list = [listed = std::move(files)](const Cancellation*) { return listed; };
  return OpenGroups(std::move(settings), std::move(groups));
}

Inventory::Group PartitionGroup(const catalog::FileTable& table,
                                std::span<const sql::Field> partition_columns,
                                const catalog::FilePartition& partition) {
  if (partition.values.size() != partition_columns.size()) {
    Fail(ErrorCode::kCorruptFile, "The catalog gives a partition {} values for {} columns.",
         partition.values.size(), partition_columns.size());
  }
  Inventory::Group group{.folder = static_cast<const catalog::FileFolder&>(partition)};
  for (size_t i = 0; i < partition_columns.size(); ++i) {
    group.values.push_back({partition_columns[i].name, partition.values[i]});
  }
  group.list = [store = table.store, location = partition.location](const Cancellation* stop) {
    std::vector<ListedFile> files = ListFolder(store, location, {.cancellation = stop});
    // Those would be other partitions.
    std::erase_if(files, [](const ListedFile& file) { return !file.folders.empty(); });
    return files;
  };
  return group;
}

Inference InferStoredColumns(FileFormat format, std::span<const ListedFile> files,
                             const ReadOptions& options) {
  const std::vector<InputFile> inputs(files.begin(), files.end());
  Inference inference = ReaderFor(format).Infer(inputs, options);
  if (inference.columns.empty() && !files.empty()) {
    Fail(ErrorCode::kInvalidArgument, "The file {} has no columns.", files[0].name);
  }
  return inference;
}

void AddFolderColumns(std::span<const ListedFile> files, std::vector<sql::Field>& columns) {
  const size_t stored = columns.size();
  std::map<size_t, std::vector<std::string>> values;
  for (const ListedFile& file : files) {
    for (const FolderValue& folder : file.folders) {
      const auto is_named = [&](const sql::Field& field) {
        return SameName(field.name, folder.key);
      };
      const size_t place = std::ranges::find_if(columns, is_named) - columns.begin();
      if (FindInvalidUtf8(folder.key) != std::string_view::npos) {
        Fail(ErrorCode::kInvalidArgument, "A folder of {} has a name that is not UTF-8.",
             file.name);
      }
      if (place == columns.size()) columns.push_back({.name = folder.key});
      if (folder.value) values[place].push_back(*folder.value);
    }
  }
  for (size_t i = stored; i < columns.size(); ++i) columns[i].type = InferPartitionType(values[i]);
}

}  // namespace

std::shared_ptr<engine::Source> OpenTableSource(std::string name, std::vector<sql::Field> columns,
                                                const catalog::FileTable& table,
                                                const TableScanOptions& options) {
  std::vector<Inventory::Group> groups;
  if (table.list_partitions) {
    for (const catalog::FilePartition& partition : table.list_partitions()) {
      groups.push_back(
          PartitionGroup(table, std::span(columns).last(table.partition_columns), partition));
    }
  } else {
    const auto list = [store = table.store, location = table.location](const Cancellation* stop) {
      return ListFolder(store, location, {.cancellation = stop});
    };
    groups.push_back({.folder = static_cast<const catalog::FileFolder&>(table), .list = list});
  }
  return OpenGroups({.name = std::move(name),
                     .columns = std::move(columns),
                     .partition_columns = table.partition_columns,
                     .options = {.time_zone = options.time_zone},
                     .hide_values = options.hide_values},
                    std::move(groups));
}

Inference InferColumns(FileFormat format, std::span<const ListedFile> files,
                       const ReadOptions& options) {
  Inference inference = InferStoredColumns(format, files, options);
  AddFolderColumns(files, inference.columns);
  return inference;
}

std::shared_ptr<engine::Source> OpenFileSource(std::string name, std::vector<sql::Field> columns,
                                               FileFormat format, std::vector<ListedFile> files,
                                               ReadOptions options) {
  return OpenListed(
      {.name = std::move(name), .columns = std::move(columns), .options = std::move(options)},
      format, std::move(files));
}

std::shared_ptr<engine::Source> OpenFileSource(std::string name, FileFormat format,
                                               std::vector<ListedFile> files, ReadOptions options) {
  ScanSettings settings{.name = std::move(name), .options = std::move(options)};
  if (format == FileFormat::kParquet) settings.options.detect = false;
  settings.columns = InferStoredColumns(format, files, settings.options).columns;
  settings.stored_columns = settings.columns.size();
  AddFolderColumns(files, settings.columns);
  return OpenListed(std::move(settings), format, std::move(files));
}

}  // namespace tarn::files
