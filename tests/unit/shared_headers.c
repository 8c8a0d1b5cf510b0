/* Which headers the compilations of one cache share, and that sharing changes nothing. */
#include "tests/unit/sharing.h"

#define OUTPUT "RWStructuredBuffer<float> output;\n"
#define MAIN(value) "\n[numthreads(1, 1, 1)] void main() { output[0] = " value "; }\n"
#define A "#include \"a.h\"\n"
#define B "#include \"b.h\"\n"
#define C "#include \"c.h\"\n"

typedef struct Job {
    const char *source, *flags;
    unsigned reused;   /* headers */
    const char *shows; /* part of the transcript; NULL stands for success */
    File edit;         /* made before this job, and kept */
} Job;

enum { MOST_JOBS = 9 };

typedef struct Story {
    const char *subject;
    File files[MOST_FILES];
    Job jobs[MOST_JOBS];
} Story;

static const Story stories[] = {
    {"what does not matter",
     {{"a.h", OUTPUT "float f() { return 1; }"}},
     {{A MAIN("f()"), "", .reused = 0},
      {A MAIN("2"), "-DUNRELATED -Zpr -Zi -fspv-target-env=vulkan1.3", .reused = 1},
      {"// A comment.\n#define OTHER 2\n#if OTHER\n" A "#endif\nfloat4 shade() : SV_Target { return f(); }",
       "-Tps_6_6 -Eshade", .reused = 1},
      {A MAIN("f()"), "-fspv-debug=vulkan-with-source", .reused = 1},
      {"struct First {};\n" A MAIN("f()"), "", .reused = 0}}},
    {"names that only a header that is passed over has",
     {{"a.h", OUTPUT "static const int major = __SHADER_TARGET_MAJOR, line_number = __LINE__;"}},
     {{A MAIN("major"), "", .reused = 0},
      {A "static int a, b, c, d, e, f, g, h, i, j, k, l;" MAIN("__LINE__"), "", .reused = 0, .edit = {"a.h", OUTPUT}}}},
    {"options",
     {{"a.h", OUTPUT "half f() { return 1; }"}},
     {{A MAIN("f()"), "-Tcs_6_2", .reused = 0},
      {A MAIN("f()"), "-Tcs_6_2 -enable-16bit-types", .reused = 0},
      {A MAIN("f()"), "-HV 2018", .reused = 0},
      {A MAIN("f()"), "-WX", .reused = 0},
      {A MAIN("f()"), "-HV 2018", .reused = 1}}},
    {"macros that are read",
     {{"a.h", OUTPUT "static const float size = SIZE;"},
      {"b.h", "#if __SHADER_TARGET_STAGE\n#define WORD word\n#endif\nstatic int WORD;"}},
     {{A B MAIN("size"), "-DSIZE=1", .reused = 0},
      {A B MAIN("size"), "-DSIZE=2", .reused = 0},
      {"#define SIZE 1\n" A B MAIN("size + word"), "", .reused = 2},
      {A B MAIN("size"), "-DSIZE=1 -Dword=other", .reused = 1},
      {A B "float4 main() : SV_Target { return WORD; }", "-DSIZE=2 -Tps_6_0", .reused = 1}}},
    {"the shader model",
     {{"a.h", OUTPUT "float f() { Buffer<float> b = ResourceDescriptorHeap[0]; return b[0]; }"}},
     {{A MAIN("f()"), "-Tcs_6_6", .reused = 0},
      {A MAIN("f()"), "-Tcs_6_7", .reused = 1},
      {A MAIN("f()"), "-Tcs_6_5", .reused = 0, "undeclared identifier"}}},
    {"headers within headers",
     {{"a.h", "#pragma once\n" OUTPUT},
      {"b.h", "#ifndef B_H\n#define B_H\n#define TWO 2\n" A "float f() { return TWO * N; }\n#endif"},
      {"c.h", A B}},
     {{B MAIN("f()"), "-DN=1", .reused = 0},
      {A MAIN("1"), "", .reused = 1},
      {B MAIN("f()"), "-DN=3", .reused = 1},
      {B A B MAIN("f() + TWO"), "-DN=3", .reused = 1},
      {C MAIN("f()"), "-DN=1", .reused = 1},
      {C B A MAIN("f()"), "-DN=1 -Zi", .reused = 1}}},
    {"edits",
     {{"a.h", OUTPUT}, {"b.h", C "float g() { return f(); }"}, {"lib/c.h", "float f() { return 1; }"}},
     {{A B MAIN("g()"), "-Ilib", .reused = 0},
      {A B MAIN("g()"), "-Ilib", .reused = 1, NULL, {"lib/c.h", "float f() { return 2; }"}},
      {A B MAIN("g()"), "-Ilib", .reused = 2},
      {A B MAIN("g()"), "", .reused = 1, "'c.h' file not found"},
      {A B MAIN("g()"), "-Ilib", .reused = 1, NULL, {"c.h", "float f() { return 3; }"}},
      {A B MAIN("g()"), "-Ilib", .reused = 1, "c.h:1:20: error", {"c.h", "float f() { return x; }"}}}},
    {"files that are tested for",
     {{"a.h", OUTPUT "#if __has_include(\"b.h\")\n#define N 1\n#else\n#define N 2\n#endif"}},
     {{A MAIN("N"), "", .reused = 0},
      {A MAIN("N"), "", .reused = 1, "missed b.h"},
      {A MAIN("N"), "", .reused = 0, "read b.h", {"b.h", ""}}}},
    {"warnings, with the places of each job",
     {{"a.h", OUTPUT "#line 40 \"x.h\"\nfloat f(float3 v) { return WHOLE; }"},
      {"b.h", "#pragma dxc diagnostic ignored \"-Wconversion\""}},
     {{A MAIN("f(1)"), "-DWHOLE=v", .reused = 0, "<command line>:1:15: note"},
      {"\n\n#define WHOLE v\n" A MAIN("f(1)"), "", .reused = 1, "main.hlsl:3:15: note"},
      {"#define WHOLE v\n" A MAIN("float2(1, 2)"), "", .reused = 1, "x.h:40:28: warning"},
      {B A MAIN("f(1)"), "-DWHOLE=v", .reused = 0, "status 0\nread"},
      {B A MAIN("float2(1, 2)"), "-DWHOLE=v", .reused = 2, "status 0\nread"}}},
    {"a macro that is defined again",
     {{"a.h", OUTPUT "#define N 1"}, {"b.h", "#define N 2\n" A}},
     {{A MAIN("N"), "-DN=2", .reused = 0, "<command line>:1:9: note"},
      {"#define N 2\n" A MAIN("N"), "", .reused = 0, "main.hlsl:1:9: note"},
      {B MAIN("N"), "", .reused = 0, "b.h:1:9: note"},
      {B MAIN("N"), "", .reused = 1, "b.h:1:9: note"}}},
    {"the preprocessor's other state",
     {{"a.h", OUTPUT "static int n = __COUNTER__;\n#pragma pack_matrix(row_major)"},
      {"b.h", "cbuffer Block { float2x2 m; }"},
      {"c.h", "static int depth = __INCLUDE_LEVEL__;"}},
     {{A B MAIN("n + __COUNTER__ + m._12"), "", .reused = 0},
      {A B "float2x2 k;" MAIN("n + __COUNTER__ + m._12 + k._12"), "", .reused = 2},
      {"#if __COUNTER__\n#endif\n" A MAIN("n"), "", .reused = 0},
      {B OUTPUT MAIN("m._12"), "", .reused = 0},
      {"#pragma pack_matrix(row_major)\n" B OUTPUT MAIN("m._12"), "", .reused = 0},
      {C OUTPUT MAIN("depth"), "", .reused = 0},
      {C OUTPUT MAIN("depth"), "", .reused = 0}}},
    {"a header that is included again and again",
     {{"a.h", "#undef N\n#define N 1"}, {"b.h", "float NAME() { return N; }\n#undef NAME"}},
     {{A A A "#define NAME f\n" B "#define NAME g\n" B OUTPUT MAIN("f() + g()"), "", .reused = 0},
      {A A A "#define NAME f\n" B "#define NAME g\n" B OUTPUT MAIN("f() + g()"), "", .reused = 5}}},
    {"a header that ends within a declaration",
     {{"a.h", OUTPUT "float f() {"}, {"b.h", "return 1; }"}, {"c.h", A B}},
     {{A B MAIN("f()"), "", .reused = 0},
      {A "return 2; }" MAIN("f()"), "", .reused = 0},
      {C MAIN("f()"), "", .reused = 0},
      {C MAIN("f()"), "", .reused = 1}}},
    {"what later code adds",
     {{"a.h", OUTPUT "static float total; namespace n { float f(int) { return 1; } }\n"
                     "template <typename T> struct Box { T item; T get() { return item; } };\n"
                     "static Box<float> box; float read() { return total; }"}},
     {{A "namespace n { float f(float) { return 2; } } using namespace n;" MAIN("f(1.0f)"), "", .reused = 0},
      {A MAIN("n::f(1.0f) + box.get()"), "", .reused = 1},
      {A MAIN("f(1)"), "", .reused = 1, "undeclared identifier 'f'"},
      {A MAIN("(total = 2, read() + box.get())"), "", .reused = 1},
      {A "float abs(Box<float> b) { return 7; }" MAIN("abs(box) + read()"), "", .reused = 1},
      {A MAIN("abs(box)"), "", .reused = 1, "error"}}},
    {"what later code would change",
     {{"a.h", OUTPUT},
      {"b.h", "float hook(); struct Late; float f() { return hook(); }\n"
              "template <typename T> struct Is { static const int n = 0; };"}},
     {{A B "float hook() { return 1; }" MAIN("f()"), "", .reused = 1},
      {A B "float hook() { return 2; }" MAIN("f()"), "", .reused = 1},
      {A B MAIN("f()"), "", .reused = 2, "declared but not defined"},
      {A B "struct Late { float x; }; static Late late;" MAIN("late.x"), "", .reused = 1},
      {A B "static Late late;" MAIN("1"), "", .reused = 2, "incomplete type"},
      {A B "template <typename T> struct Is<T[2]> { static const int n = 1; };" MAIN("Is<int[2]>::n"), "", .reused = 1},
      {A B "template <> struct Is<int[2]> { static const int n = 2; };" MAIN("Is<int[2]>::n"), "", .reused = 2},
      {A B MAIN("Is<int[2]>::n"), "", .reused = 2}}},
};

static void edit(File *files, File change)
{
    while (files->path && strcmp(files->path, change.path) != 0)
        files++;
    *files = change;
}

static void tell(Story story)
{
    Arena arena = {0};
    hlslc_cache *cache = hlslc_cache_create();
    for (const Job *job = story.jobs; job < story.jobs + MOST_JOBS && job->source; job++) {
        printf("%s, job %d\n", story.subject, (int)(job - story.jobs));
        if (job->edit.path)
            edit(story.files, job->edit);
        Outcome outcome = compile_both_ways(&arena, cache, story.files, job->source, job->flags);
        CHECK_CONTAINS(outcome.transcript, job->shows ? job->shows : "status 0\n");
        CHECK_TEXT(text_format(&arena, "%u reused", outcome.reused), text_format(&arena, "%u reused", job->reused));
    }
    hlslc_cache_free(cache);
    arena_free(&arena);
}

int main(void)
{
    for (size_t i = 0; i < COUNT(stories); i++)
        tell(stories[i]);
    return 0;
}
