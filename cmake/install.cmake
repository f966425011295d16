# The install and the packages. The build folder is laid out in the same way, so that plugins can
# be built against it too.

include(CMakePackageConfigHelpers)

set(config_dir ${PROJECT_BINARY_DIR}/lib/cmake/plyboard)
configure_file(cmake/plyboardConfig.cmake ${config_dir}/plyboardConfig.cmake @ONLY)
foreach(name IN ITEMS plugin.cmake plugin.map)
  configure_file(cmake/${name} ${config_dir}/${name} COPYONLY)
endforeach()
write_basic_package_version_file(${config_dir}/plyboardConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/framework/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)
set(sdk_libraries plyboard_base plyboard_game plyboard_network plyboard_tables plyboard_search)
set_target_properties(${sdk_libraries} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# The launcher writes these from its own commands.
set(manuals ${PROJECT_BINARY_DIR}/manuals)
set(manual_files plyboard.6 plyboard.bash _plyboard plyboard.fish)
list(TRANSFORM manual_files PREPEND ${manuals}/)
file(MAKE_DIRECTORY ${manuals})
add_custom_command(OUTPUT ${manual_files} DEPENDS plyboard WORKING_DIRECTORY ${manuals}
  COMMAND plyboard manual > plyboard.6
  COMMAND plyboard completions bash --log-level off > plyboard.bash
  COMMAND plyboard completions zsh --log-level off > _plyboard
  COMMAND plyboard completions fish --log-level off > plyboard.fish)
add_custom_target(manual_pages ALL DEPENDS ${manual_files})
add_dependencies(core manual_pages)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME common)
install(TARGETS plyboard plyboard-uci DESTINATION bin)
install(TARGETS ${other_plugins} DESTINATION ${PLYBOARD_PLUGIN_SUBDIR})
if(TARGET mpi_link)
  install(TARGETS mpi_link DESTINATION ${PLYBOARD_PLUGIN_SUBDIR}/mpi)
endif()
install(TARGETS ${sdk_libraries} DESTINATION lib)
install(DIRECTORY framework/include/plyboard DESTINATION include)
install(DIRECTORY ${config_dir} DESTINATION lib/cmake)
install(DIRECTORY docs configs DESTINATION share/doc/plyboard)
install(FILES README.md NOTICES DESTINATION share/doc/plyboard)
install(FILES ${manuals}/plyboard.6 DESTINATION share/man/man6)
install(FILES ${manuals}/plyboard.bash DESTINATION share/bash-completion/completions RENAME plyboard)
install(FILES ${manuals}/_plyboard DESTINATION share/zsh/site-functions)
install(FILES ${manuals}/plyboard.fish DESTINATION share/fish/vendor_completions.d)

# An install copies the games that have been built, which are usually tuned for this machine. A
# package must run on any, so it takes the component `portable` in place of those.
add_custom_target(portable DEPENDS core)
install(CODE "execute_process(COMMAND \"${CMAKE_COMMAND}\" --build \"${PROJECT_BINARY_DIR}\"
  --target portable COMMAND_ERROR_IS_FATAL ANY)" COMPONENT make_portable EXCLUDE_FROM_ALL)
foreach(game IN LISTS shipped_games)
  set(for_newer ${PLYBOARD_PLUGIN_SUBDIR}/x86-64-v3)
  # An earlier install's build for newer processors would be loaded in place of this one.
  install(CODE "file(REMOVE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${for_newer}/${game}.so\")
    if(NOT EXISTS \"$<TARGET_FILE:${game}>\")
      message(WARNING \"${game} is left out, as it has not been built; cmake --build builds all\")
    endif()" COMPONENT native)
  install(TARGETS ${game} DESTINATION ${PLYBOARD_PLUGIN_SUBDIR} COMPONENT native OPTIONAL)
  set(for_any ${game})
  if(TARGET ${game}_x86-64)
    set(for_any ${game}_x86-64)
    add_dependencies(portable ${game}_x86-64-v3)
    install(TARGETS ${game}_x86-64-v3 DESTINATION ${for_newer} COMPONENT portable EXCLUDE_FROM_ALL)
  endif()
  add_dependencies(portable ${for_any})
  install(TARGETS ${for_any} DESTINATION ${PLYBOARD_PLUGIN_SUBDIR} COMPONENT portable EXCLUDE_FROM_ALL)
endforeach()

foreach(component IN ITEMS make_portable common portable python)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} plyboard ${component} /)
endforeach()
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The Plyboard developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Two-player board games: engines, boards and tournaments")
set(CPACK_PACKAGE_DESCRIPTION "A launcher with game, player and searcher plugins, and their SDK.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, g++, make, libfmt-dev")
include(CPack)
