"""Edits that let a module run alone on random inputs. Every compiler's module gets the same ones.

They give each kind of resource a binding of its own, turn system values into ordinary inputs and outputs, and define
what random inputs would leave undefined: indices wrap, and variables and the unwritten channels of texels are zeros.
"""

from typing import NamedTuple

from spirv import Decoration, Instruction, Layout, Module, Op, Storage, entry_name, text_of

STAGES = {0: "vertex", 4: "pixel", 5: "compute"}  # by execution model
UNBOUNDED_LENGTH, LONGEST = 3, 64  # of an array of descriptors; a longer one is treated as unbounded

# The system values that become random inputs: ClipDistance, CullDistance, PrimitiveId, Layer, ViewportIndex,
# PointCoord, VertexIndex, InstanceIndex, BaseVertex, BaseInstance, DrawIndex, ViewIndex, ShadingRate and barycentrics.
RANDOM_BUILT_INS = {3, 4, 7, 9, 10, 16, 42, 43, 4424, 4425, 4426, 4440, 4444, 5286, 5287}
FREED_CAPABILITIES = {4422, 5284}  # FragmentShadingRate and FragmentBarycentric, with their extensions
FREED_EXTENSIONS = ("SPV_KHR_fragment_shading_rate", "SPV_KHR_fragment_shader_barycentric")
FLOAT_FORMATS = {0, 1, 3, 6}  # Unknown, which gets 32-bit channels, Rgba32f, R32f and Rg32f
DEPTH_MODES = {12, 14, 15, 16}
COMPARING_OPCODES = {89, 90, 93, 94, 97, 307, 308, 315}  # the image instructions with a Dref
HALF_BITS = 0x3F000000


class Image(NamedTuple):
    dimension: int
    arrayed: int
    multisampled: int
    sampled: int
    format: int
    scalar: tuple[int, ...]

    @property
    def holds_floats(self) -> bool:
        return self.scalar == (Op.TYPE_FLOAT, 32) and self.format in FLOAT_FORMATS


class Resource(NamedTuple):
    """Variables of either module that are equal in all this get one binding, and so the same contents."""

    place: tuple[int | None, int | None]  # the set and the binding that the compiler gave it
    kind: str  # constants, buffer, writable buffer, image, sampler, comparing sampler, combined or scene
    length: int
    layout: Layout | None = None
    image: Image | None = None


Slot = tuple[int, int, int]  # 1 for a system value, its number or else a location, and the index of a blending source
Interface = dict[Slot, tuple[str, ...]]  # the HLSL type of each location that a variable takes


