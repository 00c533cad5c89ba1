# How a folder becomes a target.

add_library(tarn_options INTERFACE)
target_include_directories(tarn_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
# Clang only builds the fuzzers, and has other warnings under other names.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_compile_options(tarn_options INTERFACE
    -Wall -Wextra -Wshadow=local -Wnon-virtual-dtor -Wimplicit-fallthrough -Werror
    # Designated initialisers leave fields to their defaults on purpose.
    -Wno-missing-field-initializers
    # It takes each source of a batch for a header.
    -Wno-subobject-linkage
    # The compiler collects its garbage less often, which saves it nearly a tenth of its time.
    --param=ggc-min-heapsize=524288)
endif()
target_link_options(tarn_options INTERFACE LINKER:--as-needed)
target_link_libraries(tarn_options INTERFACE fmt::fmt Threads::Threads)

# Compiles a target's sources in batches. On its own, a file spends most of its time on the same
# headers and templates as its neighbours. The price is that a name in an unnamed namespace must be
# unique in its part: the layer, or with `by_folder` a folder right under it. scripts/local_names.py
# checks that. A batch ends with a folder where it can, so that a new file shifts few others.
function(tarn_compile_in_batches target by_folder)
  set(enough 14)
  set(most 24)
  set(batch 0)
  set(size 0)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    string(REGEX MATCH "^\\./([^/]*/)?" part ./${source})
    if(size EQUAL most
        OR (size GREATER_EQUAL enough AND NOT "${folder}" STREQUAL "${last_folder}")
        OR (by_folder AND NOT "${part}" STREQUAL "${last_part}"))
      math(EXPR batch "${batch} + 1")
      set(size 0)
    endif()
    math(EXPR size "${size} + 1")
    set(last_folder ${folder})
    set(last_part ${part})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${target}_${batch})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# tarn_layer(NAME [BATCH_BY_FOLDER] [USES layer...] [LIBRARIES target...] [TEST_LIBRARIES target...])
#
# Builds the current folder and its subfolders as the library tarn_NAME. Files named *_test.cc, and
# all under testing/, go into the program NAME_test instead. main.cc goes into neither.
function(tarn_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "BATCH_BY_FOLDER" "" "USES;LIBRARIES;TEST_LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
  # Those of the folder itself come first, and so stay together.
  file(GLOB own RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
  list(PREPEND sources ${own})
  list(REMOVE_DUPLICATES sources)
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "_test\\.cc$|(^|/)testing/")
  list(REMOVE_ITEM sources ${tests} main.cc)
  list(TRANSFORM arg_USES PREPEND tarn_)

  add_library(tarn_${name} STATIC ${sources})
  target_link_libraries(tarn_${name} PUBLIC tarn_options ${arg_USES} PRIVATE ${arg_LIBRARIES})
  tarn_compile_in_batches(tarn_${name} ${arg_BATCH_BY_FOLDER})

  if(tests)
    add_executable(${name}_test ${tests})
    target_link_libraries(${name}_test PRIVATE
      tarn_${name} tarn_test_support GTest::gmock_main ${arg_LIBRARIES} ${arg_TEST_LIBRARIES})
    tarn_compile_in_batches(${name}_test ${arg_BATCH_BY_FOLDER})
    # Optimising the tests themselves would double the time that they take to compile.
    target_compile_options(${name}_test PRIVATE -O0)
    add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
  endif()
endfunction()
