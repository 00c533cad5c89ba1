#include "storage/s3/client.h"

#include <aws/core/utils/HashingUtils.h>
#include <aws/s3/S3Client.h>
#include <aws/s3/model/AbortMultipartUploadRequest.h>
#include <aws/s3/model/CompleteMultipartUploadRequest.h>
#include <aws/s3/model/CreateMultipartUploadRequest.h>
#include <aws/s3/model/DeleteObjectsRequest.h>
#include <aws/s3/model/GetBucketLocationRequest.h>
#include <aws/s3/model/GetObjectLockConfigurationRequest.h>
#include <aws/s3/model/GetObjectRequest.h>
#include <aws/s3/model/HeadObjectRequest.h>
#include <aws/s3/model/ListObjectsV2Request.h>
#include <aws/s3/model/PutObjectRequest.h>
#include <aws/s3/model/UploadPartRequest.h>

#include <algorithm>
#include <map>

#include "storage/failures.h"
#include "storage/s3/bodies.h"
#include "storage/s3/failure.h"

namespace tarn::storage::s3 {
namespace {

namespace model = Aws::S3::Model;
using Aws::S3::S3Client;
using Aws::S3::S3Errors;
using Aws::Utils::HashingUtils;

constexpr int64_t kFirstBackoffMillis = 100;
constexpr int64_t kMaxBackoffMillis = 5'000;
/// How long to go on retrying a store that gives no reply at all.
constexpr int64_t kUnansweredMillis = 3'000;
constexpr const char* kBinary = "application/octet-stream";

template <typename Request>
Request ForBucket(std::string_view location) {
  Request request;
  request.SetBucket(ParseS3Location(location).bucket);
  return request;
}

std::string KeyOf(std::string_view location) {
  std::string key = ParseS3Location(location).path;
  if (key.empty()) {
    Fail(ErrorCode::kInvalidArgument, "{} names a bucket, and not an object in it.", location);
  }
  return key;
}

template <typename Request>
Request ForObject(std::string_view location) {
  auto request = ForBucket<Request>(location);
  request.SetKey(KeyOf(location));
  return request;
}

template <typename Request>
Request ForUpload(std::string_view location, std::string_view bytes) {
  auto request = ForObject<Request>(location);
  RequestBody to_hash(bytes);
  request.SetContentMD5(HashingUtils::Base64Encode(HashingUtils::CalculateMD5(to_hash)));
  request.SetContentLength(static_cast<int64_t>(bytes.size()));
  request.SetContentType(kBinary);
  request.SetBody(std::make_shared<RequestBody>(bytes));
  return request;
}

model::GetObjectRequest ForDownload(std::string_view location, const ReplyBody::Receiver& receive) {
  auto request = ForObject<model::GetObjectRequest>(location);
  request.SetResponseStreamFactory([receive] { return Aws::New<ReplyBody>("tarn", receive); });
  return request;
}

/// The SDK would send a CRC64 here, where many stores insist on Content-MD5.
class DeleteWithMd5 final : public model::DeleteObjectsRequest {
 public:
  bool RequestChecksumRequired() const override { return false; }

