# Without Fathom, which conda-forge lacks, chess reads no Syzygy tables.
find_library(FATHOM_LIBRARY fathom)
if(FATHOM_LIBRARY)
  # A compiler that has a system root of its own, as conda-forge's do, cannot use the system's.
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_LIBRARIES ${FATHOM_LIBRARY})
  check_cxx_source_compiles("#include <tbprobe.h>\nint main() { return tb_init(\"\"); }" FATHOM_WORKS)
endif()
if(FATHOM_WORKS)
  link_libraries(${FATHOM_LIBRARY})
  add_compile_definitions(CHESS_HAS_FATHOM)
endif()
plyboard_add_plugin_folder(${CMAKE_CURRENT_SOURCE_DIR} HOT PUBLIC_ONLY)
