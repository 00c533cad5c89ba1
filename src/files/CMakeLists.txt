tarn_layer(files
  USES catalog engine
  LIBRARIES Arrow::arrow_shared Parquet::parquet_shared ${ORC_LIBRARY} ICU::uc ZLIB::ZLIB
            PkgConfig::expat PkgConfig::libzip PkgConfig::simdjson)
