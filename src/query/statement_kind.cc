#include "query/statement_kind.h"

#include "base/overloaded.h"
#include "sql/parser/parser.h"

namespace tarn::query {
namespace {

std::string_view NameOfAction(sql::ast::TransactionControl::Action action) {
  using enum sql::ast::TransactionControl::Action;
  switch (action) {
    case kStart:
      return "START TRANSACTION";
    case kSetModes:
      return "SET TRANSACTION";
    case kCommit:
      return "COMMIT";
    case kRollback:
      return "ROLLBACK";
    case kSavepoint:
      return "SAVEPOINT";
    case kRelease:
      return "RELEASE";
    case kRollbackTo:
      break;
  }
  return "ROLLBACK TO SAVEPOINT";
}

}  // namespace

StatementKind KindOf(const sql::ast::Statement& statement) {
  namespace ast = sql::ast;
  using enum StatementKind::Effect;
  using Kind = StatementKind;
  return std::visit(
      Overloaded{[](const ast::QueryPtr&) { return Kind{kRead, "SELECT"}; },
                 [](const ast::Show&) { return Kind{kRead, "SHOW"}; },
                 [](const ast::DescribeTable&) { return Kind{kRead, "DESCRIBE"}; },
                 [](const ast::DescribeDatabase&) { return Kind{kRead, "DESCRIBE"}; },
                 [](const ast::DescribeQuery&) { return Kind{kRead, "DESCRIBE"}; },
                 [](const ast::DescribePrepared&) { return Kind{kRead, "DESCRIBE"}; },
                 [](const ast::Explain&) { return Kind{kRead, "EXPLAIN"}; },
                 [](const ast::Insert&) { return Kind{kWrite, "INSERT"}; },
                 [](const ast::Update&) { return Kind{kWrite, "UPDATE"}; },
                 [](const ast::Delete&) { return Kind{kWrite, "DELETE"}; },
                 [](const ast::Merge&) { return Kind{kWrite, "MERGE"}; },
                 [](const ast::Truncate&) { return Kind{kWrite, "TRUNCATE TABLE"}; },
                 [](const ast::CopyInto&) { return Kind{kWrite, "COPY"}; },
                 [](const ast::Export&) { return Kind{kWrite, "COPY"}; },
                 [](const ast::CallProcedure&) { return Kind{kWrite, "CALL"}; },
                 [](const ast::CreateDatabase&) { return Kind{kWrite, "CREATE SCHEMA"}; },
                 [](const ast::AlterDatabase&) { return Kind{kWrite, "ALTER SCHEMA"}; },
                 [](const ast::DropDatabase&) { return Kind{kWrite, "DROP SCHEMA"}; },
                 [](const ast::CreateTable&) { return Kind{kWrite, "CREATE TABLE"}; },
                 [](const ast::AlterTable&) { return Kind{kWrite, "ALTER TABLE"}; },
                 [](const ast::DropTable&) { return Kind{kWrite, "DROP TABLE"}; },
                 [](const ast::CreateView& view) {
                   return Kind{view.temporary ? kSession : kWrite, "CREATE VIEW"};
                 },
                 [](const ast::DropView&) { return Kind{kWrite, "DROP VIEW"}; },
                 [](const ast::Rename& rename) {
                   return Kind{kWrite, rename.is_view ? "RENAME VIEW" : "RENAME TABLE"};
                 },
                 [](const ast::Use&) { return Kind{kSession, "USE"}; },
                 [](const ast::SetTimeZone&) { return Kind{kSession, "SET TIME ZONE"}; },
                 [](const ast::SetOption& set) {
                   return Kind{kSession, set.reset ? "RESET SESSION" : "SET SESSION"};
                 },
                 [](const ast::Prepare&) { return Kind{kSession, "PREPARE"}; },
                 [](const ast::Execute&) { return Kind{kSession, "EXECUTE"}; },
                 [](const ast::Deallocate&) { return Kind{kSession, "DEALLOCATE"}; },
                 [](const ast::TransactionControl& control) {
                   return Kind{kTransaction, NameOfAction(control.action)};
                 }},
      statement.node);
}

StatementKind KindOf(std::string_view statement, const sql::Dialect& dialect) {
  return KindOf(sql::Parse(statement, dialect));
}

}  // namespace tarn::query
