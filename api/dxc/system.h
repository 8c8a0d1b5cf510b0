/* What the stand-in needs of POSIX or Windows. */
#ifndef HLSLC_API_DXC_SYSTEM_H
#define HLSLC_API_DXC_SYSTEM_H

#include <stddef.h>

#if defined(_WIN32)
#define REAL_LIBRARY "dxcompiler-real.dll"
#elif defined(__APPLE__)
#define REAL_LIBRARY "libdxcompiler-real.dylib"
#else
#define REAL_LIBRARY "libdxcompiler-real.so"
#endif

typedef void AnyFunction(void);

/* Loads REAL_LIBRARY, for good, from the stand-in's folder. NULL if that fails, or if it is the stand-in itself. */
AnyFunction *system_real_function(const char *name);

/* Memory that passes between the caller and the library is COM's on Windows, and malloc's elsewhere. */
void *system_shared_allocate(size_t size);
void system_shared_free(void *memory);

#endif
