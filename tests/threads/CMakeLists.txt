add_executable(thread_tests thread_tests.cpp)
target_link_libraries(thread_tests PRIVATE plyboard::plugin plyboard::retrograde GTest::gtest_main)
add_dependencies(thread_tests chess mcts)
