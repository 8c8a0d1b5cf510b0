"""What a run wrote, and whether two runs agree."""

import math
import re
import struct

Place = tuple[str, int]  # a resource, and the position of a value in it
Outputs = dict[Place, str]


def parse(printed: str) -> Outputs:
    """Reads what hlslc-run prints, without the values that are given as `_`."""
    outputs = {}
    for name, text in re.findall(r"^(\S+) =(.*(?:\n .*)*)", printed, re.MULTILINE):
        position = 0
        for word in text.split():
            value, _, repeats = word.partition("*")
            count = int(repeats or 1)
            if value != "_":
                outputs.update({(name, position + index): value for index in range(count)})
            position += count
    return outputs


def is_integer(text: str) -> bool:
    return text.lstrip("-").isdigit()


def close(a: float, b: float, tolerance: float) -> bool:
    return math.isclose(a, b, rel_tol=tolerance, abs_tol=tolerance) or (math.isnan(a) and math.isnan(b))


def agree(first: str, second: str, tolerance: float) -> bool:
    """Integers must be equal, unless both are the bits of ordinary floats, as in a byte-address buffer."""
    if first == second or "&" in first + second:
        return first == second
    if not (is_integer(first) and is_integer(second)) or "-0" in (first, second):
        return close(float(first), float(second), tolerance)
    a, b = struct.unpack("2f", struct.pack("2I", int(first) % 2**32, int(second) % 2**32))
    return all(1e-9 < abs(value) < 1e9 for value in (a, b)) and close(a, b, tolerance)


def differences(expected: Outputs, actual: Outputs, tolerance: float) -> set[Place]:
    """Among the places that both have."""
    return {place for place, value in expected.items() if not agree(value, actual.get(place, value), tolerance)}


def show_dependence(first: Outputs, second: Outputs, of_floats: set[str]) -> bool:
    """Whether the changes of two runs on other inputs prove that the inputs matter. A whole number that only one of
    them lists proves nothing, since the other may have written it over the same number, unless its resource is among
    those that start as random floats."""
    return bool(differences(first, second, 0)) or any(
        not is_integer(value) or place[0].partition("[")[0] in of_floats
        for one, other in ((first, second), (second, first)) for place, value in one.items() if place not in other)
