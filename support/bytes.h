/* Tests on sixteen bytes at once. A loop over single bytes ends in a branch that the processor cannot predict, which
 * costs as much as a whole token should. */
#ifndef HLSLC_SUPPORT_BYTES_H
#define HLSLC_SUPPORT_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef int8_t Bytes __attribute__((vector_size(16)));

static inline Bytes bytes_load(const void *memory)
{
    Bytes bytes;
    memcpy(&bytes, memory, sizeof bytes);
    return bytes;
}

/* Takes the result of a comparison, and returns a bit for each byte. */
static inline unsigned bytes_mask(Bytes holds)
{
#ifdef __SSE2__
    typedef char Characters __attribute__((vector_size(16)));
    return (unsigned)__builtin_ia32_pmovmskb128((Characters)holds);
#else
    uint64_t halves[2];
    holds &= (Bytes){1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128};
    memcpy(halves, &holds, sizeof halves);
    /* The product's top byte is the sum of all eight. */
    return (unsigned)(halves[0] * 0x0101010101010101u >> 56 | halves[1] * 0x0101010101010101u >> 56 << 8);
#endif
}

/* Comparisons that never both hold are added, since GCC makes a slower selection of `|`. */
static inline unsigned bytes_line_breaks(Bytes bytes)
{
    return bytes_mask((bytes == '\n') + (bytes == '\r'));
}

/* Which bytes of a vector of any size are from `low` to `high`. */
#define BYTES_WITHIN(bytes, low, high)                                                                                 \
    __extension__({                                                                                                    \
        typedef uint8_t Unsigned __attribute__((vector_size(sizeof(bytes))));                                          \
        (__typeof__(bytes))((Unsigned)(bytes) + (uint8_t)(INT8_MAX - (high))) >                                        \
            (int8_t)(INT8_MAX - ((high) - (low)) - 1);                                                                 \
    })

/* How many bits of a mask are set at its start, or clear: 0 to 16. */
static inline unsigned mask_ones(unsigned mask)
{
    return (unsigned)__builtin_ctz(~mask);
}

static inline unsigned mask_zeros(unsigned mask)
{
    return (unsigned)__builtin_ctz(mask | 1u << sizeof(Bytes));
}

/* The place of the lowest bit that is set. GCC's own count is an int, which it clears before and widens after. */
static inline size_t mask_lowest(uint64_t mask)
{
#if defined(__x86_64__) && defined(__LP64__)
    __asm__("rep bsf %0, %0" : "+r"(mask) : : "cc");
    return mask;
#else
    return (size_t)__builtin_ctzll(mask);
#endif
}

/* Zeroes all but the first `count` bytes, which is at most 64. */
static inline Bytes bytes_first(Bytes bytes, size_t count)
{
    enum { MOST = 64 };
    static const int8_t masks[MOST + sizeof(Bytes)] = {[0 ... MOST - 1] = -1};
    return bytes & bytes_load(masks + MOST - count);
}

/* Whether this processor runs WIDE_BYTES_TARGET functions. Asking takes some microseconds in a virtual machine. */
bool wide_bytes_work(void);

/* GCC cannot align the stack for them on Windows. */
#if defined(__x86_64__) && !defined(_WIN32)
#define WIDE_BYTES_TARGET __attribute__((target("avx2,bmi,bmi2")))

typedef int8_t WideBytes __attribute__((vector_size(32)));

WIDE_BYTES_TARGET static inline WideBytes wide_bytes_load(const void *memory)
{
    typedef int8_t Unaligned __attribute__((vector_size(sizeof(WideBytes)), aligned(1), may_alias));
    return *(const Unaligned *)memory;
}

WIDE_BYTES_TARGET static inline unsigned wide_bytes_mask(WideBytes holds)
{
    typedef char Characters __attribute__((vector_size(sizeof holds)));
    return (unsigned)__builtin_ia32_pmovmskb256((Characters)holds);
}
#endif

#endif
