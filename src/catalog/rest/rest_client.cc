#include "catalog/rest/rest_client.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "base/text.h"
#include "catalog/rest/session.h"
#include "catalog/rest/vended_store.h"
#include "iceberg/metadata/metadata_json.h"
#include "iceberg/update/commit_request.h"
#include "iceberg/view/view_json.h"

namespace tarn::catalog {
namespace rest {
namespace {

using iceberg::SwapOutcome;
using Names = std::vector<std::string>;

Names LevelsOf(const std::string& database) {
  Names levels;
  for (const auto level : std::views::split(database, '.')) {
    levels.emplace_back(level.begin(), level.end());
  }
  return levels;
}

/// A server or a proxy might take other names for steps in the path.
bool FitsInPath(const std::string& name) {
  return !name.empty() && name != "." && name != ".." && FindInvalidUtf8(name) == name.npos &&
         std::ranges::none_of(name, [](unsigned char c) { return c < ' '; });
}

bool FitsInPath(const std::string& database, const std::string& name) {
  return FitsInPath(name) && std::ranges::all_of(LevelsOf(database), [](const auto& level) {
           return FitsInPath(level);
         });
}

std::string_view CollectionOf(EntryKind kind) {
  return kind == EntryKind::kView ? "views" : "tables";
}

Json IdentifierOf(const std::string& database, const std::string& name) {
  Json identifier;
  identifier["namespace"] = LevelsOf(database);
  identifier["name"] = name;
  return identifier;
}

/// Whether the catalog may have acted on a change without saying so.
bool LeavesOutcomeOpen(const HttpReply& reply) {
  return reply.delivery == Delivery::kLost || reply.status >= 500 || reply.status == 408;
}

// NOLINTNEXTLINE(misc-multiple-inheritance): the second base only gives a pointer to itself.
class RestClient final : public OutsideClient, public std::enable_shared_from_this<RestClient> {
 public:
  RestClient(const std::string& name, const Settings& settings)
      : storage_(settings.storage.value_or(storage::S3Settings())),
        session_(name, settings.outside.value(), /*asks_for_keys=*/storage_.access_key.empty()) {}

  bool nests_databases() const override { return true; }
  bool writes_metadata() const override { return true; }

  Names ListDatabases(const std::string& parent) override {
    if (!FitsInPath(parent, "any")) return {};
    const std::string query = parent.empty() ? "" : "parent=" + Namespace(parent) + "&";
    Names names;
    List(Path("namespaces?" + query), "namespaces", !parent.empty(), [&](const Json& levels) {
      Names texts;
      for (const Json& level : levels)
        texts.push_back(iceberg::As<std::string>(level, "namespaces"));
      names.push_back(Join(texts, "."));
    });
    return names;
  }

  std::optional<OutsideDatabase> FindDatabase(const std::string& database) override {
    if (!FitsInPath(database, "any")) return std::nullopt;
    const HttpReply reply = session_.Get(Path("namespaces/" + Namespace(database)));
    if (IsMissing(reply)) return std::nullopt;
    const Json json = session_.ObjectIn(reply, "describe database " + database);
    const std::string spelling = Join(iceberg::GetList<std::string>(json, "namespace"), ".");
    return OutsideDatabase{SameName(spelling, database) ? spelling : database,
                           PropertiesOf(json, "properties")};
  }

  void CreateDatabase(const std::string& database, const iceberg::Properties& properties) override {
    CheckNewName(database, "any");
    Json request;
    request["namespace"] = LevelsOf(database);
    request["properties"] = properties;
    Change("POST", Path("namespaces"), request, "create database " + database);
  }

  void ChangeDatabaseProperties(const std::string& database, const iceberg::Properties& set,
                                const Names& unset) override {
    Json request;
    request["removals"] = unset;
    request["updates"] = set;
    Change("POST", Path("namespaces/" + Namespace(database) + "/properties"), request,
           "change database " + database);
  }

  void DropDatabase(const std::string& database) override {
    Change("DELETE", Path("namespaces/" + Namespace(database)), nullptr,
           "drop database " + database);
  }

