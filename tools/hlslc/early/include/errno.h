/* The place of errno moves when the C library starts, and glibc's header promises the compiler that it never does. */
#include_next <errno.h>

int *early_errno(void);
#undef errno
#define errno (*early_errno())
