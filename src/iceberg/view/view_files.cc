#include "iceberg/view/view_files.h"

#include <utility>

#include "base/error.h"
#include "base/random.h"
#include "iceberg/pending_files.h"
#include "iceberg/view/view_json.h"
#include "storage/location.h"
#include "storage/object_store.h"

namespace tarn::iceberg {
namespace {

/// After a swap without an answer. Another location proves nothing, as the swap may yet arrive.
void ConfirmViewLanded(const TableAccess& access, const std::string& location) {
  std::string cause;
  try {
    if (access.pointer->Load() == location) return;
  } catch (const Error& error) {
    cause = fmt::format(" {}", error.what());
  }
  Fail(ErrorCode::kCommitUnknown,
       "The catalog did not say whether view {} was stored. Check its definition before running "
       "the statement again.{}",
       access.name, cause);
}

}  // namespace

std::shared_ptr<const ViewMetadata> ReadViewMetadata(const TableAccess& access,
                                                     const std::string& location) {
  std::string key = fmt::format("view\n{}\n{}", access.store->identity(), location);
  if (auto cached = access.cache->Find(key)) {
    return std::static_pointer_cast<const ViewMetadata>(cached);
  }
  const std::string text = access.store->Read(location);
  try {
    auto view = std::make_shared<const ViewMetadata>(ParseViewMetadata(text));
    access.cache->Insert(std::move(key), view, 4 * text.size());
    return view;
  } catch (const Error& error) {
    Fail(error.code(), "The metadata file {} of view {} {}. {}", location, access.name,
         error.code() == ErrorCode::kCorruptFile ? "is damaged" : "cannot be read", error.what());
  }
}

std::optional<std::string> TryCommitView(const TableAccess& access,
                                         const std::optional<std::string>& seen,
                                         const ViewMetadata& next) {
  const auto chosen = next.properties.find("write.metadata.path");
  std::string location = storage::JoinLocation(
      chosen != next.properties.end() ? chosen->second
                                      : storage::JoinLocation(next.location, "metadata"),
      fmt::format("{:05}-{}.metadata.json", Value(next.current_version_id), RandomUuid()));
  PendingFiles written(access.store);
  written.Add(location);
  access.store->Put(location, ToJson(next));

  const SwapOutcome outcome = access.pointer->Swap(seen, location);
  if (outcome == SwapOutcome::kLostRace) return std::nullopt;
  written.Release();
  if (outcome == SwapOutcome::kUnknown) ConfirmViewLanded(access, location);
  return location;
}

}  // namespace tarn::iceberg
