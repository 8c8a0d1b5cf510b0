/* Writes a C header with a struct for each buffer's contents, and constants for the bindings.
 *
 * A layout can ask for what C cannot say directly. An element that is smaller than its array's stride is wrapped with
 * padding. Where the next member begins in the last element's padding, as in Direct3D's layout, that element becomes a
 * member of its own. One SPIR-V struct may be needed at several sizes, and is then written once for each.
 *
 * Under a prefix, a struct's own name comes from its definition, and the prefixed name only stands for that. So equal
 * structs are one type in all headers, whatever their prefixes. */
#include "api/reflect/c_names.h"
#include "api/reflect/declarations.h"
#include "sema/enumerators.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A member or typedef that holds addresses, for what lies at which a type is still to be written. */
typedef struct Address {
    const char *name;
    const Reflected *pointer;
    const Type *declared; /* the pointer in HLSL, or NULL */
    unsigned depth;       /* of pointers to pointers */
} Address;

typedef ARRAY(Address) Addresses;

typedef struct Header {
    Arena *arena;
    Text *text;
    const char *prefix;
    Declarations declarations;
    NameTable names; /* of types and constants */
    WordMap enums;   /* the index of each that has been written */
    WordMap written; /* a struct's index, size and HLSL type, to its CType */
    WordMap bodies;  /* the ids in `spellings` of a struct's name and body, and its pointers, to its CType */
    NameTable spellings;
    uint64_t *strides; /* for each struct, that of an array which holds it, or 0 */
    bool *is_written;  /* for each struct, at any size */
    Addresses addresses;
} Header;

/* A declaration is `base`, the name, then `suffix`. */
typedef struct CType {
    const char *base, *suffix;
    uint64_t size, alignment;
} CType;

typedef struct StructBody {
    Text members;
    Text offsets; /* assertions, with @ in place of the struct's name */
    Addresses addresses;
    NameTable names;
    uint64_t end, alignment;
    bool misaligned;
} StructBody;

static CType c_type(Header *header, const Reflected *type, const Reflected *member, uint64_t room);

static CType array_of(Header *header, CType element, uint64_t count)
{
    element.suffix = text_format(header->arena, "[%" PRIu64 "]%s", count, element.suffix);
    element.size *= count;
    return element;
}

/* C has no half, so a 16-bit float is given as its bits. */
static CType c_scalar(Header *header, const Reflected *type)
{
    uint64_t size = type->opcode == SpvOpTypeInt || type->opcode == SpvOpTypeFloat ? type->value : 8;
    if (type->opcode == SpvOpTypeFloat && size >= 4)
        return (CType){size == 4 ? "float" : "double", "", size, size};
    bool is_signed = type->opcode == SpvOpTypeInt && type->operands[1];
    size = MAXIMUM(size, 1);
    return (CType){text_format(header->arena, "%sint%" PRIu64 "_t", is_signed ? "" : "u", size * 8), "", size, size};
}

/* One element of an array, or one row or column of a matrix, with its padding. */
static CType c_element(Header *header, const Reflected *type, const Reflected *member)
{
    if (type->opcode == SpvOpTypeMatrix) {
        CType scalar = c_scalar(header, type->type->type);
        return array_of(header, scalar, member->marks[MARK_MATRIX_STRIDE] / scalar.size);
    }
    uint64_t stride = type->marks[MARK_ARRAY_STRIDE];
    CType element = c_type(header, type->type, member, stride);
    if (element.size >= stride)
        return element;
    const char *wrapper = text_format(header->arena, "struct { %s value%s; uint8_t padding[%" PRIu64 "]; }",
                                      element.base, element.suffix, stride - element.size);
    return (CType){wrapper, "", stride, element.alignment};
}

static uint64_t element_count(const Reflected *type, const Reflected *member)
{
    uint64_t count = type->value, line_length = 0;
    if (type->opcode == SpvOpTypeMatrix)
        reflect_matrix_lines(type, member, &count, &line_length);
    return count;
}

