#include "sql/functions/declare.h"
#include "sql/functions/options.h"
#include "sql/functions/strings/family.h"
#include "sql/parser/types.h"
#include "sql/runtime/csv/options.h"

namespace tarn::sql {
namespace {

using bound::ExprPtr;
using runtime::csv::Options;
using enum TypeKind;

/// The optional argument at `index`, as the kernels take it.
ExprPtr OptionsArgument(const Invocation& call, size_t index) {
  std::string code = Options::Encode(ConstantOptions(call, index));
  try {
    Options::Decode(code);
  } catch (const Error& error) {
    throw Error(error.code(), error.what(), call.site.position);
  }
  return bound::String(std::move(code));
}

ExprPtr FromCsv(const Invocation& call) {
  const ExprPtr schema = ConstantArgument(call, 1, kString);
  if (schema->is_null()) FailArgument(call, 1, "a schema");
  const DataType type = ParseSchema(std::get<std::string>(schema->value), call.site.position);
  if (!type.is(kStruct)) {
    Fail(ErrorCode::kTypeMismatch, call.site.position,
         "The schema of from_csv must be a struct, not {}.", type);
  }
  const ExprPtr options = OptionsArgument(call, 2);
  const std::string corrupt = Options::Decode(std::get<std::string>(options->value)).corrupt_field;
  for (const Field& field : type.children()) {
    const DataType& part = field.type;
    if (part.is_nested() || part.is_interval() || part.is(kTime) || part.is(kUuid) ||
        part.is(kNull)) {
      Refuse(call, fmt::format("with a field of type {}", part));
    }
    if (field.name == corrupt && !part.is(kString)) {
      Fail(ErrorCode::kTypeMismatch, call.site.position, "The field {} must be a string.", corrupt);
    }
  }
  return CallKernel(
      "from_csv", type,
      {Argument(call, 0, kString), options, bound::BigInt(call.site.environment.now_micros)});
}

/// `type` with strings for the values that are written just as a cast writes them.
DataType WithCsvTexts(const DataType& type) {
  if (type.is_interval() || type.is(kTime)) return kString;
  if (!type.is_nested()) return type;
  std::vector<Field> parts = type.children();
  for (Field& part : parts) part.type = WithCsvTexts(part.type);
  return DataType::Nested(type.kind(), std::move(parts));
}

ExprPtr ToCsv(const Invocation& call) {
  ExprPtr value = call.arguments[0];
  if (!value->type.is(kStruct)) FailArgument(call, 0, "a struct");
  if (const DataType type = WithCsvTexts(value->type); type != value->type) {
    value = Cast(call.site, value, type);
  }
  return CallKernel("to_csv", kString, {value, OptionsArgument(call, 1)});
}

ExprPtr SchemaOfCsv(const Invocation& call) {
  const ExprPtr line = Argument(call, 0, kString);
  if (line->is_null()) FailArgument(call, 0, "a record");
  return CallKernel("schema_of_csv", kString, {line, OptionsArgument(call, 1)});
}

}  // namespace

void DeclareSparkCsv(Declarations& declare) {
  declare.Scalar("from_csv", 2, 3, FromCsv);
  declare.Scalar("to_csv", 1, 2, ToCsv);
  declare.Scalar("schema_of_csv", 1, 2, SchemaOfCsv);
}

}  // namespace tarn::sql
