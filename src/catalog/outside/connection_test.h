#pragma once

#include "catalog/catalog.h"
#include "metastore/metastore.h"
#include "storage/connection_test.h"

namespace tarn::catalog {

/// For an outside catalog, the checks are "Connect"; "Table", which reaches the files of one of its
/// tables, if it has any; and those of the warehouse, if Tarn reaches that without lent keys.
storage::ConnectionReport TestConnection(Catalog& catalog);

/// The same for a catalog that need not be stored. It writes nothing to the metastore.
storage::ConnectionReport TestConnection(metastore::Metastore& metastore,
                                         const metastore::Resource& resource);

}  // namespace tarn::catalog
