"""Reads, edits and writes a valid SPIR-V module. An instruction is a list: its opcode, then its operands."""

import struct
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

Instruction = list[int]
HEADER_WORDS = 5


class Op(IntEnum):
    UNDEF = 1
    NAME = 5
    EXTENSION = 10
    ENTRY_POINT = 15
    EXECUTION_MODE = 16
    CAPABILITY = 17
    TYPE_VOID = 19
    TYPE_INT = 21
    TYPE_FLOAT = 22
    TYPE_VECTOR = 23
    TYPE_MATRIX = 24
    TYPE_IMAGE = 25
    TYPE_SAMPLER = 26
    TYPE_SAMPLED_IMAGE = 27
    TYPE_ARRAY = 28
    TYPE_RUNTIME_ARRAY = 29
    TYPE_STRUCT = 30
    TYPE_POINTER = 32
    TYPE_FUNCTION = 33
    CONSTANT = 43
    CONSTANT_NULL = 46
    FUNCTION = 54
    VARIABLE = 59
    LOAD = 61
    ACCESS_CHAIN = 65
    DECORATE = 71
    MEMBER_DECORATE = 72
    VECTOR_EXTRACT_DYNAMIC = 77
    VECTOR_INSERT_DYNAMIC = 78
    COMPOSITE_CONSTRUCT = 80
    COPY_OBJECT = 83
    SAMPLED_IMAGE = 86
    IMAGE_WRITE = 99
    U_CONVERT = 113
    BITCAST = 124
    U_MOD = 137
    EXECUTION_MODE_ID = 331
    TYPE_ACCELERATION_STRUCTURE = 5341


class Decoration(IntEnum):
    BUFFER_BLOCK = 3
    ROW_MAJOR = 4
    ARRAY_STRIDE = 6
    MATRIX_STRIDE = 7
    BUILT_IN = 11
    FLAT = 14
    NON_WRITABLE = 24
    LOCATION = 30
    INDEX = 32
    BINDING = 33
    DESCRIPTOR_SET = 34
    OFFSET = 35
    NON_UNIFORM = 5300


class Storage(IntEnum):
    INPUT = 1
    UNIFORM = 2
    OUTPUT = 3
    WORKGROUP = 4
    PRIVATE = 6
    FUNCTION = 7
    PUSH_CONSTANT = 9
    PHYSICAL = 5349


class Field(NamedTuple):
    offset: int
    is_float: bool
    size: int


class Layout(NamedTuple):
    """A block's scalars. With a stride, they repeat."""

    fields: tuple[Field, ...]
    stride: int


def text_of(words: list[int]) -> str:
    return struct.pack(f"<{len(words)}I", *words).partition(b"\0")[0].decode(errors="replace")


def entry_name(entry: Instruction) -> str:
    return text_of(entry[3:])


