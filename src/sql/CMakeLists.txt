tarn_layer(sql BATCH_BY_FOLDER
  USES base
  LIBRARIES ICU::uc ICU::i18n OpenSSL::Crypto PkgConfig::xxhash ZLIB::ZLIB)
