/* Directives. Each handler reads as much of its line as it needs; the rest is skipped afterwards. */
#include "frontend/literals.h"
#include "frontend/preprocessor/journal.h"

#include <string.h>

enum { INCLUDE_DEPTH_LIMIT = 200, INCLUSION_LIMIT = 200000 };

typedef enum Directive {
    DIRECTIVE_IF,
    DIRECTIVE_IFDEF,
    DIRECTIVE_IFNDEF,
    DIRECTIVE_ELIF,
    DIRECTIVE_ELSE,
    DIRECTIVE_ENDIF,
    DIRECTIVE_DEFINE,
    DIRECTIVE_INCLUDE,
    DIRECTIVE_UNDEF,
    DIRECTIVE_PRAGMA,
    DIRECTIVE_LINE,
    DIRECTIVE_ERROR,
    DIRECTIVE_WARNING,
    DIRECTIVE_UNKNOWN
} Directive;

static const char directive_names[DIRECTIVE_UNKNOWN][8] = {
    "if",      "ifdef", "ifndef", "elif", "else",  "endif",   "define",
    "include", "undef", "pragma", "line", "error", "warning",
};

/* Reads the word after a `#`. */
static Directive read_directive(Preprocessor *preprocessor, Token *word)
{
    preprocessor->reader->lexer.in_directive = true;
    preprocessor_lex(preprocessor, word);
    Directive directive = word->kind == TOKEN_NAME ? 0 : DIRECTIVE_UNKNOWN;
    while (directive < DIRECTIVE_UNKNOWN && strcmp(word->name->text, directive_names[directive]) != 0)
        directive++;
    return directive;
}

static void expect_line_end(Preprocessor *preprocessor, Directive directive)
{
    Token token;
    preprocessor_next_unexpanded(preprocessor, &token);
    if (token.kind != TOKEN_END)
        diag_warning(preprocessor->context, WARNING_EXTRA_TOKENS, token.location,
                     "extra tokens at end of #%s directive", directive_names[directive]);
}

static bool read_macro_name(Preprocessor *preprocessor, Token *name)
{
    preprocessor_lex(preprocessor, name);
    if (name->kind == TOKEN_NAME) {
        OBSERVE(preprocessor->context, SIGHTING_MACRO, name->location, name->name,
                .macro = preprocessor_macro(preprocessor, name->name));
        return true;
    }
    diag_error(preprocessor->context, name->location,
               name->kind == TOKEN_END ? "macro name missing" : "macro name must be an identifier");
    return false;
}

/* ---- Conditionals ---- */

/* Handles #elif, #else or #endif. Returns whether the text after it is live. */
static bool continue_conditional(Preprocessor *preprocessor, Directive directive, Location location)
{
    FileReader *reader = preprocessor->reader;
    if (preprocessor->conditions.count == reader->outer_conditions) {
        diag_error(preprocessor->context, location, "#%s without #if", directive_names[directive]);
        return true;
    }
    if (reader->guard_state == GUARD_OPEN && preprocessor->conditions.count == reader->outer_conditions + 1)
        reader->guard_state = directive == DIRECTIVE_ENDIF ? GUARD_CLOSED : GUARD_NONE;
    if (directive != DIRECTIVE_ELIF)
        expect_line_end(preprocessor, directive);
    if (directive == DIRECTIVE_ENDIF) {
        preprocessor->conditions.count--;
        return true;
    }
    Condition *condition = &ARRAY_LAST(&preprocessor->conditions);
    if (condition->had_else)
        diag_error(preprocessor->context, location, "#%s after #else", directive_names[directive]);
    condition->had_else |= directive == DIRECTIVE_ELSE;
    if (condition->was_taken)
        return false;
    Name *negated_name = NULL;
    return condition->was_taken = directive == DIRECTIVE_ELSE || preprocessor_condition(preprocessor, &negated_name);
}

/* Stops within the directive that makes the text live again, or at the end of the file. */
static void skip_inactive_text(Preprocessor *preprocessor)
{
    Lexer *lexer = &preprocessor->reader->lexer;
    Location start = lexer->start + (Location)(lexer->cursor - lexer->text);
    Token token;
    for (uint32_t depth = 0;;) {
        lexer_skip_to_directive(lexer);
        preprocessor_lex(preprocessor, &token);
        if (token.kind == TOKEN_END)
            break;
        Directive directive = read_directive(preprocessor, &token);
        bool opens = directive == DIRECTIVE_IF || directive == DIRECTIVE_IFDEF || directive == DIRECTIVE_IFNDEF;
        bool continues = directive == DIRECTIVE_ELIF || directive == DIRECTIVE_ELSE || directive == DIRECTIVE_ENDIF;
        if (opens)
            depth++;
        else if (depth)
            depth -= directive == DIRECTIVE_ENDIF;
        else if (continues && continue_conditional(preprocessor, directive, token.location))
            break;
    }
    OBSERVE(preprocessor->context, SIGHTING_INACTIVE, start, .other = token.location);
}