  Names ListEntries(const std::string& database, EntryKind kind) override {
    if (!FitsInPath(database, "any") || (kind == EntryKind::kView && !HasViews())) return {};
    Names names;
    List(Path(database, kind) + "?", "identifiers", /*may_be_missing=*/true,
         [&](const Json& each) { names.push_back(iceberg::Get<std::string>(each, "name")); });
    return names;
  }

  std::optional<OutsideEntry> FindEntry(const std::string& database,
                                        const std::string& name) override {
    if (!FitsInPath(database, name)) return std::nullopt;
    OutsideEntry entry{.database = database, .name = name};
    HttpReply reply = session_.Get(Path(entry));
    if (IsMissing(reply) && HasViews()) {
      entry.kind = EntryKind::kView;
      reply = session_.Get(Path(entry));
    }
    if (IsMissing(reply)) return std::nullopt;
    const std::string action = fmt::format("load {}.{}", database, name);
    if (reply.status == 403 || IsLostFile(reply)) {
      entry.refusal =
          Error(reply.status == 403 ? ErrorCode::kStorageDenied : ErrorCode::kFileNotFound,
                session_.Refusal(reply, action).what());
      return entry;
    }
    const Json json = session_.ObjectIn(reply, action);
    ReadMetadata(json, entry);
    if (entry.metadata) entry.vended_store = Borrow(json, entry);
    return entry;
  }

  void RenameEntry(const OutsideEntry& entry, const std::string& new_database,
                   const std::string& new_name) override {
    CheckNewName(new_database, new_name);
    Json request;
    request["source"] = IdentifierOf(entry.database, entry.name);
    request["destination"] = IdentifierOf(new_database, new_name);
    Change("POST", Path(fmt::format("{}/rename", CollectionOf(entry.kind))), request,
           fmt::format("rename {}.{}", entry.database, entry.name));
  }

  void DropEntry(const OutsideEntry& entry) override {
    Drop(entry, entry.kind == EntryKind::kTable ? "?purgeRequested=false" : "");
  }

  void PurgeTable(const OutsideEntry& table) override { Drop(table, "?purgeRequested=true"); }

  OutsideEntry StageTable(const std::string& database, const std::string& table,
                          const iceberg::TableMetadata& wanted) override {
    CheckNewName(database, table);
    const HttpReply reply = session_.Send("POST", Path(database, EntryKind::kTable),
                                          iceberg::StageRequest(table, wanted));
    if (reply.delivery == Delivery::kLost) {
      Fail(ErrorCode::kCatalogUnavailable, "Catalog {} does not answer. {}", session_.name(),
           reply.failure);
    }
    const Json json = session_.ObjectIn(reply, fmt::format("stage table {}.{}", database, table));
    OutsideEntry entry{.database = database, .name = table};
    ReadMetadata(json, entry);
    if (entry.refusal) throw Error(*entry.refusal);
    entry.vended_store = Borrow(json, entry);
    return entry;
  }

  OutsideCommit CommitTable(const std::string& database, const std::string& table,
                            const iceberg::TableMetadata* base,
                            const iceberg::TableMetadata& next) override {
    OutsideEntry entry{.database = database, .name = table};
    const HttpReply reply = session_.Send("POST", Path(entry), iceberg::CommitRequest(base, next));
    if (LeavesOutcomeOpen(reply)) return {SwapOutcome::kUnknown};
    if (reply.status == 409) return AfterConflict(entry, base, next);
    if (reply.status >= 300) {
      throw session_.Refusal(reply, fmt::format("take the commit to {}.{}", database, table));
    }
    // From here on an error would have the files of a commit deleted that has been made.
    try {
      ReadMetadata(session_.ObjectIn(reply, "answer"), entry);
    } catch (const Error&) {
      return {SwapOutcome::kUnknown};
    }
    return {entry.metadata ? SwapOutcome::kSwapped : SwapOutcome::kUnknown, entry};
  }

