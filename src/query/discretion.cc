#include "query/discretion.h"

#include <string_view>

#include "base/log.h"
#include "engine/profile.h"

namespace tarn::query {
namespace {

using Stage = Discretion::Stage;

constexpr std::string_view kWithheld =
    "The details may hold what is hidden from you, and are in the server's log.";

bool MayReveal(const Error& error, Stage stage) {
  using enum ErrorCode;
  switch (error.code()) {
    case kConflict:
    case kDiskFull:
    case kFileNotFound:
    case kCorruptFile:
    case kStorageDenied:
    case kStorageFailure:
    case kCommitUnknown:
    case kInternal:
      return true;
    case kNotSupported:
      return stage != Stage::kAny;
    // A table's store refuses a file outside its folders by its path.
    case kPermissionDenied:
      return stage != Stage::kAny && std::string_view(error.what()).find('/') != std::string::npos;
    // The writer also gets the stored values of the rows that it copies.
    case kInvalidArgument:
    case kTypeMismatch:
    case kInvalidCast:
    case kOverflow:
      return stage == Stage::kWriter;
    default:
      return false;
  }
}

std::string_view PlainMessage(ErrorCode code) {
  using enum ErrorCode;
  switch (code) {
    case kConflict:
      return "Another commit to the table got in the way. Nothing was changed. Run the statement "
             "again.";
    case kCommitUnknown:
      return "It is not known whether the commit was made, and it may yet show. Check the table "
             "before running the statement again.";
    case kDiskFull:
      return "A disk is full.";
    case kFileNotFound:
      return "A file of a table is missing.";
    case kCorruptFile:
      return "A file of a table is damaged.";
    case kStorageDenied:
      return "Storage refused access to a file of a table.";
    case kPermissionDenied:
      return "A table names a file that is outside its folders.";
    case kStorageFailure:
      return "A file could not be read or written.";
    case kNotSupported:
      return "A table or the statement uses something that Tarn does not support.";
    case kInvalidCast:
    case kOverflow:
      return "A value does not fit the table.";
    default:
      return "The statement failed.";
  }
}

class DiscreetStream final : public engine::BatchStream {
 public:
  DiscreetStream(std::unique_ptr<BatchStream> inner, std::shared_ptr<const Discretion> discretion)
      : inner_(std::move(inner)), discretion_(std::move(discretion)) {}

  std::shared_ptr<arrow::RecordBatch> Next() override {
    return discretion_->Run(Stage::kEngine, [&] { return inner_->Next(); });
  }

 private:
  std::unique_ptr<BatchStream> inner_;
  std::shared_ptr<const Discretion> discretion_;
};

}  // namespace

Error Discretion::Screen(const Error& error, Stage stage) const {
  if (!is_required()) return error;
  // A view's text may name what its reader cannot.
  if (error.code() == ErrorCode::kColumnNotFound &&
      std::string_view(error.what()).starts_with("In view ")) {
    const std::string message = error.what();
    return {error.code(),
            message.substr(0, message.find(": ")) +
                ": It needs a column that does not exist, or that you may not read.",
            error.position()};
  }
  return MayReveal(error, stage) ? Withhold(error) : error;
}

Error Discretion::Withhold(const Error& error) const {
  const std::string plain = fmt::format("{} {}", PlainMessage(error.code()), kWithheld);
  if (plain != error.what()) {
    Log(LogLevel::kWarning, "withheld the details of an error",
        {{"queryId", query_id_}, {"code", ErrorCodeName(error.code())}, {"detail", error.what()}});
  }
  return {error.code(), plain, error.position()};
}

std::unique_ptr<engine::BatchStream> DiscreetEngine::Run(engine::Plan plan,
                                                         engine::Control control) {
  if (discretion_->is_required() && control.profile != nullptr) control.profile->KeepForAdmins();
  auto rows = discretion_->Run(Stage::kEngine,
                               [&] { return inner_.Run(std::move(plan), std::move(control)); });
  return std::make_unique<DiscreetStream>(std::move(rows), discretion_);
}

std::string DiscreetEngine::Explain(const engine::Plan& plan) {
  if (!discretion_->is_required()) return inner_.Explain(plan);
  std::string text =
      "The plan is not shown: its file counts and filters could reveal hidden values.";
  for (const std::string& note : discretion_->notes()) text += "\n" + note;
  return text;
}

}  // namespace tarn::query
