#pragma once

// The parameters of prepared statements.

#include <cstddef>
#include <memory>
#include <vector>

#include "gateway/flight/incoming.h"
#include "sql/dialect.h"
#include "sql/parameter_values.h"

namespace tarn::gateway::flight {

/// Describes a statement that has no values yet. A parameter is an integer narrower than bigint
/// only if the statement takes no bigints, as `date_add(d, ?)` does not. Where it cannot be bound
/// without its values, as `explode(?)` cannot, the description has no columns, and suggests no
/// types.
query::Description DescribeUnbound(Call& call, query::Submission statement);

/// What to ask clients for, given the types that the statement suggests. The JDBC driver can send
/// nothing else, so these are types that it fills without changing a value. Others send any type.
std::shared_ptr<arrow::Schema> ParameterSchema(const std::vector<sql::DataType>& suggested,
                                               const sql::Dialect& dialect);

struct ParameterRows {
  /// One for each run of the statement.
  std::vector<sql::ParameterValues> rows;
  /// About how much memory they take.
  size_t bytes = 0;
};

/// Reads all rows. For a statement without parameters, there is just one. Fails with
/// `kInvalidArgument` unless there is a column for each parameter, and with `kLimitExceeded`.
ParameterRows ReadParameters(IncomingRows incoming, const std::vector<sql::DataType>& suggested,
                             const sql::Dialect& dialect);

}  // namespace tarn::gateway::flight
