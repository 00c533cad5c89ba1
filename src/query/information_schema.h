#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "query/context.h"

namespace tarn::query {

std::vector<std::string> InformationSchemaTables();

/// Of one that `InformationSchemaTables` gave.
std::vector<sql::Field> InformationSchemaColumns(std::string_view table);

/// One of the tables that describe a catalog. Throws `kTableNotFound` for any other.
std::shared_ptr<engine::Source> OpenInformationSchema(const Context& context,
                                                      const TableName& name);

}  // namespace tarn::query
