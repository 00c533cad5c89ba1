#include "query/pg_catalog/relations.h"

#include <utility>

#include "access/principal.h"
#include "sql/dialect.h"
#include "sql/parser/parser.h"
#include "sql/postgres/settings.h"
#include "sql/postgres/types.h"

namespace tarn::query {
namespace {

using PgRows = std::vector<engine::Row>;

/// Nothing in Tarn has an owner, so all is shown as the admin's.
constexpr int64_t kAdminOid = 10;
constexpr int64_t kPgClassOid = 1259;
constexpr int64_t kPgNamespaceOid = 2615;
constexpr int64_t kNoOid = 0;

PgRows PgDatabaseRows(const Context& context, PgObjects& /*objects*/) {
  PgRows rows;
  OidSpace oids;
  for (const std::string& name : context.catalogs.List()) rows.push_back({oids.Take(name), name});
  return rows;
}

PgRows PgNamespaceRows(const Context& context, PgObjects& objects) {
  PgRows rows;
  for (const PgSchema& schema : objects.Schemas(context)) rows.push_back({schema.oid, schema.name});
  return rows;
}

PgRows PgClassRows(const Context& context, PgObjects& objects) {
  PgRows rows;
  for (const PgRelation& relation : objects.Relations(context)) {
    rows.push_back({relation.oid, relation.listed.name, relation.schema_oid,
                    relation.listed.is_view ? "v" : "r"});
  }
  return rows;
}

PgRows PgTablesRows(const Context& context, PgObjects& objects) {
  PgRows rows;
  for (const PgRelation& relation : objects.Relations(context)) {
    if (!relation.listed.is_view) rows.push_back({relation.listed.database, relation.listed.name});
  }
  return rows;
}

/// Hidden columns leave no gaps among the numbers.
PgRows PgAttributeRows(const Context& context, PgObjects& objects) {
  PgRows rows;
  for (const PgRelation& relation : objects.DescribedRelations(context)) {
    int64_t number = 0;
    for (const sql::Field& column : relation.facts.columns) {
      const sql::PostgresType& type = *sql::FindPostgresType(sql::PostgresOid(column.type));
      rows.push_back({relation.oid, column.name, int64_t{type.oid}, int64_t{type.length}, ++number,
                      int64_t{sql::PostgresModifier(column.type)},
                      int64_t{type.element_oid == 0 ? 0 : 1}, !column.nullable});
    }
  }
  return rows;
}

PgRows PgDescriptionRows(const Context& context, PgObjects& objects) {
  PgRows rows;
  const auto add = [&](int64_t oid, int64_t kind, int64_t column, const std::string& comment) {
    if (!comment.empty()) rows.push_back({oid, kind, column, comment});
  };
  for (const PgSchema& schema : objects.Schemas(context)) {
    add(schema.oid, kPgNamespaceOid, 0, objects.CommentOn(schema));
  }
  for (const PgRelation& relation : objects.DescribedRelations(context)) {
    int64_t number = 0;
    add(relation.oid, kPgClassOid, number, relation.facts.comment);
    for (const sql::Field& column : relation.facts.columns) {
      add(relation.oid, kPgClassOid, ++number, column.comment);
    }
  }
  return rows;
}

PgRows PgTypeRows(const Context& /*context*/, PgObjects& /*objects*/) {
  PgRows rows;
  for (const sql::PostgresType& type : sql::PostgresTypes()) {
    rows.push_back({int64_t{type.oid}, type.name, int64_t{type.length},
                    std::string(1, type.category), int64_t{type.element_oid},
                    int64_t{type.array_oid},
                    type.element_oid == 0 ? type.name + "in" : "array_in"});
  }
  return rows;
}

/// Other users are not this one's to know of.
PgRows PgRolesRows(const Context& context, PgObjects& /*objects*/) {
  PgRows rows = {{kAdminOid, std::string(access::kAdminName), true}};
  const access::Principal& user = context.catalogs.principal();
  if (user.name != access::kAdminName) {
    rows.push_back({OidSpace().Take(user.name), user.name, user.admin});
  }
  return rows;
}

PgRows PgSettingsRows(const Context& context, PgObjects& /*objects*/) {
  PgRows rows = {{"TimeZone", context.environment.time_zone},
                 {"search_path", context.environment.database}};
  for (const auto& [name, value] : sql::kFixedPostgresSettings) {
    rows.push_back({std::string(name), std::string(value)});
  }
  return rows;
}

struct PgConstant {
  const char* column;
  engine::Cell value;
};

PgBuiltIn DefinePgBuiltIn(std::string name, int64_t oid, std::string_view columns,
                          decltype(PgBuiltIn::read) read = nullptr,
                          const std::vector<PgConstant>& constants = {}) {
  using enum sql::TypeKind;
  const sql::DataType row = sql::ParseType(fmt::format("row({})", columns), sql::PostgresDialect());
  PgBuiltIn relation{std::move(name), oid, row.children(), read};
  for (const auto& [column, value] : constants) {
    const sql::TypeKind scalar = std::holds_alternative<bool>(value) ? kBoolean : kBigInt;
    relation.columns.push_back(
        {column, std::holds_alternative<std::string>(value) ? kString : scalar});
    relation.constants.push_back(value);
  }
  return relation;
}

std::vector<PgBuiltIn> PgRelationsWithRows() {
  constexpr int64_t kUnset = -1;
  constexpr int64_t kUtf8 = 6;
  return {
      DefinePgBuiltIn(
          "pg_attribute", 1249,
          "attrelid oid, attname name, atttypid oid, attlen int, attnum int, atttypmod int, "
          "attndims int, attnotnull bool, attacl text[], attoptions text[]",
          PgAttributeRows,
          {{"atthasdef", false},
           {"attidentity", ""},
           {"attgenerated", ""},
           {"attisdropped", false},
           {"attislocal", true},
           {"attcollation", kNoOid},
           {"attstorage", "p"},
           {"attcompression", ""},
           {"attstattarget", kUnset}}),
      DefinePgBuiltIn("pg_class", kPgClassOid,
                      "oid oid, relname name, relnamespace oid, relkind text, reltuples real, "
                      "relpages int, relacl text[], reloptions text[], relpartbound text",
                      PgClassRows,
                      {{"relowner", kAdminOid},
                       {"reltype", kNoOid},
                       {"reloftype", kNoOid},
                       {"relam", kNoOid},
                       {"reltablespace", kNoOid},
                       {"reltoastrelid", kNoOid},
                       {"relchecks", int64_t{0}},
                       {"relpersistence", "p"},
                       {"relreplident", "d"},
                       {"relhasindex", false},
                       {"relhasrules", false},
                       {"relhastriggers", false},
                       {"relhassubclass", false},
                       {"relrowsecurity", false},
                       {"relforcerowsecurity", false},
                       {"relispartition", false}}),
      DefinePgBuiltIn("pg_database", 1262,
                      "oid oid, datname name, daticulocale text, daticurules text, datacl text[]",
                      PgDatabaseRows,
                      {{"datdba", kAdminOid},
                       {"encoding", kUtf8},
                       {"datlocprovider", "c"},
                       {"datcollate", "C"},
                       {"datctype", "C"},
                       {"datistemplate", false},
                       {"datallowconn", true}}),
      DefinePgBuiltIn("pg_description", 2609,
                      "objoid oid, classoid oid, objsubid int, description text",
                      PgDescriptionRows),
      DefinePgBuiltIn("pg_namespace", kPgNamespaceOid, "oid oid, nspname name, nspacl text[]",
                      PgNamespaceRows, {{"nspowner", kAdminOid}}),
      DefinePgBuiltIn("pg_roles", 12000, "oid oid, rolname name, rolsuper bool", PgRolesRows,
                      {{"rolcanlogin", true}}),
      DefinePgBuiltIn("pg_settings", 12001, "name text, setting text", PgSettingsRows),
      DefinePgBuiltIn("pg_tables", 12002, "schemaname name, tablename name", PgTablesRows,
                      {{"tableowner", std::string(access::kAdminName)}}),
      DefinePgBuiltIn("pg_type", 1247,
                      "oid oid, typname name, typlen int, typcategory text, typelem oid, "
                      "typarray oid, typinput text, typdefault text",
                      PgTypeRows,
                      {{"typnamespace", kPgCatalogOid},
                       {"typowner", kAdminOid},
                       {"typtype", "b"},
                       {"typisdefined", true},
                       {"typdelim", ","},
                       {"typrelid", kNoOid},
                       {"typnotnull", false},
                       {"typbasetype", kNoOid},
                       {"typtypmod", kUnset},
                       {"typcollation", kNoOid}})};
}

/// For the kinds of object that Tarn has none of.
std::vector<PgBuiltIn> PgEmptyRelations() {
  return {
      DefinePgBuiltIn("pg_am", 2601, "oid oid, amname name, amtype text"),
      DefinePgBuiltIn("pg_attrdef", 2604, "oid oid, adrelid oid, adnum int, adbin text"),
      DefinePgBuiltIn("pg_collation", 3456, "oid oid, collname name, collnamespace oid"),
      DefinePgBuiltIn(
          "pg_constraint", 2606,
          "oid oid, conname name, connamespace oid, contype text, condeferrable bool, "
          "condeferred bool, convalidated bool, conrelid oid, contypid oid, conindid oid, "
          "conparentid oid, confrelid oid, confupdtype text, confdeltype text, conkey int[], "
          "confkey int[], connoinherit bool, conislocal bool, coninhcount int"),
      DefinePgBuiltIn("pg_enum", 3501,
                      "oid oid, enumtypid oid, enumsortorder real, enumlabel name"),
      DefinePgBuiltIn("pg_index", 2610,
                      "indexrelid oid, indrelid oid, indnatts int, indnkeyatts int, "
                      "indisunique bool, indisprimary bool, indisclustered bool, indisvalid bool, "
                      "indkey int[], indoption int[], indexprs text, indpred text"),
      DefinePgBuiltIn("pg_inherits", 2611,
                      "inhrelid oid, inhparent oid, inhseqno int, inhdetachpending bool"),
      DefinePgBuiltIn("pg_policy", 3256,
                      "oid oid, polname name, polrelid oid, polcmd text, polpermissive bool, "
                      "polroles oid[], polqual text, polwithcheck text"),
      DefinePgBuiltIn("pg_proc", 1255,
                      "oid oid, proname name, pronamespace oid, proowner oid, prokind text, "
                      "proretset bool, prorettype oid, proargtypes oid[], proallargtypes oid[], "
                      "proargmodes text[], proargnames text[]"),
      DefinePgBuiltIn("pg_publication", 6104, "oid oid, pubname name, puballtables bool"),
      DefinePgBuiltIn("pg_publication_namespace", 6237, "oid oid, pnpubid oid, pnnspid oid"),
      DefinePgBuiltIn("pg_publication_rel", 6106,
                      "oid oid, prpubid oid, prrelid oid, prqual text, prattrs int[]"),
      DefinePgBuiltIn("pg_statistic_ext", 3381,
                      "oid oid, stxrelid oid, stxname name, stxnamespace oid, stxstattarget int, "
                      "stxkeys int[], stxkind text[]")};
}

}  // namespace

std::vector<engine::Row> PgBuiltIn::Rows(const Context& context, PgObjects& objects) const {
  PgRows rows = read != nullptr ? read(context, objects) : PgRows();
  for (engine::Row& row : rows) {
    row.resize(columns.size() - constants.size());
    row.insert(row.end(), constants.begin(), constants.end());
  }
  return rows;
}

const std::vector<PgBuiltIn>& PgBuiltIns() {
  static const std::vector<PgBuiltIn> kAll = [] {
    std::vector<PgBuiltIn> all = PgRelationsWithRows();
    for (PgBuiltIn& relation : PgEmptyRelations()) all.push_back(std::move(relation));
    return all;
  }();
  return kAll;
}

}  // namespace tarn::query
