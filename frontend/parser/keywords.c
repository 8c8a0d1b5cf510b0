#include "frontend/parser/parser.h"

#include <string.h>

/* In the order of strcmp. A TOKEN_CONTEXTUAL is a modifier before a type, and elsewhere a name. */
const Keyword keywords[] = {
    {"Technique", TOKEN_TECHNIQUE, 0, 0},
    {"_Static_assert", TOKEN_STATIC_ASSERT, 0, 0},
    {"__decltype", TOKEN_DECLTYPE, 0, 0},
    {"asm", TOKEN_RESERVED, 0, 0},
    {"break", TOKEN_JUMP, 0, AST_BREAK},
    {"case", TOKEN_CASE, 0, 0},
    {"catch", TOKEN_RESERVED, 0, 0},
    {"cbuffer", TOKEN_BUFFER, 0, 0},
    {"center", TOKEN_CONTEXTUAL, 0, MODIFIER_CENTER},
    {"centroid", TOKEN_MODIFIER, 0, MODIFIER_CENTROID},
    {"char", TOKEN_RESERVED, 0, 0},
    {"class", TOKEN_CLASS, 0, AST_CLASS},
    {"column_major", TOKEN_MODIFIER, 0, MODIFIER_COLUMN_MAJOR},
    {"const", TOKEN_MODIFIER, 0, MODIFIER_CONST},
    {"const_cast", TOKEN_RESERVED, 0, 0},
    {"continue", TOKEN_JUMP, 0, AST_CONTINUE},
    {"default", TOKEN_DEFAULT, 0, 0},
    {"delete", TOKEN_RESERVED, 0, 0},
    {"discard", TOKEN_JUMP, 0, AST_DISCARD},
    {"do", TOKEN_DO, 0, 0},
    {"dynamic_cast", TOKEN_RESERVED, 0, 0},
    {"else", TOKEN_ELSE, 0, 0},
    {"enum", TOKEN_ENUM, 2017, 0},
    {"explicit", TOKEN_RESERVED, 0, 0},
    {"export", TOKEN_MODIFIER, 0, MODIFIER_EXPORT},
    {"extern", TOKEN_MODIFIER, 0, MODIFIER_EXTERN},
    {"false", TOKEN_BOOL, 0, 0},
    {"for", TOKEN_FOR, 0, 0},
    {"friend", TOKEN_RESERVED, 0, 0},
    {"globallycoherent", TOKEN_CONTEXTUAL, 0, MODIFIER_GLOBALLYCOHERENT},
    {"goto", TOKEN_RESERVED, 0, 0},
    {"groupshared", TOKEN_MODIFIER, 0, MODIFIER_GROUPSHARED},
    {"if", TOKEN_IF, 0, 0},
    {"in", TOKEN_MODIFIER, 0, MODIFIER_IN},
    {"indices", TOKEN_CONTEXTUAL, 0, MODIFIER_INDICES},
    {"inline", TOKEN_MODIFIER, 0, MODIFIER_INLINE},
    {"inout", TOKEN_MODIFIER, 0, MODIFIER_IN | MODIFIER_OUT},
    {"interface", TOKEN_STRUCT, 0, AST_INTERFACE},
    {"line", TOKEN_MODIFIER, 0, MODIFIER_LINE},
    {"lineadj", TOKEN_MODIFIER, 0, MODIFIER_LINEADJ},
    {"linear", TOKEN_MODIFIER, 0, MODIFIER_LINEAR},
    {"long", TOKEN_RESERVED, 0, 0},
    {"mutable", TOKEN_RESERVED, 0, 0},
    {"namespace", TOKEN_NAMESPACE, 0, 0},
    {"new", TOKEN_RESERVED, 0, 0},
    {"nointerpolation", TOKEN_MODIFIER, 0, MODIFIER_NOINTERPOLATION},
    {"noperspective", TOKEN_MODIFIER, 0, MODIFIER_NOPERSPECTIVE},
    {"operator", TOKEN_OPERATOR, 2021, 0},
    {"out", TOKEN_MODIFIER, 0, MODIFIER_OUT},
    {"payload", TOKEN_CONTEXTUAL, 0, MODIFIER_PAYLOAD},
    {"point", TOKEN_MODIFIER, 0, MODIFIER_POINT},
    {"precise", TOKEN_CONTEXTUAL, 0, MODIFIER_PRECISE},
    {"primitives", TOKEN_CONTEXTUAL, 0, MODIFIER_PRIMITIVES},
    {"private", TOKEN_RESERVED, 0, 0},
    {"protected", TOKEN_RESERVED, 0, 0},
    {"public", TOKEN_RESERVED, 0, 0},
    {"reinterpret_cast", TOKEN_RESERVED, 0, 0},
    {"reordercoherent", TOKEN_CONTEXTUAL, 0, MODIFIER_REORDERCOHERENT},
    {"return", TOKEN_RETURN, 0, 0},
    {"row_major", TOKEN_MODIFIER, 0, MODIFIER_ROW_MAJOR},
    {"sample", TOKEN_CONTEXTUAL, 0, MODIFIER_SAMPLE},
    {"sampler_state", TOKEN_SAMPLER_STATE, 0, 0},
    {"shared", TOKEN_MODIFIER, 0, MODIFIER_SHARED},
    {"short", TOKEN_RESERVED, 0, 0},
    {"signed", TOKEN_RESERVED, 0, 0},
    {"sizeof", TOKEN_SIZEOF, 0, 0},
    {"snorm", TOKEN_MODIFIER, 0, MODIFIER_SNORM},
    {"static", TOKEN_MODIFIER, 0, MODIFIER_STATIC},
    {"static_cast", TOKEN_RESERVED, 0, 0},
    {"struct", TOKEN_STRUCT, 0, 0},
    {"switch", TOKEN_SWITCH, 0, 0},
    {"tbuffer", TOKEN_BUFFER, 0, AST_TEXTURE_BUFFER},
    {"technique", TOKEN_TECHNIQUE, 0, 0},
    {"technique10", TOKEN_TECHNIQUE, 0, 0},
    {"technique11", TOKEN_TECHNIQUE, 0, 0},
    {"template", TOKEN_TEMPLATE, 2021, 0},
    {"this", TOKEN_THIS, 0, 0},
    {"throw", TOKEN_RESERVED, 0, 0},
    {"triangle", TOKEN_MODIFIER, 0, MODIFIER_TRIANGLE},
    {"triangleadj", TOKEN_MODIFIER, 0, MODIFIER_TRIANGLEADJ},
    {"true", TOKEN_BOOL, 0, 1},
    {"try", TOKEN_RESERVED, 0, 0},
    {"typedef", TOKEN_MODIFIER, 0, MODIFIER_TYPEDEF},
    {"typeid", TOKEN_RESERVED, 0, 0},
    {"typename", TOKEN_TYPENAME, 0, 0},
    {"uniform", TOKEN_MODIFIER, 0, MODIFIER_UNIFORM},
    {"union", TOKEN_RESERVED, 0, 0},
    {"unorm", TOKEN_MODIFIER, 0, MODIFIER_UNORM},
    {"unsigned", TOKEN_UNSIGNED, 0, MODIFIER_UNSIGNED},
    {"using", TOKEN_USING, 0, 0},
    {"vertices", TOKEN_CONTEXTUAL, 0, MODIFIER_VERTICES},
    {"virtual", TOKEN_RESERVED, 0, 0},
    {"volatile", TOKEN_MODIFIER, 0, MODIFIER_VOLATILE},
    {"wchar_t", TOKEN_RESERVED, 0, 0},
    {"while", TOKEN_WHILE, 0, 0},
};

const size_t keyword_count = COUNT(keywords);

_Static_assert(COUNT(keywords) <= WORD_KEYWORD, "a keyword's index must fit in its name");

static unsigned find_keyword(const char *text)
{
    for (unsigned low = 0, high = COUNT(keywords); low < high;) {
        unsigned middle = (low + high) / 2;
        const char *candidate = keywords[middle].text;
        int order = *text != *candidate ? (unsigned char)*text - *candidate : strcmp(text, candidate);
        if (!order)
            return middle + 1;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return 0;
}

void word_examine(Parser *parser, Name *name)
{
    unsigned bits = find_keyword(name->text);
    if (!bits)
        bits = parser->classify_builtin(parser->context, BUILTIN_SCOPE_GLOBAL, name) << WORD_BUILTIN_SHIFT;
    name->keyword = (uint16_t)(bits | WORD_EXAMINED);
}
