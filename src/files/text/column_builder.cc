#include "files/text/column_builder.h"

#include <arrow/array/array_base.h>
#include <arrow/array/data.h>
#include <arrow/array/util.h>
#include <arrow/buffer.h>
#include <arrow/type.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <utility>

#include "base/ascii.h"
#include "base/calendar.h"
#include "base/text.h"
#include "engine/arrow_types.h"
#include "files/text/date_text.h"
#include "files/text/number_text.h"
#include "sql/runtime/value_text.h"

namespace tarn::files {
namespace {

using sql::TypeKind;

constexpr auto kTenToThe = [] {
  std::array<Int128, kMaxDecimalPrecision + 1> powers{};
  for (int i = 0; i <= kMaxDecimalPrecision; ++i) powers[i] = PowerOfTen(i);
  return powers;
}();

/// Booleans take a byte each until the end.
size_t ValueWidth(const sql::Field& column) {
  if (column.type.is_nested() || column.type.is_interval()) {
    Fail(ErrorCode::kNotSupported, "Column {} is of type {}, which cannot be read from plain text.",
         column.name, column.type);
  }
  if (column.type.is(TypeKind::kBoolean)) return 1;
  return std::max(0, engine::ToArrowType(column.type)->byte_width());
}

template <typename T>
std::optional<T> ParseWhole(const std::string& plain) {
  T value = 0;
  const auto [stop, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
  return error == std::errc() ? std::optional(value) : std::nullopt;
}

/// The forms that only CAST knows, such as a year of five digits or the name of a zone.
bool ScanAsCast(std::string_view text, DateText& date) {
  const auto parsed = sql::runtime::ParseTimestamp(text);
  // CAST takes a bare year too, but in a file that is rather a number in the wrong column.
  if (!parsed || !parsed->days || std::ranges::count(text, '-') < 2) return false;
  if (std::abs(*parsed->days) > INT64_MAX / kMicrosPerDay - 2) return false;
  date = {.micros_of_day = parsed->micros_of_day};
  date.days.fill(static_cast<int32_t>(*parsed->days));
  const int64_t local = *parsed->days * kMicrosPerDay + parsed->micros_of_day;
  if (parsed->zone) date.offset = local - parsed->zone->ToInstant(local);
  return true;
}

}  // namespace

ColumnBuilder::ColumnBuilder(sql::Field column, Notation notation)
    : column_(std::move(column)), notation_(std::move(notation)), width_(ValueWidth(column_)) {}

void ColumnBuilder::Reserve(size_t rows, size_t text_bytes) {
  if (width_ == 0) offsets_.reserve(rows + 1);
  values_.resize(std::max(values_.size(), width_ == 0 ? text_bytes : rows * width_));
}

[[gnu::always_inline]] inline char* ColumnBuilder::Extend(size_t bytes) {
  if (values_.size() - used_ < bytes) [[unlikely]] {
    values_.resize(used_ + bytes + used_ / 2 + 256);
  }
  ++size_;
  return values_.data() + std::exchange(used_, used_ + bytes);
}

template <typename T>
Fit ColumnBuilder::Put(T value) {
  std::memcpy(Extend(sizeof value), &value, sizeof value);
  return Fit::kFits;
}

Fit ColumnBuilder::AppendNull() {
  if (!column_.nullable) return Fit::kMisfit;
  null_rows_.push_back(size_);
  Extend(width_);
  if (width_ == 0) offsets_.push_back(static_cast<int32_t>(used_));
  return Fit::kFits;
}

Fit ColumnBuilder::Append(std::string_view text) {
  if (width_ == 0) {
    if (used_ + text.size() > INT32_MAX) {
      Fail(ErrorCode::kLimitExceeded, "The values of column {} are too long.", column_.name);
    }
    std::ranges::copy(text, Extend(text.size()));
    offsets_.push_back(static_cast<int32_t>(used_));
    return Fit::kFits;
  }
  if (text.empty() || !IsDigit(text.front()) || !IsDigit(text.back())) {
    text = TrimSpaces(text);
    if (text.empty() || (notation_.lenient && IsNullWord(text))) return AppendNull();
  }
  return column_.type.is_numeric() ? AppendNumber(text) : AppendParsed(text);
}

Fit ColumnBuilder::AppendParsed(std::string_view text) {
  switch (column_.type.kind()) {
    case TypeKind::kDate:
    case TypeKind::kTimestamp:
    case TypeKind::kTimestampNtz:
      return AppendDatetime(text);
    case TypeKind::kBoolean: {
      if (text == "true" || text == "false") return Put(text == "true");
      const std::optional<bool> value = sql::runtime::ParseBoolean(text);
      return value ? Put(*value) : Fit::kMisfit;
    }
    case TypeKind::kTime: {
      const std::optional<int64_t> value = sql::runtime::ParseTime(text);
      return value ? Put(*value) : Fit::kMisfit;
    }
    case TypeKind::kUuid:
      return AppendUuid(text);
    default:
      return Fit::kMisfit;
  }
}

Fit ColumnBuilder::AppendNumber(std::string_view text) {
  ShortNumber number;
  if (!ScanShortNumber(text, number)) return AppendUnusualNumber(text);
  if (number.mark != 0 && number.mark != notation_.decimal_mark &&
      (notation_.decimal_mark != 0 || number.may_be_grouped())) {
    return AppendUnusualNumber(text);
  }
  const sql::DataType& type = column_.type;
  const auto magnitude = static_cast<int64_t>(number.digits);
  const int64_t digits = number.negative ? -magnitude : magnitude;
  if (type.is_integral() && number.scale == 0) return AppendInteger(digits);
  // Both are exact as doubles, so their quotient is rounded correctly.
  if (type.is(TypeKind::kDouble) && magnitude <= (int64_t{1} << 53)) {
    const double value = static_cast<double>(magnitude) /
                         static_cast<double>(static_cast<int64_t>(kTenToThe[number.scale]));
    return Put(number.negative ? -value : value);
  }
  if (type.is(TypeKind::kDecimal) && number.scale <= type.scale() &&
      number.whole_digits <= type.precision() - type.scale()) {
    return Put(digits * kTenToThe[type.scale() - number.scale]);
  }
  return AppendUnusualNumber(text);
}

Fit ColumnBuilder::AppendUnusualNumber(std::string_view text) {
  const sql::DataType& type = column_.type;
  const char mark = notation_.decimal_mark;
  std::optional<std::string> plain = ToPlainNumber(text, mark ? mark : '.', notation_.lenient);
  if (mark == 0) {
    std::optional<std::string> other = ToPlainNumber(text, ',', notation_.lenient);
    if (plain && other && plain != other) return Fit::kAmbiguous;
    if (!plain) plain = std::move(other);
  }
  if (type.is(TypeKind::kFloat)) {
    const auto value =
        plain ? ParseWhole<float>(*plain) : std::optional<float>(ParseNonFinite(text));
    return value ? Put(*value) : Fit::kMisfit;
  }
  if (type.is(TypeKind::kDouble)) {
    const auto value = plain ? ParseWhole<double>(*plain) : ParseNonFinite(text);
    return value ? Put(*value) : Fit::kMisfit;
  }
  if (!plain) return Fit::kMisfit;
  if (type.is_integral()) {
    const std::optional<Int128> value = Significand::Of(*plain).AtScale(0);
    if (!value || *value < INT64_MIN || *value > INT64_MAX) return Fit::kMisfit;
    return AppendInteger(static_cast<int64_t>(*value));
  }
  const std::optional<Int128> value = notation_.lenient
                                          ? Significand::Of(*plain).AtScale(type.scale())
                                          : sql::runtime::ParseDecimal(*plain, type.scale());
  const Int128 limit = kTenToThe[type.precision()];
  return value && *value < limit && *value > -limit ? Put(*value) : Fit::kMisfit;
}

Fit ColumnBuilder::AppendInteger(int64_t value) {
  const auto put = [&]<typename T>(T narrow) {
    return narrow == value ? Put(narrow) : Fit::kMisfit;
  };
  switch (width_) {
    case 1:
      return put(static_cast<int8_t>(value));
    case 2:
      return put(static_cast<int16_t>(value));
    case 4:
      return put(static_cast<int32_t>(value));
    default:
      return Put(value);
  }
}

Fit ColumnBuilder::AppendDatetime(std::string_view text) {
  const TypeKind kind = column_.type.kind();
  DateText date;
  const auto fits = [&](const auto& pattern) { return pattern && ScanDate(text, *pattern, date); };
  const auto& own = kind == TypeKind::kDate        ? notation_.date_pattern
                    : kind == TypeKind::kTimestamp ? notation_.timestamp_pattern
                                                   : notation_.timestamp_ntz_pattern;
  const bool found =
      fits(own) || fits(notation_.date_pattern) || fits(notation_.timestamp_pattern) ||
      fits(notation_.timestamp_ntz_pattern) ||
      ((notation_.lenient || !own) && (ScanDate(text, notation_, date) || ScanAsCast(text, date)));
  if (!found) return Fit::kMisfit;
  int32_t days = date.days[notation_.date_order == DateOrder::kMonthFirst ? 1 : 0];
  if (notation_.date_order == DateOrder::kUnknown && days != date.days[1]) {
    if (std::min(days, date.days[1]) != DateText::kNoDay) return Fit::kAmbiguous;
    days = std::max(days, date.days[1]);
  }
  if (days == DateText::kNoDay) return Fit::kMisfit;
  if (kind == TypeKind::kDate) {
    return notation_.lenient && date.micros_of_day != 0 ? Fit::kMisfit : Put(days);
  }
  const int64_t local = days * kMicrosPerDay + date.micros_of_day;
  if (kind == TypeKind::kTimestampNtz) return date.offset ? Fit::kMisfit : Put(local);
  return Put(date.offset ? local - *date.offset : notation_.zone.ToInstant(local));
}

Fit ColumnBuilder::AppendUuid(std::string_view text) {
  std::string digits = AsciiLower(text);
  if (!sql::runtime::IsCanonicalUuid(digits)) return Fit::kMisfit;
  std::erase(digits, '-');
  std::array<uint8_t, 16> bytes{};
  for (size_t i = 0; i < bytes.size(); ++i) {
    std::from_chars(digits.data() + 2 * i, digits.data() + 2 * i + 2, bytes[i], 16);
  }
  return Put(bytes);
}

void ColumnBuilder::Reject(Fit fit, std::string_view text, std::string_view where) const {
  const sql::DataType& type = column_.type;
  const bool is_date = type.is(TypeKind::kDate) || type.is_timestamp();
  text = TrimSpaces(text);
  if (fit == Fit::kAmbiguous) {
    Fail(ErrorCode::kInvalidArgument, "{}, column {}: {}", where, column_.name,
         DescribeAmbiguity(text, is_date));
  }
  if (text.empty() || (notation_.lenient && IsNullWord(text))) {
    Fail(ErrorCode::kNullInRequiredColumn, "{}, column {}: there is no value, but it is NOT NULL.",
         where, column_.name);
  }
  std::string_view hint;
  if (IsAmountWithUnit(text) && type.is_numeric()) {
    hint = " Units are not removed: load it into a string column, and convert it in SQL.";
  } else if (std::ranges::none_of(text, IsDigit)) {
    hint = " If it stands for a missing value, set the option nullvalue to it.";
  } else if (is_date) {
    hint = type.is(TypeKind::kDate) ? " The option dateformat gives the form of dates."
                                    : " The option timestampformat gives the form of timestamps.";
  } else if (type.is_numeric() && text.find(',') != std::string_view::npos) {
    hint = " The option decimal gives the decimal mark.";
  }
  Fail(ErrorCode::kInvalidCast, "{}, column {}: {} does not fit the type {}.{}", where,
       column_.name, QuoteValue(text), type, hint);
}

std::shared_ptr<arrow::Array> ColumnBuilder::Finish() {
  const size_t bitmap_bytes = (size_ + 7) / 8;
  arrow::BufferVector buffers = {nullptr};
  if (!null_rows_.empty()) {
    std::vector<uint8_t> valid(bitmap_bytes, 0xff);
    for (const uint32_t row : null_rows_) valid[row / 8] &= ~(1U << (row % 8));
    buffers[0] = arrow::Buffer::FromVector(std::move(valid));
  }
  if (width_ == 0) buffers.push_back(arrow::Buffer::FromVector(std::exchange(offsets_, {0})));
  if (column_.type.is(TypeKind::kBoolean)) {
    std::vector<uint8_t> bits(bitmap_bytes);
    for (size_t row = 0; row < size_; ++row) bits[row / 8] |= values_[row] << (row % 8);
    buffers.push_back(arrow::Buffer::FromVector(std::move(bits)));
  } else {
    // Keeps even a few values on the heap, where they are aligned.
    values_.reserve(64);
    values_.resize(used_);
    buffers.push_back(arrow::Buffer::FromString(std::move(values_)));
  }
  const auto data =
      arrow::ArrayData::Make(engine::ToArrowType(column_.type), static_cast<int64_t>(size_),
                             std::move(buffers), static_cast<int64_t>(null_rows_.size()));
  values_.clear();
  null_rows_.clear();
  size_ = used_ = 0;
  return arrow::MakeArray(data);
}

}  // namespace tarn::files
