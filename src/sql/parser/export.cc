// INSERT OVERWRITE DIRECTORY and COPY … TO, and the options of files.

#include "base/text.h"
#include "sql/parser/grammar.h"

namespace tarn::sql::parser {
namespace {

void SetFileOption(ast::Properties& options, Position position, std::string_view key,
                   std::string value) {
  if (!options.emplace(AsciiLower(key), std::move(value)).second) {
    Fail(ErrorCode::kSyntaxError, position, "The option '{}' is given twice.", key);
  }
}

/// Removes it. Empty if it is not there.
std::string TakeFileOption(ast::Properties& options, const std::string& key) {
  auto entry = options.extract(key);
  return entry ? std::move(entry.mapped()) : "";
}

/// A string, a number or a word, or nothing for true.
std::string ParseCopyValue(Cursor& in) {
  if (in.AtAny({",", ")"})) return "true";
  if (in.Peek().kind == TokenKind::kNumber) return std::string(in.Take().text);
  return in.Peek().is_name() ? AsciiLower(ParseIdentifier(in)) : ParseString(in);
}

void ParseCopyOptions(Cursor& in, ast::Export& copy) {
  using enum ast::Export::Mode;
  in.Expect("(");
  do {
    const Position position = in.position();
    const std::string key = AsciiLower(ParsePropertyKey(in));
    in.Accept("=");
    if (key == "partition_by") {
      if (!copy.partition_by.empty()) in.Expected("one PARTITION_BY");
      copy.partition_by =
          in.At("(") ? ParseBracketedList(in, ParseIdentifier) : std::vector{ParseIdentifier(in)};
    } else if (key == "overwrite" || key == "append") {
      const std::string value = AsciiLower(ParseCopyValue(in));
      if (copy.mode != kCreate || (value != "true" && value != "false")) {
        Fail(ErrorCode::kSyntaxError, position, "Give either OVERWRITE or APPEND, once.");
      }
      if (value == "true") copy.mode = key == "append" ? kAppend : kOverwrite;
    } else {
      SetFileOption(copy.options, position, key, ParseCopyValue(in));
    }
  } while (in.Accept(","));
  if (!in.Accept(")")) in.Expected("',' or ')'");
  copy.format = AsciiLower(TakeFileOption(copy.options, "format"));
}

}  // namespace

ast::Properties ParseFileOptions(Cursor& in) {
  const Position position = in.position();
  ast::Properties written;
  ParseProperties(in, written);
  ast::Properties options;
  for (auto& [key, value] : written) SetFileOption(options, position, key, std::move(value));
  return options;
}

bool AtInsertDirectory(const Cursor& in) {
  return in.AtAny({"OVERWRITE LOCAL DIRECTORY", "OVERWRITE DIRECTORY USING"}) ||
         (in.At("OVERWRITE DIRECTORY") && in.Peek(2).kind == TokenKind::kString);
}

ast::Export ParseInsertDirectory(Cursor& in, std::vector<ast::Cte> with) {
  const Position position = in.position();
  if (in.At("OVERWRITE LOCAL")) {
    Fail(ErrorCode::kNotSupported, position,
         "LOCAL is not supported. Without it, a plain path is one on the server.");
  }
  in.Expect("OVERWRITE DIRECTORY");
  ast::Export insert{.mode = ast::Export::Mode::kDirectory};
  if (!in.At("USING")) insert.location = ParseLocation(in);
  if (!in.Accept("USING")) {
    Fail(ErrorCode::kNotSupported, in.position(),
         "Name the format with USING parquet, orc, csv or json. Hive's ROW FORMAT and STORED AS "
         "are not supported here.");
  }
  insert.format = AsciiLower(ParseIdentifier(in));
  if (in.Accept("OPTIONS")) insert.options = ParseFileOptions(in);
  const std::string path = TakeFileOption(insert.options, "path");
  if (path.empty() == insert.location.empty()) {
    Fail(ErrorCode::kSyntaxError, position,
         "Give the location once: after DIRECTORY, or as the option path.");
  }
  insert.location += path;
  insert.query = ParseQuery(in);
  if (!with.empty()) {
    insert.query =
        std::make_shared<ast::Query>(insert.query->position, std::move(with), insert.query);
  }
  return insert;
}

ast::Export ParseCopyTo(Cursor& in) {
  ast::Export copy;
  if (in.At("(")) {
    copy.query = ParseBracketedQuery(in);
  } else {
    const ast::Name name = ParseTableName(in);
    copy.query =
        SelectAllFrom(std::make_shared<ast::Relation>(name.position, ast::TableName{name}));
  }
  if (in.At("FROM")) {
    Fail(ErrorCode::kSyntaxError, in.position(), "To load files, write COPY INTO table FROM.");
  }
  in.Expect("TO");
  copy.location = ParseLocation(in);
  if (in.Accept("WITH") || in.At("(")) ParseCopyOptions(in, copy);
  return copy;
}

}  // namespace tarn::sql::parser
