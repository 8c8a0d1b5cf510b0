/* A file's tokens as they are written, with no macro expanded, and how its brackets nest. The syntax tree keeps no
 * extents and half-typed code has none, so questions about the shape of the text are answered from these. */
#ifndef HLSLC_API_ANALYSIS_LEXEMES_H
#define HLSLC_API_ANALYSIS_LEXEMES_H

#include "api/analysis.h"
#include "frontend/token.h"

typedef struct Lexeme {
    uint32_t start, end;
    uint8_t kind, flags; /* as in a Token */
    bool is_inactive;
    const Name *name;               /* or NULL */
    const struct Lexeme *parent;    /* the bracket that is open around it, or the `#` of its directive; or NULL */
    const struct Lexeme *partner;   /* of a bracket that is closed, or that closes one */
    const struct Lexeme *directive; /* the `#` of its line, or NULL */
} Lexeme;

/* A TOKEN_END lies before the first lexeme, and another after the last. */
typedef struct Lexemes {
    const char *text;
    const Lexeme *first, *end;
} Lexemes;

/* A zero byte follows the text. Brackets in the `inactive` spans are not counted. */
Lexemes lexemes_read(Arena *arena, NameTable *names, const char *text, uint32_t size, Spans inactive);

/* The last one that starts before the offset. */
const Lexeme *lexemes_before(const Lexemes *lexemes, uint32_t offset);

/* The name that holds or touches the offset, or NULL. */
const Lexeme *lexemes_name_at(const Lexemes *lexemes, uint32_t offset);

/* Whether the offset lies in a comment, a string or a number, or at the end of one that can go on. */
bool lexemes_is_in_literal(const Lexemes *lexemes, uint32_t offset);

/* How many angle brackets it would open, less those that it would close. */
int lexeme_angle_change(const Lexeme *lexeme);

bool lexeme_is(const Lexeme *lexeme, const char *word);

/* Whether the lexeme lies in a directive of that name. */
bool lexeme_is_in_directive(const Lexeme *lexeme, const char *word);

/* The `#` of the directive that the offset lies in, or NULL. */
const Lexeme *lexemes_directive_at(const Lexemes *lexemes, uint32_t offset);

typedef struct LexemeRun {
    const Lexeme *first, *last;
} LexemeRun;

/* The declaration or statement that holds the lexeme, with any body and without the `;`. In a list, such as one of
 * parameters or enumerators, commas end it too. */
LexemeRun lexemes_statement(const Lexemes *lexemes, const Lexeme *lexeme, bool is_in_list);

/* Whether a name after this lexeme would be a semantic or `register`, or else an attribute. */
bool lexemes_semantic_follows(const Lexemes *lexemes, const Lexeme *lexeme);
bool lexeme_attribute_follows(const Lexeme *lexeme);

#endif
