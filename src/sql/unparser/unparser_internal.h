#pragma once

#include <fmt/format.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sql/ast/statement.h"
#include "sql/dialect.h"

namespace tarn::sql::unparser {

inline std::string If(bool holds, std::string_view text) { return std::string(holds ? text : ""); }

/// What `spell` makes of each item, with `separator` between them.
template <typename Items, typename Spell>
std::string Each(const Items& items, const Spell& spell, std::string_view separator = ", ") {
  std::string text;
  std::string_view before;
  for (const auto& item : items) {
    text += before;
    text += spell(item);
    before = separator;
  }
  return text;
}

/// `Text` spells each kind of node. A node without an overload does not compile.
class Unparser {
 public:
  explicit Unparser(const Dialect& dialect) : dialect_(dialect) {}

  std::string Text(const ast::Statement& statement) const;

 private:
  bool is_trino() const { return dialect_.syntax == Syntax::kTrino; }

  template <typename T>
  std::string Text(const std::shared_ptr<const T>& node) const {
    return Text(*node);
  }
  template <typename T>
  std::string Text(const std::optional<T>& node) const {
    return Text(*node);
  }
  template <typename T>
  std::string Text(const std::vector<T>& nodes) const {
    return Each(nodes, [&](const T& node) { return Text(node); });
  }
  template <typename... Nodes>
  std::string Text(const std::variant<Nodes...>& any) const {
    return std::visit([&](const auto& node) { return Text(node); }, any);
  }
  /// `part` between the words, or nothing if it is null, unset or empty.
  template <typename T>
  std::string Clause(std::string_view before, const T& part, std::string_view after = "") const {
    if constexpr (requires { part.empty(); }) {
      if (part.empty()) return "";
    } else if (!part) {
      return "";
    }
    return fmt::format("{}{}{}", before, Text(part), after);
  }

  // literals.cc

  /// A bare string is one part of a name.
  std::string Text(const std::string& name) const;
  std::string Dotted(const std::vector<std::string>& parts) const;
  std::string Text(const ast::Name& name) const;
  std::string String(std::string_view text) const;
  std::string Comment(const std::string& comment) const;
  std::string Text(const ast::Literal& literal) const;
  std::string Text(const ast::TypedString& typed) const;
  std::string Text(const DataType& type) const;
  /// What follows a field's name.
  std::string Definition(const Field& field) const;
  std::string Text(const Field& field) const;

  // expressions.cc

  std::string Text(const ast::Expr& expr) const;
  /// In brackets, which are a subquery's own if it has them.
  std::string Bracketed(const ast::ExprPtr& expr) const;
  /// In brackets if an operator beside it could take a part of it.
  std::string Operand(const ast::ExprPtr& expr) const;
  std::string Row(const std::vector<ast::ExprPtr>& fields) const;
  std::string Arguments(const ast::Call& call) const;
  std::string Text(const ast::ColumnName& column) const;
  std::string Text(const ast::Star& star) const;
  std::string Text(const ast::Parameter& parameter) const;
  std::string Text(const ast::NamedArgument& argument) const;
  std::string Text(const ast::FieldAccess& access) const;
  std::string Text(const ast::Alias& alias) const;
  std::string Text(const ast::Operator& op) const;
  std::string Text(const ast::SortKey& key) const;
  std::string Text(const ast::FrameBound& bound) const;
  std::string Text(const ast::Frame& frame) const;
  std::string Text(const ast::Window& window) const;
  std::string Text(const ast::Call& call) const;
  std::string Text(const ast::Cast& cast) const;
  std::string Text(const ast::Case& node) const;
  std::string Text(const ast::Lambda& lambda) const;
  std::string Text(const ast::Subquery& subquery) const;

  // relations.cc. One whose input is null is spelt from its first keyword on.

  std::string Text(const ast::Relation& relation) const;
  /// In brackets unless it can stand to the right of JOIN.
  std::string Operand(const ast::RelationPtr& relation) const;
  std::string Text(const ast::TableName& table) const;
  std::string Text(const ast::TableFunction& function) const;
  std::string Text(const ast::Unnest& unnest) const;
  std::string Text(const ast::DerivedTable& table) const;
  std::string Text(const ast::Join& join) const;
  std::string Text(const ast::LateralView& view) const;
  std::string Text(const ast::Pivot& pivot) const;
  std::string Text(const ast::UnpivotGroup& group) const;
  std::string Text(const ast::Unpivot& unpivot) const;
  std::string Text(const ast::Sample& sample) const;

  // queries.cc

