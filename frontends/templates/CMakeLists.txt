# What `plyboard new` writes.
embed_files(plyboard_cli templates . *.cpp *.cmake *.py)

# Compiled here too, so that they meet the project's warnings and linters.
if(PLYBOARD_TESTS)
  add_library(templates OBJECT game.cpp player.cpp searcher.cpp)
  target_link_libraries(templates PRIVATE plyboard::sdk)
  target_compile_options(templates PRIVATE -O0)
  set_target_properties(templates PROPERTIES UNITY_BUILD OFF)
endif()
