#include "iceberg/evolution/layout_update.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "iceberg/evolution/versions.h"
#include "iceberg/transform/transform.h"

namespace tarn::iceberg {
namespace {

struct BoundTerm {
  bool Describes(const PartitionField& field) const {
    return field.source_id == source_id && Transform::Parse(field.transform) == transform;
  }

  std::string ToString() const {
    if (transform.kind == TransformKind::kIdentity) return column;
    return fmt::format("{}({})", transform.ToString(), column);
  }

  FieldId source_id{};
  std::string column;
  Transform transform;
};

BoundTerm Bind(const Schema& schema, const Term& term) {
  const std::vector<const Field*> path = ResolveColumn(schema, term.column);
  const Type& type = path.back()->type;
  BoundTerm bound{path.back()->id, FullName(path), Transform::Parse(term.transform)};
  if (type.is_nested()) {
    Fail(ErrorCode::kTypeMismatch, "Cannot partition or order by {}: it is a {}.", bound.column,
         TypeName(type));
  }
  for (const Field* field : path) {
    if (field->type.is_nested() && field->type.kind != TypeKind::kStruct) {
      Fail(ErrorCode::kInvalidArgument, "Cannot partition or order by {}: it is inside a {}.",
           bound.column, TypeName(field->type));
    }
  }
  if (bound.transform.kind == TransformKind::kUnknown) {
    Fail(ErrorCode::kInvalidArgument,
         "{} is not a transform. There are identity, year, month, day, hour, void, and bucket and "
         "truncate with a number from 1 up.",
         term.transform);
  }
  if (!bound.transform.Accepts(type)) {
    Fail(ErrorCode::kTypeMismatch, "The transform {} does not apply to {}, whose type is {}.",
         bound.transform.ToString(), bound.column, TypeName(type));
  }
  return bound;
}

/// Java names a field without its transform's number when it defines a table, and with the number
/// when it changes one.
enum class Naming { kDefining, kChanging };

std::string UsualName(const BoundTerm& term, Naming naming) {
  const std::string number =
      naming == Naming::kChanging ? fmt::format("_{}", term.transform.parameter) : "";
  switch (term.transform.kind) {
    case TransformKind::kIdentity:
      return term.column;
    case TransformKind::kBucket:
      return term.column + "_bucket" + number;
    case TransformKind::kTruncate:
      return term.column + "_trunc" + number;
    case TransformKind::kVoid:
      return term.column + "_null";
    default:
      return term.column + "_" + term.transform.ToString();
  }
}

/// Only an identity field may share a column's name: that of its own source.
bool NamesColumn(const Schema& schema, const PartitionField& field) {
  const bool is_identity = Transform::Parse(field.transform).kind == TransformKind::kIdentity;
  return std::ranges::any_of(AllFields(schema), [&](const FieldPath& path) {
    return SameName(path.name, field.name) && (!is_identity || path.field->id != field.source_id);
  });
}

void GiveUpName(PartitionField& field) { field.name += fmt::format("_{}", Value(field.id)); }

/// Collects the fields of a table's next spec.
class SpecBuilder {
 public:
  SpecBuilder(TableMetadata& table, Naming naming) : table_(table), naming_(naming) {}

  void Keep(const PartitionField& field) { fields_.push_back(field); }

  /// `name` may be empty.
  void Add(const Term& unbound, const std::string& name) {
    const BoundTerm term = Bind(table_.schema(), unbound);
    CheckIsNew(term);
    PartitionField field{.source_id = term.source_id, .transform = term.transform.ToString()};
    if (const PartitionField* earlier = FindEarlier(term, name)) {
      field = *earlier;
    } else {
      field.id = table_.last_partition_id = FieldId{Value(table_.last_partition_id) + 1};
      field.name = UsualName(term, naming_);
    }
    if (name.empty()) {
      const std::string usual = field.name;
      for (int n = 2; IsTaken(field); ++n) field.name = fmt::format("{}_{}", usual, n);
    } else {
      field.name = name;
      if (IsTaken(field)) {
        Fail(ErrorCode::kAlreadyExists,
             "There is already a column or a partition field {}. Choose another name.", name);
      }
    }
    fields_.push_back(std::move(field));
  }

  void Apply() {
    PartitionSpec next{.fields = table_.format_version == 1 ? InFormerPlaces() : fields_};
    // Engines show the fields of all specs in one struct, which fails if two have one name.
    for (PartitionSpec& spec : table_.specs) {
      for (PartitionField& field : spec.fields) {
        if (std::ranges::count(next.fields, field.id, &PartitionField::id) == 0 &&
            HasName(field.name)) {
          GiveUpName(field);
        }
      }
    }
    table_.default_spec_id = ReuseOrAdd(table_.specs, std::move(next));
  }

 private:
  void CheckIsNew(const BoundTerm& term) const {
    for (const PartitionField& field : fields_) {
      if (term.Describes(field)) {
        Fail(ErrorCode::kAlreadyExists, "The table is already partitioned by {}.", term.ToString());
      }
    }
  }

