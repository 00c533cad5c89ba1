#include "gateway/http/json_text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <vector>

#include "base/error.h"

namespace tarn::gateway {
namespace {

using Json = nlohmann::ordered_json;

constexpr size_t kMaxDepth = 256;
constexpr size_t kMaxValues = 1'000'000;
/// An ordered object finds a key by searching through all of them.
constexpr size_t kMaxKeys = 10'000;

class Checker final : public nlohmann::json_sax<Json> {
 public:
  bool null() override { return Count(); }
  bool boolean(bool /*value*/) override { return Count(); }
  bool number_integer(number_integer_t /*value*/) override { return Count(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return Count(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return Count(); }
  bool string(string_t& /*value*/) override { return Count(); }
  bool binary(binary_t& /*value*/) override { return Count(); }
  bool start_object(size_t /*size*/) override { return Open(); }
  bool start_array(size_t /*size*/) override { return Open(); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  bool key(string_t& name) override {
    if (!open_.back().insert(name).second) {
      Fail(ErrorCode::kInvalidArgument, "An object in the request has the same field twice.");
    }
    if (open_.back().size() > kMaxKeys) {
      Fail(ErrorCode::kInvalidArgument, "An object in the request has more than {} fields.",
           kMaxKeys);
    }
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    Fail(ErrorCode::kInvalidArgument, "The request's body is not valid JSON, at byte {}.",
         position);
  }

 private:
  bool Count() {
    if (++values_ > kMaxValues) {
      Fail(ErrorCode::kInvalidArgument, "The request's JSON has more than {} values.", kMaxValues);
    }
    return true;
  }

  bool Open() {
    if (open_.size() == kMaxDepth) {
      Fail(ErrorCode::kInvalidArgument, "The request's JSON is nested more than {} deep.",
           kMaxDepth);
    }
    open_.emplace_back();
    return Count();
  }

  bool Close() {
    open_.pop_back();
    return true;
  }

  /// The keys so far of each value that is not yet closed.
  std::vector<std::set<std::string>> open_;
  size_t values_ = 0;
};

}  // namespace

void CheckJson(std::string_view text) {
  // The parser would take a NUL for the end, and ignore what follows.
  if (const size_t nul = text.find('\0'); nul != std::string_view::npos) {
    Fail(ErrorCode::kInvalidArgument, "The request's body is not valid JSON, at byte {}.", nul + 1);
  }
  Checker checker;
  Json::sax_parse(text, &checker);
}

Json ParseJson(std::string_view text) {
  CheckJson(text);
  return Json::parse(text);
}

bool HoldsOnlyText(const Json& container) {
  return std::ranges::all_of(container, [](const Json& value) { return value.is_string(); });
}

std::string PrintJson(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace tarn::gateway
