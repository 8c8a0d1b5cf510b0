/* Compiling on several threads at once, each with no more stack than hlslc.h asks for. */
#include "support/platform.h"
#include "support/text.h"
#include "tests/unit/sharing.h"

#ifdef HLSLC_SANITIZED
#define STACK_SIZE ((size_t)8 << 20)
#else
#define STACK_SIZE ((size_t)1 << 20)
#endif

enum { THREADS = 4, ROUNDS = 3 };

static const char *const JOBS[][2] = {
    {HLSLC_SOURCE_DIR "/tests/cli/shaders/resources.hlsl", "-O3"},
    {HLSLC_SOURCE_DIR "/tests/cli/shaders/resources.hlsl", "-O0"},
    {HLSLC_SOURCE_DIR "/tests/cli/shaders/layouts.hlsl", "-Zi"},
};

typedef struct Shared {
    hlslc_cache *cache;
    hlslc_result *expected[COUNT(JOBS)];
} Shared;

static hlslc_result *run_job(size_t job, hlslc_cache *cache)
{
    hlslc_request request = make_request(NULL, ARGUMENTS("-Tcs_6_0", JOBS[job][0], JOBS[job][1]));
    request.cache = cache;
    request.flags = HLSLC_WANT_LISTING | HLSLC_WANT_REFLECTION | HLSLC_WANT_HOST_HEADER;
    hlslc_result *result = hlslc_compile(&request);
    CHECK_TEXT(hlslc_result_messages(result), "");
    return result;
}

static void compile_all(void *argument)
{
    const Shared *shared = argument;
    for (size_t i = 0; i < ROUNDS * COUNT(JOBS); i++) {
        hlslc_result *result = run_job(i % COUNT(JOBS), i % 2 ? NULL : shared->cache);
        CHECK(same_module(result, shared->expected[i % COUNT(JOBS)]));
        hlslc_result_free(result);
    }
}

/* The threads freeze, reuse and drop each other's headers, since the second one keeps changing. */
static void share_headers(void *argument)
{
    static const char *const variants[] = {"namespace n { uint scale(uint x) { return twice(x) + BIAS; } }",
                                           "namespace n { uint scale(float x) { return twice(x); } }"};
    const Shared *shared = argument;
    unsigned reused = 0;
    for (unsigned i = 0; i < 40; i++) {
        Arena arena = {0};
        File files[MOST_FILES] = {
            {"a.h", "RWStructuredBuffer<uint> output; template <typename T> T twice(T x) { return x + x; }"},
            {"b.h", variants[i / 4 % 2]}};
        const char *source = "#include \"a.h\"\n#include \"b.h\"\n"
                             "[numthreads(1, 1, 1)] void main() { output[0] = n::scale(twice(output[1])); }";
        Outcome outcome = compile_both_ways(&arena, shared->cache, files, source, i % 3 ? "-DBIAS=1" : "-DBIAS=2 -Zi");
        CHECK_CONTAINS(outcome.transcript, "status 0");
        reused += outcome.reused;
        arena_free(&arena);
    }
    CHECK(reused);
}

static void use_cache(void *shared)
{
    share_headers(shared);
    compile_all(shared);
}

/* Every kind of nesting, from shallow to far past any limit, either compiles or gets a located error. */
static void nest_deeply(void *unused)
{
    static const char *const shapes[][5] = {
        {"output[0] = ", "(", "x", ")", ";"},
        {"output[0] = ", "~", "x", "", ";"},
        {"output[0] = ", "x + ", "x", "", ";"},
        {"output[0] = ", "x ? 1 : ", "x", "", ";"},
        {"output[0] = ", "min(x, ", "x", ")", ";"},
        {"output[0] = ", "output[", "x", "]", ";"},
        {"output[0] = ", "SAME(", "x", ")", ";"},
        {"", "{", "output[0] = x;", "}", ""},
        {"", "if (x++ & 1) {", "output[0] = x;", "}", ""},
        {"", "if (x == 3) output[1] = 2; else ", "output[0] = x;", "", ""},
        {"", "while (output[x++]) ", "output[0] = x;", "", ""},
        {"uint a", "[1]", "", "", "; output[0] = sizeof(a);"},
        {"uint a[1] = ", "{", "x", "}", "; output[0] = a[0];"},
    };
    (void)unused;
    for (size_t shape = 0; shape < COUNT(shapes); shape++) {
        for (unsigned depth = 16; depth <= 1 << 16; depth *= 8) {
            Arena arena = {0};
            Text source = {0};
            text_put(&arena, &source, "#define SAME(a) a\nRWStructuredBuffer<uint> output;\n");
            text_put(&arena, &source, "[numthreads(1, 1, 1)] void main(uint x : SV_GroupIndex) {");
            for (unsigned part = 0; part < COUNT(shapes[0]); part++) {
                for (unsigned i = 0; i < (part % 2 ? depth : 1); i++)
                    text_put(&arena, &source, shapes[shape][part]);
            }
            text_put(&arena, &source, "}");
            hlslc_result *result = compile_text(source.items, ARGUMENTS("-Tcs_6_0", "-Vd", "-no-warnings"));
            const hlslc_diagnostic *error = hlslc_result_diagnostic(result, 0);
            CHECK_TEXT(!error || (depth > 16 && error->line) ? "" : hlslc_result_messages(result), "");
            CHECK(error || hlslc_result_words(result));
            hlslc_result_free(result);
            arena_free(&arena);
        }
    }
}

int main(void)
{
    Shared shared = {.cache = hlslc_cache_create()};
    for (size_t job = 0; job < COUNT(JOBS); job++)
        shared.expected[job] = run_job(job, NULL);
    Thread *threads[THREADS + 1];
    for (unsigned i = 0; i <= THREADS; i++)
        threads[i] = platform_thread_start(i < THREADS ? use_cache : nest_deeply, &shared, STACK_SIZE);
    for (unsigned i = 0; i <= THREADS; i++)
        platform_thread_join(threads[i]);
    for (size_t job = 0; job < COUNT(JOBS); job++)
        hlslc_result_free(shared.expected[job]);
    hlslc_cache_free(shared.cache);
    return 0;
}
