#include "sql/runtime/json/standard_path.h"

#include <algorithm>
#include <cmath>
#include <compare>
#include <span>
#include <utility>

#include "base/error.h"
#include "sql/runtime/trino_text.h"
#include "sql/runtime/value_text.h"

namespace tarn::sql::runtime::json {
namespace {

using Sequence = std::vector<const Node*>;
/// Nothing is unknown.
using Truth = std::optional<bool>;

/// Subscripts that repeat and filters within filters multiply the work.
constexpr size_t kMaxSteps = 50'000'000;

std::string_view TypeOf(const Node& node) {
  switch (node.kind) {
    case Token::kObject:
      return "object";
    case Token::kArray:
      return "array";
    case Token::kString:
      return "string";
    case Token::kInteger:
    case Token::kReal:
      return "number";
    case Token::kNull:
      return "null";
    default:
      return "boolean";
  }
}

std::partial_ordering OrderNodes(const Node& a, const Node& b) {
  if (TypeOf(a) != "number") return a.text <=> b.text;
  const std::optional<int64_t> left = IntegerOf(a.text);
  const std::optional<int64_t> right = IntegerOf(b.text);
  if (left && right) return *left <=> *right;
  return RealOf(a.text) <=> RealOf(b.text);
}

Truth Compare(const PathTerm& term, const Node& a, const Node& b) {
  if (term.kind == PathTerm::Kind::kStartsWith) {
    if (a.kind != Token::kString || b.kind != Token::kString) return std::nullopt;
    return a.text.starts_with(b.text);
  }
  const std::string& symbol = term.value.text;
  if ((a.kind == Token::kNull) != (b.kind == Token::kNull)) return symbol == "<>";
  if (IsContainer(a.kind) || TypeOf(a) != TypeOf(b)) return std::nullopt;
  const std::partial_ordering order = OrderNodes(a, b);
  if (std::is_eq(order)) return symbol.ends_with('=');
  return symbol.find(std::is_lt(order) ? '<' : '>') != std::string::npos;
}

Node RealNode(double value) { return {.kind = Token::kReal, .text = FormatFloating(value, false)}; }

/// For the methods of numbers.
std::optional<Node> Calculate(PathTerm::Kind method, const Node& node) {
  if (method == PathTerm::Kind::kDouble && node.kind == Token::kString) {
    const std::optional<double> value = IsTrinoSpelling(node.text, TypeKind::kDouble)
                                            ? ParseFloating(node.text, false)
                                            : std::nullopt;
    return value ? std::optional(RealNode(*value)) : std::nullopt;
  }
  if (node.kind == Token::kReal) {
    const double value = RealOf(node.text);
    if (method == PathTerm::Kind::kAbs) return RealNode(std::abs(value));
    if (method == PathTerm::Kind::kDouble) return RealNode(value);
    return RealNode(method == PathTerm::Kind::kFloor ? std::floor(value) : std::ceil(value));
  }
  const auto value = node.kind == Token::kInteger ? IntegerOf(node.text) : std::nullopt;
  if (!value) return std::nullopt;
  if (method == PathTerm::Kind::kDouble) return RealNode(static_cast<double>(*value));
  if (method != PathTerm::Kind::kAbs) return node;
  // The result must fit the type of the number, which is the narrower one that holds it.
  if (*value == INT32_MIN || *value == INT64_MIN) return std::nullopt;
  return Node{.kind = Token::kInteger, .text = std::to_string(std::abs(*value))};
}

class Evaluator {
 public:
  Evaluator(bool is_lax, const Node& root, const Node& variables, std::deque<Node>& made)
      : is_lax_(is_lax), root_(root), variables_(variables), made_(made) {}

  /// `current` is what `@` stands for.
  std::optional<Sequence> Find(const PathTerm& term, const Node& current) {
    if (term.kind == PathTerm::Kind::kRoot) return Sequence{&root_};
    if (term.kind == PathTerm::Kind::kCurrent) return Sequence{&current};
    if (term.kind == PathTerm::Kind::kLiteral) return Sequence{&term.value};
    if (term.kind == PathTerm::Kind::kVariable) return Sequence{variables_.Find(term.value.text)};
    const bool converts = term.kind >= PathTerm::Kind::kKeyValue;
    const bool unwraps = converts || term.kind == PathTerm::Kind::kMember ||
                         term.kind == PathTerm::Kind::kEveryMember ||
                         term.kind == PathTerm::Kind::kFilter;
    const std::optional<Sequence> input =
        unwraps ? FindUnwrapped(term.operands[0], current) : Find(term.operands[0], current);
    if (!input) return std::nullopt;
    Sequence found;
    for (const Node* node : *input) {
      Step();
      if (converts ? !Convert(term, *node, found) : !Access(term, *node, found) && !is_lax_) {
        return std::nullopt;
      }
    }
    return found;
  }

 private:
  void Step() {
    if (++steps_ > kMaxSteps) {
      Fail(ErrorCode::kLimitExceeded, "The JSON path takes too many steps on one value.");
    }
  }

  void AddAll(std::span<const Node> nodes, Sequence& found) {
    for (const Node& node : nodes) {
      Step();
      found.push_back(&node);
    }
  }

  static std::span<const Node> AsElements(const Node& node) {
    return node.kind == Token::kArray ? std::span(node.items) : std::span(&node, 1);
  }

