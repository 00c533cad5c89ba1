#pragma once

#include <duckdb/common/multi_file/multi_file_list.hpp>
#include <duckdb/storage/statistics/base_statistics.hpp>

#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "base/cancellation.h"
#include "engine/source.h"

namespace tarn::engine {

/// One of a plan's sources, as a scan refers to it.
struct ScanTarget {
  int32_t source_index = 0;
  FileSource* source = nullptr;
  /// May be null.
  const Cancellation* cancellation = nullptr;
};

/// The files that one scan reads. Each filter that DuckDB pushes down gives a shorter list.
class FileList final : public duckdb::MultiFileList {
 public:
  using Selection = std::vector<const SourceFile*>;

  /// Without `files`, they are selected when first needed, which is mostly with a filter at hand.
  explicit FileList(ScanTarget target, std::optional<Selection> files = {})
      : target_(target), files_(std::move(files)) {}

  const ScanTarget& target() const { return target_; }
  const Selection& files() const;

  /// What is certain of the column's values in these files, whichever rows are deleted. May be
  /// null.
  duckdb::unique_ptr<duckdb::BaseStatistics> ColumnStatistics(duckdb::column_t column) const;

  /// With the statement's own conditions, and later with some derived from statistics.
  duckdb::unique_ptr<MultiFileList> ComplexFilterPushdown(
      duckdb::ClientContext& context, const duckdb::MultiFileOptions& options,
      duckdb::MultiFilePushdownInfo& info,
      duckdb::vector<duckdb::unique_ptr<duckdb::Expression>>& filters) const override;
  /// As the scan starts, with the keys that the other sides of joins turned out to have.
  duckdb::unique_ptr<MultiFileList> DynamicFilterPushdown(
      duckdb::ClientContext& context, const duckdb::MultiFileOptions& options,
      const duckdb::vector<std::string>& names, const duckdb::vector<duckdb::LogicalType>& types,
      const duckdb::vector<duckdb::column_t>& column_ids,
      duckdb::TableFilterSet& filters) const override;

  duckdb::vector<duckdb::OpenFileInfo> GetAllFiles() const override;
  duckdb::FileExpandResult GetExpandResult() const override;
  duckdb::idx_t GetTotalFileCount() const override { return files().size(); }
  duckdb::unique_ptr<duckdb::NodeStatistics> GetCardinality(
      duckdb::ClientContext& context) const override;
  duckdb::unique_ptr<MultiFileList> Copy() const override;

 protected:
  duckdb::OpenFileInfo GetFile(duckdb::idx_t index) const override;

 private:
  duckdb::unique_ptr<MultiFileList> Narrow(const iceberg::Expression& filter) const;
  duckdb::unique_ptr<MultiFileList> Narrow(const PartitionFilter& filter) const;

  const ScanTarget target_;
  mutable std::mutex mutex_;
  mutable std::optional<Selection> files_;
};

}  // namespace tarn::engine
