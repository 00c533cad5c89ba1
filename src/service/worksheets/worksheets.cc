#include "service/worksheets/worksheets.h"

#include <algorithm>
#include <utility>

#include "access/audit/audit.h"
#include "access/policy/documents.h"
#include "base/clock.h"
#include "base/field_error.h"
#include "base/random.h"
#include "base/text.h"
#include "metastore/metastore.h"
#include "service/resources/own_domains.h"

namespace tarn::service {
namespace {

using metastore::Worksheet;

constexpr int64_t kMaxWorksheetsOfUser = 1000;
/// A write is tried again only if something came between reading and writing.
constexpr int kWorksheetAttempts = 20;

/// Ids sort by age.
std::string NewWorksheetId() {
  return fmt::format("{:014x}{:016x}", SystemClock().NowMicros(), RandomId());
}

[[noreturn]] void FailOnBusyWorksheet() {
  Fail(ErrorCode::kConflict, "Others keep changing this worksheet. Try again.");
}

}  // namespace

Worksheets::Worksheets(Platform& platform, access::Principal caller)
    : audit_(platform.audit()),
      store_(platform.metastore().pool()),
      caller_(std::move(caller)),
      domains_(caller_.admin ? platform.metastore().resources().List(access::kDomainKind)
                             : OwnDomains(platform.metastore().resources(), caller_)) {}

bool Worksheets::IsIn(const metastore::ResourceId& domain) const {
  return std::ranges::count(domains_, domain, &metastore::Resource::id) > 0;
}

bool Worksheets::MayRead(const Worksheet& sheet) const {
  const bool owns = sheet.owner_id.value == caller_.id;
  if (!sheet.shared) return owns;
  return caller_.admin || (sheet.domain_id.value.empty() ? owns : IsIn(sheet.domain_id));
}

const metastore::Resource& Worksheets::DomainNamed(std::string_view name) const {
  for (const metastore::Resource& domain : domains_) {
    if (SameName(domain.name, name)) return domain;
  }
  FailInField("domain", ErrorCode::kResourceNotFound, "Domain {} does not exist.{}", name,
              DidYouMean(name, metastore::Names(domains_)));
}

Worksheet Worksheets::Load(std::string_view id) {
  std::optional<Worksheet> sheet = store_.Find(id);
  if (sheet && MayRead(*sheet)) return *std::move(sheet);
  Fail(ErrorCode::kResourceNotFound,
       "There is no such worksheet. It may have been deleted, or is no longer shared with you.");
}

Worksheet Worksheets::Shown(Worksheet sheet) const {
  if (!IsIn(sheet.domain_id)) sheet.domain.clear();
  return sheet;
}

Worksheet Worksheets::Edited(Worksheet sheet, const WorksheetEdit& edit) const {
  edit.SetContent(sheet);
  const bool was_shared = sheet.shared;
  const metastore::ResourceId earlier_domain = sheet.domain_id;
  if (edit.domain) {
    sheet.domain_id = edit.domain->empty() ? metastore::ResourceId() : DomainNamed(*edit.domain).id;
    sheet.domain = edit.domain->empty() ? "" : DomainNamed(*edit.domain).name;
  }
  sheet.shared = edit.shared.value_or(was_shared);
  if (sheet.shared != was_shared || sheet.domain_id != earlier_domain) {
    if (was_shared) RequireOwnerOrAdmin(sheet, "take a shared worksheet out of its domain");
    if (sheet.shared && !IsIn(sheet.domain_id)) {
      FailInField("domain", ErrorCode::kInvalidArgument,
                  "A worksheet is shared with a domain. Choose one that you are in.");
    }
    if (!sheet.shared && sheet.owner_id.value.empty()) {
      FailInField("shared", ErrorCode::kInvalidArgument,
                  "The owner of this worksheet has been deleted, so it cannot become private. Make "
                  "a copy, and delete it.");
    }
  }
  ++sheet.version;
  sheet.updated = SystemClock().NowMicros();
  sheet.updated_by = caller_.name;
  return sheet;
}

void Worksheets::RequireOwnerOrAdmin(const Worksheet& sheet, std::string_view action) const {
  if (caller_.admin || sheet.owner_id.value == caller_.id) return;
  Fail(ErrorCode::kPermissionDenied, "Only its owner or an admin may {}, and {} is neither.",
       action, caller_.name);
}

metastore::Alongside Worksheets::Audited(const Worksheet* before, const Worksheet* after) const {
  const bool was_shared = before != nullptr && before->shared;
  const bool is_shared = after != nullptr && after->shared;
  if (!was_shared && !is_shared) return {};
  if (was_shared && is_shared && before->domain_id == after->domain_id) return {};
  // The name that a private one had, or gets, is private too.
  access::ResourceEvent event{caller_.name, "Worksheet", is_shared ? after->name : before->name,
                              is_shared ? "share" : "unshare"};
  if (after == nullptr) event.action = "delete";
  if (was_shared) event.difference += fmt::format("- domain: {}\n", before->domain);
  if (is_shared) event.difference += fmt::format("+ domain: {}\n", after->domain);
  return audit_.Alongside({std::move(event)});
}

WorksheetPage Worksheets::List(std::optional<std::string_view> domain, std::string_view after,
                               size_t limit) {
  constexpr size_t kBatch = 1000;
  const metastore::ResourceId wanted =
      domain && !domain->empty() ? DomainNamed(*domain).id : metastore::ResourceId();
  WorksheetPage page;
  for (std::string last(after);;) {
    std::vector<Worksheet> batch = store_.List({caller_.id}, wanted, last, kBatch);
    for (Worksheet& sheet : batch) {
      last = sheet.id;
      if (!MayRead(sheet)) continue;
      if (domain && sheet.domain_id != wanted && IsIn(sheet.domain_id)) continue;
      page.more = page.items.size() == limit;
      if (page.more) return page;
      page.items.push_back(Shown(std::move(sheet)));
    }
    if (batch.size() < kBatch) return page;
  }
}

Worksheet Worksheets::Get(std::string_view id) { return Shown(Load(id)); }

Worksheet Worksheets::Create(const WorksheetEdit& edit) {
  Worksheet sheet = Edited(
      {.id = NewWorksheetId(), .owner_id = {caller_.id}, .owner = caller_.name, .dialect = "spark"},
      edit);
  const metastore::WorksheetOutcome outcome =
      store_.Add(sheet, kMaxWorksheetsOfUser, Audited(nullptr, &sheet));
  if (outcome == metastore::WorksheetOutcome::kTooMany) {
    Fail(ErrorCode::kLimitExceeded, "A user may own at most {} worksheets. Delete some first.",
         kMaxWorksheetsOfUser);
  }
  if (outcome == metastore::WorksheetOutcome::kOriginGone) {
    Fail(ErrorCode::kResourceNotFound, "The domain or the user has just been deleted.");
  }
  return sheet;
}

Worksheet Worksheets::Update(std::string_view id, int64_t version, const WorksheetEdit& edit) {
  for (int attempt = 0; attempt < kWorksheetAttempts; ++attempt) {
    const Worksheet stored = Load(id);
    if (stored.version != version) {
      FailInField("version", ErrorCode::kConflict,
                  "The worksheet is at version {}, by {}, and not {}. Nothing was saved. Read it "
                  "again, and repeat your change.",
                  stored.version, stored.updated_by, version);
    }
    Worksheet next = Edited(stored, edit);
    if (store_.Replace(next, Audited(&stored, &next))) return Shown(std::move(next));
  }
  FailOnBusyWorksheet();
}

void Worksheets::Delete(std::string_view id) {
  for (int attempt = 0; attempt < kWorksheetAttempts; ++attempt) {
    const Worksheet stored = Load(id);
    RequireOwnerOrAdmin(stored, "delete a shared worksheet");
    if (store_.Drop(stored, Audited(&stored, nullptr))) return;
  }
  FailOnBusyWorksheet();
}

}  // namespace tarn::service
