/* Finding a word in a constant table, with no index to build. Beside the table lies one of 16-bit digests, which the C
 * compiler computes and which can be scanned several at a time. */
#ifndef HLSLC_SUPPORT_DIGEST_H
#define HLSLC_SUPPORT_DIGEST_H

#include "support/array.h"

#include <stdbool.h>

typedef uint16_t Digest;

/* The text is not empty. */
#define DIGEST_OF(text, length)                                                                                        \
    ((Digest)((length)*2477u + (text)[0] * 97u + (text)[(length) / 2] * 499u + (text)[(length)-1]))
#define DIGEST(literal) DIGEST_OF(literal, sizeof(literal) - 1)

/* The index of the first such digest from `start` on, or `count`. */
size_t digest_find(const Digest *digests, size_t start, size_t count, Digest wanted);

/* Visits the rows that may hold this text. */
#define FOR_DIGESTS(index, digests, text, length)                                                                      \
    for (size_t index = 0;                                                                                             \
         (index = digest_find(digests, index, COUNT(digests), DIGEST_OF(text, length))) < COUNT(digests); index++)

/* Tells at once of most words that none of some tables holds them. A zeroed one is empty. */
typedef struct DigestFilter {
    uint8_t bits[1024];
} DigestFilter;

void digest_filter_add(DigestFilter *filter, const Digest *digests, size_t count);

static inline bool digest_filter_admits(const DigestFilter *filter, Digest digest)
{
    return filter->bits[digest / 8 % sizeof filter->bits] >> digest % 8 & 1;
}

#endif
