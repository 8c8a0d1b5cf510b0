file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(hlslc_program OBJECT ${sources})
set_target_properties(hlslc_program PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(hlslc_program PUBLIC ${PROJECT_SOURCE_DIR} ${HLSLC_GENERATED_DIR})
target_link_libraries(hlslc_program PUBLIC hlslc_spirv_tools ${HLSLC_SYSTEM_LIBRARIES})

add_executable(hlslc)
add_executable(hlslc::hlslc ALIAS hlslc)
target_link_libraries(hlslc PRIVATE hlslc_program)

if(HLSLC_PROFILE_GUIDED AND CMAKE_BUILD_TYPE STREQUAL Release AND NOT HLSLC_SANITIZE AND NOT CMAKE_CROSSCOMPILING
        AND CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 11)
    add_subdirectory(training)
else()
    target_link_libraries(hlslc PRIVATE hlslc_internal)
endif()

# Loading shared libraries would take longer than a small compile does.
set(wants_static OFF)
if(HLSLC_STATIC_PROGRAM AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND NOT HLSLC_SANITIZE
        AND HLSLC_SPIRV_LIBRARIES MATCHES "\\.a$")
    include(CheckLinkerFlag)
    check_linker_flag(CXX -static-pie HLSLC_CAN_LINK_STATIC_PIE)
    set(wants_static ON)
endif()
if(wants_static AND HLSLC_CAN_LINK_STATIC_PIE)
    target_link_options(hlslc PRIVATE -static-pie)
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_link_options(hlslc PRIVATE -pie)
endif()

# SPIRV-Tools' tables need thousands of relocations, which every start reads. The C library must know the packed form.
if(wants_static AND NOT CMAKE_CROSSCOMPILING AND HLSLC_CAN_LINK_STATIC_PIE)
    include(CheckCSourceRuns)
    set(CMAKE_REQUIRED_LINK_OPTIONS -static-pie LINKER:-z,pack-relative-relocs,--fatal-warnings)
    check_c_source_runs("int zero, *volatile p = &zero; int main(void) { return *p; }" HLSLC_CAN_PACK_RELOCATIONS)
    if(HLSLC_CAN_PACK_RELOCATIONS)
        target_link_options(hlslc PRIVATE LINKER:-z,pack-relative-relocs)
    endif()
endif()
