/* Skimming must change nothing: each program is also compiled from the grammar's trees, which are never skimmed. */
#include "api/command.h"
#include "api/pipeline.h"
#include "sema/checker.h"
#include "support/source.h"
#include "tests/unit/check.h"
#include "tests/unit/random.h"

typedef struct Compilation {
    Command command;
    Context context;
    Words module;
    Text reports;
    bool has_tree; /* of the function `f`, once the program has been checked */
} Compilation;

typedef enum Way { BY_GRAMMAR, BY_SHORTCUTS, CHECK_ONLY } Way;

static void compile(Compilation *run, const Text *source, const char *flag, Way way)
{
    static Options unused;
    const char *arguments[] = {"main.hlsl", "-T", "cs_6_6", "-Vd", flag};
    Context *context = &run->context;
    context_init(context, &unused);
    if (!setjmp(context->bail)) {
        hlslc_request request = {sizeof request, .arguments = arguments, .argument_count = COUNT(arguments)};
        command_parse(&context->arena, &run->command, &request);
        CHECK(!run->command.failed);
        run->command.options.parses_by_grammar_alone = way == BY_GRAMMAR;
        context->options = &run->command.options;
        source_init(context, (SourceAccess){0});
        source_open_main_memory(context, source->items, source->count);
        if (way == CHECK_ONLY) {
            sema_check(context);
            run->has_tree = context_name(context, "f")->symbol->overloads->function->body;
        } else {
            run->module = pipeline_compile(context, NULL).words;
        }
    }
    text_put(&context->arena, &run->reports, "");
    FOR_LIST (const Diagnostic, diagnostic, diag_list(context))
        text_printf(&context->arena, &run->reports, "%u:%u: %s\n", diagnostic->line, diagnostic->column,
                    diagnostic->message);
}

/* A small program is not skimmed, so each starts with a long comment. */
static Text start_program(Arena *arena)
{
    Text source = {0};
    text_printf(arena, &source, "//%13000s\nRWStructuredBuffer<float> output;\n", "");
    return source;
}

/* Returns whether the program compiled with no report. */
static bool compare_ways(const Text *source, const char *flag)
{
    Compilation fast = {0}, slow = {0};
    compile(&fast, source, flag, BY_SHORTCUTS);
    compile(&slow, source, flag, BY_GRAMMAR);
    bool is_same =
        fast.module.count == slow.module.count &&
        (!fast.module.count || !memcmp(fast.module.items, slow.module.items, fast.module.count * sizeof(uint32_t)));
    if (!is_same || strcmp(fast.reports.items, slow.reports.items) != 0) {
        fprintf(stderr, "With %s:%s\n", flag, strchr(source->items, '\n'));
        CHECK_TEXT(fast.reports.items, slow.reports.items);
        CHECK(is_same);
    }
    bool is_silent = !slow.reports.count;
    arena_free(&fast.context.arena);
    arena_free(&slow.context.arena);
    return is_silent;
}

/* `body` is the entry point's. */
static void check_program(const char *program, const char *body, const char *flag, bool is_silent)
{
    Arena arena = {0};
    Text source = start_program(&arena);
    text_printf(&arena, &source, "%s\n[numthreads(1, 1, 1)] void main() { %s }", program, body);
    if (compare_ways(&source, flag) != is_silent)
        check_failed(__FILE__, __LINE__, is_silent ? "the program compiles in silence" : "the fault is reported",
                     program);
    arena_free(&arena);
}

/* ---- What is declared after a body must not change its meaning ---- */

static void test_later_declarations(void)
{
    static const char *const programs[] = {
        "float g(int x) { return 1; } float f() { return g(0.5f * output[1]); } float g(float x) { return 2; }",
        "float g(int x) { return 1; } float f() { return g(output[1]); } template <class T> float g(T x) { return 2; }",
        "float g(float x) { return 1; } float g(int x, int y); float f() { return g(1); }"
        "float g(int x, int y = 0) { return 2; }",
        "static float v = 1; namespace N { float h() { return v; } static float v = 2; } float f() { return N::h(); }",
        "static float v = 1; namespace N { namespace M { float h() { return v; } } } namespace N { static float v = 2; "
        "}"
        "float f() { return N::M::h(); }",
        "static float v = 1; float f() { return v; } namespace N { static float v = 2; } using namespace N;",
        "namespace N {} using namespace N; static float v = 1; float f() { return v; } namespace N { static float v; }",
        "namespace N { struct S { float a; }; } float g(N::S s, int x) { return 1; } typedef N::S S;"
        "float f() { S s; s.a = 0; return g(s, output[1]); } namespace N { float g(S s, float x) { return 2; } }",
        "typedef int T; namespace N { float h() { T t = output[1]; return t; } typedef float T; }"
        "float f() { return N::h(); }",
        "float f() { return saturate(output[1]); } static float saturate = 2;",
        "struct S { float a; }; float f() { S s; s.a = 1; return s.a; } static float S = 2;",
        "float f() { float a = 1; return a; } struct a { float b; };",
        "struct S { static const int n; }; float f() { S s; float2 v = 1; return v[s.n]; } const int S::n = 5;",
        "struct S { float m() { return g(output[1]); } float g(int x) { return 1; } }; float g(float x) { return 2; }"
        "float f() { S s; return s.m(); }",
    };
    for (size_t i = 0; i < COUNT(programs); i++)
        check_program(programs[i], "output[0] = f();", "-O3", true);
}

