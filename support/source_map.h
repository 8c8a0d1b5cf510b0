/* How the preprocessor finds files and hands out locations, and how diagnostics trace them back.
 *
 * Each inclusion of a file owns one location for each of its bytes and one for its end. Each macro expansion owns one
 * for each byte of the macro's body, in a space of its own that starts at FIRST_MACRO_LOCATION. */
#ifndef HLSLC_SUPPORT_SOURCE_MAP_H
#define HLSLC_SUPPORT_SOURCE_MAP_H

#include "support/platform.h"
#include "support/source.h"
#include "support/word_map.h"

#define FIRST_MACRO_LOCATION 0x80000000u

typedef struct LoadedFile {
    SourceFile file;
    struct LoadedFile *original; /* the first one opened among those that are the same file; perhaps itself */
    Words line_starts;           /* empty until a position is needed */
    bool is_built_in;            /* text of the compiler's own making, such as the -D definitions */

    /* The preprocessor's */
    bool once;
    Name *guard;
} LoadedFile;

/* A #line directive that ends at `offset`, and the number that it gives the next line. */
typedef struct LineMarker {
    uint32_t offset, line;
    const char *path;
} LineMarker;

typedef struct Inclusion {
    LoadedFile *file;
    Location start, included_at;
    uint32_t depth;
    ARRAY(LineMarker) markers;
} Inclusion;

typedef struct Expansion {
    Location start, used_at, body; /* an alias is an expansion without a body */
    uint32_t macro;                /* the id of its name */
} Expansion;

typedef struct LookUp {
    const char *path;
    const LoadedFile *file; /* NULL where none could be read */
} LookUp;

typedef struct Sources {
    SourceAccess access;
    ARRAY(LoadedFile *) files;
    WordMap by_path; /* every path that was tried, by its name's id; NULL where there is no file */
    WordMap by_identity;
    ARRAY(LookUp) look_ups; /* every path that was tried, in order */
    ARRAY(Inclusion *) inclusions;
    ARRAY(Expansion) expansions;
    Location next_in_file, next_in_macro;
} Sources;

/* Returns the file that an #include at `location` names, and reports a fatal error if there is none. */
LoadedFile *source_find_include(Context *context, const Inclusion *includer, const char *name, bool angled,
                                Location location);
bool source_has_include(Context *context, const Inclusion *includer, const char *name, bool angled);

/* Returns NULL when there is no such file. A file that is there but cannot be read is a fatal error. */
LoadedFile *source_load(Context *context, const char *path, Location location);

/* Returns the file that was read from this one on disk, under whatever name, or NULL. */
const LoadedFile *source_read_from(const Context *context, const FileInfo *info);

/* Adds the file to those that the compilation depends on, unless it is there already. */
void source_use(Context *context, LoadedFile *file, uint32_t depth);

/* Returns the path with forward slashes, and without `.`, `folder/..` and repeated slashes. */
char *source_simplify_path(Arena *arena, const char *path);

LoadedFile *source_built_in(Context *context, const char *name, const char *text, size_t size);

Inclusion *source_enter(Context *context, LoadedFile *file, Location included_at);

/* Returns the location that stands for the first of the `size` bytes at `body`. */
Location source_expand(Context *context, const Name *macro, Location used_at, Location body, uint32_t size);

/* The argument must be a location in a macro. */
const Expansion *source_expansion(const Context *context, Location location);

/* Follows macro expansions out to where the outermost one was used. */
Location source_file_location(const Context *context, Location location);

/* The argument must be a location in a file. */
Inclusion *source_inclusion(const Context *context, Location location);

/* Counts from 0 and ignores #line. Afterwards the file's `line_starts` are set. */
uint32_t source_line_index(Context *context, LoadedFile *file, uint32_t offset);

#endif