static void begin_conditional(Preprocessor *preprocessor, Directive directive, Location location, bool is_first)
{
    Name *negated_name = NULL;
    Token name;
    bool is_live = false;
    if (directive == DIRECTIVE_IF) {
        is_live = preprocessor_condition(preprocessor, &negated_name);
    } else if (read_macro_name(preprocessor, &name)) {
        is_live = !preprocessor_macro(preprocessor, name.name) == (directive == DIRECTIVE_IFNDEF);
        negated_name = directive == DIRECTIVE_IFNDEF ? name.name : NULL;
        expect_line_end(preprocessor, directive);
    }
    if (is_first && negated_name) {
        preprocessor->reader->guard_state = GUARD_OPEN;
        preprocessor->reader->guard = negated_name;
    }
    ARRAY_PUSH(&preprocessor->context->arena, &preprocessor->conditions, (Condition){location, is_live, false});
    if (!is_live)
        skip_inactive_text(preprocessor);
}

/* ---- Includes ---- */

const char *preprocessor_header_name(Preprocessor *preprocessor, Token *first)
{
    Context *context = preprocessor->context;
    preprocessor_next(preprocessor, first);
    if (first->kind == TOKEN_STRING && first->length > 2)
        return arena_string(&context->arena, first->text + 1, first->length - 2u);
    Tokens tokens = {0};
    Token token = {0};
    while (first->kind == TOKEN_LESS) {
        /* Only a name that comes from a macro is expanded further. */
        if (first->location < FIRST_MACRO_LOCATION)
            preprocessor_next_unexpanded(preprocessor, &token);
        else
            preprocessor_next(preprocessor, &token);
        if (token.kind == TOKEN_END || token.kind == TOKEN_GREATER)
            break;
        ARRAY_PUSH(&context->arena, &tokens, token);
    }
    if (token.kind != TOKEN_GREATER || !tokens.count) {
        diag_error(context, first->location, "expected \"FILENAME\" or <FILENAME>");
        return NULL;
    }
    Text name = {0};
    preprocessor_spell(&context->arena, &name, tokens.items, tokens.count);
    return name.items;
}

static void finish_line(Preprocessor *preprocessor)
{
    if (!preprocessor->reader->lexer.in_directive)
        return;
    preprocessor_drop_frames(preprocessor);
    preprocessor_skip_line(preprocessor);
    preprocessor->reader->lexer.in_directive = false;
}

bool preprocessor_may_include(const Preprocessor *preprocessor, const Inclusion *includer, uint32_t more)
{
    return includer->depth < INCLUDE_DEPTH_LIMIT &&
           preprocessor->context->sources->inclusions.count + more < INCLUSION_LIMIT;
}

static void include(Preprocessor *preprocessor, Location location)
{
    Context *context = preprocessor->context;
    const Inclusion *includer = preprocessor->reader->inclusion;
    Token first;
    const char *name = preprocessor_header_name(preprocessor, &first);
    if (!name)
        return;
    expect_line_end(preprocessor, DIRECTIVE_INCLUDE);
    finish_line(preprocessor);
    if (preprocessor->collecting_arguments)
        diag_fatal(context, location, "#include cannot appear within a macro's arguments");
    LoadedFile *file = preprocessor_find_include(preprocessor, name, first.kind == TOKEN_LESS, first.location);
    if (!file)
        return;
    OBSERVE(context, SIGHTING_INCLUDE, first.location, .file = &file->file);
    if (file->original->once || (file->guard && preprocessor_macro(preprocessor, file->guard)))
        return;
    if (includer->depth >= INCLUDE_DEPTH_LIMIT)
        diag_fatal(context, first.location, "#include nests more than %d deep", INCLUDE_DEPTH_LIMIT);
    if (!preprocessor_may_include(preprocessor, includer, 0))
        diag_fatal(context, first.location, "files are included more than %d times", INCLUSION_LIMIT);
    preprocessor->pending = (PendingInclude){file, location};
}

/* ---- The others ---- */

static void define_or_undefine(Preprocessor *preprocessor, Directive directive)
{
    Token name;
    if (!read_macro_name(preprocessor, &name))
        return;
    if (token_is_word(&name, "defined")) {
        diag_error(preprocessor->context, name.location, "'defined' cannot be used as a macro name");
    } else if (directive == DIRECTIVE_DEFINE) {
        preprocessor_define(preprocessor, &name);
    } else {
        preprocessor_set_macro(preprocessor, name.name, NULL);
        expect_line_end(preprocessor, directive);
    }
}

