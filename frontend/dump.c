#include "frontend/dump.h"

#include "frontend/parser/parser.h"

#include <inttypes.h>

typedef struct Dumper {
    Context *context;
    Text *output;
    int depth;
} Dumper;

#define PRINT(dumper, ...) text_printf(&(dumper)->context->arena, (dumper)->output, __VA_ARGS__)

static const char operator_symbols[OPERATOR_COUNT][7] = {
    "",   "+",  "-",  "*",  "/",  "%", "<<", ">>", "&", "|", "^",  "<",  ">",      "<=",
    ">=", "==", "!=", "&&", "||", ",", "+",  "-",  "!", "~", "++", "--", "post++", "post--",
};

static const char expr_words[][10] = {
    [AST_BAD_EXPR] = "bad", [AST_THIS] = "this",           [AST_ASSIGN] = "=",      [AST_CONDITIONAL] = "?",
    [AST_CALL] = "call",    [AST_INDEX] = "index",         [AST_MEMBER] = ".",      [AST_CAST] = "cast",
    [AST_LIST] = "list",    [AST_CONSTRUCT] = "construct", [AST_SIZEOF] = "sizeof",
};

static const char stmt_words[][12] = {
    [AST_EMPTY] = "empty",
    [AST_BAD_STMT] = "bad",
    [AST_BLOCK] = "block",
    [AST_EXPRESSION] = "expression",
    [AST_IF] = "if",
    [AST_WHILE] = "while",
    [AST_DO] = "do",
    [AST_FOR] = "for",
    [AST_SWITCH] = "switch",
    [AST_CASE] = "case",
    [AST_DEFAULT] = "default",
    [AST_BREAK] = "break",
    [AST_DISCARD] = "discard",
    [AST_RETURN] = "return",
    [AST_CONTINUE] = "continue",
};

static const char decl_words[][16] = {
    [AST_VARIABLES] = "variables", [AST_FUNCTION] = "function",
    [AST_STRUCT] = "struct",       [AST_ENUM] = "enum",
    [AST_BUFFER] = "buffer",       [AST_NAMESPACE] = "namespace",
    [AST_USING] = "using",         [AST_USING_NAMESPACE] = "using-namespace",
    [AST_ALIAS] = "alias",         [AST_STATIC_ASSERT] = "static-assert",
    [AST_TEMPLATE] = "template",   [AST_BAD_DECL] = "bad",
};

/* By bit, from AST_HAS_BODY on. */
static const char flag_words[][14] = {"defined", "class",      "interface",    "tbuffer",
                                      "const",   "conversion", "instantiation"};

static void dump_expr(Dumper *dumper, const AstExpr *expr);
static void dump_type(Dumper *dumper, const AstType *type);
static void dump_declaration(Dumper *dumper, const AstDecl *declaration);

static void new_line(Dumper *dumper, Location location)
{
    context_check_stack(dumper->context, location);
    if (dumper->output->count && ARRAY_LAST(dumper->output) != '\n')
        PRINT(dumper, "\n%*s", 2 * dumper->depth, "");
}

static void dump_list(Dumper *dumper, const AstExpr *list)
{
    FOR_LIST (const AstExpr, expr, list) {
        PRINT(dumper, " ");
        dump_expr(dumper, expr);
    }
}

static void dump_arguments(Dumper *dumper, const AstArgument *arguments)
{
    FOR_LIST (const AstArgument, argument, arguments) {
        if (argument->type)
            dump_type(dumper, argument->type);
        else
            dump_expr(dumper, argument->value);
        PRINT(dumper, "%s", argument->next ? ", " : "");
    }
}

static void dump_path(Dumper *dumper, const AstPath *path)
{
    FOR_LIST (const AstPath, segment, path) {
        PRINT(dumper, "%s%s%s", segment != path || segment->from_global ? "::" : "", segment->name->text,
              segment->has_arguments ? "<" : "");
        dump_arguments(dumper, segment->arguments);
        PRINT(dumper, "%s", segment->has_arguments ? ">" : "");
    }
}

