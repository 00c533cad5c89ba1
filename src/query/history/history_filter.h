#pragma once

#include <optional>
#include <string>

#include "query/history/query_record.h"

namespace tarn::query {

/// Which queries to list. What is empty allows all.
struct HistoryFilter {
  bool Allows(const QueryRecord& record) const;

  /// A name, in any case.
  std::string user;
  std::optional<QueryState> state;
  std::string protocol;
  /// A part of the statement, in any case.
  std::string text;
  std::string except_client;
};

}  // namespace tarn::query
