#pragma once

#include <memory>
#include <vector>

#include "files/listing.h"
#include "query/context.h"

namespace tarn::query {

/// Files that are ready for the reader of their format.
struct LoadInput {
  files::FileFormat format = files::FileFormat::kCsv;
  files::ReadOptions options;
  std::vector<files::ListedFile> files;
  /// Keeps the unpacked copies that stand for compressed files of a binary format.
  std::shared_ptr<const void> unpacked;
};

/// The format is that of the option `format`; else what the files' first bytes prove; else that of
/// their extension; else JSON or CSV, by how the text starts. Fails unless all files have the same.
LoadInput PrepareInput(const Context& context, std::vector<files::ListedFile> listed,
                       const files::FormatOptions& options);

}  // namespace tarn::query
