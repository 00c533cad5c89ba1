// Kernels that make and merge maps.

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "sql/runtime/collections/elements.h"
#include "sql/runtime/collections/family.h"

namespace tarn::sql::runtime {
namespace {

using List = Datum::List;
using Text = std::string_view;

/// Rows that each begin with a key of their own, in the order in which the keys first came.
class KeyedRows {
 public:
  /// `blank` is what follows the key in a new row.
  KeyedRows(DataType key_type, List blank)
      : key_type_(std::move(key_type)), blank_(std::move(blank)) {}

  List& operator[](const Datum& key) {
    const auto [entry, is_new] = places_.emplace(IdentityOf(key, key_type_), rows_.size());
    if (is_new) {
      List& row = rows_.emplace_back(blank_);
      row.insert(row.begin(), key);
    }
    return rows_[entry->second];
  }

  size_t size() const { return rows_.size(); }
  std::vector<List> Take() { return std::move(rows_); }

 private:
  DataType key_type_;
  List blank_;
  std::unordered_map<std::string, size_t> places_;
  std::vector<List> rows_;
};

Datum RowsToDatum(std::vector<List> rows) {
  return List(std::make_move_iterator(rows.begin()), std::make_move_iterator(rows.end()));
}

void CheckEntry(const Datum& entry) {
  if (entry.is_null()) Fail(ErrorCode::kInvalidArgument, "Map entries can not be NULL.");
  if (entry.items()[0].is_null()) Fail(ErrorCode::kInvalidArgument, "Map keys can not be NULL.");
}

Datum CheckedMap(const Context& context, List entries) {
  std::unordered_set<std::string> keys;
  for (const Datum& entry : entries) {
    CheckEntry(entry);
    if (!keys.insert(IdentityOf(entry.items()[0], context.result().key())).second) {
      Fail(ErrorCode::kInvalidArgument, "Map keys must be unique.");
    }
  }
  return entries;
}

Datum FromEntries(Context& context, Datums arguments) {
  return CheckedMap(context, arguments[0].items());
}

Datum FromArrays(Context& context, Datums arguments) {
  const List& keys = arguments[0].items();
  const List& values = arguments[1].items();
  if (keys.size() != values.size()) {
    Fail(ErrorCode::kInvalidArgument, "A map needs as many values as keys, not {} for {}.",
         values.size(), keys.size());
  }
  List entries;
  entries.reserve(keys.size());
  for (size_t i = 0; i < keys.size(); ++i) entries.emplace_back(List{keys[i], values[i]});
  return CheckedMap(context, std::move(entries));
}

Datum FromArraysOfWholeKeys(Context& context, Datums arguments) {
  if (HoldsNull(arguments[0])) {
    Fail(ErrorCode::kInvalidArgument, "Map keys can not be NULL, or hold it.");
  }
  return FromArrays(context, arguments);
}

/// Of the entries with one key, the last is kept.
Datum OverlayMaps(Context& context, Datums maps) {
  KeyedRows rows(context.result().key(), {Datum()});
  for (const Datum& map : std::views::reverse(maps)) {
    for (const Datum& entry : map.items()) {
      const size_t before = rows.size();
      List& row = rows[entry.items()[0]];
      if (rows.size() > before) row[1] = entry.items()[1];
    }
  }
  return RowsToDatum(rows.Take());
}

/// An array with each key of two maps and its value in each.
Datum Align(Context& context, Datums maps) {
  KeyedRows rows(context.argument(0).key(), List(2));
  for (size_t i = 0; i < 2; ++i) {
    for (const Datum& entry : maps[i].items()) rows[entry.items()[0]][i + 1] = entry.items()[1];
  }
  return RowsToDatum(rows.Take());
}

Datum Histogram(Context& context, Datums arguments) {
  KeyedRows rows(context.result().key(), {Datum(0)});
  for (const Datum& element : arguments[0].items()) {
    if (element.is_null()) continue;
    Datum& count = rows[element][1];
    count = count.integer() + 1;
  }
  return RowsToDatum(rows.Take());
}

Datum Multimap(Context& context, Datums arguments) {
  KeyedRows rows(context.result().key(), {});
  for (const Datum& entry : arguments[0].items()) {
    CheckEntry(entry);
    rows[entry.items()[0]].push_back(entry.items()[1]);
  }
  std::vector<List> entries = rows.Take();
  for (List& row : entries) row = {row[0], Datum(List(row.begin() + 1, row.end()))};
  return RowsToDatum(std::move(entries));
}

Datum SplitEntries(Context& /*context*/, Datums arguments) {
  Text rest = arguments[0].text();
  const Text between = arguments[1].text();
  const Text within = arguments[2].text();
  if (between.empty() || within.empty() || between == within) {
    Fail(ErrorCode::kInvalidArgument, "The two delimiters must differ, and neither may be empty.");
  }
  List entries;
  while (!rest.empty()) {
    const Text entry = rest.substr(0, rest.find(between));
    rest.remove_prefix(std::min(rest.size(), entry.size() + between.size()));
    const size_t at = entry.find(within);
    if (at == Text::npos || entry.find(within, at + within.size()) != Text::npos) {
      Fail(ErrorCode::kInvalidArgument, "The entry '{}' must hold the delimiter '{}' exactly once.",
           entry, within);
    }
    entries.emplace_back(List{entry.substr(0, at), entry.substr(at + within.size())});
  }
  return entries;
}

}  // namespace

void AddMapKernels(KernelTable& table) {
  AddStrict(table, "map_from_entries", FromEntries);
  AddStrict(table, "map_from_arrays", FromArrays);
  AddStrict(table, "map_from_whole_keys", FromArraysOfWholeKeys);
  AddStrict(table, "overlay_maps", OverlayMaps);
  AddStrict(table, "align_maps", Align);
  AddStrict(table, "array_histogram", Histogram);
  AddStrict(table, "multimap_from_entries", Multimap);
  AddStrict(table, "split_entries", SplitEntries);
}

}  // namespace tarn::sql::runtime
