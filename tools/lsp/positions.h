/* The protocol's lines and characters, and the bytes of UTF-8 text. Lines end in LF, CRLF or CR. */
#ifndef HLSLC_TOOLS_LSP_POSITIONS_H
#define HLSLC_TOOLS_LSP_POSITIONS_H

#include "support/array.h"

/* What a character of a position counts. */
typedef enum Encoding { ENCODING_UTF16, ENCODING_UTF8, ENCODING_UTF32, ENCODING_COUNT } Encoding;

typedef struct LineColumn {
    uint32_t line, character; /* from 0 */
} LineColumn;

/* A position past the end of its line, or of the text, stands for that end. A zero byte follows the text. */
uint32_t position_to_offset(const char *text, uint32_t size, LineColumn position, Encoding encoding);

uint32_t position_count_characters(const char *text, uint32_t size, Encoding encoding);

/* What finds the position of any offset without reading its line, which in generated code may be the whole file. */
typedef struct TextIndex {
    Words line_starts; /* these lists begin with a 0 */
    Words wide_ends;   /* of the characters that have more bytes than units */
    Words surplus;     /* how many more bytes than units lie before each of those offsets */
} TextIndex;

TextIndex position_index(Arena *arena, const char *text, uint32_t size, Encoding encoding);
LineColumn position_of_offset(const TextIndex *index, uint32_t offset);

#endif
