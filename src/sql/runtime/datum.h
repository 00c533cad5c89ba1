#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/decimal.h"
#include "sql/value.h"

namespace tarn::sql::runtime {

/// A value of any type, for a general kernel. A simple one is held as `Value` holds it. An array is
/// a list of its elements, a struct a list of its fields, and a map a list of pairs, each a list of
/// a key and a value. A kernel that makes a map must see that no key is NULL or comes twice.
class Datum {
 public:
  using List = std::vector<Datum>;

  Datum() = default;
  Datum(std::nullopt_t /*null*/) {}
  template <std::same_as<bool> Flag>
  Datum(Flag flag) : value_(flag) {}
  Datum(int integer) : value_(int64_t{integer}) {}
  Datum(int64_t integer) : value_(integer) {}
  Datum(Int128 digits) : value_(digits) {}
  Datum(double real) : value_(real) {}
  Datum(std::string text) : value_(std::move(text)) {}
  Datum(std::string_view text) : value_(std::string(text)) {}
  Datum(Value value) : value_(std::move(value)) {}
  Datum(List items) : items_(std::move(items)), is_list_(true) {}

  bool is_null() const { return !is_list_ && value_.index() == 0; }
  bool is_list() const { return is_list_; }

  bool flag() const { return std::get<bool>(value_); }
  int64_t integer() const { return std::get<int64_t>(value_); }
  Int128 digits() const { return std::get<Int128>(value_); }
  double real() const { return std::get<double>(value_); }
  const std::string& text() const { return std::get<std::string>(value_); }
  /// NULL for a list.
  const Value& value() const { return value_; }
  /// Empty for anything but a list.
  const List& items() const { return items_; }

 private:
  Value value_;
  List items_;
  bool is_list_ = false;
};

template <typename T>
std::optional<Datum> IfAny(const std::optional<T>& value) {
  return value ? std::optional(Datum(*value)) : std::nullopt;
}

}  // namespace tarn::sql::runtime
