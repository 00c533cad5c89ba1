#include "files/json/json_columns.h"

#include <arrow/array/array_base.h>
#include <arrow/array/data.h>
#include <arrow/array/util.h>
#include <arrow/buffer.h>
#include <arrow/record_batch.h>
#include <arrow/type.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <optional>
#include <utility>

#include "base/calendar.h"
#include "base/text.h"
#include "engine/arrow_types.h"
#include "files/json/json_profile.h"
#include "files/text/column_builder.h"
#include "files/text/header.h"
#include "files/text/number_text.h"
#include "sql/runtime/encoding/alphabet.h"

namespace tarn::files {
namespace {

using sql::TypeKind;

/// Fills a NOT NULL field of a struct that is null.
std::string_view FillerText(const sql::DataType& type) {
  if (type.is(TypeKind::kDate) || type.is_timestamp()) return "1970-01-01";
  if (type.is(TypeKind::kTime)) return "00:00:00";
  if (type.is(TypeKind::kUuid)) return "00000000-0000-0000-0000-000000000000";
  return type.is(TypeKind::kBoolean) ? "false" : "0";
}

/// Spark takes a whole number for seconds since 1970. Milliseconds would lie beyond the year 9999.
std::optional<std::string> InstantOfSeconds(std::string_view number) {
  constexpr int64_t kFirst = -62'135'596'800;
  constexpr int64_t kLast = 253'402'300'799;
  int64_t seconds = 0;
  const char* const end = std::to_address(number.end());
  const auto [stop, error] = std::from_chars(std::to_address(number.begin()), end, seconds);
  if (error != std::errc() || stop != end || seconds < kFirst || seconds > kLast) return {};
  return FormatTimestamp(seconds * kMicrosPerSecond) + 'Z';
}

}  // namespace

struct JsonColumns::Context {
  // NOLINTBEGIN(bugprone-return-const-ref-from-parameter): nodes belong to their tree.
  /// Of two members that go to one place, gives the one that counts.
  const JsonNode& Choose(const JsonNode& earlier, const JsonNode& later,
                         std::string_view name) const {
    if (earlier.ToJson() == later.ToJson()) return later;
    if (earlier.key == later.key) {
      if (options.takes_last_of_repeated) return later;
      Fail(ErrorCode::kInvalidArgument,
           "{}: the key is repeated with another value. Set the option repeatedkeys to last to "
           "keep only the last one.",
           tree.Place(later));
    }
    if (!options.detect) return earlier.key == name ? earlier : later;
    Fail(ErrorCode::kInvalidArgument, "{}: the keys {} and {} have one column between them.",
         tree.Place(later), QuoteValue(earlier.key), QuoteValue(later.key));
  }
  // NOLINTEND(bugprone-return-const-ref-from-parameter)

  /// Few bytes can stand for many nulls.
  void Count(const JsonNode& near) {
    constexpr size_t kMostValues = 32'000'000;
    if (++values <= kMostValues) return;
    Fail(ErrorCode::kLimitExceeded, "{}: with its nulls, the record has too many values.",
         tree.Place(near));
  }

  JsonOptions options;
  const JsonTree& tree;
  DateOrderSource date_order;
  size_t values = 0;
};

/// The columns of a record, or the fields of a struct.
class JsonColumns::Fields {
 public:
  Fields(std::vector<sql::Field> fields, std::vector<size_t> wanted, Context& context);

  void Append(const JsonNode& object);
  void AppendFillers(const JsonNode& near);
  arrow::ArrayDataVector Finish();
  std::vector<sql::Field> WantedFields() const;

 private:
  static constexpr size_t kNoField = SIZE_MAX;

  size_t FieldOf(std::string_view key);
  size_t Match(std::string_view key) const;

