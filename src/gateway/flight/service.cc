#include "gateway/flight/service.h"

#include <arrow/flight/sql/server.h>

#include "gateway/flight/capabilities.h"
#include "gateway/flight/errors.h"
#include "gateway/flight/execution.h"
#include "gateway/flight/ingest.h"
#include "gateway/flight/listings.h"
#include "gateway/flight/outgoing.h"
#include "gateway/flight/session_options.h"
#include "gateway/flight/statements.h"
#include "gateway/flight/transactions.h"

namespace tarn::gateway::flight {
namespace {

namespace rpc = arrow::flight;
namespace commands = arrow::flight::sql;

using Context = const rpc::ServerCallContext&;
using Descriptor = const rpc::FlightDescriptor&;
using InfoAnswer = arrow::Result<std::unique_ptr<rpc::FlightInfo>>;
using RowsAnswer = arrow::Result<std::unique_ptr<rpc::FlightDataStream>>;
using SchemaAnswer = arrow::Result<std::unique_ptr<rpc::SchemaResult>>;
using Schemas = commands::SqlSchema;

enum class Headers { kApply, kLeave };

/// Runs `action` in the call's session. No exception gets into gRPC.
template <typename Answer>
Answer Guard(Context context, const std::function<Answer(Call&)>& action,
             Headers headers = Headers::kApply) {
  try {
    Call& call = Call::Of(context);
    if (headers == Headers::kApply) ApplyHeaderOptions(call);
    return action(call);
  } catch (...) {
    return CurrentStatus();
  }
}

const sql::Dialect& DialectOf(Call& call) { return sql::FindDialect(InSession(call, "").dialect); }

/// For a metadata call, whose ticket is the command again.
InfoAnswer Announce(Descriptor descriptor, const std::shared_ptr<arrow::Schema>& schema) {
  rpc::FlightEndpoint endpoint;
  endpoint.ticket = descriptor.cmd;
  ARROW_ASSIGN_OR_RAISE(auto info, rpc::FlightInfo::Make(*schema, descriptor, {endpoint}, -1, -1));
  return std::make_unique<rpc::FlightInfo>(std::move(info));
}

class Service final : public commands::FlightSqlServerBase {
 public:
  Service() {
    // By these, Arrow knows what a request for all items means.
    for (const auto& [item, value] :
         SqlInfoOf(sql::SparkDialect(), /*offers_transactions=*/false)) {
      RegisterSqlInfo(item, value);
    }
  }

  InfoAnswer GetFlightInfoStatement(Context context, const commands::StatementQuery& command,
                                    Descriptor descriptor) override {
    return Guard<InfoAnswer>(context, [&](Call& call) {
      JoinTransaction(call, command.transaction_id);
      return ExecuteText(call, command.query, descriptor);
    });
  }

  SchemaAnswer GetSchemaStatement(Context context, const commands::StatementQuery& command,
                                  Descriptor /*descriptor*/) override {
    return Guard<SchemaAnswer>(context, [&](Call& call) {
      JoinTransaction(call, command.transaction_id);
      return rpc::SchemaResult::Make(*DescribeText(call, command.query));
    });
  }

  RowsAnswer DoGetStatement(Context context,
                            const commands::StatementQueryTicket& command) override {
    return Guard<RowsAnswer>(context,
                             [&](Call& call) { return FetchRows(call, command.statement_handle); });
  }

  arrow::Result<int64_t> DoPutCommandStatementUpdate(
      Context context, const commands::StatementUpdate& command) override {
    return Guard<arrow::Result<int64_t>>(context, [&](Call& call) {
      JoinTransaction(call, command.transaction_id);
      return RunUpdate(call, InSession(call, command.query));
    });
  }

  arrow::Result<int64_t> DoPutCommandStatementIngest(Context context,
                                                     const commands::StatementIngest& command,
                                                     rpc::FlightMessageReader* reader) override {
    return Guard<arrow::Result<int64_t>>(context, [&](Call& call) {
      JoinTransaction(call, command.transaction_id.value_or(""));
      JoinOrCurrent(call, call.transaction());
      return Ingest(call, command, *reader);
    });
  }

  arrow::Result<rpc::CancelFlightInfoResult> CancelFlightInfo(
      Context context, const rpc::CancelFlightInfoRequest& request) override {
    return Guard<arrow::Result<rpc::CancelFlightInfoResult>>(context, [&](Call& call) {
      return rpc::CancelFlightInfoResult(CancelStatement(call, *request.info));
    });
  }

