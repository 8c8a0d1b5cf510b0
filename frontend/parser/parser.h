/* The parser's state, and what its parts ask of each other.
 *
 * Tokens flow from the preprocessor through a stream that can look ahead and replay (stream.c), then through the
 * classifier, which settles what the grammar cannot (classifier.c, scopes.c), into the automaton (automaton.c,
 * grammar.y). */
#ifndef HLSLC_FRONTEND_PARSER_PARSER_H
#define HLSLC_FRONTEND_PARSER_PARSER_H

#include "frontend/frontend.h"
#include "frontend/preprocessor/preprocessor.h"
#include "support/id_table.h"

typedef struct Automaton Automaton;

typedef enum ScopeKind {
    SCOPE_NAMESPACE,
    SCOPE_STRUCT,
    SCOPE_TEMPLATE,
    SCOPE_PARAMETERS,
    SCOPE_BLOCK,
} ScopeKind;

typedef struct ScopeLink {
    struct ScopeLink *next;
    struct SyntaxScope *scope;
} ScopeLink;

typedef struct SyntaxScope {
    struct SyntaxScope *parent; /* where look-up continues */
    struct SyntaxScope *owner;  /* of a member that is defined outside its struct or namespace */
    uint32_t id;
    uint8_t kind;        /* ScopeKind */
    bool is_in_struct;   /* within a struct that is still open */
    bool is_kept;        /* something points to it, so it cannot be recycled */
    bool has_parameters; /* a template scope whose `>` has been read */
} SyntaxScope;

/* What may change in a scope after the global declaration that made it. */
typedef struct ScopeState {
    ScopeLink *links;      /* bases, specializations and used namespaces */
    uint32_t first_serial; /* of its oldest binding; 0 when it has none */
    uint32_t visit;
} ScopeState;

/* What the parser knows of a name. */
typedef struct Word {
    const struct SyntaxBinding *bindings; /* newest first */
    uint32_t indexed_serial;              /* of the newest that is in Parser.bindings */
    uint16_t bits;
} Word;

/* What a name means to the grammar. `members` is where `name::` looks; NULL when that is not known. */
typedef struct Meaning {
    NameClass name_class;
    SyntaxScope *members;
} Meaning;

/* The part of a path up to a `::`. */
typedef struct Qualifier {
    AstPath *first, *last;
    SyntaxScope *scope;
    bool from_global;
} Qualifier;

/* The tokens from `next` up to `end` are waiting. There is always one, but while a `;` or a `}` is fed. */
typedef struct TokenStream {
    Token *buffer, *next, *end, *limit;
} TokenStream;

typedef struct Recovery {
    uint32_t fed_at_error;     /* Parser.fed at the latest error, plus one; 0 before any */
    Location location;         /* of the token that did not fit */
    bool lacks_brace;          /* a missing `}` has been reported */
    bool in_for_header;        /* set while the stack is popped */
    AstDeclarator *lost_names; /* likewise */
    AstStmt *fragments;        /* likewise, for an observer */
} Recovery;

struct Parser {
    Context *context;
    BuiltinClassifier *classify_builtin;
    Preprocessor *preprocessor;
    TokenStream stream;
    Automaton *automaton;
    Token token;    /* the one being fed, classified */
    Token previous; /* the one fed before it */
    uint32_t fed;   /* tokens so far */

    /* The classifier's */
    SyntaxScope *qualifier; /* where the name after a `::` is looked up */
    bool angle_follows;     /* the previous token names a template */
    bool names_are_plain;   /* within register(...) and its like */
    bool after_definition;  /* the previous token closed a struct or an enum */
    uint32_t open_angles;   /* at least the number that are really open */
    Tokens deferred;        /* the bodies of the open structs' methods, each after a TOKEN_BODY_START */

    /* The scopes' */
    SyntaxScope *scope, *spare_scopes;
    SyntaxScope *global, *vk;
    ARRAY(SyntaxScope *) outer_scopes; /* what was current when each open scope was entered */
    ARRAY(ScopeState) scope_states;    /* by SyntaxScope.id */
    IdTable words;                     /* a Word for each Name.id */
    SyntaxScope *last_struct;          /* of the latest definition, for `typedef struct {...} S` */
    WordMap bindings;                  /* of the names that have many */
    uint32_t serial, visit;
    bool vk_is_open; /* its built-in names may be met without `vk::` */

    Recovery recovery;

    AstDecl **next_global;
    uint32_t global_count;
    bool has_ended;
};

/* ---- parser.c ---- */

void parser_add_global(Parser *parser, AstDecl *declaration);

/* ---- stream.c ---- */

void stream_init(Parser *parser);
void stream_refill(Parser *parser);

static inline void stream_advance(Parser *parser)
{
    if (++parser->stream.next == parser->stream.end)
        stream_refill(parser);
}

static inline Token stream_take(Parser *parser)
{
    Token token = *parser->stream.next;
    stream_advance(parser);
    return token;
}

/* Distance 0 is stream.next. The address is good until a token is taken or returned. */
const Token *stream_peek(Parser *parser, uint32_t distance);

/* Makes these the next tokens. */
void stream_return(Parser *parser, const Token *tokens, uint32_t count);

/* ---- keywords.c ---- */

