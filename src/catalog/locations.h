#pragma once

// Where a catalog's tables may lie, and how locations are compared.

#include <string>
#include <string_view>
#include <vector>

#include "catalog/settings.h"
#include "iceberg/metadata/properties.h"

namespace tarn::catalog {

/// A folder name that every store and engine takes as it is. Different names may share one.
std::string FolderName(std::string_view name);

/// A location that the user gave, as it is to be stored: it must not depend on the working
/// directory.
std::string Absolute(const std::string& location);

/// The one spelling of a place, with symbolic links followed and a slash at the end, so that a
/// place is in another if its key starts with the other's. Fails with `kInvalidArgument` for a
/// relative path, and where programs disagree on what `.`, `..` or `//` lead to.
std::string PlaceKey(std::string_view location);

/// Whether the folder is named as Tarn and Trino name those of tables, and nobody a database's.
/// `key` is its `PlaceKey`.
bool EndsInRandomId(std::string_view key);

/// The folders in which engines put the files of a table or a view: `location`, and those that its
/// properties name.
std::vector<std::string> FoldersOf(const std::string& location,
                                   const iceberg::Properties& properties);

/// The warehouse and the allowed locations, spelt like a `PlaceKey`.
std::vector<std::string> AllowedRoots(const Settings& settings);

/// The `PlaceKey` of `location`. Fails with `kInvalidArgument` unless that is inside the warehouse
/// of the catalog called `catalog`, or is one of its allowed locations or inside one.
std::string AllowedKey(std::string_view catalog, const Settings& settings,
                       const std::string& location);

}  // namespace tarn::catalog
