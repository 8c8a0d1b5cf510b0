/* NonSemantic.Shader.DebugInfo.100, from the IR's scopes, sites and notes. It names only what the code has anyway, and
 * asks for no capability. */
#include "codegen/spirv/debug_info.h"

#include <string.h>

enum { FORMAT_VERSION = 1, DWARF_VERSION = 4 };

SpvId info_write(Emitter *emitter, Section section, uint32_t instruction, const uint32_t *words, size_t count)
{
    SpvId nothing = spirv_type(emitter, ir_type_simple(emitter->module, IR_VOID)), id = spirv_new_id(emitter);
    uint32_t start = emitter->sections[section].count;
    spirv_write(emitter, section, SpvOpExtInst, WORDS(nothing, id, emitter->info->import, instruction));
    spirv_extend(emitter, section, start, words, count);
    return id;
}

SpvId info_share(Emitter *emitter, uint32_t instruction, const uint32_t *words, size_t count)
{
    uint32_t base = emitter->pending.count;
    spirv_push(emitter, instruction);
    for (size_t i = 0; i < count; i++)
        spirv_push(emitter, words[i]);
    WordMapValue *entry =
        word_map_entry(emitter->arena, &emitter->info->shared, emitter->pending.items + base, count + 1);
    emitter->pending.count = base;
    if (!entry->number)
        entry->number = info_write(emitter, SECTION_DEBUG, instruction, words, count);
    return entry->number;
}

SpvId info_number(Emitter *emitter, uint32_t number)
{
    return spirv_scalar(emitter, ir_type_int(emitter->module, 32, false), number);
}

void info_begin(Emitter *emitter)
{
    const IrDebug *debug = emitter->module->debug;
    DebugInfo *info = emitter->info = ARENA_NEW(emitter->arena, DebugInfo);
    info->scopes = ARENA_ARRAY(emitter->arena, SpvId, debug->scopes.count);
    info->variables = ARENA_ARRAY(emitter->arena, SpvId, debug->variables.count);
    if (emitter->version < SPIRV_VERSION(6)) /* the flag asks for it, whatever -fspv-extension lists */
        spirv_require_extension(emitter, "SPV_KHR_non_semantic_info", NULL);
    info->import = spirv_import(emitter, "NonSemantic.Shader.DebugInfo.100");
    info->none = info_share(emitter, INFO(DebugInfoNone), NULL, 0);
    SpvId source = info_sources(emitter);
    info->unit = info->scopes[0] =
        info_share(emitter, INFO(DebugCompilationUnit),
                   WORDS(info_number(emitter, FORMAT_VERSION), info_number(emitter, DWARF_VERSION), source,
                         info_number(emitter, SpvSourceLanguageHLSL)));
}

/* ---- Scopes and lines ---- */

static SpvId describe_function(Emitter *emitter, const IrFunction *function, Spot spot)
{
    uint32_t flags = INFO(FlagIsDefinition) | (function->is_entry_point ? INFO(FlagArtificial) : 0) |
                     (emitter->options->level == LEVEL_OPTIMIZE ? INFO(FlagIsOptimized) : 0);
    SpvId name = spirv_string(emitter, function->name), type = info_function_type(emitter, function);
    return info_write(emitter, SECTION_DEBUG, INFO(DebugFunction),
                      WORDS(name, type, spot.source, spot.line, spot.column, emitter->info->unit, name,
                            info_number(emitter, flags), spot.line));
}

static SpvId describe_scope(Emitter *emitter, uint32_t number)
{
    SpvId *id = &emitter->info->scopes[number];
    if (*id)
        return *id;
    const IrScope *scope = &emitter->module->debug->scopes.items[number];
    context_check_stack(emitter->context, scope->location);
    Spot spot = info_spot(emitter, scope->location);
    if (scope->parent)
        *id = info_write(emitter, SECTION_DEBUG, INFO(DebugLexicalBlock),
                         WORDS(spot.source, spot.line, spot.column, describe_scope(emitter, scope->parent)));
    else
        *id = describe_function(emitter, ir_node(emitter->module, scope->function)->function, spot);
    return *id;
}

