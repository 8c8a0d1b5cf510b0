/* The memory of function bodies.
 *
 * Most functions of an engine's headers are checked and never reached, and fresh memory costs more than the checking
 * does. So a body is built in a scratch area, packed to a third of its size, and unpacked if a call reaches it. A body
 * that something lasting points into, such as a static variable or a local struct, is pinned and stays as it is.
 */
#include "sema/checker.h"
#include "support/platform.h"
#include "support/source.h"

#include <string.h>

/* The records have fixed fields, since a branch for each byte would cost more than the bytes do. They lie at any
 * address. */
#define AT_ANY_ADDRESS __attribute__((packed, may_alias))

typedef struct AT_ANY_ADDRESS PackedExpr {
    uint8_t kind, op, flags;
    uint8_t sizes; /* the operands' count up to MANY_OPERANDS, times 16, plus how many bytes of `payload` are there */
    uint32_t type;
    Location location;
    uint64_t payload; /* lowest byte first */
} PackedExpr;

/* From this many on, the count follows the payload. */
enum { MANY_OPERANDS = 15 };

_Static_assert(offsetof(Expr, flags) == offsetof(PackedExpr, flags) && EXPR_HAS_EFFECTS <= UINT8_MAX,
               "both start with the same three bytes");

enum { HAS_NEXT = 1 << 0, HAS_VALUE = 1 << 1, HAS_BODY = 1 << 2, HAS_OTHER = 1 << 3, HAS_STEP = 1 << 4 };

typedef struct AT_ANY_ADDRESS PackedStmt {
    uint8_t kind, hint, parts;
    Location location;
} PackedStmt;

typedef struct AT_ANY_ADDRESS PackedVariable {
    uint32_t index, type;
    Name *name;
    Modifiers modifiers;
    const Scalar *value;
    bool is_written;
} PackedVariable;

/* ---- Packing ---- */

enum { LARGEST_RECORD = sizeof(PackedStmt) + sizeof(PackedVariable) };

/* Keeps the first `used` bytes, and returns the place after them. */
__attribute__((noinline)) static uint8_t *reserve(Checker *c, size_t used)
{
    c->packed.count = (uint32_t)used;
    ARRAY_RESERVE(c->arena, &c->packed, (size_t)c->packed.count + (size_t)16 * LARGEST_RECORD);
    c->packed_limit = c->packed.items + c->packed.capacity - LARGEST_RECORD;
    return c->packed.items + c->packed.count;
}

/* Each function takes the place to write at, and returns the place after. */
static uint8_t *make_room(Checker *c, uint8_t *place)
{
    return place < c->packed_limit ? place : reserve(c, (size_t)(place - c->packed.items));
}

static uint64_t little_endian(uint64_t number)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? number : __builtin_bswap64(number);
}

/* A round float ends in zero bytes, which cost nothing once they come first. */
static uint64_t leaf_payload(const Expr *leaf)
{
    if (leaf->kind == EXPR_VARIABLE)
        return leaf->variable->storage <= STORAGE_PARAMETER ? (uint64_t)leaf->variable->index << 1 | 1 : leaf->integer;
    bool is_real = (leaf->kind == EXPR_CONSTANT) & scalar_is_float(leaf->type->scalar);
    return is_real ? __builtin_bswap64(leaf->integer) : leaf->integer;
}

__attribute__((always_inline)) static inline uint8_t *put_node(Checker *c, uint8_t *place, const Expr *expr,
                                                               unsigned count, uint64_t payload)
{
    unsigned size = (63 ^ (unsigned)__builtin_clzll(payload | 1)) / 8 + 1;
    PackedExpr *packed = memcpy(make_room(c, place), expr, offsetof(PackedExpr, type));
    packed->sizes = (uint8_t)(count * 16 + size);
    packed->type = expr->type->index;
    packed->location = expr->location;
    packed->payload = little_endian(payload);
    return (uint8_t *)packed + offsetof(PackedExpr, payload) + size;
}

