#include "frontend/parser/parser.h"

#include "tests/unit/frontend.h"

#define BODY(code) "void f() { " code " }"

static const Example expressions[] = {
    {BODY("a = b += c ? d, e : f = g;"), "(= a (+= b (? c (, d e) (= f g))))", NULL},
    {BODY("a || b && c | d ^ e & f == g < h << i + j * -k++;"),
     "(|| a (&& b (| c (^ d (& e (== f (< g (<< h (+ i (* j (- (post++ k))))))))))))", NULL},
    {BODY("a - b - c; a >>= 1; a ^= 1;"), "(- (- a b) c) expression (>>= a 1) expression (^= a 1)", NULL},
    {BODY("(float)-a.x * (b) - c;"), "(- (* (cast float (- (. a x))) b) c)", NULL},
    {BODY("(float(a)); (int[2])b; a[b[0]](c);"),
     "(construct float a) expression (cast int[2] b) expression (call (index a (index b 0)) c)", NULL},
    {BODY("sizeof(int) - sizeof a[0];"), "(- (sizeof int) (sizeof (index a 0)))", NULL},
    {BODY("g(1.xxx, 1.5f.r, 2..x);"), "(. 1 xxx) (. 1.50000000f r) (. 2.00000000 x)", NULL},
    {BODY("g(0x1fu, 017L, 0b11ull, 1e2h, .25, 0x1.8p1, 1.#INF, 1e-30, '\\x41', \"a\\t\" \"b\");"),
     "31u 15l 3ull 100.000000h 0.250000000 3.00000000 inf 1.00000000e-30 65 \"a\tb\"", NULL},
    {BODY("g(1f, 09, 1e, 18446744073709551616);"), "(call g (bad) (bad) (bad) (bad))",
     "1:14: invalid suffix 'f' on integer constant\n1:18: invalid digit '9' in octal constant\n"
     "1:22: exponent has no digits\n1:26: integer literal is too large to be represented in any integer type\n"},
};

static const Example names[] = {
    {"typedef int T; T y; " BODY("{ int T; (T) - 1; } (T) - 1;"), "(- T 1) expression (cast T (- 1))", NULL},
    {"struct T {}; " BODY("for (int T;;) (T) - 1; (T) - 2;"), "(- T 1) expression (cast T (- 2))", NULL},
    {BODY("float sample; sample = 1; sample float indices;"), "(= sample 1) variables sample float indices", NULL},
    {"struct payload {}; void f(inout payload p, in payload payload q);",
     "variables in out payload p variables in payload payload q", NULL},
    {"template<int N> int t(); " BODY("t<1>(c); a<1>(c);"), "(call t<1> c) expression (> (< a 1) c)", NULL},
    {"template<class T> struct A {}; A<A<vector<int, (4 > 1)>>> a;", "variables A<A<vector<int, (> 4 1)>>> a", NULL},
    {BODY("b.Load<uint2>(0); g(b.Load < 2, c > d);"), "(call (. b Load<uint2>) 0) expression (call g (< (. b Load) 2)",
     NULL},
    {"template<class T> " BODY("typename T::U a; T::V b; (T::w) - 1; T::template g<1>();"),
     "variables T::U a variables T::V b expression (- T::w 1) expression (call T::g<1>)", NULL},
    {"struct B { typedef int T; }; struct D : B {}; typedef D E; " BODY("(E::T) - 1;"), "(cast E::T (- 1))", NULL},
    {"template<int N> struct S; template<> struct S<0> { typedef int T; }; " BODY("(S<0>::T) - 1;"),
     "(cast S<0>::T (- 1))", NULL},
    {"namespace N { struct T {}; } int T; namespace N { " BODY("(T) - 1; (::T) - 2;") "}",
     "(cast T (- 1)) expression (- ::T 2)", NULL},
    {"namespace N { struct T {}; } " BODY("(T) - 1; using namespace N; (T) - 2;"),
     "(- T 1) using-namespace N expression (cast T (- 2))", NULL},
    {"struct S { struct I { void f() { (T) - 1; } }; typedef int T; } s;", "(cast T (- 1))", NULL},
    {"struct S { typedef int T; void f(T); }; void S::f(T t) { (T) - 1; }", "(cast T (- 1))", NULL},
    {"struct S { void f() { struct L { int g() { return 1; } }; 2; } int h() { return 3; } };",
     "return 1 } expression 2 function int h block return 3", NULL},
};

