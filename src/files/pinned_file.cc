#include "files/pinned_file.h"

#include <utility>

namespace tarn::files {
namespace {

class PinnedStore final : public storage::ObjectStore {
 public:
  explicit PinnedStore(InputFile file) : file_(std::move(file)) {}

  void ReadRange(std::string_view location, uint64_t offset, std::span<char> buffer) override {
    try {
      file_.store->ReadRange(location, offset, buffer);
    } catch (const Error& error) {
      if (error.code() == ErrorCode::kCorruptFile) RequireUnchanged();
      throw;
    }
    RequireUnchanged();
  }

  std::string Read(std::string_view location) override { return file_.store->Read(location); }
  std::optional<storage::ObjectInfo> Stat(std::string_view location) override {
    return file_.store->Stat(location);
  }
  std::unique_ptr<storage::ObjectWriter> Create(std::string_view location) override {
    return file_.store->Create(location);
  }
  void Walk(std::string_view folder, const Visitor& visit) override {
    file_.store->Walk(folder, visit);
  }
  std::vector<storage::DeleteFailure> Delete(std::span<const std::string> locations) override {
    return file_.store->Delete(locations);
  }
  std::string identity() const override { return file_.store->identity(); }

 private:
  void RequireUnchanged() const {
    const storage::ObjectInfo& listed = file_.object;
    const std::optional<storage::ObjectInfo> now = file_.store->Stat(listed.location);
    if (now && now->size == listed.size && now->etag == listed.etag) return;
    Fail(ErrorCode::kConflict, "The file {} changed while it was being read. Try again.",
         file_.name);
  }

  const InputFile file_;
};

}  // namespace

InputFile Pin(InputFile file) {
  if (!file.object.etag.empty()) file.store = std::make_shared<PinnedStore>(file);
  return file;
}

}  // namespace tarn::files
