# Compiles the library's sources into the program with link-time optimization, guided by the counts of a copy of the
# program that runs on shaders/training. Source properties belong to a folder: the trainee's are in this one, and the
# program's in its parent.
set(counts ${CMAKE_CURRENT_BINARY_DIR}/counts)
set(trained ${CMAKE_CURRENT_BINARY_DIR}/trained)

set(c_sources ${HLSLC_SOURCES} ${HLSLC_GENERATED_FILES})
list(FILTER c_sources INCLUDE REGEX "\\.c$")

# Most of the code runs only a few times in a process, so copies of loops cost more in cache misses than they save.
# Functions stay whole, since GCC takes some of their hot loops for cold and would move those to other pages.
set(flags -O2 -fPIE -fno-math-errno --param=max-inline-insns-auto=150 -fno-reorder-blocks-and-partition
    -fno-unroll-loops -fno-peel-loops -fno-tree-vectorize -fno-unswitch-loops -fno-split-loops -fno-tracer)
# Inlining must not swell the frames of functions that recurse, since those decide how deeply a shader may nest.
list(APPEND flags --param=large-stack-frame=80 --param=large-stack-frame-growth=0)

add_executable(hlslc_trainee EXCLUDE_FROM_ALL)
set_target_properties(hlslc_trainee PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(hlslc_trainee PRIVATE hlslc_program)
target_compile_options(hlslc_trainee PRIVATE -fprofile-generate)
target_link_options(hlslc_trainee PRIVATE -fprofile-generate)

foreach(target hlslc_trainee hlslc)
    target_sources(${target} PRIVATE ${c_sources} ${HLSLC_CXX_OBJECTS})
    target_compile_options(${target} PRIVATE ${flags})
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # Clang's tools do not know these flags
    add_dependencies(${target} hlslc_generated)
    hlslc_describe_generated_files(TARGET_DIRECTORY ${target})
endforeach()

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/training/*)
add_custom_command(OUTPUT ${trained}
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:hlslc_trainee> -DROOT=${PROJECT_SOURCE_DIR} -DCOUNTS=${counts}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/Train.cmake
    COMMAND ${CMAKE_COMMAND} -E touch ${trained}
    DEPENDS hlslc_trainee ${shaders} Train.cmake VERBATIM)
add_custom_target(hlslc_training DEPENDS ${trained})

# GCC names a file's counts after its -dumpbase, so both compilations get the same one.
foreach(source ${c_sources})
    string(MD5 name ${source})
    set_property(SOURCE ${source} TARGET_DIRECTORY hlslc_trainee hlslc
        APPEND PROPERTY COMPILE_OPTIONS -dumpbase ${counts}/${name})
endforeach()
set_source_files_properties(${c_sources} TARGET_DIRECTORY hlslc PROPERTIES OBJECT_DEPENDS ${trained})
add_dependencies(hlslc hlslc_training)
target_compile_options(hlslc PRIVATE -flto -fprofile-use -Wno-error=missing-profile)
target_link_options(hlslc PRIVATE -flto=auto ${flags})
