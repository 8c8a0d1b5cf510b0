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
hlslc_require_program(HLSLC_FILECHECK llvm FileCheck FileCheck-20 FileCheck-19 FileCheck-18 FileCheck-17 FileCheck-16
    FileCheck-15 FileCheck-14)
set(golden ${PROJECT_SOURCE_DIR}/shaders/golden)
file(GLOB_RECURSE golden_tests CONFIGURE_DEPENDS RELATIVE ${golden} ${golden}/*.hlsl)
foreach(shader ${golden_tests})
    string(REGEX REPLACE "\\.hlsl$" "" name ${shader})
    add_test(NAME golden/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-golden ${golden}/${shader})
    set_tests_properties(golden/${name} PROPERTIES
        ENVIRONMENT "HLSLC=${PROJECT_BINARY_DIR}/hlslc;FILECHECK=${HLSLC_FILECHECK}" TIMEOUT 120)
endforeach()
