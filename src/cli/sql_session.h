#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "query/session.h"

namespace tarn::cli {

/// Where statements run: in this process, or on a server. Keeps the promises of `query::Session`.
class SqlSession {
 public:
  virtual ~SqlSession() = default;

  /// The session must outlive the result.
  virtual query::Result Execute(std::string_view statement, const engine::Control& control) = 0;
  /// The files are on this machine, also if the session is not.
  virtual query::Result Load(const query::LoadRequest& request, const engine::Control& control) = 0;
  virtual std::vector<std::string> Complete(std::string_view statement,
                                            std::string_view prefix) = 0;

  virtual const sql::Dialect& dialect() const = 0;
  /// The current catalog and database, with a dot between them.
  virtual std::string place() const = 0;
  virtual std::string time_zone() const = 0;
};

}  // namespace tarn::cli
