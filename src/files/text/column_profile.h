#pragma once

// Inferring the types of columns from their texts.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/format.h"
#include "files/text/notation.h"

namespace tarn::files {

/// What the texts of a column have in common. Its type loses nothing of any of them:
///
///   boolean                    true and false, in any case
///   bigint, decimal(38,0)      whole numbers
///   double, decimal(38,s)      other numbers; the latter if a double would lose digits
///   date, timestamp_ntz        without a zone
///   timestamp                  with a zone
///   string                     all else, numbers with leading zeros, and a column with no values
class ColumnProfile {
 public:
  /// Empty text counts as null. Give every call the same `notation`.
  void Add(std::string_view text, const Notation& notation) {
    if (odd_count_ < kEnoughOdd && !text.empty()) Examine(text, notation);
  }
  /// Counts a value that is text whatever it looks like.
  void AddText() { odd_count_ = kEnoughOdd; }
  void Merge(const ColumnProfile& other);

  bool has_values() const { return typed_count_ + odd_count_ > 0 || has_null_words_; }

  /// `given`, with what it leaves unknown filled in as far as these texts prove it.
  Notation Narrow(Notation given) const;

  /// Commits to one reading, after which `type` holds and only settled profiles may be merged in.
  /// Fails, naming `where` ("a.csv, column day") and an option, if `notation` leaves a text
  /// ambiguous.
  void Settle(const Notation& notation, std::string_view where);
  sql::DataType type() const;

 private:
  friend class InferredColumns;
  friend std::vector<Notation> SettleNotations(std::span<const ColumnProfile>, const Notation&,
                                               bool);

  enum class Kind : uint8_t { kNone, kBoolean, kNumber, kDate };

  /// The room that numbers need.
  struct Extent {
    void Merge(const Extent& other);

    int whole_digits = 0;
    int scale = 0;
    bool has_fraction = false;
    bool exceeds_bigint = false;
    bool exceeds_double = false;
    bool exceeds_decimal = false;
    /// As in 123 456 789, which may be a telephone number.
    bool has_spaces = false;
  };

  /// So many texts that fit no type show that a column is text, and not numbers with a flaw.
  static constexpr uint64_t kEnoughOdd = 16;

  void Examine(std::string_view text, const Notation& notation);
  bool AddNumber(std::string_view text, const Notation& notation);
  bool AddUnusualNumber(std::string_view text, const Notation& notation);
  bool AddDate(std::string_view text, const Notation& notation, bool by_pattern);
  bool Admit(std::array<bool, 2> readings, std::string_view text);
  static bool Measure(std::string_view plain, Extent& extent);
  bool is(Kind kind) const { return kind_ == kind && odd_count_ == 0; }

  Kind kind_ = Kind::kNone;
  uint64_t typed_count_ = 0;
  uint64_t odd_count_ = 0;
  /// Which readings fit every text: a decimal point and a comma, or the day and the month first.
  std::array<bool, 2> readings_ = {true, true};
  /// Of the numbers that are the same in both readings, and of the others in each.
  Extent extent_;
  std::array<Extent, 2> extent_by_reading_;
  bool has_time_ = false;
  bool has_zoned_ = false;
  bool has_unzoned_ = false;
  bool has_null_words_ = false;
  std::string first_text_;
  std::string odd_text_;
  std::string ambiguous_text_;
};

/// The notation of each column of one file. A column that proves none follows the others, if they
/// agree. `commas_likely` says that the file may well have decimal commas, as one with semicolons.
std::vector<Notation> SettleNotations(std::span<const ColumnProfile> columns, const Notation& given,
                                      bool commas_likely);

/// Gathers the columns of several files by name, in the order in which they first appear.
class InferredColumns {
 public:
  /// Fails if a column is ambiguous.
  void AddFile(std::string_view file_name, std::span<const std::string> names,
               std::vector<ColumnProfile> profiles, const Notation& given, bool commas_likely);
  /// A note that was already made is left out.
  void AddNote(std::string note);

  Inference Finish();

 private:
  std::vector<std::string> names_;
  std::vector<ColumnProfile> profiles_;
  std::vector<std::string> notes_;
};

}  // namespace tarn::files
