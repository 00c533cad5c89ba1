#pragma once

#include <functional>
#include <string>
#include <vector>

#include "query/load/load_input.h"
#include "query/load/load_target.h"

namespace tarn::query {

/// Whether its files say what type each column has.
bool IsTypedFormat(files::FileFormat format);

/// Passes the rows of `file` to `take`, in all the columns of the target's table. The file is read
/// in `columns`, with the values of its `key=value` folders in place of any that it has, and these
/// are then stored by the rules of INSERT. Returns the reader's notes.
std::vector<std::string> ReadFileRows(const Context& context, const LoadTarget& target,
                                      const LoadInput& input, const files::ListedFile& file,
                                      const std::vector<sql::Field>& columns,
                                      const std::function<void(const arrow::RecordBatch&)>& take);

}  // namespace tarn::query
