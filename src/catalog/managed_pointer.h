#pragma once

#include <memory>
#include <string>
#include <vector>

#include "iceberg/metadata/table_metadata.h"
#include "iceberg/schema/schema.h"
#include "iceberg/table_pointer.h"
#include "metastore/metastore.h"

namespace tarn::catalog {

std::vector<metastore::ColumnName> ColumnNames(const iceberg::Schema& schema);
/// Those of all its schemas, each once.
std::vector<metastore::ColumnName> AllColumnNames(const iceberg::TableMetadata& table);

/// Fails with `kInUse`, naming the owner, if another table has the UUID or a folder of `write`.
void CheckUnowned(metastore::Metastore& metastore, const metastore::PointerWrite& write);

/// Makes all the writes or none, with the promises of `iceberg::TablePointer::Swap`.
iceberg::SwapOutcome SwapPointers(metastore::Metastore& metastore,
                                  const std::vector<metastore::PointerWrite>& writes);

/// The row of one table or view in the metastore, which need not be stored yet. It is followed by
/// its id, so through renames. The folders of `write` are claimed with a swap from `write.seen`,
/// and its outside files with any swap. The metastore must outlive it.
std::shared_ptr<iceberg::TablePointer> OpenManagedPointer(metastore::Metastore& metastore,
                                                          metastore::PointerWrite write);

/// The `write` that `pointer` was opened with. It must be from `OpenManagedPointer`.
const metastore::PointerWrite& WriteOf(const iceberg::TablePointer& pointer);

}  // namespace tarn::catalog
