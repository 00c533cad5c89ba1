#include "cli/load_command.h"

#include <arrow/record_batch.h>
#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <poll.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <span>

#include "base/current_error.h"
#include "base/display.h"
#include "base/file_descriptor.h"
#include "cli/signals.h"
#include "cli/statement_runner.h"
#include "cli/system_error.h"
#include "engine/embedded/spill_folder.h"
#include "query/format/values.h"

namespace tarn::cli {
namespace {

/// Files are read more than once, which a pipe does not allow.
query::LoadFile SpoolPipe(int pipe, const std::string& name, const std::string& spill_folder) {
  constexpr int kWaitMillis = 100;
  const auto folder = std::make_shared<const engine::SpillFolder>(spill_folder);
  const std::string path = folder->path() + "/input";
  const FileDescriptor copy(::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  if (!copy) FailSystemCall("write to", path);
  std::string buffer(size_t{1} << 20, '\0');
  for (;;) {
    Interruption().ThrowIfCancelled();
    pollfd wanted{.fd = pipe, .events = POLLIN};
    if (::poll(&wanted, 1, kWaitMillis) <= 0) continue;
    const ssize_t count = ::read(pipe, buffer.data(), buffer.size());
    if (count == 0) return {path, name, folder};
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) FailSystemCall("read", name);
    if (!WriteAll(copy.get(), {buffer.data(), static_cast<size_t>(count)})) {
      FailSystemCall("write to", path);
    }
  }
}

std::vector<query::LoadFile> FilesToLoad(std::span<const std::string> names,
                                         const std::string& spill_folder) {
  namespace fs = std::filesystem;
  std::vector<query::LoadFile> files;
  std::set<fs::path> seen;
  for (const std::string& name : names) {
    if (name == "-") {
      files.push_back(SpoolPipe(STDIN_FILENO, "standard input", spill_folder));
      continue;
    }
    const FileDescriptor file(::open(name.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file && name.find("://") == std::string::npos) FailSystemCall("read", name);
    if (!file || fs::is_directory(name)) {
      Fail(ErrorCode::kInvalidArgument,
           "{} is not a file on this machine. For a folder or a bucket, use COPY INTO in tarn sql.",
           name);
    }
    if (!fs::is_regular_file(name)) {
      files.push_back(SpoolPipe(file.get(), name, spill_folder));
      continue;
    }
    const fs::path path = fs::canonical(name);
    if (!seen.insert(path).second) {
      Fail(ErrorCode::kInvalidArgument, "The file {} is given twice.", name);
    }
    files.push_back({path.string(), name});
  }
  return files;
}

/// The one row of `result`, as an object.
std::string OutcomeJson(query::Result& result) {
  const auto batch = result.rows->Next();
  std::string json;
  for (int i = 0; i < batch->num_columns(); ++i) {
    json += i == 0 ? '{' : ',';
    AppendJsonString(result.columns[i].name, json);
    json += ':';
    query::AppendJson(*batch->column(i), 0, result.columns[i].type, json);
  }
  return json + "}\n";
}

std::string OutcomeText(const nlohmann::json& outcome) {
  const auto text = [](const nlohmann::json& value) { return Printable(value.get<std::string>()); };
  const auto count = [&](const char* field, std::string_view one) {
    const int64_t number = outcome.at(field);
    return fmt::format("{} {}", number, number == 1 ? one : field);
  };
  const bool is_dry = outcome.at("dryRun");
  const bool created = outcome.at("created");
  std::string out;
  if (is_dry || created) {
    size_t width = 0;
    for (const auto& column : outcome.at("columns")) {
      width = std::max(width, DisplayWidth(text(column.at("name"))));
    }
    for (const auto& column : outcome.at("columns")) {
      const std::string name = text(column.at("name"));
      out += fmt::format("  {}{:{}}{}\n", name, "", width + 2 - DisplayWidth(name),
                         text(column.at("type")));
    }
  }
  for (const auto& note : outcome.at("notes")) out += fmt::format("Note: {}\n", text(note));
  return out + fmt::format("{} {} from {} into {}{}.\n", is_dry ? "Would load" : "Loaded",
                           count("rows", "row"), count("files", "file"),
                           created ? "the new table " : "", text(outcome.at("table")));
}

}  // namespace

int RunLoad(const Target& target, const LoadOptions& options, const SqlOptions& sql) {
  StatementRunner runner({.format = options.json ? Format::kJson : Format::kTable});
  Console& console = runner.console();
  try {
    const std::vector<std::string>& arguments = options.arguments;
    // As after `tarn load *.csv`, where a.csv would name the table csv in the database a.
    if (std::error_code ignored; arguments.back().find('.') != std::string::npos &&
                                 std::filesystem::is_regular_file(arguments.back(), ignored)) {
      Fail(ErrorCode::kInvalidArgument, "The last argument must be the table, and {} is a file.",
           arguments.back());
    }
    const auto session = OpenSqlSession(target, sql);
    CatchOneInterruptOrTermination();
    const query::LoadRequest request{
        .table = arguments.back(),
        .files =
            FilesToLoad(std::span(arguments).first(arguments.size() - 1), SpillFolderOf(target)),
        .options = options.file_options,
        .dry_run = options.dry_run};
    console.StartStatement();
    query::Result result =
        session->Load(request, {.cancellation = &Interruption(),
                                .on_progress = [&](double share) { console.ShowProgress(share); }});
    const std::string json = OutcomeJson(result);
    console.Print(options.json ? json : OutcomeText(nlohmann::json::parse(json)));
    return 0;
  } catch (const std::exception&) {
    runner.Report(CurrentError());
    return Interruption().cancelled() ? kInterruptedStatus : 1;
  }
}

}  // namespace tarn::cli
