tarn_layer(gateway BATCH_BY_FOLDER
  USES service
  LIBRARIES Arrow::arrow_shared nlohmann_json::nlohmann_json OpenSSL::SSL prometheus-cpp::core
    yaml-cpp::yaml-cpp ArrowFlightSql::arrow_flight_sql_shared PkgConfig::grpc)
target_compile_definitions(tarn_gateway PRIVATE TARN_VERSION="${PROJECT_VERSION}")

# The OpenAPI document is built into the program.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS api/openapi.yaml)
file(READ api/openapi.yaml openapi)
file(CONFIGURE OUTPUT generated/openapi_text.inc CONTENT "R\"yaml(@openapi@)yaml\"" @ONLY)
target_include_directories(tarn_gateway PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
