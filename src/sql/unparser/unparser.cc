// Statements as a whole, and those that neither define nor change a table.

#include "sql/unparser/unparser.h"

#include <array>

#include "sql/unparser/unparser_internal.h"

namespace tarn::sql {
namespace unparser {

std::string Unparser::Text(const ast::Statement& statement) const { return Text(statement.node); }

std::string Unparser::Text(const ast::ProcedureArgument& argument) const {
  return Clause("", argument.name, " => ") + Text(argument.value);
}

std::string Unparser::Text(const ast::CallProcedure& call) const {
  return "CALL " + Text(call.name) + "(" + Text(call.arguments) + ")";
}

std::string Unparser::Text(const ast::Use& use) const {
  using enum ast::Use::Target;
  // This form takes any string, even one that is not a name.
  if (use.target == kCatalog && use.name.parts.size() == 1) {
    return "SET CATALOG " + String(use.name.parts[0]);
  }
  return "USE " + If(use.target == kCatalog, "CATALOG ") + If(use.target == kDatabase, "SCHEMA ") +
         Text(use.name);
}

std::string Unparser::Text(const ast::SetTimeZone& set) const {
  return "SET TIME ZONE " + (set.zone ? String(*set.zone) : "LOCAL");
}

std::string Unparser::Text(const ast::SetOption& set) const {
  if (set.reset) return "RESET SESSION " + String(set.key);
  return "SET " + If(is_trino(), "SESSION ") + String(set.key) + " = " + String(set.value);
}

std::string Unparser::Text(const ast::Show& show) const {
  using enum ast::Show::What;
  constexpr std::array kWords = {"CATALOGS",      "SCHEMAS",      "CURRENT SCHEMA", "TABLES",
                                 "VIEWS",         "CREATE TABLE", "CREATE VIEW",    "COLUMNS",
                                 "TBLPROPERTIES", "FUNCTIONS",    "SESSION"};
  const bool is_about_one =
      show.what == kCreateTable || show.what == kCreateView || show.what == kTableProperties;
  std::string text = fmt::format("SHOW {}", kWords.at(fmt::underlying(show.what)));
  if (!show.in.parts.empty()) text += (is_about_one ? " " : " FROM ") + Text(show.in);
  if (!show.pattern) return text;
  if (is_about_one) return text + " (" + String(*show.pattern) + ")";
  return text + " LIKE " + String(*show.pattern) + If(is_trino(), " ESCAPE '\\'");
}

std::string Unparser::Text(const ast::DescribeTable& describe) const {
  return "DESCRIBE " + If(describe.extended, "EXTENDED ") + Text(describe.name);
}

std::string Unparser::Text(const ast::DescribeDatabase& describe) const {
  return "DESCRIBE SCHEMA " + Text(describe.name);
}

std::string Unparser::Text(const ast::DescribeQuery& describe) const {
  return "DESCRIBE QUERY " + Text(describe.query);
}

std::string Unparser::Text(const ast::Explain& explain) const {
  return "EXPLAIN " + Text(explain.statement);
}

std::string Unparser::Text(const ast::Prepare& prepare) const {
  return "PREPARE " + Text(prepare.name) + " FROM " + prepare.text;
}

std::string Unparser::Text(const ast::Execute& execute) const {
  return "EXECUTE " + (execute.text ? "IMMEDIATE " + Operand(execute.text) : Text(execute.name)) +
         (is_trino() ? Clause(" USING ", execute.arguments)
                     : Clause(" USING (", execute.arguments, ")"));
}

std::string Unparser::Text(const ast::Deallocate& deallocate) const {
  return "DEALLOCATE PREPARE " + Text(deallocate.name);
}

std::string Unparser::Text(const ast::DescribePrepared& describe) const {
  return (describe.output ? "DESCRIBE OUTPUT " : "DESCRIBE INPUT ") + Text(describe.name);
}

}  // namespace unparser

std::string Unparse(const ast::Statement& statement, const Dialect& dialect) {
  return unparser::Unparser(dialect).Text(statement);
}

}  // namespace tarn::sql
