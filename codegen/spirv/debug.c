/* What -Zi and -fspv-debug= add: file names, source text, lines and the command line. */
#include "codegen/spirv/emitter.h"
#include "support/source.h"

/* Source text that one instruction cannot hold continues in the next, and is cut between characters. */
static void write_source_text(Emitter *emitter, uint32_t start, const SourceFile *file)
{
    enum { PIECE = (UINT16_MAX - 8) * 4, UTF8_TAIL_MASK = 0xc0, UTF8_TAIL = 0x80, LONGEST_TAIL = 3 };
    const char *text = file->text;
    size_t left = 0;
    while (left < file->size && text[left])
        left++;
    for (;;) {
        size_t length = MINIMUM(left, PIECE);
        while (length > PIECE - LONGEST_TAIL && (text[length] & UTF8_TAIL_MASK) == UTF8_TAIL)
            length--;
        spirv_extend_text(emitter, SECTION_SOURCES, start, text, length);
        text += length;
        left -= length;
        if (!left)
            return;
        start = emitter->sections[SECTION_SOURCES].count;
        spirv_write(emitter, SECTION_SOURCES, SpvOpSourceContinued, NULL, 0);
    }
}

/* A #line directive may name a file that was never read. */
static SpvId file_id(Emitter *emitter, const char *path)
{
    WordMapValue *entry =
        word_map_entry(emitter->arena, &emitter->file_ids, &context_name(emitter->context, path)->id, 1);
    if (!entry->number) {
        entry->number = spirv_new_id(emitter);
        spirv_write_text(emitter, SECTION_SOURCES, SpvOpString, &entry->number, 1, path);
    }
    return entry->number;
}

void spirv_sources(Emitter *emitter, const char *command_line)
{
    const Options *options = emitter->options;
    uint32_t version = options->shader_model * 10;
    bool names_files = options->debug_file || options->debug_source || options->debug_line;
    if (!names_files)
        spirv_write(emitter, SECTION_SOURCES, SpvOpSource, WORDS(SpvSourceLanguageHLSL, version));
    for (uint32_t i = 0; names_files && i < source_file_count(emitter->context); i++) {
        const SourceFile *file = source_file(emitter->context, i);
        SpvId id = file_id(emitter, file->path);
        uint32_t start = emitter->sections[SECTION_SOURCES].count;
        spirv_write(emitter, SECTION_SOURCES, SpvOpSource, WORDS(SpvSourceLanguageHLSL, version, id));
        if (options->debug_source)
            write_source_text(emitter, start, file);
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
    if (!emitter->options->debug_line || location == emitter->last_line)
        return;
    emitter->last_line = location;
    SourcePosition position = source_position(emitter->context, location);
    if (position.file)
        spirv_write(emitter, SECTION_CODE, SpvOpLine,
                    WORDS(file_id(emitter, position.path), position.line, position.column));
}
