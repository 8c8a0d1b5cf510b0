/* What a semantic means at each place in the pipeline. */
#ifndef HLSLC_CODEGEN_LOWER_INTERFACE_SEMANTICS_H
#define HLSLC_CODEGEN_LOWER_INTERFACE_SEMANTICS_H

#include "codegen/lower/interface/state.h"

/* The places where data enters or leaves a stage: Direct3D's signature points. */
typedef enum Port {
    PORT_VERTEX_IN,
    PORT_HULL_IN,
    PORT_HULL_POINT_IN,
    PORT_PATCH_IN, /* of the patch constant function */
    PORT_DOMAIN_IN,
    PORT_DOMAIN_POINT_IN,
    PORT_GEOMETRY_IN,
    PORT_GEOMETRY_VERTEX_IN,
    PORT_PIXEL_IN,
    PORT_COMPUTE_IN,
    PORT_MESH_IN,
    PORT_AMPLIFICATION_IN,
    PORT_VERTEX_OUT,
    PORT_HULL_POINT_OUT,
    PORT_PATCH_OUT,
    PORT_DOMAIN_OUT,
    PORT_GEOMETRY_OUT,
    PORT_PIXEL_OUT,
    PORT_MESH_VERTEX_OUT,
    PORT_MESH_PRIMITIVE_OUT,
    PORT_NONE
} Port;

/* The type that Vulkan gives a variable, to and from which the declared type is converted. */
typedef enum Form {
    FORM_DECLARED, /* with uint for bool */
    FORM_BOOL,
    FORM_COVERED, /* a bool that is declared as a uint */
    FORM_FLOAT,
    FORM_FLOAT3,
    FORM_FLOAT4,
    FORM_INTEGER, /* of 32 bits, signed as declared */
    FORM_INTEGER3,
    /* These are arrays of scalars, of which a declaration's components take a run. */
    FORM_MASK,
    FORM_EDGES,
    FORM_INSIDES,
    FORM_DISTANCES
} Form;

#define NO_BUILTIN SpvBuiltInMax

/* `TEXCOORD3`: a name of 8 letters, and index 3. */
typedef struct Semantic {
    const char *text;
    uint32_t name_length, index;
    Location location;
} Semantic;

typedef struct Meaning {
    SpvBuiltIn builtin; /* or NO_BUILTIN */
    Form form;
} Meaning;

/* The text is NULL when the declaration has none. */
Semantic semantic_of(const Declared *declared);

/* Compares the name, without its index and in any letter case. */
bool semantic_is(const Semantic *semantic, const char *name);

/* Returns false after reporting that the semantic, or the declaration's [[vk::builtin]], does not belong there. */
bool semantic_resolve(Context *context, const Semantic *semantic, const Declared *declared, Port port,
                      Meaning *meaning);

static inline bool port_is_input(Port port)
{
    switch (port) {
    case PORT_VERTEX_IN:
    case PORT_HULL_IN:
    case PORT_HULL_POINT_IN:
    case PORT_PATCH_IN:
    case PORT_DOMAIN_IN:
    case PORT_DOMAIN_POINT_IN:
    case PORT_GEOMETRY_IN:
    case PORT_GEOMETRY_VERTEX_IN:
    case PORT_PIXEL_IN:
    case PORT_COMPUTE_IN:
    case PORT_MESH_IN:
    case PORT_AMPLIFICATION_IN:
        return true;
    default:
        return false;
    }
}

static inline bool form_is_run(Form form)
{
    return form == FORM_MASK || form == FORM_EDGES || form == FORM_INSIDES || form == FORM_DISTANCES;
}

#endif
