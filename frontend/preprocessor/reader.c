/* The stack of open files. Each is lexed as it is read. */
#include "frontend/preprocessor/journal.h"

#include <string.h>

static void enter_file(Preprocessor *preprocessor, LoadedFile *file, Location included_at)
{
    Context *context = preprocessor->context;
    FileReader *reader = ARENA_NEW(&context->arena, FileReader);
    reader->includer = preprocessor->reader;
    reader->inclusion = source_enter(context, file, reader->includer ? reader->includer->inclusion : NULL, included_at);
    reader->recording = reader->includer ? reader->includer->recording : NULL;
    reader->lexer =
        lexer_open(&context->arena, &context->names, file->file.text, file->file.size, reader->inclusion->start);
    reader->outer_conditions = preprocessor->conditions.count;
    preprocessor->reader = reader;
}

void preprocessor_enter_pending(Preprocessor *preprocessor)
{
    enter_file(preprocessor, preprocessor->pending.file, preprocessor->pending.location);
    preprocessor->pending = (PendingInclude){0};
    const Inclusion *inclusion = preprocessor->reader->inclusion;
    const SourceFile *file = &inclusion->file->file;
    journal_note_step(preprocessor, (FileStep){STEP_ENTER, .entry = {file->path, file->text, file->size,
                                                                     inclusion->start, inclusion->included_at}});
}

void preprocessor_leave_file(Preprocessor *preprocessor)
{
    FileReader *reader = preprocessor->reader;
    for (; preprocessor->conditions.count > reader->outer_conditions; preprocessor->conditions.count--)
        diag_error(preprocessor->context, ARRAY_LAST(&preprocessor->conditions).location,
                   "unterminated conditional directive");
    if (reader->guard_state == GUARD_CLOSED)
        reader->inclusion->file->guard = reader->guard;
    journal_note_step(preprocessor,
                      (FileStep){STEP_LEAVE, .exit = {reader->guard_state == GUARD_CLOSED ? reader->guard : NULL,
                                                      reader->inclusion->markers}});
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
    enter_file(preprocessor, source_built_in(context, "<command line>", text.items, text.count), 0);
    do
        preprocessor_read_files(preprocessor, &token);
    while (token.kind != TOKEN_END);
    preprocessor->reader = NULL;
}

Preprocessor *preprocessor_create(Context *context)
{
    Preprocessor *preprocessor = ARENA_NEW(&context->arena, Preprocessor);
    preprocessor->context = context;
    define_from_options(preprocessor);
    enter_file(preprocessor, context->sources->files.items[0], 0);
    return preprocessor;
}

void preprocessor_lex(Preprocessor *preprocessor, Token *token)
{
    lexer_next(&preprocessor->reader->lexer, token);
    if (token->kind == TOKEN_OPEN_COMMENT) {
        diag_grave(preprocessor->context, token->location, "unterminated /* comment");
        lexer_next(&preprocessor->reader->lexer, token);
    }
    if (token->kind == TOKEN_TOO_LONG)
        diag_fatal(preprocessor->context, token->location, "a token is longer than %d bytes", LONGEST_TOKEN);
}

Token preprocessor_peek_in_file(Preprocessor *preprocessor)
{
    Lexer ahead = preprocessor->reader->lexer;
    Token token;
    lexer_next(&ahead, &token);
    return token;
}

void preprocessor_read_files(Preprocessor *preprocessor, Token *token)
{
    for (;;) {
        FileReader *reader = preprocessor->reader;
        preprocessor_lex(preprocessor, token);
        if (reader->lexer.in_directive)
            return;
        if (token_starts_directive(token)) {
            preprocessor_directive(preprocessor);
            if (preprocessor->pending.file)
                preprocessor_enter_pending(preprocessor);
        } else if (token->kind != TOKEN_END) {
            if (reader->guard_state != GUARD_OPEN)
                reader->guard_state = GUARD_NONE;
            return;
        } else if (preprocessor->collecting_arguments) {
            return;
        } else {
            preprocessor_leave_file(preprocessor);
            if (!reader->includer)
                return;
        }
    }
}

Location preprocessor_skip_line(Preprocessor *preprocessor)
{
    Lexer *lexer = &preprocessor->reader->lexer;
    lexer->cursor = lexer_line_end(lexer->cursor, lexer->end);
    return lexer->start + (Location)(lexer->cursor - lexer->text);
}
