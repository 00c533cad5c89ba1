#include "metastore/credential_store.h"

#include <cstdlib>
#include <map>
#include <span>
#include <utility>

#include "metastore/rows.h"
#include "metastore/schema.h"

namespace tarn::metastore {
namespace {

constexpr std::string_view kUserColumns = "u.id, u.name, u.document, r.kind, r.name, r.document";
constexpr size_t kUserColumnCount = 6;
constexpr std::string_view kJoinUsed =
    "LEFT JOIN tarn_resource_uses x ON x.source_id = u.id"
    " LEFT JOIN tarn_resources r ON r.id = x.target_id";
constexpr std::string_view kTokenColumns =
    "t.id, t.user_id, t.name, t.created, t.expires, t.parent_id, t.password_mark, t.family";

/// From rows that start with `kUserColumns`.
StoredUser ReadUser(const Rows& rows) {
  StoredUser stored{.user = {.id = {rows[0][0]}, .name = rows[0][1], .document = rows[0][2]}};
  std::map<std::string, Resource> used;
  for (const Row& row : rows) {
    if (row[3].empty()) continue;
    used[row[3] + FoldName(row[4])] = {.kind = row[3], .name = row[4], .document = row[5]};
  }
  stored.used = InFoldedOrder(std::move(used));
  return stored;
}

StoredToken ReadToken(std::span<const std::string> row) {
  StoredToken token{.id = row[0],
                    .user = {row[1]},
                    .name = row[2],
                    .created = std::strtoll(row[3].c_str(), nullptr, 10),
                    .parent = row[5],
                    .password_mark = row[6],
                    .family = row[7]};
  if (!row[4].empty()) token.expires = std::strtoll(row[4].c_str(), nullptr, 10);
  return token;
}

/// Changes to one user's tokens take turns, so that no renewal slips past a sign-out.
bool LockUser(Connection& db, const ResourceId& user) {
  return LockRow(db, "tarn_resources", user.value, RowLock::kExclusive);
}

bool InsertToken(Connection& db, const StoredToken& token) {
  return !db.Run(
                "INSERT INTO tarn_tokens VALUES ($1, $2, $3, NULLIF($4, ''), CAST($5 AS BIGINT),"
                " CAST(NULLIF($6, '') AS BIGINT), NULLIF($7, ''), $8, $9)"
                " ON CONFLICT DO NOTHING RETURNING 1",
                {token.id, token.user.value, token.name, FoldName(token.name),
                 std::to_string(token.created), token.expires ? std::to_string(*token.expires) : "",
                 token.parent, token.password_mark, token.family})
              .empty();
}

}  // namespace

Statements CredentialSchema() {
  return {
      R"(CREATE TABLE tarn_tokens (
           id TEXT PRIMARY KEY,
           user_id TEXT NOT NULL REFERENCES tarn_resources (id) ON DELETE CASCADE,
           name TEXT NOT NULL,
           folded_name TEXT,
           created BIGINT NOT NULL,
           expires BIGINT,
           parent_id TEXT REFERENCES tarn_tokens (id) ON DELETE CASCADE,
           password_mark TEXT NOT NULL,
           family TEXT NOT NULL,
           UNIQUE (user_id, folded_name)))",
      "CREATE INDEX tarn_tokens_by_parent ON tarn_tokens (parent_id)",
      "CREATE INDEX tarn_tokens_by_expiry ON tarn_tokens (expires)",
  };
}

std::optional<TokenHolder> CredentialStore::FindToken(const std::string& id) {
  static const std::string sql = fmt::format(
      "SELECT {}, {} FROM tarn_tokens t JOIN tarn_resources u ON u.id = t.user_id {}"
      " WHERE t.id = $1",
      kUserColumns, kTokenColumns, kJoinUsed);
  const Rows rows = pool_.Read(sql, {id});
  if (rows.empty()) return std::nullopt;
  return TokenHolder{ReadToken(std::span(rows[0]).subspan(kUserColumnCount)), ReadUser(rows)};
}

