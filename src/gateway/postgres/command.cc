#include "gateway/postgres/command.h"

#include <algorithm>

#include "base/text.h"
#include "gateway/postgres/settings.h"
#include "sql/parser/cursor.h"
#include "sql/parser/grammar.h"

namespace tarn::gateway::postgres {
namespace {

using sql::parser::Cursor;
using sql::parser::TokenKind;
using Action = Command::Action;

/// Without quotes, it is in lower case.
std::string TakeName(Cursor& in) {
  if (!in.Peek().is_name() || in.Peek().text == "\"\"") in.Expected("a name");
  const sql::parser::Token& token = in.Take();
  return token.kind == TokenKind::kWord ? AsciiLower(token.text) : NameOf(token);
}

std::string TakeSettingName(Cursor& in) {
  if (in.Accept("TIME ZONE")) return "TimeZone";
  if (in.Accept("TRANSACTION ISOLATION LEVEL")) return "transaction_isolation";
  if (in.Accept("SESSION AUTHORIZATION")) return "session_authorization";
  std::string name = TakeName(in);
  while (in.Accept(".")) name += "." + TakeName(in);
  return name;
}

/// The items of a list are joined by commas, and are quoted if they `are_names`.
std::optional<std::string> TakeValue(Cursor& in, bool are_names) {
  if (in.Accept("DEFAULT")) return std::nullopt;
  std::vector<std::string> items;
  do {
    std::string item = in.AtAny({"-", "+"}) ? std::string(in.Take().text) : "";
    if (in.Peek().kind == TokenKind::kNumber) {
      item += in.Take().text;
    } else if (item.empty() && in.Peek().kind == TokenKind::kString) {
      item = sql::parser::ParseString(in);
    } else if (item.empty() && in.Peek().is_name()) {
      item = NameOf(in.Take());
    } else {
      in.Expected("a value");
    }
    items.push_back(are_names && !item.empty() ? in.dialect().QuoteName(item) : item);
  } while (in.Accept(","));
  return Join(items, ", ");
}

std::vector<Command::Assignment> TakeCharacteristics(Cursor& in) {
  std::vector<Command::Assignment> modes;
  do {
    if (in.Accept("ISOLATION LEVEL")) {
      std::string level = TakeName(in);
      if (level != "serializable") level += " " + TakeName(in);
      modes.push_back({"default_transaction_isolation", level});
    } else if (in.AtAny({"READ ONLY", "READ WRITE"})) {
      in.Take();
      modes.push_back({"default_transaction_read_only", in.Take().Is("ONLY") ? "on" : "off"});
    } else if (!in.AcceptAny({"DEFERRABLE", "NOT DEFERRABLE"})) {
      in.Expected("ISOLATION LEVEL, READ ONLY or READ WRITE");
    }
  } while (in.Accept(",") || !in.AtEnd());
  return modes;
}

std::optional<Command> TakeSet(Cursor& in) {
  Command set{Action::kSet, "SET"};
  if (in.Accept("SESSION CHARACTERISTICS AS TRANSACTION")) {
    set.assignments = TakeCharacteristics(in);
    return set;
  }
  if (in.AtAny({"TRANSACTION", "CATALOG", "ROLE", "SESSION AUTHORIZATION", "TIME ZONE INTERVAL"})) {
    return std::nullopt;
  }
  const bool may_be_trinos = in.Accept("SESSION");
  set.is_local = !may_be_trinos && in.Accept("LOCAL");
  if (in.Accept("TIME ZONE")) {
    set.assignments = {{"TimeZone", in.Accept("LOCAL") ? std::nullopt : TakeValue(in, false)}};
  } else if (in.Accept("SCHEMA")) {
    set.assignments = {{"search_path", TakeValue(in, true)}};
  } else if (in.Accept("NAMES")) {
    set.assignments = {{"client_encoding", TakeValue(in, false)}};
  } else {
    const std::string name = TakeSettingName(in);
    if (may_be_trinos && !Settings::FindName(name)) return std::nullopt;
    if (!in.AcceptAny({"=", "TO"})) in.Expected("'=' or TO");
    set.assignments = {{name, TakeValue(in, name == "search_path")}};
  }
  return set;
}

std::optional<Command> TakeShow(Cursor& in) {
  if (in.AtEnd(1) && in.Accept("ALL")) return Command{Action::kShow, "SHOW"};
  const bool is_one_name = in.AtEnd(1) || in.At(".", 1);
  const bool is_listing = in.AtAny({"CATALOGS", "DATABASES", "FUNCTIONS", "GRANTS", "NAMESPACES",
                                    "ROLES", "SCHEMAS", "SESSION", "TABLES", "VIEWS"});
  if ((is_listing || !is_one_name) &&
      !in.AtAny({"TIME ZONE", "TRANSACTION ISOLATION LEVEL", "SESSION AUTHORIZATION"})) {
    return std::nullopt;
  }
  return Command{Action::kShow, "SHOW", TakeSettingName(in)};
}

Command TakeDiscard(Cursor& in) {
  if (in.Accept("ALL")) return {Action::kDiscardAll, "DISCARD ALL"};
  if (in.AcceptAny({"TEMP", "TEMPORARY"})) return {Action::kDiscardTemporary, "DISCARD TEMP"};
  if (in.Accept("PLANS")) return {Action::kNothing, "DISCARD PLANS"};
  if (!in.Accept("SEQUENCES")) in.Expected("ALL, PLANS, SEQUENCES or TEMP");
  return {Action::kNothing, "DISCARD SEQUENCES"};
}

void RefuseCopyOverTheWire(Cursor& in) {
  for (; !in.AtEnd(); in.Take()) in.Refuse({"FROM STDIN", "TO STDOUT"}, "COPY");
}

std::optional<Command> TakeCommand(Cursor& in) {
  if (in.Accept("SET")) return TakeSet(in);
  if (in.Accept("SHOW")) return TakeShow(in);
  if (in.Accept("DISCARD")) return TakeDiscard(in);
  if (in.Accept("RESET")) {
    if (in.At("SESSION") && !in.At("AUTHORIZATION", 1)) return std::nullopt;
    return Command{Action::kReset, "RESET", in.Accept("ALL") ? "" : TakeSettingName(in)};
  }
  if (in.Accept("DEALLOCATE")) {
    if (!in.AtEnd(1)) in.Accept("PREPARE");
    if (in.Accept("ALL")) return Command{Action::kDeallocate, "DEALLOCATE ALL"};
    return Command{Action::kDeallocate, "DEALLOCATE", TakeName(in)};
  }
  if (in.Accept("CLOSE ALL")) return Command{Action::kCloseAll, "CLOSE CURSOR ALL"};
  if (in.Accept("UNLISTEN *")) return Command{Action::kNothing, "UNLISTEN"};
  in.Refuse({"CLOSE", "DECLARE", "FETCH", "LISTEN", "MOVE", "NOTIFY", "UNLISTEN"}, "The statement");
  RefuseCopyOverTheWire(in);
  return std::nullopt;
}

}  // namespace

std::optional<Command> ParseCommand(std::string_view text) {
  std::string_view rest = text;
  const sql::parser::Token first = sql::parser::TakeToken(rest, sql::PostgresDialect());
  const auto starts = {"CLOSE", "COPY",   "DEALLOCATE", "DECLARE", "DISCARD", "FETCH",   "LISTEN",
                       "MOVE",  "NOTIFY", "RESET",      "SET",     "SHOW",    "UNLISTEN"};
  // Cutting a long statement into tokens is left to its parser.
  if (std::ranges::none_of(starts, [&](const char* word) { return first.Is(word); })) {
    return std::nullopt;
  }
  Cursor in(text, sql::PostgresDialect());
  std::optional<Command> command = TakeCommand(in);
  if (command && !in.AtEnd()) in.Expected("the end of the statement");
  return command;
}

std::vector<sql::Field> ColumnsOf(const Command& command) {
  constexpr sql::TypeKind kText = sql::TypeKind::kString;
  if (command.action != Action::kShow) return {};
  if (command.name.empty()) return {{"name", kText}, {"setting", kText}, {"description", kText}};
  return {{std::string(Settings::FindName(command.name).value_or(command.name)), kText}};
}

}  // namespace tarn::gateway::postgres
