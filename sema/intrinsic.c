/* Typing a call of an intrinsic from its signature. */
#include "sema/intrinsic.h"
#include "sema/resolve.h"
#include "sema/template.h"

#include <string.h>

typedef struct Word {
    char mode, element, shape;
} Word;

typedef struct Matcher {
    Checker *c;
    const Intrinsic *row;
    const Call *call;
    const Type *receiver; /* or NULL */
    Word words[MOST_INTRINSIC_PARAMETERS];
    uint32_t count, required;
    ScalarKind element;
    bool is_literal; /* the result comes from literals alone */
    const Type *shape, *generic;
} Matcher;

#define KIND(name) (1u << SCALAR_##name)
#define FLOAT_KINDS (KIND(MIN10FLOAT) | KIND(MIN16FLOAT) | KIND(HALF) | KIND(FLOAT))
#define WIDE_KINDS (KIND(INT) | KIND(UINT) | KIND(INT64) | KIND(UINT64))
#define INTEGER_KINDS (WIDE_KINDS | KIND(MIN12INT) | KIND(MIN16INT) | KIND(MIN16UINT) | KIND(INT16) | KIND(UINT16))
#define NUMBER_KINDS (INTEGER_KINDS | FLOAT_KINDS | KIND(DOUBLE))
#define PACKED_KINDS (KIND(INT8_PACKED) | KIND(UINT8_PACKED))

/* What T may be, and what it becomes for other integers and other floats. */
static const struct {
    uint32_t kinds;
    uint8_t for_integers, for_floats, width;
    bool is_exact; /* only a literal is converted */
} element_sets[] = {
    [ELEMENTS_FLOATS] = {FLOAT_KINDS, SCALAR_FLOAT, SCALAR_FLOAT, 0, false},
    [ELEMENTS_REALS] = {FLOAT_KINDS | KIND(DOUBLE), SCALAR_FLOAT, SCALAR_FLOAT, 0, false},
    [ELEMENTS_DOUBLES] = {KIND(DOUBLE), SCALAR_DOUBLE, SCALAR_DOUBLE, 0, true},
    [ELEMENTS_INTEGERS] = {INTEGER_KINDS, SCALAR_INT, SCALAR_INT, 0, false},
    [ELEMENTS_SIGNED] = {KIND(INT16) | KIND(INT), SCALAR_INT, SCALAR_INT, 0, false},
    [ELEMENTS_WORDS] = {KIND(INT) | KIND(UINT), SCALAR_INT, SCALAR_UINT, 0, false},
    [ELEMENTS_NUMBERS] = {NUMBER_KINDS, SCALAR_INT, SCALAR_FLOAT, 0, false},
    [ELEMENTS_ANY] = {NUMBER_KINDS | PACKED_KINDS | KIND(BOOL), SCALAR_INT, SCALAR_FLOAT, 0, false},
    [ELEMENTS_BITS_16] = {NUMBER_KINDS, SCALAR_INT16, SCALAR_HALF, 16, true},
    [ELEMENTS_BITS_32] = {NUMBER_KINDS | PACKED_KINDS, SCALAR_INT, SCALAR_FLOAT, 32, true},
    [ELEMENTS_ATOMIC] = {WIDE_KINDS, SCALAR_INT, SCALAR_INT, 0, true},
    [ELEMENTS_EXCHANGE] = {WIDE_KINDS | KIND(FLOAT), SCALAR_INT, SCALAR_FLOAT, 0, true},
};

static const char *parse_word(const char *text, Word *word)
{
    *word = (Word){0};
    if (*text == '>' || *text == '=' || *text == '&' || *text == '@')
        word->mode = *text++;
    word->element = *text++;
    if (*text && *text != ' ')
        word->shape = *text++;
    else if (word->element == 'T')
        word->shape = 'N';
    return text + (*text == ' ');
}

static void parse_parameters(Matcher *m)
{
    bool is_cube = m->receiver && m->receiver->object->dimension == DIMENSION_CUBE, is_optional = false;
    bool has_sampler = m->receiver && m->receiver->object->flags & OBJECT_COMBINED;
    for (const char *text = m->row->parameters; *text;) {
        is_optional |= *text == '?';
        text = parse_word(text + (*text == '?'), &m->words[m->count]);
        Word word = m->words[m->count];
        if ((is_cube && word.shape == 'o') || (has_sampler && strchr("SCZ", word.element)))
            continue;
        m->count++;
        m->required += !is_optional;
    }
}

