#include "files/json/json_tree.h"

#include <simdjson.h>

#include "base/ascii.h"
#include "base/display.h"

namespace tarn::files {
namespace {

static_assert(JsonText::kPadding >= simdjson::SIMDJSON_PADDING);

/// simdjson checks only the numbers that it converts, and converting would lose digits.
bool IsJsonNumber(std::string_view text) {
  size_t at = 0;
  const auto take = [&](char c) {
    const bool is_next = at < text.size() && text[at] == c;
    if (is_next) ++at;
    return is_next;
  };
  const auto take_digits = [&] {
    const size_t start = at;
    while (at < text.size() && IsDigit(text[at])) ++at;
    return at > start;
  };
  take('-');
  if (!take('0') && !take_digits()) return false;
  if (take('.') && !take_digits()) return false;
  if (take('e') || take('E')) {
    if (!take('+')) take('-');
    if (!take_digits()) return false;
  }
  return at == text.size();
}

void AppendAsJson(const JsonNode& node, std::string& out) {
  if (node.kind == JsonKind::kString) return AppendJsonString(node.text, out);
  if (!node.is_nested()) {
    out += node.text;
    return;
  }
  const bool is_object = node.kind == JsonKind::kObject;
  out += is_object ? '{' : '[';
  for (const JsonNode& item : node) {
    if (&item != &node + 1) out += ',';
    if (is_object) {
      AppendJsonString(item.key, out);
      out += ':';
    }
    AppendAsJson(item, out);
  }
  out += is_object ? '}' : ']';
}

}  // namespace

std::string JsonNode::ToJson() const {
  std::string json;
  AppendAsJson(*this, json);
  return json;
}

class JsonTree::Parser {
 public:
  explicit Parser(const JsonText& text) : text_(text) {}

  /// `json` is an array or object that is followed by padding, and lies at `offset` in the text.
  const JsonNode& Parse(std::string_view json, uint64_t offset) {
    json_ = json;
    offset_ = offset;
    nodes_.clear();
    simdjson::ondemand::value root;
    simdjson::error_code error =
        parser_.iterate(json.data(), json.size(), json.size() + JsonText::kPadding).get(document_);
    if (!error) error = document_.get_value().get(root);
    if (error) text_.FailAt(offset, simdjson::error_message(error));
    Add(root, {});
    return nodes_.front();
  }

  const JsonNode& root() const { return nodes_.front(); }
  uint64_t offset() const { return offset_; }

 private:
  static constexpr size_t kMostNodes = 4'000'000;

  void Add(simdjson::ondemand::value value, std::string_view key) {
    std::string_view token = value.raw_json_token();
    const size_t index = nodes_.size();
    if (index == kMostNodes) {
      Fail(ErrorCode::kLimitExceeded, "{}: the record that starts here has more than {} values.",
           text_.Place(offset_), kMostNodes);
    }
    JsonNode node = {.key = key, .offset = static_cast<uint32_t>(token.data() - json_.data())};
    if (token.starts_with('{') || token.starts_with('[')) {
      node.kind = token.starts_with('{') ? JsonKind::kObject : JsonKind::kArray;
      nodes_.push_back(node);
      if (node.kind == JsonKind::kObject) {
        AddMembers(value);
      } else {
        AddElements(value);
      }
      nodes_[index].extent = static_cast<uint32_t>(nodes_.size() - index);
      return;
    }
    if (token.starts_with('"')) {
      node.kind = JsonKind::kString;
      if (value.get_string().get(node.text)) FailAtEscape(node.offset);
    } else {
      while (!token.empty() && std::string_view(" \t\r\n").find(token.back()) != token.npos) {
        token.remove_suffix(1);
      }
      node.text = token;
      node.kind = KindOfWord(token, node.offset);
    }
    nodes_.push_back(node);
  }

  JsonKind KindOfWord(std::string_view word, size_t offset) const {
    if (IsJsonNumber(word) || IsNonFiniteWord(word)) return JsonKind::kNumber;
    if (word == "true" || word == "false") return JsonKind::kBoolean;
    if (word != "null") FailExpecting(offset, "a value");
    return JsonKind::kNull;
  }

