#include "service/names/search_run.h"

#include <algorithm>
#include <utility>

#include "base/current_error.h"
#include "base/log.h"
#include "iceberg/parallel.h"

namespace tarn::service {

SearchRun::SearchRun(const access::Authority& authority, access::Principal caller,
                     std::string request_id, SearchWords words,
                     const std::vector<std::string>& catalogs, size_t limit)
    : authority_(authority),
      caller_(std::move(caller)),
      request_id_(std::move(request_id)),
      words_(std::move(words)),
      hits_(limit) {
  for (const std::string& catalog : catalogs) catalogs_.push_back({.catalog = catalog});
}

void SearchRun::Walk(size_t catalog, size_t readers) {
  constexpr size_t kTablesPerReader = 4;
  Progress& progress = catalogs_[catalog];
  try {
    List(progress);
    readers = std::min(readers, (progress.tables.size() / kTablesPerReader) + 1);
    iceberg::ParallelFor(readers, readers, [&](size_t) {
      try {
        ReadTables(progress);
      } catch (const std::exception&) {
        // Storage that fails would make each further table wait as long.
        const std::scoped_lock lock(mutex_);
        progress.next = progress.tables.size();
        throw;
      }
    });
  } catch (const std::exception&) {
    GiveUp(catalog, CurrentError());
    return;
  }
  const std::scoped_lock lock(mutex_);
  progress.is_done = !ended_;
  changed_.notify_all();
}

void SearchRun::GiveUp(size_t catalog, const Error& error) {
  Progress& progress = catalogs_[catalog];
  // What a bug's exception says may be anything.
  const bool is_bug = error.code() == ErrorCode::kInternal;
  if (is_bug) {
    Log(LogLevel::kError, "a catalog is left out of a search",
        {{"requestId", request_id_},
         {"code", ErrorCodeName(error.code())},
         {"cause", error.what()}});
  }
  const std::scoped_lock lock(mutex_);
  progress.error = is_bug
                       ? Error(error.code(), fmt::format("This is a bug in Tarn. The server's log "
                                                         "has the cause, under the request id {}.",
                                                         request_id_))
                       : error;
  progress.is_done = true;
  changed_.notify_all();
}

void SearchRun::List(Progress& progress) {
  Names names(authority_, caller_, request_id_);
  for (const std::string& database : names.Databases(progress.catalog)) {
    if (has_ended()) return;
    std::vector<ListedName> tables;
    try {
      tables = names.Tables(progress.catalog, database);
    } catch (const Error& error) {
      using enum ErrorCode;
      if (error.code() == kDatabaseNotFound) continue;
      // An outside catalog may list a database, and then refuse it.
      if (error.code() != kPermissionDenied) throw;
      const std::scoped_lock lock(mutex_);
      progress.error = error;
    }
    const std::scoped_lock lock(mutex_);
    for (ListedName& table : tables) progress.tables.push_back({std::move(table)});
  }
  const std::scoped_lock lock(mutex_);
  progress.is_listed = true;
}

SearchRun::Table* SearchRun::NextTable(Progress& progress) {
  const std::scoped_lock lock(mutex_);
  if (ended_ || progress.next == progress.tables.size()) return nullptr;
  return &progress.tables[progress.next++];
}

void SearchRun::ReadTables(Progress& progress) {
  // A gate is for one thread.
  Names names(authority_, caller_, request_id_);
  while (Table* table = NextTable(progress)) {
    try {
      const auto facts = names.FactsOf(progress.catalog, table->name);
      std::vector<SearchHit> found;
      if (facts) found = words_.Match(progress.catalog, table->name, *facts);
      const std::scoped_lock lock(mutex_);
      hits_.Add(std::move(found));
      table->is_read = true;
    } catch (const Error& error) {
      if (!query::IsUnreadable(error) && error.code() != ErrorCode::kPermissionDenied) throw;
      const std::scoped_lock lock(mutex_);
      if (++unreadable_ <= SearchResults::kMostProblems) {
        table_problems_.push_back({progress.catalog, table->name, error});
      }
    }
  }
}

SearchResults SearchRun::Await(std::chrono::seconds time_limit) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, time_limit,
                    [&] { return ended_ || std::ranges::all_of(catalogs_, &Progress::is_done); });
  ended_ = true;
  SearchResults results;
  for (const Progress& progress : catalogs_) {
    results.cut_short = results.cut_short || !progress.is_done;
    results.table_count += progress.tables.size();
    for (const Table& table : progress.tables) {
      if (table.is_read) {
        ++results.tables_read;
      } else {
        hits_.Add(words_.Match(progress.catalog, table.name, {}));
      }
    }
    if (progress.error) {
      results.problems.push_back({progress.catalog, std::nullopt, *progress.error});
    } else if (!progress.is_listed) {
      results.problems.push_back(
          {progress.catalog, std::nullopt,
           Error(ErrorCode::kTimeLimit, "It did not list its tables in time.")});
    }
  }
  results.hits = hits_.Sorted();
  results.hit_count = hits_.count();
  results.problem_count = results.problems.size() + unreadable_;
  results.problems.insert(results.problems.end(), table_problems_.begin(), table_problems_.end());
  while (results.problems.size() > SearchResults::kMostProblems) results.problems.pop_back();
  return results;
}

void SearchRun::End() {
  const std::scoped_lock lock(mutex_);
  ended_ = true;
  changed_.notify_all();
}

bool SearchRun::has_ended() const {
  const std::scoped_lock lock(mutex_);
  return ended_;
}

}  // namespace tarn::service
