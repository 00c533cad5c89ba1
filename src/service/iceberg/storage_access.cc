#include "service/iceberg/storage_access.h"

#include <algorithm>
#include <utility>

#include "access/guarded_commit.h"
#include "catalog/locations.h"
#include "catalog/settings.h"
#include "metastore/secret_box.h"
#include "service/iceberg/name_errors.h"

namespace tarn::service {
namespace {

using access::Permission;
using storage::AccessLevel;
using storage::Grant;

constexpr int64_t kTicketMillis = int64_t{24} * 3600 * 1000;

/// Whoever could write a metadata file could change the table without a commit.
Grant GrantOn(std::vector<std::string> folders, AccessLevel level) {
  return {std::move(folders), level, ".metadata.json"};
}

bool CoversAllColumns(const access::TableRights& rights, Permission permission) {
  return rights.decisions[permission].allowed &&
         std::ranges::all_of(rights.columns, [&](const access::ColumnRights& column) {
           return column.decisions[permission].allowed;
         });
}

bool MayReadFiles(const access::TableRights& rights) {
  return rights.decisions[Permission::kSelect].allowed && !rights.hides_values();
}

/// Keys that can add a file can replace any, so they are only for those who may change rows.
AccessLevel LevelOfKeys(const access::TableRights& rights) {
  if (rights.decisions[Permission::kDelete].allowed) return AccessLevel::kWrite;
  return CoversAllColumns(rights, Permission::kInsert) ? AccessLevel::kAppend : AccessLevel::kRead;
}

/// Alter adds files of statistics.
AccessLevel LevelOfSigning(const access::TableRights& rights) {
  const bool alters = rights.decisions[Permission::kAlter].allowed;
  return std::max(LevelOfKeys(rights), alters ? AccessLevel::kAppend : AccessLevel::kRead);
}

std::string Describe(AccessLevel level) {
  if (level == AccessLevel::kRead) return "to read files";
  return level == AccessLevel::kAppend ? "to read and add files" : "to read, add and delete files";
}

std::string CommonPrefix(const std::vector<std::string>& folders) {
  std::string prefix = folders.front();
  for (const std::string& folder : folders) {
    prefix.erase(std::ranges::mismatch(prefix, folder).in1, prefix.end());
  }
  return prefix.substr(0, prefix.rfind('/'));
}

storage::DelegatedStore StoreOf(const catalog::Catalog& catalog) {
  const catalog::Settings& settings = catalog.settings();
  return {settings.storage.value_or(storage::S3Settings()), settings.delegation};
}

storage::Holder HolderOf(const access::Gate& gate) {
  return {gate.principal().id, gate.principal().name};
}

}  // namespace

StorageAccess::StorageAccess(IcebergCatalog& catalog, storage::Delegator& delegator,
                             const metastore::SecretBox& box)
    : gate_(catalog.gate()), catalog_(catalog.catalog()), delegator_(delegator), box_(box) {}

StorageOffer StorageAccess::Offer(const Identifier& id, const ServedMetadata& served,
                                  AccessMethods methods) {
  const storage::DelegationSettings& settings = catalog_.settings().delegation;
  const bool may_sign = methods.remote_signing && settings.remote_signing;
  const bool may_vend = methods.vended_credentials && settings.vend_credentials;
  if ((!may_sign && !may_vend) || !catalog_.storage_address()) return {};

  StorageOffer offer;
  std::optional<Allowance> allowance;
  if (served.staged) {
    const std::string folder = catalog::PlaceKey(served.staged->location);
    allowance = AuthoriseStaged(id, folder);
    const int64_t expiry = SystemClock().NowMillis() + kTicketMillis;
    offer.ticket = box_.Seal(Secret(fmt::format("{} {}", expiry, folder)), TicketContext(id));
  } else if (MayReadFiles(gate_.RightsOn(catalog_.name(), *served.table))) {
    allowance = AuthoriseTable(*served.table);
  }
  if (!allowance) return {};

  // Only signing can keep one who adds files from replacing others.
  const bool must_not_replace = allowance->keys.level == AccessLevel::kAppend ||
                                allowance->signing.level == AccessLevel::kAppend;
  if (may_vend && !(may_sign && must_not_replace))
    offer.vended = Vend(allowance->table, allowance->keys);
  offer.remote_signing = may_sign && !offer.vended;
  return offer;
}

std::optional<VendedKeys> StorageAccess::Credentials(const Identifier& id,
                                                     std::string_view ticket) {
  const Allowance allowance = Authorise(id, ticket);
  if (!catalog_.storage_address() || !catalog_.settings().delegation.vend_credentials) return {};
  return Vend(allowance.table, allowance.keys);
}

storage::SignedRequest StorageAccess::Sign(const Identifier& id, std::string_view ticket,
                                           const storage::ClientRequest& request) {
  const Allowance allowance = Authorise(id, ticket);
  const Grant& grant = allowance.signing;
  if (!catalog_.storage_address() || !catalog_.settings().delegation.remote_signing) {
    Fail(ErrorCode::kPermissionDenied, "Catalog {} does not sign requests.", catalog_.name());
  }
  try {
    auto result = delegator_.Sign(StoreOf(catalog_), HolderOf(gate_), grant, request);
    Record(allowance.table, "sign-request", true, Describe(grant.level));
    return result;
  } catch (const Error& error) {
    constexpr size_t kLongestReason = 1000;
    if (error.code() != ErrorCode::kPermissionDenied) throw;
    Record(allowance.table, "sign-request", false,
           fmt::format("{:.{}}", error.what(), kLongestReason));
    throw;
  }
}

StorageAccess::Allowance StorageAccess::Authorise(const Identifier& id, std::string_view ticket) {
  if (const std::optional<Secret> opened = box_.Open(ticket, TicketContext(id))) {
    const std::string& text = opened->Reveal();
    if (SystemClock().NowMillis() < std::stoll(text)) {
      if (auto allowance = AuthoriseStaged(id, text.substr(text.find(' ') + 1))) return *allowance;
    }
  }
  const auto table = catalog_.FindTable(DatabaseName(Relation::kTable, id), id.name);
  if (!table || table->files) FailOnMissing(Relation::kTable, id);
  return AuthoriseTable(*table);
}

StorageAccess::Allowance StorageAccess::AuthoriseTable(const catalog::NamedTable& table) {
  const access::TableRights rights =
      gate_.AuthoriseWhole(catalog_.name(), table, Permission::kSelect, access::kUseRawFiles);
  const Identifier id{{table.database}, table.name};
  const std::vector<std::string> folders = catalog_.ListFolders(table);
  if (folders.empty()) FailOnMissing(Relation::kTable, id);
  return {.table = id,
          .signing = GrantOn(folders, LevelOfSigning(rights)),
          .keys = GrantOn(folders, LevelOfKeys(rights))};
}

std::optional<StorageAccess::Allowance> StorageAccess::AuthoriseStaged(const Identifier& id,
                                                                       const std::string& folder) {
  const access::TableRights rights =
      gate_.rights().OnTable({catalog_.name(), Dotted(id.parent), id.name});
  if (!rights.decisions[Permission::kCreate].allowed || !MayReadFiles(rights) ||
      !catalog_.IsFreshFolder(folder)) {
    return std::nullopt;
  }
  // Signing ends with the commit. Keys outlast it, and then the files may be those of others.
  return Allowance{.table = id,
                   .signing = GrantOn({folder}, AccessLevel::kWrite),
                   .keys = GrantOn({folder}, std::max(LevelOfKeys(rights), AccessLevel::kAppend))};
}

std::optional<VendedKeys> StorageAccess::Vend(const Identifier& id, const Grant& grant) {
  std::optional<storage::Keys> keys = delegator_.Vend(StoreOf(catalog_), HolderOf(gate_), grant);
  if (!keys) return std::nullopt;
  Record(id, "vend-credentials", true, Describe(grant.level));
  return VendedKeys{CommonPrefix(grant.folders), *std::move(keys)};
}

std::string StorageAccess::TicketContext(const Identifier& id) const {
  return fmt::format("storage ticket {} {} {} {}", gate_.principal().id,
                     Hex(FoldName(catalog_.name())), Hex(FoldName(Dotted(id.parent))),
                     Hex(FoldName(id.name)));
}

void StorageAccess::Record(const Identifier& id, std::string action, bool allowed,
                           std::string reason) {
  gate_.Record({.action = std::move(action),
                .catalog = catalog_.name(),
                .database = Dotted(id.parent),
                .table = id.name,
                .allowed = allowed,
                .reason = std::move(reason)});
}

}  // namespace tarn::service
