#include "gateway/postgres/rows.h"

#include <arrow/array/array_base.h>
#include <arrow/record_batch.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "base/calendar.h"
#include "base/text.h"
#include "gateway/postgres/errors.h"
#include "gateway/postgres/value_text.h"
#include "query/format/cells.h"
#include "query/format/values.h"
#include "sql/postgres/types.h"

namespace tarn::gateway::postgres {
namespace {

using sql::DataType;
using sql::TypeKind;

bool IsShownAsJson(const DataType& type) {
  return type.is_nested() && sql::PostgresOid(type) == sql::oid::kJson;
}

void AppendAsText(const arrow::Array& values, int64_t row, const DataType& type,
                  const TimeZone& zone, std::string& out);

void AppendTextArray(const query::Elements& elements, const DataType& type, const TimeZone& zone,
                     std::string& out) {
  out += '{';
  std::string text;
  for (int64_t i = elements.begin; i < elements.end; ++i) {
    if (i > elements.begin) out += ',';
    if (elements.values.IsNull(i)) {
      out += "NULL";
      continue;
    }
    text.clear();
    AppendAsText(elements.values, i, type, zone, text);
    AppendElement(text, out);
  }
  out += '}';
}

void AppendAsText(const arrow::Array& values, int64_t row, const DataType& type,
                  const TimeZone& zone, std::string& out) {
  const auto integer = [&] { return query::IntegerAt(values, row, type); };
  switch (type.kind()) {
    case TypeKind::kBoolean:
      out += integer() != 0 ? 't' : 'f';
      break;
    case TypeKind::kFloat:
    case TypeKind::kDouble:
      AppendFloating(query::FloatingAt(values, row, type), type.is(TypeKind::kFloat), out);
      break;
    case TypeKind::kString:
    case TypeKind::kJson:
      out += query::BytesAt(values, row, type);
      break;
    case TypeKind::kBinary:
      out += "\\x";
      out += Hex(query::BytesAt(values, row, type));
      break;
    case TypeKind::kDate:
      AppendDate(integer(), out);
      break;
    case TypeKind::kTime:
      AppendTime(integer(), out);
      break;
    case TypeKind::kTimestampNtz:
    case TypeKind::kTimestamp:
      AppendTimestamp(integer(), type.is(TypeKind::kTimestamp) ? &zone : nullptr, out);
      break;
    case TypeKind::kYearMonthInterval:
      AppendMonths(integer(), out);
      break;
    case TypeKind::kDayTimeInterval:
      AppendDuration(integer(), out);
      break;
    default:
      if (IsShownAsJson(type)) {
        query::AppendJson(values, row, type, out);
      } else if (type.is(TypeKind::kArray)) {
        AppendTextArray(query::ElementsAt(values, row), type.element(), zone, out);
      } else {
        out += query::ScalarText(values, row, type);
      }
  }
}

/// In groups of four decimal digits, counted from the point.
void AppendNumeric(Int128 unscaled, int scale, std::string& out) {
  const int fraction_groups = (scale + 3) / 4;
  std::string digits = FormatDecimal(unscaled < 0 ? -unscaled : unscaled, 0);
  digits.append((4 * fraction_groups) - scale, '0');
  digits.insert(0, (4 - (digits.size() % 4)) % 4, '0');
  const int weight = static_cast<int>(digits.size() / 4) - fraction_groups - 1;
  while (digits.ends_with("0000")) digits.resize(digits.size() - 4);
  AppendInt16(static_cast<int>(digits.size() / 4), out);
  AppendInt16(digits.empty() ? 0 : weight, out);
  AppendInt16(unscaled < 0 ? 0x4000 : 0, out);
  AppendInt16(scale, out);
  for (size_t i = 0; i < digits.size(); i += 4) AppendInt16(std::stoi(digits.substr(i, 4)), out);
}

/// The least number of its size means -infinity, so `least` itself is too little.
int64_t SinceEpoch(int64_t value, int64_t epoch, int64_t least) {
  if (value <= least + epoch) {
    Fail(ErrorCode::kOverflow, "A date or timestamp is too early for PostgreSQL's binary format.");
  }
  return value - epoch;
}

void AppendCell(const arrow::Array& values, int64_t row, const DataType& type,
                const TimeZone* text_zone, std::string& out);

void AppendBinaryArray(const query::Elements& elements, const DataType& type, std::string& out) {
  bool has_null = false;
  for (int64_t i = elements.begin; i < elements.end; ++i) has_null |= elements.values.IsNull(i);
  const int64_t count = elements.end - elements.begin;
  AppendInt32(count > 0 ? 1 : 0, out);
  AppendInt32(has_null ? 1 : 0, out);
  AppendInt32(sql::PostgresOid(type), out);
  if (count == 0) return;
  AppendInt32(count, out);
  AppendInt32(1, out);
  for (int64_t i = elements.begin; i < elements.end; ++i) {
    AppendCell(elements.values, i, type, nullptr, out);
  }
}

void AppendAsBinary(const arrow::Array& values, int64_t row, const DataType& type,
                    std::string& out) {
  const auto integer = [&] { return query::IntegerAt(values, row, type); };
  const auto floating = [&] { return query::FloatingAt(values, row, type); };
  switch (type.kind()) {
    case TypeKind::kBoolean:
      out += static_cast<char>(integer());
      break;
    case TypeKind::kTinyInt:
    case TypeKind::kSmallInt:
      AppendInt16(static_cast<int>(integer()), out);
      break;
    case TypeKind::kInt:
      AppendInt32(integer(), out);
      break;
    case TypeKind::kBigInt:
    case TypeKind::kTime:
      AppendInt64(integer(), out);
      break;
    case TypeKind::kDecimal:
      AppendNumeric(query::UnscaledAt(values, row), type.scale(), out);
      break;
    case TypeKind::kFloat:
      AppendInt32(std::bit_cast<int32_t>(static_cast<float>(floating())), out);
      break;
    case TypeKind::kDouble:
      AppendInt64(std::bit_cast<int64_t>(floating()), out);
      break;
    case TypeKind::kDate:
      AppendInt32(SinceEpoch(integer(), kEpochDays, std::numeric_limits<int32_t>::min()), out);
      break;
    case TypeKind::kTimestampNtz:
    case TypeKind::kTimestamp:
      AppendInt64(
          SinceEpoch(integer(), kEpochDays * kMicrosPerDay, std::numeric_limits<int64_t>::min()),
          out);
      break;
    case TypeKind::kYearMonthInterval:
      out.append(12, '\0');
      AppendInt32(integer(), out);
      break;
    case TypeKind::kDayTimeInterval:
      AppendInt64(integer() % kMicrosPerDay, out);
      AppendInt32(integer() / kMicrosPerDay, out);
      AppendInt32(0, out);
      break;
    default:
      if (IsShownAsJson(type)) {
        query::AppendJson(values, row, type, out);
      } else if (type.is(TypeKind::kArray)) {
        AppendBinaryArray(query::ElementsAt(values, row), type.element(), out);
      } else {
        out += query::BytesAt(values, row, type);
      }
  }
}

/// A value after its length: as text if there is a `text_zone`, and otherwise binary.
void AppendCell(const arrow::Array& values, int64_t row, const DataType& type,
                const TimeZone* text_zone, std::string& out) {
  AppendInt32(-1, out);
  if (values.IsNull(row)) return;
  const size_t start = out.size();
  if (text_zone != nullptr) {
    AppendAsText(values, row, type, *text_zone, out);
  } else {
    AppendAsBinary(values, row, type, out);
  }
  // PostgreSQL's own bound. Lengths have 31 bits.
  if (out.size() > size_t{1} << 30) {
    Fail(ErrorCode::kLimitExceeded, "A row may take at most 1 GB in PostgreSQL's protocol.");
  }
  StoreInteger(static_cast<uint32_t>(out.size() - start), &out[start - 4]);
}

int ColumnCount(const std::vector<sql::Field>& columns) {
  if (columns.size() > std::numeric_limits<int16_t>::max()) {
    Fail(ErrorCode::kLimitExceeded, "PostgreSQL's protocol has room for 32767 columns, not {}.",
         columns.size());
  }
  return static_cast<int>(columns.size());
}

}  // namespace

Formats::Formats(Fields& message) {
  for (size_t left = message.Count(); left > 0; --left) {
    const size_t code = message.Count();
    if (code > 1) message.Refuse("a format is neither text nor binary");
    binary_.push_back(code == 1);
  }
}

void Formats::Check(size_t count, std::string_view what) const {
  if (binary_.size() <= 1 || binary_.size() == count) return;
  throw StateError(sqlstate::kProtocolViolation,
                   fmt::format("Bind gives {} formats for {} {}.", binary_.size(), count, what));
}

void AppendRowDescription(const std::vector<sql::Field>& columns, const Formats& formats,
                          std::string& out) {
  const Message message('T', out);
  AppendInt16(ColumnCount(columns), out);
  for (size_t i = 0; i < columns.size(); ++i) {
    const uint32_t oid = sql::PostgresOid(columns[i].type);
    AppendString(columns[i].name, out);
    // No table, and no column of one.
    out.append(6, '\0');
    AppendInt32(oid, out);
    AppendInt16(sql::FindPostgresType(oid)->length, out);
    AppendInt32(sql::PostgresModifier(columns[i].type), out);
    AppendInt16(formats.is_binary(i) ? 1 : 0, out);
  }
}

void AppendDataRow(const arrow::RecordBatch& batch, int64_t row,
                   const std::vector<sql::Field>& columns, const Formats& formats,
                   const TimeZone& zone, std::string& out) {
  const Message message('D', out);
  const auto& arrays = batch.columns();
  AppendInt16(ColumnCount(columns), out);
  for (size_t i = 0; i < columns.size(); ++i) {
    AppendCell(*arrays[i], row, columns[i].type, formats.is_binary(i) ? nullptr : &zone, out);
  }
}

void AppendTextRow(const std::vector<std::string>& values, std::string& out) {
  const Message message('D', out);
  AppendInt16(static_cast<int>(values.size()), out);
  for (const std::string& value : values) {
    AppendInt32(std::ssize(value), out);
    out += value;
  }
}

}  // namespace tarn::gateway::postgres
