/* From steps to a syntax tree. */
#include "frontend/steps.h"

#define NEW(builder, T) ((T *)scratch_alloc((builder).arena, (builder).scratch, sizeof(T)))

/* ---- Expressions. Those that wait for a later step form a stack, linked through `next`. ---- */

static inline AstExpr *pop(AstExpr **stack)
{
    AstExpr *top = *stack;
    *stack = top->next;
    top->next = NULL;
    return top;
}

static inline AstExpr *pop_list(AstExpr **stack, uint64_t count)
{
    AstExpr *list = NULL;
    for (; count; count--) {
        AstExpr *item = pop(stack);
        item->next = list;
        list = item;
    }
    return list;
}

static inline AstExpr *new_operation(TreeMemory b, const Step *step, AstExpr **stack)
{
    AstExpr *expr = step_new_expr(b, step->kind, step);
    expr->op = step->op;
    expr->right = pop_list(stack, step->count - 1u);
    expr->left = pop(stack);
    return expr;
}

static inline AstExpr *new_call(TreeMemory b, const Step *step, AstExpr **stack)
{
    bool has_object = step->kind == STEP_METHOD;
    AstExpr *call = step_new_expr(b, AST_CALL, step);
    call->right = pop_list(stack, step->count - has_object);
    call->left = step_new_word(b, step, has_object ? pop(stack) : NULL);
    return call;
}

static inline AstExpr *new_construct(TreeMemory b, const Step *step, AstExpr *arguments)
{
    AstConstruct *construct = NEW(b, AstConstruct);
    construct->expr = (AstExpr){.kind = AST_CONSTRUCT, .location = step->location, .right = arguments};
    construct->type = step_new_type(b, step);
    return &construct->expr;
}

/* Builds expressions up to the first step of another kind, which it returns. */
static const Step *build_expressions(TreeMemory b, const Step *step, AstExpr **waiting)
{
    AstExpr *stack = *waiting, *expr = NULL;
    for (;; step++, expr->next = stack, stack = expr) {
        switch (step->kind) {
        case STEP_NAME:
            expr = step_new_word(b, step, NULL);
            break;
        case STEP_MEMBER:
            expr = step_new_word(b, step, pop(&stack));
            break;
        case STEP_BAD:
        case STEP_INTEGER:
        case STEP_FLOAT:
        case STEP_BOOL:
        case STEP_STAND_IN:
            expr = step_new_literal(b, step);
            break;
        case STEP_UNARY:
        case STEP_BINARY:
        case STEP_ASSIGN:
        case STEP_CONDITIONAL:
        case STEP_INDEX:
            expr = new_operation(b, step, &stack);
            break;
        case STEP_CALL:
        case STEP_METHOD:
            expr = new_call(b, step, &stack);
            break;
        case STEP_CONSTRUCT:
            expr = new_construct(b, step, pop_list(&stack, step->count));
            break;
        case STEP_CAST_TYPE:
            expr = new_operation(b, ++step, &stack);
            expr->type = step_new_type(b, step - 1);
            break;
        case STEP_LIST:
            expr = step_new_expr(b, AST_LIST, step);
            expr->right = pop_list(&stack, step->integer);
            break;
        default:
            *waiting = stack;
            return step;
        }
    }
}

AstExpr *steps_to_expr(Arena *arena, Scratch *scratch, const Step *steps)
{
    AstExpr *expr = NULL;
    build_expressions((TreeMemory){arena, scratch}, steps, &expr);
    return expr;
}

/* ---- Declarations ---- */

AstType *steps_to_type(Arena *arena, Scratch *scratch, const Step *steps)
{
    TreeMemory b = {arena, scratch};
    Modifiers modifiers = steps->kind == STEP_MODIFIERS ? steps++->integer : 0;
    AstType *type = step_new_type(b, steps);
    type->modifiers |= modifiers;
    type->path->has_arguments = steps->count;
    AstArgument **link = &type->path->arguments;
    for (const Step *step = steps + 1; step <= steps + steps->count; step++, link = &(*link)->next) {
        *link = NEW(b, AstArgument);
        if (step->kind == STEP_TYPE)
            (*link)->type = step_new_type(b, step);
        else
            (*link)->value = step_new_literal(b, step);
    }
    return type;
}

