#include <array>

#include "sql/unparser/unparser_internal.h"

namespace tarn::sql::unparser {

std::string Unparser::Text(const ast::TransactionControl& control) const {
  constexpr std::array<std::string_view, 7> kActions = {
      "START TRANSACTION", "SET TRANSACTION",      "COMMIT", "ROLLBACK", "SAVEPOINT",
      "RELEASE SAVEPOINT", "ROLLBACK TO SAVEPOINT"};
  constexpr std::array<std::string_view, 5> kLevels = {"", "READ UNCOMMITTED", "READ COMMITTED",
                                                       "REPEATABLE READ", "SERIALIZABLE"};
  std::string text(kActions.at(static_cast<size_t>(control.action)));
  if (!control.savepoint.empty()) return text + " " + Text(ast::Name{{control.savepoint}});
  const std::string_view level = kLevels.at(static_cast<size_t>(control.isolation));
  if (!level.empty())
    text += fmt::format(" ISOLATION LEVEL {}{}", level, control.read_only ? "," : "");
  if (control.read_only) return text + (*control.read_only ? " READ ONLY" : " READ WRITE");
  // SET TRANSACTION needs a mode, and this one changes nothing.
  const bool lacks_mode =
      control.action == ast::TransactionControl::Action::kSetModes && level.empty();
  return lacks_mode ? text + " NOT DEFERRABLE" : text;
}

}  // namespace tarn::sql::unparser
