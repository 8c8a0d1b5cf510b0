/* The C preprocessor, as a stream of tokens.
 *
 * Tokens come from the innermost macro expansion, or else from the innermost file. A macro is disabled while its
 * expansion is being read, and a name that is met in that state is marked never to expand. Directives run when a file
 * yields a `#` at the start of a line. */
#ifndef HLSLC_FRONTEND_PREPROCESSOR_PREPROCESSOR_H
#define HLSLC_FRONTEND_PREPROCESSOR_PREPROCESSOR_H

#include "frontend/frontend.h"
#include "frontend/lexer.h"
#include "support/diagnostics.h"
#include "support/id_table.h"
#include "support/observer.h"
#include "support/source_map.h"

#include <string.h>

/* Every token that expansion copies or yields counts, and each byte that `#` or `##` writes. */
enum { EXPANSION_LIMIT = 1 << 24 };

typedef enum MacroKind {
    MACRO_OBJECT,
    MACRO_FUNCTION,
    MACRO_FILE,
    MACRO_BASE_FILE,
    MACRO_LINE,
    MACRO_COUNTER,
    MACRO_INCLUDE_LEVEL,
    MACRO_PRAGMA,
    MACRO_HAS_INCLUDE,
    MACRO_HAS_FEATURE
} MacroKind;

/* In a body, a parameter is a TOKEN_PARAMETER whose `number` is its index. */
typedef struct Macro {
    const Token *body;
    uint32_t length;
    Location location;
    uint16_t parameter_count;
    uint8_t kind; /* MacroKind */
    bool is_variadic, has_paste;
} Macro;

/* What the preprocessor knows of a name. */
typedef struct MacroSlot {
    const Macro *macro;
    uint32_t noted;    /* one more than the index of its latest entry in Journal.reads; or 0 */
    bool is_disabled;  /* its expansion is being read */
    bool was_searched; /* among the predefined macros, which are made when they are first asked for */
} MacroSlot;

/* A run of tokens that is being read: a macro's expansion or argument. */
typedef struct Frame {
    const Token *cursor, *end;
    const Name *macro; /* NULL for an argument, whose end is TOKEN_END */
    uint32_t shift;    /* added to each location */
    Tokens buffer;     /* to be recycled when the frame ends */
} Frame;

/* Whether all that was read of a file lies within one `#ifndef`. */
typedef enum GuardState { GUARD_POSSIBLE, GUARD_OPEN, GUARD_CLOSED, GUARD_NONE } GuardState;

typedef struct FileReader {
    struct FileReader *includer;
    Inclusion *inclusion;
    Lexer lexer;
    uint32_t outer_conditions;
    GuardState guard_state;
    Name *guard;
    struct Recording *recording; /* of this file, or else of the innermost around it that has one; or NULL */
} FileReader;

/* An #include whose file has been found, and is still to be entered. */
typedef struct PendingInclude {
    LoadedFile *file;
    Location location;
} PendingInclude;

typedef struct Condition {
    Location location;
    bool was_taken, had_else;
} Condition;

struct Preprocessor {
    Context *context;
    FileReader *reader;
    PendingInclude pending;
    IdTable macros;          /* a MacroSlot for each Name.id */
    uint32_t unnoted;        /* a slot whose `noted` is below this is noted when it is read */
    struct Journal *journal; /* NULL unless headers are being recorded */
    ARRAY(Frame) frames;
    ARRAY(Tokens) spare_buffers;
    ARRAY(struct Argument) arguments; /* of every call that is being expanded */
    ARRAY(Condition) conditions;
    ARRAY(struct SavedMacro) saved_macros;
    Tokens line;                   /* the directive being read */
    uint32_t expanded_tokens;      /* so far, against the limit */
    uint32_t counter;              /* __COUNTER__ */
    uint32_t argument_depth;       /* arguments being expanded */
    bool collecting_arguments;     /* the end of a file is then TOKEN_END */
    uint8_t packing;               /* TOKEN_FLAG_ROW_MAJOR, TOKEN_FLAG_COLUMN_MAJOR or 0 */
    struct Printer *printer;       /* under -P */
    LoadedFile **built_in_headers; /* NULL until the first is included */
};

/* ---- reader.c ---- */

void preprocessor_enter_pending(Preprocessor *preprocessor);
void preprocessor_leave_file(Preprocessor *preprocessor);

/* The next token of the current file, with no directives run. */
void preprocessor_lex(Preprocessor *preprocessor, Token *token);
Token preprocessor_peek_in_file(Preprocessor *preprocessor);

/* The next token of the files, with directives run. */
void preprocessor_read_files(Preprocessor *preprocessor, Token *token);

