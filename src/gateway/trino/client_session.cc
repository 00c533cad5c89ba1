#include "gateway/trino/client_session.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "gateway/trino/header_text.h"
#include "query/saved_session.h"
#include "query/session_properties.h"
#include "sql/runtime/trino_text.h"

namespace tarn::gateway::trino {
namespace {

/// Trino has no temporary views, so they travel as a property.
constexpr std::string_view kViewsProperty = "tarn_temporary_views";
constexpr size_t kMaxUnpackedBytes = size_t{4} << 20;
constexpr size_t kPreparedOverheadBytes = 256;
constexpr size_t kLongestPlainStatement = 2048;
/// Python reads no line above 64 KiB.
constexpr size_t kMaxReplyHeaderBytes = 65'000;

std::string HeaderText(const HttpRequest& request, std::string_view name) {
  const std::string_view value = request.header(AsciiLower(name)).value_or("");
  if (FindInvalidUtf8(value) != std::string_view::npos) {
    Fail(ErrorCode::kInvalidArgument, "The header {} is not UTF-8 text.", name);
  }
  return std::string(value);
}

/// Empty if there are none.
std::string ViewsText(const query::SessionState& state) {
  if (state.temporary_views.empty()) return {};
  return query::SaveSession({.temporary_views = state.temporary_views}).state;
}

void RefuseRoles(const HttpRequest& request) {
  for (const auto& entry : ReadEntries(request, "X-Trino-Role")) {
    if (entry.second == "ALL") continue;
    Fail(ErrorCode::kNotSupported, "Roles are not supported: a user has the rights of all groups.");
  }
}

}  // namespace

ClientSession::ClientSession(const HttpRequest& request)
    : state_(query::RestoreSession({.catalog = HeaderText(request, "X-Trino-Catalog"),
                                    .database = HeaderText(request, "X-Trino-Schema")})),
      source_(query::ClientLabel(request.header("x-trino-source").value_or(""))) {
  RefuseRoles(request);
  if (const std::string zone = HeaderText(request, "X-Trino-Time-Zone"); !zone.empty()) {
    state_.environment.time_zone = sql::runtime::GetTrinoZone(zone).name();
  }
  state_.local_time_zone = state_.environment.time_zone;

  size_t room = kMaxUnpackedBytes;
  for (const auto& [name, value] : ReadEntries(request, "X-Trino-Session")) {
    if (name == kViewsProperty) {
      state_.temporary_views =
          query::RestoreSession({.state = Unpack(value, room)}).temporary_views;
      continue;
    }
    const query::SessionProperty& property = query::FindSessionProperty(name);
    // Under two names, the client could not be told to forget it.
    if (property.name != name) {
      Fail(ErrorCode::kInvalidArgument, "Give the session property {} as {}.", name, property.name);
    }
    property.set(state_, name, value);
  }
  for (auto& [name, text] : ReadEntries(request, "X-Trino-Prepared-Statement")) {
    const std::string folded = FoldName(name);
    state_.prepared_statements[folded] = IsPacked(text) ? Unpack(text, room) : std::move(text);
    spellings_[folded] = std::move(name);
  }

  bytes_ = kMaxUnpackedBytes - room;
  for (const auto& header : request.headers) bytes_ += header.second.size();
  bytes_ += spellings_.size() * kPreparedOverheadBytes;

  const std::string transaction = HeaderText(request, "X-Trino-Transaction-Id");
  takes_transactions_ = !transaction.empty();
  if (AsciiUpper(transaction) != "NONE") state_.transaction = transaction;
  takes_precision_ = std::ranges::any_of(request.headers, [](const auto& header) {
    return header.first == "x-trino-client-capabilities" &&
           header.second.find("PARAMETRIC_DATETIME") != std::string::npos;
  });
}

HttpFields ClientSession::ChangesAfter(const query::Heading& heading) const {
  const query::SessionState& next = heading.session;
  HttpFields changes;
  if (heading.kind.name == "USE") {
    changes.emplace_back("X-Trino-Set-Catalog", next.environment.catalog);
    changes.emplace_back("X-Trino-Set-Schema", next.environment.database);
  }
  AddPropertyChanges(next, changes);
  AddPreparedChanges(next, changes);
  if (next.transaction != state_.transaction) {
    changes.push_back(
        next.transaction.empty()
            ? HttpFields::value_type("X-Trino-Clear-Transaction-Id", "true")
            : HttpFields::value_type("X-Trino-Started-Transaction-Id", next.transaction));
  }
  for (const auto& change : changes) {
    if (change.second.size() <= kMaxReplyHeaderBytes) continue;
    Fail(ErrorCode::kLimitExceeded,
         "This is too long for the client to keep in its session. Use EXECUTE IMMEDIATE (in JDBC, "
         "explicitPrepare=false) in place of PREPARE, or a stored view in place of a temporary "
         "one.");
  }
  return changes;
}

void ClientSession::AddPropertyChanges(const query::SessionState& next, HttpFields& changes) const {
  const auto add = [&](std::string_view name, const std::string& value) {
    if (value.empty()) {
      changes.emplace_back("X-Trino-Clear-Session", name);
    } else {
      changes.emplace_back("X-Trino-Set-Session", fmt::format("{}={}", name, FormEncode(value)));
    }
  };
  for (const query::SessionProperty& property : query::SessionProperties()) {
    const std::string value = property.get(next);
    if (value != property.get(state_)) add(property.name, value);
  }
  if (const std::string views = ViewsText(next); views != ViewsText(state_)) {
    add(kViewsProperty, views.empty() ? "" : Pack(views));
  }
}

void ClientSession::AddPreparedChanges(const query::SessionState& next, HttpFields& changes) const {
  for (const auto& [name, spelling] : spellings_) {
    if (next.prepared_statements.contains(name)) continue;
    changes.emplace_back("X-Trino-Deallocated-Prepare", FormEncode(spelling));
  }
  for (const auto& [name, text] : next.prepared_statements) {
    const auto before = state_.prepared_statements.find(name);
    const bool is_new = before == state_.prepared_statements.end();
    if (!is_new && before->second == text) continue;
    // A NUL is taken in a statement, but not in a header.
    const bool is_plain =
        text.size() <= kLongestPlainStatement && text.find('\0') == std::string::npos;
    changes.emplace_back("X-Trino-Added-Prepare", FormEncode(is_new ? name : spellings_.at(name)) +
                                                      '=' +
                                                      (is_plain ? FormEncode(text) : Pack(text)));
  }
}

}  // namespace tarn::gateway::trino
