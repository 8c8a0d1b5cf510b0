#include "codegen/lower/interface/semantics.h"

#include <string.h>

#define AT(port) (1u << PORT_##port)
#define AT_INPUTS (AT(VERTEX_OUT) - 1)
#define AT_VERTICES                                                                                                    \
    (AT(VERTEX_OUT) | AT(HULL_POINT_IN) | AT(HULL_POINT_OUT) | AT(DOMAIN_POINT_IN) | AT(DOMAIN_OUT) |                  \
     AT(GEOMETRY_VERTEX_IN) | AT(GEOMETRY_OUT))
#define AT_PATCHES (AT(PATCH_OUT) | AT(DOMAIN_IN))
#define AT_PRIMITIVES (AT(HULL_IN) | AT(PATCH_IN) | AT(DOMAIN_IN) | AT(GEOMETRY_IN) | AT(PIXEL_IN))
#define AT_RASTERIZER (AT(VERTEX_OUT) | AT(DOMAIN_OUT) | AT(GEOMETRY_OUT) | AT(MESH_PRIMITIVE_OUT) | AT(PIXEL_IN))
#define AT_THREADS (AT(COMPUTE_IN) | AT(MESH_IN) | AT(AMPLIFICATION_IN))
#define AT_USER_DATA                                                                                                   \
    (AT(VERTEX_IN) | AT_VERTICES | AT_PATCHES | AT(PIXEL_IN) | AT(MESH_VERTEX_OUT) | AT(MESH_PRIMITIVE_OUT))

typedef struct Row {
    char name[24];
    SpvBuiltIn builtin;
    uint8_t form, shader_model;
    uint32_t as_builtin, as_ordinary;
} Row;

static const Row system_values[] = {
#define SYSTEM_VALUE(name, builtin, form, model, at, ordinary)                                                         \
    {name, SpvBuiltIn##builtin, FORM_##form, model, at, ordinary},
#define BUILTIN(name, form, at)
#include "codegen/lower/interface/semantics.def"
#undef SYSTEM_VALUE
#undef BUILTIN
};

static const Row builtins[] = {
#define SYSTEM_VALUE(name, builtin, form, model, at, ordinary)
#define BUILTIN(name, form, at) {#name, SpvBuiltIn##name, FORM_##form, 0, at, 0},
#include "codegen/lower/interface/semantics.def"
#undef SYSTEM_VALUE
#undef BUILTIN
};

static const char port_names[][44] = {
    [PORT_VERTEX_IN] = "a vertex shader's input",
    [PORT_HULL_IN] = "a hull shader's input",
    [PORT_HULL_POINT_IN] = "a hull shader's input control point",
    [PORT_PATCH_IN] = "a patch constant function's input",
    [PORT_DOMAIN_IN] = "a domain shader's input",
    [PORT_DOMAIN_POINT_IN] = "a domain shader's input control point",
    [PORT_GEOMETRY_IN] = "a geometry shader's input",
    [PORT_GEOMETRY_VERTEX_IN] = "a geometry shader's input vertex",
    [PORT_PIXEL_IN] = "a pixel shader's input",
    [PORT_COMPUTE_IN] = "a compute shader's input",
    [PORT_MESH_IN] = "a mesh shader's input",
    [PORT_AMPLIFICATION_IN] = "an amplification shader's input",
    [PORT_VERTEX_OUT] = "a vertex shader's output",
    [PORT_HULL_POINT_OUT] = "a hull shader's output",
    [PORT_PATCH_OUT] = "a patch constant function's output",
    [PORT_DOMAIN_OUT] = "a domain shader's output",
    [PORT_GEOMETRY_OUT] = "a geometry shader's output",
    [PORT_PIXEL_OUT] = "a pixel shader's output",
    [PORT_MESH_VERTEX_OUT] = "a mesh shader's vertex",
    [PORT_MESH_PRIMITIVE_OUT] = "a mesh shader's primitive",
    [PORT_NONE] = "this shader's output",
};

enum { PREFIX_LENGTH = sizeof "SV_" - 1 };

Semantic semantic_of(const Declared *declared)
{
    const AstAnnotation *annotation = annotation_find(declared, AST_SEMANTIC);
    if (!annotation)
        return (Semantic){.location = declared->location};
    const Name *name = annotation->name;
    Semantic semantic = {.text = name->text, .name_length = name->length, .location = annotation->location};
    while (semantic.name_length > 1 && strchr("0123456789", name->text[semantic.name_length - 1]))
        semantic.name_length--;
    for (const char *digit = name->text + semantic.name_length; *digit; digit++)
        semantic.index = semantic.index * 10 + (uint32_t)(*digit - '0');
    return semantic;
}

/* Whether the first `length` letters of `text` are all of `name`. */
static bool spells(const char *text, size_t length, const char *name)
{
    char copy[32] = {0};
    if (length >= sizeof copy || strlen(name) != length)
        return false;
    memcpy(copy, text, length);
    return text_equal_ignoring_case(copy, name);
}

bool semantic_is(const Semantic *semantic, const char *name)
{
    return semantic->text && spells(semantic->text, semantic->name_length, name);
}

static bool resolve_attribute(Context *context, const Attribute *attribute, Port port, Meaning *meaning)
{
    for (const Row *row = builtins; row < builtins + COUNT(builtins); row++) {
        if (strcmp(row->name, attribute->string) != 0)
            continue;
        *meaning = (Meaning){row->builtin, row->form};
        if (row->as_builtin & 1u << port)
            return true;
        diag_error(context, attribute->location, "the built-in '%s' cannot be %s", row->name, port_names[port]);
        return false;
    }
    diag_error(context, attribute->location, "the built-in '%s' is not supported", attribute->string);
    return false;
}

static bool resolve_system_value(Context *context, const Semantic *semantic, Location location, Port port,
                                 Meaning *meaning)
{
    const Row *named = NULL;
    for (const Row *row = system_values; row < system_values + COUNT(system_values); row++) {
        if (!spells(semantic->text + PREFIX_LENGTH, semantic->name_length - PREFIX_LENGTH, row->name))
            continue;
        named = row;
        if (!((row->as_builtin | row->as_ordinary) & 1u << port))
            continue;
        if (row->as_builtin & 1u << port)
            *meaning = (Meaning){row->builtin, row->form};
        if (context->options->shader_model >= row->shader_model)
            return true;
        diag_error(context, location, "'%s' needs shader model %d.%d or later", semantic->text, row->shader_model / 10,
                   row->shader_model % 10);
        return false;
    }
    if (named)
        diag_error(context, location, "'%s' cannot be %s", semantic->text, port_names[port]);
    else
        diag_error(context, location, "unknown system value '%s'", semantic->text);
    return false;
}

bool semantic_resolve(Context *context, const Semantic *semantic, const Declared *declared, Port port, Meaning *meaning)
{
    *meaning = (Meaning){NO_BUILTIN, FORM_DECLARED};
    const Attribute *attribute = attribute_find(declared->attributes, ATTRIBUTE_VK_BUILTIN);
    if (attribute)
        return resolve_attribute(context, attribute, port, meaning);
    if (semantic->name_length >= PREFIX_LENGTH && spells(semantic->text, PREFIX_LENGTH, "SV_"))
        return resolve_system_value(context, semantic, declared->location, port, meaning);
    if (AT_USER_DATA & 1u << port)
        return true;
    diag_error(context, declared->location, "%s must be a system value, which '%s' is not", port_names[port],
               semantic->text);
    return false;
}