static bool has_negative_part(Checker *c, const Expr *literal)
{
    const Scalar *value = evaluate(c, literal);
    if (value)
        return (int64_t)value->integer < 0;
    bool is_negative = literal->op == OPERATOR_NEGATE;
    for (uint32_t i = 0; i < literal->count && !is_negative; i++)
        is_negative =
            literal->operands[i]->type->scalar == SCALAR_LITERAL_INT && has_negative_part(c, literal->operands[i]);
    return is_negative;
}

static bool deduce_element(Matcher *m)
{
    bool is_first = true;
    for (uint32_t i = 0; i < m->call->count; i++) {
        const Type *type = m->call->arguments[i]->type;
        if (m->words[i].element != 'T' || m->words[i].mode == '>')
            continue;
        if (!type_is_numeric(type))
            return false;
        m->element = is_first ? type->scalar : convert_common_scalar(m->c, m->element, type->scalar);
        /* A raw buffer has no type to say whether its atomic is signed. */
        if (m->element == SCALAR_LITERAL_INT && m->receiver && !has_negative_part(m->c, m->call->arguments[i]))
            m->element = SCALAR_UINT;
        is_first = false;
        if (m->words[i].mode == '&')
            break;
    }
    Elements set = m->row->elements;
    m->is_literal = scalar_is_literal(m->element) && m->row->result[0] == 'T' && !strchr(m->row->parameters, '>');
    if (!(element_sets[set].kinds >> m->element & 1)) {
        if (element_sets[set].is_exact && !scalar_is_literal(m->element))
            return false;
        if (m->element == SCALAR_BOOL && set == ELEMENTS_NUMBERS)
            m->element = SCALAR_FLOAT;
        bool is_packed = PACKED_KINDS >> m->element & 1 && element_sets[set].kinds & KIND(UINT);
        m->element = scalar_is_float(m->element) ? element_sets[set].for_floats : element_sets[set].for_integers;
        m->element = is_packed ? SCALAR_UINT : m->element;
    }
    const Type *type = scalar_type(m->c, m->element);
    return !element_sets[set].width || (type->width == element_sets[set].width && !type->is_relaxed);
}

static bool deduce_shape(Matcher *m)
{
    for (uint32_t i = 0; i < m->call->count; i++) {
        const Type *type = m->call->arguments[i]->type;
        if (m->words[i].shape != 'N')
            continue;
        bool mixes_kinds = m->shape && m->shape->kind != type->kind && m->shape->leaf_count > 1 && type->leaf_count > 1;
        if (!type_is_numeric(type) || mixes_kinds)
            return false;
        m->shape = m->shape ? convert_common_shape(m->shape, type) : type;
        if (!m->shape)
            return false;
    }
    const Type *shape = m->shape;
    if (!shape || m->row->shapes == SHAPES_ANY)
        return true;
    if (m->row->shapes == SHAPES_VECTOR)
        return shape->kind != TYPE_MATRIX || shape->leaf_count == 1;
    if (shape->kind == TYPE_VECTOR && shape->leaf_count > 1)
        return false;
    if (shape->kind != TYPE_MATRIX)
        m->shape = shape = type_numeric(m->c->types, shape->scalar, 1, 1);
    return m->row->shapes != SHAPES_SQUARE || shape->rows == shape->columns;
}

static const Type *explicit_argument(Checker *c, const AstPath *segment)
{
    TemplateArgument argument = {0};
    if (!arguments_check_one(c, segment->arguments, &argument))
        return c->types->error;
    if (argument.kind != ARGUMENT_TYPE || segment->arguments->next)
        return report_error(c, segment->location, "'%s' takes one type as its template argument", segment->name->text)
            ->type;
    return resolve_completed(c, argument.type, segment->location);
}

static bool deduce_generic(Matcher *m)
{
    const AstPath *segment = m->call->segment;
    bool is_generic = m->row->result[0] == 'G';
    for (uint32_t i = m->call->count; i--;) {
        if (m->words[i].element != 'G')
            continue;
        is_generic = true;
        m->generic = convert_settled_type(m->c, convert_contents(m->c, m->call->arguments[i])->type);
    }
    if (segment && segment->arguments)
        m->generic = is_generic ? explicit_argument(m->c, segment) : NULL;
    else if (!is_generic)
        return true;
    else if (!m->generic)
        m->generic = scalar_type(m->c, SCALAR_UINT);
    const Type *type = m->generic;
    if (!type || !type_is_storable(type) || type->holds & HOLDS_UNSIZED_ARRAY)
        return false;
    bool selects = m->row->result[0] == 'G' && m->count == 3;
    return selects ? type->kind == TYPE_OBJECT : !(type->holds & (HOLDS_OBJECT | HOLDS_SPECIALIZED_ARRAY));
}

