if(NOT HLSLC_TESTS OR NOT HLSLC_RUNNER)
    return()
endif()

# Drivers keep memory until they are unloaded, which the leak checker cannot tell from a leak.
function(add_device_test name)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS device TIMEOUT 300 ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
endfunction()

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.hlsl)
foreach(shader ${shaders})
    set(path ${CMAKE_CURRENT_SOURCE_DIR}/${shader})
    file(STRINGS ${path} expectations REGEX "^// --expect ")
    if(NOT expectations)
        message(FATAL_ERROR "${path} has no '// --expect' line, so it would test nothing.")
    endif()
    string(REGEX REPLACE "(.*)\\.hlsl$" "runtime/\\1" name ${shader})
    set(validate --validate)
    if(name MATCHES "-unvalidated$")
        set(validate)
    endif()
    add_device_test(${name} hlslc-run ${path} ${validate})
    add_device_test(${name}-O0 hlslc-run ${path} ${validate} -- -O0)
    if(shader MATCHES "^optional/")
        set_tests_properties(${name} ${name}-O0 PROPERTIES SKIP_RETURN_CODE 77)
    endif()
endforeach()

find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
hlslc_require(Python3_FOUND "Python 3.10 or later for its tests" python3)
add_device_test(hlslc-run ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/runner_test.py $<TARGET_FILE:hlslc-run>
    $<TARGET_FILE:hlslc>)

add_device_test(compare-engines ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/compare_test.py
    $<TARGET_FILE_DIR:hlslc-run>)

# Distributions install RenderDoc's module for the system's Python, which need not be the first on the path.
find_program(HLSLC_RENDERDOC_PYTHON NAMES /usr/bin/python3 ${Python3_EXECUTABLE} DOC "A Python that has renderdoc")
add_device_test(debugger ${HLSLC_RENDERDOC_PYTHON} -B ${PROJECT_SOURCE_DIR}/tests/debugger/steps_test.py
    $<TARGET_FILE:hlslc-run>)
set_tests_properties(debugger PROPERTIES SKIP_RETURN_CODE 77)

set(verify ${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/tools/verify)

file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/examples/*.hlsl)
foreach(example ${examples})
    cmake_path(GET example STEM name)
    add_device_test(examples/${name} ${verify}/examples.py $<TARGET_FILE:hlslc-run> ${name} --validate)
    add_device_test(examples/${name}-O0 ${verify}/examples.py $<TARGET_FILE:hlslc-run> ${name} --validate -- -O0)
endforeach()

# Lavapipe 22.3 miscompiles the program of seed 237, which has a `continue` in a switch; newer ones run it rightly.
add_device_test(random-programs ${verify}/random_programs.py $<TARGET_FILE:hlslc-run> --seed 256 --count 256)
