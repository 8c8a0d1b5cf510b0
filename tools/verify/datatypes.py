"""The types of random programs, and their values.

A scalar's value is a Python number in its type's range. Floats and halves only ever hold quarters from -8 to 8, whose
sums and products are exact in both types, so every device agrees on them. Any other value is a list of its parts.
"""

from dataclasses import dataclass
from typing import Any

Value = Any
MASK = 0xFFFFFFFF
INTEGER_BITS = {"int": 32, "uint": 32, "int64_t": 64, "uint64_t": 64}


@dataclass(frozen=True)
class Type:
    kind: str  # scalar, vector, matrix, array, struct, or buffer, which is never a value as a whole
    name: str  # an array has its innermost element's
    parts: tuple["Type", ...] = ()

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("scalar", "vector")

    @property
    def scalar(self) -> "Type":
        return self.parts[0] if self.kind == "vector" else self

    @property
    def width(self) -> int:
        return len(self.parts) if self.kind == "vector" else 1

    @property
    def bits(self) -> int:
        """Of an integer type, and 0 for any other."""
        return INTEGER_BITS.get(self.name, 0)

    def converted(self, number: Value) -> Value:
        """What a number becomes in this scalar type."""
        if not self.bits:
            return int(bool(number)) if self == BOOL else float(number)
        lowest = 0 if self.name.startswith("u") else -1 << self.bits - 1
        return (int(number) - lowest) % (1 << self.bits) + lowest

    def declare(self, name: str) -> str:
        if self.kind == "array":
            return self.parts[0].declare(f"{name}[{len(self.parts)}]")
        return f"{self.name} {name}"

    def selector(self, index: int) -> str:
        return {"vector": f".{'xyzw'[index % 4]}", "struct": f".m{index}"}.get(self.kind, f"[{index}]")

    def leaves(self) -> list[tuple[str, "Type"]]:
        """Each scalar, as the selectors that reach it and its type."""
        if not self.parts:
            return [("", self)]
        return [(self.selector(i) + path, leaf) for i, part in enumerate(self.parts) for path, leaf in part.leaves()]

    def contains(self, other: "Type") -> bool:
        if self == other or (self.kind == other.kind == "vector" and self.scalar == other.scalar
                             and self.width >= other.width):
            return True
        return any(part.contains(other) for part in self.parts)

    def build(self, scalars: list[int]) -> Value:
        """Takes this type's scalars from the front of the list."""
        return [part.build(scalars) for part in self.parts] if self.parts else scalars.pop(0)


INT, UINT, INT64, UINT64, BOOL, FLOAT, HALF = (Type("scalar", name)
                                               for name in (*INTEGER_BITS, "bool", "float", "half"))
INTEGERS = [INT, INT, UINT, UINT, INT64, UINT64]  # as often as they are drawn
SCALARS = [*INTEGERS, BOOL, FLOAT, HALF]


def vector(scalar: Type, width: int) -> Type:
    return scalar if width == 1 else Type("vector", f"{scalar.name}{width}", (scalar,) * width)


def matrix(scalar: Type, rows: int, columns: int) -> Type:
    return Type("matrix", f"{scalar.name}{rows}x{columns}", (vector(scalar, columns),) * rows)


def array(element: Type, length: int) -> Type:
    return Type("array", element.name, (element,) * length)


def copied(value: Value) -> Value:
    return [copied(part) for part in value] if isinstance(value, list) else value


def flattened(value: Value) -> list[Value]:
    return [scalar for part in value for scalar in flattened(part)] if isinstance(value, list) else [value]
