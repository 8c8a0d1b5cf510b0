/* Decides what the grammar cannot: which names are types and templates, which `<` and `>` are brackets, where a
 * contextual word is a modifier, and which braces hold a method's body or effect syntax. Where the answer depends on
 * the place in the grammar, it asks the automaton what could come next. */
#include "frontend/literals.h"
#include "frontend/parser/syntax.h"

/* How far to look for the end of what may be a member template's arguments. */
enum { LONGEST_LOOK_AHEAD = 256 };

static bool accepts(const Parser *parser, uint8_t kind)
{
    return automaton_accepts(parser->automaton, kind);
}

static bool is_type(NameClass name_class)
{
    return name_class == NAME_TYPE || name_class == NAME_TYPE_TEMPLATE;
}

/* Whether the token is a name, or a word that may be one. */
static bool is_name(Parser *parser, const Token *token)
{
    const Keyword *keyword = token_keyword(parser, token);
    return token->kind == TOKEN_NAME && (!keyword || keyword->kind == TOKEN_CONTEXTUAL);
}

static NameClass class_of(Parser *parser, const Token *token)
{
    return token->kind == TOKEN_NAME ? scope_look_up(parser, token->name, false).name_class : NAME_VALUE;
}

/* ---- Names ---- */

/* Whether the `<` that comes next is closed by a `>` that a `(` follows. */
static bool template_call_follows(Parser *parser)
{
    int angles = 0, parentheses = 0;
    for (uint32_t i = 0; i < LONGEST_LOOK_AHEAD; i++) {
        uint8_t kind = stream_peek(parser, i)->kind;
        parentheses += (kind == TOKEN_LEFT_PAREN) - (kind == TOKEN_RIGHT_PAREN);
        if (parentheses < 0 || kind == TOKEN_SEMICOLON || kind == TOKEN_END)
            return false;
        if (!parentheses)
            angles += (kind == TOKEN_LESS) - (kind == TOKEN_GREATER) - 2 * (kind == TOKEN_SHIFT_RIGHT);
        if (angles <= 0)
            return stream_peek(parser, i + 1)->kind == TOKEN_LEFT_PAREN;
    }
    return false;
}

/* No comparison has a bare type on its right. */
static bool type_argument_follows(Parser *parser)
{
    if (!is_type(class_of(parser, stream_peek(parser, 1))))
        return false;
    uint8_t kind = stream_peek(parser, 2)->kind;
    return kind == TOKEN_GREATER || kind == TOKEN_COMMA || kind == TOKEN_SHIFT_RIGHT;
}

/* Whether `<` after `.name` may open template arguments. */
static bool may_name_member_template(Parser *parser, const Name *name)
{
    return word_bits(parser, name) & WORD_VALUE_TEMPLATE ||
           parser->classify_builtin(parser->context, BUILTIN_SCOPE_MEMBER, name) == NAME_VALUE_TEMPLATE;
}

/* The object's type is not known here, so any template of that name counts, if a call follows. */
static bool is_member_template(Parser *parser, const Name *name)
{
    return parser->stream.next->kind == TOKEN_LESS &&
           (type_argument_follows(parser) || (may_name_member_template(parser, name) && template_call_follows(parser)));
}

/* Whether the name that comes next begins a statement of its own, so that the one before it is only unfinished. */
static bool statement_follows(Parser *parser)
{
    const Token *next = parser->stream.next;
    return parser->scope->kind == SCOPE_BLOCK && next->flags & TOKEN_FLAG_LINE_START &&
           (is_type(class_of(parser, next)) || stream_peek(parser, 1)->kind == TOKEN_DOT);
}

/* A dependent or undeclared name is taken for a type or a template where nothing else could parse. Sema then finds
 * it, or says that it is unknown. */
static NameClass guess_class(Parser *parser, const Token *token, bool is_qualified)
{
    const Token *next = parser->stream.next;
    if (next->kind == TOKEN_NAME) {
        bool declares = is_qualified ? !(next->flags & TOKEN_FLAG_LINE_START) : accepts(parser, TOKEN_STRUCT);
        return declares && is_name(parser, next) && !statement_follows(parser) ? NAME_TYPE : NAME_VALUE;
    }
    if (next->kind == TOKEN_RIGHT_PAREN && parser->previous.kind == TOKEN_LEFT_PAREN &&
        automaton_opened_operand(parser->automaton)) {
        const Token *operand = stream_peek(parser, 1);
        bool is_operand = operand->kind == TOKEN_NUMBER || is_name(parser, operand);
        return is_operand && !(operand->flags & TOKEN_FLAG_LINE_START) ? NAME_TYPE : NAME_VALUE;
    }
    if (next->kind != TOKEN_LESS)
        return NAME_VALUE;
    if (type_argument_follows(parser))
        return template_call_follows(parser) ? NAME_VALUE_TEMPLATE : NAME_TYPE_TEMPLATE;
    return is_qualified && !parser->qualifier && is_member_template(parser, token->name) ? NAME_VALUE_TEMPLATE
                                                                                         : NAME_VALUE;
}

