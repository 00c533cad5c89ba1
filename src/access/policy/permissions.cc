#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "access/policy/judge.h"

namespace tarn::access {
namespace {

using Rule = PolicySet::Rule;
using Selector = AccessPolicy::Selector;

constexpr auto kSelect = static_cast<size_t>(Permission::kSelect);

/// What a policy gives the user, or takes from them, where it selects all columns and where some.
struct Effect {
  Permissions On(const Pattern& column) const { return column.is_everything() ? whole : part; }

  Permissions whole;
  Permissions part;
};

Effect Sum(const Asker& asker, const Policy& policy, const std::vector<AccessPolicy::Item>& items) {
  Effect effect;
  if (!policy.InForce(asker.now_micros)) return effect;
  for (const AccessPolicy::Item& item : items) {
    if (!item.subjects.Includes(asker.user)) continue;
    effect.whole |= item.all ? ~Permissions() : item.named;
    effect.part |= item.all ? item.named | kColumnPermissions : item.named;
  }
  return effect;
}

Effect Allowed(const Asker& asker, const AccessPolicy& policy) {
  Effect effect = Sum(asker, policy, policy.allow);
  effect.part &= kColumnPermissions;
  return effect;
}

Effect Denied(const Asker& asker, const AccessPolicy& policy) {
  Effect effect = Sum(asker, policy, policy.deny);
  if (effect.whole[kSelect]) {
    effect.whole |= kColumnPermissions;
    effect.part |= kColumnPermissions;
  }
  return effect;
}

/// A denial also holds in the databases below the one that it names.
bool MatchesOrIsAbove(const Pattern& pattern, std::string_view database) {
  while (!pattern.Matches(database)) {
    const size_t dot = database.rfind('.');
    if (dot == std::string_view::npos) return false;
    database = database.substr(0, dot);
  }
  return true;
}

/// For each permission, the first policy that has said something about it.
struct Votes {
  void Add(Permissions permissions, const AccessPolicy* policy) {
    for (size_t i = 0; i < kPermissionCount; ++i) {
      if (permissions[i]) by[i] = First(by[i], policy);
    }
  }

  bool WouldChange(Permissions permissions, const AccessPolicy* policy) const {
    Votes changed = *this;
    changed.Add(permissions, policy);
    return changed != *this;
  }

  auto operator<=>(const Votes&) const = default;

  static const AccessPolicy* First(const AccessPolicy* a, const AccessPolicy* b) {
    return a == nullptr || (b != nullptr && b < a) ? b : a;
  }

  std::array<const AccessPolicy*, kPermissionCount> by{};
};

struct Tally {
  Decision Decide(size_t permission) const {
    if (const AccessPolicy* policy = deny.by[permission]) {
      return {false, policy->name, fmt::format("the policy {} denies it", policy->name)};
    }
    if (const AccessPolicy* policy = allow.by[permission]) return {true, policy->name};
    return {false, "", "no policy allows it"};
  }

  Decisions DecideAll() const {
    Decisions::All all;
    for (size_t i = 0; i < kPermissionCount; ++i) all[i] = Decide(i);
    return Decisions(std::move(all));
  }

  auto operator<=>(const Tally&) const = default;

  Votes allow;
  Votes deny;
};

/// What one policy says of some columns, by their pattern.
struct Claim {
  const AccessPolicy* policy;
  const AccessPolicy::Column* column;
  Permissions permissions;
};

/// The claims on one table, for one user.
struct Claims {
  Claims(const Asker& asker, const ObjectNames& names) {
    for (const ObjectNames::Table& table : names.tables()) {
      for (const auto& [policy, selector] : asker.policies.RulesOn(names.catalog(), table.name)) {
        if (&table == names.tables().data() && selector->database.Matches(table.database)) {
          Add(allows, *policy, *selector, Allowed(asker, *policy), table.until);
        }
        if (!policy->deny.empty() && MatchesOrIsAbove(selector->database, table.database)) {
          // Whoever may not drop a table must still be able to drop the rows staged for it.
          const Effect denied = Denied(asker, *policy);
          if (table.is_staged && !denied.whole[kSelect]) continue;
          Add(denials, *policy, *selector, denied, table.until);
        }
      }
    }
  }

