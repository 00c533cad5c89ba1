#include "query/views.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.h"
#include "engine/iceberg_types.h"
#include "query/changes.h"
#include "query/planner.h"
#include "sql/dialect.h"

namespace tarn::query {
namespace {

using sql::ast::CreateMode;
using sql::ast::CreateView;

/// To other engines, "postgres" would promise PostgreSQL's own SQL.
std::string StoredDialectName(const sql::Dialect& dialect) {
  return fmt::format("{}{}", dialect.postgres_forms ? "tarn-" : "", dialect.name);
}

/// Sets the text and the dialect.
void ChooseRepresentation(const sql::Dialect& preferred, const iceberg::ViewQuery& query,
                          sql::View& view) {
  for (const sql::Dialect* dialect :
       {&preferred, &sql::SparkDialect(), &sql::TrinoDialect(), &sql::PostgresDialect()}) {
    for (const iceberg::SqlRepresentation& representation : query.representations) {
      if (!SameName(representation.dialect, StoredDialectName(*dialect))) continue;
      view.text = representation.sql;
      view.dialect = dialect;
      return;
    }
  }
  std::vector<std::string> dialects(query.representations.size());
  std::ranges::transform(query.representations, dialects.begin(),
                         &iceberg::SqlRepresentation::dialect);
  Fail(ErrorCode::kNotSupported, "View {} has no SQL in a dialect that Tarn speaks{}.",
       Join(view.name, "."), dialects.empty() ? "" : ", only in " + Join(dialects, ", "));
}

void NameColumns(const CreateView& create, std::vector<sql::Field>& columns) {
  if (!create.columns.empty() && create.columns.size() != columns.size()) {
    Fail(ErrorCode::kInvalidArgument, "The view names {} columns, but its query gives {}.",
         create.columns.size(), columns.size());
  }
  for (size_t i = 0; i < create.columns.size(); ++i) {
    columns[i].name = create.columns[i].name;
    columns[i].comment = create.columns[i].comment;
  }
  std::set<std::string> names;
  for (const sql::Field& column : columns) {
    if (!names.insert(FoldName(column.name)).second) {
      Fail(ErrorCode::kInvalidArgument, "The view has two columns named {}. Rename one of them.",
           column.name);
    }
  }
}

/// Checks the query by binding it.
sql::View Define(const Context& context, const CreateView& create, std::vector<std::string> name) {
  Planner planner(context);
  sql::View view{.name = std::move(name),
                 .text = create.text,
                 .dialect = &context.dialect,
                 .catalog = context.environment.catalog,
                 .database = context.environment.database,
                 .columns = AllNullable(planner.Query(*create.query).columns)};
  for (const sql::Field& column : view.columns) view.query_column_names.push_back(column.name);
  NameColumns(create, view.columns);
  for (const std::vector<std::string>& used : planner.views()) {
    if (used.size() == 1 && !view.is_temporary()) {
      Fail(ErrorCode::kInvalidArgument,
           "A stored view cannot use the temporary view {}, which ends with this session.",
           used[0]);
    }
    const bool replaces =
        create.mode == CreateMode::kOrReplace || create.mode == CreateMode::kReplace;
    if (replaces && std::ranges::equal(used, view.name, SameName)) {
      Fail(ErrorCode::kInvalidArgument, "View {} would be defined in terms of itself.",
           Join(used, "."));
    }
  }
  return view;
}

void CreateStored(const Context& context, const CreateView& create) {
  const TableName name = context.ResolveTable(create.name);
  sql::View view = Define(context, create, {name.catalog->name(), name.database, name.table});
  iceberg::ViewDefinition definition{
      .columns = engine::ToIcebergFields(view.columns),
      .query_column_names = std::move(view.query_column_names),
      .query = {.representations = {{view.text, StoredDialectName(context.dialect)}},
                .default_namespace = {view.database}},
      .properties = {create.properties.begin(), create.properties.end()}};
  if (!SameName(view.catalog, name.catalog->name()))
    definition.query.default_catalog = view.catalog;

  catalog::ViewWrite write = catalog::ViewWrite::kCreate;
  if (create.mode == CreateMode::kOrReplace) write = catalog::ViewWrite::kCreateOrReplace;
  if (create.mode == CreateMode::kReplace) write = catalog::ViewWrite::kReplace;
  name.catalog->WriteView(name.database, name.table, definition, write);
}

const std::string& TemporaryName(const sql::ast::Name& name) {
  if (name.parts.size() > 1) {
    Fail(ErrorCode::kInvalidArgument, name.position,
         "A temporary view is in no database. Name it {} alone.", name.parts.back());
  }
  return name.parts[0];
}

[[noreturn]] void FailOnTakenName(const sql::ast::Name& name) {
  Fail(ErrorCode::kAlreadyExists, name.position, "Temporary view {} already exists.",
       name.parts[0]);
}

void CreateTemporary(const Context& context, const CreateView& create) {
  const std::string& name = TemporaryName(create.name);
  const bool exists = FindTemporaryView(context, create.name).has_value();
  if (exists && (create.mode == CreateMode::kCreate || create.mode == CreateMode::kIfNotExists)) {
    FailOnTakenName(create.name);
  }
  if (!exists && create.mode == CreateMode::kReplace) {
    Fail(ErrorCode::kTableNotFound, "Temporary view {} does not exist.", name);
  }
  SessionState next = context.state;
  next.temporary_views[FoldName(name)] = Define(context, create, {name});
  // The view may now hide a table that its own query names, which binding it again refuses.
  const Context after{context.catalogs,    context.engine, context.dialect,
                      context.environment, next,           context.control,
                      context.transaction};
  Planner(after).Query(*create.query);
  context.state.temporary_views = std::move(next.temporary_views);
}

}  // namespace

std::vector<sql::Field> AllNullable(std::vector<sql::Field> fields) {
  for (sql::Field& field : fields) {
    field.nullable = true;
    if (!field.type.is_nested()) continue;
    std::vector<sql::Field> children = AllNullable(field.type.children());
    if (field.type.is(sql::TypeKind::kMap)) children[0].nullable = false;
    field.type = sql::DataType::Nested(field.type.kind(), std::move(children));
  }
  return fields;
}

std::optional<LockedView> FindView(const Context& context, const sql::ast::Name& name) {
  const std::vector<std::string>& parts = name.parts;
  const auto catalog =
      context.catalogs.Find(parts.size() >= 3 ? parts[0] : context.environment.catalog);
  if (catalog == nullptr) return std::nullopt;
  return catalog->FindView(context.DatabaseOf(std::span(parts).first(parts.size() - 1)),
                           parts.back());
}

sql::View ToSqlView(const sql::Dialect& dialect, const LockedView& stored) {
  const iceberg::ViewMetadata& metadata = stored.metadata();
  const iceberg::ViewQuery& query = metadata.version().query;
  sql::View view{.name = stored.name(),
                 .catalog = query.default_catalog.value_or(stored.name()[0]),
                 .database = Join(query.default_namespace, "."),
                 .columns = AllNullable(engine::ToSqlFields(metadata.schema().fields)),
                 .query_column_names = metadata.QueryColumnNames()};
  ChooseRepresentation(dialect, query, view);
  return view;
}

std::optional<sql::View> FindTemporaryView(const Context& context, const sql::ast::Name& name) {
  if (name.parts.size() != 1) return std::nullopt;
  const auto found = context.state.temporary_views.find(FoldName(name.parts[0]));
  if (found == context.state.temporary_views.end()) return std::nullopt;
  return found->second;
}

Result Run(const Context& context, const CreateView& statement) {
  return Change(
      statement.name, statement.mode == CreateMode::kIfNotExists, {ErrorCode::kAlreadyExists},
      [&] { (statement.temporary ? CreateTemporary : CreateStored)(context, statement); });
}

Result Run(const Context& context, const sql::ast::DropView& statement) {
  if (FindTemporaryView(context, statement.name)) {
    context.state.temporary_views.erase(FoldName(statement.name.parts[0]));
    return {};
  }
  const TableName name = context.ResolveTable(statement.name);
  return Change(statement.name, statement.if_exists, kMissingTable,
                [&] { name.catalog->DropView(name.database, name.table); });
}

Result RenameView(const Context& context, const sql::ast::Rename& statement) {
  if (std::optional<sql::View> view = FindTemporaryView(context, statement.name)) {
    const std::string& new_name = TemporaryName(statement.new_name);
    if (!SameName(new_name, view->name[0]) && FindTemporaryView(context, statement.new_name)) {
      FailOnTakenName(statement.new_name);
    }
    context.state.temporary_views.erase(FoldName(view->name[0]));
    view->name = {new_name};
    context.state.temporary_views[FoldName(new_name)] = *std::move(view);
    return {};
  }
  const TableName from = context.ResolveTable(statement.name);
  const TableName to = ResolveNewName(context, from, statement.new_name);
  return Change(statement.name, statement.if_exists, kMissingTable, [&] {
    from.catalog->RenameView(from.database, from.table, to.database, to.table);
  });
}

}  // namespace tarn::query
