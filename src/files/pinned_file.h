#pragma once

#include "files/format.h"

namespace tarn::files {

/// `file`, with a store whose `ReadRange` fails with kConflict once the file is no longer as it was
/// listed. Ranges might otherwise come from two contents.
InputFile Pin(InputFile file);

}  // namespace tarn::files
