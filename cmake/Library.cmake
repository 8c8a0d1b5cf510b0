# The compiler as libraries. hlslc_internal shows every symbol and header, for the project's own programs and tests.
# hlslc::library (static) and hlslc::shared show only hlslc.h.
if(UNIX AND NOT EMSCRIPTEN)
    set(THREADS_PREFER_PTHREAD_FLAG ON)
    find_package(Threads REQUIRED)
    set(HLSLC_SYSTEM_LIBRARIES m ${CMAKE_THREAD_LIBS_INIT})
endif()

set(patterns support/*.c frontend/*.c sema/*.c codegen/*.c api/*.c)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE HLSLC_SOURCES CONFIGURE_DEPENDS ${patterns})
list(FILTER HLSLC_SOURCES EXCLUDE REGEX "/api/(dxc|analysis)/[^/]*$") # the stand-in's, and the language server's

if(HLSLC_SPIRV_TOOLS)
    list(REMOVE_ITEM HLSLC_SOURCES ${PROJECT_SOURCE_DIR}/codegen/spirv/no_tools.c)
    # The glue to SPIRV-Tools' optimizer is slow to compile, so a profile-guided program shares these objects.
    file(GLOB_RECURSE cxx_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/codegen/*.cpp)
    add_library(hlslc_cxx OBJECT ${cxx_sources})
    set_target_properties(hlslc_cxx PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_include_directories(hlslc_cxx PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(hlslc_cxx PRIVATE hlslc_spirv_tools)
    set(HLSLC_CXX_OBJECTS $<TARGET_OBJECTS:hlslc_cxx>)
    if(APPLE)
        list(PREPEND HLSLC_SYSTEM_LIBRARIES c++)
    elseif(NOT MSVC)
        list(PREPEND HLSLC_SYSTEM_LIBRARIES stdc++)
    endif()
else()
    list(REMOVE_ITEM HLSLC_SOURCES ${PROJECT_SOURCE_DIR}/codegen/spirv/tools.c)
endif()

add_library(hlslc_internal STATIC ${HLSLC_SOURCES} ${HLSLC_GENERATED_FILES} ${HLSLC_CXX_OBJECTS})
add_dependencies(hlslc_internal hlslc_generated)
if(NOT EMSCRIPTEN)
    set_target_properties(hlslc_internal PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
target_include_directories(hlslc_internal PUBLIC ${PROJECT_SOURCE_DIR} ${HLSLC_GENERATED_DIR})
target_link_libraries(hlslc_internal PUBLIC hlslc_spirv_tools ${HLSLC_SYSTEM_LIBRARIES})

# MinGW's own DLLs are on no user's machine.
if(MINGW)
    add_link_options(-static)
endif()

file(READ ${PROJECT_SOURCE_DIR}/api/hlslc.h header)
string(REGEX MATCHALL "hlslc_[a-z_]+\\(" HLSLC_FUNCTIONS "${header}")
string(REPLACE "(" "" HLSLC_FUNCTIONS "${HLSLC_FUNCTIONS}")
list(REMOVE_DUPLICATES HLSLC_FUNCTIONS)

include(GNUInstallDirs)
configure_file(api/hlslc.h include/hlslc.h COPYONLY)

function(hlslc_make_public target name)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME hlslc EXPORT_NAME ${name})
    target_include_directories(${target} INTERFACE
        $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    add_library(hlslc::${name} ALIAS ${target})
endfunction()

# A shared library that holds the whole compiler and any further sources, and exports only the list `functions`.
function(hlslc_add_shared_library target functions)
    add_library(${target} SHARED $<TARGET_OBJECTS:hlslc_internal> ${ARGN})
    target_link_libraries(${target} PRIVATE hlslc_internal)
    set(exports ${PROJECT_BINARY_DIR}/${target}.def)
    if(WIN32)
        list(JOIN functions "\n" functions)
        file(CONFIGURE OUTPUT ${exports} CONTENT "EXPORTS\n${functions}\n")
        target_sources(${target} PRIVATE ${exports})
        set_target_properties(${target} PROPERTIES PREFIX "")
    elseif(APPLE)
        # Our own names are hidden already, and Zig's linker takes no such list.
        if(HLSLC_SPIRV_TOOLS)
            list(JOIN functions "\n_" functions)
            file(CONFIGURE OUTPUT ${exports} CONTENT "_${functions}\n")
            target_link_options(${target} PRIVATE LINKER:-exported_symbols_list,${exports})
        endif()
    else()
        file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: ${functions}; local: *; };\n")
        target_link_options(${target} PRIVATE LINKER:--version-script=${exports})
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
    list(TRANSFORM HLSLC_FUNCTIONS PREPEND --undefined= OUTPUT_VARIABLE roots)
    set(sealed ${PROJECT_BINARY_DIR}/hlslc_sealed.o)
    add_custom_command(OUTPUT ${sealed}
        COMMAND ${CMAKE_LINKER} -r --force-group-allocation --gc-sections ${roots} -o ${sealed}
            $<TARGET_FILE:hlslc_internal> ${archives}
        COMMAND ${CMAKE_COMMAND} -DOBJECT=${sealed} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY}
            -P ${PROJECT_SOURCE_DIR}/cmake/Seal.cmake
        DEPENDS hlslc_internal VERBATIM)
    add_library(hlslc_static STATIC ${sealed})
else()
    add_library(hlslc_static STATIC $<TARGET_OBJECTS:hlslc_internal> ${HLSLC_CXX_OBJECTS})
    add_dependencies(hlslc_static hlslc_internal)
    # Windows has no common place for SPIRV-Tools, so its libraries are installed with ours.
    if(WIN32)
        set(HLSLC_BUNDLED_LIBRARIES ${HLSLC_SPIRV_LIBRARIES})
        set(HLSLC_STATIC_DEPENDENCIES)
    endif()
endif()
list(APPEND HLSLC_STATIC_DEPENDENCIES ${HLSLC_SYSTEM_LIBRARIES})
foreach(library ${HLSLC_BUNDLED_LIBRARIES})
    cmake_path(GET library FILENAME name)
    target_link_libraries(hlslc_static INTERFACE
        $<BUILD_INTERFACE:${library}> $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/hlslc/${name}>)
endforeach()
target_link_libraries(hlslc_static INTERFACE ${HLSLC_STATIC_DEPENDENCIES})
set_target_properties(hlslc_static PROPERTIES LINKER_LANGUAGE C)
hlslc_make_public(hlslc_static library)
if(MSVC)
    set_target_properties(hlslc_static PROPERTIES OUTPUT_NAME hlslc_static) # hlslc.lib imports the DLL
endif()

if(HLSLC_SHARED)
    hlslc_add_shared_library(hlslc_shared "${HLSLC_FUNCTIONS}")
    set_target_properties(hlslc_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
    hlslc_make_public(hlslc_shared shared)

    file(GLOB stand_in CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/api/dxc/*.c)
    hlslc_add_shared_library(hlslc_dxcompiler "DxcCreateInstance;DxcCreateInstance2" ${stand_in})
    target_link_libraries(hlslc_dxcompiler PRIVATE ${CMAKE_DL_LIBS})
    set_target_properties(hlslc_dxcompiler PROPERTIES OUTPUT_NAME dxcompiler
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hlslc
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hlslc)
endif()
