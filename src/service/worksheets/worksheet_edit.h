#pragma once

#include <optional>
#include <string>

#include "metastore/worksheet_store.h"

namespace tarn::sql {
struct Dialect;
}  // namespace tarn::sql

namespace tarn::service {

/// What a request sets of a worksheet. The rest stays.
struct WorksheetEdit {
  /// Sets all but the domain and the sharing. Fails with a `FieldError` if a value is malformed or
  /// too long.
  void SetContent(metastore::Worksheet& sheet) const;

  std::optional<std::string> name;
  std::optional<std::string> folder;
  std::optional<std::string> sql;
  const sql::Dialect* dialect = nullptr;
  std::optional<std::string> catalog;
  std::optional<std::string> database;
  std::optional<std::string> view;
  /// Empty for none.
  std::optional<std::string> domain;
  std::optional<bool> shared;
};

}  // namespace tarn::service