static const Type *shaped(const Matcher *m, ScalarKind kind, char shape)
{
    Types *types = m->c->types;
    unsigned count = shape >= '1' && shape <= '4' ? (unsigned)(shape - '0') : 1;
    if (shape == 'N')
        return type_with_scalar(types, m->shape, kind);
    if (shape == 'X')
        return type_numeric(types, kind, m->shape->columns, m->shape->rows);
    if (shape == 'w' || shape == 't')
        return type_numeric(types, kind, shape == 'w' ? 3 : 4, shape == 'w' ? 4 : 3);
    if (shape == 'c' || shape == 'm')
        count = object_coordinates(m->receiver->object) + (shape == 'm');
    if (shape == 'g' || shape == 'o')
        count = object_axes(m->receiver->object);
    return type_numeric(types, kind, 0, count > 1 ? count : 0);
}

static const Type *builtin_type(Checker *c, const char *text)
{
    Name *name = context_name(c->context, text);
    const Symbol *symbol = symbols_member(c->symbols, c->symbols->global, name, 0);
    return resolve_symbol_type(c, symbol, &(AstPath){.name = name});
}

static const Type *type_of(const Matcher *m, Word word, const Expr *argument)
{
    static const char letters[] = "biufdhswLUpq";
    static const uint8_t kinds[] = {SCALAR_BOOL,   SCALAR_INT,    SCALAR_UINT,        SCALAR_FLOAT,
                                    SCALAR_DOUBLE, SCALAR_HALF,   SCALAR_INT16,       SCALAR_UINT16,
                                    SCALAR_INT64,  SCALAR_UINT64, SCALAR_INT8_PACKED, SCALAR_UINT8_PACKED};
    Checker *c = m->c;
    bool is_sampler = argument && type_is_class(argument->type, CLASS_SAMPLER);
    switch (word.element) {
    case 'T':
        return shaped(m, m->element, word.shape);
    case 'e':
        return shaped(m, type_leaf(m->receiver->element, 0)->scalar, word.shape);
    case 'E':
        return m->receiver->element;
    case 'G':
        return m->generic;
    case 'v':
        return c->types->nothing;
    case '$':
        return c->types->string;
    case 'S':
    case 'Z':
        if (is_sampler && (word.element == 'Z' || argument->type->object->id == OBJECT_SamplerState))
            return argument->type;
        return builtin_type(c, "SamplerState");
    case 'O':
        if (argument && argument->type->kind == TYPE_OBJECT && argument->type->object->flags & OBJECT_WRITABLE)
            return argument->type;
        return builtin_type(c, "RWByteAddressBuffer");
    case 'C':
        return builtin_type(c, "SamplerComparisonState");
    case 'A':
        return builtin_type(c, "RaytracingAccelerationStructure");
    case 'R':
        return builtin_type(c, "RayDesc");
    default:
        return shaped(m, kinds[strchr(letters, word.element) - letters], word.shape);
    }
}

/* A vector is a row on the left and a column on the right, and the longer inner size is cut to the shorter. */
static void type_product(const Matcher *m, IntrinsicMatch *match)
{
    Types *types = m->c->types;
    const Type *a = m->call->arguments[0]->type, *b = m->call->arguments[1]->type;
    bool a_is_matrix = a->kind == TYPE_MATRIX, b_is_matrix = b->kind == TYPE_MATRIX;
    if ((!a_is_matrix && a->kind != TYPE_VECTOR) || (!b_is_matrix && b->kind != TYPE_VECTOR)) {
        const Type *shape = a_is_matrix || a->kind == TYPE_VECTOR ? a : b;
        match->types[0] = type_with_scalar(types, a, m->element);
        match->types[1] = type_with_scalar(types, b, m->element);
        match->result = type_with_scalar(types, shape, m->element);
        return;
    }
    unsigned inner = MINIMUM(a->columns, b_is_matrix ? b->rows : b->columns);
    match->types[0] = type_numeric(types, m->element, a_is_matrix ? a->rows : 0, inner);
    match->types[1] = type_numeric(types, m->element, b_is_matrix ? inner : 0, b_is_matrix ? b->columns : inner);
    unsigned a_rows = a_is_matrix ? a->rows : 0, columns = b_is_matrix ? b->columns : a_rows;
    match->result = type_numeric(types, m->element, a_is_matrix && b_is_matrix ? a->rows : 0, columns);
}