/* ---- Faults that the types alone, or an earlier verdict, do not show ---- */

static void test_hidden_faults(void)
{
    static const char *const programs[] = {
        "void f() { min16uint narrow = 1u / 0u; }",
        "float f(float2 v, int n) { return v[true ? 5 : n]; }",
        "#pragma dxc diagnostic push\n#pragma dxc diagnostic ignored \"-Wconversion\"\n"
        "float e(float2 v) { return v; }\n#pragma dxc diagnostic pop\nfloat f(float2 v) { return v; }",
        "namespace N { struct S { float a; }; } typedef N::S S; float g(S s, int x) { return 1; }"
        "float e(S s, float x) { return g(s, x); } namespace N { void g(S s, float x) {} }"
        "float f(S s, float x) { return g(s, x); }",
    };
    for (size_t i = 0; i < COUNT(programs); i++)
        check_program(programs[i], "", "-O3", false);
}

/* ---- Random bodies, most of which have one fault or none ---- */

static const char declarations[] =
    "enum E { E0, E1, E9 = 9 }; enum class C { c0 }; interface I { float i(); };\n"
    "struct B { float base; }; struct S : B { float3 v; const int fixed; float a[2]; static const int two = 2;\n"
    "  float get() { return v.x + base + two; } void set(out float x) { x = 1; } static int same(int x) { return x; }\n"
    "  S operator+(S other) { return other; } float operator[](int k) { return v[k]; } };\n"
    "template <class T> struct W { T item; T take() { return item; } }; template <class T> T id(T x) { return x; }\n"
    "typedef const float Fixed; static const int K = 1, BIG = 7; static const float HALF = 0.5; static float counter;\n"
    "Texture2D<float4> map; SamplerState filter; ConstantBuffer<B> block; groupshared uint tally; float scale;\n"
    "void put(out float x) { x = 1; } void bump(inout int x) { x++; } int pick(int x) { return x; }\n"
    "float2 pick(float2 x, float y = 1) { return x * y; } half narrow(min16float x) { return x; }\n";

#define ANY(arena, text, depth, ...)                                                                                   \
    put_any(arena, text, depth, (const char *const[]){__VA_ARGS__},                                                    \
            sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))

/* A choice is a template, in which `@` stands for an expression, `$` for a statement and `\` for a type. */
static void put_any(Arena *arena, Text *text, unsigned depth, const char *const *choices, size_t count)
{
    for (const char *next = choices[random_below((uint32_t)count)]; *next; next++) {
        if (*next == '@' && (depth > 3 || random_below(5) > 1) && random_below(6))
            ANY(arena, text, depth, "x", "x", "x", "n", "n", "n", "0", "1", "2", "1.5", "2.0f", "3u", "K", "counter",
                "o");
        else if (*next == '@' && (depth > 3 || !random_below(4)))
            ANY(arena, text, depth, "v", "m", "s", "a", "l", "BIG", "HALF", "E1", "E9", "true", "1.0l", "5000000000",
                "scale", "map", "block", "block.base", "s.fixed", "s.two", "s.base", "s.none", "tally", "pick", "u");
        else if (*next == '@')
            ANY(arena, text, depth + 1, "@ + @", "@ * @", "(@ / @)", "(@ % @)", "(@ << @)", "(@ & @)", "@ < @",
                "(@ && @)", "(@ || @)", "(@ ? @ : @)", "(@, @)", "- @", "!@", "~@", "@++", "(@ = @)", "(@ += @)",
                "(\\)@", "\\(@)", "float3(@, @, @)", "float2(@, @)", "v[@]", "m[@][@]", "s.a[@]", "s[@]", "output[@]",
                "v.xy", "v.xx", "v.w", "(@).x", "s.v.y", "s.get()", "s.same(@)", "(s + s).base", "pick(@)",
                "pick(@, @)", "narrow(@)", "id(@)", "max(@, @)", "dot(v, @)", "asuint(@)", "WaveGetLaneIndex()",
                "map.SampleLevel(filter, @, @).x", "x(@)");
        else if (*next == '$' && depth < 4)
            ANY(arena, text, depth + 1, "@;", "x = @;", "n = @;", "o = @;", "o.x = @;", "@ = @;", "v.xy = @;",
                "put(@);", "bump(@);", "s.set(@);", "sincos(@, x, o);", "InterlockedAdd(tally, @);", "\\ l = @; $",
                "\\ l; $", "const \\ l = @; x = v[l];", "static \\ l = @; $", "\\ l[@]; $",
                "\\ l[2] = {@, @}; x = l[@];", "\\ l = {@, {@}};", "\\ x = @;", "float a, l = @; $", "in float l;",
                "if (@) $", "if (@) $ else $", "{ $ $ }", "{ float l = @; } $", "for (int l = 0; @; l++) { $ } $",
                "for (;;) { $ break; }", "while (@) { $ break; }", "[unroll(@)] for (int k = 0; k < 2; k++) $",
                "[branch] if (@) $", "[loop] if (@) $", "[odd] while (x > 1) x--;",
                "switch (@) { case @: $ case @: $ }", "switch (n) { case 0: $ default: return @; }",
                "switch (n) { case K: { $ } default: $ }", "case 1: $", "break;", "continue;", "return;", "return @;",
                "if (@) return @; else return @;", "\n#pragma dxc diagnostic ignored \"-Wconversion\"\n$");
        else if (*next == '\\')
            ANY(arena, text, depth, "float", "float", "int", "int", "uint", "bool", "float2", "float3", "min16float",
                "double", "Fixed", "E", "C", "S", "I", "void", "auto", "string", "Texture2D", "W<float>",
                "vector<int, 2>");
        else
            text_append(arena, text, *next == '$' ? ";" : next, 1);
    }
}

