// CREATE TABLE and REPLACE TABLE.

#include "base/text.h"
#include "sql/parser/grammar.h"

namespace tarn::sql::parser {
namespace {

using StorageKind = ast::TableStorage::Kind;

Field ParseColumnDefinition(Cursor& in) {
  in.Refuse({"PRIMARY KEY", "FOREIGN KEY", "UNIQUE (", "CHECK ("});
  if (in.At("CONSTRAINT") && in.AtAny({"PRIMARY", "FOREIGN", "UNIQUE", "CHECK"}, 2)) {
    in.Unsupported("CONSTRAINT");
  }
  if (in.is_trino()) in.Refuse({"LIKE"}, "CREATE TABLE");
  return ParseColumnField(in, ParseIdentifier(in));
}

/// In Hive's style, a partition column is defined here and comes after the table's others.
ast::TransformTerm ParsePartitionField(Cursor& in, std::vector<Field>& columns) {
  if (!in.Peek(1).is_name()) return ParseTransformTerm(in);
  const Position position = in.position();
  columns.push_back(ParseColumnDefinition(in));
  return {.column = {{columns.back().name}, position}};
}

/// What follows CLUSTERED BY.
ast::TransformTerm ParseBuckets(Cursor& in) {
  in.Expect("(");
  ast::Name column = ParseName(in);
  if (in.At(",")) in.Unsupported("CLUSTERED BY more than one column");
  in.Expect(")");
  in.Refuse({"SORTED BY"}, "CLUSTERED BY with");
  in.Expect("INTO");
  const int64_t count = ParseWholeNumber(in, "number of buckets", 1, INT32_MAX);
  in.Expect("BUCKETS");
  return {fmt::format("bucket[{}]", count), std::move(column)};
}

void ParseProvider(Cursor& in, ast::TableStorage& storage) {
  if (!in.Accept("USING")) return;
  if (in.Accept("ICEBERG")) {
    storage.kind = StorageKind::kIceberg;
    return;
  }
  if (!in.Peek().is_name()) in.Expected("a format, such as iceberg or parquet");
  if (!in.AtAny({"PARQUET", "ORC", "CSV", "JSON"})) {
    Fail(ErrorCode::kNotSupported, in.position(),
         "USING {:.40} is not supported. Use iceberg, parquet, orc, csv or json.", in.Peek().text);
  }
  storage = {StorageKind::kHive, AsciiLower(in.Take().text)};
}

/// What follows OPTIONS. One of them is another way to give the location.
void ParseStorageOptions(Cursor& in, ast::CreateTable& create) {
  const Position position = in.position();
  ast::Properties options;
  ParseProperties(in, options);
  for (auto& [key, value] : options) {
    const std::string lower = AsciiLower(key);
    if (lower == "path" && create.location.empty() && !value.empty()) {
      create.location = std::move(value);
    } else if (lower == "path") {
      Fail(ErrorCode::kSyntaxError, position,
           "Give one location, as LOCATION or as the option path.");
    } else if (!create.storage.options.emplace(lower, std::move(value)).second) {
      Fail(ErrorCode::kSyntaxError, position, "The option '{}' is given twice.", key);
    }
  }
}

void ParseSparkClauses(Cursor& in, ast::CreateTable& create) {
  ast::TableStorage& storage = create.storage;
  ParseProvider(in, storage);
  const Position start = in.position();
  std::optional<ast::TransformTerm> buckets;
  while (true) {
    if (create.partitioning.empty() && in.Accept("PARTITIONED BY")) {
      create.partitioning =
          ParseBracketedList(in, [&](Cursor&) { return ParsePartitionField(in, create.columns); });
    } else if (!buckets && in.Accept("CLUSTERED BY")) {
      buckets = ParseBuckets(in);
    } else if (create.location.empty() && in.Accept("LOCATION")) {
      create.location = ParseLocation(in);
    } else if (storage.kind == StorageKind::kHive && in.Accept("OPTIONS")) {
      ParseStorageOptions(in, create);
    } else if (storage.kind == StorageKind::kUnsaid &&
               in.AtAny({"STORED AS PARQUET", "STORED AS ORC"})) {
      in.Expect("STORED AS");
      storage = {StorageKind::kHive, AsciiLower(in.Take().text)};
    } else if (!TryCommentOrProperties(in, {"TBLPROPERTIES"}, create.properties)) {
      break;
    }
  }
  in.Refuse({"CLUSTER BY", "SKEWED BY", "OPTIONS", "ROW FORMAT", "STORED AS", "STORED BY",
             "DEFAULT COLLATION"});
  if (buckets) create.partitioning.push_back(*std::move(buckets));
  // This is how SHOW CREATE TABLE tells the write order, for which there is no clause.
  if (const auto order = create.properties.extract("sort-order")) {
    create.write_order = ParseSortTermsIn(order.mapped(), in.dialect(), start);
  }
}

void ParseTrinoClauses(Cursor& in, ast::CreateTable& create) {
  TryCommentOrProperties(in, {}, create.properties);
  if (in.At("WITH (")) ParseWithProperties(in, create);
  if (in.AtAny({"USING", "PARTITIONED BY", "TBLPROPERTIES", "LOCATION"})) {
    in.Expected("WITH (…), which holds a table's properties in the trino dialect");
  }
}

/// `SELECT * FROM (query) t(columns)`
ast::QueryPtr Renamed(const ast::QueryPtr& query, std::vector<std::string> columns) {
  const Position position = query->position;
  return SelectAllFrom(
      std::make_shared<ast::Relation>(position, ast::DerivedTable{query}, "t", std::move(columns)));
}

ast::QueryPtr WithoutRows(const ast::QueryPtr& query) {
  auto empty = std::make_shared<ast::Query>(query->position);
  empty->body = query;
  empty->limit = MakeExpr(query->position, ast::Literal{TypeKind::kInt, int64_t{0}});
  return empty;
}

}  // namespace

ast::CreateTable ParseCreateTable(Cursor& in, ast::CreateMode mode) {
  ast::CreateTable create{.mode = ParseIfNotExists(in, mode)};
  create.name = ParseName(in);
  in.Refuse({"LIKE"}, "CREATE TABLE");
  const Position columns = in.position();
  std::vector<std::string> aliases;
  if (in.At("(") && !(in.Peek().opens_query && in.AtAny({"( SELECT", "( WITH", "( ("}))) {
    if (in.is_trino() && in.AtAny({",", ")"}, 2)) {
      aliases = ParseBracketedList(in, ParseIdentifier);
    } else {
      create.columns = ParseBracketedList(in, ParseColumnDefinition);
    }
  }
  if (in.is_trino()) {
    ParseTrinoClauses(in, create);
  } else {
    ParseSparkClauses(in, create);
  }

  if (!in.Accept("AS") && !in.AtQueryWord() && !in.Peek().opens_query) {
    const bool can_infer = create.storage.kind == StorageKind::kHive && !create.location.empty();
    if (create.columns.empty() && !can_infer) in.Expected("a list of columns, or AS and a query");
    return create;
  }
  if (!create.columns.empty()) {
    Fail(ErrorCode::kSyntaxError, columns,
         "CREATE TABLE takes columns with their types or a query, but not both.");
  }
  create.query = ParseQuery(in);
  if (!aliases.empty()) create.query = Renamed(create.query, std::move(aliases));
  if (in.is_trino() && !in.Accept("WITH DATA") && in.Accept("WITH NO DATA")) {
    create.query = WithoutRows(create.query);
  }
  return create;
}

}  // namespace tarn::sql::parser