std::optional<StoredUser> CredentialStore::FindUser(const ResourceId& id) {
  const Rows rows = pool_.Read(
      fmt::format("SELECT {} FROM tarn_resources u {} WHERE u.id = $1", kUserColumns, kJoinUsed),
      {id.value});
  if (rows.empty()) return std::nullopt;
  return ReadUser(rows);
}

std::vector<StoredToken> CredentialStore::ListTokens(const ResourceId& user) {
  std::map<std::string, StoredToken> tokens;
  for (const Row& row :
       pool_.Read(fmt::format(
                      "SELECT {} FROM tarn_tokens t WHERE user_id = $1 AND folded_name IS NOT NULL",
                      kTokenColumns),
                  {user.value})) {
    tokens[FoldName(row[2])] = ReadToken(row);
  }
  return InFoldedOrder(std::move(tokens));
}

TokenOutcome CredentialStore::AddToken(const StoredToken& token, const std::string& renews,
                                       const Alongside& alongside) {
  if (!token.is_sign_in()) CheckName("token", token.name);
  TokenOutcome outcome{};
  pool_.Write([&](Connection& db) {
    const auto remains = [&](const std::string& id) {
      return id.empty() || LockRow(db, "tarn_tokens", id, RowLock::kShared);
    };
    if (LockUser(db, token.user) && remains(token.parent) && remains(renews)) {
      outcome = InsertToken(db, token) ? TokenOutcome::kAdded : TokenOutcome::kNameTaken;
    } else {
      outcome = TokenOutcome::kOriginGone;
    }
    if (alongside) alongside(db);
    return outcome == TokenOutcome::kAdded;
  });
  return outcome;
}

bool CredentialStore::DropToken(const ResourceId& user, std::string_view name,
                                const Alongside& alongside) {
  return pool_.Write([&](Connection& db) {
    if (alongside) alongside(db);
    return LockUser(db, user) &&
           !db.Run("DELETE FROM tarn_tokens WHERE user_id = $1 AND folded_name = $2 RETURNING 1",
                   {user.value, LookupKey(name)})
                .empty();
  });
}

void CredentialStore::DropSignIn(const StoredToken& token) {
  pool_.Write([&](Connection& db) {
    if (!LockUser(db, token.user)) return false;
    db.Run("DELETE FROM tarn_tokens WHERE user_id = $1 AND folded_name IS NULL AND family = $2",
           {token.user.value, token.family});
    return true;
  });
}

void CredentialStore::DropExpiredSignIns(int64_t now) {
  pool_.Write([&](Connection& db) {
    // Passing over locked rows keeps this from ever waiting for, or failing, a revocation.
    const std::string_view lock = db.LockClause(RowLock::kExclusive);
    db.Run(fmt::format("DELETE FROM tarn_tokens WHERE id IN (SELECT id FROM tarn_tokens"
                       " WHERE expires <= CAST($1 AS BIGINT) AND name = ''{}{})",
                       lock, lock.empty() ? "" : " SKIP LOCKED"),
           {std::to_string(now)});
    return true;
  });
}

bool CredentialStore::HasFirstCredentials() {
  return !pool_.Read("SELECT 1 FROM tarn_settings WHERE name = 'first_credentials'", {}).empty();
}

bool CredentialStore::PutFirstCredentials(const Resource& user, const StoredToken& token,
                                          const Alongside& alongside) {
  return pool_.Write([&](Connection& db) {
    if (alongside) alongside(db);
    const Rows first = db.Run(
        "INSERT INTO tarn_settings VALUES ('first_credentials', '')"
        " ON CONFLICT DO NOTHING RETURNING 1",
        {});
    return !first.empty() && resources_.Put(db, user) && InsertToken(db, token);
  });
}

}  // namespace tarn::metastore
