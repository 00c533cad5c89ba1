// The JSON functions of the SQL standard. Their arguments are as parser/json_calls.h lays them out.

#include <algorithm>
#include <set>
#include <span>

#include "base/calendar.h"
#include "sql/runtime/json/family.h"
#include "sql/runtime/json/standard_path.h"
#include "sql/runtime/json/trino_casts.h"
#include "sql/runtime/kernel.h"
#include "sql/runtime/numbers.h"
#include "sql/runtime/trino_text.h"
#include "sql/runtime/utf8.h"

namespace tarn::sql::runtime {
namespace {

using json::Node;
using json::Token;
using Text = std::string_view;
using Arguments = std::span<const Datum>;

Node ParseVariables(Text object) { return json::ParseTree(object).value_or(Node()); }

/// What a path finds in a text.
class PathSearch {
 public:
  /// The first three arguments are the text, the path and the variables.
  PathSearch(Context& c, Arguments arguments) : root_(json::ParseTree(arguments[0].text())) {
    const json::StandardPath& path = c.Prepared(arguments[1].text(), json::StandardPath::Parse);
    const Node& variables =
        c.Prepared(arguments[2].is_null() ? Text() : arguments[2].text(), ParseVariables);
    for (const std::string& name : path.variables) {
      if (variables.Find(name) != nullptr) continue;
      Fail(ErrorCode::kInvalidArgument, "PASSING gives no value for ${0}. Add one AS \"{0}\".",
           name);
    }
    if (!root_) {
      problem_ = "the text is not valid JSON";
      return;
    }
    DropRepeatedNames(*root_);
    if (auto found = Evaluate(path, *root_, variables, made_)) {
      found_ = std::move(*found);
    } else {
      problem_ = "the path does not fit the value";
    }
  }

  /// Empty unless the search failed.
  Text problem() const { return problem_; }
  const std::vector<const Node*>& found() const { return found_; }

