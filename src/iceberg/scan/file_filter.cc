#include "iceberg/scan/file_filter.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "base/error.h"
#include "iceberg/scan/value_range.h"
#include "iceberg/schema/name_mapping.h"

namespace tarn::iceberg {
namespace {

using Op = Expression::Op;

/// A partition field that is derived from a predicate's column.
struct Derived {
  SpecId spec_id{};
  /// Its place among the spec's fields, and their number.
  size_t place = 0;
  size_t field_count = 0;
  Transform transform;
  Type type;
  /// For bucket: the buckets of the predicate's values, sorted.
  std::vector<Literal> buckets;
};

/// A part of the filter, with what is needed to test it.
struct Test {
  Expression expression;
  /// Of kAnd and kOr.
  std::vector<Test> operands;
  /// Of predicates.
  Op opposite = Op::kTrue;
  Type type;
  bool in_struct = false;
  /// Whether files may give null, or a default, whatever their metrics say.
  bool might_be_null = false;
  bool might_be_default = false;
  std::vector<Derived> derived;
};

bool Fits(const Expression& predicate, const Type& type) {
  if (predicate.values().empty()) return true;
  // The values were sorted, which proved them to be alike.
  const Literal& value = predicate.values()[0];
  const bool needs_text = predicate.op() == Op::kStartsWith || predicate.op() == Op::kNotStartsWith;
  return Represents(value, type) && (!needs_text || std::holds_alternative<std::string>(value));
}

std::vector<Derived> FindDerived(const TableMetadata& table, const Expression& predicate,
                                 const Type& source) {
  std::vector<Derived> all;
  for (const PartitionSpec& spec : table.specs) {
    for (size_t place = 0; place < spec.fields.size(); ++place) {
      if (spec.fields[place].source_id != predicate.field()) continue;
      const Transform transform = Transform::Parse(spec.fields[place].transform);
      if (transform.kind == TransformKind::kVoid || !transform.Accepts(source)) continue;
      Derived& derived = all.emplace_back(spec.id, place, spec.fields.size(), transform,
                                          transform.ResultType(source));
      if (transform.kind != TransformKind::kBucket) continue;
      for (const Literal& value : predicate.values()) {
        derived.buckets.push_back(*transform.Apply(value, source));
      }
      std::ranges::sort(derived.buckets, {}, [](const Literal& n) { return std::get<int64_t>(n); });
    }
  }
  return all;
}

Test Prepare(const Expression& expression, const TableMetadata& table,
             const std::map<FieldId, FieldPath>& columns, const std::set<FieldId>& unmapped) {
  Test test{expression};
  for (const Expression& operand : expression.operands()) {
    test.operands.push_back(Prepare(operand, table, columns, unmapped));
  }
  if (expression.op() < Op::kIsNull) return test;
  const auto column = columns.find(expression.field());
  if (column == columns.end() || !Fits(expression, column->second.field->type)) {
    Fail(ErrorCode::kInternal, "A filter on field {} does not fit the table's schema.",
         Value(expression.field()));
  }
  test.opposite = Expression::Not(expression).op();
  test.type = column->second.field->type;
  test.in_struct = column->second.depth > 0;
  test.might_be_null = unmapped.contains(expression.field());
  test.might_be_default = test.might_be_null && !column->second.field->initial_default.empty();
  test.derived = FindDerived(table, expression, test.type);
  return test;
}

/// Whether `test` holds, given whether each of its predicates does.
template <typename Decide>
bool Holds(const Test& test, const Decide& decide) {
  const auto holds = [&](const Test& operand) { return Holds(operand, decide); };
  switch (test.expression.op()) {
    case Op::kTrue:
      return true;
    case Op::kFalse:
      return false;
    case Op::kAnd:
      return std::ranges::all_of(test.operands, holds);
    case Op::kOr:
      return std::ranges::any_of(test.operands, holds);
    default:
      return decide(test);
  }
}

/// Whether the column and values of `test` might pass `op` in rows with these partition values or
/// summaries. Partition values are turned back into ranges of the column, and not the predicate
/// into one on partitions, so that a negated predicate needs no rules of its own.
template <typename Partition>
bool PartitionMightPass(const Test& test, Op op, SpecId spec_id, const Partition& partition) {
  return std::ranges::all_of(test.derived, [&](const Derived& derived) {
    if (derived.spec_id != spec_id || derived.field_count != partition.size()) return true;
    Contents contents = Describe(partition[derived.place], derived.type);
    if (derived.transform.kind == TransformKind::kBucket && (op == Op::kEqual || op == Op::kIn)) {
      return MightPass(contents, Op::kIn, derived.buckets);
    }
    contents.nans = contents.nans && test.type.is_floating();
    contents.range = SourceRange(derived.transform, contents.range, test.type);
    return MightPass(contents, op, test.expression.values());
  });
}

/// Null unless they hold for the rows that the file has or removes. An equality delete removes
/// rows whatever its other columns hold.
const ColumnMetrics* MetricsOfRows(const DataFile& file, FieldId id) {
  const bool describes_rows =
      file.content == FileContent::kData || (file.content == FileContent::kEqualityDeletes &&
                                             std::ranges::count(file.equality_ids, id) > 0);
  return describes_rows ? file.FindMetrics(id) : nullptr;
}

bool FileMightPass(const Test& test, Op op, const DataFile& file) {
  if (!PartitionMightPass(test, op, file.spec_id, file.partition)) return false;
  if (test.might_be_default) return true;
  Contents contents =
      Describe(MetricsOfRows(file, test.expression.field()), test.type, test.in_struct);
  contents.nulls = contents.nulls || test.might_be_null;
  return MightPass(contents, op, test.expression.values());
}

bool HasDerived(const Test& test, SpecId spec_id) {
  return std::ranges::count(test.derived, spec_id, &Derived::spec_id) > 0 ||
         std::ranges::any_of(test.operands,
                             [&](const Test& part) { return HasDerived(part, spec_id); });
}

}  // namespace

struct FileFilter::Tests {
  Test root;
};

FileFilter::FileFilter(const TableMetadata& table, const Expression& filter, const Schema* schema) {
  std::map<FieldId, FieldPath> columns;
  std::set<FieldId> unmapped;
  if (filter.op() != Op::kTrue) {
    if (schema == nullptr) schema = &table.schema();
    unmapped = UnmappedFields(table.properties, *schema);
    for (FieldPath& path : AllFields(*schema)) {
      if (!path.repeated) columns.emplace(path.field->id, std::move(path));
    }
  }
  tests_ = std::make_shared<const Tests>(Prepare(filter, table, columns, unmapped));
}

bool FileFilter::MightMatch(const DataFile& file) const {
  return file.record_count > 0 && Holds(tests_->root, [&](const Test& test) {
           return FileMightPass(test, test.expression.op(), file);
         });
}

bool FileFilter::MightMatch(const ManifestFile& manifest) const {
  return Holds(tests_->root, [&](const Test& test) {
    return !manifest.partitions ||
           PartitionMightPass(test, test.expression.op(), manifest.spec_id, *manifest.partitions);
  });
}

bool FileFilter::MightMatch(SpecId spec_id, const PartitionTuple& partition) const {
  return Holds(tests_->root, [&](const Test& test) {
    return PartitionMightPass(test, test.expression.op(), spec_id, partition);
  });
}

bool FileFilter::TestsPartitionsOf(SpecId spec_id) const {
  return HasDerived(tests_->root, spec_id);
}

bool FileFilter::AllMatch(const DataFile& file) const {
  return Holds(tests_->root, [&](const Test& test) {
    // A null passes neither a comparison nor its opposite.
    const Op op = test.expression.op();
    return !FileMightPass(test, test.opposite, file) &&
           (op == Op::kIsNull || !FileMightPass(test, Op::kIsNull, file));
  });
}

}  // namespace tarn::iceberg
