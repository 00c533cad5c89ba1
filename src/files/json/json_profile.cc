#include "files/json/json_profile.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/display.h"
#include "base/text.h"
#include "files/text/column_profile.h"
#include "files/text/header.h"

namespace tarn::files {
namespace {

/// What lies deeper is kept as JSON text.
constexpr int kMostTypedDepth = 20;
constexpr size_t kMostFields = 5000;
constexpr size_t kMostKeysInAll = 200'000;

constexpr unsigned KindBit(JsonKind kind) { return 1U << static_cast<unsigned>(kind); }

std::string PathWith(const std::string& path, std::string_view step) {
  return path.empty() ? Printable(step) : fmt::format("{}.{}", path, Printable(step));
}

}  // namespace

struct JsonProfile::Member {
  std::string key;
  std::unique_ptr<Shape> shape;
  /// The index of the first member whose key gives the same name. The rest is kept in that one.
  size_t first_spelling = 0;
  /// Whether one object had two of the spellings, so that each needs its own column.
  bool clashes = false;
  uint64_t last_object = 0;
  size_t last_spelling = 0;
};

/// The values at one place in the records.
struct JsonProfile::Shape {
  bool is(JsonKind kind) const { return kinds == KindBit(kind); }
  bool is_mixed() const {
    const bool nests = kinds >= KindBit(JsonKind::kArray);
    return std::popcount(kinds) > 1 || (nests && has_words);
  }

  size_t MemberFor(std::string_view key) {
    if (const auto found = by_key.find(key); found != by_key.end()) return found->second;
    const size_t index = members.size();
    by_key.emplace(key, index);
    const size_t first = by_name.emplace(FoldName(NameForKey(key)), index).first->second;
    members.push_back({std::string(key), std::make_unique<Shape>(), first});
    return index;
  }

  static Shape& Made(std::unique_ptr<Shape>& shape) {
    if (!shape) shape = std::make_unique<Shape>();
    return *shape;
  }

  /// Keys are data if there are very many, or many of which an object has few.
  bool HasKeysAsData() const {
    constexpr size_t kManyKeys = 200;
    return members.size() > kMostFields ||
           (members.size() > kManyKeys && member_count * 10 < object_count * members.size());
  }

  void BecomeMap() {
    Shape& values = Made(map_values);
    for (const Member& member : members) values.Merge(*member.shape, /*may_be_map=*/true);
    members.clear();
    by_key.clear();
    by_name.clear();
  }

  void Merge(const Shape& other, bool may_be_map) {
    kinds |= other.kinds;
    has_words |= other.has_words;
    scalars.Merge(other.scalars);
    object_count += other.object_count;
    member_count += other.member_count;
    if (other.elements) Made(elements).Merge(*other.elements, true);
    if (other.map_values) Made(map_values).Merge(*other.map_values, true);
    for (const Member& member : other.members) {
      const size_t index = MemberFor(member.key);
      members[index].shape->Merge(*member.shape, true);
      members[members[index].first_spelling].clashes |= member.clashes;
    }
    if (map_values || (may_be_map && HasKeysAsData())) BecomeMap();
  }

  void CollectLeaves(const std::string& path, std::vector<Leaf>& leaves);

  std::vector<sql::Field> Fields(const std::string& path, std::vector<std::string>& notes) const {
    CellRow keys;
    std::vector<Shape> shapes;
    std::vector<size_t> field_of(members.size());
    for (size_t i = 0; i < members.size(); ++i) {
      const size_t first = members[i].first_spelling;
      const bool is_own = first == i || members[first].clashes;
      field_of[i] = is_own ? keys.size() : field_of[first];
      if (is_own) {
        keys.push_back(NameForKey(members[i].key));
        shapes.emplace_back();
      }
      shapes[field_of[i]].Merge(*members[i].shape, true);
    }
    const std::vector<std::string> names = ColumnNames(keys);
    std::vector<sql::Field> fields;
    fields.reserve(names.size());
    for (size_t i = 0; i < names.size(); ++i) {
      fields.push_back({names[i], shapes[i].Type(PathWith(path, names[i]), notes)});
    }
    for (size_t i = 0; i < members.size(); ++i) {
      sql::Field& field = fields[field_of[i]];
      if (field.name == keys[field_of[i]]) continue;
      field.comment = KeyComment(members[i].key);
      notes.push_back(fmt::format("Column {} holds the key {}, as another has that name.",
                                  PathWith(path, field.name), QuoteValue(members[i].key)));
    }
    return fields;
  }

