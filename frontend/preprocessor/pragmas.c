/* #pragma and _Pragma. One that is not known is ignored. */
#include "frontend/literals.h"
#include "frontend/preprocessor/journal.h"

#include <string.h>

typedef struct SavedMacro {
    Name *name;
    const Macro *macro;
} SavedMacro;

static void warn_malformed(Preprocessor *preprocessor, Location location, const char *form)
{
    diag_warning(preprocessor->context, WARNING_IGNORED_PRAGMAS, location, "pragma ignored; expected '%s'", form);
}

/* Returns the one token in the parentheses at `tokens`, or NULL. */
static const Token *parenthesized(const Token *tokens, uint8_t kind)
{
    bool found = tokens[0].kind == TOKEN_LEFT_PAREN && tokens[1].kind == kind && tokens[2].kind == TOKEN_RIGHT_PAREN;
    return found ? &tokens[1] : NULL;
}

static void pack_matrix(Preprocessor *preprocessor, const Token *tokens, Location location)
{
    const Token *order = parenthesized(tokens, TOKEN_NAME);
    if (order && token_is_word(order, "row_major"))
        preprocessor->packing = TOKEN_FLAG_ROW_MAJOR;
    else if (order && token_is_word(order, "column_major"))
        preprocessor->packing = TOKEN_FLAG_COLUMN_MAJOR;
    else
        diag_error(preprocessor->context, location, "expected pack_matrix(row_major) or pack_matrix(column_major)");
}

static const char *string_value(Context *context, const Token *tokens)
{
    Text text = {0};
    text_put(&context->arena, &text, "");
    for (; tokens->kind == TOKEN_STRING; tokens++)
        literal_append_string(context, tokens, &text);
    return text.items;
}

static void diagnostic(Preprocessor *preprocessor, const Token *tokens, Location location)
{
    static const struct {
        char word[8];
        WarningAction action;
    } actions[] = {{"push", WARNING_ACTION_PUSH},      {"pop", WARNING_ACTION_POP},
                   {"ignored", WARNING_ACTION_IGNORE}, {"warning", WARNING_ACTION_WARN},
                   {"error", WARNING_ACTION_ERROR},    {"fatal", WARNING_ACTION_ERROR}};
    for (size_t i = 0; i < COUNT(actions); i++) {
        if (!token_is_word(tokens, actions[i].word))
            continue;
        bool has_no_flag = actions[i].action == WARNING_ACTION_PUSH || actions[i].action == WARNING_ACTION_POP;
        const char *flag = has_no_flag ? "-W" : string_value(preprocessor->context, tokens + 1);
        if (strncmp(flag, "-W", 2) != 0)
            break;
        diag_pragma(preprocessor->context, location, actions[i].action, flag + 2);
        return;
    }
    warn_malformed(preprocessor, location, "dxc diagnostic push|pop|ignored|warning|error \"-Wname\"");
}

static void push_or_pop_macro(Preprocessor *preprocessor, const Token *tokens, Location location)
{
    Context *context = preprocessor->context;
    const Token *string = parenthesized(tokens + 1, TOKEN_STRING);
    if (!string) {
        warn_malformed(preprocessor, location, text_format(&context->arena, "%s(\"NAME\")", tokens->name->text));
        return;
    }
    Name *name = context_name(context, string_value(context, string));
    journal_spoil(preprocessor);
    if (token_is_word(tokens, "push_macro")) {
        SavedMacro saved = {name, preprocessor_macro(preprocessor, name)};
        ARRAY_PUSH(&context->arena, &preprocessor->saved_macros, saved);
        return;
    }
    for (uint32_t i = preprocessor->saved_macros.count; i--;) {
        SavedMacro *saved = &preprocessor->saved_macros.items[i];
        if (saved->name == name) {
            preprocessor_set_macro(preprocessor, name, saved->macro);
            memmove(saved, saved + 1, (--preprocessor->saved_macros.count - i) * sizeof *saved);
            return;
        }
    }
}

static void message(Preprocessor *preprocessor, const Tokens *tokens, Location location)
{
    Tokens expanded = {0};
    if (tokens->count > 1)
        preprocessor_expand_tokens(preprocessor, tokens->items + 1, tokens->count - 1, &expanded);
    ARRAY_PUSH(&preprocessor->context->arena, &expanded, (Token){.kind = TOKEN_END});
    const Token *first = expanded.items + (expanded.items->kind == TOKEN_LEFT_PAREN);
    diag_warning(preprocessor->context, WARNING_PRAGMA_MESSAGES, location, "%s",
                 string_value(preprocessor->context, first));
}

void preprocessor_pragma(Preprocessor *preprocessor, const Tokens *tokens, Location location)
{
    const Token *word = tokens->items;
    if (token_is_word(word, "once")) {
        preprocessor->reader->inclusion->file->original->once = true;
        journal_note_step(preprocessor, (FileStep){.kind = STEP_ONCE});
        return;
    }
    if (token_is_word(word, "push_macro") || token_is_word(word, "pop_macro")) {
        push_or_pop_macro(preprocessor, word, location);
        return;
    }
    if (preprocessor->printer)
        preprocessor_print_pragma(preprocessor->printer, tokens, location);
    if (token_is_word(word, "pack_matrix"))
        pack_matrix(preprocessor, word + 1, location);
    else if (token_is_word(word, "message"))
        message(preprocessor, tokens, location);
    else if (token_is_word(word, "dxc") && token_is_word(word + 1, "diagnostic"))
        diagnostic(preprocessor, word + 2, location);
}

void preprocessor_pragma_operator(Preprocessor *preprocessor, Location location)
{
    Context *context = preprocessor->context;
    Token call[3] = {{0}};
    context_check_stack(context, location);
    for (size_t i = 0; i < COUNT(call); i++)
        preprocessor_next(preprocessor, &call[i]);
    if (!parenthesized(call, TOKEN_STRING)) {
        diag_error(context, location, "_Pragma takes a parenthesized string literal");
        return;
    }
    const char *text = string_value(context, &call[1]);
    Lexer lexer = lexer_open(&context->arena, &context->names, text, strlen(text), 0);
    Tokens tokens = {0};
    Token token;
    do {
        lexer_next(&lexer, &token);
        token.location = location;
        ARRAY_PUSH(&context->arena, &tokens, token);
    } while (token.kind != TOKEN_END);
    tokens.count--;
    preprocessor_pragma(preprocessor, &tokens, location);
}
