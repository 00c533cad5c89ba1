#pragma once

// What the dialect of PostgreSQL's clients has besides Trino's functions.

#include <string_view>

#include "sql/functions/declare.h"

namespace tarn::sql::postgres {

/// Some take the place of one of Trino's, which `table` must hold.
void DeclareOperators(FunctionTable& table);
void DeclareArrayFunctions(Declarations& declare);
/// Those that tell of the server and of what pg_catalog lists.
void DeclareCatalogFunctions(Declarations& declare);

/// As `Semantics::read_literal`, by PostgreSQL's formats for input.
bound::ExprPtr ReadLiteral(const Site& site, std::string_view text, const DataType& to);

}  // namespace tarn::sql::postgres
