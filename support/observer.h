/* A record of what each name turned out to mean, for the analysis in api/. The stages only append to it, and nothing
 * that they do depends on it. An ordinary compilation has no observer, and pays for one test at each hook. */
#ifndef HLSLC_SUPPORT_OBSERVER_H
#define HLSLC_SUPPORT_OBSERVER_H

#include "support/context.h"

/* The comments name the fields that are set, besides `location` and, for all that concern a name, `name`. */
typedef enum SightingKind {
    SIGHTING_MACRO_DEFINITION, /* macro */
    SIGHTING_MACRO,            /* macro, which is NULL where a directive names one that is not defined */
    SIGHTING_INCLUDE,          /* file */
    SIGHTING_INACTIVE,         /* other: in the directive that ends the skipped text, or the end of the file */
    SIGHTING_GLOBAL,           /* decl: the syntax of one global declaration */
    SIGHTING_DECLARATION,      /* symbol, which is filled in afterwards */
    SIGHTING_FUNCTION,         /* function, as this declaration gives it */
    SIGHTING_REDECLARATION,    /* other: where the same thing was declared before */
    SIGHTING_NAME,             /* symbol or NULL; scope, from which the search went outward */
    SIGHTING_QUALIFIED_NAME,   /* symbol or NULL; scope, which was named before the `::` */
    SIGHTING_MEMBER,           /* symbol or NULL; type, of the object before the dot */
    SIGHTING_CALL,             /* function: the overload or the instance that was chosen */
    SIGHTING_BUILT_IN,         /* expr: a swizzle, or the call of an intrinsic */
    SIGHTING_ATTRIBUTE
} SightingKind;

/* A token in a template or in a macro's body is sighted once for each use of that. */
typedef struct Sighting {
    SightingKind kind;
    Location location;
    const Name *name;
    union {
        const struct Macro *macro;
        const struct SourceFile *file;
        const struct AstDecl *decl;
        const struct Symbol *symbol;
        const struct Function *function;
        const struct Expr *expr;
    };
    union {
        const struct Scope *scope;
        const struct Type *type;
        Location other;
    };
} Sighting;

typedef struct Observer {
    ARRAY(Sighting) sightings;
    struct Program *program; /* with `symbols`, from the first declaration on */
    const struct Symbols *symbols;
    bool has_skipped_code; /* after a syntax error; the names in it are sighted as well as may be */
} Observer;

/* By value, since taking a local's address would give each hook's function a stack canary. */
void observer_add(Context *context, Sighting sighting);

/* Takes the initializers of a Sighting. */
#define OBSERVE(context, ...) ((context)->observer ? observer_add(context, (Sighting){__VA_ARGS__}) : (void)0)

#endif
