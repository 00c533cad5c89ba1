#include "service/names/search.h"

#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

#include "base/text.h"
#include "query/system/system_catalog.h"

namespace tarn::service {
namespace {

constexpr size_t kSearchesPerUser = 4;
constexpr size_t kMostSearchThreads = 512;
constexpr size_t kReadersPerCatalog = 8;
/// Walks of one catalog that have outlasted their searches.
constexpr std::ptrdiff_t kMostOverdueWalks = 8;

std::vector<std::string> CatalogsToSearch(std::vector<std::string> visible,
                                          const std::vector<std::string>& wanted) {
  if (wanted.empty()) {
    std::erase(visible, query::kSystemCatalog);
    return visible;
  }
  std::vector<std::string> catalogs;
  std::set<std::string> seen;
  for (const std::string& name : wanted) {
    const std::string folded = FoldName(name);
    if (!seen.insert(folded).second) continue;
    const auto spelt = std::ranges::find(visible, folded, FoldName);
    catalogs.push_back(spelt != visible.end() ? *spelt : name);
  }
  return catalogs;
}

}  // namespace

SearchResults Searches::Search(const access::Principal& caller, const SearchRequest& request) {
  SearchWords words(request.text);
  const std::vector<std::string> visible = Names(authority_, caller, request.id).Catalogs();
  const std::vector<std::string> catalogs = CatalogsToSearch(visible, request.catalogs);
  const auto run = std::make_shared<SearchRun>(authority_, caller, request.id, std::move(words),
                                               catalogs, request.limit);
  Start(run, catalogs, visible);
  return run->Await(request.time_limit);
}

void Searches::Stop() {
  const std::scoped_lock lock(mutex_);
  stopped_ = true;
  for (const Walker& walker : walkers_) walker.run->End();
}

bool Searches::AwaitThreads(std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  const std::scoped_lock lock(mutex_);
  return std::ranges::all_of(walkers_, [&](const Walker& walker) {
    return walker.done.wait_until(deadline) == std::future_status::ready;
  });
}

void Searches::Start(const std::shared_ptr<SearchRun>& run,
                     const std::vector<std::string>& catalogs,
                     const std::vector<std::string>& visible) {
  const std::scoped_lock lock(mutex_);
  if (stopped_) Fail(ErrorCode::kServerUnavailable, "The server is stopping.");
  walkers_.remove_if([](const Walker& walker) {
    return walker.done.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  std::vector<SearchRun*> own;
  for (const Walker& walker : walkers_) {
    SearchRun* other = walker.run.get();
    if (other->caller().name != run->caller().name || other->has_ended()) continue;
    if (own.empty() || own.back() != other) own.push_back(other);
  }
  if (own.size() >= kSearchesPerUser) own.front()->End();

  for (size_t i = 0; i < catalogs.size(); ++i) {
    try {
      // A hidden catalog must fail as a missing one does, which its walk sees to.
      if (std::ranges::count(visible, catalogs[i]) > 0) RequireAnswers(catalogs[i]);
      const size_t threads = ThreadsForWalk();
      walkers_.push_back({run, catalogs[i], threads,
                          std::async(std::launch::async, &SearchRun::Walk, run, i, threads)});
    } catch (const Error& error) {
      run->GiveUp(i, error);
    } catch (const std::system_error&) {
      run->GiveUp(i, {ErrorCode::kOutOfMemory, "The server cannot start another thread."});
    }
  }
}

void Searches::RequireAnswers(const std::string& catalog) const {
  const auto is_overdue = [&](const Walker& walker) {
    return walker.catalog == catalog && walker.run->has_ended();
  };
  if (std::ranges::count_if(walkers_, is_overdue) >= kMostOverdueWalks) {
    Fail(ErrorCode::kCatalogUnavailable, "It has not yet answered earlier searches.");
  }
}

size_t Searches::ThreadsForWalk() const {
  size_t threads = 0;
  for (const Walker& walker : walkers_) threads += walker.threads;
  if (threads >= kMostSearchThreads) {
    Fail(ErrorCode::kTooManyRequests, "Too many searches are under way. Try again shortly.");
  }
  return threads < kMostSearchThreads / 4 ? kReadersPerCatalog : 1;
}

}  // namespace tarn::service
