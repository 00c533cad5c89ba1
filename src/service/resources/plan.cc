#include "service/resources/plan.h"

#include "base/error.h"
#include "base/field_error.h"
#include "base/random.h"
#include "base/text.h"
#include "metastore/metastore.h"
#include "metastore/worksheet_store.h"
#include "service/resources/document.h"
#include "service/resources/own_domains.h"
#include "service/resources/scalars.h"

namespace tarn::service {
namespace {

using Mode = Target::Mode;

/// `known` stands in for a field that is left out.
std::string_view HeadText(const Node& root, std::string_view field, std::string_view known) {
  const Node* node = root.Find(field);
  const std::string_view text = node != nullptr ? std::string_view(node->text) : known;
  if (text.empty() || root.shape != Node::Shape::kMap) {
    throw LayoutError(fmt::format("A resource needs the field {}.", field),
                      R"(It starts with lines like "kind: Catalog" and "name: sales".)");
  }
  return text;
}

const Kind& ReadKind(const Node& root, const Target& target) {
  if (target.kind == nullptr) return GetKind(HeadText(root, "kind", ""));
  if (root.Find("kind") != nullptr && FindKind(root.Find("kind")->text) != target.kind) {
    FailInField("kind", ErrorCode::kInvalidArgument, "The field kind must be {} here.",
                target.kind->name);
  }
  return *target.kind;
}

std::string ReadName(const Node& root, const Kind& kind, const Target& target) {
  const std::string_view name = HeadText(root, "name", target.name);
  metastore::CheckName(kind.name, name);
  if (target.name.empty()) return std::string(name);
  if (!SameName(name, target.name)) {
    FailInField("name", ErrorCode::kInvalidArgument,
                "The field name must be {}: a resource cannot be renamed.", target.name);
  }
  return std::string(root.Find("name") != nullptr ? name : target.name);
}

void CheckVersion(const Node& root, const metastore::Resource& stored, Mode mode) {
  const Node* given = root.Find("version");
  if (given == nullptr) {
    if (mode != Mode::kUpdate) return;
    FailInField("version", ErrorCode::kInvalidArgument,
                "The field version is missing. Give the one that you read.");
  }
  int64_t version = 0;
  try {
    version = ReadInteger(given->text, 1, INT64_MAX);
  } catch (const Error& error) {
    FailInField("version", error.code(), "version: {}", error.what());
  }
  if (version == stored.version) return;
  if (stored.version == 0) {
    FailInField("version", ErrorCode::kConflict,
                "{} {} does not exist. To create it, leave the version out.", stored.kind,
                stored.name);
  }
  FailInField("version", ErrorCode::kConflict,
              "{} {} is at version {}, not {}. Read it again, and repeat your change.", stored.kind,
              stored.name, stored.version, version);
}

}  // namespace

metastore::Resource LoadResource(metastore::ResourceStore& store, const Kind& kind,
                                 std::string_view name) {
  if (auto resource = store.Find(kind.name, name)) return *std::move(resource);
  Fail(ErrorCode::kResourceNotFound, "{} {} does not exist.{}", kind.name, name,
       DidYouMean(name, metastore::Names(store.List(kind.name))));
}

Plan::Plan(Platform& platform, const access::Principal& caller, const std::vector<Node>& documents,
           const ApplyOptions& options, const Target& target)
    : metastore_(platform.metastore()) {
  for (const Node& root : documents) Add(platform, caller, root, options, target);
  for (Step& step : steps_) {
    std::vector<metastore::ResourceId>& uses = step.after->uses.emplace();
    for (const Mention& mention : step.mentions) {
      At(options.origin, mention.line, mention.path,
         [&] { uses.push_back(Resolve(mention, caller.admin)); });
    }
  }
}

Plan::Plan(metastore::Metastore& metastore, const Kind& kind, std::string_view name)
    : metastore_(metastore) {
  metastore::Resource stored = LoadResource(metastore.resources(), kind, name);
  if (kind.check_delete != nullptr) kind.check_delete(stored);
  const int64_t worksheets = metastore::WorksheetStore(metastore.pool()).CountPrivate(stored.id);
  steps_.push_back({.before = std::move(stored), .change = Change::kDeleted});
  if (worksheets > 0)
    steps_.back().also_lost = fmt::format("- privateWorksheets: {}\n", worksheets);
}

void Plan::Add(Platform& platform, const access::Principal& caller, const Node& root,
               const ApplyOptions& options, const Target& target) {
  const auto at_root = [&](const auto& action) { At(options.origin, root.line, "", action); };
  const Kind* kind = nullptr;
  std::string name;
  at_root([&] {
    kind = &ReadKind(root, target);
    const auto read_name = [&] { return ReadName(root, *kind, target); };
    name = options.origin.empty() ? InField("name", read_name) : read_name();
  });

  Step step{.before = metastore_.resources().Find(kind->name, name)};
  if (!caller.admin) RequireOwner(caller, kind->name, name, step.before);
  metastore::Resource& next = step.after.emplace(step.before.value_or(
      metastore::Resource{.id = {RandomUuid()}, .kind = kind->name, .name = name}));
  if (step.before && target.mode == Mode::kCreate) {
    FailInField("name", ErrorCode::kAlreadyExists, "{} {} exists already.", next.kind, next.name);
  }
  at_root([&] {
    if (!ids_.try_emplace({next.kind, FoldName(name)}, next.id).second) {
      Fail(ErrorCode::kInvalidArgument, "{} {} is defined twice.", next.kind, name);
    }
    if (next.name != name) {
      FailInField(
          "name", ErrorCode::kAlreadyExists,
          "{} {} exists, and names cannot differ in case alone. Spell it so, or choose another.",
          next.kind, next.name);
    }
    CheckVersion(root, next, target.mode);
  });
  step.mentions = ReadFields(*kind, root, options, next);
  at_root([&] {
    if (!caller.admin) RequireOnlyMembersChange(caller, step.before.value(), next);
    if (kind->date_parts != nullptr) kind->date_parts(next);
    if (kind->check != nullptr)
      kind->check(metastore_, next, step.before ? &*step.before : nullptr);
    if (kind->check_tables != nullptr) kind->check_tables(platform, next);
  });

  if (!step.before) {
    step.change = Change::kCreated;
  } else if (step.before->document != next.document || step.before->secrets != next.secrets) {
    step.change = Change::kUpdated;
  }
  steps_.push_back(std::move(step));
}

metastore::ResourceId Plan::Resolve(const Mention& mention, bool suggest) {
  const std::pair key(mention.kind, FoldName(mention.name));
  if (const auto known = ids_.find(key); known != ids_.end()) return known->second;
  if (const auto stored = metastore_.resources().Find(mention.kind, mention.name)) {
    return ids_[key] = stored->id;
  }
  std::vector<std::string> names = metastore::Names(metastore_.resources().List(mention.kind));
  for (const Step& step : steps_) {
    if (step.after->kind == mention.kind) names.push_back(step.after->name);
  }
  if (!suggest) names.clear();
  // A wrongly indented next line becomes part of the name, and may hold a secret.
  Fail(ErrorCode::kInvalidArgument, "{} {} does not exist.{}", mention.kind,
       mention.name.substr(0, mention.name.find_first_of(":\n")), DidYouMean(mention.name, names));
}

bool Plan::Drop(const metastore::Resource& resource, const metastore::Alongside& alongside) {
  const metastore::DropOutcome outcome = metastore_.resources().Drop(resource.id, alongside);
  if (!outcome.users.empty()) {
    Fail(ErrorCode::kInUse, "{} {} is used by {}. Change or delete those first.", resource.kind,
         resource.name, outcome.SomeUsers());
  }
  if (!outcome.contents.empty()) {
    Fail(ErrorCode::kInUse, "{} {} still holds databases: {}. Drop them first, with DROP DATABASE.",
         resource.kind, resource.name, outcome.SomeContents());
  }
  return outcome.dropped;
}

bool Plan::Store(const metastore::Alongside& alongside) {
  std::vector<metastore::Resource> writes;
  for (Step& step : steps_) {
    if (step.change == Change::kDeleted) return Drop(*step.before, alongside);
    if (step.change != Change::kUnchanged) writes.push_back(*step.after);
    if (step.change == Change::kCreated) {
      step.after->version =
          metastore_.resources().DroppedVersion(step.after->kind, step.after->name);
    }
  }
  if (!writes.empty() && !metastore_.resources().Put(writes, alongside)) return false;
  for (Step& step : steps_) {
    if (step.change != Change::kUnchanged) ++step.after->version;
  }
  return true;
}

std::vector<ResourceChange> Plan::Changes() const {
  std::vector<ResourceChange> changes;
  for (const Step& step : steps_) {
    const metastore::Resource& resource = step.after ? *step.after : *step.before;
    changes.push_back(
        {resource.kind, resource.name, step.change,
         Difference(step.before ? &*step.before : nullptr, step.after ? &*step.after : nullptr) +
             step.also_lost});
  }
  return changes;
}

}  // namespace tarn::service
