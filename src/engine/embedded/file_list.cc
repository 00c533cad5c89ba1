#include "engine/embedded/file_list.h"

#include <duckdb/planner/expression/bound_columnref_expression.hpp>
#include <duckdb/planner/table_filter.hpp>
#include <duckdb/storage/statistics/node_statistics.hpp>

#include <utility>

#include "engine/embedded/errors.h"
#include "engine/embedded/filters.h"
#include "engine/embedded/object_file_system.h"
#include "engine/embedded/partition_filter.h"
#include "engine/embedded/values.h"
#include "engine/pruning.h"
#include "iceberg/scan/scan.h"
#include "iceberg/schema/name_mapping.h"

namespace tarn::engine {
namespace {

struct Bounds {
  iceberg::Literal lower;
  iceberg::Literal upper;
};

/// Empty unless every file that has a value in `field` has bounds for it.
std::optional<Bounds> OverallBounds(const FileList::Selection& files, const iceberg::Field& field) {
  std::optional<Bounds> bounds;
  for (const SourceFile* file : files) {
    const iceberg::ColumnMetrics* metrics = file->task->file->FindMetrics(field.id);
    if (metrics == nullptr) return std::nullopt;
    if (metrics->null_count == file->row_count) continue;
    if (!metrics->lower_bound || !metrics->upper_bound) return std::nullopt;
    const auto lower = iceberg::DecodeLiteral(*metrics->lower_bound, field.type);
    const auto upper = iceberg::DecodeLiteral(*metrics->upper_bound, field.type);
    if (!lower || !upper || std::is_gt(iceberg::Compare(*lower, *upper))) return std::nullopt;
    if (!bounds) bounds = {*lower, *upper};
    if (std::is_lt(iceberg::Compare(*lower, bounds->lower))) bounds->lower = *lower;
    if (std::is_gt(iceberg::Compare(*upper, bounds->upper))) bounds->upper = *upper;
  }
  return bounds;
}

}  // namespace

const FileList::Selection& FileList::files() const {
  const std::scoped_lock lock(mutex_);
  if (!files_) {
    files_ = CarryErrors([&] { return target_.source->SelectFiles({}, target_.cancellation); });
  }
  return *files_;
}

duckdb::unique_ptr<duckdb::BaseStatistics> FileList::ColumnStatistics(
    duckdb::column_t column) const {
  const iceberg::Schema* schema = target_.source->schema();
  if (schema == nullptr || column >= schema->fields.size() || !IsPruningOn()) return nullptr;
  const iceberg::Field& field = schema->fields[column];
  if (field.type.is_nested()) return nullptr;
  if (!files().empty() && files()[0]->task == nullptr) return nullptr;
  const auto is_unmapped = [&] {
    const iceberg::Properties& properties = files()[0]->table->metadata().properties;
    return iceberg::UnmappedFields(properties, *schema).contains(field.id);
  };
  if (!files().empty() && CarryErrors(is_unmapped)) return nullptr;
  const sql::DataType& type = target_.source->columns()[column].type;

  auto statistics = duckdb::BaseStatistics::CreateUnknown(ToDuckType(type));
  const bool has_no_null = std::ranges::all_of(files(), [&](const SourceFile* file) {
    const iceberg::ColumnMetrics* metrics = file->task->file->FindMetrics(field.id);
    return metrics != nullptr && metrics->null_count == 0;
  });
  if (has_no_null) statistics.Set(duckdb::StatsInfo::CANNOT_HAVE_NULL_VALUES);

  // DuckDB builds on bounds without checking them, so there are none for floating-point columns,
  // whose bounds leave out NaN, nor for strings, whose bounds are cut short.
  if (const std::optional<Bounds> bounds = OverallBounds(files(), field)) {
    const auto lower = ToIntegralValue(bounds->lower, type);
    const auto upper = ToIntegralValue(bounds->upper, type);
    if (lower && upper) {
      duckdb::NumericStats::SetMin(statistics, *lower);
      duckdb::NumericStats::SetMax(statistics, *upper);
    }
  }
  return statistics.ToUnique();
}

duckdb::unique_ptr<duckdb::MultiFileList> FileList::ComplexFilterPushdown(
    duckdb::ClientContext& context, const duckdb::MultiFileOptions& /*options*/,
    duckdb::MultiFilePushdownInfo& info,
    duckdb::vector<duckdb::unique_ptr<duckdb::Expression>>& filters) const {
  FileSource& source = *target_.source;
  if (source.schema() == nullptr) {
    return Narrow(ToPartitionFilter(context, source, filters, info.column_ids));
  }
  return CarryErrors([&]() -> duckdb::unique_ptr<MultiFileList> {
    std::vector<iceberg::Expression> parts;
    for (const auto& condition : filters) {
      parts.push_back(ToIcebergFilter(*condition, *source.schema(), info.column_ids));
    }
    const iceberg::Expression filter = iceberg::Expression::And(std::move(parts));
    if (files_) return Narrow(filter);
    // Statistics need the files, so this filter cannot have come from any.
    source.OnStaticFilter(filter);
    return duckdb::make_uniq<FileList>(target_, source.SelectFiles(filter, target_.cancellation));
  });
}

duckdb::unique_ptr<duckdb::MultiFileList> FileList::DynamicFilterPushdown(
    duckdb::ClientContext& context, const duckdb::MultiFileOptions& /*options*/,
    const duckdb::vector<std::string>& /*names*/, const duckdb::vector<duckdb::LogicalType>& types,
    const duckdb::vector<duckdb::column_t>& column_ids, duckdb::TableFilterSet& filters) const {
  const FileSource& source = *target_.source;
  const iceberg::Schema* schema = source.schema();
  const size_t column_count = schema != nullptr ? schema->fields.size() : source.columns().size();
  duckdb::vector<duckdb::unique_ptr<duckdb::Expression>> conditions;
  for (const auto& [index, filter] : filters.filters) {
    if (column_ids[index] >= column_count) continue;
    const duckdb::BoundColumnRefExpression column(types[column_ids[index]], {0, index});
    conditions.push_back(filter->ToExpression(column));
  }
  if (schema == nullptr) return Narrow(ToPartitionFilter(context, source, conditions, column_ids));
  return CarryErrors([&] {
    std::vector<iceberg::Expression> parts;
    for (const auto& condition : conditions) {
      parts.push_back(ToIcebergFilter(*condition, *schema, column_ids));
    }
    return Narrow(iceberg::Expression::And(std::move(parts)));
  });
}

duckdb::unique_ptr<duckdb::MultiFileList> FileList::Narrow(const PartitionFilter& filter) const {
  const auto select = [&] {
    return target_.source->SelectPartitions(filter, target_.cancellation);
  };
  if (!files_) return duckdb::make_uniq<FileList>(target_, CarryErrors(select));
  Selection kept = files();
  std::erase_if(kept, [&](const SourceFile* file) {
    return file->partition != nullptr && !filter(*file->partition);
  });
  return duckdb::make_uniq<FileList>(target_, std::move(kept));
}

duckdb::unique_ptr<duckdb::MultiFileList> FileList::Narrow(
    const iceberg::Expression& filter) const {
  Selection kept = files();
  target_.source->NarrowFiles(filter, kept);
  return duckdb::make_uniq<FileList>(target_, std::move(kept));
}

duckdb::vector<duckdb::OpenFileInfo> FileList::GetAllFiles() const {
  duckdb::vector<duckdb::OpenFileInfo> all;
  for (const SourceFile* file : files()) all.push_back(ToOpenFileInfo(*file));
  return all;
}

duckdb::FileExpandResult FileList::GetExpandResult() const {
  // Told of a single file that it has not opened yet, DuckDB would scan it on one thread.
  return files().empty() ? duckdb::FileExpandResult::NO_FILES
                         : duckdb::FileExpandResult::MULTIPLE_FILES;
}

duckdb::unique_ptr<duckdb::NodeStatistics> FileList::GetCardinality(
    duckdb::ClientContext& /*context*/) const {
  duckdb::idx_t rows = 0;
  for (const SourceFile* file : files()) rows += file->row_count;
  return duckdb::make_uniq<duckdb::NodeStatistics>(rows);
}

duckdb::unique_ptr<duckdb::MultiFileList> FileList::Copy() const {
  return duckdb::make_uniq<FileList>(target_, files());
}

duckdb::OpenFileInfo FileList::GetFile(duckdb::idx_t index) const {
  return index < files().size() ? ToOpenFileInfo(*files()[index]) : duckdb::OpenFileInfo();
}

}  // namespace tarn::engine
