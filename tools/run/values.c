#include "tools/run/values.h"

#include <stdlib.h>
#include <string.h>

typedef struct Parser {
    Pool *pool;
    const char *name;
    Values values;
    Layout layout;
    size_t index; /* of the layout's next field */
    size_t end;   /* of the latest value */
} Parser;

Layout layout_of_vectors(Pool *pool, Scalar type, uint32_t components)
{
    Layout layout = {.stride = (size_t)components * scalar_size(type)};
    for (size_t i = 0; i < components; i++)
        *LIST_ADD(pool, &layout.fields) = (Field){i * scalar_size(type), type};
    return layout;
}

Field layout_field(const Layout *layout, size_t index)
{
    size_t per_element = layout->fields.count - layout->fixed_count;
    if (index < layout->fixed_count)
        return layout->fields.items[index];
    if (!per_element)
        return (Field){0, SCALAR_NONE};
    index -= layout->fixed_count;
    Field field = layout->fields.items[layout->fixed_count + index % per_element];
    field.offset += layout->fixed_size + index / per_element * layout->stride;
    return field;
}

void values_extend(Pool *pool, Values *values, size_t size)
{
    if (size > LARGEST_RESOURCE)
        FAIL("a buffer or an image may hold at most %zu bytes", LARGEST_RESOURCE);
    if (size > values->capacity) {
        values->capacity = LARGER(size, 2 * values->capacity);
        uint8_t *bytes = pool_alloc(pool, values->capacity), *types = pool_alloc(pool, values->capacity);
        values->bytes = values->size ? memcpy(bytes, values->bytes, values->size) : bytes;
        values->types = values->size ? memcpy(types, values->types, values->size) : types;
    }
    values->size = LARGER(size, values->size);
}

static void store_random(Field field, Randomness randomness, uint8_t *bytes)
{
    uint64_t bits = (randomness.seed << 32 ^ field.offset) + 1;
    for (int round = 0; round < 3; round++) {
        bits *= UINT64_C(0x9e3779b97f4a7c15);
        bits ^= bits >> 29;
    }
    double sign = randomness.float_limit < 0 && bits >> 39 & 1 ? -1 : 1;
    if (scalar_kind(field.type) == KIND_FLOAT)
        scalar_store(field.type, sign * (double)(bits >> 40) * 0x1p-24 * randomness.float_limit, bytes + field.offset);
    else if (scalar_size(field.type) < sizeof(uint32_t))
        memcpy(bytes + field.offset, &bits, scalar_size(field.type));
    else
        scalar_store(field.type, (double)(bits % randomness.integer_limit), bytes + field.offset);
}

void values_randomize(Values *values, const Layout *layout, Randomness randomness)
{
    for (size_t i = 0;; i++) {
        Field field = layout_field(layout, i);
        if (!field.type || field.offset + scalar_size(field.type) > values->size)
            return;
        store_random(field, randomness, values->bytes);
    }
}

static Field take_field(Parser *parser)
{
    Field field = layout_field(&parser->layout, parser->index++);
    if (!field.type)
        FAIL("'%s' holds %u values, but more are given", parser->name, parser->layout.fixed_count);
    parser->end = field.offset + scalar_size(field.type);
    values_extend(parser->pool, &parser->values, parser->end);
    return field;
}

static void add_value(Parser *parser, const char *text)
{
    Field field = take_field(parser);
    if (!strcmp(text, "_"))
        return;
    parser->values.types[field.offset] = (uint8_t)field.type;
    if (!strcmp(text, "random"))
        store_random(field, DEFAULT_RANDOMNESS, parser->values.bytes);
    else if (!scalar_parse(field.type, text, parser->values.bytes + field.offset))
        FAIL("'%s' is not a value of type %s, in '%s'", text, scalar_name(field.type), parser->name);
}

