#include "query/constants.h"

#include <arrow/array/array_binary.h>
#include <arrow/array/array_primitive.h>
#include <arrow/record_batch.h>

#include "query/planner.h"

namespace tarn::query {

sql::Value Evaluate(const Context& context, const sql::ast::Expr& expr, sql::TypeKind type,
                    std::string_view what) {
  // The end of this plan is not that of the statement.
  engine::Control control = context.control;
  if (control.on_progress) control.on_progress = [&](double) { context.control.on_progress(0); };
  const auto batch = At(expr.position, [&] {
    return context.engine.Run(Planner(context).Constant(expr, type, what), control)->Next();
  });
  const std::shared_ptr<arrow::ArrayData> data = batch->column_data(0);
  if (data->IsNull(0)) Fail(ErrorCode::kInvalidArgument, expr.position, "{} cannot be NULL.", what);
  switch (type) {
    case sql::TypeKind::kBoolean:
      return arrow::BooleanArray(data).Value(0);
    case sql::TypeKind::kString:
      return arrow::StringArray(data).GetString(0);
    case sql::TypeKind::kInt:
      return int64_t{*data->GetValues<int32_t>(1)};
    default:
      return *data->GetValues<int64_t>(1);
  }
}

}  // namespace tarn::query