typedef struct Keyword {
    char text[17];
    uint8_t kind;
    uint16_t since; /* the first version of HLSL that has it; it is reserved before */
    uint64_t value; /* the token's `number` */
} Keyword;

/* Word.bits. */
enum {
    WORD_KEYWORD = 0x7f, /* one more than its index in `keywords` */
    WORD_EXAMINED = 1 << 7,
    WORD_BUILTIN_SHIFT = 8, /* its NameClass among the global built-ins */
    WORD_BUILTIN = 7 << WORD_BUILTIN_SHIFT,
    WORD_DECLARED = 1 << 11,       /* as something other than a value, in any scope */
    WORD_VALUE_TEMPLATE = 1 << 12, /* declared as one, in any scope */
    WORD_GLOBAL_VALUE = 1 << 13,   /* declared as a value in any namespace */
    WORD_HIDES_BUILTIN = 1 << 14,  /* a built-in's name that is declared in any way, in any scope */
};

extern const Keyword keywords[];
extern const size_t keyword_count;

uint16_t word_examine(const Parser *parser, const Name *name);

static inline Word *word_of(Parser *parser, const Name *name)
{
    Word *word = ID_TABLE_AT(&parser->context->arena, &parser->words, Word, name->id);
    if (!word->bits)
        word->bits = word_examine(parser, name);
    return word;
}

static inline unsigned word_bits(Parser *parser, const Name *name)
{
    return word_of(parser, name)->bits;
}

/* Returns NULL for any other token. */
static inline const Keyword *token_keyword(Parser *parser, const Token *token)
{
    bool may_be_one = token->kind == TOKEN_NAME && token->name->keyword;
    unsigned index = may_be_one ? word_bits(parser, token->name) & WORD_KEYWORD : 0;
    return index ? &keywords[index - 1] : NULL;
}

/* ---- scopes.c ---- */

void scopes_begin(Parser *parser);
SyntaxScope *scope_create(Parser *parser, ScopeKind kind);
void scope_enter(Parser *parser, SyntaxScope *scope);
void scope_open(Parser *parser, ScopeKind kind);
void scope_close(Parser *parser);
void scope_keep(SyntaxScope *scope);
void scope_link(Parser *parser, SyntaxScope *scope, SyntaxScope *also);

/* The scope that a declaration belongs to: the current one, but for a template's parameters. */
SyntaxScope *scope_declaring(const Parser *parser);

void scope_declare(Parser *parser, SyntaxScope *scope, Name *name, Meaning meaning);

/* What the scope itself has declared under this name, other than a value. */
Meaning scope_find_own(Parser *parser, const SyntaxScope *scope, const Name *name);

/* Whether an enclosing template has a parameter of this name. */
bool scope_has_template_parameter(Parser *parser, const Name *name);

/* With `before_colons`, values are passed over, as they are before `::`. */
Meaning scope_look_up(Parser *parser, Name *name, bool before_colons);
Meaning scope_look_up_in(Parser *parser, SyntaxScope *scope, Name *name, bool before_colons);

/* Looks up the path's segments, stopping before `end`. */
Meaning scope_resolve(Parser *parser, const AstPath *path, const AstPath *end, bool before_colons);

/* ---- classifier.c, effects.c ---- */

/* Turns the token into a terminal of the grammar, perhaps taking more. Returns false if nothing is to be fed. */
bool classify(Parser *parser, Token *token);

/* Each skips to the end of the construct that `token` starts, with DXC's warning. */
void effects_skip_annotation(Parser *parser, const Token *token);
void effects_skip_state_block(Parser *parser, const Token *token);
void effects_skip_sampler_state(Parser *parser, const Token *token);
void effects_skip_compile(Parser *parser, const Token *token);
void effects_skip_technique(Parser *parser, const Token *token);

/* ---- automaton.c ---- */

Automaton *automaton_create(Parser *parser);

typedef enum Outcome { OUTCOME_MORE, OUTCOME_END, OUTCOME_ERROR } Outcome;

/* Takes a classified token, and runs every action that needs no further one. */
Outcome automaton_feed(Automaton *automaton, const Token *token);

/* Whether all that has been fed makes whole declarations of the global scope. */
bool automaton_is_between_globals(const Automaton *automaton);

/* Whether the latest token is a `(` that stands where an operand does. */
bool automaton_opened_operand(const Automaton *automaton);

/* Whether a token of this kind could come next. Changes nothing. */
bool automaton_accepts(const Automaton *automaton, uint8_t kind);

/* The symbol on top of the stack: a token's kind, or some larger number. */
int automaton_top(const Automaton *automaton);
void automaton_pop(Automaton *automaton);

/* ---- recovery.c ---- */

/* Reports that the token, as it was before classification, does not fit, and finds a place to go on from. */
void recovery_run(Parser *parser, const Token *written);

/* Reports a missing `;` after the previous token, and feeds one. */
void recovery_insert_semicolon(Parser *parser);

/* These note the names that an abandoned declaration would have declared. */
void recovery_lose_path(Parser *parser, AstPath *path);
void recovery_lose_type(Parser *parser, const AstType *type);
void recovery_lose_declarators(Parser *parser, const AstDeclarator *declarators);
void recovery_lose_declaration(Parser *parser, const AstDecl *declaration);
void recovery_lose_function(Parser *parser, const AstDecl *function);

#endif
