#pragma once

#include "base/error.h"

namespace tarn::engine {

/// A further base for a `FileSource` whose files' paths may hold what its reader must not learn.
class DiscreetSource {
 public:
  virtual ~DiscreetSource() = default;

  /// What to throw in place of an error in reading one of its files.
  virtual Error Disguise(const Error& error) const = 0;
};

}  // namespace tarn::engine
