#include "access/policy/documents.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include "access/user.h"
#include "base/calendar.h"
#include "base/error.h"
#include "base/field_error.h"
#include "base/text.h"
#include "metastore/resource_store.h"
#include "sql/runtime/value_text.h"

namespace tarn::access {
namespace {

using Json = nlohmann::json;

constexpr size_t kMaxCombinations = 100'000;

constexpr std::array<std::pair<std::string_view, std::optional<sql::MaskKind>>, 8> kMasks = {{
    {"redact", sql::MaskKind::kRedact},
    {"show-last-4", sql::MaskKind::kShowLast4},
    {"show-first-4", sql::MaskKind::kShowFirst4},
    {"hash", sql::MaskKind::kHash},
    {"null", sql::MaskKind::kNull},
    {"year", sql::MaskKind::kYear},
    {"none", std::nullopt},
    {"custom", sql::MaskKind::kCustom},
}};

/// A place in a document, which may hold nothing.
class Value {
 public:
  Value(const Json* json, std::string path) : json_(json), path_(std::move(path)) {}

  explicit operator bool() const { return json_ != nullptr; }
  const std::string& path() const { return path_; }

  [[noreturn]] void Refuse(std::string_view why) const {
    FailInField(path_, ErrorCode::kInvalidArgument, "{}{}{}", path_, path_.empty() ? "" : ": ",
                why);
  }

  /// A field that only a newer Tarn knows might make the policy stricter.
  void HasOnly(std::initializer_list<std::string_view> fields) const {
    if (json_ == nullptr) return;
    if (!json_->is_object()) Refuse("The fields are missing.");
    for (const auto& entry : json_->items()) {
      if (std::ranges::find(fields, entry.key()) != fields.end()) continue;
      (*this)[entry.key()].Refuse("The field is unknown.");
    }
  }

  Value operator[](const std::string& field) const {
    const bool has = json_ != nullptr && json_->contains(field);
    return {has ? &json_->at(field) : nullptr, path_.empty() ? field : path_ + "." + field};
  }

  std::vector<Value> Items() const {
    std::vector<Value> items;
    if (json_ == nullptr) return items;
    if (!json_->is_array()) Refuse("The value must be a list.");
    for (const Json& item : *json_) {
      items.emplace_back(&item, fmt::format("{}[{}]", path_, items.size()));
    }
    return items;
  }

  std::vector<Value> SomeItems() const {
    std::vector<Value> items = Items();
    if (items.empty()) Refuse("The list cannot be empty.");
    return items;
  }

  std::string Text() const {
    if (json_ == nullptr || !json_->is_string()) Refuse("The value must be text.");
    return json_->get<std::string>();
  }

  bool Flag() const {
    if (json_ == nullptr || !json_->is_boolean()) Refuse("The value must be true or false.");
    return json_->get<bool>();
  }

  /// Times are stored in UTC.
  int64_t Micros() const {
    const auto time = sql::runtime::ParseTimestamp(Text());
    if (!time || !time->days) Refuse("The value must be a time.");
    return (*time->days * kMicrosPerDay) + time->micros_of_day;
  }

  size_t Choice(const std::vector<std::string>& choices) const {
    const auto found = std::ranges::find(choices, Text());
    if (found == choices.end()) Refuse("The value is unknown.");
    return found - choices.begin();
  }

