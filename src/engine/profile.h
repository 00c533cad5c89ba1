#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace tarn::engine {

struct FileTotals {
  int64_t files = 0;
  int64_t bytes = 0;
};

/// Data files with their whole sizes, once for each scan.
struct ScanCounts {
  /// Those that were opened.
  FileTotals read;
  /// Those that were ruled out without being opened.
  FileTotals skipped;
};

/// A further base for a source whose scans are counted.
class CountedSource {
 public:
  virtual ~CountedSource() = default;

  /// All its data files, as far as they are known once some have been selected. The bytes include
  /// those of delete files, and are 0 if they are not known.
  virtual FileTotals totals() const = 0;
};

/// One step of a plan that has run. It holds no expression and no value.
struct PlanStep {
  /// Such as "Scan" or "Join".
  std::string name;
  /// Such as a scan's table. May be empty.
  std::string detail;
  /// Both are missing if the plan did not run to its end.
  std::optional<int64_t> rows;
  /// Of all threads together, without its children.
  std::optional<double> seconds;
  std::vector<PlanStep> children;
};

/// Gathers what the plans of one statement did. Thread-safe.
class Profile {
 public:
  /// The most steps of one plan, and of all plans before the last that is kept.
  static constexpr int kMaxSteps = 500;

  void AddScanned(const ScanCounts& more);
  void AddPlan(PlanStep root);
  /// Says that all of this could reveal what policies hide. Called before any of that is added.
  void KeepForAdmins();

  /// Nothing until the scan of a `CountedSource` has begun.
  std::optional<ScanCounts> scanned() const;
  /// In the order in which they ended. A plan is here once its stream is destroyed.
  std::vector<PlanStep> TakePlans();
  bool is_for_admins() const;

 private:
  mutable std::mutex mutex_;
  std::optional<ScanCounts> scanned_;
  std::vector<PlanStep> plans_;
  int step_count_ = 0;
  bool is_for_admins_ = false;
};

}  // namespace tarn::engine
