#pragma once

#include "storage/s3_settings.h"

namespace tarn::service {

/// As `storage::Validate`, with an error that names one of the fields under `storage`.
void CheckStorageFields(const storage::S3Settings& settings);

}  // namespace tarn::service
