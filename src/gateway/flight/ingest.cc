#include "gateway/flight/ingest.h"

#include <arrow/io/file.h>
#include <arrow/ipc/message.h>
#include <arrow/ipc/reader.h>

#include <utility>

#include "base/text.h"
#include "catalog/catalogs.h"
#include "engine/arrow_types.h"
#include "engine/stream_source.h"
#include "gateway/flight/errors.h"
#include "gateway/flight/execution.h"
#include "gateway/flight/incoming.h"
#include "query/format/arrow_ipc.h"
#include "service/uploads.h"
#include "sql/dialect.h"

namespace tarn::gateway::flight {
namespace {

using IfExists = arrow::flight::sql::TableDefinitionOptionsTableExistsOption;
using IfMissing = arrow::flight::sql::TableDefinitionOptionsTableNotExistOption;

/// Reads a file that holds a message for each batch.
class SpooledRows final : public engine::BatchStream {
 public:
  SpooledRows(const std::string& path, std::shared_ptr<arrow::Schema> schema,
              const std::vector<size_t>& wanted)
      : file_(query::CheckIpc(arrow::io::ReadableFile::Open(path), ErrorCode::kStorageFailure)),
        schema_(std::move(schema)),
        wanted_(wanted.begin(), wanted.end()) {}

  std::shared_ptr<arrow::RecordBatch> Next() override {
    const auto message =
        query::CheckIpc(arrow::ipc::ReadMessage(file_.get()), ErrorCode::kStorageFailure);
    if (!message) return nullptr;
    const arrow::ipc::DictionaryMemo none;
    const auto batch = Check(arrow::ipc::ReadRecordBatch(
        *message, schema_, &none, query::IpcOptions<arrow::ipc::IpcReadOptions>()));
    return Check(batch->SelectColumns(wanted_));
  }

 private:
  const std::shared_ptr<arrow::io::ReadableFile> file_;
  const std::shared_ptr<arrow::Schema> schema_;
  const std::vector<int> wanted_;
};

std::shared_ptr<engine::Source> Spool(Call& call, IncomingRows& incoming) {
  const std::string name = "the ingested rows";
  service::Uploads& uploads = call.shared().uploads;
  service::Uploads::Writer writer = uploads.Begin(call.user(), name, 0);
  engine::Piece piece;
  while (const auto batch = incoming.Next()) {
    if (batch->num_rows() == 0) continue;
    writer.Write(std::string_view(*Check(arrow::ipc::SerializeRecordBatch(
        *batch, query::IpcOptions<arrow::ipc::IpcWriteOptions>()))));
    piece.estimated_rows += batch->num_rows();
  }
  piece.open = [file = uploads.Get(call.user(), {writer.Finish()}, /*use_up=*/true).at(0),
                schema = engine::ToArrowSchema(incoming.columns())](
                   const std::vector<size_t>& wanted, const Cancellation* /*cancellation*/) {
    return std::make_unique<SpooledRows>(file.path, schema, wanted);
  };
  return engine::MakeStreamSource(name, incoming.columns(), {std::move(piece)});
}

void CheckCommand(const arrow::flight::sql::StatementIngest& command) {
  if (command.temporary) Fail(ErrorCode::kNotSupported, "There are no temporary tables.");
  if (!command.options.empty()) {
    Fail(ErrorCode::kNotSupported, "Bulk ingest has no option {}.", command.options.begin()->first);
  }
  if (command.table.empty()) Fail(ErrorCode::kInvalidArgument, "Bulk ingest needs a table's name.");
  const auto [if_missing, if_exists] = command.table_definition_options;
  if (if_missing == IfMissing::kUnspecified || if_exists == IfExists::kUnspecified ||
      (if_missing == IfMissing::kFail && if_exists == IfExists::kFail)) {
    Fail(ErrorCode::kInvalidArgument,
         "Bulk ingest must be told to create the table, to append to it, or to replace it.");
  }
}

/// With all three parts, so that it is no temporary view's.
std::string TargetName(const arrow::flight::sql::StatementIngest& command,
                       const sql::Environment& current) {
  std::string catalog(current.catalog.empty() ? catalog::kDefaultCatalog : current.catalog);
  std::string database = current.database;
  if (command.catalog && !SameName(*command.catalog, catalog)) {
    catalog = *command.catalog;
    database.clear();
  }
  if (command.schema) database = *command.schema;
  if (database.empty()) database = catalog::kDefaultDatabase;
  const sql::Dialect& spark = sql::SparkDialect();
  return fmt::format("{}.{}.{}", spark.QuoteName(catalog), spark.QuoteName(database),
                     spark.QuoteName(command.table));
}

}  // namespace

int64_t Ingest(Call& call, const arrow::flight::sql::StatementIngest& command,
               arrow::flight::FlightMessageReader& reader) {
  CheckCommand(command);
  IncomingRows incoming(call, reader);
  if (incoming.columns().empty()) Fail(ErrorCode::kInvalidArgument, "The rows have no columns.");
  query::Submission statement = InSession(call, "");
  statement.dialect = sql::SparkDialect().name;
  statement.state->supplied_rows = Spool(call, incoming);

  const std::string table = TargetName(command, statement.state->environment);
  const auto run = [&](std::string_view verb, std::string_view link) {
    statement.sql =
        fmt::format("{} {} {} SELECT * FROM {}", verb, table, link, query::kSuppliedRows);
    return RunUpdate(call, statement, Text::kOurs);
  };
  const auto [if_missing, if_exists] = command.table_definition_options;
  const bool may_create = if_missing == IfMissing::kCreate;
  if (if_exists == IfExists::kFail) return run("CREATE TABLE", "AS");
  if (if_exists == IfExists::kReplace) {
    return run(may_create ? "CREATE OR REPLACE TABLE" : "REPLACE TABLE", "AS");
  }
  try {
    return run("INSERT INTO", "BY NAME");
  } catch (const Error& error) {
    if (!may_create || error.code() != ErrorCode::kTableNotFound) throw;
  }
  try {
    return run("CREATE TABLE", "AS");
  } catch (const Error& error) {
    // Another client has created it meanwhile.
    if (error.code() != ErrorCode::kAlreadyExists) throw;
  }
  return run("INSERT INTO", "BY NAME");
}

}  // namespace tarn::gateway::flight
