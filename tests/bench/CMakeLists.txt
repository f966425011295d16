add_executable(instant_engine instant_engine.cpp)
target_link_libraries(instant_engine PRIVATE plyboard::plugin plyboard::protocol)