static Modifiers direction_of(char mode)
{
    return (mode == '>' ? 0 : MODIFIER_IN) | (mode == '>' || mode == '=' ? MODIFIER_OUT : 0);
}

static void match_row(Matcher *m, IntrinsicMatch *match)
{
    const Call *call = m->call;
    const Intrinsic *row = m->row;
    match->row = row;
    match->cost = COST_IMPOSSIBLE;
    parse_parameters(m);
    uint32_t count = row->shapes == SHAPES_VARIADIC ? MINIMUM(call->count, m->count) : call->count;
    if (count < m->required || count > m->count)
        return;
    if (row->shapes != SHAPES_VARIADIC && ((row->elements && !deduce_element(m)) || !deduce_generic(m)))
        return;
    if (row->shapes == SHAPES_PRODUCT) {
        type_product(m, match);
    } else if (row->shapes == SHAPES_VARIADIC || deduce_shape(m)) {
        Word result;
        parse_word(row->result, &result);
        match->result = type_of(m, result, NULL);
        for (uint32_t i = 0; i < count; i++)
            match->types[i] = type_of(m, m->words[i], call->arguments[i]);
    } else {
        return;
    }
    Cost total = 0;
    for (uint32_t i = 0; i < count; i++) {
        char mode = match->modes[i] = m->words[i].mode;
        Cost cost = convert_argument_cost(m->c, call->arguments[i], match->types[i], direction_of(mode));
        if (cost == COST_IMPOSSIBLE || (mode == '&' && call->arguments[i]->type->leaf_count > 1))
            return;
        total += cost;
    }
    match->cost = total;
    match->is_literal = m->is_literal;
}

static const Type *receiver_of(const Intrinsic *row, const Call *call)
{
    return intrinsic_is_method(row) ? call->object->type : NULL;
}

static void match_rows(Checker *c, const Intrinsic *first, const Call *call, IntrinsicMatch *best)
{
    best->cost = COST_IMPOSSIBLE;
    for (const Intrinsic *row = first; row; row = intrinsic_next(row, receiver_of(row, call))) {
        Matcher matcher = {.c = c, .row = row, .call = call, .receiver = receiver_of(row, call)};
        IntrinsicMatch match;
        match_row(&matcher, &match);
        if (match.cost < best->cost)
            *best = match;
    }
}

/* When the arguments are numbers and samplers, their types settle the match, so it is remembered. */
const IntrinsicMatch *intrinsic_match(Checker *c, const Intrinsic *first, const Call *call, IntrinsicMatch *storage)
{
    uint32_t key[2 + MOST_INTRINSIC_PARAMETERS], length = 0;
    bool is_plain = call->count <= MOST_INTRINSIC_PARAMETERS && !call->segment->has_arguments;
    key[length++] = intrinsic_index(first);
    if (intrinsic_is_method(first))
        key[length++] = call->object->type->index;
    for (uint32_t i = 0; is_plain && i < call->count; i++) {
        const Type *type = call->arguments[i]->type;
        bool has_sign_by_value = first->elements && intrinsic_is_method(first) && type->scalar == SCALAR_LITERAL_INT;
        is_plain = (type_is_numeric(type) && !has_sign_by_value) || type_is_class(type, CLASS_SAMPLER);
        key[length++] = type->index;
    }
    if (!is_plain) {
        match_rows(c, first, call, storage);
        return storage;
    }
    WordMapValue *known = word_map_entry(c->arena, &c->intrinsic_matches, key, length);
    if (!known->pointer)
        match_rows(c, first, call, known->pointer = ARENA_NEW(c->arena, IntrinsicMatch));
    return known->pointer;
}

static Expr *reference_in_place(Checker *c, Expr *place, char mode)
{
    if (mode == '&' && !expr_write(c, place, place->location))
        return c->error;
    return expr_create(c, EXPR_REFERENCE, place->type, place->location, OPERANDS(place));
}

static Expr *format_argument(Checker *c, Expr *argument, bool is_format)
{
    if (argument->kind == EXPR_VARIABLE && argument->type->kind == TYPE_STRING && argument->variable->initializer)
        argument = argument->variable->initializer;
    if (is_format)
        return argument->kind == EXPR_STRING ? argument
                                             : report_error(c, argument->location, "the format must be a known string");
    if ((argument->type->holds & ~(uint32_t)HOLDS_ARRAY) != HOLDS_NUMBER)
        return report_error(c, argument->location, "a value of type '%s' cannot be printed", spell(c, argument->type));
    return convert_settled(c, argument);
}

