/* The handlers that sema/intrinsics.def and sema/methods.def name. */
#ifndef HLSLC_CODEGEN_LOWER_INTRINSICS_INTRINSICS_H
#define HLSLC_CODEGEN_LOWER_INTRINSICS_INTRINSICS_H

#include "codegen/lower/code.h"

enum { MOST_ARGUMENTS = 11 };

/* A call whose arguments have been evaluated; a method's object is argument 0. A handler reads inputs from `values`
 * and leaves outputs there. It never sees a matrix if its row works component by component. */
typedef struct Invocation {
    Lowering *l;
    const Expr *expr;
    const char *name;
    const uint16_t *data; /* the row's last three columns */
    const Type *result;
    uint32_t count;
    IrValue values[MOST_ARGUMENTS];
    const Type *types[MOST_ARGUMENTS];
    Place places[MOST_ARGUMENTS]; /* of the object and of references */
} Invocation;

typedef IrValue Handler(Invocation *call);

/* The values of the rows' data. */
enum { WITH_CLAMP = 1, WITH_REFERENCE = 1 };
enum { WITH_BIAS = 1, WITH_LEVEL, WITH_LEVEL_ZERO, WITH_GRADIENTS };

enum {
    DEVICE_MEMORY = SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask,
    GROUP_MEMORY = SpvMemorySemanticsWorkgroupMemoryMask
};

/* The datum for floats, signed or unsigned integers. */
static inline uint16_t datum_for(const Invocation *call, const Type *type)
{
    if (scalar_is_float(type->scalar))
        return call->data[0];
    return scalar_is_signed(type->scalar) ? call->data[1] : call->data[2];
}

/* NULL for void. */
static inline const IrType *result_type(const Invocation *call)
{
    return call->result->kind == TYPE_VOID ? NULL : ir_type(call->l, call->result);
}

static inline IrValue uint_constant(const Lowering *l, uint32_t value)
{
    return ir_constant_uint(l->module, value);
}

/* After an error: gives the outputs and the result some value. */
IrValue invocation_abandon(Invocation *call);

/* For a call without effects that the stage cannot have: an error if what it gives is used in code that remains. */
IrValue invocation_refuse(Invocation *call, const char *problem);

/* The struct that an instruction with two results returns. */
const IrType *pair_type(Lowering *l, const IrType *first, const IrType *second);

/* Stores or loads a value number by number. */
typedef struct Transfer {
    Lowering *l;
    IrValue base, address;
    uint32_t alignment;
    /* Moves one scalar or vector: stores `value`, or loads when that is 0. */
    IrValue (*move)(const struct Transfer *transfer, const Type *type, uint32_t offset, IrValue value);
} Transfer;

/* `layout` is the member of a block that would hold the value, or NULL for the packed layout of `sizeof`. */
IrValue transfer_value(const Transfer *transfer, const Type *type, const IrMember *layout, uint32_t offset,
                       IrValue value);

/* The pointer to the word of 32 or 64 bits at a byte address of the call's object. */
IrValue byte_buffer_word(Invocation *call, IrValue address, unsigned width);
IrValue atomic_scope(const Lowering *l, IrValue pointer);

/* dispatch.c */
Handler intrinsic_unsupported;

/* math.c */
Handler intrinsic_op, intrinsic_glsl, intrinsic_frexp, intrinsic_modf, intrinsic_ldexp, intrinsic_log10, intrinsic_mad,
    intrinsic_rcp, intrinsic_saturate, intrinsic_sign, intrinsic_sincos, intrinsic_isfinite, intrinsic_isnormal,
    intrinsic_reduce;

/* algebra.c */
Handler intrinsic_determinant, intrinsic_dot, intrinsic_dst, intrinsic_lit, intrinsic_mul, intrinsic_transpose,
    intrinsic_dot2add, intrinsic_dot4add;

/* bits.c */
Handler intrinsic_asdouble, intrinsic_bitcast, intrinsic_split_double, intrinsic_countbits, intrinsic_find_bit,
    intrinsic_reversebits, intrinsic_f16tof32, intrinsic_f32tof16, intrinsic_color_to_bytes, intrinsic_add_uint64,
    intrinsic_msad4, intrinsic_pack, intrinsic_unpack;

/* wave.c */
Handler intrinsic_wave_builtin, intrinsic_wave, intrinsic_wave_all_equal, intrinsic_wave_count_bits,
    intrinsic_wave_match, intrinsic_wave_reduce, intrinsic_wave_scan, intrinsic_quad_swap, intrinsic_quad_vote;

/* atomic.c */
Handler intrinsic_barrier, intrinsic_flagged_barrier, intrinsic_atomic, intrinsic_byte_atomic;

/* texture.c */
Handler intrinsic_sample, intrinsic_gather, intrinsic_texture_load, intrinsic_subpass_load;

/* texture_query.c */
Handler intrinsic_query_level, intrinsic_sample_position, intrinsic_texture_dimensions;
IrValue texture_sampled_image(Invocation *call);

/* The image of a texture, which may be combined with a sampler. */
IrValue texture_image(Lowering *l, IrValue texture);

/* The position of a sampling method's coordinate: after the sampler, unless the texture has its own. */
uint32_t texture_coordinate_position(const Invocation *call);

/* buffer.c */
Handler intrinsic_structured_load, intrinsic_buffer_dimensions, intrinsic_counter, intrinsic_consume, intrinsic_append,
    intrinsic_byte_load, intrinsic_byte_store, intrinsic_raw_load, intrinsic_raw_store;

/* stage.c */
Handler intrinsic_derivative, intrinsic_clip, intrinsic_helper_lane, intrinsic_attribute_at_vertex,
    intrinsic_interpolate, intrinsic_non_uniform, intrinsic_printf, intrinsic_debug_break, intrinsic_read_clock,
    intrinsic_staged, intrinsic_dispatch_mesh, intrinsic_emit_vertex, intrinsic_end_primitive;

/* ray.c */
Handler intrinsic_trace_ray, intrinsic_call_shader, intrinsic_report_hit, intrinsic_ray_builtin, intrinsic_query_trace,
    intrinsic_query, intrinsic_query_not, intrinsic_query_hit;

#endif
