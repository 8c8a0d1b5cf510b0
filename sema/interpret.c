/* Runs constexpr functions on the checked tree, for the constant expressions that call them.
 *
 * Variables and temporaries are leaves on one stack, which each statement leaves as it found it, so a loop needs no
 * more memory than one of its rounds. A run stops at the first thing that is not constant, and keeps the reason: that
 * is an error only where the language asks for a constant. Steps, depth and memory are all bounded. */
#include "sema/interpret.h"
#include "sema/declarations.h"
#include "sema/intrinsic.h"
#include "sema/template.h"

#include <string.h>

/* A step is a statement, an operation, or a leaf that is computed or copied. */
enum { STEPS_OF_A_RUN = 1 << 24, STEPS_OF_A_PROGRAM = 1 << 27, DEEPEST_CALL = 256, STACK_LEAVES = MOST_LEAVES };

/* The kind of a leaf that has not been written. */
#define SCALAR_UNSET SCALAR_COUNT

typedef struct Activation {
    uint32_t first_slot; /* its variables follow, by index */
    Scalar *result;
    const Stmt *label; /* while a switch skips to it */
    uint32_t depth;
} Activation;

typedef struct Run {
    bool is_active, has_failed;
    Activation *call; /* NULL in the expression that started the run */
    uint64_t last_step;
    Location location;  /* of the failure, or until then of the latest step */
    const char *reason; /* NULL for an error that has been reported */
} Run;

/* Leaves that lie together, or the components that a swizzle picks. */
typedef struct Target {
    Scalar *leaves, *picked[4];
    bool is_copy; /* of a place that we cannot write to */
} Target;

typedef struct Slot {
    Scalar *leaves;
    Target argument; /* to which an `out` parameter is copied */
} Slot;

typedef ARRAY(Slot) Slots;

typedef struct Interpreter {
    Run run;
    Scalar *stack;
    uint32_t top;
    Slots slots;
} Interpreter;

typedef enum Flow { FLOW_ON, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN, FLOW_FAILED } Flow;

static void fail(Checker *c, Location location, const char *reason)
{
    Run *run = &c->interpreter->run;
    if (run->has_failed)
        return;
    run->has_failed = true;
    run->location = location;
    run->reason = reason;
}

#define FAIL(c, location, ...) fail(c, location, text_format((c)->arena, __VA_ARGS__))

static bool has_failed(const Checker *c)
{
    return c->interpreter->run.has_failed;
}

static bool take_step(Checker *c, Location location)
{
    Interpreter *interpreter = c->interpreter;
    context_check_stack(c->context, location);
    if (++c->interpreted_steps > STEPS_OF_A_PROGRAM)
        FAIL(c, location, "a program's constant expressions may take only %d steps in all", STEPS_OF_A_PROGRAM);
    else if (c->interpreted_steps > interpreter->run.last_step)
        FAIL(c, location, "a constant expression may take only %d steps", STEPS_OF_A_RUN);
    if (has_failed(c))
        return false;
    interpreter->run.location = location;
    return true;
}

Scalar *interpret_allocate(Checker *c, const Type *type)
{
    Interpreter *interpreter = c->interpreter;
    Scalar *leaves = interpreter->stack + interpreter->top;
    if (type->leaf_count > STACK_LEAVES - interpreter->top) {
        FAIL(c, interpreter->run.location, "a constant expression may hold only %d components at once", STACK_LEAVES);
        return ARENA_ARRAY(c->arena, Scalar, type->leaf_count);
    }
    interpreter->top += type->leaf_count;
    c->interpreted_steps += type->leaf_count;
    for (uint32_t i = 0; i < type->leaf_count; i++)
        leaves[i] = (Scalar){.kind = SCALAR_UNSET};
    return leaves;
}

static bool can_hold(Checker *c, const Type *type, Location location)
{
    bool is_plain = type_is_storable(type) || type->kind == TYPE_VOID;
    if (type->kind == TYPE_ERROR)
        fail(c, location, NULL);
    else if (!is_plain || type->holds & ~(uint32_t)(HOLDS_NUMBER | HOLDS_ARRAY) || type->leaf_count > MOST_LEAVES)
        FAIL(c, location, "a '%s' cannot be part of a constant expression", spell(c, type));
    return !has_failed(c);
}

/* ---- Places ---- */

static Target find_target(Checker *c, const Expr *expr);