class Module:
    def __init__(self, data: bytes) -> None:
        words = list(struct.unpack(f"<{len(data) // 4}I", data))
        self.header = words[:HEADER_WORDS]
        self.declarations: list[Instruction] = []
        self.code: list[Instruction] = []
        self.types: dict[int, Instruction] = {}
        self.values: dict[int, Instruction] = {}
        self.decorations: dict[tuple[int, ...], Instruction] = {}  # by id and kind, or by id, member and kind
        self.names: dict[int, str] = {}
        position = HEADER_WORDS
        while position < len(words):
            length, opcode = divmod(words[position], 1 << 16)
            instruction = [opcode, *words[position + 1:position + length]]
            (self.code if self.code or opcode == Op.FUNCTION else self.declarations).append(instruction)
            self.index(instruction)
            position += length

    def index(self, instruction: Instruction) -> None:
        opcode = instruction[0]
        if Op.TYPE_VOID <= opcode <= Op.TYPE_FUNCTION or opcode == Op.TYPE_ACCELERATION_STRUCTURE:
            self.types[instruction[1]] = instruction
        elif opcode in (Op.DECORATE, Op.MEMBER_DECORATE):
            self.decorations[tuple(instruction[1:3 if opcode == Op.DECORATE else 4])] = instruction
        elif opcode == Op.NAME:
            self.names[instruction[1]] = text_of(instruction[2:])
        elif len(instruction) > 2 and instruction[1] in self.types:  # only a result's type can stand there
            self.values[instruction[2]] = instruction

    def to_bytes(self) -> bytes:
        """An instruction that was emptied is left out."""
        words = list(self.header)
        for instruction in filter(None, self.declarations + self.code):
            words += [len(instruction) << 16 | instruction[0], *instruction[1:]]
        return struct.pack(f"<{len(words)}I", *words)

    def all(self, *opcodes: int) -> list[Instruction]:
        return [instruction for instruction in self.declarations if instruction and instruction[0] in opcodes]

    def new_id(self) -> int:
        self.header[3] += 1
        return self.header[3] - 1

    def declare(self, instruction: Instruction, before: Instruction | None = None) -> None:
        self.declarations.insert(self.declarations.index(before) if before else len(self.declarations), instruction)
        self.index(instruction)

    def find_type(self, opcode: int, *operands: int) -> int:
        for result, found in self.types.items():
            if found == [opcode, result, *operands]:
                return result
        self.declare([opcode, result := self.new_id(), *operands])
        return result

    @cached_property
    def uint(self) -> int:
        return self.find_type(Op.TYPE_INT, 32, 0)

    def constant(self, type_id: int, bits: int) -> int:
        self.declare([Op.CONSTANT, type_id, result := self.new_id(), bits])
        return result

    def decoration(self, *key: int) -> int | None:
        """Its last operand, or None when there is no such decoration."""
        return found[-1] if (found := self.decorations.get(key)) else None

    def undecorate(self, target: int, *kinds: int) -> None:
        for kind in kinds:
            self.decorations.pop((target, kind), []).clear()

    def decorate(self, target: int, kind: int, *operands: int) -> None:
        self.undecorate(target, kind)
        self.declare([Op.DECORATE, target, kind, *operands], before=next(iter(self.types.values())))

    def type_of(self, value: int) -> Instruction:
        return self.types[self.values[value][1]]

    def pointee(self, pointer: int) -> Instruction:
        return self.types[self.type_of(pointer)[3]]

    def literal(self, value: int) -> int | None:
        found = self.values[value]
        return {Op.CONSTANT.value: found[-1], Op.CONSTANT_NULL.value: 0}.get(found[0])

    def length(self, composite: Instruction) -> int | None:
        """Of an array, a vector or a matrix; None when it is not fixed."""
        if composite[0] == Op.TYPE_ARRAY:
            return self.literal(composite[3])
        return composite[3] if composite[0] in (Op.TYPE_VECTOR, Op.TYPE_MATRIX) else None

    def fields(self, type_id: int, offset: int, member: tuple[int, ...] = ()) -> list[Field]:
        """`member` is the struct and the index whose decorations place a matrix."""
        kind, _, *operands = placed = self.types[type_id]
        if kind == Op.TYPE_STRUCT:
            return [field for index, part in enumerate(operands) for field in self.fields(
                part, offset + (self.decoration(type_id, index, Decoration.OFFSET) or 0), (type_id, index))]
        if kind == Op.TYPE_MATRIX:
            _, _, scalar, rows = self.types[operands[0]]
            steps = [self.decoration(*member, Decoration.MATRIX_STRIDE) or 0, self.types[scalar][2] // 8]
            across, down = steps[::-1] if self.decoration(*member, Decoration.ROW_MAJOR) else steps
            return [self.fields(scalar, offset + column * across + row * down)[0]
                    for column in range(operands[1]) for row in range(rows)]
        if kind in (Op.TYPE_ARRAY, Op.TYPE_RUNTIME_ARRAY, Op.TYPE_VECTOR):
            element = self.fields(operands[0], offset, member)
            step = element[0].size if kind == Op.TYPE_VECTOR else self.decoration(type_id, Decoration.ARRAY_STRIDE)
            return [Field(start + index * (step or 0), is_float, size)
                    for index in range(self.length(placed) or 1) for start, is_float, size in element]
        return [Field(offset, kind == Op.TYPE_FLOAT, 8 if kind == Op.TYPE_POINTER else operands[0] // 8)]

    def layout(self, block: Instruction) -> Layout:
        repeats = len(block) > 2 and self.types[block[-1]][0] == Op.TYPE_RUNTIME_ARRAY
        stride = self.decoration(block[-1], Decoration.ARRAY_STRIDE) if repeats else 0
        return Layout(tuple(sorted(self.fields(block[1], 0))), stride or 0)
