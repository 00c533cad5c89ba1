#include "files/write/text_encoding.h"

#include <arrow/io/compressed.h>
#include <arrow/record_batch.h>
#include <arrow/util/compression.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.h"
#include "files/arrow_io.h"

namespace tarn::files {
namespace {

class LineEncoder final : public Encoder {
 public:
  LineEncoder(storage::ObjectWriter& object, arrow::Compression::type compression,
              std::string heading, RowSpeller spell)
      : codec_(Must(arrow::util::Codec::Create(compression))),
        output_(ToArrowOutput(object)),
        text_(std::move(heading)),
        spell_(std::move(spell)) {
    if (codec_) output_ = Must(arrow::io::CompressedOutputStream::Make(codec_.get(), output_));
  }

  void Write(const arrow::RecordBatch& batch) override {
    constexpr size_t kEnoughText = size_t{256} << 10;
    const arrow::ArrayVector& columns = batch.columns();
    for (int64_t row = 0; row < batch.num_rows(); ++row) {
      spell_(columns, row, text_);
      text_ += '\n';
      if (text_.size() >= kEnoughText) Flush();
    }
  }

  void Close() override {
    Flush();
    Must(output_->Close());
  }

 private:
  void Flush() {
    Must(output_->Write(text_));
    text_.clear();
  }

  /// Null without compression.
  const std::unique_ptr<arrow::util::Codec> codec_;
  std::shared_ptr<arrow::io::OutputStream> output_;
  std::string text_;
  const RowSpeller spell_;
};

bool IsCommonTextOption(const std::string& key, const std::string& value) {
  if (key == "encoding" || key == "charset") {
    return AsciiLower(value) == "utf-8" || AsciiLower(value) == "utf8";
  }
  // Instants are written with their zone, whatever a reader takes for those without.
  return key == "compression" || key == "mode" || key == "timezone";
}

}  // namespace

Encoding TextEncoding(std::string_view extension, const FormatOptions& options,
                      std::initializer_list<std::string_view> followed, std::string heading,
                      RowSpeller spell) {
  for (const auto& [key, value] : options) {
    if (IsCommonTextOption(key, value) || std::ranges::count(followed, key) > 0) continue;
    Fail(ErrorCode::kInvalidArgument, "{} files cannot be written with the option {} = '{}'.",
         AsciiUpper(extension), key, value);
  }
  static const std::map<std::string, std::pair<arrow::Compression::type, std::string>> kCodecs = {
      {"none", {arrow::Compression::UNCOMPRESSED, ""}},
      {"gzip", {arrow::Compression::GZIP, ".gz"}},
      {"bzip2", {arrow::Compression::BZ2, ".bz2"}},
      {"zstd", {arrow::Compression::ZSTD, ".zst"}}};
  const auto& codec = kCodecs.at(ChooseCompression(options, {"none", "gzip", "bzip2", "zstd"}));
  return {fmt::format(".{}{}", extension, codec.second),
          [compression = codec.first, heading = std::move(heading),
           spell = std::move(spell)](storage::ObjectWriter& object) {
            return std::make_unique<LineEncoder>(object, compression, heading, spell);
          }};
}

}  // namespace tarn::files
