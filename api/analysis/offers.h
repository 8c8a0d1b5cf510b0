/* Building the list of completions. */
#ifndef HLSLC_API_ANALYSIS_OFFERS_H
#define HLSLC_API_ANALYSIS_OFFERS_H

#include "api/analysis/state.h"

typedef struct Offers {
    Analysis *a;
    Completions *completions;
    WordMap labels; /* by the ids of their names; the first of a name hides the others */
    WordMap scopes; /* those that have been offered */
    Location cursor;
} Offers;

void offer(Offers *offers, Completion completion);

/* ---- offers.c: what the program declares ---- */

/* All that a plain name can mean there. */
void offer_visible_names(Offers *offers, const Scope *scope);

/* What may follow `scope::`, or a dot after an object of the type. `typed` is the part of the name before the cursor.
 */
void offer_qualified_names(Offers *offers, const Scope *scope);
void offer_members(Offers *offers, const Type *type, const char *typed);
void offer_macros(Offers *offers);

/* ---- vocabulary.c: what the language has ---- */

void offer_keywords(Offers *offers);
void offer_built_ins(Offers *offers, BuiltinScope scope);
void offer_methods(Offers *offers, const Type *object);
void offer_swizzles(Offers *offers, const Type *type, const char *typed);
void offer_semantics(Offers *offers);
void offer_directives(Offers *offers);

/* Those that start with `prefix`, without it. */
void offer_attributes(Offers *offers, const char *prefix);

#endif
