#include "cli/sql_command.h"

#include <unistd.h>

#include <filesystem>

#include "base/current_error.h"
#include "cli/environment.h"
#include "cli/format/error_report.h"
#include "cli/local/local_session.h"
#include "cli/remote/remote_session.h"
#include "cli/script.h"
#include "cli/shell/shell.h"
#include "cli/signals.h"
#include "cli/statement_runner.h"
#include "sql/dialect.h"

namespace tarn::cli {
namespace {

std::string SpillFolder(const service::PlatformOptions& local) { return local.data_dir + "/spill"; }

std::string SpillFolder(const ServerOptions& /*server*/) {
  return Environment("TMPDIR").value_or("/tmp");
}

std::string HistoryFile(const service::PlatformOptions& local) {
  return local.data_dir + "/history";
}

/// Empty if there is no place for it.
std::string HistoryFile(const ServerOptions& /*server*/) {
  const auto folder = UserFolder("XDG_STATE_HOME", ".local/state");
  std::error_code error;
  if (folder) std::filesystem::create_directories(*folder, error);
  return folder && !error ? *folder + "/history" : "";
}

std::unique_ptr<SqlSession> OpenSession(const service::PlatformOptions& local,
                                        const SqlOptions& options, const sql::Dialect& dialect) {
  return OpenLocalSession(local,
                          {.threads = options.threads,
                           .memory_limit = options.memory_limit,
                           .spill_folder = SpillFolder(local)},
                          dialect);
}

std::unique_ptr<SqlSession> OpenSession(const ServerOptions& server, const SqlOptions& /*options*/,
                                        const sql::Dialect& dialect) {
  return OpenRemoteSession(server, dialect);
}

void RunScripts(std::vector<Script>& scripts, SqlSession& session, StatementRunner& runner,
                bool continue_on_error) {
  CatchOneInterruptOrTermination();
  const auto must_stop = [&] {
    return !continue_on_error || Interruption().cancelled() || runner.console().broken();
  };
  for (Script& script : scripts) {
    try {
      while (const auto statement = script.Next()) {
        if (!runner.Run(session, *statement, script.name()) && must_stop()) return;
      }
    } catch (const Error& error) {
      runner.Report(error);
      if (must_stop()) return;
    }
  }
}

}  // namespace

std::string SpillFolderOf(const Target& target) {
  return std::visit([](const auto& on) { return SpillFolder(on); }, target);
}

std::unique_ptr<SqlSession> OpenSqlSession(const Target& target, const SqlOptions& options) {
  const sql::Dialect& dialect = sql::FindDialect(options.dialect);
  return std::visit([&](const auto& on) { return OpenSession(on, options, dialect); }, target);
}

int RunSql(const Target& target, SqlOptions options) {
  const bool is_shell = options.inputs.empty() && ::isatty(STDIN_FILENO) != 0;
  if (options.inputs.empty() && !is_shell) options.inputs.push_back({"-", true});
  StatementRunner runner(
      {.format = options.format, .spool_folder = SpillFolderOf(target), .timed = is_shell});
  try {
    const sql::Dialect& dialect = sql::FindDialect(options.dialect);
    // Every file is opened first, so that a misspelt name runs nothing.
    std::vector<Script> scripts;
    scripts.reserve(options.inputs.size());
    for (const auto& [value, is_file] : options.inputs) {
      scripts.push_back(is_file ? Script::FromFile(value, dialect)
                                : Script::FromText(value, dialect));
    }

    const auto session = OpenSqlSession(target, options);
    if (is_shell) {
      RunShell(*session, runner,
               std::visit([](const auto& on) { return HistoryFile(on); }, target));
    } else {
      RunScripts(scripts, *session, runner, options.continue_on_error);
    }
  } catch (const std::exception&) {
    runner.Report(CurrentError());
  }
  if (!runner.any_failed()) return 0;
  return Interruption().cancelled() && !is_shell ? kInterruptedStatus : 1;
}

}  // namespace tarn::cli
