#include "api/dxc/arguments.h"

#include "api/dxc/unicode.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

typedef struct Arguments {
    Object object;
    wchar_t **items;
    uint32_t count, capacity;
    bool exhausted;
} Arguments;

static void clear_arguments(void *object)
{
    Arguments *list = object;
    for (uint32_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
}

/* Takes ownership. A NULL argument stands for a failed allocation. */
static void push(Arguments *list, wchar_t *argument)
{
    if (argument && list->count == list->capacity) {
        wchar_t **items = realloc(list->items, (2 * (size_t)list->capacity + 16) * sizeof(wchar_t *));
        if (items) {
            list->items = items;
            list->capacity = 2 * list->capacity + 16;
        }
    }
    if (argument && list->count < list->capacity) {
        list->items[list->count++] = argument;
        return;
    }
    free(argument);
    list->exhausted = true;
}

/* Adds NAME, or NAME=VALUE. */
static void push_copy(Arguments *list, const wchar_t *name, const wchar_t *value)
{
    size_t length = wcslen(name), value_length = value ? wcslen(value) : 0;
    wchar_t *argument = calloc(length + value_length + 2, sizeof(wchar_t));
    if (argument) {
        wmemcpy(argument, name, length + 1);
        if (value) {
            argument[length] = L'=';
            wmemcpy(argument + length + 1, value, value_length + 1);
        }
    }
    push(list, argument);
}

static Status outcome(const Arguments *list)
{
    return list->exhausted ? E_OUTOFMEMORY : S_OK;
}

static const wchar_t **get_items(void *self)
{
    return (const wchar_t **)((Arguments *)self)->items;
}

static uint32_t get_count(void *self)
{
    return ((Arguments *)self)->count;
}

static Status add(void *self, const wchar_t *const *arguments, uint32_t count)
{
    for (uint32_t i = 0; arguments && i < count; i++) {
        if (arguments[i])
            push_copy(self, arguments[i], NULL);
    }
    return outcome(self);
}

static Status add_utf8(void *self, const char *const *arguments, uint32_t count)
{
    for (uint32_t i = 0; arguments && i < count; i++) {
        if (arguments[i])
            push(self, unicode_widen(arguments[i], strlen(arguments[i]), NULL));
    }
    return outcome(self);
}

static Status add_defines(void *self, const Define *defines, uint32_t count)
{
    for (uint32_t i = 0; defines && i < count; i++) {
        if (defines[i].name) {
            push_copy(self, L"-D", NULL);
            push_copy(self, defines[i].name, defines[i].value);
        }
    }
    return outcome(self);
}

void *arguments_create(void)
{
    static const ArgumentsMethods methods = {UNKNOWN_METHODS, get_items, get_count, add, add_utf8, add_defines};
    static const Class class = {sizeof(Arguments), clear_arguments, {{&methods, {&ID_ARGUMENTS}}}};
    return object_create(&class);
}

/* How many arguments, from this one on, give the flag `letter`. "/Tmp" may be a path, so it gives none. */
static uint32_t flag_extent(const wchar_t *argument, wchar_t letter)
{
    if (!argument || (argument[0] != L'-' && argument[0] != L'/') || argument[1] != letter)
        return 0;
    return argument[2] ? argument[0] == L'-' : 2;
}

/* `entry` and `profile` overrule the same flags among the arguments. */
Status arguments_build(void *self, const wchar_t *name, const wchar_t *entry, const wchar_t *profile,
                       const wchar_t *const *arguments, uint32_t count, const Define *defines, uint32_t define_count,
                       void **built)
{
    (void)self;
    Arguments *list = arguments_create();
    if (!list)
        return object_hand_over(NULL, &ID_ARGUMENTS, built);
    bool has_entry = entry && *entry, has_profile = profile && *profile;
    add(list, &name, 1);
    add(list, (const wchar_t *[]){L"-E", entry}, has_entry ? 2 : 0);
    add(list, (const wchar_t *[]){L"-T", profile}, has_profile ? 2 : 0);
    for (uint32_t i = 0; arguments && i < count;) {
        uint32_t overruled =
            has_entry * flag_extent(arguments[i], L'E') + has_profile * flag_extent(arguments[i], L'T');
        add(list, arguments + i, !overruled);
        i += overruled ? overruled : 1;
    }
    if (add_defines(list, defines, define_count) < 0) {
        release(list);
        list = NULL;
    }
    return object_hand_over(list, &ID_ARGUMENTS, built);
}
