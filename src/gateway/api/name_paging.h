#pragma once

// Paging through a list that is in order of name. A token holds the last name that was given, so it
// stays good whatever changes meanwhile.

#include <cstddef>
#include <cstdint>
#include <string>

#include "gateway/api/json.h"

namespace tarn::gateway::api {

struct NamePage {
  /// Empty for the first page.
  std::string after;
  size_t size = 0;
};

/// From the parameters `pageToken` and `pageSize`.
NamePage ReadNamePage(const HttpRequest& request, int64_t largest = 1000);

/// `items` is an array of objects with a `name`, and is not empty if there are `more`.
HttpResponse ReplyWithPage(Json items, bool more);

}  // namespace tarn::gateway::api
