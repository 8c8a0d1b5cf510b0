/* Syntax errors. A missing `;`, `)`, `]` or operand is put in. Otherwise the parser gives up the innermost statement or
 * declaration, skips to its end, and leaves a node that names what it would have declared, so that sema stays quiet
 * about those names. */
#include "frontend/parser/fragments.h"
#include "frontend/parser/syntax.h"

static bool accepts(const Parser *parser, uint8_t kind)
{
    return automaton_accepts(parser->automaton, kind);
}

/* ---- Reporting ---- */

/* The first row whose token could come next names what is expected. */
static const struct {
    uint8_t kind;
    char description[32];
} expectations[] = {
    {TOKEN_IF, "a statement"},
    {TOKEN_BUFFER, "a declaration"},
    {TOKEN_SEMANTIC, "a semantic or a register"},
    {TOKEN_NUMBER, "an expression"},
    {TOKEN_STRUCT, "a type"},
    {TOKEN_NAME, "a name"},
    {TOKEN_DEFERRED_BODY, "a function body or ';'"},
    {TOKEN_SEMICOLON, "';'"},
    {TOKEN_RIGHT_PAREN, "')'"},
    {TOKEN_RIGHT_BRACKET, "']'"},
    {TOKEN_CLOSE_ANGLE, "'>'"},
    {TOKEN_RIGHT_BRACE, "'}'"},
    {TOKEN_LEFT_BRACE, "'{'"},
    {TOKEN_WHILE, "'while'"},
    {TOKEN_COLON, "':'"},
    {TOKEN_ASSIGN, "'='"},
    {TOKEN_LEFT_PAREN, "'('"},
    {TOKEN_SCOPE, "'::'"},
};

static const char *expectation(const Parser *parser, const Token *written)
{
    if (written->kind == TOKEN_END && accepts(parser, TOKEN_RIGHT_BRACE))
        return "'}'";
    for (size_t i = 0; i < COUNT(expectations); i++) {
        if (accepts(parser, expectations[i].kind))
            return expectations[i].description;
    }
    return "something else";
}

static Location after_previous(const Parser *parser)
{
    return parser->previous.location + parser->previous.length;
}

/* Returns false for an error that comes straight after another, and is taken for its consequence. */
static bool begin_error(Parser *parser)
{
    uint32_t earlier = parser->recovery.fed_at_error;
    parser->recovery.fed_at_error = parser->fed + 1;
    return parser->previous.kind != TOKEN_FAULT && earlier != parser->fed + 1;
}

static bool is_pointer_syntax(const Parser *parser, const Token *written)
{
    bool is_symbol = written->kind == TOKEN_STAR || written->kind == TOKEN_AMPERSAND;
    return written->kind == TOKEN_ARROW || (is_symbol && accepts(parser, TOKEN_MODIFIER));
}

static void report(Parser *parser, const Token *written)
{
    Context *context = parser->context;
    Location location = written->location;
    const Keyword *keyword = token_keyword(parser, written);
    if (written->kind == TOKEN_FAULT || written->kind == TOKEN_BODY_START ||
        (written->kind == TOKEN_END && parser->recovery.lacks_brace))
        return;
    if (written->kind == TOKEN_END)
        diag_error(context, parser->fed ? after_previous(parser) : location, "expected %s at the end of the file",
                   expectation(parser, written));
    else if (parser->token.kind == TOKEN_RESERVED && keyword->since)
        diag_error(context, location, "'%s' needs HLSL %u; it is a reserved keyword before", keyword->text,
                   keyword->since);
    else if (parser->token.kind == TOKEN_RESERVED)
        diag_error(context, location, "'%s' is a reserved keyword in HLSL", keyword->text);
    else if (written->kind == TOKEN_STRAY && (written->text[0] == '"' || written->text[0] == '\''))
        diag_error(context, location, "missing terminating %c character", written->text[0]);
    else if (written->kind == TOKEN_STRAY)
        diag_error(context, location, "stray '%.*s' in the program", written->length, written->text);
    else if (written->kind == TOKEN_ELLIPSIS)
        diag_error(context, location, "variadic functions and templates are unsupported in HLSL");
    else if (is_pointer_syntax(parser, written))
        diag_error(context, location, "pointers and references are unsupported in HLSL");
    else
        diag_error(context, location, "expected %s before '%.*s'", expectation(parser, written),
                   MINIMUM(written->length, 40), token_text(written));
    diag_range(context, location, location);
}

