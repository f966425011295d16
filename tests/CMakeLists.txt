find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Real plugins that only tests load, through --plugins.
set(shipped_plugin_dir ${PLYBOARD_PLUGIN_DIR})
set(PLYBOARD_PLUGIN_DIR ${PROJECT_BINARY_DIR}/test-plugins)
add_subdirectory(plugins)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS support/*.cpp framework/*.cpp games/*.cpp)
add_executable(unit_tests ${unit_sources})
target_include_directories(unit_tests PRIVATE .)
target_link_libraries(unit_tests PRIVATE plyboard::config plyboard::protocol GTest::gmock_main rapidcheck)
target_compile_definitions(unit_tests PRIVATE
  SHIPPED_PLUGIN_DIR="${shipped_plugin_dir}"
  TEST_PLUGIN_DIR="${PLYBOARD_PLUGIN_DIR}"
  TEST_DATA_DIR="${CMAKE_CURRENT_SOURCE_DIR}/data")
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

add_subdirectory(bench)
