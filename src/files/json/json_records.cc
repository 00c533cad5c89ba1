#include "files/json/json_records.h"

#include <utility>

#include "files/json/json_options.h"

namespace tarn::files {

JsonRecords::JsonRecords(const InputFile& file, const ReadOptions& options, std::string path)
    : text_(file, options), path_(std::move(path)) {}

const JsonNode* JsonRecords::Next() {
  while (true) {
    if (in_array_ && text_.NextItem(']', std::exchange(at_first_item_, false))) {
      return &tree_.TakeObject();
    }
    if (path_ != JsonOptions::kTop) {
      in_array_ = OpenWrappedArray();
      if (!in_array_) return nullptr;
    } else {
      in_array_ = text_.Take('[');
      if (!in_array_) return text_.Peek() == JsonText::kEnd ? nullptr : &tree_.TakeObject();
    }
    at_first_item_ = true;
  }
}

/// Goes on to the next array that the path leads to. False at the end of the file.
bool JsonRecords::OpenWrappedArray() {
  while (!wrappers_.empty() || text_.Peek() != JsonText::kEnd) {
    if (wrappers_.empty()) {
      wrapper_offset_ = text_.offset();
      if (!text_.Take('{')) text_.FailExpecting("an object, as the option records is set");
      wrappers_.push_back(path_);
      wrapper_had_path_ = false;
      at_first_item_ = true;
    }
    if (!text_.NextItem('}', std::exchange(at_first_item_, false))) {
      wrappers_.pop_back();
      if (wrappers_.empty() && !wrapper_had_path_) {
        Fail(ErrorCode::kInvalidArgument,
             "{}: this object has no key {}, which the option records names.",
             text_.Place(wrapper_offset_), QuoteValue(path_));
      }
      continue;
    }
    const std::string key = tree_.TakeKey();
    const std::string_view rest = wrappers_.back();
    if (rest == key) {
      if (!text_.Take('[')) text_.FailExpecting("an array of records");
      wrapper_had_path_ = true;
      return true;
    }
    if (rest.starts_with(key + '.') && text_.Take('{')) {
      wrappers_.push_back(rest.substr(key.size() + 1));
      at_first_item_ = true;
    } else {
      text_.SkipValue();
    }
  }
  return false;
}

}  // namespace tarn::files