  bool CommitView(const std::string& database, const std::string& view,
                  const iceberg::ViewMetadata* base, const iceberg::ViewMetadata& next) override {
    if (!HasViews()) Fail(ErrorCode::kNotSupported, "Catalog {} keeps no views.", session_.name());
    CheckNewName(database, view);
    const HttpReply reply =
        base != nullptr
            ? session_.Send("POST", Path({EntryKind::kView, database, view}),
                            iceberg::CommitRequest(*base, next))
            : session_.Send("POST", Path(database, EntryKind::kView), CreateRequest(view, next));
    if (reply.status == 409) return false;
    Check(reply, fmt::format("store view {}.{}", database, view));
    return true;
  }

 private:
  std::string Path(const std::string& rest) { return session_.config()->root + "/" + rest; }

  std::string Path(const std::string& database, EntryKind kind) {
    return Path(fmt::format("namespaces/{}/{}", Namespace(database), CollectionOf(kind)));
  }

  std::string Path(const OutsideEntry& entry) {
    return Path(entry.database, entry.kind) + "/" + PercentEncode(entry.name);
  }

  std::string Namespace(const std::string& database) {
    Names levels = LevelsOf(database);
    for (std::string& level : levels) level = PercentEncode(level);
    return Join(levels, session_.config()->separator);
  }

  bool HasViews() {
    return session_.config()->Serves("GET /v1/{prefix}/namespaces/{namespace}/views");
  }

  void CheckNewName(const std::string& database, const std::string& name) const {
    if (FitsInPath(database, name)) return;
    Fail(ErrorCode::kInvalidArgument, "Catalog {} is reached by URLs, which cannot hold that name.",
         session_.name());
  }

  /// In the words of Iceberg's Java library.
  bool IsLostFile(const HttpReply& reply) const {
    if (reply.status != 404) return false;
    const std::string message = session_.ComplaintIn(reply).message;
    return message.starts_with("Failed to open input stream") ||
           message.starts_with("Location does not exist");
  }

  /// A proxy's 404 says nothing of what the catalog holds.
  bool IsMissing(const HttpReply& reply) const {
    if (reply.status != 404 || IsLostFile(reply)) return false;
    const std::string type = session_.ComplaintIn(reply).type;
    return !type.empty() && type != "NoSuchWarehouseException";
  }

  /// Visits the elements of `member` on all pages. `path` ends where a parameter may start.
  void List(const std::string& path, const char* member, bool may_be_missing,
            const std::function<void(const Json&)>& visit) {
    constexpr size_t kMostPages = 100'000;
    std::set<std::string> tokens;
    for (std::string token; tokens.insert(token).second && tokens.size() <= kMostPages;) {
      const HttpReply reply =
          session_.Get(fmt::format("{}pageSize=1000&pageToken={}", path, PercentEncode(token)));
      if (may_be_missing && token.empty() && IsMissing(reply)) return;
      const Json page = session_.ObjectIn(reply, "list its names");
      for (const Json& each : iceberg::Elements(page, member)) visit(each);
      token = iceberg::GetOptional<std::string>(page, "next-page-token").value_or("");
      if (token.empty()) return;
    }
    Fail(ErrorCode::kCatalogUnavailable, "Catalog {} gives pages of names without end.",
         session_.name());
  }

  void Check(const HttpReply& reply, const std::string& action) const {
    if (LeavesOutcomeOpen(reply)) {
      Fail(ErrorCode::kCommitUnknown,
           "Catalog {} was asked to {}, and did not say whether it has. Check before running the "
           "statement again. {}",
           session_.name(), action,
           reply.status == 0 ? reply.failure : session_.ComplaintIn(reply).message);
    }
    if (reply.status >= 300) throw session_.Refusal(reply, action);
  }

  void Change(const std::string& method, const std::string& path, const Json& request,
              const std::string& action) {
    Check(session_.Send(method, path, request.is_null() ? "" : iceberg::DumpJson(request)), action);
  }

  void Drop(const OutsideEntry& entry, const char* query) {
    Change("DELETE", Path(entry) + query, nullptr,
           fmt::format("drop {}.{}", entry.database, entry.name));
  }

