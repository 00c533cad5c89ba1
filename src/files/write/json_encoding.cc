// JSON Lines: an object for each row.

#include <arrow/array/array_binary.h>
#include <arrow/array/array_nested.h>

#include "base/display.h"
#include "files/write/text_encoding.h"
#include "files/write/value_text.h"

namespace tarn::files {
namespace {

void RequireJsonForm(const sql::DataType& type, const std::string& column) {
  if (type.is(sql::TypeKind::kMap) && !type.key().is(sql::TypeKind::kString)) {
    Fail(ErrorCode::kNotSupported,
         "JSON files cannot hold the {} of column {}: a map's keys must be strings.", type, column);
  }
  for (const sql::Field& part : type.children()) RequireJsonForm(part.type, column);
}

void AppendJsonValue(const arrow::Array& values, int64_t row, const sql::DataType& type,
                     const std::string& column, std::string& out);

/// `column` is null for a whole row.
void AppendJsonObject(const arrow::ArrayVector& values, int64_t row,
                      const std::vector<sql::Field>& fields, const std::string* column,
                      std::string& out) {
  out += '{';
  for (size_t i = 0; i < fields.size(); ++i) {
    if (i > 0) out += ',';
    AppendJsonString(fields[i].name, out);
    out += ':';
    AppendJsonValue(*values[i], row, fields[i].type, column != nullptr ? *column : fields[i].name,
                    out);
  }
  out += '}';
}

void AppendJsonCollection(const arrow::ListArray& list, int64_t row, const sql::DataType& type,
                          const std::string& column, std::string& out) {
  const bool is_map = type.is(sql::TypeKind::kMap);
  out += is_map ? '{' : '[';
  for (int64_t i = list.value_offset(row); i < list.value_offset(row + 1); ++i) {
    if (i > list.value_offset(row)) out += ',';
    if (is_map) {
      const auto& entries = static_cast<const arrow::StructArray&>(*list.values());
      AppendJsonValue(*entries.field(0), i, type.key(), column, out);
      out += ':';
      AppendJsonValue(*entries.field(1), i, type.value(), column, out);
    } else {
      AppendJsonValue(*list.values(), i, type.element(), column, out);
    }
  }
  out += is_map ? '}' : ']';
}

void AppendJsonValue(const arrow::Array& values, int64_t row, const sql::DataType& type,
                     const std::string& column, std::string& out) {
  using enum sql::TypeKind;
  if (values.IsNull(row)) {
    out += "null";
  } else if (type.is(kStruct)) {
    AppendJsonObject(static_cast<const arrow::StructArray&>(values).fields(), row, type.children(),
                     &column, out);
  } else if (type.is_nested()) {
    AppendJsonCollection(static_cast<const arrow::ListArray&>(values), row, type, column, out);
  } else if (type.is(kString) || type.is(kJson)) {
    AppendJsonString(static_cast<const arrow::BinaryArray&>(values).GetView(row), out);
  } else {
    const size_t start = out.size();
    AppendValueText(values, row, type, column, out);
    // NaN and the infinities end in no digit, and are strings in JSON.
    const bool is_number = type.is_numeric() && out.back() >= '0' && out.back() <= '9';
    if (is_number || type.is(kBoolean)) return;
    out.insert(start, 1, '"');
    out += '"';
  }
}

}  // namespace

Encoding JsonEncoding(const std::vector<sql::Field>& columns, const FormatOptions& options) {
  for (const sql::Field& column : columns) RequireJsonForm(column.type, column.name);
  return TextEncoding("json", options, {}, "",
                      [columns](const arrow::ArrayVector& values, int64_t row, std::string& out) {
                        AppendJsonObject(values, row, columns, nullptr, out);
                      });
}

}  // namespace tarn::files
