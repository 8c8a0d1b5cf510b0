/* Random headers include each other and are edited between random jobs, and a cache changes nothing. An argument gives
 * the number of caches to try. */
#include "tests/unit/random.h"
#include "tests/unit/sharing.h"

enum { HEADERS = 5, JOBS = 30, CACHES = 40 };

/* `@` becomes a number that is new, `$` one of few, and `~` a header's number. */
static const char *const lines[] = {
    "#include \"~.h\"",
    "#include \"~.h\"",
    "#include \"~.h\"",
    "#if __has_include(\"~.h\") && __has_include(\"maybe.h\")\nstatic int v@;\n#endif",
    "#undef M$\n#define M$ $",
    "#undef M$",
    "#define TWICE$(x) ((x) + (x))",
    "#ifdef TWICE$\nstatic const int v@ = 1;\n#endif",
    "#if M$ == 1\nfloat2 f@(float4 x) { return x; }\n#else\nuniform float u@;\n#endif",
    "#if __SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE && __SHADER_TARGET_MINOR > $\nTexture2D t@;\n#endif",
    "cbuffer b@ { float a@[__LINE__ + __COUNTER__]; float2x3 m@; }",
    "uniform float u@[__HLSL_VERSION - 2015 + __INCLUDE_LEVEL__];",
    "#pragma pack_matrix(row_major)",
    "#pragma pack_matrix(column_major)",
    "#pragma dxc diagnostic ignored \"-Wconversion\"",
    "#pragma dxc diagnostic push",
    "#pragma dxc diagnostic pop",
    "#pragma push_macro(\"M$\")",
    "#pragma pop_macro(\"M$\")",
    "#line $00 \"other$.h\"",
    "float2 f@(float4 x) { return x; }",
    "uint later$(uint x);",
    "#ifndef LATER\n#define LATER\nuint later0(uint x) { return x + @; }\n#endif",
    "struct S@ { half x; float get() { return x + @; } }; StructuredBuffer<S@> s@;",
    "#ifndef OVERLOAD\n#define OVERLOAD\nuint pick(uint x) { return @; }\n#endif",
    "#ifndef SPECIAL\n#define SPECIAL\ntemplate <> struct Box<int> { static const uint size = @; };\n#endif",
    "#ifdef HAS_BOX\nstatic const uint v@ = Box<float$>::size + pick(1u);\n#endif",
    "namespace n$ { static uint v@ = next(); } using namespace n0;",
    "void f@() { counter += WaveGetLaneIndex() + sizeof(half); }",
    "[[vk::constant_id(@)]] const int c@ = $;",
    "#warning number @",
    "// Nothing.",
};

static const char first_header[] =
    "#pragma once\nRWStructuredBuffer<uint> output; static uint counter; namespace n0 {}\n"
    "uint next() { return ++counter; } uint pick(float x) { return 1; }\n"
    "#if __HLSL_VERSION > 2020\n#define HAS_BOX\n"
    "template <typename T> struct Box { static const uint size = sizeof(T); };\n#else\n#define SPECIAL\n#endif\n";

static const char entry_point[] = "[numthreads(1, 1, 1)] void main() { output[0] = next() + pick(2u) + __LINE__;\n"
                                  "#ifdef LATER\noutput[1] = later0(__COUNTER__);\n#endif\n"
                                  "#ifdef HAS_BOX\noutput[2] = Box<int>::size + Box<float2>::size;\n#endif\n}\n";

static const char *const flags[] = {"",
                                    "",
                                    "-DM1=1",
                                    "-DM2=1",
                                    "-DM1=2",
                                    "-Zpr",
                                    "-WX",
                                    "-HV 2018",
                                    "-Tcs_6_2",
                                    "-Tcs_6_6 -enable-16bit-types",
                                    "-fspv-debug=vulkan-with-source",
                                    "-Zi",
                                    "-fdiagnostics-format=json"};

typedef struct Writer {
    Arena *arena;
    unsigned serial;
} Writer;

static void add_line(Writer *writer, Text *text, const char *line)
{
    writer->serial++;
    for (; *line; line++) {
        if (*line == '@')
            text_printf(writer->arena, text, "%u", writer->serial);
        else if (*line == '$' || *line == '~')
            text_printf(writer->arena, text, "%u", 1 + random_below(*line == '$' ? 3 : HEADERS - 1));
        else
            text_append(writer->arena, text, line, 1);
    }
    text_put(writer->arena, text, "\n");
}

static void add_lines(Writer *writer, Text *text, unsigned includes, unsigned others)
{
    add_line(writer, text, "#include \"0.h\"");
    for (unsigned count = random_below(includes + 1); count--;)
        add_line(writer, text, lines[0]);
    for (unsigned count = random_below(others + 1); count--;)
        add_line(writer, text, lines[random_below(COUNT(lines))]);
}

static const char *write_header(Writer *writer, unsigned number)
{
    Text text = {0};
    bool has_guard = random_below(2);
    text_put(writer->arena, &text,
             has_guard ? text_format(writer->arena, "#ifndef G%u\n#define G%u\n", number, number) : "#pragma once\n");
    add_lines(writer, &text, 1, 4);
    text_put(writer->arena, &text, has_guard ? "#endif\n" : "");
    return text.items;
}

typedef struct Totals {
    unsigned successes, reuses;
} Totals;

static void try_cache(Totals *totals)
{
    Arena arena = {0};
    Writer writer = {.arena = &arena};
    File files[MOST_FILES] = {{"0.h", first_header}};
    for (unsigned i = 1; i < HEADERS; i++)
        files[i] = (File){text_format(&arena, "%u.h", i), write_header(&writer, i)};
    hlslc_cache *cache = hlslc_cache_create();
    for (unsigned job = 0; job < JOBS; job++) {
        unsigned edited = 1 + random_below(4 * HEADERS);
        if (edited < HEADERS)
            files[edited].text = write_header(&writer, edited);
        else if (edited == HEADERS)
            files[HEADERS] = files[HEADERS].path ? (File){0} : (File){"maybe.h", ""};
        Text source = {0};
        add_lines(&writer, &source, 3, 4);
        text_put(&arena, &source, entry_point);
        const char *chosen = text_format(&arena, "-fspv-preserve-bindings -fspv-target-env=vulkan1.1 %s",
                                         flags[random_below(COUNT(flags))]);
        Outcome outcome = compile_both_ways(&arena, cache, files, source.items, chosen);
        totals->successes += strstr(outcome.transcript, "status 0\n") != NULL;
        totals->reuses += outcome.reused > 1;
    }
    hlslc_cache_free(cache);
    arena_free(&arena);
}

int main(int count, char **arguments)
{
    unsigned caches = count > 1 ? (unsigned)strtoul(arguments[1], NULL, 10) : CACHES;
    Totals totals = {0};
    for (unsigned i = 0; i < caches; i++)
        try_cache(&totals);
    printf("Of %u jobs, %u succeeded and %u reused several headers\n", caches * JOBS, totals.successes, totals.reuses);
    CHECK(totals.successes > caches * JOBS / 2 && totals.reuses > caches * JOBS / 8);
    return 0;
}
