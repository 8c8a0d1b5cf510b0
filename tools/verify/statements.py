"""Random statements. Side effects stand only where the language fixes their order."""

import operator
from collections.abc import Callable

from datatypes import BOOL, FLOAT, HALF, INT, INT64, MASK, UINT, UINT64, Type, flattened
from expressions import Expressions, Rule, apply, by_component, operators
from syntax import Block, Expression, Frame, Jump, Place, Statement, Variable, whole

Maker = Callable[[], Statement | None]  # None when nothing in scope fits

ATOMICS: dict[str, Rule] = {"Add": operator.add, "Xor": operator.xor, "Min": min, "Max": max}

# How a scalar becomes a uint, where a cast would lose a part of it.
DIGESTS: dict[Type, tuple[str, Rule]] = {
    **dict.fromkeys([FLOAT, HALF], ("(uint)(int)({0} * 4)", lambda a: int(a * 4))),
    **dict.fromkeys([INT64, UINT64], ("(uint){0} + 7u * (uint)({0} >> 32)", lambda a: a + 7 * (a >> 32))),
}
DEEPEST_NESTING = 3
DEPTH = 2  # of expressions


def assignment(place: Place, value: Expression, removable: bool = True) -> Statement:
    return Statement([f"{place.text} = {value.text};"],
                     lambda frame: place.locate(frame).store(value.evaluate(frame)), removable)


def observation(value: Expression, observed: Type) -> Statement:
    """Mixes every scalar of a value into the global `trace`, which the program outputs."""
    digests = [(path, *DIGESTS.get(leaf, ("(uint){0}", int))) for path, leaf in observed.leaves()]

    def run(frame: Frame) -> None:
        for scalar, (_, _, digest) in zip(flattened(value.evaluate(frame)), digests):
            frame.globals["trace"] = (frame.globals["trace"] * 31 + digest(scalar)) & MASK

    return Statement([f"trace = trace * 31u + {form.format(value.text + path)};" for path, form, _ in digests], run)


