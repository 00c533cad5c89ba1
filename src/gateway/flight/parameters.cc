#include "gateway/flight/parameters.h"

#include <arrow/array/array_base.h>
#include <arrow/type.h>

#include <algorithm>
#include <utility>

#include "gateway/flight/execution.h"
#include "gateway/flight/outgoing.h"
#include "query/format/cells.h"
#include "query/parameters.h"
#include "sql/parser/parser.h"

namespace tarn::gateway::flight {
namespace {

constexpr size_t kMaxParameterBytes = size_t{128} << 20;

bool IsNarrowInteger(const sql::DataType& type) {
  return type.is_integral() && !type.is(sql::TypeKind::kBigInt);
}

/// Whether a value is cast to the type that the statement suggests. Others keep their own.
bool IsCast(const sql::DataType& given, const sql::DataType& suggested) {
  if (given.is(sql::TypeKind::kString)) return suggested.is(sql::TypeKind::kUuid);
  return given.is_integral() && IsNarrowInteger(suggested);
}

/// The driver cuts numbers down to the field's width, and writes milliseconds whatever its unit.
std::shared_ptr<arrow::DataType> BindableType(const sql::DataType& type,
                                              const sql::Dialect& dialect) {
  using enum sql::TypeKind;
  constexpr auto kMillis = arrow::TimeUnit::MILLI;
  if (type.is(kNull) || type.is(kUuid)) return arrow::utf8();
  if (type.is_integral()) return arrow::int64();
  if (type.is_floating()) return arrow::float64();
  if (type.is(kTime)) return arrow::time32(kMillis);
  if (type.is_timestamp()) return arrow::timestamp(kMillis, type.is(kTimestamp) ? "UTC" : "");
  if (type.is(kArray)) return arrow::list(BindableType(type.element(), dialect));
  return ClientField({"", type}, dialect)->type();
}

/// Makes expressions of values, and counts the memory that they take.
class ValueReader {
 public:
  explicit ValueReader(const sql::Dialect& dialect) : dialect_(dialect) {}

  size_t bytes() const { return bytes_; }

  sql::ast::ExprPtr Read(const arrow::Array& values, int64_t row, const sql::DataType& type) {
    Count(sizeof(sql::ast::Expr));
    if (!type.is_nested()) return query::ParameterValue(type, Scalar(values, row, type));
    if (values.IsNull(row)) {
      return query::CastParameter(query::ParameterValue(sql::TypeKind::kNull, {}), type);
    }
    return query::CastParameter(Nested(values, row, type), type);
  }

 private:
  using Expressions = std::vector<sql::ast::ExprPtr>;

  static sql::ast::ExprPtr Apply(std::string function, Expressions arguments) {
    return std::make_shared<sql::ast::Expr>(
        Position(), sql::ast::Call{std::move(function), std::move(arguments)});
  }

  void Count(size_t bytes) {
    bytes_ += bytes;
    if (bytes_ <= kMaxParameterBytes) return;
    Fail(ErrorCode::kLimitExceeded,
         "The parameters take more than {} MiB. Send fewer rows at once, or use bulk ingest.",
         kMaxParameterBytes >> 20);
  }

  sql::Value Scalar(const arrow::Array& values, int64_t row, const sql::DataType& type) {
    using enum sql::TypeKind;
    if (values.IsNull(row)) return {};
    if (type.is(kBoolean)) return query::IntegerAt(values, row, type) != 0;
    if (type.is(kDecimal)) return query::UnscaledAt(values, row);
    if (type.is_floating()) return query::FloatingAt(values, row, type);
    if (!type.is(kString) && !type.is(kBinary) && !type.is(kUuid)) {
      return query::IntegerAt(values, row, type);
    }
    const std::string_view bytes = query::BytesAt(values, row, type);
    Count(bytes.size());
    return std::string(bytes);
  }

  sql::ast::ExprPtr Nested(const arrow::Array& values, int64_t row, const sql::DataType& type) {
    Expressions parts;
    if (type.is(sql::TypeKind::kStruct)) {
      for (const sql::Field& field : type.children()) {
        parts.push_back(Read(query::FieldOf(values, parts.size()), row, field.type));
      }
      return Apply("struct", std::move(parts));
    }
    const auto [elements, begin, end] = query::ElementsAt(values, row);
    if (type.is(sql::TypeKind::kArray)) {
      for (int64_t i = begin; i < end; ++i) parts.push_back(Read(elements, i, type.element()));
      return Apply("array", std::move(parts));
    }
    Expressions keys;
    for (int64_t i = begin; i < end; ++i) {
      keys.push_back(Read(query::FieldOf(elements, 0), i, type.key()));
      parts.push_back(Read(query::FieldOf(elements, 1), i, type.value()));
    }
    if (keys.empty()) return Apply("map", {});
    return Apply(dialect_.syntax == sql::Syntax::kSpark ? "map_from_arrays" : "map",
                 {Apply("array", std::move(keys)), Apply("array", std::move(parts))});
  }

  const sql::Dialect& dialect_;
  size_t bytes_ = 0;
};

}  // namespace

query::Description DescribeUnbound(Call& call, query::Submission statement) {
  const sql::Dialect& dialect = sql::FindDialect(statement.dialect);
  query::Description description{.parameters = sql::ParameterTypes(statement.sql, dialect)};
  try {
    description = Describe(call, statement);
    if (std::ranges::none_of(description.parameters, IsNarrowInteger)) return description;
    for (const sql::DataType& type : description.parameters) {
      statement.parameters.positional.push_back(
          IsNarrowInteger(type) ? query::ParameterValue(sql::TypeKind::kBigInt, {}) : nullptr);
    }
    return Describe(call, statement);
  } catch (const Error& error) {
    const bool may_pass_with_values =
        error.code() == ErrorCode::kTypeMismatch || error.code() == ErrorCode::kInvalidArgument;
    if (description.parameters.empty() || !may_pass_with_values) throw;
  }
  description.kind = query::KindOf(statement.sql, dialect);
  return description;
}

std::shared_ptr<arrow::Schema> ParameterSchema(const std::vector<sql::DataType>& suggested,
                                               const sql::Dialect& dialect) {
  arrow::FieldVector fields;
  fields.reserve(suggested.size());
  for (const sql::DataType& type : suggested) {
    fields.push_back(arrow::field(std::to_string(fields.size() + 1), BindableType(type, dialect)));
  }
  return arrow::schema(std::move(fields));
}

ParameterRows ReadParameters(IncomingRows incoming, const std::vector<sql::DataType>& suggested,
                             const sql::Dialect& dialect) {
  const std::vector<sql::Field>& columns = incoming.columns();
  if (columns.size() != suggested.size()) {
    Fail(ErrorCode::kInvalidArgument, "The statement takes {} value{} for ?, not {}.",
         suggested.size(), suggested.size() == 1 ? "" : "s", columns.size());
  }
  ParameterRows read;
  ValueReader reader(dialect);
  while (const auto batch = incoming.Next()) {
    for (int64_t row = 0; row < batch->num_rows() && !columns.empty(); ++row) {
      std::vector<sql::ast::ExprPtr>& values = read.rows.emplace_back().positional;
      for (int i = 0; i < batch->num_columns(); ++i) {
        values.push_back(reader.Read(*batch->column(i), row, columns[i].type));
        if (IsCast(columns[i].type, suggested[i])) {
          values.back() = query::CastParameter(values.back(), suggested[i]);
        }
      }
    }
  }
  if (columns.empty()) read.rows.resize(1);
  read.bytes = reader.bytes();
  return read;
}

}  // namespace tarn::gateway::flight
