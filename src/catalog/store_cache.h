#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "storage/object_store.h"
#include "storage/s3_settings.h"

namespace tarn::catalog {

/// Keeps the stores that were used last, and with them their connections. Thread-safe.
class StoreCache {
 public:
  StoreCache();

  /// As `storage::OpenStore`.
  std::shared_ptr<storage::ObjectStore> Open(std::string_view location,
                                             const std::optional<storage::S3Settings>& settings);

 private:
  struct Opened {
    std::optional<storage::S3Settings> settings;
    std::shared_ptr<storage::ObjectStore> store;
  };

  const std::shared_ptr<storage::ObjectStore> file_store_;
  std::mutex mutex_;
  /// The most recently used last.
  std::vector<Opened> s3_stores_;
};

}  // namespace tarn::catalog
