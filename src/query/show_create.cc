#include "query/show_create.h"

#include <utility>

#include "base/text.h"
#include "engine/iceberg_types.h"
#include "iceberg/transform/transform.h"
#include "query/hive/formats.h"

namespace tarn::query {
namespace {

using sql::Dialect;
using sql::TypeKind;
using Phrases = std::vector<std::string>;

bool SpeaksTrino(const Dialect& dialect) { return dialect.syntax == sql::Syntax::kTrino; }

std::string NameText(const Dialect& dialect, Phrases parts) {
  for (std::string& part : parts) part = dialect.QuoteName(part);
  return Join(parts, ".");
}

std::string CommentText(const Dialect& dialect, const std::string& comment) {
  return comment.empty() ? "" : " COMMENT " + dialect.QuoteString(comment);
}

std::string FieldText(const Dialect& dialect, const sql::Field& field);

/// Unlike `Dialect::type_text`, this keeps all that a column's type holds.
std::string TypeText(const Dialect& dialect, const sql::DataType& type) {
  if (!type.is_nested()) {
    if (!SpeaksTrino(dialect)) return AsciiUpper(dialect.type_text(type));
    const bool is_fixed = type.is(TypeKind::kBinary) && type.length() > 0;
    return dialect.type_text(type) + (is_fixed ? fmt::format("({})", type.length()) : "");
  }
  Phrases parts;
  for (const sql::Field& child : type.children()) {
    if (type.is(TypeKind::kStruct)) {
      parts.push_back(FieldText(dialect, child));
    } else {
      const bool is_key = type.is(TypeKind::kMap) && parts.empty();
      parts.push_back(TypeText(dialect, child.type) +
                      (child.nullable || is_key ? "" : " NOT NULL"));
    }
  }
  std::string_view word = SpeaksTrino(dialect) ? "ROW" : "STRUCT";
  if (!type.is(TypeKind::kStruct)) word = type.is(TypeKind::kMap) ? "MAP" : "ARRAY";
  return SpeaksTrino(dialect) ? fmt::format("{}({})", word, Join(parts, ", "))
                              : fmt::format("{}<{}>", word, Join(parts, ", "));
}

std::string FieldText(const Dialect& dialect, const sql::Field& field) {
  return fmt::format("{} {}{}{}", dialect.QuoteName(field.name), TypeText(dialect, field.type),
                     field.nullable ? "" : " NOT NULL", CommentText(dialect, field.comment));
}

/// Appends the names that lead to the field `id`, if it is there.
bool FindPath(const std::vector<iceberg::Field>& fields, iceberg::FieldId id, Phrases& path) {
  for (const iceberg::Field& field : fields) {
    path.push_back(field.name);
    if (field.id == id || FindPath(field.type.fields, id, path)) return true;
    path.pop_back();
  }
  return false;
}

std::string TermText(const Dialect& dialect, const iceberg::Schema& schema, iceberg::FieldId source,
                     const std::string& spelling) {
  using enum iceberg::TransformKind;
  Phrases path;
  if (!FindPath(schema.fields, source, path)) path = {fmt::format("field {}", Value(source))};
  std::string column = NameText(dialect, std::move(path));
  const auto transform = iceberg::Transform::Parse(spelling);
  switch (transform.kind) {
    case kIdentity:
      return column;
    case kBucket:
    case kTruncate: {
      const std::string_view name = transform.kind == kBucket ? "bucket" : "truncate";
      return SpeaksTrino(dialect) ? fmt::format("{}({}, {})", name, column, transform.parameter)
                                  : fmt::format("{}({}, {})", name, transform.parameter, column);
    }
    case kVoid:
    case kUnknown:
      return fmt::format("{}({})", dialect.QuoteName(spelling), column);
    default:
      return fmt::format("{}{}({})", transform.ToString(), SpeaksTrino(dialect) ? "" : "s", column);
  }
}

/// Removes the property "comment", and gives its clause.
std::string TakeComment(const Dialect& dialect, iceberg::Properties& properties) {
  const auto comment = properties.extract("comment");
  return comment ? "\nCOMMENT " + dialect.QuoteString(comment.mapped()) : "";
}

std::string PropertiesText(const Dialect& dialect, const iceberg::Properties& properties,
                           std::string_view keyword = "TBLPROPERTIES") {
  Phrases pairs;
  for (const auto& [key, value] : properties) {
    pairs.push_back(fmt::format("{} = {}", dialect.QuoteString(key), dialect.QuoteString(value)));
  }
  return pairs.empty() ? "" : fmt::format("\n{} (\n  {})", keyword, Join(pairs, ",\n  "));
}

std::string ArrayText(const Dialect& dialect, Phrases items) {
  for (std::string& item : items) item = dialect.QuoteString(item);
  return fmt::format("ARRAY[{}]", Join(items, ","));
}

std::string MapText(const Dialect& dialect, const iceberg::Properties& properties) {
  Phrases keys;
  Phrases values;
  for (const auto& [key, value] : properties) {
    keys.push_back(key);
    values.push_back(value);
  }
  return fmt::format("MAP({}, {})", ArrayText(dialect, keys), ArrayText(dialect, values));
}

std::string SparkFileClauses(const Dialect& dialect, const iceberg::TableMetadata& metadata,
                             const catalog::FileFolder& files) {
  std::string text = fmt::format("\nUSING {}", TableFormatName(files.format));
  text += PropertiesText(dialect, {files.options.begin(), files.options.end()}, "OPTIONS");
  if (const Phrases terms = PartitionTerms(dialect, metadata); !terms.empty()) {
    text += fmt::format("\nPARTITIONED BY ({})", Join(terms, ", "));
  }
  iceberg::Properties properties = metadata.properties;
  text += TakeComment(dialect, properties);
  if (!files.location.empty()) text += "\nLOCATION " + dialect.QuoteString(files.location);
  return text + PropertiesText(dialect, properties);
}

std::string TrinoFileClauses(const Dialect& dialect, const iceberg::TableMetadata& metadata,
                             const catalog::FileFolder& files) {
  iceberg::Properties properties = metadata.properties;
  const std::string comment = TakeComment(dialect, properties);
  Phrases settings = {files.location.empty()
                          ? "type = 'HIVE'"
                          : "external_location = " + dialect.QuoteString(files.location)};
  if (!properties.empty()) settings.push_back("extra_properties = " + MapText(dialect, properties));
  settings.push_back("format = " + dialect.QuoteString(AsciiUpper(TableFormatName(files.format))));
  if (!files.options.empty()) {
    settings.push_back("format_options = " +
                       MapText(dialect, {files.options.begin(), files.options.end()}));
  }
  Phrases partitions;
  for (const iceberg::PartitionField& field : metadata.spec().fields) {
    FindPath(metadata.schema().fields, field.source_id, partitions);
  }
  if (!partitions.empty()) settings.push_back("partitioned_by = " + ArrayText(dialect, partitions));
  return fmt::format("{}\nWITH (\n   {}\n)", comment, Join(settings, ",\n   "));
}

std::string SparkClauses(const Dialect& dialect, const iceberg::TableMetadata& metadata,
                         iceberg::Properties properties) {
  std::string text = "\nUSING iceberg";
  if (const Phrases terms = PartitionTerms(dialect, metadata); !terms.empty()) {
    text += fmt::format("\nPARTITIONED BY ({})", Join(terms, ", "));
  }
  text += TakeComment(dialect, properties);
  properties["format-version"] = fmt::to_string(metadata.format_version);
  if (const Phrases terms = SortTerms(dialect, metadata); !terms.empty()) {
    properties["sort-order"] = Join(terms, ", ");
  }
  return text + PropertiesText(dialect, properties);
}

std::string TrinoClauses(const Dialect& dialect, const iceberg::TableMetadata& metadata,
                         iceberg::Properties properties) {
  const std::string comment = TakeComment(dialect, properties);
  Phrases settings;
  if (!properties.empty()) settings.push_back("extra_properties = " + MapText(dialect, properties));
  const auto format = properties.find("write.format.default");
  settings.push_back("format = " + dialect.QuoteString(format == properties.end()
                                                           ? "PARQUET"
                                                           : AsciiUpper(format->second)));
  settings.push_back(fmt::format("format_version = {}", metadata.format_version));
  if (const Phrases terms = PartitionTerms(dialect, metadata); !terms.empty()) {
    settings.push_back("partitioning = " + ArrayText(dialect, terms));
  }
  if (const Phrases terms = SortTerms(dialect, metadata); !terms.empty()) {
    settings.push_back("sorted_by = " + ArrayText(dialect, terms));
  }
  return fmt::format("{}\nWITH (\n   {}\n)", comment, Join(settings, ",\n   "));
}

}  // namespace

std::string CreateTableText(const Dialect& dialect, const Phrases& name, const Outline& table) {
  const iceberg::TableMetadata& metadata = table.metadata;
  Phrases columns;
  for (const sql::Field& column : engine::ToSqlFields(metadata.schema().fields)) {
    columns.push_back(FieldText(dialect, column));
  }
  // These are locations too.
  iceberg::Properties properties = metadata.properties;
  for (const char* key : {"write.data.path", "write.metadata.path", "write.folder-storage.path",
                          "write.object-storage.path"}) {
    properties.erase(key);
  }
  if (SpeaksTrino(dialect)) {
    return fmt::format("CREATE TABLE {} (\n   {}\n){}", NameText(dialect, name),
                       Join(columns, ",\n   "),
                       table.files ? TrinoFileClauses(dialect, metadata, *table.files)
                                   : TrinoClauses(dialect, metadata, std::move(properties)));
  }
  return fmt::format("CREATE TABLE {} (\n  {}){}", NameText(dialect, name), Join(columns, ",\n  "),
                     table.files ? SparkFileClauses(dialect, metadata, *table.files)
                                 : SparkClauses(dialect, metadata, std::move(properties)));
}

std::string CreateViewText(const sql::View& view, iceberg::Properties properties) {
  const Dialect& dialect = *view.dialect;
  Phrases names;
  Phrases columns;
  bool has_comments = false;
  for (const sql::Field& column : view.columns) {
    names.push_back(column.name);
    columns.push_back(dialect.QuoteName(column.name) + CommentText(dialect, column.comment));
    has_comments |= !column.comment.empty();
  }
  std::string text = fmt::format("CREATE {}VIEW {}", view.is_temporary() ? "TEMPORARY " : "",
                                 NameText(dialect, view.name));
  // Trino itself takes no list of columns.
  const bool renames = !view.query_column_names.empty() && names != view.query_column_names;
  if (!SpeaksTrino(dialect) || renames || has_comments) {
    text += fmt::format(" (\n  {})", Join(columns, ",\n  "));
  }
  text += TakeComment(dialect, properties);
  return fmt::format("{}{}\nAS {}", text, PropertiesText(dialect, properties), view.text);
}

Phrases PartitionTerms(const Dialect& dialect, const iceberg::TableMetadata& metadata) {
  Phrases terms;
  for (const iceberg::PartitionField& field : metadata.spec().fields) {
    // Format 1 keeps a dropped field as a void one.
    const bool is_dropped =
        field.transform == "void" &&
        (metadata.format_version == 1 || FindField(metadata.schema(), field.source_id) == nullptr);
    if (is_dropped) continue;
    terms.push_back(TermText(dialect, metadata.schema(), field.source_id, field.transform));
  }
  return terms;
}

Phrases SortTerms(const Dialect& dialect, const iceberg::TableMetadata& metadata) {
  Phrases terms;
  for (const iceberg::SortField& field : metadata.sort_order().fields) {
    terms.push_back(fmt::format(
        "{} {} NULLS {}", TermText(dialect, metadata.schema(), field.source_id, field.transform),
        field.descending ? "DESC" : "ASC", field.nulls_first ? "FIRST" : "LAST"));
  }
  return terms;
}

}  // namespace tarn::query