/* ---- Putting in a missing token ---- */

static void feed(Parser *parser, uint8_t kind, void *pointer)
{
    Token token = {kind, 0, 0, after_previous(parser), {.pointer = pointer}};
    automaton_feed(parser->automaton, &token);
    parser->previous = token;
}

static void insert(Parser *parser, uint8_t kind, char spelling)
{
    if (begin_error(parser))
        diag_error(parser->context, after_previous(parser), "expected '%c'", spelling);
    feed(parser, kind, NULL);
}

void recovery_insert_semicolon(Parser *parser)
{
    insert(parser, TOKEN_SEMICOLON, ';');
}

/* What follows an operand, or a member's name, that has not been typed yet. */
static bool ends_expression(Parser *parser, const Token *written)
{
    uint8_t kind = written->kind;
    return kind == TOKEN_SEMICOLON || kind == TOKEN_COMMA || kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET ||
           kind == TOKEN_RIGHT_BRACE || kind == TOKEN_END ||
           (written->flags & TOKEN_FLAG_LINE_START && token_keyword(parser, written));
}

static void insert_operand(Parser *parser, const Token *written)
{
    if (begin_error(parser))
        report(parser, written);
    feed(parser, TOKEN_FAULT, NULL);
}

static bool try_insertion(Parser *parser, const Token *written)
{
    uint8_t kind = written->kind;
    bool starts_line = written->flags & TOKEN_FLAG_LINE_START;
    if (parser->token.kind == TOKEN_RESERVED || kind == TOKEN_STRAY || accepts(parser, TOKEN_SKIPPED))
        return false;
    bool ends_statement = kind == TOKEN_SEMICOLON || (kind == TOKEN_LEFT_BRACE && !accepts(parser, TOKEN_NUMBER));
    if ((starts_line || kind == TOKEN_RIGHT_BRACE || kind == TOKEN_END) && kind != TOKEN_RIGHT_PAREN &&
        accepts(parser, TOKEN_SEMICOLON) && !accepts(parser, TOKEN_DEFERRED_BODY))
        recovery_insert_semicolon(parser);
    else if (ends_statement && parser->previous.kind != TOKEN_LEFT_PAREN && accepts(parser, TOKEN_RIGHT_PAREN))
        insert(parser, TOKEN_RIGHT_PAREN, ')');
    else if ((ends_statement || kind == TOKEN_RIGHT_PAREN) && accepts(parser, TOKEN_RIGHT_BRACKET))
        insert(parser, TOKEN_RIGHT_BRACKET, ']');
    else if (ends_expression(parser, written) && accepts(parser, TOKEN_FAULT) && !accepts(parser, TOKEN_SEMANTIC))
        insert_operand(parser, written);
    else
        return false;
    return true;
}

/* ---- Giving up a statement or a declaration ---- */

void recovery_lose_path(Parser *parser, AstPath *path)
{
    if (!path || path->next)
        return;
    AstDeclarator *declarator = syntax_declarator(parser, path, NULL);
    declarator->next = parser->recovery.lost_names;
    parser->recovery.lost_names = declarator;
}

void recovery_lose_declarators(Parser *parser, const AstDeclarator *declarators)
{
    FOR_LIST (const AstDeclarator, declarator, declarators)
        recovery_lose_path(parser, declarator->path);
}

void recovery_lose_type(Parser *parser, const AstType *type)
{
    if (!type->definition)
        return;
    recovery_lose_path(parser, type->definition->path);
    recovery_lose_declarators(parser, type->definition->declarators);
}

void recovery_lose_declaration(Parser *parser, const AstDecl *declaration)
{
    recovery_lose_type(parser, declaration->type);
    recovery_lose_declarators(parser, declaration->declarators);
}

void recovery_lose_function(Parser *parser, const AstDecl *function)
{
    parser->recovery.lost_names = NULL; /* its parameters */
    recovery_lose_declaration(parser, function);
    fragments_keep_types_of(parser, function->members);
    fragments_keep_type(parser, function->type);
    scope_close(parser);
}

typedef struct Skip {
    uint32_t lost_braces; /* opened before the error, by an initializer or an enum */
    uint32_t braces, parentheses;
    uint32_t header_semicolons; /* how many may still belong to the header of a `for` */
    uint8_t last_kind;
} Skip;

