#include <nlohmann/json.hpp>

#include "gateway/iceberg/endpoints.h"
#include "gateway/iceberg/errors.h"
#include "gateway/iceberg/replies.h"

namespace tarn::gateway::rest {
namespace {

using service::IcebergCatalog;
using service::Namespace;

HttpResponse ListNamespaces(IcebergCatalog& catalog, const HttpRequest& request) {
  const std::string_view text = request.parameter("parent").value_or("");
  const Namespace parent = text.empty() ? Namespace() : SplitNamespace(text);
  const Listing listing = ListPage(
      request, [&](const service::Page& page) { return catalog.ListNamespaces(parent, page); });
  std::vector<Namespace> namespaces;
  for (const std::string& name : listing.names) namespaces.emplace_back(parent).push_back(name);
  return ListReply("namespaces", namespaces, listing);
}

HttpResponse Create(IcebergCatalog& catalog, const HttpRequest& request) {
  const Json body = ReadBody(request);
  const Namespace levels = NamespaceField(body);
  const auto properties = catalog.CreateNamespace(levels, OptionalProperties(body, "properties"));
  return Reply({{"namespace", levels}, {"properties", properties}});
}

HttpResponse Load(IcebergCatalog& catalog, const HttpRequest& request) {
  const Namespace levels = PathNamespace(request);
  const auto properties = catalog.LoadNamespace(levels);
  return Reply({{"namespace", levels}, {"properties", properties}});
}

HttpResponse NamespaceExists(IcebergCatalog& catalog, const HttpRequest& request) {
  catalog.LoadNamespace(PathNamespace(request));
  return NoContent();
}

HttpResponse DropNamespace(IcebergCatalog& catalog, const HttpRequest& request) {
  catalog.DropNamespace(PathNamespace(request));
  return NoContent();
}

HttpResponse Change(IcebergCatalog& catalog, const HttpRequest& request) {
  const Json body = ReadBody(request);
  const iceberg::Properties updates = OptionalProperties(body, "updates");
  const std::vector<std::string> removals = OptionalTexts(body, "removals");
  for (const std::string& key : removals) {
    if (updates.contains(key)) {
      return ErrorReply(422, "UnprocessableEntityException",
                        fmt::format("The property '{}' cannot be both set and removed.", key));
    }
  }
  const auto changes = catalog.ChangeNamespace(PathNamespace(request), updates, removals);
  return Reply(
      {{"updated", changes.updated}, {"removed", changes.removed}, {"missing", changes.missing}});
}

}  // namespace

std::vector<Endpoint> NamespaceEndpoints() {
  return {{"GET", "/namespaces", ListNamespaces},
          {"POST", "/namespaces", Create},
          {"GET", "/namespaces/{namespace}", Load},
          {"HEAD", "/namespaces/{namespace}", NamespaceExists},
          {"DELETE", "/namespaces/{namespace}", DropNamespace},
          {"POST", "/namespaces/{namespace}/properties", Change}};
}

}  // namespace tarn::gateway::rest