  arrow::Result<commands::ActionCreatePreparedStatementResult> CreatePreparedStatement(
      Context context, const commands::ActionCreatePreparedStatementRequest& command) override {
    return Guard<arrow::Result<commands::ActionCreatePreparedStatementResult>>(
        context, [&](Call& call) {
          JoinTransaction(call, command.transaction_id);
          return Prepare(call, command.query);
        });
  }

  arrow::Status ClosePreparedStatement(
      Context context, const commands::ActionClosePreparedStatementRequest& command) override {
    return Guard<arrow::Status>(context, [&](Call& call) {
      ClosePrepared(call, command.prepared_statement_handle);
      return arrow::Status::OK();
    });
  }

  SchemaAnswer GetSchemaPreparedStatement(Context context,
                                          const commands::PreparedStatementQuery& command,
                                          Descriptor /*descriptor*/) override {
    return Guard<SchemaAnswer>(context, [&](Call& call) {
      return rpc::SchemaResult::Make(*DescribePrepared(call, command.prepared_statement_handle));
    });
  }

  arrow::Status DoPutPreparedStatementQuery(Context context,
                                            const commands::PreparedStatementQuery& command,
                                            rpc::FlightMessageReader* reader,
                                            rpc::FlightMetadataWriter* /*writer*/) override {
    return Guard<arrow::Status>(context, [&](Call& call) {
      BindParameters(call, command.prepared_statement_handle, *reader);
      return arrow::Status::OK();
    });
  }

  InfoAnswer GetFlightInfoPreparedStatement(Context context,
                                            const commands::PreparedStatementQuery& command,
                                            Descriptor descriptor) override {
    return Guard<InfoAnswer>(context, [&](Call& call) {
      return ExecutePrepared(call, command.prepared_statement_handle, descriptor);
    });
  }

  arrow::Result<int64_t> DoPutPreparedStatementUpdate(
      Context context, const commands::PreparedStatementUpdate& command,
      rpc::FlightMessageReader* reader) override {
    return Guard<arrow::Result<int64_t>>(context, [&](Call& call) {
      return UpdatePrepared(call, command.prepared_statement_handle, *reader);
    });
  }

  arrow::Result<commands::ActionBeginTransactionResult> BeginTransaction(
      Context context, const commands::ActionBeginTransactionRequest& /*command*/) override {
    return Guard<arrow::Result<commands::ActionBeginTransactionResult>>(context, [&](Call& call) {
      return commands::ActionBeginTransactionResult{OpenTransaction(call)};
    });
  }

  arrow::Status EndTransaction(Context context,
                               const commands::ActionEndTransactionRequest& command) override {
    const auto end = [&](Call& call) {
      CloseTransaction(call, command.transaction_id);
      return arrow::Status::OK();
    };
    return Guard<arrow::Status>(context, end, Headers::kLeave);
  }

  arrow::Result<rpc::SetSessionOptionsResult> SetSessionOptions(
      Context context, const rpc::SetSessionOptionsRequest& request) override {
    // The JDBC driver sets its catalog so, which must come before the schema in its headers.
    return Guard<arrow::Result<rpc::SetSessionOptionsResult>>(
        context, [&](Call& call) { return SetOptions(call, request); }, Headers::kLeave);
  }

  arrow::Result<rpc::GetSessionOptionsResult> GetSessionOptions(
      Context context, const rpc::GetSessionOptionsRequest& /*request*/) override {
    return Guard<arrow::Result<rpc::GetSessionOptionsResult>>(
        context, [&](Call& call) { return GetOptions(call); });
  }

  arrow::Result<rpc::CloseSessionResult> CloseSession(
      Context context, const rpc::CloseSessionRequest& /*request*/) override {
    const auto close = [](Call& call) {
      CloseCurrentTransaction(call);
      call.CloseSession();
      return rpc::CloseSessionResult(rpc::CloseSessionStatus::kClosed);
    };
    return Guard<arrow::Result<rpc::CloseSessionResult>>(context, close, Headers::kLeave);
  }

  InfoAnswer GetFlightInfoSqlInfo(Context context, const commands::GetSqlInfo& /*command*/,
                                  Descriptor descriptor) override {
    // Given a token, ADBC makes no handshake. This is its first call.
    Call::Of(context).OfferSession();
    return Announce(descriptor, Schemas::GetSqlInfoSchema());
  }

