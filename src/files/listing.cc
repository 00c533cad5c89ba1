#include "files/listing.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "files/glob.h"

namespace tarn::files {
namespace {

using PathNames = std::span<const std::string>;

bool IsHiddenFile(std::string_view name) { return name.starts_with('_') || name.starts_with('.'); }

/// A partition column's name may start with an underscore.
bool IsHiddenFolder(std::string_view name) {
  return name.starts_with('.') || (name.starts_with('_') && !ParseFolderName(name));
}

/// Decides on paths that are relative to the folder being listed.
class PathChooser {
 public:
  /// `glob` may be null.
  PathChooser(const Glob* glob, bool recursive) : glob_(glob), recursive_(recursive) {}

  bool Enters(PathNames folders) const {
    if (std::ranges::any_of(folders, IsHiddenFolder)) return false;
    return Reads(folders) || (glob_ != nullptr && glob_->MatchesBelow(folders));
  }

  bool Takes(PathNames file) const {
    const PathNames folders = file.first(file.size() - 1);
    if (IsHiddenFile(file.back()) || std::ranges::any_of(folders, IsHiddenFolder)) return false;
    return Reads(folders) || (glob_ != nullptr && glob_->Matches(file));
  }

  /// Such a table keeps the files of rows that were changed or deleted, and only its log tells.
  void RefuseTableLog(PathNames folders, std::string_view root) const {
    for (size_t i = 0; i < folders.size(); ++i) {
      if (folders[i] == "_delta_log" || folders[i] == ".hoodie") {
        if (!Reads(folders.first(i))) return;
        Fail(ErrorCode::kNotSupported,
             "{} holds a {} table, whose files also have old and deleted rows. Export its rows "
             "with an engine that reads it. A glob such as *.parquet takes the files as they are.",
             root, folders[i] == ".hoodie" ? "Hudi" : "Delta Lake");
      }
      if (IsHiddenFolder(folders[i])) return;
    }
  }

 private:
  /// Whether it is a folder that was asked for, or a partition of one.
  bool Reads(PathNames folders) const {
    while (glob_ != nullptr ? !glob_->Matches(folders) : !folders.empty()) {
      if (folders.empty() || !(recursive_ || ParseFolderName(folders.back()))) return false;
      folders = folders.first(folders.size() - 1);
    }
    return true;
  }

  const Glob* glob_;
  bool recursive_;
};

std::vector<ListedFile> ListChosen(const std::shared_ptr<storage::ObjectStore>& store,
                                   const std::string& folder, const Glob* glob,
                                   const ListOptions& options) {
  const PathChooser chooser(glob, options.recursive);
  std::vector<ListedFile> files;
  const auto enters = [&](std::string_view location) {
    const auto folders = SplitPath(location.substr(folder.size()));
    chooser.RefuseTableLog(folders, folder);
    return chooser.Enters(folders);
  };
  store->WalkSome(folder, enters, [&](storage::ObjectInfo object) {
    if (options.cancellation != nullptr) options.cancellation->ThrowIfCancelled();
    if (object.size == 0 || object.location.ends_with('/')) return;
    const auto names = SplitPath(std::string_view(object.location).substr(folder.size()));
    if (names.empty()) return;
    chooser.RefuseTableLog(std::span(names).first(names.size() - 1), folder);
    if (!chooser.Takes(names)) return;
    ListedFile& file = files.emplace_back();
    file.store = store;
    file.name = object.location;
    file.object = std::move(object);
    for (const std::string& name : std::span(names).first(names.size() - 1)) {
      if (auto value = ParseFolderName(name)) file.folders.push_back(*std::move(value));
    }
  });
  std::ranges::sort(files, {}, &ListedFile::name);
  return files;
}

}  // namespace

std::vector<ListedFile> ListFolder(const std::shared_ptr<storage::ObjectStore>& store,
                                   const std::string& folder, const ListOptions& options) {
  return ListChosen(store, folder, nullptr, options);
}

std::vector<ListedFile> FindFiles(const std::shared_ptr<storage::ObjectStore>& store,
                                  const std::string& location, const ListOptions& options) {
  if (auto file = location.ends_with('/') ? std::nullopt : store->Stat(location)) {
    return {{{store, *std::move(file), location}, {}}};
  }
  std::vector<ListedFile> files = ListFolder(store, location, options);
  if (const size_t wildcard = location.find_first_of(kWildcards);
      files.empty() && wildcard != std::string::npos) {
    const Glob glob(location.substr(location.rfind('/', wildcard) + 1));
    files = ListChosen(store, GlobRoot(location), &glob, options);
  }
  if (files.empty()) {
    Fail(ErrorCode::kFileNotFound,
         "There is no file at {}. Empty files, names that start with _ or a dot, and subfolders "
         "other than key=value do not count; end a folder's path in /** for all its subfolders.",
         location);
  }
  return files;
}

std::string GlobRoot(std::string_view location) {
  const size_t wildcard = location.find_first_of(kWildcards);
  if (wildcard == std::string_view::npos) return std::string(location);
  const std::string_view root = location.substr(0, location.rfind('/', wildcard) + 1);
  if (root.ends_with("://")) {
    Fail(ErrorCode::kInvalidArgument, "A bucket's name cannot hold a wildcard, as in {}.",
         location);
  }
  return root.empty() ? "." : std::string(root);
}

}  // namespace tarn::files
