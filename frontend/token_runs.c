/* The short cut for runs of plain tokens.
 *
 * Finding where one token ends takes a long chain of dependent steps. So the starts of all in a window of text are
 * found together, and the processor can then work on several tokens at once. */
#include "frontend/plain_tokens.h"

enum { WINDOW_SIZE = 64 };

/* A bit for each byte. */
typedef struct Masks {
    uint64_t words, spaces, breaks;
} Masks;

/* The last byte never counts as space, so there is always a start. */
typedef struct Window {
    const char *text;
    Location location;
    uint64_t starts; /* of what is not yet read: words, and other single bytes */
    uint64_t outside_words, spaces, line_starts;
    NameCache names;
} Window;

ALWAYS_INLINE void open_window(Window *window, Masks masks, bool starts_line)
{
    uint64_t spaces = window->spaces = masks.spaces & UINT64_MAX >> 1;
    window->starts = ~(spaces | (masks.words & masks.words << 1));
    window->outside_words = ~masks.words;
    /* A line break carries through the spaces after it. */
    window->line_starts = (spaces + (masks.breaks & spaces) + starts_line) & ~spaces;
}

ALWAYS_INLINE uint8_t line_flag(const Window *window, size_t offset)
{
    return window->line_starts >> offset & 1 ? TOKEN_FLAG_LINE_START : 0;
}

/* Reads known names, single punctuation and plain numbers. Leaves any other token, and the window's last, which may go
 * on beyond it. */
ALWAYS_INLINE Token *read_window(Window *window, Token *token, const Token *limit)
{
    const char *text = window->text;
    uint64_t starts = window->starts;
    for (uint64_t later; (later = starts & (starts - 1)) && token != limit; starts = later, token++) {
        size_t offset = mask_lowest(starts);
        const char *cursor = text + offset;
        const Character *first = character_at(cursor);
        token->flags = line_flag(window, offset);
        token->location = window->location + (Location)offset;
        if (first->traits & STARTS_NAME) {
            size_t size = mask_lowest(window->outside_words >> offset);
            Bytes bytes = bytes_first(bytes_load(cursor), size);
            const RecentName *recent = name_cache_slot(window->names, bytes);
            token->kind = TOKEN_NAME;
            token->length = (uint16_t)size;
            if (!recent_name_matches(recent, bytes) || (token->name = recent->name)->macro)
                break;
            continue;
        }
        token->text = cursor;
        token->kind = first->kind;
        token->length = 1;
        if (stands_alone(first, cursor))
            continue;
        size_t size = first->traits & STARTS_NUMBER ? number_size(cursor) : 0;
        if (!size || offset + size >= WINDOW_SIZE || !(later &= UINT64_MAX << (offset + size)))
            break;
        token->kind = TOKEN_NUMBER;
        token->length = (uint16_t)size;
    }
    window->starts = starts;
    return token;
}

/* Goes from window to window. Given one with no starts, it first opens it, and takes from bit 0 of its `line_starts`
 * whether its text starts a line. */
ALWAYS_INLINE Token *read_windows(Window *window, Token *token, const Token *limit, Masks classify(const char *text))
{
    for (size_t offset = 0;;) {
        if (!window->starts)
            open_window(window, classify(window->text), window->line_starts >> offset & 1);
        token = read_window(window, token, limit);
        offset = mask_lowest(window->starts);
        if (window->starts & (window->starts - 1) || !offset || token == limit)
            return token;
        window->text += offset;
        window->location += (Location)offset;
        window->starts = 0;
    }
}

static inline Masks classify_narrow(const char *text)
{
    Masks masks = {0};
#pragma GCC unroll 4
    for (unsigned i = 0; i < WINDOW_SIZE; i += sizeof(Bytes)) {
        Bytes bytes = bytes_load(text + i);
        masks.words |= (uint64_t)bytes_mask(ARE_IN_NAME(bytes)) << i;
        masks.spaces |= (uint64_t)bytes_mask(ARE_SPACE(bytes)) << i;
        masks.breaks |= (uint64_t)bytes_line_breaks(bytes) << i;
    }
    return masks;
}

/* Apart from its caller, the loop has registers enough. */
__attribute__((noinline)) static Token *read_narrow(Window *window, Token *token, const Token *limit)
{
    return read_windows(window, token, limit, classify_narrow);
}

