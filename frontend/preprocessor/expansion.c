/* Macro expansion. A body without parameters or `##` is read where it lies; any other is copied, with its arguments put
 * in, to a recycled buffer. An argument's tokens keep their own locations. */
#include "frontend/preprocessor/preprocessor.h"

#include <string.h>

typedef struct Argument {
    uint32_t first, count;                   /* in Call.written */
    uint32_t expanded_first, expanded_count; /* in Call.expanded */
    bool is_expanded;
} Argument;

typedef struct Call {
    const Macro *macro;
    Location location;
    uint32_t shift;          /* from a location in the body to one in this expansion */
    uint32_t first_argument; /* in Preprocessor.arguments */
    Tokens written, expanded, result;
} Call;

static Tokens take_buffer(Preprocessor *preprocessor)
{
    if (!preprocessor->spare_buffers.count)
        return (Tokens){0};
    return preprocessor->spare_buffers.items[--preprocessor->spare_buffers.count];
}

static void recycle(Preprocessor *preprocessor, Tokens buffer)
{
    buffer.count = 0;
    if (buffer.capacity)
        ARRAY_PUSH(&preprocessor->context->arena, &preprocessor->spare_buffers, buffer);
}

static void charge(Preprocessor *preprocessor, uint32_t count, Location location)
{
    if (count > EXPANSION_LIMIT - preprocessor->expanded_tokens)
        diag_fatal(preprocessor->context, source_file_location(preprocessor->context, location),
                   "macros expand to more than %d tokens", EXPANSION_LIMIT);
    preprocessor->expanded_tokens += count;
}

static void pop_frame(Preprocessor *preprocessor)
{
    Frame *frame = &preprocessor->frames.items[--preprocessor->frames.count];
    if (frame->macro)
        preprocessor_slot(preprocessor, frame->macro)->is_disabled = false;
    recycle(preprocessor, frame->buffer);
}

void preprocessor_drop_frames(Preprocessor *preprocessor)
{
    while (preprocessor->frames.count)
        pop_frame(preprocessor);
}

/* Returns the frame that gives the next token, or NULL if a file does. */
static Frame *current_frame(Preprocessor *preprocessor)
{
    while (preprocessor->frames.count) {
        Frame *frame = &ARRAY_LAST(&preprocessor->frames);
        if (frame->cursor != frame->end || !frame->macro)
            return frame;
        pop_frame(preprocessor);
    }
    return NULL;
}

bool preprocessor_is_expanding(Preprocessor *preprocessor)
{
    return current_frame(preprocessor);
}

void preprocessor_next_unexpanded(Preprocessor *preprocessor, Token *token)
{
    Frame *frame = current_frame(preprocessor);
    if (!frame) {
        preprocessor_read_files(preprocessor, token);
    } else if (frame->cursor == frame->end) {
        *token = (Token){.kind = TOKEN_END, .location = frame->end[-1].location};
    } else {
        *token = *frame->cursor++;
        token->location += frame->shift;
        if (token->kind == TOKEN_NAME && preprocessor_slot(preprocessor, token->name)->is_disabled)
            token->flags |= TOKEN_FLAG_NO_EXPAND;
    }
}

static bool parenthesis_follows(Preprocessor *preprocessor)
{
    const Frame *frame = current_frame(preprocessor);
    if (!frame)
        return preprocessor_peek_in_file(preprocessor).kind == TOKEN_LEFT_PAREN;
    return frame->cursor != frame->end && frame->cursor->kind == TOKEN_LEFT_PAREN;
}

/* ---- Arguments ---- */

static void begin_argument(Preprocessor *preprocessor, const Call *call)
{
    ARRAY_PUSH(&preprocessor->context->arena, &preprocessor->arguments, (Argument){.first = call->written.count});
}