static void test_random_bodies(int rounds)
{
    static const char *const flags[] = {"-O3",  "-O3", "-O3", "-Wno-conversion", "-HV202x", "-enable-16bit-types",
                                        "-Wall"};
    int silent = 0;
    for (int round = 0; round < rounds; round++) {
        Arena arena = {0};
        Text source = start_program(&arena);
        text_put(&arena, &source, declarations);
        /* The second body meets the verdicts of the first. */
        for (uint32_t i = random_below(4) > 0; i < 2; i++) {
            text_printf(&arena, &source, "float %s(float x, int n, float3 v, float2x2 m, S s, out float o) {\n",
                        i ? "f" : "e");
            ANY(&arena, &source, 0, "o = 1; $ return x; }\n", "o = 1; $ return x; }\n", "o = 1; $ }\n",
                "$ return x; }\n");
        }
        text_printf(&arena, &source, "[numthreads(1, 1, 1)] void main() { float o = 0; %s output[0] = o; }",
                    random_below(2) ? "output[1] = f(output[2], output[3], 1, 2, (S)3, o);" : "");
        silent += compare_ways(&source, flags[random_below(COUNT(flags))]);
        arena_free(&arena);
    }
    CHECK(silent > rounds / 20 && silent < rounds / 2);
}

/* Before HLSL 2021 a loop's variable outlives it, and `&&` and `?:` work on vectors. */
static void test_older_language(void)
{
    static const struct {
        const char *body;
        bool is_silent;
    } cases[] = {
        {"for (int i = 0; i < 2; i++) {} return i;", true},
        {"for (int i = 0; i < 2; i++) {} for (int i = 0; i < 2; i++) {} return 0;", false},
        {"if (v.x) for (int i = 0; i < 2; i++) {} return i;", false},
        {"return (v && v ? v : 1).y;", true},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        Arena arena = {0};
        const char *program = text_format(&arena, "float f(float2 v) { %s }", cases[i].body);
        check_program(program, "", "-HV2018", cases[i].is_silent);
        check_program(program, "", "-HV2021", i == 1);
        arena_free(&arena);
    }
}

/* Builds with assertions check every skimmed body in the end. */
static void test_unreached_body_gets_no_tree(void)
{
    Arena arena = {0};
    Text source = start_program(&arena);
    Compilation run = {0};
    text_put(&arena, &source, "float f(float3 v) { return dot(v, v.zyx); } [numthreads(1, 1, 1)] void main() {}");
    compile(&run, &source, "-O3", CHECK_ONLY);
    CHECK_TEXT(run.reports.items, "");
#ifdef NDEBUG
    CHECK(!run.has_tree);
#else
    CHECK(run.has_tree);
#endif
    arena_free(&run.context.arena);
    arena_free(&arena);
}

int main(int count, char **arguments)
{
    test_later_declarations();
    test_hidden_faults();
    test_older_language();
    test_unreached_body_gets_no_tree();
    test_random_bodies(count > 1 ? (int)strtol(arguments[1], NULL, 10) : 10000);
    return 0;
}
