// Spark's functions that take a part out of a JSON text. All give NULL for one that is malformed.

#include <algorithm>
#include <span>

#include "sql/runtime/datum.h"
#include "sql/runtime/json/family.h"
#include "sql/runtime/json/writer.h"
#include "sql/runtime/kernel.h"

namespace tarn::sql::runtime {
namespace {

using json::Reader;
using json::Token;
using json::Writer;
using Text = std::string_view;

constexpr json::Leniency kLeniency = {.single_quotes = true, .control_characters = true};

struct SparkStep {
  enum class Kind : uint8_t { kMember, kElement, kEveryElement };

  Kind kind = Kind::kMember;
  std::string name;
  int64_t index = 0;
};

using Steps = std::span<const SparkStep>;

Text WithoutLeadingSpace(Text text) {
  return text.substr(std::min(text.find_first_not_of(" \t\n\r\f\v"), text.size()));
}

/// Takes `.name`, `['name']`, `[1]` or `[*]` off the front of `path`.
std::optional<SparkStep> TakeStep(Text& path) {
  const auto take_until = [&](size_t opener, Text stops) {
    path = WithoutLeadingSpace(path.substr(opener));
    const Text taken = path.substr(0, path.find_first_of(stops));
    path.remove_prefix(taken.size());
    return taken;
  };
  const auto close = [&](Text closer) {
    if (!path.starts_with(closer)) return false;
    path.remove_prefix(closer.size());
    return true;
  };
  // Spark parses a wildcard for members, but it matches nothing.
  if (path.starts_with(".*") || path.starts_with("['*']")) return std::nullopt;
  if (close("[*]")) return SparkStep{.kind = SparkStep::Kind::kEveryElement};
  Text name;
  if (path.starts_with('.')) {
    name = take_until(1, ".[");
  } else if (WithoutLeadingSpace(path).starts_with("['")) {
    name = take_until(path.find('[') + 2, "'");
    if (!close("']")) return std::nullopt;
  } else if (path.starts_with('[')) {
    const Text digits = take_until(1, "]");
    const std::optional<int64_t> index = json::IntegerOf(digits);
    if (!index || digits[0] == '-' || !close("]")) return std::nullopt;
    return SparkStep{.kind = SparkStep::Kind::kElement, .index = *index};
  }
  if (name.empty()) return std::nullopt;
  return SparkStep{.name = std::string(name)};
}

std::optional<std::vector<SparkStep>> ParseSparkPath(Text path) {
  if (!path.starts_with('$')) return std::nullopt;
  path.remove_prefix(1);
  std::vector<SparkStep> steps;
  while (!WithoutLeadingSpace(path).empty()) {
    std::optional<SparkStep> step = TakeStep(path);
    if (!step) return std::nullopt;
    steps.push_back(std::move(*step));
  }
  return steps;
}

/// How a match is written: as the whole result, within an array, or with its own arrays undone.
enum class Style : uint8_t { kAlone, kInArray, kFlattened };

bool StartsWithWildcard(Steps steps) {
  return !steps.empty() && steps[0].kind == SparkStep::Kind::kEveryElement;
}

/// Writes what `steps` match in the value that begins at the reader's token, and reads all of that
/// value. False if nothing matches.
bool Match(Reader& in, Steps steps, Style style, Writer& out);

size_t MatchElements(Reader& in, Steps steps, Style style, Writer& out) {
  size_t count = 0;
  while (in.NextElement()) count += Match(in, steps, style, out) ? 1 : 0;
  return count;
}

bool MatchWildcard(Reader& in, Steps rest, Style style, Writer& out) {
  const bool flattens = StartsWithWildcard(rest);
  if (flattens || style == Style::kInArray) {
    out.Open('[');
    const size_t count = flattens ? MatchElements(in, rest.subspan(1), Style::kFlattened, out)
                                  : MatchElements(in, rest, style, out);
    out.Close(']');
    return count > 0;
  }
  // The outermost wildcard gives a single match without brackets.
  Writer matches(json::Astral::kPlain);
  const size_t count =
      MatchElements(in, rest, style == Style::kAlone ? Style::kInArray : style, matches);
  if (count > 0) out.Raw(count == 1 ? matches.Take() : "[" + matches.Take() + "]");
  return count > 0;
}

bool Match(Reader& in, Steps steps, Style style, Writer& out) {
  const Token token = in.token();
  if (steps.empty()) {
    if (token == Token::kArray && style == Style::kFlattened) {
      return MatchElements(in, steps, style, out) > 0;
    }
    const bool is_bare = token == Token::kString && style == Style::kAlone;
    is_bare ? out.Raw(in.text()) : out.Copy(in);
    return true;
  }
  const SparkStep& step = steps[0];
  const Steps rest = steps.subspan(1);
  bool found = false;
  if (token != (step.kind == SparkStep::Kind::kMember ? Token::kObject : Token::kArray)) {
    in.Skip();
  } else if (step.kind == SparkStep::Kind::kEveryElement) {
    found = MatchWildcard(in, rest, style, out);
  } else if (step.kind == SparkStep::Kind::kElement) {
    if (StartsWithWildcard(rest)) style = Style::kInArray;
    for (int64_t index = 0; in.NextElement(); ++index) {
      if (index == step.index) found = Match(in, rest, style, out);
      in.Skip();
    }
  } else {
    while (in.NextName()) {
      const bool wanted = !found && in.text() == step.name;
      if (in.Next() != Token::kNull && wanted) found = Match(in, rest, style, out);
      in.Skip();
    }
  }
  return found;
}

std::optional<std::string> GetObject(Context& c, Text text, Text path) {
  const auto& steps = c.Prepared(path, ParseSparkPath);
  Reader in(text, kLeniency);
  Writer out;
  if (!steps || !in.NextElement() || !Match(in, *steps, Style::kAlone, out) || in.failed()) {
    return std::nullopt;
  }
  return out.Take();
}

/// Of members with the same name, the last that is not null counts.
std::optional<std::string> TupleField(Text text, Text name) {
  Reader in(text, kLeniency);
  if (in.Next() != Token::kObject) return std::nullopt;
  std::optional<std::string> value;
  while (in.NextName()) {
    const bool wanted = in.text() == name;
    if (in.Next() != Token::kNull && wanted) {
      Writer out;
      Match(in, {}, Style::kAlone, out);
      value = out.Take();
    }
    in.Skip();
  }
  return in.failed() ? std::nullopt : value;
}

Datum ObjectKeys(Context& /*c*/, std::span<const Datum> arguments) {
  if (arguments[0].is_null()) return {};
  Reader in(arguments[0].text(), kLeniency);
  if (in.Next() != Token::kObject) return {};
  Datum::List names;
  while (in.NextName()) {
    names.emplace_back(in.text());
    in.Next();
    in.Skip();
  }
  return in.failed() ? Datum() : Datum(std::move(names));
}

}  // namespace

void AddSparkJsonExtraction(KernelTable& table) {
  table.Add("get_json_object",
            [](Context& c, Text text, Text path) { return GetObject(c, text, path); });
  table.Add("json_tuple_field",
            [](Context&, Text text, Text name) { return TupleField(text, name); });
  table.Add("json_array_length", [](Context&, Text text) -> std::optional<int64_t> {
    Reader in(text, kLeniency);
    if (in.Next() != Token::kArray) return std::nullopt;
    int64_t count = 0;
    while (in.NextElement() && in.Skip()) ++count;
    return in.failed() ? std::nullopt : std::optional(count);
  });
  table.AddGeneral("json_object_keys", ObjectKeys);
}

}  // namespace tarn::sql::runtime