static Scalar *leaf_of(const Target *target, uint32_t index)
{
    return target->leaves ? &target->leaves[index] : target->picked[index];
}

static Scalar *load(Checker *c, const Target *target, const Expr *place)
{
    Scalar *value = has_failed(c) ? NULL : interpret_allocate(c, place->type);
    for (uint32_t i = 0; value && i < place->type->leaf_count; i++) {
        value[i] = *leaf_of(target, i);
        if (value[i].kind == SCALAR_UNSET)
            fail(c, place->location, "this is read before it is written");
    }
    return has_failed(c) ? NULL : value;
}

static void store(Checker *c, const Target *target, const Expr *place, const Scalar *value)
{
    if (target->is_copy)
        fail(c, place->location, "a constant expression cannot write to this");
    for (uint32_t i = 0; !has_failed(c) && i < place->type->leaf_count; i++)
        *leaf_of(target, i) = value[i];
}

static Target find_variable(Checker *c, const Expr *expr)
{
    const Variable *variable = expr->variable;
    const Activation *call = c->interpreter->run.call;
    if (call && storage_is_automatic(variable->storage) && !variable->value)
        return (Target){.leaves = c->interpreter->slots.items[call->first_slot + variable->index].leaves};
    const Scalar *value = expr->type->leaf_count ? evaluate_node(c, expr) : c->interpreter->stack;
    if (!value)
        FAIL(c, expr->location, "the value of '%s' is not known when compiling", variable->declared.name->text);
    return (Target){.leaves = (Scalar *)value, .is_copy = expr->type->leaf_count};
}

static Target find_part(Checker *c, const Expr *expr)
{
    const Type *type = expr->operands[0]->type;
    Target whole = find_target(c, expr->operands[0]), part = {.is_copy = whole.is_copy};
    const Scalar *index = expr->kind == EXPR_INDEX ? interpret_value(c, expr->operands[1]) : NULL;
    uint32_t size = expr->type->leaf_count;
    if (has_failed(c))
        return part;
    if (expr->kind == EXPR_SWIZZLE) {
        for (uint32_t i = 0; i < size; i++)
            part.picked[i] = leaf_of(&whole, expr->components[i] / 4u * type->columns + expr->components[i] % 4u);
    } else if (!index) {
        part.leaves = whole.leaves;
        for (const Field *field = type->fields; field != expr->field; field++)
            part.leaves += field->declared.type->leaf_count;
    } else if (index->integer < (size ? type->leaf_count / size : type->length)) {
        part.leaves = leaf_of(&whole, (uint32_t)index->integer * size);
    } else {
        FAIL(c, expr->operands[1]->location, "index %d is out of bounds for '%s'", (int)index->integer, spell(c, type));
    }
    return part;
}

/* Applies an operator to a place's value and `operand`, in the operand's type. */
static void update(Checker *c, const Target *target, const Expr *place, Operator op, const Scalar *operand,
                   const Type *type)
{
    const Scalar *old = load(c, target, place);
    if (!old)
        return;
    old = evaluate_conversion(c, old, place->type, type);
    Scalar *result = interpret_allocate(c, type);
    for (uint32_t i = 0; i < type->leaf_count; i++) {
        if (!scalar_binary(op, old[i], operand[i], type, &result[i])) {
            fail(c, place->location, "this divides by zero");
            return;
        }
    }
    store(c, target, place, evaluate_conversion(c, result, type, place->type));
}

static Target assign(Checker *c, const Expr *expr)
{
    const Expr *place = expr->operands[0];
    const Scalar *value = interpret_value(c, expr->operands[1]);
    Target target = find_target(c, place);
    if (expr->op)
        update(c, &target, place, expr->op, value, expr->operands[1]->type);
    else
        store(c, &target, place, value);
    return target;
}

static Target increment(Checker *c, const Expr *expr)
{
    const Expr *place = expr->operands[0];
    bool adds = expr->op == OPERATOR_PRE_INCREMENT || expr->op == OPERATOR_POST_INCREMENT;
    Target target = find_target(c, place);
    Scalar *old = operator_is_postfix(expr->op) ? load(c, &target, place) : NULL;
    const Scalar *one =
        evaluate_conversion(c, &(Scalar){.kind = SCALAR_INT, .integer = 1}, scalar_type(c, SCALAR_INT), place->type);
    update(c, &target, place, adds ? OPERATOR_ADD : OPERATOR_SUBTRACT, one, place->type);
    return old ? (Target){.leaves = old} : target;
}