static uint8_t *put_expr(Checker *c, uint8_t *place, const Expr *expr)
{
    context_check_stack(c->context, expr->location);
    for (uint32_t count; (count = expr->count); expr = expr->operands[count - 1]) {
        place = put_node(c, place, expr, MINIMUM(count, MANY_OPERANDS), expr->integer);
        if (count >= MANY_OPERANDS)
            place = (uint8_t *)memcpy(place, &expr->count, sizeof expr->count) + sizeof expr->count;
        for (uint32_t i = 0; i + 1 < count; i++) {
            const Expr *operand = expr->operands[i];
            place =
                operand->count ? put_expr(c, place, operand) : put_node(c, place, operand, 0, leaf_payload(operand));
        }
    }
    return put_node(c, place, expr, 0, leaf_payload(expr));
}

static uint8_t *put_statements(Checker *c, uint8_t *place, const Stmt *list)
{
    FOR_LIST (const Stmt, stmt, list) {
        const Variable *variable = stmt->kind == STMT_VARIABLE ? stmt->variable : NULL;
        const Expr *value = variable ? variable->initializer : stmt->value, *step = variable ? NULL : stmt->step;
        unsigned parts = (stmt->next ? HAS_NEXT : 0) | (value ? HAS_VALUE : 0) | (stmt->body ? HAS_BODY : 0) |
                         (stmt->other ? HAS_OTHER : 0) | (step ? HAS_STEP : 0);
        context_check_stack(c->context, stmt->location);
        place = make_room(c, place);
        *(PackedStmt *)place = (PackedStmt){stmt->kind, stmt->hint, (uint8_t)parts, stmt->location};
        place += sizeof(PackedStmt);
        if (variable) {
            const Declared *declared = &variable->declared;
            *(PackedVariable *)place =
                (PackedVariable){variable->index,     declared->type->index, declared->name,
                                 declared->modifiers, variable->value,       variable->is_written};
            place += sizeof(PackedVariable);
        }
        /* A variable comes before its uses, and only a loop's `other` declares one for the rest. */
        bool other_is_first = stmt->kind == STMT_LOOP;
        place = other_is_first ? put_statements(c, place, stmt->other) : place;
        place = value ? put_expr(c, place, value) : place;
        if (!(parts & (HAS_STEP | HAS_BODY | HAS_OTHER)))
            continue;
        place = step ? put_expr(c, place, step) : place;
        place = put_statements(c, place, stmt->body);
        place = other_is_first ? place : put_statements(c, place, stmt->other);
    }
    return place;
}

/* Not in a small program, nor for the entry point, nor for the first bodies on huge pages, which are cheaper than
 * packing. There a tiny body is cheaper too, and no later body would need most of a huge one's memory. Builds with
 * assertions always pack, so that the tests cover it. */
static bool packing_pays(const Checker *c, const Function *function)
{
#ifdef NDEBUG
    enum { SMALL_PROGRAM = 12 << 10, FIRST_BODIES = 1 << 20, TINY_BODY = 512, HUGE_BODY = 1 << 20 };
    if (source_size(c->context) <= SMALL_PROGRAM)
        return false;
    size_t size = scratch_used_size(&c->scratch);
    return (c->arena->reserved < HUGE_PAGE_SIZE ||
            (scratch_size(&c->scratch) > FIRST_BODIES && size > TINY_BODY && size < HUGE_BODY)) &&
           strcmp(function->declared.name->text, c->options->entry_point) != 0;
#else
    (void)c;
    (void)function;
    return true;
#endif
}

void archive_body(Checker *c, Function *function, bool is_pinned)
{
    if (is_pinned || c->context->error_count || !packing_pays(c, function)) {
        scratch_keep(&c->scratch);
        return;
    }
    const uint8_t *end = put_statements(c, reserve(c, 0), function->body);
    function->facts->packed_body = arena_copy(c->arena, c->packed.items, (size_t)(end - c->packed.items));
    function->body = NULL;
    scratch_recycle(&c->scratch);
}

