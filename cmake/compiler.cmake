set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Otherwise CMake pads the run path with empty entries, which the loader reads as the current folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# Each folder is compiled as one unit: reading the standard headers is most of a small file's cost,
# for the compiler and the linter alike. So the names in a folder's unnamed namespaces must differ.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_program(PLYBOARD_CCACHE ccache)
if(PLYBOARD_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${PLYBOARD_CCACHE})
endif()

# g++ 12 reports -Wrestrict inside std::string for correct code (GCC bug 105329).
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
if(PLYBOARD_WERROR)
  add_compile_options(-Werror)
endif()
if(PLYBOARD_SANITIZE)
  add_compile_options(-fsanitize=${PLYBOARD_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${PLYBOARD_SANITIZE})
endif()

# For code in which little time is spent, as it compiles faster so.
function(optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()
