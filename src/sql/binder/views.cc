// Puts a view's query in the place of its name.

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/text.h"
#include "sql/binder/binder_internal.h"
#include "sql/functions/coercion.h"
#include "sql/parser/parser.h"

namespace tarn::sql::binder {
namespace {

// Each view's text is within the parser's limits, but views over views add up.
constexpr size_t kMaxViewDepth = 100;
constexpr uintptr_t kMaxStackBytes = uintptr_t{1} << 20;
constexpr uint32_t kMaxColumns = 1'000'000;

void CheckLimits(const Binder& binder, const View& view) {
  const auto frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  size_t depth = 0;
  for (const Binder* outer = &binder; outer->view != nullptr; outer = outer->parent) {
    if (outer->view->name == view.name) {
      Fail(ErrorCode::kInvalidArgument, "The view is defined in terms of itself.");
    }
    if (++depth >= kMaxViewDepth || outer->stack_frame - frame > kMaxStackBytes) {
      Fail(ErrorCode::kLimitExceeded, "Views are nested too deeply. The limit is {} levels.",
           kMaxViewDepth);
    }
  }
  if (binder.last_column > kMaxColumns) {
    Fail(ErrorCode::kLimitExceeded, "The views expand to a query that is too large to run.");
  }
}

/// Whether no value changes on the way. Iceberg has no small integers, so a view's schema widens
/// them even when nothing has changed. A struct's fields must keep their names, or they could swap.
bool WidensTo(const DataType& from, const DataType& to) {
  if (from.is(TypeKind::kNull)) return true;
  if (from.is_integral() && to.is_integral()) return from.kind() <= to.kind();
  if (from.is(TypeKind::kFloat) && to.is(TypeKind::kDouble)) return true;
  if (from.kind() != to.kind()) return false;
  if (from.is(TypeKind::kDecimal)) {
    return from.scale() <= to.scale() &&
           from.precision() - from.scale() <= to.precision() - to.scale();
  }
  return std::ranges::equal(from.children(), to.children(), [](const Field& a, const Field& b) {
    return (a.name.empty() || SameName(a.name, b.name)) && WidensTo(a.type, b.type);
  });
}

/// `promised`, with what a stored type does not say of `given`: zones, precisions and lengths.
DataType WithDetails(const DataType& promised, const DataType& given) {
  if (!given.is_nested()) return given == promised ? given : promised;
  std::vector<Field> children = promised.children();
  for (size_t i = 0; i < children.size(); ++i) {
    children[i].type = WithDetails(children[i].type, given.children()[i].type);
  }
  return DataType::Nested(promised.kind(), std::move(children));
}

/// The column of `query` that is the view's column `index`, in the type that the view promises.
NamedExpr ViewColumn(Binder& binder, const View& view, const bound::Query& query, size_t index) {
  const Field& promised = view.columns[index];
  const auto& names = view.query_column_names;
  size_t place = index;
  if (names.size() == view.columns.size()) {
    // Of several columns with one name, the nth stays the nth.
    const auto is_it = [&](const std::string& name) { return SameName(name, names[index]); };
    auto earlier = std::ranges::count_if(std::span(names).first(index), is_it);
    place = std::ranges::find_if(
                query.columns,
                [&](const Field& column) { return is_it(column.name) && earlier-- == 0; }) -
            query.columns.begin();
  } else if (query.columns.size() != view.columns.size()) {
    place = query.columns.size();
  }
  if (place == query.columns.size()) {
    Fail(ErrorCode::kColumnNotFound,
         "Its query no longer gives the column {}. Create the view again.", promised.name);
  }
  const DataType& given = query.columns[place].type;
  if (!WidensTo(given, promised.type)) {
    Fail(ErrorCode::kTypeMismatch, "Its column {} was {}, and is now {}. Create the view again.",
         promised.name, promised.type, given);
  }
  const DataType type = WithDetails(promised.type, given);
  return {promised.name, bound::Retype(Cast(binder.At({}), query.column(place), type), type)};
}

}  // namespace

bound::Query BindView(Binder& binder, const View& view, Position position) {
  try {
    CheckLimits(binder, view);
    const ast::Statement statement = Parse(view.text, *view.dialect);
    const auto* written = std::get_if<ast::QueryPtr>(&statement.node);
    if (written == nullptr) Fail(ErrorCode::kInvalidArgument, "Its text is not a query.");

    const Environment environment = view.EnvironmentFor(binder.environment);
    Binder inner({*view.dialect, environment, binder.tables});
    inner.parent = &binder;
    inner.view = &view;
    inner.in_flags = binder.in_flags;
    inner.stack_frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    inner.last_column = binder.last_column;
    inner.last_cte = binder.last_cte;
    const bound::Query query = BindQuery(inner, nullptr, **written);
    std::vector<NamedExpr> items;
    items.reserve(view.columns.size());
    for (size_t i = 0; i < view.columns.size(); ++i)
      items.push_back(ViewColumn(inner, view, query, i));
    binder.last_column = inner.last_column;
    binder.last_cte = inner.last_cte;
    return Project(binder, {.input = query.relation}, items);
  } catch (const Error& error) {
    // The error's own position is in the view's text, which the user does not see.
    const bool is_named = std::string_view(error.what()).starts_with("In view ");
    if (is_named) throw Error(error.code(), error.what(), position);
    Fail(error.code(), position, "In view {}: {}", Join(view.name, "."), error.what());
  }
}

}  // namespace tarn::sql::binder
