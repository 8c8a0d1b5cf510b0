/* <string.h>. glibc's own functions are chosen for the processor as it starts, so they cannot be called before. */
#include "tools/hlslc/early/early.h"

#include <emmintrin.h>
#include <stdint.h>

enum { BLOCK = sizeof(__m128i), LONGEST_LOOP = 4096 };

static __m128i load(const char *from)
{
    return _mm_loadu_si128((const __m128i *)from);
}

static void store(char *to, __m128i block)
{
    _mm_storeu_si128((__m128i *)to, block);
}

/* Moves from one to two times the size of T, as a first and a last piece that may overlap. */
#define MOVE_ENDS(T, to, from, size)                                                                                   \
    do {                                                                                                               \
        T first, last;                                                                                                 \
        __builtin_memcpy(&first, from, sizeof(T));                                                                     \
        __builtin_memcpy(&last, (from) + (size) - sizeof(T), sizeof(T));                                               \
        __builtin_memcpy(to, &first, sizeof(T));                                                                       \
        __builtin_memcpy((to) + (size) - sizeof(T), &last, sizeof(T));                                                 \
    } while (0)

static inline void move_short(char *to, const char *from, size_t size)
{
    if (size >= sizeof(uint64_t))
        MOVE_ENDS(uint64_t, to, from, size);
    else if (size >= sizeof(uint32_t))
        MOVE_ENDS(uint32_t, to, from, size);
    else if (size >= sizeof(uint16_t))
        MOVE_ENDS(uint16_t, to, from, size);
    else if (size)
        *to = *from;
}

/* Also right when `to` lies below a range that it overlaps. */
void *early_memcpy(void *to, const void *from, size_t size)
{
    char *out = to;
    const char *in = from;
    if (size <= BLOCK) {
        move_short(out, in, size);
    } else if (size > LONGEST_LOOP) {
        __asm__ volatile("rep movsb" : "+D"(out), "+S"(in), "+c"(size) : : "memory");
    } else {
        __m128i last = load(in + size - BLOCK);
#pragma GCC unroll 4
        for (size_t i = 0; i < size - BLOCK; i += BLOCK)
            store(out + i, load(in + i));
        store(out + size - BLOCK, last);
    }
    return to;
}

void *early_memmove(void *to, const void *from, size_t size)
{
    if ((uintptr_t)to - (uintptr_t)from >= size)
        return early_memcpy(to, from, size);
    for (; size > BLOCK; size -= BLOCK)
        store((char *)to + size - BLOCK, load((const char *)from + size - BLOCK));
    move_short(to, from, size);
    return to;
}

void *early_memset(void *to, int byte, size_t size)
{
    char *out = to;
    __m128i block = _mm_set1_epi8((char)byte);
    if (size <= BLOCK) {
        move_short(out, (const char *)&block, size);
    } else if (size > LONGEST_LOOP) {
        __asm__ volatile("rep stosb" : "+D"(out), "+c"(size) : "a"(byte) : "memory");
    } else {
#pragma GCC unroll 4
        for (size_t i = 0; i < size - BLOCK; i += BLOCK)
            store(out + i, block);
        store(out + size - BLOCK, block);
    }
    return to;
}

int early_memcmp(const void *a, const void *b, size_t size)
{
    const unsigned char *x = a, *y = b;
    for (size_t i = 0; i < size; i++) {
        if (x[i] != y[i])
            return x[i] - y[i];
    }
    return 0;
}

/* The offset of the first such byte, or at least `limit`. An aligned block never reaches into the next page. */
static inline size_t find(const char *text, char byte, size_t limit)
{
    __m128i wanted = _mm_set1_epi8(byte);
    size_t skipped = (uintptr_t)text % BLOCK;
    const __m128i *block = (const __m128i *)((uintptr_t)text - skipped);
    unsigned found = (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(*block, wanted)) >> skipped;
    size_t offset = 0;
    for (size_t next = BLOCK - skipped; !found; next += BLOCK) {
        offset = next;
        if (offset >= limit)
            return offset;
        found = (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(*++block, wanted));
    }
    return offset + (size_t)__builtin_ctz(found);
}

void *early_memchr(const void *memory, int byte, size_t size)
{
    size_t offset = size ? find(memory, (char)byte, size) : 0;
    return offset < size ? (char *)memory + offset : NULL;
}

size_t early_strlen(const char *text)
{
    return find(text, 0, SIZE_MAX);
}

char *early_strchr(const char *text, int character)
{
    for (; *text != (char)character; text++) {
        if (!*text)
            return NULL;
    }
    return (char *)text;
}

char *early_strrchr(const char *text, int character)
{
    for (size_t i = early_strlen(text) + 1; i--;) {
        if (text[i] == (char)character)
            return (char *)text + i;
    }
    return NULL;
}

int early_strncmp(const char *a, const char *b, size_t limit)
{
    for (size_t i = 0; i < limit; i++) {
        if (a[i] != b[i] || !a[i])
            return (unsigned char)a[i] - (unsigned char)b[i];
    }
    return 0;
}

/* Most texts end within a block, which spares the mispredicted end of a loop. No block may reach into the next page. */
int early_strcmp(const char *a, const char *b)
{
    for (; (uintptr_t)a % PAGE <= PAGE - BLOCK && (uintptr_t)b % PAGE <= PAGE - BLOCK; a += BLOCK, b += BLOCK) {
        __m128i same = _mm_and_si128(_mm_cmpeq_epi8(load(a), load(b)), load(a));
        unsigned stops = (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(same, _mm_setzero_si128()));
        if (stops)
            return (unsigned char)a[__builtin_ctz(stops)] - (unsigned char)b[__builtin_ctz(stops)];
    }
    return early_strncmp(a, b, SIZE_MAX);
}

size_t early_strspn(const char *text, const char *set)
{
    size_t length = 0;
    while (text[length] && early_strchr(set, text[length]))
        length++;
    return length;
}

size_t early_strcspn(const char *text, const char *set)
{
    size_t length = 0;
    while (!early_strchr(set, text[length]))
        length++;
    return length;
}

char *early_strpbrk(const char *text, const char *set)
{
    text += early_strcspn(text, set);
    return *text ? (char *)text : NULL;
}

char *early_strstr(const char *text, const char *part)
{
    for (size_t length = early_strlen(part); early_strncmp(text, part, length); text++) {
        if (!*text)
            return NULL;
    }
    return (char *)text;
}
