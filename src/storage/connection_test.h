#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/s3_settings.h"

namespace tarn::storage {

enum class CheckOutcome { kPassed, kFailed, kSkipped };

struct ConnectionCheck {
  /// Such as "List".
  std::string name;
  CheckOutcome outcome = CheckOutcome::kSkipped;
  /// Why it failed or was skipped, in whole sentences. Empty if it passed.
  std::string detail;
};

struct ConnectionReport {
  /// For a warehouse always List, Write, Read and Delete, in this order.
  std::vector<ConnectionCheck> checks;
  /// What works but will cost, such as a versioned bucket. Whole sentences.
  std::vector<std::string> warnings;

  /// Whether all checks passed.
  bool passed() const;
};

/// Tries what a catalog needs of `warehouse`, with a small object that it deletes again. Failures
/// of the store go into the report; only a malformed location or setting throws.
ConnectionReport TestConnection(std::string_view warehouse,
                                const std::optional<S3Settings>& settings = {});

}  // namespace tarn::storage
