#include "tests/unit/frontend.h"

static const Example macros[] = {
    {"#define A A B\n#define B A\nA", "A A", NULL},
    {"#define F(x) x F(x)\nF(F(1))", "1 F(1) F(1 F(1))", NULL},
    {"#define F(x) [x]\n#define G F\nG (1) G\n+ G\n(2)", "[1] F + [2]", NULL},
    {"#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)", "2*9*G", NULL},
    {"#define F (x)\nF(1)", "(x)(1)", NULL},
    {"#define E\n#define F() 1\n#define G(x) <x>\nF() G() G(E) G((1,2))", "1 < > < > <(1,2)>", NULL},
    {"#define S(x) #x\n#define X(x) S(x)\n#define N 4\nS(N) X(N) S( a  + \"\\n\" ) S()",
     "\"N\" \"4\" \"a + \\\"\\\\n\\\"\" \"\"", NULL},
    {"#define P(a,b,c) a##b##c\n#define ab 7\nP(a,b,) P(,,) P(1,,2) P(x y,z w,v) P(<,<,=)", "7 12 x yz wv <<=", NULL},
    {"#define N 1\n#define P(a) a##N a\nP(N)", "NN 1", NULL},
    {"#define V(a,...) f(a,##__VA_ARGS__)\n#define W(rest...) rest\nV(1) V(1,2,3) W(4,5)", "f(1) f(1,2,3) 4,5", NULL},
    {"#define M -\n-M M- M 1", "- - - - - 1", NULL},
    {"#define F(x) x\nF(\n#if 0\n1\n#else\n2\n#endif\n)", "2", NULL},
    {"#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA", "A 1", NULL},
    {"#define A 1\n#define A 1\n#define A 2\nA", "2", "3:9: 'A' macro redefined\n2:9: previous definition is here\n"},
    {"#define F(a,b) a\nF(1)", "F",
     "2:1: too few arguments for macro 'F': expected 2, have 1\n1:9: macro 'F' defined here\n"},
    {"#define F(a) a\nF(1", "", "2:1: the arguments of macro 'F' have no closing ')'\n"},
    {"#define P(a,b) a##b\nP(+,-)", "+ -",
     "2:1: pasting formed '+-', an invalid preprocessing token\n1:17: expanded from macro 'P'\n"},
    {"#define F(a) #b\n#define G ## x\n#define H(a,a)", "",
     "1:14: '#' is not followed by a macro parameter\n2:11: '##' needs a token on each side\n"
     "3:13: duplicate macro parameter name\n"},
    {"__COUNTER__ __COUNTER__ __LINE__ __FILE__ __hlslc__ __spirv__ __HLSL_VERSION", "0 1 1 \"main.hlsl\" 1 1 2021",
     NULL},
    {"#undef __spirv__\n__spirv__", "__spirv__", NULL},
    {"#line 50 \"a.fx\"\n\n__LINE__ __FILE__\n# 7\n__LINE__ __FILE__", "51 \"a.fx\" 7 \"a.fx\"", NULL},
    {"#define R _Pragma(\"pack_matrix(row_major)\")\na R b", "a #pragma pack_matrix(row_major) b", NULL},
};

