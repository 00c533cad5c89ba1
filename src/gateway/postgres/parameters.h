#pragma once

// The values that Bind brings.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/time_zone.h"
#include "sql/ast/expr.h"

namespace tarn::gateway::postgres {

/// What a parameter of PostgreSQL's type `oid` is here. A numeric's digits are only known from its
/// value. Fails with `kNotSupported` if there is no such type.
sql::DataType TypeOfParameter(uint32_t oid);

class ParameterReader {
 public:
  /// For the values of one statement. An instant that names no zone is in `zone`.
  explicit ParameterReader(TimeZone zone) : zone_(std::move(zone)) {}

  /// `bytes` is missing for NULL. Errors do not quote the value.
  sql::ast::ExprPtr Read(std::optional<std::string_view> bytes, bool is_binary, uint32_t oid);
  /// For a parameter whose place asks for `type`, and which is sent as that type is shown.
  sql::ast::ExprPtr ReadAs(std::optional<std::string_view> bytes, bool is_binary,
                           const sql::DataType& type);

  /// About how much memory the values so far take.
  size_t bytes() const { return bytes_; }

 private:
  sql::ast::ExprPtr ReadArray(std::string_view bytes, bool is_binary, uint32_t element_oid);

  TimeZone zone_;
  size_t bytes_ = 0;
  size_t elements_ = 0;
};

}  // namespace tarn::gateway::postgres