static void pad_to(Header *header, StructBody *body, uint64_t offset)
{
    if (offset <= body->end)
        return;
    const char *name = text_format(header->arena, "padding_%" PRIu64, body->end);
    text_printf(header->arena, &body->members, "    uint8_t %s[%" PRIu64 "];\n",
                c_unique_identifier(header->arena, &body->names, name), offset - body->end);
    body->end = offset;
}

static void occupy(StructBody *body, CType type, uint64_t offset)
{
    body->end = offset + type.size;
    body->alignment = MAXIMUM(body->alignment, type.alignment);
    body->misaligned |= offset % type.alignment != 0;
}

static void declare_member(Header *header, StructBody *body, CType type, const char *name, uint64_t offset)
{
    name = c_unique_identifier(header->arena, &body->names, name);
    if (!type.size || offset < body->end) {
        text_printf(header->arena, &body->members, "    /* %s, at offset %" PRIu64 ", has no bytes of its own. */\n",
                    name, offset);
        return;
    }
    pad_to(header, body, offset);
    text_printf(header->arena, &body->members, "    %s %s%s;\n", type.base, name, type.suffix);
    text_printf(header->arena, &body->offsets, "HLSLC_ASSERT(offsetof(@, %s) == %" PRIu64 ");\n", name, offset);
    occupy(body, type, offset);
}

/* A module gives a matrix's layout only as that of a struct's member, so a pointer to a bare one gets no type. */
static void note_address(Header *header, Addresses *list, const char *name, const Reflected *member, unsigned depth)
{
    const Reflected *type = reflect_without_arrays(member->type);
    if (reflect_is_buffer_pointer(type) && reflect_without_arrays(type->type)->opcode != SpvOpTypeMatrix &&
        depth < REFLECT_POINTER_DEPTH)
        ARRAY_PUSH(header->arena, list, (Address){name, type, member->declared, depth});
}

static const char *global_name(Header *header, const char *name, const char *suffix)
{
    const char *plain = c_identifier(header->arena, text_format(header->arena, "%s%s", name, suffix));
    return c_unique_identifier(header->arena, &header->names,
                               text_format(header->arena, "%s%s", header->prefix, plain));
}

/* Writes an enum's constants, once. They are macros, since C's enums hold only an int. `user` names a nameless one. */
static void write_enum(Header *header, const Type *type, const char *user)
{
    if (!type || type->kind != TYPE_ENUM || word_map_entry(header->arena, &header->enums, &type->index, 1)->number++)
        return;
    Enumerators enumerators = enumerators_of(header->arena, type);
    text_put(header->arena, header->text, "\n");
    FOR_ARRAY (i, &enumerators) {
        uint64_t value = enumerators.items[i].value;
        const char *suffix = text_format(header->arena, "_%s", enumerators.items[i].name->text);
        text_printf(header->arena, header->text, "#define %s ",
                    global_name(header, type->name ? type->name->text : user, suffix));
        if (!scalar_is_signed(type->scalar))
            text_printf(header->arena, header->text, "%" PRIu64 "u\n", value);
        else if ((int64_t)value == INT64_MIN)
            text_put(header->arena, header->text, "INT64_MIN\n");
        else
            text_printf(header->arena, header->text, (int64_t)value < 0 ? "(%" PRId64 ")\n" : "%" PRId64 "\n",
                        (int64_t)value);
    }
}

/* Every little-endian ABI fills a word from its lowest bit, as HLSL does. The word is filled to its end, so that the
 * next member starts a new one. */
static void declare_bit_fields(Header *header, StructBody *body, const Reflected *member)
{
    Arena *arena = header->arena;
    CType word = c_scalar(header, member->type);
    uint64_t offset = member->marks[MARK_OFFSET];
    unsigned unused = (unsigned)word.size * 8;
    pad_to(header, body, offset);
    for (uint32_t i = 0; i < member->field_count; i++) {
        const Field *field = &member->fields[i];
        const Name *declared = field->declared.name;
        const char *name = declared ? c_unique_identifier(arena, &body->names, declared->text) : "";
        write_enum(header, field->declared.type, name);
        text_printf(arena, &body->members, "    %s %s : %u;\n", word.base, name, field->bit_width);
        unused -= field->bit_width;
    }
    if (unused)
        text_printf(arena, &body->members, "    %s : %u;\n", word.base, unused);
    occupy(body, word, offset);
}

