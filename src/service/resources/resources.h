#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "access/principal.h"
#include "catalog/outside/import.h"
#include "service/platform.h"
#include "service/resources/references.h"
#include "storage/connection_test.h"

namespace tarn::service {

enum class Change { kCreated, kUpdated, kUnchanged, kDeleted };

/// "created", "updated", "unchanged" or "deleted".
std::string_view ChangeName(Change change);

struct ResourceChange {
  std::string kind;
  std::string name;
  Change change = Change::kUnchanged;
  /// A line for each field that changes, like "- admin: false\n+ admin: true\n".
  std::string difference;
};

/// A resource as it is shown. Each secret reads `{stored: true}`, which keeps it when sent back.
struct ShownResource {
  std::string name;
  /// An object: the document with `kind`, `name` and `version`.
  std::string json;
  /// Without the version, so that it can be applied at any time. Ends in a line break.
  std::string yaml;
};

struct ResourcePage {
  /// YAML documents, with a line "---" between two.
  std::string Yaml() const;

  std::vector<ShownResource> items;
  /// Whether others follow.
  bool more = false;
};

struct ApplyOptions {
  /// Names the text in errors. Empty if nobody has written it as text: errors then name no line.
  std::string origin;
  References references;
  /// Checks all and tells the changes, but stores nothing.
  bool dry_run = false;
  /// Whether relative paths start from this process's working directory. Otherwise they are
  /// refused.
  bool relative_paths = false;
};

/// The operations on resources of every kind, for admins. Others may read the domains that they are
/// in, and change the members of those that they own. Thread-safe. No result or error holds a
/// secret. A kind may be named in any case, and in the plural. Changes and failed attempts are
/// audited.
class Resources {
 public:
  explicit Resources(Platform& platform)
      : platform_(platform), metastore_(platform.metastore()), audit_(platform.audit()) {}

  /// Creates or replaces all the resources in the YAML or JSON `text`, or none if one is wrong.
  /// A document that has a `version` fails with `kConflict` unless that is the stored one.
  std::vector<ResourceChange> Apply(const access::Principal& caller, const std::string& text,
                                    const ApplyOptions& options);

  /// `text` is one document, which may leave out `kind`. Fails with `kAlreadyExists`.
  ShownResource Create(const access::Principal& caller, std::string_view kind,
                       const std::string& text);
  /// `text` is one document, which may leave out `kind` and `name`, and must have the `version`
  /// that was read. Fails with `kConflict` if there is a newer one.
  ShownResource Update(const access::Principal& caller, std::string_view kind,
                       std::string_view name, const std::string& text);

  ShownResource Get(const access::Principal& caller, std::string_view kind, std::string_view name);
  /// In order of name: up to `limit` of those that come `after` a name.
  ResourcePage List(const access::Principal& caller, std::string_view kind,
                    std::string_view after = "", size_t limit = SIZE_MAX);

  /// Fails with `kInUse` for a resource that others refer to, or a catalog that holds databases.
  ResourceChange Delete(const access::Principal& caller, std::string_view kind,
                        std::string_view name);

  storage::ConnectionReport TestCatalog(const access::Principal& caller, std::string_view name);
  /// Each checks the one document `text` as saving it would, tries its connection, and stores
  /// nothing.
  storage::ConnectionReport TestCatalogDocument(const access::Principal& caller,
                                                const std::string& text);
  storage::ConnectionReport TestBucketDocument(const access::Principal& caller,
                                               const std::string& text);
  /// As `catalog::ImportTables`, with the catalogs of these names.
  std::vector<catalog::ImportedTable> ImportCatalog(const access::Principal& caller,
                                                    std::string_view source,
                                                    std::string_view target,
                                                    const catalog::ImportOptions& options);

 private:
  Platform& platform_;
  metastore::Metastore& metastore_;
  access::Audit& audit_;
};

}  // namespace tarn::service
