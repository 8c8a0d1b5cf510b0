file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(hlslc)
add_executable(hlslc::hlslc ALIAS hlslc)

# Loading shared libraries and relocating the program would take longer than a small compile does.
set(is_static OFF)
if(HLSLC_STATIC_PROGRAM AND NOT HLSLC_SANITIZE AND HLSLC_SPIRV_TOOLS_LIBRARY MATCHES "\\.a$")
    include(CheckCXXSourceCompiles)
    set(CMAKE_REQUIRED_LINK_OPTIONS -static)
    check_cxx_source_compiles("#include <string>\nint main() { return std::to_string(1).empty(); }" HLSLC_CAN_LINK_STATIC)
    set(is_static ${HLSLC_CAN_LINK_STATIC})
endif()
if(is_static)
    target_link_options(hlslc PRIVATE -static)
endif()

target_sources(hlslc PRIVATE ${sources})
target_link_libraries(hlslc PRIVATE hlslc_internal)
