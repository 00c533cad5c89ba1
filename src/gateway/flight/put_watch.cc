#include "gateway/flight/put_watch.h"

#include <arrow/buffer.h>
#include <arrow/flight/transport.h>
#include <arrow/flight/types.h>
#include <arrow/ipc/message.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/support/server_interceptor.h>

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.h"

namespace tarn::gateway::flight {
namespace {

namespace hooks = grpc::experimental;
using arrow::flight::internal::FlightData;

struct PutProgress {
  /// Counted up to the first that is damaged.
  int64_t messages = 0;
  /// What is wrong with that one.
  std::string_view damage;
  bool has_ended = false;
};

/// Arrow shows a handler nothing of gRPC's call. But a read runs its interceptors on the thread
/// that waits for it, and Arrow reads a call's first message before it calls the handler.
PutProgress& ProgressOnThisThread() {
  thread_local PutProgress progress;
  return progress;
}

bool HoldsDictionary(const FlightData& data) {
  if (!data.metadata) return false;
  const auto message = arrow::ipc::Message::Open(data.metadata, data.body);
  return message.ok() && (*message)->type() == arrow::ipc::MessageType::DICTIONARY_BATCH;
}

class PutWatch final : public hooks::Interceptor {
 public:
  void Intercept(hooks::InterceptorBatchMethods* batch) override {
    if (batch->QueryInterceptionHookPoint(hooks::InterceptionHookPoints::POST_RECV_MESSAGE)) {
      if (progress_.damage.empty()) ++progress_.messages;
      // Arrow has gRPC parse into this type, in place of Protobuf's.
      if (auto* data = static_cast<FlightData*>(batch->GetRecvMessage())) {
        Inspect(*data);
      } else {
        ExplainFailedRead();
      }
      ProgressOnThisThread() = progress_;
    }
    batch->Proceed();
  }

 private:
  void Note(std::string_view damage) {
    if (progress_.damage.empty()) progress_.damage = damage;
  }

  void Inspect(FlightData& data) {
    if (!data.metadata) {
      if (data.body->size() > 0) Note("has data, but no header for it");
      if (!data.descriptor && !data.app_metadata) Note("is empty");
      if (follows_dictionary_) Note("follows a dictionary, but holds no batch");
      // Arrow fails on an empty header. Where it needs one, it would crash on none.
      if (!progress_.damage.empty()) data.metadata = arrow::Buffer::FromString("");
    }
    follows_dictionary_ = HoldsDictionary(data);
    target_ = &data;
    last_body_ = data.body;
  }

  /// gRPC does not say why a read failed. But all of a call's messages are parsed into one place,
  /// which the parser clears first, and which the end of the stream leaves as it was.
  void ExplainFailedRead() {
    if (target_ != nullptr && target_->body == last_body_) {
      progress_.has_ended = true;
    } else {
      Note("is cut short, or is not Protobuf");
    }
  }

  PutProgress progress_;
  bool follows_dictionary_ = false;
  const FlightData* target_ = nullptr;
  /// Never null after a message, even one without a body.
  std::shared_ptr<arrow::Buffer> last_body_;
};

class PutWatchFactory final : public hooks::ServerInterceptorFactoryInterface {
 public:
  hooks::Interceptor* CreateServerInterceptor(hooks::ServerRpcInfo* call) override {
    constexpr std::string_view kDoPut = "/arrow.flight.protocol.FlightService/DoPut";
    if (call->method() == nullptr || call->method() != kDoPut) return nullptr;
    return std::make_unique<PutWatch>().release();
  }
};

}  // namespace

void WatchPuts(grpc::ServerBuilder& builder) {
  std::vector<std::unique_ptr<hooks::ServerInterceptorFactoryInterface>> factories;
  factories.push_back(std::make_unique<PutWatchFactory>());
  builder.experimental().SetInterceptorCreators(std::move(factories));
}

void CheckPutMessages() {
  const PutProgress& progress = ProgressOnThisThread();
  if (progress.damage.empty()) return;
  Fail(ErrorCode::kInvalidArgument, "Message {} of the call {}. None of its rows were used.",
       progress.messages, progress.damage);
}

bool HasPutEnded() { return ProgressOnThisThread().has_ended; }

}  // namespace tarn::gateway::flight
