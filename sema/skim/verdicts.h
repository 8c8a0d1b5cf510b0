/* The outcomes of silent trials, in a hash table that is emptied when it can grow no more. */
#ifndef HLSLC_SEMA_SKIM_VERDICTS_H
#define HLSLC_SEMA_SKIM_VERDICTS_H

#include "sema/skim/skimmer.h"

enum { REMEMBERED_OPERANDS = 5 };

typedef struct Verdict {
    uint32_t operation; /* 0 in a free slot */
    Sketch operands[REMEMBERED_OPERANDS];
    Sketch result;
    uint32_t written; /* as in Skimmer */
} Verdict;

enum { OPERATION_COUNT_SHIFT = 5, OPERATION_DETAIL_SHIFT = 8 };

_Static_assert(STEP_METHOD < 1 << OPERATION_COUNT_SHIFT && REMEMBERED_OPERANDS < 8, "the two share a byte");

void verdicts_clear(Skimmer *s);
void verdicts_release(Skimmer *s);

/* Runs the trial, and remembers its outcome if that holds everywhere. */
Sketch verdict_by_trial(Skimmer *s, const Step *step, uint32_t operation, const Sketch *operands, Sketch relevant);

/* The slot that holds this verdict, or else a free one. */
ALWAYS_INLINE Verdict *verdict_slot(const Verdicts *table, uint32_t operation, const Sketch *operands, uint32_t count,
                                    Sketch relevant)
{
    uint32_t hash = operation * 0x9e3779b1u;
    for (uint32_t i = 0; i < count; i++)
        hash = (hash + (operands[i] & relevant)) * 0x85ebca6bu;
    for (size_t place = (uint64_t)hash * table->capacity >> 32;; place = (place + 1) & (table->capacity - 1)) {
        Verdict *verdict = &table->slots[place];
        uint32_t difference = verdict->operation ^ operation;
        for (uint32_t i = 0; i < count; i++)
            difference |= verdict->operands[i] ^ (operands[i] & relevant);
        if (!difference || !verdict->operation)
            return verdict;
    }
}

/* What a step makes of its `count` operands, of which only the `relevant` bits matter. `detail` tells apart the
 * operations of one kind of step. */
ALWAYS_INLINE Sketch verdict_for(Skimmer *s, const Step *step, uint32_t detail, const Sketch *operands, uint32_t count,
                                 Sketch relevant)
{
    if (count > REMEMBERED_OPERANDS)
        return trial_run(s, step, operands).result;
    uint32_t operation = detail << OPERATION_DETAIL_SHIFT | count << OPERATION_COUNT_SHIFT | step->kind;
    const Verdict *verdict = verdict_slot(&s->verdicts, operation, operands, count, relevant);
    if (verdict->operation != operation)
        return verdict_by_trial(s, step, operation, operands, relevant);
    s->written |= verdict->written;
    return verdict->result;
}

#endif
