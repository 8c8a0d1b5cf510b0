/* Which file an #include means: one on the include path, or else one of frontend/headers/, which the build embeds.
 * Those are not among the compilation's files, so nothing lists or watches them. */
#include "frontend/preprocessor/journal.h"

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

LoadedFile *preprocessor_search(Preprocessor *preprocessor, const Inclusion *includer, const char *name, bool angled)
{
    Context *context = preprocessor->context;
    LoadedFile *found = source_search(context, includer, name, angled);
    const Header *header = found ? NULL : find_header(context, name);
    if (!header)
        return found;
    if (!preprocessor->built_in_headers)
        preprocessor->built_in_headers = ARENA_ARRAY(&context->arena, LoadedFile *, COUNT(headers));
    LoadedFile **file = &preprocessor->built_in_headers[header - headers];
    if (!*file)
        *file = source_built_in(context, text_format(&context->arena, "<built-in>/%s", header->name), header->text,
                                strlen(header->text));
    return *file;
}

bool preprocessor_has_include(Preprocessor *preprocessor, const char *name, bool angled)
{
    const LoadedFile *file = preprocessor_search(preprocessor, preprocessor->reader->inclusion, name, angled);
    if (file)
        source_require_readable(preprocessor->context, file, 0);
    journal_note_step(preprocessor, (FileStep){STEP_TEST, .search = {name, angled, .is_found = file}});
    return file;
}

LoadedFile *preprocessor_find_include(Preprocessor *preprocessor, const char *name, bool angled, Location location)
{
    Context *context = preprocessor->context;
    const Inclusion *includer = preprocessor->reader->inclusion;
    LoadedFile *file = preprocessor_search(preprocessor, includer, name, angled);
    if (!file) {
        source_report_missing(context, includer, name, angled, location);
        context->lacks_include = true;
        return NULL;
    }
    source_require_readable(context, file, location);
    source_use(context, file, includer->depth + 1);
    journal_note_step(preprocessor,
                      (FileStep){STEP_FIND, .search = {name, angled, true, file->original->once, file->guard}});
    return file;
}
