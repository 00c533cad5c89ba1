tarn_layer(query USES access catalog engine files sql LIBRARIES Arrow::arrow_shared ICU::uc nlohmann_json::nlohmann_json OpenSSL::Crypto roaring::roaring)
