include(${CMAKE_CURRENT_LIST_DIR}/plugin.cmake)

# Where the launcher looks for plugins, from the folder above its own.
set(PLYBOARD_PLUGIN_SUBDIR lib/plyboard)
set(PLYBOARD_PLUGIN_DIR ${PROJECT_BINARY_DIR}/${PLYBOARD_PLUGIN_SUBDIR})

# For packages: one build for any x86-64, and one that the registry prefers where it can run.
function(add_portable_builds name)
  set(PLYBOARD_NATIVE OFF)
  foreach(level IN ITEMS x86-64 x86-64-v3)
    set(PLYBOARD_PLUGIN_DIR ${PROJECT_BINARY_DIR}/portable/${level})
    plyboard_add_plugin(${name}_${level} ${ARGN})
    set_target_properties(${name}_${level} PROPERTIES
      OUTPUT_NAME ${name} EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
    target_compile_options(${name}_${level} PRIVATE -march=${level})
  endforeach()
endfunction()

# Makes a plugin of a folder's sources, named after it. A HOT one gains from a processor's newer
# instructions; the rest are always built for any. A PUBLIC_ONLY one fails to build if it uses
# anything that an outsider could not.
function(plyboard_add_plugin_folder folder)
  if(NOT HOT IN_LIST ARGN)
    set(PLYBOARD_NATIVE OFF)
  endif()
  cmake_path(GET folder FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.txt ${folder}/*.bin)
  list(REMOVE_ITEM sources ${folder}/CMakeLists.txt)
  plyboard_add_plugin(${name} ${sources})
  set_property(GLOBAL APPEND PROPERTY PLYBOARD_PLUGINS ${name})
  if(HOT IN_LIST ARGN)
    set_property(GLOBAL APPEND PROPERTY PLYBOARD_HOT_PLUGINS ${name})
  endif()
  if(PUBLIC_ONLY IN_LIST ARGN)
    add_custom_command(TARGET ${name} PRE_LINK VERBATIM COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder}
      -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/public_headers_only.cmake)
  endif()
  if(HOT IN_LIST ARGN AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    add_portable_builds(${name} ${sources})
  endif()
endfunction()

# Does that for each folder here that has sources, so that adding one edits no list.
function(plyboard_add_plugin_folders)
  file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
  list(TRANSFORM sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
  list(REMOVE_DUPLICATES folders)
  foreach(folder IN LISTS folders)
    if(EXISTS ${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    else()
      plyboard_add_plugin_folder(${folder} ${ARGN})
    endif()
  endforeach()
endfunction()
