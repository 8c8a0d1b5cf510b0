/* What follows a declarator's colon. The grammar reads the arguments of register() and packoffset() as expressions. */
#include "frontend/parser/syntax.h"

#include <string.h>

static AstAnnotation *new_annotation(Parser *parser, AstAnnotationKind kind, Location location)
{
    AstAnnotation *annotation = SYNTAX_NEW(parser, AstAnnotation);
    annotation->kind = kind;
    annotation->location = location;
    return annotation;
}

static AstAnnotation *fail(Parser *parser, Location location, const char *message)
{
    diag_error(parser->context, location, "%s", message);
    return NULL;
}

/* Returns "" for anything but a bare word. */
static const char *bare_word(const AstExpr *expr)
{
    return expr && expr->kind == AST_NAME && !expr->path->next ? expr->path->name->text : "";
}

static bool read_number(const char *digits, uint32_t *number)
{
    const char *end = text_read_number(digits, number);
    return end && !*end;
}

static bool is_space(const AstExpr *argument)
{
    return !strncmp(bare_word(argument), "space", strlen("space"));
}

/* Reads `t3`, or `t3[2]`, whose offset DXC ignores when it makes SPIR-V. */
static AstAnnotation *read_slot(Parser *parser, AstAnnotation *annotation, const AstExpr *argument)
{
    const char *word = bare_word(argument->kind == AST_INDEX ? argument->left : argument);
    if (!*word || !strchr("bcistu", *word | 0x20))
        return fail(parser, argument->location, "expected a register: 'b', 'c', 'i', 's', 't' or 'u', and a number");
    if (word[1] && !read_number(word + 1, &annotation->number))
        return fail(parser, argument->location, "a register's number must be an unsigned 32-bit integer");
    annotation->register_class = (char)(*word | 0x20);
    return annotation;
}

static AstAnnotation *read_register(Parser *parser, Location location, const AstExpr *argument)
{
    AstAnnotation *annotation = new_annotation(parser, AST_REGISTER, location);
    if (!argument)
        return fail(parser, location, "expected a register or a space");
    const char *first = bare_word(argument);
    if (argument->next && *first && first[1] == 's' && (!first[2] || first[2] == '_')) {
        annotation->name = argument->path->name;
        argument = argument->next;
    }
    if (!is_space(argument)) {
        if (!read_slot(parser, annotation, argument))
            return NULL;
        argument = argument->next;
    }
    if (!argument)
        return annotation;
    if (!is_space(argument) || !read_number(bare_word(argument) + strlen("space"), &annotation->space))
        return fail(parser, argument->location, "expected a space, such as 'space1'");
    annotation->has_space = true;
    return argument->next ? fail(parser, argument->next->location, "expected ')' after the space") : annotation;
}

static AstAnnotation *read_pack_offset(Parser *parser, Location location, const AstExpr *argument)
{
    static const char components[] = "xyzwrgba";
    AstAnnotation *annotation = new_annotation(parser, AST_PACK_OFFSET, location);
    bool has_component = argument && argument->kind == AST_MEMBER;
    const char *word = bare_word(has_component ? argument->left : argument);
    if ((*word | 0x20) != 'c' || !argument || argument->next ||
        (word[1] && !read_number(word + 1, &annotation->number)))
        return fail(parser, location, "expected a constant register, such as packoffset(c1) or packoffset(c1.y)");
    annotation->register_class = 'c';
    if (!has_component)
        return annotation;
    const Name *name = argument->path->name;
    const char *component = name->length == 1 ? strchr(components, name->text[0]) : NULL;
    if (!component)
        return fail(parser, argument->location, "a packoffset's component must be one of x, y, z, w, r, g, b and a");
    annotation->component = (uint32_t)(component - components) % 4;
    return annotation;
}

static bool is_named(const Token *token, const char *word)
{
    return !strcmp(token->name->text, word);
}

AstAnnotation *annotation_semantic(Parser *parser, Token name)
{
    if (is_named(&name, "register") || is_named(&name, "packoffset"))
        return fail(parser, name.location + name.length, "expected '('");
    if (parser->scope->kind == SCOPE_STRUCT && word_bits(parser, name.name) & WORD_GLOBAL_VALUE)
        diag_warning(parser->context, WARNING_SEMANTIC_COLLISION, name.location,
                     "'%s' is taken for a semantic; for a bit field's width, put it in parentheses", name.name->text);
    AstAnnotation *annotation = new_annotation(parser, AST_SEMANTIC, name.location);
    annotation->name = name.name;
    return annotation;
}

AstAnnotation *annotation_call(Parser *parser, Token name, const AstExpr *arguments)
{
    if (is_named(&name, "register"))
        return read_register(parser, name.location, arguments);
    if (is_named(&name, "packoffset"))
        return read_pack_offset(parser, name.location, arguments);
    if (is_named(&name, "read") || is_named(&name, "write"))
        return NULL;
    return fail(parser, name.location, "expected 'register', 'packoffset' or a semantic without arguments");
}
