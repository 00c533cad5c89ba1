#include "engine/stream_source.h"

#include <utility>

namespace tarn::engine {
namespace {

class FixedPieces final : public StreamSource {
 public:
  FixedPieces(std::string name, std::vector<sql::Field> columns, std::vector<Piece> pieces)
      : StreamSource(std::move(name), std::move(columns)), pieces_(std::move(pieces)) {}

  std::vector<const Piece*> SelectPieces(const PartitionFilter& filter,
                                         const Cancellation* /*cancellation*/) override {
    std::vector<const Piece*> selected;
    for (const Piece& piece : pieces_) {
      if (piece.partition == nullptr || filter(*piece.partition)) selected.push_back(&piece);
    }
    return selected;
  }

 private:
  const std::vector<Piece> pieces_;
};

}  // namespace

std::shared_ptr<Source> MakeStreamSource(std::string name, std::vector<sql::Field> columns,
                                         std::vector<Piece> pieces) {
  return std::make_shared<FixedPieces>(std::move(name), std::move(columns), std::move(pieces));
}

}  // namespace tarn::engine
