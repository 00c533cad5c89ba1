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

# So is the console. Its script leaves the pack alone while no source has changed.
set(pack ${PROJECT_BINARY_DIR}/console/console.pack)
add_custom_target(console COMMAND ${PROJECT_SOURCE_DIR}/scripts/console.sh build ${pack}
  BYPRODUCTS ${pack} COMMENT "Building the console" VERBATIM)
configure_file(console/pack.c.in generated/pack.c @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/generated/pack.c PROPERTIES OBJECT_DEPENDS ${pack})
add_library(tarn_console_pack STATIC ${CMAKE_CURRENT_BINARY_DIR}/generated/pack.c)
target_link_libraries(tarn_gateway PRIVATE tarn_console_pack)
