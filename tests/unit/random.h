/* The same pseudo-random numbers in every run. */
#ifndef HLSLC_TESTS_UNIT_RANDOM_H
#define HLSLC_TESTS_UNIT_RANDOM_H

#include <stdint.h>

static inline uint32_t random_below(uint32_t limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 32) % limit;
}

#endif
