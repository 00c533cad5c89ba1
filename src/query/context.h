#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "engine/rows.h"
#include "query/session.h"
#include "query/statement_catalogs.h"
#include "sql/ast/expr.h"
#include "sql/environment.h"

namespace tarn::query {

class Transaction;

/// A database, which may not exist, in a catalog that does.
struct DatabaseName {
  std::shared_ptr<StatementCatalog> catalog;
  std::string database;
};

/// A table, which may not exist, in a catalog that does.
struct TableName : DatabaseName {
  std::string table;
};

/// What one statement runs with.
struct Context {
  /// Both complete a name from the session's current catalog and database. An empty name is the
  /// current database.
  DatabaseName ResolveDatabase(const sql::ast::Name& name) const;
  TableName ResolveTable(const sql::ast::Name& name) const;

  /// The database that `parts` name. After a catalog's name, the levels of a nested one may follow.
  std::string DatabaseOf(std::span<const std::string> parts) const;

  LockedTable LoadTable(const sql::ast::Name& name) const;

  /// Runs `action`, which writes files or commits, and screens its errors.
  template <typename Action>
  auto Writing(const Action& action) const {
    return catalogs.discretion().Run(Discretion::Stage::kWriter, action);
  }

  StatementCatalogs& catalogs;
  engine::Engine& engine;
  const sql::Dialect& dialect;
  const sql::Environment& environment;
  /// `environment` is that of `state`, except inside a view.
  SessionState& state;
  engine::Control control;
  /// Null outside one, and for what policies look up.
  Transaction* transaction = nullptr;
};

/// Runs `action`, and points any error without a position at `position`.
template <typename Action>
auto At(Position position, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error(error.code(), error.what(), error.position().value_or(position));
  }
}

Result MakeResult(std::vector<sql::Field> columns, const std::vector<engine::Row>& rows);

}  // namespace tarn::query
