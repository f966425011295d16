# find_package(plyboard) gives plyboard_add_plugin(), the library plyboard::sdk and the program
# plyboard::launcher. Every path is taken from this file's own, so an install can be moved.

include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(Threads)

if(NOT TARGET plyboard::sdk)
  get_filename_component(plyboard_PREFIX "${CMAKE_CURRENT_LIST_FILE}" REALPATH)
  get_filename_component(plyboard_PREFIX "${plyboard_PREFIX}/../../../.." ABSOLUTE)

  add_library(plyboard::sdk INTERFACE IMPORTED)
  target_compile_features(plyboard::sdk INTERFACE cxx_std_20)
  target_include_directories(plyboard::sdk INTERFACE "${plyboard_PREFIX}/include")
  target_link_libraries(plyboard::sdk INTERFACE
    "${plyboard_PREFIX}/lib/libplyboard_search.a" "${plyboard_PREFIX}/lib/libplyboard_network.a"
    "${plyboard_PREFIX}/lib/libplyboard_tables.a"
    "${plyboard_PREFIX}/lib/libplyboard_game.a" "${plyboard_PREFIX}/lib/libplyboard_base.a"
    fmt::fmt Threads::Threads)
  # The versions that the launcher itself loads, so a plugin needs no development packages of them.
  target_link_libraries(plyboard::sdk INTERFACE "@icu_for_plugins@" "@zstd_for_plugins@")

  add_executable(plyboard::launcher IMPORTED)
  set_target_properties(plyboard::launcher PROPERTIES
    IMPORTED_LOCATION "${plyboard_PREFIX}/bin/plyboard")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/plugin.cmake")
