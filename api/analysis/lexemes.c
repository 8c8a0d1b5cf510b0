#include "api/analysis/lexemes.h"

#include "frontend/lexer.h"

#include <string.h>

int lexeme_angle_change(const Lexeme *lexeme)
{
    return (lexeme->kind == TOKEN_LESS) - (lexeme->kind == TOKEN_GREATER) - 2 * (lexeme->kind == TOKEN_SHIFT_RIGHT);
}

bool lexeme_is(const Lexeme *lexeme, const char *word)
{
    return lexeme->name && !strcmp(lexeme->name->text, word);
}

bool lexeme_is_in_directive(const Lexeme *lexeme, const char *word)
{
    return lexeme->directive && lexeme->directive[1].directive == lexeme->directive &&
           lexeme_is(lexeme->directive + 1, word);
}

/* ---- Reading ---- */

static uint8_t opener_of(uint8_t kind)
{
    if (kind == TOKEN_RIGHT_PAREN)
        return TOKEN_LEFT_PAREN;
    if (kind == TOKEN_RIGHT_BRACKET)
        return TOKEN_LEFT_BRACKET;
    return kind == TOKEN_RIGHT_BRACE ? TOKEN_LEFT_BRACE : TOKEN_END;
}

static bool is_round_or_square(const Lexeme *open)
{
    return open && (open->kind == TOKEN_LEFT_PAREN || open->kind == TOKEN_LEFT_BRACKET);
}

/* Returns the bracket that is open after the lexeme. A brace or a `;` ends whatever was left open before it. */
static const Lexeme *nest(Lexeme *lexeme, const Lexeme *open)
{
    uint8_t kind = lexeme->kind;
    bool is_brace = kind == TOKEN_LEFT_BRACE || kind == TOKEN_RIGHT_BRACE;
    while (is_round_or_square(open) && (is_brace || (kind == TOKEN_SEMICOLON && !lexeme_is(open - 1, "for"))))
        open = open->parent;
    if (open && open->kind == TOKEN_LEFT_BRACKET && kind == TOKEN_RIGHT_PAREN)
        open = open->parent;
    if (open && open->kind == opener_of(kind)) {
        lexeme->partner = open;
        ((Lexeme *)open)->partner = lexeme;
        open = open->parent;
    }
    lexeme->parent = open;
    return kind == TOKEN_LEFT_BRACE || is_round_or_square(lexeme) ? lexeme : open;
}

static void link_lexemes(Lexeme *first, const Lexeme *end, const Words *hashes, Spans inactive)
{
    const Lexeme *open = NULL, *open_in_directive = NULL;
    uint32_t passed = 0;
    for (Lexeme *lexeme = first; lexeme < end; lexeme++) {
        while (passed < inactive.count && inactive.items[passed].end <= lexeme->start)
            passed++;
        lexeme->is_inactive = passed < inactive.count && inactive.items[passed].start <= lexeme->start;
        uint32_t hash = hashes->items[lexeme - first];
        lexeme->directive = hash ? first + hash - 1 : NULL;
        lexeme->parent = open;
        if (lexeme->directive == lexeme)
            open_in_directive = lexeme;
        else if (lexeme->directive)
            open_in_directive = nest(lexeme, open_in_directive);
        else if (!lexeme->is_inactive)
            open = nest(lexeme, open);
    }
}

Lexemes lexemes_read(Arena *arena, NameTable *names, const char *text, uint32_t size, Spans inactive)
{
    ARRAY(Lexeme) list = {0};
    Words hashes = {0}; /* for each lexeme, the index of its directive in the list */
    Lexer lexer = lexer_open(arena, names, text, size, 0);
    ARRAY_PUSH(arena, &list, (Lexeme){0});
    for (uint32_t hash = 0;;) {
        Token token;
        lexer_next(&lexer, &token);
        if (token.kind == TOKEN_END && !hash)
            break;
        if (token.kind == TOKEN_END || (!hash && token.kind == TOKEN_HASH && token.flags & TOKEN_FLAG_LINE_START))
            hash = token.kind == TOKEN_END ? 0 : list.count;
        lexer.in_directive = hash;
        if (token.kind == TOKEN_END)
            continue;
        ARRAY_PUSH(arena, &hashes, hash);
        ARRAY_PUSH(arena, &list,
                   (Lexeme){token.location, (uint32_t)(lexer.cursor - text), token.kind, token.flags,
                            .name = token.kind == TOKEN_NAME ? token.name : NULL});
    }
    ARRAY_PUSH(arena, &list, (Lexeme){.start = size, .end = size});
    link_lexemes(list.items + 1, &ARRAY_LAST(&list), &hashes, inactive);
    return (Lexemes){text, list.items + 1, &ARRAY_LAST(&list)};
}

/* ---- By offset ---- */

const Lexeme *lexemes_before(const Lexemes *lexemes, uint32_t offset)
{
    const Lexeme *all = lexemes->first - 1;
    uint32_t found = 0;
    FIND_LAST(found, (uint32_t)(lexemes->end - all), i, all[i].start < offset)
    return all + found;
}

const Lexeme *lexemes_name_at(const Lexemes *lexemes, uint32_t offset)
{
    const Lexeme *before = lexemes_before(lexemes, offset);
    if (before[1].name && before[1].start == offset)
        return before + 1;
    return before->name && offset <= before->end ? before : NULL;
}

