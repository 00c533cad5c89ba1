#include <algorithm>
#include <array>
#include <utility>

#include "base/ascii.h"
#include "base/error.h"
#include "base/text.h"
#include "sql/runtime/json/standard_path.h"
#include "sql/runtime/value_text.h"

namespace tarn::sql::runtime::json {
namespace {

using Text = std::string_view;

/// Bounds the height of the tree, and with it all recursion.
constexpr int kMaxTerms = 200;

using Method = std::pair<Text, PathTerm::Kind>;
constexpr auto kMethods = std::to_array<Method>({{"abs", PathTerm::Kind::kAbs},
                                                 {"ceiling", PathTerm::Kind::kCeiling},
                                                 {"double", PathTerm::Kind::kDouble},
                                                 {"floor", PathTerm::Kind::kFloor},
                                                 {"keyvalue", PathTerm::Kind::kKeyValue},
                                                 {"size", PathTerm::Kind::kSize},
                                                 {"type", PathTerm::Kind::kType}});

bool IsKeyCharacter(char c) {
  return IsDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

class PathParser {
 public:
  explicit PathParser(Text text) : text_(text), rest_(TrimBlanks(text)) {}

  StandardPath Parse() {
    const bool is_lax = Accept("lax");
    if (!is_lax) Expect("strict");
    PathTerm term = ParseOr();
    if (!rest_.empty()) FailHere();
    if (IsCondition(term)) Refuse("a condition outside a filter");
    return {.is_lax = is_lax, .term = std::move(term), .variables = std::move(variables_)};
  }

 private:
  static bool IsCondition(const PathTerm& term) { return term.kind >= PathTerm::Kind::kAnd; }

  [[noreturn]] static void Refuse(Text what) {
    Fail(ErrorCode::kNotSupported, "In a JSON path, {} is not supported.", what);
  }

  [[noreturn]] void FailHere() const {
    if (rest_.find_first_of("+-*/%") == 0) Refuse("arithmetic");
    Fail(ErrorCode::kInvalidArgument, "The JSON path '{}' is invalid at '{}'. {}", Excerpt(text_),
         Excerpt(rest_), "A path looks like 'lax $.a[0]' or 'strict $.a'.");
  }

  Text Take(size_t count) {
    const Text taken = rest_.substr(0, count);
    rest_ = TrimBlanks(rest_.substr(count));
    return taken;
  }

  size_t WordSize() const {
    return std::ranges::find_if_not(rest_, IsKeyCharacter) - rest_.begin();
  }

  bool Accept(Text token) {
    const size_t size = IsKeyCharacter(token[0]) ? WordSize() : token.size();
    if (AsciiLower(rest_.substr(0, size)) != token) return false;
    Take(size);
    return true;
  }

  void Expect(Text token) {
    if (!Accept(token)) FailHere();
  }

  void Count() {
    if (++terms_ > kMaxTerms) Fail(ErrorCode::kLimitExceeded, "The JSON path is too long.");
  }

  /// `of_conditions` says what the operand must be.
  PathTerm Apply(PathTerm::Kind kind, PathTerm operand, bool of_conditions = false) {
    PathTerm term{.kind = kind};
    Append(term, std::move(operand), of_conditions);
    return term;
  }

  void Append(PathTerm& term, PathTerm operand, bool is_condition) {
    Count();
    if (IsCondition(operand) != is_condition) FailHere();
    term.operands.push_back(std::move(operand));
  }

  PathTerm ParseOr() {
    Count();
    PathTerm term = ParseAnd();
    while (Accept("||")) {
      term = Apply(PathTerm::Kind::kOr, std::move(term), true);
      Append(term, ParseAnd(), true);
    }
    return term;
  }

  PathTerm ParseAnd() {
    PathTerm term = ParseComparison();
    while (Accept("&&")) {
      term = Apply(PathTerm::Kind::kAnd, std::move(term), true);
      Append(term, ParseComparison(), true);
    }
    return term;
  }

  PathTerm ParseComparison() {
    if (Accept("!")) return Apply(PathTerm::Kind::kNot, ParsePrimary(), true);
    PathTerm term = ParseAccessors();
    if (Accept("like_regex")) Refuse("like_regex");
    if (Accept("is")) {
      Expect("unknown");
      return Apply(PathTerm::Kind::kIsUnknown, std::move(term), true);
    }
    for (const Text symbol : {"==", "!=", "<>", "<=", ">=", "<", ">", "starts"}) {
      if (!Accept(symbol)) continue;
      if (symbol == "starts") Expect("with");
      term = Apply(symbol == "starts" ? PathTerm::Kind::kStartsWith : PathTerm::Kind::kComparison,
                   std::move(term));
      term.value.text = symbol == "!=" ? "<>" : symbol;
      Append(term, ParseAccessors(), false);
      break;
    }
    return term;
  }

  PathTerm ParseAccessors() {
    PathTerm term = ParsePrimary();
    while (true) {
      if (Accept("..")) {
        term = Apply(PathTerm::Kind::kDescendant, std::move(term));
        term.value.text = ParseName();
      } else if (Accept(".")) {
        term = ParseMember(std::move(term));
      } else if (Accept("[")) {
        term = ParseSubscripts(std::move(term));
      } else if (Accept("?")) {
        term = Apply(PathTerm::Kind::kFilter, std::move(term));
        Expect("(");
        ++filters_;
        Append(term, ParseOr(), true);
        --filters_;
        Expect(")");
      } else {
        return term;
      }
    }
  }

  PathTerm ParseMember(PathTerm base) {
    if (Accept("*")) return Apply(PathTerm::Kind::kEveryMember, std::move(base));
    PathTerm term = Apply(PathTerm::Kind::kMember, std::move(base));
    term.value.text = ParseName();
    if (!Accept("(")) return term;
    const std::string name = AsciiLower(term.value.text);
    const auto* method = std::ranges::find(kMethods, name, &Method::first);
    if (method == kMethods.end()) Refuse("the method " + name);
    Expect(")");
    term.kind = method->second;
    return term;
  }

  PathTerm ParseSubscripts(PathTerm base) {
    PathTerm term = Apply(PathTerm::Kind::kElements, std::move(base));
    if (rest_.starts_with('"')) {
      term.kind = PathTerm::Kind::kMember;
      term.value.text = ParseName();
    } else if (!Accept("*")) {
      do {
        const PathTerm::Subscript first = ParseSubscript();
        term.ranges.push_back({.first = first, .last = Accept("to") ? ParseSubscript() : first});
        Count();
      } while (Accept(","));
    }
    Expect("]");
    return term;
  }

  PathTerm::Subscript ParseSubscript() {
    const bool from_last = Accept("last");
    const bool is_negative = Accept("-");
    if (from_last && !is_negative) return {.from_last = true};
    const std::optional<int64_t> offset = IntegerOf(Take(WordSize()));
    if (!offset) Refuse("a subscript other than n, last and last - n");
    return {.offset = is_negative ? -*offset : *offset, .from_last = from_last};
  }

  std::string ParseName() {
    if (!rest_.starts_with('"')) {
      if (WordSize() == 0 || IsDigit(rest_[0])) FailHere();
      return std::string(Take(WordSize()));
    }
    std::string name;
    for (size_t at = 1; at < rest_.size(); ++at) {
      if (rest_.substr(at).starts_with("\"\"")) {
        ++at;
      } else if (rest_[at] == '"') {
        Take(at + 1);
        return name;
      }
      name += rest_[at];
    }
    FailHere();
  }

  PathTerm ParsePrimary() {
    const bool tests_existence = Accept("exists");
    if (tests_existence || rest_.starts_with('(')) {
      Expect("(");
      PathTerm term = ParseOr();
      Expect(")");
      return tests_existence ? Apply(PathTerm::Kind::kExists, std::move(term)) : std::move(term);
    }
    if (rest_.size() > 1 && rest_[0] == '$' && IsKeyCharacter(rest_[1])) {
      if (filters_ == 0) Refuse("a variable outside a filter");
      Take(1);
      return {.kind = PathTerm::Kind::kVariable,
              .value = {.text = variables_.emplace_back(ParseName())}};
    }
    if (Accept("$")) return {.kind = PathTerm::Kind::kRoot};
    if (filters_ > 0 && Accept("@")) return {.kind = PathTerm::Kind::kCurrent};
    if (rest_.starts_with('"')) {
      return {.kind = PathTerm::Kind::kLiteral,
              .value = {.kind = Token::kString, .text = ParseName()}};
    }
    const size_t size = std::min(rest_.find_first_not_of("-.0123456789eE"), rest_.size());
    const size_t taken = size > 0 ? size : WordSize();
    std::optional<Node> literal = ParseTree(AsciiLower(rest_.substr(0, taken)));
    if (!literal) FailHere();
    // It is a decimal, and would come out as a double.
    if (filters_ == 0 && literal->kind == Token::kReal) Refuse("a fraction outside a filter");
    Take(taken);
    return {.kind = PathTerm::Kind::kLiteral, .value = std::move(*literal)};
  }

  Text text_;
  Text rest_;
  std::vector<std::string> variables_;
  int terms_ = 0;
  /// How many are open.
  int filters_ = 0;
};

}  // namespace

StandardPath StandardPath::Parse(std::string_view text) { return PathParser(text).Parse(); }

}  // namespace tarn::sql::runtime::json
