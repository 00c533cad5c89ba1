#include "service/resources/own_domains.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "access/policy/documents.h"
#include "base/error.h"
#include "base/field_error.h"
#include "base/text.h"
#include "service/resources/document.h"
#include "service/resources/kind.h"

namespace tarn::service {
namespace {

/// Nobody is in a domain that cannot be read.
access::Domain ReadOrEmpty(const metastore::Resource& resource) {
  try {
    return access::ReadDomain(resource);
  } catch (const Error&) {
    return {};
  }
}

bool Owns(const access::Principal& user, const metastore::Resource& domain) {
  return ReadOrEmpty(domain).owners.Includes(access::Subjects::Of(user));
}

}  // namespace

std::vector<metastore::Resource> OwnDomains(metastore::ResourceStore& store,
                                            const access::Principal& user, std::string_view after) {
  const access::Subjects subjects = access::Subjects::Of(user);
  std::vector<metastore::Resource> domains = store.List(access::kDomainKind, after, INT32_MAX);
  std::erase_if(domains, [&](const metastore::Resource& domain) {
    return !ReadOrEmpty(domain).HasMember(subjects);
  });
  return domains;
}

metastore::Resource LoadOwnDomain(metastore::ResourceStore& store, const access::Principal& user,
                                  std::string_view name) {
  std::vector<metastore::Resource> domains = OwnDomains(store, user);
  for (metastore::Resource& domain : domains) {
    if (SameName(domain.name, name)) return std::move(domain);
  }
  Fail(ErrorCode::kResourceNotFound, "{} {} does not exist.{}", access::kDomainKind, name,
       DidYouMean(name, metastore::Names(domains)));
}

bool OwnsADomain(metastore::ResourceStore& store, const access::Principal& user) {
  return std::ranges::any_of(store.List(access::kDomainKind),
                             [&](const metastore::Resource& domain) { return Owns(user, domain); });
}

void RequireOwner(const access::Principal& user, std::string_view kind, std::string_view name,
                  const std::optional<metastore::Resource>& stored) {
  if (kind != access::kDomainKind) {
    Fail(ErrorCode::kPermissionDenied, "Only an admin may change a {}, and {} is not one.", kind,
         user.name);
  }
  if (stored && Owns(user, *stored)) return;
  Fail(ErrorCode::kPermissionDenied,
       "Only an admin or an owner may change the domain {}, and {} is neither.", name, user.name);
}

void RequireOnlyMembersChange(const access::Principal& user, const metastore::Resource& stored,
                              const metastore::Resource& next) {
  const nlohmann::ordered_json was = StoredDocument(stored);
  const nlohmann::ordered_json is = StoredDocument(next);
  const nlohmann::ordered_json none;
  for (const Field& field : DomainKind().fields) {
    const std::string& name = field.name;
    if (name == "members" || was.value(name, none) == is.value(name, none)) continue;
    FailInField(
        name, ErrorCode::kPermissionDenied,
        "Only an admin may change the field {} of a domain, and {} is not one. An owner may "
        "change its members: give the rest as it is stored.",
        name, user.name);
  }
}

}  // namespace tarn::service