/* A name in skipped text seems to be declared if it follows another name and ends a declarator. */
static void note_skipped_name(Parser *parser, const Skip *skip, const Token *token)
{
    uint8_t next = parser->stream.next->kind;
    bool follows_type = skip->last_kind == TOKEN_NAME || skip->last_kind == TOKEN_TYPE_NAME ||
                        skip->last_kind == TOKEN_GREATER || skip->last_kind == TOKEN_STAR ||
                        skip->last_kind == TOKEN_AMPERSAND || skip->last_kind == TOKEN_COMMA;
    if (token->kind == TOKEN_NAME && !skip->braces && !skip->parentheses && next != TOKEN_NAME &&
        (follows_type || skip->lost_braces) && !token_keyword(parser, token) &&
        scope_look_up(parser, token->name, false).name_class == NAME_VALUE && (next != TOKEN_DOT))
        recovery_lose_path(parser, syntax_segment(parser, *token));
}

/* Returns whether the token ends the construct. */
static bool skip_token(Parser *parser, Skip *skip, FragmentScan *scan)
{
    Token token = stream_take(parser);
    fragments_scan(parser, scan, &token);
    note_skipped_name(parser, skip, &token);
    skip->last_kind = token.kind;
    if (token.kind == TOKEN_LEFT_PAREN) {
        skip->parentheses++;
    } else if (token.kind == TOKEN_RIGHT_PAREN) {
        skip->header_semicolons = skip->parentheses ? skip->header_semicolons : 0;
        skip->parentheses -= skip->parentheses > 0;
    } else if (token.kind == TOKEN_LEFT_BRACE) {
        skip->braces++;
    } else if (token.kind == TOKEN_RIGHT_BRACE && !skip->braces) {
        skip->lost_braces--;
    } else if (token.kind == TOKEN_RIGHT_BRACE) {
        uint8_t next = parser->stream.next->kind;
        return !--skip->braces && !skip->lost_braces && next != TOKEN_SEMICOLON && next != TOKEN_COMMA;
    } else if (token.kind == TOKEN_SEMICOLON && !skip->braces) {
        return !skip->header_semicolons--;
    }
    return false;
}

static void skip_construct(Parser *parser, Skip skip)
{
    for (FragmentScan scan = fragments_begin_scan(parser);;) {
        uint8_t kind = parser->stream.next->kind;
        if (kind == TOKEN_END || (kind == TOKEN_RIGHT_BRACE && !skip.braces && !skip.lost_braces))
            return;
        if (skip_token(parser, &skip, &scan)) {
            if (!token_is_word(parser->stream.next, "else"))
                return;
            skip = (Skip){0};
        }
    }
}

void recovery_run(Parser *parser, const Token *written)
{
    Recovery *recovery = &parser->recovery;
    bool is_repeat = recovery->fed_at_error == parser->fed + 1 && recovery->location == written->location;
    recovery->location = written->location;
    parser->names_are_plain = false;
    if (is_repeat && accepts(parser, TOKEN_SKIPPED) &&
        (written->kind == TOKEN_END || written->kind == TOKEN_RIGHT_BRACE)) {
        /* Skipping stops at these two: close the open block for the first, and drop the second. */
        if (written->kind == TOKEN_RIGHT_BRACE)
            return;
        if (accepts(parser, TOKEN_RIGHT_BRACE)) {
            stream_return(parser, written, 1);
            feed(parser, TOKEN_RIGHT_BRACE, NULL);
            return;
        }
    }
    stream_return(parser, written, 1);
    if (try_insertion(parser, written))
        return;
    if (begin_error(parser))
        report(parser, written);

    Skip skip = {.last_kind = parser->previous.kind};
    recovery->lost_names = NULL;
    recovery->fragments = NULL;
    recovery->in_for_header = false;
    /* A `do` is given up whole, since it would go on wanting its `while`. */
    for (int top; (top = automaton_top(parser->automaton)) == TOKEN_DO || !accepts(parser, TOKEN_SKIPPED);) {
        skip.lost_braces += top == TOKEN_LEFT_BRACE;
        automaton_pop(parser->automaton);
    }
    skip.header_semicolons = recovery->in_for_header ? 2 : 0;
    skip_construct(parser, skip);
    AstDecl *skipped = syntax_new_declaration(parser, AST_BAD_DECL, written->location);
    skipped->declarators = recovery->lost_names;
    skipped->fragments = recovery->fragments;
    feed(parser, TOKEN_SKIPPED, skipped);
}
