/* Attributes: their names, places and argument types. */
#include "sema/declarations.h"
#include "sema/expressions.h"
#include "sema/template.h"
#include "support/observer.h"

#include <string.h>

typedef struct AttributeRow {
    const char *name;
    char arguments[5];
    uint8_t length;
    uint16_t subjects;
} AttributeRow;

static const AttributeRow rows[] = {
#define ATTRIBUTE(identifier, name, arguments, subjects) {name, arguments, sizeof(name) - 1, subjects},
#include "sema/attributes.def"
#undef ATTRIBUTE
};

enum { ON_STATEMENTS = ON_LOOP | ON_IF | ON_SWITCH | ON_OTHER_STATEMENT };

const Attribute *attribute_find(const Attribute *list, AttributeKind kind)
{
    while (list && list->kind != kind)
        list = list->next;
    return list;
}

static const AttributeRow *find_row(const AstAttribute *ast)
{
    bool is_vk = ast->scope && !strcmp(ast->scope->text, "vk");
    size_t prefix = is_vk ? strlen("vk::") : 0;
    for (size_t i = 0; i < COUNT(rows) && (is_vk || !ast->scope); i++) {
        if (rows[i].length == prefix + ast->name->length && is_vk == !strncmp(rows[i].name, "vk::", 4) &&
            text_equal_ignoring_case(rows[i].name + prefix, ast->name->text))
            return &rows[i];
    }
    return NULL;
}

/* Ignoring one of these would change what the shader does. */
static bool is_unsupported(const AstAttribute *ast)
{
    static const char prefixes[][24] = {"ext_", "shader_record_nv"};
    for (size_t i = 0; ast->scope && i < COUNT(prefixes); i++) {
        if (!strcmp(ast->scope->text, "vk") && !strncmp(ast->name->text, prefixes[i], strlen(prefixes[i])))
            return true;
    }
    return false;
}

static void report_unknown(Checker *c, const AstAttribute *ast)
{
    const char *name =
        text_format(c->arena, "%s%s%s", ast->scope ? ast->scope->text : "", ast->scope ? "::" : "", ast->name->text);
    if (is_unsupported(ast)) {
        report_error(c, ast->location, "the attribute '%s' is not supported", name);
        return;
    }
    if (!strncmp(name, "Node", 4)) /* of work graphs, whose entry points are refused */
        return;
    Suggestion suggestion = {.written = name};
    for (size_t i = 0; i < COUNT(rows); i++)
        suggestion_consider(&suggestion, rows[i].name);
    report_warning(c, WARNING_UNKNOWN_ATTRIBUTES, ast->location, "the unknown attribute '%s' is ignored%s", name,
                   report_suggestion(c, &suggestion));
}

static bool check_argument(Checker *c, const AttributeRow *row, char kind, const AstExpr *ast, Attribute *attribute)
{
    int64_t *integer = &attribute->integers[attribute->argument_count++];
    if (kind == 's' && ast->kind == AST_STRING) {
        attribute->string = ast->string->text;
        return true;
    }
    Expr *expr = kind == 's' ? NULL : check_expr(c, ast);
    if (kind == 'k' && evaluate_is_specialized(expr)) {
        attribute->specialized[attribute->argument_count - 1] = convert_number(c, expr, scalar_type(c, SCALAR_UINT));
        *integer = (int64_t)evaluate_by_default(c, expr);
        return true;
    }
    bool is_number = expr && type_is_numeric(expr->type) && expr->type->leaf_count == 1;
    const Scalar *value = is_number ? evaluate(c, expr) : NULL;
    if (value) {
        *integer = (int64_t)scalar_convert(*value, scalar_type(c, SCALAR_INT64)).integer;
        if (kind == 'f' || !scalar_is_float(value->kind))
            return true;
    }
    if (!expr || !expr_failed(expr))
        report_error(c, ast->location, "the attribute '%s' needs %s here", row->name,
                     kind == 's' ? "a string" : "an integer constant");
    if (expr)
        evaluate_explain(c, expr);
    return false;
}