static void add_member(Header *header, StructBody *body, const Reflected *member, uint64_t limit)
{
    const Reflected *type = member->type;
    const char *name = member->name;
    uint64_t offset = member->marks[MARK_OFFSET];
    if (member->field_count) {
        declare_bit_fields(header, body, member);
        return;
    }
    write_enum(header, member->declared, name);
    note_address(header, &body->addresses, name, member, 0);
    for (;;) {
        uint64_t room = limit > offset ? limit - offset : 0;
        CType whole = c_type(header, type, member, room);
        if (whole.size <= room || (type->opcode != SpvOpTypeArray && type->opcode != SpvOpTypeMatrix)) {
            declare_member(header, body, whole, name, offset);
            return;
        }
        CType leading = array_of(header, c_element(header, type, member), element_count(type, member) - 1);
        if (leading.size) {
            declare_member(header, body, leading, name, offset);
            name = text_format(header->arena, "%s_last", name);
        }
        offset += leading.size;
        if (type->opcode == SpvOpTypeMatrix) {
            uint64_t lines = 0, line_length = 0;
            reflect_matrix_lines(type, member, &lines, &line_length);
            declare_member(header, body, array_of(header, c_scalar(header, type->type->type), line_length), name,
                           offset);
            return;
        }
        type = type->type;
    }
}

static int compare_offsets(const void *left, const void *right)
{
    const Reflected *a = *(const Reflected *const *)left, *b = *(const Reflected *const *)right;
    if (a->marks[MARK_OFFSET] != b->marks[MARK_OFFSET])
        return a->marks[MARK_OFFSET] < b->marks[MARK_OFFSET] ? -1 : 1;
    return a < b ? -1 : a > b;
}

/* Copies the members, with what HLSL says of them. Those of a block, which is no HLSL struct, are uniforms. */
static const Reflected *declared_members(Header *header, const Reflected *type, const Type *declared)
{
    Reflected *members = ARENA_ARRAY(header->arena, Reflected, type->value);
    for (uint32_t i = 0; i < type->value; i++) {
        members[i] = type->members[i];
        members[i].declared = declared ? NULL : declarations_uniform(&header->declarations, members[i].name);
    }
    for (uint32_t i = 0; declared && i < declared->field_count; i++) {
        const Field *field = &declared->fields[i];
        Reflected *member = &members[field->member];
        if (field_is_first(field)) {
            member->declared = type_without_arrays(field->declared.type);
            member->fields = field;
        }
        member->field_count += field->bit_width != 0;
    }
    return members;
}

/* A `size` of 0 leaves the size to the members. */
static StructBody build_body(Header *header, const Reflected *type, const Type *declared, uint64_t size)
{
    StructBody body = {.alignment = 1};
    const Reflected *copies = declared_members(header, type, declared);
    const Reflected **members = ARENA_ARRAY(header->arena, const Reflected *, type->value);
    for (uint32_t i = 0; i < type->value; i++)
        members[i] = &copies[i];
    qsort(members, type->value, sizeof(const Reflected *), compare_offsets);
    for (uint32_t i = 0; i < type->value; i++) {
        uint64_t last_limit = size ? size : UINT64_MAX;
        add_member(header, &body, members[i], i + 1 < type->value ? members[i + 1]->marks[MARK_OFFSET] : last_limit);
    }
    pad_to(header, &body, size ? size : (MAXIMUM(body.end, 1) + body.alignment - 1) / body.alignment * body.alignment);
    body.misaligned |= body.end % body.alignment != 0;
    return body;
}

/* The module calls a block "type.Name" or "type.ConstantBuffer.Name". */
static const char *written_name(const Reflected *type)
{
    return strncmp(type->name, "type.", 5) ? type->name : strrchr(type->name, '.') + 1;
}

