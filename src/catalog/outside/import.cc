#include "catalog/outside/import.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "catalog/advancing_catalog.h"
#include "catalog/catalog.h"
#include "catalog/settings.h"

namespace tarn::catalog {
namespace {

bool DescendsFrom(const NamedTable& table, const std::string& metadata_file) {
  return std::ranges::count(table.table.metadata().metadata_log, metadata_file,
                            &iceberg::MetadataLogEntry::metadata_file) > 0;
}

std::vector<std::string> ChosenDatabases(Catalog& source, const std::vector<std::string>& chosen) {
  std::vector<std::string> databases = source.ListDatabases();
  if (chosen.empty()) return databases;
  for (const std::string& database : chosen) source.LoadDatabase(database);
  std::erase_if(databases, [&](const std::string& database) {
    return std::ranges::none_of(chosen, [&](const std::string& top) {
      return FoldName(database + ".").starts_with(FoldName(top + "."));
    });
  });
  return databases;
}

class Importer {
 public:
  Importer(Catalog& source, Catalog& target, const ImportOptions& options)
      : source_(source), target_(target), options_(options) {}

  std::vector<ImportedTable> Run() && {
    for (const std::string& database : ChosenDatabases(source_, options_.databases)) {
      Try(database, [&] { ImportDatabase(database); });
    }
    return std::move(report_);
  }

 private:
  struct Outcome {
    std::string word;
    std::string detail;
  };

  void Try(const std::string& name, const std::function<void()>& work) {
    try {
      work();
    } catch (const Error& error) {
      report_.push_back({name, std::string(kImportFailed), error.what()});
    }
  }

  void ImportDatabase(const std::string& database) {
    iceberg::Properties properties = source_.LoadDatabase(database).properties;
    // New tables go where the target puts them.
    properties.erase("location");
    if (!options_.dry_run && !target_.FindDatabase(database)) {
      target_.CreateDatabase(database, properties);
    }
    for (const EntryKind kind : {EntryKind::kTable, EntryKind::kView}) {
      for (const std::string& name : source_.ListEntries(database, kind, {})) {
        const std::string whole = fmt::format("{}.{}", database, name);
        Try(whole, [&] {
          Outcome outcome = Import(database, name);
          report_.push_back({whole, std::move(outcome.word), std::move(outcome.detail)});
        });
      }
    }
  }

  Outcome Import(const std::string& database, const std::string& name) {
    const std::optional<Entry> entry = source_.FindEntry(database, name);
    if (!entry) return {"skipped", "It has just been dropped."};
    if (entry->plain_files) return {"skipped", "It is a Hive table, not an Iceberg table."};
    if (entry->metadata_location.empty()) return WhyNot(*entry);
    if (const std::optional<Entry> holder = target_.FindEntry(database, name)) {
      return Compare(*entry, *holder);
    }
    if (options_.dry_run) {
      target_.CheckAllowed(entry->metadata_location);
    } else if (entry->kind == EntryKind::kView) {
      target_.RegisterView(database, name, entry->metadata_location);
    } else {
      target_.RegisterTable(database, name, entry->metadata_location, /*overwrite=*/false);
    }
    return {"imported"};
  }

  /// Loading it gives the catalog's own reason.
  Outcome WhyNot(const Entry& entry) {
    try {
      if (entry.kind == EntryKind::kView) {
        source_.LoadView(entry.database, entry.name);
      } else {
        source_.LoadTable(entry.database, entry.name);
      }
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kNotSupported) throw;
      return {"skipped", error.what()};
    }
    Fail(ErrorCode::kNotSupported, "Its catalog does not name its metadata file.");
  }

  Outcome Compare(const Entry& entry, const Entry& holder) {
    if (holder.metadata_location == entry.metadata_location) return {"unchanged"};
    if (holder.uuid != entry.uuid || holder.kind != entry.kind) {
      Fail(ErrorCode::kAlreadyExists, "Another table or view has its name in {}.", target_.name());
    }
    if (entry.kind == EntryKind::kView) {
      Fail(ErrorCode::kConflict, "The view differs in {0}. Drop it in {0} to import it again.",
           target_.name());
    }
    const NamedTable ours = target_.LoadTable(holder.database, holder.name);
    if (DescendsFrom(ours, entry.metadata_location)) {
      return {"unchanged", fmt::format("It has later commits in {}.", target_.name())};
    }
    const NamedTable theirs = source_.LoadTable(entry.database, entry.name);
    if (!DescendsFrom(theirs, ours.table.metadata_location().value_or(""))) {
      Fail(ErrorCode::kConflict,
           "It differs in {0} and in {1}, and neither metadata log leads to the other. To give up "
           "the commits in {1}, drop it there without PURGE, and import it again.",
           source_.name(), target_.name());
    }
    if (!options_.update) {
      Fail(ErrorCode::kConflict,
           "It has later commits in {}. Stop those who write there, and import with --update.",
           source_.name());
    }
    if (!options_.dry_run) {
      dynamic_cast<AdvancingCatalog&>(target_).AdvanceTable(
          ours, theirs.table.metadata_location().value_or(""));
    }
    return {"updated"};
  }

  Catalog& source_;
  Catalog& target_;
  const ImportOptions& options_;
  std::vector<ImportedTable> report_;
};

}  // namespace

std::vector<ImportedTable> ImportTables(Catalog& source, Catalog& target,
                                        const ImportOptions& options) {
  if (!source.settings().outside) {
    Fail(ErrorCode::kInvalidArgument,
         "Catalog {} is managed. Tables are imported from an outside catalog.", source.name());
  }
  if (target.settings().outside) {
    Fail(ErrorCode::kInvalidArgument,
         "Catalog {} is an outside one. Tables are imported into a managed catalog.",
         target.name());
  }
  return Importer(source, target, options).Run();
}

}  // namespace tarn::catalog
