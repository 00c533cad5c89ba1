#pragma once

namespace duckdb {
class ExtensionLoader;
}

namespace tarn::engine {

/// Adds sums that notice an overflow on the way. They do not fail, but then give the greatest
/// number of 128 bits, which fits no type, so that a kernel can make an error or NULL of it.
///
/// - `tarn_step_sum` checks each addition and each merge of partial sums: of integers for 64 bits,
///   and of decimals with more than 18 digits for 38 digits.
/// - `tarn_ordered_sum_32` and `_64` check that each running total of integers has so many bits,
///   however the rows are split up. A window's frames are put together from parts whose own sums
///   must not count.
/// - `tarn_wide_sum` of decimals with more than 18 digits checks only that the total has 128 bits.
void RegisterSums(duckdb::ExtensionLoader& loader);

}  // namespace tarn::engine
