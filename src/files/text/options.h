#pragma once

// Reading the options of a format. A value of the wrong form is kInvalidArgument.

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "files/format.h"

namespace tarn::files {

/// Fails on a key that is neither in `own` nor one that `OpenText` or `Notation::From` reads.
void CheckTextOptions(const FormatOptions& options, std::string_view format_name,
                      std::span<const std::string_view> own);

/// The value of the first of `keys` that is given.
std::optional<std::string> TextOption(const FormatOptions& options,
                                      std::initializer_list<std::string_view> keys);
std::optional<bool> FlagOption(const FormatOptions& options, std::string_view key);
std::optional<size_t> CountOption(const FormatOptions& options, std::string_view key);

}  // namespace tarn::files
