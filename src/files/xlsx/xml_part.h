#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <string_view>

#include "files/format.h"
#include "files/text/zip_archive.h"

struct XML_ParserStruct;

namespace tarn::files {

/// The zip archive of a workbook. For one thread at a time.
class Package {
 public:
  /// Says what the file is instead, if it is of another kind.
  Package(const InputFile& file, const ReadOptions& options);

  const std::string& name() const { return name_; }
  bool Has(const std::string& path) const { return Find(path) != nullptr; }
  /// Fails if it is missing, or once it has unpacked to far more than a real one would.
  std::unique_ptr<ByteStream> Open(const std::string& path) const;

 private:
  class BoundedPart;

  std::unique_ptr<ByteStream> Find(std::string path) const;

  std::string name_;
  uint64_t most_part_bytes_;
  const Cancellation* cancellation_;
  ZipArchive archive_;
};

/// An element's start. Names have no prefix.
struct XmlTag {
  /// Empty if there is no such attribute.
  std::string_view operator[](std::string_view attribute) const;

  std::string_view name;
  const char** attributes = nullptr;
};

/// Streams one XML file of a package to the methods that a subclass overrides, which may throw.
class XmlPart {
 public:
  XmlPart(const Package& package, const std::string& path);
  XmlPart(const XmlPart&) = delete;
  XmlPart& operator=(const XmlPart&) = delete;
  virtual ~XmlPart();

  /// Goes on until `Pause` is called. False at the end.
  bool Parse();

 protected:
  void Pause();
  /// Until the current element ends, its text is appended to `text`.
  void Capture(std::string& text) { captured_ = &text; }
  [[noreturn]] void FailAsDamaged(std::string_view problem) const;

 private:
  virtual void Start(const XmlTag& tag) = 0;
  virtual void End(std::string_view /*name*/) {}

  template <typename Step>
  static void Guarded(void* self, const Step& step);
  void Text(std::string_view text);

  std::string file_name_;
  std::string path_;
  std::unique_ptr<ByteStream> bytes_;
  XML_ParserStruct* parser_;
  std::exception_ptr failure_;
  std::string* captured_ = nullptr;
  size_t depth_ = 0;
  /// Since the last tag. expat holds an unfinished one in memory.
  size_t untagged_bytes_ = 0;
  bool paused_ = false;
  bool ended_ = false;
};

/// Replaces each _x000D_ and the like, by which a workbook writes what XML cannot hold.
void UnescapeCellText(std::string& text);

}  // namespace tarn::files