/* ---- Statements ---- */

static Flow execute(Checker *c, const Stmt *stmt);

static Flow execute_list(Checker *c, const Stmt *list)
{
    Flow flow = FLOW_ON;
    for (const Stmt *stmt = list; stmt && flow == FLOW_ON; stmt = stmt->next)
        flow = execute(c, stmt);
    return flow;
}

/* Computes a value into leaves that outlast its temporaries. */
static void compute_into(Checker *c, Scalar *leaves, const Expr *expr)
{
    uint32_t top = c->interpreter->top;
    const Scalar *value = interpret_value(c, expr);
    if (value)
        memmove(leaves, value, expr->type->leaf_count * sizeof(Scalar));
    c->interpreter->top = top;
}

static bool holds(Checker *c, const Expr *condition)
{
    const Scalar *value = condition ? interpret_value(c, condition) : NULL;
    return !condition || (value && value->integer);
}

static void declare(Checker *c, const Variable *variable)
{
    if (variable->value || variable->is_specialized)
        return;
    if (variable->storage != STORAGE_LOCAL)
        fail(c, variable->declared.location, "a static variable cannot be part of a constant expression");
    if (!can_hold(c, variable->declared.type, variable->declared.location))
        return;
    Scalar *leaves = interpret_allocate(c, variable->declared.type);
    c->interpreter->slots.items[c->interpreter->run.call->first_slot + variable->index].leaves = leaves;
    if (variable->initializer)
        compute_into(c, leaves, variable->initializer);
}

static Flow execute_loop(Checker *c, const Stmt *loop)
{
    for (uint32_t top = c->interpreter->top; take_step(c, loop->location); c->interpreter->top = top) {
        execute_list(c, loop->other);
        if (loop->kind == STMT_LOOP && !holds(c, loop->value))
            break;
        Flow flow = execute_list(c, loop->body);
        if (flow == FLOW_RETURN)
            return flow;
        if (flow == FLOW_BREAK || (loop->kind == STMT_DO && !holds(c, loop->value)))
            break;
        if (loop->kind == STMT_LOOP && loop->step)
            interpret_value(c, loop->step);
    }
    return FLOW_ON;
}

/* Returns the label with this value, or else the default, or else `fallback`. */
static const Stmt *find_label(Checker *c, const Stmt *list, uint64_t value, const Stmt *fallback)
{
    for (const Stmt *stmt = list; stmt && take_step(c, stmt->location); stmt = stmt->next) {
        if (stmt->kind == STMT_BLOCK)
            fallback = find_label(c, stmt->body, value, fallback);
        else if (stmt->kind == STMT_CASE && (!stmt->value || stmt->value->integer == value))
            fallback = stmt;
        if (fallback && fallback->value)
            break;
    }
    return fallback;
}

static Flow execute_switch(Checker *c, const Stmt *stmt)
{
    const Scalar *selector = interpret_value(c, stmt->value);
    const Stmt *label = selector ? find_label(c, stmt->body, selector->integer, NULL) : NULL;
    if (!label)
        return FLOW_ON;
    execute_list(c, stmt->other);
    c->interpreter->run.call->label = label;
    Flow flow = execute_list(c, stmt->body);
    return flow == FLOW_BREAK ? FLOW_ON : flow;
}

static Flow execute_kind(Checker *c, const Stmt *stmt)
{
    switch ((StmtKind)stmt->kind) {
    case STMT_BLOCK:
        return execute_list(c, stmt->body);
    case STMT_IF:
        return execute_list(c, holds(c, stmt->value) ? stmt->body : stmt->other);
    case STMT_LOOP:
    case STMT_DO:
        return execute_loop(c, stmt);
    case STMT_SWITCH:
        return execute_switch(c, stmt);
    case STMT_BREAK:
        return FLOW_BREAK;
    case STMT_CONTINUE:
        return FLOW_CONTINUE;
    case STMT_RETURN:
        if (stmt->value)
            compute_into(c, c->interpreter->run.call->result, stmt->value);
        return FLOW_RETURN;
    case STMT_EXPRESSION:
        find_target(c, stmt->value);
        break;
    case STMT_VARIABLE:
        declare(c, stmt->variable);
        break;
    case STMT_DISCARD:
        fail(c, stmt->location, "'discard' cannot be part of a constant expression");
        break;
    case STMT_CASE:
        break;
    }
    return FLOW_ON;
}

