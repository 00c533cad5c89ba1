#include "gateway/api/name_paging.h"

#include <nlohmann/json.hpp>

#include <charconv>
#include <utility>

#include "base/text.h"

namespace tarn::gateway::api {

NamePage ReadNamePage(const HttpRequest& request, int64_t largest) {
  NamePage page{
      .size = static_cast<size_t>(IntegerParameter(request, "pageSize", 1, largest).value_or(100))};
  const std::string_view token = request.parameter("pageToken").value_or("");
  for (size_t i = 0; i + 2 <= token.size(); i += 2) {
    unsigned char byte = 0;
    std::from_chars(token.data() + i, token.data() + i + 2, byte, 16);
    if (byte != 0) page.after += static_cast<char>(byte);
  }
  if (Hex(page.after) != token || FindInvalidUtf8(page.after) != std::string::npos) {
    Fail(ErrorCode::kInvalidArgument,
         "The pageToken is not one of this list. Give the nextPageToken of the last page.");
  }
  return page;
}

HttpResponse ReplyWithPage(Json items, bool more) {
  const Json next = more ? Json(Hex(items.back().at("name").get<std::string>())) : Json();
  return Reply({{"items", std::move(items)}, {"nextPageToken", next}});
}

}  // namespace tarn::gateway::api
