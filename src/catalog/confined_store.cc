#include "catalog/confined_store.h"

#include <utility>

namespace tarn::catalog {
namespace {

class ConfinedStore final : public storage::ObjectStore {
 public:
  ConfinedStore(std::shared_ptr<storage::ObjectStore> store, Confinement confinement)
      : store_(std::move(store)), limits_(std::move(confinement)) {}

  std::string Read(std::string_view location) override {
    limits_.check_read(location);
    return store_->Read(location);
  }

  void ReadRange(std::string_view location, uint64_t offset, std::span<char> buffer) override {
    limits_.check_read(location);
    store_->ReadRange(location, offset, buffer);
  }

  std::optional<storage::ObjectInfo> Stat(std::string_view location) override {
    limits_.check_read(location);
    return store_->Stat(location);
  }

  std::unique_ptr<storage::ObjectWriter> Create(std::string_view location) override {
    limits_.check_change(location);
    return store_->Create(location);
  }

  void Walk(std::string_view folder, const Visitor& visit) override {
    limits_.check_read(folder);
    store_->Walk(folder, visit);
  }

  std::vector<storage::DeleteFailure> Delete(std::span<const std::string> locations) override {
    std::vector<storage::DeleteFailure> failures;
    std::vector<std::string> own;
    for (const std::string& location : locations) {
      try {
        limits_.check_change(location);
        own.push_back(location);
      } catch (const Error& error) {
        failures.push_back({location, error.code(), error.what()});
      }
    }
    for (auto& failure : store_->Delete(own)) failures.push_back(std::move(failure));
    return failures;
  }

  std::string identity() const override { return store_->identity() + " " + limits_.identity; }

 private:
  const std::shared_ptr<storage::ObjectStore> store_;
  const Confinement limits_;
};

}  // namespace

std::shared_ptr<storage::ObjectStore> Confine(std::shared_ptr<storage::ObjectStore> store,
                                              Confinement confinement) {
  return std::make_shared<ConfinedStore>(std::move(store), std::move(confinement));
}

std::shared_ptr<storage::ObjectStore> Confine(std::shared_ptr<storage::ObjectStore> store,
                                              const std::shared_ptr<Reach>& reach) {
  return Confine(std::move(store),
                 {std::bind_front(&Reach::CheckRead, reach),
                  std::bind_front(&Reach::CheckChange, reach), reach->table().value});
}

}  // namespace tarn::catalog
