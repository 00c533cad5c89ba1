#pragma once

// Reads a table's metadata files, manifest lists and manifests through its cache. Damage throws
// kCorruptFile, naming the file.

#include <functional>
#include <memory>
#include <string>

#include "iceberg/manifest/manifest.h"
#include "iceberg/manifest/manifest_list.h"
#include "iceberg/manifest/partition_tuple.h"
#include "iceberg/table.h"

namespace tarn::iceberg {

std::shared_ptr<const TableMetadata> ReadMetadata(const TableAccess& access,
                                                  const std::string& location);

/// Empty for a null `snapshot`.
std::shared_ptr<const ManifestList> ReadManifestList(const Table& table, const Snapshot* snapshot);

std::shared_ptr<const Manifest> ReadManifest(const Table& table, const ManifestFile& manifest);

/// The manifest's live entries in the wanted partitions. The others are not decoded for this.
Manifest ReadPartitions(const Table& table, const ManifestFile& manifest,
                        const std::function<bool(const PartitionTuple&)>& is_wanted);

}  // namespace tarn::iceberg
