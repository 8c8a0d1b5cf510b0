#include "tools/run/results.h"

#include "tools/run/picture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { VALUES_IN_A_LINE = 16, MOST_DIFFERENCES_SHOWN = 12 };

static const Resource *find_result(Pool *pool, const Resources *resources, const char *name)
{
    const char *known = "";
    FOR_ARRAY (i, resources) {
        const Resource *resource = &resources->items[i];
        if (!resource->values.size || resource->variable.role == ROLE_SPEC_CONSTANT)
            continue;
        if (resource_is_named(resource, name))
            return resource;
        if (resource->variable.writable && !resource->element)
            known = pool_format(pool, "%s%s '%s'", known, *known ? "," : "; they write", resource_name(pool, resource));
    }
    FAIL("the shaders have no buffer or image '%s'%s", name, known);
}

static bool within(Field field, size_t size)
{
    return field.type && field.offset + scalar_size(field.type) <= size;
}

/* An address differs from run to run, so it is written as the place that it points to. */
static void print_value(Pool *pool, const Resources *resources, Scalar type, const uint8_t *bytes)
{
    for (uint32_t i = 0; type == SCALAR_UINT64 && i < resources->count; i++) {
        const Resource *buffer = &resources->items[i];
        uint64_t offset = scalar_bits(type, bytes) - buffer->address;
        if (buffer->addressed && offset < buffer->values.size) {
            printf(offset ? "&%s+%u" : "&%s", resource_name(pool, buffer), (uint32_t)offset);
            return;
        }
    }
    char text[SCALAR_TEXT_SIZE];
    scalar_text(type, bytes, text);
    fputs(text, stdout);
}

/* What is printed reads back as a list of values. Zeros at the end are written as one repeat. */
static void print_values(Pool *pool, const Resources *resources, const Resource *resource, const Layout *layout)
{
    const Values *values = &resource->values;
    size_t count = 0, shown = 0;
    for (Field field; field = layout_field(layout, count), within(field, values->size); count++) {
        if (scalar_bits(field.type, values->bytes + field.offset))
            shown = count + 1;
    }
    size_t per_element = LARGER(layout->fields.count - layout->fixed_count, 1);
    size_t per_line = per_element * LARGER(VALUES_IN_A_LINE / per_element, 1);
    if (count - shown < VALUES_IN_A_LINE)
        shown = count;
    printf("%s =", resource_name(pool, resource));
    for (size_t i = 0; i < shown; i++) {
        Field field = layout_field(layout, i);
        fputs(shown > per_line && i % per_line == 0 ? "\n    " : " ", stdout);
        print_value(pool, resources, field.type, values->bytes + field.offset);
    }
    if (shown < count)
        printf(" 0*%zu", count - shown);
    putchar('\n');
}

/* Values that are as they were become repeats of "_", and those at the end are left out. */
static void print_changes(Pool *pool, const Resources *resources, const Resource *resource)
{
    const Values *values = &resource->values;
    size_t index = 0, unchanged = 0, shown = 0;
    for (Field field; field = layout_field(&resource->variable.layout, index), within(field, values->size); index++) {
        if (!memcmp(values->bytes + field.offset, resource->initial + field.offset, scalar_size(field.type))) {
            unchanged++;
            continue;
        }
        if (!shown)
            printf("%s =", resource_name(pool, resource));
        fputs(++shown % VALUES_IN_A_LINE ? " " : "\n    ", stdout);
        if (unchanged)
            printf(unchanged > 1 ? "_*%zu " : "_ ", unchanged);
        unchanged = 0;
        print_value(pool, resources, field.type, values->bytes + field.offset);
    }
    if (shown)
        putchar('\n');
}

static void print(Pool *pool, const Resources *resources, const Resource *resource, const char *type_name)
{
    Layout layout = resource->variable.layout;
    if (*type_name && !scalar_named(type_name))
        FAIL("'%s' is not a type such as uint, int, float, half or double", type_name);
    if (*type_name)
        layout = layout_of_vectors(pool, scalar_named(type_name), 1);
    print_values(pool, resources, resource, &layout);
}

