#include "files/orc/orc_arrays.h"

#include <arrow/array/array_binary.h>
#include <arrow/array/array_nested.h>
#include <arrow/array/util.h>
#include <arrow/buffer.h>
#include <arrow/util/bit_util.h>
#include <orc/Vector.hh>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

#include "base/calendar.h"
#include "base/decimal.h"
#include "engine/arrow_types.h"
#include "files/arrow_io.h"
#include "files/orc/orc_types.h"

namespace tarn::files {
namespace {

using ArrowBytes = std::shared_ptr<arrow::Buffer>;

/// The day that has the same year, month and day in the Gregorian calendar as in the Julian.
int64_t JulianToGregorian(int64_t days) {
  if (days >= kFirstGregorianDay) return days;
  // In years that start in March, so that a leap day comes last.
  constexpr int64_t kDaysFromJulianYearZero = 719'470;
  const int64_t since_zero = days + kDaysFromJulianYearZero;
  const int64_t year = FloorDiv((4 * since_zero) + 3, 1461);
  const int64_t day_of_year = since_zero - FloorDiv(1461 * year, 4);
  return ToDays({.year = year, .month = 3, .day = 1}) + day_of_year;
}

template <typename T>
T Narrowed(int64_t value) {
  if (!std::in_range<T>(value)) throw std::range_error("a value is too large for its type");
  return static_cast<T>(value);
}

class OrcVectorReader {
 public:
  OrcVectorReader(const orc::ColumnVectorBatch& vector, size_t count, OldDays old_days)
      : vector_(vector), count_(count), old_days_(old_days) {}

  std::shared_ptr<arrow::ArrayData> Read(const sql::DataType& type) const {
    auto data =
        arrow::ArrayData::Make(engine::ToArrowType(type), static_cast<int64_t>(count_),
                               {vector_.hasNulls ? Bits([](size_t) { return true; }) : nullptr});
    switch (type.kind()) {
      case sql::TypeKind::kString:
      case sql::TypeKind::kBinary:
        AddStrings(*data);
        break;
      case sql::TypeKind::kStruct:
        for (size_t i = 0; i < type.children().size(); ++i) {
          const orc::ColumnVectorBatch& field = *As<orc::StructVectorBatch>().fields.at(i);
          data->child_data.push_back(Part(field, count_, type.children()[i].type));
        }
        break;
      case sql::TypeKind::kArray: {
        const auto& list = As<orc::ListVectorBatch>();
        data->buffers.push_back(Offsets(list.offsets.data()));
        data->child_data = {Part(*list.elements, list.offsets.data()[count_], type.element())};
        break;
      }
      case sql::TypeKind::kMap:
        AddEntries(type, *data);
        break;
      default:
        data->buffers.push_back(FixedValues(type));
    }
    return data;
  }

 private:
  template <typename Vector>
  const Vector& As() const {
    return dynamic_cast<const Vector&>(vector_);
  }

  bool IsValid(size_t row) const { return !vector_.hasNulls || vector_.notNull.data()[row] != 0; }

  template <typename Test>
  ArrowBytes Bits(const Test& test) const {
    std::vector<uint8_t> bits((count_ + 7) / 8);
    for (size_t row = 0; row < count_; ++row) {
      if (IsValid(row) && test(row))
        arrow::bit_util::SetBit(bits.data(), static_cast<int64_t>(row));
    }
    return arrow::Buffer::FromVector(std::move(bits));
  }

  template <typename Get>
  ArrowBytes Values(const Get& get) const {
    std::vector<decltype(get(0))> values(count_);
    for (size_t row = 0; row < count_; ++row) {
      if (IsValid(row)) values[row] = get(row);
    }
    return arrow::Buffer::FromVector(std::move(values));
  }

  template <typename T>
  ArrowBytes Integers() const {
    const int64_t* values = As<orc::LongVectorBatch>().data.data();
    return Values([&](size_t row) { return Narrowed<T>(values[row]); });
  }

  template <typename T>
  ArrowBytes Reals() const {
    const double* values = As<orc::DoubleVectorBatch>().data.data();
    return Values([&](size_t row) { return static_cast<T>(values[row]); });
  }

  int64_t Day(int64_t stored) const {
    return old_days_ == OldDays::kJulian ? JulianToGregorian(Narrowed<int32_t>(stored)) : stored;
  }

  ArrowBytes Decimals() const {
    if (const auto* narrow = dynamic_cast<const orc::Decimal64VectorBatch*>(&vector_)) {
      return Values([&](size_t row) { return Int128{narrow->values.data()[row]}; });
    }
    const orc::Int128* values = As<orc::Decimal128VectorBatch>().values.data();
    return Values([&](size_t row) {
      return (Int128{values[row].getHighBits()} * (Int128{1} << 64)) + values[row].getLowBits();
    });
  }

