# Libraries that the launcher must refuse. They stay out of the folder that other tests load.
foreach(name IN ITEMS missing_symbol no_manifest wrong_abi)
  add_library(${name} MODULE ${name}.cpp)
  target_link_libraries(${name} PRIVATE plyboard::sdk)
  set_target_properties(${name} PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/broken-plugins)
endforeach()