static SpvId describe_call(Emitter *emitter, Location call)
{
    WordMapValue *entry = word_map_entry(emitter->arena, &emitter->info->calls, &call, 1);
    if (!entry->number) {
        context_check_stack(emitter->context, call);
        const IrSite *site = ir_site_at(emitter->module, call);
        const uint32_t words[] = {info_spot(emitter, call).line, describe_scope(emitter, site->scope),
                                  site->call ? describe_call(emitter, site->call) : 0};
        entry->number = info_write(emitter, SECTION_DEBUG, INFO(DebugInlinedAt), words, site->call ? 3 : 2);
    }
    return entry->number;
}

/* A scope and a line both end with their block. */
static void move_to(Emitter *emitter, Location location, uint32_t scope, Location call)
{
    DebugInfo *info = emitter->info;
    bool is_new = !emitter->last_line || scope != info->scope || call != info->call;
    if (!is_new && location == emitter->last_line)
        return;
    if (is_new) {
        const uint32_t words[] = {describe_scope(emitter, scope), call ? describe_call(emitter, call) : 0};
        info_write(emitter, SECTION_CODE, INFO(DebugScope), words, call ? 2 : 1);
    }
    Spot spot = info_spot(emitter, location);
    bool has_moved = !emitter->last_line || memcmp(&spot, &info->spot, sizeof spot) != 0;
    if (has_moved && spot.line == info_number(emitter, 0)) /* in built-in code, or after `#line 0` */
        info_write(emitter, SECTION_CODE, INFO(DebugNoLine), NULL, 0);
    else if (has_moved)
        info_write(emitter, SECTION_CODE, INFO(DebugLine),
                   WORDS(spot.source, spot.line, spot.line, spot.column, spot.column));
    emitter->last_line = location;
    info->scope = scope;
    info->call = call;
    info->spot = spot;
}

void info_line(Emitter *emitter, Location location)
{
    const IrSite *site = ir_site_at(emitter->module, location);
    uint32_t outermost = emitter->info->function->scope;
    if (outermost && site)
        move_to(emitter, location, site->scope, site->call);
    else if (outermost && !emitter->last_line)
        move_to(emitter, location, outermost, 0);
}

void spirv_describe_function(Emitter *emitter, const IrFunction *function)
{
    emitter->info->function = function;
    if (!function->scope)
        return;
    info_line(emitter, function->node->location);
    info_write(emitter, SECTION_CODE, INFO(DebugFunctionDefinition),
               WORDS(describe_scope(emitter, function->scope), spirv_value(emitter, function->node->id)));
}

/* ---- Variables ---- */

static SpvId describe_local(Emitter *emitter, const IrVariable *variable)
{
    Spot spot = info_spot(emitter, variable->location);
    const uint32_t words[] = {spirv_string(emitter, variable->name),
                              info_type(emitter, variable->type),
                              spot.source,
                              spot.line,
                              spot.column,
                              describe_scope(emitter, variable->scope),
                              info_number(emitter, INFO(FlagIsLocal)),
                              info_number(emitter, variable->argument)};
    return info_write(emitter, SECTION_DEBUG, INFO(DebugLocalVariable), words, COUNT(words) - !variable->argument);
}

static bool needs_no_capability(const Emitter *emitter, const IrType *type)
{
    if (type->kind == IR_INT || type->kind == IR_FLOAT) {
        if (type->width == 16)
            return spirv_has_capability(emitter, type->kind == IR_INT ? SpvCapabilityInt16 : SpvCapabilityFloat16);
        return type->width == 32 ||
               spirv_has_capability(emitter, type->kind == IR_INT ? SpvCapabilityInt64 : SpvCapabilityFloat64);
    }
    if (type->kind != IR_STRUCT)
        return type->kind == IR_BOOL || (type->count && needs_no_capability(emitter, type->element));
    for (uint32_t i = 0; i < type->count; i++) {
        if (!needs_no_capability(emitter, type->members[i].type))
            return false;
    }
    return true;
}

/* Naming a global that the function does not use would put it in the entry point's interface. */
static bool is_reached(const Emitter *emitter, const IrNode *global)
{
    const IrNodes *reached = &emitter->uses[emitter->info->function->index].reached;
    FOR_ARRAY (i, reached) {
        if (reached->items[i] == global)
            return true;
    }
    return false;
}

