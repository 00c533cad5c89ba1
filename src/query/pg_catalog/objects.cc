#include "query/pg_catalog/objects.h"

#include <utility>

#include "base/text.h"
#include "iceberg/parallel.h"
#include "query/pg_catalog/relations.h"
#include "sql/runtime/encoding/hashes.h"

namespace tarn::query {

int64_t OidSpace::Take(std::string_view database, std::string_view name) {
  // Lower numbers are PostgreSQL's own, and some clients hold an OID in a signed int.
  constexpr int64_t kFirst = 16'384;
  constexpr uint64_t kCount = INT32_MAX - kFirst;
  uint64_t hash = sql::runtime::SpookyHash(FoldName(database) + '\0' + FoldName(name)) % kCount;
  while (!taken_.insert(kFirst + static_cast<int64_t>(hash)).second) hash = (hash + 1) % kCount;
  return kFirst + static_cast<int64_t>(hash);
}

const std::vector<PgSchema>& PgObjects::Schemas(const Context& context) {
  if (loaded_) return schemas_;
  std::shared_ptr<StatementCatalog> catalog = context.catalogs.Load(catalog_);
  schemas_ = {{kPgCatalogOid, std::string(kPgCatalog)}};
  OidSpace oids;
  for (const std::string& name : ListSchemas(*catalog)) {
    if (!SameName(name, kPgCatalog)) schemas_.push_back({oids.Take(name), name});
  }
  loaded_ = std::move(catalog);
  return schemas_;
}

const std::vector<PgRelation>& PgObjects::Relations(const Context& context) {
  if (!relations_.empty()) return relations_;
  std::vector<PgRelation> relations;
  for (const PgBuiltIn& built_in : PgBuiltIns()) {
    relations.push_back({built_in.oid,
                         kPgCatalogOid,
                         {std::string(kPgCatalog), built_in.name},
                         {built_in.columns}});
  }
  // pg_description is joined by the number alone, so no relation may have that of a schema.
  OidSpace oids;
  for (const PgSchema& schema : Schemas(context)) oids.Take(schema.name);
  for (const PgSchema& schema : schemas_) {
    if (schema.oid == kPgCatalogOid) continue;
    for (ListedRelation& listed : ListRelations(*loaded_, schema.name)) {
      const int64_t oid = oids.Take(listed.database, listed.name);
      relations.push_back({oid, schema.oid, std::move(listed)});
    }
  }
  return relations_ = std::move(relations);
}

const std::vector<PgRelation>& PgObjects::DescribedRelations(const Context& context) {
  constexpr size_t kConcurrentReads = 8;
  if (is_described_) return relations_;
  const Cancellation* cancellation = context.control.cancellation;
  // A gate decides and audits on one thread, which for an admin it need not do here.
  const size_t threads = context.catalogs.principal().admin ? kConcurrentReads : 1;
  iceberg::ParallelFor(Relations(context).size(), threads, [&](size_t i) {
    if (cancellation != nullptr) cancellation->ThrowIfCancelled();
    PgRelation& relation = relations_[i];
    if (relation.schema_oid == kPgCatalogOid) return;
    try {
      if (auto facts = DescribeRelation(*loaded_, relation.listed)) {
        relation.facts = *std::move(facts);
      }
    } catch (const Error& error) {
      if (!IsUnreadable(error)) throw;
    }
  });
  is_described_ = true;
  return relations_;
}

std::string PgObjects::CommentOn(const PgSchema& schema) const {
  if (schema.oid == kPgCatalogOid || schema.name == catalog::kInformationSchema) return "";
  try {
    return loaded_->LoadDatabase(schema.name).properties["comment"];
  } catch (const Error& error) {
    // Such a one was dropped since it was listed.
    if (error.code() != ErrorCode::kDatabaseNotFound) throw;
    return "";
  }
}

}  // namespace tarn::query
