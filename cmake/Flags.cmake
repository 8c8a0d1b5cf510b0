# Compiler and linker flags for every target of the project.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

if(MSVC)
    # Its C has a conforming preprocessor and atomics only on request. It folds constants precisely by default.
    add_compile_options(/utf-8)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
    if(CMAKE_C_COMPILER_ID STREQUAL MSVC)
        add_compile_options("$<$<COMPILE_LANGUAGE:C>:/Zc:preprocessor;/experimental:c11atomics>")
    endif()
    return()
endif()

add_compile_options(-Wall -Wextra -ffunction-sections -fdata-sections)
if(HLSLC_WERROR)
    add_compile_options(-Werror)
endif()

# A project that embeds hlslc wants fast shader builds in its debug configuration too.
if(NOT PROJECT_IS_TOP_LEVEL)
    add_compile_options(-O2)
    add_compile_definitions(NDEBUG)
endif()

# Constants are folded as the target would compute them, with no fused multiply and add.
add_compile_options(-ffp-contract=off)

if(APPLE)
    add_link_options(LINKER:-dead_strip)
else()
    add_link_options(LINKER:--gc-sections)
endif()

# Hardening. _FORTIFY_SOURCE needs the optimizer and hides calls from sanitizers, and a packager may have set its level.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    add_compile_options(-fstack-protector-strong)
    add_link_options(LINKER:-z,relro,-z,now)
    if((CMAKE_BUILD_TYPE MATCHES Rel OR NOT PROJECT_IS_TOP_LEVEL)
            AND NOT HLSLC_SANITIZE AND NOT CMAKE_C_FLAGS MATCHES _FORTIFY_SOURCE)
        add_compile_options(-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)
    endif()
endif()

if(HLSLC_SANITIZE)
    add_compile_options(-fsanitize=${HLSLC_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${HLSLC_SANITIZE})
    add_compile_definitions(HLSLC_SANITIZED)
endif()
