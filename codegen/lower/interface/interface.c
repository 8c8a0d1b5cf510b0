/* The start and end of the interface's work, and the globals that belong to no resource and no entry point. */
#include "codegen/lower/interface/resources.h"
#include "codegen/lower/interface/stages.h"
#include "codegen/lower/types/raw.h"

static void check_name_is_free(Lowering *lowering, WordMap *names, const EntryPoint *point)
{
    const Declared *function = &point->function->declared;
    uint32_t key[] = {function->name->id, point->stage};
    if (word_map_entry(lowering->arena, names, key, COUNT(key))->number++) {
        diag_error(lowering->context, function->location, "the library already has a %s shader named '%s'",
                   stage_info(point->stage)->name, function->name->text);
    }
}

static void check_exports(Lowering *lowering)
{
    const Options *options = lowering->options;
    if (!lowering->program->exports.count || options->target == TARGET_UNIVERSAL_1_5 || options->skip_validation)
        return;
    const Declared *function = &lowering->program->exports.items[0]->declared;
    diag_error(lowering->context, function->location,
               "Vulkan cannot link modules, so exporting '%s' needs -fspv-target-env=universal1.5",
               function->name->text);
}

void interface_begin(Lowering *lowering)
{
    const Program *program = lowering->program;
    Interface *interface = lowering->interface = ARENA_NEW(lowering->arena, Interface);
    interface->entries = ARENA_ARRAY(lowering->arena, Entry, program->entry_points.count);
    WordMap names = {0};
    FOR_ARRAY (i, &program->entry_points) {
        const EntryPoint *point = &program->entry_points.items[i];
        interface->has_pixel_stage |= point->stage == STAGE_PIXEL;
        interface->has_ray_stage |= stage_info(point->stage)->is_ray_stage;
        if (program->entry_points.count > 1)
            check_name_is_free(lowering, &names, point);
    }
    check_exports(lowering);
    uniforms_survey(lowering);
}

static void declare_unused(Lowering *lowering)
{
    const Variables *uniforms = &lowering->program->uniforms;
    resources_declare_all(lowering);
    FOR_ARRAY (i, uniforms) {
        if (uniforms->items[i]->storage == STORAGE_SPEC_CONSTANT)
            interface_spec_constant(lowering, uniforms->items[i]);
    }
}

void interface_finish(Lowering *lowering)
{
    const Options *options = lowering->options;
    if (options->preserve_bindings && !lowering->context->error_count)
        declare_unused(lowering);
    bindings_assign(lowering);
    interlock_finish(lowering);
    FOR_ARRAY (i, &lowering->program->entry_points) {
        const EntryPoint *point = &lowering->program->entry_points.items[i];
        const Entry *entry = &lowering->interface->entries[i];
        bool is_renamed = options->entry_point_name && options->stage != STAGE_LIBRARY;
        ir_entry_point(lowering->module, entry->function, stage_info(point->stage)->model,
                       is_renamed ? options->entry_point_name : point->function->declared.name->text,
                       entry->own_globals.items, entry->own_globals.count);
    }
}

IrValue interface_pointer(Lowering *lowering, const Part *part)
{
    return part->variable->storage == STORAGE_PARAMETER ? managed_pointer(lowering, part)
                                                        : uniform_pointer(lowering, part);
}

IrValue interface_load(Lowering *lowering, const Part *part)
{
    return part->variable->storage == STORAGE_PARAMETER ? managed_load(lowering, part) : uniform_load(lowering, part);
}

static uint64_t default_bits(Lowering *lowering, const Variable *variable, const IrType *type)
{

    uint64_t bits = variable->value->integer;
    if (type->kind == IR_FLOAT)
        ir_constant_bits(lowering->module, ir_constant_number(lowering->module, type, variable->value->real), &bits);
    return bits;
}

