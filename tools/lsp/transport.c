#include "tools/lsp/transport.h"

#include "support/platform.h"
#include "support/text.h"
#include "tools/lsp/values.h"

#include <stdlib.h>
#include <string.h>

#define LENGTH_FIELD "content-length:"

enum { LARGEST_MESSAGE = 256 << 20, LONGEST_LINE = 256 };

/* In lower case and without its ending. Of a long line, the end is kept. Returns false at the end of the input. */
static bool read_line(char line[LONGEST_LINE])
{
    size_t length = 0;
    for (int c; (c = getchar()) != '\n';) {
        if (c == EOF)
            return false;
        if (length == LONGEST_LINE - 1) {
            length = LONGEST_LINE / 2;
            memmove(line, line + LONGEST_LINE - 1 - length, length);
        }
        if (c != '\r')
            line[length++] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c ? c : ' ');
    }
    line[length] = 0;
    return true;
}

/* The field may follow other text on its line, which is how reading finds the next message after a wrong length.
 * `size` is UINT32_MAX if there is no such field. */
static bool read_header(uint32_t *size)
{
    char line[LONGEST_LINE];
    *size = UINT32_MAX;
    for (bool has_fields = false; read_line(line);) {
        if (!*line && has_fields)
            return true;
        has_fields |= *line != 0;
        const char *field = strstr(line, LENGTH_FIELD), *value = field ? field + strlen(LENGTH_FIELD) : NULL;
        if (value && !text_read_number(value + strspn(value, " \t"), size))
            *size = UINT32_MAX;
    }
    return false;
}

json_t *transport_receive(void)
{
    for (uint32_t size; read_header(&size);) {
        char *body = size <= LARGEST_MESSAGE ? malloc((size_t)size + 1) : NULL;
        if (!body) {
            transport_refuse(NULL, ERROR_PARSE, "the header needs a Content-Length of at most 256 MiB");
            continue;
        }
        json_error_t error;
        bool is_whole = fread(body, 1, size, stdin) == size;
        json_t *message = is_whole ? json_loadb(body, size, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error) : NULL;
        free(body);
        if (message || !is_whole)
            return message;
        transport_refuse(NULL, ERROR_PARSE, error.text);
    }
    return NULL;
}

static void send(json_t *message)
{
    char header[sizeof "Content-Length: 18446744073709551615\r\n\r\n"];
    char *body = message ? json_dumps(message, JSON_COMPACT) : NULL;
    if (body) {
        int length = snprintf(header, sizeof header, "Content-Length: %lu\r\n\r\n", (unsigned long)strlen(body));
        platform_print(STREAM_OUTPUT, header, (size_t)length);
        platform_print(STREAM_OUTPUT, body, strlen(body));
    }
    free(body);
    json_decref(message);
}

void transport_answer(json_t *id, json_t *result)
{
    send(json_pack("{ss sO? so?}", "jsonrpc", "2.0", "id", id, "result", result));
}

void transport_refuse(json_t *id, ErrorCode code, const char *message)
{
    send(json_pack("{ss sO? s{si so}}", "jsonrpc", "2.0", "id", id, "error", "code", (int)code, "message",
                   value_of_text(message)));
}

void transport_notify(const char *method, json_t *params)
{
    send(json_pack("{ss ss so}", "jsonrpc", "2.0", "method", method, "params", params));
}

void transport_ask(const char *method, json_t *params)
{
    static int count;
    send(json_pack("{ss si ss so*}", "jsonrpc", "2.0", "id", ++count, "method", method, "params", params));
}
