/* Floating-point formats. */
#ifndef HLSLC_SUPPORT_FLOATS_H
#define HLSLC_SUPPORT_FLOATS_H

#include <stdbool.h>
#include <stdint.h>

double floats_from_half(uint16_t bits);

/* Rounds to the nearest, and a tie to the even. */
uint16_t floats_to_half(double value);

/* A float of 16, 32 or 64 bits is held as a double, which represents each exactly. Narrowing rounds as above. */
double floats_from_bits(uint64_t bits, unsigned width);
uint64_t floats_to_bits(double value, unsigned width);
double floats_round(double value, unsigned width);

#endif
