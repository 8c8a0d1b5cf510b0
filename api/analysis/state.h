/* What the files of this folder share. */
#ifndef HLSLC_API_ANALYSIS_STATE_H
#define HLSLC_API_ANALYSIS_STATE_H

#include "api/analysis/lexemes.h"
#include "api/compilation.h"
#include "sema/template.h"
#include "support/observer.h"
#include "support/source.h"

/* One for each identity, under however many paths it was read. */
typedef struct AnalysedFile {
    const char *path;
    const SourceFile *source;
    Lexemes lexemes; /* use file_lexemes */
} AnalysedFile;

struct Analysis {
    Compilation compilation;
    Context *context;
    Arena *arena;
    Observer observer;
    bool is_finished; /* by the front end, with no fatal error */
    size_t first_size;
    AnalysedFile **files; /* by SourceFile.index */
    uint32_t file_count;
    struct Lowering *survey; /* NULL until a hover needs it */
};

/* ---- files.c ---- */

/* The start of a token in a file. Text that the compiler made, such as a built-in header, lies in none. */
typedef struct Spot {
    AnalysedFile *file; /* or NULL */
    uint32_t offset;
} Spot;

void files_identify(Analysis *a, const AnalysisRequest *request);

/* NULL if the analysis did not read it. */
AnalysedFile *file_named(const Analysis *a, const char *path);
const Lexemes *file_lexemes(Analysis *a, AnalysedFile *file);
Spans file_inactive_text(Analysis *a, const AnalysedFile *file);

/* Where the outermost macro was used, if the location lies in one. */
Spot spot_of_use(const Analysis *a, Location location);

/* Where the name is written, which may be in a macro's body. For one that `##` made, that is spot_of_use. */
Spot spot_of_name(const Analysis *a, Location location, const Name *name);
bool spot_spells(Spot spot, const Name *name);

/* These need a spot in a file. */
const Lexeme *spot_lexeme(Analysis *a, Spot spot);
Span spot_span(Analysis *a, Spot spot);

static inline bool spots_are_equal(Spot a, Spot b)
{
    return a.file == b.file && a.offset == b.offset;
}

/* ---- meanings.c ---- */

/* One thing that one token stands for. */
typedef struct Meaning {
    const Sighting *sighting;
    Spot token;
    Spot origin;              /* the name in that thing's definition, or else in a declaration; none for a built-in */
    const Function *function; /* if it is one */
} Meaning;

typedef ARRAY(Meaning) Meanings;

/* Those of all tokens with the name, in the order of checking. */
Meanings meanings_of_name(Analysis *a, const Name *name);

/* Those of the name at the cursor, the latest first: so a template's own come before its instances'. */
Meanings meanings_at(Analysis *a, Cursor cursor);

/* The #include at the cursor, or NULL. */
const Sighting *meanings_include_at(Analysis *a, Cursor cursor);

/* What a sighting found in a scope, or NULL. */
const Symbol *sighting_symbol(const Sighting *sighting);
bool sighting_is_macro(const Sighting *sighting);
bool sighting_declares(const Sighting *sighting);
Spot overload_origin(const Analysis *a, const Overload *overload);

/* ---- written.c: declarations as the source has them. Each returns NULL for a spot that lies in no file. ---- */

typedef enum WrittenKind { WRITTEN_DECLARATION, WRITTEN_LIST_ITEM, WRITTEN_TEMPLATE_PARAMETER } WrittenKind;

WrittenKind written_kind_of(Analysis *a, const Symbol *symbol);

/* On one line, up to any body. */
const char *written_declaration(Analysis *a, Spot name, WrittenKind kind);

/* The comment above the declaration, or else the one that ends its line, without the markers. Or NULL. */
const char *written_comment(Analysis *a, Spot name, WrittenKind kind);

/* Of a function or a macro. The label is NULL if no parameters follow the name. */
Prototype written_prototype(Analysis *a, Spot name);

/* ---- describe.c: declarations as the compiler understood them ---- */

/* NULL for what cannot be told. */
const char *describe_symbol(Analysis *a, const Symbol *symbol);
NameKind describe_kind(const Symbol *symbol);
Prototype describe_function(Analysis *a, const Function *function);
Prototype describe_overload(Analysis *a, const Overload *overload);
const char *describe_built_in(Analysis *a, const Name *name, const Expr *expr);

/* Appends a parameter to a label that is being built, which ends in `(` or in another parameter. */
void prototype_add_parameter(Analysis *a, Prototype *prototype, Text *label, const char *parameter);

/* ---- intrinsics.c ---- */

/* `object` is NULL for a function. */
Prototype intrinsic_prototype(Analysis *a, const struct Intrinsic *row, const Type *object);

/* The first row that a sighting's name calls, or NULL. Sets `object` to a method's. */
const struct Intrinsic *intrinsic_of_sighting(const Sighting *sighting, const Type **object);

/* ---- The queries, one to a file. analysis.c guards them. ---- */

Spans find_definitions(Analysis *a, Cursor cursor);
Hover find_hover(Analysis *a, Cursor cursor);
Subject find_subject(Analysis *a, Cursor cursor);
Mentions find_mentions(Analysis *a, const Subject *subject);
CallHelp find_call_help(Analysis *a, Cursor cursor);
Outline find_outline(Analysis *a, AnalysedFile *file);

/* ---- unchecked.c ---- */

/* Whether a token that checking never saw could mean the subject, going by the tokens around it. */
bool unchecked_could_mean(Analysis *a, AnalysedFile *file, const Lexeme *lexeme, const Subject *subject);

#endif
