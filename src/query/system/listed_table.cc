#include "query/system/listed_table.h"

#include <arrow/record_batch.h>

#include <algorithm>
#include <deque>
#include <iterator>
#include <ranges>
#include <utility>

#include "base/log.h"
#include "base/text.h"
#include "engine/stream_source.h"
#include "iceberg/parallel.h"
#include "sql/dialect.h"

namespace tarn::query {
namespace {

/// Whether a failure in browsing one catalog says nothing about the others.
bool IsOfOneCatalog(const Error& error) {
  using enum ErrorCode;
  const ErrorCode code = error.code();
  return code != kCancelled && code != kTimeLimit && code != kOutOfMemory &&
         code != kMetastoreFailure && code != kInternal;
}

/// Makes the rows of one scan.
class CatalogWalk {
 public:
  CatalogWalk(const ListedTable& table, const sql::Dialect& dialect, StatementCatalogs& catalogs,
              const engine::PartitionFilter& filter, const Cancellation* cancellation)
      : table_(table),
        dialect_(dialect),
        catalogs_(catalogs),
        filter_(filter),
        cancellation_(cancellation) {}

  ListedRows OfCatalog(const StatementCatalog& catalog, bool is_alone) const {
    if (table_.names.size() == 1) return About(&catalog, {});
    ListedRows rows;
    std::vector<ListedRelation> relations;
    const engine::Partition in_catalog = With({}, 0, catalog.name());
    if (!filter_(in_catalog)) return {};
    for (const std::string& database : ListSchemas(catalog)) {
      CheckCancellation();
      const engine::Partition in_database = With(in_catalog, 1, database);
      if (!filter_(in_database)) continue;
      if (table_.names.size() == 2) {
        std::ranges::move(About(&catalog, {database}), std::back_inserter(rows));
        continue;
      }
      for (ListedRelation& relation : ListRelations(catalog, database)) {
        if (table_.reads_files && !filter_(With(in_database, 2, relation.name))) continue;
        relations.push_back(std::move(relation));
      }
    }
    for (ListedRows& some : OfRelations(catalog, relations, is_alone && relations.size() == 1)) {
      std::ranges::move(some, std::back_inserter(rows));
    }
    return rows;
  }

  ListedRows OfAllCatalogs() const {
    if (table_.names.empty()) return About(nullptr, {});
    std::vector<std::string> names = catalogs_.List();
    std::erase_if(names, [&](const std::string& name) { return !filter_(With({}, 0, name)); });
    ListedRows rows;
    for (const std::string& name : names) {
      try {
        if (const auto catalog = catalogs_.Find(name)) {
          std::ranges::move(OfCatalog(*catalog, names.size() == 1), std::back_inserter(rows));
        }
      } catch (const Error& error) {
        if (names.size() == 1 || !IsOfOneCatalog(error)) throw;
        Log(LogLevel::kWarning, "a catalog is left out of a listing",
            {{"catalog", name}, {"error", error.what()}});
      }
    }
    return rows;
  }

 private:
  std::vector<ListedRows> OfRelations(const StatementCatalog& catalog,
                                      const std::vector<ListedRelation>& relations,
                                      bool is_alone) const {
    constexpr size_t kConcurrentReads = 8;
    // A gate decides and audits on one thread, which for an admin it need not do here.
    const size_t threads = table_.reads_files && catalogs_.principal().admin ? kConcurrentReads : 1;
    std::vector<ListedRows> rows(relations.size());
    iceberg::ParallelFor(relations.size(), threads, [&](size_t i) {
      CheckCancellation();
      try {
        rows[i] = About(&catalog, relations[i]);
      } catch (const Error& error) {
        if (!table_.tells_errors) {
          // An outside catalog may list a table, and then refuse it.
          const bool is_own = IsUnreadable(error) || error.code() == ErrorCode::kPermissionDenied;
          if (is_alone || !is_own) throw;
          return;
        }
        if (!IsUnreadable(error)) throw;
        rows[i].push_back(Named({}, &catalog, relations[i]));
        rows[i].back().back() = error.what();
      }
    });
    return rows;
  }

