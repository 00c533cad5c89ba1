// Buckets, distributions, confidence intervals and similarity.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <unordered_map>

#include "sql/runtime/datum.h"
#include "sql/runtime/numbers.h"
#include "sql/runtime/numbers/distributions.h"
#include "sql/runtime/numbers/family.h"
#include "sql/runtime/numbers/saturate.h"

namespace tarn::sql::runtime {
namespace {

using Real = std::optional<double>;
using Exact = std::optional<Int128>;

std::nullopt_t Invalid(const Context& c, std::string_view message) {
  return c.Reject(ErrorCode::kInvalidArgument, "{}", message);
}

bool CanBucket(double value, double first, double last, int64_t count) {
  return count > 0 && !std::isnan(value) && std::isfinite(first) && std::isfinite(last) &&
         first != last;
}

/// A bucket includes the end that is nearer to `first`.
std::optional<int64_t> SparkBucket(double value, double first, double last, int64_t count) {
  if (!CanBucket(value, first, last, count) || count == std::numeric_limits<int64_t>::max()) {
    return std::nullopt;
  }
  if (first > last) return SparkBucket(-value, -first, -last, count);
  if (value < first) return 0;
  if (value >= last) return count + 1;
  const int64_t before =
      SaturateToBigInt(static_cast<double>(count) * (value - first) / (last - first));
  return static_cast<int64_t>(static_cast<uint64_t>(before) + 1);
}

/// A bucket includes its lower end.
Exact TrinoBucket(const Context& c, double value, double first, double last, int64_t count) {
  if (!CanBucket(value, first, last, count)) {
    return Invalid(c,
                   "width_bucket needs a value that is not NaN, two different finite bounds and a "
                   "positive number of buckets.");
  }
  const auto [low, high] = std::minmax(first, last);
  Exact bucket = 0;
  if (value >= high) {
    bucket = Checked(c, Int128{count} + 1);
  } else if (value >= low) {
    bucket = SaturateToBigInt((static_cast<double>(count) * (value - low) / (high - low)) + 1);
  }
  return bucket && first > last ? Checked(c, count - *bucket + 1) : bucket;
}

/// As in Trino, only the bounds that the search visits are checked, and NULL counts as zero.
Datum FindBucket(const Context& c, double value, const Datum::List& bounds) {
  if (bounds.empty() || std::isnan(value)) {
    return Invalid(c, "width_bucket needs a value that is not NaN, and at least one bound.");
  }
  const auto at = [&](size_t i) { return bounds[i].is_null() ? 0 : bounds[i].real(); };
  size_t begin = 0;
  for (size_t end = bounds.size(); begin < end;) {
    const size_t middle = (begin + end) / 2;
    if (at(begin) > at(end - 1) || !std::isfinite(at(middle))) {
      return Invalid(c, "The bounds of width_bucket must be finite and in ascending order.");
    }
    if (value < at(middle)) {
      end = middle;
    } else {
      begin = middle + 1;
    }
  }
  return static_cast<int64_t>(begin);
}

void AddBucketKernels(KernelTable& table) {
  table.Add("spark_bucket", [](Context&, double value, double first, double last, int64_t count) {
    return SparkBucket(value, first, last, count);
  });
  table.Add("spark_interval_bucket",
            [](Context&, int64_t value, int64_t first, int64_t last, int64_t count) {
              return SparkBucket(static_cast<double>(value), static_cast<double>(first),
                                 static_cast<double>(last), count);
            });
  table.AddFallible("trino_bucket",
                    [](Context& c, double value, double first, double last, int64_t count) {
                      return TrinoBucket(c, value, first, last, count);
                    });
  table.AddGeneral("find_bucket", [](Context& c, std::span<const Datum> given) {
    if (given[0].is_null() || given[1].is_null()) return Datum();
    return FindBucket(c, given[0].real(), given[1].items());
  });
}

void AddCumulativeKernels(KernelTable& table) {
  table.AddFallible("normal_cdf", [](Context& c, double mean, double deviation, double x) -> Real {
    if (deviation > 0) return (1 + std::erf((x - mean) / (deviation * std::numbers::sqrt2))) / 2;
    return Invalid(c, "The standard deviation must be positive.");
  });
  table.AddFallible(
      "inverse_normal_cdf", [](Context& c, double mean, double deviation, double p) -> Real {
        if (deviation > 0 && p > 0 && p < 1) {
          return mean + (deviation * std::numbers::sqrt2 * InverseErf((2 * p) - 1));
        }
        return Invalid(
            c, "The standard deviation must be positive, and the probability between 0 and 1.");
      });
  const auto beta = [&](const char* name, Real (*function)(double, double, double)) {
    table.AddFallible(name, [function](Context& c, double a, double b, double x) -> Real {
      const bool is_valid = a > 0 && b > 0 && x >= 0 && x <= 1;
      if (!is_valid) {
        return Invalid(c, "A beta distribution needs a positive a and b, and a value from 0 to 1.");
      }
      if (const Real result = function(a, b, x)) return result;
      Fail(ErrorCode::kNotSupported,
           "A beta distribution with so large an a or b is not supported.");
    });
  };
  beta("beta_cdf", BetaCdf);
  beta("inverse_beta_cdf", InverseBetaCdf);
}

/// `side` is -1 for the lower bound and 1 for the upper.
Real WilsonBound(const Context& c, int64_t successes, int64_t trials, double z, double side) {
  const bool is_valid = successes >= 0 && trials > 0 && successes <= trials && z >= 0;
  if (!is_valid) {
    return Invalid(c,
                   "A Wilson interval needs at least one trial, from 0 to that many successes, and "
                   "a z-score that is not negative.");
  }
  const auto n = static_cast<double>(trials);
  const double p = static_cast<double>(successes) / n;
  const double spread = z * std::sqrt((p * (1 - p) / n) + (z * z / (4 * n * n)));
  return (p + (z * z / (2 * n)) + (side * spread)) / (1 + (z * z / n));
}

/// Missing if the map or any of its values is NULL.
Real Norm(const Datum& map) {
  if (map.is_null()) return std::nullopt;
  double sum = 0;
  for (const Datum& entry : map.items()) {
    const Datum& value = entry.items()[1];
    if (value.is_null()) return std::nullopt;
    sum += value.real() * value.real();
  }
  return std::sqrt(sum);
}

Datum CosineSimilarity(Context& /*context*/, std::span<const Datum> maps) {
  const Real left_norm = Norm(maps[0]);
  const Real right_norm = Norm(maps[1]);
  if (!left_norm || !right_norm) return {};
  std::unordered_map<std::string_view, double> right;
  for (const Datum& entry : maps[1].items())
    right[entry.items()[0].text()] = entry.items()[1].real();
  double product = 0;
  for (const Datum& entry : maps[0].items()) {
    const auto found = right.find(entry.items()[0].text());
    if (found != right.end()) product += entry.items()[1].real() * found->second;
  }
  return product / (*left_norm * *right_norm);
}

}  // namespace

void AddProbabilityKernels(KernelTable& table) {
  AddBucketKernels(table);
  AddCumulativeKernels(table);
  const auto wilson = [&](const char* name, double side) {
    table.AddFallible(name, [side](Context& c, int64_t successes, int64_t trials, double z) {
      return WilsonBound(c, successes, trials, z, side);
    });
  };
  wilson("wilson_interval_lower", -1);
  wilson("wilson_interval_upper", 1);
  table.AddGeneral("cosine_similarity", CosineSimilarity);
}

}  // namespace tarn::sql::runtime
