#include "gateway/postgres/settings.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "base/calendar.h"
#include "base/display.h"
#include "base/text.h"
#include "gateway/postgres/errors.h"
#include "sql/dialect.h"
#include "sql/parser/lexer.h"
#include "sql/postgres/settings.h"
#include "sql/runtime/value_text.h"

namespace tarn::gateway::postgres {
namespace {

/// Gives a value in its one spelling, or nothing if it is not among those that the setting takes.
using Normaliser = std::optional<std::string> (*)(std::string_view value);

struct Definition {
  std::string_view name;
  std::string_view initial;
  /// Null if only the initial value is taken.
  Normaliser normalise = nullptr;
  std::string_view takes;
};

constexpr size_t kMaxValueBytes = 1024;
constexpr std::string_view kDefaultPrefix = "default_";

std::optional<std::string> AnyText(std::string_view value) { return Printable(value); }

std::optional<std::string> OneOf(std::string_view value,
                                 std::initializer_list<std::string_view> words) {
  std::string word = AsciiLower(value);
  return std::ranges::count(words, word) > 0 ? std::optional(std::move(word)) : std::nullopt;
}

std::optional<std::string> OnOrOff(std::string_view value) {
  if (auto word = OneOf(value, {"on", "off"})) return word;
  const auto truth = sql::runtime::ParseBoolean(value);
  return truth ? std::optional<std::string>(*truth ? "on" : "off") : std::nullopt;
}

std::optional<std::string> OnlyOn(std::string_view value) {
  return OneOf(OnOrOff(value).value_or(""), {"on"});
}

std::optional<std::string> Encoding(std::string_view value) {
  if (OneOf(value, {"utf8", "utf-8", "'utf-8'", "unicode"})) return "UTF8";
  // It means that the client wants no conversion.
  if (OneOf(value, {"sql_ascii"})) return "SQL_ASCII";
  return std::nullopt;
}

/// The order of day and month is only for reading dates that Tarn does not take.
std::optional<std::string> DateStyle(std::string_view value) {
  std::string words(value);
  std::erase_if(words, [](char c) { return c == ' ' || c == ','; });
  if (!OneOf(words, {"iso", "isomdy", "isodmy", "isoymd"})) return std::nullopt;
  return "ISO, " + (words.size() > 3 ? AsciiUpper(words.substr(3)) : "MDY");
}

std::optional<std::string> FloatDigits(std::string_view value) {
  return OneOf(value, {"0", "1", "2", "3"});
}

std::optional<std::string> IsolationLevel(std::string_view value) {
  return OneOf(value, {"read uncommitted", "read committed", "repeatable read"});
}

std::optional<std::string> MessageLevel(std::string_view value) {
  return OneOf(value, {"debug5", "debug4", "debug3", "debug2", "debug1", "debug", "log", "info",
                       "notice", "warning", "error"});
}

std::optional<int64_t> Millis(std::string_view value) {
  constexpr std::array<std::pair<std::string_view, int64_t>, 6> kUnits = {
      {{"", 1}, {"ms", 1}, {"s", 1000}, {"min", 60'000}, {"h", 3'600'000}, {"d", 86'400'000}}};
  uint32_t count = 0;
  const auto [end, failure] = std::from_chars(value.data(), value.data() + value.size(), count);
  if (failure != std::errc()) return std::nullopt;
  for (const auto& [unit, size] : kUnits) {
    if (unit != sql::runtime::TrimBlanks(value.substr(end - value.data()))) continue;
    if (count * size <= std::numeric_limits<int32_t>::max()) return count * size;
  }
  return std::nullopt;
}

std::optional<std::string> Timeout(std::string_view value) {
  const auto millis = Millis(value);
  if (!millis) return std::nullopt;
  if (*millis == 0) return "0";
  return *millis % 1000 == 0 ? fmt::format("{}s", *millis / 1000) : fmt::format("{}ms", *millis);
}

/// The first database on the path. Tarn has one current database, and always sees pg_catalog.
std::optional<std::string> FirstDatabase(std::string_view path) {
  std::string first;
  for (bool expects_name = true;; expects_name = !expects_name) {
    const auto token = sql::parser::TakeToken(path, sql::PostgresDialect());
    if (token.kind == sql::parser::TokenKind::kEnd) break;
    if (expects_name ? !token.is_name() : !token.Is(",")) return std::nullopt;
    const std::string name = expects_name ? sql::parser::NameOf(token) : "";
    if (name != "$user" && (first.empty() || (SameName(first, "pg_catalog") && !name.empty()))) {
      first = name;
    }
  }
  return first.empty() ? "default" : first;
}

std::optional<std::string> SearchPath(std::string_view value) {
  const auto database = FirstDatabase(value);
  return database ? std::optional(sql::PostgresDialect().QuoteName(*database)) : std::nullopt;
}

/// After GMT or UTC, PostgreSQL counts hours westwards, as POSIX does. Drivers rely on that.
std::optional<TimeZone> FindZone(std::string_view value) {
  std::string name(value);
  const std::string prefix = AsciiUpper(value.substr(0, 3));
  if (prefix == "GMT" || prefix == "UTC") {
    name.erase(0, 3);
    if (name.empty()) return TimeZone();
    if (name[0] != '+' && name[0] != '-') name.insert(0, "+");
    name[0] = name[0] == '+' ? '-' : '+';
  } else if (!name.empty() && IsDigit(name[0])) {
    name.insert(0, "+");
  }
  return TimeZone::Find(name);
}

std::string SpellZone(const TimeZone& zone) {
  const std::optional<int64_t> offset = zone.fixed_offset();
  if (!offset || zone.name().find('/') != std::string::npos) return zone.name();
  if (*offset == 0) return "UTC";
  return fmt::format("GMT{}{:.{}}", *offset > 0 ? '-' : '+', FormatTime(std::abs(*offset)),
                     *offset % kMicrosPerMinute == 0 ? 5 : 8);
}

std::optional<std::string> ZoneName(std::string_view value) {
  const auto zone = FindZone(value);
  return zone ? std::optional(SpellZone(*zone)) : std::nullopt;
}

constexpr std::string_view kLevels = "read uncommitted, read committed or repeatable read";

/// Beside these there are `sql::kFixedPostgresSettings`, which also give the values left empty.
constexpr auto kDefinitions = std::to_array<Definition>({
    {"application_name", "", AnyText},
    {"bytea_output", "hex"},
    {"client_encoding", "UTF8", Encoding, "UTF8"},
    {"client_min_messages", "notice", MessageLevel, "a level such as notice or error"},
    {"commit_each_write", "off", OnOrOff, "on or off"},
    {"DateStyle", "ISO, MDY", DateStyle, "ISO"},
    {"default_transaction_isolation", "", IsolationLevel, kLevels},
    {"default_transaction_read_only", "off", OnOrOff, "on or off"},
    {"extra_float_digits", "1", FloatDigits, "a number from 0 to 3"},
    {"idle_in_transaction_session_timeout", "0"},
    {"in_hot_standby", "off"},
    {"IntervalStyle", "postgres"},
    {"is_superuser", ""},
    {"lock_timeout", "0"},
    {"search_path", "default", SearchPath, "names with commas between them"},
    {"session_authorization", ""},
    {"standard_conforming_strings", "", OnlyOn, "on"},
    {"statement_timeout", "0", Timeout, "a whole number of ms, s, min, h or d, up to 24 days"},
    {"TimeZone", "UTC", ZoneName, "a zone such as UTC, Europe/Paris or +01:00"},
    // Unless a transaction sets them, these are as their namesakes with `kDefaultPrefix`.
    {"transaction_isolation", "", IsolationLevel, kLevels},
    {"transaction_read_only", "", OnOrOff, "on or off"},
});

constexpr auto kReported = std::to_array<std::string_view>(
    {"application_name", "client_encoding", "DateStyle", "default_transaction_read_only",
     "in_hot_standby", "integer_datetimes", "IntervalStyle", "is_superuser", "server_encoding",
     "server_version", "session_authorization", "standard_conforming_strings", "TimeZone"});

bool IsOfTransaction(std::string_view name) { return name.starts_with("transaction_"); }

std::string_view RequireName(std::string_view name) {
  if (const auto found = Settings::FindName(name)) return *found;
  Fail(ErrorCode::kResourceNotFound, "There is no setting {}. SHOW ALL lists them.", name);
}

}  // namespace

std::optional<std::string_view> Settings::FindName(std::string_view name) {
  const auto is_it = [&](std::string_view known) {
    return known.size() == name.size() && (known == name || AsciiLower(known) == AsciiLower(name));
  };
  for (const Definition& setting : kDefinitions) {
    if (is_it(setting.name)) return setting.name;
  }
  for (const sql::PostgresSetting& setting : sql::kFixedPostgresSettings) {
    if (is_it(setting.name)) return setting.name;
  }
  return std::nullopt;
}

Settings::Settings(const std::string& user, bool is_admin) {
  for (const auto& [name, value] : sql::kFixedPostgresSettings) defaults_[name] = value;
  for (const Definition& setting : kDefinitions) defaults_.emplace(setting.name, setting.initial);
  defaults_["is_superuser"] = is_admin ? "on" : "off";
  defaults_["session_authorization"] = user;
}

void Settings::Set(std::string_view name, const std::optional<std::string>& value, bool is_local) {
  name = RequireName(name);
  std::string held = value ? *value : defaults_.at(name);
  if (held.size() > kMaxValueBytes) {
    Fail(ErrorCode::kLimitExceeded, "A setting's value may have {} bytes.", kMaxValueBytes);
  }
  const auto* setting = std::ranges::find(kDefinitions, name, &Definition::name);
  if (setting == kDefinitions.end() || setting->normalise == nullptr) {
    if (SameName(held, Get(name))) return;
    throw StateError(sqlstate::kFixedSetting,
                     fmt::format("{} is always {} here.", name, Get(name)));
  }
  if (value) {
    const auto normal = setting->normalise(*value);
    if (!normal) {
      Fail(ErrorCode::kInvalidArgument, "{} can be {}, but not {}.", name, setting->takes, *value);
    }
    held = *normal;
  }
  local_.erase(name);
  if (IsOfTransaction(name) && !value) return;
  (is_local || IsOfTransaction(name) ? local_ : session_)[name] = std::move(held);
}

void Settings::ResetAll() {
  session_.clear();
  std::erase_if(local_, [](const auto& entry) { return !IsOfTransaction(entry.first); });
}

void Settings::KeepAsDefaults() {
  for (auto& [name, value] : session_) defaults_[name] = std::move(value);
  session_.clear();
}

void Settings::Follow(const std::string& database, const std::string& time_zone) {
  const auto follow = [&](std::string_view name, std::string value) {
    if (value == Get(name)) return;
    local_.erase(name);
    session_[name] = std::move(value);
  };
  if (database != this->database())
    follow("search_path", sql::PostgresDialect().QuoteName(database));
  follow("TimeZone", SpellZone(TimeZone::Get(time_zone)));
}

void Settings::FollowTransaction(std::string_view isolation, std::optional<bool> read_only) {
  if (!isolation.empty()) local_["transaction_isolation"] = isolation;
  if (read_only) local_["transaction_read_only"] = *read_only ? "on" : "off";
}

std::string Settings::Get(std::string_view name) const {
  name = RequireName(name);
  for (const Values* values : {&local_, &session_}) {
    if (const auto found = values->find(name); found != values->end()) return found->second;
  }
  return IsOfTransaction(name) ? Get(fmt::format("{}{}", kDefaultPrefix, name))
                               : defaults_.at(name);
}

std::vector<Settings::Entry> Settings::All() const {
  std::vector<Entry> entries;
  entries.reserve(defaults_.size());
  for (const auto& entry : defaults_) entries.emplace_back(entry.first, Get(entry.first));
  return entries;
}

std::vector<Settings::Entry> Settings::Reported() const {
  std::vector<Entry> entries;
  entries.reserve(kReported.size());
  for (const std::string_view name : kReported) entries.emplace_back(name, Get(name));
  return entries;
}

std::string Settings::database() const {
  const std::string path = Get("search_path");
  std::string_view rest = path;
  return sql::parser::NameOf(sql::parser::TakeToken(rest, sql::PostgresDialect()));
}

TimeZone Settings::time_zone() const { return FindZone(Get("TimeZone")).value(); }

std::chrono::milliseconds Settings::statement_timeout() const {
  return std::chrono::milliseconds(Millis(Get("statement_timeout")).value());
}

}  // namespace tarn::gateway::postgres
