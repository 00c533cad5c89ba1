#pragma once

#include <duckdb/common/multi_file/multi_file_data.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

namespace roaring {
class Roaring64Map;
}  // namespace roaring

namespace tarn::engine {

/// Takes rows of a file out of a scan by their positions, a vector's worth at a time. Thread-safe.
class LeftOutRows final : public duckdb::DeleteFilter {
 public:
  explicit LeftOutRows(std::shared_ptr<const roaring::Roaring64Map> positions)
      : positions_(std::move(positions)) {}

  duckdb::idx_t Filter(duckdb::row_t first_row, duckdb::idx_t count,
                       duckdb::SelectionVector& kept) override;

  /// Writes to `kept` the distances from `first` of those of the next `count` rows that stay, and
  /// gives how many they are.
  size_t KeepOfAll(uint64_t first, size_t count, uint32_t* kept) const;

  /// The same for the `count` rows whose distances `picked` has. It may be `kept`.
  size_t KeepOfPicked(uint64_t first, const uint32_t* picked, size_t count, uint32_t* kept) const;

 private:
  std::shared_ptr<const roaring::Roaring64Map> positions_;
};

}  // namespace tarn::engine
