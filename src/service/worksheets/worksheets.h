#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "access/principal.h"
#include "metastore/worksheet_store.h"
#include "service/platform.h"
#include "service/worksheets/worksheet_edit.h"

namespace tarn::service {

struct WorksheetPage {
  /// Oldest first, as `WorksheetStore::List` gives them.
  std::vector<metastore::Worksheet> items;
  /// Whether others follow.
  bool more = false;
};

/// One user's access to worksheets, for one request, by the domains as they were at its start.
///
/// A private worksheet is its owner's alone. While they are not in its domain, it is shown without
/// one. A shared worksheet is read and edited by admins and the members of its domain or, once that
/// is deleted, by admins and its owner. For others it fails with `kResourceNotFound`.
///
/// Only sharing, ending that, and deleting what is shared are audited.
class Worksheets {
 public:
  Worksheets(Platform& platform, access::Principal caller);

  /// Up to `limit` that come `after` an id. With a `domain`, only those in it, and those in none.
  /// It may be empty, for only the latter.
  WorksheetPage List(std::optional<std::string_view> domain, std::string_view after, size_t limit);
  metastore::Worksheet Get(std::string_view id);
  metastore::Worksheet Create(const WorksheetEdit& edit);
  /// Fails with `kConflict` unless `version` is the stored one. Only its owner or an admin may take
  /// a shared worksheet out of its domain, or delete it.
  metastore::Worksheet Update(std::string_view id, int64_t version, const WorksheetEdit& edit);
  void Delete(std::string_view id);

 private:
  bool IsIn(const metastore::ResourceId& domain) const;
  bool MayRead(const metastore::Worksheet& sheet) const;
  /// Fails with `kResourceNotFound` unless the caller is in it.
  const metastore::Resource& DomainNamed(std::string_view name) const;
  metastore::Worksheet Load(std::string_view id);
  metastore::Worksheet Shown(metastore::Worksheet sheet) const;
  metastore::Worksheet Edited(metastore::Worksheet sheet, const WorksheetEdit& edit) const;
  void RequireOwnerOrAdmin(const metastore::Worksheet& sheet, std::string_view action) const;
  /// Either may be null, for one that is created or deleted.
  metastore::Alongside Audited(const metastore::Worksheet* before,
                               const metastore::Worksheet* after) const;

  access::Audit& audit_;
  metastore::WorksheetStore store_;
  access::Principal caller_;
  /// Those that the caller is in. An admin is in all.
  std::vector<metastore::Resource> domains_;
};

}  // namespace tarn::service
