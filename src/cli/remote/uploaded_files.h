#pragma once

#include <string>
#include <vector>

#include "cli/remote/api_client.h"
#include "engine/engine.h"
#include "query/load/load_request.h"

namespace tarn::cli {

/// Files that were sent to a server. Deletes them there when it goes away, unless released.
class UploadedFiles {
 public:
  /// `api` must outlive it.
  explicit UploadedFiles(ApiClient& api) : api_(api) {}
  ~UploadedFiles();
  UploadedFiles(const UploadedFiles&) = delete;
  UploadedFiles& operator=(const UploadedFiles&) = delete;

  /// `control.on_progress` must be set.
  void Send(const std::vector<query::LoadFile>& files, const engine::Control& control);
  const std::vector<std::string>& ids() const { return ids_; }
  void Release() { ids_.clear(); }

 private:
  ApiClient& api_;
  std::vector<std::string> ids_;
};

}  // namespace tarn::cli
