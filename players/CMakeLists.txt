plyboard_add_plugin_folders()
add_subdirectory(searchers)

# These use parts of the framework that are not in the public SDK.
target_link_libraries(computer PRIVATE plyboard::search plyboard::record)
target_link_libraries(engine PRIVATE plyboard::hosting plyboard::record)
target_link_libraries(file PRIVATE plyboard::record)
target_link_libraries(human PRIVATE plyboard::search)
