#include "files/json/json_wrapper.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/ascii.h"
#include "base/display.h"
#include "base/text.h"
#include "files/json/json_options.h"
#include "files/json/json_tree.h"
#include "files/text/header.h"

namespace tarn::files {
namespace {

/// What APIs and exports call their records.
constexpr auto kRecordsKeys = std::to_array<std::string_view>(
    {"content", "data", "docs", "documents", "elements", "entries", "features", "hits", "items",
     "list", "objects", "records", "result", "results", "rows", "value", "values"});

/// The words of keys that tell of an answer or an export, and not of a thing.
constexpr auto kEnvelopeWords = std::to_array<std::string_view>(
    {"code",     "count",     "cursor",     "description", "error",      "errors", "export",
     "exported", "generated", "incomplete", "info",        "kind",       "limit",  "links",
     "message",  "meta",      "metadata",   "more",        "next",       "object", "odata",
     "offset",   "ok",        "page",       "pages",       "pagination", "paging", "prev",
     "previous", "request",   "schema",     "size",        "skip",       "source", "status",
     "success",  "timestamp", "total",      "version"});

/// In lower case. "nextPage_url" has three.
std::vector<std::string> WordsOfKey(std::string_view key) {
  std::vector<std::string> words(1);
  for (size_t i = 0; i < key.size(); ++i) {
    const bool is_hump = i > 0 && key[i] <= 'Z' && key[i - 1] >= 'a';
    if ((!IsLetter(key[i]) || is_hump) && !words.back().empty()) words.emplace_back();
    if (IsLetter(key[i])) words.back() += AsciiLower(key.substr(i, 1));
  }
  return words;
}

bool IsRecordsKey(std::string_view key) {
  return std::ranges::count(kRecordsKeys, AsciiLower(key)) > 0;
}

bool IsEnvelopeKey(std::string_view key) {
  const std::vector<std::string> words = WordsOfKey(key);
  return std::ranges::find_first_of(words, kEnvelopeWords) != words.end();
}

bool IsIdentifierKey(std::string_view key) {
  return WordsOfKey(key).back() == "id" && !IsEnvelopeKey(key);
}

bool AllMatch(std::span<const std::string> keys, std::span<const sql::Field> columns) {
  return std::ranges::count(MatchColumns(keys, columns), std::optional<size_t>()) == 0;
}

std::string ListKeys(std::vector<std::string> keys) {
  constexpr size_t kMostListed = 8;
  if (keys.size() > kMostListed) {
    keys.resize(kMostListed);
    keys.emplace_back("more");
  }
  return Printable(Join(keys, ", "));
}

}  // namespace

class JsonWrapper::Survey {
 public:
  Survey(const InputFile& file, const ReadOptions& options) : text_(file, options) {
    found_.file_name_ = file.name;
  }

  std::optional<JsonWrapper> Run() {
    if (!text_.Take('{')) return std::nullopt;
    Members("", 0);
    if (text_.Peek() != JsonText::kEnd) return std::nullopt;
    const std::vector<std::string>& keys = found_.top_keys_;
    found_.is_data_frame_ =
        (keys.size() > 1 && numbered_objects_ == keys.size()) ||
        (keys.size() > 1 && keys[0] == "0" && keys[1] == "1" && objects_ == keys.size()) ||
        keys == std::vector<std::string>{"columns", "index", "data"};
    DropUnlikelyArrays();
    if (found_.arrays_.empty() && !found_.is_data_frame_) return std::nullopt;
    return std::move(found_);
  }

 private:
  static constexpr int kMostDepth = 3;
  static constexpr size_t kMostKeys = 1000;

  void Members(const std::string& prefix, int depth) {
    for (bool first = true; text_.NextItem('}', first); first = false) {
      const std::string key = tree_.TakeKey();
      if (found_.leaves_.size() >= kMostKeys || found_.top_keys_.size() >= kMostKeys) {
        text_.SkipValue();
        continue;
      }
      if (depth == 0) found_.top_keys_.push_back(key);
      numbered_objects_ += depth == 1 && first && key == "0";
      if (depth < kMostDepth && text_.Take('{')) {
        objects_ += depth == 0;
        Members(prefix + key + '.', depth + 1);
        continue;
      }
      found_.leaves_.push_back(prefix + key);
      if (text_.Take('[')) {
        Elements({.top_key = found_.top_keys_.back(), .key = key, .path = prefix + key});
      } else {
        text_.SkipValue();
      }
    }
  }

