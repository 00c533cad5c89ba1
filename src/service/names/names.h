#pragma once

// Browsing the catalogs without a statement. It tells what SHOW and information_schema would.

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "access/gate.h"
#include "query/discretion.h"
#include "query/system/listing.h"

namespace tarn::service {

enum class TableKind { kTable, kView, kFiles, kSystem };

/// A table or a view. Its names are spelt as they were created.
struct ListedName {
  std::string database;
  std::string name;
  TableKind kind = TableKind::kTable;
};

struct TableDescription {
  std::string catalog;
  ListedName table;
  query::RelationFacts facts;
  std::vector<access::Permission> permissions;
};

/// The names that one user may see, for one request. Lists are sorted by `FoldName`, and read no
/// table's metadata. Audits only asking for a hidden name. Not thread-safe.
class Names {
 public:
  /// The log has `request_id` beside each error that is withheld from the user.
  Names(const access::Authority& authority, access::Principal caller, std::string request_id);

  std::vector<std::string> Catalogs();
  std::vector<std::string> Databases(std::string_view catalog);
  /// An outside catalog does not list which of its tables are `kFiles`.
  std::vector<ListedName> Tables(std::string_view catalog, std::string_view database);

  TableDescription Describe(std::string_view catalog, std::string_view database,
                            std::string_view table);
  /// Nothing if it has been dropped since it was listed.
  std::optional<query::RelationFacts> FactsOf(std::string_view catalog, const ListedName& table);

 private:
  std::shared_ptr<catalog::Catalog> Open(std::string_view catalog);

  access::Gate gate_;
  query::Discretion discretion_;
};

}  // namespace tarn::service
