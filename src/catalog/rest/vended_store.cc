#include "catalog/rest/vended_store.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <mutex>
#include <utility>

#include "base/clock.h"
#include "base/text.h"
#include "storage/location.h"

namespace tarn::catalog::rest {
namespace {

using storage::ObjectStore;

/// A file is written with the keys that it was started with, so they are renewed early.
constexpr int64_t kMarginMillis = int64_t{20} * 60 * 1000;
constexpr int64_t kLeastMillisBetweenRenewals = 2000;

std::optional<Lease> ReadLease(std::string prefix, const iceberg::Properties& properties,
                               storage::S3Settings settings) {
  const auto get = [&](const char* key) {
    const auto found = properties.find(key);
    return found != properties.end() ? found->second : std::string();
  };
  settings.access_key = get("s3.access-key-id");
  settings.secret_key = Secret(get("s3.secret-access-key"));
  settings.session_token = Secret(get("s3.session-token"));
  // Without both, the platform's own keys would go to an endpoint of the catalog's choice.
  if (settings.access_key.empty() || settings.secret_key.empty()) return std::nullopt;
  if (settings.endpoint.empty()) settings.endpoint = get("s3.endpoint");
  if (settings.region.empty()) settings.region = get("s3.region");
  if (settings.region.empty()) settings.region = get("client.region");
  if (const std::string style = get("s3.path-style-access");
      !settings.path_style && !style.empty()) {
    settings.path_style = AsciiLower(style) == "true";
  }
  Lease lease{std::move(prefix), std::move(settings)};
  const std::string expiry = get("s3.session-token-expires-at-ms");
  int64_t millis = 0;
  if (std::from_chars(expiry.data(), expiry.data() + expiry.size(), millis).ec == std::errc()) {
    lease.expires_millis = std::max<int64_t>(millis, 0);
  }
  return lease;
}

/// What follows the scheme, which has several spellings.
std::string_view WithoutScheme(std::string_view location) {
  const size_t end = location.find("://");
  return end == std::string_view::npos ? "" : location.substr(end + 3);
}

/// Keeps its store alive through a renewal.
class VendedWriter final : public storage::ObjectWriter {
 public:
  VendedWriter(std::shared_ptr<ObjectStore> store, std::string_view location)
      : store_(std::move(store)), writer_(store_->Create(location)) {}

  void Write(std::string_view bytes) override { writer_->Write(bytes); }
  void Finish() override { writer_->Finish(); }
  uint64_t size() const override { return writer_->size(); }

 private:
  const std::shared_ptr<ObjectStore> store_;
  const std::unique_ptr<ObjectWriter> writer_;
};

class VendedStore final : public ObjectStore {
 public:
  VendedStore(std::vector<Lease> leases, std::function<std::vector<Lease>()> renew,
              std::shared_ptr<StoreCache> stores)
      : identity_("vended " + leases.at(0).settings.endpoint),
        renew_(std::move(renew)),
        stores_(std::move(stores)) {
    Adopt(std::move(leases));
  }

  std::string Read(std::string_view location) override { return For(location)->Read(location); }

  void ReadRange(std::string_view location, uint64_t offset, std::span<char> buffer) override {
    For(location)->ReadRange(location, offset, buffer);
  }

  std::optional<storage::ObjectInfo> Stat(std::string_view location) override {
    return For(location)->Stat(location);
  }

  std::unique_ptr<storage::ObjectWriter> Create(std::string_view location) override {
    return std::make_unique<VendedWriter>(For(location), location);
  }

  void Walk(std::string_view folder, const Visitor& visit) override {
    For(folder)->Walk(folder, visit);
  }

  std::vector<storage::DeleteFailure> Delete(std::span<const std::string> locations) override {
    std::vector<storage::DeleteFailure> failures;
    std::map<std::shared_ptr<ObjectStore>, std::vector<std::string>> batches;
    for (const std::string& location : locations) {
      try {
        batches[For(location)].push_back(location);
      } catch (const Error& error) {
        failures.push_back({location, error.code(), error.what()});
      }
    }
    for (const auto& [store, batch] : batches) {
      for (auto& failure : store->Delete(batch)) failures.push_back(std::move(failure));
    }
    return failures;
  }