  /// Metadata that Tarn cannot read becomes the entry's refusal.
  void ReadMetadata(const Json& reply, OutsideEntry& entry) const {
    const bool is_view = entry.kind == EntryKind::kView;
    try {
      const Json& metadata = iceberg::Member(reply, "metadata");
      entry.metadata_location =
          iceberg::GetOptional<std::string>(reply, "metadata-location").value_or("");
      entry.uuid = iceberg::GetOptional<std::string>(metadata, is_view ? "view-uuid" : "table-uuid")
                       .value_or("");
      const std::string text = iceberg::DumpJson(metadata);
      if (is_view) {
        entry.view =
            std::make_shared<const iceberg::ViewMetadata>(iceberg::ParseViewMetadata(text));
      } else {
        entry.metadata =
            std::make_shared<const iceberg::TableMetadata>(iceberg::ParseTableMetadata(text));
      }
    } catch (const Error& error) {
      entry.refusal = Error(
          error.code(), fmt::format("The metadata of {}.{}.{} cannot be read. {}", session_.name(),
                                    entry.database, entry.name, error.what()));
    }
  }

  /// A proxy may have sent the commit twice, and passed on the answer to the second.
  OutsideCommit AfterConflict(OutsideEntry entry, const iceberg::TableMetadata* base,
                              const iceberg::TableMetadata& next) {
    const bool adds_snapshot =
        !next.snapshots.empty() &&
        (base == nullptr || base->FindSnapshot(next.snapshots.back().id) == nullptr);
    if (!adds_snapshot) return {SwapOutcome::kLostRace};
    try {
      const HttpReply reply = session_.Get(Path(entry));
      if (IsMissing(reply)) return {SwapOutcome::kLostRace};
      ReadMetadata(session_.ObjectIn(reply, "answer"), entry);
    } catch (const Error&) {
      return {SwapOutcome::kUnknown};
    }
    if (!entry.metadata) return {SwapOutcome::kUnknown};
    const bool landed = entry.metadata->FindSnapshot(next.snapshots.back().id) != nullptr;
    return {landed ? SwapOutcome::kSwapped : SwapOutcome::kLostRace, entry};
  }

  /// Null if the reply lends no keys, or the catalog's settings have their own.
  std::shared_ptr<storage::ObjectStore> Borrow(const Json& reply, const OutsideEntry& table) {
    if (!storage_.access_key.empty()) return nullptr;
    iceberg::Properties config = PropertiesOf(reply, "config");
    config.merge(iceberg::Properties(session_.config()->properties));
    std::vector<Lease> leases = ReadLeases(reply, config, storage_);
    if (leases.empty()) return nullptr;

    // Loading the table again gives new keys too, but a staged table cannot be loaded.
    std::string path = config["client.refresh-credentials-endpoint"];
    if (path.starts_with(session_.uri() + "/")) path.erase(0, session_.uri().size());
    if (path.starts_with('/')) path.erase(0, 1);
    if (!path.starts_with("v1/")) path = Path(table);
    const auto renew = [self = shared_from_this(), path, config] {
      const HttpReply renewed = self->session_.Get(path);
      return ReadLeases(self->session_.ObjectIn(renewed, "renew the keys to a table"), config,
                        self->storage_);
    };
    return OpenVendedStore(std::move(leases), renew, stores_);
  }

  const storage::S3Settings storage_;
  Session session_;
  const std::shared_ptr<StoreCache> stores_ = std::make_shared<StoreCache>();
};

}  // namespace
}  // namespace rest

std::shared_ptr<OutsideClient> OpenRestCatalog(const std::string& name, const Settings& settings) {
  return std::make_shared<rest::RestClient>(name, settings);
}

void CheckRestUris(const OutsideSettings& settings) {
  const std::optional<HttpAddress> address = ParseHttpAddress(settings.uri);
  if (!address || address->has_credentials || address->has_query) {
    Fail(ErrorCode::kInvalidArgument,
         "The uri must be a URL such as https://catalog.example.com/iceberg, without credentials, "
         "? or #.");
  }
  if (settings.token_uri.empty()) return;
  const std::optional<HttpAddress> issuer = ParseHttpAddress(settings.token_uri);
  if (!issuer || issuer->has_credentials) {
    Fail(
        ErrorCode::kInvalidArgument,
        "The tokenUri must be a URL such as https://login.example.com/token, without credentials.");
  }
}

}  // namespace tarn::catalog