  std::optional<Sequence> FindUnwrapped(const PathTerm& term, const Node& current) {
    std::optional<Sequence> input = Find(term, current);
    if (!input || !is_lax_) return input;
    Sequence found;
    for (const Node* node : *input) AddAll(AsElements(*node), found);
    return found;
  }

  /// Adds what `term` finds in `node`. False if that is not as a strict path needs it.
  bool Access(const PathTerm& term, const Node& node, Sequence& found) {
    switch (term.kind) {
      case PathTerm::Kind::kMember: {
        const Node* member = node.Find(term.value.text);
        if (member != nullptr) found.push_back(member);
        return member != nullptr;
      }
      case PathTerm::Kind::kEveryMember:
        if (node.kind == Token::kObject) AddAll(node.items, found);
        return node.kind == Token::kObject;
      case PathTerm::Kind::kDescendant:
        Step();
        if (const Node* member = node.Find(term.value.text)) found.push_back(member);
        for (const Node& item : node.items) Access(term, item, found);
        return true;
      case PathTerm::Kind::kElements:
        return AddElements(term, AsElements(node), found) && node.kind == Token::kArray;
      case PathTerm::Kind::kFilter:
        if (Test(term.operands[1], node).value_or(false)) found.push_back(&node);
        return true;
      case PathTerm::Kind::kSize:
        found.push_back(
            &made_.emplace_back(Token::kInteger, std::to_string(AsElements(node).size())));
        return node.kind == Token::kArray;
      default:
        found.push_back(&made_.emplace_back(Token::kString, std::string(TypeOf(node))));
        return true;
    }
  }

  /// Adds what a method makes of `node`. False if that is of the wrong type, even for a lax path.
  bool Convert(const PathTerm& term, const Node& node, Sequence& found) {
    if (term.kind != PathTerm::Kind::kKeyValue) {
      std::optional<Node> number = Calculate(term.kind, node);
      if (number) found.push_back(&made_.emplace_back(std::move(*number)));
      return number.has_value();
    }
    if (node.kind != Token::kObject) return false;
    const std::string id = std::to_string(objects_++);
    for (const Node& member : node.items) {
      CountCopy(member);
      Node& entry = made_.emplace_back(Token::kObject);
      entry.items = {{.kind = Token::kString, .text = member.name, .name = "name"},
                     member,
                     {.kind = Token::kInteger, .text = id, .name = "id"}};
      entry.items[1].name = "value";
      found.push_back(&entry);
    }
    return true;
  }

  /// A copy holds on to its memory, and so counts for more than a visit.
  void CountCopy(const Node& node) {
    steps_ += (node.text.size() + node.name.size() + (4 * sizeof node)) / sizeof(void*);
    Step();
    for (const Node& item : node.items) CountCopy(item);
  }

  bool AddElements(const PathTerm& term, std::span<const Node> elements, Sequence& found) {
    if (term.ranges.empty()) AddAll(elements, found);
    const int64_t end = std::ssize(elements) - 1;
    bool fits = true;
    for (const PathTerm::Range& range : term.ranges) {
      const int64_t first = range.first.offset + (range.first.from_last ? end : 0);
      const int64_t last = range.last.offset + (range.last.from_last ? end : 0);
      fits = fits && first >= 0 && first <= last && last <= end;
      const int64_t from = std::max<int64_t>(first, 0);
      const int64_t to = std::min(last, end);
      if (from <= to) AddAll(elements.subspan(from, to - from + 1), found);
    }
    return fits;
  }

  Truth Test(const PathTerm& term, const Node& current) {
    if (term.kind == PathTerm::Kind::kComparison || term.kind == PathTerm::Kind::kStartsWith)
      return TestPairs(term, current);
    if (term.kind == PathTerm::Kind::kExists) {
      const std::optional<Sequence> found = Find(term.operands[0], current);
      return found ? Truth(!found->empty()) : std::nullopt;
    }
    const Truth first = Test(term.operands[0], current);
    if (term.kind == PathTerm::Kind::kIsUnknown) return !first.has_value();
    if (term.kind == PathTerm::Kind::kNot) return first ? Truth(!*first) : std::nullopt;
    const bool decisive = term.kind == PathTerm::Kind::kOr;
    if (first == decisive) return decisive;
    const Truth second = Test(term.operands[1], current);
    return first || second == decisive ? second : std::nullopt;
  }

  /// Whether any value on the left and any on the right pass.
  Truth TestPairs(const PathTerm& term, const Node& current) {
    const std::optional<Sequence> left = FindUnwrapped(term.operands[0], current);
    const std::optional<Sequence> right = FindUnwrapped(term.operands[1], current);
    if (!left || !right) return std::nullopt;
    bool any = false;
    for (const Node* a : *left) {
      for (const Node* b : *right) {
        Step();
        const Truth passes = Compare(term, *a, *b);
        if (!passes || (*passes && is_lax_)) return passes;
        any = any || *passes;
      }
    }
    return any;
  }

  bool is_lax_;
  const Node& root_;
  const Node& variables_;
  std::deque<Node>& made_;
  size_t steps_ = 0;
  /// How many objects `keyvalue` has taken apart.
  int64_t objects_ = 0;
};

}  // namespace

std::optional<Sequence> Evaluate(const StandardPath& path, const Node& root, const Node& variables,
                                 std::deque<Node>& made) {
  return Evaluator(path.is_lax, root, variables, made).Find(path.term, root);
}

}  // namespace tarn::sql::runtime::json
