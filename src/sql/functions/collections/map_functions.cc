// Making maps, taking them apart, and running lambdas over their entries.

#include <algorithm>
#include <set>
#include <utility>

#include "sql/functions/collections/family.h"
#include "sql/functions/collections/lambdas.h"
#include "sql/functions/declare.h"
#include "sql/functions/nested.h"
#include "sql/functions/type_rules.h"

namespace tarn::sql {
namespace {

using namespace collections;
using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

/// Where Spark adds the keys of a map one by one, it drops the sign of a zero.
ExprPtr WithUnsignedZero(const ExprPtr& key) {
  if (!key->type.is_floating()) return key;
  return Call(key->type, "{0} + CAST(0 AS {type})", {key});
}

DataType MapOfPair(const Invocation& call, const DataType& pair) {
  const DataType& key = pair.children()[0].type;
  if (HasPart(key, [](const DataType& part) { return part.is(kMap); })) {
    if (IsComparable(call.site, key)) Refuse(call, "with keys that hold maps");
    Fail(ErrorCode::kTypeMismatch, call.site.position, "A map's key cannot hold a map.");
  }
  return DataType::Map(key, pair.children()[1].type);
}

/// Fails when it runs on an entry or key that is NULL, or on a key that comes twice.
ExprPtr FromEntries(const Invocation& call, const ExprPtr& entries) {
  return CallKernel("map_from_entries", MapOfPair(call, entries->type.element()), {entries});
}

ExprPtr EntriesArgument(const Invocation& call) {
  ExprPtr entries = ArrayArgument(call, 0);
  const DataType& entry = entries->type.element();
  if (entry.is(kNull)) return Argument(call, 0, DataType::Array(TupleOf({kNull, kNull})));
  if (!entry.is(kStruct) || entry.children().size() != 2) {
    FailArgument(call, 0, "an array of pairs of a key and a value");
  }
  return entries;
}

/// Whether the array is written out, and its elements are constants that are fit to be keys.
bool AreValidKeys(const bound::Expr& keys) {
  if (!IsArrayConstructor(keys) || keys.type.element().is_floating()) return false;
  std::set<Value> seen;
  return std::ranges::all_of(keys.operands, [&](const ExprPtr& key) {
    return key->is_constant() && !key->is_null() && seen.insert(key->value).second;
  });
}

/// `kernel` checks what cannot be checked now.
ExprPtr FromArrays(const Invocation& call, const ExprPtr& keys, const ExprPtr& values,
                   std::string_view kernel = "map_from_arrays") {
  const DataType type = MapOfPair(call, TupleOf({keys->type.element(), values->type.element()}));
  const bool is_valid = AreValidKeys(*keys) && IsArrayConstructor(*values) &&
                        keys->operands.size() == values->operands.size();
  return is_valid ? MakeMap(keys, values) : CallKernel(kernel, type, {keys, values});
}

ExprPtr EmptyMap(TypeKind kind) { return MakeMap(MakeArray(kind, {}), MakeArray(kind, {})); }

ExprPtr Map(const Invocation& call) {
  if (call.arguments.empty()) return EmptyMap(kNull);
  Operands keys = EveryOther(call, false);
  Operands values = EveryOther(call, true);
  const DataType key = Unify(call.site, keys, "The keys of a map");
  const DataType value = Unify(call.site, values, "The values of a map");
  for (ExprPtr& each : keys) each = WithUnsignedZero(each);
  return FromArrays(call, MakeArray(key, std::move(keys)), MakeArray(value, std::move(values)));
}

ExprPtr TrinoMap(const Invocation& call) {
  if (call.arguments.empty()) return EmptyMap(kNull);
  if (call.arguments.size() == 1) FailArguments(call);
  return FromArrays(call, ArrayArgument(call, 0), ArrayArgument(call, 1), "map_from_whole_keys");
}

/// An entry that is NULL makes the whole map NULL.
ExprPtr SparkFromEntries(const Invocation& call) {
  return Naming(call.site, {EntriesArgument(call)}, [&](const Operands& named) {
    ExprPtr entries = named[0];
    if (entries->type.element().children()[0].type.is_floating()) {
      entries = EachElement(call.site, entries, OfFields([](const Operands& entry) {
                              return MakeTuple({WithUnsignedZero(entry[0]), entry[1]});
                            }));
    }
    const ExprPtr map = FromEntries(call, entries);
    return Call(map->type, "CASE WHEN list_count({0}) = len({0}) THEN {1} END", {named[0], map});
  });
}

ExprPtr Multimap(const Invocation& call, const ExprPtr& entries) {
  const DataType map = MapOfPair(call, entries->type.element());
  return CallKernel("multimap_from_entries", DataType::Map(map.key(), DataType::Array(map.value())),
                    {entries});
}

ExprPtr UnnamedEntries(const Invocation& call) {
  const ExprPtr map = MapArgument(call, 0);
  return bound::Retype(MapEntries(map),
                       DataType::Array(TupleOf({map->type.key(), map->type.value()})));
}

Operands AlikeMaps(const Invocation& call) {
  Operands maps;
  maps.reserve(call.arguments.size());
  for (size_t i = 0; i < call.arguments.size(); ++i) maps.push_back(MapArgument(call, i));
  Unify(call.site, maps, "The maps to concatenate");
  return maps;
}

ExprPtr ConcatMaps(const Invocation& call) {
  if (call.arguments.empty()) return EmptyMap(kString);
  Operands parts = AlikeMaps(call);
  for (ExprPtr& part : parts) part = MapEntries(part);
  return FromEntries(call, Typed(parts[0]->type, Placeholders(parts.size(), " || "), parts));
}

ExprPtr Overlay(const Invocation& call) {
  const Operands maps = AlikeMaps(call);
  return CallKernel("overlay_maps", maps[0]->type, maps);
}

ExprPtr Histogram(const Invocation& call) {
  const ExprPtr array = ArrayArgument(call, 0);
  return CallKernel("array_histogram", MapOfPair(call, TupleOf({array->type.element(), kBigInt})),
                    {array});
}

/// Both delimiters are regular expressions.
ExprPtr MapFromText(const Invocation& call) {
  const auto split = [](const ExprPtr& text, const ExprPtr& pattern, int limit) {
    return CallKernel("split", DataType::Array(kString), {text, pattern, bound::Int(limit)});
  };
  const Site& site = call.site;
  const Operands arguments = Arguments(call, {kString, bound::String(","), bound::String(":")});
  return Naming(site, arguments, [&](const Operands& named) {
    const ExprPtr pairs =
        EachElement(site, split(named[0], named[1], -1),
                    [&](const Operands& text) { return split(text[0], named[2], 2); });
    const ExprPtr entries = EachElement(site, pairs, [](const Operands& pair) {
      return MakeTuple({ElementAt(pair[0], bound::Int(1)), ElementAt(pair[0], bound::Int(2))});
    });
    return UnlessNull({named[2]}, FromEntries(call, entries));
  });
}

ExprPtr SplitEntries(const Invocation& call) {
  return CallKernel("split_entries", DataType::Array(TupleOf({kString, kString})),
                    Arguments(call, {kString, kString, kString}));
}

ExprPtr Filter(const Invocation& call) {
  const ExprPtr map = MapArgument(call, 0);
  Lambda test(call, 1, {map->type.key(), map->type.value()});
  test.Giving(call, kBoolean);
  return FromEntries(call, ElementsWhere(call.site, MapEntries(map), OfFields(test)));
}

/// For transform_keys and transform_values.
ExprPtr TransformEntries(const Invocation& call) {
  const ExprPtr map = MapArgument(call, 0);
  const Lambda lambda(call, 1, {map->type.key(), map->type.value()});
  const auto change = [&](Operands entry) {
    entry[call.name == "transform_keys" ? 0 : 1] = lambda(entry);
    return MakeTuple(std::move(entry));
  };
  return FromEntries(call, EachElement(call.site, MapEntries(map), OfFields(change)));
}

ExprPtr ZipMapsWith(const Invocation& call) {
  Operands maps{MapArgument(call, 0), MapArgument(call, 1)};
  Operands keys{bound::Null(maps[0]->type.key()), bound::Null(maps[1]->type.key())};
  std::vector types{Unify(call.site, keys, "The keys of the two maps")};
  for (ExprPtr& map : maps) {
    types.push_back(map->type.value());
    map = Cast(call.site, map, DataType::Map(types.front(), types.back()));
  }
  const Lambda merge(call, 2, types);
  const ExprPtr rows = CallKernel("align_maps", DataType::Array(TupleOf(types)), maps);
  const auto entry = [&](const Operands& row) { return MakeTuple({row[0], merge(row)}); };
  return FromEntries(call, EachElement(call.site, rows, OfFields(entry)));
}

void DeclareSharedMaps(Declarations& declare) {
  declare.Scalar("map_keys", 1, 1, [](Invocation& call) { return MapKeys(MapArgument(call, 0)); });
  declare.Scalar("map_values", 1, 1,
                 [](Invocation& call) { return MapValues(MapArgument(call, 0)); });
  DeclareHigherOrder(declare, "map_filter", 1, 2, 2, Filter);
  DeclareHigherOrder(declare, "transform_keys transform_values", 1, 2, 2, TransformEntries);
  DeclareHigherOrder(declare, "map_zip_with", 2, 3, 3, ZipMapsWith);
}

}  // namespace

void DeclareSparkMaps(Declarations& declare) {
  DeclareSharedMaps(declare);
  declare.Scalar("map", 0, kAnyCount, Map);
  declare.Scalar("map_from_arrays", 2, 2, [](Invocation& call) {
    return FromArrays(call, ArrayArgument(call, 0), ArrayArgument(call, 1));
  });
  declare.Scalar("map_from_entries", 1, 1, SparkFromEntries);
  declare.Scalar("map_entries", 1, 1,
                 [](Invocation& call) { return MapEntries(MapArgument(call, 0)); });
  declare.Scalar("map_concat", 0, kAnyCount, ConcatMaps);
  declare.Scalar("map_contains_key", 2, 2, [](Invocation& call) {
    return Typed(kBoolean, "map_contains({0}, {1})", WithSought(call, MapArgument(call, 0)));
  });
  declare.Scalar("str_to_map", 1, 3, MapFromText);
}

void DeclareTrinoMaps(Declarations& declare) {
  DeclareSharedMaps(declare);
  declare.Scalar("map", 0, 2, TrinoMap);
  declare.Scalar("map_from_entries", 1, 1,
                 [](Invocation& call) { return FromEntries(call, EntriesArgument(call)); });
  declare.Scalar("multimap_from_entries", 1, 1,
                 [](Invocation& call) { return Multimap(call, EntriesArgument(call)); });
  declare.Scalar("map_entries", 1, 1, UnnamedEntries);
  declare.Scalar("map_concat", 2, kAnyCount, Overlay);
  declare.Scalar("array_histogram", 1, 1, Histogram);
  declare.Scalar("split_to_map", 3, 3,
                 [](Invocation& call) { return FromEntries(call, SplitEntries(call)); });
  declare.Scalar("split_to_multimap", 3, 3,
                 [](Invocation& call) { return Multimap(call, SplitEntries(call)); });
}

}  // namespace tarn::sql