static NameClass name_class_here(Parser *parser, const Token *token, bool is_template)
{
    uint8_t previous = parser->previous.kind;
    if (parser->stream.next->kind == TOKEN_COLON_COLON)
        return NAME_TYPE;
    if (previous == TOKEN_DOT)
        return is_template || is_member_template(parser, token->name) ? NAME_VALUE_TEMPLATE : NAME_VALUE;
    if (parser->names_are_plain)
        return NAME_VALUE;
    bool is_qualified = previous == TOKEN_SCOPE || previous == TOKEN_GLOBAL;
    NameClass name_class = is_qualified ? scope_look_up_in(parser, parser->qualifier, token->name, false).name_class
                                        : scope_look_up(parser, token->name, false).name_class;
    if (name_class != NAME_VALUE)
        return name_class;
    if (is_template)
        return template_call_follows(parser) ? NAME_VALUE_TEMPLATE : NAME_TYPE_TEMPLATE;
    return guess_class(parser, token, is_qualified);
}

/* After a field's colon, a name is its width if it is a template's parameter or if arithmetic follows. */
static bool starts_bit_width(Parser *parser, const Token *token)
{
    uint8_t next = parser->stream.next->kind;
    bool computes = next == TOKEN_PLUS || next == TOKEN_MINUS || next == TOKEN_STAR || next == TOKEN_SLASH ||
                    next == TOKEN_PERCENT || next == TOKEN_SHIFT_LEFT || next == TOKEN_SHIFT_RIGHT ||
                    next == TOKEN_QUESTION || (next == TOKEN_LESS && class_of(parser, token) != NAME_VALUE);
    return parser->scope->kind == SCOPE_STRUCT && (computes || scope_has_template_parameter(parser, token->name));
}

static void classify_name(Parser *parser, Token *token, bool is_template)
{
    if (parser->previous.kind == TOKEN_COLON && parser->stream.next->kind != TOKEN_COLON_COLON &&
        accepts(parser, TOKEN_SEMANTIC) && !starts_bit_width(parser, token)) {
        token->kind = TOKEN_SEMANTIC;
        parser->names_are_plain = parser->stream.next->kind == TOKEN_LEFT_PAREN;
        return;
    }
    if (parser->previous.kind == TOKEN_ASSIGN && parser->stream.next->kind == TOKEN_NAME &&
        token_is_word(token, "compile") && accepts(parser, TOKEN_EFFECT_VALUE)) {
        effects_skip_compile(parser, token);
        token->kind = TOKEN_EFFECT_VALUE;
        return;
    }
    NameClass name_class = name_class_here(parser, token, is_template);
    token->kind = is_type(name_class) ? TOKEN_TYPE_NAME : TOKEN_NAME;
    parser->angle_follows = name_class == NAME_TYPE_TEMPLATE || name_class == NAME_VALUE_TEMPLATE;
}

/* ---- Keywords ---- */

/* `sample float x` and `sample in x` have a modifier; `float sample;` and, with a struct of that name, `payload p`
 * have none. */
static bool is_modifier_here(Parser *parser, const Token *token)
{
    const Token *next = parser->stream.next;
    if (next->kind != TOKEN_NAME || !accepts(parser, TOKEN_MODIFIER))
        return false;
    if (!is_name(parser, next) || !is_type(class_of(parser, token)))
        return true;
    uint8_t third = stream_peek(parser, 1)->kind;
    return third == TOKEN_NAME || third == TOKEN_LESS || third == TOKEN_COLON_COLON;
}

static void classify_unsigned(Parser *parser, Token *token)
{
    const Token *next = parser->stream.next;
    const Keyword *keyword = token_keyword(parser, next);
    NameClass name_class = class_of(parser, next);
    if (name_class == NAME_TYPE_TEMPLATE || (keyword && keyword->kind == TOKEN_MODIFIER) ||
        !accepts(parser, TOKEN_UNSIGNED_TYPE)) {
        token->kind = TOKEN_MODIFIER;
        return;
    }
    token->kind = TOKEN_UNSIGNED_TYPE;
    token->name = name_class == NAME_TYPE ? stream_take(parser).name : context_name(parser->context, "int");
}

