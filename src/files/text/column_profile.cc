#include "files/text/column_profile.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/ascii.h"
#include "base/text.h"
#include "files/text/date_text.h"
#include "files/text/number_text.h"

namespace tarn::files {
namespace {

constexpr std::array kDecimalMarks = {'.', ','};
/// A double gives back any number of so many digits.
constexpr int kDoubleDigits = 15;

bool IsBooleanWord(std::string_view text) {
  const auto equals = [&](std::string_view word) {
    return std::ranges::equal(text, word, [](char a, char b) { return (a | 0x20) == b; });
  };
  return equals("true") || equals("false");
}

/// 007 and +4930123456 would lose something as numbers, and 192.168.100.200 is none.
bool LooksLikeCode(std::string_view text) {
  const bool plus = text.starts_with('+');
  if (plus || text.starts_with('-')) text.remove_prefix(1);
  if (text.size() > 1 && text[0] == '0' && IsDigit(text[1])) return true;
  if (text.find(',') != std::string_view::npos) return false;
  const auto points = std::ranges::count(text, '.');
  return (plus && points == 0 && text.size() > 6) || points == 3 || text.ends_with('.');
}

/// As in 1/31/24, whose century would be a guess.
bool HasShortYear(std::string_view text) {
  const size_t last = text.rfind('/');
  DateText date;
  return last != std::string_view::npos &&
         ScanDate(std::string(text).insert(last + 1, "20"), {.lenient = true}, date);
}

/// Whether `number` is how `value` is printed: in the fewest digits, or else in as many as it has.
bool IsPrintOf(double value, const Significand& number, bool in_fewest) {
  std::array<char, 64> text{};
  char* const end = text.data() + text.size();
  const auto format = std::chars_format::scientific;
  const int precision = static_cast<int>(number.digits.size()) - 1;
  const auto [stop, error] = in_fewest ? std::to_chars(text.data(), end, value, format)
                                       : std::to_chars(text.data(), end, value, format, precision);
  return error == std::errc() && Significand::Of({text.data(), stop}) == number;
}

}  // namespace

void ColumnProfile::Extent::Merge(const Extent& other) {
  whole_digits = std::max(whole_digits, other.whole_digits);
  scale = std::max(scale, other.scale);
  has_fraction |= other.has_fraction;
  exceeds_bigint |= other.exceeds_bigint;
  exceeds_double |= other.exceeds_double;
  exceeds_decimal |= other.exceeds_decimal;
  has_spaces |= other.has_spaces;
}

void ColumnProfile::Examine(std::string_view text, const Notation& notation) {
  if (!IsDigit(text.front()) || !IsDigit(text.back())) {
    text = TrimSpaces(text);
    if (text.empty()) return;
    if (notation.lenient && IsNullWord(text)) {
      has_null_words_ = true;
      return;
    }
  }
  const auto may_be = [&](Kind kind) { return kind_ == kind || kind_ == Kind::kNone; };
  const bool has_pattern =
      notation.date_pattern || notation.timestamp_pattern || notation.timestamp_ntz_pattern;
  // A pattern goes first, since its dates may look like numbers.
  // NOLINTNEXTLINE(bugprone-branch-clone)
  if (has_pattern && may_be(Kind::kDate) && AddDate(text, notation, /*by_pattern=*/true)) {
    kind_ = Kind::kDate;
  } else if (may_be(Kind::kNumber) && AddNumber(text, notation)) {
    kind_ = Kind::kNumber;
  } else if (may_be(Kind::kBoolean) && IsBooleanWord(text)) {
    kind_ = Kind::kBoolean;
  } else if (may_be(Kind::kDate) && AddDate(text, notation, /*by_pattern=*/false)) {
    kind_ = Kind::kDate;
  } else {
    if (odd_count_++ == 0) odd_text_ = text;
    return;
  }
  if (typed_count_++ == 0) first_text_ = text;
}

bool ColumnProfile::AddNumber(std::string_view text, const Notation& notation) {
  ShortNumber number;
  if (!ScanShortNumber(text, number) || number.whole_digits + number.scale > kDoubleDigits) {
    return AddUnusualNumber(text, notation);
  }
  if (number.starts_with_zero && number.whole_digits > 1) return false;
  Extent* extent = &extent_;
  if (number.mark != 0) {
    const size_t reading = number.mark == ',' ? 1 : 0;
    const bool known = notation.decimal_mark != 0;
    if (known && number.mark != notation.decimal_mark) return AddUnusualNumber(text, notation);
    std::array<bool, 2> fits = {true, true};
    fits[1 - reading] = !known && number.may_be_grouped();
    if (!Admit(fits, text)) return false;
    // As a whole number it has six digits at most.
    int& grouped_digits = extent_by_reading_[1 - reading].whole_digits;
    grouped_digits = std::max(grouped_digits, 6);
    extent = &extent_by_reading_[reading];
    extent->has_fraction = true;
    extent->scale = std::max(extent->scale, number.scale);
  }
  extent->whole_digits =
      std::max(extent->whole_digits, number.starts_with_zero ? 0 : number.whole_digits);
  return true;
}

bool ColumnProfile::AddUnusualNumber(std::string_view text, const Notation& notation) {
  if (ParseNonFinite(text)) {
    extent_.has_fraction = extent_.exceeds_decimal = true;
    return true;
  }
  if (LooksLikeCode(text)) return false;
  std::array<bool, 2> fits = {};
  std::array<Extent, 2> extents;
  for (size_t i = 0; i < 2; ++i) {
    if (!readings_[i] ||
        (notation.decimal_mark != 0 && notation.decimal_mark != kDecimalMarks[i])) {
      continue;
    }
    const auto plain = ToPlainNumber(text, kDecimalMarks[i], notation.lenient);
    fits[i] = plain && Measure(*plain, extents[i]);
    extents[i].has_spaces = text.find(' ') != std::string_view::npos;
  }
  const bool has_mark = text.find_first_of(".,") != std::string_view::npos;
  if (!has_mark && (fits[0] || fits[1])) {
    extent_.Merge(extents[fits[0] ? 0 : 1]);
    return true;
  }
  if (!Admit(fits, text)) return false;
  for (size_t i = 0; i < 2; ++i) extent_by_reading_[i].Merge(extents[i]);
  return true;
}

bool ColumnProfile::Measure(std::string_view plain, Extent& extent) {
  const char* const begin = plain.data();
  const char* const end = begin + plain.size();
  const Significand number = Significand::Of(plain);
  const auto digits = static_cast<int>(number.digits.size());
  const bool has_exponent = plain.find('e') != std::string_view::npos;
  const size_t point = plain.find('.');
  extent.has_fraction = has_exponent || point != std::string_view::npos;
  extent.whole_digits = std::max(0, digits + number.exponent);
  extent.scale = std::max(0, -number.exponent);
  if (!has_exponent && extent.has_fraction)
    extent.scale = static_cast<int>(plain.size() - point - 1);
  if (!extent.has_fraction) {
    int64_t whole = 0;
    extent.exceeds_bigint = std::from_chars(begin, end, whole).ec != std::errc();
    extent.exceeds_double = extent.whole_digits > kDoubleDigits;
    return true;
  }
  double value = 0;
  if (std::from_chars(begin, end, value).ec != std::errc()) return false;
  extent.exceeds_double = digits > kDoubleDigits && !IsPrintOf(value, number, /*in_fewest=*/true) &&
                          !(has_exponent && IsPrintOf(value, number, /*in_fewest=*/false));
  return true;
}

bool ColumnProfile::AddDate(std::string_view text, const Notation& notation, bool by_pattern) {
  DateText date;
  if (by_pattern) {
    const auto fits = [&](const auto& pattern) {
      return pattern && ScanDate(text, *pattern, date);
    };
    if (!fits(notation.date_pattern)) {
      if (!fits(notation.timestamp_pattern) && !fits(notation.timestamp_ntz_pattern)) return false;
      date.has_time = true;
    }
  } else if (!ScanDate(text, notation, date) || date.lost_digits) {
    return false;
  }
  if (date.offset ? has_unzoned_ : has_zoned_) return false;
  if (date.days[0] != date.days[1] &&
      !Admit({date.days[0] != DateText::kNoDay && notation.date_order != DateOrder::kMonthFirst,
              date.days[1] != DateText::kNoDay && notation.date_order != DateOrder::kDayFirst},
             text)) {
    // Dates that contradict the option are bad values, and no reason to make the column text.
    if (notation.date_order == DateOrder::kUnknown) return false;
  }
  has_time_ |= date.has_time;
  (date.offset ? has_zoned_ : has_unzoned_) = true;
  return true;
}

/// Keeps the readings that also fit `text`, which differs between them, unless none would be left.
bool ColumnProfile::Admit(std::array<bool, 2> readings, std::string_view text) {
  readings = {readings[0] && readings_[0], readings[1] && readings_[1]};
  if (!readings[0] && !readings[1]) return false;
  if (readings[0] && readings[1] && ambiguous_text_.empty()) ambiguous_text_ = text;
  readings_ = readings;
  return true;
}

void ColumnProfile::Merge(const ColumnProfile& other) {
  has_null_words_ |= other.has_null_words_;
  if (odd_text_.empty()) odd_text_ = other.odd_text_;
  odd_count_ += other.odd_count_;
  if (other.kind_ == Kind::kNone) return;
  const bool agrees = (kind_ == Kind::kNone || kind_ == other.kind_) &&
                      !(has_zoned_ && other.has_unzoned_) && !(has_unzoned_ && other.has_zoned_);
  if (!agrees || !Admit(other.readings_, other.ambiguous_text_)) {
    if (odd_text_.empty()) odd_text_ = other.first_text_;
    odd_count_ += other.typed_count_;
    return;
  }
  if (kind_ == Kind::kNone) first_text_ = other.first_text_;
  kind_ = other.kind_;
  typed_count_ += other.typed_count_;
  extent_.Merge(other.extent_);
  for (size_t i = 0; i < 2; ++i) extent_by_reading_[i].Merge(other.extent_by_reading_[i]);
  has_time_ |= other.has_time_;
  has_zoned_ |= other.has_zoned_;
  has_unzoned_ |= other.has_unzoned_;
}

Notation ColumnProfile::Narrow(Notation given) const {
  if (readings_[0] == readings_[1]) return given;
  if (is(Kind::kNumber) && given.decimal_mark == 0) given.decimal_mark = readings_[0] ? '.' : ',';
  if (is(Kind::kDate) && given.date_order == DateOrder::kUnknown) {
    given.date_order = readings_[0] ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
  }
  return given;
}

void ColumnProfile::Settle(const Notation& notation, std::string_view where) {
  const Notation own = Narrow(notation);
  const bool open = (is(Kind::kNumber) && own.decimal_mark == 0) ||
                    (is(Kind::kDate) && own.date_order == DateOrder::kUnknown);
  if (open && !ambiguous_text_.empty()) {
    Fail(ErrorCode::kInvalidArgument, "{}: {}", where,
         DescribeAmbiguity(ambiguous_text_, kind_ == Kind::kDate));
  }
  extent_.Merge(extent_by_reading_[own.decimal_mark == ',' ? 1 : 0]);
  if (extent_.has_spaces && !extent_.has_fraction) AddText();
  extent_by_reading_ = {};
  readings_ = {true, true};
  ambiguous_text_.clear();
}

sql::DataType ColumnProfile::type() const {
  using sql::TypeKind;
  if (is(Kind::kBoolean)) return TypeKind::kBoolean;
  if (is(Kind::kDate)) {
    if (has_zoned_) return TypeKind::kTimestamp;
    return has_time_ ? TypeKind::kTimestampNtz : TypeKind::kDate;
  }
  if (!is(Kind::kNumber)) return TypeKind::kString;
  if (!extent_.has_fraction && !extent_.exceeds_bigint) return TypeKind::kBigInt;
  if (extent_.has_fraction && !extent_.exceeds_double) return TypeKind::kDouble;
  if (extent_.exceeds_decimal || extent_.whole_digits + extent_.scale > kMaxDecimalPrecision) {
    return TypeKind::kString;
  }
  return sql::DataType::Decimal(kMaxDecimalPrecision, extent_.scale);
}

std::vector<Notation> SettleNotations(std::span<const ColumnProfile> columns, const Notation& given,
                                      bool commas_likely) {
  std::vector<Notation> notations;
  for (const ColumnProfile& column : columns) notations.push_back(column.Narrow(given));
  const auto has_mark = [&](char mark) {
    return std::ranges::count(notations, mark, &Notation::decimal_mark) > 0;
  };
  const auto has_order = [&](DateOrder order) {
    return std::ranges::count(notations, order, &Notation::date_order) > 0;
  };
  const bool points = has_mark('.');
  const bool commas = has_mark(',');
  const bool days = has_order(DateOrder::kDayFirst);
  const bool months = has_order(DateOrder::kMonthFirst);
  for (size_t i = 0; i < columns.size(); ++i) {
    Notation& notation = notations[i];
    if (notation.date_order == DateOrder::kUnknown && days != months) {
      notation.date_order = days ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
    }
    if (notation.decimal_mark != 0) continue;
    // Reading a mark as one of thousands takes more proof than reading it as a decimal one.
    if (columns[i].ambiguous_text_.find('.') != std::string::npos) {
      if (commas && !points && commas_likely) notation.decimal_mark = ',';
      if (commas_likely ? points && !commas : points || !commas) notation.decimal_mark = '.';
    } else {
      if (commas && !points) notation.decimal_mark = ',';
      if (points && !commas && !commas_likely) notation.decimal_mark = '.';
    }
  }
  return notations;
}

void InferredColumns::AddFile(std::string_view file_name, std::span<const std::string> names,
                              std::vector<ColumnProfile> profiles, const Notation& given,
                              bool commas_likely) {
  using Kind = ColumnProfile::Kind;
  const std::vector<Notation> notations = SettleNotations(profiles, given, commas_likely);
  const bool has_points = std::ranges::count(notations, '.', &Notation::decimal_mark) > 0;
  for (size_t i = 0; i < names.size(); ++i) {
    ColumnProfile& profile = profiles[i];
    const bool had_choice =
        profile.readings_[0] != profile.readings_[1] || !profile.ambiguous_text_.empty();
    profile.Settle(notations[i], fmt::format("{}, column {}", file_name, names[i]));
    if (had_choice && profile.is(Kind::kNumber) && given.decimal_mark == 0) {
      const bool comma = notations[i].decimal_mark == ',';
      // Among decimal points, 1,2 is rather a list, and 123.456.789 a code.
      if (comma && !commas_likely && (has_points || !profile.extent_.has_fraction)) {
        profile.AddText();
      } else if (comma) {
        AddNote(fmt::format("Column {} has a decimal comma.", names[i]));
      }
    }
    if (had_choice && profile.is(Kind::kDate) && given.date_order == DateOrder::kUnknown) {
      AddNote(fmt::format("Column {} has the {} first.", names[i],
                          notations[i].date_order == DateOrder::kDayFirst ? "day" : "month"));
    }
    const auto known = std::ranges::find_if(
        names_, [&](const std::string& name) { return SameName(name, names[i]); });
    if (known != names_.end()) {
      profiles_[known - names_.begin()].Merge(profile);
    } else {
      names_.push_back(names[i]);
      profiles_.push_back(std::move(profile));
    }
  }
}

void InferredColumns::AddNote(std::string note) {
  if (std::ranges::find(notes_, note) == notes_.end()) notes_.push_back(std::move(note));
}

Inference InferredColumns::Finish() {
  std::vector<sql::Field> columns;
  for (size_t i = 0; i < names_.size(); ++i) {
    const ColumnProfile& profile = profiles_[i];
    columns.push_back({.name = names_[i], .type = profile.type()});
    if (HasShortYear(profile.odd_text_)) {
      AddNote(fmt::format("Column {} is text. To read {} as a date, set the option dateformat.",
                          names_[i], QuoteValue(profile.odd_text_)));
    } else if (IsAmountWithUnit(profile.odd_text_) ||
               (!profile.odd_text_.empty() && profile.typed_count_ >= profile.odd_count_)) {
      AddNote(fmt::format("Column {} is text because of {}.", names_[i],
                          QuoteValue(profile.odd_text_)));
    }
  }
  return {.columns = std::move(columns), .notes = std::move(notes_)};
}

}  // namespace tarn::files
