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

# Code that the user's flags instrument needs its runtime from the first instruction to the last.
if(is_static AND HLSLC_EARLY_START AND CMAKE_BUILD_TYPE MATCHES Rel AND CMAKE_C_COMPILER_ID STREQUAL GNU
        AND NOT CMAKE_C_FLAGS MATCHES "sanitize|coverage|profile|-pg|instrument")
    include(CheckCSourceCompiles)
    # An older glibc leaves static constructors to its own entry point, and the gold linker lacks this option.
    list(APPEND CMAKE_REQUIRED_LINK_OPTIONS -Wl,-z,noseparate-code)
    check_c_source_compiles("#include <linux/mman.h>\n#include <stdlib.h>
        _Static_assert(__x86_64__ && __LP64__ && __GLIBC_PREREQ(2, 34) && MADV_POPULATE_WRITE, \"\");
        int main(void) { return 0; }" HLSLC_CAN_START_EARLY)
    set(starts_early ${HLSLC_CAN_START_EARLY})
endif()
if(starts_early)
    include(early/Program.cmake)
else()
    target_sources(hlslc PRIVATE ${sources})
    target_link_libraries(hlslc PRIVATE hlslc_internal)
endif()

# The linker's many small writes leave the program in the page cache as small pages, which are slower to map. A copy
# gets large ones, where the kernel has them.
if(CMAKE_HOST_SYSTEM_NAME STREQUAL Linux)
    add_custom_command(TARGET hlslc POST_BUILD
        COMMAND cp $<TARGET_FILE:hlslc> $<TARGET_FILE:hlslc>.copy
        COMMAND mv $<TARGET_FILE:hlslc>.copy $<TARGET_FILE:hlslc> VERBATIM)
endif()
