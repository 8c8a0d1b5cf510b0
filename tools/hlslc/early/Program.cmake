# Builds the target hlslc from `sources` so that it starts before the C library does; see early.h.
#
# All of the C code is compiled again for this program alone, and optimized as one object.
set(no_thread_pointer -fno-stack-protector -U_FORTIFY_SOURCE -fno-pie)
# Most of the code runs only a few times in a process, so copies of loops cost more in cache misses than they save.
# Functions stay whole, since GCC takes some of their hot loops for cold and would move those to other pages.
# Inlining a function with a large frame would cost every run a page of stack.
set(core_flags ${no_thread_pointer} -O2 -fno-math-errno --param=max-inline-insns-auto=40
    -fno-unroll-loops -fno-peel-loops -fno-tree-vectorize -fno-unswitch-loops -fno-split-loops -fno-tracer
    -fno-reorder-blocks-and-partition --param=large-stack-frame=300 --param=large-stack-frame-growth=50)

set(c_sources ${HLSLC_SOURCES} ${sources} ${HLSLC_GENERATED_FILES})
set(cxx_sources ${c_sources})
list(FILTER c_sources INCLUDE REGEX "\\.c$")
list(FILTER cxx_sources INCLUDE REGEX "\\.cpp$")
set_source_files_properties(${HLSLC_GENERATED_FILES} PROPERTIES COMPILE_OPTIONS "${HLSLC_GENERATED_OPTIONS}")

add_library(hlslc_core_flags INTERFACE)
target_include_directories(hlslc_core_flags INTERFACE ${PROJECT_SOURCE_DIR} ${HLSLC_GENERATED_DIR})
target_include_directories(hlslc_core_flags SYSTEM INTERFACE early/include)
target_compile_options(hlslc_core_flags INTERFACE ${core_flags})
target_link_libraries(hlslc_core_flags INTERFACE hlslc_spirv_tools)

add_library(hlslc_core OBJECT ${c_sources})
set_target_properties(hlslc_core PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # Clang's tools do not know these flags
add_dependencies(hlslc_core hlslc_generated)
target_compile_options(hlslc_core PRIVATE -flto)
target_link_libraries(hlslc_core PRIVATE hlslc_core_flags)

if(HLSLC_PROFILE_GUIDED AND NOT CMAKE_CROSSCOMPILING AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 11)
    add_subdirectory(training)
endif()

set(core ${CMAKE_CURRENT_BINARY_DIR}/core.o)
set(stubs ${CMAKE_CURRENT_BINARY_DIR}/stubs.s)
# Only main is used from outside. GCC 12 believes that only of a program, and GCC 14 drops even main unless it is named.
add_custom_command(OUTPUT ${core} ${stubs}
    COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -flto -flto-partition=one -fwhole-program -flinker-output=exec -u main
        ${core_flags} -o ${core} $<TARGET_OBJECTS:hlslc_core>
    COMMAND ${CMAKE_COMMAND} -DOBJECT=${core} -DSTUBS=${stubs} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY}
        -P ${CMAKE_CURRENT_LIST_DIR}/Redirect.cmake
    DEPENDS hlslc_core $<TARGET_OBJECTS:hlslc_core> ${CMAKE_CURRENT_LIST_DIR}/Redirect.cmake
    COMMAND_EXPAND_LISTS VERBATIM)

add_library(hlslc_early_flags INTERFACE)
target_include_directories(hlslc_early_flags INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(hlslc_early_flags INTERFACE ${no_thread_pointer} -O2 -fno-lto -ffreestanding)
target_link_options(hlslc_early_flags INTERFACE LINKER:--entry=early_entry,-z,noseparate-code,-z,norelro,--eh-frame-hdr)
foreach(name malloc calloc realloc free _dl_early_allocate __register_frame_info __cxa_atexit)
    target_link_options(hlslc_early_flags INTERFACE LINKER:--wrap=${name},--undefined=${name})
endforeach()

file(GLOB runtime CONFIGURE_DEPENDS early/*.c)
add_library(hlslc_early OBJECT ${runtime} early/registers.S)
target_link_libraries(hlslc_early PRIVATE hlslc_early_flags)

set_source_files_properties(early/registers.S ${stubs} PROPERTIES LANGUAGE C COMPILE_OPTIONS "-x;assembler")
target_sources(hlslc PRIVATE ${core} ${stubs} ${cxx_sources} early/new.cpp)
target_link_libraries(hlslc PRIVATE hlslc_early hlslc_spirv_tools ${HLSLC_SYSTEM_LIBRARIES})
target_include_directories(hlslc PRIVATE ${PROJECT_SOURCE_DIR})
include(${CMAKE_CURRENT_LIST_DIR}/Layout.cmake)

# These two are private to SPIRV-Tools. In a version that lacks them, wrapping them does nothing.
set(find_opcode _Z25spvOpcodeTableValueLookup14spv_target_envPK18spv_opcode_table_tN3spv2OpEPPK17spv_opcode_desc_t)
set(find_operand
    _Z26spvOperandTableValueLookup14spv_target_envPK19spv_operand_table_t18spv_operand_type_tjPPK18spv_operand_desc_t)
target_compile_definitions(hlslc_early PRIVATE FIND_OPCODE="${find_opcode}" FIND_OPERAND="${find_operand}")
target_link_options(hlslc PRIVATE LINKER:--wrap=${find_opcode},--wrap=${find_operand})
