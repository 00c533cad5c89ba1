#pragma once

#include <optional>
#include <string>
#include <vector>

#include "files/xlsx/workbook.h"

namespace tarn::files {

/// The sheet with the name or number `wanted`, or else the only one with data. Only a sheet that
/// both its name and its few lines show to be notes is passed over, and `notes` then says so.
const Sheet& ChooseSheet(const Workbook& book, const std::optional<std::string>& wanted,
                         std::vector<std::string>& notes);

}  // namespace tarn::files
