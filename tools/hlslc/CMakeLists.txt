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
