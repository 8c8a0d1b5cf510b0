/* Floating-point formats. */
#ifndef HLSLC_SUPPORT_FLOATS_H
#define HLSLC_SUPPORT_FLOATS_H

#include <stdbool.h>
#include <stdint.h>

double floats_from_half(uint16_t bits);

/* Rounds to the nearest, and a tie to the even. */
uint16_t floats_to_half(double value);

#endif