static Flow execute(Checker *c, const Stmt *stmt)
{
    Activation *call = c->interpreter->run.call;
    uint32_t top = c->interpreter->top;
    if (!take_step(c, stmt->location))
        return FLOW_FAILED;
    if (call->label == stmt)
        call->label = NULL;
    Flow flow = !call->label || stmt->kind == STMT_BLOCK ? execute_kind(c, stmt) : FLOW_ON;
    if (stmt->kind != STMT_VARIABLE)
        c->interpreter->top = top;
    return has_failed(c) ? FLOW_FAILED : flow;
}

/* ---- Calls ---- */

static bool can_call(Checker *c, const Expr *call)
{
    Function *function = call->function;
    if (!(function->declared.modifiers & MODIFIER_CONSTEXPR)) {
        FAIL(c, call->location, "'%s' is not constexpr", spell_function(c, function));
        return false;
    }
    const Record *record = function->facts->record;
    if (function->facts->is_lazy && !function_definition(c->program, function)->body &&
        (!record || record->progress == PROGRESS_DONE)) {
        Run suspended = c->interpreter->run; /* the body has constant expressions of its own */
        c->interpreter->run = (Run){0};
        function_instantiate(c, function);
        c->interpreter->run = suspended;
    }
    bool is_complete = function_definition(c->program, function)->end;
    if (!is_complete)
        FAIL(c, call->location, "the definition of '%s' is not complete here", spell_function(c, function));
    return is_complete;
}

/* Returns the parameter's leaves. A method's object is shared with the caller, unless it is constant. */
static Scalar *pass(Checker *c, const Expr *argument, bool is_object, Target *target)
{
    if (is_object && !(argument->flags & EXPR_IS_READ_ONLY)) {
        *target = find_target(c, argument);
        if (target->is_copy)
            fail(c, argument->location, "a constant expression cannot write to this");
        return target->leaves;
    }
    if (!can_hold(c, argument->type, argument->location))
        return NULL;
    Scalar *leaves = interpret_allocate(c, argument->type);
    if (argument->kind != EXPR_REFERENCE) {
        compute_into(c, leaves, argument);
        return leaves;
    }
    const Expr *place = argument->operands[0];
    *target = find_target(c, place);
    const Scalar *value = argument->flags & EXPR_COPIES_IN ? load(c, target, place) : NULL;
    return value ? (Scalar *)evaluate_conversion(c, value, place->type, argument->type) : leaves;
}

static void copy_out(Checker *c, const Expr *reference, const Slot *slot)
{
    const Expr *place = reference->operands[0];
    const Scalar *value = slot->leaves;
    if (place->type != reference->type && load(c, &(Target){.leaves = slot->leaves}, reference))
        value = evaluate_conversion(c, value, reference->type, place->type);
    store(c, &slot->argument, place, value);
}

static Scalar *call_function(Checker *c, const Expr *expr)
{
    Run *run = &c->interpreter->run;
    const Function *function = expr->function;
    Activation *caller = run->call, call = {.depth = caller ? caller->depth + 1 : 0};
    if (call.depth == DEEPEST_CALL)
        FAIL(c, expr->location, "calls in a constant expression may nest only %d deep", DEEPEST_CALL);
    if (has_failed(c) || !can_call(c, expr))
        return NULL;
    call.result = interpret_allocate(c, expr->type);
    uint32_t top = c->interpreter->top;
    Slots *slots = &c->interpreter->slots;
    uint32_t first = call.first_slot = slots->count;
    const Definition definition = *function_definition(c->program, function);
    for (uint32_t i = 0; i < definition.variable_count; i++)
        ARRAY_PUSH(c->arena, slots, (Slot){0});
    c->interpreted_steps += definition.variable_count;
    for (uint32_t i = 0; i < expr->count && !has_failed(c); i++) {
        Slot slot = {0};
        slot.leaves = pass(c, expr->operands[i], i < function->has_object, &slot.argument);
        slots->items[first + i] = slot;
    }
    run->call = &call;
    if (execute(c, definition.body) != FLOW_RETURN && expr->type->kind != TYPE_VOID)
        FAIL(c, definition.end, "'%s' ends here without returning a value", function->declared.name->text);
    run->call = caller;
    for (uint32_t i = 0; i < expr->count && !has_failed(c); i++) {
        if (expr->operands[i]->flags & EXPR_COPIES_OUT)
            copy_out(c, expr->operands[i], &slots->items[first + i]);
    }
    slots->count = first;
    c->interpreter->top = top;
    return call.result;
}