/* A list of statements that is being built. */
typedef struct List {
    TreeMemory b;
    AstStmt **tail;
    AstExpr *stack;
    AstAttribute *attributes; /* for what comes next */
    AstDimension *dimensions; /* likewise */
    AstDeclarator **declarators, *declarator;
} List;

static AstStmt *append(List *list, AstStmtKind kind, Location location)
{
    AstStmt *statement = *list->tail = NEW(list->b, AstStmt);
    statement->kind = kind;
    statement->location = location;
    list->tail = &statement->next;
    return statement;
}

/* Returns the type's last step. */
static const Step *begin_declaration(List *list, const Step *step)
{
    AstDecl *declaration = NEW(list->b, AstDecl);
    declaration->kind = AST_VARIABLES;
    declaration->type = steps_to_type(list->b.arena, list->b.scratch, step);
    declaration->location = declaration->type->location;
    declaration->attributes = list->attributes;
    list->attributes = NULL;
    list->declarators = &declaration->declarators;
    append(list, AST_DECLARATION, declaration->location)->declaration = declaration;
    step += step->kind == STEP_MODIFIERS;
    return step + step->count;
}

static void add_dimension(List *list, const Step *step)
{
    AstDimension **link = &list->dimensions;
    while (*link)
        link = &(*link)->next;
    *link = NEW(list->b, AstDimension);
    (*link)->length = pop_list(&list->stack, step->count);
    (*link)->location = step->location;
}

static void add_declarator(List *list, const Step *step)
{
    AstPath *path = NULL;
    AstDeclarator *declarator = step_new_named(list->b, sizeof *declarator, step, &path);
    declarator->path = path;
    declarator->location = step->location;
    declarator->dimensions = list->dimensions;
    list->dimensions = NULL;
    list->declarator = *list->declarators = declarator;
    list->declarators = &declarator->next;
}

/* ---- Statements ---- */

static void add_attribute(List *list, const Step *step)
{
    AstAttribute **link = &list->attributes;
    while (*link)
        link = &(*link)->next;
    *link = NEW(list->b, AstAttribute);
    (*link)->name = step->name;
    (*link)->arguments = pop_list(&list->stack, step->count);
    (*link)->location = step->location;
}

static const Step *build_list(TreeMemory b, const Step *step, AstStmt **first);

/* Returns the statement's last step. */
static const Step *add_statement(List *list, const Step *step)
{
    AstStmt *statement = append(list, step->op, step->location);
    statement->value = step->count ? pop(&list->stack) : NULL;
    statement->attributes = list->attributes;
    list->attributes = NULL;
    if (!step_opens_list(step))
        return step;
    if (statement->kind == AST_FOR) {
        step = build_expressions(list->b, build_list(list->b, step + 1, &statement->other) + 1, &list->stack);
        statement->step = step->count > step->op ? pop(&list->stack) : NULL;
        statement->value = step->op ? pop(&list->stack) : NULL;
    }
    step = build_list(list->b, step + 1, &statement->body);
    if (statement->kind == AST_BLOCK)
        statement->end = step->location;
    return step->op ? build_list(list->b, step + 1, &statement->other) : step;
}

/* Returns the list's STEP_END. */
static const Step *build_list(TreeMemory b, const Step *step, AstStmt **first)
{
    for (List list = {.b = b, .tail = first};; step++) {
        if (step->kind < STEP_MODIFIERS)
            step = build_expressions(b, step, &list.stack);
        switch (step->kind) {
        case STEP_MODIFIERS:
        case STEP_TYPE:
            step = begin_declaration(&list, step);
            break;
        case STEP_DIMENSION:
            add_dimension(&list, step);
            break;
        case STEP_DECLARATOR:
            add_declarator(&list, step);
            break;
        case STEP_INITIALIZER:
            list.declarator->initializer = pop(&list.stack);
            break;
        case STEP_ATTRIBUTE:
            add_attribute(&list, step);
            break;
        case STEP_STATEMENT:
            step = add_statement(&list, step);
            break;
        default:
            return step;
        }
    }
}

AstStmt *steps_to_statements(Arena *arena, Scratch *scratch, const Step *steps)
{
    AstStmt *first = NULL;
    build_list((TreeMemory){arena, scratch}, steps, &first);
    return first;
}