  void Add(std::vector<Claim>& on_some, const AccessPolicy& policy, const Selector& selector,
           Effect effect, int64_t until) {
    if (effect.whole.none()) return;
    Votes& votes = &on_some == &allows ? whole.allow : whole.deny;
    for (const AccessPolicy::Column& column : selector.columns) {
      if (column.since > until) continue;
      if (column.pattern.is_everything()) {
        votes.Add(effect.whole, &policy);
      } else {
        votes.Add(effect.part & ~kColumnPermissions, &policy);
        on_some.push_back({&policy, &column, effect.part & kColumnPermissions});
      }
    }
  }

  /// What holds for the table, and so for each column.
  Tally whole;
  /// What holds for some columns only.
  std::vector<Claim> allows;
  std::vector<Claim> denials;
};

/// Finds the columns that have, or had, a name that matches.
class ColumnFinder {
 public:
  explicit ColumnFinder(const ObjectNames& names) : by_name_(names.columns()) {}

  template <typename Action>
  void Visit(const Pattern& pattern, const Action& action) {
    if (pattern.is_exact()) {
      const auto found = by_name_.find(pattern.text());
      if (found != by_name_.end()) std::ranges::for_each(found->second, action);
      return;
    }
    if (listed_.empty()) {
      for (const auto& entry : by_name_) listed_.emplace_back(Signature(entry.first), &entry);
    }
    for (const auto& [signature, entry] : listed_) {
      if (pattern.MightMatch(signature) && pattern.Matches(entry->first)) {
        std::ranges::for_each(entry->second, action);
      }
    }
  }

 private:
  using ByName = std::unordered_map<std::string, std::vector<ObjectNames::Column>>;

