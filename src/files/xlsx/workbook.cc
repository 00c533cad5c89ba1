#include "files/xlsx/workbook.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>
#include <utility>

namespace tarn::files {
namespace {

/// Excel's own limits are lower.
constexpr size_t kMostSheets = 10'000;
constexpr size_t kMostStyles = 200'000;
constexpr size_t kMostNameBytes = 1024;

bool IsXmlTrue(std::string_view text) { return text == "1" || text == "true"; }

}  // namespace

/// The parts that one part refers to.
class Workbook::Relationships : public XmlPart {
 public:
  struct Target {
    std::string id;
    /// The last word of its URI, which is the same in the strict and the transitional format.
    std::string type;
    std::string path;
  };

  /// `source` is empty for the package itself.
  Relationships(const Package& package, const std::filesystem::path& source)
      : XmlPart(package, source.parent_path() / "_rels" / (source.filename().string() + ".rels")),
        folder_(source.parent_path()) {
    Parse();
  }

  const Target* Find(std::string Target::* member, std::string_view value) const {
    const auto found = std::ranges::find(targets_, value, member);
    return found == targets_.end() ? nullptr : &*found;
  }

 private:
  void Start(const XmlTag& tag) override {
    if (tag.name != "Relationship" || tag["TargetMode"] == "External") return;
    const std::string_view type = tag["Type"];
    if (targets_.size() > 2 * kMostSheets ||
        type.size() + tag["Id"].size() + tag["Target"].size() > kMostNameBytes) {
      FailAsDamaged("it names too many parts, or too long a one");
    }
    targets_.push_back({std::string(tag["Id"]), std::string(type.substr(type.rfind('/') + 1)),
                        (folder_ / tag["Target"]).lexically_normal().relative_path()});
  }

  std::filesystem::path folder_;
  std::vector<Target> targets_;
};

class Workbook::MainPart : public XmlPart {
 public:
  MainPart(Workbook& book, const std::string& path, const Relationships& parts)
      : XmlPart(book.package_, path), book_(book), parts_(parts) {}

 private:
  void Start(const XmlTag& tag) override {
    if (tag.name == "workbookPr") book_.counts_from_1904_ |= IsXmlTrue(tag["date1904"]);
    if (tag.name == "calcPr") book_.awaits_calculation_ = IsXmlTrue(tag["fullCalcOnLoad"]);
    if (tag.name != "sheet") return;
    // Modules of old macros are listed as sheets without a part.
    if (tag["id"].empty() && tag["state"] == "veryHidden") return;
    const auto* part = parts_.Find(&Relationships::Target::id, tag["id"]);
    if (part == nullptr) FailAsDamaged("a sheet has no part");
    if (part->type != "worksheet") return;
    if (book_.sheets_.size() == kMostSheets || tag["name"].size() > kMostNameBytes) {
      FailAsDamaged("it has too many sheets, or too long a name for one");
    }
    Sheet sheet = {std::string(tag["name"]), part->path,
                   !tag["state"].empty() && tag["state"] != "visible"};
    UnescapeCellText(sheet.name);
    if (std::ranges::count(book_.sheets_, sheet.path, &Sheet::path) > 0) {
      FailAsDamaged("two sheets have one part");
    }
    book_.sheets_.push_back(std::move(sheet));
  }

  Workbook& book_;
  const Relationships& parts_;
};

class Workbook::StringsPart : public XmlPart {
 public:
  StringsPart(Workbook& book, const std::string& path)
      : XmlPart(book.package_, path), book_(book) {}

 private:
  void Start(const XmlTag& tag) override {
    if (tag.name == "rPh") in_pronunciation_ = true;
    if (tag.name == "t" && !in_pronunciation_) Capture(text_);
  }

  void End(std::string_view name) override {
    constexpr size_t kMostBytes = 240 << 20;
    if (name == "rPh") in_pronunciation_ = false;
    if (name != "si") return;
    UnescapeCellText(text_);
    if (book_.strings_.size() + text_.size() + 4 * book_.string_ends_.size() > kMostBytes) {
      Fail(ErrorCode::kLimitExceeded,
           "{} has more than {} MB of different texts. Save the sheet as CSV.",
           book_.package_.name(), kMostBytes >> 20);
    }
    book_.strings_ += text_;
    book_.string_ends_.push_back(static_cast<uint32_t>(book_.strings_.size()));
    text_.clear();
  }

  Workbook& book_;
  std::string text_;
  bool in_pronunciation_ = false;
};

class Workbook::StylesPart : public XmlPart {
 public:
  StylesPart(Workbook& book, const std::string& path) : XmlPart(book.package_, path), book_(book) {}

 private:
  void Start(const XmlTag& tag) override {
    if (tag.name == "numFmts" || tag.name == "cellXfs") list_ = tag.name;
    if (book_.styles_.size() + formats_.size() > kMostStyles) FailAsDamaged("too many styles");
    const uint32_t id = ParseIndex(tag["numFmtId"]).value_or(0);
    if (tag.name == "numFmt" && list_ == "numFmts") {
      constexpr size_t kMostCodeBytes = 255;
      formats_[id] = NumberFormat::Parse(tag["formatCode"].substr(0, kMostCodeBytes));
    } else if (tag.name == "xf" && list_ == "cellXfs") {
      const auto own = formats_.find(id);
      book_.styles_.push_back(own != formats_.end() ? own->second : NumberFormat::BuiltIn(id));
    }
  }

  void End(std::string_view name) override {
    if (name == list_) list_.clear();
  }

  Workbook& book_;
  /// Other lists have elements of the same names.
  std::string list_;
  std::map<uint32_t, NumberFormat> formats_;
};

Workbook::Workbook(const InputFile& file, const ReadOptions& options) : package_(file, options) {
  constexpr auto kType = &Relationships::Target::type;
  const Relationships top(package_, "");
  const auto* main = top.Find(kType, "officeDocument");
  if (main == nullptr || main->path.starts_with("word/") || main->path.starts_with("ppt/")) {
    Fail(ErrorCode::kInvalidArgument, "{} is not an xlsx workbook.", file.name);
  }
  const Relationships parts(package_, main->path);
  MainPart(*this, main->path, parts).Parse();
  if (const auto* styles = parts.Find(kType, "styles")) StylesPart(*this, styles->path).Parse();
  if (styles_.empty()) styles_.emplace_back();
  // Some writers name the part although they have no use for it.
  if (const auto* strings = parts.Find(kType, "sharedStrings");
      strings != nullptr && package_.Has(strings->path)) {
    StringsPart(*this, strings->path).Parse();
  }
}

std::optional<std::string_view> Workbook::SharedString(size_t index) const {
  if (index >= string_ends_.size()) return std::nullopt;
  const size_t start = index == 0 ? 0 : string_ends_[index - 1];
  return std::string_view(strings_).substr(start, string_ends_[index] - start);
}

const NumberFormat* Workbook::FormatOfStyle(size_t index) const {
  return index < styles_.size() ? &styles_[index] : nullptr;
}

std::optional<uint32_t> ParseIndex(std::string_view text) {
  uint32_t index = 0;
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, index);
  return error == std::errc() && stop == end ? std::optional(index) : std::nullopt;
}

}  // namespace tarn::files
