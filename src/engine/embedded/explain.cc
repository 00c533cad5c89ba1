#include "engine/embedded/explain.h"

#include <duckdb/execution/operator/scan/physical_table_scan.hpp>

#include <algorithm>
#include <cctype>
#include <map>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "engine/embedded/file_list.h"
#include "engine/embedded/scan_function.h"
#include "engine/embedded/stream_scan.h"

namespace tarn::engine {
namespace {

/// From the aliases in the plan's text to the sources' column names.
using Names = std::map<std::string, std::string, std::less<>>;

const duckdb::PhysicalTableScan* AsSourceScan(const duckdb::PhysicalOperator& step) {
  if (step.type != duckdb::PhysicalOperatorType::TABLE_SCAN) return nullptr;
  const auto& scan = step.Cast<duckdb::PhysicalTableScan>();
  const std::string& name = scan.function.name;
  return name == kScanFunctionName || name == kStreamScanName ? &scan : nullptr;
}

const Source& SourceOfScan(const duckdb::PhysicalTableScan& scan) {
  if (scan.function.name == kStreamScanName) return StreamedSource(*scan.bind_data);
  return *ScannedFiles(*scan.bind_data).target().source;
}

void CollectNames(const duckdb::PhysicalOperator& step, Names& names) {
  if (const auto* scan = AsSourceScan(step)) {
    const auto& columns = SourceOfScan(*scan).columns();
    for (size_t i = 0; i < columns.size(); ++i) {
      const auto [entry, added] = names.emplace(scan->names[i], columns[i].name);
      // An alias that stands for several columns stays as it is.
      if (!added && entry->second != columns[i].name) entry->second = entry->first;
    }
  }
  for (const duckdb::PhysicalOperator& input : step.GetChildren()) CollectNames(input, names);
}

/// `text` on one line, with the aliases outside its string literals replaced.
std::string Rename(std::string_view text, const Names& names) {
  std::string result;
  bool quoted = false;
  while (!text.empty()) {
    const auto is_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    const auto length =
        std::max<ptrdiff_t>(1, std::ranges::find_if_not(text, is_word) - text.begin());
    std::string_view token = text.substr(0, length);
    text.remove_prefix(length);
    if (token == "'") quoted = !quoted;
    if (token == "\n") token = ", ";
    const auto name = quoted ? names.end() : names.find(token);
    result += name != names.end() ? name->second : token;
  }
  return result;
}

std::string Title(const duckdb::PhysicalOperator& step) {
  if (const auto* scan = AsSourceScan(step)) {
    const size_t count = scan->function.name == kStreamScanName
                             ? StreamedPieces(*scan->bind_data).size()
                             : ScannedFiles(*scan->bind_data).files().size();
    return fmt::format("scan {}, {} {}", SourceOfScan(*scan).name(), count,
                       count == 1 ? "file" : "files");
  }
  std::string title = AsciiLower(step.GetName());
  std::ranges::replace(title, '_', ' ');
  return title;
}

void Describe(const duckdb::PhysicalOperator& step, Names names, size_t depth, std::string& out) {
  if (AsSourceScan(step) != nullptr) {
    names.clear();
    CollectNames(step, names);
  }
  std::vector<std::string> details;
  for (const auto& [key, value] : step.ParamsToString()) {
    if (value.empty() || key == "Function") continue;
    if (key == "__estimated_cardinality__") {
      if (value != "0") details.push_back(fmt::format("about {} rows", value));
    } else {
      const std::string label = key.starts_with("__") ? "" : AsciiLower(key) + ": ";
      details.push_back(label + Rename(value, names));
    }
  }
  const std::string joined = Join(details, "; ");
  // The optimiser wraps sorts and aggregates in steps that only pack values and unpack them.
  const bool packs = step.type == duckdb::PhysicalOperatorType::PROJECTION &&
                     joined.find("__internal_") != std::string::npos;
  if (!packs) {
    out += std::string(2 * depth++, ' ') + Title(step);
    out += joined.empty() ? "\n" : " (" + joined + ")\n";
  }
  for (const duckdb::PhysicalOperator& input : step.GetChildren())
    Describe(input, names, depth, out);
}

}  // namespace

const Source* SourceOfStep(const duckdb::PhysicalOperator& step) {
  const auto* scan = AsSourceScan(step);
  return scan != nullptr ? &SourceOfScan(*scan) : nullptr;
}

std::string DescribePlan(const duckdb::PhysicalOperator& root) {
  Names names;
  CollectNames(root, names);
  std::string text;
  Describe(root, names, 0, text);
  return text;
}

}  // namespace tarn::engine
