#include "gateway/postgres/prepared.h"

#include "gateway/postgres/errors.h"

namespace tarn::gateway::postgres {
namespace {

constexpr size_t kMaxStatements = 4096;
constexpr size_t kMaxPortals = 256;
/// For all statements, and as much again for all portals.
constexpr size_t kMaxPreparedBytes = size_t{64} << 20;

size_t BytesOf(const PreparedStatement& prepared) {
  return prepared.statement.text.size() + (prepared.declared.size() * 2 * sizeof(sql::DataType));
}

}  // namespace

template <typename T>
void Prepared::Table<T>::Add(std::string_view name, Entry entry, size_t most,
                             std::string_view what) {
  Remove(name);
  entry.bytes += name.size();
  // The unnamed one is let in beyond the count, or the client could not say DEALLOCATE.
  if ((entries.size() >= most && !name.empty()) || bytes + entry.bytes > kMaxPreparedBytes) {
    Fail(ErrorCode::kLimitExceeded, "A connection may have {} {}, of {} MB in all. Close some.",
         most, what, kMaxPreparedBytes >> 20);
  }
  bytes += entry.bytes;
  entries.emplace(name, std::move(entry));
}

template <typename T>
bool Prepared::Table<T>::Remove(std::string_view name) {
  const auto found = entries.find(name);
  if (found == entries.end()) return false;
  bytes -= found->second.bytes;
  entries.erase(found);
  return true;
}

void Prepared::AddStatement(std::string_view name, std::shared_ptr<PreparedStatement> statement) {
  if (!name.empty() && statements_.entries.contains(name)) {
    throw StateError(sqlstate::kDuplicateStatement,
                     fmt::format("The prepared statement {} already exists.", name));
  }
  const size_t bytes = BytesOf(*statement);
  statements_.Add(name, {std::move(statement), bytes}, kMaxStatements, "prepared statements");
}

void Prepared::AddPortal(std::string_view name, std::shared_ptr<Portal> portal) {
  if (!name.empty() && portals_.entries.contains(name)) {
    throw StateError(sqlstate::kDuplicatePortal,
                     fmt::format("The portal {} already exists.", name));
  }
  // It keeps its statement alive, even if that is closed.
  const size_t bytes = portal->bytes + BytesOf(*portal->source);
  portals_.Add(name, {std::move(portal), bytes}, kMaxPortals, "portals");
}

std::shared_ptr<PreparedStatement> Prepared::statement(std::string_view name) const {
  const auto found = statements_.entries.find(name);
  if (found != statements_.entries.end()) return found->second.object;
  throw StateError(sqlstate::kNoSuchStatement,
                   fmt::format("The prepared statement \"{}\" does not exist.", name));
}

std::shared_ptr<Portal> Prepared::portal(std::string_view name) const {
  const auto found = portals_.entries.find(name);
  if (found != portals_.entries.end()) return found->second.object;
  throw StateError(
      sqlstate::kNoSuchPortal,
      fmt::format("The portal \"{}\" does not exist. A portal ends with its transaction.", name));
}

bool Prepared::CloseStatement(std::string_view name) { return statements_.Remove(name); }
void Prepared::ClosePortal(std::string_view name) { portals_.Remove(name); }
void Prepared::CloseStatements() { statements_ = {}; }
void Prepared::ClosePortals() { portals_ = {}; }

}  // namespace tarn::gateway::postgres
