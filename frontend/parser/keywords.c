#include "frontend/parser/parser.h"

enum { LAST_YEAR_THAT_RESERVES = 2021 };

const Keyword keywords[] = {
#define KEYWORD(word, token, year, value) {#word, TOKEN_##token, year, value},
#include "frontend/parser/keywords.def"
#undef KEYWORD
};

const size_t keyword_count = COUNT(keywords);

_Static_assert(COUNT(keywords) <= WORD_KEYWORD, "a keyword's index must fit in its name");

void frontend_declare_keywords(Arena *arena, NameTable *names)
{
    for (size_t i = 0; i < COUNT(keywords); i++)
        names_intern_string(arena, names, keywords[i].text)->keyword = (uint8_t)(i + 1);
}

uint16_t word_examine(const Parser *parser, const Name *name)
{
    Context *context = parser->context;
    unsigned bits = name->keyword;
    if (!bits || keywords[bits - 1].since > MAXIMUM(context->options->hlsl_version, LAST_YEAR_THAT_RESERVES))
        bits = parser->classify_builtin(context, BUILTIN_SCOPE_GLOBAL, name) << WORD_BUILTIN_SHIFT;
    return (uint16_t)(bits | WORD_EXAMINED);
}