/* Returns false if the closing parenthesis never comes. */
static bool read_arguments(Preprocessor *preprocessor, Call *call)
{
    Token token;
    preprocessor_next_unexpanded(preprocessor, &token);
    begin_argument(preprocessor, call);
    for (uint32_t depth = 0;;) {
        preprocessor_next_unexpanded(preprocessor, &token);
        if (token.kind == TOKEN_END || (token.kind == TOKEN_RIGHT_PAREN && !depth))
            return token.kind != TOKEN_END;
        uint32_t count = preprocessor->arguments.count - call->first_argument;
        if (token.kind == TOKEN_COMMA && !depth &&
            !(call->macro->is_variadic && count == call->macro->parameter_count)) {
            begin_argument(preprocessor, call);
            continue;
        }
        depth += (uint32_t)(token.kind == TOKEN_LEFT_PAREN) - (token.kind == TOKEN_RIGHT_PAREN);
        ARRAY_PUSH(&preprocessor->context->arena, &call->written, token);
        ARRAY_LAST(&preprocessor->arguments).count++;
    }
}

static bool collect_arguments(Preprocessor *preprocessor, Call *call, const Name *name)
{
    const Macro *macro = call->macro;
    bool was_collecting = preprocessor->collecting_arguments;
    preprocessor->collecting_arguments = true;
    bool closed = read_arguments(preprocessor, call);
    preprocessor->collecting_arguments = was_collecting;
    charge(preprocessor, call->written.count, call->location);
    uint32_t count = preprocessor->arguments.count - call->first_argument;
    if (!closed) {
        diag_grave(preprocessor->context, call->location, "the arguments of macro '%s' have no closing ')'",
                   name->text);
        return false;
    }
    if (macro->is_variadic && count + 1 == macro->parameter_count) {
        begin_argument(preprocessor, call);
        return true;
    }
    if (count == macro->parameter_count || (count == 1 && !macro->parameter_count && !call->written.count))
        return true;
    diag_error(preprocessor->context, call->location, "too %s arguments for macro '%s': expected %u, have %u",
               count < macro->parameter_count ? "few" : "many", name->text, macro->parameter_count, count);
    diag_note(preprocessor->context, macro->location, "macro '%s' defined here", name->text);
    return false;
}

static Argument *argument_of(Preprocessor *preprocessor, const Call *call, const Token *parameter)
{
    return &preprocessor->arguments.items[call->first_argument + parameter->number];
}

void preprocessor_expand_tokens(Preprocessor *preprocessor, const Token *tokens, uint32_t count, Tokens *expanded)
{
    Arena *arena = &preprocessor->context->arena;
    context_check_stack(preprocessor->context, tokens->location);
    ARRAY_PUSH(arena, &preprocessor->frames, (Frame){.cursor = tokens, .end = tokens + count});
    preprocessor->argument_depth++;
    Token token;
    for (preprocessor_next(preprocessor, &token); token.kind != TOKEN_END; preprocessor_next(preprocessor, &token))
        ARRAY_PUSH(arena, expanded, token);
    preprocessor->argument_depth--;
    pop_frame(preprocessor);
}

static void expand_argument(Preprocessor *preprocessor, Call *call, const Token *parameter)
{
    const Argument written = *argument_of(preprocessor, call, parameter);
    uint32_t start = call->expanded.count;
    preprocessor_expand_tokens(preprocessor, call->written.items + written.first, written.count, &call->expanded);
    *argument_of(preprocessor, call, parameter) =
        (Argument){written.first, written.count, start, call->expanded.count - start, true};
}

/* ---- `#` and `##` ---- */

void preprocessor_spell(Arena *arena, Text *text, const Token *tokens, uint32_t count)
{
    text_put(arena, text, "");
    for (uint32_t i = 0; i < count; i++) {
        if (i && tokens[i].flags & TOKEN_SPACING)
            text_put(arena, text, " ");
        text_append(arena, text, token_text(&tokens[i]), tokens[i].length);
    }
}

Token preprocessor_quote(Context *context, const char *text, Location location)
{
    Text quoted = {0};
    text_put(&context->arena, &quoted, "\"");
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || *text == '\n')
            text_put(&context->arena, &quoted, "\\");
        text_append(&context->arena, &quoted, *text == '\n' ? "n" : text, 1);
    }
    text_put(&context->arena, &quoted, "\"");
    if (quoted.count > LONGEST_TOKEN)
        diag_fatal(context, location, "a token is longer than %d bytes", LONGEST_TOKEN);
    return (Token){TOKEN_STRING, 0, (uint16_t)quoted.count, location, {.text = quoted.items}};
}

