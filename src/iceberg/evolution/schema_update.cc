#include "iceberg/evolution/schema_update.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "iceberg/evolution/mapping_update.h"
#include "iceberg/evolution/property_update.h"
#include "iceberg/evolution/versions.h"

namespace tarn::iceberg {
namespace {

/// Whether `id` is that of `field` or of a field inside it.
bool HoldsField(const Field& field, FieldId id) {
  return field.id == id ||
         std::ranges::any_of(field.type.fields, [&](const Field& f) { return HoldsField(f, id); });
}

bool HoldsIdentifier(const Schema& schema, const Field& field) {
  return std::ranges::any_of(schema.identifier_field_ids,
                             [&](FieldId id) { return HoldsField(field, id); });
}

const PartitionField* FindUser(const PartitionSpec& spec, const Field& field) {
  const auto found = std::ranges::find_if(
      spec.fields, [&](const PartitionField& user) { return HoldsField(field, user.source_id); });
  return found == spec.fields.end() ? nullptr : &*found;
}

void CheckNameIsFree(const std::vector<Field>& siblings, const std::string& name, FieldId own_id) {
  for (const Field& sibling : siblings) {
    if (sibling.id != own_id && SameName(sibling.name, name)) {
      Fail(ErrorCode::kAlreadyExists, "There is already a column {}. Choose another name.",
           sibling.name);
    }
  }
}

[[noreturn]] void FailOnMapKey(std::string_view name) {
  Fail(ErrorCode::kNotSupported,
       "Cannot change {}: the keys of a map cannot change. Add a new column and copy the map.",
       name);
}

void WidenType(Type& type, const Type& to, const std::string& name) {
  if (!type.is_nested() || type.kind != to.kind) {
    if (!IsReadableAs(type, to)) {
      Fail(ErrorCode::kTypeMismatch,
           "Cannot change column {} from {} to {}: stored values may not fit. Only int can become "
           "long, float double, and a decimal more precise at the same scale. Add a new column and "
           "copy the values with CAST.",
           name, TypeName(type), TypeName(to));
    }
    type = to;
    return;
  }
  if (!std::ranges::equal(type.fields, to.fields, SameName, &Field::name, &Field::name)) {
    Fail(ErrorCode::kTypeMismatch,
         "The new type of column {} has other fields than it has now. Add, drop, rename or move "
         "each field on its own.",
         name);
  }
  for (size_t i = 0; i < type.fields.size(); ++i) {
    Field& child = type.fields[i];
    const Type before = child.type;
    const std::string child_name = name + "." + child.name;
    WidenType(child.type, to.fields[i].type, child_name);
    if (type.kind == TypeKind::kMap && i == 0 && child.type != before) FailOnMapKey(child_name);
  }
}

}  // namespace

/// A field of `schema_`, with the fields beside it.
struct SchemaUpdate::Target {
  std::vector<Field>* siblings = nullptr;
  std::vector<Field>::iterator field;
  TypeKind owner = TypeKind::kStruct;
  std::string name;
};

SchemaUpdate::SchemaUpdate(TableMetadata& table)
    : table_(table), schema_(table.schema()), last_column_id_(table.last_column_id) {}

SchemaUpdate::Target SchemaUpdate::Resolve(const ColumnPath& path) {
  const std::vector<const Field*> fields = ResolveColumn(schema_, path);
  Target target{.name = FullName(fields)};
  for (const Field* field : fields) {
    const bool inside = target.siblings != nullptr;
    if (inside) target.owner = target.field->type.kind;
    target.siblings = inside ? &target.field->type.fields : &schema_.fields;
    target.field = std::ranges::find(*target.siblings, field->id, &Field::id);
    if (target.owner == TypeKind::kMap && target.field == target.siblings->begin()) {
      FailOnMapKey(target.name);
    }
  }
  return target;
}

SchemaUpdate::Target SchemaUpdate::ResolveMember(const ColumnPath& path, std::string_view action) {
  Target target = Resolve(path);
  if (target.owner != TypeKind::kStruct) {
    Fail(ErrorCode::kInvalidArgument,
         "Cannot {} {}: it is what a list or map holds, and not a column or a struct's field.",
         action, target.name);
  }
  return target;
}

void SchemaUpdate::Add(const ColumnPath& parent, Field field) {
  std::vector<Field>* siblings = &schema_.fields;
  if (!parent.empty()) {
    const Target target = Resolve(parent);
    Type& type = target.field->type;
    if (type.kind != TypeKind::kStruct) {
      Fail(ErrorCode::kInvalidArgument, "Cannot add a field to {}: its type is {}, not struct.{}",
           target.name, TypeName(type),
           type.is_nested()
               ? fmt::format(" What it holds is {}.{}.", target.name, type.fields.back().name)
               : "");
    }
    siblings = &type.fields;
  }
  if (field.required) {
    Fail(ErrorCode::kNotSupported,
         "Cannot add {} as NOT NULL: the rows written so far have no value for it. Add it as a "
         "column that allows NULL.",
         field.name);
  }
  std::vector<Field> added = {std::move(field)};
  last_column_id_ = AssignFreshIds(added, last_column_id_);
  CheckNameIsFree(*siblings, added[0].name, added[0].id);
  siblings->push_back(std::move(added[0]));
}

void SchemaUpdate::CheckNotInUse(const Field& field, const std::string& name) const {
  if (HoldsIdentifier(schema_, field)) {
    Fail(ErrorCode::kInUse, "Cannot drop column {}: the table's identifier fields use it.", name);
  }
  if (const PartitionField* user = FindUser(table_.spec(), field)) {
    Fail(ErrorCode::kInUse, "Cannot drop column {}: the partition field {} uses it.", name,
         user->name);
  }
  for (const PartitionSpec& spec : table_.specs) {
    if (const PartitionField* user = FindUser(spec, field)) {
      Fail(ErrorCode::kInUse,
           "Cannot drop column {}: the former partition field {} uses it, and Spark and Trino "
           "could no longer read the table. Copy the other columns to a new table instead.",
           name, user->name);
    }
  }
  for (const SortField& key : table_.sort_order().fields) {
    if (HoldsField(field, key.source_id)) {
      Fail(ErrorCode::kInUse,
           "Cannot drop column {}: the table's write order uses it. Change the order first.", name);
    }
  }
}

void SchemaUpdate::Drop(const ColumnPath& path) {
  const Target target = ResolveMember(path, "drop");
  if (target.siblings->size() == 1) {
    Fail(ErrorCode::kInvalidArgument,
         "Cannot drop {0}: it is the only field of its {1}. Drop the {1} instead.", target.name,
         path.size() == 1 ? "table" : "struct");
  }
  CheckNotInUse(*target.field, target.name);
  target.siblings->erase(target.field);
}

void SchemaUpdate::Rename(const ColumnPath& path, const std::string& name) {
  const Target target = ResolveMember(path, "rename");
  CheckNameIsFree(*target.siblings, name, target.field->id);
  target.field->name = name;
}

void SchemaUpdate::Move(const ColumnPath& path, const std::string& after) {
  const Target target = ResolveMember(path, "move");
  auto place = target.siblings->begin();
  if (!after.empty()) {
    ColumnPath sibling = path;
    sibling.back() = after;
    place = Resolve(sibling).field;
    if (place == target.field) {
      Fail(ErrorCode::kInvalidArgument, "Cannot move {} after itself.", target.name);
    }
    ++place;
  }
  if (place <= target.field) {
    std::rotate(place, target.field, target.field + 1);
  } else {
    std::rotate(target.field, target.field + 1, place);
  }
}

void SchemaUpdate::Widen(const ColumnPath& path, const Type& type) {
  const Target target = Resolve(path);
  WidenType(target.field->type, type, target.name);
}

void SchemaUpdate::SetDoc(const ColumnPath& path, std::string doc) {
  ResolveMember(path, "comment on").field->doc = std::move(doc);
}

void SchemaUpdate::SetRequired(const ColumnPath& path, bool required) {
  const Target target = Resolve(path);
  if (required && !target.field->required) {
    Fail(ErrorCode::kNotSupported,
         "Cannot make column {} NOT NULL: the table's files may hold NULLs in it. Copy the rows to "
         "a new table instead.",
         target.name);
  }
  if (!required && HoldsIdentifier(schema_, *target.field)) {
    Fail(ErrorCode::kInUse, "Column {} must stay NOT NULL: the table's identifier fields use it.",
         target.name);
  }
  target.field->required = required;
}

// Java binds every spec, however old, to the current schema, and fails on such a clash.
void SchemaUpdate::CheckNewNames() const {
  const std::vector<FieldPath> before = AllFields(table_.schema());
  for (const FieldPath& path : AllFields(schema_)) {
    for (const PartitionSpec& spec : table_.specs) {
      for (const PartitionField& field : spec.fields) {
        if (field.source_id == path.field->id || !SameName(field.name, path.name)) continue;
        const bool is_new = std::ranges::none_of(before, [&](const FieldPath& old) {
          return old.field->id == path.field->id && old.name == path.name;
        });
        if (is_new) {
          Fail(ErrorCode::kAlreadyExists,
               "A column cannot be named {}: the table has or had a partition field of that name. "
               "Choose another name.",
               path.name);
        }
      }
    }
  }
}

void SchemaUpdate::Apply() {
  if (schema_ == table_.schema()) return;
  CheckNewSchema(schema_);
  CheckNewNames();
  SetCurrentSchema(table_, schema_);
  table_.last_column_id = last_column_id_;
}

bool IsReadableAs(const Type& from, const Type& to) {
  switch (from.kind) {
    case TypeKind::kInt:
      return to.kind == TypeKind::kInt || to.kind == TypeKind::kLong;
    case TypeKind::kFloat:
      return to.is_floating();
    case TypeKind::kDecimal:
      return to.kind == from.kind && to.scale == from.scale && to.precision >= from.precision;
    default:
      return from == to;
  }
}

void SetCurrentSchema(TableMetadata& table, Schema schema) {
  UpdateNameMapping(table.properties, table.schema(), schema);
  UpdateColumnProperties(table.properties, table.schema(), schema);
  table.current_schema_id = ReuseOrAdd(table.schemas, std::move(schema));
}

}  // namespace tarn::iceberg
