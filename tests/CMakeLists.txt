# Each unit/*.c is a test program.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(source ${unit_tests})
    cmake_path(GET source STEM name)
    add_executable(test_${name} ${source})
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(test_${name} PRIVATE hlslc_internal)
    target_compile_definitions(test_${name} PRIVATE HLSLC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    add_test(NAME unit/${name} COMMAND test_${name})
endforeach()

# Each shader under shaders/golden is a test, but for headers (*.hlsli).
set(filecheck_names FileCheck)
foreach(llvm_version RANGE 11 30)
    list(APPEND filecheck_names FileCheck-${llvm_version})
endforeach()
hlslc_require_program(HLSLC_FILECHECK "llvm-14-tools (of any version)" ${filecheck_names})
set(golden ${PROJECT_SOURCE_DIR}/shaders/golden)
file(GLOB_RECURSE golden_tests CONFIGURE_DEPENDS RELATIVE ${golden} ${golden}/*.hlsl)
foreach(shader ${golden_tests})
    string(REGEX REPLACE "\\.hlsl$" "" name ${shader})
    add_test(NAME golden/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-golden ${golden}/${shader})
    set_tests_properties(golden/${name} PROPERTIES
        ENVIRONMENT "HLSLC=${PROJECT_BINARY_DIR}/hlslc;FILECHECK=${HLSLC_FILECHECK}" TIMEOUT 120)
endforeach()

if(TARGET hlslc_dxcompiler)
    add_executable(test_dxcompiler dxc/dxcompiler.c)
    set_target_properties(test_dxcompiler PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_include_directories(test_dxcompiler PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(test_dxcompiler PRIVATE hlslc_dxcompiler hlslc::shared Threads::Threads)
    add_test(NAME dxc/dxcompiler COMMAND test_dxcompiler)
    set_tests_properties(dxc/dxcompiler PROPERTIES LABELS threads)
endif()

# Each cli/test_*.py uses the program as people do. Other projects cannot link a sanitized library, and building hlslc
# inside another project takes long enough to be left to `ctest -C Full`.
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
hlslc_require(Python3_FOUND "Python 3.10 or later for its tests" python3)
file(GLOB command_line_tests CONFIGURE_DEPENDS cli/test_*.py)
if(HLSLC_SANITIZE OR NOT HLSLC_INSTALL OR NOT HLSLC_SHARED)
    list(FILTER command_line_tests EXCLUDE REGEX "/test_(installed|docs|subproject)\\.py$")
endif()
foreach(script ${command_line_tests})
    string(REGEX REPLACE ".*/test_(.*)\\.py$" "cli/\\1" name ${script})
    set(configurations)
    if(name STREQUAL cli/subproject)
        set(configurations CONFIGURATIONS Full)
    endif()
    add_test(NAME ${name} ${configurations} COMMAND ${Python3_EXECUTABLE} -B ${script})
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "HLSLC_BUILD=${PROJECT_BINARY_DIR};HLSLC_SANITIZE=${HLSLC_SANITIZE}" TIMEOUT 900)
endforeach()

# What CI runs under ThreadSanitizer.
set_tests_properties(unit/threads cli/batch PROPERTIES LABELS threads)
add_custom_target(threaded_tests DEPENDS hlslc test_threads $<TARGET_NAME_IF_EXISTS:test_dxcompiler>)
