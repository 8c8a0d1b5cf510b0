/* Some tokens are never checked: those in inactive text, in a macro that is not used, and in a template that has no
 * instance. A rename must not miss one that could be its subject. This file rules out those that cannot. */
#include "api/analysis/state.h"

#include <string.h>

static bool is_macro_parameter(const Lexeme *lexeme)
{
    const Lexeme *macro = lexeme->directive + 2, *open = macro + 1;
    if (lexeme <= macro || open->kind != TOKEN_LEFT_PAREN || open->flags & TOKEN_FLAG_SPACE)
        return false;
    for (const Lexeme *each = open + 1; each->parent == open; each++) {
        if (each->name == lexeme->name)
            return true;
    }
    return false;
}

static bool directive_could_mean(const Lexeme *lexeme, const Subject *subject)
{
    static const char *const of_macros[] = {"if", "elif", "ifdef", "ifndef", "undef", "define"};
    if (lexeme == lexeme->directive + 1 || (lexeme_is_in_directive(lexeme, "define") && is_macro_parameter(lexeme)))
        return false;
    if (subject->kind != SUBJECT_MACRO)
        return lexeme_is_in_directive(lexeme, "define");
    for (size_t i = 0; i < COUNT(of_macros); i++) {
        if (lexeme_is_in_directive(lexeme, of_macros[i]))
            return true;
    }
    return lexeme_is_in_directive(lexeme, "include") && lexeme == lexeme->directive + 2;
}

/* Whether the head of this declaration, before its body, is a struct's or has a qualified name. */
static bool has_members_in_scope(const Lexemes *lexemes, const Lexeme *lexeme)
{
    for (const Lexeme *each = lexemes_statement(lexemes, lexeme, false).first; each < lexeme; each++) {
        if (each->kind == TOKEN_COLON_COLON || lexeme_is(each, "struct") || lexeme_is(each, "class"))
            return true;
    }
    return false;
}

static bool could_be_member(const Lexemes *lexemes, const Lexeme *lexeme)
{
    if (lexeme[-1].kind == TOKEN_DOT || lexeme[-1].kind == TOKEN_COLON_COLON || lexeme->directive)
        return true;
    for (const Lexeme *open = lexeme->parent; open; open = open->parent) {
        if (has_members_in_scope(lexemes, open))
            return true;
    }
    if (!lexeme->is_inactive)
        return false;
    unsigned depth = 0; /* inactive brackets are not matched beforehand */
    for (const Lexeme *each = lexeme; each->is_inactive; each--) {
        if (each->kind == TOKEN_LEFT_BRACE && !depth && has_members_in_scope(lexemes, each))
            return true;
        depth += (unsigned)(each->kind == TOKEN_RIGHT_BRACE) - (depth && each->kind == TOKEN_LEFT_BRACE);
    }
    return false;
}

/* From a local name to the end of its block, or for a parameter to the end of its function or template. */
static LexemeRun reach_of(const Lexemes *lexemes, const Lexeme *name)
{
    const Lexeme *open = name->parent;
    while (open && open->kind != TOKEN_LEFT_BRACE && open->kind != TOKEN_HASH) {
        name = open;
        open = open->parent;
    }
    bool is_in_block = open && open->kind == TOKEN_LEFT_BRACE;
    for (const Lexeme *each = is_in_block ? lexemes_statement(lexemes, open, false).first : open; each < open; each++)
        is_in_block &= !lexeme_is(each, "struct") && !lexeme_is(each, "class") && !lexeme_is(each, "namespace");
    if (is_in_block)
        return (LexemeRun){open, open->partner ? open->partner : lexemes->end};
    return lexemes_statement(lexemes, name - (name->kind == TOKEN_LEFT_PAREN), false);
}

/* In the body of a macro, a name is within reach if the macro's name is. */
static bool could_be_local(Analysis *a, const AnalysedFile *file, const Lexeme *lexeme, Span declaration)
{
    AnalysedFile *home = file_named(a, declaration.path);
    if (!home)
        return false;
    LexemeRun reach = reach_of(file_lexemes(a, home), spot_lexeme(a, (Spot){home, declaration.start}));
    if (file == home && reach.first <= lexeme && lexeme <= reach.last)
        return true;
    for (const Lexeme *each = reach.first; lexeme->directive && each <= reach.last; each++) {
        if (each->name && each->name == lexeme->directive[2].name)
            return true;
    }
    return false;
}

bool unchecked_could_mean(Analysis *a, AnalysedFile *file, const Lexeme *lexeme, const Subject *subject)
{
    const Lexemes *lexemes = file_lexemes(a, file);
    if (lexeme->directive && !directive_could_mean(lexeme, subject))
        return false;
    if (subject->kind == SUBJECT_MACRO)
        return true;
    bool is_in_register = lexeme->parent && lexeme->parent->kind == TOKEN_LEFT_PAREN && lexeme->parent[-1].name &&
                          lexemes_semantic_follows(lexemes, lexeme->parent - 2);
    if (is_in_register || lexemes_semantic_follows(lexemes, lexeme - 1))
        return false;
    if (subject->kind == SUBJECT_MEMBER)
        return could_be_member(lexemes, lexeme);
    if (lexeme[-1].kind == TOKEN_DOT || subject->kind == SUBJECT_BUILT_IN)
        return false;
    for (uint32_t i = 0; subject->kind == SUBJECT_LOCAL && i < subject->declarations.count; i++) {
        if (could_be_local(a, file, lexeme, subject->declarations.items[i]))
            return true;
    }
    return subject->kind != SUBJECT_LOCAL;
}
