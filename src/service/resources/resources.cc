#include "service/resources/resources.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <functional>

#include "access/gate.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "catalog/outside/connection_test.h"
#include "catalog/settings.h"
#include "metastore/metastore.h"
#include "service/resources/audited_change.h"
#include "service/resources/document.h"
#include "service/resources/own_domains.h"
#include "service/resources/plan.h"

namespace tarn::service {
namespace {

constexpr std::string_view kRead = "see resources";
constexpr std::string_view kWrite = "change resources";

const Kind& KindFor(const access::Principal& caller, std::string_view kind,
                    std::string_view action) {
  if (FindKind(kind) != &DomainKind()) access::RequireAdmin(caller, action);
  return GetKind(kind);
}

metastore::Resource LoadFor(const access::Principal& caller, metastore::ResourceStore& store,
                            const Kind& kind, std::string_view name) {
  return caller.admin ? LoadResource(store, kind, name) : LoadOwnDomain(store, caller, name);
}

/// Plans again for as long as others get in between.
Plan Carry(const AuditedChange& change, const std::function<Plan()>& make_plan) {
  constexpr int kAttempts = 20;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    Plan plan = make_plan();
    if (plan.Store(change.Done(plan.Changes()))) return plan;
    SystemClock().SleepMillis(BackoffMillis(attempt, 5, 200));
  }
  Fail(ErrorCode::kConflict, "Others keep changing these resources. Try again.");
}

std::vector<Node> ReadOneDocument(const std::string& text) {
  std::vector<Node> documents = ReadDocuments(text, "");
  if (documents.size() != 1) {
    Fail(ErrorCode::kInvalidArgument, "Give one resource, not {}.", documents.size());
  }
  return documents;
}

/// What saving `text` would store, with the secrets that it would keep.
metastore::Resource AsIfSaved(Platform& platform, const access::Principal& caller, const Kind& kind,
                              const std::string& text) {
  return Plan(platform, caller, ReadOneDocument(text), {}, {.kind = &kind})
      .steps()
      .front()
      .after.value();
}

ShownResource PutOne(Platform& platform, const access::Principal& caller,
                     const AuditedChange& change, const std::string& text, Target target) {
  const ApplyOptions options;
  const std::vector<Node> documents = ReadOneDocument(text);
  const Plan plan = Carry(change, [&] {
    if (target.mode != Target::Mode::kUpdate)
      return Plan(platform, caller, documents, options, target);
    const metastore::Resource stored =
        LoadFor(caller, platform.metastore().resources(), *target.kind, target.name);
    return Plan(platform, caller, documents, options, {target.mode, target.kind, stored.name});
  });
  return Show(*plan.steps().front().after);
}

}  // namespace

std::string_view ChangeName(Change change) {
  constexpr std::array kNames = {"created", "updated", "unchanged", "deleted"};
  return kNames[static_cast<size_t>(change)];
}

std::string ResourcePage::Yaml() const {
  std::vector<std::string> documents;
  documents.reserve(items.size());
  for (const ShownResource& item : items) documents.push_back(item.yaml);
  return Join(documents, "---\n");
}

std::vector<ResourceChange> Resources::Apply(const access::Principal& caller,
                                             const std::string& text, const ApplyOptions& options) {
  const AuditedChange change(audit_, caller, "apply");
  const auto apply = [&] {
    if (!caller.admin && !OwnsADomain(metastore_.resources(), caller)) {
      access::RequireAdmin(caller, kWrite);
    }
    const std::vector<Node> documents = ReadDocuments(text, options.origin);
    if (documents.empty())
      Fail(ErrorCode::kInvalidArgument, "{} holds no resource.", options.origin);
    const auto make_plan = [&] { return Plan(platform_, caller, documents, options, {}); };
    return (options.dry_run ? make_plan() : Carry(change, make_plan)).Changes();
  };
  return options.dry_run ? apply() : change.Try(apply);
}

ShownResource Resources::Create(const access::Principal& caller, std::string_view kind,
                                const std::string& text) {
  const AuditedChange change(audit_, caller, "create", kind);
  return change.Try([&] {
    access::RequireAdmin(caller, kWrite);
    return PutOne(platform_, caller, change, text, {Target::Mode::kCreate, &GetKind(kind)});
  });
}

ShownResource Resources::Update(const access::Principal& caller, std::string_view kind,
                                std::string_view name, const std::string& text) {
  const AuditedChange change(audit_, caller, "update", kind, name);
  return change.Try([&] {
    return PutOne(platform_, caller, change, text,
                  {Target::Mode::kUpdate, &KindFor(caller, kind, kWrite), name});
  });
}

ShownResource Resources::Get(const access::Principal& caller, std::string_view kind,
                             std::string_view name) {
  return Show(LoadFor(caller, metastore_.resources(), KindFor(caller, kind, kRead), name));
}

ResourcePage Resources::List(const access::Principal& caller, std::string_view kind,
                             std::string_view after, size_t limit) {
  const std::string& kind_name = KindFor(caller, kind, kRead).name;
  metastore::ResourceStore& store = metastore_.resources();
  const auto one_more = static_cast<int64_t>(std::min<size_t>(limit, INT32_MAX)) + 1;
  ResourcePage page;
  for (const auto& resource :
       caller.admin ? store.List(kind_name, after, one_more) : OwnDomains(store, caller, after)) {
    page.more = page.items.size() == limit;
    if (!page.more) page.items.push_back(Show(resource));
  }
  return page;
}

ResourceChange Resources::Delete(const access::Principal& caller, std::string_view kind,
                                 std::string_view name) {
  const AuditedChange change(audit_, caller, "delete", kind, name);
  return change.Try([&] {
    access::RequireAdmin(caller, kWrite);
    return Carry(change, [&] { return Plan(metastore_, GetKind(kind), name); }).Changes().front();
  });
}

storage::ConnectionReport Resources::TestCatalog(const access::Principal& caller,
                                                 std::string_view name) {
  access::RequireAdmin(caller, "test catalogs");
  const metastore::Resource resource = LoadResource(metastore_.resources(), CatalogKind(), name);
  return catalog::TestConnection(*platform_.catalogs().Load(resource.name));
}

storage::ConnectionReport Resources::TestCatalogDocument(const access::Principal& caller,
                                                         const std::string& text) {
  access::RequireAdmin(caller, "test catalogs");
  return catalog::TestConnection(metastore_, AsIfSaved(platform_, caller, CatalogKind(), text));
}

storage::ConnectionReport Resources::TestBucketDocument(const access::Principal& caller,
                                                        const std::string& text) {
  access::RequireAdmin(caller, "test buckets");
  const metastore::Resource bucket = AsIfSaved(platform_, caller, BucketKind(), text);
  const std::optional<storage::S3Settings> own = catalog::ReadStorage(bucket);
  storage::ConnectionReport report =
      storage::TestConnection(StoredDocument(bucket).at("location").get<std::string>(), own);
  if (!own) {
    report.warnings.emplace_back(
        "This Bucket has no storage settings, so the server's own credentials were tried. In use, "
        "those of a Bucket around it, or of a catalog in the same bucket, come first.");
  }
  return report;
}

std::vector<catalog::ImportedTable> Resources::ImportCatalog(
    const access::Principal& caller, std::string_view source, std::string_view target,
    const catalog::ImportOptions& options) {
  access::RequireAdmin(caller, "import catalogs");
  access::Gate gate(platform_.authority(), caller, {.protocol = "import"});
  const auto from = gate.Load(source);
  return catalog::ImportTables(*from, *gate.Load(target), options);
}

}  // namespace tarn::service
