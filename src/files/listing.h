#pragma once

// Which files a location stands for. A file's extension never matters.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "files/format.h"
#include "files/partition_folders.h"

namespace tarn::files {

struct ListedFile : InputFile {
  /// What the `key=value` folders on the way to it say, from the outermost on.
  std::vector<FolderValue> folders;
};

struct ListOptions {
  /// Whether subfolders that are not `key=value` are read too.
  bool recursive = false;
  const Cancellation* cancellation = nullptr;
};

/// The files in `folder` and in the `key=value` folders under it, sorted by location. Leaves out
/// files of no bytes, and files and folders whose names start with `_` or `.`.
std::vector<ListedFile> ListFolder(const std::shared_ptr<storage::ObjectStore>& store,
                                   const std::string& folder, const ListOptions& options = {});

/// The file at `location`; else what `ListFolder` finds there; else the same for all that it
/// matches as a glob, with `*`, `?`, `[a-z]`, `{a,b}`, and `**` for any number of folders. Throws
/// kFileNotFound rather than give none.
std::vector<ListedFile> FindFiles(const std::shared_ptr<storage::ObjectStore>& store,
                                  const std::string& location, const ListOptions& options = {});

/// The folder before the first name with a wildcard, or all of `location` if it has none.
/// `FindFiles` reaches nothing outside it.
std::string GlobRoot(std::string_view location);

}  // namespace tarn::files