/* ---- Expressions ---- */

static bool is_constant_intrinsic(const Expr *expr)
{
    Role role = intrinsic_row(expr->intrinsic)->role;
    return role == ROLE_ABS || role == ROLE_MIN || role == ROLE_MAX || role == ROLE_BITCAST;
}

static const Scalar *compute(Checker *c, const Expr *expr)
{
    if (!expr->type->leaf_count && (expr->kind == EXPR_CONSTRUCT || expr->kind == EXPR_FILL)) {
        for (uint32_t i = 0; i < expr->count; i++)
            find_target(c, expr->operands[i]);
        return c->interpreter->stack;
    }
    bool is_intrinsic = expr->kind == EXPR_INTRINSIC;
    const Scalar *value = !is_intrinsic || is_constant_intrinsic(expr) ? evaluate_node(c, expr) : NULL;
    if (value || has_failed(c))
        return value;
    if (is_intrinsic)
        FAIL(c, expr->location, "this call of '%s' cannot be computed when compiling",
             intrinsic_row(expr->intrinsic)->name);
    else
        fail(c, expr->location,
             expr->kind == EXPR_BINARY ? "this divides by zero" : "this is not a constant operation");
    return NULL;
}

/* An expression that is no place gives a temporary. The result means nothing once the run has failed. */
static Target find_target(Checker *c, const Expr *expr)
{
    if (!take_step(c, expr->location) || !can_hold(c, expr->type, expr->location))
        return (Target){0};
    switch (expr->kind) {
    case EXPR_VARIABLE:
        return find_variable(c, expr);
    case EXPR_FIELD:
    case EXPR_INDEX:
    case EXPR_SWIZZLE:
        return find_part(c, expr);
    case EXPR_ASSIGN:
        return assign(c, expr);
    case EXPR_INCREMENT:
        return increment(c, expr);
    case EXPR_CALL:
        return (Target){.leaves = call_function(c, expr)};
    default:
        return (Target){.leaves = (Scalar *)compute(c, expr), .is_copy = expr->flags & EXPR_IS_PLACE};
    }
}

const Scalar *interpret_value(Checker *c, const Expr *expr)
{
    Target target = find_target(c, expr);
    return load(c, &target, expr);
}

/* ---- Runs ---- */

bool interpret_is_running(const Checker *c)
{
    return c->interpreter && c->interpreter->run.is_active;
}

bool interpret_is_needed(Checker *c, const Expr *expr)
{
    if (!(expr->flags & EXPR_HAS_EFFECTS))
        return false;
    context_check_stack(c->context, expr->location);
    bool is_needed = expr->kind == EXPR_CALL && expr->function->declared.modifiers & MODIFIER_CONSTEXPR;
    for (uint32_t i = 0; i < expr->count && !is_needed; i++)
        is_needed = interpret_is_needed(c, expr->operands[i]);
    return is_needed;
}

const Scalar *interpret_run(Checker *c, const Expr *expr)
{
    if (!c->interpreter) {
        c->interpreter = ARENA_NEW(c->arena, Interpreter);
        c->interpreter->stack = ARENA_ARRAY(c->arena, Scalar, STACK_LEAVES + 1);
    }
    Interpreter *interpreter = c->interpreter;
    uint32_t top = interpreter->top;
    interpreter->run = (Run){.is_active = true, .last_step = c->interpreted_steps + STEPS_OF_A_RUN};
    const Scalar *value = interpret_value(c, expr);
    interpreter->run.is_active = false;
    interpreter->top = top;
    return value ? arena_copy(c->arena, value, (expr->type->leaf_count + 1) * sizeof(Scalar)) : NULL;
}

void evaluate_explain(Checker *c, const Expr *expr)
{
    bool may_call = c->options->hlsl_version > 2021 && expr->flags & EXPR_HAS_EFFECTS;
    if (may_call && !interpret_run(c, expr) && c->interpreter->run.reason)
        report_note(c, c->interpreter->run.location, "%s", c->interpreter->run.reason);
}
