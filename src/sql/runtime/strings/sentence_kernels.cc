// Sentences and words, which Java finds by older rules than those of Unicode and ICU.

#include <unicode/uchar.h>

#include "sql/runtime/datum.h"
#include "sql/runtime/kernel.h"
#include "sql/runtime/strings/family.h"
#include "sql/runtime/strings/regex.h"

namespace tarn::sql::runtime::strings {
namespace {

/// Matches what ends a sentence. The group is a period that Java makes a sentence of its own,
/// because the signs after it lead to no letter.
std::string SentenceEndPattern() {
  constexpr Text kSpace = R"([\t\r\f\n\u2028\p{Zs}\p{Cf}])";
  constexpr Text kClosers = R"(\p{Pe}\p{Pf}"'\p{Cf})";
  constexpr Text kPeriods = R"(.\uff0e)";
  constexpr Text kMarks = R"(!?\u3002\uff01\uff1f)";
  const std::string opener =
      fmt::format(R"([["'][^\p{{L}}\p{{N}},\u2029{}{}{}{}]])", kSpace, kClosers, kPeriods, kMarks);
  const std::string lone_period =
      fmt::format(R"(([{2}])(?=[{2}{1}]*+(?:{0}*+{3}++\z|{0}{{2,}}+{3}++(?!\p{{L}}))))", kSpace,
                  kClosers, kPeriods, opener);
  const std::string period = fmt::format(
      R"([{2}][{2}{1}]*+(?:{0}(?=[\p{{L}}&&\P{{Ll}}])|(?:{0}{{2,}}+|(?<=["']))(?=\p{{L}})|)"
      R"({0}*+(?={3}++\p{{L}})))",
      kSpace, kClosers, kPeriods, opener);
  return fmt::format(R"(\u2029|[\u0964\u0965]{0}*|[{3}][{3}{2}{1}]*{0}*\u2029?|{4}|{5})", kSpace,
                     kClosers, kPeriods, kMarks, lone_period, period);
}

/// Matches a word, a number with its signs, or a run of one Japanese script.
std::string WordPattern() {
  constexpr Text kKanji = R"(\u3005\u4e00-\u9fa5\uf900-\ufa2d)";
  constexpr Text kKatakana = R"(\u30a1-\u30fa\u30fd\u30fe)";
  constexpr Text kHiragana = R"(\u3041-\u3094\u309d\u309e)";
  constexpr Text kKanaMarks = R"(\u3099-\u309c\u30fb\u30fc)";
  constexpr Text kMarks = R"([\p{Mn}\p{Me}\p{Cf}]*+)";
  const std::string letters = fmt::format(R"((?:[\p{{L}}\p{{Mc}}&&[^{}{}{}{}]]{})++)", kKanji,
                                          kKatakana, kHiragana, kKanaMarks, kMarks);
  const std::string word =
      fmt::format(R"({0}(?:[\p{{Pd}}\p{{Pc}}\u2027"'.]{0})*+[\u0964\u0965]?)", letters);
  const std::string number =
      fmt::format(R"((?:\p{{N}}{0})++(?:["',\u066b.](?:\p{{N}}{0})++)*+)", kMarks);
  const std::string tail =
      fmt::format(R"((?:{0}{1})*+(?:{0}[%&\xa2\u066a\u2030\u2031]?)?)", number, word);
  return fmt::format(R"((?:{0}|[\p{{Sc}}#.&&[^\xa2]]|(?=\p{{N}})){1}|[{2}]+|[{3}{5}]+|[{4}{5}]+)",
                     word, tail, kKanji, kKatakana, kHiragana, kKanaMarks);
}

struct Breaker {
  static Breaker Make(Text /*key*/) { return {}; }

  Regex sentence_ends{SentenceEndPattern(), Flavour::kJava};
  Regex words{WordPattern(), Flavour::kJava};
};

Datum SplitWords(Regex& words, Text sentence) {
  Datum::List found;
  for (words.Start(sentence); words.FindNext();) {
    const Text word = words.Group(0).value_or(Text());
    Text rest = word;
    const int32_t first = TakeCodePoint(rest);
    // Spark looks at the first UTF-16 unit only.
    if (first <= 0xffff && u_isalnum(first) != 0) found.emplace_back(word);
  }
  return found;
}

Datum Sentences(Context& context, std::span<const Datum> arguments) {
  if (arguments[0].is_null()) return {};
  const Text text = arguments[0].text();
  auto& [ends, words] = context.Prepared("", Breaker::Make);
  Datum::List sentences;
  ends.Start(text);
  for (size_t start = 0; start < text.size();) {
    const bool found = ends.FindNext();
    if (found && ends.Group(1) && ends.start() > start) {
      sentences.push_back(SplitWords(words, text.substr(start, ends.start() - start)));
      start = ends.start();
    }
    const size_t end = found ? ends.end() : text.size();
    sentences.push_back(SplitWords(words, text.substr(start, end - start)));
    start = end;
  }
  return sentences;
}

}  // namespace

void AddSentenceKernels(KernelTable& table) { table.AddGeneral("sentences", Sentences); }

}  // namespace tarn::sql::runtime::strings
