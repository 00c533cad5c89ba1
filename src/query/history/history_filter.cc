#include "query/history/history_filter.h"

#include "base/text.h"

namespace tarn::query {

bool HistoryFilter::Allows(const QueryRecord& record) const {
  return (user.empty() || SameName(user, record.user)) && (!state || record.state == *state) &&
         (protocol.empty() || record.protocol == protocol) &&
         (except_client.empty() || record.client != ClientLabel(except_client)) &&
         (text.empty() || FoldName(record.sql).find(FoldName(text)) != std::string::npos);
}

}  // namespace tarn::query
