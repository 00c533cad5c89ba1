#pragma once

#include <functional>
#include <vector>

#include "iceberg/commit/commit.h"

namespace tarn::iceberg {

enum class FileOrigin {
  /// As in commit.h: deleted if the commit fails.
  kWritten,
  /// Someone else's, and never deleted.
  kAdopted,
};

/// Changes `next`, which is to follow `base`. Runs for each attempt, and may throw to give up.
using Amendment = std::function<void(const Table& base, TableMetadata& next)>;

/// Adds `files` and makes `amend` in one commit, with the promises of commit.h. Creates a staged
/// table. Adds a snapshot even without files, so that every catalog notices a commit that races it.
Table AppendAmended(const Table& table, std::vector<DataFile> files, FileOrigin origin,
                    const Amendment& amend, const CommitOptions& options = {});

}  // namespace tarn::iceberg
