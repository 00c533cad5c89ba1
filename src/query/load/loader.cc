#include "query/load/loader.h"

#include <arrow/array/array_base.h>
#include <arrow/record_batch.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <optional>
#include <utility>

#include "base/text.h"
#include "files/sources.h"
#include "query/load/file_rows.h"
#include "query/write_rows.h"

namespace tarn::query {
namespace {

/// `error`, which calls `file` by its name, and not by where a copy of it lies.
Error AboutFile(const Error& error, const files::InputFile& file) {
  std::string message = error.what();
  const std::string& location = file.object.location;
  if (const size_t at = message.find(location);
      at != std::string::npos && !file.name.ends_with(location)) {
    message.replace(at, location.size(), file.name);
  }
  return {error.code(), message};
}

class Loader {
 public:
  Loader(const Context& context, LoadTarget& target, LoadInput input)
      : context_(context), target_(target), input_(std::move(input)) {
    input_.options.on_read = [this](size_t bytes) { bytes_read_ += bytes; };
    const uint64_t passes = target.is_new() && !IsTypedFormat(input_.format) ? 2 : 1;
    for (const files::InputFile& file : input_.files) bytes_to_read_ += passes * file.object.size;
  }

  LoadedRows Run(bool dry_run) {
    try {
      Prepare();
      if (!dry_run) writer_.emplace(target_.table(), WriteOptionsOf(context_));
      for (const files::ListedFile& file : input_.files) Load(file);
    } catch (Error& error) {
      for (const files::InputFile& file : input_.files) error = AboutFile(error, file);
      throw;
    }
    if (!target_.is_new()) {
      NoteNotations(dry_run);
      NoteEmptyColumns();
    }
    return std::move(loaded_);
  }

  std::vector<iceberg::DataFile> Finish() {
    if (!writer_) return {};
    return context_.Writing([&] { return writer_->Finish(); });
  }

 private:
  void Prepare() {
    if (target_.is_new()) {
      files::Inference inference = Infer(input_.files);
      if (inference.columns.empty()) {
        Fail(ErrorCode::kInvalidArgument, "{} has no columns to make a table of.",
             input_.files.at(0).name);
      }
      inferred_ = std::move(inference.columns);
      loaded_.notes = std::move(inference.notes);
      target_.Stage(inferred_);
    }
    has_values_.resize(target_.table().metadata().schema().fields.size());
  }

  /// On another thread, as progress is told on this one.
  files::Inference Infer(std::span<const files::ListedFile> listed) {
    auto inference = std::async(std::launch::async, [&] {
      return files::InferColumns(input_.format, listed, input_.options);
    });
    while (inference.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
      ShowProgress();
    }
    return inference.get();
  }

  /// Text is parsed straight into the table's types.
  std::vector<sql::Field> ColumnsToRead(const files::ListedFile& file) {
    if (target_.is_new()) return inferred_;
    if (target_.HasWriteDefaults()) target_.RefuseWriteDefaults(Infer({&file, 1}).columns);
    if (!IsTypedFormat(input_.format)) return target_.columns();
    const files::InputFile& plain = file;
    return files::ReaderFor(input_.format).Infer({&plain, 1}, input_.options).columns;
  }

  void Load(const files::ListedFile& file) {
    try {
      const auto take = [this](const arrow::RecordBatch& batch) { Take(batch); };
      for (std::string& note :
           ReadFileRows(context_, target_, input_, file, ColumnsToRead(file), take)) {
        AddNote(std::move(note));
      }
    } catch (const Error& error) {
      // The writer holds rows back, so its failure may be about an earlier file.
      if (is_writing_ || error.code() == ErrorCode::kCancelled ||
          std::string_view(AboutFile(error, file).what()).find(file.name) != std::string::npos) {
        throw;
      }
      Fail(error.code(), "{}: {}", file.name, error.what());
    }
  }

  void Take(const arrow::RecordBatch& batch) {
    const std::vector<iceberg::Field>& fields = target_.table().metadata().schema().fields;
    for (int i = 0; i < batch.num_columns(); ++i) {
      const int64_t nulls = batch.column(i)->null_count();
      if (nulls < batch.num_rows()) has_values_[i] = true;
      if (nulls > 0 && fields[i].required) {
        Fail(ErrorCode::kNullInRequiredColumn, "The column {} is NOT NULL, but a row has no value.",
             fields[i].name);
      }
    }
    is_writing_ = true;
    if (writer_) context_.Writing([&] { writer_->Write(batch); });
    is_writing_ = false;
    loaded_.count += batch.num_rows();
    ShowProgress();
  }

  void AddNote(std::string note) {
    if (std::ranges::count(loaded_.notes, note) == 0) loaded_.notes.push_back(std::move(note));
  }

  /// How numbers and dates are written. That takes another pass over the files.
  void NoteNotations(bool dry_run) {
    constexpr uint64_t kMostBytes = 16 << 20;
    if (IsTypedFormat(input_.format) || (!dry_run && bytes_to_read_ > kMostBytes)) return;
    try {
      for (std::string& note : Infer(input_.files).notes) {
        // The others are about a table that would be made of the files.
        if (note.starts_with("Column ") && note.find(" is text") == std::string::npos) {
          AddNote(std::move(note));
        }
      }
    } catch (const Error& error) {
      // The table's types have settled what the files alone leave open.
      if (error.code() == ErrorCode::kCancelled) throw;
    }
  }

  void NoteEmptyColumns() {
    const std::vector<iceberg::Field>& fields = target_.table().metadata().schema().fields;
    std::vector<std::string> empty;
    for (size_t i = 0; i < fields.size() && loaded_.count > 0; ++i) {
      if (!has_values_[i] && FindColumn(target_.columns(), fields[i].name) != nullptr) {
        empty.push_back(fields[i].name);
      }
    }
    if (!empty.empty()) {
      loaded_.notes.push_back(fmt::format("No row has a value for {}.", Join(empty, ", ")));
    }
  }

  void ShowProgress() const {
    if (!context_.control.on_progress) return;
    context_.control.on_progress(
        std::min(1.0, static_cast<double>(bytes_read_) / static_cast<double>(bytes_to_read_)));
  }

  const Context& context_;
  LoadTarget& target_;
  LoadInput input_;
  std::atomic<uint64_t> bytes_read_ = 0;
  uint64_t bytes_to_read_ = 1;
  /// The files' columns, if the table is new.
  std::vector<sql::Field> inferred_;
  std::optional<iceberg::DataWriter> writer_;
  bool is_writing_ = false;
  /// For each column of the table.
  std::vector<bool> has_values_;
  LoadedRows loaded_;
};

}  // namespace

LoadedRows LoadRows(const Context& context, LoadTarget& target,
                    const std::vector<files::ListedFile>& listed,
                    const files::FormatOptions& options, bool dry_run) {
  Loader loader(context, target, PrepareInput(context, listed, options));
  LoadedRows loaded = loader.Run(dry_run);
  for (const files::InputFile& file : listed) {
    const std::optional<storage::ObjectInfo> now = file.store->Stat(file.object.location);
    if (!now || now->size != file.object.size || now->etag != file.object.etag) {
      Fail(ErrorCode::kConflict, "{} changed while it was read. Nothing was loaded.", file.name);
    }
  }
  loaded.files = loader.Finish();
  return loaded;
}

}  // namespace tarn::query
