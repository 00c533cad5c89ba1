#include "service/resources/kind.h"

#include <array>

#include "base/error.h"
#include "base/text.h"

namespace tarn::service {
namespace {

std::string Plural(const std::string& name) {
  return name.ends_with('y') ? name.substr(0, name.size() - 1) + "ies" : name + "s";
}

}  // namespace

std::span<const Kind* const> Kinds() {
  static const std::array kinds = {
      &CatalogKind(),         &GroupKind(),        &UserKind(),
      &DomainKind(),          &AccessPolicyKind(), &MaskingPolicyKind(),
      &RowFilterPolicyKind(), &BucketKind()};
  return kinds;
}

const Kind* FindKind(std::string_view name) {
  for (const Kind* kind : Kinds()) {
    if (SameName(name, kind->name) || SameName(name, Plural(kind->name))) return kind;
  }
  return nullptr;
}

const Kind& GetKind(std::string_view name) {
  if (const Kind* kind = FindKind(name)) return *kind;
  std::vector<std::string> names;
  for (const Kind* kind : Kinds()) names.push_back(kind->name);
  // A wrongly indented next line becomes part of the value, and may hold a secret.
  Fail(ErrorCode::kNotSupported, "The kind \"{}\" is not supported. The kinds are: {}.",
       name.substr(0, name.find_first_of(" \n", name.find_first_not_of(' '))), Join(names, ", "));
}

}  // namespace tarn::service
