# Guides the optimization of hlslc_core with counts from a copy of the program that runs on shaders/training. That
# inlines what is hot, and puts the code that a usual shader needs on few pages.
set(counts ${CMAKE_CURRENT_BINARY_DIR}/counts)
set(trained ${CMAKE_CURRENT_BINARY_DIR}/trained)

add_executable(hlslc_trainee EXCLUDE_FROM_ALL ${c_sources} ${cxx_sources})
set_target_properties(hlslc_trainee PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} EXPORT_COMPILE_COMMANDS OFF)
set_source_files_properties(${HLSLC_GENERATED_FILES} PROPERTIES COMPILE_OPTIONS "${HLSLC_GENERATED_OPTIONS}")
add_dependencies(hlslc_trainee hlslc_generated)
target_compile_options(hlslc_trainee PRIVATE $<$<COMPILE_LANGUAGE:C>:-fprofile-generate>)
target_link_options(hlslc_trainee PRIVATE -fprofile-generate -static LINKER:--defsym=early_errno=__errno_location)
target_link_libraries(hlslc_trainee PRIVATE hlslc_core_flags ${HLSLC_SYSTEM_LIBRARIES})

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
    set_property(SOURCE ${source} TARGET_DIRECTORY hlslc_trainee hlslc_core
        APPEND PROPERTY COMPILE_OPTIONS -dumpbase ${counts}/${name})
endforeach()
set_source_files_properties(${c_sources} TARGET_DIRECTORY hlslc_core PROPERTIES OBJECT_DEPENDS ${trained})
add_dependencies(hlslc_core hlslc_training)
target_compile_options(hlslc_core PRIVATE -fprofile-use -Wno-error=missing-profile)
