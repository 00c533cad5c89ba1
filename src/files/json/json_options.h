#pragma once

#include <optional>
#include <string>

#include "files/format.h"
#include "files/text/notation.h"

namespace tarn::files {

struct JsonOptions {
  /// The value of `records` by which no object wraps them.
  static constexpr const char* kTop = "$";

  /// Fails on an option that is unknown or has a wrong value.
  static JsonOptions From(const ReadOptions& options);

  /// The keys that lead to the array of records, joined by points.
  std::optional<std::string> records;
  bool detect = false;
  bool takes_last_of_repeated = false;
  bool infers_types = true;
  bool infers_dates = false;
  /// Its decimal mark is the point, as in every number of JSON.
  Notation notation;
  /// That of numbers in strings, if the user gave one.
  std::optional<char> decimal_mark;
};

}  // namespace tarn::files
