# With fuzzer-no-link in HLSLC_SANITIZE these are libFuzzer programs. In any other build they run the files that they
# are given, which keeps them compiling and lets the tests replay past findings.
file(GLOB findings CONFIGURE_DEPENDS findings/*.hlsl)
if(HLSLC_SANITIZE MATCHES fuzzer-no-link)
    set_property(SOURCE ${PROJECT_SOURCE_DIR}/support/arena.c TARGET_DIRECTORY hlslc_internal
        APPEND PROPERTY COMPILE_DEFINITIONS HLSLC_FUZZING)
    # Clang objects to adding zero to the null pointer of an empty array, which every target does harmlessly.
    target_compile_options(hlslc_internal PRIVATE -fno-sanitize=pointer-overflow)
endif()
foreach(target preprocess compile)
    add_executable(fuzz-${target} ${target}.c input.c)
    target_link_libraries(fuzz-${target} PRIVATE hlslc_internal)
    if(HLSLC_SANITIZE MATCHES fuzzer-no-link)
        target_link_options(fuzz-${target} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(fuzz-${target} PRIVATE replay.c)
    endif()
    add_test(NAME fuzz/${target} COMMAND fuzz-${target} ${findings})
    set_tests_properties(fuzz/${target} PROPERTIES TIMEOUT 300)
endforeach()
if(HLSLC_SANITIZE MATCHES fuzzer-no-link)
    target_sources(fuzz-compile PRIVATE mutate.c)
endif()