  Aws::Http::HeaderValueCollection GetRequestSpecificHeaders() const override {
    auto headers = DeleteObjectsRequest::GetRequestSpecificHeaders();
    headers["content-md5"] =
        HashingUtils::Base64Encode(HashingUtils::CalculateMD5(SerializePayload()));
    return headers;
  }
};

/// A bare 200 may come from anything that speaks HTTP.
void CheckStored(std::string_view location, std::string_view etag) {
  if (etag.empty()) {
    Fail(ErrorCode::kStorageFailure,
         "Cannot write {}: the reply has no ETag, so nothing shows that it was stored. Check that "
         "the endpoint is an S3 service.",
         location);
  }
}

Failure FailureOf(const Aws::S3::S3Error& error) {
  int status = std::max(static_cast<int>(error.GetResponseCode()), 0);
  // The SDK gives no status to an error inside a 200, and keeps that of a reply that broke off.
  if (status == 0 && error.GetErrorType() == S3Errors::INTERNAL_FAILURE) status = 500;
  if (error.GetErrorType() == S3Errors::NETWORK_CONNECTION) status = 0;
  const auto& headers = error.GetResponseHeaders();
  const auto region = headers.find("x-amz-bucket-region");
  return {.status = status,
          .code = error.GetExceptionName(),
          .message = error.GetMessage(),
          .bucket_region = region == headers.end() ? "" : region->second};
}

}  // namespace

Location ParseS3Location(std::string_view location) {
  Location parsed = ParseLocation(location);
  if (parsed.scheme != Scheme::kS3) {
    Fail(ErrorCode::kInvalidArgument, "{} is a local path, and this store holds S3 objects.",
         location);
  }
  const std::string parts = "/" + parsed.path + "/";
  if (parts.find("/./") != parts.npos || parts.find("/../") != parts.npos) {
    Fail(ErrorCode::kInvalidArgument, "{} has '.' or '..' as a part, which S3 cannot address.",
         location);
  }
  return parsed;
}

Client::Client(S3Settings settings, Retries retries)
    : settings_(std::move(settings)), retries_(retries) {
  Validate(settings_);
  endpoint_ = AddressOf(settings_).endpoint;
  if (endpoint_.empty()) endpoint_ = "Amazon S3";
}

const S3Client& Client::Sdk(std::string_view action, std::string_view location) {
  const std::scoped_lock lock(mutex_);
  try {
    if (!sdk_.s3) sdk_ = MakeSdkClient(settings_);
  } catch (const Error& error) {
    Fail(error.code(), "Cannot {} {}: {}", action, location, error.what());
  }
  return *sdk_.s3;
}

template <typename Send>
auto Client::Request(std::string_view action, std::string_view location, const Send& send) {
  const S3Client& s3 = Sdk(action, location);
  // The clean-up after a failure, and the calls queued behind it, should not wait as long again.
  const int attempts = unreachable_ ? std::min(retries_.attempts, 2) : retries_.attempts;
  int64_t first_failure_millis = 0;
  for (int attempt = 0;; ++attempt) {
    auto outcome = send(s3);
    if (outcome.IsSuccess()) {
      unreachable_ = false;
      return outcome.GetResultWithOwnership();
    }
    Failure failure = FailureOf(outcome.GetError());
    failure.endpoint = endpoint_;
    failure.region = region();
    const int64_t now_millis = retries_.clock->NowMillis();
    if (attempt == 0) first_failure_millis = now_millis;
    const bool unanswered = failure.status == 0;
    if (attempt + 1 >= attempts || !failure.IsPassing() ||
        (unanswered && now_millis - first_failure_millis >= kUnansweredMillis)) {
      unreachable_ = unanswered;
      throw RequestError(action, location, failure);
    }
    retries_.clock->SleepMillis(BackoffMillis(attempt, kFirstBackoffMillis, kMaxBackoffMillis));
  }
}

std::string Client::Get(std::string_view location) {
  std::string body;
  Request("read", location, [&](const S3Client& s3) {
    body.clear();
    return s3.GetObject(
        ForDownload(location, [&](size_t /*offset*/, std::string_view bytes) { body += bytes; }));
  });
  return body;
}

void Client::GetRange(std::string_view location, uint64_t offset, std::span<char> buffer) {
  size_t received = 0;
  const auto receive = [&](size_t at, std::string_view bytes) {
    if (at < buffer.size()) bytes.copy(buffer.data() + at, buffer.size() - at);
    received = at + bytes.size();
  };
  std::string range;
  try {
    range = Request("read", location, [&](const S3Client& s3) {
              received = 0;
              auto request = ForDownload(location, receive);
              request.SetRange(fmt::format("bytes={}-{}", offset, offset + buffer.size() - 1));
              return s3.GetObject(request);
            }).GetContentRange();
  } catch (const RequestError& error) {
    if (error.status() == 416) FailShortRead(location, offset, buffer.size());
    throw;
  }
  if (range.empty() ? offset != 0 : !range.starts_with(fmt::format("bytes {}-", offset))) {
    Fail(ErrorCode::kStorageFailure,
         "Cannot read {}: {} did not send the range that was asked for. Check for a proxy that "
         "drops the Range header.",
         location, endpoint_);
  }
  if (received < buffer.size()) FailShortRead(location, offset, buffer.size());
}

std::optional<ObjectInfo> Client::Head(std::string_view location) {
  try {
    const auto result = Request("read", location, [&](const S3Client& s3) {
      return s3.HeadObject(ForObject<model::HeadObjectRequest>(location));
    });
    return ObjectInfo{.location = std::string(location),
                      .size = static_cast<uint64_t>(result.GetContentLength()),
                      .modified_millis = result.GetLastModified().Seconds() * 1000,
                      .etag = result.GetETag()};
  } catch (const RequestError& error) {
    if (error.code() == ErrorCode::kFileNotFound) return std::nullopt;
    throw;
  }
}

std::string Client::Put(std::string_view location, std::string_view bytes) {
  const auto result = Request("write", location, [&](const S3Client& s3) {
    return s3.PutObject(ForUpload<model::PutObjectRequest>(location, bytes));
  });
  CheckStored(location, result.GetETag());
  return result.GetVersionId() == "null" ? "" : result.GetVersionId();
}

ListPage Client::List(std::string_view folder, const std::string& token) {
  const std::string root = JoinLocation(folder, "");
  const std::string prefix = ParseS3Location(root).path;
  const auto result = Request("list", folder, [&](const S3Client& s3) {
    auto request = ForBucket<model::ListObjectsV2Request>(folder);
    request.SetPrefix(prefix);
    // XML cannot carry every character that a key may hold.
    request.SetEncodingType(model::EncodingType::url);
    if (!token.empty()) request.SetContinuationToken(token);
    return s3.ListObjectsV2(request);
  });

  ListPage page;
  for (const model::Object& object : result.GetContents()) {
    const std::string key = result.GetEncodingType() == model::EncodingType::url
                                ? Aws::Utils::StringUtils::URLDecode(object.GetKey().c_str())
                                : object.GetKey();
    if (!key.starts_with(prefix)) {
      Fail(ErrorCode::kStorageFailure, "Cannot list {}: {} sent {}, which is not in that folder.",
           folder, endpoint_, key);
    }
    if (key.ends_with('/')) continue;
    page.objects.push_back({.location = root + key.substr(prefix.size()),
                            .size = static_cast<uint64_t>(object.GetSize()),
                            .modified_millis = object.GetLastModified().Seconds() * 1000,
                            .etag = object.GetETag()});
  }
  if (result.GetIsTruncated()) {
    page.next_token = result.GetNextContinuationToken();
    if (page.next_token.empty() || page.next_token == token) {
      Fail(ErrorCode::kStorageFailure,
           "Cannot list {}: {} cut the listing short and gave no way to continue it.", folder,
           endpoint_);
    }
  }
  return page;
}

std::vector<DeleteFailure> Client::Delete(std::span<const std::string> locations) {
  std::map<std::string, std::string> by_key;
  for (const std::string& location : locations) by_key.emplace(KeyOf(location), location);
  const auto result = Request("delete", locations.front(), [&](const S3Client& s3) {
    model::Delete batch;
    batch.SetQuiet(true);
    for (const auto& [key, location] : by_key) {
      batch.AddObjects(model::ObjectIdentifier().WithKey(key));
    }
    auto request = ForBucket<DeleteWithMd5>(locations.front());
    request.SetDelete(std::move(batch));
    return s3.DeleteObjects(request);
  });

  std::vector<DeleteFailure> failures;
  for (const model::Error& refusal : result.GetErrors()) {
    if (refusal.GetCode() == "NoSuchKey") continue;
    const auto found = by_key.find(refusal.GetKey());
    const std::string& location = found == by_key.end() ? refusal.GetKey() : found->second;
    const RequestError error("delete", location,
                             {.status = 200,
                              .code = refusal.GetCode(),
                              .message = refusal.GetMessage(),
                              .endpoint = endpoint_});
    failures.push_back({location, error.code(), error.what()});
  }
  return failures;
}

std::string Client::StartUpload(std::string_view location) {
  const auto result = Request("write", location, [&](const S3Client& s3) {
    auto request = ForObject<model::CreateMultipartUploadRequest>(location);
    request.SetContentType(kBinary);
    return s3.CreateMultipartUpload(request);
  });
  if (result.GetUploadId().empty()) {
    Fail(ErrorCode::kStorageFailure, "Cannot write {}: {} did not start an upload.", location,
         endpoint_);
  }
  return result.GetUploadId();
}

std::string Client::UploadPart(std::string_view location, const std::string& upload, int number,
                               std::string_view bytes) {
  const auto result = Request("write", location, [&](const S3Client& s3) {
    auto request = ForUpload<model::UploadPartRequest>(location, bytes);
    return s3.UploadPart(request.WithUploadId(upload).WithPartNumber(number));
  });
  return result.GetETag();
}

void Client::CompleteUpload(std::string_view location, const std::string& upload,
                            std::span<const std::string> etags) {
  const auto result = Request("write", location, [&](const S3Client& s3) {
    model::CompletedMultipartUpload parts;
    int number = 0;
    for (const std::string& etag : etags) {
      parts.AddParts(model::CompletedPart().WithPartNumber(++number).WithETag(etag));
    }
    auto request = ForObject<model::CompleteMultipartUploadRequest>(location);
    return s3.CompleteMultipartUpload(request.WithUploadId(upload).WithMultipartUpload(parts));
  });
  CheckStored(location, result.GetETag());
}

void Client::AbortUpload(std::string_view location, const std::string& upload) {
  Request("abort the upload of", location, [&](const S3Client& s3) {
    return s3.AbortMultipartUpload(
        ForObject<model::AbortMultipartUploadRequest>(location).WithUploadId(upload));
  });
}

std::string Client::BucketRegion(std::string_view location) {
  const auto result = Request("find the region of", location, [&](const S3Client& s3) {
    return s3.GetBucketLocation(ForBucket<model::GetBucketLocationRequest>(location));
  });
  const std::string name =
      model::BucketLocationConstraintMapper::GetNameForBucketLocationConstraint(
          result.GetLocationConstraint());
  return name == "EU" ? "eu-west-1" : name;
}

bool Client::HasObjectLock(std::string_view location) {
  const auto result = Request("read the lock settings of", location, [&](const S3Client& s3) {
    return s3.GetObjectLockConfiguration(
        ForBucket<model::GetObjectLockConfigurationRequest>(location));
  });
  return result.GetObjectLockConfiguration().GetObjectLockEnabled() ==
         model::ObjectLockEnabled::Enabled;
}

}  // namespace tarn::storage::s3
