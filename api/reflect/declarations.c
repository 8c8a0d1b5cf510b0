#include "api/reflect/declarations.h"

#include "sema/type_table.h"

#include <string.h>

static const Variable **slot(Declarations *declarations, const char *name)
{
    uint32_t id = names_intern(declarations->arena, &declarations->names, name, strlen(name))->id;
    while (declarations->uniforms.count <= id)
        ARRAY_PUSH(declarations->arena, &declarations->uniforms, NULL);
    return &declarations->uniforms.items[id];
}

Declarations declarations_index(Arena *arena, const Program *program)
{
    Declarations declarations = {.arena = arena, .program = program};
    for (uint32_t i = 0; program && i < program->uniforms.count; i++) {
        const Variable *variable = program->uniforms.items[i];
        if (variable->storage == STORAGE_BUFFER || !variable->declared.name)
            continue;
        /* Where the module leaves out the namespace, a name most likely means the uniform that is used. */
        const char *name = variable->declared.name->text;
        const Variable **plain = slot(&declarations, name);
        if (!*plain ||
            (variable_is(program, variable, VARIABLE_REACHED) && !variable_is(program, *plain, VARIABLE_REACHED)))
            *plain = variable;
        if (*variable->qualifier)
            *slot(&declarations, text_format(arena, "%s%s", variable->qualifier, name)) = variable;
    }
    return declarations;
}

const Type *declarations_uniform(Declarations *declarations, const char *name)
{
    const Variable *variable = *slot(declarations, name);
    const Type *type = variable ? type_without_arrays(variable->declared.type) : NULL;
    if (type && type->kind == TYPE_OBJECT)
        return type->element ? type_without_arrays(type->element) : NULL;
    return type;
}

static bool has_members_of(const Type *declared, const Reflected *type)
{
    if (declared->kind != TYPE_STRUCT)
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < declared->field_count; i++) {
        const Name *name = declared->fields[i].declared.name;
        if (!field_is_first(&declared->fields[i]))
            continue;
        if (count == type->value || (name && strcmp(name->text, type->members[count].name) != 0))
            return false;
        count++;
    }
    return count == type->value;
}

const Type *declarations_struct(const Declarations *declarations, const Reflected *type, const char *name,
                                const Type *likely)
{
    if (likely && has_members_of(likely, type))
        return likely;
    /* What comes from a descriptor heap has no uniform. */
    for (uint32_t i = 0; declarations->program && i < program_type_count(declarations->program); i++) {
        const Type *declared = declarations->program->types->by_index.items[i];
        if (declared->name && !strcmp(declared->name->text, name) && has_members_of(declared, type))
            return declared;
    }
    return NULL;
}
