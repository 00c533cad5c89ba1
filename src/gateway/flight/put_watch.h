#pragma once

// Arrow takes a message that it cannot parse, or that holds nothing, for the end of what a client
// puts. This looks at each message before Arrow does, and tells the two apart.

namespace grpc {
class ServerBuilder;
}  // namespace grpc

namespace tarn::gateway::flight {

/// Watches every DoPut of the server that `builder` makes.
void WatchPuts(grpc::ServerBuilder& builder);

// Both are about the DoPut that this thread serves, as far as it has been read.

/// Fails with `kInvalidArgument` if any of its messages was damaged.
void CheckPutMessages();
/// Whether the client has ended the stream, or has gone.
bool HasPutEnded();

}  // namespace tarn::gateway::flight
