#pragma once

#include <functional>
#include <string_view>

#include "query/context.h"
#include "query/description.h"
#include "sql/ast/statement.h"

namespace tarn::query {

/// See `Session::Describe`. `inspect` runs a read that is not a query, such as SHOW.
Description DescribeStatement(const Context& context, std::string_view text,
                              sql::ParameterValues values,
                              const std::function<Result(const sql::ast::Statement&)>& inspect);

}  // namespace tarn::query