  sql::DataType Type(const std::string& path, std::vector<std::string>& notes) const {
    using sql::DataType;
    DataType text = sql::TypeKind::kString;
    const auto inner = [&](const std::unique_ptr<Shape>& shape) {
      return shape ? shape->Type(path + "[]", notes) : text;
    };
    if (is_mixed()) {
      notes.push_back(fmt::format("Column {} is text because it has {}.", path, DescribeKinds()));
      return text;
    }
    if (is(JsonKind::kArray)) return DataType::Array(inner(elements));
    if (is(JsonKind::kObject)) {
      return members.empty() ? DataType::Map(text, inner(map_values))
                             : DataType::Struct(Fields(path, notes));
    }
    DataType type = scalars.type();
    if (is(JsonKind::kNumber) || is(JsonKind::kBoolean)) return type;
    // Digits in quotes are a string by the writer's choice. Dates have no other form.
    return type.is(sql::TypeKind::kDate) || type.is_timestamp() ? type : text;
  }

  std::string DescribeKinds() const {
    constexpr auto kNames = std::to_array<std::string_view>(
        {"nulls", "booleans", "numbers", "strings", "arrays", "objects"});
    const unsigned all = kinds | (has_words ? KindBit(JsonKind::kString) : 0);
    std::vector<std::string> names;
    for (size_t i = 0; i < kNames.size(); ++i) {
      if ((all >> i) % 2 == 1) names.emplace_back(kNames[i]);
    }
    return Join(names, " and ");
  }

