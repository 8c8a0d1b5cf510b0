/* Floating-point formats. */
#ifndef HLSLC_SUPPORT_FLOATS_H
#define HLSLC_SUPPORT_FLOATS_H

#include <stdbool.h>
#include <stdint.h>

/* For an exponent from -1022 to 1023. */
double floats_power_of_two(int exponent);

/* The nearest double to the digits times 10 to the exponent, where 128 bits are enough to work that out. The digits
 * come in two parts, the second of which continues the first. */
bool floats_from_decimal(const char *digits, int count, const char *more, int more_count, int exponent, double *value);

double floats_from_half(uint16_t bits);

/* Rounds to the nearest, and a tie to the even. */
uint16_t floats_to_half(double value);

#endif
