// The functions that tell of the server and of what pg_catalog lists. They read pg_catalog as any
// query does, so they know only what the user may see.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"
#include "sql/dialect.h"
#include "sql/functions/refusal.h"
#include "sql/parser/parser.h"
#include "sql/postgres/functions.h"
#include "sql/postgres/settings.h"
#include "sql/postgres/types.h"

namespace tarn::sql::postgres {
namespace {

using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

/// A query of `items` for each relation `c` in its schema `n`.
std::string OfRelations(std::string_view items, std::string_view rest = "") {
  return fmt::format(
      "SELECT {} FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = "
      "c.relnamespace {}",
      items, rest);
}

/// The first `keys` arguments are looked up in `query`. Any others only say how to lay text out.
void DeclareLookUp(Declarations& declare, std::string_view names,
                   const std::vector<Parameter>& parameters, size_t keys,
                   const std::string& query) {
  declare.Scalar(names, keys, parameters.size(), [=](Invocation& call) {
    std::vector<ExprPtr> arguments = Arguments(call, parameters);
    arguments.resize(keys);
    return call.look_up(query, std::move(arguments));
  });
}

ExprPtr QuoteIdentifier(Invocation& call) {
  std::vector<ExprPtr> operands = {Argument(call, 0, kString), bound::String("[a-z_][a-z0-9_]*")};
  for (const std::string_view word : Keywords()) {
    if (PostgresDialect().QuoteName(word) == word) continue;
    operands.push_back(bound::String(AsciiLower(word)));
  }
  return Call(kString,
              R"(CASE WHEN regexp_full_match({0}, {1}) AND {0} NOT IN ({2...}) THEN {0} )"
              R"(ELSE '"' || replace({0}, '"', '""') || '"' END)",
              std::move(operands));
}

ExprPtr FormatType(const ExprPtr& type, const ExprPtr& modifier) {
  std::vector<ExprPtr> spellings = {type};
  std::string choice = "CASE";
  for (const PostgresType& known : PostgresTypes()) {
    choice += fmt::format(" WHEN {{0}} = {} THEN {{{}}}", known.oid, spellings.size());
    spellings.push_back(bound::String(known.spelling));
  }
  const auto with_array = [](uint32_t number) {
    return fmt::format("{}, {}", number, FindPostgresType(number)->array_oid);
  };
  const ExprPtr sizes = Call(
      kString,
      fmt::format("CASE WHEN {{0}} IN ({}) THEN concat(({{1}} - 4) >> 16, ',', ({{1}} - 4) & "
                  "65535) WHEN {{0}} IN ({}, {}) THEN concat({{1}} - 4) ELSE concat({{1}}) END",
                  with_array(oid::kNumeric), with_array(oid::kVarchar), with_array(oid::kBpchar)),
      {type, modifier});
  return Call(
      kString,
      "CAST(replace({0}, '%', CASE WHEN {1} >= 0 THEN {2} || {3} || {4} ELSE '' END) AS "
      "{type})",
      {Call(kString, choice + " WHEN {0} IS NOT NULL THEN '?\?\?' END", std::move(spellings)),
       modifier, bound::String("("), sizes, bound::String(")")});
}

ExprPtr PrettySize(Invocation& call) {
  std::string pattern = "CASE WHEN abs({0}) < 10240 THEN {0} || ' bytes'";
  int64_t half_unit = 512;
  for (const std::string_view unit : {"kB", "MB", "GB", "TB", "PB"}) {
    pattern += fmt::format(
        " WHEN abs({{0}}) // {0} < 20479 THEN (({{0}} // {0} + sign({{0}})) // 2) || ' {1}'",
        half_unit, unit);
    half_unit *= 1024;
  }
  return Call(kString, "CAST(" + pattern + " END AS {type})", {Argument(call, 0, kBigInt)});
}

// The casts to regclass and its kin. No type is both a number and a name, so the cast of a name
// gives the number, and that of a number the name. A second cast chooses between the two.

struct ObjectKind {
  std::string_view cast;
  /// Both give NULL if there is none.
  ExprPtr (*find)(const Invocation& call, const std::string& name);
  ExprPtr (*name)(const Invocation& call, const ExprPtr& number);
};

std::vector<std::string> NameParts(const Invocation& call, const std::string& name) {
  try {
    return ParseName(name, PostgresDialect()).parts;
  } catch (const Error&) {
    Fail(ErrorCode::kInvalidCast, call.site.position, "'{:.100}' is not a valid name.", name);
  }
}

ExprPtr FindRelation(const Invocation& call, const std::string& name) {
  std::vector<std::string> parts = NameParts(call, name);
  if (parts.size() == 3 && SameName(parts[0], call.site.environment.catalog)) {
    parts.erase(parts.begin());
  }
  if (parts.size() > 2) Refuse(call, "of a name in another catalog");
  const ExprPtr last = bound::String(FoldName(parts.back()));
  if (parts.size() == 1) {
    return call.look_up(
        OfRelations("fold_name(c.relname), c.oid", "WHERE pg_table_is_visible(c.oid)"), {last});
  }
  return call.look_up(OfRelations("fold_name(n.nspname), fold_name(c.relname), c.oid"),
                      {bound::String(FoldName(parts[0])), last});
}

ExprPtr NameRelation(const Invocation& call, const ExprPtr& number) {
  return call.look_up(OfRelations("c.oid, if(pg_table_is_visible(c.oid), '', "
                                  "quote_ident(n.nspname) || '.') || quote_ident(c.relname)"),
                      {number});
}

ExprPtr FindSchema(const Invocation& call, const std::string& name) {
  return call.look_up("SELECT fold_name(nspname), oid FROM pg_catalog.pg_namespace",
                      {bound::String(FoldName(Join(NameParts(call, name), ".")))});
}

ExprPtr NameSchema(const Invocation& call, const ExprPtr& number) {
  return call.look_up("SELECT oid, quote_ident(nspname) FROM pg_catalog.pg_namespace", {number});
}

std::string WithoutSchema(const std::string& name) {
  constexpr std::string_view kSchema = "pg_catalog.";
  const std::string lower = AsciiLower(name);
  return lower.starts_with(kSchema) ? lower.substr(kSchema.size()) : lower;
}

ExprPtr FindType(const Invocation& /*call*/, const std::string& written) {
  const std::string name = WithoutSchema(written);
  for (const PostgresType& type : PostgresTypes()) {
    std::string spelling = type.spelling;
    std::erase(spelling, '%');
    const bool is_plain_name = name == type.name && type.oid != oid::kChar;
    if (is_plain_name || name == spelling) return Folded(kBigInt, int64_t{type.oid});
    if (name == type.name + "[]" && type.array_oid != 0) {
      return Folded(kBigInt, int64_t{type.array_oid});
    }
  }
  try {
    return Folded(kBigInt, int64_t{PostgresOid(ParseType(name, PostgresDialect()))});
  } catch (const Error&) {
    return bound::Null(kBigInt);
  }
}

ExprPtr NameType(const Invocation& /*call*/, const ExprPtr& number) {
  return Call(kString, "nullif({0}, '?\?\?')", {FormatType(number, bound::Null(kInt))});
}

ExprPtr ObjectNumber(const Invocation& call, const ObjectKind& kind, bool must_exist) {
  const ExprPtr& given = call.arguments[0];
  if (given->is_null()) return bound::Null(kBigInt);
  if (!given->type.is(kString)) return Argument(call, 0, kBigInt);
  if (!given->is_constant()) Refuse(call, "of a name that is not a constant");
  const auto& name = std::get<std::string>(given->value);
  if (!name.empty() && name.find_first_not_of("0123456789") == std::string::npos) {
    return Cast(call.site, given, kBigInt);
  }
  ExprPtr number = kind.find(call, name);
  if (!must_exist) return number;
  const ExprPtr failure =
      CallKernel("raise_error", kBigInt,
                 {bound::String(fmt::format("The {} {:.100} does not exist.", kind.cast, name))});
  return Call(kBigInt, "CASE WHEN {0} IS NULL THEN {1} ELSE {0} END", {number, failure});
}

ExprPtr ObjectName(const Invocation& call, const ObjectKind& kind) {
  const ExprPtr number = ObjectNumber(call, kind, /*must_exist=*/true);
  return Call(kString, "coalesce({0}, CASE WHEN {1} = 0 THEN '-' ELSE CAST({1} AS {type}) END)",
              {kind.name(call, number), number});
}

void DeclareInternal(Declarations& declare, const std::string& name, Declarations::Bind bind) {
  declare.Add(
      name, {.min_arguments = 1, .max_arguments = 1, .bind = std::move(bind), .is_internal = true});
}

void DeclareObjectCasts(Declarations& declare, const ObjectKind& kind) {
  const std::string cast(kind.cast);
  DeclareInternal(declare, cast, [kind](Invocation& call) {
    return call.arguments[0]->type.is_integral() ? ObjectName(call, kind)
                                                 : ObjectNumber(call, kind, /*must_exist=*/true);
  });
  DeclareInternal(declare, cast + "_name",
                  [kind](Invocation& call) { return ObjectName(call, kind); });
  DeclareInternal(declare, cast + "_oid", [kind](Invocation& call) {
    return ObjectNumber(call, kind, /*must_exist=*/true);
  });
  declare.Scalar("to_" + cast, 1, 1, [kind](Invocation& call) {
    return ObjectNumber(call, kind, /*must_exist=*/false);
  });
}

void DeclareServerFunctions(Declarations& declare) {
  declare.Scalar("version", 0, 0, [](Invocation&) {
    return Folded(kString, fmt::format("PostgreSQL {} (Tarn)", kPostgresVersion));
  });
  declare.Alias("current_database", "current_catalog");
  declare.Scalar("current_schemas", 1, 1, [](Invocation& call) {
    return Call(DataType::Array(kString),
                "CASE WHEN {0} THEN [{1}, {2}] WHEN NOT {0} THEN [{2}] END",
                {Argument(call, 0, kBoolean), bound::String("pg_catalog"),
                 bound::String(call.site.environment.database)});
  });
  declare.Scalar("current_setting", 1, 1, [](Invocation& call) {
    return RefuseNull(
        call.look_up("SELECT fold_name(name), setting FROM pg_catalog.pg_settings",
                     {CallKernel("fold_name", kString, Arguments(call, {kString}))}),
        "current_setting has only the settings in pg_settings. For others, use SHOW.");
  });
  declare.Sql("pg_encoding_to_char", {kBigInt}, kString, "CASE WHEN {0} = 6 THEN 'UTF8' END");
}

}  // namespace

void DeclareCatalogFunctions(Declarations& declare) {
  declare.Under(Topic::kOther);
  DeclareServerFunctions(declare);
  DeclareInternal(declare, "fold_name", [](Invocation& call) {
    return CallKernel("fold_name", kString, Arguments(call, {kString}));
  });
  declare.Scalar("quote_ident", 1, 1, QuoteIdentifier);
  declare.Scalar("pg_size_pretty", 1, 1, PrettySize);
  declare.Scalar("format_type", 2, 2, [](Invocation& call) {
    return FormatType(Argument(call, 0, kBigInt), Argument(call, 1, kBigInt));
  });

  DeclareObjectCasts(declare, {"regclass", FindRelation, NameRelation});
  DeclareObjectCasts(declare, {"regnamespace", FindSchema, NameSchema});
  DeclareObjectCasts(declare, {"regtype", FindType, NameType});
  // pg_catalog has functions only by their names.
  DeclareInternal(declare, "regproc", [](Invocation& call) {
    const ExprPtr name = ConstantArgument(call, 0, kString);
    return name->is_null() ? name
                           : Folded(kString, WithoutSchema(std::get<std::string>(name->value)));
  });

  const Parameter pretty = bound::Boolean(false);
  DeclareLookUp(declare, "pg_table_is_visible", {kBigInt}, 1,
                OfRelations("c.oid, n.nspname = 'pg_catalog' OR (fold_name(n.nspname) = "
                            "fold_name(current_schema) AND fold_name(c.relname) NOT IN (SELECT "
                            "relname FROM pg_catalog.pg_class WHERE relnamespace = 11))"));
  DeclareLookUp(declare, "pg_type_is_visible", {kBigInt}, 1,
                "SELECT oid, true FROM pg_catalog.pg_type");
  DeclareLookUp(declare, "pg_relation_is_publishable", {kBigInt}, 1,
                "SELECT oid, false FROM pg_catalog.pg_class");
  DeclareLookUp(declare, "pg_get_userbyid", {kBigInt}, 1,
                "SELECT oid, rolname FROM pg_catalog.pg_roles");
  DeclareLookUp(declare, "pg_get_viewdef", {kBigInt, pretty}, 1,
                OfRelations("c.oid, v.view_definition",
                            "JOIN information_schema.views v ON v.table_schema = n.nspname AND "
                            "v.table_name = c.relname"));
  DeclareLookUp(declare, "col_description", {kBigInt, kBigInt}, 2,
                "SELECT objoid, objsubid, description FROM pg_catalog.pg_description");
  DeclareLookUp(declare, "obj_description shobj_description", {kBigInt, kString}, 2,
                "SELECT d.objoid, c.relname, d.description FROM pg_catalog.pg_description d JOIN "
                "pg_catalog.pg_class c ON c.oid = d.classoid WHERE d.objsubid = 0");

  // No session has a schema of its own.
  declare.Sql("pg_is_other_temp_schema", {kBigInt}, kBoolean,
              "CASE WHEN {0} IS NOT NULL THEN false END");
  // pg_catalog holds an expression as its text.
  declare.Sql("pg_get_expr", {kString, kBigInt, pretty}, kString, "{0}");
  // PostgreSQL too gives NULL for a number that is no object's, and there are none of these kinds.
  const std::string nothing = "CAST(NULL AS {type})";
  declare.Sql("pg_get_constraintdef pg_get_function_result pg_get_statisticsobjdef_columns",
              {kBigInt, pretty}, kString, nothing);
  declare.Sql("pg_get_indexdef", {kBigInt, bound::BigInt(0), pretty}, kString, nothing);
  declare.Sql("pg_function_is_visible", {kBigInt}, kBoolean, nothing);
  // Sizes are unknown: they would tell of hidden rows, and take every table's manifests to find.
  declare.Sql("pg_table_size", {kBigInt}, kBigInt, nothing);
}

}  // namespace tarn::sql::postgres