static const Example directives[] = {
    {"#if 0\n#if 1\n#else\n#endif\n#bad\n#elif 0\n#elif 1\na\n#elif 1/0\n#else\nb\n#endif", "a", NULL},
    {"#if 0\nit's \"/*\"\n// /*\n/*\n#endif\n*/ x \\\n#endif\n/**/ # else\na\n#endif", "a", NULL},
    {"#if 1\n#else\n#else\n#endif\n#endif\n#if 1", "",
     "3:2: #else after #else\n5:2: #endif without #if\n6:2: unterminated conditional directive\n"},
    {"#if 1 = 1\n#elif 1 += 1\n#endif", "",
     "1:7: expected an operator in preprocessor expression\n2:9: expected an operator in preprocessor expression\n"},
    {"#if 1 / 0\n#elif 1 +\n#elif 1.0\n#elif F(1)\n#endif", "",
     "1:7: division by zero in preprocessor expression\n2:10: expected a value in preprocessor expression\n"
     "3:7: floating point literal in preprocessor expression\n"
     "4:7: call of an undefined macro in preprocessor expression\n"},
    {"#error don't  do this\n#inculde <a>\n#\n", "",
     "1:2: don't do this\n2:2: invalid preprocessing directive; did you mean '#include'?\n"},
    {"#define A 1 \\\r\n + \\ \n2 // c \\\n d\nA fo\\\no +\\\n= \"a\\\nb\"", "1 + 2 foo += \"ab\"", NULL},
    {"#define A 1\rA\r// c\rb", "1 b", NULL},
    {"a /* \xe9 */ b /* c", "a b", "1:13: unterminated /* comment\n"},
};

static const char *const true_conditions[] = {
    "1 + 2 * 3 == 7 && (7 - 2 - 1) % 3 == 1",
    "-1 < 0 && -1 > 0u && 0xffffffffffffffff > 0",
    "-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4 && 1 << 40 > 1 << 39",
    "(-9223372036854775807 - 1) / -1 < 0",
    "(0 ? 1 / 0 : 1 ? 2 : 3) == 2 && (1 || 1 / 0) && !(0 && 1 % 0)",
    "(5 & 6 | 8 ^ 1) == 13 && ~0 == -1 && 010 == 8 && 0b11 == 3 && 'A' == 65 && '\\n' == 10",
    "true && !false && !UNKNOWN && defined __hlslc__ && !defined(UNKNOWN)",
    "!__has_include(\"missing.h\") && !__has_feature(anything)",
};

static void test_conditions(void)
{
    for (size_t i = 0; i < COUNT(true_conditions); i++) {
        char source[256];
        snprintf(source, sizeof source, "#if %s\n%zu\n#endif", true_conditions[i], i);
        char expected[] = {(char)('0' + i), 0};
        check_examples(&(Example){source, expected, NULL}, 1, false);
    }
}

/* Inactive text is passed in blocks, so each case is tried at every place in one, and with every kind of line break. */
static void test_inactive_text(void)
{
    static const char *const cases[][2] = {
        {"a / b * c|d", "yes"},
        {"a /*|#else|*/", "yes"},
        {"a \\|#else", "yes"},
        {"a \"/*\"|#else|no|#endif|#if 0", "no yes"},
        {"a // /*|#else|no|#endif|#if 0", "no yes"},
        {"a #else|b '#'|## else", "yes"},
        {"a|/**/ #else|no|#endif|#if 0", "no yes"},
    };
    static const char *const breaks[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < COUNT(cases) * COUNT(breaks); i++) {
        for (int offset = 0; offset <= 32; offset++) {
            char lines[128], source[256] = "";
            snprintf(lines, sizeof lines, "#if 0|x|y|%*s%s|#else|yes|#endif", offset, "", cases[i / COUNT(breaks)][0]);
            for (const char *c = lines; *c; c++)
                strncat(source, *c == '|' ? breaks[i % COUNT(breaks)] : (char[]){*c, 0}, 2);
            check_examples(&(Example){source, cases[i / COUNT(breaks)][1], NULL}, 1, false);
        }
    }
}

static void test_definitions_from_options(void)
{
    const char *defines[] = {"A", "B=2 + 3", "C=", "F(x)=x##x", "D=\\"};
    Run run = {.source = "A B [C] F(a) D", .options.defines = {defines, COUNT(defines), COUNT(defines)}};
    run_frontend(&run);
    CHECK_TEXT(run.output.items, "1 2 + 3 [] aa \\");
    arena_free(&run.context.arena);
}

static void test_compatibility_flags(void)
{
    Run run = {.source = "#define N 3\n#define P(a,b) a##b #b a##N\n#line 50\nP(t,N) __LINE__",
               .options = {.legacy_macro_expansion = true, .ignore_line_directives = true}};
    run_frontend(&run);
    CHECK_TEXT(run.output.items, "t3 \"N\" tN 4");
    arena_free(&run.context.arena);
}

