#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gateway/http/message.h"

namespace tarn::gateway::trino {

/// One reply about a statement. What is empty is left out.
struct Page {
  HttpResponse ToResponse() const;

  std::string id;
  /// Like "https://lake.example.com".
  std::string origin;
  /// The path and query of the next page. Empty in the last.
  std::string next;

  // JSON. `rows` lacks the brackets around them all.
  std::string columns;
  std::string rows;
  std::string error;

  std::string_view update_type;
  std::optional<int64_t> update_count;
  HttpFields session_changes;

  bool is_queued = false;
  /// From 0 to 1.
  double progress = 0;
  int64_t elapsed_millis = 0;
  /// In this page and those before it.
  int64_t rows_given = 0;
};

/// The scheme and the host under which the client knows this server. Fails with `kInvalidArgument`.
std::string OriginOf(const HttpRequest& request);

}  // namespace tarn::gateway::trino
