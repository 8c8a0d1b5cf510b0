/* Tests on sixteen bytes at once. A loop over single bytes ends in a branch that the processor cannot predict, which
 * costs as much as a whole token should. */
#ifndef HLSLC_SUPPORT_BYTES_H
#define HLSLC_SUPPORT_BYTES_H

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

static inline unsigned bytes_line_breaks(Bytes bytes)
{
    return bytes_mask((bytes == '\n') | (bytes == '\r'));
}

/* Which bytes are from `low` to `high`. */
static inline Bytes bytes_within(Bytes bytes, int8_t low, int8_t high)
{
    typedef uint8_t Unsigned __attribute__((vector_size(sizeof(Bytes))));
    return (Bytes)((Unsigned)bytes + (uint8_t)(INT8_MAX - high)) > (int8_t)(INT8_MAX - (high - low) - 1);
}

/* How many bits of a mask are set at its start, or clear: 0 to 16. */
static inline unsigned mask_ones(unsigned mask)
{
    return (unsigned)__builtin_ctz(~mask);
}

static inline unsigned mask_zeros(unsigned mask)
{
    return (unsigned)__builtin_ctz(mask | 1u << sizeof(Bytes));
}

/* Zeroes all but the first `count` bytes, which is at most 16. */
static inline Bytes bytes_first(Bytes bytes, size_t count)
{
    static const int8_t masks[2 * sizeof(Bytes)] = {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
    return bytes & bytes_load(masks + sizeof(Bytes) - count);
}

#endif
