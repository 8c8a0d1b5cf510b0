/* Statements. */
#include "sema/declarations.h"
#include "sema/expressions.h"

static Stmt **check_statement(Checker *c, const AstStmt *ast, Stmt **tail);

Stmt *stmt_create(Checker *c, StmtKind kind, Location location)
{
    Stmt *stmt = ARENA_NEW(c->arena, Stmt);
    stmt->kind = (uint8_t)kind;
    stmt->location = location;
    return stmt;
}

Stmt *check_statements(Checker *c, const AstStmt *list)
{
    Stmt *first = NULL, **tail = &first;
    FOR_LIST (const AstStmt, ast, list)
        tail = check_statement(c, ast, tail);
    return first;
}

static Scope *enter_block(Checker *c)
{
    Scope *outside = c->at.scope;
    c->at.scope = symbols_create_scope(c->symbols, SCOPE_BLOCK, outside);
    return outside;
}

static bool declares(const AstStmt *list)
{
    while (list && list->kind != AST_DECLARATION && list->kind != AST_FOR)
        list = list->next;
    return list;
}

/* A block's statements, or a single one. */
static Stmt *check_scoped(Checker *c, const AstStmt *ast)
{
    const AstStmt *list = ast && ast->kind == AST_BLOCK && !ast->attributes ? ast->body : ast;
    Scope *outside = declares(list) ? enter_block(c) : c->at.scope;
    Stmt *stmts = check_statements(c, list);
    c->at.scope = outside;
    return stmts;
}

/* The body of an `if` or a loop, into which no case label may lead. */
static Stmt *check_nested(Checker *c, const AstStmt *ast, AstStmtKind owner)
{
    Body *body = c->at.body;
    body->nesting++;
    body->loops += owner != AST_IF;
    /* From HLSL 2021 on, the variables of a `for` and those of its outermost block share one scope. */
    bool shares_scope = owner == AST_FOR && ast && ast->kind == AST_BLOCK && c->options->hlsl_version >= 2021;
    Stmt *stmts = shares_scope ? check_statements(c, ast->body) : check_scoped(c, ast);
    body->loops -= owner != AST_IF;
    body->nesting--;
    return stmts;
}

static Hint check_hint(Checker *c, const AstStmt *ast, unsigned subject)
{
    static const uint8_t hints[ATTRIBUTE_COUNT] = {
        [ATTRIBUTE_UNROLL] = HINT_UNROLL,   [ATTRIBUTE_LOOP] = HINT_KEEP_LOOP, [ATTRIBUTE_FAST_OPT] = HINT_KEEP_LOOP,
        [ATTRIBUTE_FLATTEN] = HINT_FLATTEN, [ATTRIBUTE_BRANCH] = HINT_BRANCH,
    };
    Hint hint = HINT_NONE;
    FOR_LIST (const Attribute, attribute, check_attributes(c, ast->attributes, subject, NULL)) {
        if (attribute->kind == ATTRIBUTE_UNROLL && attribute->integers[0] < 0)
            report_error(c, attribute->location, "the count of 'unroll' cannot be negative");
        if (hint && hints[attribute->kind] && hints[attribute->kind] != hint && attribute->kind != ATTRIBUTE_FAST_OPT)
            report_error(c, attribute->location, "this attribute contradicts another on the same statement");
        hint = hints[attribute->kind] ? hints[attribute->kind] : hint;
    }
    return hint;
}

/* The value of `(expression)` or of `(int x = ...)`, whose statement goes to `declaration`. */
static Expr *check_head(Checker *c, const AstStmt *ast, Stmt **declaration)
{
    if (ast->value)
        return check_expr(c, ast->value);
    check_declaration(c, ast->declaration, declaration);
    return *declaration ? expr_variable(c, (*declaration)->variable, (*declaration)->location) : c->error;
}

static void check_if(Checker *c, const AstStmt *ast, Stmt *stmt, Stmt **before)
{
    stmt->hint = check_hint(c, ast, ON_IF);
    stmt->value = check_condition(c, check_head(c, ast, before));
    Guard guard = {c->at.guard, stmt->value, true};
    c->at.guard = &guard;
    stmt->body = check_nested(c, ast->body, ast->kind);
    guard.holds = false;
    stmt->other = check_nested(c, ast->other, ast->kind);
    c->at.guard = guard.outer;
}

