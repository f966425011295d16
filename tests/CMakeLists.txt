find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Real plugins that only tests load, through --plugins.
set(shipped_plugin_dir ${PLYBOARD_PLUGIN_DIR})
set(PLYBOARD_PLUGIN_DIR ${PROJECT_BINARY_DIR}/test-plugins)
add_subdirectory(plugins)

add_compile_definitions(HAS_FATHOM=$<BOOL:${FATHOM_WORKS}>)

# What the unit tests share with the fuzzer.
add_library(test_base STATIC support/plugins.cpp fuzz/targets.cpp)
target_include_directories(test_base PUBLIC .)
target_link_libraries(test_base PUBLIC plyboard::config plyboard::hosting)
target_compile_definitions(test_base PUBLIC
  SHIPPED_PLUGIN_DIR="${shipped_plugin_dir}"
  TEST_PLUGIN_DIR="${PLYBOARD_PLUGIN_DIR}"
  TEST_DATA_DIR="${CMAKE_CURRENT_SOURCE_DIR}/data")

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS support/*.cpp framework/*.cpp games/*.cpp)
list(FILTER unit_sources EXCLUDE REGEX "support/plugins\\.cpp$")
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE test_base GTest::gmock rapidcheck)
set_target_properties(unit_tests PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS unit_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
# The work is done in optimised libraries; the tests themselves only need to compile quickly.
target_compile_options(unit_tests PRIVATE -O0)
get_property(all_plugins GLOBAL PROPERTY PLYBOARD_PLUGINS)
add_dependencies(unit_tests ${all_plugins})

# Compiled in every test build, so that it meets the warnings and linters.
add_library(fuzz_entry OBJECT fuzz/fuzzer.cpp)
target_link_libraries(fuzz_entry PRIVATE test_base)
if(PLYBOARD_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer $<TARGET_OBJECTS:fuzz_entry>)
  target_link_libraries(fuzzer PRIVATE test_base)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzzer PROPERTIES ENABLE_EXPORTS ON)
  add_dependencies(fuzzer ${shipped_plugins})
endif()

add_subdirectory(bench)
add_subdirectory(threads)
