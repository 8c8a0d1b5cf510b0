/* Templates: their declarations, their instances, and the deduction of their arguments. */
#ifndef HLSLC_SEMA_TEMPLATE_H
#define HLSLC_SEMA_TEMPLATE_H

#include "sema/checker.h"

/* A declaration with template parameters: a template, a specialization or a member defined outside its struct. */
typedef struct Pattern {
    struct Pattern *next;
    const AstTemplateParameter *parameters;
    const AstDecl *decl;
    Scope *scope;
    uint32_t horizon; /* the order of the first overload that it cannot see */
} Pattern;

struct Template {
    Name *name;
    uint32_t id, parameter_count;
    Pattern primary;
    Pattern definition;                           /* of a function that was declared first and defined later */
    const AstTemplateParameter *first_parameters; /* of its first declaration, which may hold the defaults */
    Pattern *specializations;                     /* the partial ones */
    bool has_explicit_specializations;
    Pattern *outside_members;
};

typedef struct Instantiation {
    const struct Instantiation *outer;
    const Template *template;
    TemplateArguments arguments;
    Location location;
    uint32_t depth;
} Instantiation;

/* ---- template.c ---- */

void check_template(Checker *c, const AstDecl *decl);

/* Gives an instance's member template its definition from outside; `scope` binds the outer parameters. */
void template_complete_member(Checker *c, const Record *record, const Pattern *outside, Scope *scope);

/* ---- instance.c ---- */

/* Checks the written arguments; the rest of the parameters get arguments with no type. */
bool instance_written_arguments(Checker *c, const Template *template, const AstPath *segment,
                                TemplateArguments *arguments);

/* Adds the defaults, and converts values to their parameters' types. */
bool instance_finish_arguments(Checker *c, const Template *template, TemplateArguments arguments, Location location);

/* What the template declares for those arguments: a type or a variable. NULL after an error. */
const Symbol *instance_symbol(Checker *c, Template *template, const AstPath *segment);
void instance_specialize(Checker *c, Template *template, const Pattern *pattern);
void instance_complete(Checker *c, Record *record, Location location);

/* NULL if the signature does not work for these arguments, of which the missing ones get their defaults. */
Function *instance_function(Checker *c, Template *template, TemplateArguments arguments, Location location);

/* Gives an instance the definition that was written apart from its declaration, if there is one. */
void instance_find_definition(Checker *c, Function *function);

/* A scope in which the parameters stand for the arguments. */
Scope *instance_scope(Checker *c, const Pattern *pattern, TemplateArguments arguments, Scope *parent);
bool instance_check_argument(Checker *c, const AstArgument *ast, TemplateArgument *argument);

/* ---- deduce.c ---- */

/* The instance of a function template for these argument types, or NULL. `result` is NULL for a call. */
Function *deduce_function(Checker *c, Template *template, const AstPath *segment, const Type *const *types,
                          uint32_t count, const Type *result, Location location);

/* Whether the arguments fit a specialization's pattern; `deduced` gets its parameters' values. */
bool deduce_specialization(Checker *c, const Template *template, const Pattern *pattern, const AstPath *written,
                           TemplateArguments arguments, TemplateArguments *deduced);

/* Larger for a pattern that fits fewer types. */
uint32_t deduce_specificity(const Pattern *pattern, const AstPath *written);

#endif
