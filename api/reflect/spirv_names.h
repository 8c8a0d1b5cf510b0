/* The names under which reflection shows SPIR-V's enumerants. Each returns "unknown" for a value that it lacks. */
#ifndef HLSLC_API_REFLECT_SPIRV_NAMES_H
#define HLSLC_API_REFLECT_SPIRV_NAMES_H

#include <stdint.h>

const char *reflect_stage_name(uint32_t execution_model);
const char *reflect_dimension_name(uint32_t dimension);
const char *reflect_format_name(uint32_t format);
const char *reflect_built_in_name(uint32_t built_in);

#endif
