#include "service/resources/node.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <sstream>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace tarn::service {
namespace {

/// Builds trees from the parser's events. yaml-cpp's own trees have no bound on what aliases
/// expand to, and its loader never returns from a stray comma.
class TreeBuilder final : public YAML::EventHandler {
 public:
  std::vector<Node> TakeDocuments() { return std::move(documents_); }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (mark.pos == last_start_) Refuse(mark, "a document cannot start with this character");
    last_start_ = mark.pos;
    anchors_.clear();
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (anchor != YAML::NullAnchor) Refuse(mark, "a value that starts with & needs quotes");
    Add(mark, {.line = mark.line + 1}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) Refuse(mark, "an alias cannot refer to a value that contains it");
    Charge(mark, found->second, open_.size());
    Add(mark, found->second, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    if (tag != "?" && tag != "!" && tag != "tag:yaml.org,2002:str") {
      Refuse(mark, "a value that starts with ! needs quotes");
    }
    if (FindInvalidUtf8(value) != std::string::npos || value.find('\0') != std::string::npos) {
      Refuse(mark, "this is not UTF-8 text");
    }
    Add(mark, {.shape = Node::Shape::kText, .line = mark.line + 1, .text = value}, anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    Open(mark, Node::Shape::kList, anchor);
  }
  void OnSequenceEnd() override { Close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    Open(mark, Node::Shape::kMap, anchor);
  }
  void OnMapEnd() override { Close(); }

 private:
  static constexpr size_t kMaxDepth = 32;

  struct OpenNode {
    Node node;
    YAML::Mark mark;
    YAML::anchor_t anchor;
    /// In a map: the last child has its key and awaits its value.
    bool has_key = false;
  };

  [[noreturn]] static void Refuse(const YAML::Mark& mark, const char* reason) {
    throw YAML::ParserException(mark, reason);
  }

  void Charge(const YAML::Mark& mark, const Node& node, size_t depth) {
    bytes_ += sizeof(Node) + node.key.size() + node.text.size();
    if (bytes_ > 8 * kMaxDocumentsBytes) Refuse(mark, "there are too many values");
    if (depth > kMaxDepth) Refuse(mark, "the values are nested too deeply");
    for (const Node& child : node.children) Charge(mark, child, depth + 1);
  }

  void Open(const YAML::Mark& mark, Node::Shape shape, YAML::anchor_t anchor) {
    open_.push_back({{.shape = shape, .line = mark.line + 1}, mark, anchor});
    Charge(mark, open_.back().node, open_.size());
  }

  void Close() {
    OpenNode done = std::move(open_.back());
    open_.pop_back();
    Add(done.mark, std::move(done.node), done.anchor);
  }

  void Add(const YAML::Mark& mark, Node node, YAML::anchor_t anchor) {
    if (node.children.empty() || anchor != YAML::NullAnchor) Charge(mark, node, open_.size());
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (open_.empty()) {
      if (node.shape == Node::Shape::kList) {
        std::ranges::move(node.children, std::back_inserter(documents_));
      } else if (node.shape != Node::Shape::kNull) {
        documents_.push_back(std::move(node));
      }
      return;
    }
    OpenNode& parent = open_.back();
    std::vector<Node>& siblings = parent.node.children;
    if (parent.node.shape == Node::Shape::kList) {
      siblings.push_back(std::move(node));
    } else if (std::exchange(parent.has_key, !parent.has_key)) {
      node.key = std::move(siblings.back().key);
      node.line = siblings.back().line;
      siblings.back() = std::move(node);
    } else {
      if (node.shape != Node::Shape::kText) Refuse(mark, "the name of a field must be text");
      siblings.push_back({.line = node.line, .key = std::move(node.text)});
    }
  }

  std::vector<Node> documents_;
  std::vector<OpenNode> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  size_t bytes_ = 0;
  int last_start_ = -1;
};

/// The UTF-16 unit that an escape such as \u00e9 at the start of `text` gives, or 0.
unsigned EscapedUnit(std::string_view text) {
  unsigned unit = 0;
  if (text.size() >= 6 && text.starts_with("\\u")) {
    std::from_chars(text.data() + 2, text.data() + 6, unit, 16);
  }
  return unit;
}

/// JSON is YAML, but for its way of escaping a character beyond U+FFFF as a surrogate pair.
std::string JoinSurrogates(std::string_view text) {
  const size_t start = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  if (start == std::string::npos || (text[start] != '{' && text[start] != '[')) {
    return std::string(text);
  }
  std::string joined;
  while (!text.empty()) {
    const unsigned high = EscapedUnit(text) - 0xD800;
    const unsigned low = high < 0x400 ? EscapedUnit(text.substr(6)) - 0xDC00 : 0x400;
    if (low < 0x400) {
      joined += fmt::format("\\U{:08X}", 0x10000 + (high << 10) + low);
      text.remove_prefix(12);
    } else {
      const size_t length = text.starts_with("\\\\") ? 2 : 1;
      joined += text.substr(0, length);
      text.remove_prefix(length);
    }
  }
  return joined;
}

/// A last line for `text`, in its encoding. Where a line break ends the input, yaml-cpp takes a
/// quote that is never closed to hold all the rest, secrets included.
std::string FinalComment(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.find('\0') == 1) return {'\n', '\0', '#', '\0'};
  if (text.starts_with("\xFE\xFF") || text.starts_with('\0')) return {'\0', '\n', '\0', '#'};
  return "\n#";
}

}  // namespace

const Node* Node::Find(std::string_view name) const {
  if (shape != Shape::kMap) return nullptr;
  const auto found = std::ranges::find(children, name, &Node::key);
  return found != children.end() ? &*found : nullptr;
}

std::vector<Node> ReadDocuments(const std::string& text, std::string_view origin) {
  if (text.size() > kMaxDocumentsBytes) {
    Fail(ErrorCode::kLimitExceeded, "{} is larger than {} MiB. Split it into several files.",
         origin.empty() ? "The resource" : origin, kMaxDocumentsBytes >> 20);
  }
  try {
    std::istringstream stream(JoinSurrogates(text) + FinalComment(text));
    YAML::Parser parser(stream);
    TreeBuilder builder;
    while (parser.HandleNextDocument(builder)) {
    }
    return builder.TakeDocuments();
  } catch (const YAML::Exception& error) {
    // Where yaml-cpp quotes its input, it does so after a colon.
    const std::string cause = error.msg.substr(0, error.msg.find(':'));
    if (origin.empty()) Fail(ErrorCode::kSyntaxError, "The resource cannot be read: {}.", cause);
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) {
      Fail(ErrorCode::kSyntaxError, "{} has a quote that is never closed.", origin);
    }
    Fail(ErrorCode::kSyntaxError,
         "{}, line {}, column {}: This is not valid YAML or JSON ({}). Indent with spaces, and put "
         "quotes around values with special characters.",
         origin, error.mark.line + 1, error.mark.column + 1, cause);
  }
}

}  // namespace tarn::service
