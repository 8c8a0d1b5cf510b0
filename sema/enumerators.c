#include "sema/enumerators.h"

#include "sema/symbols.h"
#include "sema/tree.h"

Enumerators enumerators_of(Arena *arena, const Type *type)
{
    Enumerators newest_first = {0}, in_order = {0};
    FOR_LIST (const Symbol, symbol, type->record->scope->symbols) {
        if (symbol->kind == SYMBOL_CONSTANT)
            ARRAY_PUSH(arena, &newest_first, (Enumerator){symbol->name, symbol->constant->integer});
    }
    for (uint32_t i = newest_first.count; i--;)
        ARRAY_PUSH(arena, &in_order, newest_first.items[i]);
    return in_order;
}
