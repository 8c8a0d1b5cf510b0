/* Runs DXC's calls through hlslc.h. Outputs are NULL when memory runs out. */
#ifndef HLSLC_API_DXC_TRANSLATE_H
#define HLSLC_API_DXC_TRANSLATE_H

#include "api/dxc/outputs.h"
#include "api/hlslc.h"

bool translate_targets_dxil(const wchar_t *const *arguments, uint32_t count);

/* Without a `handler`, no include is found. The cache may be NULL. */
Outputs *translate_compile(Buffer source, const wchar_t *const *arguments, uint32_t count, void *handler,
                           hlslc_cache *cache);

Outputs *translate_disassemble(Buffer module);

#endif
