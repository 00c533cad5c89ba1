#pragma once

#include <string>
#include <vector>

#include "sql/ast/expr.h"

namespace tarn::sql {

/// The values of a statement's parameters. They are put into its tree, and never into its text.
struct ParameterValues {
  struct Named {
    std::string name;
    ast::ExprPtr value;
  };

  /// One for each `?`, in order, or for `$1`, `$2` and so on.
  std::vector<ast::ExprPtr> positional;
  /// For `:name`, in any case. Those that the statement does not mention are ignored.
  std::vector<Named> named;
};

}  // namespace tarn::sql
