#pragma once

// The subcommands that work on resources. Each prints its answer to `out`, and throws an `Error`
// if it fails.

#include <iosfwd>
#include <string>

#include "cli/administration.h"

namespace tarn::cli {

/// `tarn apply -f FILE`, where "-" is standard input.
void ApplyResources(Administration& target, const std::string& file, bool dry_run,
                    std::ostream& out);

/// `tarn delete KIND NAME`
void DeleteResource(Administration& target, const std::string& kind, const std::string& name,
                    std::ostream& out);

/// `tarn catalog test NAME`. Returns whether every check passed.
[[nodiscard]] bool TestCatalog(Administration& target, const std::string& name, std::ostream& out);

/// `tarn catalog import FROM INTO`. Returns whether no table failed.
[[nodiscard]] bool ImportCatalog(Administration& target, const std::string& from,
                                 const std::string& into, const catalog::ImportOptions& options,
                                 std::ostream& out);

}  // namespace tarn::cli
