// Finding one string in another, and splitting or replacing there.

#include <algorithm>
#include <limits>

#include "sql/runtime/kernel.h"
#include "sql/runtime/strings/family.h"
#include "sql/runtime/strings/text.h"

namespace tarn::sql::runtime::strings {
namespace {

/// The offset of that occurrence, counted from the end if it is negative. They may overlap.
size_t FindOccurrence(Text text, Text sought, int64_t number) {
  size_t at = number > 0 ? Text::npos : text.size();
  for (const int64_t step = number > 0 ? 1 : -1; number != 0; number -= step) {
    if (step < 0 && at == 0) return Text::npos;
    at = step > 0 ? text.find(sought, at + 1) : text.rfind(sought, at - 1);
    if (at == Text::npos) break;
  }
  return at;
}

Text SubstringIndex(Text text, Text delimiter, int64_t count) {
  if (delimiter.empty() || count == 0) return {};
  const size_t at = FindOccurrence(text, delimiter, count);
  if (at == Text::npos) return text;
  return count > 0 ? text.substr(0, at) : text.substr(at + delimiter.size());
}

int64_t PositionOfOccurrence(Text text, Text sought, int64_t number) {
  if (number == 0) {
    Fail(ErrorCode::kInvalidArgument, "strpos counts from 1, or from -1 at the end, not from 0.");
  }
  if (number == std::numeric_limits<int64_t>::min()) {
    Fail(ErrorCode::kInvalidArgument, "The instance {} is out of range for strpos.", number);
  }
  if (sought.empty()) return 1;
  const size_t at = FindOccurrence(text, sought, number);
  return at == Text::npos ? 0 : CountCharacters(text.substr(0, at)) + 1;
}

int64_t Locate(Text sought, Text text, int64_t start) {
  if (start < 1) return 0;
  if (sought.empty()) return 1;
  TakeCharacters(text, start - 1);
  const size_t at = text.find(sought);
  return at == Text::npos ? 0 : start + CountCharacters(text.substr(0, at));
}

int64_t FindInSet(Text sought, Text list) {
  for (int64_t place = 1;; ++place) {
    const size_t end = list.find(',');
    if (list.substr(0, end) == sought) return place;
    if (end == Text::npos) return 0;
    list.remove_prefix(end + 1);
  }
}

/// The part with that number, from 1. The delimiter is not empty.
std::optional<Text> Part(Text text, Text delimiter, int64_t number) {
  for (; number > 1; --number) {
    const size_t at = text.find(delimiter);
    if (at == Text::npos) return std::nullopt;
    text.remove_prefix(at + delimiter.size());
  }
  return text.substr(0, text.find(delimiter));
}

std::vector<Text> SplitAt(Text text, Text delimiter, int64_t limit) {
  std::vector<Text> parts;
  for (size_t at = text.find(delimiter); at != Text::npos && --limit > 0;
       at = text.find(delimiter)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + delimiter.size());
  }
  parts.push_back(text);
  return parts;
}

Text SparkSplitPart(Text text, Text delimiter, int64_t number) {
  if (number == 0) {
    Fail(ErrorCode::kInvalidArgument,
         "split_part counts from 1, or from -1 at the end, not from 0.");
  }
  if (number == std::numeric_limits<int32_t>::min()) {
    Fail(ErrorCode::kInvalidArgument, "The part {} is out of range for split_part.", number);
  }
  if (delimiter.empty()) return number == 1 || number == -1 ? text : Text();
  if (number > 0) return Part(text, delimiter, number).value_or(Text());
  const std::vector<Text> parts = SplitAt(text, delimiter, kMaxLength);
  return -number > std::ssize(parts) ? Text() : parts[std::ssize(parts) + number];
}

std::optional<Text> TrinoSplitPart(Text text, Text delimiter, int64_t number) {
  if (number < 1) Fail(ErrorCode::kInvalidArgument, "split_part counts from 1, not {}.", number);
  if (!delimiter.empty()) return Part(text, delimiter, number);
  if (number > std::numeric_limits<int32_t>::max()) {
    Fail(ErrorCode::kNotSupported,
         "split_part with an empty delimiter and a part beyond 32 bits is not supported.");
  }
  TakeCharacters(text, number - 1);
  return text.empty() ? std::nullopt : std::optional(TakeCharacters(text));
}

std::vector<Text> TrinoSplit(Text text, Text delimiter, int64_t limit) {
  if (limit < 1 || limit > kMaxLength) {
    Fail(ErrorCode::kInvalidArgument, "The limit of split must be from 1 to {}, not {}.",
         kMaxLength, limit);
  }
  if (delimiter.empty()) Fail(ErrorCode::kInvalidArgument, "The delimiter of split is empty.");
  return SplitAt(text, delimiter, limit);
}

/// The empty string is found before and after each character.
std::string Replace(Text text, Text sought, Text replacement) {
  std::string result;
  if (sought.empty()) {
    CheckLength(text.size() + ((CountCharacters(text) + 1) * replacement.size()));
    while (!text.empty()) result.append(replacement).append(TakeCharacters(text));
    return result.append(replacement);
  }
  for (size_t at = text.find(sought); at != Text::npos; at = text.find(sought)) {
    AppendChecked(result.append(text.substr(0, at)), replacement);
    text.remove_prefix(at + sought.size());
  }
  return result.append(text);
}

/// Checks a LIKE pattern, and rewrites it to have the backslash as its escape character.
std::string LikePattern(Text pattern, Text escape) {
  std::string result;
  for (Text rest = pattern; !rest.empty();) {
    Text next = TakeCharacters(rest);
    const bool escaped = next == escape;
    if (escaped) next = TakeCharacters(rest);
    const bool wildcard = next == "%" || next == "_";
    if (escaped && !wildcard && next != escape) {
      Fail(ErrorCode::kInvalidArgument,
           "In the LIKE pattern '{}', the escape character must come before %, _ or itself.",
           pattern);
    }
    if (next == "\\" || (escaped && wildcard)) result += '\\';
    result += next;
  }
  return result;
}

void AddSplitting(KernelTable& table) {
  table.Add("substring_index", [](Context&, Text text, Text delimiter, int64_t count) {
    return SubstringIndex(text, delimiter, count);
  });
  table.AddFallible("split_part", [](Context&, Text text, Text delimiter, int64_t number) {
    return SparkSplitPart(text, delimiter, number);
  });
  table.AddFallible("trino_split_part", [](Context&, Text text, Text delimiter, int64_t number) {
    return TrinoSplitPart(text, delimiter, number);
  });
  table.AddFallible("trino_split", [](Context&, Text text, Text delimiter, int64_t limit) {
    return TrinoSplit(text, delimiter, limit);
  });
}

}  // namespace