static bool check_operands(Checker *c, const AttributeRow *row, const AstExpr *list, Attribute *attribute)
{
    ARRAY(const Expr *) operands = {0};
    FOR_LIST (const AstExpr, ast, list) {
        Expr *operand = convert_settled(c, check_expr(c, ast));
        const Scalar *value = operand->type->leaf_count == 1 ? evaluate(c, operand) : NULL;
        bool is_id = attribute->kind == ATTRIBUTE_VK_EXT_DECORATE_ID;
        bool fits = attribute->kind == ATTRIBUTE_VK_EXT_DECORATE_STRING ? operand->kind == EXPR_STRING : value != NULL;
        if (!fits && !(is_id && evaluate_is_specialized(operand))) {
            if (!expr_failed(operand))
                report_error(c, ast->location, "the attribute '%s' needs %s here", row->name,
                             attribute->kind == ATTRIBUTE_VK_EXT_DECORATE_STRING ? "a string" : "a constant");
            return false;
        }
        operand = value ? expr_constant(c, type_leaf(operand->type, 0), *value, ast->location) : operand;
        ARRAY_PUSH(c->arena, &operands, operand);
    }
    attribute->operands = operands.items;
    attribute->operand_count = operands.count;
    return true;
}

static bool check_arguments(Checker *c, const AttributeRow *row, const AstAttribute *ast, Attribute *attribute)
{
    const char *kinds = row->arguments;
    bool is_optional = false;
    if (*kinds == '*')
        return true;
    const AstExpr *argument = ast->arguments;
    for (; *kinds; kinds++) {
        is_optional |= *kinds == '?';
        if (*kinds == '?')
            continue;
        if (*kinds == '+')
            return check_operands(c, row, argument, attribute);
        if (!argument)
            break;
        if (!check_argument(c, row, *kinds, argument, attribute))
            return false;
        argument = argument->next;
    }
    if (argument || (*kinds && !is_optional))
        report_error(c, ast->location, "too %s arguments for the attribute '%s'", argument ? "many" : "few", row->name);
    return !argument && (!*kinds || is_optional);
}

static bool check_subject(Checker *c, const AttributeRow *row, const AstAttribute *ast, unsigned subject)
{
    if (row->subjects & subject)
        return true;
    if (!(row->subjects & ~(unsigned)ON_STATEMENTS))
        report_warning(c, WARNING_ATTRIBUTE_STATEMENT, ast->location, "the attribute '%s' is ignored here", row->name);
    else
        report_error(c, ast->location, "the attribute '%s' cannot be used here", row->name);
    return false;
}

static bool conflicts(const Attribute *a, const Attribute *b)
{
    if (a->kind == ATTRIBUTE_SHADER)
        return strcmp(a->string, b->string) != 0;
    bool must_agree = a->kind == ATTRIBUTE_NUM_THREADS || a->kind == ATTRIBUTE_WAVE_SIZE;
    return must_agree && memcmp(a->integers, b->integers, sizeof a->integers) != 0;
}

const Attribute *check_attributes(Checker *c, const AstAttribute *list, unsigned subject, const Attribute *inherited)
{
    FOR_LIST (const AstAttribute, ast, list) {
        const AttributeRow *row = find_row(ast);
        OBSERVE(c->context, SIGHTING_ATTRIBUTE, ast->location, .name = ast->scope ? ast->scope : ast->name);
        if (!row) {
            report_unknown(c, ast);
            continue;
        }
        Attribute attribute = {.next = inherited, .kind = (AttributeKind)(row - rows), .location = ast->location};
        if (!check_subject(c, row, ast, subject) || !check_arguments(c, row, ast, &attribute))
            continue;
        const Attribute *earlier = attribute_find(inherited, attribute.kind);
        if (earlier && conflicts(earlier, &attribute))
            report_error(c, earlier->location, "this '%s' conflicts with a later one", row->name);
        inherited = arena_copy(c->arena, &attribute, sizeof attribute);
    }
    return inherited;
}

void attribute_add_to_type(Checker *c, const AstAttribute *list, const Type *type)
{
    const Attribute *attributes = check_attributes(c, list, ON_ALIAS, type->spirv ? type->spirv->attributes : NULL);
    if (!type->spirv || type->spirv->attributes == attributes)
        return;
    context_will_change(c->context, type);
    type->spirv->attributes = attributes;
}