#ifdef WIDE_BYTES_TARGET
WIDE_BYTES_TARGET static inline Masks classify_wide(const char *text)
{
    Masks masks = {0};
#pragma GCC unroll 2
    for (unsigned i = 0; i < WINDOW_SIZE; i += sizeof(WideBytes)) {
        WideBytes bytes = wide_bytes_load(text + i);
        masks.words |= (uint64_t)wide_bytes_mask(ARE_IN_NAME(bytes)) << i;
        masks.spaces |= (uint64_t)wide_bytes_mask(ARE_SPACE(bytes)) << i;
        masks.breaks |= (uint64_t)wide_bytes_mask((bytes == '\n') + (bytes == '\r')) << i;
    }
    return masks;
}

WIDE_BYTES_TARGET __attribute__((noinline)) static Token *read_wide(Window *window, Token *token, const Token *limit)
{
    return read_windows(window, token, limit, classify_wide);
}
#else
#define read_wide read_narrow
#endif

/* ---- What the windows leave ---- */

/* Returns the line break, or NULL for a comment with a backslash or a zero byte. */
static const char *line_comment_end(const char *cursor)
{
    for (;; cursor += sizeof(Bytes)) {
        Bytes bytes = bytes_load(cursor);
        unsigned breaks = bytes_line_breaks(bytes);
        unsigned stops = breaks | bytes_mask((bytes == '\\') | (bytes == 0));
        if (stops)
            return breaks & stops & -stops ? cursor + mask_zeros(stops) : NULL;
    }
}

/* Reads the token or the comment at the lexer's cursor. Returns NULL, having read nothing, if it is not plain. */
static Token *read_uncommon(Lexer *lexer, Token *token)
{
    const char *cursor = lexer->cursor, *end = NULL;
    uint8_t traits = character_at(cursor)->traits, flags = lexer->next_flags;
    size_t size = 0;
    *token = (Token){TOKEN_NUMBER, flags, .location = lexer->start + (Location)(cursor - lexer->text), .text = cursor};
    if (traits & STARTS_NUMBER) {
        size = number_size(cursor);
    } else if (traits & STARTS_NAME && (token->name = lexer_read_name(lexer, cursor))) {
        if (name_may_be_macro(token->name))
            return NULL;
        token->kind = TOKEN_NAME;
        size = token->name->length;
    } else if (traits & IS_HASH) {
        return NULL;
    } else if (cursor[0] == '/' && cursor[1] == '/' && (end = line_comment_end(cursor))) {
        lexer->cursor = end;
        return token;
    }
    if (size) {
        token->length = (uint16_t)size;
        lexer->cursor = cursor + size;
        lexer->next_flags = 0;
        return token + 1;
    }
    lexer_next(lexer, token);
    if (token_is_plain(token))
        return token + 1;
    lexer->cursor = cursor;
    lexer->next_flags = flags;
    return NULL;
}

/* Whether what stands at the cursor may be the rest of the name that was just read. */
static bool continues_name(const Lexer *lexer, const Token *name)
{
    return name->kind == TOKEN_NAME && character_at(lexer->cursor)->traits & IN_RARE_NAME &&
           name->location + name->length == lexer->start + (Location)(lexer->cursor - lexer->text);
}

/* Goes on at the lexer's cursor, in the same window if it can. */
static void catch_up(Window *window, const Lexer *lexer)
{
    size_t offset = (size_t)(lexer->cursor - window->text);
    window->names = lexer->names->recent;
    if (window->starts && offset < WINDOW_SIZE - 1)
        window->starts = (window->starts | (~window->spaces & 1ull << offset)) & UINT64_MAX << offset;
    else
        window->starts = 0;
    if (window->starts)
        return;
    window->text = lexer->cursor;
    window->location = lexer->start + (Location)(lexer->cursor - lexer->text);
    window->line_starts = !!(lexer->next_flags & TOKEN_FLAG_LINE_START);
}

Token *lexer_read_plain(Lexer *lexer, Token *token, const Token *limit)
{
    Window window = {.text = lexer->cursor};
    for (;;) {
        const Token *first = token;
        catch_up(&window, lexer);
        token = lexer->reads_wide ? read_wide(&window, token, limit) : read_narrow(&window, token, limit);
        size_t offset = mask_lowest(window.starts);
        lexer->cursor = window.text + offset;
        lexer->next_flags = line_flag(&window, offset);
        if (token > first && continues_name(lexer, token - 1)) {
            lexer->cursor -= (--token)->length;
            lexer->next_flags = token->flags;
            window.starts = 0;
        }
        Token *after = token == limit ? NULL : read_uncommon(lexer, token);
        if (!after)
            return token;
        token = after;
    }
}
