# add_layer(NAME DEPENDENCY...) builds one folder as the library plyboard::NAME.
function(add_layer name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(plyboard_${name} STATIC ${sources})
  add_library(plyboard::${name} ALIAS plyboard_${name})
  target_include_directories(plyboard_${name} PUBLIC include .)
  target_link_libraries(plyboard_${name} PUBLIC ${ARGN})

  # Linked whole and alone, a layer fails if it uses one that it does not name.
  if(PLYBOARD_TESTS)
    add_library(layer_${name} MODULE $<TARGET_OBJECTS:plyboard_${name}>)
    target_link_libraries(layer_${name} PRIVATE plyboard_${name})
    target_link_options(layer_${name} PRIVATE LINKER:--no-undefined)
  endif()
endfunction()

add_layer(base fmt::fmt Threads::Threads)
add_layer(process plyboard::base cereal::cereal)
add_layer(game plyboard::base)
add_layer(network plyboard::game)
add_layer(tables plyboard::game)
add_layer(retrograde plyboard::tables)
add_layer(search plyboard::network plyboard::tables)
add_layer(record plyboard::game)
add_layer(protocol plyboard::search)
add_layer(hosting plyboard::protocol plyboard::process)
add_layer(compliance plyboard::hosting)
add_layer(play plyboard::search plyboard::record)
add_layer(plugin plyboard::search plyboard::process)
add_layer(match plyboard::play plyboard::plugin SQLiteCpp)
add_layer(learn plyboard::match)
add_layer(mpi plyboard::match)
add_layer(check plyboard::search plyboard::record plyboard::process)
add_layer(config plyboard::learn)

target_link_libraries(plyboard_base PRIVATE ICU::uc spdlog::spdlog)
target_link_libraries(plyboard_tables PRIVATE PkgConfig::libzstd)
# Only its headers, so that plugins need nothing of it.
target_include_directories(plyboard_network SYSTEM PRIVATE ${libhwy_INCLUDE_DIRS})
target_include_directories(plyboard_learn SYSTEM PRIVATE ${libhwy_INCLUDE_DIRS})
target_link_libraries(plyboard_match PRIVATE Boost::headers Eigen3::Eigen SQLite::SQLite3)
target_link_libraries(plyboard_learn PRIVATE Boost::headers)
target_link_libraries(plyboard_config PRIVATE yaml-cpp)
target_link_libraries(plyboard_plugin PRIVATE Boost::headers ${CMAKE_DL_LIBS})
target_compile_definitions(plyboard_plugin PRIVATE BOOST_DLL_USE_STD_FS
  PLYBOARD_PLUGIN_SUBDIR="${PLYBOARD_PLUGIN_SUBDIR}" PLYBOARD_ICU_FOR_PLUGINS="${icu_for_plugins}"
  PLYBOARD_ZSTD_FOR_PLUGINS="${zstd_for_plugins}")
target_link_libraries(plyboard_mpi PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(plyboard_mpi PRIVATE PLYBOARD_MPI_LIBRARY="${PLYBOARD_PLUGIN_SUBDIR}/mpi/link.so")
if(MPI_C_FOUND AND PLYBOARD_MPI)
  add_library(mpi_link MODULE mpi/library/link.cpp)
  target_include_directories(mpi_link PRIVATE .)
  target_link_libraries(mpi_link PRIVATE MPI::MPI_C)
  target_compile_definitions(mpi_link PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  set_target_properties(mpi_link PROPERTIES
    PREFIX "" OUTPUT_NAME link LIBRARY_OUTPUT_DIRECTORY ${PLYBOARD_PLUGIN_DIR}/mpi)
  add_dependencies(plyboard_mpi mpi_link)
endif()

foreach(layer IN ITEMS check compliance config hosting mpi plugin process protocol)
  optimise_lightly(plyboard_${layer})
endforeach()

# What a plugin builds on. It sees the public headers only.
add_library(plyboard_sdk INTERFACE)
add_library(plyboard::sdk ALIAS plyboard_sdk)
target_compile_features(plyboard_sdk INTERFACE cxx_std_20)
target_include_directories(plyboard_sdk INTERFACE include)
target_link_libraries(plyboard_sdk INTERFACE $<LINK_ONLY:plyboard::search> fmt::fmt)
# Kept apart, so that a plugin need not link spdlog.
set_source_files_properties(base/log.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Eigen and Boost.Graph are slow to compile.
set_source_files_properties(match/ratings.cpp match/swiss.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Highway includes the first three again for each instruction set, and the last is to use none.
set_source_files_properties(network/vector_forward.cpp learn/adam.cpp learn/backpropagation.cpp
  network/scalar_forward.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(network/scalar_forward.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
