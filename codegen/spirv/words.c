/* Appending instructions to the module's sections. */
#include "codegen/spirv/emitter.h"

#include <string.h>

void spirv_check_limit(Emitter *emitter, size_t count, uint32_t limit, const char *what)
{
    if (count > limit)
        diag_fatal(emitter->context, emitter->location, "this passes SPIR-V's limit of %u %s", limit, what);
}

static uint32_t *lengthen(Emitter *emitter, Section section, uint32_t start, size_t count)
{
    Words *words = &emitter->sections[section];
    if (words->count - start + count > SpvOpCodeMask)
        spirv_check_limit(emitter, words->count - start + count, SpvOpCodeMask, "words in one instruction");
    ARRAY_RESERVE(emitter->arena, words, words->count + count);
    uint32_t *added = words->items + words->count;
    words->count += (uint32_t)count;
    words->items[start] += (uint32_t)count << SpvWordCountShift;
    return added;
}

void spirv_extend(Emitter *emitter, Section section, uint32_t start, const uint32_t *words, size_t count)
{
    uint32_t *added = lengthen(emitter, section, start, count);
    for (size_t i = 0; i < count; i++)
        added[i] = words[i];
}

void spirv_extend_text(Emitter *emitter, Section section, uint32_t start, const char *text, size_t length)
{
    uint32_t *added = lengthen(emitter, section, start, length / 4 + 1);
    for (size_t i = 0; i < length; i++)
        added[i / 4] |= (uint32_t)(unsigned char)text[i] << i % 4 * 8;
}

void spirv_write(Emitter *emitter, Section section, uint32_t op, const uint32_t *words, size_t count)
{
    uint32_t start = emitter->sections[section].count;
    ARRAY_PUSH(emitter->arena, &emitter->sections[section], op | 1u << SpvWordCountShift);
    spirv_extend(emitter, section, start, words, count);
}

void spirv_write_text(Emitter *emitter, Section section, uint32_t op, const uint32_t *words, size_t count,
                      const char *text)
{
    uint32_t start = emitter->sections[section].count;
    spirv_write(emitter, section, op, words, count);
    spirv_extend_text(emitter, section, start, text, strlen(text));
}

SpvId spirv_compute(Emitter *emitter, uint32_t op, const IrType *type, const uint32_t *words, size_t count)
{
    uint32_t base = emitter->pending.count;
    for (size_t i = 0; i < count; i++)
        spirv_push(emitter, words[i]);
    return spirv_compute_pushed(emitter, op, type, base);
}

void spirv_push(Emitter *emitter, uint32_t word)
{
    ARRAY_PUSH(emitter->arena, &emitter->pending, word);
}

SpvId spirv_compute_pushed(Emitter *emitter, uint32_t op, const IrType *type, uint32_t base)
{
    uint32_t head[2] = {0}, start = emitter->sections[SECTION_CODE].count;
    if (type) {
        head[0] = spirv_type(emitter, type);
        head[1] = spirv_new_id(emitter);
    }
    spirv_write(emitter, SECTION_CODE, op, head, type ? 2 : 0);
    spirv_extend(emitter, SECTION_CODE, start, emitter->pending.items + base, emitter->pending.count - base);
    emitter->pending.count = base;
    return head[1];
}

void spirv_name(Emitter *emitter, SpvId id, const char *name)
{
    if (name)
        spirv_write_text(emitter, SECTION_NAMES, SpvOpName, &id, 1, name);
}

void spirv_decorate(Emitter *emitter, SpvId id, SpvDecoration decoration)
{
    spirv_write(emitter, SECTION_DECORATIONS, SpvOpDecorate, WORDS(id, decoration));
}