static Name *spelling(Header *header, const char *text)
{
    return names_intern(header->arena, &header->spellings, text, strlen(text));
}

/* Returns the name with a hash of the definition. */
static const char *name_by_definition(Header *header, const char *name, const char *definition)
{
    uint64_t hash = 14695981039346656037u;
    for (const char *cursor = definition; *cursor; cursor++)
        hash = (hash ^ (unsigned char)*cursor) * 1099511628211u;
    return text_format(header->arena, "%s_%016" PRIx64, name, hash);
}

/* The guard is named after the definition, so the headers of shaders that share a struct can be included together. */
static void write_guarded(Header *header, const char *name, const char *definition)
{
    const char *guard = name_by_definition(header, name, definition);
    text_printf(header->arena, header->text, "\n#ifndef HLSLC_DEFINED_%s\n#define HLSLC_DEFINED_%s\n%s#endif\n", guard,
                guard, definition);
}

/* Replaces each @ with the name. */
static const char *with_name(Header *header, const char *pattern, const char *name)
{
    Text text = {0};
    for (; *pattern; pattern++)
        text_append(header->arena, &text, *pattern == '@' ? name : pattern, *pattern == '@' ? strlen(name) : 1);
    return text.items;
}

/* Writes a definition, which has @ for its name, under a name that is the same in every header. Returns that. */
static const char *write_shared(Header *header, const char *written, const char *definition)
{
    const char *stem = c_identifier(header->arena, text_format(header->arena, "hlslc_%s", written));
    const char *name = name_by_definition(header, stem, definition);
    write_guarded(header, stem, with_name(header, definition, name));
    return name;
}

static CType write_struct(Header *header, const char *written, const StructBody *body)
{
    Arena *arena = header->arena;
    const char *name = global_name(header, written, ""), *tag = name;
    const char *definition =
        text_format(arena, "%stypedef struct @ {\n%s} @;\n%s", body->misaligned ? "#pragma pack(push, 1)\n" : "",
                    body->members.items, body->misaligned ? "#pragma pack(pop)\n" : "");
    if (*header->prefix) {
        /* The macro serves `struct NAME`. The typedef makes it an error to give one name to two layouts. */
        tag = write_shared(header, written, definition);
        definition = text_format(arena, "typedef %s @;\n#define @ %s\n", tag, tag);
    }
    const char *checked = text_format(arena, "%s%sHLSLC_ASSERT(sizeof(@) == %" PRIu64 ");\n", definition,
                                      body->offsets.count ? body->offsets.items : "", body->end);
    write_guarded(header, name, with_name(header, checked, name));
    FOR_ARRAY (i, &body->addresses) {
        Address address = body->addresses.items[i];
        address.name = text_format(arena, "%s_%s", name, address.name);
        ARRAY_PUSH(arena, &header->addresses, address);
    }
    return (CType){text_format(arena, "struct %s", tag), "", body->end, body->misaligned ? 1 : body->alignment};
}

static CType c_struct(Header *header, const Reflected *type, const Type *likely, uint64_t size)
{
    uint32_t key[] = {type->index, (uint32_t)size, (uint32_t)(size >> 32), likely ? likely->index : UINT32_MAX};
    WordMapValue *known = word_map_entry(header->arena, &header->written, key, COUNT(key));
    if (known->pointer)
        return *(CType *)known->pointer;
    const Type *declared = declarations_struct(&header->declarations, type, written_name(type), likely);
    StructBody body = build_body(header, type, declared, size);
    Words text_key = {0};
    ARRAY_PUSH(header->arena, &text_key, spelling(header, written_name(type))->id);
    ARRAY_PUSH(header->arena, &text_key, spelling(header, body.members.items)->id);
    FOR_ARRAY (i, &body.addresses)
        ARRAY_PUSH(header->arena, &text_key, body.addresses.items[i].pointer->index);
    WordMapValue *same = word_map_entry(header->arena, &header->bodies, text_key.items, text_key.count);
    header->is_written[type->index] = true;
    if (!same->pointer) {
        CType result = write_struct(header, written_name(type), &body);
        same->pointer = arena_copy(header->arena, &result, sizeof result);
    }
    known->pointer = same->pointer;
    return *(CType *)known->pointer;
}