static const Example declarations[] = {
    {"static const int a[2][] = {{1,}, {}}, b;", "variables const static int a[2][] = (list (list 1) (list)), b", NULL},
    {"unsigned a; unsigned int2 b; int unsigned c;",
     "unsigned int a variables unsigned int2 b variables unsigned int c", NULL},
    {"struct t1 {}; Buffer b : register(ps, t1[2], space3) : register(space1);",
     "b : register ps t1 space3 : register space1", NULL},
    {"cbuffer C : register(B0) { float a : packoffset(c2.z); }",
     "buffer C : register b0 variables float a : packoffset c2.z", NULL},
    {"struct S { uint a : 3, : 0, b : B; };", "uint a bits 3, bits 0, b : B", NULL},
    {"[a(1)] [[vk::b, c]] static [d] int f(void)[2] : S;", "function [a 1] [vk::b] [c] [d] static int f[2] : S", NULL},
    {"struct S { int operator()(int); S operator<<(S); S operator[](int); };",
     "int operator() variables int function S operator<< variables S function S operator[]", NULL},
    {"enum class E : uint { A = 1, B, }; using F = E;", "enum (defined) (class) E uint A = 1, B } alias F E", NULL},
    {"#pragma pack_matrix(row_major)\nstruct S { void f() { float2x2 a; }\n#pragma pack_matrix(column_major)\n};",
     "pack_matrix(row_major) float2x2 a", NULL},
    {BODY("if (a) if (b) c; else d; e;"), "if a if b expression c expression d expression e", NULL},
    {"sampler s = sampler_state { A = <t>; };\nfloat a <int b = 1;> = 2;\nSamplerState u { B = 1; };\n"
     "technique T { pass { V = compile vs_2_0 f(); P = asm { }; } }",
     "variables sampler s variables float a = 2 variables SamplerState u",
     "1:13: effect sampler_state assignment ignored - effect syntax is deprecated\n"
     "2:9: possible effect annotation ignored - effect syntax is deprecated\n"
     "3:16: effect state block ignored - effect syntax is deprecated\n"
     "3:16: to use braces as an initializer, put '=' before them\n"
     "4:1: effect technique ignored - effect syntax is deprecated\n"},
};

/* Each has one mistake, gets one error, and is parsed to its end. */
static const Example mistakes[] = {
    {"int a\nint z;", "variables int a variables int z", "1:6: expected ';'\n"},
    {"struct S {}\nint z;", "} variables int z", "1:12: expected ';'\n"},
    {"int a = (1 + 2; int z;", "a = (+ 1 2) variables int z", "1:15: expected ')'\n"},
    {"int a = 1 +, b; int z;", "a = (+ 1 (bad)), b variables int z", "1:12: expected an expression before ','\n"},
    {"int a = 1 + *, b; int z;", "bad b, a variables int z", "1:13: expected an expression before '*'\n"},
    {"int a[] = {1 2}; int z;", "bad a variables int z", "1:14: expected '}' before '2'\n"},
    {"int f(int a, b) { return; } int z;", "f variables int z", "1:14: expected a type before 'b'\n"},
    {"} int z;", "variables int z", "1:1: expected a declaration before '}'\n"},
    {"INLINE int z;", "variables int z", "1:1: unknown type name or modifier 'INLINE'\n"},
    {"int line; int z;", "variables int z", "1:5: 'line' is a keyword, and cannot be used as a name\n"},
    {"long a; int z;", "bad a variables int z", "1:1: 'long' is a reserved keyword in HLSL\n"},
    {"int *a; int z;", "bad a variables int z", "1:5: pointers and references are unsupported in HLSL\n"},
    {BODY("if (a >) b; z;"), "if (> a (bad)) expression b expression z", "1:19: expected an expression before ')'\n"},
    {BODY("if (a > *) { b; } else { c; } z;"), "block bad expression z", "1:20: expected an expression before '*'\n"},
    {BODY("for (a; b < *; c) d; z;"), "block bad expression z", "1:24: expected an expression before '*'\n"},
    {BODY("do a; whlie (b); z;"), "block bad expression z", "1:18: expected 'while' before 'whlie'\n"},
    {"struct S { void f() { a + *; } int z; };", "block bad variables int z",
     "1:27: expected an expression before '*'\n"},
    {"namespace N { struct S { void f() { z;", "expression z", "1:39: expected '}' at the end of the file\n"},
};

static void test_name_with_many_bindings(void)
{
#define OTHERS "struct A { int T; }; struct B { typedef int T; }; struct C { int T; }; "
    static const Example example = {
        "struct T {}; struct S { int T; }; " OTHERS OTHERS OTHERS OTHERS BODY("(T) - 1; (S::T) - 2;"),
        "(cast T (- 1)) expression (- S::T 2)", NULL};
    check_examples(&example, 1, true);
}

int main(void)
{
    check_examples(expressions, COUNT(expressions), true);
    check_examples(names, COUNT(names), true);
    check_examples(declarations, COUNT(declarations), true);
    check_examples(mistakes, COUNT(mistakes), true);
    test_name_with_many_bindings();
    check_limit((const char *[]){"int a = ", "(", "1", ")"}, 10000, true, "nests too deeply");
    check_limit((const char *[]){"void f()", "{", "", "}"}, 10000, true, "nests too deeply");
    check_limit((const char *[]){"int a", ":A", ";", ""}, 1000, true, "more than 256 semantics");
    return 0;
}