static void add_range(Parser *parser, const char *text, const char *dots)
{
    uint8_t first[sizeof(int64_t)], last[sizeof(int64_t)];
    if (!scalar_parse(SCALAR_INT64, pool_format(parser->pool, "%.*s", (int)(dots - text), text), first) ||
        !scalar_parse(SCALAR_INT64, dots + 2, last))
        FAIL("'%s' is not a range of integers, in '%s'", text, parser->name);
    int64_t end = (int64_t)scalar_bits(SCALAR_INT64, last);
    for (int64_t value = (int64_t)scalar_bits(SCALAR_INT64, first);; value += value < end ? 1 : -1) {
        Field field = take_field(parser);
        parser->values.types[field.offset] = (uint8_t)field.type;
        scalar_store(field.type, (double)value, parser->values.bytes + field.offset);
        if (value == end)
            return;
    }
}

static void add_file(Parser *parser, const char *path)
{
    size_t size = 0, start = parser->end;
    const void *bytes = read_file(parser->pool, path, &size);
    if (!size)
        FAIL("'%s' is empty", path);
    values_extend(parser->pool, &parser->values, start + size);
    memcpy(parser->values.bytes + start, bytes, size);
    parser->end = start + size;
    for (;; parser->index++) {
        Field field = layout_field(&parser->layout, parser->index);
        if (!field.type || field.offset + scalar_size(field.type) > parser->end)
            return;
        parser->values.types[field.offset] = (uint8_t)field.type;
    }
}

static uint32_t parse_count(const Parser *parser, const char *text)
{
    uint32_t count = 0;
    if (!parse_counts(text, &count, 1) || count > LARGEST_RESOURCE)
        FAIL("'%s' is not a usable count, in '%s'", text, parser->name);
    return count;
}

/* An address fills one 64-bit integer, or narrower fields that lie side by side. */
static void add_address(Parser *parser, const char *word)
{
    const char *plus = word + strcspn(word, "+");
    Field first = take_field(parser);
    size_t end = first.offset + sizeof(uint64_t);
    bool fits = first.type != SCALAR_DOUBLE;
    while (fits && parser->end < end) {
        size_t next = parser->end;
        fits = layout_field(&parser->layout, parser->index).type && take_field(parser).offset == next;
    }
    if (!fits || parser->end != end)
        FAIL("'%s' takes 64 bits, but byte %zu of '%s' starts a %s", word, first.offset, parser->name,
             scalar_name(first.type));
    parser->values.types[first.offset] = SCALAR_UINT64;
    *LIST_ADD(parser->pool, &parser->values.references) =
        (Reference){first.offset, pool_format(parser->pool, "%.*s", (int)(plus - word - 1), word + 1),
                    *plus ? parse_count(parser, plus + 1) : 0};
}

static void add_repeated(Parser *parser, const char *word)
{
    const char *star = strchr(word, '*');
    uint32_t count = star ? parse_count(parser, star + 1) : 1;
    if (star)
        word = pool_format(parser->pool, "%.*s", (int)(star - word), word);
    const char *dots = strstr(word, "..");
    while (count--) {
        if (*word == '&')
            add_address(parser, word);
        else if (dots)
            add_range(parser, word, dots);
        else
            add_value(parser, word);
    }
}

static void switch_type(Parser *parser, Scalar type)
{
    parser->layout = layout_of_vectors(parser->pool, type, 1);
    parser->layout.fixed_size = parser->end;
    parser->index = 0;
}

static void reserve_elements(Parser *parser, const char *word)
{
    size_t count = parse_count(parser, pool_format(parser->pool, "%.*s", (int)strlen(word) - 2, word + 1));
    values_extend(parser->pool, &parser->values, parser->layout.fixed_size + count * parser->layout.stride);
}

Values values_parse(Pool *pool, const char *name, Strings words, const Layout *layout)
{
    Parser parser = {.pool = pool, .name = name, .layout = *layout};
    FOR_ARRAY (i, &words) {
        const char *word = words.items[i];
        if (scalar_named(word))
            switch_type(&parser, scalar_named(word));
        else if (*word == '@')
            add_file(&parser, word + 1);
        else if (*word == '[' && ends_with(word, "]"))
            reserve_elements(&parser, word);
        else
            add_repeated(&parser, word);
    }
    return parser.values;
}
