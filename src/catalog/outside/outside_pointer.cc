#include "catalog/outside/outside_pointer.h"

#include <utility>

#include "iceberg/metadata_keeper.h"
#include "iceberg/table_files.h"

namespace tarn::catalog {
namespace {

class OutsidePointer final : public iceberg::TablePointer, public iceberg::MetadataKeeper {
 public:
  explicit OutsidePointer(OutsidePointerParts parts) : parts_(std::move(parts)) {}

  std::optional<std::string> Load() override {
    const std::optional<OutsideEntry> entry = Find();
    return entry ? std::optional(entry->metadata_location) : std::nullopt;
  }

  iceberg::SwapOutcome Swap(const std::optional<std::string>& seen,
                            const std::string& next) override {
    const auto metadata = iceberg::ReadMetadata(parts_.access, next);
    parts_.check_commit(*metadata);
    std::shared_ptr<const iceberg::TableMetadata> base;
    try {
      if (seen) base = iceberg::ReadMetadata(parts_.access, *seen);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kFileNotFound) throw;
      return iceberg::SwapOutcome::kLostRace;  // A later commit deleted it as an old version.
    }
    const auto outcome =
        client().Swap(parts_.database, parts_.table, seen, next, *metadata, base.get());
    parts_.link->CountChange();
    return outcome;
  }

  MetadataKeeper* keeper() override { return client().writes_metadata() ? this : nullptr; }

  std::optional<iceberg::Table> Current(const iceberg::Table& table) override {
    const std::optional<OutsideEntry> entry = Find();
    if (!entry) return std::nullopt;
    return iceberg::Table(table.access(), entry->metadata, entry->metadata_location);
  }

  iceberg::KeptCommit Commit(const iceberg::Table& base,
                             const iceberg::TableMetadata& next) override {
    parts_.check_commit(next);
    const OutsideCommit commit = client().CommitTable(
        parts_.database, parts_.table, base.metadata_location() ? &base.metadata() : nullptr, next);
    parts_.link->CountChange();
    if (commit.outcome != iceberg::SwapOutcome::kSwapped) return {commit.outcome};
    return {commit.outcome,
            iceberg::Table(base.access(), commit.table.metadata, commit.table.metadata_location)};
  }

 private:
  OutsideClient& client() const { return parts_.link->client(); }

  /// Nothing unless an Iceberg table has the name.
  std::optional<OutsideEntry> Find() const {
    std::optional<OutsideEntry> entry = client().FindEntry(parts_.database, parts_.table);
    if (!entry || entry->kind != EntryKind::kTable || entry->files) return std::nullopt;
    if (entry->refusal) throw Error(*entry->refusal);
    return entry;
  }

  const OutsidePointerParts parts_;
};

}  // namespace

std::shared_ptr<iceberg::TablePointer> OpenOutsidePointer(OutsidePointerParts parts) {
  return std::make_shared<OutsidePointer>(std::move(parts));
}

}  // namespace tarn::catalog
