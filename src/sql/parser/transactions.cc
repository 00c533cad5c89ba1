// START TRANSACTION and the statements that go with it, also as PostgreSQL spells them.

#include "sql/parser/grammar.h"

namespace tarn::sql::parser {
namespace {

ast::TransactionControl::Isolation ParseIsolationLevel(Cursor& in) {
  using enum ast::TransactionControl::Isolation;
  if (in.Accept("READ UNCOMMITTED")) return kReadUncommitted;
  if (in.Accept("READ COMMITTED")) return kReadCommitted;
  if (in.Accept("REPEATABLE READ")) return kRepeatableRead;
  if (!in.Accept("SERIALIZABLE")) in.Expected("an isolation level");
  return kSerializable;
}

bool AtTransactionMode(const Cursor& in, size_t ahead = 0) {
  return in.AtAny({"ISOLATION", "READ", "DEFERRABLE", "NOT DEFERRABLE"}, ahead);
}

ast::TransactionControl ParseTransactionModes(Cursor& in, ast::TransactionControl control) {
  if (in.AtEnd()) return control;
  do {
    if (in.Accept("ISOLATION LEVEL")) {
      control.isolation = ParseIsolationLevel(in);
    } else if (in.Accept("READ ONLY")) {
      control.read_only = true;
    } else if (in.Accept("READ WRITE")) {
      control.read_only = false;
    } else if (!in.AcceptAny({"DEFERRABLE", "NOT DEFERRABLE"})) {
      in.Expected("ISOLATION LEVEL, READ ONLY or READ WRITE");
    }
  } while (in.Accept(",") || AtTransactionMode(in));
  return control;
}

std::string ParseSavepointName(Cursor& in) {
  if (!in.AtEnd(1)) in.Accept("SAVEPOINT");
  return ParseIdentifier(in);
}

}  // namespace

std::optional<ast::TransactionControl> TryTransactionControl(Cursor& in) {
  using Control = ast::TransactionControl;
  using enum Control::Action;
  if (in.Accept("START TRANSACTION")) return ParseTransactionModes(in, {kStart});
  if (in.Accept("BEGIN")) {
    if (!in.AcceptAny({"WORK", "TRANSACTION"}) && !in.AtEnd() && !AtTransactionMode(in)) {
      in.Unsupported("A block of statements after BEGIN");
    }
    return ParseTransactionModes(in, {kStart});
  }
  if (AtTransactionMode(in, 2) && in.Accept("SET TRANSACTION")) {
    return ParseTransactionModes(in, {kSetModes});
  }
  if (in.Accept("SAVEPOINT"))
    return Control{.action = kSavepoint, .savepoint = ParseIdentifier(in)};
  if (in.Accept("RELEASE")) return Control{.action = kRelease, .savepoint = ParseSavepointName(in)};

  const bool commits = in.AcceptAny({"COMMIT", "END"});
  if (!commits && !in.AcceptAny({"ROLLBACK", "ABORT"})) return std::nullopt;
  in.AcceptAny({"WORK", "TRANSACTION"});
  if (!commits && in.Accept("TO")) {
    return Control{.action = kRollbackTo, .savepoint = ParseSavepointName(in)};
  }
  in.Refuse({"AND CHAIN", "PREPARED"}, commits ? "COMMIT" : "ROLLBACK");
  in.Accept("AND NO CHAIN");
  return Control{commits ? kCommit : kRollback};
}

}  // namespace tarn::sql::parser
