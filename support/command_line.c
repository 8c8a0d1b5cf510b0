#include "support/command_line.h"

#include "support/source_cache.h"
#include "support/text.h"

#include <errno.h>
#include <string.h>

static const char SPACES[] = " \t\r\n";

char *command_line_read_file(Arena *arena, const char *path, int *error)
{
    FileContents contents;
    *error = platform_read_file(arena, path, &contents);
    if (*error)
        return NULL;
    source_decode(arena, &contents);
    if (strlen(contents.data) == contents.size)
        return contents.data;
    *error = EILSEQ;
    return NULL;
}

/* Before a double quote, each pair of backslashes stands for one, and an odd one makes the quote literal. */
static const char *take_backslashes(Arena *arena, Text *argument, const char *text)
{
    size_t count = strspn(text, "\\");
    if (text[count] != '"') {
        text_append(arena, argument, text, count);
        return text + count;
    }
    text_append(arena, argument, text, count / 2);
    text_append(arena, argument, "\"", count % 2);
    return text + count + count % 2;
}

/* Returns the text after the argument, or NULL if a quote is left open. */
static const char *take_argument(Arena *arena, Text *argument, const char *text)
{
    char quote = 0;
    while (*text && (quote || !strchr(SPACES, *text))) {
        bool opens = *text == '"' || (*text == '\'' && (!argument->count || ARRAY_LAST(argument) == '='));
        if (*text == '\\' && quote != '\'') {
            text = take_backslashes(arena, argument, text);
        } else if (quote ? *text == quote : opens) {
            quote = (char)(quote ? 0 : *text);
            text++;
        } else {
            text_append(arena, argument, text++, 1);
        }
    }
    return quote ? NULL : text;
}

bool command_line_split(Arena *arena, const char *text, Strings *arguments)
{
    bool starts_line = true;
    while (*text) {
        if (strchr(SPACES, *text)) {
            starts_line |= *text == '\n' || *text == '\r';
            text++;
        } else if (starts_line && *text == '#') {
            text += strcspn(text, "\r\n");
        } else {
            Text argument = {0};
            text = take_argument(arena, &argument, text);
            if (!text)
                return false;
            ARRAY_PUSH(arena, arguments, argument.count ? argument.items : "");
            starts_line = false;
        }
    }
    return true;
}
