cmake_minimum_required(VERSION 3.25)
project(plyboard VERSION 0.1.0 LANGUAGES C CXX)

option(PLYBOARD_TESTS "Build the tests and benchmarks" OFF)
option(PLYBOARD_NATIVE "Tune the games in the build folder for this machine" ON)
option(PLYBOARD_MPI "Spread batches over MPI ranks, if MPI is installed" ON)
option(PLYBOARD_WERROR "Treat warnings as errors" OFF)
set(PLYBOARD_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/compiler.cmake)
include(cmake/plugin_folders.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(yaml-cpp REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(libhwy REQUIRED libhwy>=1.0.3)
if(PLYBOARD_MPI)
  find_package(MPI COMPONENTS C)
endif()

add_subdirectory(framework)
add_subdirectory(games)
add_subdirectory(players)
add_subdirectory(frontends)

# The launcher and the shipped plugins, without the tests.
get_property(shipped_plugins GLOBAL PROPERTY PLYBOARD_PLUGINS)
add_custom_target(product DEPENDS plyboard plyboard-uci ${shipped_plugins})
include(cmake/install.cmake)

if(PLYBOARD_TESTS)
  add_subdirectory(tests)
endif()
