tarn_layer(sql USES base LIBRARIES ICU::uc ICU::i18n OpenSSL::Crypto PkgConfig::xxhash ZLIB::ZLIB)
