#include <algorithm>
#include <limits>
#include <numbers>

#include "sql/functions/numbers/arguments.h"
#include "sql/functions/numbers/family.h"

namespace tarn::sql {
namespace {

using bound::ExprPtr;
using enum TypeKind;

ExprPtr Logarithm(const Invocation& call) {
  if (call.arguments.size() == 1) return CallKernel("ln", kDouble, Arguments(call, {kDouble}));
  return CallKernel("log", kDouble, Arguments(call, {kDouble, kDouble}));
}

ExprPtr SparkWidthBucket(const Invocation& call) {
  const auto interval = std::ranges::find_if(
      call.arguments, [](const ExprPtr& argument) { return argument->type.is_interval(); });
  const TypeKind kind = interval == call.arguments.end() ? kDouble : (*interval)->type.kind();
  return CallKernel(kind == kDouble ? "spark_bucket" : "spark_interval_bucket", kBigInt,
                    Arguments(call, {kind, kind, kind, kBigInt}));
}

ExprPtr TrinoWidthBucket(const Invocation& call) {
  if (call.arguments.size() == 3) FailArguments(call);
  if (call.arguments.size() == 4) {
    return CallKernel("trino_bucket", kBigInt,
                      Arguments(call, {kDouble, kDouble, kDouble, kBigInt}));
  }
  return CallKernel("find_bucket", kBigInt,
                    {Argument(call, 0, kDouble), Argument(call, 1, DataType::Array(kDouble))});
}

ExprPtr SparkSign(const Invocation& call) {
  if (!call.arguments[0]->type.is_interval())
    return CallKernel("sign", kDouble, Arguments(call, {kDouble}));
  return Cast(call.site, CallKernel("sign_exact", kInt, call.arguments), kDouble);
}

ExprPtr TrinoSign(const Invocation& call) {
  const ExprPtr value = TrinoNumberArgument(call, 0);
  const DataType type = value->type.is(kDecimal) ? DataType::Decimal(1, 0) : value->type;
  return CallKernel(type.is_floating() ? "sign" : "sign_exact", type, {value});
}

ExprPtr CosineSimilarity(const Invocation& call) {
  const DataType vector = DataType::Map(kString, kDouble);
  return CallKernel("cosine_similarity", kDouble,
                    {Argument(call, 0, vector), Argument(call, 1, vector)});
}

void DeclareNumber(Declarations& declare, std::string_view name, double value) {
  declare.Scalar(name, 0, 0, [value](Invocation&) { return Folded(kDouble, value); });
}

/// A function of doubles for which Spark's kernel of that name departs from IEEE 754.
void DeclareIeee(Declarations& declare, const std::string& name, size_t count) {
  declare.Scalar(name, count, count, [=](Invocation& call) {
    return CallKernel("ieee_" + name, kDouble,
                      Arguments(call, std::vector<Parameter>(count, kDouble)));
  });
}

void DeclareSharedMath(Declarations& declare) {
  for (const char* name : {"sqrt", "cbrt", "exp", "sin", "cos", "tan", "asin", "acos", "atan",
                           "sinh", "cosh", "tanh", "degrees", "radians"}) {
    declare.Kernel(name, {kDouble}, kDouble);
  }
  declare.Kernel("pow power", {kDouble, kDouble}, kDouble);
  DeclareNumber(declare, "pi", std::numbers::pi);
  DeclareNumber(declare, "e", std::numbers::e);
}

}  // namespace

void DeclareSparkMath(Declarations& declare) {
  DeclareSharedMath(declare);
  declare.Scalar("sign signum", 1, 1, SparkSign);
  for (const char* name :
       {"expm1", "ln", "log10", "log2", "log1p", "cot", "csc", "sec", "asinh", "acosh", "atanh"}) {
    declare.Kernel(name, {kDouble}, kDouble);
  }
  declare.Kernel("atan2", {kDouble, kDouble}, kDouble);
  declare.Kernel("hypot", {kDouble, kDouble}, kDouble);
  declare.Scalar("log", 1, 2, Logarithm);
  declare.Kernel("factorial", {kInt}, kBigInt);
  declare.Scalar("width_bucket", 4, 4, SparkWidthBucket);
  declare.Kernel("bin", {kBigInt}, kString);
  declare.Kernel("conv", {kString, kInt, kInt}, kString);
}

void DeclareTrinoMath(Declarations& declare) {
  DeclareSharedMath(declare);
  declare.Scalar("sign", 1, 1, TrinoSign);
  for (const char* name : {"ln", "log2", "log10"}) DeclareIeee(declare, name, 1);
  for (const char* name : {"log", "atan2"}) DeclareIeee(declare, name, 2);
  DeclareNumber(declare, "nan", std::numeric_limits<double>::quiet_NaN());
  DeclareNumber(declare, "infinity", std::numeric_limits<double>::infinity());
  declare.Sql("is_nan", {kDouble}, kBoolean, "isnan({0})");
  declare.Sql("is_finite", {kDouble}, kBoolean, "isfinite({0})");
  declare.Sql("is_infinite", {kDouble}, kBoolean, "isinf({0})");
  declare.Kernel("to_base", {kBigInt, kBigInt}, DataType::Varchar(64));
  declare.Kernel("from_base", {kString, kBigInt}, kBigInt);

  declare.Scalar("width_bucket", 2, 4, TrinoWidthBucket);
  declare.Scalar("cosine_similarity", 2, 2, CosineSimilarity);
  for (const char* name : {"normal_cdf", "inverse_normal_cdf", "beta_cdf", "inverse_beta_cdf"}) {
    declare.Kernel(name, {kDouble, kDouble, kDouble}, kDouble);
  }
  for (const char* name : {"wilson_interval_lower", "wilson_interval_upper"}) {
    declare.Kernel(name, {kBigInt, kBigInt, kDouble}, kDouble);
  }
}

}  // namespace tarn::sql