  /// A bit for each kind but null.
  unsigned kinds = 0;
  /// Whether there were strings that a column of numbers can hold, such as "NaN".
  bool has_words = false;
  ColumnProfile scalars;
  std::unique_ptr<Shape> elements;
  /// Takes the place of the members.
  std::unique_ptr<Shape> map_values;
  std::vector<Member> members;
  JsonKeyIndexes by_key;
  JsonKeyIndexes by_name;
  uint64_t object_count = 0;
  uint64_t member_count = 0;
};

struct JsonProfile::Leaf {
  std::string path;
  Shape* shape = nullptr;
  Notation notation;
};

void JsonProfile::Shape::CollectLeaves(const std::string& path, std::vector<Leaf>& leaves) {
  if (is_mixed()) return;
  if (scalars.has_values()) leaves.push_back({path, this});
  if (elements) elements->CollectLeaves(path + "[]", leaves);
  if (map_values) map_values->CollectLeaves(path + "[]", leaves);
  for (const Member& member : members) {
    member.shape->CollectLeaves(PathWith(path, member.key), leaves);
  }
}

JsonProfile::JsonProfile(JsonOptions options)
    : options_(std::move(options)), root_(std::make_unique<Shape>()) {}

JsonProfile::JsonProfile(JsonProfile&&) noexcept = default;

JsonProfile::~JsonProfile() = default;

void JsonProfile::Add(JsonRecords& records) {
  while (const JsonNode* record = records.Next()) {
    Add(*record, *root_, 0);
    if (root_->members.size() > kMostFields || key_count_ > kMostKeysInAll) {
      Fail(ErrorCode::kLimitExceeded,
           "{}: the records have too many different keys to make a column of each. The limit is "
           "{}, and {} with those within.",
           records.tree().Place(*record), kMostFields, kMostKeysInAll);
    }
  }
}

void JsonProfile::Add(const JsonNode& value, Shape& shape, int depth) {
  if (value.kind == JsonKind::kNull) return;
  if (!value.is_nested() || depth > kMostTypedDepth) return AddScalar(value, shape);
  shape.kinds |= KindBit(value.kind);
  if (shape.is_mixed()) return;
  if (value.kind == JsonKind::kArray) {
    for (const JsonNode& item : value) Add(item, Shape::Made(shape.elements), depth + 1);
    return;
  }
  ++shape.object_count;
  for (const JsonNode& item : value) {
    if (key_count_ > kMostKeysInAll) return;
    ++shape.member_count;
    if (shape.map_values) {
      Add(item, *shape.map_values, depth + 1);
      continue;
    }
    const size_t known = shape.members.size();
    const size_t index = shape.MemberFor(item.key);
    Member& first = shape.members[shape.members[index].first_spelling];
    first.clashes |= first.last_object == shape.object_count && first.last_spelling != index;
    first.last_object = shape.object_count;
    first.last_spelling = index;
    Add(item, *shape.members[index].shape, depth + 1);
    if (index < known) continue;
    ++key_count_;
    if (depth > 0 && shape.HasKeysAsData()) shape.BecomeMap();
  }
}

void JsonProfile::AddScalar(const JsonNode& value, Shape& shape) const {
  const bool is_string = value.kind == JsonKind::kString;
  if (is_string && (IsNonFiniteWord(value.text) || (options_.detect && value.text.empty()))) {
    shape.has_words = true;
    shape.scalars.Add(value.text, options_.notation);
  } else if (value.is_nested() || !options_.infers_types || (is_string && !options_.infers_dates)) {
    shape.kinds |= KindBit(JsonKind::kString);
    shape.scalars.AddText();
  } else {
    shape.kinds |= KindBit(value.kind);
    shape.scalars.Add(value.text, options_.notation);
    if (!options_.detect && is_string && TrimSpaces(value.text).empty()) shape.scalars.AddText();
  }
}

std::vector<JsonProfile::Leaf> JsonProfile::Leaves() {
  std::vector<Leaf> leaves;
  root_->CollectLeaves("", leaves);
  std::vector<ColumnProfile> profiles;
  profiles.reserve(leaves.size());
  for (const Leaf& leaf : leaves) profiles.push_back(leaf.shape->scalars);
  const std::vector<Notation> notations =
      SettleNotations(profiles, options_.notation, /*commas_likely=*/false);
  for (size_t i = 0; i < leaves.size(); ++i) leaves[i].notation = notations[i];
  return leaves;
}

DateOrder JsonProfile::DateOrderAt(std::span<const JsonNode* const> path) {
  const Shape* shape = root_.get();
  for (size_t i = 1; i < path.size() && shape != nullptr; ++i) {
    if (path[i - 1]->kind == JsonKind::kArray) {
      shape = shape->elements.get();
    } else if (const auto found = shape->by_key.find(path[i]->key); found != shape->by_key.end()) {
      shape = shape->members[found->second].shape.get();
    } else {
      shape = shape->map_values.get();
    }
  }
  const std::vector<Leaf> leaves = Leaves();
  const auto leaf = std::ranges::find(leaves, shape, &Leaf::shape);
  return leaf == leaves.end() ? DateOrder::kUnknown : leaf->notation.date_order;
}

void JsonProfile::Merge(JsonProfile file, std::string_view file_name) {
  for (const Leaf& leaf : file.Leaves()) {
    ColumnProfile& scalars = leaf.shape->scalars;
    const DateOrder proven = scalars.Narrow(options_.notation).date_order;
    if (proven != options_.notation.date_order) {
      std::string note = fmt::format("Column {} has the {} first.", leaf.path,
                                     proven == DateOrder::kDayFirst ? "day" : "month");
      if (std::ranges::count(notes_, note) == 0) notes_.push_back(std::move(note));
    }
    scalars.Settle(leaf.notation, fmt::format("{}, column {}", file_name, leaf.path));
  }
  root_->Merge(*file.root_, /*may_be_map=*/false);
  if (root_->members.size() > kMostFields) {
    Fail(ErrorCode::kLimitExceeded, "With {}, the records have more than {} different keys.",
         file_name, kMostFields);
  }
}

Inference JsonProfile::Columns() const {
  Inference inference = {.notes = notes_};
  inference.columns = root_->Fields("", inference.notes);
  return inference;
}

std::string KeyComment(std::string_view key) {
  std::string comment = "JSON key ";
  AppendJsonString(key, comment);
  return comment;
}

std::string NameForKey(std::string_view key) { return ColumnNames({std::string(key)}).front(); }

}  // namespace tarn::files
