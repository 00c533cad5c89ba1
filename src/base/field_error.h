#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "base/error.h"

namespace tarn {

/// An error about one field of a document that was sent, so that a form can show it there. A copy
/// as an `Error` loses the field: pass it on by reference, or with `throw;`.
class FieldError : public Error {
 public:
  FieldError(ErrorCode code, const std::string& message, std::string field)
      : Error(code, message), field_(std::move(field)) {}

  /// A path like "storage.endpoint" or "allow[0].groups[1]". Empty for the whole document.
  const std::string& field() const { return field_; }

 private:
  std::string field_;
};

/// Empty if it is about none.
inline std::string_view FieldOfError(const Error& error) {
  const auto* about = dynamic_cast<const FieldError*>(&error);
  return about != nullptr ? std::string_view(about->field()) : "";
}

template <typename... Args>
[[noreturn]] void FailInField(std::string_view field, ErrorCode code,
                              fmt::format_string<Args...> format, const Args&... args) {
  throw FieldError(code, fmt::vformat(format.get(), fmt::make_format_args(args...)),
                   std::string(field));
}

/// Runs `check`, and makes its error one about `field`, unless it names a field already.
template <typename Check>
auto InField(std::string_view field, const Check& check) {
  try {
    return check();
  } catch (const Error& error) {
    if (!FieldOfError(error).empty()) throw;
    throw FieldError(error.code(), error.what(), std::string(field));
  }
}

}  // namespace tarn
