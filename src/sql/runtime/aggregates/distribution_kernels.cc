// Percentiles of weighted values, and histograms whose bins adapt to the values.

#include <algorithm>
#include <cmath>

#include "sql/runtime/aggregates/family.h"
#include "sql/runtime/aggregates/value_order.h"
#include "sql/runtime/numbers.h"

namespace tarn::sql::runtime {
namespace {

using Arguments = std::span<const Datum>;

struct Bin {
  double value = 0;
  double weight = 0;
};
using Bins = std::vector<Bin>;

double AsDouble(const Datum& number, const DataType& type) {
  if (type.is_floating()) return number.real();
  if (type.is(TypeKind::kDecimal))
    return ToDouble({.digits = number.digits(), .scale = type.scale()});
  return static_cast<double>(number.integer());
}

/// Cuts the fraction off, and takes the nearest integer for one that is out of range.
int64_t ToUnits(double value) {
  return static_cast<int64_t>(Truncate(value).value_or(value < 0 ? INT64_MIN : INT64_MAX));
}

Datum FromDouble(double value, const DataType& type) {
  if (type.is_floating()) return value;
  if (!type.is(TypeKind::kDecimal)) return ToUnits(value);
  const std::optional<Int128> digits = Rescale(ShortestDecimal(value), type.scale());
  if (!digits || !Fits(*digits, type)) return {};
  return *digits;
}

bool Before(const Bin& a, const Bin& b) { return GroupOrder()(a.value, b.value); }

/// The pairs of value and weight that are the first argument, without those whose weight is NULL.
Bins ReadPairs(const Context& c, const Datum& pairs) {
  const DataType& weight_type = c.argument(0).element().children()[1].type;
  Bins bins;
  for (const Datum& pair : pairs.items()) {
    const Datum& weight = pair.items()[1];
    if (!weight.is_null()) bins.push_back({pair.items()[0].real(), AsDouble(weight, weight_type)});
  }
  return bins;
}

double TotalWeight(const Bins& bins) {
  double total = 0;
  for (const Bin& bin : bins) total += bin.weight;
  return total;
}

/// As if each value came as often as its weight says.
Datum Interpolate(const Bins& bins, double fraction, const DataType& /*type*/) {
  const auto value_at = [&](double place) {
    for (const Bin& bin : bins) {
      place -= bin.weight;
      if (place < 0) return bin.value;
    }
    return bins.back().value;
  };
  const double place = (TotalWeight(bins) - 1) * fraction;
  const double lower = value_at(std::floor(place));
  const double higher = value_at(std::ceil(place));
  if (lower == higher) return lower;
  return ((std::ceil(place) - place) * lower) + ((place - std::floor(place)) * higher);
}

/// As a t-digest whose centroids are `bins`. One of weight 1 is a point, and others are spread out.
double DigestValue(const Bins& bins, double fraction) {
  const double total = TotalWeight(bins);
  const double place = total * fraction;
  double centre = bins[0].weight / 2;
  if (place < 1 || place < centre) return bins[0].value;
  for (size_t i = 0; i + 1 < bins.size() && place <= total - 1; ++i) {
    const Bin& left = bins[i];
    const Bin& right = bins[i + 1];
    const double next = centre + ((left.weight + right.weight) / 2);
    if (place < next) {
      const double from = centre + (left.weight == 1 ? 0.5 : 0);
      const double to = next - (right.weight == 1 ? 0.5 : 0);
      if (place < from) return left.value;
      if (place >= to) return right.value;
      return left.value + ((place - from) / (to - from) * (right.value - left.value));
    }
    centre = next;
  }
  return bins.back().value;
}

Datum EstimatePercentile(const Bins& bins, double fraction, const DataType& type) {
  const double value = DigestValue(bins, fraction);
  return type.is_floating() ? Datum(value) : Datum(ToUnits(std::floor(value + 0.5)));
}

/// The first value that takes the weight beyond the fraction, as in a q-digest.
Datum Surpass(const Bins& bins, double fraction, const DataType& type) {
  double rest = TotalWeight(bins) * fraction;
  size_t place = 0;
  for (; place + 1 < bins.size() && bins[place].weight <= rest; ++place) rest -= bins[place].weight;
  return FromDouble(bins[place].value, type);
}

Datum Percentiles(const Context& c, Arguments arguments, double least_weight,
                  Datum (*find)(const Bins&, double, const DataType&)) {
  Bins bins = ReadPairs(c, arguments[0]);
  for (const Bin& bin : bins) {
    if (bin.weight >= least_weight && std::isfinite(bin.weight)) continue;
    Fail(ErrorCode::kInvalidArgument,
         "The weight of a value in a percentile must be at least {}, not {}.", least_weight,
         bin.weight);
  }
  std::erase_if(bins, [](const Bin& bin) { return bin.weight == 0; });
  const Datum& fractions = arguments[1];
  if (bins.empty() || fractions.is_null() || (fractions.is_list() && fractions.items().empty()))
    return {};
  std::ranges::stable_sort(bins, Before);
  const auto at = [&](const Datum& fraction, const DataType& type) {
    const double share = fraction.is_null() ? -1 : fraction.real();
    if (share >= 0 && share <= 1) return find(bins, share, type);
    Fail(ErrorCode::kInvalidArgument, "A percentile must be from 0 to 1.");
  };
  if (!fractions.is_list()) return at(fractions, c.result());
  Datum::List values;
  for (const Datum& fraction : fractions.items())
    values.push_back(at(fraction, c.result().element()));
  return values;
}

/// Takes the values just before and just after each fraction of the rows, the number of rows, the
/// fractions, and how far before.
Datum PickByRank(Context& /*c*/, Arguments arguments) {
  if (arguments[0].is_null()) return {};
  const auto count = static_cast<double>(arguments[1].integer());
  const auto pick = [&](size_t index, const Datum& fraction) {
    const bool is_later = std::ceil(count * fraction.real()) >
                          std::ceil(count * (fraction.real() - arguments[3].real()));
    return arguments[0].items().at((2 * index) + (is_later ? 1 : 0));
  };
  if (!arguments[2].is_list()) return pick(0, arguments[2]);
  Datum::List values;
  for (const Datum& fraction : arguments[2].items())
    values.push_back(pick(values.size(), fraction));
  return values;
}

/// `bins` are sorted, and stay so.
void InsertBin(Bins& bins, const Bin& bin) {
  const auto place = std::ranges::lower_bound(bins, bin, Before);
  if (place != bins.end() && !Before(bin, *place)) {
    place->weight += bin.weight;
  } else {
    bins.insert(place, bin);
  }
}

/// Java's generator, which Spark draws from to choose among gaps of one size.
class JavaRandom {
 public:
  explicit JavaRandom(uint64_t seed) : state_(seed ^ kMultiplier) {}

