/* Scopes, and what names mean in them. This knows types, and nothing of templates or of checking. */
#ifndef HLSLC_SEMA_SYMBOLS_H
#define HLSLC_SEMA_SYMBOLS_H

#include "sema/type_table.h"
#include "support/id_table.h"

typedef struct Scope Scope;
typedef struct Symbol Symbol;
typedef struct Template Template;

typedef enum SymbolKind {
    SYMBOL_ERROR, /* its declaration has been reported */
    SYMBOL_VARIABLE,
    SYMBOL_FIELD,
    SYMBOL_CONSTANT,
    SYMBOL_FUNCTIONS,
    SYMBOL_HEAP,
    SYMBOL_NAMESPACE,
    SYMBOL_TYPE,
    SYMBOL_TEMPLATE, /* of a struct, alias or variable */
    SYMBOL_OBJECT,
    SYMBOL_VECTOR,
    SYMBOL_MATRIX,
    SYMBOL_VULKAN_TYPE,     /* `row`, as what a built-in Template stands for */
    SYMBOL_VULKAN_FUNCTION, /* `row` */
    SYMBOL_IGNORED,         /* a type of the effect framework, or a variable of one */
    SYMBOL_AMBIGUOUS,       /* what several used namespaces declare */
    SYMBOL_UNSUPPORTED      /* a built-in that we know by name only */
} SymbolKind;

typedef struct Overload {
    struct Overload *next;
    Function *function; /* or */
    Template *template;
    uint32_t order; /* see Symbols.order */
    uint32_t count; /* of this one and those that follow */
} Overload;

struct Symbol {
    Symbol *next; /* in its scope, newest first */
    Name *name;
    Scope *scope;
    Location location;
    uint8_t kind; /* SymbolKind */
    bool is_builtin;
    bool outlives_loop;       /* the variable of a `for`, before HLSL 2021 */
    uint32_t order;           /* see Symbols.order */
    Modifiers type_modifiers; /* what a typedef gives to the declarations that use it */
    Symbol *earlier;          /* of the same name and scope, which this one hides */
    union {
        Variable *variable;
        const Field *field;
        const Expr *constant;
        Overload *overloads;
        Scope *members;
        const Type *type;
        Template *template;
        const ObjectInfo *object;
        uintptr_t row; /* a VulkanType or a VulkanFunction */
    };
    const struct Intrinsic *intrinsic; /* of functions: the first row with this name */
};

typedef enum ScopeKind { SCOPE_NAMESPACE, SCOPE_RECORD, SCOPE_TEMPLATE, SCOPE_BLOCK } ScopeKind;

typedef struct ScopeLink {
    struct ScopeLink *next;
    Scope *scope;
    uint32_t order;
    bool is_dependent; /* a base that depends on a template's parameters, which a plain name does not reach */
} ScopeLink;

/* What a namespace holds is in the copy that symbols_contents gives, since any later code may add to it. */
struct Scope {
    Scope *parent;
    Symbol *symbols;
    uint64_t name_mask; /* bit (id % 64) of each name */
    uint32_t id, count;
    ScopeKind kind;
    uint32_t number;   /* of a namespace, in Symbols.namespaces */
    ScopeLink *opened; /* the namespaces that it uses, or a struct's bases; newest last */
    Record *record;
    const char *qualifier;
    uint32_t horizon; /* the order of the template that this lies in, which sees nothing later in a namespace; or 0 */
};

/* What a name means, which makes most look-ups one load. */
typedef struct NameSymbols {
    Symbol *global;
    Symbol *inner;        /* the newest in any other scope */
    uint32_t inner_scope; /* the id of its scope */
    bool searched_builtins;
} NameSymbols;

typedef struct ScopeMarks {
    uint32_t visit;   /* the last search that came to the scope through `opened` */
    uint32_t indexed; /* how many of its symbols are in Symbols.index */
} ScopeMarks;

/* Declares the built-in of this name in the global or the vk scope. Returns NULL if there is none. */
typedef Symbol *BuiltinSource(void *user, Scope *scope, Name *name);

typedef struct Symbols {
    Context *context;
    Arena *arena;
    Scope *global, *vk;
    IdTable names;             /* NameSymbols for each Name.id */
    IdTable marks;             /* ScopeMarks for each Scope.id */
    ARRAY(Scope *) namespaces; /* their contents */
    WordMap index;             /* of the larger scopes, by scope and name */
    uint32_t next_id, visit;
    uint32_t last_frozen_id; /* of the scopes that came from symbols_continue */
    uint32_t order;          /* counts the declarations of namespaces; built-ins have 0 */
    BuiltinSource *declare_builtin;
    void *user;
} Symbols;

/* With an empty global scope. */
Symbols *symbols_create(Context *context, BuiltinSource *declare_builtin, void *user);

/* Goes on from `earlier`, and leaves it as it is. */
Symbols *symbols_continue(Context *context, const Symbols *earlier, void *user);

/* The scope whose `symbols`, `count` and `opened` are up to date. */
static inline Scope *symbols_contents(const Symbols *symbols, const Scope *scope)
{
    return scope->kind == SCOPE_NAMESPACE ? symbols->namespaces.items[scope->number] : (Scope *)scope;
}

Scope *symbols_create_scope(Symbols *symbols, ScopeKind kind, Scope *parent);
ScopeLink *symbols_open(Symbols *symbols, Scope *scope, Scope *opened, Location location);

/* In this scope alone, without built-ins. */
Symbol *symbols_own(Symbols *symbols, Scope *scope, const Name *name);
Symbol *symbols_own_or_builtin(Symbols *symbols, Scope *scope, Name *name);

/* In this scope and those that it opens, as seen from a Scope.horizon. */
Symbol *symbols_member(Symbols *symbols, Scope *scope, Name *name, uint32_t horizon);

/* From this scope outward. */
Symbol *symbols_lookup(Symbols *symbols, Scope *scope, Name *name);

/* The global symbol of a name that no other scope has, or NULL. */
Symbol *symbols_only_global(Symbols *symbols, const Name *name);

/* Hides any symbol of that name in that scope. */
Symbol *symbols_add(Symbols *symbols, Scope *scope, Name *name, SymbolKind kind, Location location);

/* Puts a copy in the symbol's place, which the caller may change. */
Symbol *symbols_renew(Symbols *symbols, const Symbol *symbol);

/* Offers the scope's names, and those that it opens, to `suggestion`. */
void symbols_suggest(const Symbols *symbols, const Scope *scope, Suggestion *suggestion);

#endif
