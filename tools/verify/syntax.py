"""The parts of a random program. Each holds its HLSL text beside a function that evaluates it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from datatypes import Type, Value, copied

MOST_STEPS = 3000


class TooLong(Exception):
    """Drivers may cut long loops short, so a program that takes many steps is not used."""


@dataclass
class Frame:
    """The variables that a running function sees, by name."""

    globals: dict[str, Value]
    locals: dict[str, Value] = field(default_factory=dict)
    references: dict[str, "Reference"] = field(default_factory=dict)  # the parameters that are buffers' elements
    result: Value = None

    def step(self) -> None:
        self.globals["steps"] += 1
        if self.globals["steps"] > MOST_STEPS:
            raise TooLong


@dataclass
class Variable:
    name: str
    type: Type
    is_global: bool = False
    writable: bool = True


@dataclass
class Expression:
    text: str
    evaluate: Callable[[Frame], Value]


@dataclass
class Reference:
    """A place whose indices have been evaluated. A tuple of keys is a swizzle."""

    container: Value
    key: str | int | tuple[int, ...]

    def load(self) -> Value:
        if isinstance(self.key, tuple):
            return [self.container[index] for index in self.key]
        return copied(self.container[self.key])

    def store(self, value: Value) -> None:
        if isinstance(self.key, tuple):
            for index, component in zip(self.key, value):
                self.container[index] = component
        else:
            self.container[self.key] = copied(value)


@dataclass
class Place:
    text: str
    type: Type
    root: Variable
    locate: Callable[[Frame], Reference]

    def read(self) -> Expression:
        return Expression(self.text, lambda frame: self.locate(frame).load())


def whole(variable: Variable) -> Place:
    def locate(frame: Frame) -> Reference:
        return frame.references.get(variable.name) or Reference(
            frame.globals if variable.is_global else frame.locals, variable.name)

    return Place(variable.name, variable.type, variable, locate)


Jump = str | None  # "break", "continue" or "return"


@dataclass
class Statement:
    parts: list["str | Block"]  # lines, and the blocks that are indented between them
    run: Callable[[Frame], Jump]
    removable: bool = True  # whether the program stays well defined without it


@dataclass
class Block:
    statements: list[Statement] = field(default_factory=list)

    def run(self, frame: Frame) -> Jump:
        for statement in self.statements:
            frame.step()
            if jump := statement.run(frame):
                return jump
        return None

    def lines(self) -> list[str]:
        return ["    " + line for statement in self.statements for part in statement.parts
                for line in (part.lines() if isinstance(part, Block) else [part])]

    def nested(self) -> list["Block"]:
        """This block and all within it, outermost first."""
        return [self] + [block for statement in self.statements for part in statement.parts
                         if isinstance(part, Block) for block in part.nested()]


@dataclass
class Function:
    name: str
    result: Type | None
    is_pure: bool  # it writes only its own variables, so it may be called anywhere in an expression
    parameters: list[tuple[str, Variable]] = field(default_factory=list)  # in, out, inout, or this for a method
    body: Block = field(default_factory=Block)
    touched: set[str] = field(default_factory=set)  # the globals that it or its callees use
    forwards: bool = False  # whether it hands one of its parameters on to be written
    size: int = 0  # in statements, with calls inlined

    @property
    def owner(self) -> Type | None:
        return self.parameters[0][1].type if self.parameters and self.parameters[0][0] == "this" else None

    def signature(self, scope: str = "") -> str:
        parameters = ", ".join(f"{mode} {variable.type.declare(variable.name)}"
                               for mode, variable in self.parameters if mode != "this")
        return f"{self.result.name if self.result else 'void'} {scope}{self.name}({parameters})"
