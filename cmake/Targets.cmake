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
    -Wno-subobject-linkage)
endif()
target_link_options(tarn_options INTERFACE LINKER:--as-needed)
target_link_libraries(tarn_options INTERFACE fmt::fmt Threads::Threads)

# Compiles the sources of each of a target's folders in batches. On its own, a file spends most of
# its time on the same headers and templates as its neighbours. The price is that a name in an
# unnamed namespace must be unique in its folder, which scripts/local_names.py checks.
function(tarn_compile_in_batches target)
  set(batch_size 8)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${target}/${folder}" folder)
    math(EXPR batch "(${seen_in_${folder}} + 0) / ${batch_size}")
    math(EXPR seen_in_${folder} "${seen_in_${folder}} + 1")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${batch})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# tarn_layer(NAME [USES layer...] [LIBRARIES target...] [TEST_LIBRARIES target...])
#
# Builds the current folder and its subfolders as the library tarn_NAME. Files named *_test.cc, and
# all under testing/, go into the program NAME_test instead. main.cc goes into neither.
function(tarn_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES;TEST_LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "_test\\.cc$|(^|/)testing/")
  list(REMOVE_ITEM sources ${tests} main.cc)
  list(TRANSFORM arg_USES PREPEND tarn_)

  add_library(tarn_${name} STATIC ${sources})
  target_link_libraries(tarn_${name} PUBLIC tarn_options ${arg_USES} PRIVATE ${arg_LIBRARIES})
  tarn_compile_in_batches(tarn_${name})

  if(tests)
    add_executable(${name}_test ${tests})
    target_link_libraries(${name}_test PRIVATE
      tarn_${name} tarn_test_support GTest::gmock_main ${arg_LIBRARIES} ${arg_TEST_LIBRARIES})
    tarn_compile_in_batches(${name}_test)
    # Optimising the tests themselves would double the time that they take to compile.
    target_compile_options(${name}_test PRIVATE -O0)
    add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
  endif()
endfunction()
