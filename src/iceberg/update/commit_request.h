#pragma once

// The reverse of table_commit.h and view_commit.h: a change of metadata, as the JSON of a request
// to a catalog over REST.

#include <string>

#include "iceberg/metadata/table_metadata.h"
#include "iceberg/view/view_metadata.h"

namespace tarn::iceberg {

/// A CreateTableRequest that stages `table`, whose location may be empty.
std::string StageRequest(const std::string& name, const TableMetadata& table);

/// A CommitTableRequest whose updates make `next` of `base`, and which requires that the table's
/// refs and definitions are still those of `base`. That is null for a table that must not exist
/// yet. Throws kNotSupported if the protocol's updates cannot give `next`.
std::string CommitRequest(const TableMetadata* base, const TableMetadata& next);

/// A CreateViewRequest for the current version of `view`, whose location is left to the catalog.
std::string CreateRequest(const std::string& name, const ViewMetadata& view);

/// A CommitViewRequest for the current version and the properties of `next`.
std::string CommitRequest(const ViewMetadata& base, const ViewMetadata& next);

}  // namespace tarn::iceberg
