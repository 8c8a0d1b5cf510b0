/* The memory of function bodies.
 *
 * Most functions of an engine's headers are checked and never reached, and fresh memory costs more than the checking
 * does. So a body is built in a scratch area, packed into a few bytes a node, and unpacked if a call reaches it. A body
 * that something lasting points into, such as a static variable or a local struct, is pinned and stays as it is.
 */
#include "sema/checker.h"

enum { LONGEST_NUMBER = 10 };

/* Below this many names a program is too small for packing to pay. Builds with assertions always pack. */
#ifdef NDEBUG
enum { FEWEST_NAMES = 500 };
#else
enum { FEWEST_NAMES = 0 };
#endif

/* ---- Packing ---- */

typedef struct Writer {
    Checker *c;
    Location location; /* the last one written; the next is stored as a difference */
} Writer;

static void put(Writer *w, uint64_t number)
{
    Checker *c = w->c;
    ARRAY_RESERVE(c->arena, &c->packed, c->packed.count + LONGEST_NUMBER);
    uint8_t *next = c->packed.items + c->packed.count;
    for (; number >= 0x80; number >>= 7)
        *next++ = (uint8_t)(number | 0x80);
    *next++ = (uint8_t)number;
    c->packed.count = (uint32_t)(next - c->packed.items);
}

static void put_location(Writer *w, Location location)
{
    uint32_t step = location - w->location;
    put(w, step << 1 ^ (0 - (step >> 31)));
    w->location = location;
}

/* A round float ends in zero bytes, which cost nothing once they come first. */
static uint64_t payload_of(const Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE && expr->variable->storage <= STORAGE_PARAMETER)
        return (uint64_t)expr->variable->index << 1 | 1;
    return expr->kind == EXPR_CONSTANT && scalar_is_float(expr->type->scalar) ? __builtin_bswap64(expr->integer)
                                                                              : expr->integer;
}

static void put_expr(Writer *w, const Expr *expr)
{
    put(w, expr ? expr->kind | (uint64_t)expr->count << 5 : 0);
    if (!expr)
        return;
    context_check_stack(w->c->context, expr->location);
    put(w, expr->op | (uint64_t)expr->flags << 5);
    put(w, expr->type->index);
    put(w, payload_of(expr));
    put_location(w, expr->location);
    for (uint32_t i = 0; i < expr->count; i++)
        put_expr(w, expr->operands[i]);
}

static void put_variable(Writer *w, const Variable *variable)
{
    put(w, variable->index);
    put(w, variable->declared.name->id);
    put(w, variable->declared.type->index);
    put(w, variable->declared.modifiers);
    put(w, (uintptr_t)variable->value);
    put(w, variable->is_written);
    put_expr(w, variable->initializer);
}

static void put_statements(Writer *w, const Stmt *list)
{
    FOR_LIST (const Stmt, stmt, list) {
        context_check_stack(w->c->context, stmt->location);
        put(w, (stmt->kind + 1u) | stmt->hint << 4);
        put_location(w, stmt->location);
        if (stmt->kind == STMT_VARIABLE) {
            put_variable(w, stmt->variable);
            continue;
        }
        if (stmt->kind == STMT_LOOP)
            put_statements(w, stmt->other);
        put_expr(w, stmt->value);
        if (stmt->kind == STMT_LOOP)
            put_expr(w, stmt->step);
        put_statements(w, stmt->body);
        if (stmt->kind == STMT_IF)
            put_statements(w, stmt->other);
    }
    put(w, 0);
}

void archive_body(Checker *c, Function *function, bool is_pinned)
{
    if (is_pinned || c->context->names.by_id.count <= FEWEST_NAMES || c->context->error_count) {
        scratch_keep(&c->scratch);
        return;
    }
    c->packed.count = 0;
    put_statements(&(Writer){.c = c}, function->body);
    function->facts->packed_body = arena_copy(c->arena, c->packed.items, c->packed.count);
    function->body = NULL;
    scratch_recycle(&c->scratch);
}

/* ---- Unpacking ---- */

typedef struct Reader {
    Checker *c;
    const uint8_t *next;
    Location location;
    Variable **variables; /* by index */
} Reader;

static uint64_t get(Reader *r)
{
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = *r->next++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

static Location get_location(Reader *r)
{
    uint32_t folded = (uint32_t)get(r);
    return r->location += folded >> 1 ^ (0 - (folded & 1));
}

static const Type *get_type(Reader *r)
{
    return r->c->types->by_index.items[get(r)];
}

static Expr *get_expr(Reader *r)
{
    uint64_t head = get(r);
    if (!head)
        return NULL;
    context_check_stack(r->c->context, r->location);
    Expr *expr = arena_alloc(r->c->arena, sizeof(Expr) + (head >> 5) * sizeof(Expr *));
    uint64_t operation = get(r);
    *expr = (Expr){
        .kind = head & 31, .count = (uint32_t)(head >> 5), .op = operation & 31, .flags = (uint16_t)(operation >> 5)};
    expr->type = get_type(r);
    expr->integer = get(r);
    expr->location = get_location(r);
    if (expr->kind == EXPR_VARIABLE && expr->integer & 1)
        expr->variable = r->variables[expr->integer >> 1];
    else if (expr->kind == EXPR_CONSTANT && scalar_is_float(expr->type->scalar))
        expr->integer = __builtin_bswap64(expr->integer);
    for (uint32_t i = 0; i < expr->count; i++)
        expr->operands[i] = get_expr(r);
    return expr;
}

static Variable *get_variable(Reader *r)
{
    Variable *variable = ARENA_NEW(r->c->arena, Variable);
    variable->index = (uint32_t)get(r);
    r->variables[variable->index] = variable;
    variable->qualifier = "";
    variable->declared.location = r->location;
    variable->declared.name = r->c->context->names.by_id.items[get(r)];
    variable->declared.type = get_type(r);
    variable->declared.modifiers = get(r);
    variable->is_const = variable->declared.modifiers & MODIFIER_CONST;
    variable->value = (const Scalar *)(uintptr_t)get(r);
    variable->is_written = get(r);
    variable->initializer = get_expr(r);
    return variable;
}

static Stmt *get_statements(Reader *r)
{
    Stmt *first = NULL, **tail = &first;
    for (uint64_t head = get(r); head; head = get(r)) {
        context_check_stack(r->c->context, r->location);
        Stmt *stmt = *tail = stmt_create(r->c, (head & 15) - 1, get_location(r));
        tail = &stmt->next;
        stmt->hint = (uint8_t)(head >> 4);
        if (stmt->kind == STMT_VARIABLE) {
            stmt->variable = get_variable(r);
            continue;
        }
        if (stmt->kind == STMT_LOOP)
            stmt->other = get_statements(r);
        stmt->value = get_expr(r);
        if (stmt->kind == STMT_LOOP)
            stmt->step = get_expr(r);
        stmt->body = get_statements(r);
        if (stmt->kind == STMT_IF)
            stmt->other = get_statements(r);
    }
    return first;
}

void archive_restore(Checker *c, Function *function)
{
    if (!function->facts->packed_body)
        return;
    Reader reader = {c, function->facts->packed_body, 0,
                     ARENA_ARRAY(c->arena, Variable *, function->variable_count + 1)};
    for (uint32_t i = 0; i < function->parameter_count; i++)
        reader.variables[i] = function->parameters[i];
    function->body = get_statements(&reader);
}
