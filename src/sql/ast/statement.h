#pragma once

// Statements as they were written, in any dialect.

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sql/ast/alter.h"
#include "sql/ast/query.h"

namespace tarn::sql::ast {

struct CreateDatabase {
  Name name;
  bool if_not_exists = false;
  Properties properties;  ///< COMMENT is the property "comment".
};

struct DropDatabase {
  Name name;
  bool if_exists = false;
  bool cascade = false;
};

struct AlterDatabase {
  Name name;
  ChangeProperties change;
};

/// What CREATE TABLE says of how the table is stored.
struct TableStorage {
  enum class Kind { kUnsaid, kIceberg, kHive };

  Kind kind = Kind::kUnsaid;
  /// In lower case, such as "parquet". May be empty, and is with `kIceberg`.
  std::string format;
  /// Spark's OPTIONS, or Trino's properties such as `csv_separator`. Keys are in lower case.
  Properties options;
  /// Trino's property of that name.
  std::vector<std::string> partitioned_by;
};

/// Has either `columns` or `query`. With neither, the files at `location` give the columns.
struct CreateTable {
  Name name;
  CreateMode mode = CreateMode::kCreate;
  std::vector<Field> columns;
  std::vector<TransformTerm> partitioning;
  std::vector<SortTerm> write_order;
  Properties properties;  ///< Under Iceberg's names. COMMENT is the property "comment".
  /// Empty for the catalog's choice.
  std::string location;
  QueryPtr query;
  TableStorage storage;
};

/// All its changes are one commit.
struct AlterTable {
  Name name;
  bool if_exists = false;
  std::vector<TableChange> changes;
};

struct DropTable {
  Name name;
  bool if_exists = false;
  bool purge = false;
};

struct ViewColumn {
  std::string name;
  std::string comment;
};

struct CreateView {
  Name name;
  CreateMode mode = CreateMode::kCreate;
  bool temporary = false;
  /// Empty if the query names the columns.
  std::vector<ViewColumn> columns;
  Properties properties;  ///< COMMENT is the property "comment".
  QueryPtr query;
  /// The query as it was written.
  std::string text;
};

struct DropView {
  Name name;
  bool if_exists = false;
};

/// ALTER TABLE or ALTER VIEW … RENAME TO.
struct Rename {
  Name name;
  bool is_view = false;
  bool if_exists = false;
  Name new_name;
};

/// `day = DATE '2024-01-31'` in an INSERT's PARTITION clause.
struct PartitionValue {
  Name column;
  /// Null if the query gives it.
  ExprPtr value;
};

struct Insert {
  Name table;
  bool overwrite = false;
  std::vector<PartitionValue> partition;
  std::vector<Name> columns;
  bool by_name = false;
  QueryPtr query;
};

struct Truncate {
  Name table;
};

/// `COPY INTO table FROM 'location'`
struct CopyInto {
  Name table;
  std::string location;
  /// In lower case. Empty if it is to be found out.
  std::string format;
  Properties format_options;
  Properties copy_options;
};

/// `COPY (query) TO 'location'`, or INSERT OVERWRITE DIRECTORY.
struct Export {
  /// `kDirectory` is Spark's statement, which overwrites, and takes any location for a folder.
  enum class Mode { kCreate, kAppend, kOverwrite, kDirectory };

  QueryPtr query;
  std::string location;
  Mode mode = Mode::kCreate;
  /// In lower case. Empty if the location's extension is to tell.
  std::string format;
  /// Keys are in lower case.
  Properties options;
  std::vector<std::string> partition_by;
};

struct Assignment {
  Name target;  ///< A column, or a field of one.
  ExprPtr value;
};

struct Update {
  Name table;
  std::string alias;
  std::vector<Assignment> assignments;
  ExprPtr where;
};

struct Delete {
  Name table;
  std::string alias;
  ExprPtr where;
};

struct MergeClause {
  enum class When { kMatched, kNotMatched, kNotMatchedBySource };
  enum class Action { kUpdate, kDelete, kInsert };

  Position position;
  When when = When::kMatched;
  ExprPtr condition;
  Action action = Action::kUpdate;
  /// `UPDATE SET *` or `INSERT *`.
  bool star = false;
  /// An INSERT's columns and values too. If it names no columns, the targets have no parts.
  std::vector<Assignment> assignments;
};

struct Merge {
  Name table;
  std::string alias;
  RelationPtr source;
  ExprPtr on;
  std::vector<MergeClause> clauses;
};

struct ProcedureArgument {
  /// In lower case. Empty if it is given by position.
  std::string name;
  ExprPtr value;
};

/// `CALL [catalog.]system.procedure(…)`
struct CallProcedure {
  Name name;
  std::vector<ProcedureArgument> arguments;
};

/// `SET key = value`, or `RESET SESSION key`.
struct SetOption {
  Position position;
  std::string key;
  std::string value;
  bool reset = false;
};

struct Use {
  /// A single name after a bare USE may be either.
  enum class Target { kAny, kCatalog, kDatabase };

  Target target = Target::kAny;
  Name name;
};

struct SetTimeZone {
  Position position;
  /// A region or an offset. Unset for LOCAL.
  std::optional<std::string> zone;
};

struct Show {
  enum class What {
    kCatalogs,
    kDatabases,
    kCurrentDatabase,
    kTables,
    kViews,
    kCreateTable,
    kCreateView,
    kColumns,
    kTableProperties,
    kFunctions,
    kSession
  };

  What what = What::kCatalogs;
  /// The catalog, database, table or view to look in. May have no parts.
  Name in;
  /// The pattern after LIKE, or the key of one table property. In Trino's patterns, a backslash
  /// escapes the next character.
  std::optional<std::string> pattern;
};

struct DescribeTable {
  Name name;
  bool extended = false;
};

struct DescribeDatabase {
  Name name;
};

struct DescribeQuery {
  QueryPtr query;
};

/// `PREPARE name FROM statement`
struct Prepare {
  Name name;
  /// The statement as it was written.
  std::string text;
};

/// `EXECUTE name USING …`, or EXECUTE IMMEDIATE.
struct Execute {
  /// Has no parts if `text` is set.
  Name name;
  ExprPtr text;
  /// One with an `Alias` is for the parameter of that name.
  std::vector<ExprPtr> arguments;
};

struct Deallocate {
  Name name;
};

/// DESCRIBE INPUT or DESCRIBE OUTPUT.
struct DescribePrepared {
  Name name;
  bool output = false;
};

/// START TRANSACTION and the statements that go with it.
struct TransactionControl {
  enum class Action { kStart, kSetModes, kCommit, kRollback, kSavepoint, kRelease, kRollbackTo };
  enum class Isolation {
    kUnsaid,
    kReadUncommitted,
    kReadCommitted,
    kRepeatableRead,
    kSerializable
  };

  Action action = Action::kStart;
  Isolation isolation = Isolation::kUnsaid;
  std::optional<bool> read_only;
  std::string savepoint;
};

struct Statement;

struct Explain {
  std::shared_ptr<const Statement> statement;
};

struct Statement {
  std::variant<QueryPtr, CreateDatabase, AlterDatabase, DropDatabase, CreateTable, AlterTable,
               DropTable, CreateView, DropView, Rename, Insert, CopyInto, Export, Truncate, Update,
               Delete, Merge, CallProcedure, Use, SetTimeZone, SetOption, Show, DescribeTable,
               DescribeDatabase, DescribeQuery, Explain, Prepare, Execute, Deallocate,
               DescribePrepared, TransactionControl>
      node;
};

}  // namespace tarn::sql::ast
