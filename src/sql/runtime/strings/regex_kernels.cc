#include "sql/runtime/datum.h"
#include "sql/runtime/kernel.h"
#include "sql/runtime/strings/family.h"
#include "sql/runtime/strings/regex.h"

namespace tarn::sql::runtime::strings {
namespace {

using enum Flavour;

Regex CompileJava(Text pattern) { return {pattern, kJava}; }
Regex CompileJoni(Text pattern) { return {pattern, kJoni}; }

Regex& Search(Context& context, Flavour flavour, Text text, Text pattern, size_t offset = 0) {
  Regex& regex = context.Prepared(pattern, flavour == kJava ? CompileJava : CompileJoni);
  regex.Start(text, offset);
  return regex;
}

/// The text with what `append` adds to the result in place of each match.
template <typename Append>
std::string ReplaceEach(Regex& regex, Text text, const Append& append) {
  std::string result;
  size_t copied = 0;
  while (regex.FindNext()) {
    result += text.substr(copied, regex.start() - copied);
    append(result);
    copied = regex.end();
  }
  return result.append(text.substr(copied));
}

/// Leaves alone what comes before `position`, which the pattern cannot see.
std::string ReplaceMatches(Context& context, Flavour flavour, Text text, Text pattern,
                           Text replacement, int64_t position) {
  const Text kept = TakeJavaChars(text, position - 1);
  Regex& regex = Search(context, flavour, text, pattern);
  if (position > 1 && text.empty()) return std::string(kept);
  const auto append = [&](std::string& out) { regex.AppendReplacement(replacement, out); };
  return ReplaceEach(regex, text, append).insert(0, kept);
}

std::vector<Text> Split(Context& context, Flavour flavour, Text text, Text pattern, int64_t limit) {
  Regex& regex = Search(context, flavour, text, pattern);
  std::vector<Text> parts;
  size_t taken = 0;
  while ((limit <= 0 || std::ssize(parts) + 1 < limit) && regex.FindNext()) {
    // In Spark, an empty match gives no part before the text, nor does the empty pattern after it.
    const bool is_outside = regex.end() == 0 || (pattern.empty() && regex.start() == text.size());
    if (is_outside && flavour == kJava) continue;
    parts.push_back(text.substr(taken, regex.start() - taken));
    taken = regex.end();
  }
  parts.push_back(text.substr(taken));
  return parts;
}

/// The group of the last match. Groups may overlap, so `total` counts the bytes taken.
std::optional<Text> CountedGroup(const Regex& regex, int64_t group, size_t& total) {
  const std::optional<Text> text = regex.Group(group);
  total += sizeof(Text) + text.value_or(Text()).size();
  CheckLength(total);
  return text;
}

Datum ToDatum(std::optional<Text> text) { return text ? Datum(*text) : Datum(); }

Datum TrinoExtractAll(Context& context, std::span<const Datum> arguments) {
  if (std::ranges::any_of(arguments, &Datum::is_null)) return {};
  Regex& regex = Search(context, kJoni, arguments[0].text(), arguments[1].text());
  const int64_t group = arguments[2].integer();
  regex.CheckGroup(group);
  Datum::List found;
  size_t total = 0;
  while (regex.FindNext()) found.push_back(ToDatum(CountedGroup(regex, group, total)));
  return found;
}

/// For each match, an array of its groups.
Datum GroupsOfMatches(Context& context, std::span<const Datum> arguments) {
  if (std::ranges::any_of(arguments, &Datum::is_null)) return {};
  Regex& regex = Search(context, kJoni, arguments[0].text(), arguments[1].text());
  Datum::List matches;
  size_t total = 0;
  while (regex.FindNext()) {
    Datum::List groups;
    for (int64_t i = 1; i <= regex.group_count(); ++i) {
      groups.push_back(ToDatum(CountedGroup(regex, i, total)));
    }
    matches.emplace_back(std::move(groups));
  }
  return matches;
}

/// Takes one replacement for each match.
std::optional<std::string> ReplaceInTurn(Context& context, Text text, Text pattern,
                                         TextList replacements) {
  if (!std::ranges::all_of(replacements, &std::optional<Text>::has_value)) return std::nullopt;
  return ReplaceEach(Search(context, kJoni, text, pattern), text, [&](std::string& out) {
    if (replacements.empty()) Fail(ErrorCode::kInternal, "A match has no replacement.");
    AppendChecked(out, replacements.front().value_or(Text()));
    replacements = replacements.subspan(1);
  });
}

int64_t TrinoPosition(Context& context, Text text, Text pattern, int64_t start, int64_t number) {
  if (start < 1 || number < 1) {
    Fail(ErrorCode::kInvalidArgument, "The start and occurrence of regexp_position count from 1.");
  }
  Text rest = text;
  Regex& regex = Search(context, kJoni, text, pattern, TakeCharacters(rest, start - 1).size());
  if (rest.empty()) return -1;
  for (; number > 0; --number) {
    if (!regex.FindNext()) return -1;
  }
  return CountCharacters(text.substr(0, regex.start())) + 1;
}

void AddInFlavour(KernelTable& table, Flavour flavour, const std::string& prefix) {
  table.AddFallible(prefix + "rlike", [=](Context& c, Text text, Text pattern) {
    return Search(c, flavour, text, pattern).FindNext();
  });
  table.AddFallible(prefix + "regexp_count", [=](Context& c, Text text, Text pattern) {
    Regex& regex = Search(c, flavour, text, pattern);
    int64_t count = 0;
    while (regex.FindNext()) ++count;
    return count;
  });
  table.AddFallible(prefix + "regexp_replace",
                    [=](Context& c, Text text, Text pattern, Text replacement, int64_t position) {
                      return ReplaceMatches(c, flavour, text, pattern, replacement, position);
                    });
  table.AddFallible(prefix + "split", [=](Context& c, Text text, Text pattern, int64_t limit) {
    return Split(c, flavour, text, pattern, limit);
  });
  table.AddFallible(prefix + "regexp_extract_all",
                    [=](Context& c, Text text, Text pattern, int64_t group) {
                      Regex& regex = Search(c, flavour, text, pattern);
                      std::vector<Text> found;
                      size_t total = 0;
                      while (regex.FindNext()) {
                        found.push_back(CountedGroup(regex, group, total).value_or(Text()));
                      }
                      return found;
                    });
}

void AddForSpark(KernelTable& table) {
  table.AddFallible("regexp_extract", [](Context& c, Text text, Text pattern, int64_t group) {
    Regex& regex = Search(c, kJava, text, pattern);
    return regex.FindNext() ? regex.Group(group).value_or(Text()) : Text();
  });
  table.AddFallible("regexp_substr", [](Context& c, Text text, Text pattern) {
    Regex& regex = Search(c, kJava, text, pattern);
    return regex.FindNext() && regex.end() > regex.start() ? regex.Group(0) : std::nullopt;
  });
  // Spark takes a group's number, and ignores it.
  table.AddFallible("regexp_instr", [](Context& c, Text text, Text pattern, int64_t /*group*/) {
    Regex& regex = Search(c, kJava, text, pattern);
    return regex.FindNext() ? CountJavaChars(text.substr(0, regex.start())) + 1 : 0;
  });
}

void AddForTrino(KernelTable& table) {
  table.AddFallible("joni_regexp_extract", [](Context& c, Text text, Text pattern, int64_t group) {
    Regex& regex = Search(c, kJoni, text, pattern);
    regex.CheckGroup(group);
    return regex.FindNext() ? regex.Group(group) : std::nullopt;
  });
  table.AddFallible("joni_regexp_position",
                    [](Context& c, Text text, Text pattern, int64_t start, int64_t number) {
                      return TrinoPosition(c, text, pattern, start, number);
                    });
  table.AddGeneral("joni_group_of_matches", TrinoExtractAll);
  table.AddGeneral("joni_groups_of_matches", GroupsOfMatches);
  table.AddFallible("joni_replace_in_turn",
                    [](Context& c, Text text, Text pattern, TextList replacements) {
                      return ReplaceInTurn(c, text, pattern, replacements);
                    });
}

}  // namespace

void AddRegexKernels(KernelTable& table) {
  AddInFlavour(table, kJava, "");
  AddInFlavour(table, kJoni, "joni_");
  AddForSpark(table);
  AddForTrino(table);
}

}  // namespace tarn::sql::runtime::strings
