/* Declarations and their comments as the source has them. This serves for macros and templates, which have no types. */
#include "api/analysis/state.h"

#include <string.h>

enum { LONGEST_TEXT = 600, LONGEST_COMMENT = 4000 };

WrittenKind written_kind_of(Analysis *a, const Symbol *symbol)
{
    if (symbol->scope && symbol->scope->kind == SCOPE_TEMPLATE)
        return WRITTEN_TEMPLATE_PARAMETER;
    Spot spot = spot_of_name(a, symbol->location, symbol->name);
    const Lexeme *open = spot.file ? spot_lexeme(a, spot)->parent : NULL;
    bool is_parameter = open && open->kind == TOKEN_LEFT_PAREN && symbol->scope && symbol->scope->kind == SCOPE_BLOCK;
    return is_parameter || symbol->kind == SYMBOL_CONSTANT ? WRITTEN_LIST_ITEM : WRITTEN_DECLARATION;
}

/* Narrows the run to one item of a list, in which commas may also lie between angle brackets. */
static LexemeRun list_item(LexemeRun run, const Lexeme *name)
{
    LexemeRun item = {name, name};
    for (int depth = 0; item.first > run.first; item.first--) {
        const Lexeme *before = item.first - 1;
        depth -= lexeme_angle_change(before);
        if (depth < 0 || (!depth && before->kind == TOKEN_COMMA && before->parent == name->parent))
            break;
    }
    for (int depth = 0; item.last < run.last; item.last++) {
        const Lexeme *after = item.last + 1;
        depth += lexeme_angle_change(after);
        if (depth < 0 || (!depth && after->kind == TOKEN_COMMA && after->parent == name->parent))
            break;
    }
    return item;
}

static LexemeRun declaration_run(Analysis *a, Spot name, WrittenKind kind)
{
    const Lexemes *lexemes = file_lexemes(a, name.file);
    const Lexeme *word = spot_lexeme(a, name);
    if (word->directive && word == word->directive + 2) {
        LexemeRun line = {word->directive, word};
        while (line.last[1].directive == word->directive)
            line.last++;
        return line;
    }
    while (kind == WRITTEN_DECLARATION && word->parent && word->parent->kind == TOKEN_LEFT_PAREN &&
           word->parent[-1].name && !lexeme_is(word->parent - 1, "for")) /* a macro declares it */
        word = word->parent - 1;
    bool is_enumerator = kind == WRITTEN_LIST_ITEM && word->parent && word->parent->kind == TOKEN_LEFT_BRACE;
    LexemeRun run = lexemes_statement(lexemes, word, is_enumerator);
    return kind == WRITTEN_DECLARATION || is_enumerator ? run : list_item(run, word);
}

static void append_run(Analysis *a, Text *text, const char *source, LexemeRun run)
{
    text_put(a->arena, text, "");
    for (const Lexeme *each = run.first; each <= run.last; each++) {
        if (each->directive != run.first->directive || each->is_inactive != run.first->is_inactive)
            continue;
        if (text->count > LONGEST_TEXT) {
            text_put(a->arena, text, " ...");
            return;
        }
        if (each > run.first && each->flags & TOKEN_SPACING)
            text_put(a->arena, text, " ");
        text_append(a->arena, text, source + each->start, each->end - each->start);
    }
}

const char *written_declaration(Analysis *a, Spot name, WrittenKind kind)
{
    if (!name.file)
        return NULL;
    LexemeRun run = declaration_run(a, name, kind);
    const Lexeme *body = run.last->kind == TOKEN_RIGHT_BRACE ? run.last->partner : NULL;
    if (body && body > run.first && body[-1].kind != TOKEN_ASSIGN && run.first->kind != TOKEN_HASH)
        run.last = body - 1;
    Text text = {0};
    append_run(a, &text, name.file->source->text, run);
    return text.items;
}

Prototype written_prototype(Analysis *a, Spot name)
{
    const Lexeme *word = name.file ? spot_lexeme(a, name) : NULL;
    if (!word || !word->name || word[1].kind != TOKEN_LEFT_PAREN || !word[1].partner)
        return (Prototype){0};
    const char *source = name.file->source->text;
    const Lexeme *open = word + 1;
    Prototype prototype = {.comment = written_comment(a, name, WRITTEN_DECLARATION)};
    Text label = {0};
    append_run(a, &label, source, (LexemeRun){declaration_run(a, name, WRITTEN_DECLARATION).first, open});
    for (const Lexeme *first = open + 1; first < open->partner;) {
        LexemeRun item = list_item((LexemeRun){first, open->partner - 1}, first);
        Text parameter = {0};
        append_run(a, &parameter, source, item);
        prototype_add_parameter(a, &prototype, &label, parameter.items);
        first = item.last + 2;
    }
    text_put(a->arena, &label, ")");
    prototype.label = label.items;
    return prototype;
}

/* ---- Comments ---- */

static bool is_line_break(char c)
{
    return c == '\n' || c == '\r';
}

/* Appends the lines of a comment, less the slashes and stars around each. */
static void append_comment(Analysis *a, Text *text, const char *start, const char *end)
{
    while (start < end && text->count < LONGEST_COMMENT) {
        const char *line_end = start;
        while (line_end < end && !is_line_break(*line_end))
            line_end++;
        const char *first = start + strspn(start, " \t"), *last = line_end;
        first += strspn(first, "/*!");
        first += *first == '<';
        first += strspn(first, " \t");
        while (last > first && strchr(" \t*", last[-1] == '/' && last[-2] == '*' ? '*' : last[-1]))
            last--;
        if (first < last) {
            text_put(a->arena, text, text->count ? "\n" : "");
            text_append(a->arena, text, first, (size_t)(last - first));
        }
        start = line_end + 1;
    }
}

/* The gap between two lexemes holds only white space and comments. Collects those after the gap's last blank line,
 * but none that trail the earlier lexeme, or with `trails` only those. */
static const char *comments_in_gap(Analysis *a, const char *source, const Lexeme *earlier, bool trails)
{
    Text text = {0};
    const char *at = source + earlier->end, *end = source + earlier[1].start;
    unsigned breaks = 0; /* since the last comment */
    bool is_on_first_line = earlier->kind != TOKEN_END;
    while (at < end && (is_on_first_line || !trails)) {
        if (*at == '/') {
            const char *closer = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
            const char *after = closer ? closer + 2 : at + strcspn(at, "\r\n");
            if (is_on_first_line == trails)
                append_comment(a, &text, at, after);
            at = after;
            breaks = 0;
            continue;
        }
        bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        is_on_first_line &= !ends_line;
        if (ends_line && ++breaks > 1)
            text = (Text){0};
        at++;
    }
    return text.items;
}

const char *written_comment(Analysis *a, Spot name, WrittenKind kind)
{
    if (!name.file || kind == WRITTEN_TEMPLATE_PARAMETER)
        return NULL;
    const char *source = name.file->source->text;
    LexemeRun run = declaration_run(a, name, kind);
    const char *above = comments_in_gap(a, source, run.first - 1, false);
    if (above || run.last->kind == TOKEN_END)
        return above;
    bool is_closed = run.last[1].kind == TOKEN_SEMICOLON || run.last[1].kind == TOKEN_COMMA;
    return run.last->kind == TOKEN_RIGHT_BRACE ? NULL : comments_in_gap(a, source, run.last + is_closed, true);
}
