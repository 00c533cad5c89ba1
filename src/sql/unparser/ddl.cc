// CREATE, DROP and RENAME, with the properties and the layout of tables.

#include "sql/unparser/unparser_internal.h"

namespace tarn::sql::unparser {

std::string Unparser::Create(ast::CreateMode mode, std::string_view what) {
  using enum ast::CreateMode;
  return (mode == kReplace ? "REPLACE " : "CREATE ") + If(mode == kOrReplace, "OR REPLACE ") +
         std::string(what) + (mode == kIfNotExists ? " IF NOT EXISTS " : " ");
}

std::string Unparser::Text(const ast::Properties& properties) const {
  const auto spell = [&](const auto& entry) {
    return String(entry.first) + " = " + String(entry.second);
  };
  return "(" + Each(properties, spell) + ")";
}

std::string Unparser::PropertyKeys(const std::vector<std::string>& keys) const {
  return "(" + Each(keys, [&](const std::string& key) { return String(key); }) + ")";
}

std::string Unparser::ExtraProperties(const ast::Properties& properties) const {
  return fmt::format("extra_properties = MAP(ARRAY[{}], ARRAY[{}])",
                     Each(properties, [&](const auto& entry) { return String(entry.first); }),
                     Each(properties, [&](const auto& entry) { return String(entry.second); }));
}

std::string Unparser::Text(const ast::SetPartitioning& partitioning) const {
  const auto spell = [&](const ast::TransformTerm& term) { return String(Text(term)); };
  return "partitioning = ARRAY[" + Each(partitioning.terms, spell) + "]";
}

std::string Unparser::Text(const ast::SetWriteOrder& order) const {
  const auto spell = [&](const ast::SortTerm& term) { return String(Text(term)); };
  return "sorted_by = ARRAY[" + Each(order.terms, spell) + "]";
}

std::string Unparser::Text(const ast::TransformTerm& term) const {
  std::string column = Text(term.column);
  if (term.transform == "identity") return column;
  const size_t bracket = term.transform.find('[');
  if (bracket == std::string::npos) return term.transform + "(" + column + ")";
  const std::string number =
      term.transform.substr(bracket + 1, term.transform.size() - bracket - 2);
  return fmt::format("{}({}, {})", term.transform.substr(0, bracket), is_trino() ? column : number,
                     is_trino() ? number : column);
}

std::string Unparser::Text(const ast::SortTerm& sort) const {
  return Text(sort.term) + If(sort.descending, " DESC") +
         (sort.nulls_first ? " NULLS FIRST" : " NULLS LAST");
}

std::string Unparser::Layout(const ast::CreateTable& create) const {
  const bool has_location = !create.location.empty();
  using enum ast::TableStorage::Kind;
  const ast::TableStorage& storage = create.storage;
  if (is_trino()) {
    std::string text = " WITH (" + ExtraProperties(create.properties) +
                       If(has_location, ", location = " + String(create.location)) +
                       If(storage.kind == kHive, ", type = 'HIVE'") +
                       If(!storage.format.empty(), ", format = " + String(storage.format));
    if (storage.kind == kIceberg) {
      text += fmt::format(", {}, {}", Text(ast::SetPartitioning{create.partitioning}),
                          Text(ast::SetWriteOrder{create.write_order}));
    }
    text +=
        fmt::format(", format_options = MAP(ARRAY[{}], ARRAY[{}])",
                    Each(storage.options, [&](const auto& entry) { return String(entry.first); }),
                    Each(storage.options, [&](const auto& entry) { return String(entry.second); }));
    return text + ", partitioned_by = ARRAY[" +
           Each(storage.partitioned_by, [&](const std::string& name) { return String(name); }) +
           "])";
  }
  ast::Properties properties = create.properties;
  if (!create.write_order.empty()) properties["sort-order"] = Text(create.write_order);
  return If(storage.kind == kIceberg, " USING iceberg") +
         If(storage.kind == kHive, " USING " + storage.format) +
         Clause(" OPTIONS ", storage.options) +
         Clause(" PARTITIONED BY (", create.partitioning, ")") +
         If(has_location, " LOCATION " + String(create.location)) +
         Clause(" TBLPROPERTIES ", properties);
}

std::string Unparser::Text(const ast::CreateDatabase& create) const {
  return "CREATE SCHEMA " + If(create.if_not_exists, "IF NOT EXISTS ") + Text(create.name) +
         Clause(" WITH PROPERTIES ", create.properties);
}

std::string Unparser::Text(const ast::AlterDatabase& alter) const {
  const auto& [set, unset] = alter.change;
  return "ALTER SCHEMA " + Text(alter.name) + Clause(" SET PROPERTIES ", set) +
         If(!unset.empty(), " UNSET PROPERTIES " + PropertyKeys(unset));
}

std::string Unparser::Text(const ast::DropDatabase& drop) const {
  return "DROP SCHEMA " + If(drop.if_exists, "IF EXISTS ") + Text(drop.name) +
         If(drop.cascade, " CASCADE");
}

std::string Unparser::Text(const ast::CreateTable& create) const {
  return Create(create.mode, "TABLE") + Text(create.name) + Clause(" (", create.columns, ")") +
         Layout(create) + Clause(" AS ", create.query);
}

std::string Unparser::Text(const ast::DropTable& drop) const {
  return "DROP TABLE " + If(drop.if_exists, "IF EXISTS ") + Text(drop.name) +
         If(drop.purge, " PURGE");
}

std::string Unparser::Text(const ast::ViewColumn& column) const {
  return Text(column.name) + Comment(column.comment);
}

std::string Unparser::Text(const ast::CreateView& create) const {
  return Create(create.mode, create.temporary ? "TEMPORARY VIEW" : "VIEW") + Text(create.name) +
         Clause(" (", create.columns, ")") + Clause(" TBLPROPERTIES ", create.properties) + " AS " +
         create.text;
}

std::string Unparser::Text(const ast::DropView& drop) const {
  return "DROP VIEW " + If(drop.if_exists, "IF EXISTS ") + Text(drop.name);
}

std::string Unparser::Text(const ast::Rename& rename) const {
  return (rename.is_view ? "ALTER VIEW " : "ALTER TABLE ") + If(rename.if_exists, "IF EXISTS ") +
         Text(rename.name) + " RENAME TO " + Text(rename.new_name);
}

}  // namespace tarn::sql::unparser