/* The id of what a note names, or 0 if the code has none for it. */
static SpvId noted_id(Emitter *emitter, const IrNode *value)
{
    if (!value || value->op == SpvOpUndef || (value->op == IR_OP_GLOBAL && !is_reached(emitter, value)))
        return 0;
    if (value->traits & OP_CONSTANT)
        return needs_no_capability(emitter, value->type) ? spirv_value(emitter, value->id) : 0;
    const EmittedValue *emitted = spirv_emitted(emitter, value);
    const IrType *stored = emitted->is_needed ? NULL : spirv_converting_load(emitter->module, value);
    return stored && stored->holds & IR_HOLDS_TRANSPOSED ? 0 : emitted->id;
}

static void write_note(Emitter *emitter, const IrNode *note, SpvId variable, SpvId value)
{
    uint32_t op = value && ir_notes_pointer(note) ? ir_node(emitter->module, note->detail)->op : SpvOpNop;
    bool is_declared = op == SpvOpVariable || op == SpvOpFunctionParameter || op == IR_OP_GLOBAL;
    SpvId dereference = 0;
    if (op != SpvOpNop && !is_declared)
        dereference = info_share(emitter, INFO(DebugOperation), WORDS(info_number(emitter, INFO(Deref))));
    SpvId expression = info_share(emitter, INFO(DebugExpression), &dereference, dereference != 0);
    uint32_t start = emitter->sections[SECTION_CODE].count;
    info_write(emitter, SECTION_CODE, is_declared ? INFO(DebugDeclare) : INFO(DebugValue),
               WORDS(variable, value ? value : emitter->info->none, expression));
    for (uint32_t i = NOTE_PATH; i < note->count; i++)
        spirv_extend(emitter, SECTION_CODE, start, WORDS(info_number(emitter, IR_LITERAL_WORD(note->operands[i]))));
}

/* RenderDoc forgets what an inner scope has said of a variable, so a note is written in its variable's own. */
void spirv_note(Emitter *emitter, const IrNode *note)
{
    if (!note->count) {
        spirv_line(emitter, note->location);
        return;
    }
    SpvId *described = &emitter->info->variables[IR_LITERAL_WORD(note->operands[NOTE_VARIABLE])];
    SpvId value = noted_id(emitter, ir_node(emitter->module, note->detail));
    if (!value && !*described)
        return;
    const IrVariable *variable = ir_noted_variable(emitter->module, note);
    if (!*described)
        *described = describe_local(emitter, variable);
    const IrSite *site = ir_site_at(emitter->module, note->location);
    const IrScope *scopes = emitter->module->debug->scopes.items;
    uint32_t outermost = ir_node(emitter->module, scopes[site->scope].function)->function->scope;
    move_to(emitter, note->location, variable->scope ? variable->scope : outermost, site->call);
    write_note(emitter, note, *described, value);
}

static void describe_global(Emitter *emitter, const IrNode *global)
{
    SpvId name = spirv_string(emitter, global->global->name), type = info_type(emitter, global->type->element);
    Spot spot = info_spot(emitter, global->location);
    info_write(emitter, SECTION_DEBUG, INFO(DebugGlobalVariable),
               WORDS(name, type, spot.source, spot.line, spot.column, emitter->info->unit, name,
                     spirv_value(emitter, global->id), info_number(emitter, INFO(FlagIsDefinition))));
}

/* A debugger compiles an edited shader with these, and names the files itself. */
static const char *recorded_flags(Emitter *emitter)
{
    const Strings *flags = &emitter->options->shaping_flags;
    Text text = {0};
    text_put(emitter->arena, &text, "");
    FOR_ARRAY (i, flags) {
        const char *quote = strpbrk(flags->items[i], " \t") && flags->items[i][0] != '"' ? "\"" : "";
        text_printf(emitter->arena, &text, "%s%s%s%s", i ? " " : "", quote, flags->items[i], quote);
    }
    return text.items;
}

void spirv_describe_module(Emitter *emitter)
{
    const IrModule *module = emitter->module;
    FOR_ARRAY (i, &module->globals) {
        const IrNode *global = module->globals.items[i];
        if (global->op == IR_OP_GLOBAL && global->global->name && spirv_emitted(emitter, global)->id)
            describe_global(emitter, global);
    }
    const char *flags = recorded_flags(emitter);
    FOR_ARRAY (i, &module->entry_points) {
        const IrFunction *function = ir_node(module, module->entry_points.items[i].function)->function;
        info_write(emitter, SECTION_DEBUG, INFO(DebugEntryPoint),
                   WORDS(describe_scope(emitter, function->scope), emitter->info->unit, spirv_string(emitter, "hlslc"),
                         spirv_string(emitter, flags)));
    }
}
