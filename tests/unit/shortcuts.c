/* The short cuts of the lexer and of the parser must change nothing: each is compared with the long way. */
#include "frontend/lexer.h"
#include "tests/unit/frontend.h"
#include "tests/unit/random.h"

/* ---- The lexer ---- */

static void check_same_token(const Token *a, const Token *b, const char *text)
{
    if (a->kind != b->kind || a->flags != b->flags || a->length != b->length || a->location != b->location ||
        memcmp(token_text(a), token_text(b), a->length) != 0 || (a->kind == TOKEN_NAME && a->name != b->name))
        check_failed(__FILE__, __LINE__, "both ways give the same token", text);
}

static void compare_lexers(Arena *arena, const char *text, size_t size, bool in_directive, bool takes_runs)
{
    NameTable names = {0};
    names_intern(arena, &names, "first", strlen("first"));
    Lexer slow = lexer_open(arena, &names, text, size, 1);
    slow.in_directive = in_directive;
    Lexer fast = slow;
    fast.reads_wide = takes_runs && random_below(2) && wide_bytes_work();
    for (Token tokens[40], expected = {.kind = TOKEN_NAME}; expected.kind != TOKEN_END;) {
        Token *limit = tokens + random_below(random_below(2) ? 5 : COUNT(tokens));
        Token *end = takes_runs ? lexer_read_plain(&fast, tokens, limit) : tokens;
        lexer_next_padded(&fast, end);
        for (Token *token = tokens; token <= end; token++) {
            lexer_next(&slow, &expected);
            if (takes_runs) {
                expected.flags |= TOKEN_FLAG_SPACE;
                token->flags |= TOKEN_FLAG_SPACE;
            }
            check_same_token(token, &expected, text);
        }
    }
}

static void test_lexer(void)
{
    static const char *const pieces[] = {"a",
                                         "Zz",
                                         "_",
                                         "$",
                                         "x9",
                                         "fifteen_letters",
                                         "a_name_of_more_than_two_whole_blocks",
                                         "\xc3\xa9",
                                         "\xe2\x80\x8b",
                                         "0",
                                         "12",
                                         "e",
                                         "1.5f",
                                         "u",
                                         "a_name_that_is_longer_than_all_of_the_window_that_the_lexer_looks_at",
                                         "\f",
                                         "\1",
                                         ".",
                                         "+",
                                         "-",
                                         "*",
                                         "/",
                                         "%",
                                         "&",
                                         "|",
                                         "^",
                                         "~",
                                         "!",
                                         "<",
                                         ">",
                                         "=",
                                         ":",
                                         "?",
                                         "#",
                                         ";",
                                         ",",
                                         "(",
                                         ")",
                                         "[",
                                         "]",
                                         "{",
                                         "}",
                                         "@",
                                         "`",
                                         "\"",
                                         "'",
                                         "\\",
                                         " ",
                                         " ",
                                         "\t",
                                         "\v",
                                         "\n",
                                         "\r",
                                         "                  ",
                                         "//",
                                         "/*",
                                         "*/",
                                         "\\\n",
                                         "\\ \r\n",
                                         ""};
    for (int round = 0; round < 40000; round++) {
        Arena arena = {0};
        char text[8192] = "";
        size_t size = 0;
        for (uint32_t count = random_below(80); count; count--) {
            const char *piece = pieces[random_below(COUNT(pieces))];
            memcpy(text + size, piece, strlen(piece) + 1);
            size += MAXIMUM(strlen(piece), 1);
        }
        compare_lexers(&arena, text, size, round % 4 == 0, round % 4 > 1);
        arena_free(&arena);
    }
}

/* ---- The parser ---- */

static void compare_parsers(const char *source)
{
    Run fast = {.source = source, .parse = true};
    Run slow = {.source = source, .parse = true, .options.parses_by_grammar_alone = true};
    run_frontend(&fast);
    run_frontend(&slow);
    if (strcmp(fast.errors.items, slow.errors.items) != 0 || strcmp(fast.output.items, slow.output.items) != 0) {
        fprintf(stderr, "%s\nThe short cut:\n%s%s\n", source, fast.errors.items, fast.output.items);
        CHECK_TEXT(slow.errors.items, fast.errors.items);
        CHECK_TEXT(slow.output.items, fast.output.items);
    }
    arena_free(&fast.context.arena);
    arena_free(&slow.context.arena);
}

#define ANY(arena, text, ...)                                                                                          \
    put_any(arena, text, (const char *const[]){__VA_ARGS__},                                                           \
            sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))

/* A choice is a template, in which E stands for an expression, S for a statement, D for a declaration, V for a
 * declarator and Y for a type. Now and then a token is wrong. */
