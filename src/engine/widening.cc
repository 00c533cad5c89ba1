#include "engine/widening.h"

#include "base/error.h"

namespace tarn::engine {
namespace {

/// Of an integer or a decimal.
int DigitsBeforePoint(const sql::DataType& type) {
  switch (type.kind()) {
    case sql::TypeKind::kTinyInt:
      return 3;
    case sql::TypeKind::kSmallInt:
      return 5;
    case sql::TypeKind::kInt:
      return 10;
    case sql::TypeKind::kBigInt:
      return 19;
    default:
      return type.precision() - type.scale();
  }
}

}  // namespace

bool Widens(const sql::DataType& stored, const sql::DataType& wanted) {
  using enum sql::TypeKind;
  if (stored.is(kNull)) return true;
  const auto is_integer_up_to = [&](sql::TypeKind widest) {
    return stored.is_integral() && stored.kind() <= widest;
  };
  if (wanted.is_integral()) return is_integer_up_to(wanted.kind());
  switch (wanted.kind()) {
    case kDecimal:
      return (stored.is_integral() || (stored.is(kDecimal) && stored.scale() <= wanted.scale())) &&
             DigitsBeforePoint(stored) <= DigitsBeforePoint(wanted);
    case kFloat:
      return stored.is(kFloat) || is_integer_up_to(kSmallInt);
    case kDouble:
      return stored.is_floating() || is_integer_up_to(kInt);
    case kString:
    case kBinary:
      return stored.is(kString) || stored.is(kBinary);
    case kTimestampNtz:
      return stored.is_timestamp() || stored.is(kDate);
    case kTimestamp:
      return stored.is_timestamp();
    default:
      return stored.kind() == wanted.kind();
  }
}

void FailToWiden(std::string_view file, std::string_view column, std::string_view stored,
                 const sql::DataType& wanted) {
  Fail(ErrorCode::kTypeMismatch,
       "The file {} holds column {} as {}, which cannot safely be read as {}. Read it in the type "
       "that it has, and use CAST.",
       file, column, stored, wanted);
}

}  // namespace tarn::engine