static void dump_dimensions(Dumper *dumper, const AstDimension *dimensions)
{
    FOR_LIST (const AstDimension, dimension, dimensions) {
        PRINT(dumper, "[");
        if (dimension->length)
            dump_expr(dumper, dimension->length);
        PRINT(dumper, "]");
    }
}

static void dump_type(Dumper *dumper, const AstType *type)
{
    context_check_stack(dumper->context, type->location);
    Modifiers left = type->modifiers;
    for (const Keyword *keyword = keywords; keyword < keywords + keyword_count; keyword++) {
        bool is_modifier =
            keyword->kind == TOKEN_MODIFIER || keyword->kind == TOKEN_CONTEXTUAL || keyword->kind == TOKEN_UNSIGNED;
        if (is_modifier && (left & keyword->value) == keyword->value) {
            PRINT(dumper, "%s ", keyword->text);
            left &= ~keyword->value;
        }
    }
    if (left)
        PRINT(dumper, "pack_matrix(%s) ", left & MODIFIER_PRAGMA_ROW_MAJOR ? "row_major" : "column_major");
    dump_path(dumper, type->path);
    if (type->type_of) {
        PRINT(dumper, "(decltype");
        dump_list(dumper, type->type_of);
        PRINT(dumper, ")");
    }
    if (type->definition) {
        PRINT(dumper, "{");
        dumper->depth++;
        dump_declaration(dumper, type->definition);
        dumper->depth--;
        new_line(dumper, type->location);
        PRINT(dumper, "}");
    }
    dump_dimensions(dumper, type->dimensions);
}

static void dump_operation(Dumper *dumper, const AstExpr *expr)
{
    const AstType *type = expr->kind == AST_CAST || expr->kind == AST_SIZEOF ? expr->type : NULL;
    if (expr->kind == AST_CONSTRUCT)
        type = ((const AstConstruct *)expr)->type;
    PRINT(dumper, "(%s%s%s", operator_symbols[expr->op], expr_words[expr->kind], type ? " " : "");
    if (type)
        dump_type(dumper, type);
    dump_list(dumper, expr->left);
    if (expr->kind == AST_MEMBER) {
        PRINT(dumper, " ");
        dump_path(dumper, expr->path);
    } else if (expr->kind != AST_CAST && expr->kind != AST_SIZEOF) {
        dump_list(dumper, expr->right);
    }
    PRINT(dumper, ")");
}

static void dump_expr(Dumper *dumper, const AstExpr *expr)
{
    context_check_stack(dumper->context, expr->location);
    if (expr->kind == AST_INTEGER)
        PRINT(dumper, "%" PRIu64, expr->integer);
    else if (expr->kind == AST_FLOAT)
        PRINT(dumper, "%#.9g", expr->real);
    else if (expr->kind == AST_BOOL)
        PRINT(dumper, "%s", expr->integer ? "true" : "false");
    else if (expr->kind == AST_STRING)
        PRINT(dumper, "\"%s\"", expr->string->text);
    else if (expr->kind == AST_NAME)
        dump_path(dumper, expr->path);
    else
        dump_operation(dumper, expr);
    static const char suffixes[][3] = {"u", "l", "ll", "f", "h"};
    for (unsigned bit = 0; bit < COUNT(suffixes); bit++)
        PRINT(dumper, "%s", expr->flags >> bit & 1 ? suffixes[bit] : "");
}

static void dump_attributes(Dumper *dumper, const AstAttribute *attributes)
{
    FOR_LIST (const AstAttribute, attribute, attributes) {
        PRINT(dumper, " [%s%s%s", attribute->scope ? attribute->scope->text : "", attribute->scope ? "::" : "",
              attribute->name->text);
        dump_list(dumper, attribute->arguments);
        PRINT(dumper, "]");
    }
}

static void dump_statement(Dumper *dumper, const AstStmt *statement)
{
    if (statement->kind == AST_DECLARATION) {
        dump_declaration(dumper, statement->declaration);
        return;
    }
    new_line(dumper, statement->location);
    PRINT(dumper, "%s", stmt_words[statement->kind]);
    dump_attributes(dumper, statement->attributes);
    dump_list(dumper, statement->value);
    dumper->depth++;
    if (statement->kind == AST_FOR) {
        PRINT(dumper, " ;");
        dump_list(dumper, statement->step);
        if (statement->other)
            dump_statement(dumper, statement->other);
    } else if (statement->kind != AST_BLOCK && statement->declaration) {
        dump_declaration(dumper, statement->declaration);
    }
    FOR_LIST (const AstStmt, inner, statement->body)
        dump_statement(dumper, inner);
    if (statement->kind == AST_IF && statement->other)
        dump_statement(dumper, statement->other);
    dumper->depth--;
}