/* Takes `#line 3 "file"` and the GNU marker `# 3 "file" 1`. */
static void set_line(Preprocessor *preprocessor, const Token *number)
{
    Context *context = preprocessor->context;
    Inclusion *inclusion = preprocessor->reader->inclusion;
    uint32_t line = 0;
    bool is_number =
        number->kind == TOKEN_NUMBER && text_read_number(number->text, &line) == number->text + number->length;
    if (!is_number || line > INT32_MAX) {
        diag_error(context, number->location, "#line needs a decimal number below 2147483648");
        return;
    }
    Token file;
    Text path = {0};
    preprocessor_next(preprocessor, &file);
    if (file.kind == TOKEN_STRING)
        literal_append_string(context, &file, &path);
    else if (file.kind != TOKEN_END)
        diag_error(context, file.location, "#line needs a file name in quotes");
    const char *current = inclusion->markers.count ? ARRAY_LAST(&inclusion->markers).path : inclusion->file->file.path;
    LineMarker marker = {preprocessor_skip_line(preprocessor) - inclusion->start, line,
                         path.items ? path.items : current};
    if (!context->options->ignore_line_directives)
        ARRAY_PUSH(&context->arena, &inclusion->markers, marker);
}

/* Leaves a TOKEN_END after the tokens. */
static const Tokens *read_line(Preprocessor *preprocessor)
{
    Token token;
    preprocessor->line.count = 0;
    do {
        preprocessor_lex(preprocessor, &token);
        ARRAY_PUSH(&preprocessor->context->arena, &preprocessor->line, token);
    } while (token.kind != TOKEN_END);
    preprocessor->line.count--;
    return &preprocessor->line;
}

static void report_message(Preprocessor *preprocessor, Directive directive, Location location)
{
    const Tokens *line = read_line(preprocessor);
    Text message = {0};
    preprocessor_spell(&preprocessor->context->arena, &message, line->items, line->count);
    if (directive == DIRECTIVE_ERROR)
        diag_error(preprocessor->context, location, "%s", message.count ? message.items : "#error");
    else
        diag_warning(preprocessor->context, WARNING_WARNING_DIRECTIVE, location, "%s", message.items);
}

static void run_unknown(Preprocessor *preprocessor, const Token *word)
{
    if (word->kind == TOKEN_NUMBER) {
        set_line(preprocessor, word);
    } else if (word->kind != TOKEN_END) {
        Suggestion suggestion = {.written = word->kind == TOKEN_NAME ? word->name->text : ""};
        for (Directive directive = 0; word->kind == TOKEN_NAME && directive < DIRECTIVE_UNKNOWN; directive++)
            suggestion_consider(&suggestion, directive_names[directive]);
        if (suggestion.best)
            diag_error(preprocessor->context, word->location, "invalid preprocessing directive; did you mean '#%s'?",
                       suggestion.best);
        else
            diag_error(preprocessor->context, word->location, "invalid preprocessing directive");
    }
}

void preprocessor_directive(Preprocessor *preprocessor)
{
    FileReader *reader = preprocessor->reader;
    bool is_first = reader->guard_state == GUARD_POSSIBLE;
    if (reader->guard_state != GUARD_OPEN)
        reader->guard_state = GUARD_NONE;
    Token word;
    Directive directive = read_directive(preprocessor, &word);
    switch (directive) {
    case DIRECTIVE_IF:
    case DIRECTIVE_IFDEF:
    case DIRECTIVE_IFNDEF:
        begin_conditional(preprocessor, directive, word.location, is_first);
        break;
    case DIRECTIVE_ELIF:
    case DIRECTIVE_ELSE:
    case DIRECTIVE_ENDIF:
        if (!continue_conditional(preprocessor, directive, word.location))
            skip_inactive_text(preprocessor);
        break;
    case DIRECTIVE_DEFINE:
    case DIRECTIVE_UNDEF:
        define_or_undefine(preprocessor, directive);
        break;
    case DIRECTIVE_INCLUDE:
        include(preprocessor, word.location);
        break;
    case DIRECTIVE_PRAGMA:
        preprocessor_pragma(preprocessor, read_line(preprocessor), word.location);
        break;
    case DIRECTIVE_LINE:
        preprocessor_next(preprocessor, &word);
        set_line(preprocessor, &word);
        break;
    case DIRECTIVE_ERROR:
    case DIRECTIVE_WARNING:
        report_message(preprocessor, directive, word.location);
        break;
    case DIRECTIVE_UNKNOWN:
        run_unknown(preprocessor, &word);
        break;
    }
    finish_line(preprocessor);
}
