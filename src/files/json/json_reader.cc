#include <algorithm>
#include <optional>
#include <utility>

#include "files/format.h"
#include "files/json/json_columns.h"
#include "files/json/json_profile.h"
#include "files/json/json_wrapper.h"
#include "files/text/noted_stream.h"

namespace tarn::files {
namespace {

class JsonStream : public NotedStream {
 public:
  JsonStream(const InputFile& file, const std::vector<sql::Field>& columns,
             const std::vector<size_t>& wanted, const ReadOptions& options)
      : options_(options),
        json_(JsonOptions::From(options)),
        wrapper_(JsonWrapper::Find(file, options)),
        path_(wrapper_ ? wrapper_->Path(columns) : json_.records.value_or(JsonOptions::kTop)),
        records_(file, options, path_),
        columns_(columns, wanted, json_, records_.tree(),
                 [this](const JsonNode& date) { return DateOrderOf(date); }) {}

  std::shared_ptr<arrow::RecordBatch> Next() override {
    constexpr uint64_t kBatchBytes = 4 << 20;
    constexpr size_t kBatchValues = 1 << 20;
    const uint64_t end = records_.text().offset() + kBatchBytes;
    while (columns_.rows() == 0 ||
           (records_.text().offset() < end && columns_.values() < kBatchValues)) {
      const JsonNode* record = records_.Next();
      if (record == nullptr) break;
      columns_.Append(*record);
    }
    return columns_.rows() > 0 ? columns_.Finish() : nullptr;
  }

  std::vector<std::string> Notes() const override {
    std::vector<std::string> notes;
    const std::string encoding = records_.text().encoding();
    if (encoding != "UTF-8") notes.push_back(fmt::format("The encoding is {}.", encoding));
    if (wrapper_ && path_ != JsonOptions::kTop) notes.push_back(wrapper_->Note(path_));
    return notes;
  }

 private:
  /// Another date, anywhere in the file, may settle it.
  DateOrder DateOrderOf(const JsonNode& date) {
    if (!profile_) {
      ReadOptions silent = options_;
      silent.on_read = nullptr;
      JsonOptions json = json_;
      json.infers_types = json.infers_dates = true;
      JsonRecords again(records_.text().file(), silent, path_);
      profile_.emplace(std::move(json)).Add(again);
    }
    return profile_->DateOrderAt(records_.tree().PathTo(date));
  }

  ReadOptions options_;
  JsonOptions json_;
  std::optional<JsonWrapper> wrapper_;
  std::string path_;
  JsonRecords records_;
  JsonColumns columns_;
  std::optional<JsonProfile> profile_;
};

class JsonInference {
 public:
  explicit JsonInference(const ReadOptions& options)
      : options_(options), json_(JsonOptions::From(options)), profile_(json_) {}

  Inference Run(std::span<const InputFile> files) {
    // The files that leave no doubt go first, as they may show what the others are.
    std::vector<std::pair<const InputFile*, JsonWrapper>> doubtful;
    for (const InputFile& file : files) {
      if (std::optional<JsonWrapper> wrapper = JsonWrapper::Find(file, options_)) {
        doubtful.emplace_back(&file, std::move(*wrapper));
      } else {
        Add(file, json_.records.value_or(JsonOptions::kTop));
      }
    }
    const std::vector<sql::Field> certain = profile_.Columns().columns;
    std::vector<const JsonWrapper*> wrappers;
    for (const auto& [file, wrapper] : doubtful) {
      const std::string path = wrapper.Path(certain);
      Add(*file, path);
      if (path == JsonOptions::kTop) continue;
      AddNote(wrapper.Note(path));
      wrappers.push_back(&wrapper);
    }
    Inference inference = profile_.Columns();
    for (const JsonWrapper* wrapper : wrappers) {
      // Reading would take it for a record, as the root of a tree may be.
      if (wrapper->IsRecordOf(inference.columns)) wrapper->FailAsAmbiguous();
    }
    inference.notes.insert(inference.notes.begin(), notes_.begin(), notes_.end());
    return inference;
  }

 private:
  void Add(const InputFile& file, const std::string& path) {
    JsonRecords records(file, options_, path);
    JsonProfile profile(json_);
    profile.Add(records);
    profile_.Merge(std::move(profile), file.name);
    const std::string encoding = records.text().encoding();
    if (encoding != "UTF-8") AddNote(fmt::format("The encoding is {}.", encoding));
  }

  void AddNote(std::string note) {
    if (std::ranges::count(notes_, note) == 0) notes_.push_back(std::move(note));
  }

  const ReadOptions& options_;
  JsonOptions json_;
  JsonProfile profile_;
  std::vector<std::string> notes_;
};

class JsonFormatReader : public FormatReader {
 public:
  Inference Infer(std::span<const InputFile> files, const ReadOptions& options) const override {
    return JsonInference(options).Run(files);
  }

  std::unique_ptr<engine::BatchStream> Read(const InputFile& file,
                                            const std::vector<sql::Field>& columns,
                                            const std::vector<size_t>& wanted,
                                            const ReadOptions& options) const override {
    return std::make_unique<JsonStream>(file, columns, wanted, options);
  }
};

}  // namespace

const FormatReader& JsonReader() {
  static const JsonFormatReader reader;
  return reader;
}

}  // namespace tarn::files
