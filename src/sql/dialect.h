#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "sql/data_type.h"
#include "sql/functions/function.h"

namespace tarn::sql {

using WordSet = std::set<std::string_view, std::less<>>;

/// A family of forms for statements, types and literals, and of shapes for what SHOW gives.
enum class Syntax { kSpark, kTrino };

/// What sets one flavour of SQL apart from another. Words are in upper case. The instances are
/// immutable and live as long as the program.
struct Dialect {
  /// `text` as one part of a name, in quotes only if it needs them.
  std::string QuoteName(std::string_view text) const;
  /// `text` as a string literal.
  std::string QuoteString(std::string_view text) const;

  std::string_view name;
  Syntax syntax = Syntax::kSpark;
  /// Whether it also has what PostgreSQL's clients send: `::`, `$1`, E'…', `~`, pg_catalog and so
  /// on.
  bool postgres_forms = false;

  /// The characters that may enclose a string, and the one that encloses a name. Inside either,
  /// a doubled quote stands for itself.
  std::string_view string_quotes;
  char name_quote = '"';
  /// Whether `\n` and the like are escapes in strings, except in raw ones such as `r'\d'`.
  bool backslash_escapes = false;
  /// Whether `/* /* */ */` is one comment.
  bool nested_comments = false;

  /// The first word of each type. A decimal's size and a nested type's parts follow it.
  std::map<std::string_view, TypeKind, std::less<>> type_names;
  /// Words that may begin or continue a clause. They are names where only a name fits, and
  /// otherwise only if what follows leaves no doubt.
  WordSet reserved_words;

  /// What stands between a table's name and a metadata table's, as in "t$snapshots". 0 if the
  /// metadata table is one more part of the name.
  char metadata_table_separator = 0;
  /// Spells a type for the user, without the nullability and comments of its fields.
  std::string (*type_text)(const DataType&) = nullptr;
  /// Whether a column that has no name of its own is called _col0, _col1 and so on by its place,
  /// and not after its expression.
  bool numbers_unnamed_columns = false;
  /// Whether a write gives its count of rows as a result, with the one column `rows`.
  bool writes_give_row_count = false;
  /// Whether information_schema and `system` give the names of catalogs, databases and tables in
  /// lower case, by which Trino's clients look them up.
  bool lists_lower_case_names = false;

  /// Where NULL sorts in ascending order unless the statement says. Descending, it sorts last.
  bool nulls_first_ascending = false;
  const FunctionTable& (*functions)() = nullptr;
  /// `SparkSemantics` or `TrinoSemantics`.
  const Semantics& (*semantics)() = nullptr;
};

const Dialect& SparkDialect();
const Dialect& TrinoDialect();
/// Trino's, with `postgres_forms`.
const Dialect& PostgresDialect();

/// By its name, in any case. Throws `kInvalidArgument` if there is none.
const Dialect& FindDialect(std::string_view name);

}  // namespace tarn::sql
