# add_frontend(NAME DEPENDENCY...) builds one folder as the library plyboard::NAME.
function(add_frontend name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  add_library(plyboard_${name} STATIC ${sources})
  add_library(plyboard::${name} ALIAS plyboard_${name})
  target_include_directories(plyboard_${name} PUBLIC .)
  target_link_libraries(plyboard_${name} PUBLIC ${ARGN})
endfunction()

set(PLYBOARD_DEFAULT_GAME chess CACHE STRING "The game for commands that are given none")

add_frontend(terminal plyboard::play PkgConfig::libedit)
add_frontend(report plyboard::match)
add_frontend(engine plyboard::protocol plyboard::record)
add_frontend(cli plyboard::config plyboard::check plyboard::mpi plyboard::engine plyboard::report plyboard::terminal
  CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(plyboard_cli PUBLIC
  PLYBOARD_VERSION="${PROJECT_VERSION}" PLYBOARD_DEFAULT_GAME="${PLYBOARD_DEFAULT_GAME}")
target_compile_definitions(plyboard_engine PRIVATE PLYBOARD_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and its libraries are slow to optimise.
target_compile_options(plyboard_cli PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(cli/arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(plyboard cli/main.cpp)
target_link_libraries(plyboard PRIVATE plyboard::cli)
add_executable(plyboard-uci cli/uci_main.cpp)
target_link_libraries(plyboard-uci PRIVATE plyboard::cli)

add_subdirectory(templates)