  void AddMembers(simdjson::ondemand::value value) {
    constexpr std::string_view kExpected = "members such as \"key\": value, with commas between";
    simdjson::ondemand::object object;
    if (value.get_object().get(object)) FailExpecting(Stop(), kExpected);
    for (auto next : object) {
      simdjson::ondemand::field member;
      if (std::move(next).get(member)) FailExpecting(Stop(), kExpected);
      const size_t key_offset = member.key().raw() - 1 - json_.data();
      std::string_view key;
      if (member.unescaped_key(/*allow_replacement=*/false).get(key)) FailAtEscape(key_offset);
      Add(member.value(), key);
    }
  }

  void AddElements(simdjson::ondemand::value value) {
    simdjson::ondemand::array array;
    if (value.get_array().get(array)) FailExpecting(Stop(), "a value");
    for (auto next : array) {
      simdjson::ondemand::value element;
      if (std::move(next).get(element)) FailExpecting(Stop(), "a comma or ]");
      Add(element, {});
    }
  }

  /// Where simdjson gave up.
  size_t Stop() {
    const char* at = nullptr;
    return document_.current_location().get(at) ? json_.size() - 1 : at - json_.data();
  }

  [[noreturn]] void FailExpecting(size_t offset, std::string_view expected) const {
    const std::string_view found = json_.substr(offset);
    const size_t before = json_.substr(0, offset).find_last_not_of(" \t\r\n");
    const bool closes = found.starts_with('}') || found.starts_with(']');
    text_.FailAt(offset_ + offset, closes && before != json_.npos && json_[before] == ','
                                       ? "JSON allows no comma after the last item."
                                       : DescribeUnexpected(found, expected));
  }

  [[noreturn]] void FailAtEscape(size_t offset) const {
    text_.FailAt(offset_ + offset,
                 "this string has a backslash that starts no escape, or only half of a character.");
  }

  const JsonText& text_;
  simdjson::ondemand::parser parser_;
  simdjson::ondemand::document document_;
  std::string_view json_;
  uint64_t offset_ = 0;
  std::vector<JsonNode> nodes_;
};

JsonTree::JsonTree(JsonText& text) : text_(text), parser_(std::make_unique<Parser>(text)) {}

JsonTree::~JsonTree() = default;

const JsonNode& JsonTree::TakeObject() {
  if (text_.Peek() != '{') text_.FailExpecting("a record, which is an object in { }");
  const uint64_t offset = text_.offset();
  return parser_->Parse(text_.TakeValue(), offset);
}

std::string JsonTree::TakeKey() {
  if (text_.Peek() != '"') text_.FailExpecting("a key in double quotes");
  const uint64_t offset = text_.offset();
  std::string array = fmt::format("[{}]", text_.TakeValue());
  const size_t size = array.size();
  array.append(JsonText::kPadding, ' ');
  const JsonNode& parsed = parser_->Parse(std::string_view(array).substr(0, size), offset - 1);
  if (!text_.Take(':')) text_.FailExpecting("a colon");
  return std::string((*parsed.begin()).text);
}

std::vector<const JsonNode*> JsonTree::PathTo(const JsonNode& node) const {
  std::vector<const JsonNode*> path = {&parser_->root()};
  while (path.back() != &node) {
    const JsonNode* item = path.back() + 1;
    while (item + item->extent <= &node) item += item->extent;
    path.push_back(item);
  }
  return path;
}

std::string JsonTree::Place(const JsonNode& node) const {
  std::string place = text_.Place(parser_->offset() + node.offset);
  const std::vector<const JsonNode*> path = PathTo(node);
  for (size_t i = 1; i < path.size(); ++i) {
    if (path[i - 1]->kind == JsonKind::kObject) {
      place += fmt::format("{}{:.100}", i == 1 ? ", column " : ".", Printable(path[i]->key));
      continue;
    }
    size_t index = 0;
    for (const JsonNode& item : *path[i - 1]) index += &item < path[i];
    place += fmt::format("[{}]", index);
  }
  return place;
}

}  // namespace tarn::files
