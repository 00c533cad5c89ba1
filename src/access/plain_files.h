#pragma once

// Who may read and write files by their location.

#include <memory>
#include <string_view>

#include "access/gate.h"
#include "access/gate_keeper.h"

namespace tarn::access {

/// A store for the file or the folder at `location`. Audits the decision, and fails with
/// `kPermissionDenied` unless the user is an admin, or the nearest Bucket lists them for `use`.
///
/// For others than admins, and for every export, the store reaches nothing outside `location`,
/// nothing of a table (catalog/table_places.h), and nothing under a nearer Bucket that does not
/// list the user. A walk leaves such files out. It fails instead if one lies where the folder's
/// rows do, or if the store is for writing. It takes no relative paths. It may outlive `keeper`,
/// but not the metastore.
std::shared_ptr<storage::ObjectStore> AuthoriseFiles(const Authority& authority, Keeper& keeper,
                                                     std::string_view location, FileUse use);

}  // namespace tarn::access
