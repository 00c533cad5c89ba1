#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.h"

namespace tarn::catalog {

enum class EntryKind : uint8_t { kTable, kView };

/// A name is missing or taken. For protocols that have their own words for each case.
class NameError : public Error {
 public:
  NameError(ErrorCode code, const std::string& message, std::string database, std::string name = {},
            std::optional<EntryKind> holder = {})
      : Error(code, message),
        database_(std::move(database)),
        name_(std::move(name)),
        holder_(holder) {}

  const std::string& database() const { return database_; }
  /// Of the table or the view. Empty if the error is about the database.
  const std::string& name() const { return name_; }
  /// What has the name: it is in the way (`kAlreadyExists`), or of the wrong kind
  /// (`kInvalidArgument`).
  std::optional<EntryKind> holder() const { return holder_; }

 private:
  std::string database_;
  std::string name_;
  std::optional<EntryKind> holder_;
};

/// Fails if a new database would take the name of the built-in one, or lie under it.
void RefuseBuiltInDatabase(std::string_view catalog, const std::string& database);

}  // namespace tarn::catalog
