#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/time_zone.h"

namespace tarn::gateway::postgres {

/// A connection's values of PostgreSQL's settings. Names may be in any case. A value that Tarn
/// would not honour is refused.
class Settings {
 public:
  using Entry = std::pair<std::string_view, std::string>;

  /// As PostgreSQL spells it. Nothing if there is no such setting.
  static std::optional<std::string_view> FindName(std::string_view name);

  Settings(const std::string& user, bool is_admin);

  /// Without a value, to its default. A value that `is_local` lasts until `EndTransaction`.
  void Set(std::string_view name, const std::optional<std::string>& value, bool is_local = false);
  void ResetAll();
  void EndTransaction() { local_.clear(); }
  /// The values as they are become the defaults.
  void KeepAsDefaults();

  /// Takes in what a statement such as USE has done to the session.
  void Follow(const std::string& database, const std::string& time_zone);
  void FollowTransaction(std::string_view isolation, std::optional<bool> read_only);

  std::string Get(std::string_view name) const;
  std::vector<Entry> All() const;
  /// Those that a client is told of whenever they change.
  std::vector<Entry> Reported() const;

  std::string database() const;
  TimeZone time_zone() const;
  bool is_read_only() const { return Get("transaction_read_only") == "on"; }
  bool commits_each_write() const { return Get("commit_each_write") == "on"; }
  bool shows_warnings() const { return Get("client_min_messages") != "error"; }
  /// 0 for none.
  std::chrono::milliseconds statement_timeout() const;

  bool operator==(const Settings&) const = default;

 private:
  /// By the names that `FindName` gives. Each hides the next.
  using Values = std::map<std::string_view, std::string>;
  Values local_;
  Values session_;
  Values defaults_;
};

}  // namespace tarn::gateway::postgres