static void put_any(Arena *arena, Text *text, const char *const *choices, size_t count)
{
    static const char *const slips[] = {
        "", "a", "T", "(", ")", ";", ",", "<", ">", "::", "const", "sample", "1", "}", "{", "[", "]", ":", "=", "else"};
    for (const char *next = choices[random_below((uint32_t)count)]; *next; next++) {
        if (*next == ' ' && !random_below(150))
            text_printf(arena, text, " %s ", slips[random_below(COUNT(slips))]);
        else if (*next == 'E' && (text->count > 900 || random_below(2)))
            ANY(arena, text, "a", "b", "1", "2.5f", "true", "sample", "M", "h", "N::v", "'c'");
        else if (*next == 'E')
            ANY(arena, text, "E + E", "E * E", "E << E", "E < E", "E > E", "E >> E", "E == E", "E & E", "E ^ E",
                "E | E", "E && E", "E || E", "E = E", "E -= E", "E ? E : E", "( E , E )", "- E", "! E", "~ E", "++ E",
                "E --", "( E )", "( float ) E", "( T ) E", "( u ) E", "( T ( E ) )", "float2 ( E , E )", "f ( )",
                "f ( E , E )", "t ( E )", "t < 1 , E > ( E )", "E [ E ]", "a . x", "a . center", "a . T",
                "a . Load < T > ( E )", "a . t < 1 > ( E )", "F ( E )", "sizeof E");
        else if (*next == 'S' && text->count < 900)
            ANY(arena, text, "E ; S", "return E ;", "return ;", "float a = E ; S", "const T b ; S", "int T = E ; S",
                "static const uint b = E , c ;", "T b [ E ] = { E , E } ;", "typedef int b ; S", "if ( E ) S",
                "if ( E ) { S } else S", "for ( int T = E ; E ; E ) { S } S", "while ( E ) S", "{ S S } S",
                "row_major float2x2 a ;", "[ loop ] do { S } while ( E ) ;", "switch ( E ) { case E : S }",
                "\n#pragma pack_matrix(row_major)\n S", "Y V ; S", "Y V = E , V ; S", "for ( ; ; ) S",
                "for ( Y V = E ; E , E ; E ) S S", "for ( E ; ; E ) S", "if ( E ) S else if ( E ) S", "break ; S",
                "[ unroll ( E ) ] [ a ] S", "[ [ vk :: a ] ] S", "default : S", "E , E ;", "Y f ( Y V ) ;");
        else if (*next == 'Y')
            ANY(arena, text, "float", "T", "const T", "static in uint", "G", "G < T >", "G < float , 2 >",
                "G < G < T > >", "G < E >", "precise float", "[ [ vk :: binding ( E ) ] ] T", "[ a , b ] T", "u");
        else if (*next == 'V')
            ANY(arena, text, "a", "b", "c", "center", "T", "h", "a [ ]", "b [ E ] [ E ]", "a : A", "c : h", "c : T",
                "a : A : B", "a : register ( t1 , space2 )", "a : register ( T )", "a : register", "c : 3");
        else if (*next == 'D' && text->count < 900)
            ANY(arena, text, "Y V ; D", "Y V = { E , { E } , } , V ; D", "Y f ( ) { S } D", "Y c ( Y V ) : A { S } D",
                "Y a ( Y V , Y V = E ) const { S }", "Y f ( void ) ; D", "Y center ( ) [ 2 ] { S }",
                "struct U { D D } ; D", "namespace N { D } D", "cbuffer B { D } D", "struct c { } ; D",
                "template < int n > D D", "typedef Y V ; D");
        else
            text_append(arena, text, *next == 'S' || *next == 'D' ? ";" : next, 1);
    }
}

static void test_generated_programs(void)
{
    for (int round = 0; round < 12000; round++) {
        Arena arena = {0};
        Text source = {0};
        text_put(&arena, &source,
                 "#define M a + 1\n#define F(x) (x * x)\nstruct T {}; namespace N { int v; } struct h {}; int h;\n"
                 "template<int n> int t(); template<class X> struct G {};\n");
        ANY(&arena, &source, "D D", "D", "void f ( ) { S S }", "T f ( in float a , inout T b = E , int T ) { S }",
            "static float g = E ;", "struct U { float a ; T b ; int c : E ; int m ( T p , uint q : A ) { S } } ;");
        compare_parsers(source.items);
        arena_free(&arena);
    }
}

/* Deeper than the short cut goes, and longer than the stream's buffer. */
static void test_large_constructs(void)
{
    Arena arena = {0};
    Text source = {0};
    text_put(&arena, &source, "void f() { a = ");
    for (int i = 0; i < 100; i++)
        text_put(&arena, &source, "(b - ");
    for (int i = 0; i < 100; i++)
        text_printf(&arena, &source, "%d * g(a, b.x, 2)) + ", i);
    text_put(&arena, &source, "1; b = ");
    for (int i = 0; i < 500; i++)
        text_printf(&arena, &source, "a%d - ", i);
    text_put(&arena, &source, "1; if (a) {");
    for (int i = 0; i < 1000; i++)
        text_printf(&arena, &source, "if (a == %d) { b = 1; } else ", i);
    text_put(&arena, &source, "a.Load<int>(0); } } int table[] = {");
    for (int i = 0; i < 3000; i++)
        text_printf(&arena, &source, "{%d, a}, ", i);
    text_put(&arena, &source, "};");
    compare_parsers(source.items);
    arena_free(&arena);
}

int main(void)
{
    test_lexer();
    test_generated_programs();
    test_large_constructs();
    return 0;
}
