/* -P: the preprocessed source as text, on the lines where it was written. */
#include "frontend/frontend.h"
#include "frontend/preprocessor/preprocessor.h"

#include <string.h>

/* A longer gap gets a #line instead of blank lines. */
enum { LONGEST_GAP = 8 };

typedef struct Printer {
    Context *context;
    Text *output;
    const char *path;
    uint32_t line;
    bool line_is_empty;
    Token previous;
} Printer;

static void end_line(Printer *printer)
{
    text_put(&printer->context->arena, printer->output, "\n");
    printer->line++;
    printer->line_is_empty = true;
}

static void move_to(Printer *printer, SourcePosition position)
{
    bool is_near = position.path == printer->path && position.line - printer->line <= LONGEST_GAP;
    if (is_near) {
        while (printer->line < position.line)
            end_line(printer);
        return;
    }
    if (!printer->line_is_empty)
        end_line(printer);
    Token path = preprocessor_quote(printer->context, position.path, 0);
    text_printf(&printer->context->arena, printer->output, "#line %u %s\n", position.line, path.text);
    printer->path = position.path;
    printer->line = position.line;
}

static bool is_wordlike(const Token *token)
{
    return token->kind == TOKEN_NAME || token->kind == TOKEN_NUMBER;
}

/* Whether two tokens that were not neighbours in the source might be read as one. */
static bool could_join(const Token *left, const Token *right)
{
    static const char joining[] = "+-*/%&|^<>=!:.#";
    if (left->location + left->length == right->location)
        return false;
    char last = token_text(left)[left->length - 1], first = token_text(right)[0];
    if (left->kind == TOKEN_NUMBER)
        return is_wordlike(right) || strchr(".+-#", first);
    if (is_wordlike(right))
        return is_wordlike(left) || (last == '.' && right->kind == TOKEN_NUMBER);
    return strchr(joining, last) && strchr(joining, first);
}

static void print_token(Printer *printer, const Token *token)
{
    Arena *arena = &printer->context->arena;
    SourcePosition position = {.column = 1};
    if (token->flags & TOKEN_FLAG_LINE_START || printer->line_is_empty) {
        position = source_position(printer->context, token->location);
        /* A macro's arguments may come out in any order; they stay on the current line. */
        if (printer->line_is_empty || position.path != printer->path || position.line > printer->line ||
            source_precedes(printer->context, printer->previous.location, token->location))
            move_to(printer, position);
    }
    if (printer->line_is_empty)
        text_printf(arena, printer->output, "%*s", (int)MINIMUM(position.column - 1, 80), "");
    else if (token->flags & TOKEN_SPACING || could_join(&printer->previous, token))
        text_put(arena, printer->output, " ");
    text_append(arena, printer->output, token_text(token), token->length);
    printer->line_is_empty = false;
    printer->previous = *token;
}

void preprocessor_print_pragma(Printer *printer, const Tokens *tokens, Location location)
{
    if (!printer->line_is_empty)
        end_line(printer);
    move_to(printer, source_position(printer->context, location));
    text_put(&printer->context->arena, printer->output, "#pragma ");
    preprocessor_spell(&printer->context->arena, printer->output, tokens->items, tokens->count);
    end_line(printer);
}

void frontend_preprocess(Context *context, Text *output)
{
    Preprocessor *preprocessor = preprocessor_create(context);
    Printer printer = {.context = context, .output = output, .line_is_empty = true};
    if (output) {
        preprocessor->printer = &printer;
        move_to(&printer, source_position(context, preprocessor->reader->inclusion->start));
    }
    Token token;
    for (preprocessor_next(preprocessor, &token); token.kind != TOKEN_END; preprocessor_next(preprocessor, &token)) {
        if (output)
            print_token(&printer, &token);
    }
    if (!printer.line_is_empty)
        end_line(&printer);
}
