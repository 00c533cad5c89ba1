#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "access/gate.h"
#include "access/gate_keeper.h"

namespace tarn::access {

/// The property that carries a staged table's receipt to the engine and back.
constexpr const char* kReceiptProperty = "tarn.staging-receipt";

/// Where a table or a view keeps its files: its location, and what its properties name.
struct Placement {
  const std::string& location;
  const iceberg::Properties& properties;
};

/// Whoever owns a folder can read and delete all that is in it. So a user who is no admin gets only
/// folders that are new, empty and directly under that of the database. Others are refused with
/// `kPermissionDenied`, in words that do not tell what is there.
class FolderGuard {
 public:
  /// All must outlive this. `catalog` is not guarded.
  FolderGuard(const Authority& authority, Keeper& keeper, catalog::Catalog& catalog)
      : authority_(authority), keeper_(keeper), catalog_(catalog) {}

  /// With its `receipt`, the folders of a staged table may hold files.
  void CheckNew(const TableObject& object, const Placement& placement,
                std::string_view receipt = {});
  void CheckChange(const TableObject& object, const Placement& before, const Placement& after);

  /// Proves for a day, to any server, that `CheckNew` passed for this user and these arguments.
  /// Nothing reserves the folders meanwhile, so it refuses names that others might think of.
  std::string Receipt(const TableObject& object, const Placement& placement) const;

 private:
  /// Checks the folders of `placement` that are in none of `owned`.
  void Check(const TableObject& object, Permission permission, const Placement& placement,
             std::vector<std::string> owned, bool staged);
  bool IsValid(std::string_view receipt, const TableObject& object,
               const Placement& placement) const;
  std::string ReceiptContext(const TableObject& object, const Placement& placement) const;
  /// Whether the folder of a database is in it, or one would be given it.
  bool IsForDatabases(const std::string& key) const;
  bool HoldsFiles(const std::string& folder) const;

  const Authority& authority_;
  Keeper& keeper_;
  catalog::Catalog& catalog_;
};

}  // namespace tarn::access
