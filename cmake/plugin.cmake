# Builds plugins, both in Plyboard's own tree and, installed with it, for anyone else's.

# The assembler takes in the files' bytes, one after another. Their digest is there so that the
# build sees them change.
function(plyboard_embed_networks name folder)
  file(MAKE_DIRECTORY ${folder})
  execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${ARGN} OUTPUT_FILE ${folder}/network.bytes
    COMMAND_ERROR_IS_FATAL ANY)
  file(SHA256 ${folder}/network.bytes digest)
  file(CONFIGURE OUTPUT ${folder}/network.cpp @ONLY CONTENT [=[
// @digest@
#include <string_view>
asm(R"(.pushsection .rodata
plyboard_network_start: .incbin "network.bytes"
plyboard_network_end: .popsection)");
extern "C" [[gnu::visibility("hidden")]] const char plyboard_network_start[], plyboard_network_end[];
namespace ply::detail {
std::string_view embedded_network() { return {plyboard_network_start, plyboard_network_end}; }
}
]=])
  target_sources(${name} PRIVATE ${folder}/network.cpp)
  # With link-time optimisation, the assembler would run later and without this path.
  set_source_files_properties(${folder}/network.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-I${folder};-fno-lto")
endfunction()

# plyboard_add_plugin(NAME SOURCE...) builds a game, player or searcher as NAME.so, in the folder
# PLYBOARD_PLUGIN_DIR if that is set. With PLYBOARD_NATIVE, it is tuned for this machine.
# A source such as book.txt becomes a string literal, for `#include "book.txt.inc"`.
# One named network.bin or network.txt, from `plyboard train`, becomes the game's evaluation. Any
# network-NAME.bin does so for the options that it was trained with.
function(plyboard_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  list(FILTER ARGN INCLUDE REGEX "\\.txt$|(^|/)network(-[^/]+)?\\.bin$")
  set(networks "")
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name})
  foreach(source IN LISTS ARGN)
    cmake_path(GET source FILENAME file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    if(file MATCHES "^network\\.(bin|txt)$")
      cmake_path(ABSOLUTE_PATH source)
      list(PREPEND networks ${source})
    elseif(file MATCHES "\\.bin$")
      cmake_path(ABSOLUTE_PATH source)
      list(APPEND networks ${source})
    else()
      file(READ ${source} text)
      file(CONFIGURE OUTPUT ${folder}/${file}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
      target_include_directories(${name} PRIVATE ${folder})
      target_compile_options(${name} PRIVATE -Wno-overlength-strings)
    endif()
  endforeach()
  if(networks)
    plyboard_embed_networks(${name} ${folder} ${networks})
  endif()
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
