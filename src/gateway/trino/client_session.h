#pragma once

#include <map>
#include <string>

#include "gateway/http/message.h"
#include "query/history/query_stream.h"
#include "query/session_state.h"

namespace tarn::gateway::trino {

/// The session that a client keeps, and sends in the headers of each statement.
class ClientSession {
 public:
  /// Trusts nothing in the headers, and fails for what is malformed or not supported.
  explicit ClientSession(const HttpRequest& request);

  const query::SessionState& state() const { return state_; }
  /// What the client calls itself. May be empty.
  const std::string& source() const { return source_; }
  /// Whether it takes times with other than three digits of a second.
  bool takes_precision() const { return takes_precision_; }
  bool takes_transactions() const { return takes_transactions_; }

  /// Roughly what it holds in memory, which may be far more than the headers took.
  size_t bytes() const { return bytes_; }

  /// The headers that bring the client's session to where a statement has left it. Fails with
  /// `kLimitExceeded` if one would be too long for clients.
  HttpFields ChangesAfter(const query::Heading& heading) const;

 private:
  void AddPropertyChanges(const query::SessionState& next, HttpFields& changes) const;
  void AddPreparedChanges(const query::SessionState& next, HttpFields& changes) const;

  query::SessionState state_;
  std::string source_;
  /// How the client spells the names of its prepared statements, by their folded names.
  std::map<std::string, std::string> spellings_;
  size_t bytes_ = 0;
  bool takes_precision_ = false;
  bool takes_transactions_ = false;
};

}  // namespace tarn::gateway::trino