  ArrowBytes Timestamps() const {
    constexpr int64_t kSecondsPerDay = kMicrosPerDay / kMicrosPerSecond;
    const auto* times = dynamic_cast<const orc::TimestampVectorBatch*>(&vector_);
    if (times == nullptr) return Integers<int64_t>();
    return Values([&](size_t row) {
      const int64_t seconds = times->data.data()[row];
      const Int128 micros = (Int128{Day(FloorDiv(seconds, kSecondsPerDay))} * kMicrosPerDay) +
                            (Int128{FloorMod(seconds, kSecondsPerDay)} * kMicrosPerSecond) +
                            (times->nanoseconds.data()[row] / 1000);
      if (micros != static_cast<int64_t>(micros)) throw std::range_error("a time is out of range");
      return static_cast<int64_t>(micros);
    });
  }

  ArrowBytes FixedValues(const sql::DataType& type) const {
    using enum sql::TypeKind;
    switch (type.kind()) {
      case kBoolean: {
        const int64_t* values = As<orc::LongVectorBatch>().data.data();
        return Bits([&](size_t row) { return values[row] != 0; });
      }
      case kDate: {
        const int64_t* days = As<orc::LongVectorBatch>().data.data();
        return Values([&](size_t row) { return Narrowed<int32_t>(Day(days[row])); });
      }
      case kTinyInt:
        return Integers<int8_t>();
      case kSmallInt:
        return Integers<int16_t>();
      case kInt:
        return Integers<int32_t>();
      case kBigInt:
        return Integers<int64_t>();
      case kFloat:
        return Reals<float>();
      case kDouble:
        return Reals<double>();
      case kDecimal:
        return Decimals();
      default:
        return Timestamps();
    }
  }

  void AddStrings(arrow::ArrayData& data) const {
    const auto& strings = As<orc::StringVectorBatch>();
    std::vector<int32_t> offsets = {0};
    std::string bytes;
    for (size_t row = 0; row < count_; ++row) {
      if (IsValid(row)) bytes.append(strings.data.data()[row], strings.length.data()[row]);
      offsets.push_back(Narrowed<int32_t>(std::ssize(bytes)));
    }
    data.buffers.push_back(arrow::Buffer::FromVector(std::move(offsets)));
    data.buffers.push_back(arrow::Buffer::FromString(std::move(bytes)));
  }

  ArrowBytes Offsets(const int64_t* stored) const {
    std::vector<int32_t> offsets(count_ + 1);
    std::ranges::transform(std::span(stored, count_ + 1), offsets.begin(), Narrowed<int32_t>);
    return arrow::Buffer::FromVector(std::move(offsets));
  }

  std::shared_ptr<arrow::ArrayData> Part(const orc::ColumnVectorBatch& part, size_t count,
                                         const sql::DataType& type) const {
    return OrcVectorReader(part, count, old_days_).Read(type);
  }

  void AddEntries(const sql::DataType& type, arrow::ArrayData& data) const {
    const auto& map = As<orc::MapVectorBatch>();
    data.buffers.push_back(Offsets(map.offsets.data()));
    const int64_t count = map.offsets.data()[count_];
    const auto keys = Part(*map.keys, count, type.key());
    if (keys->GetNullCount() > 0) throw std::range_error("a map's key is null");
    data.child_data = {arrow::ArrayData::Make(data.type->field(0)->type(), count, {nullptr},
                                              {keys, Part(*map.elements, count, type.value())}, 0)};
  }

