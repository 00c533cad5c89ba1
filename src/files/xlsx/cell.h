#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace tarn::files {

struct Cell {
  enum class Kind : uint8_t {
    kBlank,
    kText,
    /// Text in a cell that is formatted as text.
    kLabel,
    /// A number that its format fills up with zeros, as a postcode.
    kCode,
    kNumber,
    kBoolean,
    /// In ISO 8601, with or without a time.
    kDate,
    /// A time of day or a duration: 36:00:00.
    kTime,
    /// Its text says what is wrong.
    kError,
  };

  bool is(Kind other) const { return kind == other; }
  /// Whether somebody typed it so, in a notation of their own.
  bool is_text() const { return is(Kind::kText) || is(Kind::kLabel); }

  Kind kind = Kind::kBlank;
  /// Whether its formula is a SUM or a SUBTOTAL.
  bool sums = false;
  std::string text;
};

/// What a number format says that a number means.
class NumberFormat {
 public:
  /// The format General.
  NumberFormat() = default;
  static NumberFormat Parse(std::string_view code);
  static NumberFormat BuiltIn(uint32_t id);

  bool is_text() const { return meaning_ == Meaning::kText; }
  /// `stored` is a cell's value as a workbook has it. False if that is no number.
  bool Apply(std::string_view stored, bool counts_from_1904, Cell& cell) const;

 private:
  enum class Meaning : uint8_t { kNumber, kText, kCode, kDate, kDateTime, kTime, kDuration };

  explicit NumberFormat(Meaning meaning) : meaning_(meaning) {}
  void ApplyToSerial(double serial, bool counts_from_1904, Cell& cell) const;
  std::string Padded(std::string_view digits) const;

  Meaning meaning_ = Meaning::kNumber;
  /// Of a code: its literal text, with a NUL for each digit.
  std::string pattern_;
};

/// "C" for 2.
std::string ColumnLetters(size_t index);

}  // namespace tarn::files
