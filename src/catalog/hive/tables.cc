#include "catalog/hive/tables.h"

#include <algorithm>
#include <array>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "catalog/hive/api.h"
#include "catalog/hive/iceberg_record.h"
#include "catalog/hive/table_lock.h"

namespace tarn::catalog::hive {
namespace {

using iceberg::SwapOutcome;

/// Replaces the table `seen` with `next`.
Reply AlterTable(Service& service, const ThriftValue& seen, const ThriftValue& next) {
  iceberg::Properties wishes = {{"DO_NOT_UPDATE_STATS", "true"}};
  iceberg::Properties parameters = seen[table_field::kParameters].ToTextMap();
  if (AsciiLower(parameters["engine.hive.lock-enabled"]) == "false") {
    // Its other writers take no lock, and rely on this check. It cannot always be asked for, as
    // version 4.0 on Derby fails in it.
    wishes["expected_parameter_key"] = "metadata_location";
    wishes["expected_parameter_value"] = MetadataLocationOf(seen);
  }
  const ThriftValue context = ThriftValue::Struct({{1, ThriftValue::TextMap(wishes)}});
  return service.Tell(
      "alter_table_with_environment_context",
      {{1, seen[table_field::kDatabase]}, {2, seen[table_field::kName]}, {3, next}, {4, context}});
}

/// Whether the metastore gave up before it asked its own database to commit. Its general exception
/// may also mean that the database did not answer.
bool IsFinalRefusal(const Reply& reply, const std::string& complaint, bool creates) {
  const int16_t general = creates ? 3 : 2;
  if (!reply.Threw(general) && !reply.Threw(ThriftConnection::kUndeclared)) return true;
  constexpr std::array<std::string_view, 6> kEarly = {
      "The table has been modified", "is not a directory or unable to create",
      "No FileSystem for scheme",    "ClassNotFoundException",
      "AccessControlException",      "should not be located within managed warehouse"};
  return std::ranges::any_of(
      kEarly, [&](std::string_view sign) { return complaint.find(sign) != std::string::npos; });
}

/// Keeps the lock while a change that got no answer may still arrive: given back at once, it would
/// let another commit in for that change to overwrite.
void AwaitLateChange(Service& service, TableLock& lock, const PointerMove& move) {
  const auto deadline = std::chrono::steady_clock::now() + service.timeout();
  try {
    while (std::chrono::steady_clock::now() < deadline && lock.Heartbeat() &&
           MetadataLocationOf(FetchTable(service, move.database, move.table)) ==
               move.seen.value_or("")) {
      SystemClock().SleepMillis(200);
    }
  } catch (const Error& error) {
    Log(LogLevel::kWarning, "A commit's outcome could not be awaited", {{"cause", error.what()}});
  }
}

/// Sends the change, with the promises of a swap. `seen` is absent for a new table.
SwapOutcome SendChange(Service& service, TableLock& lock, const PointerMove& move,
                       const ThriftValue& seen, const ThriftValue& next) {
  std::optional<Reply> reply;
  try {
    reply = seen ? AlterTable(service, seen, next) : service.Tell("create_table", {{1, next}});
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kCommitUnknown) throw;
    AwaitLateChange(service, lock, move);
    return SwapOutcome::kUnknown;
  }
  const std::optional<std::string> complaint = reply->Complaint();
  try {
    // If the lock expired meanwhile, another commit may have overwritten this one.
    if (!complaint) return lock.Heartbeat() ? SwapOutcome::kSwapped : SwapOutcome::kUnknown;

    // The metastore repeats calls by itself, so it may be refusing what it has just done.
    const ThriftValue now = FetchTable(service, move.database, move.table);
    const bool unmoved = seen ? MetadataLocationOf(now) == move.seen : !now;
    if (!unmoved || !IsFinalRefusal(*reply, *complaint, !seen)) {
      Log(LogLevel::kWarning, "A Hive Metastore failed in a commit", {{"cause", *complaint}});
      return SwapOutcome::kUnknown;
    }
  } catch (const Error&) {
    return SwapOutcome::kUnknown;
  }
  const bool compares_columns = complaint->find("types incompatible") != std::string::npos;
  Fail(ErrorCode::kMetastoreFailure,
       "The Hive Metastore refused the change to table {}.{}.{}, and nothing was changed: {}{}",
       service.catalog(), move.database, move.table, *complaint,
       compares_columns ? ". It compares columns by position, unless its setting "
                          "hive.metastore.disallow.incompatible.col.type.changes is false."
                        : "");
}

void CheckIsIceberg(const Service& service, const OutsideEntry& entry, std::string_view verb) {
  if (!entry.metadata_location.empty()) return;
  Fail(ErrorCode::kNotSupported,
       "Cannot {} {}.{}.{}: in a Hive Metastore, Tarn changes only Iceberg tables.", verb,
       service.catalog(), entry.database, entry.name);
}

/// The table as it is now, if it is still the one that was seen. Hold its lock.
ThriftValue FetchAgain(Service& service, const OutsideEntry& entry) {
  ThriftValue table = FetchTable(service, entry.database, entry.name);
  const std::string location = MetadataLocationOf(table);
  const std::string uuid = AsciiLower(table[table_field::kParameters].ToTextMap()["uuid"]);
  const bool is_another = location != entry.metadata_location && !uuid.empty() &&
                          !entry.uuid.empty() && uuid != AsciiLower(entry.uuid);
  if (location.empty() || is_another) {
    Fail(ErrorCode::kTableNotFound, "Table {}.{}.{} has been dropped or renamed.",
         service.catalog(), entry.database, entry.name);
  }
  return table;
}

}  // namespace