  /// The field whose id `term` takes over, if any.
  const PartitionField* FindEarlier(const BoundTerm& term, const std::string& name) const {
    if (table_.specs.empty()) return nullptr;
    // A table that had format 1 may have one id both for a field and for its void placeholder.
    const auto fits = [&](const PartitionField& field) {
      return term.Describes(field) &&
             std::ranges::count(fields_, field.id, &PartitionField::id) == 0;
    };
    for (const PartitionField& field : table_.spec().fields) {
      if (fits(field)) return &field;
    }
    if (table_.format_version == 1) return nullptr;
    for (const PartitionSpec& spec : std::views::reverse(table_.specs)) {
      for (const PartitionField& field : spec.fields) {
        if (fits(field) && (name.empty() || name == field.name)) return &field;
      }
    }
    return nullptr;
  }

  bool HasName(const std::string& name) const {
    return std::ranges::any_of(
        fields_, [&](const PartitionField& field) { return SameName(field.name, name); });
  }

  bool IsTaken(const PartitionField& field) const {
    return HasName(field.name) || NamesColumn(table_.schema(), field);
  }

  /// Format 1 knows a field by its place in the spec.
  std::vector<PartitionField> InFormerPlaces() const {
    std::vector<PartitionField> placed;
    if (!table_.specs.empty()) placed = table_.spec().fields;
    for (PartitionField& field : placed) {
      field.transform = "void";
      if (HasName(field.name)) GiveUpName(field);
    }
    for (const PartitionField& field : fields_) {
      const auto place = std::ranges::find(placed, field.id, &PartitionField::id);
      (place == placed.end() ? placed.emplace_back() : *place) = field;
    }
    return placed;
  }

  TableMetadata& table_;
  Naming naming_;
  std::vector<PartitionField> fields_;
};

void SetSpec(TableMetadata& table, const std::vector<Term>& terms, Naming naming) {
  SpecBuilder builder(table, naming);
  for (const Term& term : terms) builder.Add(term, "");
  builder.Apply();
}

/// Without those that format 1 keeps only as placeholders.
std::vector<PartitionField> LiveFields(const TableMetadata& table) {
  std::vector<PartitionField> fields = table.spec().fields;
  std::erase_if(fields, [&](const PartitionField& field) {
    return table.format_version == 1 &&
           Transform::Parse(field.transform).kind == TransformKind::kVoid;
  });
  return fields;
}

void RemoveTerm(std::vector<PartitionField>& fields, const Schema& schema, const Term& term) {
  std::string wanted = Join(term.column, ".");
  auto found = fields.end();
  const bool is_bare = term.transform == "identity";
  if (!is_bare || FindColumn(schema, term.column) != nullptr) {
    const BoundTerm bound = Bind(schema, term);
    found = std::ranges::find_if(fields, [&](const auto& field) { return bound.Describes(field); });
    wanted = bound.ToString();
  }
  if (is_bare && found == fields.end()) {
    found = std::ranges::find(fields, FoldName(wanted),
                              [](const PartitionField& field) { return FoldName(field.name); });
  }
  if (found == fields.end()) {
    std::vector<std::string> names;
    names.reserve(fields.size());
    for (const PartitionField& field : fields) names.push_back(field.name);
    Fail(ErrorCode::kInvalidArgument, "The table has no partition field {}. It has {}.", wanted,
         names.empty() ? "none" : Join(names, ", "));
  }
  fields.erase(found);
}

}  // namespace

void SetFirstLayout(TableMetadata& table, const Layout& layout) {
  table.specs.clear();
  ReplaceLayout(table, layout);
}

void ReplaceLayout(TableMetadata& table, const Layout& layout) {
  for (PartitionSpec& spec : table.specs) {
    for (PartitionField& field : spec.fields) {
      while (NamesColumn(table.schema(), field)) GiveUpName(field);
    }
  }
  SetSpec(table, layout.partitioning, Naming::kDefining);
  SetSortOrder(table, layout.order);
}

void ChangePartitionField(TableMetadata& table, const std::optional<Term>& drop,
                          const std::optional<Term>& add, const std::string& name) {
  std::vector<PartitionField> kept = LiveFields(table);
  if (drop) RemoveTerm(kept, table.schema(), *drop);
  SpecBuilder builder(table, Naming::kChanging);
  for (const PartitionField& field : kept) builder.Keep(field);
  if (add) builder.Add(*add, name);
  builder.Apply();
}

void SetPartitioning(TableMetadata& table, const std::vector<Term>& terms) {
  SetSpec(table, terms, Naming::kChanging);
}

void SetSortOrder(TableMetadata& table, const std::vector<SortTerm>& terms) {
  SortOrder order;
  for (const SortTerm& term : terms) {
    const BoundTerm bound = Bind(table.schema(), term.term);
    order.fields.push_back({.source_id = bound.source_id,
                            .transform = bound.transform.ToString(),
                            .descending = term.descending,
                            .nulls_first = term.nulls_first});
  }
  if (terms.empty()) {
    if (table.FindSortOrder(order.id) == nullptr) table.sort_orders.push_back(order);
    table.default_sort_order_id = order.id;
  } else {
    table.default_sort_order_id = ReuseOrAdd(table.sort_orders, std::move(order), 1);
  }
}

}  // namespace tarn::iceberg
