#include "files/write/value_text.h"

#include <arrow/array/array_binary.h>
#include <arrow/array/array_primitive.h>

#include <cstring>

#include "base/calendar.h"
#include "base/decimal.h"
#include "base/error.h"
#include "base/text.h"
#include "sql/runtime/encoding/alphabet.h"
#include "sql/runtime/value_text.h"

namespace tarn::files {
namespace {

template <typename T>
T StoredAt(const arrow::Array& values, int64_t row) {
  T value;
  const auto* bytes = values.data()->GetValues<char>(1, 0);
  std::memcpy(&value, bytes + ((values.offset() + row) * sizeof(T)), sizeof(T));
  return value;
}

void AppendInteger(int64_t value, std::string& out) {
  const fmt::format_int digits(value);
  out.append(digits.data(), digits.size());
}

void AppendDay(int64_t days, const std::string& column, std::string& out) {
  constexpr int64_t kFirstDay = -719'162;
  constexpr int64_t kLastDay = 2'932'896;
  if (days < kFirstDay || days > kLastDay) {
    Fail(ErrorCode::kInvalidArgument,
         "Column {} holds a year outside 1 to 9999, which readers of text do not take.", column);
  }
  out += FormatDate(days);
}

}  // namespace

void AppendValueText(const arrow::Array& values, int64_t row, const sql::DataType& type,
                     const std::string& column, std::string& out) {
  using enum sql::TypeKind;
  namespace runtime = sql::runtime;
  switch (type.kind()) {
    case kBoolean:
      out += static_cast<const arrow::BooleanArray&>(values).Value(row) ? "true" : "false";
      break;
    case kTinyInt:
      return AppendInteger(StoredAt<int8_t>(values, row), out);
    case kSmallInt:
      return AppendInteger(StoredAt<int16_t>(values, row), out);
    case kInt:
      return AppendInteger(StoredAt<int32_t>(values, row), out);
    case kBigInt:
      return AppendInteger(StoredAt<int64_t>(values, row), out);
    case kDecimal:
      out += FormatDecimal(StoredAt<Int128>(values, row), type.scale());
      break;
    case kFloat:
      out += runtime::FormatFloating(StoredAt<float>(values, row), true);
      break;
    case kDouble:
      out += runtime::FormatFloating(StoredAt<double>(values, row), false);
      break;
    case kString:
    case kJson:
      out += static_cast<const arrow::BinaryArray&>(values).GetView(row);
      break;
    case kBinary:
      out += runtime::kBase64.Encode(static_cast<const arrow::BinaryArray&>(values).GetView(row));
      break;
    case kUuid:
      out += FormatUuid(static_cast<const arrow::FixedSizeBinaryArray&>(values).GetView(row));
      break;
    case kDate:
      return AppendDay(StoredAt<int32_t>(values, row), column, out);
    case kTime:
      out += runtime::TrimFraction(FormatTime(StoredAt<int64_t>(values, row)));
      break;
    case kTimestampNtz:
    case kTimestamp: {
      const auto micros = StoredAt<int64_t>(values, row);
      AppendDay(FloorDiv(micros, kMicrosPerDay), column, out);
      out += 'T';
      out += runtime::TrimFraction(FormatTime(FloorMod(micros, kMicrosPerDay)));
      if (type.is(kTimestamp)) out += 'Z';
      break;
    }
    default:
      Fail(ErrorCode::kInternal, "The {} of column {} has no text.", type, column);
  }
}

}  // namespace tarn::files