  ListedRows About(const StatementCatalog* catalog, const ListedRelation& relation) const {
    ListedRows rows = table_.rows({dialect_, catalogs_.principal(), catalog, relation});
    for (engine::Row& row : rows) row = Named(std::move(row), catalog, relation);
    return rows;
  }

  /// A whole row, from the cells that are no names.
  engine::Row Named(engine::Row rest, const StatementCatalog* catalog,
                    const ListedRelation& relation) const {
    engine::Row row(table_.columns.size());
    auto next = rest.begin();
    for (size_t i = 0; i < row.size(); ++i) {
      const auto name = std::ranges::find(table_.names, i);
      if (name == table_.names.end()) {
        if (next != rest.end()) row[i] = std::move(*next++);
      } else if (name == table_.names.begin()) {
        row[i] = Spelt(catalog->name());
      } else {
        row[i] = Spelt(name == table_.names.begin() + 1 ? relation.database : relation.name);
      }
    }
    return row;
  }

  engine::Partition With(engine::Partition above, size_t level, const std::string& name) const {
    const size_t column = table_.names[level];
    above[column] = engine::MakeBatch({table_.columns[column]}, {{Spelt(name)}})->column(0);
    return above;
  }

  std::string Spelt(const std::string& name) const {
    return dialect_.lists_lower_case_names ? FoldName(name) : name;
  }

  void CheckCancellation() const {
    if (cancellation_ != nullptr) cancellation_->ThrowIfCancelled();
  }

  const ListedTable& table_;
  const sql::Dialect& dialect_;
  StatementCatalogs& catalogs_;
  const engine::PartitionFilter& filter_;
  const Cancellation* cancellation_;
};

/// It walks while the plan is optimised, which one thread does while the statement's own waits.
class ListedSource final : public engine::StreamSource {
 public:
  ListedSource(const Context& context, std::string name, const ListedTable& table,
               std::shared_ptr<StatementCatalog> only)
      : StreamSource(std::move(name), table.columns),
        table_(table),
        dialect_(context.dialect),
        catalogs_(context.catalogs),
        only_(std::move(only)) {}

  std::vector<const engine::Piece*> SelectPieces(const engine::PartitionFilter& filter,
                                                 const Cancellation* cancellation) override {
    if (table_.rows == nullptr) return {};
    const CatalogWalk walk(table_, dialect_, catalogs_, filter, cancellation);
    const auto batch = engine::MakeBatch(
        columns(), only_ ? walk.OfCatalog(*only_, /*is_alone=*/true) : walk.OfAllCatalogs());
    const auto open = [batch](const std::vector<size_t>& wanted, const Cancellation*) {
      return engine::StreamBatch(batch->SelectColumns({wanted.begin(), wanted.end()}).ValueOrDie());
    };
    return {&pieces_.emplace_back(open, batch->num_rows())};
  }

 private:
  const ListedTable& table_;
  const sql::Dialect& dialect_;
  StatementCatalogs& catalogs_;
  const std::shared_ptr<StatementCatalog> only_;
  std::deque<engine::Piece> pieces_;
};

}  // namespace

ListedRows JustNames(const Listed& /*listed*/) { return ListedRows(1); }

engine::Cell NullIfEmpty(const std::string& text) { return text.empty() ? engine::Cell() : text; }

std::vector<sql::Field> DeclareColumns(std::string_view list) {
  std::vector<sql::Field> columns;
  for (const auto part : std::views::split(list, std::string_view(", "))) {
    const std::string_view column(part.begin(), part.end());
    const size_t space = column.find(' ');
    columns.push_back(
        {std::string(column.substr(0, space)),
         space == std::string_view::npos
             ? sql::TypeKind::kString
             : sql::SparkDialect().type_names.at(AsciiUpper(column.substr(space + 1)))});
  }
  return columns;
}

std::shared_ptr<engine::Source> OpenListedTable(const Context& context, std::string name,
                                                const ListedTable& table,
                                                std::shared_ptr<StatementCatalog> only) {
  return std::make_shared<ListedSource>(context, std::move(name), table, std::move(only));
}

}  // namespace tarn::query