 private:
  const Json* json_;
  std::string path_;
};

Json Parse(const metastore::Resource& resource) {
  return Json::parse(resource.document, nullptr, /*allow_exceptions=*/false);
}

std::vector<std::string> FoldedNames(const Value& list) {
  std::vector<std::string> names;
  for (const Value& name : list.Items()) names.push_back(FoldName(name.Text()));
  std::ranges::sort(names);
  return names;
}

Subjects ReadSubjects(const Value& value) {
  return {FoldedNames(value["users"]), FoldedNames(value["groups"])};
}

Subjects ReadItemSubjects(const Value& item) {
  Subjects subjects = ReadSubjects(item);
  if (subjects.users.empty() && subjects.groups.empty()) {
    item.Refuse("The item names nobody. Give users or groups; the group public is everyone.");
  }
  return subjects;
}

void ReadPolicy(const metastore::Resource& resource, const Value& root, Policy& policy) {
  policy.name = resource.name;
  if (root["enabled"]) policy.enabled = root["enabled"].Flag();
  const Value validity = root["validity"];
  validity.HasOnly({"from", "until"});
  if (validity["from"]) policy.from_micros = validity["from"].Micros();
  if (validity["until"]) policy.until_micros = validity["until"].Micros();
  if (policy.until_micros <= policy.from_micros) validity.Refuse("It must end after it starts.");
}

/// The revision since which `resource` has had the part that `names` stand for.
int64_t Since(const metastore::Resource& resource, const std::vector<std::string>& names,
              Policy& policy) {
  const std::string part = Json(names).dump();
  const auto stored = resource.since.find(part);
  return policy.since[part] = stored != resource.since.end() ? stored->second : 0;
}

std::vector<Pattern> ReadPatterns(const Value& list, bool allows) {
  if (!list && allows) {
    list.Refuse("A policy that allows must give this list. Write [\"*\"] for all.");
  }
  if (!list) return {Pattern("*")};
  std::vector<Pattern> patterns;
  for (const Value& name : list.SomeItems()) patterns.emplace_back(name.Text());
  return patterns;
}

void ReadSelectors(const metastore::Resource& resource, const Value& entry, AccessPolicy& policy) {
  entry.HasOnly({"catalog", "databases", "tables", "columns"});
  const bool allows = !policy.allow.empty();
  const Pattern catalog(entry["catalog"].Text());
  const std::vector<Pattern> databases = ReadPatterns(entry["databases"], allows);
  const std::vector<Pattern> tables = ReadPatterns(entry["tables"], allows);
  const std::vector<Pattern> columns = ReadPatterns(entry["columns"], allows);
  const size_t pairs = databases.size() * tables.size();
  if (pairs > kMaxCombinations ||
      policy.since.size() + (pairs * columns.size()) > kMaxCombinations) {
    entry.Refuse(
        fmt::format("A policy may list at most {} combinations of database, table and "
                    "column. Use wildcards, or several policies.",
                    kMaxCombinations));
  }
  for (const Pattern& database : databases) {
    for (const Pattern& table : tables) {
      AccessPolicy::Selector selector{catalog, database, table};
      for (const Pattern& column : columns) {
        const std::vector names = {catalog.text(), database.text(), table.text(), column.text()};
        selector.columns.push_back({column, Since(resource, names, policy)});
      }
      policy.selectors.push_back(std::move(selector));
    }
  }
}

std::vector<AccessPolicy::Item> ReadAccessItems(const Value& list) {
  static const std::vector<std::string> choices = PermissionChoices();
  std::vector<AccessPolicy::Item> items;
  for (const Value& entry : list.Items()) {
    entry.HasOnly({"users", "groups", "permissions"});
    AccessPolicy::Item item{ReadItemSubjects(entry)};
    for (const Value& permission : entry["permissions"].SomeItems()) {
      const size_t index = permission.Choice(choices);
      if (index < kPermissionCount) item.named.set(index);
      item.all = item.all || index == kPermissionCount;
    }
    items.push_back(std::move(item));
  }
  return items;
}

std::string ReadExactName(const Value& value) {
  std::string name = value.Text();
  if (HasWildcard(name)) {
    value.Refuse(
        "Masks and row filters take exact names, without * or ?. Write a policy for each.");
  }
  return name;
}

HidingPolicy::Item ReadMask(const Value& entry) {
  static const std::vector<std::string> choices = MaskChoices();
  entry.HasOnly({"users", "groups", "type", "expression"});
  const Value expression = entry["expression"];
  HidingPolicy::Item item{ReadItemSubjects(entry), expression.path(),
                          kMasks.at(entry["type"].Choice(choices)).second};
  if (item.mask == sql::MaskKind::kCustom) {
    if (!expression) {
      FailInField(expression.path(), ErrorCode::kInvalidArgument,
                  "{}: A mask of type custom needs an expression.", entry.path());
    }
    item.expression = expression.Text();
  } else if (expression) {
    expression.Refuse("Only a mask of type custom takes an expression.");
  }
  return item;
}

HidingPolicy::Item ReadFilter(const Value& entry) {
  entry.HasOnly({"users", "groups", "filter"});
  return {ReadItemSubjects(entry), entry["filter"].path(), std::nullopt, entry["filter"].Text()};
}

}  // namespace

std::vector<std::string> PermissionChoices() {
  std::vector<std::string> choices;
  choices.reserve(kPermissionCount + 1);
  for (size_t i = 0; i < kPermissionCount; ++i) {
    choices.emplace_back(PermissionName(static_cast<Permission>(i)));
  }
  choices.emplace_back("all");
  return choices;
}

std::vector<std::string> MaskChoices() {
  std::vector<std::string> choices;
  choices.reserve(kMasks.size());
  for (const auto& mask : kMasks) choices.emplace_back(mask.first);
  return choices;
}

Subjects Subjects::Of(const Principal& principal) {
  Subjects user{{FoldName(principal.name)}, {std::string(kPublicName)}};
  for (const std::string& group : principal.groups) user.groups.push_back(FoldName(group));
  std::ranges::sort(user.groups);
  return user;
}

bool Subjects::Includes(const Subjects& user) const {
  return std::ranges::binary_search(users, user.users.at(0)) ||
         std::ranges::any_of(groups, [&](const std::string& group) {
           return std::ranges::binary_search(user.groups, group);
         });
}

Domain ReadDomain(const metastore::Resource& resource) {
  const Json document = Parse(resource);
  const Value root(&document, "");
  root.HasOnly({"description", "catalogs", "members", "owners"});
  root["members"].HasOnly({"users", "groups"});
  root["owners"].HasOnly({"users", "groups"});
  return {resource.name, FoldedNames(root["catalogs"]), ReadSubjects(root["members"]),
          ReadSubjects(root["owners"])};
}

AccessPolicy ReadAccessPolicy(const metastore::Resource& resource) {
  const Json document = Parse(resource);
  const Value root(&document, "");
  root.HasOnly({"description", "enabled", "validity", "resources", "allow", "deny"});
  AccessPolicy policy;
  ReadPolicy(resource, root, policy);
  policy.allow = ReadAccessItems(root["allow"]);
  policy.deny = ReadAccessItems(root["deny"]);
  if (policy.allow.empty() && policy.deny.empty()) {
    root.Refuse("The policy says nothing. Give it an item under allow or deny.");
  }
  for (const Value& entry : root["resources"].SomeItems()) ReadSelectors(resource, entry, policy);
  return policy;
}

HidingPolicy ReadHidingPolicy(const metastore::Resource& resource) {
  const bool masks = resource.kind == kMaskingPolicyKind;
  const std::string list = masks ? "masks" : "filters";
  const Json document = Parse(resource);
  const Value root(&document, "");
  root.HasOnly({"description", "enabled", "validity", "resource", list});
  HidingPolicy policy;
  ReadPolicy(resource, root, policy);

  const Value target = root["resource"];
  target.HasOnly({"catalog", "database", "table", masks ? "column" : "table"});
  std::vector<std::string> selector;
  for (const char* field : {"catalog", "database", "table"}) {
    policy.table.push_back(ReadExactName(target[field]));
    selector.push_back(FoldName(policy.table.back()));
  }
  if (masks) policy.column = ReadExactName(target["column"]);
  selector.push_back(FoldName(policy.column));
  policy.selector_since = Since(resource, selector, policy);

  for (const Value& entry : root[list].SomeItems()) {
    HidingPolicy::Item item = masks ? ReadMask(entry) : ReadFilter(entry);
    if (!item.expression.empty()) {
      std::vector<std::string> part = selector;
      part.push_back(item.expression);
      item.expression_since = Since(resource, part, policy);
    }
    policy.items.push_back(std::move(item));
  }
  return policy;
}

}  // namespace tarn::access
