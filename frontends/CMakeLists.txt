# add_frontend(NAME DEPENDENCY...) builds one folder as the library plyboard::NAME.
function(add_frontend name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  add_library(plyboard_${name} STATIC ${sources})
  add_library(plyboard::${name} ALIAS plyboard_${name})
  target_include_directories(plyboard_${name} PUBLIC .)
  target_link_libraries(plyboard_${name} PUBLIC ${ARGN})
  optimise_lightly(plyboard_${name})
endfunction()

# embed_files(TARGET NAME FOLDER PATTERN...) builds text files into a target. The function NAME(),
# declared in NAME.hpp, maps their names to their contents.
function(embed_files target name folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(path IN LISTS files)
    cmake_path(GET path FILENAME file)
    file(READ ${path} text)
    string(APPEND entries "{\"${file}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  set(stem ${PROJECT_BINARY_DIR}/generated/${name})
  file(CONFIGURE OUTPUT ${stem}.hpp @ONLY CONTENT [[
#pragma once
#include <map>
#include <string_view>
const std::map<std::string_view, std::string_view>& @name@();
]])
  file(CONFIGURE OUTPUT ${stem}.cpp @ONLY CONTENT [[
#include "@name@.hpp"
const std::map<std::string_view, std::string_view>& @name@() {
  static const std::map<std::string_view, std::string_view> files{
@entries@};
  return files;
}
]])
  # A unit of its own, so that editing one of the files compiles nothing else.
  target_sources(${target} PRIVATE ${stem}.cpp)
  set_source_files_properties(${stem}.cpp TARGET_DIRECTORY ${target} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()

set(PLYBOARD_DEFAULT_GAME chess CACHE STRING "The game for commands that are given none")

add_frontend(terminal plyboard::play PkgConfig::libedit)
add_frontend(report plyboard::learn)
add_frontend(engine plyboard::protocol plyboard::terminal)
add_frontend(web plyboard::config nlohmann_json::nlohmann_json)
add_frontend(cli plyboard::config plyboard::check plyboard::mpi plyboard::engine plyboard::report plyboard::terminal
  plyboard::web plyboard::compliance plyboard::retrograde CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(plyboard_cli PUBLIC
  PLYBOARD_VERSION="${PROJECT_VERSION}" PLYBOARD_DEFAULT_GAME="${PLYBOARD_DEFAULT_GAME}")
target_compile_definitions(plyboard_engine PRIVATE PLYBOARD_VERSION="${PROJECT_VERSION}")
set_source_files_properties(cli/arguments.cpp web/http_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(plyboard_web PRIVATE Boost::headers)
embed_files(plyboard_web page_files web/page *.html *.css *.js *.svg)

add_executable(plyboard cli/main.cpp)
target_link_libraries(plyboard PRIVATE plyboard::cli)
add_executable(plyboard::launcher ALIAS plyboard)
add_executable(plyboard-uci cli/uci_main.cpp)
target_link_libraries(plyboard-uci PRIVATE plyboard::cli)

add_subdirectory(templates)
