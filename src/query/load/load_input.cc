#include "query/load/load_input.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "base/text.h"
#include "engine/embedded/spill_folder.h"
#include "files/text/byte_stream.h"
#include "files/text/zip_archive.h"
#include "storage/folder_store.h"

namespace tarn::query {
namespace {

using files::FileFormat;

struct FormatWord {
  std::string_view word;
  FileFormat format;
};

/// The first word for a format is its name. All serve as extensions too.
constexpr auto kFormatWords = std::to_array<FormatWord>({{"csv", FileFormat::kCsv},
                                                         {"tsv", FileFormat::kCsv},
                                                         {"json", FileFormat::kJson},
                                                         {"jsonl", FileFormat::kJson},
                                                         {"ndjson", FileFormat::kJson},
                                                         {"parquet", FileFormat::kParquet},
                                                         {"orc", FileFormat::kOrc},
                                                         {"xlsx", FileFormat::kXlsx}});

const FormatWord* FindFormatWord(std::string_view word) {
  const auto* found = std::ranges::find(kFormatWords, word, &FormatWord::word);
  return found == kFormatWords.end() ? nullptr : found;
}

const FormatWord* WordOfExtension(const std::string& file_name) {
  std::string name = AsciiLower(file_name);
  for (const std::string_view packing : {".gz", ".gzip", ".zst", ".zstd", ".bz2", ".lz4", ".zip"}) {
    if (name.ends_with(packing)) name.resize(name.size() - packing.size());
  }
  const size_t dot = name.rfind('.');
  return dot == std::string::npos ? nullptr : FindFormatWord(name.substr(dot + 1));
}

constexpr size_t kHeadBytes = 1024;

std::string StoredHead(const files::InputFile& file) {
  std::string head(std::min<uint64_t>(file.object.size, kHeadBytes), '\0');
  file.store->ReadRange(file.object.location, 0, head);
  return head;
}

/// Text may start with the same letters, as in "ORCID,name".
bool IsBinary(std::string_view head) {
  return std::ranges::any_of(
      head, [](unsigned char c) { return c < ' ' && c != '\t' && c != '\r' && c != '\n'; });
}

std::optional<FileFormat> ColumnarFormatOf(std::string_view head) {
  if (head.starts_with("PAR1") && IsBinary(head)) return FileFormat::kParquet;
  if (head.starts_with("ORC") && IsBinary(head)) return FileFormat::kOrc;
  return std::nullopt;
}

bool IsWorkbook(const files::InputFile& file, std::string_view head,
                const files::ReadOptions& options) {
  if (!head.starts_with("PK\x03\x04")) return false;
  return std::ranges::any_of(files::ZipArchive(file, options).Names(), [](const std::string& name) {
    // The second is OpenDocument's, which that reader explains.
    return AsciiLower(name) == "[content_types].xml" || name == "META-INF/manifest.xml";
  });
}

/// In any encoding. A header such as `[id],[name]` is not JSON.
bool LooksLikeJson(std::string head) {
  std::erase_if(head, [](unsigned char c) { return c <= ' ' || c > '~'; });
  return std::ranges::any_of(std::array{"{\"", "{}", "[{", "[[", "[]"},
                             [&](const char* start) { return head.starts_with(start); });
}

class InputPreparer {
 public:
  InputPreparer(const Context& context, const files::ReadOptions& options)
      : context_(context), options_(options) {}

