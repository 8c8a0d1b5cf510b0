#include "sema/skim/verdicts.h"

#include <string.h>

enum { FIRST_CAPACITY = 128, LARGEST_CAPACITY = 2048 };

void verdicts_release(Skimmer *s)
{
    arena_recycle(s->c->arena, s->verdicts.slots, s->verdicts.capacity * sizeof(Verdict));
}

static Verdicts create_table(Arena *arena, uint32_t capacity)
{
    return (Verdicts){ARENA_ARRAY(arena, Verdict, capacity), capacity, 0};
}

void verdicts_clear(Skimmer *s)
{
    verdicts_release(s);
    s->verdicts = create_table(s->c->arena, FIRST_CAPACITY);
}

static void insert(Verdicts *table, const Verdict *verdict)
{
    uint32_t count = (uint8_t)verdict->operation >> OPERATION_COUNT_SHIFT;
    *verdict_slot(table, verdict->operation, verdict->operands, count, UINT32_MAX) = *verdict;
    table->count++;
}

static void make_room(Skimmer *s)
{
    Verdicts *table = &s->verdicts;
    if (table->capacity == LARGEST_CAPACITY) {
        memset(table->slots, 0, table->capacity * sizeof(Verdict));
        table->count = 0;
        return;
    }
    Verdicts larger = create_table(s->c->arena, table->capacity * 4);
    for (uint32_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].operation)
            insert(&larger, &table->slots[i]);
    }
    verdicts_release(s);
    *table = larger;
}

Sketch verdict_by_trial(Skimmer *s, const Step *step, uint32_t operation, const Sketch *operands, Sketch relevant)
{
    Trial trial = trial_run(s, step, operands);
    if (!trial.result || !trial.holds_everywhere)
        return trial.result;
    if (s->verdicts.count >= s->verdicts.capacity / 8 * 5)
        make_room(s);
    Verdict verdict = {operation, .result = trial.result, .written = trial.written};
    for (uint32_t i = 0; i < step->count; i++)
        verdict.operands[i] = operands[i] & relevant;
    insert(&s->verdicts, &verdict);
    return trial.result;
}
