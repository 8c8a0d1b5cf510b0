/* What -Zi and -fspv-debug= add of the source: file names, text, lines and the command line. */
#include "codegen/spirv/debug_info.h"
#include "support/source.h"

#include <string.h>

/* A file, as NonSemantic.Shader.DebugInfo.100 knows it. */
typedef struct Source {
    SpvId with_text, without_text;
    Words line_lengths; /* of that text */
} Source;

/* Text that one instruction cannot hold continues in the next. It is cut after a line, or else between characters. */
static size_t piece_length(const char *text, size_t left)
{
    enum { PIECE = (UINT16_MAX - 8) * 4, UTF8_TAIL_MASK = 0xc0, UTF8_TAIL = 0x80, LONGEST_TAIL = 3 };
    if (left <= PIECE)
        return left;
    size_t length = PIECE;
    while (length && text[length - 1] != '\n')
        length--;
    if (length)
        return length;
    length = PIECE;
    while (length > PIECE - LONGEST_TAIL && (text[length] & UTF8_TAIL_MASK) == UTF8_TAIL)
        length--;
    return length;
}

static void write_source_text(Emitter *emitter, uint32_t start, const char *text)
{
    for (size_t left = strlen(text);;) {
        size_t length = piece_length(text, left);
        spirv_extend_text(emitter, SECTION_SOURCES, start, text, length);
        text += length;
        left -= length;
        if (!left)
            return;
        start = emitter->sections[SECTION_SOURCES].count;
        spirv_write(emitter, SECTION_SOURCES, SpvOpSourceContinued, NULL, 0);
    }
}

static SpvId write_string(Emitter *emitter, const char *text, size_t length)
{
    SpvId id = spirv_new_id(emitter);
    uint32_t start = emitter->sections[SECTION_SOURCES].count;
    spirv_write(emitter, SECTION_SOURCES, SpvOpString, &id, 1);
    spirv_extend_text(emitter, SECTION_SOURCES, start, text, length);
    return id;
}

SpvId spirv_string(Emitter *emitter, const char *text)
{
    WordMapValue *entry =
        word_map_entry(emitter->arena, &emitter->strings, &context_name(emitter->context, text)->id, 1);
    if (!entry->number)
        entry->number = write_string(emitter, text, strlen(text));
    return entry->number;
}

/* A #line directive may name a file that was never read. */
static Source *source_named(Emitter *emitter, const char *path)
{
    WordMapValue *entry =
        word_map_entry(emitter->arena, &emitter->info->sources, &context_name(emitter->context, path)->id, 1);
    if (!entry->pointer)
        entry->pointer = ARENA_NEW(emitter->arena, Source);
    return entry->pointer;
}

static SpvId describe_name(Emitter *emitter, Source *source, const char *path)
{
    if (!source->without_text)
        source->without_text = info_share(emitter, INFO(DebugSource), WORDS(spirv_string(emitter, path)));
    return source->without_text;
}

static void describe_text(Emitter *emitter, Source *source, const SourceFile *file)
{
    SpvId path = spirv_string(emitter, file->path);
    const char *text = file->text;
    for (size_t left = strlen(text), length; left || !source->with_text; text += length, left -= length) {
        length = piece_length(text, left);
        SpvId piece = write_string(emitter, text, length);
        if (source->with_text)
            info_write(emitter, SECTION_DEBUG, INFO(DebugSourceContinued), &piece, 1);
        else
            source->with_text = info_write(emitter, SECTION_DEBUG, INFO(DebugSource), WORDS(path, piece));
    }
    for (text = file->text; *text; text += *text == '\n') {
        size_t length = strcspn(text, "\n");
        ARRAY_PUSH(emitter->arena, &source->line_lengths, (uint32_t)length);
        text += length;
    }
}

SpvId info_sources(Emitter *emitter)
{
    for (uint32_t i = 0; i < source_file_count(emitter->context); i++) {
        const SourceFile *file = source_file(emitter->context, i);
        Source *source = source_named(emitter, file->path);
        if (!emitter->options->debug_source)
            describe_name(emitter, source, file->path);
        else if (!source->with_text)
            describe_text(emitter, source, file);
    }
    return info_spot(emitter, 0).source;
}

/* The validator wants a position to lie in its file's text, which it need not after #line. */
Spot info_spot(Emitter *emitter, Location location)
{
    SourcePosition position = source_position(emitter->context, location);
    if (!position.file)
        position = (SourcePosition){.path = source_file(emitter->context, 0)->path};
    Source *source = source_named(emitter, position.path);
    const Words *lengths = &source->line_lengths;
    bool fits = position.line ? position.line <= lengths->count && position.column <= lengths->items[position.line - 1]
                              : !position.column;
    SpvId id = source->with_text && fits ? source->with_text : describe_name(emitter, source, position.path);
    SpvId line = info_number(emitter, position.line);
    return (Spot){id, line, info_number(emitter, position.column)};
}

void spirv_sources(Emitter *emitter, const char *command_line)
{
    const Options *options = emitter->options;
    uint32_t version = options->shader_model * 10;
    if (emitter->module->debug)
        info_begin(emitter);
    bool names_files = !emitter->info && (options->debug_file || options->debug_source || options->debug_line);
    if (!names_files)
        spirv_write(emitter, SECTION_SOURCES, SpvOpSource, WORDS(SpvSourceLanguageHLSL, version));
    for (uint32_t i = 0; names_files && i < source_file_count(emitter->context); i++) {
        const SourceFile *file = source_file(emitter->context, i);
        SpvId id = spirv_string(emitter, file->path);
        uint32_t start = emitter->sections[SECTION_SOURCES].count;
        spirv_write(emitter, SECTION_SOURCES, SpvOpSource, WORDS(SpvSourceLanguageHLSL, version, id));
        if (options->debug_source)
            write_source_text(emitter, start, file->text);
    }
    if (options->debug_tool && command_line && emitter->version >= SPIRV_VERSION(1))
        spirv_write_text(emitter, SECTION_PROCESSES, SpvOpModuleProcessed, NULL, 0,
                         text_format(emitter->arena, "hlslc-cl-option: %s", command_line));
}

void spirv_line(Emitter *emitter, Location location)
{
    if (!location)
        return;
    emitter->location = location;
    if (!emitter->options->debug_line)
        return;
    if (emitter->info) {
        info_line(emitter, location);
    } else if (location != emitter->last_line) {
        emitter->last_line = location;
        SourcePosition position = source_position(emitter->context, location);
        if (position.file)
            spirv_write(emitter, SECTION_CODE, SpvOpLine,
                        WORDS(spirv_string(emitter, position.path), position.line, position.column));
    }
}

void spirv_line_of_branch(Emitter *emitter)
{
    if (emitter->info && emitter->block && !emitter->last_line)
        spirv_line(emitter, emitter->location);
}