  /// `given` may be null. May put an unpacked copy in the file's place.
  FileFormat Prepare(files::InputFile& file, const FormatWord* given) {
    if (given != nullptr &&
        (given->format == FileFormat::kCsv || given->format == FileFormat::kJson)) {
      return given->format;
    }
    const std::string stored = StoredHead(file);
    std::optional<FileFormat> proven = ColumnarFormatOf(stored);
    if (!proven && IsWorkbook(file, stored, options_)) proven = FileFormat::kXlsx;
    if (proven) return given != nullptr ? given->format : *proven;

    const auto bytes = files::OpenBytes(file, options_);
    std::string head(kHeadBytes, '\0');
    head.resize(bytes->Read(head));
    if (head != stored && (ColumnarFormatOf(head) || head.starts_with("PK\x03\x04"))) {
      const FileFormat format = ColumnarFormatOf(head).value_or(FileFormat::kXlsx);
      Unpack(file, std::move(head), *bytes);
      return given != nullptr ? given->format : format;
    }
    if (given == nullptr) given = WordOfExtension(file.name);
    if (given != nullptr) return given->format;
    // The container of old and of encrypted workbooks, which that reader explains.
    if (head.starts_with("\xD0\xCF\x11\xE0")) return FileFormat::kXlsx;
    if (head.starts_with("Obj\x01")) {
      Fail(ErrorCode::kNotSupported, "{} is an Avro file, which cannot be loaded.", file.name);
    }
    return LooksLikeJson(std::move(head)) ? FileFormat::kJson : FileFormat::kCsv;
  }

  const std::shared_ptr<const engine::SpillFolder>& folder() const { return folder_; }

 private:
  /// These formats are not read from start to end.
  void Unpack(files::InputFile& file, std::string piece, files::ByteStream& rest) {
    // What hardly compresses twice must not fill the disk.
    constexpr uint64_t kMostGrowth = 200;
    if (!folder_) {
      folder_ = std::make_shared<engine::SpillFolder>(context_.engine.resources().spill_folder);
    }
    const auto store = storage::OpenFolderStore();
    const std::string path = fmt::format("{}/{}", folder_->path(), ++count_);
    const auto copy = store->Create(path);
    while (!piece.empty()) {
      copy->Write(piece);
      if (copy->size() / kMostGrowth > file.object.size) {
        Fail(ErrorCode::kLimitExceeded,
             "{} unpacks to more than {} times its size. Unpack it yourself.", file.name,
             kMostGrowth);
      }
      piece.resize(size_t{1} << 20);
      piece.resize(rest.Read(piece));
    }
    copy->Finish();
    file.object = store->Stat(path).value_or(storage::ObjectInfo{path});
    file.store = store;
  }

  const Context& context_;
  const files::ReadOptions& options_;
  std::shared_ptr<const engine::SpillFolder> folder_;
  int count_ = 0;
};

std::string_view WordFor(FileFormat format) {
  return std::ranges::find(kFormatWords, format, &FormatWord::format)->word;
}

}  // namespace

LoadInput PrepareInput(const Context& context, std::vector<files::ListedFile> listed,
                       const files::FormatOptions& options) {
  LoadInput input{.options = {.detect = true,
                              .time_zone = context.environment.time_zone,
                              .cancellation = context.control.cancellation},
                  .files = std::move(listed)};
  files::FormatOptions lowered;
  for (const auto& [key, value] : options) {
    if (!lowered.emplace(AsciiLower(key), value).second) {
      Fail(ErrorCode::kInvalidArgument, "The option {} is given twice.", key);
    }
  }
  const FormatWord* given = nullptr;
  if (const auto named = lowered.extract("format")) {
    given = FindFormatWord(AsciiLower(named.mapped()));
    if (given == nullptr) {
      Fail(ErrorCode::kNotSupported,
           "The format {} is not supported. Use csv, tsv, json, jsonl, parquet, orc or xlsx.",
           named.mapped());
    }
    if (given->word == "tsv" && !lowered.contains("sep")) lowered.emplace("delimiter", "\t");
  }

  InputPreparer preparer(context, input.options);
  for (files::ListedFile& file : input.files) {
    const FileFormat format = preparer.Prepare(file, given);
    if (&file != input.files.data() && format != input.format) {
      Fail(ErrorCode::kInvalidArgument, "{} is {}, but {} is {}. Load one format at a time.",
           input.files[0].name, WordFor(input.format), file.name, WordFor(format));
    }
    input.format = format;
  }
  input.unpacked = preparer.folder();
  input.options.format = std::move(lowered);
  return input;
}

}  // namespace tarn::query
