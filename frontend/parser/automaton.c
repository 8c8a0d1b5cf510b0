/* Drives the tables that Lemon makes of grammar.y, in place of its own loop, which can neither reduce ahead of a token
 * nor try one out. The stack is ours too, so that it can start small. */
#include "frontend/grammar.c" /* NOLINT(bugprone-suspicious-include): the tables and the actions are static */

struct Automaton {
    yyParser lemon;
    yyStackEntry *stack, *limit;
};

/* No token is followed by STACK_MARGIN reductions of empty rules. */
enum { STACK_MARGIN = 16, FIRST_DEPTH = 32, GROWTH = 4, GREATEST_DEPTH = 8192 };

static void grow_stack(Automaton *automaton, size_t depth)
{
    Context *context = automaton->lemon.parser->context;
    if (depth > GREATEST_DEPTH)
        context_stack_exhausted(context, automaton->lemon.parser->token.location);
    yyStackEntry *stack = ARENA_ARRAY(&context->arena, yyStackEntry, depth + STACK_MARGIN);
    size_t top = (size_t)(automaton->lemon.yytos - automaton->stack);
    if (top)
        memcpy(stack, automaton->stack, (top + 1) * sizeof *stack);
    automaton->stack = stack;
    automaton->limit = stack + depth;
    automaton->lemon.yytos = stack + top;
}

Automaton *automaton_create(Parser *parser)
{
    Automaton *automaton = ARENA_NEW(&parser->context->arena, Automaton);
    automaton->lemon.parser = parser;
    grow_stack(automaton, FIRST_DEPTH);
    return automaton;
}

/* Returns the new state, or a reduction that needs no look-ahead. */
static unsigned shift(Automaton *automaton, unsigned action, const Token *token)
{
    if (automaton->lemon.yytos >= automaton->limit)
        grow_stack(automaton, (size_t)(automaton->limit - automaton->stack) * GROWTH);
    yyStackEntry *top = ++automaton->lemon.yytos;
    action += action > YY_MAX_SHIFT ? YY_MIN_REDUCE - YY_MIN_SHIFTREDUCE : 0;
    top->stateno = (YYACTIONTYPE)action;
    top->major = token->kind;
    top->minor.yy0 = *token;
    return action;
}

Outcome automaton_feed(Automaton *automaton, const Token *token)
{
    unsigned action = automaton->lemon.yytos->stateno;
    for (bool shifted = false;;) {
        if (!shifted) {
            action = yy_find_shift_action(token->kind, (YYACTIONTYPE)action);
            shifted = action <= YY_MAX_SHIFTREDUCE;
            action = shifted ? shift(automaton, action, token) : action;
        }
        if (action >= YY_MIN_REDUCE)
            action = yy_reduce(&automaton->lemon, action - YY_MIN_REDUCE, 0, (Token){0}, automaton->lemon.parser);
        else if (shifted)
            return OUTCOME_MORE;
        else
            return action == YY_ACCEPT_ACTION ? OUTCOME_END : OUTCOME_ERROR;
    }
}

/* The trial's own states lie on top of the part of the real stack that it has not reduced. */
static bool accepts_above(const yyStackEntry *real, uint8_t kind)
{
    YYACTIONTYPE trial[STACK_MARGIN], action = real->stateno;
    int count = 0;
    while ((action = yy_find_shift_action(kind, action)) >= YY_MIN_REDUCE) {
        int rule = action - YY_MIN_REDUCE;
        count += yyRuleInfoNRhs[rule];
        if (count < 0) {
            real += count;
            count = 0;
        }
        action = yy_find_reduce_action(count ? trial[count - 1] : real->stateno, yyRuleInfoLhs[rule]);
        trial[count++] = action;
    }
    return action <= YY_MAX_SHIFTREDUCE || action == YY_ACCEPT_ACTION;
}

bool automaton_accepts(const Automaton *automaton, uint8_t kind)
{
    return accepts_above(automaton->lemon.yytos, kind);
}

bool automaton_is_between_globals(const Automaton *automaton)
{
    return automaton->lemon.yytos == automaton->stack + 1;
}

bool automaton_opened_operand(const Automaton *automaton)
{
    return automaton_top(automaton) == TOKEN_LEFT_PAREN && accepts_above(automaton->lemon.yytos - 1, TOKEN_NUMBER);
}

int automaton_top(const Automaton *automaton)
{
    return automaton->lemon.yytos->major;
}

void automaton_pop(Automaton *automaton)
{
    yyStackEntry *top = automaton->lemon.yytos--;
    yy_destructor(&automaton->lemon, top->major, &top->minor);
}
