#include "sql/parser/parser.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <pthread.h>

#include <algorithm>
#include <random>

#include "base/overloaded.h"
#include "base/text.h"
#include "sql/ast/printer.h"

namespace tarn::sql {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Strings = std::vector<std::string>;
using Cases = std::initializer_list<std::pair<const char*, const char*>>;

template <typename Node>
Node ParseAs(const std::string& text) {
  return std::get<Node>(Parse(text, SparkDialect()).node);
}

ast::Select ParseSelect(const std::string& text) {
  return std::get<ast::Select>(ParseAs<ast::QueryPtr>(text)->body);
}

ast::ExprPtr ParseExpr(const std::string& text) {
  return ParseSelect("SELECT " + text).items.at(0);
}

std::string Text(const ast::ExprPtr& expr) { return ast::ColumnNameFor(*expr); }

std::string Texts(const std::vector<ast::ExprPtr>& exprs) {
  Strings texts;
  for (const auto& expr : exprs) texts.push_back(Text(expr));
  return Join(texts, ",");
}

std::string Tree(const ast::Query& query);

std::string Tree(const ast::Relation& relation) {
  std::string text = std::visit(
      Overloaded{[](const ast::TableName& table) { return Join(table.name.parts, "/"); },
                 [](const ast::TableFunction& call) {
                   return call.name + "(" + Texts(call.arguments) + ")";
                 },
                 [](const ast::DerivedTable& table) {
                   return (table.lateral ? "lateral " : "") + Tree(*table.query);
                 },
                 [](const ast::Join& join) {
                   const Strings kinds = {"inner", "left", "right", "full", "semi", "anti"};
                   return fmt::format("({} {}{} {}{}{})", Tree(*join.left),
                                      join.natural ? "natural " : "",
                                      kinds.at(static_cast<size_t>(join.kind)), Tree(*join.right),
                                      join.on ? " on " + Text(join.on) : "",
                                      join.using_columns.empty() ? "" : " using");
                 },
                 [](const auto&) { return std::string("other"); }},
      relation.node);
  if (!relation.alias.empty()) text += ":" + relation.alias;
  for (const std::string& column : relation.column_aliases) text += ":" + column;
  return text;
}

std::string Tree(const ast::Query& query) {
  std::string text = "[";
  for (const ast::Cte& cte : query.with) text += cte.name + "=" + Tree(*cte.query) + " ";
  std::visit(
      Overloaded{[&](const ast::Select& select) {
                   text += (select.distinct ? "distinct " : "") + Texts(select.items);
                   if (select.from) text += " from " + Tree(*select.from);
                   if (select.where) text += " where " + Text(select.where);
                 },
                 [&](const ast::Values& values) {
                   for (const auto& row : values.rows) text += "<" + Texts(row) + ">";
                 },
                 [&](const ast::SetOperation& set) {
                   text += Strings{"union", "intersect", "except"}.at(static_cast<size_t>(set.op));
                   if (set.all) text += " all";
                   for (const auto& operand : set.operands) text += Tree(*operand);
                 },
                 [&](const ast::QueryPtr& inner) { text += Tree(*inner); },
                 [&](const ast::Piped& piped) { text += Tree(*piped.input) + " |>"; }},
      query.body);
  for (const ast::SortKey& key : query.order_by)
    text += (key.descending ? " desc " : " asc ") + Text(key.expr);
  if (query.limit) text += " limit " + Text(query.limit);
  if (query.offset) text += " offset " + Text(query.offset);
  return text + "]";
}

/// "CODE: message", or "ok".
std::string Outcome(const std::string& text) {
  try {
    Parse(text, SparkDialect());
    return "ok";
  } catch (const Error& error) {
    return fmt::format("{}: {}", ErrorCodeName(error.code()), error.what());
  }
}

/// Parses `marked` without its "§", and expects an error where that stood.
void ExpectError(std::string marked, ErrorCode code, std::string_view message) {
  SCOPED_TRACE(marked);
  const size_t offset = marked.find("§");
  try {
    Parse(marked.erase(offset, std::string_view("§").size()), SparkDialect());
    ADD_FAILURE() << "It parsed.";
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), code) << error.what();
    EXPECT_THAT(error.what(), HasSubstr(message));
    EXPECT_EQ(error.position().value().offset, offset);
  }
}