static void test_includes(void)
{
    static const TestFile files[] = {
        {"src/sub/a.h", "a\n#include \"b.h\""},
        {"src/b.h", "#pragma once\nb"},
        {"src/sub/../b.h", "#pragma once\nb"},
        {"./lib/guard.h", "#ifndef G\n#define G\ng\n#endif\n"},
        {"./lib/leaky.h", "#if !defined(L)\n#define L\n#endif\nl"},
        {"./lib/else.h", "#ifndef E\n#define E\n#else\ne\n#endif"},
        {NULL, NULL},
    };
    const char *folders[] = {"lib"};
    Run run = {.files = files, .options = {.source_path = "src/main.hlsl", .include_folders = {folders, 1, 1}}};
    run.source = "#include \"sub\\a.h\"\n#include \"sub/../b.h\"\n#define H <guard.h>\n#include H\n#include H\n"
                 "#undef G\n#include H\n#include <leaky.h>\n#include <leaky.h>\n#include <else.h>\n#include <else.h>\n";
    run_frontend(&run);
    CHECK_TEXT(run.errors.items, "");
    CHECK_TEXT(run.output.items, "a b g g l l e");
    CHECK_TEXT(run.asked.items,
               "src/sub/a.h src/sub/b.h src/b.h src/sub/../b.h ./lib/guard.h ./lib/leaky.h ./lib/else.h ");
    CHECK(source_file_count(&run.context) == 7 && source_file(&run.context, 2)->depth == 2);
    arena_free(&run.context.arena);
}

static void test_encodings(void)
{
#define BYTES(text) text, sizeof(text) - 1
    static const struct {
        const char *bytes;
        size_t size;
    } files[] = {
        {BYTES("\xef\xbb\xbf\"\xc3\xa9\xf0\x9f\x98\x80\"\r\n\x1a")},
        {BYTES("\xff\xfe\"\0\xe9\0\x3d\xd8\x00\xde\"\0\x1a\0")},
        {BYTES("\xfe\xff\0\"\0\xe9\xd8\x3d\xde\x00\0\"")},
        {BYTES("\xff\xfe\0\0\"\0\0\0\xe9\0\0\0\0\xf6\x01\0\"\0\0\0")},
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        Run run = {.source = files[i].bytes, .size = files[i].size};
        run_frontend(&run);
        CHECK_TEXT(run.output.items, "\"\xc3\xa9\xf0\x9f\x98\x80\"");
        arena_free(&run.context.arena);
    }
}

static void test_limits(void)
{
    check_limit((const char *[]){"#if ", "(", "1", ")"}, 200000, false, "nests too deeply");
    check_limit((const char *[]){"#define F(x) x x x x x x x x\n", "F(", "1", ")"}, 20, false, "macros expand to more");
    check_limit((const char *[]){"#define F(x) x##x\n#define G(x) F(x)\n", "G(", "a", ")"}, 20, false,
                "pasting formed");
    check_limit((const char *[]){"", "a", "", ""}, 70000, false, "a token is longer than 65535 bytes");
    check_limit((const char *[]){"", "#error\n", "", ""}, 100, false, "50:2: #error\n0:0: too many errors");

    static const TestFile files[] = {{"./self.h", "#include \"self.h\""}, {NULL, NULL}};
    Run run = {.source = files->text, .files = files};
    run_frontend(&run);
    CHECK_TEXT(run.errors.items, "1:10: #include nests more than 200 deep\n");
    arena_free(&run.context.arena);
}

int main(void)
{
    check_examples(macros, COUNT(macros), false);
    check_examples(directives, COUNT(directives), false);
    test_conditions();
    test_inactive_text();
    test_definitions_from_options();
    test_compatibility_flags();
    test_includes();
    test_encodings();
    test_limits();
    return 0;
}
