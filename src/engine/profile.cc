#include "engine/profile.h"

#include <utility>

namespace tarn::engine {
namespace {

int CountSteps(const PlanStep& step) {
  int count = 1;
  for (const PlanStep& child : step.children) count += CountSteps(child);
  return count;
}

void AddTotals(const FileTotals& more, FileTotals& sum) {
  sum.files += more.files;
  // Sizes come from metadata that anyone may have written.
  if (__builtin_add_overflow(sum.bytes, more.bytes, &sum.bytes) || sum.bytes < 0) {
    sum.bytes = INT64_MAX;
  }
}

}  // namespace

void Profile::AddScanned(const ScanCounts& more) {
  const std::scoped_lock lock(mutex_);
  if (!scanned_) scanned_ = ScanCounts{};
  AddTotals(more.read, scanned_->read);
  AddTotals(more.skipped, scanned_->skipped);
}

void Profile::AddPlan(PlanStep root) {
  const std::scoped_lock lock(mutex_);
  // A statement's main plan comes after those that compute its constants.
  if (step_count_ > kMaxSteps) {
    step_count_ -= CountSteps(plans_.back());
    plans_.pop_back();
  }
  step_count_ += CountSteps(root);
  plans_.push_back(std::move(root));
}

void Profile::KeepForAdmins() {
  const std::scoped_lock lock(mutex_);
  is_for_admins_ = true;
}

std::optional<ScanCounts> Profile::scanned() const {
  const std::scoped_lock lock(mutex_);
  return scanned_;
}

std::vector<PlanStep> Profile::TakePlans() {
  const std::scoped_lock lock(mutex_);
  step_count_ = 0;
  return std::exchange(plans_, {});
}

bool Profile::is_for_admins() const {
  const std::scoped_lock lock(mutex_);
  return is_for_admins_;
}

}  // namespace tarn::engine
