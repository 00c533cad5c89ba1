#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gateway/postgres/caller.h"
#include "gateway/postgres/channel.h"
#include "gateway/postgres/prepared.h"
#include "gateway/postgres/session.h"
#include "gateway/postgres/wire.h"

namespace tarn::gateway::postgres {

/// The messages of a client that has signed in: simple queries, and the extended protocol.
class Conversation {
 public:
  /// The references must outlive it.
  Conversation(Channel& channel, Caller& caller, std::string catalog, Settings settings);

  /// Returns when the client says goodbye. Otherwise throws `FatalError` or `Disconnected`.
  void Run(size_t max_message_bytes);

 private:
  void Handle(const Received& message);
  void Query(Fields& message);
  /// Commits the write that waits, if the next message shows that its batch has ended.
  void Confirm(char next_type);
  void Ready();
  /// Call while handling an exception.
  void Refuse();

  // The extended protocol.
  void Parse(Fields& message);
  void Bind(Fields& message);
  void Describe(Fields& message);
  void Execute(Fields& message);
  void Close(Fields& message);

  /// Also infers the types that the client has left open.
  query::Description DescribeStatement(PreparedStatement& prepared);
  void SendColumns(PreparedStatement& prepared, const std::vector<sql::Field>& columns,
                   const Formats& formats);
  void Start(Portal& portal);
  void RunPortal(Portal& portal, int64_t limit);
  /// Up to `limit` rows, or all for 0, and then what ends them.
  void SendRows(Answer& answer, const Formats& formats, int64_t limit);
  bool SendRow(Answer& answer, const Formats& formats);
  void Complete(std::string_view tag);

  Channel& channel_;
  std::string& out_;
  Caller& caller_;
  Prepared prepared_;
  Session session_;
  std::vector<Settings::Entry> reported_;
  /// After an error in the extended protocol, until Sync.
  bool is_skipping_ = false;

  /// The last Execute, if its write waits to see what follows it.
  struct Waiting {
    /// Where its answer starts in `out_`.
    size_t place = 0;
    /// Null for an INSERT that the session holds back, whose answer is there already.
    std::shared_ptr<Portal> portal;
  };
  std::optional<Waiting> waiting_;

  /// What the position of an error counts in, while a message is handled.
  std::shared_ptr<const PreparedStatement> at_hand_;
  std::string_view text_;
  size_t offset_ = 0;
};

}  // namespace tarn::gateway::postgres
