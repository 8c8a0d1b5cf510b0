#include "api/reflect/c_names.h"

#include "support/text.h"

#include <string.h>

/* Keywords, the names that generated headers use, and macros that common platforms define. */
static const char RESERVED[] =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype"
    " default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int"
    " long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct switch"
    " template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void"
    " volatile wchar_t while xor xor_eq int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t size_t"
    " ptrdiff_t offsetof assert NULL errno linux unix near far ";

static bool is_name_character(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_';
}

const char *c_identifier(Arena *arena, const char *text)
{
    Text name = {0};
    for (; *text; text++) {
        if (is_name_character(*text))
            text_append(arena, &name, text, 1);
        else if (name.count && ARRAY_LAST(&name) != '_' && is_name_character(text[1]))
            text_put(arena, &name, "_");
    }
    if (!name.count)
        return "unnamed";
    if (name.items[0] >= '0' && name.items[0] <= '9')
        return text_format(arena, "member%s", name.items);
    if (strstr(RESERVED, text_format(arena, " %s ", name.items)))
        text_put(arena, &name, "_");
    return name.items;
}

const char *c_unique_identifier(Arena *arena, NameTable *taken, const char *text)
{
    const char *base = c_identifier(arena, text), *name = base;
    for (unsigned number = 2;; number++) {
        uint32_t known = taken->last_id;
        names_intern(arena, taken, name, strlen(name));
        if (taken->last_id != known)
            return name;
        name = text_format(arena, "%s_%u", base, number);
    }
}
