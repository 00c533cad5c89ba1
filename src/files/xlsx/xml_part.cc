#include "files/xlsx/xml_part.h"

#include <expat.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <new>
#include <utility>

#include "base/display.h"

namespace tarn::files {
namespace {

std::string_view WithoutXmlPrefix(std::string_view name) { return name.substr(name.find(':') + 1); }

const InputFile& RequireZip(const InputFile& file) {
  std::string start(std::min<uint64_t>(file.object.size, 4), '\0');
  if (!start.empty()) file.store->ReadRange(file.object.location, 0, start);
  if (start == "\xD0\xCF\x11\xE0") {
    Fail(ErrorCode::kNotSupported,
         "{} is an old .xls workbook, or one with a password. Save it as .xlsx without a password.",
         file.name);
  }
  if (!start.starts_with("PK")) {
    Fail(ErrorCode::kCorruptFile,
         "{} is not an xlsx workbook. If it is text, read it with the format csv.", file.name);
  }
  return file;  // NOLINT(bugprone-return-const-ref-from-parameter): used within the caller's call.
}

}  // namespace

class Package::BoundedPart : public ByteStream {
 public:
  BoundedPart(const Package& package, std::unique_ptr<ByteStream> bytes)
      : name_(package.name_),
        left_(package.most_part_bytes_),
        cancellation_(package.cancellation_),
        bytes_(std::move(bytes)) {}

  size_t Read(std::span<char> buffer) override {
    if (cancellation_) cancellation_->ThrowIfCancelled();
    const size_t size = bytes_->Read(buffer);
    if (size > left_) {
      Fail(ErrorCode::kLimitExceeded,
           "{} unpacks to more than {} times its size, as a zip bomb does.", name_, kMostGrowth);
    }
    left_ -= size;
    return size;
  }

  static constexpr uint64_t kMostGrowth = 200;

 private:
  std::string name_;
  uint64_t left_;
  const Cancellation* cancellation_;
  std::unique_ptr<ByteStream> bytes_;
};

Package::Package(const InputFile& file, const ReadOptions& options)
    : name_(file.name),
      most_part_bytes_(std::max<uint64_t>(32 << 20, file.object.size * BoundedPart::kMostGrowth)),
      cancellation_(options.cancellation),
      archive_(RequireZip(file), options) {
  if (Has("xl/workbook.bin") || Has("content.xml")) {
    Fail(ErrorCode::kNotSupported, "{} is {}, which is not supported. Save it as .xlsx.", name_,
         Has("content.xml") ? "an OpenDocument file" : "a binary .xlsb workbook");
  }
}

std::unique_ptr<ByteStream> Package::Find(std::string path) const {
  if (std::unique_ptr<ByteStream> bytes = archive_.Open(path)) return bytes;
  // As some programs on Windows write it.
  std::ranges::replace(path, '/', '\\');
  return archive_.Open(path);
}

std::unique_ptr<ByteStream> Package::Open(const std::string& path) const {
  std::unique_ptr<ByteStream> bytes = Find(path);
  if (!bytes) {
    Fail(ErrorCode::kCorruptFile, "{} is damaged, or is not an xlsx workbook: it lacks {}.", name_,
         Printable(path));
  }
  return std::make_unique<BoundedPart>(*this, std::move(bytes));
}

std::string_view XmlTag::operator[](std::string_view attribute) const {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (WithoutXmlPrefix(pair[0]) == attribute && !std::string_view(pair[0]).starts_with("xmlns")) {
      return pair[1];
    }
  }
  return {};
}

/// No exception may pass through expat.
template <typename Step>
void XmlPart::Guarded(void* self, const Step& step) {
  XmlPart& part = *static_cast<XmlPart*>(self);
  if (part.failure_) return;
  try {
    step(part);
  } catch (...) {
    part.failure_ = std::current_exception();
    XML_StopParser(part.parser_, XML_FALSE);
  }
}

