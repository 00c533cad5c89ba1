#include "storage/s3_settings.h"

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "storage/s3/endpoint.h"

namespace tarn::storage {
namespace {

void CheckKey(std::string_view name, std::string_view key) {
  if (std::ranges::any_of(key, [](unsigned char c) { return c < ' '; })) {
    Fail(ErrorCode::kInvalidArgument, "The {} holds a line break or another control character.",
         name);
  }
}

/// `given`, or else the first of two environment variables that is not empty.
std::string GivenOrVariable(std::string given, const char* variable, const char* fallback) {
  for (const char* name : {variable, fallback}) {
    const char* value = std::getenv(name);
    if (given.empty() && value != nullptr) given = value;
  }
  return given;
}

}  // namespace

S3Address AddressOf(const S3Settings& settings) {
  const std::string text =
      GivenOrVariable(settings.endpoint, "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL");
  const s3::Endpoint endpoint =
      text.empty() ? s3::Endpoint{.is_aws = true} : s3::ParseEndpoint(text);
  return {.endpoint = endpoint.url,
          .region = GivenOrVariable(settings.region.empty() ? endpoint.region : settings.region,
                                    "AWS_REGION", "AWS_DEFAULT_REGION"),
          .path_style = settings.path_style.value_or(!endpoint.is_aws)};
}

void Validate(const S3Settings& settings) {
  if (!settings.endpoint.empty()) s3::ParseEndpoint(settings.endpoint);
  if (!settings.region.empty() && !s3::IsRegionName(settings.region)) {
    Fail(ErrorCode::kInvalidArgument, "The region '{}' is malformed. Write it like eu-west-1.",
         settings.region);
  }
  if (settings.access_key.empty() != settings.secret_key.empty() ||
      (settings.access_key.empty() && !settings.session_token.empty())) {
    Fail(ErrorCode::kInvalidArgument,
         "Give both accessKey and secretKey, or leave out all keys to use the platform's.");
  }
  CheckKey("accessKey", settings.access_key);
  CheckKey("secretKey", settings.secret_key.Reveal());
  CheckKey("sessionToken", settings.session_token.Reveal());
}

}  // namespace tarn::storage