bool IsLiteralName(const std::string& name) {
  const auto is_blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
  return !name.empty() && name[0] != '@' && !is_blank(name.front()) && !is_blank(name.back());
}

void CheckNewName(std::string_view what, const std::string& name) {
  constexpr size_t kLongestName = 128;
  if (name.empty() || name.size() > kLongestName ||
      AsciiLower(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") !=
          std::string::npos) {
    Fail(ErrorCode::kInvalidArgument,
         "Cannot call a {} {} in a Hive Metastore. Use up to {} of the letters a to z, digits and "
         "underscores.",
         what, name, kLongestName);
  }
}

ThriftValue FetchTable(Service& service, const std::string& database, const std::string& name) {
  if (!IsLiteralName(database) || !IsLiteralName(name)) return {};
  constexpr int16_t kNoSuchObject = 2;
  // Without this capability, version 3 fails for an insert-only table instead of describing it.
  const ThriftValue insert_only = ThriftValue::Number(ThriftType::kI32, 2);
  const ThriftValue request = ThriftValue::Struct(
      {{1, ThriftValue::Text(database)},
       {2, ThriftValue::Text(name)},
       {3, ThriftValue::Struct({{1, ThriftValue::List(ThriftType::kI32, {insert_only})}})}});
  const Reply reply = service.Ask("get_table_req", {{1, request}});
  if (reply.Threw(kNoSuchObject)) return {};
  ThriftValue table = reply.Result()[1];
  // Its database may ignore more than case when it compares names.
  if (!SameName(table[table_field::kDatabase].text, database) ||
      !SameName(table[table_field::kName].text, name)) {
    return {};
  }
  return table;
}

SwapOutcome SwapTable(Service& service, const PointerMove& move) {
  if (!move.seen) CheckNewName("table", move.table);
  TableLock lock(service, move.database, move.table);
  const ThriftValue seen = FetchTable(service, move.database, move.table);
  if (move.seen ? MetadataLocationOf(seen) != move.seen : static_cast<bool>(seen)) {
    return SwapOutcome::kLostRace;
  }
  ThriftValue next = seen ? seen : NewIcebergRecord(move.database, AsciiLower(move.table));
  PointRecordAt(next, move.next, *move.metadata, move.base);
  if (!lock.Heartbeat()) return SwapOutcome::kLostRace;
  return SendChange(service, lock, move, seen, next);
}

void RenameTable(Service& service, const OutsideEntry& entry, const std::string& new_database,
                 const std::string& new_name) {
  CheckIsIceberg(service, entry, "rename");
  CheckNewName("table", new_name);
  const TableLock lock(service, entry.database, entry.name);
  const ThriftValue seen = FetchAgain(service, entry);
  if (seen[table_field::kType].text != "EXTERNAL_TABLE" ||
      seen[table_field::kParameters].ToTextMap().contains("TRANSLATED_TO_EXTERNAL")) {
    Fail(ErrorCode::kNotSupported,
         "Cannot rename {}.{}.{}: it was not created as an external table, so the Hive Metastore "
         "might move its files away from its metadata.",
         service.catalog(), entry.database, entry.name);
  }
  if (SameName(new_database, entry.database) && SameName(new_name, entry.name)) return;
  if (FetchTable(service, new_database, new_name)) {
    Fail(ErrorCode::kAlreadyExists, "Table {}.{}.{} already exists.", service.catalog(),
         new_database, new_name);
  }
  ThriftValue next = seen;
  next.Set(table_field::kDatabase, ThriftValue::Text(new_database));
  next.Set(table_field::kName, ThriftValue::Text(AsciiLower(new_name)));
  AlterTable(service, seen, next).Check();
}

void DropTable(Service& service, const OutsideEntry& entry) {
  CheckIsIceberg(service, entry, "drop");
  const TableLock lock(service, entry.database, entry.name);
  const ThriftValue table = FetchAgain(service, entry);
  const ThriftValue delete_data = ThriftValue::Number(ThriftType::kBool, 0);
  service
      .Tell("drop_table",
            {{1, table[table_field::kDatabase]}, {2, table[table_field::kName]}, {3, delete_data}})
      .Check();
}

}  // namespace tarn::catalog::hive