static Token stringize(Preprocessor *preprocessor, const Call *call, const Token *hash)
{
    const Argument *argument = argument_of(preprocessor, call, hash + 1);
    Text text = {0};
    preprocessor_spell(&preprocessor->context->arena, &text,
                       argument->count ? call->written.items + argument->first : NULL, argument->count);
    charge(preprocessor, text.count, call->location);
    return preprocessor_quote(preprocessor->context, text.items, hash->location + call->shift);
}

/* Joins `right` on to `left`, or reports that they make no token. */
static bool paste(Preprocessor *preprocessor, Token *left, const Token *right, Location location)
{
    Context *context = preprocessor->context;
    size_t size = (size_t)left->length + right->length;
    charge(preprocessor, (uint32_t)size / 8, location);
    char *text = arena_alloc(&context->arena, size + 1);
    memcpy(text, token_text(left), left->length);
    memcpy(text + left->length, token_text(right), right->length);
    Lexer lexer = lexer_open(&context->arena, &context->names, text, size, location);
    Token joined;
    lexer_next(&lexer, &joined);
    if (joined.length != size || joined.kind == TOKEN_OPEN_COMMENT) {
        diag_error(context, location, "pasting formed '%.80s', an invalid preprocessing token", text);
        return false;
    }
    joined.flags = left->flags & TOKEN_SPACING;
    *left = joined;
    return true;
}

/* ---- Substitution ---- */

typedef struct Piece {
    const Token *tokens;
    uint32_t count;
} Piece;

static Piece argument_piece(Preprocessor *preprocessor, Call *call, const Token *parameter, bool is_pasted)
{
    const Argument *argument = argument_of(preprocessor, call, parameter);
    if (!argument->count)
        return (Piece){0};
    if (is_pasted && !preprocessor->context->options->legacy_macro_expansion)
        return (Piece){call->written.items + argument->first, argument->count};
    if (!argument->is_expanded)
        expand_argument(preprocessor, call, parameter);
    argument = argument_of(preprocessor, call, parameter);
    return argument->expanded_count ? (Piece){call->expanded.items + argument->expanded_first, argument->expanded_count}
                                    : (Piece){0};
}

static void append_piece(Preprocessor *preprocessor, Call *call, Piece piece, uint8_t spacing)
{
    if (!piece.count)
        return;
    Tokens *result = &call->result;
    charge(preprocessor, piece.count, call->location);
    ARRAY_RESERVE(&preprocessor->context->arena, result, (size_t)result->count + piece.count);
    Token *first = memcpy(result->items + result->count, piece.tokens, piece.count * sizeof(Token));
    first->flags = (uint8_t)((first->flags & ~TOKEN_SPACING) | (spacing & TOKEN_SPACING));
    result->count += piece.count;
}

/* GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma when there are no further arguments. */
static bool is_variadic_comma(const Macro *macro, const Token *operand)
{
    return macro->is_variadic && operand->kind == TOKEN_PARAMETER && operand->number + 1 == macro->parameter_count &&
           operand[-2].kind == TOKEN_COMMA;
}

static void substitute(Preprocessor *preprocessor, Call *call)
{
    const Macro *macro = call->macro;
    uint32_t chain_start = 0; /* where the result of the current run of `##` operands begins */
    for (const Token *token = macro->body, *end = token + macro->length; token < end; token++) {
        bool is_right_operand = token->kind == TOKEN_HASH_HASH;
        const Token *operand = token += is_right_operand;
        Token single = *token;
        single.location += call->shift;
        Piece piece = {&single, 1};
        if (token->kind == TOKEN_HASH && macro->kind == MACRO_FUNCTION)
            single = stringize(preprocessor, call, token++);
        else if (token->kind == TOKEN_PARAMETER)
            piece = argument_piece(preprocessor, call, token,
                                   is_right_operand || (token + 1 < end && token[1].kind == TOKEN_HASH_HASH));
        uint8_t spacing = operand->flags;
        if (!is_right_operand) {
            chain_start = call->result.count;
        } else if (call->result.count > chain_start && is_variadic_comma(macro, operand)) {
            call->result.count -= !piece.count;
        } else if (call->result.count > chain_start && piece.count &&
                   paste(preprocessor, &ARRAY_LAST(&call->result), piece.tokens, operand[-1].location + call->shift)) {
            piece = (Piece){piece.tokens + 1, piece.count - 1};
            spacing = piece.count ? piece.tokens->flags : 0;
        }
        append_piece(preprocessor, call, piece, spacing);
    }
}

