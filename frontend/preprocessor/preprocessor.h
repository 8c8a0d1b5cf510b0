/* The C preprocessor, as a stream of tokens.
 *
 * Tokens come from the innermost macro expansion, or else from the innermost file. A macro is disabled while its
 * expansion is being read, and a name that is met in that state is marked never to expand. Directives run when a file
 * yields a `#` at the start of a line. */
#ifndef HLSLC_FRONTEND_PREPROCESSOR_PREPROCESSOR_H
#define HLSLC_FRONTEND_PREPROCESSOR_PREPROCESSOR_H

#include "frontend/lexer.h"
#include "support/diagnostics.h"
#include "support/source_map.h"

#include <string.h>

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
    bool is_variadic, has_paste, disabled;
} Macro;

/* A run of tokens that is being read: a macro's expansion or argument. */
typedef struct Frame {
    const Token *cursor, *end;
    Macro *macro;   /* NULL for an argument, whose end is TOKEN_END */
    uint32_t shift; /* added to each location */
    Tokens buffer;  /* to be recycled when the frame ends */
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
} FileReader;

typedef struct Condition {
    Location location;
    bool was_taken, had_else;
} Condition;

typedef struct Preprocessor {
    Context *context;
    FileReader *reader;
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
} Preprocessor;

/* ---- reader.c ---- */

void preprocessor_init(Preprocessor *preprocessor, Context *context);
void preprocessor_enter_file(Preprocessor *preprocessor, LoadedFile *file, Location included_at);

/* The next token of the current file, with no directives run. */
void preprocessor_lex(Preprocessor *preprocessor, Token *token);
uint8_t preprocessor_peek_in_file(Preprocessor *preprocessor);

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

/* Drops what is left of every expansion. */
void preprocessor_drop_frames(Preprocessor *preprocessor);

/* Appends the tokens as they are spelled, with one space where there was any. */
void preprocessor_spell(Arena *arena, Text *text, const Token *tokens, uint32_t count);

/* Returns a string literal that stands for the text. */
Token preprocessor_quote(Context *context, const char *text, Location location);

/* ---- The rest: one function or two from each file ---- */

/* Runs the directive whose `#` has just been read. */
void preprocessor_directive(Preprocessor *preprocessor);

/* Reads "name" or <name>. Returns NULL after reporting an error. */
const char *preprocessor_header_name(Preprocessor *preprocessor, Token *first);

/* Reports a fatal error if there is no such file. */
LoadedFile *preprocessor_find_include(Preprocessor *preprocessor, const char *name, bool angled, Location location);
bool preprocessor_has_include(Preprocessor *preprocessor, const char *name, bool angled);

void preprocessor_define(Preprocessor *preprocessor, const Token *name);

/* Reads and evaluates the rest of an #if line. Sets `negated_name` if the line is just `!defined NAME`. */
bool preprocessor_condition(Preprocessor *preprocessor, Name **negated_name);

/* Runs a pragma. A TOKEN_END follows its tokens. */
void preprocessor_pragma(Preprocessor *preprocessor, const Tokens *tokens, Location location);
void preprocessor_pragma_operator(Preprocessor *preprocessor, Location location);

void preprocessor_predefine(Preprocessor *preprocessor, Name *name);

/* Replaces a built-in macro's name with its value. */
void preprocessor_expand_built_in(Preprocessor *preprocessor, MacroKind kind, Token *token);

void preprocessor_print_pragma(struct Printer *printer, const Tokens *tokens, Location location);

static inline Macro *preprocessor_macro(Preprocessor *preprocessor, Name *name)
{
    if (name_may_be_predefined(name))
        preprocessor_predefine(preprocessor, name);
    return name->macro;
}

static inline bool token_is_word(const Token *token, const char *word)
{
    return token->kind == TOKEN_NAME && token->name->length == strlen(word) &&
           !memcmp(token->name->text, word, strlen(word));
}

#endif
