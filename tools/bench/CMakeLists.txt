if(NOT HLSLC_TESTS OR NOT UNIX)
    return()
endif()

add_executable(hlslc-measure measure.c)
target_compile_definitions(hlslc-measure PRIVATE _GNU_SOURCE)
