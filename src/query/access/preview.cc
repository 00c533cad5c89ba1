#include "query/access/preview.h"

#include <arrow/array.h>
#include <arrow/record_batch.h>

#include <utility>

#include "base/field_error.h"
#include "base/text.h"
#include "query/format/values.h"
#include "sql/dialect.h"
#include "sql/parser/parser.h"

namespace tarn::query {
namespace {

constexpr int kPreviewRows = 100;
constexpr size_t kMaxPreviewBytes = size_t{32} << 20;
/// How often the query is asked for. Its own time limit ends the waiting.
constexpr std::chrono::seconds kPreviewPatience(1);

std::vector<std::string> ReadPreviewedName(std::string_view table) {
  try {
    return sql::ParseName(table, sql::SparkDialect()).parts;
  } catch (const Error& error) {
    FailInField("table", ErrorCode::kInvalidArgument,
                "Write the table like catalog.database.table. {}", error.what());
  }
}

void AddPreviewRows(const arrow::RecordBatch& batch, const std::vector<sql::Field>& columns,
                    size_t& bytes, AccessPreview& preview) {
  for (int64_t row = 0; row < batch.num_rows(); ++row) {
    auto& cells = preview.rows.emplace_back(columns.size());
    for (size_t i = 0; i < columns.size(); ++i) {
      const arrow::Array& values = *batch.columns()[i];
      if (values.IsNull(row)) continue;
      std::string& text = cells[i].emplace();
      AppendCellText(values, row, columns[i].type, TimeZone(), text);
      bytes += text.size();
      if (bytes <= kMaxPreviewBytes) continue;
      Fail(ErrorCode::kLimitExceeded, "The first rows hold more than {} MiB, too much to preview.",
           kMaxPreviewBytes >> 20);
    }
  }
}

AccessPreview FetchPreview(QueryStream& stream) {
  const Heading* heading = nullptr;
  while (heading == nullptr) heading = stream.Wait(kPreviewPatience);
  AccessPreview preview;
  for (const sql::Field& column : heading->columns) {
    preview.columns.push_back({column.name, sql::SparkDialect().type_text(column.type)});
  }
  size_t bytes = 0;
  while (true) {
    const QueryStream::Fetched fetched = stream.Next(kPreviewPatience);
    if (fetched.batch) AddPreviewRows(*fetched.batch, heading->columns, bytes, preview);
    if (fetched.ended) return preview;
  }
}

}  // namespace

AccessPreview PreviewAccess(const access::Authority& authority, access::Identities& identities,
                            Queries& queries, const access::Principal& caller,
                            std::string_view user, std::string_view table) {
  std::vector<std::string> name = ReadPreviewedName(table);
  if (!caller.admin) {
    access::Gate(authority, caller, {.protocol = "preview"})
        .Record({.action = "preview-access",
                 .table = Join(name, "."),
                 .reason = "only admins may read as another user"});
  }
  access::RequireAdmin(caller, "read as another user");
  access::Principal viewed = InField("user", [&] { return identities.Load(user); });
  viewed.viewer = caller.name;

  for (std::string& part : name) part = sql::SparkDialect().QuoteName(part);
  Submission statement{.sql =
                           fmt::format("SELECT * FROM {} LIMIT {}", Join(name, "."), kPreviewRows)};
  statement.client = "view as " + viewed.name;
  statement.as_user = std::move(viewed);
  try {
    return FetchPreview(*queries.Open(caller, std::move(statement)));
  } catch (const Error& error) {
    // Its position is in a statement that the caller has not written.
    throw Error(error.code(), error.what());
  }
}

}  // namespace tarn::query
