// Parse, Bind, Describe, Execute and Close.

#include <algorithm>
#include <functional>
#include <utility>

#include "gateway/postgres/conversation.h"
#include "gateway/postgres/parameters.h"
#include "query/parameters.h"
#include "sql/postgres/types.h"

namespace tarn::gateway::postgres {
namespace {

using Argument = std::optional<std::string_view>;

/// A client goes on finding columns by the names that it was told. Strings are all sent alike, and
/// their length may come from a parameter.
size_t HashOfColumns(const std::vector<sql::Field>& columns) {
  std::string text;
  for (const sql::Field& column : columns) {
    AppendString(column.name, text);
    AppendInt32(
        column.type.is(sql::TypeKind::kString) ? sql::oid::kText : sql::PostgresOid(column.type),
        text);
  }
  return std::hash<std::string>()(text);
}

/// Whether Describe or Close is about a statement, and not a portal.
bool TakeIsStatement(Fields& message) {
  const char kind = message.Byte();
  if (kind != 'S' && kind != 'P') message.Refuse("it is for neither a statement nor a portal");
  return kind == 'S';
}

std::vector<Argument> TakeArguments(Fields& message) {
  std::vector<Argument> arguments(message.Count());
  for (Argument& argument : arguments) {
    const int32_t size = message.Int32();
    if (size != -1) argument = message.Bytes(static_cast<uint32_t>(size));
  }
  return arguments;
}

/// Leaves out those that the text does not mention.
void ReadArguments(const std::vector<Argument>& arguments, const Formats& formats,
                   const TimeZone& zone, Portal& portal) {
  const PreparedStatement& prepared = *portal.source;
  ParameterReader reader(zone);
  for (size_t i = 0; i < prepared.statement.places.size(); ++i) {
    const uint32_t oid = prepared.declared[i];
    try {
      portal.values.positional.push_back(
          oid != 0 ? reader.Read(arguments[i], formats.is_binary(i), oid)
                   : reader.ReadAs(arguments[i], formats.is_binary(i),
                                   prepared.inferred ? prepared.inferred->at(i) : sql::DataType()));
    } catch (const Error&) {
      const Report report = ReportCurrentError();
      throw StateError(report.state, fmt::format("Parameter ${}: {}", i + 1, report.message));
    }
  }
  portal.bytes = reader.bytes();
}

}  // namespace

void Conversation::Parse(Fields& message) {
  const std::string_view name = message.String();
  const std::string_view text = message.String();
  auto prepared = std::make_shared<PreparedStatement>();
  prepared->declared.resize(message.Count());
  for (uint32_t& oid : prepared->declared) oid = message.Int32();
  message.RequireEnd();

  if (name.empty()) prepared_.CloseStatement(name);
  RequireUtf8(text, "The statement");
  text_ = text;
  prepared->statement = ParseStatement(std::string(text));
  session_.RequireUsable(prepared->statement);
  for (uint32_t& oid : prepared->declared) {
    if (oid == sql::oid::kUnknown) oid = 0;
    // Fails if there is none.
    if (oid != 0) TypeOfParameter(oid);
  }
  const size_t count = std::max(prepared->declared.size(), prepared->statement.places.size());
  if (count > UINT16_MAX) {
    Fail(ErrorCode::kLimitExceeded, "A statement may have {} parameters.", UINT16_MAX);
  }
  prepared->declared.resize(count);
  prepared_.AddStatement(name, std::move(prepared));
  AppendEmptyMessage('1', out_);
}

void Conversation::Bind(Fields& message) {
  const std::string_view name = message.String();
  const std::string_view statement_name = message.String();
  const Formats formats(message);
  const std::vector<Argument> arguments = TakeArguments(message);
  auto portal = std::make_shared<Portal>();
  portal->formats = Formats(message);
  message.RequireEnd();

  at_hand_ = portal->source = prepared_.statement(statement_name);
  PreparedStatement& prepared = *portal->source;
  session_.RequireUsable(prepared.statement);
  if (arguments.size() != prepared.declared.size()) {
    throw StateError(sqlstate::kProtocolViolation,
                     fmt::format("Bind gives {} parameters, but the statement takes {}.",
                                 arguments.size(), prepared.declared.size()));
  }
  formats.Check(arguments.size(), "parameters");
  for (size_t i = 0; i < prepared.statement.places.size() && !prepared.inferred; ++i) {
    if (prepared.declared[i] == 0 && arguments[i]) DescribeStatement(prepared);
  }
  ReadArguments(arguments, formats, session_.settings().time_zone(), *portal);
  prepared_.AddPortal(name, std::move(portal));
  AppendEmptyMessage('2', out_);
}

query::Description Conversation::DescribeStatement(PreparedStatement& prepared) {
  const Statement& statement = prepared.statement;
  if (statement.command) return {.columns = ColumnsOf(*statement.command)};
  if (!statement.may_read() && statement.places.empty()) return {};
  sql::ParameterValues known;
  for (size_t i = 0; i < statement.places.size(); ++i) {
    const bool is_open = prepared.declared[i] == 0 || statement.places[i].is_integral();
    known.positional.push_back(
        is_open ? nullptr : query::ParameterValue(TypeOfParameter(prepared.declared[i]), {}));
  }
  text_ = statement.text;
  query::Description description = session_.Describe(statement, std::move(known));
  // A client that was told the types goes on sending those.
  if (!prepared.inferred) prepared.inferred = description.parameters;
  return description;
}

void Conversation::Describe(Fields& message) {
  const bool is_statement = TakeIsStatement(message);
  const std::string_view name = message.String();
  message.RequireEnd();
  if (!is_statement) {
    const std::shared_ptr<Portal> portal = prepared_.portal(name);
    const Statement& statement = portal->source->statement;
    at_hand_ = portal->source;
    text_ = statement.text;
    std::vector<sql::Field> columns;
    if (statement.command) {
      columns = ColumnsOf(*statement.command);
    } else if (statement.kind.is_read()) {
      // A read changes nothing, so it may as well start. Then it is bound only once.
      if (!portal->answer) Start(*portal);
      columns = portal->answer->columns;
    } else if (statement.may_read()) {
      columns = session_.Describe(statement, portal->values).columns;
    }
    return SendColumns(*portal->source, columns, portal->formats);
  }

  const std::shared_ptr<PreparedStatement> prepared = prepared_.statement(name);
  at_hand_ = prepared;
  session_.RequireUsable(prepared->statement);
  const query::Description description = DescribeStatement(*prepared);
  {
    const Message parameters('t', out_);
    AppendInt16(static_cast<int>(prepared->declared.size()), out_);
    for (size_t i = 0; i < prepared->declared.size(); ++i) {
      const bool is_used = i < prepared->statement.places.size();
      const uint32_t oid = prepared->declared[i];
      AppendInt32(
          oid != 0 ? oid : sql::PostgresOid(is_used ? prepared->inferred->at(i) : sql::DataType()),
          out_);
    }
  }
  SendColumns(*prepared, description.columns, {});
}

void Conversation::SendColumns(PreparedStatement& prepared, const std::vector<sql::Field>& columns,
                               const Formats& formats) {
  if (columns.empty()) {
    AppendEmptyMessage('n', out_);
  } else {
    formats.Check(columns.size(), "columns");
    AppendRowDescription(columns, formats, out_);
  }
  prepared.described = HashOfColumns(columns);
}

void Conversation::Start(Portal& portal) {
  Answer answer = session_.Run(portal.source->statement, portal.values);
  // Describe could not tell of a procedure's rows, as it must not run it.
  if (answer.stream && !answer.tag.empty()) answer = {.tag = std::move(answer.tag)};
  if (!answer.columns.empty()) portal.formats.Check(answer.columns.size(), "columns");
  portal.answer = std::move(answer);
}

void Conversation::Execute(Fields& message) {
  const std::string_view name = message.String();
  const int64_t limit = std::max(message.Int32(), 0);
  message.RequireEnd();
  const std::shared_ptr<Portal> portal = prepared_.portal(name);
  const Statement& statement = portal->source->statement;
  at_hand_ = portal->source;
  text_ = statement.text;
  session_.RequireUsable(statement);
  if (statement.text.empty()) return AppendEmptyMessage('I', out_);
  if (portal->answer && portal->answer->columns.empty()) {
    throw StateError(sqlstate::kPortalNotReady,
                     fmt::format("The portal \"{}\" has run already.", name));
  }
  if (statement.inserted_rows > 0 && session_.status() == 'I') {
    portal->answer = {.tag = session_.Hold(statement, std::move(portal->values), portal->bytes)};
    waiting_ = Waiting{.place = out_.size()};
    return Complete(portal->answer->tag);
  }
  // Once a write has committed, it is too late to refuse the batch that it starts.
  if (session_.status() == 'I' && !portal->answer &&
      session_.KindOf(statement, portal->values).effect == query::StatementKind::Effect::kWrite) {
    waiting_ = Waiting{out_.size(), portal};
    return;
  }
  try {
    RunPortal(*portal, limit);
  } catch (...) {
    prepared_.ClosePortal(name);
    throw;
  }
}

void Conversation::RunPortal(Portal& portal, int64_t limit) {
  at_hand_ = portal.source;
  text_ = portal.source->statement.text;
  if (portal.answer) {
    caller_.Begin(session_.settings().statement_timeout());
  } else {
    Start(portal);
    const auto& described = portal.source->described;
    if (described && *described != HashOfColumns(portal.answer->columns)) throw StaleDescription();
  }
  SendRows(*portal.answer, portal.formats, limit);
}

void Conversation::Close(Fields& message) {
  const bool is_statement = TakeIsStatement(message);
  const std::string_view name = message.String();
  message.RequireEnd();
  if (is_statement) {
    prepared_.CloseStatement(name);
  } else {
    prepared_.ClosePortal(name);
  }
  AppendEmptyMessage('3', out_);
}

}  // namespace tarn::gateway::postgres