/* A struct has its arrays' stride as its size wherever that fits, so that most need one definition. */
static CType c_struct_within(Header *header, const Reflected *type, const Type *likely, uint64_t room)
{
    uint64_t stride = header->strides[type->index];
    if (!type->has[MARK_OFFSET] || (!type->size && !stride))
        return (CType){"uint8_t", "", 0, 1};
    if (stride && stride <= room)
        return c_struct(header, type, likely, stride);
    bool has_slack = room >= (type->size + 15) / 16 * 16;
    CType loose = has_slack ? c_struct(header, type, likely, 0) : (CType){0};
    return has_slack && loose.size <= room ? loose : c_struct(header, type, likely, MAXIMUM(type->size, 1));
}

/* A type of the shader's own declaring is bytes, as many as HLSL was told. */
static CType c_unknown(Header *header, const Type *declared, uint64_t room)
{
    uint64_t size = declared && declared->packing.size <= room ? declared->packing.size : 0;
    return array_of(header, (CType){"uint8_t", "", 1, 1}, size);
}

/* Only an array or a matrix may come out larger than `room`. */
static CType c_type(Header *header, const Reflected *type, const Reflected *member, uint64_t room)
{
    switch (type->opcode) {
    case SpvOpTypeVector:
        return array_of(header, c_scalar(header, type->type), type->value);
    case SpvOpTypeMatrix:
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
        return array_of(header, c_element(header, type, member), element_count(type, member));
    case SpvOpTypeStruct:
        return c_struct_within(header, type, member->declared, room);
    case SpvOpNop:
        return c_unknown(header, member->declared, room);
    default:
        return c_scalar(header, type);
    }
}

static void write_typedef(Header *header, const char *name, CType type, uint64_t size)
{
    if (!type.size)
        return;
    bool is_nameless_struct = strchr(type.base, '{') != NULL;
    if (*header->prefix && is_nameless_struct)
        type.base = write_shared(header, "padded", text_format(header->arena, "typedef %s @;\n", type.base));
    write_guarded(header, name,
                  text_format(header->arena, "typedef %s %s%s;\nHLSLC_ASSERT(sizeof(%s) == %" PRIu64 ");\n", type.base,
                              name, type.suffix, name, size));
}

static void write_block(Header *header, const Reflected *variable)
{
    const Reflected *block = reflect_without_arrays(variable->type);
    if (block->opcode != SpvOpTypeStruct || !block->value)
        return;
    Reflected last = block->members[block->value - 1];
    last.declared = declarations_uniform(&header->declarations, variable->name);
    if (last.type->opcode != SpvOpTypeRuntimeArray) {
        c_struct_within(header, block, last.declared, UINT64_MAX);
        return;
    }
    write_enum(header, last.declared, variable->name);
    CType element = c_element(header, last.type, &last);
    const char *name = global_name(header, variable->name, "_element");
    write_typedef(header, name, element, last.type->marks[MARK_ARRAY_STRIDE]);
    note_address(header, &header->addresses, name, &last, 0);
}

/* Writing one pointee may find more addresses. */
static void write_pointees(Header *header)
{
    FOR_ARRAY (i, &header->addresses) {
        Address address = header->addresses.items[i];
        const Type *declared = address.declared ? address.declared->element : NULL;
        Reflected pointee = {.type = address.pointer->type,
                             .declared = declared ? type_without_arrays(declared) : NULL};
        write_enum(header, pointee.declared, address.name);
        CType type = c_type(header, pointee.type, &pointee, UINT64_MAX);
        const char *name =
            c_unique_identifier(header->arena, &header->names, text_format(header->arena, "%s_pointee", address.name));
        write_typedef(header, name, type, type.size);
        note_address(header, &header->addresses, name, &pointee, address.depth + 1);
    }
    header->addresses.count = 0;
}

/* The named structs that the shader reaches by casting an integer or another pointer. Outer ones go first, so that one
 * which is only a part of another is not written again. */
