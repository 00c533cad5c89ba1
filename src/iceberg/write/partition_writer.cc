#include "iceberg/write/partition_writer.h"

#include <algorithm>
#include <utility>

namespace tarn::iceberg {

PartitionWriter::PartitionWriter(WriteTarget& target, PartitionTuple partition)
    : target_(&target), partition_(std::move(partition)) {}

void PartitionWriter::Write(const arrow::RecordBatch& batch) {
  const int64_t max_group_bytes =
      std::min(target_->properties.row_group_bytes, target_->properties.target_file_bytes);
  const int64_t row_bytes = (SizeInMemory(batch) / batch.num_rows()) + 1;
  for (int64_t start = 0; start < batch.num_rows();) {
    const int64_t rows = std::min({batch.num_rows() - start, kRowGroupRows - group_rows_,
                                   ((max_group_bytes - group_bytes_) / row_bytes) + 1});
    group_.push_back(batch.Slice(start, rows));
    group_rows_ += rows;
    group_bytes_ += (rows * row_bytes) + (kArrayOverheadBytes * std::ssize(target_->columns));
    start += rows;
    if (group_rows_ == kRowGroupRows || group_bytes_ >= max_group_bytes) {
      PassOn(/*in_background=*/group_bytes_ <= target_->options.memory_bytes / 4);
    }
  }
}

void PartitionWriter::EndRowGroup() {
  if (!group_.empty()) PassOn(/*in_background=*/false);
  AwaitPassed();
}

void PartitionWriter::PassOn(bool in_background) {
  AwaitPassed();
  target_->options.ThrowIfCancelled();
  passed_bytes_ += std::exchange(group_bytes_, 0);
  group_rows_ = 0;
  passed_group_ = std::exchange(group_, {});
  const auto policy =
      in_background ? std::launch::async | std::launch::deferred : std::launch::deferred;
  passed_ = std::async(policy, [this] { WriteRowGroup(std::exchange(passed_group_, {})); });
  if (!in_background) AwaitPassed();
}

void PartitionWriter::AwaitPassed() {
  if (passed_.valid()) passed_.get();
  passed_bytes_ = file_ ? file_->size() : 0;
}

void PartitionWriter::WriteRowGroup(const std::vector<Batch>& group) {
  if (!file_) {
    const TableMetadata& table = target_->table.metadata();
    file_.emplace(*target_->table.store(),
                  target_->files.Add(PartitionFolder(table, table.spec(), partition_), ".parquet"),
                  table.schema(), target_->columns, target_->properties);
  }
  const int64_t size_before = file_->size();
  file_->WriteRowGroup(group);
  // The next row group is likely to be as large as this one.
  const int64_t next_size = file_->size() + (file_->size() - size_before);
  if (next_size > target_->properties.target_file_bytes) EndFile();
}

std::vector<DataFile> PartitionWriter::Finish() {
  EndRowGroup();
  if (file_) EndFile();
  return std::move(finished_);
}

void PartitionWriter::EndFile() {
  DataFile& file = finished_.emplace_back(file_->Finish());
  file_.reset();
  file.spec_id = target_->table.metadata().default_spec_id;
  file.partition = partition_;
  file.sort_order_id = target_->table.metadata().default_sort_order_id;
}

}  // namespace tarn::iceberg