std::string Repeat(std::string_view text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

const Cases kExpressions = {
    {"1 + 2 * 3 - -a", "((1 + (2 * 3)) - (- a))"},
    {"a | b ^ c & d << 1 + 2", "(a | (b ^ (c & (d << (1 + 2)))))"},
    {"a >>> 1 > b >> 2", "((a >>> 1) > (b >> 2))"},
    {"a || b + c div 2", "(concat(a, b) + (c div 2))"},
    {"NOT a == b OR c AND ! d", "((NOT (a = b)) OR (c AND (NOT d)))"},
    {"a != b IS NOT NULL", "((NOT (a = b)) IS NOT NULL)"},
    {"a NOT BETWEEN 1 AND 2 AND b", "((NOT between(a, 1, 2)) AND b)"},
    {"a IS NOT TRUE", "(NOT (a <=> true))"},
    {"a IS DISTINCT FROM b", "(NOT (a <=> b))"},
    {"a NOT IN (1, 2)", "(NOT (a IN (1, 2)))"},
    {"(a, b) IN (SELECT 1, 2)", "(a, b IN (listquery()))"},
    {"a NOT LIKE ANY ('x', 'y')", "((NOT a LIKE x) OR (NOT a LIKE y))"},
    {"a ILIKE ALL ('x', 'y')", "(ilike(a, x) AND ilike(a, y))"},
    {"a ILIKE 'x' ESCAPE '/'", "ilike(a, x, /)"},
    {"a REGEXP 'x'", "RLIKE(a, x)"},
    {"((SELECT 1) + 1)", "(scalarsubquery() + 1)"},
    {"((SELECT 1) UNION (SELECT 2))", "scalarsubquery()"},
    {"NOT EXISTS (SELECT 1)", "(NOT exists())"},
    {"exists(a, x -> x)",
     "exists(a, lambdafunction(namedlambdavariable(), namedlambdavariable()))"},
    {"t.a[0].b::int", "CAST(a[0].b AS INT)"},
    {"-1::string", "CAST(-1 AS STRING)"},
    {"CAST(t.a AS DOUBLE)", "a"},
    {"try_cast(1 AS map<int,array<dec>>)", "TRY_CAST(1 AS MAP<INT,ARRAY<DECIMAL(10,0)>>)"},
    {"CASE a WHEN 1 THEN offset END", "CASE WHEN (a = 1) THEN offset END"},
    {"COUNT(*)", "count(1)"},
    {"count(DISTINCT a) FILTER (WHERE b)", "count(DISTINCT a) FILTER (WHERE b)"},
    {"sum(a) OVER (PARTITION BY b ORDER BY c DESC ROWS 1 PRECEDING)",
     "sum(a) OVER (PARTITION BY b ORDER BY c DESC NULLS LAST ROWS BETWEEN 1 PRECEDING AND CURRENT "
     "ROW)"},
    {"(a x, b AS y)", "struct(a AS x, b AS y)"},
    {"extract(year FROM d)", "extract(year FROM d)"},
    {"trim(LEADING 'x' FROM s)", "TRIM(LEADING x FROM s)"},
    {"trim(BOTH FROM s)", "trim(s)"},
    {"substring(s FROM 1 FOR 2)", "substring(s, 1, 2)"},
    {"position('a' IN s)", "position(a, s, 1)"},
    {"overlay(s PLACING 'x' FROM 2)", "overlay(s, x, 2, -1)"},
    {"datediff(day, a, b)", "timestampdiff(DAY, a, b)"},
    {"date_add(day, 1)", "date_add(day, 1)"},
    {"left(order, interval - 1)", "left(order, (interval - 1))"},
    {"date + value + year", "((date + value) + year)"},
    {"db.2024_sales + größe + `a``b`", "((2024_sales + größe) + a`b)"},
    {"/*+ hint */ 1 /* a /* b */ /*+ c */ -- d\n + 2", "(1 + 2)"},
    {"timestamp_ntz '2024-01-01'", "TIMESTAMP_NTZ '2024-01-01 00:00:00'"}};

TEST(Parser, Expressions) {
  for (const auto& [text, tree] : kExpressions) EXPECT_EQ(Text(ParseExpr(text)), tree) << text;
  EXPECT_TRUE(std::get<ast::Call>(ParseExpr("first(a IGNORE NULLS)")->node).ignore_nulls);
  EXPECT_TRUE(std::get<ast::Call>(ParseExpr("lag(a) IGNORE NULLS OVER w")->node).ignore_nulls);
  EXPECT_EQ(std::get<ast::Star>(ParseExpr("t.* EXCEPT (a, b.c)")->node).except.size(), 2);
}

TEST(Parser, Literals) {
  for (const auto& [text, expected] :
       Cases{{"-2147483648", "int -2147483648"},
             {"2147483648", "bigint 2147483648"},
             {"9223372036854775808", "decimal(19,0) 9223372036854775808"},
             {"-128y", "tinyint -128"},
             {"1S", "smallint 1"},
             {"1L", "bigint 1"},
             {"1.50", "decimal(3,2) 1.50"},
             {".05", "decimal(2,2) 0.05"},
             {"1.", "decimal(1,0) 1"},
             {"1.5e3BD", "decimal(4,0) 1500"},
             {"1e7", "double 1.0E7"},
             {"1D", "double 1.0"},
             {"0.1F", "float 0.1"},
             {"x'aBc'", "binary X'0ABC'"},
             {"NULL", "void NULL"},
             {R"('a''b' "c""d" r'\n')", R"(string a'bc"d\n)"},
             {R"('\t\'\\\%\q\101\u00e9\uD83D\uDE00\U0001F600')", "string \t'\\\\%qAé😀😀"}}) {
    const ast::ExprPtr expr = ParseExpr(text);
    EXPECT_EQ(std::get<ast::Literal>(expr->node).type.ToString() + " " + Text(expr), expected);
  }
}

TEST(Parser, Intervals) {
  for (const auto& [text, expected] :
       Cases{{"1 YEAR -2 months", "'0-10' YEAR TO MONTH"},
             {"'-1-2' YEAR TO MONTH", "'-1-2' YEAR TO MONTH"},
             {"2 WEEKS", "'14' DAY"},
             {"'1 day - 2 hours'", "'0 22' DAY TO HOUR"},
             {"-'-3' DAY", "'3' DAY"},
             {"'1 00:00:01.5' DAY TO SECOND", "'1 00:00:01.5' DAY TO SECOND"},
             {"-'100:30' HOUR TO MINUTE", "'-100:30' HOUR TO MINUTE"},
             {"1.0000019 SECONDS", "'01.000001' SECOND"}}) {
    EXPECT_EQ(Text(ParseExpr(std::string("INTERVAL ") + text)),
              std::string("INTERVAL ") + expected);
  }
}

const Cases kQueries = {
    {"select distinct 1 a, 2 AS from, 3 order from t;", "[distinct a,from,order from t]"},
    {"SELECT order, all FROM order WHERE limit > 1 ORDER BY offset DESC LIMIT ALL OFFSET 2",
     "[order,all from order where (limit > 1) desc offset offset 2]"},
    {"SELECT * FROM a x, b JOIN c ON p LEFT ANTI JOIN d USING (k) NATURAL FULL OUTER JOIN e",
     "[* from ((((a:x inner b) inner c on p) anti d using) natural full e)]"},
    {"SELECT * FROM a SEMI JOIN (b CROSS JOIN c) j", "[* from (a semi (b inner c):j)]"},
    {"SELECT * FROM ((SELECT 1) x JOIN ((SELECT 2)) y)", "[* from ([1]:x inner [[2]]:y)]"},
    {"SELECT * FROM range(1, 2) r(i), LATERAL (SELECT i)",
     "[* from (range(1,2):r:i inner lateral [i])]"},
    {"SELECT * FROM parquet.`a/b.c` version", "[* from parquet/a/b.c:version]"},
    {"SELECT * FROM VALUES (1, 2), (3, 4) AS t(a, b)", "[* from [<1,2><3,4>]:t:a:b]"},
    {"VALUES 1, (2) + 1 LIMIT 1", "[<1><(2 + 1)> limit 1]"},
    {"VALUES (1) t(a)", "[* from [<1>]:t:a]"},
    {"TABLE a.b", "[* from a/b]"},
    {"SELECT * EXCEPT (SELECT 1)", "[except[*][[1]]]"},
    {"SELECT 1 UNION SELECT 2 UNION DISTINCT SELECT 3 INTERSECT SELECT 4 UNION ALL SELECT 5 ORDER "
     "BY 1",
     "[union all[union[1][2][intersect[3][4]]][5] asc 1]"},
    {"WITH a(x) AS (SELECT 1), b (SELECT 2) (SELECT 3 LIMIT 1) LIMIT 2",
     "[a=[1] b=[2] [3 limit 1] limit 2]"}};

TEST(Parser, Queries) {
  for (const auto& [text, tree] : kQueries) EXPECT_EQ(Tree(*ParseAs<ast::QueryPtr>(text)), tree);
}

TEST(Parser, GroupingSets) {
  for (const auto& [text, expected] :
       Cases{{"a, b", ""},
             {"ROLLUP (a, (b, c))", "abc;a;;"},
             {"a, b WITH CUBE", "ab;a;b;;"},
             {"a, CUBE (b), ROLLUP (c)", "abc;ab;ac;a;"},
             {"GROUPING SETS ((), (a) + 1, ROLLUP (b))", ";(a + 1);b;;"},
             {"a, b GROUPING SETS (a, (a, b))", "a;ab;"}}) {
    const ast::GroupBy group = *ParseSelect(std::string("SELECT 1 GROUP BY ") + text).group_by;
    std::string sets;
    for (const auto& set : group.sets) {
      for (const size_t key : set) sets += Text(group.keys.at(key));
      sets += ";";
    }
    EXPECT_EQ(sets, expected);
  }
  EXPECT_TRUE(ParseSelect("SELECT 1 GROUP BY all").group_by->all);
  EXPECT_FALSE(ParseSelect("SELECT 1 GROUP BY `all`").group_by->all);
  EXPECT_EQ(Outcome("SELECT 1 GROUP BY CUBE (a" + Repeat(", a", 11) + ")"), "ok");
  EXPECT_THAT(Outcome("SELECT 1 GROUP BY CUBE (a" + Repeat(", a", 99) + ")"),
              HasSubstr("more than 4096 grouping sets"));
}

TEST(Parser, Definitions) {
  const auto table = ParseAs<ast::CreateTable>(
      "CREATE TABLE IF NOT EXISTS d.t (id long NOT NULL COMMENT 'key', v varchar(3), b binary(4), "
      "s struct<a: uuid, b time>) USING iceberg TBLPROPERTIES (a.b = 1, 'c' 'd') COMMENT 'e'");
  EXPECT_EQ(table.mode, ast::CreateMode::kIfNotExists);
  EXPECT_FALSE(table.columns.at(0).nullable);
  EXPECT_EQ(table.columns.at(0).comment, "key");
  EXPECT_TRUE(table.columns.at(1).type.is(TypeKind::kString));
  EXPECT_EQ(table.columns.at(2).type.length(), 4);
  EXPECT_TRUE(table.columns.at(3).type.children().at(1).type.is(TypeKind::kTime));
  EXPECT_EQ(table.properties, (ast::Properties{{"a.b", "1"}, {"c", "d"}, {"comment", "e"}}));
  EXPECT_EQ(Tree(*ParseAs<ast::CreateTable>("CREATE TABLE t AS SELECT 1").query), "[1]");
  EXPECT_EQ(ParseAs<ast::CreateDatabase>("CREATE SCHEMA d WITH DBPROPERTIES (a = true)").properties,
            (ast::Properties{{"a", "true"}}));
  EXPECT_TRUE(ParseAs<ast::DropDatabase>("DROP NAMESPACE d CASCADE").cascade);
  EXPECT_FALSE(ParseAs<ast::DropDatabase>("DROP DATABASE d RESTRICT").cascade);
  EXPECT_TRUE(ParseAs<ast::DropTable>("DROP TABLE IF EXISTS t").if_exists);
}

TEST(Parser, Changes) {
  const auto insert =
      ParseAs<ast::Insert>("WITH w AS (SELECT 1) INSERT INTO TABLE t (a, b) TABLE w");
  EXPECT_EQ(insert.columns.size(), 2);
  EXPECT_EQ(Tree(*insert.query), "[w=[1] [* from w]]");
  EXPECT_TRUE(ParseAs<ast::Insert>("INSERT INTO t BY NAME (SELECT 1 a)").by_name);
  const auto update = ParseAs<ast::Update>("UPDATE t x SET s.f = a = 1, b = 2 WHERE c");
  EXPECT_EQ(update.alias, "x");
  EXPECT_THAT(update.assignments.at(0).target.parts, ElementsAre("s", "f"));
  EXPECT_EQ(Text(update.assignments.at(0).value), "(a = 1)");
  EXPECT_EQ(Text(ParseAs<ast::Delete>("DELETE FROM t WHERE c").where), "c");
}

TEST(Parser, UtilityStatements) {
  EXPECT_EQ(ParseAs<ast::Use>("USE catalog").target, ast::Use::Target::kAny);
  EXPECT_EQ(ParseAs<ast::Use>("SET CATALOG 'c'").target, ast::Use::Target::kCatalog);
  EXPECT_EQ(ParseAs<ast::SetTimeZone>("SET TIME ZONE LOCAL").zone, std::nullopt);
  EXPECT_EQ(ParseAs<ast::SetTimeZone>("SET TIME ZONE INTERVAL -90 MINUTES").zone, "-01:30:00");
  EXPECT_EQ(ParseAs<ast::Show>("SHOW TABLES IN d 'a*'").pattern, "a*");
  EXPECT_THAT(ParseAs<ast::Show>("SHOW COLUMNS IN t FROM d").in.parts, ElementsAre("d", "t"));
  EXPECT_TRUE(ParseAs<ast::DescribeTable>("DESC TABLE EXTENDED t").extended);
  EXPECT_THAT(ParseAs<ast::DescribeTable>("DESC query").name.parts, ElementsAre("query"));
  EXPECT_THAT(ParseAs<ast::DescribeDatabase>("DESC SCHEMA d").name.parts, ElementsAre("d"));
  EXPECT_EQ(Tree(*ParseAs<ast::DescribeQuery>("DESCRIBE SELECT 1").query), "[1]");
  EXPECT_TRUE(std::holds_alternative<ast::Delete>(
      ParseAs<ast::Explain>("EXPLAIN DELETE FROM t").statement->node));
}

TEST(Parser, BranchRetention) {
  const auto alter = ParseAs<ast::AlterTable>(
      "ALTER TABLE t CREATE OR REPLACE BRANCH b AS OF VERSION -7 RETAIN 2 DAYS "
      "WITH SNAPSHOT RETENTION 3 SNAPSHOTS 4 MINUTES");
  const auto& ref = std::get<ast::CreateRef>(alter.changes.at(0));
  EXPECT_EQ(ref.mode, ast::CreateMode::kOrReplace);
  EXPECT_EQ(ref.snapshot_id, -7);
  EXPECT_EQ(ref.max_ref_age_millis, 172'800'000);
  EXPECT_EQ(ref.min_snapshots_to_keep, 3);
  EXPECT_EQ(ref.max_snapshot_age_millis, 240'000);
}

/// Each with its dialect. The SQL scripts check what they mean.
const Cases kStatements = {
    {"spark", "REPLACE TABLE t (a int) PARTITIONED BY (b date, bucket(2, a)) LOCATION 'x'"},
    {"spark", "ALTER TABLE t ADD COLUMNS (s.a array<int NOT NULL> AFTER b, c int FIRST)"},
    {"spark", "ALTER TABLE t REPLACE PARTITION FIELD days(a) WITH truncate(a, 2) AS b"},
    {"spark", "ALTER TABLE t WRITE DISTRIBUTED BY PARTITION LOCALLY ORDERED BY a DESC"},
    {"spark", "MERGE INTO t USING s VERSION AS OF 1 ON a WHEN NOT MATCHED THEN INSERT VALUES (1)"},
    {"spark", "CREATE TEMP VIEW v (a COMMENT 'b') AS SELECT 1"},
    {"spark", "CALL system.p(1, a => 2)"},
    {"spark", "SET a.b-c = d/e"},
    {"spark", "SELECT IDENTIFIER('a.' || 'b'), f(a => ?, b => :c) WITHIN GROUP (ORDER BY a)"},
    {"spark", "EXECUTE IMMEDIATE 'SELECT :a' USING (1 AS a)"},
    {"trino",
     "PREPARE p FROM SELECT a > ALL (TABLE t), f(a ORDER BY ?) OVER (w GROUPS 1 PRECEDING)"},
    {"trino", "SELECT listagg(a ON OVERFLOW TRUNCATE '' WITH COUNT), localtime AT TIME ZONE 'Z'"},
    {"trino", "CREATE TABLE t (a) WITH (sorted_by = ARRAY['day(a) DESC']) AS TABLE u WITH NO DATA"},
    {"trino", "ALTER TABLE t SET PROPERTIES extra_properties = MAP(ARRAY['a'], ARRAY['b'])"},
    {"trino",
     "SELECT 1_0.5e-1, 0xF, DECIMAL '-1.0', U&'\\+01F600', TIMESTAMP '2024-01-01 1:2.3 Z'"},
    {"trino", "SELECT CAST(ROW(ARRAY[]) AS row(a array(time(6)))) OFFSET 1 FETCH NEXT ROW ONLY"},
    {"trino", "SHOW TABLES LIKE 'a$_' ESCAPE '$'"}};

const Cases kSyntaxErrors = {
    {"§", "Expected a statement, but found the end of the statement."},
    {"SELECT (* §AS a, 1)", "Expected ')'"},
    {"§SELEC 1", "Expected a statement, but found 'SELEC'."},
    {"SELECT a, §FROM t", "Expected an expression, but found 'FROM'."},
    {"SELECT * FROM §WHERE a", "Expected a table's name, but found 'WHERE'."},
    {"SELECT f(1 §2)", "Expected ',' or ')', but found '2'."},
    {"SELECT (1§", "Expected ')', but found the end of the statement."},
    {"SELECT 1 AS §\"a\"", "Expected a name, but found a string."},
    {"SELECT 1; §SELECT 2", "Expected the end of the statement, but found 'SELECT'."},
    {"SELECT * FROM a §OUTER JOIN b", "found 'OUTER'"},
    {"SELECT * FROM a AS §LEFT JOIN b", "Expected an alias"},
    {"SELECT * FROM my§-table", "hyphen"},
    {"DELETE FROM t WHERE§", "Expected an expression"},
    {"DELETE FROM t §LIMIT 1", "Expected the end of the statement"},
    {"SELECT §'a", "This string is never closed."},
    {"SELECT §`a", "This quoted name is never closed."},
    {"SELECT 1 §/* /* */", "This comment is never closed."},
    {"SELECT §``", "cannot be empty"},
    {"SELECT '§\xff'", "not valid UTF-8"},
    {"SELECT 'a§\\uD83D'", "not a valid Unicode character"},
    {"SELECT §128Y", "out of range for TINYINT"},
    {"SELECT §1e999", "out of range for DOUBLE"},
    {"SELECT §1e38BD", "out of range for DECIMAL"},
    {"SELECT X§'xy'", "hexadecimal"},
    {"SELECT §INTERVAL 1.5 DAYS", "whole number"},
    {"SELECT §INTERVAL '1 24' DAY TO HOUR", "its HOUR is out of range"},
    {"SELECT §INTERVAL 999999999 DAYS", "too long"},
    {"SELECT 1::§strng", "There is no type strng. Did you mean STRING?"},
    {"SELECT 1::§varchar", "needs a length"},
    {"SELECT 1::decimal(5, §6)", "Expected a scale from 0 to 5"},
    {"SELECT timestampadd(§'DAY', 1, t)", "without quotes"},
    {"CREATE TABLE t §(a int) AS SELECT 1", "not both"},
    {"CREATE TABLE t (a int) TBLPROPERTIES (a = 1, §a = 2)", "given twice"}};

TEST(Parser, SyntaxErrors) {
  for (const auto& [text, message] : kSyntaxErrors)
    ExpectError(text, ErrorCode::kSyntaxError, message);
}

const Cases kUnsupported = {
    {"CREATE TABLE t (a int) USING §delta", "USING delta"},
    {"CREATE TABLE t (a int §DEFAULT 1)", "DEFAULT"},
    {"INSERT INTO t VALUES (1, §DEFAULT)", "DEFAULT"},
    {"UPDATE t SET a = §default", "DEFAULT"},
    {"SELECT * FROM t TABLESAMPLE (§10M)", "TABLESAMPLE by bytes"},
    {"SELECT * FROM t §QUALIFY a > 1", "QUALIFY"},
    {"FROM t §INSERT INTO u SELECT a", "FROM before INSERT"},
    {"SELECT sum(a) OVER (ROWS CURRENT ROW §EXCLUDE TIES)", "EXCLUDE"},
    {"SELECT a §AT TIME ZONE 'UTC'", "AT TIME ZONE"},
    {"SELECT §IDENTIFIER(lower('a'))", "IDENTIFIER"},
    {"CREATE VIEW v AS §SELECT :a", "parameter"},
    {"EXECUTE IMMEDIATE 'SELECT 1' §INTO a", "INTO"},
    {"SELECT §INTERVAL 1 MONTH 1 DAY", "cannot mix"},
    {"DELETE FROM t §VERSION AS OF 1", "Time travel"},
    {"CREATE TABLE t (a int) PARTITIONED BY (§week(a))", "no transform week"},
    {"ALTER TABLE t §SET LOCATION 'x'", "SET LOCATION"},
    {"WITH s AS (SELECT 1) MERGE INTO t USING s ON a IN §(TABLE s)", "After WITH"},
    {"SHOW §PARTITIONS t", "SHOW PARTITIONS"}};

TEST(Parser, RefusesByName) {
  for (const auto& [text, message] : kUnsupported)
    ExpectError(text, ErrorCode::kNotSupported, message);
}

void RunWithSmallStack(std::function<void()> action) {
#ifdef __SANITIZE_ADDRESS__
  constexpr size_t kStackBytes = size_t{16} << 20;  // The sanitizer pads every frame.
#else
  constexpr size_t kStackBytes = size_t{2} << 20;
#endif
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_t thread;
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &action), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

TEST(Parser, BoundsNesting) {
  struct Shape {
    const char *start, *open, *middle, *close;
  };
  RunWithSmallStack([] {
    for (const Shape& shape :
         std::initializer_list<Shape>{{"SELECT ", "(", "1", ")"},
                                      {"SELECT ", "f(", "1", ")"},
                                      {"SELECT ", "(SELECT ", "1", ")"},
                                      {"SELECT ", "NOT ", "a", ""},
                                      {"SELECT ", "~", "a", ""},
                                      {"SELECT ", "", "a", "+a"},
                                      {"SELECT ", "", "a", "[0]"},
                                      {"SELECT ", "x -> ", "a", ""},
                                      {"SELECT ", "CASE WHEN a THEN ", "a", " END"},
                                      {"SELECT ", "CAST(", "a", " AS int)"},
                                      {"SELECT ", "f() OVER (ORDER BY ", "a", ")"},
                                      {"SELECT ", "a IN (SELECT ", "1", ")"},
                                      {"SELECT ", "(SELECT 1 GROUP BY ", "a", ")"},
                                      {"", "(", "SELECT 1", ")"},
                                      {"", "SELECT 1 FROM (", "SELECT 1", ")"},
                                      {"", "WITH a AS (", "SELECT 1", ") SELECT 1"},
                                      {"SELECT 1 FROM ", "", "t", ", t"},
                                      {"SELECT 1 FROM ", "(", "t", ")"}}) {
      const auto nested = [&](int depth) {
        return shape.start + Repeat(shape.open, depth) + shape.middle + Repeat(shape.close, depth);
      };
      EXPECT_EQ(Outcome(nested(kMaxNesting)), "ok") << nested(2);
      EXPECT_THAT(Outcome(nested(kMaxNesting + 1)), HasSubstr("more than 500 levels")) << nested(2);
    }
    for (const std::string& text :
         {"SELECT a::" + Repeat("array<", 9999), "SELECT a::" + Repeat("struct<a:", 9999),
          "SELECT 1" + Repeat(" UNION SELECT 1 EXCEPT SELECT 1", 300),
          "SELECT " + Repeat("(", 30) + "a" + Repeat(Repeat("+a", 30) + ")", 30)}) {
      EXPECT_THAT(Outcome(text), HasSubstr("more than 500 levels"));
    }
  });
}

TEST(Parser, TakesLongFlatLists) {
  for (const auto& [start, item] : Cases{{"VALUES (1, 'a')", ", (1, 'a')"},
                                         {"SELECT a", " OR a = 1"},
                                         {"SELECT 1", " UNION ALL SELECT 1"}}) {
    EXPECT_EQ(Outcome(start + Repeat(item, 50'000)), "ok");
  }
  EXPECT_EQ(Outcome("SELECT a IN (1" + Repeat(", 1", 50'000) + ")"), "ok");
}

TEST(Parser, BoundsSize) {
  EXPECT_THAT(Outcome("SELECT 1" + std::string(kMaxStatementBytes, ' ')), HasSubstr("16 MiB"));
  EXPECT_THAT(Outcome("SELECT " + Repeat("(", 60) + "a" + Repeat(" LIKE ANY (a, b))", 60)),
              HasSubstr("too large"));
}

TEST(Parser, ThrowsOnlyErrorsOnMutatedStatements) {
  Strings samples;
  for (const auto& [text, tree] : kExpressions) samples.push_back(std::string("SELECT ") + text);
  for (const Cases& cases : {kQueries, kSyntaxErrors, kUnsupported}) {
    for (const auto& [text, outcome] : cases) samples.emplace_back(text);
  }
  for (const auto& [dialect, text] : kStatements) {
    EXPECT_NO_THROW(Parse(text, FindDialect(dialect))) << text;
    samples.emplace_back(text);
  }
  for (std::string& sample : samples) {
    if (const size_t mark = sample.find("§"); mark != std::string::npos) sample.erase(mark, 2);
  }
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): failures must repeat.
  int parsed = 0;
  for (int round = 0; round < 60'000; ++round) {
    std::string text = samples[random() % samples.size()];
    const std::string& donor = samples[random() % samples.size()];
    const size_t at = random() % (text.size() + 1);
    const size_t removed = random() % 6;
    const size_t from = random() % (donor.size() + 1);
    text.replace(at, removed, donor.substr(from, random() % 12));
    const Dialect& dialect = round % 2 == 0 ? SparkDialect() : TrinoDialect();
    TablesMentioned(text, dialect);
    try {
      const ast::Statement statement = Parse(text, dialect);
      if (const auto* query = std::get_if<ast::QueryPtr>(&statement.node)) Tree(**query);
      ++parsed;
    } catch (const Error& error) {
      ASSERT_LE(error.position().value().offset, text.size()) << text;
      ASSERT_EQ(FindInvalidUtf8(error.what()), std::string::npos) << text;
    }
  }
  EXPECT_GT(parsed, 1000);
}

TEST(Completion, FindsTablesInUnfinishedStatements) {
  EXPECT_THAT(TablesMentioned("SELECT a. FROM d.`t 1` x, u JOIN (SELECT FROM v) WHERE 'FROM w",
                              SparkDialect()),
              ElementsAre(Strings{"d", "t 1"}, Strings{"u"}, Strings{"v"}));
  EXPECT_TRUE(std::ranges::is_sorted(Keywords()));
}

TEST(Names, AreQuotedOnlyIfNeeded) {
  EXPECT_EQ(ast::QuoteName("a_1"), "a_1");
  EXPECT_EQ(ast::QuoteName("1a"), "`1a`");
  EXPECT_EQ(ast::QuoteName("a`b"), "`a``b`");
}

}  // namespace
}  // namespace tarn::sql
