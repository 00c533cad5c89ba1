#include "query/parameters.h"

#include <memory>
#include <utility>

#include "base/text.h"

namespace tarn::query {
namespace {

namespace ast = sql::ast;

size_t ExpressionBytes(const ast::Expr& expr) {
  if (const auto* cast = std::get_if<ast::Cast>(&expr.node)) {
    return sizeof expr + ExpressionBytes(*cast->operand);
  }
  const auto* literal = std::get_if<ast::Literal>(&expr.node);
  const auto* text = literal != nullptr ? std::get_if<std::string>(&literal->value) : nullptr;
  return sizeof expr + (text != nullptr ? text->size() : 0);
}

}  // namespace

ast::ExprPtr ParameterValue(sql::DataType type, sql::Value value) {
  const auto* text = std::get_if<std::string>(&value);
  if (text != nullptr && type.is(sql::TypeKind::kString) &&
      FindInvalidUtf8(*text) != std::string::npos) {
    Fail(ErrorCode::kInvalidArgument, "The value of a parameter is not valid UTF-8.");
  }
  return std::make_shared<ast::Expr>(Position(), ast::Literal{std::move(type), std::move(value)});
}

ast::ExprPtr CastParameter(ast::ExprPtr value, sql::DataType type) {
  return std::make_shared<ast::Expr>(Position(), ast::Cast{std::move(value), std::move(type)});
}

size_t BytesOf(const sql::ParameterValues& values) {
  size_t bytes = 0;
  for (const ast::ExprPtr& value : values.positional) bytes += ExpressionBytes(*value);
  for (const auto& [name, value] : values.named) bytes += name.size() + ExpressionBytes(*value);
  return bytes;
}

}  // namespace tarn::query
