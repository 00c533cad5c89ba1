// INSERT, UPDATE, DELETE, MERGE and TRUNCATE.

#include <set>

#include "base/text.h"
#include "sql/parser/grammar.h"

namespace tarn::sql::parser {
namespace {

using Action = ast::MergeClause::Action;
using When = ast::MergeClause::When;

ast::Assignment ParseAssignment(Cursor& in) {
  ast::Name target = ParseName(in);
  in.Expect("=");
  return {std::move(target), ParseStoredValue(in)};
}

ast::PartitionValue ParsePartitionValue(Cursor& in) {
  ast::PartitionValue partition{ParseName(in)};
  if (in.Accept("=")) partition.value = ParseStoredValue(in);
  return partition;
}

ast::QueryPtr Under(std::vector<ast::Cte> with, const ast::QueryPtr& query) {
  return std::make_shared<ast::Query>(query->position, std::move(with), query);
}

When ParseWhen(Cursor& in) {
  in.Expect("WHEN");
  if (in.Accept("MATCHED")) return When::kMatched;
  if (!in.Accept("NOT MATCHED")) in.Expected("MATCHED or NOT MATCHED");
  if (in.Accept("BY SOURCE")) return When::kNotMatchedBySource;
  in.Accept("BY TARGET");
  return When::kNotMatched;
}

std::vector<ast::Assignment> ParseInsertedValues(Cursor& in) {
  std::vector<ast::Name> columns;
  if (in.At("(")) columns = ParseBracketedList(in, ParseName);
  const Position position = in.position();
  in.Expect("VALUES");
  const std::vector<ast::ExprPtr> values = ParseBracketedList(in, ParseStoredValue);
  if (!columns.empty() && columns.size() != values.size()) {
    Fail(ErrorCode::kSyntaxError, position, "This INSERT names {} columns, but has {} values.",
         columns.size(), values.size());
  }
  std::vector<ast::Assignment> assignments;
  assignments.reserve(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    assignments.push_back(
        {columns.empty() ? ast::Name{.position = values[i]->position} : columns[i], values[i]});
  }
  return assignments;
}

ast::MergeClause ParseMergeClause(Cursor& in) {
  ast::MergeClause clause{.position = in.position(), .when = ParseWhen(in)};
  if (in.Accept("AND")) clause.condition = ParseExpression(in);
  in.Expect("THEN");
  if (clause.when == When::kNotMatched) {
    in.Expect("INSERT");
    clause.action = Action::kInsert;
    clause.star = in.Accept("*");
    if (!clause.star) clause.assignments = ParseInsertedValues(in);
  } else if (in.Accept("DELETE")) {
    clause.action = Action::kDelete;
  } else {
    if (!in.At("UPDATE")) in.Expected("UPDATE or DELETE");
    in.Expect("UPDATE SET");
    clause.star = clause.when == When::kMatched && in.Accept("*");
    if (!clause.star) clause.assignments = ParseList(in, ParseAssignment);
  }
  return clause;
}

/// The tree has a place for `with` only in the source, so nothing after that may read a table.
ast::RelationPtr SourceUnder(const Cursor& in, std::vector<ast::Cte> with,
                             const ast::RelationPtr& source) {
  for (size_t ahead = 0; !in.AtEnd(ahead); ++ahead) {
    if (!in.Peek(ahead).opens_query) continue;
    Fail(ErrorCode::kNotSupported, in.PositionOf(in.Peek(ahead)),
         "After WITH, a subquery outside the source of MERGE is not supported. Move WITH into "
         "USING (…).");
  }
  std::string alias = source->alias;
  if (const auto* table = std::get_if<ast::TableName>(&source->node); table && alias.empty()) {
    alias = table->name.parts.back();
  }
  return std::make_shared<ast::Relation>(
      source->position, ast::DerivedTable{Under(std::move(with), SelectAllFrom(source))}, alias);
}

}  // namespace

ast::Insert ParseInsert(Cursor& in, std::vector<ast::Cte> with) {
  in.Refuse({"WITH SCHEMA EVOLUTION"}, "INSERT");
  ast::Insert insert{.overwrite = in.Accept("OVERWRITE")};
  if (!insert.overwrite) in.Expect("INTO");
  in.Accept("TABLE");
  insert.table = ParseTableName(in);
  if (in.Accept("PARTITION")) insert.partition = ParseBracketedList(in, ParsePartitionValue);
  in.Refuse({"REPLACE WHERE", "REPLACE USING", "IF NOT EXISTS"}, "INSERT with");
  if (in.At("WITH (")) in.Unsupported("WITH options on a table");
  if (in.Accept("BY")) {
    in.Expect("NAME");
    insert.by_name = true;
  } else if (in.At("(") && !in.Peek().opens_query) {
    insert.columns = ParseBracketedList(in, ParseName);
  }
  insert.query = ParseQuery(in);
  if (!with.empty()) insert.query = Under(std::move(with), insert.query);
  return insert;
}

ast::Update ParseUpdate(Cursor& in) {
  ast::Update update{.table = ParseTableName(in), .alias = ParseTableAlias(in)};
  in.Expect("SET");
  update.assignments = ParseList(in, ParseAssignment);
  if (in.Accept("WHERE")) update.where = ParseExpression(in);
  return update;
}

ast::Delete ParseDelete(Cursor& in) {
  in.Expect("FROM");
  ast::Delete statement{.table = ParseTableName(in), .alias = ParseTableAlias(in)};
  if (in.Accept("WHERE")) statement.where = ParseExpression(in);
  return statement;
}

ast::Merge ParseMerge(Cursor& in, std::vector<ast::Cte> with) {
  in.Refuse({"WITH SCHEMA EVOLUTION"}, "MERGE");
  in.Expect("INTO");
  ast::Merge merge{.table = ParseTableName(in), .alias = ParseTableAlias(in)};
  in.Expect("USING");
  merge.source = ParseRelation(in);
  if (!with.empty()) merge.source = SourceUnder(in, std::move(with), merge.source);
  in.Expect("ON");
  merge.on = ParseExpression(in);
  std::set<When> exhausted;
  do {
    const ast::MergeClause& clause = merge.clauses.emplace_back(ParseMergeClause(in));
    // Trino lets a clause be out of reach.
    if (exhausted.contains(clause.when) && !in.is_trino()) {
      Fail(ErrorCode::kSyntaxError, clause.position,
           "No row can reach this clause, as an earlier one of its kind has no condition.");
    }
    if (!clause.condition) exhausted.insert(clause.when);
  } while (in.At("WHEN"));
  return merge;
}

ast::CopyInto ParseCopyInto(Cursor& in) {
  ast::CopyInto copy{ParseTableName(in)};
  in.Expect("FROM");
  if (in.At("(")) in.Unsupported("COPY INTO from a query");
  copy.location = ParseLocation(in);
  if (in.Accept("FILEFORMAT")) {
    in.Expect("=");
    copy.format = AsciiLower(ParseIdentifier(in));
  }
  in.Refuse({"VALIDATE", "FILES", "PATTERN"}, "COPY INTO with");
  if (in.Accept("FORMAT_OPTIONS")) ParseProperties(in, copy.format_options);
  if (in.Accept("COPY_OPTIONS")) ParseProperties(in, copy.copy_options);
  return copy;
}

ast::Truncate ParseTruncate(Cursor& in) {
  in.Expect("TABLE");
  ast::Truncate truncate{ParseTableName(in)};
  if (in.At("PARTITION (")) {
    Fail(ErrorCode::kNotSupported, in.position(),
         "TRUNCATE with PARTITION is not supported. Use DELETE with WHERE.");
  }
  return truncate;
}

}  // namespace tarn::sql::parser
