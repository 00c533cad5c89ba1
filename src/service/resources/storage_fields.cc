#include "service/resources/storage_fields.h"

#include "base/field_error.h"

namespace tarn::service {

void CheckStorageFields(const storage::S3Settings& settings) {
  const auto check = [](const char* field, const storage::S3Settings& part) {
    InField(field, [&] { storage::Validate(part); });
  };
  check("storage.endpoint", {.endpoint = settings.endpoint});
  check("storage.region", {.region = settings.region});
  if (settings.access_key.empty()) {
    check("storage.accessKey", settings);
    return;
  }
  // The keys are valid only as a pair.
  check("storage.accessKey", {.access_key = settings.access_key, .secret_key = Secret("any")});
  check("storage.secretKey",
        {.access_key = settings.access_key, .secret_key = settings.secret_key});
  check("storage.sessionToken", settings);
}

}  // namespace tarn::service
