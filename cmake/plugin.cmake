# Where the launcher looks for plugins, from the folder above its own.
set(PLYBOARD_PLUGIN_SUBDIR lib/plyboard)
set(PLYBOARD_PLUGIN_DIR ${PROJECT_BINARY_DIR}/${PLYBOARD_PLUGIN_SUBDIR})

# plyboard_add_plugin(NAME SOURCE...) builds a game, player or searcher as NAME.so.
function(plyboard_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE plyboard::sdk)
  target_link_options(${name} PRIVATE LINKER:--no-undefined
    LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map)
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PLYBOARD_PLUGIN_DIR})
  set_property(GLOBAL APPEND PROPERTY PLYBOARD_PLUGINS ${name})
endfunction()

# Makes a plugin of each folder here that has sources, so that adding one edits no list.
function(plyboard_add_plugin_folders)
  file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
  list(TRANSFORM sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
  list(REMOVE_DUPLICATES folders)
  foreach(folder IN LISTS folders)
    if(EXISTS ${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    else()
      cmake_path(GET folder FILENAME name)
      file(GLOB own_sources ${folder}/*.cpp)
      plyboard_add_plugin(${name} ${own_sources})
    endif()
  endforeach()
endfunction()
