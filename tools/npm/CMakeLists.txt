# Lays out the npm package in package/, ready for `npm pack`.
set(package ${PROJECT_BINARY_DIR}/package)

set(exports ${HLSLC_FUNCTIONS} malloc free)
list(JOIN exports ,_ exports)
add_executable(hlslc_wasm $<TARGET_OBJECTS:hlslc_internal>)
set_target_properties(hlslc_wasm PROPERTIES OUTPUT_NAME wasm RUNTIME_OUTPUT_DIRECTORY ${package} LINKER_LANGUAGE C)
# With the binary inside the script, the code for browsers needs nothing that Node.js lacks.
target_link_options(hlslc_wasm PRIVATE --no-entry -sEXPORT_ES6 -sMODULARIZE -sSINGLE_FILE -sENVIRONMENT=web,worker
    -sEXPORTED_FUNCTIONS=_${exports} -sEXPORTED_RUNTIME_METHODS=addFunction -sALLOW_TABLE_GROWTH -sALLOW_MEMORY_GROWTH
    -sTOTAL_STACK=1MB)

include(${PROJECT_SOURCE_DIR}/cmake/Notices.cmake)
if(HLSLC_MISSING_NOTICES)
    message(FATAL_ERROR "The package must carry licences. Set ${HLSLC_MISSING_NOTICES} to the file with each one.")
endif()
configure_file(package.json.in ${package}/package.json @ONLY)
foreach(file index.js index.d.ts ${HLSLC_NOTICES_FILE})
    configure_file(${file} ${package} COPYONLY)
endforeach()

if(HLSLC_TESTS)
    hlslc_require_program(HLSLC_NODE nodejs node)
    add_test(NAME npm/package COMMAND ${PROJECT_SOURCE_DIR}/tests/npm/run ${package} ${HLSLC_NODE})
endif()
