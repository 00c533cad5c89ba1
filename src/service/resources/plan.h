#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "metastore/resource_store.h"
#include "service/resources/fields.h"

namespace tarn::service {

/// Fails with `kResourceNotFound`.
metastore::Resource LoadResource(metastore::ResourceStore& store, const Kind& kind,
                                 std::string_view name);

/// What is known of a document apart from its text.
struct Target {
  enum class Mode { kCreateOrUpdate, kCreate, kUpdate };

  Mode mode = Mode::kCreateOrUpdate;
  /// Where these are set, the document may leave them out.
  const Kind* kind = nullptr;
  std::string_view name;
};

/// What a request would do to the resources as they are now. All that the service does to a
/// resource, it does by storing a plan. The arguments must outlive it.
class Plan {
 public:
  struct Step {
    /// `before` is empty for a new resource, and `after` for a deleted one.
    std::optional<metastore::Resource> before;
    std::optional<metastore::Resource> after;
    Change change = Change::kUnchanged;
    std::vector<Mention> mentions;
    /// Lines for its difference, on what is deleted with it.
    std::string also_lost;
  };

  /// To store all of `documents`, which may mention each other in any order. A caller who is no
  /// admin can only change the members of their own domains.
  Plan(Platform& platform, const access::Principal& caller, const std::vector<Node>& documents,
       const ApplyOptions& options, const Target& target);
  /// To delete one.
  Plan(metastore::Metastore& metastore, const Kind& kind, std::string_view name);

  /// False, with nothing done, if others have changed what the plan rests on. Otherwise each
  /// `after` has its new version.
  [[nodiscard]] bool Store(const metastore::Alongside& alongside = {});

  const std::vector<Step>& steps() const { return steps_; }
  std::vector<ResourceChange> Changes() const;

 private:
  void Add(Platform& platform, const access::Principal& caller, const Node& root,
           const ApplyOptions& options, const Target& target);
  metastore::ResourceId Resolve(const Mention& mention, bool suggest);
  bool Drop(const metastore::Resource& resource, const metastore::Alongside& alongside);

  metastore::Metastore& metastore_;
  std::vector<Step> steps_;
  /// By kind and folded name: the resources of the steps, and then those that they mention.
  std::map<std::pair<std::string, std::string>, metastore::ResourceId> ids_;
};

}  // namespace tarn::service