static void dump_annotation(Dumper *dumper, const AstAnnotation *annotation)
{
    if (annotation->kind == AST_SEMANTIC) {
        PRINT(dumper, " : %s", annotation->name->text);
    } else if (annotation->kind == AST_PACK_OFFSET) {
        PRINT(dumper, " : packoffset c%u.%c", annotation->number, "xyzw"[annotation->component]);
    } else {
        PRINT(dumper, " : register%s%s", annotation->name ? " " : "", annotation->name ? annotation->name->text : "");
        if (annotation->register_class)
            PRINT(dumper, " %c%u", annotation->register_class, annotation->number);
        if (annotation->has_space)
            PRINT(dumper, " space%u", annotation->space);
    }
}

static void dump_declarators(Dumper *dumper, const AstDeclarator *declarators)
{
    FOR_LIST (const AstDeclarator, declarator, declarators) {
        PRINT(dumper, "%s", declarator == declarators ? " " : ", ");
        dump_path(dumper, declarator->path);
        dump_dimensions(dumper, declarator->dimensions);
        FOR_LIST (const AstAnnotation, annotation, declarator->annotations)
            dump_annotation(dumper, annotation);
        PRINT(dumper, "%s", declarator->bit_width ? " bits" : declarator->initializer ? " =" : "");
        dump_list(dumper, declarator->bit_width ? declarator->bit_width : declarator->initializer);
    }
}

static void dump_template_parameters(Dumper *dumper, const AstTemplateParameter *parameters)
{
    FOR_LIST (const AstTemplateParameter, parameter, parameters) {
        PRINT(dumper, "%s%s", parameter == parameters ? " " : ", ", parameter->type ? "" : "typename");
        if (parameter->type)
            dump_type(dumper, parameter->type);
        PRINT(dumper, " %s", parameter->name ? parameter->name->text : "_");
        AstArgument fallback = {NULL, parameter->default_type, parameter->default_value};
        if (fallback.type || fallback.value) {
            PRINT(dumper, " = ");
            dump_arguments(dumper, &fallback);
        }
    }
}

static void dump_declaration(Dumper *dumper, const AstDecl *declaration)
{
    new_line(dumper, declaration->location);
    PRINT(dumper, "%s", decl_words[declaration->kind]);
    for (unsigned bit = 0; bit < COUNT(flag_words); bit++) {
        if (declaration->flags >> bit & 1)
            PRINT(dumper, " (%s)", flag_words[bit]);
    }
    dump_attributes(dumper, declaration->attributes);
    PRINT(dumper, "%s", declaration->path ? " " : "");
    dump_path(dumper, declaration->path);
    if (declaration->type) {
        PRINT(dumper, " ");
        dump_type(dumper, declaration->type);
    }
    dump_declarators(dumper, declaration->declarators);
    if (declaration->kind == AST_STRUCT && declaration->bases) {
        PRINT(dumper, " : ");
        dump_arguments(dumper, declaration->bases);
    } else if (declaration->kind == AST_TEMPLATE) {
        dump_template_parameters(dumper, declaration->parameters);
    } else if (declaration->kind == AST_STATIC_ASSERT) {
        dump_list(dumper, declaration->condition);
    }
    dumper->depth++;
    FOR_LIST (const AstDecl, member, declaration->members)
        dump_declaration(dumper, member);
    if (declaration->kind == AST_FUNCTION && declaration->body)
        dump_statement(dumper, declaration->body);
    dumper->depth--;
}

void dump_ast(Context *context, Text *output, const AstDecl *declaration)
{
    Dumper dumper = {context, output, 0};
    dump_declaration(&dumper, declaration);
    PRINT(&dumper, "\n");
}