  std::string Text(const ast::Query& query) const;
  std::string OrderAndLimit(const ast::Query& query) const;
  std::string Text(const ast::Cte& cte) const;
  std::string Text(const ast::GroupBy& group_by) const;
  std::string Text(const ast::NamedWindow& named) const;
  std::string Text(const ast::Select& select) const;
  std::string Text(const ast::Values& values) const;
  std::string Text(const ast::SetOperation& operation) const;
  std::string Text(const ast::Piped& piped) const;
  std::string Text(const ast::pipe::Extend& extend) const;
  std::string Text(const ast::pipe::Set& set) const;
  std::string Text(const ast::pipe::Drop& drop) const;
  std::string Text(const ast::pipe::As& as) const;
  std::string Text(const ast::pipe::Where& where) const;
  std::string Text(const ast::pipe::Aggregate& aggregate) const;
  std::string Text(const ast::pipe::Order& order) const;

  // ddl.cc

  static std::string Create(ast::CreateMode mode, std::string_view what);
  std::string Text(const ast::Properties& properties) const;
  std::string PropertyKeys(const std::vector<std::string>& keys) const;
  /// Entries of Trino's WITH (…) and SET PROPERTIES.
  std::string ExtraProperties(const ast::Properties& properties) const;
  std::string Text(const ast::SetPartitioning& partitioning) const;
  std::string Text(const ast::SetWriteOrder& order) const;
  std::string Text(const ast::TransformTerm& term) const;
  std::string Text(const ast::SortTerm& sort) const;
  std::string Layout(const ast::CreateTable& create) const;
  std::string Text(const ast::CreateDatabase& create) const;
  std::string Text(const ast::AlterDatabase& alter) const;
  std::string Text(const ast::DropDatabase& drop) const;
  std::string Text(const ast::CreateTable& create) const;
  std::string Text(const ast::DropTable& drop) const;
  std::string Text(const ast::ViewColumn& column) const;
  std::string Text(const ast::CreateView& create) const;
  std::string Text(const ast::DropView& drop) const;
  std::string Text(const ast::Rename& rename) const;

  // alter_table.cc

  std::string Text(const ast::AlterTable& alter) const;
  std::string Changes(const std::vector<ast::TableChange>& changes) const;
  std::string ColumnChanges(const std::vector<ast::TableChange>& changes) const;
  std::string WriteOrder(const std::vector<ast::TableChange>& changes) const;
  std::string Text(const ast::ColumnPlace& place) const;
  std::string Text(const ast::AddColumn& add) const;
  std::string Text(const ast::DropColumn& drop) const;
  std::string Text(const ast::RenameColumn& rename) const;
  std::string Text(const ast::AlterColumn& alter) const;
  std::string Text(const ast::ChangePartitionField& change) const;
  std::string Text(const ast::ChangeProperties& change) const;
  std::string Text(const ast::CreateRef& ref) const;
  std::string Text(const ast::DropRef& ref) const;

  // dml.cc

  std::string Text(const ast::PartitionValue& partition) const;
  std::string Text(const ast::Insert& insert) const;
  std::string Text(const ast::Truncate& truncate) const;
  std::string Text(const ast::CopyInto& copy) const;
  std::string Text(const ast::Export& copy) const;
  std::string Text(const ast::Assignment& assignment) const;
  std::string Text(const ast::Update& update) const;
  std::string Text(const ast::Delete& statement) const;
  std::string Action(const ast::MergeClause& clause) const;
  std::string Text(const ast::MergeClause& clause) const;
  std::string Text(const ast::Merge& merge) const;

  // unparser.cc

  std::string Text(const ast::ProcedureArgument& argument) const;
  std::string Text(const ast::CallProcedure& call) const;
  std::string Text(const ast::Use& use) const;
  std::string Text(const ast::SetTimeZone& set) const;
  std::string Text(const ast::SetOption& set) const;
  std::string Text(const ast::Show& show) const;
  std::string Text(const ast::DescribeTable& describe) const;
  std::string Text(const ast::DescribeDatabase& describe) const;
  std::string Text(const ast::DescribeQuery& describe) const;
  std::string Text(const ast::Explain& explain) const;
  std::string Text(const ast::Prepare& prepare) const;
  std::string Text(const ast::Execute& execute) const;
  std::string Text(const ast::Deallocate& deallocate) const;
  std::string Text(const ast::TransactionControl& control) const;
  std::string Text(const ast::DescribePrepared& describe) const;

  const Dialect& dialect_;
};

}  // namespace tarn::sql::unparser