void AddSearchKernels(KernelTable& table) {
  AddSplitting(table);
  table.Add("locate", [](Context&, Text sought, Text text, int64_t start) {
    return Locate(sought, text, start);
  });
  table.AddFallible("strpos", [](Context&, Text text, Text sought, int64_t number) {
    return PositionOfOccurrence(text, sought, number);
  });
  table.Add("find_in_set",
            [](Context&, Text sought, Text list) { return FindInSet(sought, list); });
  table.Add("contains_bytes",
            [](Context&, Text bytes, Text sought) { return bytes.find(sought) != Text::npos; });
  table.Add("startswith_bytes",
            [](Context&, Text bytes, Text sought) { return bytes.starts_with(sought); });
  table.Add("endswith_bytes",
            [](Context&, Text bytes, Text sought) { return bytes.ends_with(sought); });
  table.AddFallible("replace", [](Context&, Text text, Text sought, Text replacement) {
    return sought.empty() ? std::string(text) : Replace(text, sought, replacement);
  });
  table.AddFallible("trino_replace", [](Context&, Text text, Text sought, Text replacement) {
    return Replace(text, sought, replacement);
  });
  table.AddFallible("like_pattern", [](Context&, Text pattern, Text escape) {
    return LikePattern(pattern, escape);
  });
}

}  // namespace tarn::sql::runtime::strings
