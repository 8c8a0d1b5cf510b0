/* Mutations that usually leave a shader well formed, so that most runs get past the parser: a word is swapped for one
 * of its family or for another from the shader, a line is copied, dropped or wrapped, or a flag is added. */
#include "support/array.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

/* Each word has a space on both sides. */
static const char *const families[] = {
    " float float2 float3 float4 int int2 int3 int4 uint uint2 uint3 uint4 bool bool2 bool4 half half3 double double2 "
    "float1 int1 uint64_t int64_t2 min16float min16uint4 float16_t uint16_t float2x2 float3x3 float4x4 float1x3 "
    "float3x1 "
    "float1x1 int2x2 uint2x3 bool2x2 double2x2 void ",
    " 0 1 2 3 4 5 31 32 64 255 65536 2147483648 4294967295 1u 1ll 0.0 0.5 1.5f 1e39 1.0h true false ",
    " static const groupshared uniform extern precise in out inout row_major column_major nointerpolation centroid "
    "sample "
    "globallycoherent unorm export inline ",
    " Buffer RWBuffer StructuredBuffer RWStructuredBuffer AppendStructuredBuffer ConstantBuffer TextureBuffer "
    "Texture1D "
    "Texture2D Texture3D TextureCube Texture2DArray Texture2DMS RWTexture2D RWTexture3D SubpassInput ",
    " ByteAddressBuffer RWByteAddressBuffer SamplerState SamplerComparisonState Texture2D ",
    " SV_Position SV_Target SV_Target1 SV_Depth SV_VertexID SV_PrimitiveID SV_ClipDistance SV_Coverage SV_GroupIndex "
    "SV_DispatchThreadID SV_IsFrontFace SV_TessFactor TEXCOORD COLOR ",
    " abs sign sqrt saturate frac normalize length any all asuint asfloat countbits firstbithigh transpose ddx isnan "
    "WaveActiveSum WaveReadLaneFirst NonUniformResourceIndex sizeof ",
    " min max dot mul pow step fmod cross ldexp atan2 and WaveReadLaneAt InterlockedAdd ",
    " x y z w xx xy yx xyz xxxx wzyx _m00 _11_22 ",
    " break continue return discard ",
    " if while switch ",
    " unroll loop branch flatten noinline ",
    " struct cbuffer tbuffer namespace class ",
    " + - * / % & | ^ < > == && || << >> = += *= <<= , ",
};

static const char flags[] =
    " -O0 -fcgl -Zi -Zpr -Gis -HV2018 -enable-16bit-types -fvk-use-dx-layout -fvk-use-gl-layout "
    "-fvk-use-scalar-layout -fspv-target-env=vulkan1.1 -fspv-target-env=vulkan1.3 -fspv-reflect "
    "-fspv-flatten-resource-arrays -fspv-preserve-bindings -fspv-preserve-interface -Wall "
    "-fvk-invert-y -fspv-use-vulkan-memory-model -Tcs_6_6 -Tps_6_6 -Tvs_6_6 -Tlib_6_6 ";

static const char *const line_prefixes[] = {
    "if (false) ", "for (;;) ", "[unroll] for (int n = 0; n < 2; n++) ", "switch (1) default: ", "static ", "return ",
};
static const char *const word_suffixes[] = {"[0]", "[1]", "[2]", "[]", ".x", ".xx", "++", " ? 1 : 0"};

typedef struct Span {
    size_t start, size;
} Span;

typedef struct Mutator {
    char *text;
    size_t size, room;
    uint64_t state;
} Mutator;

static size_t below(Mutator *mutator, size_t limit)
{
    mutator->state = mutator->state * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(mutator->state >> 33) % limit;
}

static bool is_in_word(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static bool is_in_line(char c)
{
    return c != '\n';
}

static bool is_not_space(char c)
{
    return c != ' ';
}

/* The run of bytes that belong together around `place`, or that one byte. */
static Span span_at(const char *text, size_t size, size_t place, bool (*belongs)(char))
{
    size_t start = place, end = place + 1;
    while (belongs(text[place]) && start && belongs(text[start - 1]))
        start--;
    while (belongs(text[place]) && end < size && belongs(text[end]))
        end++;
    return (Span){start, end - start};
}

static Span pick(Mutator *mutator, bool (*belongs)(char))
{
    return span_at(mutator->text, mutator->size, below(mutator, mutator->size), belongs);
}

static void replace(Mutator *mutator, Span old, const char *text, size_t size)
{
    char copy[512];
    if (size > sizeof copy || mutator->size - old.size + size > mutator->room)
        return;
    memcpy(copy, text, size);
    memmove(mutator->text + old.start + size, mutator->text + old.start + old.size,
            mutator->size - old.start - old.size);
    memcpy(mutator->text + old.start, copy, size);
    mutator->size = mutator->size - old.size + size;
}

static void insert(Mutator *mutator, size_t place, const char *text)
{
    replace(mutator, (Span){place, 0}, text, strlen(text));
}

static void replace_from_list(Mutator *mutator, Span old, const char *list)
{
    size_t place = below(mutator, strlen(list) - 1);
    Span word = span_at(list, strlen(list), place + (list[place] == ' '), is_not_space);
    replace(mutator, old, list + word.start, word.size);
}

static void swap_within_family(Mutator *mutator)
{
    for (unsigned attempt = 0; attempt < 16; attempt++) {
        Span word = pick(mutator, is_in_word);
        char spaced[64];
        snprintf(spaced, sizeof spaced, " %.*s ", (int)word.size, mutator->text + word.start);
        for (size_t i = 0; i < COUNT(families); i++) {
            if (strstr(families[i], spaced)) {
                replace_from_list(mutator, word, families[i]);
                return;
            }
        }
    }
}

static void mutate(Mutator *mutator)
{
    Span line = pick(mutator, is_in_line), word = pick(mutator, is_in_word), other = pick(mutator, is_in_word);
    size_t first_line = span_at(mutator->text, mutator->size, 0, is_in_line).size;
    switch (below(mutator, 14)) {
    case 0:
    case 1:
        replace(mutator, word, mutator->text + other.start, other.size);
        break;
    case 2:
        replace(mutator, (Span){pick(mutator, is_in_line).start, 0}, mutator->text + line.start, line.size);
        break;
    case 3:
        replace(mutator, line, "", 0);
        break;
    case 4:
        insert(mutator, line.start, line_prefixes[below(mutator, COUNT(line_prefixes))]);
        break;
    case 5:
        insert(mutator, word.start + word.size, word_suffixes[below(mutator, COUNT(word_suffixes))]);
        break;
    case 6:
        replace_from_list(mutator, (Span){first_line, 0}, flags);
        insert(mutator, first_line, " ");
        break;
    case 7:
        mutator->size = LLVMFuzzerMutate((uint8_t *)mutator->text, mutator->size, mutator->room);
        break;
    default:
        swap_within_family(mutator);
        break;
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    if (!size)
        return LLVMFuzzerMutate(data, size, room);
    Mutator mutator = {(char *)data, size, room, seed};
    mutate(&mutator);
    return mutator.size;
}
