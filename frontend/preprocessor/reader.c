/* The stack of open files. Each is lexed as it is read, or replayed from the tokens in a shared cache. */
#include "frontend/preprocessor/preprocessor.h"
#include "support/source_cache.h"

#include <string.h>

/* A whole file's tokens. Locations are offsets, and names belong to the file's own table. */
typedef struct LexedFile {
    Tokens tokens;
    NameTable names;
} LexedFile;

static const void *lex_whole_file(Arena *arena, const char *text, uint32_t size)
{
    LexedFile *lexed = ARENA_NEW(arena, LexedFile);
    Lexer lexer = lexer_open(arena, &lexed->names, text, size, 0);
    Token token;
    ARRAY_RESERVE(arena, &lexed->tokens, size / 6);
    do {
        /* The end of a directive's line is kept, as a TOKEN_END_OF_LINE. */
        lexer_next(&lexer, &token);
        if (token.kind == TOKEN_HASH && token.flags & TOKEN_FLAG_LINE_START) {
            lexer.in_directive = true;
        } else if (token.kind == TOKEN_END && lexer.in_directive) {
            token.kind = TOKEN_END_OF_LINE;
            lexer.in_directive = false;
        }
        ARRAY_PUSH(arena, &lexed->tokens, token);
    } while (token.kind != TOKEN_END);
    return lexed;
}

static const Token *cached_tokens(Context *context, LoadedFile *file)
{
    const LexedFile *lexed = source_cache_digest(context->sources->access.cache, file->cached, lex_whole_file);
    if (!lexed)
        return NULL;
    if (!file->names)
        file->names = ARENA_ARRAY(&context->arena, Name *, lexed->names.by_id.count + 1);
    return lexed->tokens.items;
}

/* Only a large program earns back the time of asking the processor. */
static bool wide_reading_pays(Preprocessor *preprocessor)
{
    if (!preprocessor->asked_processor && source_is_large(preprocessor->context)) {
        preprocessor->asked_processor = true;
        preprocessor->reads_wide = wide_bytes_work();
    }
    return preprocessor->reads_wide;
}

void preprocessor_enter_file(Preprocessor *preprocessor, LoadedFile *file, Location included_at)
{
    Context *context = preprocessor->context;
    FileReader *reader = ARENA_NEW(&context->arena, FileReader);
    reader->includer = preprocessor->reader;
    reader->inclusion = source_enter(context, file, included_at);
    reader->lexer =
        lexer_open(&context->arena, &context->names, file->file.text, file->file.size, reader->inclusion->start);
    reader->lexer.reads_wide = !file->cached && wide_reading_pays(preprocessor);
    reader->cached = file->cached ? cached_tokens(context, file) : NULL;
    reader->outer_conditions = preprocessor->conditions.count;
    preprocessor->reader = reader;
}

static void leave_file(Preprocessor *preprocessor)
{
    FileReader *reader = preprocessor->reader;
    for (; preprocessor->conditions.count > reader->outer_conditions; preprocessor->conditions.count--)
        diag_error(preprocessor->context, ARRAY_LAST(&preprocessor->conditions).location,
                   "unterminated conditional directive");
    if (reader->guard_state == GUARD_CLOSED)
        reader->inclusion->file->guard = reader->guard;
    if (reader->includer)
        preprocessor->reader = reader->includer;
}

/* Writes each -D as a #define. A line break ends the value, and an empty comment keeps a final backslash harmless. */
static void define_from_options(Preprocessor *preprocessor)
{
    Context *context = preprocessor->context;
    Text text = {0};
    FOR_ARRAY (i, &context->options->defines) {
        const char *definition = context->options->defines.items[i];
        size_t name_length = strcspn(definition, "=\r\n");
        const char *value = definition[name_length] == '=' ? definition + name_length + 1 : "1";
        text_put(&context->arena, &text, "#define ");
        text_append(&context->arena, &text, definition, name_length);
        text_put(&context->arena, &text, " ");
        text_append(&context->arena, &text, value, strcspn(value, "\r\n"));
        text_put(&context->arena, &text, strchr(definition, '\\') ? " /**/\n" : "\n");
    }
    if (!text.count)
        return;
    Token token;
    preprocessor_enter_file(preprocessor, source_built_in(context, "<command line>", text.items, text.count), 0);
    do
        preprocessor_read_files(preprocessor, &token);
    while (token.kind != TOKEN_END);
    preprocessor->reader = NULL;
}

void preprocessor_init(Preprocessor *preprocessor, Context *context)
{
    *preprocessor = (Preprocessor){.context = context};
    context_name(context, "main"); /* so that the table is not empty */
    define_from_options(preprocessor);
    preprocessor_enter_file(preprocessor, context->sources->files.items[0], 0);
}