static void check_for(Checker *c, const AstStmt *ast, Stmt *stmt, Stmt **before)
{
    /* Before HLSL 2021 the loop's variables belong to the enclosing block. */
    Scope *outside = enter_block(c), *own = c->at.scope;
    *before = ast->other ? check_statements(c, ast->other) : NULL;
    stmt->hint = check_hint(c, ast, ON_LOOP);
    stmt->value = ast->value ? check_condition(c, check_expr(c, ast->value)) : NULL;
    stmt->step = ast->step ? check_discarded(c, ast->step) : NULL;
    const Symbol *variables = own->symbols;
    stmt->body = check_nested(c, ast->body, ast->kind);
    c->at.scope = outside;
    FOR_LIST (const Symbol, symbol, c->options->hlsl_version < 2021 ? variables : NULL) {
        if (symbol->kind != SYMBOL_VARIABLE)
            continue;
        if (symbols_own(c->symbols, outside, symbol->name))
            report_warning(c, WARNING_FOR_REDEFINITION, symbol->location, "this '%s' hides an earlier one from here on",
                           symbol->name->text);
        Symbol *leaked = symbols_add(c->symbols, outside, symbol->name, SYMBOL_VARIABLE, symbol->location);
        leaked->variable = symbol->variable;
        leaked->outlives_loop = true;
    }
}

static void check_while(Checker *c, const AstStmt *ast, Stmt *stmt)
{
    stmt->hint = check_hint(c, ast, ON_LOOP);
    if (ast->kind == AST_DO)
        stmt->body = check_nested(c, ast->body, ast->kind);
    stmt->value = check_condition(c, check_head(c, ast, &stmt->other));
    if (ast->kind == AST_WHILE)
        stmt->body = check_nested(c, ast->body, ast->kind);
}

static Expr *check_selector(Checker *c, Expr *selector)
{
    const Type *type = selector->type;
    if (expr_failed(selector))
        return selector;
    if (!type_is_numeric(type) || type->leaf_count > 1)
        return report_error(c, selector->location, "a switch needs an integer, not '%s'", spell(c, type));
    bool is_kept = scalar_is_integer(type->scalar) && type->scalar >= SCALAR_INT;
    return convert_number(c, selector, scalar_type(c, is_kept ? type->scalar : SCALAR_INT));
}

static WordMapValue *label_slot(Checker *c, const SwitchState *state, AstStmtKind kind, uint64_t value)
{
    uint32_t key[] = {state->id, kind, (uint32_t)(value >> 32), (uint32_t)value};
    return word_map_entry(c->arena, &c->labels, key, COUNT(key));
}

static bool covers_enum(Checker *c, const SwitchState *state, const Type *type)
{
    FOR_LIST (const Symbol, symbol, type->kind == TYPE_ENUM ? type->record->scope->symbols : NULL) {
        if (symbol->kind == SYMBOL_CONSTANT && !label_slot(c, state, AST_CASE, symbol->constant->integer)->number)
            return false;
    }
    return type->kind == TYPE_ENUM;
}

static void check_switch(Checker *c, const AstStmt *ast, Stmt *stmt, Stmt **before)
{
    Body *body = c->at.body;
    SwitchState *outer = body->in_switch;
    stmt->hint = check_hint(c, ast, ON_SWITCH);
    Expr *selector = check_head(c, ast, before);
    const Type *written = selector->type;
    stmt->value = check_selector(c, selector);
    SwitchState state = {.stmt = stmt, .outer_scope = c->at.scope, .id = ++c->next_id, .nesting = ++body->nesting};
    body->in_switch = &state;
    stmt->body = check_scoped(c, ast->body);
    const Scalar *known = evaluate(c, stmt->value);
    stmt->is_exhaustive =
        known ? label_slot(c, &state, AST_CASE, known->integer)->number : covers_enum(c, &state, written);
    body->in_switch = outer;
    body->nesting--;
}

/* Variables that are in scope at a label must exist before the switch. */
static void hoist_variables(Checker *c, const SwitchState *state, Location location)
{
    for (const Scope *scope = c->at.scope; scope != state->outer_scope; scope = scope->parent) {
        FOR_LIST (const Symbol, symbol, scope->symbols) {
            if (symbol->kind != SYMBOL_VARIABLE || symbol->variable->storage != STORAGE_LOCAL)
                continue;
            if (symbol->variable->is_hoisted)
                break;
            if (symbol->variable->initializer && !symbol->outlives_loop) {
                report_error(c, location, "this label jumps past the initialization of '%s'", symbol->name->text);
                report_note(c, symbol->location, "it is declared here; put braces around the statements that use it");
            }
            symbol->variable->is_hoisted = true;
            Stmt *hoisted = stmt_create(c, STMT_VARIABLE, symbol->location);
            hoisted->variable = symbol->variable;
            hoisted->next = state->stmt->other;
            state->stmt->other = hoisted;
        }
    }
}