static void write_cast_pointees(Header *header, const Reflection *reflection)
{
    bool *is_pointee = ARENA_ARRAY(header->arena, bool, reflection->structs.count + 1);
    FOR_ARRAY (i, &reflection->pointers) {
        const Reflected *type = reflect_without_arrays(reflection->pointers.items[i]->type);
        if (type->opcode == SpvOpTypeStruct && type->has[MARK_OFFSET] && *type->name)
            is_pointee[type->index] = true;
    }
    for (uint32_t i = reflection->structs.count; i--;) {
        if (is_pointee[i] && !header->is_written[i])
            c_struct_within(header, reflection->structs.items[i], NULL, UINT64_MAX);
        write_pointees(header);
    }
}

static void define(Header *header, const char *name, const char *suffix, uint32_t value)
{
    text_printf(header->arena, header->text, "#define %s %" PRIu32 "\n", global_name(header, name, suffix), value);
}

static void write_constants(Header *header, const Reflection *reflection)
{
    static const char *const axes[] = {"_WORKGROUP_X", "_WORKGROUP_Y", "_WORKGROUP_Z"};
    FOR_ARRAY (i, &reflection->descriptors) {
        const Reflected *variable = reflection->descriptors.items[i];
        define(header, variable->name, "_SET", variable->marks[MARK_SET]);
        define(header, variable->name, "_BINDING", variable->marks[MARK_BINDING]);
    }
    FOR_ARRAY (i, &reflection->specialization_constants) {
        const Reflected *constant = reflection->specialization_constants.items[i];
        define(header, constant->name, "_CONSTANT_ID", constant->marks[MARK_SPEC_ID]);
        write_enum(header, declarations_uniform(&header->declarations, constant->name), constant->name);
    }
    FOR_ARRAY (i, &reflection->entries) {
        const ReflectedEntry *entry = &reflection->entries.items[i];
        for (size_t axis = 0; axis < COUNT(axes) && entry->workgroup_size[0]; axis++)
            define(header, entry->name, axes[axis], entry->workgroup_size[axis]);
    }
}

static void find_strides(Header *header, const ReflectedList *structs)
{
    header->strides = ARENA_ARRAY(header->arena, uint64_t, structs->count + 1);
    FOR_ARRAY (i, structs) {
        for (uint32_t m = 0; m < structs->items[i]->value; m++) {
            for (const Reflected *type = structs->items[i]->members[m].type; reflect_is_array(type);
                 type = type->type) {
                if (type->type->opcode == SpvOpTypeStruct && type->type->has[MARK_OFFSET])
                    header->strides[type->type->index] = type->marks[MARK_ARRAY_STRIDE];
            }
        }
    }
}

void reflect_write_host_header(Arena *arena, Text *text, const Reflection *reflection, const Program *program,
                               const char *prefix)
{
    Header header = {
        .arena = arena, .text = text, .prefix = prefix, .declarations = declarations_index(arena, program)};
    text_put(arena, text,
             "/* Written by hlslc. Do not edit. */\n"
             "#include <stddef.h>\n#include <stdint.h>\n\n"
             "#ifndef HLSLC_ASSERT\n#ifdef __cplusplus\n"
             "#define HLSLC_ASSERT(condition) static_assert(condition, \"the layout differs from the shader's\")\n"
             "#else\n"
             "#define HLSLC_ASSERT(condition) _Static_assert(condition, \"the layout differs from the shader's\")\n"
             "#endif\n#endif\n\n");
    write_constants(&header, reflection);
    find_strides(&header, &reflection->structs);
    header.is_written = ARENA_ARRAY(arena, bool, reflection->structs.count + 1);
    const ReflectedList *lists[] = {&reflection->descriptors, &reflection->push_constants, &reflection->shader_records};
    for (size_t list = 0; list < COUNT(lists); list++) {
        FOR_ARRAY (i, lists[list])
            write_block(&header, lists[list]->items[i]);
    }
    write_pointees(&header);
    write_cast_pointees(&header, reflection);
}
