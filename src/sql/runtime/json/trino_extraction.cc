// Trino's functions on JSON texts. Most read only as far as they must, and give NULL if the text is
// malformed before that.

#include <algorithm>
#include <cmath>

#include "sql/runtime/json/family.h"
#include "sql/runtime/json/writer.h"
#include "sql/runtime/kernel.h"

namespace tarn::sql::runtime {
namespace {

using json::Node;
using json::Reader;
using json::Token;
using Text = std::string_view;
using MaybeText = std::optional<std::string>;

/// Any step names a member of an object. One that is a number also counts into an array.
struct TrinoStep {
  std::string name;
  int64_t index = -1;
};

bool IsPathCharacter(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         c == ':' || static_cast<uint8_t>(c) >= 0x80;
}

/// Takes `.name`, `[name]` or `["name"]` off the front of `path`.
MaybeText TakeName(Text& path) {
  const auto take = [&](Text expected) {
    if (!path.starts_with(expected)) return false;
    path.remove_prefix(expected.size());
    return true;
  };
  std::string name;
  if (take("[\"")) {
    while (!path.empty() && path[0] != '"') {
      if (take("\\") && !path.starts_with('"') && !path.starts_with('\\')) return std::nullopt;
      name += path[0];
      path.remove_prefix(1);
    }
    return take("\"]") ? MaybeText(name) : std::nullopt;
  }
  const bool bracketed = take("[");
  if (!bracketed && !take(".")) return std::nullopt;
  name.assign(path.begin(), std::ranges::find_if_not(path, IsPathCharacter));
  path.remove_prefix(name.size());
  return name.empty() || (bracketed && !take("]")) ? std::nullopt : MaybeText(name);
}

std::vector<TrinoStep> ParseTrinoPath(Text path) {
  std::vector<TrinoStep> steps;
  bool valid = path.starts_with('$');
  for (Text rest = path.substr(valid ? 1 : 0); valid && !rest.empty();) {
    const MaybeText name = TakeName(rest);
    valid = name.has_value();
    if (name) steps.push_back({.name = *name, .index = json::IntegerOf(*name).value_or(-1)});
  }
  if (!valid) Fail(ErrorCode::kInvalidArgument, "Invalid JSON path: '{}'", json::Excerpt(path));
  return steps;
}

bool SeekElement(Reader& in, int64_t index) {
  for (int64_t at = 0; in.NextElement(); ++at) {
    if (at == index) return true;
    in.Skip();
  }
  return false;
}

bool SeekMember(Reader& in, Text name) {
  while (in.NextName()) {
    const bool wanted = in.text() == name;
    if (IsValue(in.Next()) && wanted) return true;
    in.Skip();
  }
  return false;
}

/// Moves a new reader to the value at `path`, if there is one.
bool Seek(Context& c, Reader& in, Text path) {
  const std::vector<TrinoStep>& steps = c.Prepared(path, ParseTrinoPath);
  return in.NextElement() && std::ranges::all_of(steps, [&](const TrinoStep& step) {
           if (in.token() == Token::kObject) return SeekMember(in, step.name);
           return in.token() == Token::kArray && SeekElement(in, step.index);
         });
}

/// The number of elements or members of the value that begins here.
std::optional<int64_t> CountMembers(Reader& in) {
  int64_t count = 0;
  if (in.token() == Token::kArray) {
    while (in.NextElement() && in.Skip()) ++count;
  } else if (in.token() == Token::kObject) {
    while (in.NextName() && in.NextElement() && in.Skip()) ++count;
  }
  return in.failed() ? std::nullopt : std::optional(count);
}

std::optional<int64_t> ArrayLength(Text text) {
  Reader in(text);
  return in.Next() == Token::kArray ? CountMembers(in) : std::nullopt;
}

/// A string loses its quotes, as in Trino, though the result is then no JSON.
MaybeText ArrayElement(Text text, int64_t index) {
  const bool from_end = index < 0;
  if (from_end) index += ArrayLength(text).value_or(0);
  Reader in(text);
  if (in.Next() != Token::kArray || !SeekElement(in, index)) return std::nullopt;
  std::optional<Node> element = ReadTree(in);
  if (element && element->kind == Token::kNull && from_end) {
    Fail(ErrorCode::kNotSupported,
         "json_array_get of an element that is null is not supported with a negative index.");
  }
  if (!element || element->kind == Token::kNull) return std::nullopt;
  if (!IsContainer(element->kind)) return element->text;
  DropRepeatedNames(*element);
  return ToText(*element, json::Astral::kPlain);
}

template <typename Test>
std::optional<bool> AnyElement(Text text, const Test& test) {
  Reader in(text);
  if (in.Next() != Token::kArray) return std::nullopt;
  while (in.NextElement()) {
    if (test(in)) return true;
    in.Skip();
  }
  return in.failed() ? std::nullopt : std::optional(false);
}

void SortMembers(Node& node) {
  for (Node& item : node.items) SortMembers(item);
  if (node.kind == Token::kObject) std::ranges::sort(node.items, json::NameBefore, &Node::name);
}

std::nullopt_t RejectMalformed(const Context& c, Text text) {
  return c.Reject(ErrorCode::kInvalidArgument, "The text '{}' is not valid JSON.",
                  json::Excerpt(text));
}

void AddPathKernels(KernelTable& table) {
  table.AddFallible("json_extract", [](Context& c, Text text, Text path) -> MaybeText {
    Reader in(text);
    if (!Seek(c, in, path)) return std::nullopt;
    json::Writer out;
    out.Copy(in);
    return in.failed() ? std::nullopt : MaybeText(out.Take());
  });
  table.AddFallible("json_extract_scalar", [](Context& c, Text text, Text path) -> MaybeText {
    Reader in(text);
    if (!Seek(c, in, path) || IsContainer(in.token()) || in.token() == Token::kNull) return {};
    return std::string(in.text());
  });
  table.AddFallible("json_size", [](Context& c, Text text, Text path) {
    Reader in(text);
    return Seek(c, in, path) ? CountMembers(in) : std::nullopt;
  });
}

void AddJsonArrayKernels(KernelTable& table) {
  table.Add("trino_json_array_length", [](Context&, Text text) { return ArrayLength(text); });
  table.AddFallible("json_array_get",
                    [](Context&, Text text, int64_t index) { return ArrayElement(text, index); });
  table.Add("json_array_contains_exact", [](Context& c, Text text, int64_t value) {
    const bool is_flag = c.argument(1).is(TypeKind::kBoolean);
    return AnyElement(text, [&](Reader& in) {
      if (is_flag) return in.token() == (value != 0 ? Token::kTrue : Token::kFalse);
      return in.token() == Token::kInteger && json::IntegerOf(in.text()) == value;
    });
  });
  table.Add("json_array_contains_real", [](Context&, Text text, double value) {
    if (!std::isfinite(value)) return std::optional(false);
    return AnyElement(text, [&](Reader& in) {
      return in.token() == Token::kReal && json::RealOf(in.text()) == value;
    });
  });
  table.Add("json_array_contains_text", [](Context&, Text text, Text value) {
    return AnyElement(
        text, [&](Reader& in) { return in.token() == Token::kString && in.text() == value; });
  });
}

}  // namespace

void AddTrinoJsonExtraction(KernelTable& table) {
  AddPathKernels(table);
  AddJsonArrayKernels(table);
  table.AddFallible("json_parse", [](Context& c, Text text) -> MaybeText {
    Reader in(text);
    in.Next();
    std::optional<Node> value = ReadTree(in);
    if (!value || in.Next() != Token::kEnd) return RejectMalformed(c, text);
    DropRepeatedNames(*value);
    SortMembers(*value);
    return ToText(*value);
  });
  table.AddFallible("is_json_scalar", [](Context& c, Text text) -> std::optional<bool> {
    Reader in(text);
    const Token first = in.Next();
    if (!IsValue(first) || !in.Skip() || in.Next() != Token::kEnd) return RejectMalformed(c, text);
    return !IsContainer(first);
  });
}

}  // namespace tarn::sql::runtime