  RowsAnswer DoGetSqlInfo(Context context, const commands::GetSqlInfo& command) override {
    return Guard<RowsAnswer>(context, [&](Call& call) {
      return ListSqlInfo(context, SqlInfoOf(DialectOf(call), OffersTransactions(call)), command);
    });
  }

  InfoAnswer GetFlightInfoXdbcTypeInfo(Context /*context*/,
                                       const commands::GetXdbcTypeInfo& /*command*/,
                                       Descriptor descriptor) override {
    return Announce(descriptor, Schemas::GetXdbcTypeInfoSchema());
  }

  RowsAnswer DoGetXdbcTypeInfo(Context context, const commands::GetXdbcTypeInfo& command) override {
    return Guard<RowsAnswer>(context,
                             [&](Call& call) { return ListTypes(DialectOf(call), command); });
  }

  InfoAnswer GetFlightInfoCatalogs(Context /*context*/, Descriptor descriptor) override {
    return Announce(descriptor, Schemas::GetCatalogsSchema());
  }

  RowsAnswer DoGetCatalogs(Context context) override {
    return Guard<RowsAnswer>(context, [&](Call& call) { return ListCatalogs(call); });
  }

  InfoAnswer GetFlightInfoSchemas(Context /*context*/, const commands::GetDbSchemas& /*command*/,
                                  Descriptor descriptor) override {
    return Announce(descriptor, Schemas::GetDbSchemasSchema());
  }

  RowsAnswer DoGetDbSchemas(Context context, const commands::GetDbSchemas& command) override {
    return Guard<RowsAnswer>(context, [&](Call& call) { return ListSchemas(call, command); });
  }

  InfoAnswer GetFlightInfoTables(Context /*context*/, const commands::GetTables& command,
                                 Descriptor descriptor) override {
    return Announce(descriptor, TablesSchema(command));
  }

  RowsAnswer DoGetTables(Context context, const commands::GetTables& command) override {
    return Guard<RowsAnswer>(context, [&](Call& call) { return ListTables(call, command); });
  }

  InfoAnswer GetFlightInfoTableTypes(Context /*context*/, Descriptor descriptor) override {
    return Announce(descriptor, Schemas::GetTableTypesSchema());
  }

  RowsAnswer DoGetTableTypes(Context context) override {
    return Guard<RowsAnswer>(context, [&](Call& call) { return ListTableTypes(call); });
  }

  // No table has keys.

  InfoAnswer GetFlightInfoPrimaryKeys(Context /*context*/,
                                      const commands::GetPrimaryKeys& /*command*/,
                                      Descriptor descriptor) override {
    return Announce(descriptor, Schemas::GetPrimaryKeysSchema());
  }

  RowsAnswer DoGetPrimaryKeys(Context /*context*/,
                              const commands::GetPrimaryKeys& /*command*/) override {
    return SendBatch(Schemas::GetPrimaryKeysSchema(), nullptr);
  }

  InfoAnswer GetFlightInfoExportedKeys(Context /*context*/,
                                       const commands::GetExportedKeys& /*command*/,
                                       Descriptor descriptor) override {
    return Announce(descriptor, Schemas::GetExportedKeysSchema());
  }

  RowsAnswer DoGetExportedKeys(Context /*context*/,
                               const commands::GetExportedKeys& /*command*/) override {
    return SendBatch(Schemas::GetExportedKeysSchema(), nullptr);
  }

  InfoAnswer GetFlightInfoImportedKeys(Context /*context*/,
                                       const commands::GetImportedKeys& /*command*/,
                                       Descriptor descriptor) override {
    return Announce(descriptor, Schemas::GetImportedKeysSchema());
  }

  RowsAnswer DoGetImportedKeys(Context /*context*/,
                               const commands::GetImportedKeys& /*command*/) override {
    return SendBatch(Schemas::GetImportedKeysSchema(), nullptr);
  }

  InfoAnswer GetFlightInfoCrossReference(Context /*context*/,
                                         const commands::GetCrossReference& /*command*/,
                                         Descriptor descriptor) override {
    return Announce(descriptor, Schemas::GetCrossReferenceSchema());
  }

  RowsAnswer DoGetCrossReference(Context /*context*/,
                                 const commands::GetCrossReference& /*command*/) override {
    return SendBatch(Schemas::GetCrossReferenceSchema(), nullptr);
  }
};

}  // namespace

std::unique_ptr<arrow::flight::FlightServerBase> MakeService() {
  return std::make_unique<Service>();
}

}  // namespace tarn::gateway::flight
