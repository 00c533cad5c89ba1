#pragma once

// PostgreSQL's forms that stand for others of the tree. See grammar.h for how rules behave.

#include "sql/parser/grammar.h"

namespace tarn::sql::parser {

/// The type after `::` or AS, and the cast of `operand` to it. One to a type that Tarn lacks, such
/// as regclass, is a call.
ast::ExprPtr ParsePostgresCast(Cursor& in, Position position, ast::ExprPtr operand, bool is_try);

/// `ARRAY(query)`
ast::ExprPtr ParseArrayOfQuery(Cursor& in);

/// Consumes a COLLATE that names the one order that Tarn has. Throws for any other.
void SkipCollation(Cursor& in);

}  // namespace tarn::sql::parser
