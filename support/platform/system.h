/* What posix.c and windows.c each give files.c. They define the rest of platform.h themselves. */
#ifndef HLSLC_SUPPORT_PLATFORM_SYSTEM_H
#define HLSLC_SUPPORT_PLATFORM_SYSTEM_H

#include "support/platform.h"

typedef enum OpenMode { OPEN_READ, OPEN_NEW, OPEN_EXISTING } OpenMode;

/* Each returns a descriptor, or -1 with errno set. */
int system_open_file(const char *path, OpenMode mode);
int system_open_in_place(const char *path);

int system_describe_descriptor(int descriptor, FileInfo *info);

/* The path that a rename must target, past any symbolic link; NULL for what has to be written in place. */
const char *system_replaceable_path(Arena *arena, const char *path);
int system_replace_file(const char *from, const char *to);
void system_remove_file(const char *path);

typedef struct Folder Folder;

int system_open_folder(const char *path, Folder **folder);

/* Returns NULL after the last name. */
const char *system_next_in_folder(Folder *folder);
void system_close_folder(Folder *folder);

#endif
