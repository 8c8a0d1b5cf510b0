/* IDxcCompilerArgs */
#ifndef HLSLC_API_DXC_ARGUMENTS_H
#define HLSLC_API_DXC_ARGUMENTS_H

#include "api/dxc/object.h"

void *arguments_create(void);

/* IDxcUtils::BuildArguments. `self` is not used. */
Status arguments_build(void *self, const wchar_t *name, const wchar_t *entry, const wchar_t *profile,
                       const wchar_t *const *arguments, uint32_t count, const Define *defines, uint32_t define_count,
                       void **built);

#endif
