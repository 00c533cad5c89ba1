#pragma once

#include <string_view>

namespace tarn::sql {
struct Dialect;
namespace ast {
struct Statement;
}  // namespace ast
}  // namespace tarn::sql

namespace tarn::query {

struct StatementKind {
  enum class Effect {
    kRead,         ///< Gives rows and changes nothing: a query, SHOW, DESCRIBE or EXPLAIN.
    kWrite,        ///< Changes rows, definitions or files.
    kSession,      ///< Changes only the session, as USE and PREPARE do.
    kTransaction,  ///< Starts, marks or ends one.
  };

  bool is_read() const { return effect == Effect::kRead; }

  Effect effect = Effect::kRead;
  /// In Trino's words, such as "SELECT", "INSERT", "CREATE SCHEMA" or "START TRANSACTION". The
  /// text lives as long as the program.
  std::string_view name = "SELECT";
};

/// EXECUTE is a `kSession` of that name here. Running or describing it gives the kind of what it
/// holds.
StatementKind KindOf(const sql::ast::Statement& statement);
/// Only parses, and throws as `sql::Parse`.
StatementKind KindOf(std::string_view statement, const sql::Dialect& dialect);

}  // namespace tarn::query