static void save(Pool *pool, const Resource *resource, const char *path)
{
    if (!ends_with(path, ".png"))
        write_file(pool, path, resource->values.bytes, resource->values.size);
    else if (resource_is_image(resource))
        picture_write(pool, path, resource);
    else
        FAIL("'%s' is not an image, so it cannot be saved as '%s'", resource_name(pool, resource), path);
}

static bool agree(Scalar type, const uint8_t *expected_bytes, const uint8_t *actual_bytes, double tolerance)
{
    if (!memcmp(expected_bytes, actual_bytes, scalar_size(type)))
        return true;
    if (scalar_kind(type) != KIND_FLOAT)
        return false;
    double expected = scalar_load(type, expected_bytes), actual = scalar_load(type, actual_bytes);
    if (!isfinite(expected))
        return isnan(expected) && isnan(actual);
    return fabs(actual - expected) <= tolerance * fmax(1, fabs(expected));
}

static bool check(Pool *pool, const Resources *resources, const Resource *resource, const Setting *setting,
                  double tolerance)
{
    Values expected = values_parse(pool, setting->name, setting->words, &resource->variable.layout);
    resources_store_addresses(resources, &expected);
    if (expected.size > resource->values.size)
        FAIL("'%s' has %zu bytes, but %zu are expected", setting->name, resource->values.size, expected.size);
    size_t count = 0, differences = 0;
    for (size_t offset = 0; offset < expected.size; offset++) {
        Scalar type = (Scalar)expected.types[offset];
        count += type != SCALAR_NONE;
        if (!type || agree(type, expected.bytes + offset, resource->values.bytes + offset, tolerance) ||
            ++differences > MOST_DIFFERENCES_SHOWN)
            continue;
        char wanted[SCALAR_TEXT_SIZE], got[SCALAR_TEXT_SIZE];
        scalar_text(type, expected.bytes + offset, wanted);
        scalar_text(type, resource->values.bytes + offset, got);
        fprintf(stderr, "%s: value %zu (byte %zu) is %s, expected %s\n", setting->name, count - 1, offset, got, wanted);
    }
    if (!count)
        FAIL("--expect gives no value for '%s'", setting->name);
    if (differences)
        fprintf(stderr, "%s: %zu of %zu values differ\n", setting->name, differences, count);
    else
        printf("%s: %zu value%s as expected\n", setting->name, count, count == 1 ? "" : "s");
    return !differences;
}

/* A header's --print is only a default. */
static bool command_line_asks(const Request *request)
{
    bool asks = request->timed_runs || request->print_all || request->print_changes;
    FOR_ARRAY (i, &request->settings)
        asks |= request->settings.items[i].kind >= SETTING_PRINT && !request->settings.items[i].from_header;
    return asks;
}

bool results_report(Pool *pool, const Request *request, const Resources *resources)
{
    bool passed = true, overridden = command_line_asks(request), asked = overridden;
    FOR_ARRAY (i, &request->settings) {
        const Setting *setting = &request->settings.items[i];
        if (setting->kind < SETTING_PRINT || (setting->kind == SETTING_PRINT && setting->from_header && overridden))
            continue;
        const Resource *resource = find_result(pool, resources, setting->name);
        asked = true;
        if (setting->kind == SETTING_PRINT)
            print(pool, resources, resource, setting->text);
        else if (setting->kind == SETTING_SAVE)
            save(pool, resource, setting->text);
        else
            passed &= check(pool, resources, resource, setting, request->tolerance);
    }
    FOR_ARRAY (i, resources) {
        const Resource *resource = &resources->items[i];
        const char *name = resource_name(pool, resource);
        if (resource->variable.writable && request->print_changes)
            print_changes(pool, resources, resource);
        if (!resource->variable.writable || (asked && !request->print_all))
            continue;
        if (request->print_all || !resource_is_image(resource))
            print(pool, resources, resource, "");
        else
            printf("%s is an image: add --save %s=FILE.png or --print %s\n", name, name, name);
    }
    return passed;
}
