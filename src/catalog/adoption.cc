// Lets a table read files that lie outside its folders.

#include <set>

#include "base/error.h"
#include "catalog/file_keys.h"
#include "catalog/managed_catalog.h"
#include "catalog/managed_pointer.h"

namespace tarn::catalog {

iceberg::Table Catalog::AllowOutsideFiles(const iceberg::Table& /*table*/,
                                          const std::vector<std::string>& /*files*/) {
  Fail(ErrorCode::kNotSupported,
       "Only tables of managed catalogs can adopt files, and {} is not one. Use COPY INTO.",
       name());
}

iceberg::Table ManagedCatalog::AllowOutsideFiles(const iceberg::Table& table,
                                                 const std::vector<std::string>& files) {
  Write write = WriteOf(*table.access().pointer);
  const std::shared_ptr<Reach> reach = ReachOf(write);
  FileKeys keys;
  std::set<std::string> folders;
  // A Hive-style table never deletes a file.
  const auto has_deleting_owner = [&](const std::string& key) {
    const auto rival = metastore_.FindRival({.table = write.table, .folders = {key}});
    return rival && rival->owner.definition.empty();
  };
  for (const std::string& file : files) {
    std::optional<std::string> key = keys.OfContent(file);
    if (!key) {
      Fail(ErrorCode::kInvalidArgument,
           "{} cannot be adopted: programs disagree on where such a path leads.", file);
    }
    // All files of a folder have the same owner.
    if (folders.insert(key->substr(0, key->rfind('/', key->size() - 2))).second &&
        (reach->Owns(file) || has_deleting_owner(*key))) {
      Fail(ErrorCode::kInUse,
           "{} cannot be adopted: it lies in the folder of an Iceberg table, which may delete it.",
           file);
    }
    write.outside_files.push_back(*std::move(key));
  }
  return {Access(std::move(write)),
          std::make_shared<const iceberg::TableMetadata>(table.metadata()),
          table.metadata_location()};
}

}  // namespace tarn::catalog
