#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace tarn::storage {

struct ObjectInfo {
  std::string location;
  uint64_t size = 0;
  /// Since 1970-01-01 00:00 UTC. S3 keeps whole seconds.
  int64_t modified_millis = 0;
  /// Opaque text that changes when the object's content does.
  std::string etag;
};

struct DeleteFailure {
  std::string location;
  ErrorCode code = ErrorCode::kStorageFailure;
  std::string message;
};

/// Writes one object from start to end, in bounded memory. Nothing shows at its location until
/// `Finish`. Dropping the writer before that, or a failure in any call, discards what was written;
/// further calls then fail. For one thread at a time. It must not outlive its store.
class ObjectWriter {
 public:
  virtual ~ObjectWriter() = default;

  virtual void Write(std::string_view bytes) = 0;

  /// Makes the object durable and visible as a whole, replacing any that was there. If this
  /// fails at the last moment, as when a reply is lost, the object may be there, but never in part.
  virtual void Finish() = 0;

  /// How many bytes have been written.
  virtual uint64_t size() const = 0;
};

/// Holds objects, each addressed by its full location (see location.h). Thread-safe. Passing
/// faults are retried inside. What remains is an `Error` that names the location and the cause:
/// kFileNotFound, kDiskFull, kStorageDenied or kStorageFailure, or kInvalidArgument for a location
/// of a scheme that this store does not serve.
class ObjectStore {
 public:
  using Visitor = std::function<void(ObjectInfo)>;

  virtual ~ObjectStore() = default;

  virtual std::string Read(std::string_view location) = 0;

  /// Fills all of `buffer` with the bytes from `offset` on. Fails with kCorruptFile if the object
  /// ends before that, since whatever gave the range disagrees with it. An empty buffer asks
  /// nothing.
  virtual void ReadRange(std::string_view location, uint64_t offset, std::span<char> buffer) = 0;

  /// Nothing if there is no such object. A folder is not an object.
  virtual std::optional<ObjectInfo> Stat(std::string_view location) = 0;

  /// Starts an object. Folders on the way to it need not exist.
  virtual std::unique_ptr<ObjectWriter> Create(std::string_view location) = 0;

  /// Writes a whole object, with the promises of `ObjectWriter`.
  void Put(std::string_view location, std::string_view bytes);

  /// Visits every object in `folder` and in the folders under it, in no particular order. Their
  /// locations start with `folder` as it was spelt. A missing folder is empty. The visitor may use
  /// the store, and stops the listing by throwing.
  virtual void Walk(std::string_view folder, const Visitor& visit) = 0;

  /// The same, but a store may spare itself a subfolder for whose location `wanted` is false.
  virtual void WalkSome(std::string_view folder,
                        const std::function<bool(std::string_view)>& /*wanted*/,
                        const Visitor& visit) {
    Walk(folder, visit);
  }

  /// All that `Walk` visits, sorted by location.
  std::vector<ObjectInfo> List(std::string_view folder);

  /// Tries to delete each object, and returns those that may remain; it does not throw `Error`.
  /// An object that is not there counts as deleted.
  virtual std::vector<DeleteFailure> Delete(std::span<const std::string> locations) = 0;

  /// For cache keys: in two stores with the same identity, a location names the same object.
  /// It holds no secret.
  virtual std::string identity() const = 0;
};

}  // namespace tarn::storage
