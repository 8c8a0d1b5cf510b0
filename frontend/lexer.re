#include "frontend/lexer.h"

#include <string.h>

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;
    re2c:flags:bit-vectors = 1;

    line_break = "\r\n" | [\r\n];
    // Text that is pasted from a web page or a document has Unicode's spaces.
    wide_space = "\xc2\xa0" | "\xe2\x80" [\x80-\x8b\xaf] | "\xe2\x81\x9f" | "\xe3\x80\x80" | "\xef\xbb\xbf";
    blank = [ \t\v\f] | wide_space;
    splice = "\\" blank* line_break;
    string = ["] ([^"\\\r\n\x00] | "\\" [^\r\n\x00] | splice)* ["];
    character = ['] ([^'\\\r\n\x00] | "\\" [^\r\n\x00] | splice)+ ['];

    // UTF-8 from U+00C0 on, without the blocks of spaces and punctuation that text editors slip in.
    tail = [\x80-\xbf];
    wide_letter = [\xc3-\xdf] tail | "\xe0" [\xa0-\xbf] tail | [\xe1\xe4-\xec] tail tail | "\xe3" [\x81-\xbf] tail |
                  "\xed" [\x80-\x9f] tail | "\xf0" [\x90-\xbf] tail tail;
    letter = [a-zA-Z_$] | wide_letter;
*/

Lexer lexer_open(Arena *arena, NameTable *names, const char *text, size_t size, Location start)
{
    return (Lexer){text, text, text + size, arena, names, start, TOKEN_FLAG_LINE_START, false};
}

/* Returns the size of the backslash and line break at `text`, or 0. */
static size_t splice_size(const char *text)
{
    const char *cursor = text, *marker;
    /*!re2c
        splice { return (size_t)(cursor - text); }
        *      { return 0; }
    */
}

/* Takes the text after the two slashes, and returns the line break or the zero byte that ends the comment. */
static const char *line_comment_end(const char *cursor)
{
    while (*(cursor += strcspn(cursor, "\r\n\\")) == '\\')
        cursor += MAXIMUM(splice_size(cursor), 1);
    return cursor;
}

/* Takes the text after the opening delimiter. Returns NULL if the comment is never closed. */
static const char *block_comment_end(const char *cursor, const char *end)
{
    for (const char *slash = cursor; slash < end && (slash = memchr(slash + 1, '/', (size_t)(end - slash)));) {
        if (slash[-1] == '*')
            return slash + 1;
    }
    return NULL;
}

/* A preprocessing number, but for HLSL's `1.xxx`, whose swizzle is not part of it, and `1.#INF`. */
static const char *number_end(const char *cursor)
{
    bool is_hexadecimal = cursor[0] == '0' && (cursor[1] | 0x20) == 'x';
    for (cursor++;; cursor++) {
        char c = *cursor, lower = (char)(c | 0x20);
        if ((c >= '0' && c <= '9') || (lower >= 'a' && lower <= 'z') || c == '_')
            continue;
        if (c == '.' && cursor[1] != 'x' && cursor[1] != 'r')
            continue;
        if ((c == '+' || c == '-') && (cursor[-1] | 0x20) == (is_hexadecimal ? 'p' : 'e'))
            continue;
        if (c != '#' || cursor[-1] != '.' || strncmp(cursor, "#INF", 4) != 0)
            return cursor;
    }
}

static const char *without_splices(Arena *arena, const char *text, size_t *size)
{
    char *copy = arena_alloc(arena, *size + 1);
    size_t length = 0;
    for (size_t i = 0, splice; i < *size; i += splice ? splice : 1) {
        splice = splice_size(text + i);
        if (!splice)
            copy[length++] = text[i];
    }
    *size = length;
    return copy;
}

/* A splice directly after a token may join it to what follows. Scans a copy without splices to see if it does. */
static void rescan_across_splice(Lexer *lexer, Token *token)
{
    const char *first = lexer->cursor - token->length, *last = lexer->cursor;
    while (last - first <= LONGEST_TOKEN && !strchr(" \t\r\n()[]{},;\"'", *last)) {
        size_t splice = splice_size(last);
        if (!splice && *last == '\\')
            break;
        last += splice ? splice : 1;
    }
    size_t size = (size_t)(last - first);
    const char *joined = without_splices(lexer->arena, first, &size);
    Lexer copy = lexer_open(lexer->arena, lexer->names, joined, size, 0);
    Token longer;
    lexer_next(&copy, &longer);
    if (longer.location || longer.length <= token->length)
        return;
    for (size_t left = longer.length - token->length; left; left--, lexer->cursor++) {
        while (splice_size(lexer->cursor))
            lexer->cursor += splice_size(lexer->cursor);
    }
    longer.flags = token->flags;
    longer.location = token->location;
    *token = longer;
}

static void finish_unusual_token(Lexer *lexer, Token *token, const char *first)
{
    size_t size = (size_t)(lexer->cursor - first);
    if (size > LONGEST_TOKEN) {
        token->kind = TOKEN_TOO_LONG;
        token->text = first;
        token->length = 1;
    } else if (token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER) {
        if (memchr(first, '\\', size))
            token->text = without_splices(lexer->arena, first, &size);
        token->length = (uint16_t)size;
    } else if (!strchr("()[]{},;", *first) && splice_size(lexer->cursor)) {
        rescan_across_splice(lexer, token);
    }
}

#define FOUND(found)                                                                                                   \
    kind = TOKEN_##found;                                                                                              \
    goto done

void lexer_next(Lexer *lexer, Token *token)
{
    const char *cursor = lexer->cursor, *marker, *first;
    uint8_t flags = lexer->next_flags, kind;
    for (;;) {
        if (*cursor == ' ') { /* the commonest gap, which is not worth a round of the automaton */
            flags |= TOKEN_FLAG_SPACE;
            cursor++;
        }
        first = cursor;
        /*!re2c
            blank+ { flags |= TOKEN_FLAG_SPACE; continue; }
            "//" { flags |= TOKEN_FLAG_SPACE; cursor = line_comment_end(cursor); continue; }
            splice { continue; }
            [\r\n] [ \t\r\n]* {
                flags |= TOKEN_SPACING;
                if (!lexer->in_directive)
                    continue;
                cursor = first;
                kind = TOKEN_END;
                goto done;
            }
            "\x00" {
                flags |= TOKEN_FLAG_SPACE;
                if (first < lexer->end)
                    continue;
                cursor = first;
                kind = TOKEN_END;
                goto done;
            }
            "/*" {
                flags |= TOKEN_FLAG_SPACE;
                cursor = block_comment_end(cursor, lexer->end);
                if (cursor)
                    continue;
                Location location = lexer->start + (Location)(first - lexer->text);
                *token = (Token){TOKEN_OPEN_COMMENT, flags, 2, location, {.text = first}};
                lexer->cursor = lexer->end;
                lexer->next_flags = 0;
                return;
            }
            letter (letter | [0-9])* { FOUND(NAME); }
            "."? [0-9] { cursor = number_end(first); FOUND(NUMBER); }
            string     { FOUND(STRING); }
            character  { FOUND(CHARACTER); }
            "("   { FOUND(LEFT_PAREN); }
            ")"   { FOUND(RIGHT_PAREN); }
            "["   { FOUND(LEFT_BRACKET); }
            "]"   { FOUND(RIGHT_BRACKET); }
            "{"   { FOUND(LEFT_BRACE); }
            "}"   { FOUND(RIGHT_BRACE); }
            ","   { FOUND(COMMA); }
            ";"   { FOUND(SEMICOLON); }
            ":"   { FOUND(COLON); }
            "::"  { FOUND(COLON_COLON); }
            "."   { FOUND(DOT); }
            "..." { FOUND(ELLIPSIS); }
            "?"   { FOUND(QUESTION); }
            "#"   { FOUND(HASH); }
            "##"  { FOUND(HASH_HASH); }
            "+"   { FOUND(PLUS); }
            "-"   { FOUND(MINUS); }
            "*"   { FOUND(STAR); }
            "/"   { FOUND(SLASH); }
            "%"   { FOUND(PERCENT); }
            "&"   { FOUND(AMPERSAND); }
            "|"   { FOUND(BAR); }
            "^"   { FOUND(CARET); }
            "~"   { FOUND(TILDE); }
            "!"   { FOUND(NOT); }
            "&&"  { FOUND(AND); }
            "||"  { FOUND(OR); }
            "++"  { FOUND(INCREMENT); }
            "--"  { FOUND(DECREMENT); }
            "->"  { FOUND(ARROW); }
            "<<"  { FOUND(SHIFT_LEFT); }
            ">>"  { FOUND(SHIFT_RIGHT); }
            "<"   { FOUND(LESS); }
            ">"   { FOUND(GREATER); }
            "<="  { FOUND(LESS_EQUAL); }
            ">="  { FOUND(GREATER_EQUAL); }
            "=="  { FOUND(EQUAL); }
            "!="  { FOUND(NOT_EQUAL); }
            "="   { FOUND(ASSIGN); }
            ([-+*/%&|^] | "<<" | ">>") "=" { FOUND(COMPOUND_ASSIGN); }
            [\xc2-\xf4] tail{1,3} | [^] { FOUND(STRAY); }
        */
    }
