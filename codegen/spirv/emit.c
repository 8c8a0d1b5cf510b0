/* The module as a whole: its header, globals, entry points and execution modes. */
#include "codegen/passes/host.h"
#include "codegen/spirv/emitter.h"

#include <string.h>

static uint32_t target_version(TargetEnv target)
{
    static const uint8_t minors[] = {
        [TARGET_VULKAN_1_0] = 0, [TARGET_VULKAN_1_1] = 3, [TARGET_VULKAN_1_1_SPIRV_1_4] = 4, [TARGET_UNIVERSAL_1_5] = 5,
        [TARGET_VULKAN_1_2] = 5, [TARGET_VULKAN_1_3] = 6, [TARGET_VULKAN_1_4] = 6,
    };
    return SPIRV_VERSION((uint32_t)minors[target]);
}

static void stamp_reached(Emitter *emitter, const IrNode *node)
{
    EmittedValue *emitted = spirv_emitted(emitter, node);
    if (emitted->stamp == emitter->stamp)
        return;
    emitted->stamp = emitter->stamp;
    if (node->op != SpvOpFunction)
        return;
    context_check_stack(emitter->context, node->location);
    const IrNodes *reached = &emitter->uses[node->function->index].reached;
    FOR_ARRAY (i, reached)
        stamp_reached(emitter, reached->items[i]);
}

/* Until SPIR-V 1.4, an entry point lists only its inputs and outputs. */
static bool belongs_in_interface(const Emitter *emitter, const IrNode *global)
{
    if (global->op != IR_OP_GLOBAL)
        return false;
    SpvStorageClass storage = global->type->storage;
    if (emitter->version < SPIRV_VERSION(4) && storage != SpvStorageClassInput && storage != SpvStorageClassOutput)
        return false;
    return spirv_emitted(emitter, global)->stamp == emitter->stamp ||
           (global->global->flags & IR_GLOBAL_KEEP && !global->global->is_owned);
}

static void write_entry_point(Emitter *emitter, const IrEntryPoint *entry)
{
    const IrModule *module = emitter->module;
    emitter->stamp++;
    stamp_reached(emitter, ir_node(module, entry->function));
    for (uint32_t i = 0; i < entry->own_count; i++) {
        const IrNode *global = ir_node(module, entry->own_globals[i]);
        if (global->global->flags & IR_GLOBAL_KEEP)
            stamp_reached(emitter, global);
    }
    uint32_t start = emitter->sections[SECTION_ENTRY_POINTS].count;
    spirv_write_text(emitter, SECTION_ENTRY_POINTS, SpvOpEntryPoint,
                     WORDS(entry->model, spirv_value(emitter, entry->function)), entry->name);
    FOR_ARRAY (i, &module->globals) {
        const IrNode *global = module->globals.items[i];
        if (belongs_in_interface(emitter, global))
            spirv_extend(emitter, SECTION_ENTRY_POINTS, start, WORDS(spirv_value(emitter, global->id)));
    }
}

/* Before Vulkan 1.3 there is no LocalSizeId. A constant that is the built-in WorkgroupSize overrules LocalSize. */
static void write_workgroup_size(Emitter *emitter, const IrNode *mode)
{
    const IrType *type = ir_type_vector(emitter->module, ir_type_int(emitter->module, 32, false), 3);
    uint32_t words[] = {spirv_type(emitter, type), spirv_new_id(emitter), 0, 0, 0};
    for (uint32_t i = 2; i < COUNT(words); i++)
        words[i] = spirv_value(emitter, mode->operands[i]);
    spirv_write(emitter, SECTION_DECLARATIONS, SpvOpSpecConstantComposite, words, COUNT(words));
    spirv_write(emitter, SECTION_DECORATIONS, SpvOpDecorate,
                WORDS(words[1], SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize));
}

static void write_mode(Emitter *emitter, const IrNode *mode)
{
    emitter->location = mode->location;
    SpvExecutionMode kind = (SpvExecutionMode)IR_LITERAL_WORD(mode->operands[1]);
    bool has_size_ids = emitter->options->target >= TARGET_VULKAN_1_3;
    if (kind == SpvExecutionModeLocalSizeId && !has_size_ids) {
        write_workgroup_size(emitter, mode);
        return;
    }
    if (kind == SpvExecutionModeLocalSize && has_size_ids &&
        passes_find_mode(emitter->module, mode->operands[0], SpvExecutionModeLocalSizeId))
        return;
    spirv_require_for_mode(emitter, kind);
    bool takes_ids =
        mode->count > 2 && !IR_IS_LITERAL(mode->operands[2]) && ir_operand(emitter->module, mode, 2)->op != IR_OP_WORD;
    if (mode->location != ir_operand(emitter->module, mode, 0)->location)
        spirv_note_origin(emitter, SECTION_ENTRY_POINTS, mode->location);
    uint32_t start = emitter->sections[SECTION_ENTRY_POINTS].count;
    spirv_write(emitter, SECTION_ENTRY_POINTS, takes_ids ? SpvOpExecutionModeId : SpvOpExecutionMode, NULL, 0);
    for (uint32_t i = 0; i < mode->count; i++)
        spirv_extend(emitter, SECTION_ENTRY_POINTS, start, WORDS(spirv_value(emitter, mode->operands[i])));
}