/* Only white space and comments lie between two lexemes. */
static bool is_in_comment(const char *gap, const char *cursor)
{
    const char *text_end = gap + strlen(gap);
    for (; gap + 1 < cursor; gap++) {
        if (gap[0] != '/')
            continue;
        const char *closer = gap[1] == '*' ? strstr(gap + 2, "*/") : NULL;
        gap = closer ? closer + 1 : lexer_line_end(gap, MAXIMUM(text_end, gap));
        if (gap >= cursor)
            return true;
    }
    return false;
}

bool lexemes_is_in_literal(const Lexemes *lexemes, uint32_t offset)
{
    const Lexeme *before = lexemes_before(lexemes, offset);
    if (before->kind == TOKEN_OPEN_COMMENT || (before->kind == TOKEN_NUMBER && offset <= before->end))
        return true;
    if (before->kind == TOKEN_STRING || before->kind == TOKEN_CHARACTER)
        return offset < before->end || is_in_comment(lexemes->text + before->end, lexemes->text + offset);
    for (const Lexeme *each = before; each->kind != TOKEN_END; each--) { /* a string that is still open */
        if (each->kind == TOKEN_STRAY && lexemes->text[each->start] == '"')
            return each->end + strcspn(lexemes->text + each->end, "\r\n") >= offset;
        if (each->flags & TOKEN_FLAG_LINE_START)
            break;
    }
    return is_in_comment(lexemes->text + before->end, lexemes->text + offset);
}

const Lexeme *lexemes_directive_at(const Lexemes *lexemes, uint32_t offset)
{
    const Lexeme *before = lexemes_before(lexemes, offset);
    if (before[1].directive && before[1].start == offset)
        return before[1].directive;
    const char *line_end = lexer_line_end(lexemes->text + before->end, lexemes->text + lexemes->end->end);
    return lexemes->text + offset <= line_end ? before->directive : NULL;
}

/* ---- Statements ---- */

static bool has_blank_line_before(const Lexemes *lexemes, const Lexeme *lexeme)
{
    for (uint32_t at = lexeme[-1].end; at < lexeme->start; at++) {
        if (lexemes->text[at] == '\n' && lexemes->text[at + 1 + strspn(lexemes->text + at + 1, " \t\r")] == '\n')
            return true;
    }
    return false;
}

static bool is_separator(const Lexeme *lexeme, bool is_in_list)
{
    return lexeme->kind == TOKEN_END || lexeme->kind == TOKEN_SEMICOLON || (is_in_list && lexeme->kind == TOKEN_COMMA);
}

static const Lexeme *statement_start(const Lexemes *lexemes, const Lexeme *lexeme, bool is_in_list)
{
    for (;;) {
        const Lexeme *before = lexeme - 1;
        if (before == lexeme->parent || is_separator(before, is_in_list) || before->kind == TOKEN_RIGHT_BRACE ||
            before->directive != lexeme->directive || has_blank_line_before(lexemes, lexeme))
            return lexeme;
        lexeme = before->partner && before->partner < before ? before->partner : before;
    }
}

static const Lexeme *statement_end(const Lexeme *lexeme, bool is_in_list)
{
    const Lexeme *last = lexeme;
    for (const Lexeme *next = lexeme + 1; next->kind != TOKEN_END; next++) {
        if (next->directive != lexeme->directive && lexeme->directive)
            break;
        if (next->directive != lexeme->directive || next->is_inactive != lexeme->is_inactive)
            continue;
        if (next->parent != lexeme->parent || is_separator(next, is_in_list))
            break;
        last = next = next->partner && next->partner > next ? next->partner : next;
        if (last->kind == TOKEN_RIGHT_BRACE && !lexeme->directive)
            break;
    }
    return last;
}

LexemeRun lexemes_statement(const Lexemes *lexemes, const Lexeme *lexeme, bool is_in_list)
{
    return (LexemeRun){statement_start(lexemes, lexeme, is_in_list), statement_end(lexeme, is_in_list)};
}

bool lexemes_semantic_follows(const Lexemes *lexemes, const Lexeme *lexeme)
{
    static const char *const other_uses[] = {"case", "default", "struct", "class", "enum", "interface"};
    if (lexeme->kind != TOKEN_COLON)
        return false;
    for (const Lexeme *each = statement_start(lexemes, lexeme, true); each < lexeme; each++) {
        for (size_t i = 0; i < COUNT(other_uses); i++) {
            if (lexeme_is(each, other_uses[i]))
                return false;
        }
        if (each->kind == TOKEN_QUESTION)
            return false;
    }
    return true;
}

/* A bracket that follows an operand starts an index or a dimension. */
static bool opens_attributes(const Lexeme *open)
{
    while (open[-1].kind == TOKEN_RIGHT_BRACKET && open[-1].partner && !(open->flags & TOKEN_FLAG_LINE_START))
        open = open[-1].partner;
    const Lexeme *before = open - 1;
    if (open->flags & TOKEN_FLAG_LINE_START || before->kind == TOKEN_LEFT_BRACKET)
        return true;
    if (before->kind == TOKEN_RIGHT_PAREN && before->partner) {
        const Lexeme *word = before->partner - 1;
        return lexeme_is(word, "if") || lexeme_is(word, "for") || lexeme_is(word, "while");
    }
    return before->name ? lexeme_is(before, "else") || lexeme_is(before, "struct") : before->kind != TOKEN_GREATER;
}

bool lexeme_attribute_follows(const Lexeme *lexeme)
{
    if (lexeme->kind == TOKEN_COLON_COLON && lexeme_is(lexeme - 1, "vk"))
        lexeme -= 2;
    const Lexeme *open = lexeme->kind == TOKEN_COMMA ? lexeme->parent : lexeme;
    return open && open->kind == TOKEN_LEFT_BRACKET && opens_attributes(open);
}
