cmake_minimum_required(VERSION 3.29)
project(tarn VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS ON) # Decimals are __int128.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

enable_testing()
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(tests/support)

# A layer uses only those before it.
foreach(layer base storage iceberg metastore catalog sql access engine files query service gateway cli)
  add_subdirectory(src/${layer})
endforeach()

# These spend little time on each row, and compile a sixth faster so.
foreach(layer metastore catalog access query service cli)
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES -O2)
    target_compile_options(tarn_${layer} PRIVATE -O1)
  endif()
endforeach()

add_subdirectory(tests/docs)
add_subdirectory(tests/fuzz)
