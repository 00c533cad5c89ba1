tarn_layer(cli
  USES gateway service query
  LIBRARIES Arrow::arrow_shared ICU::uc nlohmann_json::nlohmann_json
    PkgConfig::libedit yaml-cpp::yaml-cpp)

add_executable(tarn main.cc)
target_link_libraries(tarn PRIVATE tarn_cli CLI11::CLI11)
target_compile_definitions(tarn PRIVATE TARN_VERSION="${PROJECT_VERSION}")