/* Passes the rest of a directive's line, and returns the location of its end. */
Location preprocessor_skip_line(Preprocessor *preprocessor);

/* ---- expansion.c ---- */

/* The next token with macros expanded. In a directive, the end of the line is TOKEN_END. */
void preprocessor_next(Preprocessor *preprocessor, Token *token);
void preprocessor_next_unexpanded(Preprocessor *preprocessor, Token *token);

/* Appends the expansion of at least one token, taken on their own. */
void preprocessor_expand_tokens(Preprocessor *preprocessor, const Token *tokens, uint32_t count, Tokens *expanded);

/* Whether the next token comes from an expansion. */
bool preprocessor_is_expanding(Preprocessor *preprocessor);

/* Drops what is left of every expansion. */
void preprocessor_drop_frames(Preprocessor *preprocessor);

/* Appends the tokens as they are spelled, with one space where there was any. */
void preprocessor_spell(Arena *arena, Text *text, const Token *tokens, uint32_t count);

/* Returns a string literal that stands for the text. */
Token preprocessor_quote(Context *context, const char *text, Location location);

/* ---- The rest: one function or two from each file ---- */

/* Runs the directive whose `#` has just been read. An #include leaves its file in `pending`. */
void preprocessor_directive(Preprocessor *preprocessor);

/* Whether a file could be entered from there, after that many more inclusions, without passing a limit. */
bool preprocessor_may_include(const Preprocessor *preprocessor, const Inclusion *includer, uint32_t more);

/* Reads "name" or <name>. Returns NULL after reporting an error. */
const char *preprocessor_header_name(Preprocessor *preprocessor, Token *first);

/* As source_search, with the built-in headers. */
LoadedFile *preprocessor_search(Preprocessor *preprocessor, const Inclusion *includer, const char *name, bool angled);

/* NULL, after a grave error, if there is no such file. */
LoadedFile *preprocessor_find_include(Preprocessor *preprocessor, const char *name, bool angled, Location location);
bool preprocessor_has_include(Preprocessor *preprocessor, const char *name, bool angled);

void preprocessor_define(Preprocessor *preprocessor, const Token *name);
bool macros_are_same(const Macro *a, const Macro *b);

/* Reads and evaluates the rest of an #if line. Sets `negated_name` if the line is just `!defined NAME`. */
bool preprocessor_condition(Preprocessor *preprocessor, Name **negated_name);

/* Runs a pragma. A TOKEN_END follows its tokens. */
void preprocessor_pragma(Preprocessor *preprocessor, const Tokens *tokens, Location location);
void preprocessor_pragma_operator(Preprocessor *preprocessor, Location location);

void preprocessor_predefine(Preprocessor *preprocessor, const Name *name);

/* Replaces a built-in macro's name with its value. */
void preprocessor_expand_built_in(Preprocessor *preprocessor, MacroKind kind, Token *token);

void preprocessor_print_pragma(struct Printer *printer, const Tokens *tokens, Location location);

void journal_note_read(Preprocessor *preprocessor, const Name *name);

static inline MacroSlot *preprocessor_slot(Preprocessor *preprocessor, const Name *name)
{
    return ID_TABLE_AT(&preprocessor->context->arena, &preprocessor->macros, MacroSlot, name->id);
}

/* Does not count as reading the macro. */
static inline const MacroSlot *preprocessor_look_at(Preprocessor *preprocessor, const Name *name)
{
    const MacroSlot *slot = preprocessor_slot(preprocessor, name);
    if (name->text[0] == '_' && !slot->was_searched)
        preprocessor_predefine(preprocessor, name);
    return slot;
}

static inline const Macro *preprocessor_macro(Preprocessor *preprocessor, const Name *name)
{
    const MacroSlot *slot = preprocessor_look_at(preprocessor, name);
    if (slot->noted < preprocessor->unnoted)
        journal_note_read(preprocessor, name);
    return slot->macro;
}

/* Returns the earlier definition. NULL stands for none. */
static inline const Macro *preprocessor_set_macro(Preprocessor *preprocessor, const Name *name, const Macro *macro)
{
    const Macro *earlier = preprocessor_macro(preprocessor, name);
    MacroSlot *slot = preprocessor_slot(preprocessor, name);
    slot->is_disabled &= macro == earlier;
    slot->macro = macro;
    return earlier;
}

static inline bool token_starts_directive(const Token *token)
{
    return token->kind == TOKEN_HASH && token->flags & TOKEN_FLAG_LINE_START;
}

static inline bool token_is_word(const Token *token, const char *word)
{
    return token->kind == TOKEN_NAME && token->name->length == strlen(word) &&
           !memcmp(token->name->text, word, strlen(word));
}

#endif
