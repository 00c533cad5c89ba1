#pragma once

// A catalog's databases, tables and views, with the numbers that pg_catalog knows them by.

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "query/context.h"
#include "query/system/listing.h"

namespace tarn::query {

constexpr std::string_view kPgCatalog = "pg_catalog";
constexpr int64_t kPgCatalogOid = 11;

/// Gives out OIDs. Each is a hash of a name, so it is the same in every statement and on every
/// server. Of two names with one hash, the later gets the next free number.
class OidSpace {
 public:
  int64_t Take(std::string_view database, std::string_view name = "");

 private:
  std::set<int64_t> taken_;
};

struct PgSchema {
  int64_t oid = 0;
  std::string name;
};

struct PgRelation {
  int64_t oid = 0;
  int64_t schema_oid = 0;
  ListedRelation listed;
  RelationFacts facts;
};

/// Has only what the statement's user may see, and reads each part when it is first asked for.
class PgObjects {
 public:
  explicit PgObjects(std::string catalog) : catalog_(std::move(catalog)) {}

  const std::vector<PgSchema>& Schemas(const Context& context);
  /// Their `facts` may be empty.
  const std::vector<PgRelation>& Relations(const Context& context);
  /// Reads every metadata file. One that cannot be read leaves its `facts` empty.
  const std::vector<PgRelation>& DescribedRelations(const Context& context);
  /// Of one of `Schemas`. Empty if it has none.
  std::string CommentOn(const PgSchema& schema) const;

 private:
  std::string catalog_;
  std::shared_ptr<StatementCatalog> loaded_;
  std::vector<PgSchema> schemas_;
  std::vector<PgRelation> relations_;
  bool is_described_ = false;
};

}  // namespace tarn::query
