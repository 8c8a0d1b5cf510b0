#include "frontend/parser/parser.h"

enum { LAST_YEAR_THAT_RESERVES = 2021 };

const Keyword keywords[] = {
#define KEYWORD(word, token, year, value) {#word, TOKEN_##token, year, value},
#include "frontend/parser/keywords.def"
#undef KEYWORD
};

const size_t keyword_count = COUNT(keywords);

_Static_assert(COUNT(keywords) <= WORD_KEYWORD, "a keyword's index must fit in its name");

void keywords_declare(Context *context)
{
    for (size_t i = 0; i < COUNT(keywords); i++) {
        if (keywords[i].since <= MAXIMUM(context->options->hlsl_version, LAST_YEAR_THAT_RESERVES))
            context_name(context, keywords[i].text)->keyword = (uint16_t)((i + 1) | WORD_EXAMINED);
    }
}

void word_examine(Parser *parser, Name *name)
{
    NameClass name_class = parser->classify_builtin(parser->context, BUILTIN_SCOPE_GLOBAL, name);
    name->keyword = (uint16_t)(name_class << WORD_BUILTIN_SHIFT | WORD_EXAMINED);
}