static Words join_sections(Emitter *emitter)
{
    enum { GENERATOR = 0, SCHEMA = 0 };
    const uint32_t header[] = {SpvMagicNumber, emitter->version, GENERATOR, emitter->bound, SCHEMA};
    size_t total = COUNT(header);
    for (int i = 0; i < SECTION_COUNT; i++)
        total += emitter->sections[i].count;
    Words words = {0};
    ARRAY_RESERVE(emitter->arena, &words, total);
    memcpy(words.items, header, sizeof header);
    words.count = COUNT(header);
    for (int i = 0; i < SECTION_COUNT; i++) {
        const Words *section = &emitter->sections[i];
        FOR_ARRAY (j, &emitter->origins)
            emitter->origins.items[j].position += emitter->origins.items[j].section == (uint32_t)i ? words.count : 0;
        if (section->count)
            memcpy(words.items + words.count, section->items, section->count * sizeof(uint32_t));
        words.count += section->count;
    }
    return words;
}

static void write_code(Emitter *emitter)
{
    IrModule *module = emitter->module;
    IrFunctions functions = ir_reachable_functions(module);
    FOR_ARRAY (i, &functions)
        spirv_find_uses(emitter, functions.items[i]);
    ARRAY_RESERVE(emitter->arena, &emitter->sections[SECTION_CODE], emitter->expected_words);
    FOR_ARRAY (i, &module->globals) {
        const IrNode *global = module->globals.items[i];
        if (spirv_emitted(emitter, global)->is_needed || global->global->flags & IR_GLOBAL_KEEP ||
            global->global->stays_declared)
            spirv_value(emitter, global->id);
    }
    for (uint32_t i = functions.count; i-- > 0;)
        spirv_function(emitter, functions.items[i]);
}

Words spirv_emit(IrModule *module, const char *command_line, Origins *origins)
{
    Emitter *emitter = ARENA_NEW(module->arena, Emitter);
    *emitter = (Emitter){
        .module = module,
        .context = module->context,
        .arena = module->arena,
        .options = module->context->options,
        .version = target_version(module->context->options->target),
        .bound = 1,
        .values = ARENA_ARRAY(module->arena, EmittedValue, module->nodes.count),
        .uses = ARENA_ARRAY(module->arena, FunctionUses, module->functions.count),
        .model = module->entry_points.count ? module->entry_points.items[0].model : SpvExecutionModelMax,
    };
    spirv_check_extension_names(emitter);
    FOR_ARRAY (i, &module->entry_points) {
        emitter->location = ir_node(module, module->entry_points.items[i].function)->location;
        spirv_require_for_model(emitter, module->entry_points.items[i].model);
        spirv_value(emitter, module->entry_points.items[i].function);
    }
    if (!module->entry_points.count)
        spirv_require(emitter, SpvCapabilityLinkage);
    spirv_begin_memory_model(emitter);
    spirv_sources(emitter, command_line);
    write_code(emitter);
    FOR_ARRAY (i, &module->needs)
        spirv_require_raw(emitter, module->needs.items[i]);

    FOR_ARRAY (i, &module->entry_points)
        write_entry_point(emitter, &module->entry_points.items[i]);
    FOR_ARRAY (i, &module->modes)
        write_mode(emitter, module->modes.items[i]);
    if (emitter->info)
        spirv_describe_module(emitter);
    bool has_addresses = spirv_has_capability(emitter, SpvCapabilityPhysicalStorageBufferAddresses);
    spirv_write(emitter, SECTION_IMPORTS, SpvOpMemoryModel,
                WORDS(has_addresses ? SpvAddressingModelPhysicalStorageBuffer64 : SpvAddressingModelLogical,
                      emitter->has_memory_model ? SpvMemoryModelVulkan : SpvMemoryModelGLSL450));
    spirv_write_features(emitter);
    *origins = emitter->origins;
    return join_sections(emitter);
}
