#pragma once

// The statements that make each subject's tables, in SQL that both databases take. Each list stands
// beside the code that uses its tables. Private to this layer.

#include <string>
#include <vector>

namespace tarn::metastore {

using Statements = std::vector<std::string>;

Statements ResourceSchema();
Statements CatalogSchema();
Statements FormerNameSchema();
Statements SightingSchema();
Statements CredentialSchema();
Statements QuerySchema();
Statements AuditSchema();
Statements FileTableSchema();
Statements WorksheetSchema();
Statements QueryDetailSchema();

}  // namespace tarn::metastore
