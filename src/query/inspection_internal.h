#pragma once

// What SHOW, DESCRIBE and completion share.

#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "query/context.h"
#include "sql/binder/binder.h"

namespace tarn::query::inspection {

bool IsTrino(const Context& context);

/// A result whose columns are all strings.
Result Strings(std::initializer_list<const char*> names, const std::vector<engine::Row>& rows);

/// What may be told of a table, a view, a metadata table or files.
struct Described {
  std::vector<std::string> name;
  /// Those that exist for the user.
  std::vector<sql::Field> columns;
  /// Without its text and properties if some of its columns are hidden.
  std::optional<sql::View> view;
  /// Those that the user gave the view.
  iceberg::Properties view_properties;
  /// Nothing for what only reads like a table.
  std::optional<Outline> table;
};

/// Reads no row. A table or a view need only be visible; anything else takes what reading it does.
Described Describe(const Context& context, const sql::ast::Name& name);

/// The stored properties, and those under which Spark tells other facts.
iceberg::Properties PropertiesOf(const Context& context, const Outline& table);

/// The result of DESCRIBE for `columns`, and then for `details`.
Result DescribeColumns(const Context& context, const std::vector<sql::Field>& columns,
                       const std::vector<std::pair<std::string, std::string>>& details = {});

}  // namespace tarn::query::inspection