  std::vector<sql::Field> fields_;
  std::vector<size_t> wanted_;
  Context& context_;
  /// One for each of `wanted_`.
  std::vector<Column> columns_;
  JsonKeyIndexes by_name_;
  JsonKeyIndexes by_comment_;
  JsonKeyIndexes known_keys_;
  /// For each field, its value in the object at hand.
  std::vector<const JsonNode*> values_;
};

class JsonColumns::Column {
 public:
  Column(sql::Field field, Context& context) : field_(std::move(field)), context_(context) {
    const std::vector<sql::Field>& children = field_.type.children();
    if (field_.type.is(TypeKind::kStruct)) {
      std::vector<size_t> all(children.size());
      std::iota(all.begin(), all.end(), size_t{0});
      fields_ = std::make_unique<Fields>(children, std::move(all), context);
    } else if (field_.type.is_nested()) {
      for (const sql::Field& child : children) parts_.emplace_back(child, context);
      if (field_.type.is(TypeKind::kMap)) parts_.front().RequireValues();
    } else {
      scalars_.emplace(field_, notation_);
    }
  }

  /// `value` is null if `parent` has none.
  void Append(const JsonNode* value, const JsonNode& parent) {
    context_.Count(parent);
    if (value == nullptr || value->kind == JsonKind::kNull) {
      if (!field_.nullable) FailAtNull(value, parent);
      return AppendNothing(parent);
    }
    if (scalars_) return AppendScalar(*value);
    const bool is_array = field_.type.is(TypeKind::kArray);
    if (value->kind != (is_array ? JsonKind::kArray : JsonKind::kObject)) FailAtMisfit(*value);
    if (fields_) {
      fields_->Append(*value);
    } else if (is_array) {
      for (const JsonNode& item : *value) parts_[0].Append(&item, *value);
    } else {
      AppendEntries(*value);
    }
    EndNested(/*is_valid=*/true);
  }

  /// A null, or where there may be none, any value.
  void AppendNothing(const JsonNode& near) {
    if (fields_) fields_->AppendFillers(near);
    if (!scalars_) return EndNested(!field_.nullable);
    if (scalars_->AppendNull() != Fit::kFits) AppendOwn(FillerText(field_.type));
  }

  std::shared_ptr<arrow::ArrayData> Finish() {
    if (scalars_) return scalars_->Finish()->data();
    const std::shared_ptr<arrow::DataType> type = engine::ToArrowType(field_.type);
    arrow::BufferVector buffers = {arrow::Buffer::FromVector(std::exchange(valid_, {}))};
    arrow::ArrayDataVector children = fields_ ? fields_->Finish() : arrow::ArrayDataVector();
    for (Column& part : parts_) children.push_back(part.Finish());
    if (field_.type.is(TypeKind::kMap)) {
      children = {arrow::ArrayData::Make(type->field(0)->type(), offsets_.back(), {nullptr},
                                         children, /*null_count=*/0)};
    }
    if (!fields_) buffers.push_back(arrow::Buffer::FromVector(std::exchange(offsets_, {0})));
    if (size_ == 0) buffers[0] = nullptr;
    return arrow::ArrayData::Make(type, static_cast<int64_t>(std::exchange(size_, 0)),
                                  std::move(buffers), std::move(children));
  }

 private:
  size_t size() const { return scalars_ ? scalars_->size() : size_; }

  void RequireValues() {
    field_.nullable = false;
    if (scalars_) scalars_.emplace(field_, notation_);
  }

  void EndNested(bool is_valid) {
    if (size_ % 8 == 0) valid_.push_back(0);
    valid_.back() |= static_cast<uint8_t>(is_valid ? 1U << (size_ % 8) : 0);
    ++size_;
    if (!fields_) offsets_.push_back(static_cast<int32_t>(parts_[0].size()));
  }

  void AppendEntries(const JsonNode& object) {
    std::vector<const JsonNode*> entries;
    std::unordered_map<std::string_view, size_t> places;
    for (const JsonNode& item : object) {
      const auto [place, is_new] = places.emplace(item.key, entries.size());
      if (is_new) {
        entries.push_back(&item);
      } else {
        entries[place->second] = &context_.Choose(*entries[place->second], item, item.key);
      }
    }
    for (const JsonNode* entry : entries) {
      if (!parts_[0].scalars_) FailAtMisfit(object);
      parts_[0].AppendString(entry->key, *entry);
      parts_[1].Append(entry, object);
    }
  }