  const ByName& by_name_;
  std::vector<std::pair<uint64_t, const ByName::value_type*>> listed_;
};

/// Where the columns are unknown, an allow of some counts unless a denial plainly takes them all.
Tally TallyWithoutColumns(const Claims& claims) {
  Tally tally = claims.whole;
  for (const Claim& allow : claims.allows) {
    if (!tally.allow.WouldChange(allow.permissions, allow.policy)) continue;
    Permissions left = allow.permissions;
    for (const Claim& denial : claims.denials) {
      if (denial.column->pattern.Covers(allow.column->pattern)) left &= ~denial.permissions;
    }
    tally.allow.Add(left, allow.policy);
  }
  return tally;
}

/// The tally of a column that is allowed `permission`, or else of one that would be but for a
/// denial. A denial of some columns is not blamed for what no policy allows.
const Tally& Telling(const std::vector<Tally>& columns, size_t permission) {
  return *std::ranges::max_element(columns, {}, [&](const Tally& column) {
    return std::pair(column.allow.by[permission] != nullptr, column.deny.by[permission] == nullptr);
  });
}

/// The databases that `pattern` allows things in, as a pattern, if they are `database` or are below
/// it. Only a dot that is written leads below: any star could, and would give away every name.
std::optional<Pattern> Within(const Pattern& pattern, const std::string& database) {
  if (pattern.Matches(database)) return Pattern(database);
  const std::string_view text = pattern.text();
  for (size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
    if (Pattern(text.substr(0, dot)).Matches(database)) {
      return Pattern(database + std::string(text.substr(dot)));
    }
  }
  return std::nullopt;
}

/// What `denial` plainly takes of all that the three patterns select.
Permissions Taken(const Selector& denial, Effect effect, const Pattern& database,
                  const Pattern& table, const Pattern& column) {
  Permissions taken;
  const bool covers_database =
      denial.database.Covers(database) || Pattern(denial.database.text() + ".*").Covers(database);
  if (!covers_database || !denial.table.Covers(table)) return taken;
  for (const AccessPolicy::Column& denied : denial.columns) {
    const Permissions permissions = effect.On(denied.pattern);
    taken |= denied.pattern.Covers(column) ? permissions : permissions & ~kColumnPermissions;
  }
  return taken;
}

}  // namespace

bool AllowsAnythingIn(const Asker& asker, std::string_view catalog, const std::string& database) {
  std::vector<std::pair<const Selector*, Effect>> denials;
  for (const auto& [policy, selector] : asker.policies.rules()) {
    if (policy->deny.empty() || !selector->catalog.Matches(catalog)) continue;
    if (const Effect effect = Denied(asker, *policy); effect.whole.any()) {
      denials.emplace_back(selector, effect);
    }
  }
  for (const auto& [policy, selector] : asker.policies.rules()) {
    if (!selector->catalog.Matches(catalog)) continue;
    const std::optional<Pattern> within = Within(selector->database, database);
    if (!within) continue;
    const Effect allowed = Allowed(asker, *policy);
    for (const AccessPolicy::Column& column : selector->columns) {
      Permissions left = allowed.On(column.pattern);
      for (const auto& [denial, effect] : denials) {
        if (left.none()) break;
        left &= ~Taken(*denial, effect, *within, selector->table, column.pattern);
      }
      if (left.any()) return true;
    }
  }
  return false;
}

Decision DecideOnDatabase(const Asker& asker, std::string_view catalog, std::string_view database,
                          Permission permission) {
  Tally tally;
  for (const auto& [policy, selector] : asker.policies.rules()) {
    if (!selector->table.is_everything() || !selector->catalog.Matches(catalog)) continue;
    if (!MatchesOrIsAbove(selector->database, database)) continue;
    for (const AccessPolicy::Column& column : selector->columns) {
      tally.deny.Add(Denied(asker, *policy).On(column.pattern), policy);
      if (column.pattern.is_everything() && selector->database.Matches(database)) {
        tally.allow.Add(Allowed(asker, *policy).whole, policy);
      }
    }
  }
  return tally.Decide(static_cast<size_t>(permission));
}

void DecidePermissions(const Asker& asker, const ObjectNames& names, TableRights& rights) {
  const Claims claims(asker, names);
  if (rights.columns.empty()) {
    rights.decisions = TallyWithoutColumns(claims).DecideAll();
    return;
  }
  std::vector<Tally> tallies(rights.columns.size(), claims.whole);
  ColumnFinder finder(names);
  for (const Claim& claim : claims.allows) {
    if (!claims.whole.allow.WouldChange(claim.permissions, claim.policy)) continue;
    finder.Visit(claim.column->pattern, [&](const ObjectNames::Column& column) {
      if (column.is_current) tallies[column.index].allow.Add(claim.permissions, claim.policy);
    });
  }
  for (const Claim& claim : claims.denials) {
    const auto deny = [&](const ObjectNames::Column& column) {
      if (claim.column->since > column.until) return;
      tallies[column.index].deny.Add(claim.permissions, claim.policy);
    };
    finder.Visit(claim.column->pattern, deny);
    for (const auto* column : names.Around(claim.column->pattern.text())) deny(*column);
  }
  Decisions::All on_table;
  for (size_t i = 0; i < kPermissionCount; ++i) on_table[i] = Telling(tallies, i).Decide(i);
  rights.decisions = Decisions(std::move(on_table));
  std::map<Tally, Decisions> made;
  for (size_t i = 0; i < tallies.size(); ++i) {
    const auto [decisions, is_new] = made.try_emplace(tallies[i]);
    if (is_new) decisions->second = tallies[i].DecideAll();
    rights.columns[i].decisions = decisions->second;
  }
}

}  // namespace tarn::access
