#include "frontend/parser/parser.h"

#include <string.h>

const Keyword keywords[] = {
#define KEYWORD(word, token, year, value) {#word, TOKEN_##token, year, value},
#include "frontend/parser/keywords.def"
#undef KEYWORD
};

static const Digest digests[] = {
#define KEYWORD(word, token, year, value) DIGEST(#word),
#include "frontend/parser/keywords.def"
#undef KEYWORD
};

const size_t keyword_count = COUNT(keywords);

_Static_assert(COUNT(keywords) <= WORD_KEYWORD, "a keyword's index must fit in its name");

static unsigned find_keyword(const Name *name)
{
    FOR_DIGESTS (i, digests, name->text, name->length) {
        if (!strcmp(keywords[i].text, name->text))
            return (unsigned)i + 1;
    }
    return 0;
}

void keywords_announce(Context *context)
{
    digest_filter_add(&context->built_in_words, digests, COUNT(digests));
}

void word_examine(Parser *parser, Name *name)
{
    unsigned bits = context_may_be_built_in(parser->context, name) ? find_keyword(name) : 0;
    if (!bits)
        bits = parser->classify_builtin(parser->context, BUILTIN_SCOPE_GLOBAL, name) << WORD_BUILTIN_SHIFT;
    name->keyword = (uint16_t)(bits | WORD_EXAMINED);
}
