#include "catalog/file_table_store.h"

#include <algorithm>
#include <mutex>
#include <optional>
#include <ranges>
#include <set>
#include <utility>

#include "catalog/file_keys.h"
#include "catalog/locations.h"
#include "catalog/table_places.h"
#include "storage/location.h"

namespace tarn::catalog {
namespace {

/// Whether only `key=value` folders lead from a table's own to the file at `path`.
bool IsWhereRowsLie(std::string_view path) {
  const std::string_view name = storage::FileName(path);
  path.remove_suffix(name.size());
  return !name.starts_with('_') && !name.starts_with('.') &&
         std::ranges::all_of(std::views::split(path, '/'), [](const auto folder) {
           return folder.empty() || std::ranges::count(folder, '=') > 0;
         });
}

class FileTableStore final : public storage::ObjectStore {
 public:
  FileTableStore(std::shared_ptr<storage::ObjectStore> store, metastore::Metastore& metastore,
                 FileTableBounds bounds)
      : store_(std::move(store)), metastore_(metastore), bounds_(std::move(bounds)) {}

  std::string Read(std::string_view location) override {
    CheckRead(location);
    return store_->Read(location);
  }

  void ReadRange(std::string_view location, uint64_t offset, std::span<char> buffer) override {
    CheckRead(location);
    store_->ReadRange(location, offset, buffer);
  }

  std::optional<storage::ObjectInfo> Stat(std::string_view location) override {
    CheckRead(location);
    return store_->Stat(location);
  }

  std::unique_ptr<storage::ObjectWriter> Create(std::string_view location) override {
    {
      const std::scoped_lock lock(mutex_);
      if (!IsOwn(keys_.OfEntry(location))) Refuse();
      written_.emplace(location);
    }
    return store_->Create(location);
  }

  void Walk(std::string_view folder, const Visitor& visit) override {
    WalkSome(folder, [](std::string_view) { return true; }, visit);
  }

  void WalkSome(std::string_view folder, const std::function<bool(std::string_view)>& wanted,
                const Visitor& visit) override {
    CheckRead(folder);
    store_->WalkSome(folder, wanted, [&](storage::ObjectInfo object) {
      if (MayRead(object.location)) {
        visit(std::move(object));
        return;
      }
      const std::string_view location = object.location;
      if (!location.starts_with(bounds_.location) ||
          IsWhereRowsLie(location.substr(bounds_.location.size()))) {
        Refuse();
      }
    });
  }

  std::vector<storage::DeleteFailure> Delete(std::span<const std::string> locations) override {
    std::vector<storage::DeleteFailure> failures;
    std::vector<std::string> own;
    for (const std::string& location : locations) {
      const std::scoped_lock lock(mutex_);
      if (written_.contains(location)) {
        own.push_back(location);
      } else {
        failures.push_back({location, ErrorCode::kPermissionDenied,
                            fmt::format("The files of {} are never deleted.", bounds_.name)});
      }
    }
    for (auto& failure : store_->Delete(own)) failures.push_back(std::move(failure));
    return failures;
  }

  std::string identity() const override { return store_->identity() + " " + bounds_.id.value; }

 private:
  /// The path is not repeated: it may hold the name or the partition values of another table.
  [[noreturn]] void Refuse() const {
    Fail(ErrorCode::kPermissionDenied,
         "The location of {} overlaps a folder that another table has or had, or holds a link that "
         "leads out of it. A Hive-style table touches no such file.",
         bounds_.name);
  }

  void CheckRead(std::string_view location) {
    if (!MayRead(location)) Refuse();
  }

  bool MayRead(std::string_view location) {
    const std::scoped_lock lock(mutex_);
    return IsOwn(keys_.OfContent(location));
  }

  bool IsOwn(const std::optional<std::string>& key) {
    if (folder_.empty()) LoadFolders();
    if (!key || !key->starts_with(folder_)) return false;
    for (size_t end = key->find('/'); end != std::string::npos; end = key->find('/', end + 1)) {
      if (foreign_.contains(std::string_view(*key).substr(0, end + 1))) return false;
    }
    return true;
  }

  void LoadFolders() {
    std::string folder = PlaceKey(bounds_.location);
    for (auto& [owned, owner] : metastore_.ListFoldersEver(folder)) {
      if (owner == bounds_.id || std::ranges::count(bounds_.predecessors, owner.value) > 0)
        continue;
      foreign_.insert(std::move(owned));
    }
    if (bounds_.looks_around && FindUnknownTableAround(*store_, metastore_, folder)) {
      foreign_.insert(folder);
    }
    folder_ = std::move(folder);
  }

  const std::shared_ptr<storage::ObjectStore> store_;
  metastore::Metastore& metastore_;
  const FileTableBounds bounds_;

  std::mutex mutex_;
  FileKeys keys_;
  /// Empty until `foreign_` is known.
  std::string folder_;
  std::set<std::string, std::less<>> foreign_;
  std::set<std::string, std::less<>> written_;
};

}  // namespace

std::optional<std::string> FindUnknownTableAround(storage::ObjectStore& store,
                                                  metastore::Metastore& metastore,
                                                  const std::string& key) {
  for (const std::string& folder : FoldersDownTo(key)) {
    if (HasIcebergMetadata(store, folder) && metastore.ListOwnersEver(folder).empty())
      return folder;
  }
  return std::nullopt;
}

std::shared_ptr<storage::ObjectStore> ConfineFileTable(std::shared_ptr<storage::ObjectStore> store,
                                                       metastore::Metastore& metastore,
                                                       FileTableBounds bounds) {
  return std::make_shared<FileTableStore>(std::move(store), metastore, std::move(bounds));
}

}  // namespace tarn::catalog
