// The FROM clause.

#include "base/text.h"
#include "sql/parser/query_grammar.h"

namespace tarn::sql::parser {
namespace {

using ast::JoinKind;
using ast::Relation;
using ast::RelationPtr;

std::shared_ptr<Relation> ParseJoins(Cursor& in, bool with_commas);

[[gnu::noinline]] void ParseUnnest(Cursor& in, ast::Unnest& unnest) {
  in.Expect("UNNEST");
  unnest.arguments = ParseBracketedList(in, ParseExpression);
  unnest.with_ordinality = in.Accept("WITH ORDINALITY");
}

/// Trino's `exclude_columns(TABLE(t), DESCRIPTOR(a, b))`, as `SELECT * EXCEPT (a, b) FROM t`.
[[gnu::noinline]] ast::QueryPtr ParseExcludeColumns(Cursor& in) {
  auto input = std::make_shared<Relation>(in.position());
  ast::Star rest;
  in.Expect("TABLE ( EXCLUDE_COLUMNS (");
  in.Accept("INPUT =>");
  in.Expect("TABLE");
  if (in.Peek().opens_query) {
    input->node = ast::DerivedTable{ParseBracketedQuery(in)};
  } else {
    in.Expect("(");
    input->node = ast::TableName{ParseTableName(in)};
    in.Expect(")");
  }
  in.Expect(",");
  in.Accept("COLUMNS =>");
  in.Expect("DESCRIPTOR");
  rest.except = ParseBracketedList(in, ParseName);
  in.Expect(") )");
  const std::shared_ptr<ast::Query> query = SelectAllFrom(input);
  std::get<ast::Select>(query->body).items = {MakeExpr(input->position, std::move(rest))};
  return query;
}

[[gnu::noinline]] void ParseTable(Cursor& in, ast::TableName& table) {
  table.name = ParseTableName(in);
  if (in.At("WITH (") && in.Accept("WITH")) table.options = ParseFileOptions(in);
  const size_t words = in.At("FOR") ? 1 : 0;
  const bool by_version = in.AtAny({"VERSION AS OF", "SYSTEM_VERSION AS OF"}, words);
  if (!by_version && !in.AtAny({"TIMESTAMP AS OF", "SYSTEM_TIME AS OF"}, words)) return;
  in.Accept("FOR");
  in.Take();
  in.Expect("AS OF");
  if (by_version && !in.is_trino() && in.Peek().is_name()) {
    in.Expected("a snapshot's id, or the name of a branch or tag as a string");
  }
  (by_version ? table.version : table.timestamp) = ParseValueExpression(in);
}

[[gnu::noinline]] void ParseAliasesAndSample(Cursor& in, Relation& relation) {
  if (in.At("WITH (")) in.Unsupported("WITH options on a table");
  // Spark has the sample before the alias, and Trino after it.
  const auto try_sample = [&] {
    if (!in.At("TABLESAMPLE") || !AtQueryClause(in)) return;
    if (relation.sample) in.Unsupported("A sample of a sample");
    relation.sample = ParseSample(in);
  };
  try_sample();
  if (std::string alias = ParseTableAlias(in); !alias.empty()) {
    relation.alias = std::move(alias);
    if (in.At("(")) relation.column_aliases = ParseBracketedList(in, ParseIdentifier);
  }
  try_sample();
}

std::shared_ptr<Relation> ParseJoinOperand(Cursor& in) {
  const Cursor::Subtree subtree(in);
  auto relation = std::make_shared<Relation>(in.position());
  if (in.is_trino()) in.Refuse({"JSON_TABLE ("});
  const bool lateral = in.Accept("LATERAL");
  if (in.is_postgres() && in.At("(", 3)) in.Accept("PG_CATALOG .");
  const bool is_call = in.Peek().is_name() && !in.AtReservedWord() && in.At("(", 1) &&
                       !in.AtAny({"IDENTIFIER", "VALUES"});
  if (lateral && !in.Peek().opens_query && !is_call) in.Expected("a subquery or a table function");
  if (in.Peek().opens_query) {
    relation->node = ast::DerivedTable{ParseBracketedQuery(in), lateral};
  } else if (in.Accept("(")) {
    relation = ParseJoins(in, false);
    in.Expect(")");
  } else if (in.At("VALUES") && in.AtQueryWord()) {
    relation->node = ast::DerivedTable{ParseValues(in)};
  } else if (in.is_trino() && in.At("UNNEST (")) {
    ParseUnnest(in, relation->node.emplace<ast::Unnest>());
  } else if (in.is_trino() && in.At("TABLE ( EXCLUDE_COLUMNS (")) {
    relation->node = ast::DerivedTable{ParseExcludeColumns(in)};
  } else if (is_call) {
    auto& function = relation->node.emplace<ast::TableFunction>();
    // In PostgreSQL a function may always read the relations to its left.
    function.lateral = lateral || in.is_postgres();
    const bool is_wrapped = in.is_trino() && in.Accept("TABLE (");
    ParseTableFunction(in, function);
    if (is_wrapped) in.Expect(")");
  } else {
    ParseTable(in, relation->node.emplace<ast::TableName>());
  }
  ParseAliasesAndSample(in, *relation);
  return relation;
}

/// Parses up to and including JOIN.
JoinKind ParseJoinKind(Cursor& in) {
  JoinKind kind = JoinKind::kInner;
  if (in.AcceptAny({"LEFT SEMI", "SEMI"})) {
    kind = JoinKind::kSemi;
  } else if (in.AcceptAny({"LEFT ANTI", "ANTI"})) {
    kind = JoinKind::kAnti;
  } else if (in.AcceptAny({"LEFT OUTER", "LEFT"})) {
    kind = JoinKind::kLeft;
  } else if (in.AcceptAny({"RIGHT OUTER", "RIGHT"})) {
    kind = JoinKind::kRight;
  } else if (in.AcceptAny({"FULL OUTER", "FULL"})) {
    kind = JoinKind::kFull;
  } else {
    in.AcceptAny({"INNER", "CROSS"});
  }
  in.Expect("JOIN");
  return kind;
}

ast::Name ParseUsingColumn(Cursor& in) {
  const Position position = in.position();
  return {{ParseIdentifier(in)}, position};
}

/// The PIVOT, UNPIVOT or LATERAL VIEW that comes next, over `input`.
[[gnu::noinline]] std::shared_ptr<Relation> ParseReshaping(Cursor& in, RelationPtr input) {
  if (in.At("LATERAL")) return ParseLateralView(in, std::move(input));
  in.Deepen();
  const Cursor::Subtree below(in);
  auto relation = std::make_shared<Relation>(in.position());
  if (in.At("PIVOT")) {
    relation->node = ParsePivot(in, std::move(input));
  } else {
    relation->node = ParseUnpivot(in, std::move(input));
  }
  ParseAliasesAndSample(in, *relation);
  return relation;
}

std::shared_ptr<Relation> ParseJoinsAfter(Cursor& in, std::shared_ptr<Relation> left,
                                          bool with_commas) {
  while (true) {
    RefuseQueryClauses(in);
    if (in.At("LATERAL VIEW") || (in.AtAny({"PIVOT", "UNPIVOT"}) && AtQueryClause(in))) {
      left = ParseReshaping(in, left);
      continue;
    }
    const bool comma = with_commas && in.At(",");
    if (!comma && !AtJoin(in)) return left;

    in.Deepen();
    auto relation = std::make_shared<Relation>(in.position());
    auto& join = relation->node.emplace<ast::Join>();
    join.left = std::exchange(left, relation);
    const Cursor::Subtree below(in);
    if (in.Accept(",")) {
      // `a, b JOIN c` is `(a, b) JOIN c` in Spark, and `a, (b JOIN c)` in Trino.
      join.right = in.is_trino() ? ParseJoins(in, false) : ParseJoinOperand(in);
    } else {
      ParseJoin(in, join);
    }
  }
}

std::shared_ptr<Relation> ParseJoins(Cursor& in, bool with_commas) {
  const Cursor::Subtree subtree(in, 0);
  return ParseJoinsAfter(in, ParseJoinOperand(in), with_commas);
}

}  // namespace

[[gnu::noinline]] void ParseTableFunction(Cursor& in, ast::TableFunction& function) {
  function.name = AsciiLower(ParseIdentifier(in));
  if (in.Accept("( )")) return;
  function.arguments = ParseBracketedList(in, [](Cursor& argument) {
    if (argument.At("TABLE") || argument.At("=> TABLE", 1)) {
      argument.Unsupported("A table as an argument");
    }
    return ParseArgument(argument);
  });
}

bool AtJoin(const Cursor& in) {
  return in.AtAny({"JOIN", "INNER", "CROSS", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI", "NATURAL"});
}

void ParseJoin(Cursor& in, ast::Join& join) {
  in.Refuse({"NATURAL CROSS JOIN"});
  join.natural = in.Accept("NATURAL");
  const bool needs_condition = in.is_trino() && !in.At("CROSS");
  join.kind = ParseJoinKind(in);
  const Cursor::Subtree subtree(in, 0);
  const std::shared_ptr<Relation> right = ParseJoinOperand(in);
  join.right = right;
  if (join.natural) return;
  // As in `a JOIN b JOIN c ON p ON q`.
  if (needs_condition) join.right = ParseJoinsAfter(in, right, false);
  if (in.Accept("ON")) {
    join.on = ParseExpression(in);
  } else if (in.Accept("USING")) {
    join.using_columns = ParseBracketedList(in, ParseUsingColumn);
  } else if (needs_condition) {
    in.Expected("ON or USING");
  }
}

RelationPtr ParseFrom(Cursor& in) { return ParseJoins(in, true); }

RelationPtr ParseRelation(Cursor& in) { return ParseJoinOperand(in); }

}  // namespace tarn::sql::parser
