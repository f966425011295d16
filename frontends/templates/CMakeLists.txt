# What `plyboard new` writes, built into the launcher as the map `templates` in templates.hpp.
file(GLOB files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp *.cmake)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
set(entries "")
foreach(name IN LISTS files)
  file(READ ${name} text)
  string(APPEND entries "{\"${name}\", R\"template(${text})template\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/templates.hpp @ONLY CONTENT [[
#pragma once
#include <map>
#include <string_view>
inline const std::map<std::string_view, std::string_view> templates{
@entries@};
]])
target_include_directories(plyboard_cli PRIVATE ${PROJECT_BINARY_DIR}/generated)

# Compiled here too, so that they meet the project's warnings and linters.
if(PLYBOARD_TESTS)
  add_library(templates OBJECT game.cpp player.cpp searcher.cpp)
  target_link_libraries(templates PRIVATE plyboard::sdk)
  target_compile_options(templates PRIVATE -O0)
  set_target_properties(templates PROPERTIES UNITY_BUILD OFF)
endif()
