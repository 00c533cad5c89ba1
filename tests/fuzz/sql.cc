// Parses the input in both dialects. A statement that parses must give the same tree once it is
// printed and parsed again. Queries and writes are then bound and translated for DuckDB, which also
// runs the kernels of their constants.

#include <algorithm>
#include <string>
#include <variant>

#include "base/overloaded.h"
#include "fuzz/target.h"
#include "sql/ast/same_tree.h"
#include "sql/binder/binder.h"
#include "sql/parser/parser.h"
#include "sql/printer/duckdb_printer.h"
#include "sql/unparser/unparser.h"

namespace tarn::fuzz {
namespace {

using namespace sql;

/// Every name is a table with the columns that the seeds use most, except the view `v`.
class AnyTables : public Tables {
 public:
  ResolvedTable Resolve(const ast::TableName& table, const View* /*inside*/) override {
    static const DataType kRow = ParseType(
        "struct<id:bigint, a:int, b:int, n:smallint, x:double, f:float, price:decimal(9,2), "
        "s:string, name:string, k:string, v:string, ok:boolean, bin:binary, d:date, ts:timestamp, "
        "ntz:timestamp_ntz, u:uuid, xs:array<int>, m:map<string,int>, r:struct<a:int, s:string>>",
        SparkDialect());
    ResolvedTable resolved{.name = table.name.parts, .columns = kRow.children()};
    if (resolved.name.back() == "v") {
      resolved.view = View{.name = {"v"},
                           .text = "SELECT * FROM t WHERE id > 0",
                           .dialect = &SparkDialect(),
                           .columns = resolved.columns};
    }
    return resolved;
  }

  ResolvedTable Target(const ast::Name& name, size_t row_id_columns) {
    ResolvedTable target = Resolve({name}, nullptr);
    target.view.reset();
    target.columns.insert(target.columns.end(), row_id_columns, Field{"", TypeKind::kBigInt});
    return target;
  }
};

void Translate(const ast::Statement& statement, const Dialect& dialect) {
  const Environment environment{.catalog = "lakehouse",
                                .database = "default",
                                .user = "ann",
                                .time_zone = "Europe/Oslo",
                                .now_micros = 1'700'000'000'000'000};
  AnyTables tables;
  const BindOptions options{dialect, environment, tables};
  std::visit(
      Overloaded{
          [&](const ast::QueryPtr& query) { PrintDuckDb(BindQuery(options, *query)); },
          [&](const ast::CreateTable& create) {
            if (create.query) PrintDuckDb(BindNewTable(options, *create.query));
          },
          [&](const ast::Insert& insert) {
            PrintDuckDb(BindInsert(options, insert, tables.Target(insert.table, 0)));
          },
          [&](const ast::Update& update) {
            PrintDuckDb(BindUpdate(options, update, tables.Target(update.table, kRowIdColumns)));
          },
          [&](const ast::Delete& removal) {
            PrintDuckDb(BindDelete(options, removal, tables.Target(removal.table, kRowIdColumns)));
          },
          [&](const ast::Merge& merge) {
            PrintDuckDb(BindMerge(options, merge, tables.Target(merge.table, kRowIdColumns)));
          },
          [](const auto& /*other*/) {}},
      statement.node);
}

void RequireRoundTrip(const ast::Statement& statement, const Dialect& dialect) {
  const std::string printed = Unparse(statement, dialect);
  const std::string detail = fmt::format("In {}: {:.4000}", dialect.name, printed);
  try {
    Require(ast::SameTree(Parse(printed, dialect), statement), "printing changed the tree", detail);
  } catch (const Error& error) {
    // The printer's brackets can take a statement that is near a limit beyond it.
    const bool is_large = std::ranges::count(printed, '(') > kMaxNesting / 5;
    Require(is_large && error.code() == ErrorCode::kLimitExceeded, error.what(), detail);
  }
}

void Test(std::string_view text, const Dialect& dialect) {
  // These read what does not parse too.
  ParameterTypes(text, dialect);
  TablesMentioned(text, dialect);
  ast::Statement statement;
  if (!Attempt([&] { statement = Parse(text, dialect); })) return;
  RequireRoundTrip(statement, dialect);
  Attempt([&] { Translate(statement, dialect); });
}

}  // namespace
}  // namespace tarn::fuzz

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tarn::fuzz::Test(tarn::fuzz::AsText(data, size), tarn::sql::SparkDialect());
  tarn::fuzz::Test(tarn::fuzz::AsText(data, size), tarn::sql::TrinoDialect());
  tarn::fuzz::Test(tarn::fuzz::AsText(data, size), tarn::sql::PostgresDialect());
  return 0;
}