  void AppendScalar(const JsonNode& value) {
    const sql::DataType& type = field_.type;
    if (value.kind == JsonKind::kString) return AppendString(value.text, value);
    if (type.is(TypeKind::kString) || type.is(TypeKind::kJson)) {
      return value.is_nested() ? AppendText(value.ToJson(), value) : AppendText(value.text, value);
    }
    if (value.is_nested() || type.is(TypeKind::kBinary) || type.is(TypeKind::kTime)) {
      FailAtMisfit(value);
    }
    if (type.is(TypeKind::kTimestamp) && !context_.options.detect) {
      if (const auto instant = InstantOfSeconds(value.text)) return AppendOwn(*instant);
    }
    AppendText(value.text, value);
  }

  void AppendString(std::string_view text, const JsonNode& at) {
    const sql::DataType& type = field_.type;
    if (type.is(TypeKind::kString) || type.is(TypeKind::kJson)) return AppendText(text, at);
    std::optional<std::string> converted;
    const std::string_view trimmed = TrimSpaces(text);
    if (type.is(TypeKind::kBinary)) {
      converted = sql::runtime::kBase64.DecodePadded(text);
    } else if (trimmed.empty()) {
      if (context_.options.detect) converted = "";
    } else if (type.is_numeric() && !ParseNonFinite(trimmed)) {
      // Unless the user has said what the marks mean, 1,234 is not taken for any number.
      const std::optional<char> mark = context_.options.decimal_mark;
      converted = ToPlainNumber(trimmed, mark.value_or('.'), mark.has_value());
    } else {
      return AppendText(text, at);
    }
    if (!converted) FailAtMisfit(text, at);
    AppendText(*converted, at);
  }

  void AppendText(std::string_view text, const JsonNode& at) {
    Fit fit = scalars_->Append(text);
    if (fit == Fit::kFits) [[likely]] {
      return;
    }
    if (fit == Fit::kAmbiguous) {
      notation_.date_order = context_.date_order(at);
      scalars_->set_notation(notation_);
      fit = scalars_->Append(text);
      if (fit == Fit::kFits) return;
    }
    if (fit == Fit::kMisfit) FailAtMisfit(text, at);
    Fail(ErrorCode::kInvalidArgument, "{}: {}", context_.tree.Place(at),
         DescribeAmbiguity(text, /*is_date=*/true));
  }

  /// Of text that was made here, and that the user's patterns do not describe.
  void AppendOwn(std::string_view text) {
    scalars_->set_notation({});
    const Fit fit = scalars_->Append(text);
    scalars_->set_notation(notation_);
    if (fit != Fit::kFits) Fail(ErrorCode::kInternal, "{} is no {}.", text, field_.type);
  }

  [[noreturn]] void FailAtNull(const JsonNode* value, const JsonNode& parent) const {
    Fail(ErrorCode::kNullInRequiredColumn, "{}: there is no value for {}, which is NOT NULL.",
         context_.tree.Place(value != nullptr ? *value : parent), field_.name);
  }

  [[noreturn]] void FailAtMisfit(const JsonNode& value) const {
    FailAtMisfit(value.kind == JsonKind::kString ? std::string(value.text) : value.ToJson(), value);
  }

  [[noreturn]] void FailAtMisfit(std::string_view text, const JsonNode& at) const {
    const sql::DataType& type = field_.type;
    std::string_view hint;
    if (type.is(TypeKind::kBinary)) hint = " It must be in Base64.";
    if (type.is(TypeKind::kDate)) hint = " The option dateformat gives the form of dates.";
    if (type.is_timestamp()) hint = " The option timestampformat gives the form of timestamps.";
    if (type.is_numeric() && text.find(',') != std::string_view::npos) {
      hint = " The option decimal gives the decimal mark.";
    }
    Fail(ErrorCode::kInvalidCast, "{}: {} does not fit the type {}.{}", context_.tree.Place(at),
         QuoteValue(text), type, at.is_nested() ? "" : hint);
  }