/* Makes one name of `operator` and its symbol. A conversion function keeps TOKEN_OPERATOR. */
static void classify_operator(Parser *parser, Token *token)
{
    uint8_t kind = parser->stream.next->kind;
    if (kind == TOKEN_NAME || kind == TOKEN_END || kind == TOKEN_BODY_START || kind == TOKEN_LEFT_BRACE ||
        kind == TOKEN_RIGHT_BRACE || kind == TOKEN_SEMICOLON)
        return;
    Token symbol = stream_take(parser);
    const char *closer = "";
    if (kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET) {
        if (parser->stream.next->kind != (kind == TOKEN_LEFT_PAREN ? TOKEN_RIGHT_PAREN : TOKEN_RIGHT_BRACKET))
            return;
        closer = kind == TOKEN_LEFT_PAREN ? ")" : "]";
        stream_take(parser);
    }
    Context *context = parser->context;
    token->kind = TOKEN_NAME;
    token->name =
        context_name(context, text_format(&context->arena, "operator%.*s%s", symbol.length, symbol.text, closer));
    parser->angle_follows = true;
}

static void classify_template(Parser *parser, Token *token)
{
    uint8_t previous = parser->previous.kind;
    if ((previous == TOKEN_DOT || previous == TOKEN_SCOPE) && is_name(parser, parser->stream.next)) {
        *token = stream_take(parser);
        classify_name(parser, token, parser->stream.next->kind == TOKEN_LESS);
    } else {
        parser->angle_follows = true;
    }
}

static bool classify_keyword(Parser *parser, Token *token, const Keyword *keyword)
{
    Token written = *token;
    bool is_available = parser->context->options->hlsl_version >= keyword->since;
    token->kind = is_available ? keyword->kind : TOKEN_RESERVED;
    token->number = keyword->value;
    switch (token->kind) {
    case TOKEN_CONTEXTUAL:
        token->kind = TOKEN_MODIFIER;
        if (!is_modifier_here(parser, &written)) {
            *token = written;
            classify_name(parser, token, false);
        }
        break;
    case TOKEN_MODIFIER:
        if (parser->stream.next->kind != TOKEN_NAME && keyword->value != MODIFIER_CONST &&
            accepts(parser, TOKEN_MODIFIER) && !accepts(parser, TOKEN_STRUCT)) {
            diag_error(parser->context, token->location, "'%s' is a keyword, and cannot be used as a name",
                       keyword->text);
            diag_range(parser->context, token->location, token->location);
            *token = written;
        }
        break;
    case TOKEN_UNSIGNED:
        classify_unsigned(parser, token);
        break;
    case TOKEN_CLASS:
        token->kind =
            parser->scope->kind == SCOPE_TEMPLATE && !parser->scope->has_parameters ? TOKEN_TYPENAME : TOKEN_STRUCT;
        break;
    case TOKEN_OPERATOR:
        classify_operator(parser, token);
        break;
    case TOKEN_TEMPLATE:
        classify_template(parser, token);
        break;
    case TOKEN_SAMPLER_STATE:
        if (accepts(parser, TOKEN_EFFECT_VALUE)) {
            effects_skip_sampler_state(parser, token);
            token->kind = TOKEN_EFFECT_VALUE;
        }
        break;
    case TOKEN_TECHNIQUE:
        if (!accepts(parser, TOKEN_NAMESPACE) || !accepts(parser, TOKEN_BUFFER))
            break;
        effects_skip_technique(parser, token);
        return false;
    default:
        break;
    }
    return true;
}

/* After `struct S {...}`, a new line that starts a declaration would otherwise be read as a declarator. */
static bool starts_new_declaration(Parser *parser, const Token *token)
{
    const Token *next = parser->stream.next;
    return token->flags & TOKEN_FLAG_LINE_START && !token_is_word(token, "const") &&
           (next->kind == TOKEN_NAME || (next->kind == TOKEN_LESS && is_type(class_of(parser, token))));
}

/* Whether the name stands before a whole declaration, as a macro that was never defined would. */
static bool is_stray_word(Parser *parser, const Token *token)
{
    if (is_type(class_of(parser, token)) || !accepts(parser, TOKEN_STRUCT) || statement_follows(parser))
        return false;
    const Keyword *keyword = token_keyword(parser, parser->stream.next);
    if (keyword)
        return keyword->kind == TOKEN_STRUCT || keyword->kind == TOKEN_BUFFER;
    NameClass next = class_of(parser, parser->stream.next);
    return is_type(next) && (stream_peek(parser, 1)->kind == TOKEN_NAME ||
                             (next == NAME_TYPE_TEMPLATE && stream_peek(parser, 1)->kind == TOKEN_LESS));
}

/* ---- Punctuation ---- */

/* In a function, `int i = 0, i < n` is more likely a slip than an annotation. */
static bool annotation_follows(Parser *parser)
{
    return parser->scope->kind != SCOPE_BLOCK || parser->stream.next->kind == TOKEN_GREATER ||
           stream_peek(parser, 1)->kind == TOKEN_NAME;
}

