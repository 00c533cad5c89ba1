tarn_layer(catalog USES base storage iceberg metastore LIBRARIES nlohmann_json::nlohmann_json PkgConfig::thrift)
