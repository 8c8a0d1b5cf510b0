/* What posix.c and windows.c each give files.c. They define the rest of platform.h themselves. */
#ifndef HLSLC_SUPPORT_PLATFORM_SYSTEM_H
#define HLSLC_SUPPORT_PLATFORM_SYSTEM_H

#include "support/platform.h"

/* Each returns a descriptor, or -1 with errno set. */
int system_open_to_read(const char *path);
int system_open_in_place(const char *path);
int system_create_replacement(const char *path, const char *replaced);

/* As read, write and close. No size is above INT_MAX. */
ptrdiff_t system_read(int descriptor, void *data, size_t size);
ptrdiff_t system_write(int descriptor, const void *data, size_t size);
int system_close(int descriptor);

/* After a read or a write has failed with errno set: waits until it is worth repeating, or returns false. */
bool system_wait_to_retry(int descriptor, bool writing);

/* Sends a file's contents toward the disk ahead of the name that it is about to get. */
void system_flush_file(int descriptor);

int system_describe_descriptor(int descriptor, FileInfo *info);

/* Returns the path past any symbolic links, and sets `in_place` for what a rename cannot replace. */
const char *system_destination(Arena *arena, const char *path, bool *in_place);

/* The one spelling of all names that the system takes for this one. */
const char *system_canonical_name(Arena *arena, const char *name);

int system_replace_file(const char *from, const char *to);
void system_remove_file(const char *path);

typedef struct Folder Folder;

int system_open_folder(const char *path, Folder **folder);

/* Returns NULL after the last name. */
const char *system_next_in_folder(Folder *folder);
void system_close_folder(Folder *folder);

#endif
