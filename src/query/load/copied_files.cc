#include "query/load/copied_files.h"

#include <openssl/sha.h>

#include <array>
#include <filesystem>

#include "base/text.h"
#include "storage/location.h"

namespace tarn::query {
namespace {

// The record is these two hashes, in hexadecimal, for one file after the other.
constexpr size_t kPlaceDigits = 24;
constexpr size_t kVersionDigits = 12;

std::string ShortHash(std::string_view text, size_t digits) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> hash{};
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), hash.data());
  return Hex({reinterpret_cast<const char*>(hash.data()), digits / 2});
}

std::string VersionHash(const storage::ObjectInfo& file) {
  // A local file's ETag changes with its owner and its mode too.
  const bool is_local = storage::ParseLocation(file.location).scheme == storage::Scheme::kFile;
  const std::string version = is_local ? std::to_string(file.modified_millis) : file.etag;
  return ShortHash(fmt::format("{} {}", file.size, version), kVersionDigits);
}

}  // namespace

CopiedFiles::CopiedFiles(const iceberg::TableMetadata& table) : salt_(AsciiLower(table.uuid)) {
  const auto property = table.properties.find(kCopiedFilesProperty);
  if (property == table.properties.end()) return;
  const std::string& record = property->second;
  if (record.size() % (kPlaceDigits + kVersionDigits) != 0 ||
      record.find_first_not_of("0123456789abcdef") != std::string::npos) {
    Fail(ErrorCode::kCorruptFile,
         "The table's property {} is damaged, so it is not known which files it has loaded. "
         "Roll the property back, or unset it to load all of them again.",
         kCopiedFilesProperty);
  }
  for (size_t at = 0; at < record.size(); at += kPlaceDigits + kVersionDigits) {
    versions_[record.substr(at, kPlaceDigits)] = record.substr(at + kPlaceDigits, kVersionDigits);
  }
}

CopiedFiles::State CopiedFiles::StateOf(const storage::ObjectInfo& file) const {
  const std::string recorded = RecordedVersion(file);
  if (recorded.empty()) return State::kNew;
  return recorded == VersionHash(file) ? State::kLoaded : State::kChanged;
}

bool CopiedFiles::AgreesWith(const CopiedFiles& other, const storage::ObjectInfo& file) const {
  return RecordedVersion(file) == other.RecordedVersion(file);
}

void CopiedFiles::Add(const storage::ObjectInfo& file) {
  versions_[PlaceHash(file)] = VersionHash(file);
}

void CopiedFiles::Store(iceberg::Properties& properties) const {
  std::string record;
  for (const auto& [place, version] : versions_) record.append(place).append(version);
  properties[std::string(kCopiedFilesProperty)] = std::move(record);
}

std::string CopiedFiles::PlaceHash(const storage::ObjectInfo& file) const {
  std::string place = storage::CanonicalLocation(file.location);
  if (const auto parsed = storage::ParseLocation(place); parsed.scheme == storage::Scheme::kFile) {
    // A folder may be reached through links.
    std::error_code failure;
    const std::filesystem::path real = std::filesystem::canonical(parsed.path, failure);
    if (!failure) place = "file://" + real.string();
  }
  return ShortHash(salt_ + place, kPlaceDigits);
}

std::string CopiedFiles::RecordedVersion(const storage::ObjectInfo& file) const {
  const auto found = versions_.find(PlaceHash(file));
  return found == versions_.end() ? "" : found->second;
}

}  // namespace tarn::query
