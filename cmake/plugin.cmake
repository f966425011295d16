# Builds plugins, both in Plyboard's own tree and, installed with it, for anyone else's.

# plyboard_add_plugin(NAME SOURCE...) builds a game, player or searcher as NAME.so, in the folder
# PLYBOARD_PLUGIN_DIR if that is set. With PLYBOARD_NATIVE, it is tuned for this machine.
# A source such as book.txt becomes a string literal, for `#include "book.txt.inc"`.
# One named network.txt, from `plyboard train`, becomes the game's evaluation with no more ado.
function(plyboard_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  list(FILTER ARGN INCLUDE REGEX "\\.txt$")
  foreach(source IN LISTS ARGN)
    cmake_path(GET source FILENAME file)
    file(READ ${source} text)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name})
    file(CONFIGURE OUTPUT ${folder}/${file}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    target_include_directories(${name} PRIVATE ${folder})
    target_compile_options(${name} PRIVATE -Wno-overlength-strings)
    if(file STREQUAL "network.txt")
      file(CONFIGURE OUTPUT ${folder}/network.cpp CONTENT [[
#include <string_view>
namespace ply::detail {
std::string_view embedded_network() {
  using namespace std::string_view_literals;
  return
#include "network.txt.inc"
      ""sv;
}
}
]])
      target_sources(${name} PRIVATE ${folder}/network.cpp)
      set_source_files_properties(${folder}/network.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
  target_link_libraries(${name} PRIVATE plyboard::sdk)
  target_link_options(${name} PRIVATE LINKER:--no-undefined
    LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map)
  set_target_properties(${name} PROPERTIES
    PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(PLYBOARD_PLUGIN_DIR)
    set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PLYBOARD_PLUGIN_DIR})
  endif()
  if(PLYBOARD_NATIVE)
    target_compile_options(${name} PRIVATE -march=native)
  endif()
  # A search without optimisation is many times weaker, which would pass for a poor engine.
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    target_compile_options(${name} PRIVATE -O2)
  endif()
endfunction()
