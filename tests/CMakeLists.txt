find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
hlslc_require(Python3_FOUND "Python 3.10 or later for its tests" python3)

# Scripts start a cross-built program through this one.
set(program $<TARGET_FILE:hlslc>)
if(CMAKE_CROSSCOMPILING)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
    file(GENERATE OUTPUT emulated-hlslc CONTENT "#!/bin/sh\nexec ${emulator} '${program}' \"$@\"\n"
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(program ${CMAKE_CURRENT_BINARY_DIR}/emulated-hlslc)
endif()

# Each cli/test_*.py uses the program as people do.
function(add_command_line_test name)
    add_test(NAME cli/${name} ${ARGN} COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/cli/test_${name}.py)
    set(environment HLSLC=${program} HLSLC_BUILD=${PROJECT_BINARY_DIR} HLSLC_SANITIZE=${HLSLC_SANITIZE}
        HLSLC_SYSTEM=${CMAKE_SYSTEM_NAME} HLSLC_BUILD_TYPE=$<CONFIG>)
    set_tests_properties(cli/${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
endfunction()

# The other tests read listings.
if(NOT HLSLC_SPIRV_TOOLS)
    if(NOT CMAKE_CROSSCOMPILING)
        add_command_line_test(without_tools)
    endif()
    return()
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Each unit/*.c is a test program.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(source ${unit_tests})
    cmake_path(GET source STEM name)
    add_executable(test_${name} ${source})
    target_link_libraries(test_${name} PRIVATE hlslc_internal)
    target_compile_definitions(test_${name} PRIVATE HLSLC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    add_test(NAME unit/${name} COMMAND test_${name})
endforeach()
set_tests_properties(unit/threads PROPERTIES LABELS threads)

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
    add_test(NAME golden/${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/run-golden ${golden}/${shader})
    set_tests_properties(golden/${name} PROPERTIES
        ENVIRONMENT "HLSLC=${program};FILECHECK=${HLSLC_FILECHECK}" TIMEOUT 120)
endforeach()

if(TARGET hlslc_dxcompiler)
    add_subdirectory(dxc)
endif()

if(TARGET hlslc-lsp AND NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(lsp)
endif()

file(GLOB names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cli cli/test_*.py)
list(TRANSFORM names REPLACE "^test_(.*)\\.py$" "\\1")
list(REMOVE_ITEM names without_tools subproject)
if(NOT WIN32)
    list(REMOVE_ITEM names windows)
endif()
if(CMAKE_CROSSCOMPILING)
    list(REMOVE_ITEM names installed docs process)
    if(NOT WIN32)
        set(names batch)
    endif()
elseif(HLSLC_SANITIZE OR NOT HLSLC_INSTALL OR NOT HLSLC_SHARED)
    list(REMOVE_ITEM names installed docs) # other projects cannot link a sanitized library
else()
    add_command_line_test(subproject CONFIGURATIONS Full) # it builds hlslc again
endif()
foreach(name ${names})
    add_command_line_test(${name})
endforeach()
set_tests_properties(cli/batch PROPERTIES LABELS threads)

# What CI runs under ThreadSanitizer.
add_custom_target(threaded_tests DEPENDS hlslc test_threads $<TARGET_NAME_IF_EXISTS:test_dxcompiler>)
