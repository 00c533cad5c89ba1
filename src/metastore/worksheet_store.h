#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "metastore/connection_pool.h"
#include "metastore/resource_store.h"

namespace tarn::metastore {

/// SQL that someone has saved.
struct Worksheet {
  std::string id;
  /// Empty once the user or the domain is deleted, and for a worksheet without a domain.
  ResourceId owner_id;
  ResourceId domain_id;
  /// Their names, for readers. Writing ignores them.
  std::string owner;
  std::string domain;
  bool shared = false;
  std::string name;
  std::string folder;
  std::string dialect;
  /// Counts from 1, up with every write.
  int64_t version = 0;
  /// Microseconds since 1970.
  int64_t updated = 0;
  std::string updated_by;

  // Lists leave these out.

  std::string catalog;
  std::string database;
  std::string view;
  std::string sql;
};

enum class WorksheetOutcome { kStored, kOriginGone, kTooMany };

/// The worksheets in a metastore, under its rules. A private one is deleted with its owner, and a
/// shared one stays. No write moves `ResourceStore::Revision`.
class WorksheetStore {
 public:
  explicit WorksheetStore(ConnectionPool& pool) : pool_(pool) {}

  std::optional<Worksheet> Find(std::string_view id);
  /// In order of id, up to `limit` that come `after` one: those of `owner`, and the shared ones.
  /// With a `domain`, the shared ones of other domains are left out.
  std::vector<Worksheet> List(const ResourceId& owner, const ResourceId& domain,
                              std::string_view after, size_t limit);
  int64_t CountPrivate(const ResourceId& owner);

  /// `kOriginGone` if its owner or its domain is, and `kTooMany` if the owner has `most` already.
  [[nodiscard]] WorksheetOutcome Add(const Worksheet& sheet, int64_t most,
                                     const Alongside& alongside = {});
  /// False unless the stored one has the version before that of `sheet`, and the owner and the
  /// domain of `sheet` remain.
  [[nodiscard]] bool Replace(const Worksheet& sheet, const Alongside& alongside = {});
  /// False if it has been changed or dropped since it was `seen`.
  [[nodiscard]] bool Drop(const Worksheet& seen, const Alongside& alongside = {});

 private:
  ConnectionPool& pool_;
};

}  // namespace tarn::metastore
