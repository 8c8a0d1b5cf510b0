/* Templates: their declarations, their instances, and the deduction of their arguments. */
#ifndef HLSLC_SEMA_TEMPLATE_H
#define HLSLC_SEMA_TEMPLATE_H

#include "sema/checker.h"

/* A form is a written type or argument, with aliases expanded and all that names no parameter resolved. */
typedef enum FormKind {
    FORM_UNKNOWN,   /* of a parameter that has not been deduced */
    FORM_FIXED,     /* `fixed` */
    FORM_PARAMETER, /* `position` */
    FORM_INSTANCE,  /* parts: the template, then its arguments */
    FORM_ARRAY,     /* parts: the element, then the length if there is one */
    FORM_COMPUTED   /* such as `T::type` or `N + 1`, from which nothing is deduced */
} FormKind;

typedef struct Forms {
    struct Form *items;
    uint32_t count, capacity;
} Forms;

typedef struct Form {
    FormKind kind;
    uint32_t position;
    Modifiers qualifiers;
    TemplateArgument fixed;
    Forms parts;
} Form;

/* A declaration with template parameters: a template, a specialization or a member defined outside its struct. */
typedef struct Pattern {
    struct Pattern *next;
    const AstTemplateParameter *parameters;
    uint32_t parameter_count;
    const AstDecl *decl;
    const AstPath *arguments; /* the segment with the arguments that it is for; NULL in a primary template */
    Scope *scope;             /* in which it is written */
    Scope *home;              /* in which its name is declared, and so the names in its body are sought */
    uint32_t id, horizon, section;
} Pattern;

struct Template {
    Name *name;
    uint32_t id;
    const Symbol *builtin; /* if set, there are no patterns */
    Pattern primary;
    Pattern definition;       /* of a function that was declared first and defined later */
    Pattern first;            /* its first declaration, which may hold the defaults */
    Pattern *specializations; /* the partial ones */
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

/* The struct that a declaration only defines or declares, or NULL. */
const AstDecl *template_struct_of(const AstDecl *decl);

/* The name that a declaration, perhaps a template itself, declares; or NULL. */
const AstPath *template_declared_path(const AstDecl *decl);

/* Gives an instance's member template its definition from outside; `scope` binds the outer parameters. */
void template_complete_member(Checker *c, const Record *record, const Pattern *outside, Scope *scope);

/* ---- template_arguments.c ---- */

/* A scope in which the parameters stand for the arguments. One that lacks its argument has the error type. */
Scope *arguments_bind(Checker *c, const Pattern *pattern, TemplateArguments arguments, Scope *parent);

/* Each is false after an error. `segment` may be NULL. */
bool arguments_check_one(Checker *c, const AstArgument *ast, TemplateArgument *argument);
bool arguments_check(Checker *c, const AstPath *segment, TemplateArguments *written);

/* Makes one argument for each parameter: adds the defaults, and converts values to their parameters' types. */
bool arguments_finish(Checker *c, const Template *template, TemplateArguments *arguments, Location location);

bool arguments_are_same(TemplateArgument a, TemplateArgument b);

/* The template that a symbol names, alone or besides a type; or NULL. */
Template *arguments_template_of(Checker *c, const Symbol *symbol);

/* ---- instance.c ---- */

/* What the template declares for those arguments: a type or a variable. NULL after an error. */
const Symbol *instance_symbol(Checker *c, Template *template, const AstPath *segment);
void instance_specialize(Checker *c, Template *template, const Pattern *pattern);
void instance_complete(Checker *c, Record *record, Location location);

/* The one record for these arguments. A new one has made no progress. */
Record *instance_of_builtin(Checker *c, Template *template, TypeKind kind, TemplateArguments arguments);

/* NULL if the signature does not work for these arguments, of which the missing ones get their defaults. */
Function *instance_function(Checker *c, Template *template, TemplateArguments arguments, Location location);

/* Each gives a member or an instance the definition that was written apart from its declaration, if there is one. */
void instance_find_definition(Checker *c, Function *function);
void instance_define_variable(Checker *c, const Symbol *member);

/* ---- form.c ---- */

/* Of a specialization's arguments, or of a function's parameters and then its result. */
const Forms *form_list(Checker *c, const Template *template, const Pattern *pattern);
Form form_of_type(Checker *c, const Pattern *pattern, const AstType *type);
Form form_fixed(TemplateArgument argument);

/* A fixed instance or array as its parts, and any other form unchanged. */
Form form_open(Checker *c, Form form);
bool form_is_computed(const Form *form); /* in any part */

/* Computed parts all count as equal. */
bool forms_are_equal(const Form *a, const Form *b);

/* ---- deduce.c ---- */

typedef struct Signature {
    const Type *const *parameters;
    uint32_t count;
    const Type *result; /* NULL for a call */
} Signature;

/* The instance of a function template for these written arguments and types, or NULL. */
Function *deduce_function(Checker *c, Template *template, TemplateArguments written, Signature signature,
                          Location location);

/* Whether the arguments fit a specialization's pattern; `deduced` gets its parameters' values. */
bool deduce_specialization(Checker *c, const Template *template, const Pattern *pattern, TemplateArguments arguments,
                           TemplateArguments *deduced);

/* Whether `general` fits all that `special` does, going by at most `count` of their forms. */
bool deduce_covers(Checker *c, const Template *template, const Pattern *general, const Pattern *special,
                   uint32_t count);

static inline bool deduce_is_more_special(Checker *c, const Template *template, const Pattern *a, const Pattern *b,
                                          uint32_t count)
{
    return deduce_covers(c, template, b, a, count) && !deduce_covers(c, template, a, b, count);
}

/* ---- redeclaration.c ---- */

/* Whether two function templates are one. Without `compares_spelling`, any two computed types count as the same. */
bool redeclaration_matches(Checker *c, const Pattern *a, const Pattern *b, bool compares_spelling);

/* ---- pattern_check.c ---- */

/* Checks the parts of every template that do not depend on its parameters. */
void pattern_check_all(Checker *c);

/* A struct or enum within a template that is being checked so. */
void pattern_check_definition(Checker *c, const AstDecl *decl);

#endif
