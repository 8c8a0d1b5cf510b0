#include "support/digest.h"

#include "support/bytes.h"

typedef Digest Digests __attribute__((vector_size(sizeof(Bytes))));

enum { LANES = sizeof(Digests) / sizeof(Digest) };

static unsigned matches(const Digest *digests, Digest wanted)
{
    return bytes_mask((Bytes)((Digests)bytes_load(digests) == wanted));
}

size_t digest_find(const Digest *digests, size_t start, size_t count, Digest wanted)
{
    size_t i = start;
    for (; i + LANES <= count; i += LANES) {
        unsigned found = matches(digests + i, wanted);
        if (found)
            return i + (size_t)__builtin_ctz(found) / sizeof(Digest);
    }
    if (count >= LANES && !matches(digests + count - LANES, wanted))
        return count;
    while (i < count && digests[i] != wanted)
        i++;
    return i;
}

void digest_filter_add(DigestFilter *filter, const Digest *digests, size_t count)
{
    for (size_t i = 0; i < count; i++)
        filter->bits[digests[i] / 8 % sizeof filter->bits] |= (uint8_t)(1u << digests[i] % 8);
}