/* ---- Unpacking ---- */

typedef struct Reader {
    Checker *c;
    const uint8_t *next;
    Variable **variables; /* by index */
} Reader;

static void get(Reader *r, void *record, size_t size)
{
    memcpy(record, r->next, size);
    r->next += size;
}

static Expr *get_expr(Reader *r)
{
    PackedExpr packed;
    get(r, &packed, offsetof(PackedExpr, payload));
    context_check_stack(r->c->context, packed.location);
    uint64_t payload = 0;
    for (unsigned i = 0; i < (packed.sizes & 15u); i++)
        payload |= (uint64_t)*r->next++ << 8 * i;
    uint32_t count = packed.sizes >> 4;
    if (count == MANY_OPERANDS)
        get(r, &count, sizeof count);
    Expr *expr = arena_alloc(r->c->arena, sizeof(Expr) + count * sizeof(Expr *));
    *expr =
        (Expr){packed.kind, packed.op, packed.flags, count, packed.location, r->c->types->by_index.items[packed.type],
               {payload}};
    if (expr->kind == EXPR_VARIABLE && payload & 1)
        expr->variable = r->variables[payload >> 1];
    else if (expr->kind == EXPR_CONSTANT && scalar_is_float(expr->type->scalar))
        expr->integer = __builtin_bswap64(payload);
    for (uint32_t i = 0; i < count; i++)
        expr->operands[i] = get_expr(r);
    return expr;
}

static Variable *get_variable(Reader *r, const PackedStmt *stmt)
{
    PackedVariable packed;
    get(r, &packed, sizeof packed);
    Variable *variable = r->variables[packed.index] = ARENA_NEW(r->c->arena, Variable);
    variable->index = packed.index;
    variable->qualifier = "";
    variable->declared.location = stmt->location;
    variable->declared.name = packed.name;
    variable->declared.type = r->c->types->by_index.items[packed.type];
    variable->declared.modifiers = packed.modifiers;
    variable->is_const = packed.modifiers & MODIFIER_CONST;
    variable->value = packed.value;
    variable->is_written = packed.is_written;
    variable->initializer = stmt->parts & HAS_VALUE ? get_expr(r) : NULL;
    return variable;
}

static Stmt *get_statements(Reader *r, bool has_any)
{
    Stmt *first = NULL, **tail = &first;
    for (PackedStmt packed; has_any; has_any = packed.parts & HAS_NEXT) {
        get(r, &packed, sizeof packed);
        context_check_stack(r->c->context, packed.location);
        Stmt *stmt = *tail = stmt_create(r->c, packed.kind, packed.location);
        tail = &stmt->next;
        stmt->hint = packed.hint;
        if (stmt->kind == STMT_VARIABLE) {
            stmt->variable = get_variable(r, &packed);
            continue;
        }
        if (stmt->kind == STMT_LOOP)
            stmt->other = get_statements(r, packed.parts & HAS_OTHER);
        stmt->value = packed.parts & HAS_VALUE ? get_expr(r) : NULL;
        stmt->step = packed.parts & HAS_STEP ? get_expr(r) : NULL;
        stmt->body = get_statements(r, packed.parts & HAS_BODY);
        if (stmt->kind != STMT_LOOP)
            stmt->other = get_statements(r, packed.parts & HAS_OTHER);
    }
    return first;
}

void archive_restore(Checker *c, Function *function)
{
    if (!function->facts->packed_body)
        return;
    Reader reader = {c, function->facts->packed_body, ARENA_ARRAY(c->arena, Variable *, function->variable_count)};
    for (uint32_t i = 0; i < function->parameter_count; i++)
        reader.variables[i] = function->parameters[i];
    function->body = get_statements(&reader, true);
}
