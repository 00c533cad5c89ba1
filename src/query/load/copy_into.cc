// COPY INTO: loads the files of a location that the table has not loaded before.

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.h"
#include "iceberg/commit/amended_append.h"
#include "query/load/copied_files.h"
#include "query/load/loader.h"
#include "query/write_rows.h"
#include "query/writes.h"

namespace tarn::query {
namespace {

struct CopyOptions {
  explicit CopyOptions(const sql::ast::Properties& given) {
    for (const auto& [key, text] : given) {
      const std::string value = AsciiLower(text);
      if (SameName(key, "force")) {
        if (value != "true" && value != "false") Refuse(key, "true or false", text);
        force = value == "true";
      } else if (SameName(key, "changedFiles")) {
        if (value != "fail" && value != "skip" && value != "load") {
          Refuse(key, "fail, skip or load", text);
        }
        changed_files = value;
      } else {
        Fail(ErrorCode::kInvalidArgument,
             "There is no copy option {}. There are force and changedFiles.", key);
      }
    }
  }

  [[noreturn]] static void Refuse(std::string_view key, std::string_view choices,
                                  std::string_view value) {
    Fail(ErrorCode::kInvalidArgument, "The copy option {} is {}, not '{}'.", key, choices, value);
  }

  bool force = false;
  std::string changed_files = "fail";
};

bool IsToBeCopied(const files::InputFile& file, const CopiedFiles& copied,
                  const CopyOptions& options) {
  const CopiedFiles::State state = copied.StateOf(file.object);
  if (options.force || state == CopiedFiles::State::kNew) return true;
  if (state == CopiedFiles::State::kLoaded || options.changed_files == "skip") return false;
  if (options.changed_files == "load") return true;
  Fail(ErrorCode::kInvalidArgument,
       "{} has changed since it was loaded. Nothing was loaded now. To leave it out, add "
       "COPY_OPTIONS ('changedFiles' = 'skip'). With 'load', all its rows are added, and the "
       "earlier ones stay.",
       file.name);
}

files::FormatOptions FormatOptionsOf(const sql::ast::CopyInto& copy) {
  files::FormatOptions options = copy.format_options;
  if (!copy.format.empty() && !options.emplace("format", copy.format).second) {
    Fail(ErrorCode::kInvalidArgument, "The format is given twice.");
  }
  return options;
}

Result CopyOutcome(const LoadedRows& loaded, int64_t loaded_files, int64_t skipped_files) {
  using enum sql::TypeKind;
  Result result =
      MakeResult({{"num_inserted_rows", kBigInt},
                  {"num_loaded_files", kBigInt},
                  {"num_skipped_files", kBigInt},
                  {"notes", sql::DataType::Array(kString)}},
                 {{loaded.count, loaded_files, skipped_files,
                   engine::Parts{engine::Row(loaded.notes.begin(), loaded.notes.end())}}});
  result.affected_rows = loaded.count;
  return result;
}

/// Nothing if another statement came first, and created the table or loaded some of the files.
std::optional<Result> TryCopy(const Context& context, const sql::ast::CopyInto& copy,
                              bool is_first) {
  const CopyOptions options(copy.copy_options);
  LoadTarget target(context, copy.table);
  if (target.branch() != iceberg::kMainBranch) {
    Fail(ErrorCode::kNotSupported,
         "COPY INTO cannot load into a branch: a table has one record of the files it has loaded.");
  }
  std::vector<files::ListedFile> listed = files::FindFiles(
      context.catalogs.StoreFor(files::GlobRoot(copy.location), access::FileUse::kRead),
      copy.location, {.cancellation = context.control.cancellation});
  std::optional<CopiedFiles> seen;
  size_t skipped = 0;
  if (!target.is_new()) {
    const CopiedFiles& copied = seen.emplace(target.table().metadata());
    skipped = std::erase_if(
        listed, [&](const files::InputFile& file) { return !IsToBeCopied(file, copied, options); });
  }
  if (listed.empty()) return CopyOutcome({}, 0, static_cast<int64_t>(skipped));

  bool was_overtaken = false;
  const auto record = [&](const iceberg::Table& base, iceberg::TableMetadata& next) {
    CopiedFiles copied(base.metadata());
    was_overtaken = seen && !options.force && !std::ranges::all_of(listed, [&](const auto& file) {
                      return copied.AgreesWith(*seen, file.object);
                    });
    if (was_overtaken) Fail(ErrorCode::kConflict, "Another COPY INTO came first.");
    for (const files::InputFile& file : listed) copied.Add(file.object);
    copied.Store(next.properties);
  };
  try {
    LoadedRows loaded = LoadRows(context, target, listed, FormatOptionsOf(copy));
    context.Writing([&] {
      iceberg::AppendAmended(target.table(), std::move(loaded.files), iceberg::FileOrigin::kWritten,
                             record, CommitOptionsOf(context));
    });
    return CopyOutcome(loaded, std::ssize(listed), static_cast<int64_t>(skipped));
  } catch (const Error& error) {
    // A name that stays taken is that of a table which the user does not see.
    const bool was_created = is_first && !seen && error.code() == ErrorCode::kAlreadyExists;
    if (was_overtaken || was_created) return std::nullopt;
    throw;
  }
}

}  // namespace

Result Run(const Context& context, const sql::ast::CopyInto& copy) {
  constexpr int kAttempts = 5;
  return At(copy.table.position, [&] {
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      if (std::optional<Result> result = TryCopy(context, copy, attempt == 0))
        return *std::move(result);
    }
    Fail(ErrorCode::kConflict,
         "Other statements loaded the same files first {} times in a row. Nothing was changed. Run "
         "the statement again.",
         kAttempts);
  });
}

}  // namespace tarn::query