static void replay(Context *context, FileReader *reader, Token *token)
{
    reader->cached += reader->cached->kind == TOKEN_END_OF_LINE && !reader->lexer.in_directive;
    *token = *reader->cached;
    token->location += reader->lexer.start;
    if (token->kind == TOKEN_END || token->kind == TOKEN_END_OF_LINE) {
        token->kind = TOKEN_END;
        return;
    }
    reader->cached++;
    if (token->kind == TOKEN_NAME) {
        Name **name = &reader->inclusion->file->names[token->name->id];
        if (!*name)
            *name = names_intern(&context->arena, &context->names, token->name->text, token->name->length);
        token->name = *name;
    }
}

void preprocessor_lex(Preprocessor *preprocessor, Token *token)
{
    FileReader *reader = preprocessor->reader;
    if (reader->cached)
        replay(preprocessor->context, reader, token);
    else
        lexer_next_padded(&reader->lexer, token);
    if (token->kind == TOKEN_OPEN_COMMENT)
        diag_fatal(preprocessor->context, token->location, "unterminated /* comment");
    if (token->kind == TOKEN_TOO_LONG)
        diag_fatal(preprocessor->context, token->location, "a token is longer than %d bytes", LONGEST_TOKEN);
}

uint8_t preprocessor_peek_in_file(Preprocessor *preprocessor)
{
    if (!preprocessor->reader->cached && *preprocessor->reader->lexer.cursor == '(')
        return TOKEN_LEFT_PAREN;
    FileReader saved = *preprocessor->reader;
    Token token;
    preprocessor_lex(preprocessor, &token);
    *preprocessor->reader = saved;
    return token.kind;
}

void preprocessor_read_files(Preprocessor *preprocessor, Token *token)
{
    for (;;) {
        FileReader *reader = preprocessor->reader;
        preprocessor_lex(preprocessor, token);
        if (reader->lexer.in_directive)
            return;
        if (token->kind == TOKEN_HASH && token->flags & TOKEN_FLAG_LINE_START) {
            preprocessor_directive(preprocessor);
        } else if (token->kind != TOKEN_END) {
            if (reader->guard_state != GUARD_OPEN)
                reader->guard_state = GUARD_NONE;
            return;
        } else if (preprocessor->collecting_arguments) {
            return;
        } else {
            leave_file(preprocessor);
            if (!reader->includer)
                return;
        }
    }
}

static Token *replay_plain(Preprocessor *preprocessor, Token *token, const Token *limit)
{
    FileReader *reader = preprocessor->reader;
    for (; token < limit; token++) {
        const Token *place = reader->cached;
        replay(preprocessor->context, reader, token);
        if (!token_is_plain(token)) {
            reader->cached = place;
            break;
        }
    }
    return token;
}

Token *preprocessor_read(Preprocessor *preprocessor, Token *token, const Token *limit)
{
    if (preprocessor->at_unusual_token || !preprocessor_is_in_file(preprocessor) ||
        (preprocessor->reader->guard_state != GUARD_OPEN && preprocessor->reader->guard_state != GUARD_NONE)) {
        preprocessor->at_unusual_token = false;
        preprocessor_next(preprocessor, token);
        token->flags |= preprocessor->packing;
        return preprocessor_read_expanded(preprocessor, token + 1, limit);
    }
    FileReader *reader = preprocessor->reader;
    Token *end =
        reader->cached ? replay_plain(preprocessor, token, limit) : lexer_read_plain(&reader->lexer, token, limit);
    for (Token *each = preprocessor->packing ? token : end; each < end; each++)
        each->flags |= preprocessor->packing;
    preprocessor->at_unusual_token = end < limit;
    return end > token ? end : preprocessor_read(preprocessor, token, limit);
}

Location preprocessor_skip_line(Preprocessor *preprocessor)
{
    FileReader *reader = preprocessor->reader;
    Lexer *lexer = &reader->lexer;
    if (!reader->cached) {
        if (!preprocessor_is_at_line_break(preprocessor))
            lexer->cursor = lexer_line_end(lexer->cursor, lexer->end);
        return lexer->start + (Location)(lexer->cursor - lexer->text);
    }
    while (reader->cached->kind != TOKEN_END_OF_LINE)
        reader->cached++;
    return lexer->start + reader->cached->location;
}

void preprocessor_skip_to_directive(Preprocessor *preprocessor)
{
    FileReader *reader = preprocessor->reader;
    const Token *token = reader->cached;
    if (!token) {
        lexer_skip_to_directive(&reader->lexer);
        return;
    }
    while (token->kind != TOKEN_END && !(token->kind == TOKEN_HASH && token->flags & TOKEN_FLAG_LINE_START))
        token++;
    reader->cached = token;
    reader->lexer.in_directive = false;
}
