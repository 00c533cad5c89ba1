#include <arrow/record_batch.h>
#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "base/text.h"
#include "files/write/encoder.h"
#include "query/format/result_file.h"
#include "storage/object_store.h"

namespace tarn::query {
namespace {

/// A later `a` becomes `a_2`, or the next such name that no field has.
void MakeNamesUnique(std::vector<sql::Field>& fields) {
  std::set<std::string> taken;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].name.empty()) fields[i].name = fmt::format("field{}", i);
    taken.insert(FoldName(fields[i].name));
  }
  std::map<std::string, int> last_numbers;
  for (sql::Field& field : fields) {
    int& number = last_numbers[FoldName(field.name)];
    if (++number == 1) continue;
    while (!taken.insert(FoldName(fmt::format("{}_{}", field.name, number))).second) ++number;
    field.name = fmt::format("{}_{}", field.name, number);
  }
}

sql::DataType WithUniqueNames(const sql::DataType& type) {
  if (!type.is_nested()) return type;
  std::vector<sql::Field> parts = type.children();
  for (sql::Field& part : parts) part.type = WithUniqueNames(part.type);
  if (type.is(sql::TypeKind::kStruct)) MakeNamesUnique(parts);
  return sql::DataType::Nested(type.kind(), std::move(parts));
}

/// Holds what has been written until it is taken.
class WrittenBytes final : public storage::ObjectWriter {
 public:
  void Write(std::string_view bytes) override {
    held_ += bytes;
    size_ += bytes.size();
  }
  void Finish() override {}
  uint64_t size() const override { return size_; }

  bool empty() const { return held_.empty(); }
  std::string Take() { return std::exchange(held_, {}); }

 private:
  std::string held_;
  uint64_t size_ = 0;
};

class ParquetPieces {
 public:
  ParquetPieces(const files::Encoding& encoding, std::shared_ptr<engine::BatchStream> rows)
      : rows_(std::move(rows)), encoder_(encoding.start(written_)) {}

  std::string Next() {
    while (rows_ && written_.empty()) {
      if (const auto batch = rows_->Next()) {
        encoder_->Write(*batch);
      } else {
        encoder_->Close();
        rows_.reset();
      }
    }
    return written_.Take();
  }

 private:
  /// Null once it has ended.
  std::shared_ptr<engine::BatchStream> rows_;
  WrittenBytes written_;
  std::unique_ptr<files::Encoder> encoder_;
};

}  // namespace

ResultFile MakeParquetFile(const std::vector<sql::Field>& columns,
                           std::shared_ptr<engine::BatchStream> rows) {
  // A row group is held in memory, for as long as the client takes.
  constexpr int64_t kGroupBytes = int64_t{16} << 20;
  const sql::DataType row = WithUniqueNames(sql::DataType::Struct(columns));
  return [pieces = std::make_shared<ParquetPieces>(
              files::ParquetEncoding(row.children(), {}, kGroupBytes), std::move(rows))] {
    return pieces->Next();
  };
}

}  // namespace tarn::query