static void classify_less(Parser *parser, Token *token, bool angle_follows)
{
    if (angle_follows) {
        token->kind = TOKEN_OPEN_ANGLE;
        parser->open_angles++;
    } else if (accepts(parser, TOKEN_EFFECT_ANNOTATION) && annotation_follows(parser)) {
        effects_skip_annotation(parser, token);
        token->kind = TOKEN_EFFECT_ANNOTATION;
    }
}

/* The first `>` of `>>`, `>=` or `>>=` may close template arguments. */
static void classify_greater(Parser *parser, Token *token)
{
    if (!parser->open_angles || token->text[0] != '>' || !accepts(parser, TOKEN_CLOSE_ANGLE))
        return;
    parser->open_angles--;
    if (token->length > 1) {
        uint8_t single = token->text[1] == '>' ? TOKEN_GREATER : TOKEN_ASSIGN;
        uint8_t kind = token->length == 3 ? TOKEN_GREATER_EQUAL : single;
        Token rest = {kind, 0, (uint16_t)(token->length - 1), token->location + 1, {.text = token->text + 1}};
        stream_return(parser, &rest, 1);
    }
    token->kind = TOKEN_CLOSE_ANGLE;
    token->length = 1;
}

/* Sets the body aside, up to its closing brace or the end of the source. */
static void defer_body(Parser *parser, Token *token)
{
    Arena *arena = &parser->context->arena;
    DeferredBody *body = ARENA_NEW(arena, DeferredBody);
    ARRAY_PUSH(arena, &parser->deferred, (Token){TOKEN_BODY_START, 0, 1, token->location, {.pointer = body}});
    ARRAY_PUSH(arena, &parser->deferred, *token);
    for (uint32_t depth = 1; depth && parser->stream.next->kind != TOKEN_END;) {
        Token inside = stream_take(parser);
        depth += (uint32_t)(inside.kind == TOKEN_LEFT_BRACE) - (inside.kind == TOKEN_RIGHT_BRACE);
        ARRAY_PUSH(arena, &parser->deferred, inside);
    }
    *token = (Token){TOKEN_DEFERRED_BODY, 0, 1, ARRAY_LAST(&parser->deferred).location, {.pointer = body}};
}

static void classify_brace(Parser *parser, Token *token)
{
    if (parser->scope->kind == SCOPE_PARAMETERS) {
        if (parser->scope->is_in_struct && accepts(parser, TOKEN_DEFERRED_BODY))
            defer_body(parser, token);
    } else if (accepts(parser, TOKEN_STATE_BLOCK)) {
        effects_skip_state_block(parser, token);
        token->kind = TOKEN_STATE_BLOCK;
    }
}

static void join_strings(Parser *parser, Token *token)
{
    Context *context = parser->context;
    Text text = {0};
    literal_append_string(context, token, &text);
    while (parser->stream.next->kind == TOKEN_STRING) {
        Token more = stream_take(parser);
        literal_append_string(context, &more, &text);
    }
    token->name = names_intern(&context->arena, &context->names, text.items, text.count);
}

bool classify(Parser *parser, Token *token)
{
    bool angle_follows = parser->angle_follows, after_definition = parser->after_definition;
    parser->angle_follows = parser->after_definition = false;
    switch (token->kind) {
    case TOKEN_NAME: {
        if (after_definition && starts_new_declaration(parser, token) && accepts(parser, TOKEN_SEMICOLON))
            recovery_insert_semicolon(parser);
        const Keyword *keyword = token_keyword(parser, token);
        if (keyword)
            return classify_keyword(parser, token, keyword);
        if (parser->stream.next->kind == TOKEN_NAME && is_stray_word(parser, token)) {
            diag_error(parser->context, token->location, "unknown type name or modifier '%s'", token->name->text);
            diag_range(parser->context, token->location, token->location);
            return false;
        }
        classify_name(parser, token, false);
        break;
    }
    case TOKEN_COLON_COLON:
        token->kind = accepts(parser, TOKEN_SCOPE) ? TOKEN_SCOPE : TOKEN_GLOBAL;
        break;
    case TOKEN_LESS:
        classify_less(parser, token, angle_follows);
        break;
    case TOKEN_GREATER:
    case TOKEN_GREATER_EQUAL:
    case TOKEN_SHIFT_RIGHT:
    case TOKEN_COMPOUND_ASSIGN:
        classify_greater(parser, token);
        break;
    case TOKEN_LEFT_BRACE:
        classify_brace(parser, token);
        break;
    case TOKEN_RIGHT_PAREN:
        parser->names_are_plain = false;
        break;
    case TOKEN_STRING:
        join_strings(parser, token);
        break;
    default:
        break;
    }
    return true;
}
