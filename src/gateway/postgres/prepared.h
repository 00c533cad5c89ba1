#pragma once

// A connection's prepared statements and portals.

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gateway/postgres/answer.h"
#include "gateway/postgres/rows.h"
#include "gateway/postgres/statement.h"
#include "sql/parameter_values.h"

namespace tarn::gateway::postgres {

struct PreparedStatement {
  Statement statement;
  /// The type of each parameter, or 0 where the client has left it open.
  std::vector<uint32_t> declared;
  /// What the places of the parameters ask for, once that was needed.
  std::optional<std::vector<sql::DataType>> inferred;
  /// A hash of the names and types of the columns, as the client was last told them.
  std::optional<size_t> described;
};

struct Portal {
  std::shared_ptr<PreparedStatement> source;
  sql::ParameterValues values;
  /// About how much memory the values take.
  size_t bytes = 0;
  Formats formats;
  /// Set once it has run, or started to.
  std::optional<Answer> answer;
};

/// The empty name is replaced by each new use. Adding fails with `kLimitExceeded` beyond the bounds
/// on the number and the size of all.
class Prepared {
 public:
  void AddStatement(std::string_view name, std::shared_ptr<PreparedStatement> statement);
  void AddPortal(std::string_view name, std::shared_ptr<Portal> portal);

  /// Both fail if there is none.
  std::shared_ptr<PreparedStatement> statement(std::string_view name) const;
  std::shared_ptr<Portal> portal(std::string_view name) const;

  /// Returns whether there was one. Its portals stay.
  bool CloseStatement(std::string_view name);
  void ClosePortal(std::string_view name);
  void CloseStatements();
  void ClosePortals();

 private:
  template <typename T>
  struct Table {
    struct Entry {
      std::shared_ptr<T> object;
      size_t bytes = 0;
    };

    void Add(std::string_view name, Entry entry, size_t most, std::string_view what);
    bool Remove(std::string_view name);

    std::map<std::string, Entry, std::less<>> entries;
    size_t bytes = 0;
  };

  Table<PreparedStatement> statements_;
  Table<Portal> portals_;
};

}  // namespace tarn::gateway::postgres
