set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
include_directories(${PROJECT_SOURCE_DIR})

add_executable(test_dxcompiler dxcompiler.c)
target_link_libraries(test_dxcompiler PRIVATE hlslc_dxcompiler hlslc::shared Threads::Threads)
add_test(NAME dxc/dxcompiler COMMAND test_dxcompiler)
set_tests_properties(dxc/dxcompiler PROPERTIES LABELS threads)
if(WIN32)
    set_tests_properties(dxc/dxcompiler PROPERTIES
        WORKING_DIRECTORY ${PROJECT_BINARY_DIR} ENVIRONMENT WINEPATH=$<TARGET_FILE_DIR:hlslc_dxcompiler>)
endif()

# This folder holds a copy of the stand-in, beside a library that plays the real DXC.
set(folder ${CMAKE_CURRENT_BINARY_DIR}/both)
add_library(pretend_dxc SHARED pretend.c)
set_target_properties(pretend_dxc PROPERTIES OUTPUT_NAME dxcompiler-real
    LIBRARY_OUTPUT_DIRECTORY ${folder} RUNTIME_OUTPUT_DIRECTORY ${folder} WINDOWS_EXPORT_ALL_SYMBOLS ON)
add_executable(test_hand_over hand_over.c)
target_link_libraries(test_hand_over PRIVATE hlslc_dxcompiler)
set_target_properties(test_hand_over PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${folder} BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH ${folder})
add_custom_target(stand_in_copy ALL DEPENDS hlslc_dxcompiler pretend_dxc
    COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:hlslc_dxcompiler> ${folder})
add_test(NAME dxc/hand_over COMMAND test_hand_over)

# The same for the program, in cli/test_as_dxc.py.
add_executable(pretend_dxc_program pretend_program.c)
set_target_properties(pretend_dxc_program PROPERTIES OUTPUT_NAME dxc-real RUNTIME_OUTPUT_DIRECTORY ${folder})
if(WIN32)
    set_target_properties(pretend_dxc PROPERTIES PREFIX "")
endif()
