cmake_minimum_required(VERSION 3.25)
project(my_name LANGUAGES CXX)

# The hint is the Plyboard that wrote this file. For another, set CMAKE_PREFIX_PATH.
find_package(plyboard REQUIRED HINTS "@PREFIX@")

plyboard_add_plugin(my_name_plugin my_name.cpp)
set_target_properties(my_name_plugin PROPERTIES OUTPUT_NAME my_name)

enable_testing()
set(with_plugin --plugins $<TARGET_FILE_DIR:my_name_plugin>)
