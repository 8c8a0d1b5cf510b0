/* Which file an #include means: one on the include path, or else one of frontend/headers/, which the build embeds.
 * Those are not among the compilation's files, so nothing lists or watches them. */
#include "frontend/preprocessor/preprocessor.h"

typedef struct Header {
    const char *name, *text;
} Header;

static const Header headers[] = {
#include "frontend/headers.def"
};

static const Header *find_header(Context *context, const char *name)
{
    name = source_simplify_path(&context->arena, name);
    for (size_t i = 0; i < COUNT(headers); i++) {
        if (!strcmp(headers[i].name, name))
            return &headers[i];
    }
    return NULL;
}

bool preprocessor_has_include(Preprocessor *preprocessor, const char *name, bool angled)
{
    Context *context = preprocessor->context;
    return source_has_include(context, preprocessor->reader->inclusion, name, angled) || find_header(context, name);
}

LoadedFile *preprocessor_find_include(Preprocessor *preprocessor, const char *name, bool angled, Location location)
{
    Context *context = preprocessor->context;
    const Inclusion *includer = preprocessor->reader->inclusion;
    const Header *header = find_header(context, name);
    if (!header || source_has_include(context, includer, name, angled))
        return source_find_include(context, includer, name, angled, location);
    if (!preprocessor->built_in_headers)
        preprocessor->built_in_headers = ARENA_ARRAY(&context->arena, LoadedFile *, COUNT(headers));
    LoadedFile **file = &preprocessor->built_in_headers[header - headers];
    if (!*file)
        *file = source_built_in(context, text_format(&context->arena, "<built-in>/%s", header->name), header->text,
                                strlen(header->text));
    return *file;
}
