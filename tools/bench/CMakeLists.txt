if(NOT HLSLC_TESTS OR NOT UNIX)
    return()
endif()

add_executable(hlslc-measure measure.c)
target_compile_definitions(hlslc-measure PRIVATE _GNU_SOURCE)

# Checks that the benchmark runs and that hlslc accepts all that it generates, not how long anything takes.
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
hlslc_require(Python3_FOUND "Python 3.10 or later for its tests" python3)
add_test(NAME benchmark COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/bench.py ${PROJECT_BINARY_DIR}
    --only heavy --only scaling --scale 20 --rounds 1 --without dxc --without glslc)
set_tests_properties(benchmark PROPERTIES FAIL_REGULAR_EXPRESSION "reject")
