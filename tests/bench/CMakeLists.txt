add_executable(instant_engine instant_engine.cpp)
target_link_libraries(instant_engine PRIVATE plyboard::plugin plyboard::protocol)

add_executable(playouts playouts.cpp)
target_link_libraries(playouts PRIVATE plyboard::plugin)

add_executable(forward forward.cpp)
target_link_libraries(forward PRIVATE test_base)