  std::string identity() const override { return identity_; }

 private:
  void Adopt(std::vector<Lease> leases) {
    leases_ = std::move(leases);
    std::ranges::stable_sort(leases_, std::ranges::greater(),
                             [](const Lease& lease) { return WithoutScheme(lease.prefix).size(); });
    expires_millis_ = INT64_MAX;
    for (const Lease& lease : leases_) {
      expires_millis_ = std::min(expires_millis_, lease.expires_millis.value_or(INT64_MAX));
    }
    const int64_t left = expires_millis_ - SystemClock().NowMillis();
    renew_at_millis_ = expires_millis_ - std::clamp<int64_t>(left / 2, 0, kMarginMillis);
  }

  void RenewIfDue() {
    if (SystemClock().NowMillis() >= renew_at_millis_) {
      std::vector<Lease> leases;
      try {
        failure_.reset();
        leases = renew_();
      } catch (const Error& error) {
        failure_ = error;
      }
      Adopt(leases.empty() ? leases_ : leases);
      renew_at_millis_ =
          std::max(renew_at_millis_, SystemClock().NowMillis() + kLeastMillisBetweenRenewals);
    }
    if (failure_ && SystemClock().NowMillis() >= expires_millis_) throw Error(*failure_);
  }

  std::shared_ptr<ObjectStore> For(std::string_view location) {
    if (storage::ParseLocation(location).scheme != storage::Scheme::kS3) {
      Fail(ErrorCode::kInvalidArgument, "A table in S3 cannot have local files.");
    }
    const std::scoped_lock lock(mutex_);
    RenewIfDue();
    const auto lease = std::ranges::find_if(leases_, [&](const Lease& each) {
      return WithoutScheme(location).starts_with(WithoutScheme(each.prefix));
    });
    // If none is meant for it, the store says what the keys reach.
    return stores_->Open(location, (lease != leases_.end() ? *lease : leases_.back()).settings);
  }

  const std::string identity_;
  const std::function<std::vector<Lease>()> renew_;
  const std::shared_ptr<StoreCache> stores_;
  std::mutex mutex_;
  /// The longest prefix first.
  std::vector<Lease> leases_;
  int64_t expires_millis_ = 0;
  int64_t renew_at_millis_ = 0;
  /// Of the last renewal. It matters only once the keys have expired.
  std::optional<Error> failure_;
};

}  // namespace

std::vector<Lease> ReadLeases(const Json& reply, const iceberg::Properties& defaults,
                              const storage::S3Settings& chosen) {
  const auto over = [](iceberg::Properties upper, const iceberg::Properties& lower) {
    upper.insert(lower.begin(), lower.end());
    return upper;
  };
  const iceberg::Properties config = over(PropertiesOf(reply, "config"), defaults);
  std::vector<Lease> leases;
  for (const Json& each : iceberg::Elements(reply, "storage-credentials")) {
    auto prefix = iceberg::Get<std::string>(each, "prefix");
    if (!prefix.starts_with("s3")) continue;
    if (auto lease =
            ReadLease(std::move(prefix), over(PropertiesOf(each, "config"), config), chosen)) {
      leases.push_back(*std::move(lease));
    }
  }
  if (leases.empty()) {
    if (auto lease = ReadLease("", config, chosen)) leases.push_back(*std::move(lease));
  }
  return leases;
}

std::shared_ptr<ObjectStore> OpenVendedStore(std::vector<Lease> leases,
                                             std::function<std::vector<Lease>()> renew,
                                             std::shared_ptr<StoreCache> stores) {
  return std::make_shared<VendedStore>(std::move(leases), std::move(renew), std::move(stores));
}

}  // namespace tarn::catalog::rest
