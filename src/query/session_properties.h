#pragma once

// The settings of a session that SET changes.

#include <span>
#include <string>
#include <string_view>

#include "query/session_state.h"

namespace tarn::sql::ast {
struct SetOption;
struct Show;
}  // namespace tarn::sql::ast

namespace tarn::query {

struct Context;
struct Result;

struct SessionProperty {
  /// Trino's, where it has one.
  std::string_view name;
  /// Empty unless Spark has another.
  std::string_view spark_name;
  /// As SHOW SESSION gives them.
  std::string_view default_value;
  std::string_view type;
  std::string_view description;

  /// Empty while it has its default.
  std::string (*get)(const SessionState& state);
  /// Fails with `kInvalidArgument`, calling the property `key`.
  void (*set)(SessionState& state, std::string_view key, const std::string& value);
  void (*reset)(SessionState& state);
};

std::span<const SessionProperty> SessionProperties();

/// By either name, in any case. Fails with `kNotSupported`.
const SessionProperty& FindSessionProperty(std::string_view name);

/// SET, and RESET SESSION.
Result Run(const Context& context, const sql::ast::SetOption& set);
Result ShowSession(const Context& context, const sql::ast::Show& show);

}  // namespace tarn::query
