#include "query/metadata/entries.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/overloaded.h"
#include "base/text.h"
#include "engine/iceberg_types.h"
#include "iceberg/manifest/partition_tuple.h"
#include "iceberg/parallel.h"
#include "iceberg/table_files.h"

namespace tarn::query::metadata {
namespace {

using iceberg::Literal;

bool IsListed(const iceberg::ManifestFile& manifest, Listing listing) {
  if (listing == Listing::kEverything) return true;
  const bool holds_data = manifest.content == iceberg::ManifestContent::kData;
  return manifest.has_live_files() &&
         listing != (holds_data ? Listing::kLiveDeleteFiles : Listing::kLiveDataFiles);
}

/// Whether a column of `type` can hold it.
bool IsOfType(const Literal& literal, const iceberg::Type& type) {
  using enum iceberg::TypeKind;
  if (!Represents(literal, type)) return false;
  switch (type.kind) {
    case kInt:
    case kDate:
      return std::in_range<int32_t>(std::get<int64_t>(literal));
    case kDecimal:
      return std::get<Int128>(literal) > -PowerOfTen(type.precision) &&
             std::get<Int128>(literal) < PowerOfTen(type.precision);
    case kString:
      return FindInvalidUtf8(std::get<std::string>(literal)) == std::string::npos;
    case kUuid:
      return std::get<std::string>(literal).size() == 16;
    default:
      return true;
  }
}

}  // namespace

std::vector<iceberg::ManifestEntry> ReadEntries(const Request& request, Listing listing) {
  constexpr size_t kConcurrentReads = 8;
  const auto list = ReadManifestList(request.table, request.snapshot);
  std::vector<std::shared_ptr<const iceberg::Manifest>> manifests(list->size());
  iceberg::ParallelFor(list->size(), kConcurrentReads, [&](size_t i) {
    if (request.cancellation != nullptr) request.cancellation->ThrowIfCancelled();
    if (IsListed((*list)[i], listing)) manifests[i] = ReadManifest(request.table, (*list)[i]);
  });
  std::vector<iceberg::ManifestEntry> entries;
  for (const auto& manifest : manifests) {
    if (manifest == nullptr) continue;
    for (const iceberg::ManifestEntry& entry : *manifest) {
      if (entry.is_live() || listing == Listing::kEverything) entries.push_back(entry);
    }
  }
  return entries;
}

sql::DataType SqlType(const iceberg::Field& field) { return engine::ToSqlFields({field})[0].type; }

engine::Cell LiteralCell(const std::optional<Literal>& literal) {
  if (!literal) return {};
  return std::visit(Overloaded{[](Int128 value) { return engine::Cell(engine::Unscaled{value}); },
                               [](const auto& value) { return engine::Cell(value); }},
                    *literal);
}

std::optional<Literal> DecodeBound(const std::optional<std::string>& bound,
                                   const iceberg::Type& type) {
  if (!bound) return std::nullopt;
  std::optional<Literal> literal = DecodeLiteral(*bound, type);
  if (literal && !IsOfType(*literal, type)) literal.reset();
  return literal;
}

UnifiedPartition::UnifiedPartition(const iceberg::TableMetadata& table) : table_(table) {
  std::vector<iceberg::PartitionSpec> specs = table.specs;
  std::ranges::sort(specs, {}, &iceberg::PartitionSpec::id);
  std::map<iceberg::FieldId, iceberg::Field> by_id;
  for (iceberg::PartitionSpec& spec : specs) {
    std::erase_if(spec.fields, [&](const iceberg::PartitionField& field) {
      return FindField(table.schema(), field.source_id) == nullptr;
    });
    const std::vector<iceberg::Field> typed = PartitionType(table, spec);
    for (size_t i = 0; i < typed.size(); ++i) {
      iceberg::Field& field = by_id.try_emplace(typed[i].id, typed[i]).first->second;
      field.name = typed[i].name;
      // Format version 1 drops a field by making it void, and old files keep their values.
      if (spec.fields[i].transform != "void") field.type = typed[i].type;
    }
  }
  // A field may have taken the name of one that was dropped.
  std::set<std::string> names;
  for (auto& [id, field] : by_id | std::views::reverse) {
    while (!names.insert(FoldName(field.name)).second) field.name += fmt::format("_{}", Value(id));
  }
  for (auto& [id, field] : by_id) fields_.push_back(std::move(field));
}

const std::optional<Literal>* UnifiedPartition::Find(const iceberg::DataFile& file,
                                                     const iceberg::Field& field) const {
  const std::vector<iceberg::PartitionField>& own = table_.FindSpec(file.spec_id)->fields;
  const auto found = std::ranges::find(own, field.id, &iceberg::PartitionField::id);
  if (found == own.end()) return nullptr;
  const std::optional<Literal>& value = file.partition.at(found - own.begin());
  if (value && !IsOfType(*value, field.type)) {
    Fail(ErrorCode::kCorruptFile,
         "The manifest entry for {} is damaged. Its partition field {} does not hold a {}.",
         file.path, field.name, TypeName(field.type));
  }
  return &value;
}

engine::Cell UnifiedPartition::CellOf(const iceberg::DataFile& file,
                                      const iceberg::Field& field) const {
  const std::optional<Literal>* value = Find(file, field);
  return value != nullptr ? LiteralCell(*value) : engine::Cell();
}

}  // namespace tarn::query::metadata
