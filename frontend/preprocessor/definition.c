/* #define. */
#include "frontend/preprocessor/journal.h"

#include <string.h>

enum { PARAMETER_LIMIT = 1024 };

/* While a definition is read, the directive's line holds the parameters and then the body. */
static int parameter_index(const Preprocessor *preprocessor, const Macro *macro, const Token *token)
{
    for (int i = 0; token->kind == TOKEN_NAME && i < macro->parameter_count; i++) {
        if (preprocessor->line.items[i].name == token->name)
            return i;
    }
    return -1;
}

static void report(Preprocessor *preprocessor, const Token *token, const char *message)
{
    diag_error(preprocessor->context, token->location, "%s", message);
}

/* Returns what is wrong at `token`, or NULL. */
static const char *read_parameters(Preprocessor *preprocessor, Macro *macro, Token *token)
{
    do {
        preprocessor_lex(preprocessor, token);
        if (token->kind == TOKEN_RIGHT_PAREN && !macro->parameter_count)
            return NULL;
        if (token->kind == TOKEN_ELLIPSIS) {
            macro->is_variadic = true;
            token->name = context_name(preprocessor->context, "__VA_ARGS__");
        } else if (token->kind != TOKEN_NAME) {
            return "expected a name in the macro's parameter list";
        } else if (parameter_index(preprocessor, macro, token) >= 0) {
            return "duplicate macro parameter name";
        }
        if (macro->parameter_count++ == PARAMETER_LIMIT)
            return "a macro has more than 1024 parameters";
        ARRAY_PUSH(&preprocessor->context->arena, &preprocessor->line, *token);
        preprocessor_lex(preprocessor, token);
        if (token->kind == TOKEN_ELLIPSIS && !macro->is_variadic) {
            macro->is_variadic = true;
            preprocessor_lex(preprocessor, token);
        }
    } while (token->kind == TOKEN_COMMA && !macro->is_variadic);
    return token->kind == TOKEN_RIGHT_PAREN ? NULL : "expected ')' in the macro's parameter list";
}

static bool check_operators(Preprocessor *preprocessor, Macro *macro)
{
    for (uint32_t i = 0; i < macro->length; i++) {
        const Token *token = &macro->body[i];
        uint8_t next = i + 1 < macro->length ? token[1].kind : TOKEN_END;
        if (token->kind == TOKEN_HASH && macro->kind == MACRO_FUNCTION && next != TOKEN_PARAMETER) {
            report(preprocessor, token, "'#' is not followed by a macro parameter");
            return false;
        }
        if (token->kind == TOKEN_HASH_HASH && (!i || next == TOKEN_END || next == TOKEN_HASH_HASH)) {
            report(preprocessor, token, "'##' needs a token on each side");
            return false;
        }
        macro->has_paste |= token->kind == TOKEN_HASH_HASH;
    }
    return true;
}

static bool same_token(const Token *a, const Token *b)
{
    if (a->kind != b->kind || a->flags != b->flags || a->length != b->length)
        return false;
    return a->kind == TOKEN_PARAMETER ? a->number == b->number : !memcmp(token_text(a), token_text(b), a->length);
}

bool macros_are_same(const Macro *a, const Macro *b)
{
    bool same = a->kind == b->kind && a->length == b->length && a->parameter_count == b->parameter_count &&
                a->is_variadic == b->is_variadic;
    for (uint32_t i = 0; same && i < a->length; i++)
        same = same_token(&a->body[i], &b->body[i]);
    return same;
}

void preprocessor_define(Preprocessor *preprocessor, const Token *name)
{
    Context *context = preprocessor->context;
    Macro *macro = ARENA_NEW(&context->arena, Macro);
    macro->location = name->location;
    preprocessor->line.count = 0;
    Token token;
    preprocessor_lex(preprocessor, &token);
    if (token.kind == TOKEN_LEFT_PAREN && !(token.flags & TOKEN_FLAG_SPACE)) {
        macro->kind = MACRO_FUNCTION;
        const char *fault = read_parameters(preprocessor, macro, &token);
        if (fault) {
            report(preprocessor, &token, fault);
            return;
        }
        preprocessor_lex(preprocessor, &token);
    }
    for (token.flags = 0; token.kind != TOKEN_END; preprocessor_lex(preprocessor, &token)) {
        int index = parameter_index(preprocessor, macro, &token);
        if (index >= 0) {
            token.kind = TOKEN_PARAMETER;
            token.number = (uint64_t)index;
        }
        ARRAY_PUSH(&context->arena, &preprocessor->line, token);
        macro->length++;
    }
    macro->body = arena_copy(&context->arena, macro->length ? preprocessor->line.items + macro->parameter_count : NULL,
                             macro->length * sizeof(Token));
    if (!check_operators(preprocessor, macro))
        return;
    OBSERVE(context, SIGHTING_MACRO_DEFINITION, name->location, name->name, .macro = macro);
    const Macro *earlier = preprocessor_set_macro(preprocessor, name->name, macro);
    if (earlier && !macros_are_same(earlier, macro)) {
        diag_warning(context, WARNING_MACRO_REDEFINED, name->location, "'%s' macro redefined", name->name->text);
        if (!earlier->location)
            return;
        diag_note(context, earlier->location, "previous definition is here");
        if (diag_warning_enabled(context, WARNING_MACRO_REDEFINED, name->location))
            journal_spoil_after(preprocessor, source_inclusion(context, earlier->location));
    }
}
