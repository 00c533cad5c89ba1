#pragma once

// Puts what a commit has just stored into the table's cache, where table_files.h finds it, so that
// the next statement need not fetch it.

#include <string_view>

#include "iceberg/manifest/manifest_list.h"
#include "iceberg/table.h"

namespace tarn::iceberg {

/// The metadata of `written` must be exactly what parsing its file would give.
void RememberMetadata(const Table& written);

void RememberManifestList(const Table& table, const Snapshot& snapshot, std::string_view bytes);

/// `manifest` is as its manifest list describes it.
void RememberManifest(const Table& table, const ManifestFile& manifest, const PartitionSpec& spec,
                      std::string_view bytes);

}  // namespace tarn::iceberg
