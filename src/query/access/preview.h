#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "access/gate.h"
#include "access/identities.h"
#include "query/history/queries.h"

namespace tarn::query {

struct AccessPreview {
  struct Column {
    std::string name;
    std::string type;
  };

  std::vector<Column> columns;
  /// Values as Spark shows them, with instants in UTC.
  std::vector<std::vector<std::optional<std::string>>> rows;
};

/// The first 100 rows that `user` would get of `table`, which is named as for `ExplainAccess`, or
/// the error that they would get. For admins only. The history and the audit name the caller.
AccessPreview PreviewAccess(const access::Authority& authority, access::Identities& identities,
                            Queries& queries, const access::Principal& caller,
                            std::string_view user, std::string_view table);

}  // namespace tarn::query
