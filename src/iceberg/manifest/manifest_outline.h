#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>

#include "iceberg/manifest/manifest.h"
#include "iceberg/manifest/partition_tuple.h"

namespace tarn::iceberg {

/// A manifest of which only the partitions are decoded at first. The rest of an entry, which is
/// most of the time and memory, is decoded when it is first selected. Thread-safe.
class ManifestOutline {
 public:
  /// Row ids are inherited from one entry to the next, so a manifest that has them is read whole.
  static bool Suits(const ManifestFile& description) { return !description.first_row_id; }

  /// Throws as `DecodeManifest` does.
  ManifestOutline(std::string_view bytes, const ManifestFile& description,
                  const PartitionSpec& spec);
  ManifestOutline(ManifestOutline&&) noexcept;
  ~ManifestOutline();

  /// The live entries of the wanted partitions, in their order. Throws as `DecodeManifest` does.
  Manifest Select(const std::function<bool(const PartitionTuple&)>& is_wanted) const;

  /// Of the records, uncompressed.
  size_t content_bytes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tarn::iceberg
