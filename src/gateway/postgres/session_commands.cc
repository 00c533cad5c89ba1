// SET, SHOW, DEALLOCATE and their kin.

#include "base/text.h"
#include "gateway/postgres/session.h"

namespace tarn::gateway::postgres {

Answer Session::RunCommand(const Command& command) {
  Answer answer{.tag = std::string(command.tag), .columns = ColumnsOf(command)};
  Settings& settings = now_.settings;
  Remember();
  switch (command.action) {
    case Command::Action::kSet:
      for (const auto& [name, value] : command.assignments) {
        settings.Set(name, value, command.is_local);
        if (in_transaction() && SameName(name, "transaction_isolation")) {
          Submit(SubmissionOf("SET TRANSACTION ISOLATION LEVEL " + Isolation(), {}));
        }
      }
      break;
    case Command::Action::kReset:
      if (command.name.empty()) {
        settings.ResetAll();
      } else {
        settings.Set(command.name, std::nullopt);
      }
      break;
    case Command::Action::kShow:
      if (command.name.empty()) {
        for (auto& [name, value] : settings.All()) {
          answer.texts.push_back({std::string(name), std::move(value), ""});
        }
      } else {
        answer.texts = {{settings.Get(command.name)}};
      }
      break;
    case Command::Action::kDeallocate:
      if (command.name.empty()) {
        prepared_.CloseStatements();
        state_.prepared_statements.clear();
      } else if (state_.prepared_statements.erase(FoldName(command.name)) == 0) {
        // Fails if there is none.
        prepared_.statement(command.name);
        prepared_.CloseStatement(command.name);
      }
      break;
    case Command::Action::kCloseAll:
      prepared_.ClosePortals();
      break;
    case Command::Action::kDiscardAll:
      if (in_transaction()) {
        throw StateError(sqlstate::kActiveTransaction, "DISCARD ALL cannot run in a transaction.");
      }
      prepared_.ClosePortals();
      prepared_.CloseStatements();
      settings.ResetAll();
      now_.catalog = first_catalog_;
      state_ = {};
      before_.reset();
      break;
    case Command::Action::kDiscardTemporary:
      state_.temporary_views.clear();
      break;
    case Command::Action::kNothing:
      break;
  }
  return answer;
}

}  // namespace tarn::gateway::postgres
