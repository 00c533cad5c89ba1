#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/file_keys.h"
#include "catalog/settings.h"
#include "metastore/metastore.h"

namespace tarn::catalog {

/// What an outside catalog says of a table's files.
struct OutsideFootprint {
  /// For messages.
  std::string name;
  /// In lower case. Unset while its metadata file is being read to find it.
  std::optional<std::string> uuid;
  /// Those in which it may write and delete.
  std::vector<std::string> folders;
  /// Whether its files in S3 are reached with keys that its catalog lends.
  bool is_vended = false;
};

/// The files that Tarn may touch for one table of an outside catalog. Others decide what its
/// metadata says, so only the catalog's settings say which. Thread-safe.
///
/// Lent keys reach what they reach. Tarn's own access, to local files or with any other keys, stays
/// within the warehouse and the allowed locations, unless the catalog has keys and names neither.
/// The folder of a managed table is out of reach, but that the same table may be read there.
class OutsideReach {
 public:
  /// The metastore must outlive this.
  OutsideReach(metastore::Metastore& metastore, const Settings& settings, OutsideFootprint table);

  // These fail with `kPermissionDenied`, in the same words whether or not there is such a file.

  void CheckRead(std::string_view location);
  /// Also requires that it is in one of the table's folders.
  void CheckChange(std::string_view location);

 private:
  bool IsAllowed(const std::string& key) const;
  /// The UUID of the managed table in whose folder it lies.
  std::optional<std::string> OwnerOf(const std::string& key);
  [[noreturn]] void FailAsNotAllowed(std::string_view location);

  metastore::Metastore& metastore_;
  const OutsideFootprint table_;
  const std::vector<std::string> roots_;
  const bool keys_decide_;

  std::mutex mutex_;
  FileKeys keys_;
  std::vector<std::string> folders_;
  /// Those of `folders_` in and around which no managed table has ever been.
  std::optional<std::vector<std::string>> unowned_;
  std::map<std::string, std::optional<std::string>> owners_;
  /// A file is read in many pieces.
  std::set<std::string, std::less<>> readable_;
};

}  // namespace tarn::catalog