static uint32_t location_shift(Preprocessor *preprocessor, const Macro *macro, const Token *name)
{
    if (!macro->length)
        return 0;
    if (!macro->location)
        return name->location;
    const Token *first = macro->body, *last = first + macro->length - 1;
    uint32_t size = last->location + last->length - first->location;
    return source_expand(preprocessor->context, name->name, name->location, first->location, size) - first->location;
}

/* Returns false, leaving the name as it is, if the call has the wrong number of arguments. */
static bool expand_by_copying(Preprocessor *preprocessor, const Macro *macro, const Token *name, Frame *frame)
{
    Call call = {.macro = macro, .location = name->location, .first_argument = preprocessor->arguments.count};
    call.written = take_buffer(preprocessor);
    call.expanded = take_buffer(preprocessor);
    bool well_formed = macro->kind == MACRO_OBJECT || collect_arguments(preprocessor, &call, name->name);
    if (well_formed) {
        call.result = take_buffer(preprocessor);
        call.shift = location_shift(preprocessor, macro, name);
        substitute(preprocessor, &call);
        frame->buffer = call.result;
        frame->cursor = call.result.items;
        frame->end = call.result.count ? call.result.items + call.result.count : call.result.items;
    }
    preprocessor->arguments.count = call.first_argument;
    recycle(preprocessor, call.expanded);
    recycle(preprocessor, call.written);
    return well_formed;
}

/* Returns whether the token was used up. Otherwise it is, or has been replaced with, the next token. */
static bool expand(Preprocessor *preprocessor, const Macro *macro, Token *token)
{
    Frame frame = {.macro = token->name};
    if (macro->kind == MACRO_PRAGMA) {
        /* Like a directive, it takes effect where it ends up, and not within an argument. */
        if (preprocessor->argument_depth)
            return false;
        preprocessor_pragma_operator(preprocessor, token->location);
        return true;
    }
    if (macro->kind != MACRO_OBJECT && macro->kind != MACRO_FUNCTION) {
        preprocessor_expand_built_in(preprocessor, macro->kind, token);
        return false;
    }
    if (macro->kind == MACRO_FUNCTION && !parenthesis_follows(preprocessor))
        return false;
    OBSERVE(preprocessor->context, SIGHTING_MACRO, token->location, token->name, .macro = macro);
    charge(preprocessor, macro->length + 1, token->location);
    if (macro->kind == MACRO_OBJECT && !macro->has_paste) {
        frame.cursor = macro->body;
        frame.end = macro->body + macro->length;
        frame.shift = location_shift(preprocessor, macro, token);
    } else if (!expand_by_copying(preprocessor, macro, token, &frame)) {
        *token = (Token){TOKEN_FAULT, token->flags, token->length, token->location, {.text = token->name->text}};
        return false;
    }
    preprocessor_slot(preprocessor, frame.macro)->is_disabled = true;
    ARRAY_PUSH(&preprocessor->context->arena, &preprocessor->frames, frame);
    return true;
}

void preprocessor_next(Preprocessor *preprocessor, Token *token)
{
    for (uint8_t spacing = 0;; spacing = token->flags & TOKEN_SPACING) {
        preprocessor_next_unexpanded(preprocessor, token);
        token->flags |= spacing;
        if (token->kind != TOKEN_NAME || token->flags & TOKEN_FLAG_NO_EXPAND)
            return;
        const Macro *macro = preprocessor_macro(preprocessor, token->name);
        if (!macro || !expand(preprocessor, macro, token))
            return;
    }
}