  const orc::ColumnVectorBatch& vector_;
  const size_t count_;
  const OldDays old_days_;
};

template <typename T, typename Vector>
void CopyNumbers(const arrow::Array& array, orc::ColumnVectorBatch& vector) {
  std::copy_n(array.data()->GetValues<T>(1), array.length(),
              dynamic_cast<Vector&>(vector).data.data());
}

void RequireGregorian(int64_t days, const std::string& column) {
  if (days >= kFirstGregorianDay) return;
  Fail(ErrorCode::kInvalidArgument,
       "Column {} holds a day before 1582-10-15, on which the readers of ORC files disagree. Use "
       "another format.",
       column);
}

void CopyTimestamps(const arrow::Array& array, const std::string& column,
                    orc::TimestampVectorBatch& vector) {
  const auto* values = array.data()->GetValues<int64_t>(1);
  for (int64_t row = 0; row < array.length(); ++row) {
    const int64_t micros = array.IsValid(row) ? values[row] : 0;
    RequireGregorian(FloorDiv(micros, kMicrosPerDay), column);
    // The format rounds seconds towards zero, which loses their sign here.
    if (micros < 0 && micros >= 1000 - kMicrosPerSecond) {
      Fail(ErrorCode::kInvalidArgument,
           "Column {} holds a time within the last second of 1969, which ORC files cannot store. "
           "Use another format.",
           column);
    }
    vector.data[row] = FloorDiv(micros, kMicrosPerSecond);
    vector.nanoseconds[row] = FloorMod(micros, kMicrosPerSecond) * 1000;
  }
}

void CopyDecimals(const arrow::Array& array, orc::ColumnVectorBatch& vector) {
  auto* narrow = dynamic_cast<orc::Decimal64VectorBatch*>(&vector);
  // Each is a low word and a high one.
  const auto* words = array.data()->GetValues<int64_t>(1, 2 * array.offset());
  for (int64_t row = 0; row < array.length(); ++row, words += 2) {
    if (narrow != nullptr) {
      narrow->values[row] = words[0];
    } else {
      static_cast<orc::Decimal128VectorBatch&>(vector).values[row] =
          orc::Int128(words[1], static_cast<uint64_t>(words[0]));
    }
  }
}

void PointAtStrings(const arrow::BinaryArray& array, orc::StringVectorBatch& vector) {
  for (int64_t row = 0; row < array.length(); ++row) {
    const std::string_view text = array.GetView(row);
    // The writer only reads them, and takes a null pointer for no value.
    vector.data[row] = const_cast<char*>(text.empty() ? "" : text.data());
    vector.length[row] = std::ssize(text);
  }
}

/// Gives the elements of the lists that are not null.
std::shared_ptr<arrow::Array> CopyOffsets(const arrow::Array& array, int64_t* offsets) {
  const auto& lists = static_cast<const arrow::ListArray&>(array);
  offsets[0] = 0;
  for (int64_t row = 0; row < lists.length(); ++row) {
    offsets[row + 1] = offsets[row] + (lists.IsValid(row) ? lists.value_length(row) : 0);
  }
  return Must(lists.Flatten());
}

std::shared_ptr<arrow::Array> FieldWithNulls(const arrow::Array& structs, size_t index) {
  return Must(
      static_cast<const arrow::StructArray&>(structs).GetFlattenedField(static_cast<int>(index)));
}

}  // namespace

std::shared_ptr<arrow::Array> FromOrcVector(const orc::ColumnVectorBatch& vector,
                                            const sql::DataType& type, OldDays old_days) {
  return arrow::MakeArray(OrcVectorReader(vector, vector.numElements, old_days).Read(type));
}

void ToOrcVector(const std::shared_ptr<arrow::Array>& array, const sql::DataType& type,
                 const std::string& column, orc::ColumnVectorBatch& vector,
                 arrow::ArrayVector& kept) {
  using enum sql::TypeKind;
  const int64_t count = array->length();
  kept.push_back(array);
  vector.resize(count);
  vector.numElements = count;
  vector.hasNulls = array->null_count() > 0;
  for (int64_t row = 0; row < count; ++row) vector.notNull[row] = array->IsValid(row) ? 1 : 0;
  switch (type.kind()) {
    case kBoolean:
      for (int64_t row = 0; row < count; ++row) {
        const auto* bits = array->data()->GetValues<uint8_t>(1, 0);
        static_cast<orc::LongVectorBatch&>(vector).data[row] =
            arrow::bit_util::GetBit(bits, array->offset() + row) ? 1 : 0;
      }
      break;
    case kTinyInt:
      return CopyNumbers<int8_t, orc::LongVectorBatch>(*array, vector);
    case kSmallInt:
      return CopyNumbers<int16_t, orc::LongVectorBatch>(*array, vector);
    case kDate:
      for (int64_t row = 0; row < count; ++row) {
        if (array->IsValid(row))
          RequireGregorian(array->data()->GetValues<int32_t>(1)[row], column);
      }
      [[fallthrough]];
    case kNull:
    case kInt:
      return CopyNumbers<int32_t, orc::LongVectorBatch>(*array, vector);
    case kBigInt:
      return CopyNumbers<int64_t, orc::LongVectorBatch>(*array, vector);
    case kFloat:
      return CopyNumbers<float, orc::DoubleVectorBatch>(*array, vector);
    case kDouble:
      return CopyNumbers<double, orc::DoubleVectorBatch>(*array, vector);
    case kDecimal:
      return CopyDecimals(*array, vector);
    case kTimestamp:
    case kTimestampNtz:
      return CopyTimestamps(*array, column, dynamic_cast<orc::TimestampVectorBatch&>(vector));
    case kStruct:
      for (size_t i = 0; i < type.children().size(); ++i) {
        ToOrcVector(FieldWithNulls(*array, i), type.children()[i].type, column,
                    *dynamic_cast<orc::StructVectorBatch&>(vector).fields[i], kept);
      }
      break;
    case kArray: {
      auto& list = dynamic_cast<orc::ListVectorBatch&>(vector);
      return ToOrcVector(CopyOffsets(*array, list.offsets.data()), type.element(), column,
                         *list.elements, kept);
    }
    case kMap: {
      auto& map = dynamic_cast<orc::MapVectorBatch&>(vector);
      const auto entries = CopyOffsets(*array, map.offsets.data());
      ToOrcVector(FieldWithNulls(*entries, 0), type.key(), column, *map.keys, kept);
      return ToOrcVector(FieldWithNulls(*entries, 1), type.value(), column, *map.elements, kept);
    }
    default:
      PointAtStrings(static_cast<const arrow::BinaryArray&>(*array),
                     dynamic_cast<orc::StringVectorBatch&>(vector));
  }
}

}  // namespace tarn::files
