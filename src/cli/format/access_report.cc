#include "cli/format/access_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/display.h"
#include "base/text.h"

namespace tarn::cli {
namespace {

using Json = nlohmann::ordered_json;
/// A label and a text each.
using Lines = std::vector<std::pair<std::string, std::string>>;

std::string PrintableText(const Json& value) { return Printable(value.get<std::string>()); }

std::string Section(std::string_view heading, const Lines& lines) {
  size_t width = 0;
  for (const auto& line : lines) width = std::max(width, DisplayWidth(line.first));
  std::string section = fmt::format("\n{}{}\n", heading, lines.empty() ? ": none" : "");
  for (const auto& [label, text] : lines) {
    section += fmt::format("  {}{:{}}{}\n", label, "", width - DisplayWidth(label) + 2, text);
  }
  return section;
}

std::string_view FormerNameNote(const Json& object) {
  return object.at("throughFormerName") == true ? ", through a former name" : "";
}

std::string Why(const Json& decision) {
  return fmt::format("{}{}", PrintableText(decision.at("reason")), FormerNameNote(decision));
}

/// Adds the lines about a mask or a filter, of which the first says `what`.
void AddRestriction(const std::string& label, std::string what, const Json& restriction,
                    Lines& lines) {
  what += FormerNameNote(restriction);
  if (const Json& text = restriction.at("expression"); !text.is_null())
    what += ": " + PrintableText(text);
  lines.emplace_back(label, std::move(what));
  if (const Json& problem = restriction.at("problem"); !problem.is_null()) {
    lines.emplace_back("", "no longer binds, so statements fail: " + PrintableText(problem));
  }
}

/// Says no more of a permission than that it is allowed or not, unless the table's differs.
void AddColumn(const Json& column, const Json& table_permissions, Lines& lines) {
  std::vector<std::string> allowed;
  Lines reasons;
  for (const auto& [name, decision] : column.at("permissions").items()) {
    if (decision.at("allowed") == true) allowed.push_back(name);
    if (decision != table_permissions.at(name))
      reasons.emplace_back("", name + ": " + Why(decision));
  }
  lines.emplace_back(PrintableText(column.at("name")),
                     allowed.empty() ? "no access" : Join(allowed, ", "));
  lines.insert(lines.end(), reasons.begin(), reasons.end());
  if (const Json& mask = column.at("mask"); !mask.is_null()) {
    AddRestriction("",
                   fmt::format("mask {}, by the policy {}", PrintableText(mask.at("type")),
                               PrintableText(mask.at("policy"))),
                   mask, lines);
  }
}

std::string Summary(const Json& explanation) {
  const std::string kind = PrintableText(explanation.at("kind"));
  std::string summary = fmt::format(
      "The user {} and the {} {}.{}.{}\n\n", PrintableText(explanation.at("user")), kind,
      PrintableText(explanation.at("catalog")), PrintableText(explanation.at("database")),
      PrintableText(explanation.at("table")));
  const std::vector<std::string> domains = explanation.at("domains");
  if (explanation.at("admin") == true) {
    summary += "The user is an admin, to whom no domain or policy applies.\n";
  } else {
    summary += fmt::format("Domains that hold the catalog: {}\n",
                           domains.empty() ? "none" : Printable(Join(domains, ", ")));
  }
  if (explanation.at("visible") == false) {
    summary += fmt::format("The {} does not exist for this user.\n", kind);
  }
  if (kind == "view") summary += "Reading a view also takes select on what it reads.\n";
  return summary;
}

}  // namespace

std::string AccessReport(const std::string& json) {
  const Json explanation = Json::parse(json);
  Lines permissions;
  for (const auto& [name, decision] : explanation.at("permissions").items()) {
    permissions.emplace_back(
        name, (decision.at("allowed") == true ? "allowed  " : "denied   ") + Why(decision));
  }
  Lines columns;
  for (const Json& column : explanation.at("columns")) {
    AddColumn(column, explanation.at("permissions"), columns);
  }
  Lines filters;
  for (const Json& filter : explanation.at("rowFilters")) {
    AddRestriction(PrintableText(filter.at("policy")), "applies", filter, filters);
  }
  std::string warnings;
  for (const Json& warning : explanation.at("warnings")) {
    warnings += fmt::format("\nWarning: {}\n", PrintableText(warning));
  }
  const Json& outside = explanation.at("outsideEngines");
  return fmt::format(
      "{}{}{}{}{}\nOutside engines {}\n", Summary(explanation), Section("Permissions", permissions),
      Section("Columns", columns), Section("Row filters", filters), warnings,
      outside.at("allowed") == true ? "may load it."
                                    : "may not load it: " + PrintableText(outside.at("reason")));
}

}  // namespace tarn::cli
