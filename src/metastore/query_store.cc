#include "metastore/query_store.h"

#include <algorithm>
#include <utility>

#include "metastore/rows.h"
#include "metastore/schema.h"

namespace tarn::metastore {
namespace {

constexpr std::string_view kColumns = "id, user_id, finished, ends, progress, document";

std::vector<StoredQuery> ToQueries(Rows rows) {
  std::vector<StoredQuery> queries;
  queries.reserve(rows.size());
  for (Row& row : rows) {
    queries.push_back({std::move(row[0]), std::move(row[1]), row[2] == "1", std::stoll(row[3]),
                       std::stoi(row[4]) / 1000.0, std::move(row[5]), std::move(row[6])});
  }
  return queries;
}

std::string Thousandths(double share) { return std::to_string(static_cast<int>(share * 1000)); }

/// Folded, and storable whatever bytes it had.
std::string SearchableText(std::string_view text) {
  std::string folded = FoldName(text);
  std::ranges::replace(folded, '\0', ' ');
  return folded;
}

std::string PatternOfPart(std::string_view part) {
  std::string pattern = "%";
  for (const char c : SearchableText(part)) {
    if (c == '%' || c == '_' || c == '!') pattern += '!';
    pattern += c;
  }
  return pattern + '%';
}

void SaveDetails(Connection& db, const std::string& id, const QueryDetails& details) {
  db.Run(
      "INSERT INTO tarn_query_details VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (query_id)"
      " DO UPDATE SET state = excluded.state, plan = excluded.plan",
      {id, LookupKey(details.user), details.state, details.protocol, details.client,
       SearchableText(details.text), details.plan});
}

}  // namespace

Statements QuerySchema() {
  return {
      // The history outlives its users, so nothing here refers to them.
      R"(CREATE TABLE tarn_queries (
           id tarn_sorted_text PRIMARY KEY,
           user_id TEXT NOT NULL,
           finished INTEGER NOT NULL,
           ends BIGINT NOT NULL,
           progress INTEGER NOT NULL,
           cancel_requested INTEGER NOT NULL,
           document TEXT NOT NULL,
           saved_session TEXT NOT NULL))",
      "CREATE INDEX tarn_queries_by_user ON tarn_queries (user_id, id)",
      "CREATE INDEX tarn_queries_by_end ON tarn_queries (ends)",
  };
}

Statements QueryDetailSchema() {
  return {
      // A table of their own lets servers of the version before go on writing the other.
      R"(CREATE TABLE tarn_query_details (
           query_id tarn_sorted_text PRIMARY KEY REFERENCES tarn_queries (id) ON DELETE CASCADE,
           folded_user TEXT NOT NULL,
           state TEXT NOT NULL,
           protocol TEXT NOT NULL,
           client TEXT NOT NULL,
           folded_text TEXT NOT NULL,
           plan TEXT NOT NULL))",
      "CREATE INDEX tarn_queries_unfinished ON tarn_queries (id) WHERE finished = 0",
  };
}

std::vector<std::string> QueryStore::Save(const std::vector<StoredQuery>& changed,
                                          const std::vector<QueryProgress>& unfinished,
                                          int64_t lease_end) {
  std::vector<std::string> to_cancel;
  pool_.Write([&](Connection& db) {
    to_cancel.clear();
    for (const StoredQuery& query : changed) {
      const Rows written = db.Run(
          "INSERT INTO tarn_queries VALUES ($1, $2, $3, $4, $5, 0, $6, $7) ON CONFLICT (id) DO"
          " UPDATE SET finished = excluded.finished, ends = excluded.ends,"
          " progress = excluded.progress, document = excluded.document,"
          " saved_session = excluded.saved_session WHERE tarn_queries.finished = 0 RETURNING 1",
          {query.id, query.user_id, query.finished ? "1" : "0", std::to_string(query.ends),
           Thousandths(query.progress), query.document, query.session});
      if (!written.empty()) SaveDetails(db, query.id, query.details);
    }
    for (const auto& [id, progress] : unfinished) {
      const Rows rows = db.Run(
          "UPDATE tarn_queries SET ends = $2, progress = $3 WHERE id = $1 AND finished = 0"
          " RETURNING cancel_requested",
          {id, std::to_string(lease_end), Thousandths(progress)});
      if (!rows.empty() && rows[0][0] == "1") to_cancel.push_back(id);
    }
    return true;
  });
  return to_cancel;
}

void QueryStore::RequestCancel(const std::string& id) {
  pool_.Write([&](Connection& db) {
    db.Run("UPDATE tarn_queries SET cancel_requested = 1 WHERE id = $1 AND finished = 0", {id});
    return true;
  });
}

std::optional<StoredQuery> QueryStore::Find(const std::string& id) {
  return Only(ToQueries(pool_.Read(
      fmt::format("SELECT {}, saved_session FROM tarn_queries WHERE id = $1", kColumns), {id})));
}

std::string QueryStore::FindPlan(const std::string& id) {
  return Only(FirstColumn(
                  pool_.Read("SELECT plan FROM tarn_query_details WHERE query_id = $1", {id})))
      .value_or("");
}

std::vector<StoredQuery> QueryStore::List(const QuerySearch& search, size_t count) {
  Row parameters;
  const auto place = [&](std::string value) {
    parameters.push_back(std::move(value));
    return fmt::format("${}", parameters.size());
  };
  std::string condition = search.only_unfinished ? "finished = 0" : "1 = 1";
  if (search.user_id) condition += " AND user_id = " + place(*search.user_id);
  if (!search.before.empty()) condition += " AND id < " + place(search.before);

  std::vector<std::string> details;
  if (!search.user.empty()) details.push_back("folded_user = " + place(LookupKey(search.user)));
  if (!search.state.empty()) {
    details.push_back(fmt::format("(finished = 0 OR state = {})", place(search.state)));
  }
  if (!search.protocol.empty()) details.push_back("protocol = " + place(search.protocol));
  if (!search.except_client.empty()) details.push_back("client <> " + place(search.except_client));
  if (!search.text.empty()) {
    details.push_back(
        fmt::format("folded_text LIKE {} ESCAPE '!'", place(PatternOfPart(search.text))));
  }
  std::string tables = "tarn_queries";
  if (!details.empty()) {
    tables += " LEFT JOIN tarn_query_details ON query_id = id";
    condition += fmt::format(" AND (query_id IS NULL OR ({}))", Join(details, " AND "));
  }
  const std::string limit = place(std::to_string(count));
  return ToQueries(
      pool_.Read(fmt::format("SELECT {}, '' FROM {} WHERE {} ORDER BY id DESC LIMIT {}", kColumns,
                             tables, condition, limit),
                 parameters));
}

bool QueryStore::Prune(int64_t time) {
  // Few enough that commits to tables do not wait long for SQLite's one writer.
  constexpr size_t kMostAtOnce = 1000;
  size_t removed = 0;
  pool_.Write([&](Connection& db) {
    removed = db.Run(fmt::format("DELETE FROM tarn_queries WHERE id IN (SELECT id FROM tarn_queries"
                                 " WHERE ends < $1 LIMIT {}) RETURNING 1",
                                 kMostAtOnce),
                     {std::to_string(time)})
                  .size();
    return removed > 0;
  });
  return removed == kMostAtOnce;
}

}  // namespace tarn::metastore