  sql::Field field_;
  Context& context_;
  Notation notation_ = context_.options.notation;
  /// It has one of these three. The parts are an array's elements, or a map's keys and values.
  std::optional<ColumnBuilder> scalars_;
  std::unique_ptr<Fields> fields_;
  std::vector<Column> parts_;
  size_t size_ = 0;
  std::vector<uint8_t> valid_;
  std::vector<int32_t> offsets_ = {0};
};

JsonColumns::Fields::Fields(std::vector<sql::Field> fields, std::vector<size_t> wanted,
                            Context& context)
    : fields_(std::move(fields)), wanted_(std::move(wanted)), context_(context) {
  columns_.reserve(wanted_.size());
  for (const size_t index : wanted_) columns_.emplace_back(fields_[index], context);
  for (size_t i = 0; i < fields_.size(); ++i) {
    by_name_.emplace(FoldName(fields_[i].name), i);
    by_comment_.emplace(fields_[i].comment, i);
  }
}

size_t JsonColumns::Fields::Match(std::string_view key) const {
  if (const auto found = by_comment_.find(KeyComment(key)); found != by_comment_.end()) {
    return found->second;
  }
  const std::string name = NameForKey(key);
  for (const std::string_view spelling : {key, std::string_view(name)}) {
    if (const auto found = by_name_.find(FoldName(spelling)); found != by_name_.end()) {
      return found->second;
    }
  }
  return context_.options.detect ? MatchColumns({&name, 1}, fields_)[0].value_or(kNoField)
                                 : kNoField;
}

size_t JsonColumns::Fields::FieldOf(std::string_view key) {
  if (const auto found = known_keys_.find(key); found != known_keys_.end()) return found->second;
  const size_t index = Match(key);
  if (known_keys_.size() < fields_.size() + 1000 && key.size() < 1000) {
    known_keys_.emplace(key, index);
  }
  return index;
}

void JsonColumns::Fields::Append(const JsonNode& object) {
  values_.assign(fields_.size(), nullptr);
  for (const JsonNode& item : object) {
    const size_t index = FieldOf(item.key);
    if (index != kNoField) {
      const JsonNode*& value = values_[index];
      value = value == nullptr ? &item : &context_.Choose(*value, item, fields_[index].name);
    } else if (context_.options.detect) {
      Fail(ErrorCode::kColumnNotFound, "{}: the table has no place for the key {}.",
           context_.tree.Place(item), QuoteValue(item.key));
    }
  }
  for (size_t i = 0; i < wanted_.size(); ++i) columns_[i].Append(values_[wanted_[i]], object);
}

void JsonColumns::Fields::AppendFillers(const JsonNode& near) {
  for (Column& column : columns_) {
    context_.Count(near);
    column.AppendNothing(near);
  }
}

arrow::ArrayDataVector JsonColumns::Fields::Finish() {
  arrow::ArrayDataVector arrays;
  for (Column& column : columns_) arrays.push_back(column.Finish());
  return arrays;
}

std::vector<sql::Field> JsonColumns::Fields::WantedFields() const {
  std::vector<sql::Field> fields;
  fields.reserve(wanted_.size());
  for (const size_t index : wanted_) fields.push_back(fields_[index]);
  return fields;
}

JsonColumns::JsonColumns(const std::vector<sql::Field>& columns, const std::vector<size_t>& wanted,
                         const JsonOptions& options, const JsonTree& tree,
                         DateOrderSource date_order)
    : context_(std::make_unique<Context>(options, tree, std::move(date_order))),
      fields_(std::make_unique<Fields>(columns, wanted, *context_)) {}

JsonColumns::~JsonColumns() = default;

void JsonColumns::Append(const JsonNode& record) {
  fields_->Append(record);
  ++rows_;
}

size_t JsonColumns::values() const { return context_->values; }

std::shared_ptr<arrow::RecordBatch> JsonColumns::Finish() {
  context_->values = 0;
  return arrow::RecordBatch::Make(engine::ToArrowSchema(fields_->WantedFields()),
                                  std::exchange(rows_, 0), fields_->Finish());
}

}  // namespace tarn::files
