# Runs re2c on frontend/*.re and Lemon on frontend/*.y, and lists what they write in HLSLC_GENERATED_FILES.
#
# The source archive carries what they wrote, in a folder that is named by the input's hash, so an edit is never missed.
set(HLSLC_GENERATED_DIR ${PROJECT_BINARY_DIR}/generated)
set(HLSLC_GENERATED_FILES)
if(NOT MSVC)
    set(HLSLC_GENERATED_OPTIONS
        -Wno-unused-parameter -Wno-unused-variable -Wno-sign-compare -Wno-type-limits -Wno-implicit-fallthrough)
endif()
file(MAKE_DIRECTORY ${HLSLC_GENERATED_DIR}/frontend)
file(GLOB scanners CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/frontend/*.re)
file(GLOB grammars CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/frontend/*.y)

foreach(input ${scanners} ${grammars})
    cmake_path(GET input STEM name)
    set(stem ${HLSLC_GENERATED_DIR}/frontend/${name})
    set(outputs ${stem}.c)
    if(input IN_LIST grammars)
        list(APPEND outputs ${stem}.h)
    endif()
    file(SHA1 ${input} hash)
    file(GLOB carried ${PROJECT_SOURCE_DIR}/generated/${hash}/*)
    if(carried)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${input})
        set(command ${CMAKE_COMMAND} -E copy ${carried} ${HLSLC_GENERATED_DIR}/frontend)
    elseif(input IN_LIST scanners)
        hlslc_require_program(HLSLC_RE2C re2c re2c)
        set(command ${HLSLC_RE2C} --no-generation-date -o ${stem}.c ${input})
    else()
        hlslc_require_program(HLSLC_LEMON lemon lemon)
        # Lemon leaves an unchanged header alone, which Make would take for a rule that never succeeds.
        set(command ${HLSLC_LEMON} -d${HLSLC_GENERATED_DIR}/frontend ${input})
        if(CMAKE_GENERATOR MATCHES Makefiles)
            list(APPEND command COMMAND ${CMAKE_COMMAND} -E touch ${stem}.h)
        endif()
    endif()
    add_custom_command(OUTPUT ${outputs} COMMAND ${command} DEPENDS ${input} VERBATIM)
    list(APPEND HLSLC_GENERATED_FILES ${outputs})
endforeach()

# Source properties belong to a folder, so this is called for each folder that compiles the front end: with no
# arguments for the current one, or with TARGET_DIRECTORY and a target.
function(hlslc_describe_generated_files)
    set(automaton ${PROJECT_SOURCE_DIR}/frontend/parser/automaton.c)
    set(grammar ${HLSLC_GENERATED_DIR}/frontend/grammar.c)
    set_source_files_properties(${automaton} ${HLSLC_GENERATED_DIR}/frontend/lexer.c ${ARGN} PROPERTIES
        COMPILE_OPTIONS "${HLSLC_GENERATED_OPTIONS}")
    set_source_files_properties(${grammar} ${ARGN} PROPERTIES HEADER_FILE_ONLY ON) # automaton.c includes it
endfunction()
hlslc_describe_generated_files()
add_custom_target(hlslc_generated DEPENDS ${HLSLC_GENERATED_FILES})
