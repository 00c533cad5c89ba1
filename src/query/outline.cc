#include "query/outline.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>
#include <utility>

#include "base/text.h"
#include "query/load/copied_files.h"

namespace tarn::query {
namespace {

/// How the properties start, folded, in which engines keep schemas and statistics.
constexpr auto kRevealingProperties = std::to_array<std::string_view>(
    {"schema.", "avro.schema.", "spark.sql.sources.schema", "spark.sql.statistics.", "trino.stats.",
     "column_stats", "numrows", "numfiles", "totalsize", "rawdatasize"});

bool HasWord(std::string_view text, std::string_view word) {
  const auto is_boundary = [&](size_t at) {
    return at >= text.size() || std::isalnum(static_cast<unsigned char>(text[at])) == 0;
  };
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if ((at == 0 || is_boundary(at - 1)) && is_boundary(at + word.size())) return true;
  }
  return false;
}

bool Reveals(const std::string& key, const std::string& value,
             const std::vector<iceberg::Field>& unknown) {
  const std::string text = FoldName(key + " " + value);
  return std::ranges::any_of(kRevealingProperties,
                             [&](std::string_view start) { return text.starts_with(start); }) ||
         std::ranges::any_of(unknown, [&](const iceberg::Field& column) {
           return HasWord(text, FoldName(column.name));
         });
}

}  // namespace

bool IsKnown(const access::ColumnRights& column) {
  using enum access::Permission;
  return column.decisions[kSelect].allowed || column.decisions[kInsert].allowed ||
         column.decisions[kUpdate].allowed;
}

Outline OutlineOf(const iceberg::Table& table) {
  const iceberg::TableMetadata& all = table.metadata();
  iceberg::Properties properties = all.properties;
  properties.erase(std::string(kCopiedFilesProperty));
  return {{.format_version = all.format_version,
           .location = all.location,
           .schemas = {all.schema()},
           .current_schema_id = all.current_schema_id,
           .specs = {all.spec()},
           .default_spec_id = all.default_spec_id,
           .sort_orders = {all.sort_order()},
           .default_sort_order_id = all.default_sort_order_id,
           .properties = std::move(properties),
           .current_snapshot_id = all.current_snapshot_id},
          table.metadata_location().value_or("")};
}

void Narrow(Outline& outline, std::vector<iceberg::Field> known,
            const std::vector<iceberg::Field>& unknown) {
  iceberg::TableMetadata& metadata = outline.metadata;
  iceberg::Schema& schema = metadata.schemas.front();
  schema = {.id = schema.id, .fields = std::move(known)};
  const auto is_hidden = [&](const auto& field) {
    return FindField(schema, field.source_id) == nullptr;
  };
  std::erase_if(metadata.specs.front().fields, is_hidden);
  std::erase_if(metadata.sort_orders.front().fields, is_hidden);
  std::erase_if(metadata.properties, [&](const auto& property) {
    return Reveals(property.first, property.second, unknown);
  });
  outline.metadata_location.clear();
}

}  // namespace tarn::query
