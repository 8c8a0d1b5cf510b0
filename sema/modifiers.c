/* Which modifiers and annotations each kind of declaration may have. */
#include "sema/declarations.h"

#include <string.h>

enum { ON_SIGNATURE = ON_FUNCTION | ON_PARAMETER | ON_FIELD };

static const struct {
    Modifiers modifiers;
    char name[20];
    uint16_t subjects;
    Modifiers excluded;
} rows[] = {
    {MODIFIER_STATIC, "static", ON_GLOBAL | ON_LOCAL | ON_FIELD | ON_FUNCTION, MODIFIER_EXTERN | MODIFIER_UNIFORM},
    {MODIFIER_EXTERN, "extern", ON_GLOBAL, MODIFIER_GROUPSHARED},
    {MODIFIER_UNIFORM, "uniform", ON_GLOBAL | ON_PARAMETER, MODIFIER_OUT | MODIFIER_GROUPSHARED},
    {MODIFIER_GROUPSHARED, "groupshared", ON_GLOBAL | ON_PARAMETER, 0},
    {MODIFIER_SHARED, "shared", ON_GLOBAL, 0},
    {MODIFIER_CONSTEXPR, "constexpr", ON_GLOBAL | ON_LOCAL | ON_FUNCTION, MODIFIER_UNIFORM | MODIFIER_GROUPSHARED},
    {MODIFIER_VOLATILE, "volatile", 0, 0},
    {MODIFIER_EXPORT, "export", ON_FUNCTION, MODIFIER_STATIC},
    {MODIFIER_IN, "in", ON_PARAMETER, 0},
    {MODIFIER_OUT, "out", ON_PARAMETER, 0},
    {MODIFIER_NOINTERPOLATION, "nointerpolation", ON_SIGNATURE, 0},
    {MODIFIER_LINEAR, "linear", ON_SIGNATURE, MODIFIER_NOINTERPOLATION},
    {MODIFIER_CENTROID, "centroid", ON_SIGNATURE, MODIFIER_NOINTERPOLATION},
    {MODIFIER_NOPERSPECTIVE, "noperspective", ON_SIGNATURE, MODIFIER_NOINTERPOLATION},
    {MODIFIER_SAMPLE, "sample", ON_SIGNATURE, MODIFIER_NOINTERPOLATION},
    {MODIFIER_POINT | MODIFIER_LINE | MODIFIER_TRIANGLE | MODIFIER_LINEADJ | MODIFIER_TRIANGLEADJ, "a primitive type",
     ON_PARAMETER, 0},
    {MODIFIER_VERTICES | MODIFIER_INDICES | MODIFIER_PRIMITIVES | MODIFIER_PAYLOAD, "a mesh modifier", ON_PARAMETER, 0},
};

static const char *subject_name(unsigned subject)
{
    if (subject & (ON_GLOBAL | ON_LOCAL))
        return subject == ON_GLOBAL ? "a global variable" : "a local variable";
    if (subject == ON_FIELD)
        return "a field";
    return subject == ON_PARAMETER ? "a parameter" : "a function";
}

/* The register classes that suit a type, or NULL for any. */
static const char *register_classes(const Type *type)
{
    const ObjectInfo *object = type_without_arrays(type)->object;
    if (!object)
        return type_is_numeric(type_without_arrays(type)) ? "cbi" : NULL;
    if (!object_is_resource(object) || object->class == CLASS_ACCELERATION_STRUCTURE ||
        object->dimension == DIMENSION_SUBPASS)
        return NULL;
    if (object->flags & OBJECT_WRITABLE || object->id == OBJECT_ConstantBuffer)
        return object->flags & OBJECT_WRITABLE ? "u" : "b";
    if (object->class == CLASS_SAMPLER)
        return "st";
    return object->class == CLASS_TEXTURE && object->dimension != DIMENSION_BUFFER ? "ts" : "t";
}

void check_registers(Checker *c, const AstAnnotation *annotations, const char *classes)
{
    FOR_LIST (const AstAnnotation, annotation, annotations) {
        if (annotation->kind != AST_REGISTER || !annotation->register_class)
            continue;
        if (classes && !strchr(classes, annotation->register_class))
            report_error(c, annotation->location, "this needs a '%c' register, not a '%c' register", classes[0],
                         annotation->register_class);
        FOR_LIST (const AstAnnotation, later, annotation->next) {
            if (later->kind == AST_REGISTER && later->name == annotation->name &&
                later->register_class == annotation->register_class && later->number != annotation->number)
                report_error(c, annotation->location, "this register conflicts with a later one");
        }
    }
}

static void check_annotations(Checker *c, const Declared *declared, unsigned subject)
{
    FOR_LIST (const AstAnnotation, annotation, declared->annotations) {
        if (annotation->kind == AST_SEMANTIC && subject == ON_LOCAL)
            report_error(c, annotation->location, "a local variable cannot have a semantic");
        else if (annotation->kind == AST_PACK_OFFSET && !c->at.buffer)
            report_error(c, annotation->location, "'packoffset' can only be used in a cbuffer or tbuffer");
    }
}

static void check_coherence(Checker *c, const Declared *declared)
{
    const Type *type = type_without_arrays(declared->type);
    if (type->kind != TYPE_ERROR && !(type->kind == TYPE_OBJECT && type->object->flags & OBJECT_WRITABLE))
        report_error(c, declared->location, "'globallycoherent' needs a writable resource, not '%s'", spell(c, type));
}

void check_modifiers(Checker *c, const Declared *declared, unsigned subject)
{
    const Modifiers always_fine =
        MODIFIER_CONST | MODIFIER_INLINE | MODIFIER_PRECISE | MODIFIER_PRAGMA_ROW_MAJOR | MODIFIER_PRAGMA_COLUMN_MAJOR;
    Modifiers modifiers = declared->modifiers;
    check_annotations(c, declared, subject);
    if (declared->annotations && subject == ON_GLOBAL)
        check_registers(c, declared->annotations, register_classes(declared->type));
    if (modifiers & MODIFIER_GLOBALLYCOHERENT)
        check_coherence(c, declared);
    for (size_t i = 0; i < COUNT(rows) && modifiers & ~always_fine; i++) {
        if (!(modifiers & rows[i].modifiers))
            continue;
        if (!(rows[i].subjects & subject))
            report_error(c, declared->location, "'%s' cannot be used on %s", rows[i].name, subject_name(subject));
        else if (modifiers & rows[i].excluded)
            report_error(c, declared->location, "'%s' conflicts with another modifier here", rows[i].name);
    }
}