IrValue interface_spec_constant(Lowering *lowering, const Variable *variable)
{
    const Declared *declared = &variable->declared;
    Home *home = &lowering->interface->homes[variable->index];
    if (home->constant)
        return home->constant;
    const IrType *type = ir_type(lowering, declared->type);

    const Attribute *id = attribute_find(declared->attributes, ATTRIBUTE_VK_CONSTANT_ID);
    home->constant = ir_spec_constant(lowering->module, type, default_bits(lowering, variable, type),
                                      (uint32_t)id->integers[0], declared->name->text);
    raw_describe(lowering->types, home->constant, declared);
    return home->constant;
}

static uint32_t *shared_slot(Lowering *lowering, SpvStorageClass storage, uint32_t identity, uint32_t variant)
{
    uint32_t key[] = {storage, identity, variant};
    return &word_map_entry(lowering->arena, &lowering->interface->shared_globals, key, COUNT(key))->number;
}

/* Whether the built-in can change while one invocation runs: a ray may resume in another subgroup, ReportHit shortens
 * it, and `discard` makes a helper. */
static bool is_volatile(SpvBuiltIn builtin, Stage stage)
{
    if (builtin == SpvBuiltInSubgroupSize || builtin == SpvBuiltInSubgroupLocalInvocationId)
        return stage_info(stage)->is_ray_stage;
    return builtin == SpvBuiltInHelperInvocation || (builtin == SpvBuiltInRayTmaxKHR && stage == STAGE_INTERSECTION);
}

IrValue interface_builtin(Lowering *lowering, SpvBuiltIn builtin, const IrType *type, Location location)
{
    IrModule *module = lowering->module;
    Stage stage = lowering->entry ? lowering->entry->stage : STAGE_LIBRARY;
    bool changes = is_volatile(builtin, stage), is_flat = stage == STAGE_PIXEL && ir_scalar_type(type)->kind == IR_INT;
    uint32_t *global = shared_slot(lowering, SpvStorageClassInput, builtin, (uint32_t)changes << 1 | is_flat);
    if (*global)
        return *global;

    uint32_t flags = changes ? IR_GLOBAL_VOLATILE : IR_GLOBAL_READ_ONLY;
    *global = ir_global(module, SpvStorageClassInput, type, NULL, flags, location);
    ir_decorate(module, *global, SpvDecorationBuiltIn, &(uint32_t){builtin}, 1);
    if (is_flat)
        ir_decorate(module, *global, SpvDecorationFlat, NULL, 0);
    if (changes)
        ir_decorate(module, *global, SpvDecorationVolatile, NULL, 0);
    return *global;
}

IrValue interface_is_helper(Lowering *lowering, Location location)
{
    const IrType *truth = ir_type_simple(lowering->module, IR_BOOL);
    if (lowering->options->target < TARGET_VULKAN_1_3)
        return ir_emit(lowering->builder, SpvOpIsHelperInvocationEXT, truth, NULL, 0);
    IrValue builtin = interface_builtin(lowering, SpvBuiltInHelperInvocation, truth, location);
    ir_decorate(lowering->module, builtin, SpvDecorationFlat, NULL, 0);
    return ir_load(lowering->builder, builtin);
}

static void check_one_hit_type(Lowering *lowering, const Type *type, Location location)
{
    Entry *entry = current_entry(lowering);
    if (entry->hit_attributes && entry->hit_attributes != type) {
        diag_error(lowering->context, location,
                   "in Vulkan, a shader reports hits with only one type of attributes, here '%s'",
                   type_spelling(lowering->context, entry->hit_attributes));
    }
    entry->hit_attributes = type;
}

IrValue interface_ray_variable(Lowering *lowering, SpvStorageClass storage, const Type *type, Location location)
{
    if (storage == SpvStorageClassHitAttributeKHR && lowering->entry)
        check_one_hit_type(lowering, type->plain, location);
    uint32_t *global = shared_slot(lowering, storage, type->plain->index, 0);
    if (!*global) {
        const char *name = type->name ? type->name->text : NULL;
        *global = ir_global(lowering->module, storage, ir_type(lowering, type), name, 0, location);
    }
    return *global;
}
