#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "files/listing.h"
#include "iceberg/manifest/data_file.h"
#include "query/load/load_target.h"

namespace tarn::query {

struct LoadedRows {
  /// For the caller to commit. None after a dry run.
  std::vector<iceberg::DataFile> files;
  int64_t count = 0;
  /// What was found out about the files.
  std::vector<std::string> notes;
};

/// Writes the rows of `listed` for the target, which it stages with their columns if it is new.
/// Fails with kConflict if a file changes meanwhile.
LoadedRows LoadRows(const Context& context, LoadTarget& target,
                    const std::vector<files::ListedFile>& listed,
                    const files::FormatOptions& options, bool dry_run = false);

}  // namespace tarn::query