  void Elements(Array array) {
    array.is_empty = text_.Peek() == ']';
    const bool has_records = text_.Peek() == '{';
    if (has_records) {
      for (const JsonNode& member : tree_.TakeObject()) array.record_keys.emplace_back(member.key);
    }
    for (bool first = !has_records; text_.NextItem(']', first); first = false) text_.SkipValue();
    if (has_records || array.is_empty) found_.arrays_.push_back(std::move(array));
  }

  void DropUnlikelyArrays() {
    std::vector<Array>& arrays = found_.arrays_;
    const auto is_aside = [](const Array& array) {
      return IsEnvelopeKey(array.top_key) && !IsRecordsKey(array.key);
    };
    if (std::ranges::any_of(arrays, IsRecordsKey, &Array::key)) std::erase_if(arrays, is_aside);
    const bool all_empty = std::ranges::all_of(arrays, &Array::is_empty);
    std::erase_if(arrays, [&](const Array& array) {
      return array.is_empty && !(all_empty && found_.Wraps(array));
    });
  }

  JsonText text_;
  JsonTree tree_{text_};
  JsonWrapper found_;
  /// Of the values at the top. The first key of a numbered one is "0".
  size_t objects_ = 0;
  size_t numbered_objects_ = 0;
};

std::optional<JsonWrapper> JsonWrapper::Find(const InputFile& file, const ReadOptions& options) {
  if (!options.detect || options.format.contains("records")) return std::nullopt;
  const std::string name = AsciiLower(file.name.substr(file.name.rfind('/') + 1));
  if (name.find(".jsonl") != std::string::npos || name.find(".ndjson") != std::string::npos) {
    return std::nullopt;
  }
  ReadOptions silent = options;
  silent.on_read = nullptr;
  return Survey(file, silent).Run();
}

bool JsonWrapper::IsRecordOf(std::span<const sql::Field> columns) const {
  return AllMatch(top_keys_, columns) && std::ranges::all_of(arrays_, [&](const Array& array) {
           const std::optional<size_t> column = MatchColumns({&array.top_key, 1}, columns)[0];
           return column &&
                  (array.path == array.top_key ? columns[*column].type.is(sql::TypeKind::kArray)
                                               : columns[*column].type.is_nested());
         });
}

bool JsonWrapper::Wraps(const Array& array) const {
  return std::ranges::all_of(top_keys_, [&](const std::string& key) {
    if (key == array.top_key) return true;
    // An order has items too.
    return IsRecordsKey(array.key) && AsciiLower(array.key) != "items" ? !IsIdentifierKey(key)
                                                                       : IsEnvelopeKey(key);
  });
}

std::string JsonWrapper::Path(std::span<const sql::Field> columns) const {
  if (is_data_frame_) {
    Fail(ErrorCode::kInvalidArgument,
         "{} seems to be a data frame that is not saved as records. Save it with orient='records', "
         "or set the option records to {} to read it as one row.",
         file_name_, JsonOptions::kTop);
  }
  if (IsRecordOf(columns)) return JsonOptions::kTop;
  if (arrays_.size() > 1) FailAsAmbiguous();
  const Array& array = arrays_.front();
  // Where the table has a column for a key around the records, leaving it out would lose a value.
  const bool loses_values = std::ranges::any_of(top_keys_, [&](const std::string& key) {
    return key != array.top_key && AllMatch({&key, 1}, columns);
  });
  if (!Wraps(array) && (loses_values || !AllMatch(array.record_keys, columns))) FailAsAmbiguous();
  return array.path;
}

std::string JsonWrapper::Note(const std::string& path) const {
  std::vector<std::string> others = leaves_;
  std::erase(others, path);
  return fmt::format("The records are those in {}.{}", QuoteValue(path),
                     others.empty() ? "" : fmt::format(" Left out: {}.", ListKeys(others)));
}

void JsonWrapper::FailAsAmbiguous() const {
  std::vector<std::string> paths;
  paths.reserve(arrays_.size());
  for (const Array& array : arrays_) paths.push_back(array.path);
  Fail(ErrorCode::kInvalidArgument,
       "{} is one object, which may be a record or may wrap the records. Set the option records to "
       "{}{} for a row from each item of that array, or to {} for one row.",
       file_name_, paths.size() > 1 ? "one of " : "", ListKeys(paths), JsonOptions::kTop);
}

}  // namespace tarn::files
