/* The objects that DxcCreateInstance makes. Each is NULL when memory runs out. */
#ifndef HLSLC_API_DXC_CLASSES_H
#define HLSLC_API_DXC_CLASSES_H

#include "api/dxc/arguments.h"

/* IDxcCompiler to IDxcCompiler3, and IDxcVersionInfo to IDxcVersionInfo3 */
void *compiler_create(void);

/* IDxcUtils and IDxcLibrary */
void *utilities_create(void);

#endif
