// Taking parts of strings and of binary values, and padding them.

#include <algorithm>
#include <limits>

#include "sql/runtime/kernel.h"
#include "sql/runtime/strings/family.h"
#include "sql/runtime/strings/text.h"

namespace tarn::sql::runtime::strings {
namespace {

/// What positions and lengths count.
enum class Unit : uint8_t { kCharacter, kByte };

int64_t Count(Unit unit, Text text) {
  return unit == Unit::kByte ? std::ssize(text) : CountCharacters(text);
}

Text Take(Unit unit, Text& text, int64_t count) {
  if (unit == Unit::kCharacter) return TakeCharacters(text, count);
  const Text taken = text.substr(0, std::max<int64_t>(count, 0));
  text.remove_prefix(taken.size());
  return taken;
}

Text Substring(Unit unit, Text text, int64_t position, int64_t length) {
  const int64_t start =
      position < 0 ? Count(unit, text) + position : std::max<int64_t>(position - 1, 0);
  Take(unit, text, start);
  return Take(unit, text, length + std::min<int64_t>(start, 0));
}

Text TrinoSubstring(Unit unit, Text text, int64_t position, int64_t length) {
  if (position == 0 || (position < 0 && position < -Count(unit, text))) return {};
  return Substring(unit, text, position, length);
}

/// In bytes, or counting from the end, Trino adds the length to the start as ints, and fails if
/// that overflows.
Text CheckedTrinoSubstring(Unit unit, Text text, int64_t position, int64_t length) {
  int64_t start = position < 0 ? Count(unit, text) + position : 0;
  if (unit == Unit::kByte && position > 0 && position <= std::ssize(text)) start = position - 1;
  if (start > 0 && length > std::numeric_limits<int32_t>::max() - start) {
    Fail(ErrorCode::kNotSupported,
         "substring with an end beyond 32 bits is not supported here. Leave the length out.");
  }
  return TrinoSubstring(unit, text, position, length);
}

std::string Overlay(Unit unit, Text text, Text patch, int64_t position, int64_t length) {
  if (length < 0) length = Count(unit, patch);
  // Spark adds these as ints, which wrap around.
  const auto before = static_cast<int32_t>(position - 1);
  const auto after = static_cast<int32_t>(position + length);
  return fmt::format("{}{}{}", Substring(unit, text, 1, before), patch,
                     Substring(unit, text, after, kMaxLength));
}

std::string Repeat(Text text, int64_t times) {
  std::string result;
  if (text.empty() || times <= 0) return result;
  CheckLength(times);
  CheckLength(text.size() * times);
  if (text.size() == 1) return result.append(times, text[0]);
  result.reserve(text.size() * times);
  for (; times > 0; --times) result += text;
  return result;
}

std::string Pad(Unit unit, Text text, int64_t length, Text pad, bool on_left) {
  const int64_t missing = length - Count(unit, text);
  if (missing <= 0 || pad.empty()) return std::string(Take(unit, text, length));
  const int64_t width = Count(unit, pad);
  std::string result = Repeat(pad, missing / width);
  result += Take(unit, pad, missing % width);
  return result.insert(on_left ? result.size() : 0, text);
}

std::string Reverse(Unit unit, Text text) {
  std::string result(text.size(), '\0');
  while (!text.empty()) {
    const Text next = Take(unit, text, 1);
    next.copy(&result[text.size()], next.size());
  }
  return result;
}

void AddPadding(KernelTable& table, const std::string& name, Unit unit, bool on_left) {
  table.AddFallible(name, [=](Context&, Text text, int64_t length, Text pad) {
    if (length < 0 && unit == Unit::kByte) {
      Fail(ErrorCode::kInvalidArgument, "A binary value cannot be padded to the length {}.",
           length);
    }
    return Pad(unit, text, length, pad, on_left);
  });
  table.AddFallible("trino_" + name, [=](Context&, Text text, int64_t length, Text pad) {
    if (length < 0 || pad.empty()) {
      Fail(ErrorCode::kInvalidArgument,
           "Padding needs a length that is not negative, and a string to pad with that is not "
           "empty.");
    }
    return Pad(unit, text, length, pad, on_left);
  });
}

void AddInUnit(KernelTable& table, Unit unit, const std::string& suffix) {
  table.Add("substring" + suffix, [=](Context&, Text text, int64_t position, int64_t length) {
    return Substring(unit, text, position, length);
  });
  table.Add("trino_substring" + suffix, [=](Context&, Text text, int64_t position, int64_t length) {
    return TrinoSubstring(unit, text, position, length);
  });
  table.AddFallible("trino_checked_substring" + suffix,
                    [=](Context&, Text text, int64_t position, int64_t length) {
                      return CheckedTrinoSubstring(unit, text, position, length);
                    });
  table.Add("left" + suffix,
            [=](Context&, Text text, int64_t count) { return Take(unit, text, count); });
  table.Add("overlay" + suffix,
            [=](Context&, Text text, Text patch, int64_t position, int64_t length) {
              return Overlay(unit, text, patch, position, length);
            });
  table.Add("reverse" + suffix, [=](Context&, Text text) { return Reverse(unit, text); });
  AddPadding(table, "lpad" + suffix, unit, true);
  AddPadding(table, "rpad" + suffix, unit, false);
}

}  // namespace

void AddSlicingKernels(KernelTable& table) {
  AddInUnit(table, Unit::kCharacter, "");
  AddInUnit(table, Unit::kByte, "_bytes");
  table.Add("length", [](Context&, Text text) { return CountCharacters(text); });
  table.Add("octet_length", [](Context&, Text bytes) { return std::ssize(bytes); });
  table.Add("right", [](Context&, Text text, int64_t count) {
    TakeCharacters(text, CountCharacters(text) - count);
    return text;
  });
  table.AddFallible("repeat",
                    [](Context&, Text text, int64_t times) { return Repeat(text, times); });
  table.AddFallible("elt_index", [](Context&, int64_t index, int64_t count) {
    if (index < 1 || index > count) {
      Fail(ErrorCode::kInvalidArgument, "The index {} is out of bounds: elt has {} to choose from.",
           index, count);
    }
    return index;
  });
}

}  // namespace tarn::sql::runtime::strings
