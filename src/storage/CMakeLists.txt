tarn_layer(storage
  USES base
  LIBRARIES aws-cpp-sdk-s3 aws-cpp-sdk-sts aws-cpp-sdk-core OpenSSL::Crypto PkgConfig::xxhash)
