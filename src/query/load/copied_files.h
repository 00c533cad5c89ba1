#pragma once

#include <map>
#include <string>
#include <string_view>

#include "iceberg/metadata/table_metadata.h"
#include "storage/object_store.h"

namespace tarn::query {

constexpr std::string_view kCopiedFilesProperty = "tarn.copied-files";

/// The files that COPY INTO has loaded into a table. The record is a property, so it changes in the
/// same commit as the rows, and outlives snapshots. It holds only hashes, salted with the table's
/// UUID: it names no file to the table's readers, and means nothing if copied to another table.
class CopiedFiles {
 public:
  enum class State { kNew, kLoaded, kChanged };

  /// Throws kCorruptFile if the property is not such a record.
  explicit CopiedFiles(const iceberg::TableMetadata& table);

  State StateOf(const storage::ObjectInfo& file) const;
  /// Whether this and `other` have recorded the same of the file's location.
  bool AgreesWith(const CopiedFiles& other, const storage::ObjectInfo& file) const;
  void Add(const storage::ObjectInfo& file);
  void Store(iceberg::Properties& properties) const;

 private:
  std::string PlaceHash(const storage::ObjectInfo& file) const;
  /// Empty if the location is new.
  std::string RecordedVersion(const storage::ObjectInfo& file) const;

  std::string salt_;
  /// From the hash of a location to that of what it held.
  std::map<std::string, std::string> versions_;
};

}  // namespace tarn::query
