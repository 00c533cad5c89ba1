#include "engine/embedded/nanoseconds.h"

#include <duckdb/common/type_visitor.hpp>
#include <duckdb/storage/statistics/base_statistics.hpp>

#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <string>

#include "engine/parquet_footer.h"

namespace tarn::engine {
namespace {

using StoredColumns = std::span<const duckdb::MultiFileColumnDefinition>;

size_t CountLeaves(StoredColumns columns) {
  size_t count = 0;
  for (const auto& column : columns) {
    count += column.children.empty() ? 1 : CountLeaves(column.children);
  }
  return count;
}

/// `first_leaf` is the number of the first of `siblings`, among all of the file's leaves.
void MarkLeaves(Conversion& conversion, StoredColumns siblings, size_t first_leaf,
                const std::set<size_t>& in_nanoseconds) {
  if (!conversion.place) return;
  const size_t leaf = first_leaf + CountLeaves(siblings.first(*conversion.place));
  if (conversion.parts.empty()) conversion.from_nanoseconds = in_nanoseconds.contains(leaf);
  for (Conversion& part : conversion.parts) {
    MarkLeaves(part, siblings[*conversion.place].children, leaf, in_nanoseconds);
  }
}

/// Unlike the values, their bounds are made microseconds at the ends too.
bool BoundsRuleOutEnds(duckdb::ClientContext& context, duckdb::BaseFileReader& reader,
                       const std::string& column) {
  using duckdb::NumericStats;
  constexpr int64_t kLast = INT64_MAX / 1000;
  try {
    const auto bounds = reader.GetStatistics(context, column);
    return bounds && NumericStats::HasMinMax(*bounds) &&
           NumericStats::Min(*bounds).GetValueUnsafe<int64_t>() != -kLast &&
           NumericStats::Max(*bounds).GetValueUnsafe<int64_t>() != kLast;
  } catch (const duckdb::Exception&) {
    // Bounds that cannot be decoded need not keep the values from being read.
    return false;
  }
}

}  // namespace

void MarkNanoseconds(duckdb::ClientContext& context, duckdb::BaseFileReader& reader,
                     const SourceFile& file, Conversion& conversion) {
  if (!conversion.place) return;
  const duckdb::MultiFileColumnDefinition& stored = reader.columns[*conversion.place];
  // A file that was written for an Iceberg table has field ids, and holds microseconds.
  if (file.task != nullptr && !stored.identifier.IsNull()) return;
  if (!duckdb::TypeVisitor::Contains(stored.type, duckdb::LogicalTypeId::TIMESTAMP_TZ)) return;
  if (!stored.type.IsNested() && BoundsRuleOutEnds(context, reader, stored.name)) return;
  MarkLeaves(conversion, reader.columns, 0,
             ReadNanosecondLeaves(*file.store, {.location = file.location, .size = file.size}));
}

}  // namespace tarn::engine
