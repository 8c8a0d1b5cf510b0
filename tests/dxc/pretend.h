/* What pretend.c answers, by which a test knows where a call went. */
#ifndef HLSLC_TESTS_DXC_PRETEND_H
#define HLSLC_TESTS_DXC_PRETEND_H

#include "api/dxc/interfaces.h"

enum {
    REAL_COMPILED = 100,
    REAL_DISASSEMBLED,
    REAL_COMPILED_OLD,
    REAL_PREPROCESSED,
    REAL_DISASSEMBLED_OLD,
    REAL_COMPILED_WITH_DEBUG,
    REAL_REFLECTED,
    REAL_CREATED,
    REAL_CREATED_WITH_ALLOCATOR
};

DEFINE_GUID(CLASS_VALIDATOR, 8ca3e215, f728, 4cf3, 8cdd, 88af917587a1);

#endif
