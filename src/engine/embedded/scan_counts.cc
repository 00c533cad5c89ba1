#include "engine/embedded/scan_counts.h"

#include <unordered_set>
#include <utility>

#include "engine/embedded/errors.h"
#include "engine/embedded/scan_function.h"
#include "engine/profile.h"
#include "iceberg/manifest/data_file.h"
#include "iceberg/scan/scan.h"

namespace tarn::engine {
namespace {

void CountAllBut(duckdb::ClientContext& context, const Source& source, int64_t files,
                 uint64_t bytes) {
  const auto* counted = dynamic_cast<const CountedSource*>(&source);
  Profile* profile = counted != nullptr ? OfferedProfile(context) : nullptr;
  if (profile == nullptr) return;
  const FileTotals all = CarryErrors([&] { return counted->totals(); });
  FileTotals skipped;
  if (all.files > files) {
    skipped.files = all.files - files;
    if (std::cmp_greater(all.bytes, bytes)) skipped.bytes = all.bytes - static_cast<int64_t>(bytes);
  }
  profile->AddScanned({.skipped = skipped});
}

}  // namespace

void CountSkipped(duckdb::ClientContext& context, const Source& source,
                  const std::vector<const SourceFile*>& selected) {
  if (OfferedProfile(context) == nullptr) return;
  uint64_t bytes = 0;
  std::unordered_set<const iceberg::DataFile*> deletes;
  for (const SourceFile* file : selected) {
    bytes += file->size;
    if (file->task == nullptr) continue;
    for (const auto& one : file->task->deletes) {
      if (deletes.insert(one.get()).second) bytes += one->file_size_in_bytes;
    }
  }
  CountAllBut(context, source, std::ssize(selected), bytes);
}

void CountSkipped(duckdb::ClientContext& context, const Source& source,
                  const std::vector<const Piece*>& selected) {
  uint64_t bytes = 0;
  for (const Piece* piece : selected) bytes += piece->file_size;
  CountAllBut(context, source, std::ssize(selected), bytes);
}

void CountOpened(duckdb::ClientContext& context, const Source& source, uint64_t bytes) {
  if (dynamic_cast<const CountedSource*>(&source) == nullptr) return;
  if (Profile* profile = OfferedProfile(context)) {
    profile->AddScanned({.read = {1, static_cast<int64_t>(bytes)}});
  }
}

}  // namespace tarn::engine
