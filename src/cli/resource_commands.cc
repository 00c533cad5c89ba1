#include "cli/resource_commands.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <ostream>

#include "base/text.h"
#include "cli/references.h"

namespace tarn::cli {
namespace {

void PrintReport(const ChangeReport& report, std::ostream& out) {
  out << report.kind << ' ' << report.name << ' ' << report.change << '\n';
}

void PrintDryRun(const ChangeReport& report, std::ostream& out) {
  out << report.kind << ' ' << report.name << " would be " << report.change << '\n'
      << report.difference;
}

}  // namespace

void ApplyResources(Administration& target, const std::string& file, bool dry_run,
                    std::ostream& out) {
  const std::string origin = file == "-" ? "Standard input" : file;
  const std::string text = file == "-" ? ReadStandardInput() : ReadFile(file);
  for (const ChangeReport& report : target.Apply(text, origin, LocalReferences(), dry_run)) {
    dry_run ? PrintDryRun(report, out) : PrintReport(report, out);
  }
}

void DeleteResource(Administration& target, const std::string& kind, const std::string& name,
                    std::ostream& out) {
  PrintReport(target.Delete(kind, name), out);
}

bool TestCatalog(Administration& target, const std::string& name, std::ostream& out) {
  constexpr std::array kWords = {"passed", "failed", "skipped"};
  const storage::ConnectionReport report = target.TestCatalog(name);
  for (const storage::ConnectionCheck& check : report.checks) {
    out << fmt::format("{:<8}{}{}{}\n", check.name, kWords[static_cast<size_t>(check.outcome)],
                       check.detail.empty() ? "" : ": ", check.detail);
  }
  for (const std::string& warning : report.warnings) out << "Warning: " << warning << '\n';
  return report.passed();
}

bool ImportCatalog(Administration& target, const std::string& from, const std::string& into,
                   const catalog::ImportOptions& options, std::ostream& out) {
  std::map<std::string, size_t> counts;
  for (const auto& [name, outcome, detail] : target.ImportCatalog(from, into, options)) {
    out << fmt::format("{:<11}{}{}{}\n", outcome, name, detail.empty() ? "" : ": ", detail);
    ++counts[outcome];
  }
  std::vector<std::string> totals;
  totals.reserve(counts.size());
  for (const auto& [outcome, count] : counts)
    totals.push_back(fmt::format("{} {}", count, outcome));
  out << (totals.empty() ? "There are no tables" : Join(totals, ", "))
      << (options.dry_run ? ". This was a dry run: nothing was changed.\n" : ".\n");
  return !counts.contains(std::string(catalog::kImportFailed));
}

}  // namespace tarn::cli
