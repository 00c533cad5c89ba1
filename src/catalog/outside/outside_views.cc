// The part of outside_catalog.h that is about views.

#include "base/clock.h"
#include "base/random.h"
#include "catalog/outside/outside_catalog.h"

namespace tarn::catalog {

NamedView OutsideCatalog::OpenView(const OutsideEntry& entry) {
  Forget();
  if (entry.refusal) throw Error(*entry.refusal);
  if (!entry.view) FailAsNotSupported("read a view");
  const std::string id = Sight(entry, entry.view->uuid);
  return {entry.database, entry.name, *entry.view, entry.metadata_location, id, id};
}

std::optional<NamedView> OutsideCatalog::FindView(std::string_view database,
                                                  std::string_view view) {
  const std::optional<OutsideEntry> entry = Fetch(database, view);
  if (!entry || entry->kind != EntryKind::kView) return std::nullopt;
  return OpenView(*entry);
}

NamedView OutsideCatalog::LoadView(std::string_view database, std::string_view view) {
  return OpenView(Require(database, view, EntryKind::kView));
}

void OutsideCatalog::WriteView(std::string_view database, const std::string& view,
                               const iceberg::ViewDefinition& definition, ViewWrite write) {
  const auto define = [&](iceberg::ViewMetadata next) {
    iceberg::DefineView(next, definition, SystemClock().NowMillis());
    return next;
  };
  if (write == ViewWrite::kReplace ||
      (write == ViewWrite::kCreateOrReplace && Fetch(database, view))) {
    CommitView(database, view, define);
  } else {
    CreateView(database, view, define({.uuid = RandomUuid()}));
  }
}

NamedView OutsideCatalog::CreateView(std::string_view database, const std::string& view,
                                     const iceberg::ViewMetadata& metadata) {
  const std::string parent = RequireFreeName(database, view, EntryKind::kView).name;
  bool created = false;
  Change(
      [&](OutsideClient& client) { created = client.CommitView(parent, view, nullptr, metadata); });
  if (!created) {
    throw NameError(ErrorCode::kAlreadyExists,
                    fmt::format("{}.{}.{} already exists.", name(), parent, view), parent, view,
                    EntryKind::kView);
  }
  return LoadView(parent, view);
}

NamedView OutsideCatalog::CommitView(std::string_view database, std::string_view view,
                                     const ViewEdit& edit) {
  constexpr int kAttempts = 5;
  for (int lost = 0; lost < kAttempts; ++lost) {
    NamedView base = LoadView(database, view);
    const std::optional<iceberg::ViewMetadata> next = edit(base.metadata);
    if (!next) return base;
    bool committed = false;
    Change([&](OutsideClient& client) {
      committed = client.CommitView(base.database, base.name, &base.metadata, *next);
    });
    if (committed) return LoadView(base.database, base.name);
  }
  Fail(ErrorCode::kConflict,
       "Other changes to view {}.{}.{} came first {} times in a row. Nothing was changed. Try "
       "again.",
       name(), database, view, kAttempts);
}

NamedView OutsideCatalog::RegisterView(std::string_view /*database*/, const std::string& /*view*/,
                                       const std::string& /*metadata_location*/) {
  FailAsNotSupported("register a view");
}

}  // namespace tarn::catalog