static void check_shader_model(Checker *c, const Intrinsic *row, const Call *call)
{
    const Type *element = call->object->type->element;
    if (row->role == ROLE_SAMPLE && !scalar_is_float(type_leaf(element, 0)->scalar) &&
        !context_has_model(c->context, 67))
        report_error(c, call->location, "sampling a texture of '%s' needs shader model 6.7", spell(c, element));
    if (row->parameters[0] == 'Z' && call->arguments[0]->type->kind == TYPE_OBJECT &&
        call->arguments[0]->type->object->flags & OBJECT_COMPARISON && !context_has_model(c->context, 68))
        report_error(c, call->location, "'%s' with a comparison sampler needs shader model 6.8", row->name);
}

/* An intrinsic that exists in every width waits, with its literals, for a context to settle them. */
static const Type *type_in_call(Checker *c, const IntrinsicMatch *match, const Type *type)
{
    Elements elements = match->row->elements;
    bool waits =
        match->is_literal && (elements == ELEMENTS_NUMBERS || elements == ELEMENTS_REALS || elements == ELEMENTS_ANY);
    if (!waits || type->scalar != match->result->scalar)
        return type;
    return type_with_scalar(c->types, type, scalar_is_float(type->scalar) ? SCALAR_LITERAL_FLOAT : SCALAR_LITERAL_INT);
}

Expr *intrinsic_call(Checker *c, const IntrinsicMatch *match, const Call *call)
{
    const Intrinsic *row = match->row;
    bool has_object = receiver_of(row, call);
    Expr *folded = match->is_literal ? literal_call_fold(c, match, call) : NULL;
    if (folded)
        return folded;
    if (has_object)
        check_shader_model(c, row, call);
    Expr *expr = expr_create(c, EXPR_INTRINSIC, type_in_call(c, match, match->result), call->location,
                             call->arguments - has_object, call->count + has_object);
    expr->intrinsic = intrinsic_index(row);
    for (uint32_t i = 0; i < call->count; i++) {
        Expr *argument = call->arguments[i];
        if (row->shapes == SHAPES_VARIADIC)
            argument = row->parameters[0] == '$' ? format_argument(c, argument, i == 0) : convert_settled(c, argument);
        else if (match->modes[i] == '&' || (match->modes[i] == '@' && argument->type == match->types[i]))
            argument = reference_in_place(c, argument, match->modes[i]);
        else
            argument =
                convert_argument(c, argument, type_in_call(c, match, match->types[i]), direction_of(match->modes[i]));
        if (expr_failed(argument))
            return argument;
        expr->operands[i + has_object] = argument;
        expr->flags |= argument->flags & EXPR_HAS_EFFECTS;
    }
    if (has_object && type_is_class(call->object->type, CLASS_RAY_QUERY) && expr_root(call->object))
        variable_mark(c->program, expr_root(call->object), VARIABLE_WRITTEN);
    bool changes_object = has_object && (call->object->type->object->flags & OBJECT_COUNTER ||
                                         type_is_class(call->object->type, CLASS_RAY_QUERY));
    if (match->result->kind == TYPE_VOID || changes_object)
        expr->flags |= EXPR_HAS_EFFECTS;
    if (!match->is_literal)
        return expr;
    ScalarKind literal = scalar_is_float(expr->type->scalar) ? SCALAR_LITERAL_FLOAT : SCALAR_LITERAL_INT;
    return convert_number(c, expr, type_with_scalar(c->types, expr->type, literal));
}

void intrinsic_note_candidates(Checker *c, const Intrinsic *first, const Call *call)
{
    for (const Intrinsic *row = first; row; row = intrinsic_next(row, receiver_of(row, call))) {
        Matcher m = {.c = c, .row = row, .call = call, .receiver = receiver_of(row, call)};
        Text text = {0};
        parse_parameters(&m);
        text_printf(c->arena, &text, "%s(", row->name);
        for (uint32_t i = 0; i < m.count; i++) {
            Word word = m.words[i];
            bool is_deduced = word.element == 'T' || word.element == 'G' || word.shape == 'N';
            text_printf(c->arena, &text, "%s%s%s%s", i == m.required ? "[" : "", i ? ", " : "",
                        word.mode == '>' ? "out " : "", is_deduced ? "T" : spell(c, type_of(&m, word, NULL)));
        }
        report_note(c, call->location, "the built-in is %s%s)", text.items, m.count > m.required ? "]" : "");
    }
}
