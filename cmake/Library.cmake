# The compiler as libraries. hlslc_internal shows every symbol and header, for the project's own programs and tests.
# hlslc::library (static) and hlslc::shared show only hlslc.h.
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

set(patterns support/*.c frontend/*.c sema/*.c codegen/*.c api/*.c)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE HLSLC_SOURCES CONFIGURE_DEPENDS ${patterns})
list(FILTER HLSLC_SOURCES EXCLUDE REGEX "/api/dxc/[^/]*$")

# The glue to SPIRV-Tools' optimizer is slow to compile, so a profile-guided program shares these objects.
file(GLOB_RECURSE cxx_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/codegen/*.cpp)
add_library(hlslc_cxx OBJECT ${cxx_sources})
set_target_properties(hlslc_cxx PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(hlslc_cxx PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(hlslc_cxx PRIVATE hlslc_spirv_tools)

add_library(hlslc_internal STATIC ${HLSLC_SOURCES} ${HLSLC_GENERATED_FILES} $<TARGET_OBJECTS:hlslc_cxx>)
add_dependencies(hlslc_internal hlslc_generated)
set_target_properties(hlslc_internal PROPERTIES POSITION_INDEPENDENT_CODE ON LINKER_LANGUAGE CXX)
target_include_directories(hlslc_internal PUBLIC ${PROJECT_SOURCE_DIR} ${HLSLC_GENERATED_DIR})
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND APPLE)
    set(HLSLC_SYSTEM_LIBRARIES c++)
else()
    set(HLSLC_SYSTEM_LIBRARIES stdc++ m ${CMAKE_THREAD_LIBS_INIT})
endif()
target_link_libraries(hlslc_internal PUBLIC hlslc_spirv_tools ${HLSLC_SYSTEM_LIBRARIES})

include(GNUInstallDirs)
configure_file(api/hlslc.h include/hlslc.h COPYONLY)

function(hlslc_make_public target name)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME hlslc EXPORT_NAME ${name} LINKER_LANGUAGE C)
    target_include_directories(${target} INTERFACE
        $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    add_library(hlslc::${name} ALIAS ${target})
endfunction()

# A shared library that holds the whole compiler, and exports only the symbols that match `pattern`.
function(hlslc_add_shared_library target pattern)
    add_library(${target} SHARED $<TARGET_OBJECTS:hlslc_internal> ${ARGN})
    target_link_libraries(${target} PRIVATE hlslc_internal)
    if(APPLE)
        target_link_options(${target} PRIVATE LINKER:-exported_symbol,_${pattern})
    else()
        set(script ${PROJECT_BINARY_DIR}/${target}.version)
        file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${pattern}; local: *; };\n")
        target_link_options(${target} PRIVATE LINKER:--version-script=${script})
    endif()
endfunction()

# Where the tools allow, the static library is one object that holds SPIRV-Tools too, with every name local but the
# API's. Then nothing in it can clash with an engine's own names, or with the engine's own SPIRV-Tools.
execute_process(COMMAND ${CMAKE_LINKER} --version OUTPUT_VARIABLE linker_version ERROR_QUIET)
set(HLSLC_STATIC_DEPENDENCIES ${HLSLC_SPIRV_LIBRARIES})
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND linker_version MATCHES "^GNU ld" AND CMAKE_OBJCOPY AND NOT HLSLC_SANITIZE)
    set(archives ${HLSLC_SPIRV_LIBRARIES})
    list(FILTER archives INCLUDE REGEX "\\.a$")
    list(FILTER HLSLC_STATIC_DEPENDENCIES EXCLUDE REGEX "\\.a$")
    file(READ ${PROJECT_SOURCE_DIR}/api/hlslc.h header)
    string(REGEX MATCHALL "hlslc_[a-z_]+\\(" functions "${header}")
    string(REGEX REPLACE "([a-z_]+)\\(" "--undefined=\\1" roots "${functions}")
    set(sealed ${PROJECT_BINARY_DIR}/hlslc_sealed.o)
    add_custom_command(OUTPUT ${sealed}
        COMMAND ${CMAKE_LINKER} -r --force-group-allocation --gc-sections ${roots} -o ${sealed}
            $<TARGET_FILE:hlslc_internal> ${archives}
        COMMAND ${CMAKE_COMMAND} -DOBJECT=${sealed} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY}
            -P ${PROJECT_SOURCE_DIR}/cmake/Seal.cmake
        DEPENDS hlslc_internal VERBATIM)
    add_library(hlslc_static STATIC ${sealed})
else()
    add_library(hlslc_static STATIC $<TARGET_OBJECTS:hlslc_internal> $<TARGET_OBJECTS:hlslc_cxx>)
    add_dependencies(hlslc_static hlslc_internal)
endif()
list(APPEND HLSLC_STATIC_DEPENDENCIES ${HLSLC_SYSTEM_LIBRARIES})
target_link_libraries(hlslc_static INTERFACE ${HLSLC_STATIC_DEPENDENCIES})
hlslc_make_public(hlslc_static library)

if(HLSLC_SHARED)
    hlslc_add_shared_library(hlslc_shared hlslc_*)
    set_target_properties(hlslc_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
    hlslc_make_public(hlslc_shared shared)
endif()

# DXC's interface on Windows is a different one: COM's, with 16-bit characters.
if(HLSLC_SHARED AND NOT WIN32)
    file(GLOB stand_in CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/api/dxc/*.c)
    hlslc_add_shared_library(hlslc_dxcompiler DxcCreateInstance* ${stand_in})
    set_target_properties(hlslc_dxcompiler PROPERTIES OUTPUT_NAME dxcompiler
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hlslc)
endif()
