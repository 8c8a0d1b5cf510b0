"""Random expressions without side effects, so that their order of evaluation does not matter."""

import math
import operator
from collections.abc import Callable
from random import Random

from datatypes import BOOL, FLOAT, HALF, INT, INT64, INTEGERS, SCALARS, UINT, UINT64, Type, Value, vector
from syntax import Expression, Frame, Function, Place, Reference, Variable, whole

Rule = Callable[..., Value]

EDGES = [0, 1, 2, 3, 7, 8, 31, 32, 255, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 1 << 32, 1 << 63, -2, -1]
COMPARISONS: dict[str, Rule] = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
                                "==": operator.eq, "!=": operator.ne}


def operators(scalar: Type) -> dict[str, Rule]:
    return {"+": operator.add, "-": operator.sub, "*": operator.mul, "&": operator.and_, "|": operator.or_,
            "^": operator.xor, "<<": lambda a, b: a << b % scalar.bits, ">>": lambda a, b: a >> b % scalar.bits}


def integer_forms(scalar: Type) -> list[tuple[str, Rule]]:
    """Divisors are positive, and so is a remainder's dividend."""
    return [
        *((f"({{}} {symbol} {{}})", rule) for symbol, rule in [*operators(scalar).items()] * 2),
        ("({} / (({} & 15) + 1))", lambda a, b: abs(a) // ((b & 15) + 1) * (1 if a >= 0 else -1)),
        ("(({} & 0xffff) % (({} & 15) + 1))", lambda a, b: (a & 0xFFFF) % ((b & 15) + 1)),
        ("(-{})", operator.neg),
        ("(~{})", operator.invert),
        ("min({}, {})", min),
        ("max({}, {})", max),
        ("mad({}, {}, {})", lambda a, b, c: a * b + c),
    ]


# Each of these brings its result back to a quarter from -8 to 8.
FLOAT_FORMS: list[tuple[str, Rule]] = [
    ("(floor(({} + {}) * 2) * 0.25)", lambda a, b: math.floor((a + b) * 2) / 4),
    ("(ceil(({} - {}) * 2) * 0.25)", lambda a, b: math.ceil((a - b) * 2) / 4),
    ("(trunc({} * {} * 0.5) * 0.25)", lambda a, b: math.trunc(a * b / 2) / 4),
    ("(floor(mad({}, {}, {}) * 0.25) * 0.25)", lambda a, b, c: math.floor((a * b + c) / 4) / 4),
    ("(floor(lerp({}, {}, 0.25) * 4) * 0.25)", lambda a, b: math.floor(3 * a + b) / 4),
    ("clamp({} + {}, -8, 8)", lambda a, b: min(max(a + b, -8), 8)),
    ("(-{})", operator.neg),
    ("abs({})", abs),
    ("round({})", round),
    ("frac({})", lambda a: a % 1),
    ("saturate({})", lambda a: min(max(a, 0), 1)),
    ("step({}, {})", operator.le),
    ("min({}, {})", min),
    ("max({}, {})", max),
]

# Each form's operands are all of its result's type.
FORMS: dict[Type, list[tuple[str, Rule]]] = {
    INT: [*integer_forms(INT), ("abs({})", abs), ("sign({})", lambda a: (a > 0) - (a < 0))],
    UINT: [*integer_forms(UINT),
           ("countbits({})", int.bit_count),
           ("reversebits({})", lambda a: int(f"{a:032b}"[::-1], 2)),
           ("firstbithigh({})", lambda a: a.bit_length() - 1),
           ("firstbitlow({})", lambda a: (a & -a).bit_length() - 1)],
    INT64: [*integer_forms(INT64), ("abs({})", abs)],
    UINT64: integer_forms(UINT64),
    FLOAT: FLOAT_FORMS,
    HALF: FLOAT_FORMS,
    BOOL: [("(!{})", operator.not_), ("and({}, {})", operator.and_), ("or({}, {})", operator.or_)],
}


def by_component(rule: Rule, result: Type, *values: Value) -> Value:
    if isinstance(values[0], list):
        return [by_component(rule, result, *components) for components in zip(*values)]
    return result.converted(rule(*values))


def apply(form: str, rule: Rule, result: Type, operands: list[Expression]) -> Expression:
    """`result` is the type of the result's scalars."""
    return Expression(form.format(*(operand.text for operand in operands)),
                      lambda frame: by_component(rule, result, *(operand.evaluate(frame) for operand in operands)))


def goes_by_reference(root: Variable, mode: str, wanted: Type) -> bool:
    return mode in ("out", "inout") and root.type.kind == "buffer" and root.type.parts[0] == wanted


def select_part(place: Place, text: str, part: Type, key: Callable[[Frame], int | tuple[int, ...]]) -> Place:
    def locate(frame: Frame) -> Reference:
        outer = place.locate(frame)
        return Reference(outer.container[outer.key], key(frame))

    return Place(place.text + text, part, place.root, locate)


class Expressions:
    """Builds expressions inside one function, over the variables that are in scope."""

    def __init__(self, random: Random, function: Function, variables: list[Variable], callees: list[Function],
                 room: int) -> None:
        self.random, self.function, self.variables, self.callees, self.room = random, function, variables, callees, room

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def integer_type(self) -> Type:
        return vector(self.random.choice(INTEGERS), self.random.choice([1, 1, 1, 1, 2, 2, 3, 4]))

    def place(self, wanted: Type, depth: int, usable: Callable[[Variable], bool] = lambda _: True) -> Place | None:
        roots = [variable for variable in self.variables if usable(variable) and variable.type.contains(wanted)]
        if not roots:
            return None
        # Leaning to the latest variables keeps chains of dependence long.
        place = whole(roots[max(self.random.randrange(len(roots)), self.random.randrange(len(roots)))])
        if place.root.is_global:
            self.function.touched.add(place.root.name)
        while place.type != wanted:
            place = self.descend(place, wanted, depth)
        return place

    def swizzle(self, place: Place, wanted: Type) -> Place:
        keys = tuple(self.random.sample(range(place.type.width), wanted.width))
        return select_part(place, "." + "".join("xyzw"[key] for key in keys), wanted, lambda _: keys)

    def descend(self, place: Place, wanted: Type, depth: int) -> Place:
        outer = place.type
        if outer.kind == wanted.kind == "vector":
            return self.swizzle(place, wanted)
        if outer.kind != "struct" and depth > 0 and self.chance(0.15 if outer.kind == "vector" else 0.4):
            index, length = self.expression(UINT, depth - 1), len(outer.parts)
            return select_part(place, f"[{index.text} % {length}u]", outer.parts[0],
                               lambda frame: index.evaluate(frame) % length)
        key = self.random.choice([i for i, part in enumerate(outer.parts) if part.contains(wanted)])
        return select_part(place, outer.selector(key), outer.parts[key], lambda _: key)

    def literal(self, scalar: Type) -> Expression:
        bits = self.random.choice([self.random.choice(EDGES), self.random.randrange(10), self.random.getrandbits(64)])
        value = scalar.converted(bits if scalar.bits else bits & 1 if scalar == BOOL else ((bits + 32) % 65 - 32) / 4)
        text = {BOOL: "true" if value else "false", FLOAT: f"({value}f)", HALF: f"({value}h)", INT: f"int({value})",
                UINT: f"{value}u", INT64: f"int64_t({UINT64.converted(value)}ull)", UINT64: f"{value}ull"}[scalar]
        return Expression(text, lambda _: value)

    def expression(self, wanted: Type, depth: int) -> Expression:
        """A value of a scalar or vector type."""
        makers: list[Callable[[Type, int], Expression | None]]
        if depth > 0:
            if wanted.scalar == BOOL:
                makers = [self.comparison, self.comparison, self.comparison, self.comparison, self.operation,
                          self.conversion, *[self.logic] * 2 * (wanted == BOOL)]
            else:
                makers = [self.operation] * 6 + [self.conversion, self.choice, self.pure_call, self.combination]
            if self.chance(0.8) and (made := self.random.choice(makers)(wanted, depth - 1)):
                return made
        if self.chance(0.8) and (place := self.place(wanted, depth)):
            return place.read()
        return self.combination(wanted, 0) if wanted.kind == "vector" else self.literal(wanted)

    def value(self, wanted: Type, depth: int) -> Expression | None:
        """A value of any type, or None when no variable holds such an aggregate."""
        if wanted.is_numeric:
            return self.expression(wanted, depth)
        place = self.place(wanted, depth)
        return place.read() if place else None

    def initializer(self, wanted: Type, depth: int) -> Expression:
        if (wanted.is_numeric or self.chance(0.5)) and (value := self.value(wanted, depth)):
            return value
        parts = [self.initializer(part, min(depth, 1) * self.chance(0.3)) for part in wanted.parts]
        return Expression("{" + ", ".join(part.text for part in parts) + "}",
                          lambda frame: [part.evaluate(frame) for part in parts])

    def operation(self, wanted: Type, depth: int) -> Expression:
        form, rule = self.random.choice(FORMS[wanted.scalar])
        return apply(form, rule, wanted.scalar, [self.expression(wanted, depth) for _ in range(form.count("{}"))])

    def comparison(self, wanted: Type, depth: int) -> Expression:
        symbol, rule = self.random.choice(list(COMPARISONS.items()))
        compared = vector(self.random.choice([*INTEGERS, FLOAT, HALF]), wanted.width)
        operands = [self.expression(compared, depth) for _ in range(2)]
        if symbol in ("==", "!=") and compared.scalar.bits and self.chance(0.7):
            return apply(f"(({{}} & 1) {symbol} ({{}} & 1))", lambda a, b: rule(a & 1, b & 1), BOOL, operands)
        return apply(f"({{}} {symbol} {{}})", rule, BOOL, operands)

    def logic(self, wanted: Type, depth: int) -> Expression:
        if self.chance(0.3):
            name, rule = self.random.choice([("any", any), ("all", all)])
            flags = self.expression(vector(BOOL, self.random.randint(2, 4)), depth)
            return Expression(f"{name}({flags.text})", lambda frame: int(rule(flags.evaluate(frame))))
        return self.short_circuit(self.expression(wanted, depth), self.expression(wanted, depth))

    def short_circuit(self, first: Expression, second: Expression) -> Expression:
        if self.chance(0.5):
            return Expression(f"({first.text} && {second.text})",
                              lambda frame: first.evaluate(frame) and second.evaluate(frame))
        return Expression(f"({first.text} || {second.text})",
                          lambda frame: first.evaluate(frame) or second.evaluate(frame))

    def conversion(self, wanted: Type, depth: int) -> Expression:
        """A negative float has no value as an unsigned integer."""
        source, result = self.random.choice(SCALARS), wanted.scalar
        operands = [self.expression(vector(source, wanted.width), depth)]
        if result in (FLOAT, HALF) and source.bits:
            return apply(f"(({wanted.name})({{}} & 63) * 0.25 - 8)", lambda a: (a & 63) / 4 - 8, result, operands)
        if result in (UINT, UINT64) and source in (FLOAT, HALF):
            return apply(f"(({wanted.name})abs({{}}))", abs, result, operands)
        return apply(f"(({wanted.name}){{}})", operator.pos, result, operands)

    def choice(self, wanted: Type, depth: int) -> Expression:
        yes, no = self.expression(wanted, depth), self.expression(wanted, depth)
        if self.chance(0.3):
            flags = self.expression(vector(BOOL, wanted.width), depth + 1)
            return apply("select({}, {}, {})", lambda flag, a, b: a if flag else b, wanted.scalar, [flags, yes, no])
        test = self.expression(BOOL, depth + 1)
        return Expression(f"({test.text} ? {yes.text} : {no.text})",
                          lambda frame: (yes if test.evaluate(frame) else no).evaluate(frame))

    def combination(self, wanted: Type, depth: int) -> Expression:
        """A vector from scalars, or a scalar from vectors."""
        if wanted in (FLOAT, HALF):
            return self.conversion(wanted, depth)
        if wanted.kind == "scalar":
            a, b = (self.expression(vector(wanted, 2), depth) for _ in range(2))
            return Expression(f"dot({a.text}, {b.text})", lambda frame: wanted.converted(
                sum(map(operator.mul, a.evaluate(frame), b.evaluate(frame)))))
        if self.chance(0.4):
            spread = self.expression(wanted.scalar, depth)
            return Expression(f"(({wanted.name}){spread.text})", lambda frame: [spread.evaluate(frame)] * wanted.width)
        parts = [self.expression(part, depth) for part in wanted.parts]
        return Expression(f"{wanted.name}({', '.join(part.text for part in parts)})",
                          lambda frame: [part.evaluate(frame) for part in parts])

    def pure_call(self, wanted: Type, depth: int) -> Expression | None:
        fitting = [callee for callee in self.callees if callee.is_pure and callee.result == wanted]
        return self.call(self.random.choice(fitting), depth) if fitting else None

    def call(self, callee: Function, depth: int) -> Expression | None:
        """A written argument shares no variable with another, or with what the callee uses by name, so copying it in
        and out is the same as passing its address. Buffers' elements, which go by reference, may share their buffers,
        and an `in` argument may share a variable with anything."""
        if self.function.size + callee.size > self.room:
            return None
        taken, copied = set(callee.touched), set[str]()
        arguments: list[Expression | Place] = []
        for mode, parameter in callee.parameters:
            def is_free(root: Variable) -> bool:
                may_share = goes_by_reference(root, mode, parameter.type) and not callee.forwards
                return self.may_write(root) and root.name not in (copied if may_share else taken)

            argument = self.value(parameter.type, depth) if mode == "in" else self.place(parameter.type, depth, is_free)
            if not argument:
                return None
            if isinstance(argument, Place):
                taken.add(argument.root.name)
                if not goes_by_reference(argument.root, mode, parameter.type):
                    copied.add(argument.root.name)
                self.function.forwards |= any(argument.root is own for _, own in self.function.parameters)
            arguments.append(argument)
        self.function.size += callee.size
        self.function.touched |= callee.touched
        texts = [argument.text for argument in arguments]
        receiver = texts.pop(0) + "." if callee.owner else ""
        return Expression(f"{receiver}{callee.name}({', '.join(texts)})",
                          lambda frame: invoke(callee, arguments, frame))

    def may_write(self, variable: Variable) -> bool:
        return variable.writable and not (variable.is_global and self.function.is_pure)


def invoke(callee: Function, arguments: list[Expression | Place], frame: Frame) -> Value:
    inner = Frame(frame.globals)
    written: list[tuple[str, Reference]] = []
    for (mode, parameter), argument in zip(callee.parameters, arguments):
        if isinstance(argument, Place) and goes_by_reference(argument.root, mode, parameter.type):
            inner.references[parameter.name] = argument.locate(frame)
        elif isinstance(argument, Place):
            written.append((parameter.name, argument.locate(frame)))
            inner.locals[parameter.name] = written[-1][1].load()
        else:
            inner.locals[parameter.name] = argument.evaluate(frame)
    callee.body.run(inner)
    for name, reference in written:
        reference.store(inner.locals[name])
    return inner.result