 private:
  std::optional<Node> root_;
  std::deque<Node> made_;
  std::vector<const Node*> found_;
  Text problem_;
};

constexpr Text kNothingFound = "the path finds nothing";
constexpr Text kSeveralFound = "the path finds more than one value";

/// `fallback`, unless the `behaviour` of ON EMPTY or ON ERROR is to fail.
Datum Handle(Text function, Text problem, const Datum& behaviour, Datum fallback) {
  if (behaviour.text() == "ERROR") {
    Fail(ErrorCode::kInvalidArgument, "{} failed: {}.", function, problem);
  }
  return fallback;
}

Datum Exists(Context& c, Arguments arguments) {
  if (arguments[0].is_null()) return {};
  const PathSearch search(c, arguments);
  if (search.problem().empty()) return !search.found().empty();
  const Text on_error = arguments[3].text();
  return Handle("json_exists", search.problem(), arguments[3],
                on_error == "UNKNOWN" ? Datum() : Datum(on_error == "TRUE"));
}

/// A text that is too long for its type is cut.
std::optional<Datum> StringAs(const Node& node, const DataType& type) {
  Text text = node.text;
  if (type.is(TypeKind::kString) && type.length() > 0) {
    std::string kept(TakeCharacters(text, type.length()));
    if (type.is_char()) kept.append(type.length() - CountCharacters(kept), ' ');
    return kept;
  }
  std::optional<int64_t> value;
  if (type.is(TypeKind::kDate)) {
    value = ParseTrinoDate(text);
  } else if (type.is(TypeKind::kTime)) {
    value = ParseTrinoTime(text, type.fraction_digits());
  } else if (!type.is(TypeKind::kTimestampNtz)) {
    return ReadTrinoValue(node, type);
  } else if (const auto parts = ParseTrinoTimestamp(text, type.fraction_digits())) {
    const Int128 micros = (Int128{parts->days} * kMicrosPerDay) + parts->micros;
    const bool is_valid = parts->zone.empty() || FindTrinoZone(parts->zone);
    if (is_valid && FitsInt64(micros)) value = static_cast<int64_t>(micros);
  }
  return value ? std::optional<Datum>(*value) : std::nullopt;
}

std::optional<Datum> ScalarAs(const Node& node, const DataType& type) {
  if (node.kind == Token::kNull) return Datum();
  if (node.kind == Token::kString) return StringAs(node, type);
  const bool is_huge = node.kind == Token::kInteger && !json::IntegerOf(node.text);
  const bool converts = type.is_numeric() || type.is(TypeKind::kBoolean) ||
                        (type.is(TypeKind::kString) && !type.is_char());
  return converts && !is_huge ? ReadTrinoValue(node, type) : std::nullopt;
}

Datum ValueAt(Context& c, Arguments arguments) {
  if (arguments[0].is_null()) return {};
  const auto on_error = [&](Text problem) {
    return Handle("json_value", problem, arguments[5], arguments[6]);
  };
  const PathSearch search(c, arguments);
  if (!search.problem().empty()) return on_error(search.problem());
  if (search.found().empty())
    return Handle("json_value", kNothingFound, arguments[3], arguments[4]);
  if (search.found().size() > 1) return on_error(kSeveralFound);
  std::optional<Datum> value = ScalarAs(*search.found()[0], c.result());
  return value ? std::move(*value) : on_error("the value found is not of the type to return");
}

Datum Query(Context& c, Arguments arguments) {
  if (arguments[0].is_null()) return {};
  const auto handle = [](Text problem, const Datum& behaviour) {
    Datum fallback;
    if (behaviour.text() == "EMPTY ARRAY") fallback = Text("[]");
    if (behaviour.text() == "EMPTY OBJECT") fallback = Text("{}");
    return Handle("json_query", problem, behaviour, std::move(fallback));
  };
  const PathSearch search(c, arguments);
  const std::vector<const Node*>& found = search.found();
  if (!search.problem().empty()) return handle(search.problem(), arguments[6]);
  if (found.empty()) return handle(kNothingFound, arguments[5]);
  const Text wrapper = arguments[3].text();
  json::Writer out;
  if (wrapper == "WITHOUT" ||
      (wrapper == "CONDITIONAL" && found.size() == 1 && IsContainer(found[0]->kind))) {
    if (found.size() > 1) return handle(kSeveralFound, arguments[6]);
    if (found[0]->kind == Token::kString && arguments[4].flag()) return found[0]->text;
    return ToText(*found[0]);
  }
  out.Open('[');
  for (const Node* node : found) out.Copy(*node);
  out.Close(']');
  return out.Take();
}

/// Writes the argument at `index`. The next one says whether it is a JSON text.
void WriteArgument(const Context& c, Arguments arguments, size_t index, json::Writer& out) {
  const Datum& value = arguments[index];
  if (value.is_null() || !arguments[index + 1].flag()) {
    return WriteTrinoValue(value, c.argument(index), out);
  }
  std::optional<Node> node = json::ParseTree(value.text());
  if (!node) {
    Fail(ErrorCode::kInvalidArgument, "The text '{}' is not valid JSON.",
         json::Excerpt(value.text()));
  }
  DropRepeatedNames(*node);
  out.Copy(*node);
}

Datum MakeArray(Context& c, Arguments arguments) {
  json::Writer out;
  out.Open('[');
  for (size_t i = 1; i < arguments.size(); i += 2) {
    if (!arguments[i].is_null() || arguments[0].flag()) WriteArgument(c, arguments, i, out);
  }
  out.Close(']');
  return out.Take();
}

/// Where Java's HashMap puts `name` among `count` others, which is the order of Trino's members.
uint32_t Bucket(Text name, size_t count) {
  uint32_t hash = 0;
  while (!name.empty()) {
    const Text bytes = TakeCharacters(name);
    uint32_t code =
        static_cast<uint8_t>(bytes[0]) & (bytes.size() > 1 ? 0x7fU >> bytes.size() : 0x7fU);
    for (const char byte : bytes.substr(1))
      code = (code << 6) | (static_cast<uint8_t>(byte) & 0x3fU);
    if (code > 0xffff) {
      hash = (31 * hash) + 0xd7c0 + (code >> 10);
      code = 0xdc00 + (code & 0x3ff);
    }
    hash = (31 * hash) + code;
  }
  uint32_t buckets = 16;
  while (count > size_t{buckets} / 4 * 3) buckets *= 2;
  return (hash ^ (hash >> 16)) % buckets;
}

Datum MakeObject(Context& c, Arguments arguments) {
  std::vector<size_t> members;
  std::set<Text> names;
  for (size_t i = 1; i < arguments.size(); i += 3) {
    if (arguments[i].is_null()) Fail(ErrorCode::kInvalidArgument, "A key of json_object is NULL.");
    if (arguments[i + 1].is_null() && !arguments[0].flag()) continue;
    if (!names.insert(arguments[i].text()).second) {
      Fail(ErrorCode::kInvalidArgument, "json_object has the key '{}' twice.",
           json::Excerpt(arguments[i].text()));
    }
    members.push_back(i);
  }
  std::ranges::stable_sort(members, {},
                           [&](size_t i) { return Bucket(arguments[i].text(), names.size()); });
  json::Writer out;
  out.Open('{');
  for (const size_t i : members) {
    out.Name(arguments[i].text());
    WriteArgument(c, arguments, i + 1, out);
  }
  out.Close('}');
  return out.Take();
}

}  // namespace

void AddStandardJson(KernelTable& table) {
  table.AddGeneral("standard_json_exists", Exists);
  table.AddGeneral("standard_json_value", ValueAt);
  table.AddGeneral("standard_json_query", Query);
  table.AddGeneral("standard_json_array", MakeArray);
  table.AddGeneral("standard_json_object", MakeObject);
}

}  // namespace tarn::sql::runtime
