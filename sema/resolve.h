/* From written names and types to symbols and types. */
#ifndef HLSLC_SEMA_RESOLVE_H
#define HLSLC_SEMA_RESOLVE_H

#include "sema/checker.h"

/* ---- resolve.c ---- */

/* In the current scope; reports a redefinition. */
Symbol *declare_symbol(Checker *c, Name *name, SymbolKind kind, Location location);

/* What a plain name means here, or NULL. Reports nothing. */
Symbol *resolve_name(Checker *c, Name *name);

/* The scope that the path's last segment is a member of, for a path of several segments. NULL after an error. */
Scope *resolve_qualifier(Checker *c, const AstPath *path, const AstPath **last);

/* The symbol of the last segment, whose template arguments are left alone. NULL after an error. */
Symbol *resolve_path(Checker *c, const AstPath *path, const AstPath **last);

/* The type that a symbol and its segment's arguments name. */
const Type *resolve_symbol_type(Checker *c, const Symbol *symbol, const AstPath *segment);

/* Leaves an instance of a template incomplete. Adds what a typedef carries, such as `const`, to `modifiers`, unless
 * that is NULL. */
const Type *resolve_type(Checker *c, const AstType *ast, Modifiers *modifiers);
const Type *resolve_complete_type(Checker *c, const AstType *ast);
const Type *resolve_dimensions(Checker *c, const Type *element, const AstDimension *dimensions);
const Type *resolve_array(Checker *c, const Type *element, uint64_t length, Location location);

/* Applies the `#pragma pack_matrix` among the modifiers to a declaration's type. */
const Type *resolve_pragma_orientation(Checker *c, const Type *type, Modifiers modifiers);

/* Instantiates the type if need be. Returns the error type, with a report, if it is incomplete. */
const Type *resolve_completed(Checker *c, const Type *type, Location location);

static inline const AstPath *path_last(const AstPath *path)
{
    while (path->next)
        path = path->next;
    return path;
}

static inline bool path_is_qualified(const AstPath *path)
{
    return path->next || path->from_global;
}

/* ---- builtins.c ---- */

/* The BuiltinSource of a Checker. */
Symbol *builtin_declare(void *checker, Scope *scope, Name *name);

/* What stands for a built-in's name as a template's argument. */
Template *builtin_template(Checker *c, Symbol symbol, const char *name);

/* The same for `vector`, `matrix` or an object. */
Template *builtin_as_template(Checker *c, SymbolKind kind, const ObjectInfo *object);
bool builtin_needs_16bit(const Name *name);
void builtin_suggest(Suggestion *suggestion);

/* ---- builtin_template.c ---- */

/* vector<...>, matrix<...> and the object types. */
const Type *builtin_template_type(Checker *c, const Symbol *symbol, const AstPath *segment);

#endif