static void check_label(Checker *c, const AstStmt *ast, Stmt *stmt)
{
    SwitchState *state = c->at.body->in_switch;
    int64_t value = 0;
    if (!state || state->nesting != c->at.body->nesting) {
        report_error(c, ast->location,
                     state ? "a label inside an 'if' or a loop is not supported" : "this label is not in a switch");
        return;
    }
    hoist_variables(c, state, ast->location);
    const Type *type = state->stmt->value->type;
    if (ast->kind == AST_CASE) {
        if (!evaluate_integer(c, check_expr(c, ast->value), "a case label", &value) || type->kind == TYPE_ERROR)
            return;
        Scalar label = scalar_convert((Scalar){.kind = SCALAR_INT64, .integer = (uint64_t)value}, type);
        stmt->value = expr_constant(c, type, label, ast->value->location);
        value = (int64_t)label.integer;
    }
    WordMapValue *first = label_slot(c, state, ast->kind, (uint64_t)value);
    if (first->number) {
        report_error(c, ast->location, "the switch already has this label");
        report_note(c, first->number, "the earlier one is here");
    }
    first->number = ast->location;
}

static void check_return(Checker *c, const AstStmt *ast, Stmt *stmt)
{
    const Declared *result = &c->at.body->function->declared;
    if (result->type->kind == TYPE_VOID && ast->value) {
        stmt->value = check_expr(c, ast->value);
        if (type_has_value(stmt->value->type))
            report_error(c, ast->location, "'%s' is void and cannot return a value", result->name->text);
    } else if (ast->value) {
        stmt->value = check_initializer(c, ast->value, result->type);
        convert_for_declaration(stmt->value, result);
    } else if (type_has_value(result->type)) {
        report_error(c, ast->location, "'%s' must return a value", result->name->text);
    }
}

static void check_simple(Checker *c, const AstStmt *ast, Stmt *stmt)
{
    const Body *body = c->at.body;
    const Attribute *attributes = check_attributes(c, ast->attributes, ON_OTHER_STATEMENT, NULL);
    if (ast->kind == AST_BLOCK) {
        Scope *outside = enter_block(c);
        stmt->body = check_statements(c, ast->body);
        c->at.scope = outside;
    } else if (ast->kind == AST_EXPRESSION) {
        stmt->value = check_discarded(c, ast->value);
        if (stmt->value->kind == EXPR_EXECUTION_MODE)
            stmt->value->attributes = attributes;
    } else if (ast->kind == AST_RETURN) {
        check_return(c, ast, stmt);
    } else if (stmt->kind == STMT_CASE) {
        check_label(c, ast, stmt);
    } else if (ast->kind == AST_BREAK && !body->loops && !body->in_switch) {
        report_error(c, ast->location, "'break' is not in a loop or a switch");
    } else if (ast->kind == AST_CONTINUE && !body->loops) {
        report_error(c, ast->location, "'continue' is not in a loop");
    }
}

static Stmt **check_statement(Checker *c, const AstStmt *ast, Stmt **tail)
{
    static const uint8_t kinds[] = {
        [AST_BLOCK] = STMT_BLOCK,
        [AST_EXPRESSION] = STMT_EXPRESSION,
        [AST_IF] = STMT_IF,
        [AST_WHILE] = STMT_LOOP,
        [AST_DO] = STMT_DO,
        [AST_FOR] = STMT_LOOP,
        [AST_SWITCH] = STMT_SWITCH,
        [AST_CASE] = STMT_CASE,
        [AST_DEFAULT] = STMT_CASE,
        [AST_BREAK] = STMT_BREAK,
        [AST_CONTINUE] = STMT_CONTINUE,
        [AST_DISCARD] = STMT_DISCARD,
        [AST_RETURN] = STMT_RETURN,
    };
    context_check_stack(c->context, ast->location);
    c->at.body->is_damaged |= ast->kind == AST_BAD_STMT;
    if (ast->kind == AST_EMPTY || ast->kind == AST_BAD_STMT)
        return tail;
    if (ast->kind == AST_DECLARATION)
        return check_declaration(c, ast->declaration, tail);
    Stmt *stmt = stmt_create(c, kinds[ast->kind], ast->location);
    bool has_head = ast->kind == AST_IF || ast->kind == AST_WHILE || ast->kind == AST_SWITCH;
    Scope *outside = has_head && !ast->value ? enter_block(c) : c->at.scope;
    if (ast->kind == AST_IF)
        check_if(c, ast, stmt, tail);
    else if (ast->kind == AST_FOR)
        check_for(c, ast, stmt, tail);
    else if (ast->kind == AST_WHILE || ast->kind == AST_DO)
        check_while(c, ast, stmt);
    else if (ast->kind == AST_SWITCH)
        check_switch(c, ast, stmt, tail);
    else
        check_simple(c, ast, stmt);
    c->at.scope = outside;
    while (*tail)
        tail = &(*tail)->next;
    *tail = stmt;
    return &stmt->next;
}
