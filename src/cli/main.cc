// The command line: which subcommands and options there are, and what each calls.

#include <CLI/CLI.hpp>

#include <iostream>

#include "base/byte_size.h"
#include "base/current_error.h"
#include "base/log.h"
#include "cli/environment.h"
#include "cli/format/access_report.h"
#include "cli/format/error_report.h"
#include "cli/identity_commands.h"
#include "cli/load_command.h"
#include "cli/resource_commands.h"
#include "cli/serve/serve_command.h"
#include "cli/signals.h"
#include "cli/sql_command.h"
#include "cli/system_error.h"

namespace tarn::cli {
namespace {

constexpr int kUsageStatus = 2;
constexpr int kMaxThreads = 1024;

struct Arguments {
  TargetFlags target;
  SqlOptions sql;
  LoadOptions load;
  ServeOptions serve;
  TokenOptions token;
  catalog::ImportOptions import;
  std::string into;
  std::string file;
  bool dry_run = false;
  std::string kind;
  std::optional<std::string> name;
  std::optional<std::string> user;
  std::string format = "text";
};

/// An unset variable in a script must not lead to a default.
std::string NotEmpty(const std::string& value) { return value.empty() ? "It is empty." : ""; }

void AddText(CLI::App& command, const char* flag, std::optional<std::string>& value,
             const char* type, const char* help) {
  command.add_option(flag, value, help)->type_name(type)->check(NotEmpty);
}

void AddStateOptions(CLI::App& command, TargetFlags& flags) {
  AddText(command, "--data-dir", flags.data_dir, "DIR",
          "The folder of Tarn's state [TARN_DATA_DIR, or ~/.local/share/tarn]");
  AddText(command, "--metastore", flags.metastore, "URL",
          "A postgresql:// URL to use in place of SQLite [TARN_METASTORE]");
}

void AddTargetOptions(CLI::App& command, TargetFlags& flags) {
  AddStateOptions(command, flags);
  AddText(command, "--server", flags.server, "URL",
          "Work through this server, with the token in TARN_TOKEN [TARN_SERVER]");
  AddText(command, "--ca-file", flags.ca_file, "FILE",
          "The authority that signed the server's certificate [TARN_CA_FILE, or the system's]");
}

void AddServeOptions(CLI::App& command, ServeOptions& options) {
  AddText(command, "--config", options.config, "FILE", "The configuration, in YAML");
  AddText(command, "--host", options.host, "HOST", "The address to listen on [127.0.0.1]");
  command
      .add_option("--http-port", options.http_port,
                  "For the API, Iceberg REST and Trino's protocol; 0 is any free [8080]")
      ->check(NotEmpty)
      ->check(CLI::Range(0, kMaxPort))
      ->option_text("PORT");
  AddText(command, "--flight-port", options.flight_port, "PORT", "For Flight SQL, or off [32010]");
  AddText(command, "--postgres-port", options.postgres_port, "PORT",
          "For PostgreSQL's protocol, or off [15432]");
  command.add_flag("--trust-loopback", options.trust_loopback,
                   "Let Trino's clients on this machine in without credentials");
  command.add_flag("--sign-in-link", options.sign_in_link,
                   "Print a link that signs the admin in to the console, once");
}

void AddNewTokenOptions(CLI::App& command, TokenOptions& options) {
  AddText(command, "--name", options.name, "NAME", "What to list and revoke it by [made up]");
  const auto set_lifetime = [&options](const std::string& text) {
    options.lifetime_seconds = ParseLifetime(text);
    if (options.lifetime_seconds) return;
    throw CLI::ValidationError("--expires-in", "Write it like 90s, 15m, 12h or 30d.");
  };
  command.add_option_function<std::string>("--expires-in", set_lifetime, "Such as 30d [never]")
      ->type_name("TIME");
}

void AddExplainOptions(CLI::App& command, Arguments& arguments) {
  AddText(command, "--user", arguments.user, "NAME", "Whose access [yours]");
  command.add_option("--format", arguments.format, "How to print it [text]")
      ->check(CLI::IsMember({"text", "json"}))
      ->option_text("text|json");
  command.add_option("TABLE", arguments.name, "Such as lakehouse.sales.orders")
      ->required()
      ->check(NotEmpty);
}

uint64_t ParseMemoryLimit(std::string_view text) {
  constexpr uint64_t kLeastBytes = 1 << 20;
  if (const auto bytes = ParseByteSize(text); bytes && *bytes >= kLeastBytes) return *bytes;
  throw CLI::ValidationError("--memory-limit", "Give at least 1MB, written like 512MB or 1.5GB.");
}

void AddEngineOptions(CLI::App& command, SqlOptions& options) {
  const auto set_limit = [&options](const std::string& size) {
    options.memory_limit = ParseMemoryLimit(size);
  };
  command
      .add_option_function<std::string>("--memory-limit", set_limit,
                                        "Spill to disk beyond this, such as 1.5GB [80% of memory]")
      ->type_name("SIZE");
  command.add_option("--threads", options.threads, "How many threads a query uses [one a core]")
      ->check(CLI::Range(1, kMaxThreads))
      ->option_text("N");
}

void AddSqlOptions(CLI::App& command, SqlOptions& options) {
  const auto add_input = [&](const char* flag, bool is_file, const char* help) {
    const auto add = [&options, is_file](const std::string& value) {
      options.inputs.push_back({value, is_file});
    };
    command.add_option_function<std::string>(flag, add, help)
        ->trigger_on_parse()
        ->type_name(is_file ? "FILE" : "SQL");
  };
  add_input("-e,--execute", false, "Run these statements; may be repeated");
  add_input("-f,--file", true, "Run the statements in this file; - is standard input");
  command.add_option("--dialect", options.dialect, "spark or trino [spark]")->type_name("NAME");
  const auto set_format = [&options](const std::string& name) {
    options.format = name == "csv" ? Format::kCsv : name == "json" ? Format::kJson : Format::kTable;
  };
  command.add_option_function<std::string>("--format", set_format, "How to print results [table]")
      ->check(CLI::IsMember({"table", "csv", "json"}))
      ->option_text("table|csv|json");
  command.add_flag("--continue-on-error", options.continue_on_error,
                   "Go on after a statement fails");
  AddEngineOptions(command, options);
}

void AddLoadOptions(CLI::App& command, LoadOptions& options) {
  command
      .add_option("FILES_AND_TABLE", options.arguments,
                  "The files, then the table; - is standard input")
      ->required()
      ->expected(2, -1)
      ->type_name("")
      ->check(NotEmpty);
  const auto add_option = [&options](const std::string& text) {
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw CLI::ValidationError("--option", "Write it like delimiter=';'.");
    }
    if (!options.file_options.emplace(text.substr(0, equals), text.substr(equals + 1)).second) {
      throw CLI::ValidationError("--option", text.substr(0, equals) + " is given twice.");
    }
  };
  command
      .add_option_function<std::string>(
          "-o,--option", add_option, "How to read the files, such as format=csv; may be repeated")
      ->trigger_on_parse()
      ->type_name("KEY=VALUE");
  command.add_flag("--dry-run", options.dry_run,
                   "Check the files and show the columns; store nothing");
  const auto set_format = [&options](const std::string& name) {
    options.json = name == "json";
    if (options.json || name == "text") return;
    throw CLI::ValidationError(
        "--format", "It is text or json. For that of the files, use --option format=" + name);
  };
  command
      .add_option_function<std::string>("--format", set_format, "How to print the outcome [text]")
      ->option_text("text|json");
}

void AddImportOptions(CLI::App& command, Arguments& arguments) {
  command.add_option("FROM", arguments.name, "The outside catalog")->required()->check(NotEmpty);
  command.add_option("INTO", arguments.into, "The managed catalog")->required()->check(NotEmpty);
  command.add_option("--database", arguments.import.databases, "Only this one; may be repeated")
      ->allow_extra_args(false)
      ->type_name("NAME")
      ->check(NotEmpty);
  command.add_flag("--update", arguments.import.update,
                   "Take over later commits to tables that were imported before");
  command.add_flag("--dry-run", arguments.import.dry_run,
                   "Show what would be tried, and change nothing");
}

/// Refuses flags that would be ignored.
void CheckFlags(const Arguments& arguments, bool serves) {
  const TargetFlags& flags = arguments.target;
  const auto refuse = [](bool given, const char* flag, const char* reason) {
    if (given) throw CLI::ValidationError(flag, reason);
  };
  if (serves || !UsesServer(flags)) {
    refuse(flags.server && serves, "--server", "It is for clients; see --host and --http-port.");
    refuse(flags.server && flags.data_dir, "--data-dir", "It cannot be used with --server.");
    refuse(flags.server && flags.metastore, "--metastore", "It cannot be used with --server.");
    refuse(flags.ca_file.has_value(), "--ca-file", "It can be used only with --server.");
  } else {
    constexpr const char* kReason = "It cannot be used with a server, which has its own setting.";
    refuse(arguments.sql.memory_limit != 0, "--memory-limit", kReason);
    refuse(arguments.sql.threads != 0, "--threads", kReason);
  }
}

int Run(int argc, char** argv) {
  Arguments arguments;
  CLI::App app("Tarn: a self-hosted lakehouse of Apache Iceberg tables.", "tarn");
  app.set_version_flag("--version", "tarn " TARN_VERSION);
  app.require_subcommand(0, 1);
  AddTargetOptions(app, arguments.target);
  const auto add = [&](CLI::App& parent, const char* name, const char* help) {
    CLI::App* command = parent.add_subcommand(name, help);
    AddTargetOptions(*command, arguments.target);
    return command;
  };

  CLI::App* sql = add(app, "sql", "Run SQL from -e, -f or standard input, or open the shell");
  AddSqlOptions(*sql, arguments.sql);
  CLI::App* load = add(app, "load", "Load files into a new or existing table, in one commit");
  AddLoadOptions(*load, arguments.load);
  AddEngineOptions(*load, arguments.sql);
  CLI::App* serve = app.add_subcommand("serve", "Run the server");
  AddStateOptions(*serve, arguments.target);
  AddServeOptions(*serve, arguments.serve);

  CLI::App* apply = add(app, "apply", "Create or update the resources in a YAML or JSON file");
  apply->add_option("-f,--file", arguments.file, "The file; - is standard input")->required();
  apply->add_flag("--dry-run", arguments.dry_run, "Show the difference, and change nothing");
  CLI::App* get = add(app, "get", "Show the resources of a kind, or one of them");
  get->add_option("KIND", arguments.kind, "Such as catalog")->required()->check(NotEmpty);
  get->add_option("NAME", arguments.name)->check(NotEmpty);
  CLI::App* remove = add(app, "delete", "Delete a resource");
  remove->add_option("KIND", arguments.kind, "Such as catalog")->required()->check(NotEmpty);
  remove->add_option("NAME", arguments.name)->required()->check(NotEmpty);
  CLI::App* catalog = add(app, "catalog", "Work with a catalog")->require_subcommand(1);
  CLI::App* test = add(*catalog, "test", "Check that it and its storage can be reached");
  test->add_option("NAME", arguments.name)->required()->check(NotEmpty);
  CLI::App* adopt =
      add(*catalog, "import", "Register an outside catalog's tables in a managed one");
  AddImportOptions(*adopt, arguments);
  CLI::App* access = add(app, "access", "Look into access control")->require_subcommand(1);
  CLI::App* explain = add(*access, "explain", "Show what a user gets of a table, and why");
  AddExplainOptions(*explain, arguments);

  CLI::App* token = add(app, "token", "Work with access tokens")->require_subcommand(1);
  CLI::App* create = add(*token, "create", "Make a token, and print it");
  CLI::App* list = add(*token, "list", "Show the names and times of a user's tokens");
  CLI::App* revoke = add(*token, "revoke", "End a token at once");
  for (CLI::App* command : {create, list, revoke}) {
    AddText(*command, "--user", arguments.token.user, "NAME", "Whose it is [yours]");
  }
  AddNewTokenOptions(*create, arguments.token);
  revoke->add_option("NAME", arguments.token.name, "As listed")->required()->check(NotEmpty);
  CLI::App* user = add(app, "user", "Work with a user")->require_subcommand(1);
  CLI::App* password = add(*user, "password", "Set a password, from a prompt or standard input");
  password->add_option("NAME", arguments.name)->required()->check(NotEmpty);
  // The parser's own message would repeat a password that was given as an argument.
  password->allow_extras();

  try {
    app.parse(argc, argv);
    CheckFlags(arguments, serve->parsed());
    if (password->remaining_size() > 0) {
      throw CLI::ValidationError("Give only the name. The password is asked for, or is piped in.");
    }
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageStatus;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return kUsageStatus;
  }
  if (*serve) {
    arguments.serve.data_dir = arguments.target.data_dir;
    arguments.serve.metastore = arguments.target.metastore;
    arguments.serve.default_data_dir = DefaultDataDir;
    return RunServe(arguments.serve);
  }
  // Such as that the audit could not be written.
  SetLogLevel(LogLevel::kError);
  if (*sql) return RunSql(ChooseTarget(arguments.target), std::move(arguments.sql));
  if (*load) return RunLoad(ChooseTarget(arguments.target), arguments.load, arguments.sql);

  const auto target = std::visit([](const auto& on) { return OpenAdministration(on); },
                                 ChooseTarget(arguments.target));
  if (*apply) ApplyResources(*target, arguments.file, arguments.dry_run, std::cout);
  if (*get) std::cout << target->Get(arguments.kind, arguments.name);
  if (*remove) DeleteResource(*target, arguments.kind, *arguments.name, std::cout);
  if (*explain) {
    const std::string json = target->ExplainAccess(arguments.user, *arguments.name);
    std::cout << (arguments.format == "json" ? json + "\n" : AccessReport(json));
  }
  if (*create) CreateToken(*target, arguments.token, std::cout);
  if (*list) ListTokens(*target, arguments.token, std::cout);
  if (*revoke) RevokeToken(*target, arguments.token, std::cout);
  if (*password) ChangePassword(*target, *arguments.name, std::cout);
  if (*adopt) {
    return ImportCatalog(*target, *arguments.name, arguments.into, arguments.import, std::cout) ? 0
                                                                                                : 1;
  }
  return *test && !TestCatalog(*target, *arguments.name, std::cout) ? 1 : 0;
}

}  // namespace
}  // namespace tarn::cli

int main(int argc, char** argv) {
  tarn::cli::PrepareProcess();
  try {
    const int status = tarn::cli::Run(argc, argv);
    if (!std::cout.flush()) tarn::cli::FailSystemCall("write to", "standard output");
    return status;
  } catch (const std::exception&) {
    std::cerr << tarn::cli::ErrorText(tarn::CurrentError());
    return 1;
  }
}