XmlPart::XmlPart(const Package& package, const std::string& path)
    : file_name_(package.name()),
      path_(path),
      bytes_(package.Open(path)),
      parser_(XML_ParserCreate(nullptr)) {
  if (parser_ == nullptr) throw std::bad_alloc();
  XML_SetUserData(parser_, this);
  XML_SetElementHandler(
      parser_,
      [](void* self, const char* name, const char** attributes) {
        Guarded(self, [&](XmlPart& part) {
          constexpr size_t kMostDepth = 100;
          if (++part.depth_ > kMostDepth) part.FailAsDamaged("its elements nest too deeply");
          part.untagged_bytes_ = 0;
          part.Start({WithoutXmlPrefix(name), attributes});
        });
      },
      [](void* self, const char* name) {
        Guarded(self, [&](XmlPart& part) {
          --part.depth_;
          part.captured_ = nullptr;
          part.End(WithoutXmlPrefix(name));
        });
      });
  XML_SetCharacterDataHandler(parser_, [](void* self, const char* text, int size) {
    Guarded(self, [&](XmlPart& part) { part.Text({text, static_cast<size_t>(size)}); });
  });
  XML_SetStartDoctypeDeclHandler(
      parser_, [](void* self, const char*, const char*, const char*, int) {
        Guarded(self, [](XmlPart& part) { part.FailAsDamaged("no workbook has a DOCTYPE"); });
      });
}

XmlPart::~XmlPart() { XML_ParserFree(parser_); }

void XmlPart::Text(std::string_view text) {
  constexpr size_t kMostTextBytes = 1 << 20;
  if (captured_ == nullptr) return;
  if (captured_->size() + text.size() > kMostTextBytes) FailAsDamaged("a cell has over 1 MB");
  *captured_ += text;
}

void XmlPart::Pause() { XML_StopParser(parser_, XML_TRUE); }

bool XmlPart::Parse() {
  constexpr int kBlockBytes = 64 << 10;
  constexpr size_t kMostUntaggedBytes = 8 << 20;
  while (paused_ || !ended_) {
    XML_Status status = XML_STATUS_OK;
    if (paused_) {
      status = XML_ResumeParser(parser_);
    } else {
      auto* block = static_cast<char*>(XML_GetBuffer(parser_, kBlockBytes));
      if (block == nullptr) FailAsDamaged(XML_ErrorString(XML_GetErrorCode(parser_)));
      const size_t size = bytes_->Read({block, kBlockBytes});
      ended_ = size < kBlockBytes;
      untagged_bytes_ += size;
      if (untagged_bytes_ > kMostUntaggedBytes) FailAsDamaged("a tag or text has over 8 MB");
      status = XML_ParseBuffer(parser_, static_cast<int>(size), static_cast<int>(ended_));
    }
    if (failure_) std::rethrow_exception(failure_);
    if (status == XML_STATUS_ERROR) FailAsDamaged(XML_ErrorString(XML_GetErrorCode(parser_)));
    paused_ = status == XML_STATUS_SUSPENDED;
    if (paused_) return true;
  }
  return false;
}

void XmlPart::FailAsDamaged(std::string_view problem) const {
  Fail(ErrorCode::kCorruptFile, "{} is damaged in {}: {}.", file_name_, Printable(path_), problem);
}

void UnescapeCellText(std::string& text) {
  if (text.find("_x") == std::string::npos) return;
  constexpr size_t kEscapeBytes = 7;
  std::string plain;
  // A character may take two escapes.
  icu::UnicodeString units;
  for (std::string_view rest = text; !rest.empty();) {
    uint16_t unit = 0;
    if (rest.size() >= kEscapeBytes && rest.starts_with("_x") && rest[6] == '_' &&
        std::from_chars(&rest[2], &rest[6], unit, 16).ptr == &rest[6]) {
      units.append(static_cast<char16_t>(unit));
      rest.remove_prefix(kEscapeBytes);
      continue;
    }
    if (units.length() > 0) units.toUTF8String(plain);
    units.remove();
    plain += rest.front();
    rest.remove_prefix(1);
  }
  text = std::move(units.toUTF8String(plain));
}

}  // namespace tarn::files
