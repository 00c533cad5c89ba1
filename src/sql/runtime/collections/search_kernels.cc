// Kernels that seek elements in arrays, or treat arrays as sets.

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <utility>

#include "sql/runtime/collections/elements.h"
#include "sql/runtime/collections/family.h"

namespace tarn::sql::runtime {
namespace {

using List = Datum::List;

/// A set of the elements of a kernel's arrays. The kernel's last argument says whether -0.0 and
/// 0.0 are two elements. Inside an array or struct they never are.
class ElementSet {
 public:
  ElementSet(const Context& context, Datums arguments, const List& elements = {})
      : type_(context.argument(0).element()),
        parts_zeros_(arguments.back().flag() && type_.is_floating()) {
    for (const Datum& element : elements) Add(element);
  }

  /// Whether it is new.
  bool Add(const Datum& element) { return identities_.insert(Identity(element)).second; }
  /// Whether it was there.
  bool Remove(const Datum& element) { return identities_.erase(Identity(element)) > 0; }

 private:
  std::string Identity(const Datum& element) const {
    if (parts_zeros_ && !element.is_null() && element.real() == 0 && std::signbit(element.real())) {
      return "-";
    }
    return IdentityOf(element, type_);
  }

  const DataType& type_;
  bool parts_zeros_;
  std::unordered_set<std::string> identities_;
};

template <typename Test>
List Those(const List& elements, const Test& test) {
  List kept;
  for (const Datum& element : elements) {
    if (test(element)) kept.push_back(element);
  }
  return kept;
}

List NewElements(ElementSet seen, const List& elements) {
  return Those(elements, [&](const Datum& element) { return seen.Add(element); });
}

List CommonElements(ElementSet wanted, const List& elements) {
  return Those(elements, [&](const Datum& element) { return wanted.Remove(element); });
}

Datum Distinct(Context& context, Datums arguments) {
  return NewElements({context, arguments}, arguments[0].items());
}

Datum Except(Context& context, Datums arguments) {
  return NewElements({context, arguments, arguments[1].items()}, arguments[0].items());
}

/// Where there is nothing to take away, Trino keeps even the elements that repeat.
Datum ExceptUnlessEmpty(Context& context, Datums arguments) {
  return arguments[1].items().empty() ? arguments[0] : Except(context, arguments);
}

Datum Intersect(Context& context, Datums arguments) {
  return CommonElements({context, arguments, arguments[1].items()}, arguments[0].items());
}

Datum IntersectInOrderOfLonger(Context& context, Datums arguments) {
  const size_t longer = arguments[0].items().size() < arguments[1].items().size() ? 1 : 0;
  return CommonElements({context, arguments, arguments[1 - longer].items()},
                        arguments[longer].items());
}

Datum Overlap(Context& context, Datums arguments) {
  const List& first = arguments[0].items();
  const List& second = arguments[1].items();
  if (first.empty() || second.empty()) return false;
  ElementSet wanted(context, arguments, second);
  const auto is_shared = [&](const Datum& item) { return !item.is_null() && wanted.Remove(item); };
  if (std::ranges::any_of(first, is_shared)) return true;
  const bool unknown =
      std::ranges::any_of(first, &Datum::is_null) || std::ranges::any_of(second, &Datum::is_null);
  return unknown ? Datum() : Datum(false);
}

/// Trino merges the sorted arrays, and so fails on elements that have no order.
Datum OverlapInOrder(Context& context, Datums arguments) {
  const auto has_gap = [](const Datum& item) { return !item.is_null() && HoldsNull(item); };
  for (size_t side = 0; side < 2 && !arguments[1 - side].items().empty(); ++side) {
    for (const Datum& item : Those(arguments[side].items(), has_gap)) {
      for (const Datum& other : arguments[1 - side].items()) {
        if (!other.is_null()) CompareElements(item, other, {});
      }
    }
  }
  return Overlap(context, arguments);
}

Datum ContainsSequence(Context& context, Datums arguments) {
  const auto identities = [&](const Datum& array) {
    std::vector<std::string> all;
    all.reserve(array.items().size());
    for (const Datum& item : array.items()) {
      all.push_back(IdentityOf(item, context.argument(0).element()));
    }
    return all;
  };
  const std::vector<std::string> all = identities(arguments[0]);
  const std::vector<std::string> sought = identities(arguments[1]);
  return sought.empty() || !std::ranges::search(all, sought).empty();
}

/// Whether `element` equals the second argument, which must be knowable unless it is NULL.
bool IsSought(const Context& context, Datums arguments, const Datum& element) {
  if (element.is_null()) return false;
  const std::optional<bool> equal = EquateElements(element, arguments[1], context.argument(1));
  if (!equal) {
    Fail(ErrorCode::kNotSupported, "Seeking among arrays or rows that hold NULL is not supported.");
  }
  return *equal;
}

template <typename Test>
Datum PlaceWhere(const List& elements, const Test& test) {
  const auto found = std::ranges::find_if(elements, test);
  return found == elements.end() ? int64_t{0} : found - elements.begin() + 1;
}

Datum PlaceOfElement(Context& context, Datums arguments) {
  return PlaceWhere(arguments[0].items(),
                    [&](const Datum& element) { return IsSought(context, arguments, element); });
}

Datum PlaceAmongKeys(Context& context, Datums arguments) {
  return PlaceWhere(arguments[0].items(), [&](const Datum& key) {
    const std::optional<bool> is_it = EquateElements(key, arguments[1], context.argument(1));
    // Trino fails or gives NULL, depending on where the two fall in its hash table.
    if (!is_it) {
      Fail(ErrorCode::kNotSupported,
           "Seeking a key that holds NULL, and otherwise equals one of the map's, is not "
           "supported.");
    }
    return *is_it;
  });
}

Datum Remove(Context& context, Datums arguments) {
  return Those(arguments[0].items(),
               [&](const Datum& element) { return !IsSought(context, arguments, element); });
}

}  // namespace

void AddSearchKernels(KernelTable& table) {
  AddStrict(table, "array_distinct", Distinct);
  AddStrict(table, "array_except", Except);
  AddStrict(table, "array_except_unless_empty", ExceptUnlessEmpty);
  AddStrict(table, "array_intersect", Intersect);
  AddStrict(table, "array_intersect_by_longer", IntersectInOrderOfLonger);
  AddStrict(table, "arrays_overlap", Overlap);
  AddStrict(table, "arrays_overlap_in_order", OverlapInOrder);
  AddStrict(table, "contains_sequence", ContainsSequence);
  AddStrict(table, "place_of_element", PlaceOfElement);
  AddStrict(table, "place_among_keys", PlaceAmongKeys);
  AddStrict(table, "array_remove", Remove);
}

}  // namespace tarn::sql::runtime
