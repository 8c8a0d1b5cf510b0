/* Every extension of ISO C11 that the compiler uses. Each is optional. */
#ifndef HLSLC_SUPPORT_EXTENSIONS_H
#define HLSLC_SUPPORT_EXTENSIONS_H

#include <stdint.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(string, first) __attribute__((format(gnu_printf, string, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#else
#define PRINTF_LIKE(string, first)
#endif

/* Whatever a shared library exports. On Windows a .def file lists that. */
#if defined(__GNUC__) && !defined(_WIN32)
#define EXPORTED __attribute__((visibility("default")))
#else
#define EXPORTED
#endif

/* An address in the running function's frame. The stack grows down.
 *
 * WebAssembly's calls use a stack that cannot be measured, and only locals whose address is taken go on the one that
 * can. There each function that asks is made to keep a block on it, so that the position counts the nesting. */
#if defined(__wasm__)
#define STACK_POSITION()                                                                                               \
    __extension__({                                                                                                    \
        char block[512];                                                                                               \
        (uintptr_t) block;                                                                                             \
    })
#elif defined(__GNUC__)
#define STACK_POSITION() ((uintptr_t)__builtin_frame_address(0))
#else
#define STACK_POSITION() ((uintptr_t)(char[1]){0})
#endif

#endif
