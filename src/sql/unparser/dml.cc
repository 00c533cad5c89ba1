// INSERT, UPDATE, DELETE, MERGE and TRUNCATE.

#include <array>

#include "sql/unparser/unparser_internal.h"

namespace tarn::sql::unparser {

std::string Unparser::Text(const ast::PartitionValue& partition) const {
  return Text(partition.column) + Clause(" = ", partition.value);
}

std::string Unparser::Text(const ast::Insert& insert) const {
  return (insert.overwrite ? "INSERT OVERWRITE " : "INSERT INTO ") + Text(insert.table) +
         Clause(" PARTITION (", insert.partition, ")") + Clause(" (", insert.columns, ")") +
         If(insert.by_name, " BY NAME") + " " + Text(insert.query);
}

std::string Unparser::Text(const ast::CopyInto& copy) const {
  return "COPY INTO " + Text(copy.table) + " FROM " + String(copy.location) +
         Clause(" FILEFORMAT = ", copy.format) + Clause(" FORMAT_OPTIONS ", copy.format_options) +
         Clause(" COPY_OPTIONS ", copy.copy_options);
}

std::string Unparser::Text(const ast::Export& copy) const {
  using enum ast::Export::Mode;
  if (copy.mode == kDirectory) {
    return "INSERT OVERWRITE DIRECTORY " + String(copy.location) + " USING " + Text(copy.format) +
           Clause(" OPTIONS ", copy.options) + " " + Text(copy.query);
  }
  std::string options = "FORMAT " + String(copy.format) + If(copy.mode == kAppend, ", APPEND") +
                        If(copy.mode == kOverwrite, ", OVERWRITE") +
                        Clause(", PARTITION_BY (", copy.partition_by, ")");
  for (const auto& [key, value] : copy.options)
    options += ", " + String(key) + " = " + String(value);
  return "COPY (" + Text(copy.query) + ") TO " + String(copy.location) + " (" + options + ")";
}

std::string Unparser::Text(const ast::Truncate& truncate) const {
  return "TRUNCATE TABLE " + Text(truncate.table);
}

std::string Unparser::Text(const ast::Assignment& assignment) const {
  return Text(assignment.target) + " = " + Text(assignment.value);
}

std::string Unparser::Text(const ast::Update& update) const {
  return "UPDATE " + Text(update.table) + Clause(" AS ", update.alias) + " SET " +
         Text(update.assignments) + Clause(" WHERE ", update.where);
}

std::string Unparser::Text(const ast::Delete& statement) const {
  return "DELETE FROM " + Text(statement.table) + Clause(" AS ", statement.alias) +
         Clause(" WHERE ", statement.where);
}

std::string Unparser::Action(const ast::MergeClause& clause) const {
  using enum ast::MergeClause::Action;
  const std::vector<ast::Assignment>& assignments = clause.assignments;
  if (clause.action == kDelete) return "DELETE";
  if (clause.action == kUpdate) return "UPDATE SET " + (clause.star ? "*" : Text(assignments));
  if (clause.star) return "INSERT *";
  const std::string columns = Each(assignments, [&](const auto& one) { return Text(one.target); });
  return "INSERT " + If(!assignments[0].target.parts.empty(), "(" + columns + ") ") + "VALUES (" +
         Each(assignments, [&](const auto& one) { return Text(one.value); }) + ")";
}

std::string Unparser::Text(const ast::MergeClause& clause) const {
  constexpr std::array kWhens = {"MATCHED", "NOT MATCHED", "NOT MATCHED BY SOURCE"};
  return fmt::format("WHEN {}{} THEN {}", kWhens.at(fmt::underlying(clause.when)),
                     Clause(" AND ", clause.condition), Action(clause));
}

std::string Unparser::Text(const ast::Merge& merge) const {
  return "MERGE INTO " + Text(merge.table) + Clause(" AS ", merge.alias) + " USING " +
         Operand(merge.source) + " ON " + Text(merge.on) + " " +
         Each(merge.clauses, [&](const ast::MergeClause& clause) { return Text(clause); }, " ");
}

}  // namespace tarn::sql::unparser
