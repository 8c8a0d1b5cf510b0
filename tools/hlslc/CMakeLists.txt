file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(hlslc ${sources})
add_executable(hlslc::hlslc ALIAS hlslc)
target_link_libraries(hlslc PRIVATE hlslc_internal)

# Loading shared libraries and relocating the program would take longer than a small compile does.
if(HLSLC_STATIC_PROGRAM AND NOT HLSLC_SANITIZE AND HLSLC_SPIRV_TOOLS_LIBRARY MATCHES "\\.a$")
    include(CheckCXXSourceCompiles)
    set(CMAKE_REQUIRED_LINK_OPTIONS -static)
    check_cxx_source_compiles("#include <string>\nint main() { return std::to_string(1).empty(); }" HLSLC_CAN_LINK_STATIC)
    if(HLSLC_CAN_LINK_STATIC)
        target_link_options(hlslc PRIVATE -static)
    endif()
endif()

# The linker's many small writes leave the program in the page cache as small pages. Until those are evicted, each start
# costs a quarter more than that of a copy, which is cached as a file that is read from disk is.
if(CMAKE_HOST_SYSTEM_NAME STREQUAL Linux)
    add_custom_command(TARGET hlslc POST_BUILD
        COMMAND cp $<TARGET_FILE:hlslc> $<TARGET_FILE:hlslc>.copy
        COMMAND mv $<TARGET_FILE:hlslc>.copy $<TARGET_FILE:hlslc> VERBATIM)
endif()
