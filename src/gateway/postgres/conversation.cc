// The loop, simple queries and results. The extended protocol is in conversation_extended.cc.

#include "gateway/postgres/conversation.h"

#include <arrow/record_batch.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "sql/parser/splitter.h"

namespace tarn::gateway::postgres {
namespace {

/// What clients send, but for the messages of COPY and of signing in.
constexpr std::string_view kMessageTypes = "BCDEFHPQSX";
constexpr size_t kMaxWithheldBytes = size_t{64} << 10;

/// Returns how many there were.
size_t ForEachStatement(std::string_view script,
                        const std::function<void(sql::StatementText)>& visit) {
  sql::Splitter splitter(sql::PostgresDialect());
  splitter.Feed(script);
  size_t count = 0;
  while (auto statement = splitter.Next()) {
    visit(*std::move(statement));
    ++count;
  }
  auto last = splitter.Finish();
  if (!last) return count;
  visit(*std::move(last));
  return count + 1;
}

}  // namespace

Conversation::Conversation(Channel& channel, Caller& caller, std::string catalog, Settings settings)
    : channel_(channel),
      out_(channel.output()),
      caller_(caller),
      session_(caller, prepared_, out_, std::move(catalog), std::move(settings)) {}

void Conversation::Run(size_t max_message_bytes) try {
  Ready();
  for (bool was_ready = true;;) {
    const Received message = channel_.Read(kMessageTypes, max_message_bytes);
    // What has not been asked for by a Sync or a Flush may tell of INSERTs that will never commit.
    if (message.type == 'X') return out_.clear();
    if (was_ready) caller_.ForgetCancellation();
    was_ready = false;
    if (is_skipping_ && message.type != 'S') continue;
    try {
      Confirm(message.type);
      Handle(message);
    } catch (const Disconnected&) {
      throw;
    } catch (const FatalError&) {
      throw;
    } catch (const std::exception&) {
      Refuse();
    }
    text_ = "";
    offset_ = 0;
    at_hand_.reset();
    was_ready = message.type == 'S' || message.type == 'Q' || message.type == 'F';
    if (was_ready) Ready();
  }
} catch (const FatalError&) {
  Report error = ReportCurrentError();
  session_.Abort(error);
  throw FatalError(error.state, error.message);
}

void Conversation::Handle(const Received& message) {
  Fields fields(message.body);
  switch (message.type) {
    case 'Q':
      return Query(fields);
    case 'P':
      return Parse(fields);
    case 'B':
      return Bind(fields);
    case 'D':
      return Describe(fields);
    case 'E':
      return Execute(fields);
    case 'C':
      return Close(fields);
    case 'H':
      fields.RequireEnd();
      return channel_.Flush();
    case 'S':
      fields.RequireEnd();
      return session_.CommitHeld();
    default:
      Fail(ErrorCode::kNotSupported, "Function calls, as for large objects, are not supported.");
  }
}

void Conversation::Refuse() {
  waiting_.reset();
  Report error = ReportCurrentError(text_, offset_);
  session_.Abort(error);
  AppendReport(error, out_);
  is_skipping_ = true;
  // A Flush that follows is skipped, and the client may be waiting.
  channel_.Flush();
}

void Conversation::Confirm(char next_type) {
  // Drivers close statements both within a batch and at its end.
  if (waiting_ && next_type == 'C' && out_.size() - waiting_->place < kMaxWithheldBytes) return;
  if (const auto waiting = std::exchange(waiting_, std::nullopt)) {
    const bool has_ended = next_type == 'S' || next_type == 'H' || next_type == 'C';
    // An error must answer that Execute. psycopg loses its place if one answers a Sync.
    const std::string later = out_.substr(waiting->place);
    out_.resize(waiting->place);
    if (waiting->portal) {
      if (!has_ended) session_.RequireSeparateCommits();
      RunPortal(*waiting->portal, 0);
    } else if (has_ended) {
      session_.CommitHeld();
    }
    out_ += later;
  }
  channel_.FlushIfFull();
}

void Conversation::Ready() {
  session_.EndRequest();
  is_skipping_ = false;
  std::vector<Settings::Entry> settings = session_.settings().Reported();
  for (const Settings::Entry& setting : settings) {
    if (std::ranges::count(reported_, setting) > 0) continue;
    const Message status('S', out_);
    AppendString(setting.first, out_);
    AppendString(setting.second, out_);
  }
  reported_ = std::move(settings);
  {
    const Message ready('Z', out_);
    out_ += session_.status();
  }
  channel_.Flush();
}

void Conversation::Query(Fields& message) {
  const std::string_view script = message.String();
  message.RequireEnd();
  prepared_.CloseStatement("");
  prepared_.ClosePortal("");
  RequireUtf8(script, "The statement");
  text_ = script;
  const auto parse = [&](sql::StatementText statement) {
    offset_ = statement.offset;
    return ParseStatement(std::move(statement.text));
  };
  const size_t count = ForEachStatement(script, [](const sql::StatementText&) {});
  if (count == 0) AppendEmptyMessage('I', out_);
  // As in PostgreSQL, nothing runs unless all can be parsed.
  if (count > 1) ForEachStatement(script, parse);
  ForEachStatement(script, [&](sql::StatementText text) {
    const Statement statement = parse(std::move(text));
    if (statement.text.empty()) return AppendEmptyMessage('I', out_);
    Answer answer = session_.Run(statement);
    if (!answer.columns.empty()) AppendRowDescription(answer.columns, {}, out_);
    SendRows(answer, {}, 0);
    channel_.FlushIfFull();
  });
  session_.CommitHeld();
}

bool Conversation::SendRow(Answer& answer, const Formats& formats) {
  if (answer.next_row < std::ssize(answer.texts)) {
    AppendTextRow(answer.texts[answer.next_row++], out_);
    return true;
  }
  if (!answer.stream) return false;
  if (!answer.batch || answer.next_row == answer.batch->num_rows()) {
    answer.batch = caller_.Next(*answer.stream);
    answer.next_row = 0;
  }
  if (!answer.batch) {
    answer.stream.reset();
    return false;
  }
  AppendDataRow(*answer.batch, answer.next_row++, answer.columns, formats, answer.zone, out_);
  return true;
}

void Conversation::SendRows(Answer& answer, const Formats& formats, int64_t limit) {
  int64_t count = 0;
  while (!answer.columns.empty() && SendRow(answer, formats)) {
    if (++count == limit) return AppendEmptyMessage('s', out_);
    // A client that reads slowly is still there.
    if (channel_.FlushIfFull() && answer.stream) answer.stream->Touch();
  }
  Complete(answer.tag.empty() ? fmt::format("SELECT {}", count) : answer.tag);
}

void Conversation::Complete(std::string_view tag) {
  const Message complete('C', out_);
  AppendString(tag, out_);
}

}  // namespace tarn::gateway::postgres
