#include "catalog/outside/link.h"

namespace tarn::catalog {

void OutsideLink::Call(const std::function<void()>& call) {
  bool probes = false;
  {
    const std::scoped_lock lock(mutex_);
    if (outage_ && is_probed_) throw Error(*outage_);
    if (outage_) probes = is_probed_ = true;
  }
  const auto finish = [&](std::optional<Error> outage) {
    const std::scoped_lock lock(mutex_);
    outage_ = std::move(outage);
    if (probes) is_probed_ = false;
  };
  try {
    call();
  } catch (const Error& error) {
    finish(error.code() == ErrorCode::kCatalogUnavailable ? std::optional(error) : std::nullopt);
    throw;
  } catch (...) {
    finish(std::nullopt);
    throw;
  }
  finish(std::nullopt);
}

}  // namespace tarn::catalog