  double NextDouble() {
    const uint64_t high = Next(26);
    return std::ldexp(static_cast<double>((high << 27) + Next(27)), -53);
  }

 private:
  static constexpr uint64_t kMultiplier = 0x5DEECE66D;

  uint64_t Next(int bits) {
    state_ = ((state_ * kMultiplier) + 11) & ((uint64_t{1} << 48) - 1);
    return state_ >> (48 - bits);
  }

  uint64_t state_;
};

void MergeNearest(Bins& bins, JavaRandom& random) {
  const auto gap = [&](size_t i) { return bins[i + 1].value - bins[i].value; };
  size_t best = 0;
  int ties = 1;
  for (size_t i = 1; i + 1 < bins.size(); ++i) {
    if (gap(i) < gap(best)) {
      best = i;
      ties = 1;
    } else if (gap(i) == gap(best) && random.NextDouble() <= 1.0 / ++ties) {
      best = i;
    }
  }
  const Bin left = bins[best];
  const Bin right = bins[best + 1];
  const double weight = left.weight + right.weight;
  bins[best + 1] = {(left.value * (left.weight / weight)) + (right.value / weight * right.weight),
                    weight};
  bins.erase(bins.begin() + static_cast<ptrdiff_t>(best));
}

Datum SparkHistogram(Context& c, Arguments arguments) {
  if (arguments[0].is_null()) return {};
  const DataType& type = c.argument(0).element();
  constexpr uint64_t kSeed = 31183;
  JavaRandom random(kSeed);
  Bins bins;
  for (const Datum& value : arguments[0].items()) {
    InsertBin(bins, {AsDouble(value, type), 1});
    if (std::ssize(bins) > arguments[1].integer()) MergeNearest(bins, random);
  }
  Datum::List result;
  for (const Bin& bin : bins)
    result.emplace_back(Datum::List{FromDouble(bin.value, type), bin.weight});
  return result;
}

/// Merges the neighbours that add least to the variance, until `count` bins are left.
void Compact(Bins& bins, int64_t count) {
  const auto penalty = [&](size_t i) {
    const double gap = bins[i + 1].value - bins[i].value;
    return gap * gap * bins[i].weight * bins[i + 1].weight / (bins[i].weight + bins[i + 1].weight);
  };
  while (std::ssize(bins) > count) {
    size_t best = 0;
    for (size_t i = 1; i + 1 < bins.size(); ++i) {
      if (penalty(i) < penalty(best)) best = i;
    }
    const Bin left = bins[best];
    const Bin right = bins[best + 1];
    const double weight = left.weight + right.weight;
    bins[best + 1] = {((left.value * left.weight) + (right.value * right.weight)) / weight, weight};
    bins.erase(bins.begin() + static_cast<ptrdiff_t>(best));
  }
}

Datum TrinoHistogram(Context& c, Arguments arguments) {
  constexpr int64_t kSpareBins = 100;
  const int64_t count = arguments[1].integer();
  Bins bins;
  for (const Bin& bin : ReadPairs(c, arguments[0])) {
    if (std::ssize(bins) == count + kSpareBins) Compact(bins, count);
    InsertBin(bins, bin);
  }
  if (bins.empty()) return {};
  Compact(bins, count);
  // Centres that differ as doubles may be one key as reals.
  Bins keyed;
  for (Bin bin : bins) {
    if (c.result().key().is(TypeKind::kFloat)) bin.value = static_cast<float>(bin.value);
    InsertBin(keyed, bin);
  }
  Datum::List entries;
  for (const Bin& bin : keyed) entries.emplace_back(Datum::List{bin.value, bin.weight});
  return entries;
}

}  // namespace

void AddDistributionKernels(KernelTable& table) {
  table.AddGeneral("percentile_with_frequencies", [](Context& c, Arguments arguments) {
    return Percentiles(c, arguments, 0, Interpolate);
  });
  table.AddGeneral("percentile_with_weights", [](Context& c, Arguments arguments) {
    return Percentiles(c, arguments, 1, EstimatePercentile);
  });
  table.AddGeneral("percentile_with_accuracy", [](Context& c, Arguments arguments) {
    return Percentiles(c, arguments, 1, Surpass);
  });
  table.AddGeneral("pick_by_rank", PickByRank);
  table.AddGeneral("histogram_numeric", SparkHistogram);
  table.AddGeneral("numeric_histogram", TrinoHistogram);
  table.Add("truncate_to_units", [](Context&, double value) { return ToUnits(value); });
  table.AddFallible("require_finite", [](Context&, double value) {
    if (!std::isfinite(value)) {
      Fail(ErrorCode::kInvalidArgument,
           "A percentile or a histogram cannot be made of NaN or an infinity. Leave those out "
           "with is_finite.");
    }
    return value;
  });
}

}  // namespace tarn::sql::runtime
