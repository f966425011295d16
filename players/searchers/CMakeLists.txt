plyboard_add_plugin_folders()

# These keep to their limits, and keep their trees, with parts that are not in the public SDK.
target_link_libraries(breadth PRIVATE plyboard::search)
target_link_libraries(mcts PRIVATE plyboard::search)
