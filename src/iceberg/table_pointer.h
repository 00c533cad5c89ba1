#pragma once

#include <optional>
#include <string>

namespace tarn::iceberg {

class MetadataKeeper;
struct Schema;

enum class SwapOutcome { kSwapped, kLostRace, kUnknown };

/// A catalog's record of which metadata file is current for one table. Thread-safe.
class TablePointer {
 public:
  virtual ~TablePointer() = default;

  /// The current metadata file's location. Empty if the table does not exist.
  virtual std::optional<std::string> Load() = 0;

  /// Points at `next` only if it still points at `seen`. An empty `seen` registers the table, and
  /// loses the race if the name is taken.
  ///
  /// kLostRace, or throwing, promises that nothing changed: the caller then deletes the files it
  /// wrote. Whenever the change may have been made, the answer must be kUnknown.
  [[nodiscard]] virtual SwapOutcome Swap(const std::optional<std::string>& seen,
                                         const std::string& next) = 0;

  /// In place of `Swap` when the table is new or gets another current schema, for a catalog that
  /// keeps track of columns.
  [[nodiscard]] virtual SwapOutcome SwapWithSchema(const std::optional<std::string>& seen,
                                                   const std::string& next,
                                                   const Schema& /*schema*/) {
    return Swap(seen, next);
  }

  /// If not null, commits and reloads go through it, and nothing is swapped.
  virtual MetadataKeeper* keeper() { return nullptr; }
};

}  // namespace tarn::iceberg
