// Reads the input as an Avro container, a manifest list and a manifest. What could be read is then
// used as scans and commits use it: pruned, and written again.

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "fuzz/filters.h"
#include "fuzz/target.h"
#include "iceberg/avro/container.h"
#include "iceberg/manifest/manifest.h"
#include "iceberg/manifest/manifest_outline.h"
#include "iceberg/manifest/partition_key.h"
#include "iceberg/metadata/metadata_json.h"

namespace tarn::fuzz {
namespace {

using namespace iceberg;
using Header = std::map<std::string_view, std::string_view>;

void ReadAsList(std::string_view file) {
  ManifestList list;
  if (!Attempt([&] { list = DecodeManifestList(file, {}); })) return;
  const std::string written = EncodeManifestList(list, {}, kFormatVersion);
  Require(DecodeManifestList(written, {}).size() == list.size(), "a list changed its length");
}

/// A manifest's header describes enough of its table.
TableMetadata TableOf(Header& header) {
  TableMetadata table =
      ParseTableMetadata(fmt::format(R"({{"format-version":1,"location":"/t","last-updated-ms":0,)"
                                     R"("last-column-id":999,"schema":{},"partition-spec":{}}})",
                                     header["schema"], header["partition-spec"]));
  table.format_version = header["format-version"] == "1" ? 1 : kFormatVersion;
  return table;
}

void ReadAsManifest(std::string_view file, Header header) {
  const TableMetadata table = TableOf(header);
  const ManifestFile description{.content = header["content"] == "deletes"
                                                ? ManifestContent::kDeletes
                                                : ManifestContent::kData,
                                 .sequence_number = table.format_version - 1,
                                 .first_row_id = 0,
                                 .is_counted = false};
  std::optional<Manifest> outlined;
  Attempt([&] {
    ManifestFile without_row_ids = description;
    without_row_ids.first_row_id.reset();
    const ManifestOutline outline(file, without_row_ids, table.spec());
    outlined = outline.Select([](const PartitionTuple&) { return true; });
  });
  const Manifest entries = DecodeManifest(file, description, table.spec());
  Require(
      !outlined || std::ssize(*outlined) == std::ranges::count_if(entries, &ManifestEntry::is_live),
      "an outline has other entries than its manifest");
  const std::vector<FileFilter> filters = FiltersOn(table);
  for (const ManifestEntry& entry : entries) {
    PartitionKey(*entry.file);
    for (const FileFilter& filter : filters) {
      filter.MightMatch(*entry.file);
      filter.AllMatch(*entry.file);
    }
  }
  const EncodedManifest written = EncodeManifest(entries, table, table.spec(), SnapshotId{1});
  for (const FileFilter& filter : filters) filter.MightMatch(written.description);
  Require(DecodeManifest(written.bytes, written.description, table.spec()).size() == entries.size(),
          "a manifest changed its length");
}

/// Takes all after the header for one block, and mends its size and sync markers. Without this,
/// hardly any mutation that changes the length of a record would reach the decoders.
std::string Reframed(std::string_view file) {
  constexpr size_t kMagicSize = 4;
  const std::string sync(16, 's');
  avro::Decoder in(file);
  in.Take(kMagicSize);
  in.Items([&] {
    in.RawBytes();
    in.RawBytes();
  });
  avro::Encoder out;
  out.Fixed(file.substr(0, file.size() - in.rest().size()));
  out.Fixed(sync);
  in.Take(sync.size());
  out.Long(in.RawLong());
  in.RawLong();
  out.Bytes(in.Take(in.rest().size() - std::min(in.rest().size(), sync.size())));
  out.Fixed(sync);
  return out.bytes();
}

void Test(std::string_view file) {
  Header header;
  if (!Attempt([&] { header = avro::ReadHeader(file); })) return;
  const auto skip = [](avro::Decoder& in, const avro::Node& type) { in.Skip(type); };
  std::string mended;
  if (!Attempt([&] { avro::ReadContainer(file, skip); })) {
    if (!Attempt([&] { mended = Reframed(file); })) return;
    file = mended;
  }
  if (header.contains("partition-spec")) {
    Attempt([&] { ReadAsManifest(file, header); });
  } else {
    ReadAsList(file);
  }
}

}  // namespace
}  // namespace tarn::fuzz

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tarn::fuzz::Test(tarn::fuzz::AsText(data, size));
  return 0;
}