class Statements:
    def __init__(self, expressions: Expressions, any_type: Callable[[], Type]) -> None:
        self.make, self.any_type = expressions, any_type
        self.random, self.function = expressions.random, expressions.function
        self.jumps: list[str] = []  # those that are allowed here, besides return
        self.nesting = 0
        self.names = 0

    def new_variable(self, declared: Type, writable: bool = True) -> Variable:
        self.names += 1
        return Variable(f"{'v' if writable else 'i'}{self.names}", declared, writable=writable)

    def declare(self, declared: Type, value: Expression) -> Statement:
        variable = self.new_variable(declared)
        self.make.variables.append(variable)
        return Statement([f"{declared.declare(variable.name)} = {value.text};"], assignment(whole(variable), value).run)

    def held(self, wanted: Type, block: Block) -> Expression:
        """A value of any type. An aggregate that no variable holds yet is declared in the block first."""
        while not (value := self.make.value(wanted, DEPTH)):
            block.statements.append(self.declare(wanted, self.make.initializer(wanted, 1)))
            block.statements[-1].removable = False
        return value

    def fill(self, block: Block, count: int) -> None:
        simple: list[Maker] = [self.declaration, self.assign, self.assign, self.update, self.update, self.atomic,
                               self.observe, self.call, self.call, self.call]
        nesting: list[Maker] = [self.branch, self.branch, self.loop, self.loop, self.switch, self.guarded_jump]
        for _ in range(count):
            crowded = self.nesting >= DEEPEST_NESTING or self.function.size > self.make.room
            statement = None
            while not statement:
                statement = self.random.choice(simple if crowded else simple + nesting)()
            self.function.size += 1
            block.statements.append(statement)

    def block(self, jump_chance: float = 0.0) -> Block:
        block, outer_count = Block(), len(self.make.variables)
        self.nesting += 1
        self.fill(block, self.random.choice([1, 1, 2, 2, 3]))
        if self.make.chance(jump_chance):
            self.add_jump(block)
        self.nesting -= 1
        del self.make.variables[outer_count:]
        return block

    def add_return(self, block: Block) -> None:
        value = self.held(self.function.result, block) if self.function.result else None

        def run(frame: Frame) -> Jump:
            frame.result = value.evaluate(frame) if value else None
            return "return"

        block.statements.append(Statement([f"return {value.text};" if value else "return;"], run, self.nesting > 0))

    def add_jump(self, block: Block) -> None:
        jump = self.random.choice(["return", *self.jumps, *self.jumps])
        if jump == "return":
            self.add_return(block)
        else:
            block.statements.append(Statement([f"{jump};"], lambda _: jump))

    def target(self, wanted: Type) -> Place | None:
        return self.make.place(wanted, DEPTH, self.make.may_write)

    def declaration(self) -> Statement:
        declared = self.any_type()
        return self.declare(declared, self.make.initializer(declared, DEPTH))

    def assign(self) -> Statement | None:
        place = self.target(self.any_type())
        value = place and self.make.value(place.type, DEPTH)
        return assignment(place, value) if place and value else None

    def update(self) -> Statement | None:
        updated = self.make.integer_type()
        if not (place := self.target(updated)):
            return None
        symbol, rule = self.random.choice(list(operators(updated.scalar).items()))
        value = self.make.expression(place.type, DEPTH)
        text = f"{place.text} {symbol}= {value.text};"
        if symbol in "+-" and self.make.chance(0.3):
            text, value = f"{place.text}{symbol * 2};", Expression("", lambda _: updated.build([1] * 4))
        return self.modification(text, place, rule, value)

    @staticmethod
    def modification(text: str, place: Place, rule: Rule, value: Expression) -> Statement:
        def run(frame: Frame) -> None:
            reference = place.locate(frame)
            reference.store(by_component(rule, place.type.scalar, reference.load(), value.evaluate(frame)))

        return Statement([text], run)

    def atomic(self) -> Statement | None:
        place = self.make.chance(0.3) and self.make.place(
            self.random.choice([INT, UINT]), 0,
            lambda root: self.make.may_write(root) and root.name.startswith(("shared", "stored")))
        if not place or place.text[-1] in "xyzw":
            return None
        name, rule = self.random.choice(list(ATOMICS.items()))
        value = self.make.expression(place.type, 1)
        return self.modification(f"Interlocked{name}({place.text}, {value.text});", place, rule, value)

    def observe(self) -> Statement | None:
        if self.function.is_pure:
            return None
        return observation(self.make.expression(UINT, DEPTH), UINT)

    def pick_call(self, results: Callable[[Type | None], bool]) -> tuple[Expression | None, Type | None]:
        fitting = [callee for callee in self.make.callees
                   if results(callee.result) and (callee.is_pure or not self.function.is_pure)]
        callee = self.random.choice(fitting) if fitting else None
        return (self.make.call(callee, 1), callee.result) if callee else (None, None)

    def call(self) -> Statement | None:
        call, result = self.pick_call(lambda _: True)
        if not call:
            return None
        return self.use(call, result)

    def use(self, call: Expression, result: Type | None) -> Statement:
        return self.declare(result, call) if result else Statement([f"{call.text};"], call.evaluate)

    def condition(self) -> Expression:
        test = self.make.expression(BOOL, DEPTH)
        if self.make.chance(0.3) and (call := self.pick_call(lambda result: result in (INT, UINT, BOOL))[0]):
            odd = apply("(bool)((uint){} & 1u)", lambda result: result & 1, UINT, [call])
            return self.make.short_circuit(*self.random.sample([test, odd], 2))
        return test

    def branch(self) -> Statement:
        test, then = self.condition(), self.block(0.3)
        otherwise = self.block(0.2) if self.make.chance(0.5) else Block()
        attribute = self.random.choice(["", "", "", "[branch] ", "[flatten] "])
        other_parts: list[str | Block] = ["} else {", otherwise] if otherwise.statements else []
        return Statement([f"{attribute}if ({test.text}) {{", then, *other_parts, "}"],
                         lambda frame: (then if test.evaluate(frame) else otherwise).run(frame))

    def guarded_jump(self) -> Statement:
        test, then, outer_count = self.condition(), Block(), len(self.make.variables)
        self.nesting += 1
        self.add_jump(then)
        self.nesting -= 1
        del self.make.variables[outer_count:]
        return Statement([f"if ({test.text}) {{", then, "}"],
                         lambda frame: then.run(frame) if test.evaluate(frame) else None)

    def loop(self) -> Statement:
        """The counter is read-only in the body, and steps where `continue` cannot skip it."""
        counter, most = self.new_variable(UINT, writable=False), self.random.randint(0, 3)
        name, limit = counter.name, Expression(f"{most}u", lambda _: most)
        attribute = self.random.choice(["", "[loop] ", "[unroll] ", "[unroll] "])
        if self.make.chance(0.5):
            source, attribute = self.make.expression(UINT, 1), attribute.replace("[unroll] ", "")
            limit = Expression(f"({source.text} & 3u)", lambda frame: source.evaluate(frame) & 3)
        kind = self.random.choice(["for", "for", "while", "do"])
        outer_jumps, self.jumps = self.jumps, ["break", "continue"]
        self.make.variables.append(counter)
        body = self.block(0.05)
        self.make.variables.pop()
        self.jumps = outer_jumps

        def run(frame: Frame) -> Jump:
            count = frame.locals[name] = 0
            while (kind == "do" and count == 0) or count < limit.evaluate(frame):
                frame.locals[name] = count + (kind == "while")
                jump = body.run(frame)
                if jump in ("break", "return"):
                    return "return" if jump == "return" else None
                count += 1
            return None

        opening, closing = {
            "for": ([f"{attribute}for (uint {name} = 0; {name} < {limit.text}; {name}++) {{"], "}"),
            "while": ([f"uint {name} = 0;", f"{attribute}while ({name}++ < {limit.text}) {{"], "}"),
            "do": ([f"uint {name} = 0;", f"{attribute}do {{"], f"}} while (++{name} < {limit.text});"),
        }[kind]
        return Statement([*opening, body, closing], run)

    def switch(self) -> Statement:
        selector = self.make.expression(UINT, 1)
        labels = self.random.sample([0, 1, 2, 3, None], self.random.randint(1, 3))
        outer_jumps, self.jumps = self.jumps, sorted({"break", *self.jumps})
        bodies = [self.block(0.7) for _ in labels]
        self.jumps = outer_jumps

        def run(frame: Frame) -> Jump:
            chosen = selector.evaluate(frame) & 3
            start = next((labels.index(label) for label in (chosen, None) if label in labels), len(labels))
            for body in bodies[start:]:
                if jump := body.run(frame):
                    return None if jump == "break" else jump
            return None

        parts: list[str | Block] = [f"switch ({selector.text} & 3u) {{"]
        for label, body in zip(labels, bodies):
            parts += ["default: {" if label is None else f"case {label}: {{", body, "}"]
        return Statement([*parts, "}"], run)
