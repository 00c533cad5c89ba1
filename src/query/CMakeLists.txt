tarn_layer(query USES access catalog engine files sql LIBRARIES Arrow::arrow_shared nlohmann_json::nlohmann_json OpenSSL::Crypto roaring::roaring)
