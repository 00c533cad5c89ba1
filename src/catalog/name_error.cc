#include "catalog/name_error.h"

#include "base/text.h"
#include "catalog/catalog.h"

namespace tarn::catalog {

void RefuseBuiltInDatabase(std::string_view catalog, const std::string& database) {
  if (!SameName(database.substr(0, database.find('.')), kInformationSchema)) return;
  throw NameError(SameName(database, kInformationSchema) ? ErrorCode::kAlreadyExists
                                                         : ErrorCode::kInvalidArgument,
                  fmt::format("Database {}.{} is built in.", catalog, kInformationSchema),
                  database);
}

}  // namespace tarn::catalog
