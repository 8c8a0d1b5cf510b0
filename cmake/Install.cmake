# Install rules and packages. Nothing installed holds the prefix, so the tree can be moved.
set(targets hlslc hlslc_static)
if(HLSLC_SHARED)
    list(APPEND targets hlslc_shared)
endif()
install(TARGETS ${targets} EXPORT hlslc)
install(FILES api/hlslc.h TYPE INCLUDE)
install(FILES ${HLSLC_BUNDLED_LIBRARIES} DESTINATION ${CMAKE_INSTALL_LIBDIR}/hlslc)
if(TARGET hlslc_dxcompiler)
    # Outside the loader's path, so that it shadows a real DXC only when asked to.
    install(TARGETS hlslc_dxcompiler DESTINATION ${CMAKE_INSTALL_LIBDIR}/hlslc)
endif()

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hlslc)
write_basic_package_version_file(hlslcConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT hlslc NAMESPACE hlslc:: FILE hlslcTargets.cmake DESTINATION ${package_folder})
install(FILES cmake/hlslcConfig.cmake cmake/hlslcAddShaders.cmake ${PROJECT_BINARY_DIR}/hlslcConfigVersion.cmake
    DESTINATION ${package_folder})

file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
file(RELATIVE_PATH pc_bindir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_BINDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM HLSLC_STATIC_DEPENDENCIES PREPEND -l REGEX "^[^-/]+$" OUTPUT_VARIABLE pc_libraries)
list(TRANSFORM HLSLC_BUNDLED_LIBRARIES REPLACE "^.*/" "\${libdir}/hlslc/" OUTPUT_VARIABLE pc_bundled)
list(PREPEND pc_libraries ${pc_bundled})
list(JOIN pc_libraries " " pc_libraries)
if(NOT HLSLC_SHARED)
    set(pc_public_libraries " ${pc_libraries}")
endif()
configure_file(cmake/hlslc.pc.in hlslc.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/hlslc.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

include(cmake/ManualPage.cmake)
install(FILES ${PROJECT_BINARY_DIR}/hlslc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY docs/ TYPE DOC PATTERN *.in EXCLUDE)

include(cmake/Notices.cmake)
install(FILES ${HLSLC_NOTICES_FILE} TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Package.cmake)
endif()
