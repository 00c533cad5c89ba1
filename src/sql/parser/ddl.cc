// CREATE, ALTER, DROP and COMMENT ON: which kind of object they are about, and all there is to
// databases and views.

#include "sql/parser/grammar.h"

namespace tarn::sql::parser {
namespace {

using ast::CreateMode;

/// Spark's LOCATION, or Trino's WITH (location = …).
bool TryDatabaseLocation(Cursor& in, ast::Properties& properties) {
  const Position position = in.position();
  const bool is_list = in.Accept("WITH (");
  if (is_list && !in.At("LOCATION")) in.Unsupported("A schema property other than location");
  if (!in.Accept("LOCATION")) return false;
  if (is_list) in.Expect("=");
  if (!properties.emplace("location", ParseLocation(in)).second) {
    Fail(ErrorCode::kSyntaxError, position, "The location is given twice.");
  }
  if (is_list && in.At(",")) in.Unsupported("A schema property other than location");
  if (is_list) in.Expect(")");
  return true;
}

ast::CreateDatabase ParseCreateDatabase(Cursor& in) {
  ast::CreateDatabase create;
  create.if_not_exists = ParseIfNotExists(in, CreateMode::kCreate) == CreateMode::kIfNotExists;
  create.name = ParseName(in);
  while (TryCommentOrProperties(in, {"WITH DBPROPERTIES", "WITH PROPERTIES"}, create.properties) ||
         TryDatabaseLocation(in, create.properties)) {
  }
  in.Refuse({"DEFAULT COLLATION", "AUTHORIZATION"});
  return create;
}

ast::AlterDatabase ParseAlterDatabase(Cursor& in) {
  ast::AlterDatabase alter{ParseName(in)};
  in.Refuse({"RENAME TO", "SET OWNER", "SET AUTHORIZATION", "DEFAULT COLLATION"},
            "ALTER DATABASE with");
  if (in.AcceptAny({"SET DBPROPERTIES", "SET PROPERTIES"})) {
    ParseProperties(in, alter.change.set);
  } else if (in.AcceptAny({"UNSET DBPROPERTIES", "UNSET PROPERTIES"})) {
    alter.change.unset = ParsePropertyKeys(in);
  } else if (in.Accept("SET LOCATION")) {
    alter.change.set.emplace("location", ParseLocation(in));
  } else {
    in.Expected("SET DBPROPERTIES or UNSET DBPROPERTIES");
  }
  return alter;
}

ast::CreateTable ParseExternalTable(Cursor& in, CreateMode mode) {
  ast::CreateTable create = ParseCreateTable(in, mode);
  if (create.location.empty() || create.storage.kind != ast::TableStorage::Kind::kHive) {
    Fail(ErrorCode::kSyntaxError, create.name.position,
         "An external table needs a LOCATION, and a format such as USING parquet.");
  }
  return create;
}

ast::ViewColumn ParseViewColumn(Cursor& in) {
  ast::ViewColumn column{ParseIdentifier(in)};
  if (in.Accept("COMMENT")) column.comment = ParseString(in);
  return column;
}

ast::CreateView ParseCreateView(Cursor& in, CreateMode mode, bool temporary) {
  ast::CreateView create{.mode = ParseIfNotExists(in, mode), .temporary = temporary};
  create.name = ParseName(in);
  if (in.At("(")) create.columns = ParseBracketedList(in, ParseViewColumn);
  while (TryCommentOrProperties(in, {"TBLPROPERTIES"}, create.properties)) {
  }
  // dbt asks for DEFINER unless told otherwise. Every view runs with its reader's rights.
  if (in.is_trino()) in.AcceptAny({"SECURITY DEFINER", "SECURITY INVOKER"});
  in.Refuse({"WITH SCHEMA", "PARTITIONED ON", "USING", "SECURITY", "DEFAULT COLLATION"},
            "CREATE VIEW with");
  in.Expect("AS");
  const Position start = in.position();
  create.query = ParseQuery(in);
  create.text = in.TextSince(start);
  return create;
}

ast::Rename ParseAlterView(Cursor& in) {
  ast::Rename rename{.is_view = true, .if_exists = in.Accept("IF EXISTS")};
  rename.name = ParseName(in);
  if (!in.At("RENAME")) {
    Fail(ErrorCode::kNotSupported, in.position(),
         "ALTER VIEW is not supported, other than RENAME TO. Use CREATE OR REPLACE VIEW.");
  }
  in.Expect("RENAME TO");
  rename.new_name = ParseName(in);
  return rename;
}

/// Empty for NULL.
std::string ParseCommentText(Cursor& in) {
  in.Expect("IS");
  return in.Accept("NULL") ? "" : ParseString(in);
}

ast::ChangeProperties ParseCommentChange(Cursor& in) {
  std::string text = ParseCommentText(in);
  if (text.empty()) return {.unset = {"comment"}};
  return {.set = {{"comment", std::move(text)}}};
}

}  // namespace

bool AcceptDatabaseWord(Cursor& in) { return in.AcceptAny({"DATABASE", "SCHEMA", "NAMESPACE"}); }

CreateMode ParseIfNotExists(Cursor& in, CreateMode mode) {
  if (!in.AtAny({"IF NOT", "IF EXISTS"})) return mode;
  if (mode != CreateMode::kCreate) {
    Fail(ErrorCode::kSyntaxError, in.position(), "REPLACE and IF NOT EXISTS exclude each other.");
  }
  in.Expect("IF NOT EXISTS");
  return CreateMode::kIfNotExists;
}

ast::Statement ParseCreate(Cursor& in) {
  const CreateMode mode = in.Accept("OR REPLACE") ? CreateMode::kOrReplace : CreateMode::kCreate;
  if (in.Accept("TABLE")) return {ParseCreateTable(in, mode)};
  if (!in.is_trino() && in.Accept("EXTERNAL TABLE")) return {ParseExternalTable(in, mode)};
  if (in.Accept("VIEW")) return {ParseCreateView(in, mode, false)};
  if (in.AcceptAny({"TEMPORARY VIEW", "TEMP VIEW"})) return {ParseCreateView(in, mode, true)};
  in.Refuse(
      {"MATERIALIZED VIEW", "TEMPORARY TABLE", "TEMP TABLE", "TEMPORARY FUNCTION",
       "GLOBAL TEMPORARY", "GLOBAL TEMP", "FUNCTION", "PROCEDURE", "INDEX", "ROLE", "CATALOG"},
      "CREATE");
  if (mode == CreateMode::kOrReplace) in.Expected("TABLE or VIEW");
  if (!AcceptDatabaseWord(in)) in.Expected("TABLE, VIEW or DATABASE");
  return {ParseCreateDatabase(in)};
}

ast::Statement ParseAlter(Cursor& in) {
  if (in.Accept("TABLE")) return ParseAlterTable(in);
  if (in.Accept("VIEW")) return {ParseAlterView(in)};
  in.Refuse({"MATERIALIZED VIEW", "INDEX", "CATALOG"}, "ALTER");
  if (!AcceptDatabaseWord(in)) in.Expected("TABLE, VIEW or DATABASE");
  return {ParseAlterDatabase(in)};
}

ast::Statement ParseDrop(Cursor& in) {
  in.Refuse({"MATERIALIZED VIEW", "TEMPORARY", "FUNCTION", "PROCEDURE", "INDEX", "ROLE", "CATALOG"},
            "DROP");
  const bool is_table = in.Accept("TABLE");
  const bool is_view = !is_table && in.Accept("VIEW");
  if (!is_table && !is_view && !AcceptDatabaseWord(in)) in.Expected("TABLE, VIEW or DATABASE");
  const bool if_exists = in.Accept("IF EXISTS");
  ast::Name name = ParseName(in);
  if (is_table) return {ast::DropTable{std::move(name), if_exists, in.Accept("PURGE")}};
  if (is_view) return {ast::DropView{std::move(name), if_exists}};
  const bool cascade = !in.Accept("RESTRICT") && in.Accept("CASCADE");
  return {ast::DropDatabase{std::move(name), if_exists, cascade}};
}

ast::Statement ParseComment(Cursor& in) {
  in.Expect("ON");
  in.Refuse({"MATERIALIZED VIEW"}, "COMMENT ON");
  if (AcceptDatabaseWord(in)) return {ast::AlterDatabase{ParseName(in), ParseCommentChange(in)}};
  if (in.AcceptAny({"TABLE", "VIEW"})) {
    return {ast::AlterTable{.name = ParseTableName(in), .changes = {ParseCommentChange(in)}}};
  }
  if (!in.Accept("COLUMN")) in.Expected("TABLE, VIEW, COLUMN or DATABASE");
  ast::Name table = ParseName(in);
  if (table.parts.size() == 1) {
    Fail(ErrorCode::kSyntaxError, table.position, "Name the column's table, as in orders.price.");
  }
  ast::AlterColumn change{.name = {{table.parts.back()}, table.position},
                          .comment = ParseCommentText(in)};
  table.parts.pop_back();
  return {ast::AlterTable{.name = std::move(table), .changes = {std::move(change)}}};
}

}  // namespace tarn::sql::parser
