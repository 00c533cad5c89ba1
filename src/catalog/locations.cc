#include "catalog/locations.h"

#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "base/text.h"
#include "storage/location.h"

namespace tarn::catalog {
namespace {

namespace fs = std::filesystem;

/// Where the system would take `path`, even through a link whose target does not exist yet.
fs::path FollowLinks(const fs::path& path, int& links_left) {
  fs::path result;
  for (const fs::path& part : path) {
    if (part.empty() || part == ".") continue;
    if (part == "..") {
      result = result.parent_path();
      continue;
    }
    result /= part;
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(result, not_a_link);
    if (not_a_link) continue;
    if (--links_left < 0) {
      Fail(ErrorCode::kInvalidArgument, "{} leads through too many symbolic links.",
           result.string());
    }
    result = FollowLinks(result.parent_path() / target, links_left);
  }
  return result;
}

std::string FollowLinks(const fs::path& path) {
  int links_left = 40;
  return FollowLinks(path, links_left);
}

/// Unlike `PlaceKey`, takes any location that Tarn's own stores do.
std::string Key(std::string_view location) {
  const std::string canonical = storage::CanonicalLocation(location);
  const storage::Location parsed = storage::ParseLocation(canonical);
  if (parsed.scheme == storage::Scheme::kS3) {
    return storage::JoinLocation(fmt::format("s3://{}/{}", AsciiLower(parsed.bucket), parsed.path),
                                 "");
  }
  return storage::JoinLocation("file://" + FollowLinks(parsed.path), "");
}

/// Whether `text` starts with the escape of a dot or a slash. No engine should decode it, but one
/// that did would leave the folder.
bool EscapesSeparator(std::string_view text) {
  const std::string escape = AsciiLower(text.substr(0, 3));
  return escape == "%2e" || escape == "%2f" || escape == "%5c";
}

/// `rest` is the part of `location` that the user chose.
void CheckCharacters(const std::string& location, std::string_view rest) {
  for (size_t i = 0; i < rest.size(); ++i) {
    const auto c = static_cast<unsigned char>(rest[i]);
    if (c < ' ' || c == '?' || c == '#' || c == '\\' || EscapesSeparator(rest.substr(i))) {
      Fail(ErrorCode::kInvalidArgument,
           "Engines would read the location {} in different ways. Write it without ?, #, "
           "backslashes, control characters and the escapes %2e, %2f and %5c.",
           location);
    }
  }
}

}  // namespace

std::string FolderName(std::string_view name) {
  constexpr size_t kLongest = 128;
  std::string folder;
  for (const char c : name) {
    const bool continues_character = (c & 0xc0) == 0x80;
    if (continues_character) continue;
    const bool plain =
        (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-';
    folder += plain ? c : '_';
  }
  return folder.substr(0, kLongest);
}

std::string Absolute(const std::string& location) {
  const storage::Location parsed = storage::ParseLocation(location);
  if (parsed.scheme != storage::Scheme::kFile || parsed.path.starts_with('/')) return location;
  return storage::ParseLocation(storage::CanonicalLocation(location)).path;
}

std::string PlaceKey(std::string_view location) {
  constexpr size_t kLongest = 4096;
  if (location.size() > kLongest) {
    Fail(ErrorCode::kInvalidArgument, "A location may have at most {} bytes, not {}.", kLongest,
         location.size());
  }
  const storage::Location parsed = storage::ParseLocation(location);
  const bool local = parsed.scheme == storage::Scheme::kFile;
  if (local && !parsed.path.starts_with('/')) {
    Fail(ErrorCode::kInvalidArgument, "The location {} must be an absolute path.", location);
  }
  std::string key = Key(location);
  bool ambiguous = false;
  if (local) {
    // Hadoop drops "link/.." from the text, where the system goes to the parent of the target.
    // It also takes what follows two leading slashes for a host.
    ambiguous = parsed.path.starts_with("//") ||
                storage::JoinLocation("file://" + FollowLinks(parsed.path), "") != key;
  } else {
    const std::string parts = storage::JoinLocation("/" + parsed.path, "");
    ambiguous = parts.find("//") != parts.npos || parts.find("/./") != parts.npos ||
                parts.find("/../") != parts.npos;
  }
  if (ambiguous) {
    Fail(ErrorCode::kInvalidArgument,
         "Engines would read the location {} in different ways. Write it without '.', '..' and "
         "doubled slashes.",
         location);
  }
  return key;
}

bool EndsInRandomId(std::string_view key) {
  constexpr size_t kDigits = 32;
  key.remove_suffix(1);
  const size_t last_other = key.find_last_not_of("0123456789abcdef");
  return last_other + 1 + kDigits == key.size() && key[last_other] == '-';
}

std::vector<std::string> FoldersOf(const std::string& location,
                                   const iceberg::Properties& properties) {
  std::vector<std::string> folders = {location};
  // The last two are older names for the folder of the data.
  for (const char* key : {"write.metadata.path", "write.data.path", "write.object-storage.path",
                          "write.folder-storage.path"}) {
    if (const auto found = properties.find(key); found != properties.end()) {
      folders.push_back(found->second);
    }
  }
  return folders;
}

std::vector<std::string> AllowedRoots(const Settings& settings) {
  std::vector<std::string> roots;
  if (!settings.warehouse.empty()) roots.push_back(Key(settings.warehouse));
  for (const std::string& allowed : settings.allowed_locations) roots.push_back(Key(allowed));
  return roots;
}

std::string AllowedKey(std::string_view catalog, const Settings& settings,
                       const std::string& location) {
  if (storage::ParseLocation(location).scheme !=
      storage::ParseLocation(settings.warehouse).scheme) {
    Fail(ErrorCode::kInvalidArgument,
         "Catalog {} keeps its files in {}, so it cannot reach {}. Use a catalog on that storage.",
         catalog, settings.warehouse, location);
  }
  std::string key = PlaceKey(location);
  const std::string warehouse = Key(settings.warehouse);
  if (warehouse.starts_with(key)) {
    Fail(ErrorCode::kInvalidArgument,
         "The location {} holds the whole warehouse of catalog {}. Choose a folder inside it.",
         location, catalog);
  }
  size_t longest_root = 0;
  for (const std::string& root : AllowedRoots(settings)) {
    if (key.starts_with(root)) longest_root = std::max(longest_root, root.size());
  }
  if (longest_root == 0) {
    Fail(ErrorCode::kInvalidArgument,
         "The location {} is outside the warehouse {} of catalog {}. To use it, add it or a folder "
         "above it to the catalog's allowedLocations, with tarn apply.",
         location, settings.warehouse, catalog);
  }
  CheckCharacters(location, std::string_view(key).substr(longest_root));
  return key;
}

}  // namespace tarn::catalog
