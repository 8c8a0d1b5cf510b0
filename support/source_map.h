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
    int error;                   /* an errno value, if the file is there but cannot be read */
    bool is_borrowed;            /* the text is a SourceCache's */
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

typedef ARRAY(LineMarker) LineMarkers;

typedef struct Inclusion {
    LoadedFile *file;
    struct Inclusion *includer;
    Location start, included_at;
    uint32_t depth;
    uint32_t serial; /* counts them in the order of entering */
    LineMarkers markers;
} Inclusion;

typedef struct Expansion {
    Location start, end;
    Location used_at, body; /* an alias is an expansion without a body */
    const Name *macro;
} Expansion;

typedef ARRAY(Expansion) Expansions;

/* Returns the first of `count` locations that it gives to no one else, or 0 if there are none left. */
typedef Location LocationLender(void *user, uint32_t count);

/* The main file and the command line lie below what is lent. */
#define FIRST_LENT_LOCATION 0x20000000u

typedef struct LookUp {
    const char *path;
    const LoadedFile *file; /* NULL where none could be read */
} LookUp;

typedef struct Sources {
    SourceAccess access;
    ARRAY(LoadedFile *) files;
    NameTable paths;
    WordMap by_path; /* every path that was tried, by its id in `paths`; NULL where there is no file */
    WordMap by_identity;
    ARRAY(LookUp) look_ups;        /* every path that was tried, in order */
    ARRAY(Inclusion *) inclusions; /* in order of their locations */
    Expansions expansions;
    Location next_in_file;
    LocationLender *lend; /* if set, included files get their locations there, and their text lies in the arena */
    void *lender;
} Sources;

/* Forgets all locations, so that the main file can be read again. No file is loaded a second time. */
void source_rewind(Context *context);

/* Returns the file that an #include names, which may be one that cannot be read; or NULL. Reports nothing. */
LoadedFile *source_search(Context *context, const Inclusion *includer, const char *name, bool angled);
void source_report_missing(Context *context, const Inclusion *includer, const char *name, bool angled,
                           Location location);
void source_require_readable(Context *context, const LoadedFile *file, Location location);

/* Returns NULL when there is no such file. */
LoadedFile *source_load(Context *context, const char *path);

/* Returns the file that was read from this one on disk, under whatever name, or NULL. */
const LoadedFile *source_read_from(const Context *context, const FileInfo *info);

/* Adds the file to those that the compilation depends on, unless it is there already or is built in. */
void source_use(Context *context, LoadedFile *file, uint32_t depth);

/* Returns the path with forward slashes, and without `.`, `folder/..` and repeated slashes. */
char *source_simplify_path(Arena *arena, const char *path);

LoadedFile *source_built_in(Context *context, const char *name, const char *text, size_t size);

Inclusion *source_enter(Context *context, LoadedFile *file, Inclusion *includer, Location included_at);

/* The two halves of source_enter, for an inclusion whose locations another compilation has chosen. */
Inclusion *source_inclusion_create(Context *context, LoadedFile *file, Inclusion *includer, Location included_at);
void source_add_inclusion(Context *context, Inclusion *inclusion);

/* Returns the location that stands for the first of the `size` bytes at `body`. */
Location source_expand(Context *context, const Name *macro, Location used_at, Location body, uint32_t size);

/* Appends expansions that another compilation made after the same ones as this has. Returns the first. */
Expansion *source_add_expansions(Context *context, const Expansions *more);

/* The argument must be a location in a macro. */
const Expansion *source_expansion(const Context *context, Location location);

/* Follows macro expansions out to where the outermost one was used. */
Location source_file_location(const Context *context, Location location);

/* The argument must be a location in a file. */
Inclusion *source_inclusion(const Context *context, Location location);

/* Counts from 0 and ignores #line. Afterwards the file's `line_starts` are set. */
uint32_t source_line_index(Context *context, LoadedFile *file, uint32_t offset);

#endif