class Harness:
    def __init__(self, data: bytes, name: str) -> None:
        self.module = module = Module(data)
        self.entry = next(entry for entry in module.all(Op.ENTRY_POINT) if entry_name(entry) == name)
        self.stage = STAGES[self.entry[1]]
        self.isolate()
        if self.stage == "pixel" and not self.stage_variables(Storage.OUTPUT):
            self.add_coverage_target()
        comparing = self.comparing_samplers()
        self.resources = {variable[2]: self.describe(variable, variable[2] in comparing)
                          for variable in module.all(Op.VARIABLE)
                          if module.decoration(variable[2], Decoration.BINDING) is not None}

    def isolate(self) -> None:
        """Leaves one entry point, and nothing that only the others or a debugger need."""
        module, listed = self.module, self.entry[4 + len(entry_name(self.entry).encode()) // 4:]
        for instruction in module.all(Op.ENTRY_POINT, Op.EXECUTION_MODE, Op.EXECUTION_MODE_ID, Op.NAME):
            is_own_mode = instruction[0] != Op.NAME and instruction[1] == self.entry[2]
            if instruction is not self.entry and (instruction[0] == Op.ENTRY_POINT or not is_own_mode
                                                  or instruction[2] in DEPTH_MODES):
                instruction.clear()
        self.listed = set(listed)
        for variable in module.all(Op.VARIABLE):
            if variable[2] not in self.listed:
                module.undecorate(variable[2], Decoration.LOCATION)

    def add_coverage_target(self) -> None:
        """A pixel shader that only discards gets a target that shows where it did not."""
        module = self.module
        scalar = module.find_type(Op.TYPE_FLOAT, 32)
        pointer, value = module.find_type(Op.TYPE_POINTER, Storage.OUTPUT, scalar), module.constant(scalar, HALF_BITS)
        module.declare([Op.VARIABLE, pointer, target := module.new_id(), Storage.OUTPUT, value])
        module.decorate(target, Decoration.LOCATION, 0)
        self.entry.append(target)
        self.listed.add(target)

    def comparing_samplers(self) -> set[int]:
        found, values = set(), self.module.values
        for instruction in self.module.code:
            if instruction[0] in COMPARING_OPCODES:
                source = values[instruction[3]]
                while source[0] in (Op.SAMPLED_IMAGE, Op.LOAD, Op.ACCESS_CHAIN, Op.COPY_OBJECT):
                    source = values[source[4 if source[0] == Op.SAMPLED_IMAGE else 3]]
                found.add(source[2])
        return found

    def describe(self, variable: Instruction, compares: bool) -> Resource:
        module, held, count = self.module, self.module.pointee(variable[2]), 1
        place = (module.decoration(variable[2], Decoration.DESCRIPTOR_SET),
                 module.decoration(variable[2], Decoration.BINDING))
        if held[0] in (Op.TYPE_ARRAY, Op.TYPE_RUNTIME_ARRAY):
            if (module.length(held) or 0) > LONGEST:
                integer, held[3] = module.values[held[3]][1], module.new_id()
                module.declare([Op.CONSTANT, integer, held[3], UNBOUNDED_LENGTH], before=held)
            count, held = module.length(held) or UNBOUNDED_LENGTH, module.types[held[2]]
        if held[0] == Op.TYPE_STRUCT:
            kind = "buffer" if module.decoration(held[1], 0, Decoration.NON_WRITABLE) else "writable buffer"
            if variable[3] == Storage.UNIFORM and not module.decoration(held[1], Decoration.BUFFER_BLOCK):
                kind = "constants"
            return Resource(place, kind, count, module.layout(held))
        if held[0] == Op.TYPE_SAMPLER:
            return Resource(place, "comparing sampler" if compares else "sampler", count)
        if held[0] == Op.TYPE_ACCELERATION_STRUCTURE:
            return Resource(place, "scene", count)
        kind, held = ("image", held) if held[0] == Op.TYPE_IMAGE else ("combined", module.types[held[2]])
        scalar = module.types[held[2]]
        return Resource(place, kind, count, image=Image(held[3], held[5], held[6], held[7], held[8],
                                                        (scalar[0], *scalar[2:])))

    def push_constants(self) -> Layout | None:
        return next((self.module.layout(self.module.pointee(variable[2])) for variable in self.module.all(Op.VARIABLE)
                     if variable[3] == Storage.PUSH_CONSTANT), None)

    def stage_variables(self, storage: Storage) -> dict[Slot, int]:
        module, found = self.module, {}
        for variable in module.all(Op.VARIABLE):
            if self.stage == "compute" or variable[3] != storage or variable[2] not in self.listed:
                continue
            location, built_in, index = (module.decoration(variable[2], kind)
                                         for kind in (Decoration.LOCATION, Decoration.BUILT_IN, Decoration.INDEX))
            if location is not None:
                found[0, location, index or 0] = variable[2]
            elif built_in is not None and (storage == Storage.OUTPUT or built_in in RANDOM_BUILT_INS):
                found[1, built_in, 0] = variable[2]
        return found

    def location_types(self, held: Instruction) -> tuple[str, ...]:
        if held[0] in (Op.TYPE_ARRAY, Op.TYPE_MATRIX):
            return self.location_types(self.module.types[held[2]]) * (self.module.length(held) or 1)
        if held[0] == Op.TYPE_VECTOR:
            return (self.location_types(self.module.types[held[2]])[0] + str(held[3]),)
        return ("float" if held[0] == Op.TYPE_FLOAT else "int" if held[-1] else "uint",)

    def interface(self, storage: Storage) -> Interface:
        return {slot: self.location_types(self.module.pointee(variable))
                for slot, variable in self.stage_variables(storage).items()}

    def relocate(self, storage: Storage, interface: Interface) -> None:
        """Numbers the locations in the order of the slots."""
        variables, location = self.stage_variables(storage), 0
        for slot, types in sorted(interface.items()):
            if variable := variables.get(slot):
                self.module.undecorate(variable, Decoration.BUILT_IN, Decoration.INDEX)
                self.module.decorate(variable, Decoration.LOCATION, location)
                if (self.stage, storage) == ("pixel", Storage.INPUT) and "int" in types[0]:
                    self.module.decorate(variable, Decoration.FLAT)
            location += len(types)

    def wrapped(self, index: int, length: int, code: list[Instruction]) -> int:
        module = self.module
        if (known := module.literal(index)) is not None:
            return index if known < length else module.constant(module.uint, known % length)
        unsigned, result = index, module.new_id()
        if module.values[index][1] != module.uint:
            conversion = Op.BITCAST if module.type_of(index)[2] == 32 else Op.U_CONVERT
            code.append([conversion, module.uint, unsigned := module.new_id(), index])
        code.append([Op.U_MOD, module.uint, result, unsigned, module.constant(module.uint, length)])
        if module.decoration(index, Decoration.NON_UNIFORM):
            module.decorate(result, Decoration.NON_UNIFORM)
        return result

    def wrap_chain(self, chain: Instruction, code: list[Instruction]) -> None:
        """A buffer's own elements need nothing: the device checks those. Behind an address, an array of one
        element is HLSL's way to write one of any length."""
        module, held = self.module, self.module.pointee(chain[3])
        for position in range(4, len(chain)):
            if held[0] == Op.TYPE_STRUCT:
                held = module.types[held[2 + (module.literal(chain[position]) or 0)]]
                continue
            is_unbounded = position == 4 and chain[3] in self.resources
            length = module.length(held) or is_unbounded * UNBOUNDED_LENGTH
            if length and (length, module.type_of(chain[3])[2]) != (1, Storage.PHYSICAL):
                chain[position] = self.wrapped(chain[position], length, code)
            held = module.types[held[2]]

    def widened(self, texel: int, code: list[Instruction]) -> int:
        module, held = self.module, self.module.type_of(texel)
        scalar, width = (held[2], held[3]) if held[0] == Op.TYPE_VECTOR else (held[1], 1)
        if width == 4:
            return texel
        module.declare([Op.CONSTANT_NULL, scalar, zero := module.new_id()])
        code.append([Op.COMPOSITE_CONSTRUCT, module.find_type(Op.TYPE_VECTOR, scalar, 4), result := module.new_id(),
                     texel, *[zero] * (4 - width)])
        return result

    def edit_code(self) -> None:
        code: list[Instruction] = []
        for instruction in self.module.code:
            if instruction[0] == Op.ACCESS_CHAIN:
                self.wrap_chain(instruction, code)
            elif instruction[0] in (Op.VECTOR_EXTRACT_DYNAMIC, Op.VECTOR_INSERT_DYNAMIC):
                instruction[-1] = self.wrapped(instruction[-1], self.module.type_of(instruction[3])[3], code)
            elif instruction[0] == Op.IMAGE_WRITE:
                instruction[3] = self.widened(instruction[3], code)
            code.append(instruction)
        self.module.code = code

    def is_plain_data(self, type_id: int) -> bool:
        kind, _, *operands = self.module.types.get(type_id, [Op.TYPE_VOID, type_id])
        if kind in (Op.TYPE_STRUCT, Op.TYPE_ARRAY):
            return all(map(self.is_plain_data, operands if kind == Op.TYPE_STRUCT else operands[:1]))
        return Op.TYPE_VOID < kind <= Op.TYPE_MATRIX

    def zero_variables(self) -> None:
        module, zeroed = self.module, (Storage.OUTPUT, Storage.WORKGROUP, Storage.PRIVATE, Storage.FUNCTION)
        for value in list(module.values.values()):
            is_global = value[0] == Op.VARIABLE and value[3] != Storage.FUNCTION
            if value[0] == Op.VARIABLE and len(value) == 4 and value[3] in zeroed:
                if self.is_plain_data(held := module.types[value[1]][3]):
                    module.declare([Op.CONSTANT_NULL, held, zero := module.new_id()], value if is_global else None)
                    value.append(zero)
            elif value[0] == Op.UNDEF and self.is_plain_data(value[1]):
                if value not in module.declarations:
                    module.declare([Op.CONSTANT_NULL, *value[1:]])
                    value.clear()
                else:
                    value[0] = Op.CONSTANT_NULL

    def finish(self, resources: list[Resource], inputs: Interface, outputs: Interface) -> bytes:
        """A resource's binding is its position in the list, in set 0."""
        module = self.module
        for variable, resource in self.resources.items():
            module.decorate(variable, Decoration.DESCRIPTOR_SET, 0)
            module.decorate(variable, Decoration.BINDING, resources.index(resource))
        self.relocate(Storage.INPUT, inputs)
        self.relocate(Storage.OUTPUT, outputs)
        for declared in module.all(Op.CAPABILITY, Op.EXTENSION):
            if declared[1] in FREED_CAPABILITIES or text_of(declared[1:]) in FREED_EXTENSIONS:
                declared.clear()
        self.edit_code()
        self.zero_variables()
        return module.to_bytes()