done:
    lexer->cursor = cursor;
    lexer->next_flags = kind == TOKEN_END ? flags : 0;
    size_t size = (size_t)(cursor - first);
    *token = (Token){kind, flags, (uint16_t)size, lexer->start + (Location)(first - lexer->text), {.text = first}};
    if (kind == TOKEN_NAME)
        token->name = names_intern(lexer->arena, lexer->names, first, size);
    if (*cursor == '\\' || size > LONGEST_TOKEN || kind == TOKEN_STRING || kind == TOKEN_CHARACTER)
        finish_unusual_token(lexer, token, first);
}

const char *lexer_line_end(const char *cursor, const char *end)
{
    for (const char *marker;;) {
        /* Stops at the bytes that may end a line, or start something that hides its end. */
        const char *first = cursor += strcspn(cursor, "\r\n/\"'\\");
        /*!re2c
            [\r\n] { return first; }
            "\x00" {
                if (first == end)
                    return end;
                continue;
            }
            "/*" {
                cursor = block_comment_end(cursor, end);
                if (!cursor)
                    return end;
                continue;
            }
            "//" { cursor = line_comment_end(cursor); continue; }
            string | character | splice | [^] { continue; }
        */
    }
}

/* Finishes a line, and passes those after it that cannot be a directive or go on into the next line. Returns the last
 * line break, or the end. */
static const char *pass_plain_lines(const char *cursor, const char *end)
{
    const char *line_end = cursor = lexer_line_end(cursor, end);
    for (cursor += strcspn(cursor, "#\\/"); cursor[0] == '/' && cursor[1] != '*';)
        cursor += 1 + strcspn(cursor + 1, "#\\/");
    while (cursor > line_end && *cursor != '\n' && *cursor != '\r')
        cursor--;
    return cursor;
}

void lexer_skip_to_directive(Lexer *lexer)
{
    const char *cursor = pass_plain_lines(lexer->cursor, lexer->end), *marker;
    while (cursor && cursor < lexer->end) {
        const char *first = cursor;
        /*!re2c
            (blank | [\r\n])+ | splice | "\x00" { continue; }
            "/*" { cursor = block_comment_end(cursor, lexer->end); continue; }
            "#" { cursor = first; goto found; }
            "##" | [^] { cursor = pass_plain_lines(first, lexer->end); continue; }
        */
    }
found:
    lexer->cursor = cursor ? cursor : lexer->end;
    lexer->next_flags = TOKEN_SPACING;
    lexer->in_directive = false;
}
