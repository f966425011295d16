find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

# The package lies where the launcher looks for it. In a wheel, it is itself the prefix.
set(package_subdir lib/python/plyboard)
set(package_dir ${PROJECT_BINARY_DIR}/${package_subdir})
if(SKBUILD)
  set(package_subdir .)
endif()

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp kit/*.cpp)
Python_add_library(python_package MODULE WITH_SOABI ${sources})
target_include_directories(python_package PRIVATE .)
target_link_libraries(python_package PRIVATE plyboard::cli pybind11::headers)
target_link_options(python_package PRIVATE LINKER:--exclude-libs,ALL)
# The time goes to Python or to the plugins, and these templates are slow to optimise.
target_compile_options(python_package PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(python_package PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package_dir} UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

file(GLOB modules CONFIGURE_DEPENDS plyboard/*.py plyboard/*.pyi plyboard/py.typed)
file(MAKE_DIRECTORY ${package_dir})
foreach(module IN LISTS modules)
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package_dir}/${name} SYMBOLIC)
endforeach()
file(CONFIGURE OUTPUT ${package_dir}/interpreter.txt CONTENT "${Python_EXECUTABLE}\n")

install(TARGETS python_package DESTINATION ${package_subdir})
install(FILES ${modules} DESTINATION ${package_subdir})
if(NOT SKBUILD)
  install(FILES ${package_dir}/interpreter.txt DESTINATION ${package_subdir})
endif()
