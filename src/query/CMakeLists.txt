tarn_layer(query USES access catalog engine sql LIBRARIES Arrow::arrow_shared nlohmann_json::nlohmann_json roaring::roaring)
