// Trino's checksum: a sum of hashes, which wraps around.

#include <xxhash.h>

#include <bit>
#include <cmath>

#include "base/calendar.h"
#include "sql/runtime/aggregates/family.h"
#include "sql/runtime/datum.h"
#include "sql/runtime/kernel.h"

namespace tarn::sql::runtime {
namespace {

using enum TypeKind;

constexpr uint64_t kPrime = 0x9E3779B185EBCA87;

std::string LittleEndianBytes(uint64_t number) {
  std::string bytes;
  for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(number >> shift);
  return bytes;
}

uint64_t ChecksumBytes(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }
uint64_t HashLong(int64_t number) { return ChecksumBytes(LittleEndianBytes(number)); }

/// The hash of a value as Trino holds it.
uint64_t Checksum(const Datum& value, const DataType& type) {
  if (value.is_null()) return 0;
  switch (type.kind()) {
    case kBoolean:
      return HashLong(value.flag() ? 1 : 0);
    case kFloat:
    case kDouble: {
      const double real = std::isnan(value.real()) ? NAN : value.real() + 0.0;
      return HashLong(type.is(kFloat) ? std::bit_cast<int32_t>(static_cast<float>(real))
                                      : std::bit_cast<int64_t>(real));
    }
    case kDecimal:
      return HashLong(static_cast<int64_t>(value.digits())) ^
             (type.precision() > 18 ? HashLong(static_cast<int64_t>(value.digits() >> 64)) : 0);
    case kString:
    case kJson:
    case kBinary:
      return ChecksumBytes(value.text());
    case kTime:
      return HashLong(value.integer() * 1'000'000);
    case kDayTimeInterval:
      return HashLong(value.integer() / 1000);
    case kTimestamp:
      return HashLong(FloorDiv(value.integer(), 1000)) ^
             (type.fraction_digits() > 3 ? HashLong(FloorMod(value.integer(), 1000) * 1'000'000)
                                         : 0);
    case kArray: {
      uint64_t hash = 0;
      for (const Datum& element : value.items())
        hash = (31 * hash) + Checksum(element, type.element());
      return hash;
    }
    default:
      return HashLong(value.integer());
  }
}

}  // namespace

void AddChecksumKernels(KernelTable& table) {
  table.AddGeneral("checksum_term", [](Context& c, std::span<const Datum> arguments) -> Datum {
    return static_cast<int64_t>(
        kPrime * (arguments[0].is_null() ? 1 : Checksum(arguments[0], c.argument(0))));
  });
  table.Add("checksum_bytes",
            [](Context&, Int128 sum) { return LittleEndianBytes(static_cast<uint64_t>(sum)); });
}

}  // namespace tarn::sql::runtime
